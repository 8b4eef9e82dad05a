"""A room: seats and spectators, and one match after another between them."""

import logging
from collections.abc import Callable

from msgspec.structs import replace

from fruitflip_server.core.clients.connections import Client, broadcast
from fruitflip_server.core.context import Context
from fruitflip_server.core.match.runner import MatchLabel, MatchRunner
from fruitflip_server.core.match.seat import Seat
from fruitflip_server.core.room.series import NO_MATCHES, Rematches
from fruitflip_server.core.room.status import RoomKind, RoomStatus
from fruitflip_shared.bots.skill import Level
from fruitflip_shared.conclusions.actions import actions_after, leaving_forfeits, live_actions
from fruitflip_shared.conclusions.notices import live_notice, next_step
from fruitflip_shared.conclusions.viewer import Viewer
from fruitflip_shared.game.handicap import balancing_handicaps
from fruitflip_shared.game.inputs import Act
from fruitflip_shared.game.match import Match
from fruitflip_shared.game.outcome import Ended
from fruitflip_shared.game.rng import SEED_BYTES
from fruitflip_shared.game.settings import DUEL, Handicaps, Settings
from fruitflip_shared.game.ticks import NEVER, ticks_in
from fruitflip_shared.names import Player, likeness, numbered
from fruitflip_shared.protocol.client_messages import Phrase, Visibility
from fruitflip_shared.protocol.constants import RESTART_OFFER_SECONDS
from fruitflip_shared.protocol.deck_messages import MatchPairs
from fruitflip_shared.protocol.features import HANDICAP
from fruitflip_shared.protocol.listings import LiveMatch, Vacancy
from fruitflip_shared.protocol.server_messages import MATCH_ID_BYTES, PhraseSaid, RoomState, Saved
from fruitflip_shared.ratings import has_rated_settings, rating_in

RESULT_TICKS = ticks_in(6)  # How long a result is left on the screens of those who cannot ask for a rematch.
HOLD_TICKS = ticks_in(60)  # How long a disconnected player's seat is kept when no match is live.
OFFER_TICKS = ticks_in(RESTART_OFFER_SECONDS)

logger = logging.getLogger(__name__)


