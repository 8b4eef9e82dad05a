"""A room: players come and go, and a match starts whenever all of them are ready."""

import logging
from collections.abc import Callable

from fruitflip_server.core.clients.connections import Client
from fruitflip_server.core.context import Context
from fruitflip_server.core.deck import Board, MatchDeck, PlayableDeck
from fruitflip_server.core.lesson.check import Pupil
from fruitflip_server.core.lesson.visit import Visit
from fruitflip_server.core.match.runner import MatchLabel, MatchRunner
from fruitflip_server.core.match.seat import Seat
from fruitflip_server.core.room.rematches import Rematches
from fruitflip_server.core.room.seating import Seating
from fruitflip_server.core.room.series import MatchSeries
from fruitflip_server.core.room.status import RoomKind, RoomStatus
from fruitflip_server.core.room.terms import RoomTerms, match_settings
from fruitflip_server.core.room.viewers import Viewers
from fruitflip_shared.bots.skill import Level
from fruitflip_shared.game.inputs import Act
from fruitflip_shared.game.match import Match
from fruitflip_shared.game.outcome import Ended
from fruitflip_shared.game.pauses import HALT_GRACE_TICKS
from fruitflip_shared.game.rng import SEED_BYTES
from fruitflip_shared.game.settings import Settings
from fruitflip_shared.game.ticks import ticks_in
from fruitflip_shared.names import Player
from fruitflip_shared.protocol.client_messages import Visibility
from fruitflip_shared.protocol.server_messages import MATCH_ID_BYTES, Saved
from fruitflip_shared.ratings import has_rated_settings

RESULT_TICKS = ticks_in(6)  # How long a result is shown to people who cannot ask for a rematch.

logger = logging.getLogger(__name__)


