"""A party's state, as each of its members and its host is to see it."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from fruitflip_server.core.clients.connections import Client
from fruitflip_server.core.deck import PlayableDeck
from fruitflip_server.core.party.actions import host_actions, member_actions
from fruitflip_server.core.party.party import Party
from fruitflip_server.core.party.reports import live_match
from fruitflip_server.core.party.standings import MatchResult, rows
from fruitflip_shared.conclusions.party import Absence, MemberFacts, headline, round_notices, with_sentences
from fruitflip_shared.protocol.lessons import LessonState
from fruitflip_shared.protocol.listings import PartyState
from fruitflip_shared.protocol.party_commands import MAX_ROUNDS, PartySwitch
from fruitflip_shared.protocol.party_reports import StopReason


def common_state(party: Party, deck: PlayableDeck) -> PartyState:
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
        actions=tuple(member_actions(party)),
        sample=deck.sample(party.settings),
        lesson=_lesson_state(party, deck) if deck.pairs else None,
        is_round_live=party.live is not None,
        awaited=sum(member.client is None for member in party.latecomers().values()),
    )


def _lesson_state(party: Party, deck: PlayableDeck) -> LessonState:
    """Give what everyone may know of a party's lesson."""
    study = party.lesson.upcoming if party.lesson.is_studying else ()
    return LessonState(tuple(map(deck.shown, study)), *party.lesson.progress(party.keys))


def _hosts_lesson(party: Party, deck: PlayableDeck, common: LessonState) -> LessonState:
    """Add what only the host is told of the lesson. The recap waits, since it would give answers away."""
    is_settled = not party.live and common.done == common.checked
    return replace(
        common,
        recap=tuple(map(deck.shown, party.lesson.recap())) if is_settled else (),
        has_answers=is_settled and party.lesson.has_answers,
        pairs=len(deck.pairs),
        rounds_needed=min(
            party.round + party.lesson.rounds_to_go(deck, party.settings.cards), MAX_ROUNDS + 1
        ),
    )


def host_state(party: Party, deck: PlayableDeck, common: PartyState) -> PartyState:
    """Add what only the host is told."""
    return replace(
        common,
        in_control=not party.is_closed,
        watchers=tuple(member.player for member in party.watchers()),
        actions=(*host_actions(party, deck), *common.actions),
        headline=headline(common),
        notices=tuple(round_notices(common)),
        deck_name=party.own_deck.name if party.own_deck else "",
        report=party.report_id if party.results else "",
        lesson=common.lesson and _hosts_lesson(party, deck, common.lesson),
    )


def member_states(
    party: Party, deck: PlayableDeck, common: PartyState, in_rooms: Mapping[bytes, bool]
) -> Iterator[tuple[Client, PartyState]]:
    """Give some members' views of the party, given whether each of those members is in a room."""
    absences, latecomers = _absences(party), party.latecomers()
    for key, is_in_room in in_rooms.items():
        if (member := party.members[key]).client is not None:
            is_host = key == party.owner and not party.has_outside_host
            base = host_state(party, deck, common) if is_host else common
            check = None if is_in_room or PartySwitch.PAUSED in party.switches else party.lesson.check_of(key)
            state = replace(base, me=member.player, watching=member.watching, in_room=is_in_room, check=check)
            is_renamed = member.player.name == member.own_name != member.typed_name
            is_late = key in latecomers
            facts = MemberFacts(
                party.is_host_away, is_renamed, None if is_late else absences.get(key), is_late
            )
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
        absences |= {key: why for seat, key in enumerate(result.keys) if (why := _absence_from(result, seat))}
    return absences


def _absence_from(result: MatchResult, seat: int) -> Absence | None:
    """Say how a seat's match ended, if its player did not see that."""
    if result.stop is StopReason.FORFEIT and result.winner != seat:
        return Absence.FORFEITED if seat in result.away else Absence.LEFT
    if result.stop is StopReason.VOID:
        return Absence.VOID
    if seat not in result.away:
        return None
    return {seat: Absence.WON, None: Absence.DREW}.get(result.winner, Absence.LOST)
