"""Getting back to a room or a party by its code, after the server has given up the player's seat."""

from typing import NamedTuple

from msgspec.structs import replace

from fruitflip_client.session.state import ClientState
from fruitflip_shared.protocol.client_messages import Destination, Join, Resume, Visibility, Watch
from fruitflip_shared.protocol.listings import PartyState


class PartyProgress(NamedTuple):
    """How far a party has got. It tells the party apart from a new party with the same code."""

    code: str
    """The party's code."""
    rounds: int
    """How many rounds the party has."""
    restarts: int
    """How often the host has started the party again."""
    rounds_over: int
    """How many rounds have been finished since the last start."""
    played: int
    """How many matches our player has finished since the last start."""


def rejoin_request(state: ClientState, last_request: Destination) -> Destination | None:
    """Give the request to make if `Resume` is refused. A match that has gone cannot be rejoined."""
    party, room = state.party, state.room
    if party is not None:  # A code with no options never opens a new party.
        return Watch(party.code) if party.watching else Join(code=party.code)
    if room is not None and room.seat is not None and (state.match is None or room.has_stand_in):
        return _reopen_request(last_request, room.code)
    return None if state.match is not None or isinstance(last_request, Resume) else last_request


def _reopen_request(request: Destination, code: str) -> Join:
    """Give the request that opens a room again under its old code, so that its invite still works."""
    if not isinstance(request, Join) or request.options is None or request.rounds:
        return Join(code=code)
    # A quick match is listed. Given a code, it would become private.
    is_quick = request.visibility is Visibility.QUICK and request.code is None
    return replace(request, code=code, visibility=Visibility.PUBLIC if is_quick else request.visibility)


def progress_of(party: PartyState) -> PartyProgress:
    """Give a party's progress. A round that is being played does not count, since it may become void."""
    rounds_over = party.round - 1 if party.match_rooms else party.round
    played = sum(row.wins + row.draws + row.losses for row in party.rows if row.player.name == party.me.name)
    return PartyProgress(party.code, party.rounds, party.restarts, rounds_over, played)


def is_another_party(seen: PartyProgress, party: PartyState) -> bool:
    """Tell whether a new party has taken a code: it has another length, or it has made less progress."""
    if party.code != seen.code:
        return False
    if party.rounds != seen.rounds:
        return True
    if party.restarts != seen.restarts:
        return party.restarts < seen.restarts
    return party.round < seen.rounds_over or progress_of(party).played < seen.played
