"""What a party's host, its members and a newcomer may do now."""

from collections.abc import Iterator

from fruitflip_server.core.clients.connections import Client
from fruitflip_server.core.deck import PlayableDeck
from fruitflip_server.core.errors import RefusalError
from fruitflip_server.core.party.party import Party
from fruitflip_shared.errors import ErrorCode
from fruitflip_shared.names import likeness
from fruitflip_shared.protocol.listings import MAX_PARTY, PartyAction
from fruitflip_shared.protocol.party_commands import PartySwitch


def host_actions(party: Party, deck: PlayableDeck) -> Iterator[PartyAction]:
    """List what the host can do now. The host is sent this list, and their commands are held to it."""
    if party.is_closed:
        return
    if party.has_rounds_to_come and _may_move_on(party):
        yield PartyAction.START_ROUND
        if deck.pairs and not party.lesson.is_studying:
            yield PartyAction.STUDY_ROUND
    checked, done = party.lesson.progress(party.keys)
    if _may_move_on(party) and done < checked:
        yield PartyAction.END_CHECK
    if party.live and not party.is_cut_short:
        yield PartyAction.END_ROUND
    if party.round and not party.is_replayed and party.can_replay:
        yield PartyAction.REPLAY_ROUND
    if party.is_over:
        yield PartyAction.START_AGAIN
    elif not party.is_ended:
        yield PartyAction.END_PARTY


def _may_move_on(party: Party) -> bool:
    """Tell whether no round is live, or one has been played and only waits for members who are away."""
    if party.live is None:
        return True
    has_latecomer = any(each.client for each in party.latecomers().values())
    return not (party.live.tables or party.is_replayed or has_latecomer) and party.has_counted_match()


def member_actions(party: Party) -> Iterator[PartyAction]:
    """List what any member can do now."""
    if PartySwitch.PAUSED not in party.switches and not party.lesson.is_studying:
        yield PartyAction.PRACTISE
    if party.has_rounds_to_come:
        yield PartyAction.SIT_OUT
    if party.takes_players:
        yield PartyAction.INVITE


def check_entry(party: Party, client: Client) -> None:
    """Refuse a player who was removed, a newcomer to a locked party, or anyone if the party is full."""
    founder = set() if party.has_outside_host else {party.owner}  # Their place is kept for them.
    if client.key in (placed := {*party.keys, *founder}):
        return
    if client.key not in party.members and (client.key, likeness(client.player.name)) in party.roster.removed:
        raise RefusalError(ErrorCode.REMOVED)
    if client.key not in party.members and party.is_closed:
        raise RefusalError(ErrorCode.PARTY_ENDED)
    if client.key not in party.members and PartySwitch.LOCKED in party.switches:
        raise RefusalError(ErrorCode.PARTY_LOCKED, party.code)
    if len(placed) >= MAX_PARTY:
        raise RefusalError(ErrorCode.PARTY_FULL, party.code, MAX_PARTY)
