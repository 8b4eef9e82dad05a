"""A party's report as a file: a workbook with everything, or the standings alone as CSV."""

import time

from fruitflip_decks.spreadsheets import Row, as_csv, as_workbook
from fruitflip_server.core.party.standings import REMOVED_PLAYER
from fruitflip_server.core.report_records import StoredReport
from fruitflip_server.library.tasks import Download, WriteReport
from fruitflip_shared.conclusions.figures import score_of
from fruitflip_shared.names import Player
from fruitflip_shared.protocol.party_reports import StopReason

STANDINGS_HEADER = ("rank", "name", "points", "wins", "draws", "losses", "shown as")
MATCHES_HEADER = (
    *("name", "shown as", "round", "opponent", "result", "ended", "score", "opponent's score"),
    *("pairs", "mismatches", "missed although seen", "match"),
)
PAIRS_HEADER = ("front", "back", "missed although seen", "times dealt")
VERDICTS = {"won": "won", "drew": "drew", "lost": "lost", "none": "no result"}
STOPS: dict[str, str] = {
    StopReason.CLEARED: "cleared",
    StopReason.TIME: "time up",
    StopReason.FORFEIT: "forfeit",
    StopReason.VOID: "called off",
    StopReason.HOST: "by the host",
}


def report_file(task: WriteReport) -> Download:
    """Write a report. Its file is named after the party's day and code."""
    report, day = task.report, time.strftime("%Y-%m-%d", time.localtime(task.ended_at))
    name = f"fruitflip-party-{day}-{report.code}"
    standings: list[Row] = [STANDINGS_HEADER, *_standings(report)]
    if task.is_standings:
        return Download(f"{name}.csv", as_csv(standings))
    pairs = [(pair.front, pair.back, pair.missed, pair.dealt) for pair in report.pairs]
    sheets: dict[str, list[Row]] = {
        "Standings": standings,
        "Matches": [MATCHES_HEADER, *_matches(report)],
        "Pairs": [PAIRS_HEADER, *pairs],
    }
    return Download(f"{name}.xlsx", as_workbook(sheets))


def _standings(report: StoredReport) -> list[Row]:
    """Give a row for each member, under their own name and the name that was shown."""
    return [
        (
            each.rank,
            Player(each.own_name, each.player.is_bot).label,
            each.points,
            *each.record,
            each.player.label,
        )
        for each in report.members
    ]


def _matches(report: StoredReport) -> list[Row]:
    """Give a row for each side of each match, member by member."""
    return [
        (
            *(member.own_name, member.player.label, match.round, (match.opponent or REMOVED_PLAYER).label),
            *(VERDICTS[match.verdict], STOPS.get(match.stop, match.stop)),
            *(score_of(score, report.settings) for score in match.scores),
            *(match.pairs, match.mismatches, match.missed, match.match_id),
        )
        for member in report.members
        for match in member.matches
    ]
