"""What a party's screen tells a member: how far the party has got, their rank, and what comes next."""

from collections.abc import Sequence

from msgspec.structs import replace

from fruitflip_shared.protocol.listings import PartyRow, PartyState
from fruitflip_shared.protocol.party_commands import PartySwitch
from fruitflip_shared.text.sentence import Sentence, sentence


def with_sentences(party: PartyState) -> PartyState:
    """Add the sentences that follow from one member's view of a party."""
    return replace(
        party,
        headline=_headline(party),
        own_status=_own_status(party),
        next_step=_next_step(party),
        leave_warning=_leave_warning(party),
    )


def _headline(party: PartyState) -> Sentence:
    """Say how far a party has got."""
    if PartySwitch.PAUSED in party.switches:
        return sentence("party.paused")
    if party.is_over:
        return winners(party.rows)
    if party.match_rooms:
        return sentence("party.round-is-live", round=party.round, rounds=party.rounds)
    return sentence("party.next-round", round=party.round + 1, rounds=party.rounds)


def winners(rows: Sequence[PartyRow]) -> Sentence:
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


def _next_step(party: PartyState) -> Sentence | None:
    """Between two rounds, tell a member whom they are waiting for."""
    if party.match_rooms or party.is_over or party.me == party.host:
        return None
    return sentence("party.host-will-start", name=party.host.label)


def _leave_warning(party: PartyState) -> Sentence | None:
    """Say what leaving would mean, if the member has a reason to think again."""
    if party.in_control:
        return sentence("party.leaving-as-host")
    return sentence("party.leaving-as-member") if party.round and not party.is_over else None