class Room:
    """A room. A match starts whenever every seat is taken, present and ready.

    Only `RoomRegistry` adds and removes its players and spectators.
    """

    def __init__(
        self,
        code: str,
        settings: Settings,
        visibility: Visibility,
        kind: RoomKind,
        owner: bytes | None,
        context: Context,
        on_change: Callable[["Room"], None],
    ) -> None:
        """Open with every seat free."""
        self.code = code  # In capitals.
        self.settings = settings  # Of the live match, or else of the next. Only their handicaps change.
        self.visibility = visibility  # Who can find it.
        self.kind = kind  # Whether it is a party's.
        self.owner = owner  # The key that opened it, or its party. None for a public room.
        self.seats: list[Seat | None] = [None] * settings.players  # None for a free one.
        self.stand_in: Seat | None = None  # The bot that gives up its seat to whoever comes.
        self.spectators: dict[Client, bool] = {}  # Each with whether they are at this table's party.
        self.runner: MatchRunner | None = None  # The live match, or the last one.
        self.matches = 0  # How many have been started.
        self.rematches = Rematches()  # What is kept of the matches before the runner's.
        self._offer_ends_at = NEVER  # The tick at which an offer to restart the live match lapses.
        self._context = context  # The core's services.
        self._on_change = on_change  # Told whenever anything above has changed.
        self._idle_since = context.clock.now  # When it opened, or its last match ended.

    @property
    def taken(self) -> list[Seat]:
        """The seats that are not free."""
        return [seat for seat in self.seats if seat is not None]

    @property
    def keys(self) -> list[bytes]:
        """The keys of the seated players."""
        return [seat.key for seat in self.taken if seat.key is not None]

    @property
    def is_live(self) -> bool:
        """Whether a match is running, even one against a stand-in."""
        return self.runner is not None and self.runner.finished is None

    @property
    def status(self) -> RoomStatus:
        """What it is doing."""
        if self.stand_in is not None:
            return RoomStatus.WARMING_UP
        if self.is_live:
            return RoomStatus.PLAYING
        if not self.keys:
            return RoomStatus.EMPTY
        return RoomStatus.WAITING if None in self.seats else RoomStatus.BETWEEN_MATCHES

    @property
    def idle_ticks(self) -> int:
        """The time since the last match ended."""
        return self._context.clock.now - self._idle_since

    @property
    def can_close(self) -> bool:
        """Whether everyone has left. Spectators are given time to read the last result."""
        return self.status is RoomStatus.EMPTY and (not self.spectators or self.idle_ticks >= RESULT_TICKS)

    @property
    def has_free_seat(self) -> bool:
        """Whether a newcomer can sit down."""
        return self.kind is RoomKind.ORDINARY and self.status in (RoomStatus.WAITING, RoomStatus.WARMING_UP)

    @property
    def is_rated(self) -> bool:
        """Whether a match here is rated, unless a ping is too high, or a bot takes a seat that is free."""
        runner, context = self.runner, self._context
        has_bot = any(seat.player.is_bot for seat in self.taken)
        has_own_deck = (
            runner.has_own_deck
            if runner and runner.is_live
            else context.deck.is_own(self.owner, self.settings)
        )
        is_excluded = has_bot or has_own_deck or self.kind is not RoomKind.ORDINARY
        return context.has_store and has_rated_settings(self.settings) and not is_excluded

    def waiting_client(self) -> Client | None:
        """Give the player who would be playing at once if a newcomer sat down."""
        seats = self.taken if self.has_free_seat else ()
        return next((seat.client for seat in seats if seat.client and (seat.ready or self.stand_in)), None)

    def vacancy(self) -> Vacancy | None:
        """Give the room's row in the lobby, if it is public and someone waits in it."""
        client = None if self.visibility is Visibility.PRIVATE else self.waiting_client()
        if client is None:
            return None
        return Vacancy(
            self.code, self.settings, client.player, 0, rating_in(self.settings.mode, client.ratings)
        )

    def live_match(self) -> LiveMatch | None:
        """Give its match's row in the lobby, if anyone may watch it."""
        is_listed = self.visibility is not Visibility.PRIVATE and self.status is RoomStatus.PLAYING
        return LiveMatch(self.code, self.settings, self.runner.players) if is_listed and self.runner else None

    def seat_of(self, key: bytes) -> Seat:
        """Find the seat of a key that has one here."""
        return next(seat for seat in self.taken if seat.key == key)

    def expired_keys(self) -> list[bytes]:
        """List the players whose seats have been kept for long enough."""
        lost_before = self._context.clock.now - HOLD_TICKS
        seats = self.taken if not self.is_live and self._idle_since <= lost_before else ()
        return [seat.key for seat in seats if seat.key and not seat.client and seat.away_since <= lost_before]

    def add_player(self, client: Client, player: Player, handicap: int) -> None:
        """Give a player a free seat, or the stand-in's, whose match is then forgotten."""
        self._remove_stand_in()
        self._fill(Seat(client.key, player, client, handicap=handicap))

    def rename(self, players: dict[bytes, Player]) -> None:
        """Show some keys under these names in the live match, if there is one and it has others for them."""
        if self.runner is not None and self.runner.result is None and self.runner.rename(players):
            self._update()

    def add_bot(self, level: Level, is_stand_in: bool = False) -> None:
        """Give the server's own bot the free seat, if there is one."""
        if (
            None in self.seats
            and not self.is_live
            and not (is_stand_in and self.kind is RoomKind.PARTY_MATCH)
        ):
            names = [likeness(seat.player.name) for seat in self.taken]
            seat = Seat(None, Player(numbered(level.bot_name, names.__contains__), is_bot=True), level=level)
            self.stand_in = seat if is_stand_in else None
            self._fill(seat)

    def add_partner(self, name: str) -> None:
        """Give the free seat to a second person in the first one's window. They are always ready."""
        names = [likeness(seat.player.name) for seat in self.taken]
        self._fill(Seat(None, Player(numbered(name, names.__contains__), is_bot=False)))

    def _fill(self, seat: Seat) -> None:
        """Take the first free seat."""
        self.seats[self.seats.index(None)] = seat
        self._update()

    def _remove_stand_in(self) -> None:
        """Free the stand-in's seat, if there is one, and forget its match."""
        if self.stand_in is not None:
            self.seats[self.seats.index(self.stand_in)] = self.stand_in = self.runner = None
            for seat in self.taken:
                seat.ready, seat.follows_match = True, False

    def add_spectator(self, client: Client, in_party: bool) -> None:
        """Let someone watch, from this moment on."""
        self.spectators[client] = in_party
        if self.runner is not None:
            self.runner.send_state(client, None)
        client.send(self._state(None, in_party))

    def remove_spectator(self, client: Client) -> None:
        """Stop sending to a spectator."""
        del self.spectators[client]

    def disconnect(self, key: bytes) -> None:
        """Keep the seat of a player whose connection is lost."""
        seat = self.seat_of(key)
        seat.client, seat.away_since = None, self._context.clock.now
        self._report(Act.DROP, seat)

    def reconnect(self, client: Client) -> None:
        """Give a new connection its key's seat."""
        seat = self.seat_of(client.key)
        seat.client = client
        if self.runner is not None and seat.follows_match:
            self.runner.send_state(client, self.runner.seats.index(seat))
        self._report(Act.RETURN, seat)

    def remove_player(self, key: bytes) -> None:
        """Free the seat of a player who has gone for good. A live match is forfeited, once play has begun."""
        seat = self.seat_of(key)
        seat.client = self.seats[self.seats.index(seat)] = self.rematches.evens_up = None
        self._remove_stand_in()
        self._report(Act.ABANDON if self._can_call_off() else Act.LEAVE, seat)

    def _can_call_off(self) -> bool:
        """Tell whether leaving costs nothing: it is the first countdown, and no party needs the result."""
        return (
            self.kind is RoomKind.ORDINARY and self.runner is not None and not self.runner.catch_up().played
        )

    def _report(self, act: Act, seat: Seat) -> None:
        """Tell the match and the room what became of a seat."""
        logger.info("room %s: a player: %s", self.code, act.name.lower())
        if self.runner is not None:
            self.runner.report(act, seat)
        self._update()

    def request_rematch(self, key: bytes, number: int) -> None:
        """Take a request for a new match. From the loser of a decided race, it only concedes."""
        seat, runner = self.seat_of(key), self.runner
        if runner is None or number != runner.number or not seat.follows_match:
            return
        if runner.is_live and runner.result is not None:  # It has ended, and nobody knows yet.
            return
        if runner.is_live and runner.catch_up().decided not in (None, runner.seats.index(seat)):
            runner.report(Act.ABANDON, runner.seats[0])
        elif self.kind is not RoomKind.PARTY_MATCH and runner.is_live:
            self._offer_restart(seat)
        elif self.kind is not RoomKind.PARTY_MATCH:
            has_opponent = all(other in self.seats for other in runner.seats)  # If not, it waits for another.
            if not (seat.ready and has_opponent) or self._all_ready():
                seat.ready, seat.follows_match = True, has_opponent
                self._update()

    def _offer_restart(self, seat: Seat) -> None:
        """Make or accept an offer to restart the live match, or withdraw one's own."""
        if not self._all_ready():
            seat.ready = not seat.ready
            self._plan_lapse()
            self._update()

    def _plan_lapse(self) -> None:
        """Have the room woken when an offer that is made now has had its time."""
        self._offer_ends_at = self._context.clock.now + OFFER_TICKS
        self._context.clock.set_alarm(self._offer_ends_at, self.code)

    def _lapse_offer(self) -> None:
        """Withdraw an offer to restart that was not accepted in time."""
        if not self._all_ready() and any(seat.ready and seat.key for seat in self.taken):
            self._clear_ready()
            self._update()

    def say(self, key: bytes, phrase: Phrase) -> None:
        """Pass a player's phrase on to everyone here, unless they have said too many."""
        seat = self.seat_of(key)
        if seat.phrase_limit.take(self._context.clock.now):
            present = [*(each.client for each in self.taken if each.client), *self.spectators]
            broadcast(self._context.outbox, present, PhraseSaid(self.seats.index(seat), phrase))

    @property
    def allows_handicaps(self) -> bool:
        """Whether every seated person is here, with a client that can play under a handicap."""
        return all(seat.client and HANDICAP in seat.client.features for seat in self.taken if seat.key)

    def has_result(self, number: int) -> bool:
        """Tell whether a match is the last one, is over, and can be played again by the same two."""
        runner, is_for_two = self.runner, self.kind is RoomKind.ORDINARY and len(self.seats) == DUEL
        return (
            is_for_two
            and self.stand_in is None
            and runner is not None
            and (runner.number, runner.seats, runner.is_live) == (number, self.seats, False)
        )

    def even_up(self, key: bytes, evened: bool) -> None:
        """Ask for a rematch with automatic handicaps, or with none. The other must agree to new settings."""
        self.rematches.evens_up = evened
        if self.rematches.next_settings(self.runner, self.seats, self.settings) != self.settings:
            self._clear_ready()
        self.request_rematch(key, self.matches)

    def _evened(self) -> Handicaps | None:
        """Give the handicaps that evening up would bring, if it can be done and would change them."""
        if not (self.has_result(self.matches) and self.allows_handicaps):
            return None
        handicaps = balancing_handicaps(self.settings, self.rematches.recent(self.runner, self.seats))
        return None if handicaps == self.settings.handicaps else handicaps

    def wake(self, save: Callable[["Room"], None]) -> None:
        """Run the live match's tick, if it is due. `save` stores and announces any result."""
        runner, now = self.runner, self._context.clock.now
        if now == self._offer_ends_at and self.is_live:
            self._lapse_offer()
        if runner is None or runner.wake_at != now:
            return
        had_high_ping, situation = runner.has_high_ping, runner.situation
        runner.tick()
        if runner.result is not None:
            self._end_match(runner, runner.result.outcome.ended, save)
        elif runner.has_high_ping != had_high_ping:
            self._update()
        elif runner.situation != situation:
            self.send_state()

    def _end_match(self, runner: MatchRunner, ended: Ended, save: Callable[["Room"], None]) -> None:
        """Start again if that is why the match was stopped, or else have its result saved."""
        logger.info("room %s: match %s ended: %s", self.code, runner.match_id, ended)
        if ended is Ended.VOID and self._all_ready():
            runner.announce_result(is_restart=True)
            self._update()
        else:
            self._clear_ready()  # An offer to restart is no offer of a rematch.
            save(self)

    def announce(self, runner: MatchRunner, saved: Saved | None) -> None:
        """Tell everyone of a match's result, or of a change in whether it is stored."""
        if runner is self.runner and runner.is_live:
            self._idle_since = self._context.clock.now
            runner.announce_result()
            self._update()
        if saved is not None:
            runner.announce_saved(saved)

    def _all_ready(self) -> bool:
        """Tell whether every seat is taken by someone who is there, wants a new match, and can play it."""
        are_ready = all(seat is not None and seat.ready and seat.is_present for seat in self.seats)
        return are_ready and all(
            seat.client.can_play(self.settings, self.owner) for seat in self.taken if seat.client
        )

    def _clear_ready(self) -> None:
        """Withdraw every request for a new match. The server's bot is always ready."""
        for seat in self.taken:
            seat.ready = seat.key is None

    def _update(self) -> None:
        """Start or restart if everyone wants to, and send everyone the room's state."""
        self.settings = self.rematches.next_settings(self.runner, self.seats, self.settings)
        if self._all_ready():
            if self.runner is not None and self.runner.is_live:
                self.runner.report(Act.ABANDON, self.runner.seats[0])
            else:
                self._start()
        self._on_change(self)
        self.send_state()

    def send_state(self) -> None:
        """Send the room's state to everyone in it."""
        for seat in self.taken:
            seat.send(self._state(seat, in_party=self.kind is not RoomKind.ORDINARY))
        for in_party in dict.fromkeys(self.spectators.values()):
            alike = (client for client, is_member in self.spectators.items() if is_member is in_party)
            broadcast(self._context.outbox, alike, self._state(None, in_party))

    def _state(self, viewer: Seat | None, in_party: bool) -> RoomState:
        """Describe the room to one of its seats, or with None to a spectator."""
        occupants = tuple(seat.occupant(self.settings.mode) if seat else None for seat in self.seats)
        number = None if viewer is None else self.seats.index(viewer)
        waiting = self.runner is None or (viewer is not None and not viewer.follows_match)
        series = None if (tally := self.rematches.series(self.runner, self.seats)) == NO_MATCHES else tally
        is_rated = self.is_rated
        has_high_ping = is_rated and not waiting and self.runner is not None and self.runner.has_high_ping
        flags = (waiting, in_party, bool(self.stand_in), is_rated and not has_high_ping)
        state = RoomState(
            self.code, self.settings, number, occupants, *flags, series, self._evened(), has_high_ping
        )
        return state if waiting or self.runner is None else _with_conclusions(state, self.runner)

    def _start(self) -> None:
        """Begin a new match, with a new seed."""
        self._clear_ready()
        for seat in self.taken:
            seat.follows_match = True
        self.matches += 1
        self.rematches.count(self.runner, self.seats)
        match = Match(self.settings, self._context.entropy(SEED_BYTES))
        match_id = self._context.entropy(MATCH_ID_BYTES).hex()
        pairs = self._context.deck.choose(match_id, self.owner, self.settings)
        runner = self.run(match_id, match, self.taken, pairs)
        logger.info("room %s: match %s started: %s", self.code, runner.match_id, self.settings.mode)

    def run(self, match_id: str, match: Match, seats: list[Seat], pairs: MatchPairs) -> MatchRunner:
        """Make a match, new or recovered, the room's present one."""
        label = MatchLabel(match_id, self.code, self.matches, pairs)
        self.runner = MatchRunner(label, match, seats, self.spectators, self._context)
        return self.runner

    def restore(self, seats: list[Seat | None], matches: int, has_stand_in: bool) -> None:
        """Put back the seats that were stored before a restart."""
        self.seats, self.matches = seats, matches
        self._plan_lapse()
        self.stand_in = next((seat for seat in self.taken if has_stand_in and seat.key is None), None)


def _with_conclusions(state: RoomState, runner: MatchRunner) -> RoomState:
    """Add the notice and the actions that follow from a room's match, for the viewer that a state is for."""
    seat, situation = state.seat, runner.situation
    viewer = Viewer(runner.match.settings, runner.players, seat)
    if runner.is_live:
        notice = live_notice(state, viewer, situation)
        actions = () if seat is None else tuple(live_actions(state, seat, situation))
    else:
        notice = next_step(state, viewer, runner.is_stopped_by_host)
        actions = () if seat is None else tuple(actions_after(state, viewer.settings))
    forfeits = seat is not None and runner.is_live and leaving_forfeits(state, situation)
    return replace(state, notice=tuple(notice), actions=actions, leaving_forfeits=forfeits)
