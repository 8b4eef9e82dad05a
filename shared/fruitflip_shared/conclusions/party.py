"""What a party's screen tells a member: how far the party has got, their rank, and what comes next."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from msgspec.structs import replace

from fruitflip_shared.conclusions.absence import ABSENCE_SECONDS
from fruitflip_shared.protocol.listings import PartyAction, PartyRow, PartyState
from fruitflip_shared.protocol.party_commands import PartySwitch
from fruitflip_shared.text.sentence import Sentence, sentence


class Absence(StrEnum):
    """Why a member did not play the latest round to its end."""

    LATE = "late"  # They joined the party too late for it.
    MISSED = "missed"  # They were away, or sitting out, throughout its first half.
    LEFT = "left"  # They left their match.
    FORFEITED = "forfeited"  # They stayed away from their match for too long.
    VOID = "void"  # Their match counts for nothing.
    WON = "won"  # Their match ended while they were away, and they were ahead.
    DREW = "drew"  # It ended while they were away, and was level.
    LOST = "lost"  # It ended while they were away, and they were behind.


class MemberFacts(NamedTuple):
    """What the sentences depend on, beyond the party's state."""

    is_host_away: bool = False
    """Whether nobody is there to start a round."""
    is_renamed: bool = False
    """Whether the host has changed the member's name."""
    absence: Absence | None = None
    """Why the member has no result of their own in the latest round."""
    is_latecomer: bool = False
    """Whether the member is about to get a table in the live round."""


def with_sentences(party: PartyState, facts: MemberFacts) -> PartyState:
    """Add the sentences that follow from one member's view of a party."""
    return replace(
        party,
        headline=headline(party),
        own_status=_own_status(party),
        next_step=_next_step(party, facts),
        leave_warning=_leave_warning(party),
        notices=tuple(_notices(party, facts)),
    )


def headline(party: PartyState) -> Sentence:
    """Say how far a party has got."""
    if PartySwitch.PAUSED in party.switches:
        return sentence("party.paused")
    if party.lesson and party.lesson.study:
        return sentence("party.studying", round=party.round + 1)
    if party.is_over:
        return _winners(party.rows)
    if party.match_rooms:
        return sentence("party.round-is-live", round=party.round, rounds=party.rounds)
    if party.is_round_live:
        return sentence("party.round-is-open", round=party.round, rounds=party.rounds)
    return sentence("party.next-round", round=party.round + 1, rounds=party.rounds)


def round_notices(party: PartyState) -> Iterator[Sentence]:
    """Say how many members are away, and can still join the live round."""
    if party.awaited:
        yield sentence("party.awaited", count=party.awaited)


def _winners(rows: Sequence[PartyRow]) -> Sentence:
    """Say who has won a party. More than two winners are counted, since their names would not fit."""
    match [row.player.label for row in rows if row.rank == 1]:
        case []:
            return sentence("party.over")
        case [name]:
            return sentence("party.winner", name=name)
        case [first, second]:
            return sentence("party.two-winners", first=first, second=second)
        case names:
            return sentence("party.many-winners", count=len(names))


def _own_status(party: PartyState) -> Sentence:
    """Tell a member their name, which the host may have changed, and their rank once they have played."""
    for row in party.rows:
        if row.player == party.me and row.wins + row.draws + row.losses > 0:
            return sentence("party.own-rank", name=party.me.name, rank=row.rank, players=len(party.rows))
    return sentence("party.own-name", name=party.me.name)


def _next_step(party: PartyState, facts: MemberFacts) -> Sentence | None:
    """Tell a member what they are waiting for, unless the party is over or waits for them."""
    if party.is_over or PartyAction.START_ROUND in party.actions:
        return None
    if PartySwitch.PAUSED in party.switches:
        return sentence("party.wait-for-resume")
    if party.lesson and party.lesson.study and not (party.watching or facts.is_host_away):
        return sentence("party.study-now", round=party.round + 1)
    if facts.is_latecomer:
        return sentence("party.finding-opponent", round=party.round)
    return _wait_for_round(party, facts)


def _wait_for_round(party: PartyState, facts: MemberFacts) -> Sentence:
    """Tell a member who has no match in the live round, if there is one, when they will play."""
    if PartyAction.SIT_OUT not in party.actions:
        return sentence("party.wait-for-podium")
    if party.watching:
        return sentence("party.sitting-out")
    if party.is_round_live:
        return sentence("party.wait-for-others", round=party.round + 1)
    return sentence(
        "party.host-is-away" if facts.is_host_away else "party.wait-for-host", round=party.round + 1
    )


def _notices(party: PartyState, facts: MemberFacts) -> Iterator[Sentence]:
    """Tell a member what has happened to them, or to the party, that they did not ask for."""
    if facts.absence is not None and not party.watching:
        limit = {"seconds": ABSENCE_SECONDS} if facts.absence is Absence.FORFEITED else {}
        yield sentence(f"party-absence.{facts.absence}", round=party.round, **limit)
    yield from round_notices(party)
    if party.is_over:
        return
    if facts.is_renamed:
        yield sentence("party.renamed", name=party.me.name)
    elif PartySwitch.MADE_UP_NAMES in party.switches and not party.in_control:
        yield sentence("party.nicknamed", name=party.me.name)
    if PartySwitch.LOCKED in party.switches:
        yield sentence("party.now-locked")


def _leave_warning(party: PartyState) -> Sentence | None:
    """Say what leaving would mean, if the member has a reason to think again."""
    if party.is_over:
        return None
    if party.in_control:
        return sentence("party.leaving-as-host")
    return sentence("party.leaving-as-member") if party.round else None
