"""Running a party's round: seating its members, early and late, and stopping and counting its tables."""

from weakref import WeakKeyDictionary

from fruitflip_server.core.context import Context
from fruitflip_server.core.errors import RefusalError, RoomFaultError
from fruitflip_server.core.lesson.questions import SEED_BYTES
from fruitflip_server.core.party.counting import call_off, count_table, finish_round
from fruitflip_server.core.party.pairing import Entrant, Pairs, pair_up
from fruitflip_server.core.party.party import Party
from fruitflip_server.core.party.round import Round
from fruitflip_server.core.party.standings import bot_level
from fruitflip_server.core.registry import RoomRegistry
from fruitflip_server.core.room.room import RESULT_TICKS, Room
from fruitflip_server.core.room.status import RoomKind
from fruitflip_shared.conclusions.notices import RoundStop
from fruitflip_shared.errors import ErrorCode
from fruitflip_shared.game.inputs import Act
from fruitflip_shared.game.pauses import START_COUNTDOWN_TICKS
from fruitflip_shared.game.settings import Settings
from fruitflip_shared.game.ticks import ticks_in
from fruitflip_shared.protocol.client_messages import Visibility
from fruitflip_shared.protocol.party_commands import PartySwitch

ABSENCE_CHECK_TICKS = ticks_in(0.5)
STORE_CLOCK_TICKS = ticks_in(5)  # How often a round's clock is stored.
WINNER_TICKS = ticks_in(4)  # How long the winner of a race looks at it before their check begins.


class Tables:
    """Opens and closes the rooms of every party's rounds."""

    def __init__(self, context: Context, registry: RoomRegistry) -> None:
        """Create the one runner of all of a server's rounds."""
        self._context = context  # The core's services.
        self._registry = registry  # Knows where each player is.
        self._won_at = WeakKeyDictionary[Room, int]()  # The tick at which each live race was seen to be won.

    def open_room(self, party: Party, settings: Settings, kind: RoomKind) -> Room:
        """Open a room that belongs to a party, and plays with its deck."""
        room = self._registry.open_room(None, settings, Visibility.PRIVATE, party.owner, kind)
        room.own_deck = party.own_deck
        return room

    def start_round(self, party: Party) -> None:
        """Seat everyone who is here to play. Those who are away lose any practice match, and may follow."""
        if not (entrants := party.roster.entrants()):
            raise RefusalError(ErrorCode.PARTY_HAS_NO_PLAYERS)
        pairs = _pairs_of(party, [key for key, member in entrants.items() if member.client])
        self._registry.check_space(len(pairs))
        live = party.start_round()
        deck, seed = party.deck_or(self._context.deck), self._context.entropy(SEED_BYTES)
        party.lesson.start_round(deck, party.settings.cards, seed)
        for key in (key for key, member in entrants.items() if not member.client):
            self._registry.unseat(key)
        self._seat(party, live, pairs)

    def _seat(self, party: Party, live: Round, pairs: Pairs) -> None:
        """Open a table for each pair."""
        try:
            for pair in pairs:
                self._open_table(party, live, pair)
        except RoomFaultError as error:  # A round that is half seated cannot go on.
            raise RoomFaultError(party.code) from error

    def _open_table(self, party: Party, live: Round, pair: tuple[Entrant, Entrant]) -> None:
        """Seat two members, or a member and the bot, in a new room."""
        room = self.open_room(party, live.settings_now(), RoomKind.PARTY_MATCH)
        room.board = party.lesson.boards[-1]
        live.add_table(room, pair)
        for key, opponent in (pair, pair[::-1]):
            if key is not None and (client := party.members[key].client):
                party.members[key].opponents.append(opponent)
                party.lesson.set_asked(key, client.takes_checks)
                self._registry.seat(client, room)
            else:
                room.add_bot(bot_level(party.results))
        party.resend()

    def update(self, party: Party, live: Round) -> None:
        """Move a round on by one tick, and make its tables agree with the party, even after a restart."""
        now = self._context.clock.now
        self._run_clock(party, live)
        if now % ABSENCE_CHECK_TICKS == 0:
            _void_if_deserted(live)
            self._start_winners_checks(party, live)
        for room in list(live.tables):
            _stop_if_due(party, live, room)
            self._close_if_done(party, live, room)
        self._seat_latecomers(party, live)
        if not (live.tables or party.latecomers()):
            finish_round(party)

    def _run_clock(self, party: Party, live: Round) -> None:
        """Run a round's clock, which stands still in the host's pause and in the countdown after it."""
        was_first_half = live.is_first_half
        if PartySwitch.PAUSED in party.switches:
            live.hold(START_COUNTDOWN_TICKS)
        live.tick()
        if was_first_half != live.is_first_half:
            party.resend()
        if self._context.clock.now % STORE_CLOCK_TICKS == 0:
            self._registry.mark_changed(party.code)

    def _close_if_done(self, party: Party, live: Round, room: Room) -> None:
        """Empty a table that was called off, or has shown its result for long enough."""
        registry = self._registry
        is_open = registry.rooms.get(room.code) is room
        if is_open and room.runner is None:
            call_off(party, live, room)
        elif not is_open or room.can_close or (not room.is_live and room.idle_ticks >= RESULT_TICKS):
            count_table(party, live, room)
        else:
            return
        registry.mark_changed(party.code)  # So that it is stored before the room is deleted.
        for seat in sorted(room.seating.taken, key=lambda seat: seat.client is None):
            if seat.key is not None and registry.location(seat.key).room is room:
                registry.unseat(seat.key)

    def _seat_latecomers(self, party: Party, live: Round) -> None:
        """Give tables to the members who have woken, arrived or lost their table, once they have waited."""
        now, latecomers = self._context.clock.now, party.latecomers()
        present = [key for key, member in latecomers.items() if member.client]
        live.admit(present, now)
        if not present or PartySwitch.PAUSED in party.switches:
            return
        if due := live.due(present, len(present) == len(latecomers), now):
            pairs = _pairs_of(party, due)
            if self._registry.make_space(len(pairs)):
                self._seat(party, live, pairs)

    def _start_winners_checks(self, party: Party, live: Round) -> None:
        """Take the winner of each race on to their check, since the other player may need much longer."""
        now = self._context.clock.now
        for room in live.tables:
            key = _early_winner(room)
            if (
                key
                and party.lesson.check_of(key)
                and now - self._won_at.setdefault(room, now) >= WINNER_TICKS
            ):
                self._registry.unseat(key)
                party.resend()


