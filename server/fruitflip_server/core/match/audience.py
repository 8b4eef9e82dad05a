"""Who is sent what of one match: its start, its snapshots and its result."""

from collections.abc import Callable, Collection
from typing import Protocol

from fruitflip_server.core.clients.connections import Client, broadcast
from fruitflip_server.core.context import Context
from fruitflip_server.core.deck import MatchDeck
from fruitflip_server.core.limits import WATCHED_SNAPSHOTS, TokenBucket
from fruitflip_server.core.match.ending import Ending
from fruitflip_server.core.match.holds import PictureWait
from fruitflip_server.core.match.seat import Seat, connected, seat_number
from fruitflip_shared.conclusions.situation import Situation, situation_in
from fruitflip_shared.game.match import Match
from fruitflip_shared.game.snapshot import Snapshot, pictures_for
from fruitflip_shared.names import Player
from fruitflip_shared.protocol.constants import MAX_DELAY_MS
from fruitflip_shared.protocol.features import DECK
from fruitflip_shared.protocol.server_messages import Finished, Saved, Started

SPECTATORS_AT_FULL_RATE = 32  # A larger crowd gets fewer snapshots, so that it cannot overload the server.
MAX_SNAPSHOT_PRICE = 4  # The largest crowd, or any crowd on a busy server, gets two snapshots a second.
ORDINARY_PLAY = Situation(has_begun=True)


class ShownMatch(Protocol):
    """What an audience needs of its `MatchRunner`."""

    match_id: str
    """The match's unique id."""
    number: int
    """The match's number in its room."""
    match: Match
    """The rules and the log."""
    seats: list[Seat]
    """The seats as they were at the start."""
    players: tuple[Player, ...]
    """The players' names, in seat order."""
    deck: MatchDeck
    """The host's cards, if there are any."""
    picture_wait: PictureWait
    """The wait for players who are loading pictures."""
    ending: Ending
    """The result."""

    def wake_soon(self) -> None:
        """Bring the match up to the current tick, and have it run on the next."""

    def snapshot(self, viewer: int | None) -> Snapshot:
        """Give what a seat sees, or with None what a spectator sees."""


class Audience:
    """Sends a match to its players and its spectators."""

    def __init__(self, runner: ShownMatch, spectators: Collection[Client], context: Context) -> None:
        """Create an audience that has been sent nothing yet."""
        self.situation = situation_in(runner.snapshot(0))  # How the match stood in the last snapshot.
        self._runner = runner  # The match that is shown.
        self._spectators = spectators  # The room's spectators, who come and go.
        self._spectator_limit = TokenBucket(WATCHED_SNAPSHOTS, context.clock.now)  # For their snapshots.
        self._latecomers: set[Client] = set()  # Who came between the match's end and its announcement.
        self._clock = context.clock  # The server's clock.
        self._outbox = context.outbox  # Takes the messages.

    def _clients(self) -> list[Client]:
        """List the connected players, and then the spectators."""
        return [*connected(self._runner.seats), *self._spectators]

    def send_match_to_all(self) -> None:
        """Send the whole match to every player and spectator."""
        for client in self._clients():
            self.send_match(client, seat_number(self._runner.seats, client))

    def send_match(self, client: Client, seat: int | None) -> None:
        """Send the whole match to a player or a spectator who is new, or has reconnected."""
        ending = self._runner.ending
        if ending.replay is not None and ending.finished is None:
            self._latecomers.add(client)
            return
        self._runner.wake_soon()
        if seat is not None:
            self._expect_player(client, seat)
        client.send(self._started(seat))
        client.send(self._runner.snapshot(seat))
        if ending.finished is not None:
            client.send(ending.finished_for(seat))
        if ending.saved is not None:
            client.send(ending.saved_for(seat))

    def _expect_player(self, client: Client, seat: int) -> None:
        """Give a player time to speed up their heartbeats, and to download any pictures."""
        client.heard_at = self._clock.now
        if self._runner.deck.pictures and DECK in client.features and not client.player.is_bot:
            self._runner.picture_wait.begin(seat)

    def _started(self, seat: int | None) -> Started:
        """Give the message that introduces the match."""
        runner, settings = self._runner, self._runner.match.settings
        faces = tuple(pictures_for(runner.match_id, settings.cards)) if settings.cards else ()
        pairs = runner.deck.for_players()
        return Started(runner.number, runner.match_id, settings, seat, runner.players, faces, pairs)

    def send_snapshots(self) -> None:
        """Send this tick's snapshot. If everyone sees the same, the snapshot is packed only once."""
        runner = self._runner
        spectators = self._spectators if self._spectators and self._is_spectators_turn() else ()
        first = runner.snapshot(0)
        self.situation = ORDINARY_PLAY if _is_ordinary_play(first) else situation_in(first)
        if runner.match.viewpoint(0) is None:
            broadcast(self._outbox, [*connected(runner.seats), *spectators], first)
            return
        for number, seat in enumerate(runner.seats):
            seat.send(runner.snapshot(number) if number else first)
        if spectators:
            broadcast(self._outbox, spectators, runner.snapshot(None))

    def _is_spectators_turn(self) -> bool:
        """Tell whether spectators are sent this snapshot. They may skip some, but never the last."""
        crowds = max(1, len(self._spectators) / SPECTATORS_AT_FULL_RATE)
        price = MAX_SNAPSHOT_PRICE if self._clock.is_busy else min(crowds, MAX_SNAPSHOT_PRICE)
        return self._spectator_limit.take(self._clock.now, price) or self._runner.match.outcome is not None

    def announce_result(self, is_restart: bool = False) -> None:
        """Send everyone the last snapshot and the result. A match that is restarted shows no result."""
        self._runner.ending.reveal()
        latecomers, self._latecomers = self._latecomers, set()
        for client in (client for client in self._clients() if client in latecomers):
            self.send_match(client, seat_number(self._runner.seats, client))
        self.send_snapshots()
        if not is_restart:
            self._tell_each(self._runner.ending.finished_for)

    def announce_saved(self, saved: Saved) -> None:
        """Tell everyone whether the result is stored, if that has changed."""
        ending = self._runner.ending
        if saved != ending.saved:
            ending.saved = saved
            self._tell_each(ending.saved_for)

    def _tell_each(self, message_for: Callable[[int | None], Finished | Saved]) -> None:
        """Send each player their own form of a message, and send the spectators a common form."""
        for number, seat in enumerate(self._runner.seats):
            if seat.client is not None:
                seat.send(message_for(number))
        broadcast(self._outbox, self._spectators, message_for(None))


def _is_ordinary_play(snapshot: Snapshot) -> bool:
    """Tell whether a snapshot is of play with no slow seat and no cleared board, as nearly all are.

    This only saves time: it is much quicker than working out the whole situation.
    """
    for seat in snapshot.seats:
        if seat.ping_ms > MAX_DELAY_MS or seat.scorecard.cleared_at is not None:
            return False
    return snapshot.played > 0
