"""Parties' reports: storing them, reading them, and taking a player out of them."""

from collections.abc import Iterator, Set

import msgspec
from sqlalchemy import Connection, delete, select, update

from fruitflip_server.core.admin.forgotten_reports import ForgottenPlayer
from fruitflip_server.core.library_jobs import FoundReport, SaveReport
from fruitflip_server.core.report_records import StoredReport
from fruitflip_server.store.expiry import expiry_for
from fruitflip_server.store.schema import reports
from fruitflip_server.store.statements import read_clock, upsert
from fruitflip_shared.game.settings import Settings
from fruitflip_shared.protocol.library import KeptReport
from fruitflip_shared.record import Record, pack

BATCH_REPORTS = 50


class ReportSummary(Record, frozen=True, tag="summary 1"):
    """What a host's list shows of a report. It names nobody."""

    settings: Settings
    """What was played."""
    players: int
    """How many members played."""
    deck_name: str
    """The name of the party's own deck; empty if it had none."""
    has_words: bool = False
    """Whether anyone answered a check."""


def save_report(connection: Connection, job: SaveReport) -> bool:
    """Store a report, or delete it. Its time changes only when it has another round."""
    is_it, report = (reports.c.host == job.host.key) & (reports.c.id == job.report_id), job.report
    if report is None:
        connection.execute(delete(reports).where(is_it))
        return True
    now = read_clock(connection)
    earlier = connection.scalar(select(reports.c.ended_at).where(is_it, reports.c.round == report.round))
    has_words = any(member.marks for member in report.members)
    summary = ReportSummary(report.settings, len(report.members), report.deck_name, has_words)
    times = {"ended_at": job.ended_at or earlier or now, "expires_at": expiry_for(job.host, now)}
    row = {"host": job.host.key, "id": job.report_id, "round": report.round, **times}
    upsert(connection, reports, [row | {"summary": pack(summary), "record": pack(report)}])
    return True


def find_report(connection: Connection, host: bytes, report_id: str) -> FoundReport | None:
    """Read one of a host's reports, if they have such a report."""
    row = connection.execute(select(reports).where(reports.c.host == host, reports.c.id == report_id)).first()
    return (
        None
        if row is None
        else FoundReport(msgspec.msgpack.decode(row.record, type=StoredReport), row.ended_at)
    )


def list_reports(connection: Connection, host: bytes, most: int) -> Iterator[KeptReport]:
    """Go through a host's newest reports."""
    own = select(*reports.c["id", "round", "ended_at", "summary"]).where(reports.c.host == host)
    for row in connection.execute(own.order_by(reports.c.ended_at.desc()).limit(most)):
        summary = msgspec.msgpack.decode(row.summary, type=ReportSummary)
        yield KeptReport(
            row.id,
            int(row.ended_at),
            summary.settings,
            row.round,
            summary.players,
            summary.deck_name,
            summary.has_words,
        )


def _all_reports(connection: Connection) -> Iterator[tuple[bytes, str, StoredReport]]:
    """Go through every report, with its host and its id."""
    query = select(*reports.c["host", "id", "record"]).execution_options(yield_per=BATCH_REPORTS)
    for row in connection.execute(query):
        yield row.host, row.id, msgspec.msgpack.decode(row.record, type=StoredReport)


def names_by_match(connection: Connection, name: str) -> dict[str, set[str]]:
    """Give the names under which the people with a name played each of their matches at parties."""
    player = ForgottenPlayer(name, set())
    found = (player.names_by_match(report) for _, _, report in _all_reports(connection))
    return {match_id: names for each in found for match_id, names in each.items()}


def forget_in_reports(connection: Connection, name: str, keys: Set[bytes]) -> int:
    """Take a name and some keys out of every report, and count the reports that have changed."""
    player = ForgottenPlayer(name, keys)
    changes = [
        (host, report_id, renamed)
        for host, report_id, report in _all_reports(connection)
        if (renamed := player.removed_from(report)) != report
    ]
    for host, report_id, renamed in changes:
        is_it = (reports.c.host == host) & (reports.c.id == report_id)
        connection.execute(update(reports).where(is_it).values(record=pack(renamed)))
    return len(changes)