def _pairs_of(party: Party, keys: list[bytes]) -> Pairs:
    """Pair some members by their ranks. If their number is odd, None stands for the bot."""

    def meetings(first: Entrant, second: Entrant) -> int:
        """Count the rounds in which two entrants have met. Only the second entrant can be the bot."""
        assert first is not None
        return party.members[first].opponents.count(second)

    ranked = [key for key in party.ranks() if key in keys]
    return pair_up([*ranked, *[None] * (len(ranked) % 2)], meetings)


def _stop_if_due(party: Party, live: Round, room: Room) -> None:
    """Stop a table's match, if its round is played again, was ended by the host, or is out of time."""
    if room.runner is None:
        return
    if party.is_replayed:
        room.runner.report(Act.ABANDON, room.runner.seats[0])
    elif party.is_cut_short or not live.ticks_left:
        room.runner.stop_early(RoundStop.HOST if party.is_cut_short else RoundStop.DEADLINE)


def _early_winner(room: Room) -> bytes | None:
    """Give the key of a person who has won a room's race, and still waits there for it to end."""
    winner = room.runner.audience.situation.decided if room.runner and room.is_live else None
    seat = None if winner is None else room.seating.seats[winner]
    return None if seat is None else seat.key


def _void_if_deserted(live: Round) -> None:
    """Void the bot's matches if every player of the round is away, since the server may be at fault."""
    if any(seat.client for room in live.tables for seat in room.seating.taken):
        return
    for runner in (room.runner for room in live.tables if room.runner is not None):
        has_bot = runner.seats[-1].key is None
        runner.catch_up()
        if has_bot and runner.compensator.absence_left(0) <= 2 * ABSENCE_CHECK_TICKS:
            runner.report(Act.ABANDON, runner.seats[0])
