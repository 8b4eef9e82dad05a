"""Running one match: players' messages go to the lag compensator, and snapshots go out."""

from collections.abc import Callable, Collection
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from fruitflip_server.core.clients.connections import Client, broadcast
from fruitflip_server.core.context import Context
from fruitflip_server.core.limits import MATCH_MESSAGES, WATCHED_SNAPSHOTS, TokenBucket
from fruitflip_server.core.match.lag_compensation import LagCompensator
from fruitflip_server.core.match.seat import Seat
from fruitflip_shared.bots.bot import Bot
from fruitflip_shared.bots.skill import SKILLS
from fruitflip_shared.conclusions.result import conclude, save_note
from fruitflip_shared.conclusions.situation import situation_in
from fruitflip_shared.game.inputs import Act
from fruitflip_shared.game.log import log_of
from fruitflip_shared.game.match import Match
from fruitflip_shared.game.pauses import HALT_GRACE_TICKS
from fruitflip_shared.game.prediction import Prediction
from fruitflip_shared.game.settings import DUEL
from fruitflip_shared.game.snapshot import Phase, Snapshot, WaitCause, pictures_for
from fruitflip_shared.game.ticks import NEVER, ticks_in
from fruitflip_shared.names import Player
from fruitflip_shared.protocol.client_messages import (
    ClickCard,
    ClickField,
    HoldPause,
    MatchMessage,
    click_for,
)
from fruitflip_shared.protocol.deck_messages import LOADING_SECONDS, MatchPairs
from fruitflip_shared.protocol.features import DECK
from fruitflip_shared.protocol.server_messages import Finished, Saved, Started
from fruitflip_shared.replay import MAX_CLOSE_LOSSES, CloseLoss, Replay, write_replay

CLICK_MESSAGES = (ClickField, ClickCard)
RENEW_HALT_TICKS = HALT_GRACE_TICKS // 2  # Before a halt begins to count as absence.
SPECTATORS_AT_FULL_RATE = 32  # More get fewer snapshots each, so that a player cannot multiply their cost.
MAX_SNAPSHOT_PRICE = 4  # So the largest crowd, or any on a busy server, gets two a second.
LOADING_TICKS = ticks_in(LOADING_SECONDS)
LOADING_CHECK_TICKS = ticks_in(0.25)
SPARE_ABSENCE_TICKS = ticks_in(2)  # With so little left, a returning player's pictures are not waited for.
WINNER_WAIT_TICKS = ticks_in(2)  # The longest that a race's early winner is kept back for a checkpoint.


class MatchLabel(NamedTuple):
    """What identifies one match, and its cards."""

    match_id: str
    """Its unique id, as in results."""
    room_code: str
    """The code of its room."""
    number: int
    """Its number in that room, from 1. Clicks quote it."""
    pairs: MatchPairs = ()
    """The host's cards in it, if any."""


