"""Telling a room's players and spectators about the room."""

from msgspec.structs import replace

from fruitflip_server.core.clients.connections import Client, broadcast
from fruitflip_server.core.context import Context
from fruitflip_server.core.match.runner import MatchRunner
from fruitflip_server.core.match.seat import Seat, connected
from fruitflip_server.core.room.facts import RoomFacts
from fruitflip_server.core.room.series import NO_MATCHES, MatchSeries
from fruitflip_shared.conclusions.absence import absence_notice
from fruitflip_shared.conclusions.actions import (
    actions_after,
    leaving_forfeits,
    live_actions,
    waiting_actions,
)
from fruitflip_shared.conclusions.notices import live_notice, next_step, waiting_notice
from fruitflip_shared.conclusions.viewer import Viewer
from fruitflip_shared.protocol.client_messages import Phrase
from fruitflip_shared.protocol.server_messages import PhraseSaid, RoomState


class Viewers:
    """Everyone who looks at one room. Each is sent the room's state as they are to see it."""

    def __init__(self, room: RoomFacts, series: MatchSeries, context: Context) -> None:
        """Create the viewers of a room that has no spectators yet."""
        self.spectators: dict[Client, bool] = {}  # Each spectator, and whether they are in the room's party.
        self._room = room  # The room that is shown.
        self._series = series  # Has the tally, and the handicaps.
        self._context = context  # The core's services.

    def add_spectator(self, client: Client, in_party: bool) -> None:
        """Let someone watch, from this moment on."""
        self.spectators[client] = in_party
        if self._room.runner is not None:
            self._room.runner.audience.send_match(client, None)
        client.send(self._state(None, in_party))

    def remove_spectator(self, client: Client) -> None:
        """Stop sending to a spectator."""
        del self.spectators[client]

    def say(self, key: bytes, phrase: Phrase) -> None:
        """Pass a player's phrase on to everyone in the room, unless the player has said too many."""
        seating = self._room.seating
        seat = seating.seat_of(key)
        if seat.phrase_limit.take(self._context.clock.now):
            everyone = [*connected(seating.taken), *self.spectators]
            broadcast(self._context.outbox, everyone, PhraseSaid(seating.seats.index(seat), phrase))

    def send_state(self) -> None:
        """Send the room's state to everyone in the room."""
        for seat in self._room.seating.taken:
            seat.send(self._state(seat, in_party=self._room.kind.is_in_party))
        for in_party in dict.fromkeys(self.spectators.values()):
            alike = (client for client, is_member in self.spectators.items() if is_member is in_party)
            broadcast(self._context.outbox, alike, self._state(None, in_party))

    def _state(self, viewer: Seat | None, in_party: bool) -> RoomState:
        """Describe the room to one of its seats, or with None to a spectator."""
        room, seats, tally = self._room, self._room.seating.seats, self._series.tally()
        shown = room.runner if viewer is None or viewer.follows_match else None
        has_high_ping = shown is not None and shown.ending.has_high_ping and room.is_rated
        state = RoomState(
            room.code,
            room.settings if shown is None else replace(room.settings, venue=shown.match.settings.venue),
            seat=None if viewer is None else seats.index(viewer),
            occupants=tuple(seat.occupant(room.settings.mode) if seat else None for seat in seats),
            waiting=shown is None,
            in_party=in_party,
            has_stand_in=room.seating.stand_in is not None,
            is_rated=room.is_rated and not has_high_ping,
            series=None if tally == NO_MATCHES else tally,
            evened=self._series.evened_handicaps(),
            has_high_ping=has_high_ping,
            may_use_deck=viewer is not None and room.may_use_deck(viewer.key),
            sample=room.deck.sample(room.settings),
        )
        if room.board and viewer is not None:
            state = self._with_lesson(state, viewer)
        if shown is None:
            return replace(state, notice=(waiting_notice(state),), actions=waiting_actions(state))
        return _with_conclusions(state, shown)

    def _with_lesson(self, state: RoomState, viewer: Seat) -> RoomState:
        """Add what a player needs to know of the lesson that has chosen the room's pairs."""
        visit, has_sides = self._room.visit, any(pair.front != pair.back for pair in self._room.board)
        state = replace(
            state, leads_to_check=bool(has_sides and viewer.client and viewer.client.takes_checks)
        )
        if visit is None or viewer.key is None:
            return state
        check = None if visit.pupil.answers is None else visit.check.state(viewer.key, visit.pupil)
        return replace(state, practice_link=visit.code, check=check)


def _with_conclusions(state: RoomState, runner: MatchRunner) -> RoomState:
    """Add the notice and the actions that follow from a room's match, for the viewer that a state is for."""
    seat, situation = state.seat, runner.audience.situation
    viewer = Viewer(runner.match.settings, runner.players, seat)
    if runner.is_live:
        notice = live_notice(state, viewer, situation)
        actions = () if seat is None else tuple(live_actions(state, seat, situation))
    else:
        notice = absence_notice(viewer, runner.ending.absentees, runner.is_patient)
        notice += next_step(state, viewer, runner.ending.stop)
        actions = () if seat is None else tuple(actions_after(state, viewer.settings))
    forfeits = seat is not None and runner.is_live and leaving_forfeits(state, situation)
    return replace(state, notice=tuple(notice), actions=actions, leaving_forfeits=forfeits)
