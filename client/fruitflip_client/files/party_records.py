"""Turning a party's messages into its stored record, and the record into rows that can be drawn."""

import msgspec

from fruitflip_shared.past_parties.records import (
    StoredMatch,
    StoredMember,
    StoredPair,
    StoredParty,
    StoredReport,
    StoredRow,
)
from fruitflip_shared.protocol.listings import PartyRow, PartyState
from fruitflip_shared.protocol.party_reports import MatchReport, PartyReport


def record_of(party: PartyState, report: PartyReport | None, ended_at: float) -> StoredParty:
    """Give what is stored of a party between two rounds."""
    return StoredParty(
        version=1,
        code=party.code,
        restarts=party.restarts,
        settings=party.settings,
        rounds=party.rounds,
        round=party.round,
        host=party.host,
        me=party.me,
        rows=msgspec.convert(party.rows, tuple[StoredRow, ...], from_attributes=True),
        report=None if report is None else _stored_report(report),
        ended_at=ended_at,
    )


def _stored_report(report: PartyReport) -> StoredReport:
    """Give what is stored of a report."""
    members = tuple(
        StoredMember(member.player, member.own_name, tuple(map(_stored_match, member.matches)))
        for member in report.members
    )
    pairs = [pair for page in report.pair_pages for pair in page]
    return StoredReport(members, msgspec.convert(pairs, tuple[StoredPair, ...], from_attributes=True))


def _stored_match(match: MatchReport) -> StoredMatch:
    """Give what is stored of one side of a match. Its verdict is stored as a word."""
    words = {"verdict": match.verdict.name.lower(), "stop": match.stop.value}
    return msgspec.convert(msgspec.structs.asdict(match) | words, StoredMatch)


def rows_of(party: StoredParty) -> tuple[PartyRow, ...]:
    """Give a stored party's standings in the form that the screens draw."""
    return tuple(
        PartyRow(row.player, row.rank, row.points, row.wins, row.draws, row.losses, True, None, row.last_rank)
        for row in party.rows
    )
