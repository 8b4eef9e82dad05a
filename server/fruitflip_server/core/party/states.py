"""A party's state, as each of its members and its host is to see it."""

from collections.abc import Iterator

from msgspec.structs import replace

from fruitflip_server.core.clients.connections import Client
from fruitflip_server.core.deck import PlayableDeck
from fruitflip_server.core.party.party import Party
from fruitflip_server.core.party.reports import live_match
from fruitflip_server.core.party.standings import rows
from fruitflip_shared.conclusions.party import Absence, MemberFacts, headline, with_sentences
from fruitflip_shared.protocol.listings import PartyState
from fruitflip_shared.protocol.party_reports import StopReason


def common_state(party: Party, default_deck: PlayableDeck) -> PartyState:
    """Give the part of a party's state that is the same for everyone."""
    return PartyState(
        code=party.code,
        settings=party.settings,
        rounds=party.rounds,
        round=party.round,
        host=party.host,
        rows=rows(party.members, party.merits()),
        match_rooms=tuple(live_match(party, room) for room in party.match_rooms if room.runner),
        me=party.host,
        watching=True,
        in_room=False,
        switches=tuple(sorted(party.switches)),
        is_cut_short=party.is_cut_short,
        restarts=party.restarts,
        is_unsaved=party.is_unsaved,
        party_id=party.party_id,
        is_over=party.is_over,
        actions=tuple(party.member_actions()),
        sample=(party.own_deck or default_deck).sample(party.settings),
    )


def host_state(party: Party, common: PartyState) -> PartyState:
    """Add what only the host is told."""
    return replace(
        common,
        in_control=not party.is_closed,
        watchers=tuple(member.player for member in party.watchers()),
        actions=(*party.host_actions(), *common.actions),
        headline=headline(common),
        deck_name=party.own_deck.name if party.own_deck else "",
        report=party.report_id if party.results else "",
    )


def member_states(
    party: Party, common: PartyState, in_rooms: set[bytes]
) -> Iterator[tuple[Client, PartyState]]:
    """Give each connected member's view of the party."""
    absences = _absences(party)
    for key, member in party.members.items():
        if member.client is not None:
            base = host_state(party, common) if key == party.owner and not party.has_outside_host else common
            state = replace(base, me=member.player, watching=member.watching, in_room=key in in_rooms)
            is_renamed = member.player.name == member.own_name != member.typed_name
            facts = MemberFacts(party.is_host_away, is_renamed, absences.get(key))
            yield member.client, with_sentences(state, facts)


def _absences(party: Party) -> dict[bytes | None, Absence]:
    """Say why some members have not played the latest round to its end."""
    if not party.round:
        return {}
    results = [result for result in party.results if result.round == party.round]
    paired = {key for result in results for key in result.keys}
    paired |= {seat.key for room in party.match_rooms if room.runner for seat in room.runner.seats}
    absences: dict[bytes | None, Absence] = {
        key: Absence.LATE if member.first_round > party.round else Absence.MISSED
        for key, member in party.members.items()
        if key not in paired
    }
    for result in results:
        if result.stop is StopReason.FORFEIT and result.winner is not None:
            absences[result.keys[1 - result.winner]] = Absence.FORFEITED
    return absences