class MatchRunner:
    """One match, from its first tick until its room starts another.

    It sleeps until an input or a heartbeat is due. The ticks in between are run all at once by `catch_up`.
    Nobody is told how it ended until `announce_result`, so that the result can be stored first.
    """

    def __init__(
        self,
        label: MatchLabel,
        match: Match,
        seats: list[Seat],
        spectators: Collection[Client],
        context: Context,
    ) -> None:
        """Send the match to everyone in the room, and plan to run it from the next tick."""
        self.match_id, self._room_code, self.number, pairs = label  # What identifies it.
        self.match = match  # The rules and the log. It lags the clock until `catch_up` is called.
        self.seats = seats  # As at the start. One that has left has no connection.
        self.players = tuple(seat.player for seat in seats)  # In seat order.
        self.deck = context.deck.with_pictures(pairs)  # The host's cards, if any.
        self._loading: dict[int, int] = {}  # For each seat that is fetching pictures, its deadline.
        self.compensator = LagCompensator(match, context.limits.max_delay)  # Times every input.
        self.has_own_deck = bool(pairs) and context.deck.is_personal  # Whether its cards are a player's own.
        self.has_high_ping = False  # Whether a ping keeps it from being rated.
        self.result: Replay | None = None  # Its record, once it has ended.
        self.finished: Finished | None = None  # The same as a message, once it has been announced.
        self._latecomers: set[Client] = set()  # Those who came between its end and the announcement.
        self.is_stopped_by_host = False  # Whether a party's host has ended its round.
        self.is_suspended = False  # Whether a party's host has paused it.
        self._saved: Saved | None = None  # Whether the result has been stored.
        self._close_losses: list[CloseLoss] = []  # For the replay.
        self._spectators = spectators  # A live view of the room's.
        self._message_limits = [TokenBucket(MATCH_MESSAGES, context.clock.now) for _ in seats]  # By seat.
        self._spectator_limit = TokenBucket(WATCHED_SNAPSHOTS, context.clock.now)  # For their snapshots.
        self._clock, self._outbox = context.clock, context.outbox  # The server's.
        self._hold_ticks = context.seed_wait_ticks  # How much longer play will wait for the store.
        self.stored_inputs: int | None = None  # How many of the inputs that has, once it has the seed.
        self._stored_ticks = 0 if context.has_store else NEVER  # How far a crash could not undo the match.
        self._decided_at = NEVER  # The tick at which a race was won, while its loser played on.
        self._caught_up_at = self._clock.now  # The server's tick that was run last.
        self.wake_at = NEVER  # The one to run next.
        self._bots = {  # The server's own players, by seat. They are seeded from the public match id.
            number: Bot(SKILLS[seat.level], number, match.settings, Random(f"{self.match_id}/{number}"))
            for number, seat in enumerate(seats)
            if seat.level is not None
        }
        self.situation = situation_in(self.snapshot(0))  # As the players were last shown it.
        self._wake_within(1)
        for client in self._audience():
            self.send_state(client, self._seat_number(client))
        for number in list(self._loading):
            self.report(Act.HALT, seats[number])

    @property
    def pair_names(self) -> tuple[tuple[str, str], ...]:
        """The front and the back of each face: its words, its picture's file, or a usual face's name."""
        return self.deck.names(pictures_for(self.match_id, self.match.settings.cards))

    @property
    def is_live(self) -> bool:
        """Whether the match is still going, as far as its players know."""
        return self.finished is None

    def receive(self, client: Client, message: MatchMessage) -> None:
        """Take a click, a pause or a heartbeat, unless it was meant for an earlier match."""
        seat = self._seat_number(client)
        if seat is None or message.match != self.number or self.result is not None:
            return
        if not (self._message_limits[seat].take(self._clock.now) or isinstance(message, HoldPause)):
            if isinstance(message, CLICK_MESSAGES):
                self.compensator.trackers[seat].serial = message.serial  # The next snapshot answers it.
            return
        self.catch_up()
        if isinstance(message, CLICK_MESSAGES):
            self._wake_within(self.compensator.click(seat, message))
        elif isinstance(message, HoldPause):
            self.compensator.control(Act.PAUSE if message.held else Act.RESUME, seat)
            self._wake_within(1)
        elif seat not in self._loading:  # Behind the pictures, its round trip would seem long.
            self.compensator.measure(seat, message.seen)
        if not self.match.played and self._is_any_ping_high() != self.has_high_ping:
            self._wake_within(1)

    def _is_any_ping_high(self) -> bool:
        """Tell whether a seat's ping is too high for a rated match."""
        return any(tracker.has_high_ping for tracker in self.compensator.trackers)

    def report(self, act: Act, seat: Seat) -> None:
        """Tell a live match that one of its seats has dropped, returned, left or given it up.

        A seat that needs the host's pictures counts as back only once it has them.
        """
        if self.result is None and seat in self.seats and not (self.is_suspended and act is Act.RETURN):
            self.catch_up()
            number = self.seats.index(seat)
            if not (act is Act.RETURN and number in self._loading):
                self.compensator.control(act, number)
            if seat.client is None:
                self._loading.pop(number, None)
            self._wake_within(1)

    def stop_for_host(self) -> None:
        """End the match now, with a win for whoever is ahead."""
        self.is_stopped_by_host |= self.result is None
        self.report(Act.ABANDON, self.seats[0])

    def absence_left(self, seat: int) -> int:
        """Give the ticks for which a seat may yet stay away; NEVER if it is here."""
        self.catch_up()
        return self.compensator.snapshot(seat).seats[seat].absence_left or NEVER

    def suspend(self, is_suspended: bool) -> None:
        """Stop play until further notice, or let it go on after a countdown.

        The log holds the same inputs as for a server's restart, so that its replay needs no newer rules.
        """
        if is_suspended != self.is_suspended:
            self.is_suspended = is_suspended
            (self._halt if is_suspended else self._call_back)()

    def _call_back(self) -> None:
        """Give back the seats whose players are connected."""
        for seat in (seat for seat in self.seats if seat.client):
            self.report(Act.RETURN, seat)

    def _halt(self) -> None:
        """Hold every player's seat back."""
        for seat in (seat for seat in self.seats if seat.key):
            self.report(Act.HALT, seat)

    def rename(self, players: dict[bytes, Player]) -> bool:
        """Give some seats other names, and send the match again. Tell whether that changed any."""
        for seat in self.seats:
            seat.player = players.get(seat.key, seat.player) if seat.key else seat.player
        before, self.players = self.players, tuple(seat.player for seat in self.seats)
        for client in self._audience() if self.players != before else ():
            self.send_state(client, self._seat_number(client))
        return self.players != before

    def rename_result(self) -> None:
        """Give the result its seats' present names, since it is sent to whoever comes to watch."""
        players = tuple(seat.player for seat in self.seats)
        if self.result is not None and players != self.players:
            self.players, self.result = players, replace(self.result, players=players)
            if self.is_live:
                self._latecomers.update(self._audience())
            else:
                self.finished = _finished(self.result)

    def note_loaded(self, client: Client) -> None:
        """Wait no longer for a player's pictures."""
        if (seat := self._seat_number(client)) in self._loading:
            self._end_loading(seat)

    def _end_overdue_loading(self) -> None:
        """Go on without the pictures of a seat whose time is up, or that would forfeit by waiting."""
        for seat, deadline in list(self._loading.items()):
            if self._clock.now >= deadline or self.absence_left(seat) <= SPARE_ABSENCE_TICKS:
                self._end_loading(seat)

    def _end_loading(self, seat: int) -> None:
        """Count a seat as here. Once all are, the countdown begins."""
        del self._loading[seat]
        self.report(Act.RETURN, self.seats[seat])

    def note_stored(self, inputs: int, ticks: int) -> None:
        """Record how much of the log the store has. It has the seed too, so play need wait no longer."""
        if self._stored_ticks < self._decided_at <= ticks:
            self.compensator.request_snapshot()
        self.stored_inputs, self._stored_ticks, self._hold_ticks = inputs, ticks, 0

    def catch_up(self) -> Match:
        """Run the ticks that the match has slept through, and give it."""
        now = self._clock.now
        slept_until = now if now < self.wake_at else self.wake_at - 1
        if slept_until > self._caught_up_at and self.result is None:
            self.compensator.skip(slept_until - self._caught_up_at)
            self._caught_up_at = slept_until
        return self.match

    @property
    def match_tick(self) -> int:
        """The tick that `catch_up` would bring the match to."""
        slept = min(self._clock.now, self.wake_at - 1) - self._caught_up_at
        return self.match.tick + (slept if slept > 0 and self.result is None else 0)

    def tick(self) -> None:
        """Run the tick that a live match was to wake at, and plan the next."""
        if self._caught_up_at < self.wake_at - 1:
            self.catch_up()
        self._caught_up_at = self._clock.now
        if self.is_suspended and self.match.tick % RENEW_HALT_TICKS == 0:
            self._halt()
        if self._loading and self.match.tick % LOADING_CHECK_TICKS == 0:
            self._end_overdue_loading()
        if not self.match.played:
            self.has_high_ping = self._is_any_ping_high()
        if self._hold_ticks and self.match.phase is Phase.PLAYING:
            self._hold_ticks -= 1
        else:
            self._advance()
        if self.match.outcome is None:
            self._plan_waking()
        else:
            self.end()

    def _advance(self) -> None:
        """Run the rules for one tick, and let the bots act. The last snapshot waits, with the result."""
        if self.compensator.tick():
            if self.match.outcome is None:
                self._send_snapshots()
            self._report_close_losses()
        for seat, bot in self._bots.items():
            self._let_bot_act(seat, bot)

    def _plan_waking(self) -> None:
        """Sleep for as long as neither the match nor a bot has anything to do."""
        quiet = 0 if self._hold_ticks else self.compensator.quiet_ticks()
        if self.is_suspended:
            quiet = min(quiet, -self.match.tick % RENEW_HALT_TICKS)
        if self._loading:
            quiet = min(quiet, -self.match.tick % LOADING_CHECK_TICKS)
        for bot in self._bots.values():
            quiet = max(0, min(quiet, bot.wake_tick - self.match.tick - 1))
        self.wake_at = NEVER
        self._wake_within(quiet + 1)

    def _wake_within(self, ticks: int) -> None:
        """Set the alarm for so many ticks on, unless it is set for sooner."""
        if (wake_at := self._caught_up_at + ticks) < self.wake_at:
            self.wake_at = wake_at
            self._clock.set_alarm(wake_at, self._room_code)

    def _let_bot_act(self, seat: int, bot: Bot) -> None:
        """Show the server's bot its screen, if it is awake. Its clicks are judged like any player's."""
        if self.match.tick >= bot.wake_tick:
            screen = Prediction(self.compensator.snapshot(seat), self.match.tick, self.match.settings)
            if (aim := bot.act(screen)) is not None:
                self.compensator.click(seat, click_for(aim, screen, self.number, serial=0))

    def _seat_number(self, client: Client) -> int | None:
        """Give a client's seat, if it has one."""
        for number, seat in enumerate(self.seats):
            if seat.client is client:
                return number
        return None

    def _audience(self) -> list[Client]:
        """List the connected players, and then the spectators."""
        return [*[seat.client for seat in self.seats if seat.client is not None], *self._spectators]

    def send_state(self, client: Client, seat: int | None) -> None:
        """Send the whole match to a player or a spectator who is new, or has reconnected."""
        if self.result is not None and self.is_live:
            self._latecomers.add(client)
            return
        if seat is not None:  # A player sends its heartbeats more often only once it has heard of the match.
            client.heard_at = self._clock.now
        settings = self.catch_up().settings
        faces = pictures_for(self.match_id, settings.cards) if settings.cards else ()
        pairs = self.deck.for_players() if DECK in client.features else ()
        if seat is not None and pairs and self.deck.pictures and not client.player.is_bot:
            self._loading.setdefault(seat, self._clock.now + LOADING_TICKS)
        client.send(Started(self.number, self.match_id, settings, seat, self.players, tuple(faces), pairs))
        client.send(self.snapshot(seat))
        if self.finished is not None:
            client.send(self._finished_for(seat))
        if self._saved is not None:
            client.send(self._saved_for(seat))

    def _finished_for(self, seat: int | None) -> Finished:
        """Give the announced result, as a seat or a spectator is to be shown it."""
        assert self.finished is not None and self.result is not None
        return (
            self.finished if seat is None else replace(self.finished, conclusion=conclude(self.result, seat))
        )

    def _saved_for(self, seat: int | None) -> Saved:
        """Say whether the result is stored, and what it did to a seat's rating."""
        assert self._saved is not None
        return replace(self._saved, note=save_note(self._saved, seat))

    def _tell_each(self, message_for: Callable[[int | None], Finished | Saved]) -> None:
        """Send each player their own form of a message, and the spectators theirs."""
        for number, seat in enumerate(self.seats):
            if seat.client is not None:
                seat.send(message_for(number))
        broadcast(self._outbox, self._spectators, message_for(None))

    def snapshot(self, viewer: int | None) -> Snapshot:
        """Give what a seat or a spectator sees. A race's early winner is named once that is stored."""
        snapshot = self.compensator.snapshot(viewer)
        if snapshot.phase is Phase.WAITING:
            snapshot = self._with_cause(snapshot)
        if snapshot.decided is None or not self.is_live:
            return snapshot
        self._decided_at = min(self._decided_at, snapshot.tick)
        is_shown = self._decided_at <= max(self._stored_ticks, snapshot.tick - WINNER_WAIT_TICKS)
        return snapshot if is_shown else replace(snapshot, decided=None)

    def _with_cause(self, waiting: Snapshot) -> Snapshot:
        """Say so if a match waits for the host, or for pictures. The rules know both only as absence."""
        if self.is_suspended:
            seats = tuple(replace(seat, absence_left=None) for seat in waiting.seats)
            stop = {"phase": Phase.PAUSED, "wait": 0, "pauser": None, "waits_for": None}
            return replace(waiting, seats=seats, wait_cause=WaitCause.HOST, **stop)
        is_loading = self._loading and all(seat.is_present for seat in self.seats)
        return replace(waiting, wait_cause=WaitCause.PICTURES) if is_loading else waiting

    def _send_snapshots(self) -> None:
        """Send this tick's snapshot. Viewers who see the same get the same bytes, packed once."""
        snapshot = self.snapshot
        spectators = self._spectators if self._spectators and self._is_spectators_turn() else ()
        first = snapshot(0)
        self.situation = situation_in(first)
        if self.match.viewpoint(0) is None:
            players = [seat.client for seat in self.seats if seat.client is not None]
            broadcast(self._outbox, [*players, *spectators], first)
        else:
            for number, seat in enumerate(self.seats):
                seat.send(snapshot(number) if number else first)
            if spectators:
                broadcast(self._outbox, spectators, snapshot(None))
        for number, bot in self._bots.items():
            bot.notice(snapshot(number))

    def _report_close_losses(self) -> None:
        """Tell each seat that has just lost a fruit to the other, and keep that for the replay."""
        for number, beaten in self.compensator.beaten:
            self.seats[number].send(beaten)
            if len(self._close_losses) < MAX_CLOSE_LOSSES:
                self._close_losses.append(CloseLoss(self.match.tick, number, beaten.kind, beaten.by_ms))

    def _is_spectators_turn(self) -> bool:
        """Tell whether spectators are sent this snapshot: not too many, but always the last."""
        crowds = max(1, len(self._spectators) / SPECTATORS_AT_FULL_RATE)
        price = MAX_SNAPSHOT_PRICE if self._clock.is_busy else min(crowds, MAX_SNAPSHOT_PRICE)
        return self._spectator_limit.take(self._clock.now, price) or self.match.outcome is not None

    def end(self, stored: Replay | None = None) -> None:
        """Fix the result of a match that is over, or take the one that was stored, and never wake again."""
        if self.is_stopped_by_host:
            self.match.award_to_leader()
        self.result, self.wake_at = stored or self._replay(), NEVER
        self.has_high_ping |= self._gained_by_high_ping(self.result.outcome.winner)

    def _replay(self) -> Replay:
        """Give the record of a match that is over."""
        assert self.match.outcome is not None
        pings = self.compensator.peak_pings()
        log, losses = log_of(self.match), tuple(self._close_losses)
        return Replay(self.match_id, self.players, pings, self.match.outcome, log, losses)

    def _gained_by_high_ping(self, winner: int | None) -> bool:
        """Tell whether a seat won or drew with a ping that was too high for most of its clicks."""
        trackers = enumerate(self.compensator.trackers if len(self.seats) == DUEL else ())
        return any(tracker.mostly_had_high_ping and winner in (seat, None) for seat, tracker in trackers)

    def announce_result(self, is_restart: bool = False) -> None:
        """Send everyone the last snapshot and the result. A restart has no result."""
        assert self.result is not None
        self.finished = _finished(self.result)
        latecomers, self._latecomers = self._latecomers, set()
        for client in (client for client in self._audience() if client in latecomers):
            self.send_state(client, self._seat_number(client))
        self._send_snapshots()
        if not is_restart:
            self._tell_each(self._finished_for)

    def announce_saved(self, saved: Saved) -> None:
        """Tell everyone whether the result is stored, if that has changed."""
        if saved != self._saved:
            self._saved = saved
            self._tell_each(self._saved_for)


def _finished(result: Replay) -> Finished:
    """Give a match's record as the message for a spectator."""
    return Finished(result.outcome, result.pings_ms, write_replay(result), conclude(result, None))