class Room:
    """A room. A match starts whenever every seat is taken, present and ready.

    Only `RoomRegistry` adds and removes a room's players and spectators.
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
        """Open a room with every seat free."""
        self.code = code  # The room's code, in capitals.
        self.settings = settings  # For the live match, or else the next match.
        self.visibility = visibility  # Who can find the room.
        self.kind = kind  # Whether the room belongs to a party.
        self.owner = owner  # The key that opened the room or its party; None for a public room.
        self.own_deck: PlayableDeck | None = None  # The deck that was uploaded for the room or its party.
        self.board: Board = ()  # The pairs that a lesson has chosen. Without them, each match has its own.
        self.visit: Visit | None = None  # The visit to a practice link that the room is for.
        self.runner: MatchRunner | None = None  # The live match, or else the last match.
        self.seating = Seating(settings.players)  # Who sits where.
        self.series = MatchSeries(self)  # The tally, and the handicaps.
        self.rematches = Rematches(self, context.clock, self._update)  # Who wants a new match.
        self.terms = RoomTerms(self, self.series, self.rematches, context.limits, self._update)  # Proposals.
        self.viewers = Viewers(self, self.series, self.terms, context)  # Sends the room's state.
        self._context = context  # The core's services.
        self._on_change = on_change  # Called whenever the room has changed.
        self._idle_since = context.clock.now  # The tick at which the room opened, or its last match ended.

    @property
    def is_live(self) -> bool:
        """Whether a match is running, even a match against a stand-in."""
        return self.runner is not None and self.runner.ending.finished is None

    @property
    def status(self) -> RoomStatus:
        """What the room is doing."""
        if self.seating.stand_in is not None:
            return RoomStatus.WARMING_UP
        if self.runner is not None and self.is_live:
            is_on_hold = self.runner.is_patient and self.seating.absent
            return RoomStatus.ON_HOLD if is_on_hold else RoomStatus.PLAYING
        if not self.seating.keys:
            return RoomStatus.EMPTY
        return RoomStatus.BETWEEN_MATCHES if self.seating.is_full else RoomStatus.WAITING

    @property
    def fixes_names(self) -> bool:
        """Whether a player who logs in again must take their seat's name. A party has its own names."""
        return self.status is RoomStatus.PLAYING and not self.kind.is_in_party

    @property
    def idle_ticks(self) -> int:
        """The time since the last match ended."""
        return self._context.clock.now - self._idle_since

    @property
    def can_close(self) -> bool:
        """Whether every player has left, and any spectators have had time to read the last result."""
        has_readers = self.is_watched and self.idle_ticks < RESULT_TICKS
        return self.status is RoomStatus.EMPTY and not has_readers

    @property
    def has_free_seat(self) -> bool:
        """Whether a newcomer can sit down."""
        return self.kind is RoomKind.ORDINARY and self.status in (RoomStatus.WAITING, RoomStatus.WARMING_UP)

    @property
    def is_rated(self) -> bool:
        """Whether a match here is rated, unless a ping is too high or a bot takes a free seat."""
        will_have_deck = self.own_deck is not None and self.settings.cards > 0
        has_own_deck = self.runner.deck.is_own if self.runner and self.is_live else will_have_deck
        has_bot = any(seat.player.is_bot for seat in self.seating.taken)
        is_excluded = has_bot or has_own_deck or self.kind is not RoomKind.ORDINARY
        return self._context.has_store and has_rated_settings(self.settings) and not is_excluded

    @property
    def deck(self) -> PlayableDeck:
        """The deck of the next match."""
        return self.own_deck or self._context.deck

    @property
    def is_watched(self) -> bool:
        """Whether the room has spectators."""
        return bool(self.viewers.spectators)

    def use_deck(self, deck: PlayableDeck | None) -> None:
        """Play with another deck from the next match on."""
        self.terms.replace_deck(deck)
        self._update()

    def ticks_away(self, seat: Seat) -> int:
        """Say how long an absent player's seat has been kept with no match live."""
        return 0 if self.is_live else min(self.idle_ticks, self._context.clock.now - seat.away_since)

    def add_player(self, client: Client, seat: Seat) -> None:
        """Give a player a free seat, or the stand-in's seat. The match against the stand-in is forgotten."""
        self._remove_stand_in()
        for other in self.seating.taken:
            other.greet_newcomer()
        self.seating.fill(seat)
        seat.connect(client)
        seat.wait()
        self.series.note_newcomer(self.seating.seats.index(seat), seat.handicap)
        self._update()

    def _remove_stand_in(self) -> None:
        """Free any stand-in's seat, and forget its matches."""
        if self.seating.remove_stand_in():
            self.runner = None
        if self.runner is None:
            self.series.forget()

    def add_bot(self, level: Level, is_stand_in: bool = False) -> None:
        """Give the server's own bot the free seat, if there is a free seat."""
        if self.seating.is_full or self.is_live or (is_stand_in and self.kind is RoomKind.PARTY_MATCH):
            return
        seat = Seat(None, Player(self.seating.unique_name(level.bot_name), is_bot=True), level=level)
        self.seating.fill(seat, is_stand_in)
        self._update()

    def add_partner(self, name: str, handicap: int) -> None:
        """Give the free seat to a second person at the first player's window. A partner is always ready."""
        self.seating.fill(Seat(None, Player(self.seating.unique_name(name), is_bot=False), handicap=handicap))
        self._update()

    def rename(self, players: dict[bytes, Player]) -> None:
        """Show some keys under new names in the running match, if a match is running."""
        if self.runner is not None and self.runner.ending.replay is None and self.runner.rename(players):
            self._update()

    def disconnect(self, key: bytes) -> None:
        """Keep the seat of a player whose connection is lost."""
        seat = self.seating.seat_of(key)
        seat.client, seat.away_since = None, self._context.clock.now
        seat.withdraw()
        if not self._call_off():
            self._report(Act.DROP, seat)

    def _call_off(self) -> bool:
        """Forget a match that someone is missing from, if play has not begun. Tell whether it was forgotten.

        The room then waits for its players again. A party pairs them anew instead.
        """
        runner = self.runner
        if runner is None or runner.is_patient or runner.ending.replay or runner.catch_up().played:
            return False
        logger.info("room %s: match %s was called off", self.code, runner.match_id)
        self.runner, self._idle_since = None, self._context.clock.now
        for seat in self.seating.taken:
            seat.wait()
            seat.ready &= self.kind is not RoomKind.PARTY_MATCH
        self._update()
        return True

    def reconnect(self, client: Client) -> None:
        """Give a returning player their seat again."""
        seat = self.seating.seat_of(client.key)
        seat.connect(client)
        self.terms.note_return(seat)
        if self.runner is None and not self.kind.is_in_party:  # They may have changed their name.
            seat.player = client.player
        if self.kind is RoomKind.VISIT:  # They are shown the result before its check begins.
            self._idle_since = self._context.clock.now
        if self.runner is not None and seat.follows_match:
            self.runner.audience.send_match(client, self.runner.seats.index(seat))
        self._report(Act.RETURN, seat)

    def remove_player(self, key: bytes) -> None:
        """Free the seat of a player who has left. They forfeit a live match once play has begun.

        A party needs a result from every match, so there they forfeit even during the first countdown.
        """
        seat = self.seating.seat_of(key)
        self.terms.note_leaver(seat)
        self.seating.free(seat)
        if self.visit is not None:  # The room may be stored once more, and must not keep the answers.
            self.visit.pupil = Pupil()
        self._remove_stand_in()
        if self._has_won_and_other_plays_on(seat):
            self._update()
            return
        is_before_play = self.runner is not None and not self.runner.catch_up().played
        self._report(Act.ABANDON if is_before_play and self.kind is RoomKind.ORDINARY else Act.LEAVE, seat)

    def _has_won_and_other_plays_on(self, seat: Seat) -> bool:
        """Tell whether a party's race has been won by a seat, and the other person may still finish it."""
        if self.kind is not RoomKind.PARTY_MATCH or self.runner is None or not self.seating.keys:
            return False
        winner = self.runner.catch_up().decided
        return winner is not None and self.runner.seats[winner] is seat

    def _report(self, act: Act, seat: Seat) -> None:
        """Tell the match and the viewers what has happened to a seat."""
        logger.info("room %s: a player: %s", self.code, act.name.lower())
        if self.runner is not None:
            self.runner.report(act, seat)
        self._update()

    def wake(self, save: Callable[["Room"], None]) -> None:
        """Run the live match's tick, if it is due. `save` stores and announces a result."""
        runner, now = self.runner, self._context.clock.now
        if now == self.rematches.offer_ends_at and self.is_live:
            self.rematches.end_offer()
        if runner is None or runner.wake_at != now:
            return
        # Only a restart leaves a seat empty before play. Its player has had time to find the server.
        is_missing = not runner.match.played and self.seating.absent and self.idle_ticks > HALT_GRACE_TICKS
        if is_missing and self._call_off():
            return
        had_high_ping, situation = runner.ending.has_high_ping, runner.audience.situation
        runner.tick()
        if runner.ending.replay is not None:
            self._end_match(runner, runner.ending.replay.outcome.ended, save)
        elif runner.ending.has_high_ping != had_high_ping:
            self._update()
        elif runner.audience.situation != situation:
            self.viewers.send_state()

    def _end_match(self, runner: MatchRunner, ended: Ended, save: Callable[["Room"], None]) -> None:
        """Start again if the players stopped the match to restart it. Otherwise have its result saved."""
        logger.info("room %s: match %s ended: %s", self.code, runner.match_id, ended)
        if ended is Ended.VOID and self.seating.all_ready(self.settings, self.own_deck):
            runner.audience.announce_result(is_restart=True)
            self._update()
        else:
            self.rematches.end_match()
            save(self)

    def announce(self, runner: MatchRunner, saved: Saved | None) -> None:
        """Tell everyone a match's result, or that the result has now been stored."""
        if runner is self.runner and runner.is_live:
            self._idle_since = self._context.clock.now
            runner.audience.announce_result()
            self._update()
        if saved is not None:
            runner.audience.announce_saved(saved)

    def _update(self) -> None:
        """Start or restart a match if everyone is ready, and send everyone the room's state."""
        self.settings = self.series.next_settings()
        if self.seating.all_ready(self.settings, self.own_deck):
            if self.runner is not None and self.runner.is_live:
                self.runner.report(Act.ABANDON, self.runner.seats[0])
            else:
                self._start()
        self._on_change(self)
        self.viewers.send_state()

    def _start(self) -> None:
        """Begin a new match, with a new seed."""
        self.seating.clear_ready()
        for seat in self.seating.taken:
            seat.follows_match = True
        self.series.begin_match()
        match = Match(match_settings(self, self.viewers.spectators), self._context.entropy(SEED_BYTES))
        match_id = self._context.entropy(MATCH_ID_BYTES).hex()
        runner = self.run(
            match_id, match, self.seating.taken, self.deck.deal(match_id, self.settings, self.board)
        )
        runner.ending.series = self.series.at_stake()
        logger.info("room %s: match %s started: %s", self.code, match_id, self.settings.mode)

    def run(self, match_id: str, match: Match, seats: list[Seat], deck: MatchDeck) -> MatchRunner:
        """Make a new or a recovered match the room's current match."""
        is_patient = self.kind is not RoomKind.PARTY_MATCH and sum(bool(seat.key) for seat in seats) == 1
        label = MatchLabel(match_id, self.code, self.series.matches, deck, is_patient)
        self.runner = MatchRunner(label, match, seats, self.viewers.spectators, self._context)
        self.runner.ending.is_visit = self.kind is RoomKind.VISIT
        return self.runner
