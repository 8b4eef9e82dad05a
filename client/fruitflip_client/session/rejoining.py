"""Getting back to a room or a party by its code, after the server has given up the player's seat."""

from msgspec.structs import replace

from fruitflip_client.session.state import ClientState
from fruitflip_shared.protocol.client_messages import Destination, Join, Resume, Visibility, Watch


def rejoin_request(state: ClientState, last_request: Destination) -> Destination | None:
    """Give the request to make if `Resume` is refused. A match that has gone cannot be rejoined."""
    party, room = state.party, state.room
    if party is not None:  # A code with no options never opens a new party.
        return Watch(party.code) if party.watching else Join(code=party.code)
    if state.practice_link is not None:  # This starts another visit. The room's own code leads nowhere.
        return Join(code=state.practice_link)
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
