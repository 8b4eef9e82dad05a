"""Reports as files: a workbook with everything, or a party's standings alone as CSV."""

import time

from fruitflip_decks.spreadsheets import Row, as_csv, as_workbook
from fruitflip_server.core.lesson.word_report import party_words
from fruitflip_server.core.party.standings import REMOVED_PLAYER
from fruitflip_server.core.report_records import StoredReport
from fruitflip_server.library.tasks import Download, WritePractice, WriteReport
from fruitflip_shared.conclusions.figures import score_of
from fruitflip_shared.names import Player
from fruitflip_shared.protocol.lesson_files import Mark, PupilRow, WordReport, WordRow
from fruitflip_shared.protocol.party_reports import StopReason

STANDINGS_HEADER = ("rank", "name", "points", "wins", "draws", "losses", "shown as")
MATCHES_HEADER = (
    *("name", "shown as", "round", "opponent", "result", "ended", "score", "opponent's score"),
    *("pairs", "mismatches", "missed although seen", "match"),
)
PAIRS_HEADER = ("front", "back", "missed although seen", "times dealt")
PUPIL_HEADER = ("name", "words known", "words asked")
TEACH_AGAIN_HEADER = ("front", "back", "pupils who knew it", "pupils asked")
MARKS = {Mark.KNOWN: "known", Mark.NOT_KNOWN: "not known", Mark.NOT_ASKED: "not asked"}
MARK_COLOURS = {MARKS[Mark.KNOWN]: "C6EFCE", MARKS[Mark.NOT_KNOWN]: "FFC7CE"}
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
    if any(member.marks for member in report.members):
        sheets |= _word_sheets(party_words(report))
    return Download(f"{name}.xlsx", as_workbook(sheets, MARK_COLOURS))


def practice_file(task: WritePractice) -> Download:
    """Write a practice link's report. Its file is named after today and the link's code."""
    name = f"fruitflip-practice-{time.strftime('%Y-%m-%d')}-{task.code}.xlsx"
    return Download(name, as_workbook(_word_sheets(task.words), MARK_COLOURS))


def _word_sheets(report: WordReport) -> dict[str, list[Row]]:
    """Give the grid of pupils by words, the words to teach again, and the pupils who need help."""
    grid: list[Row] = [
        (row.name, row.known, row.asked, *(MARKS[mark] for mark in row.marks)) for row in report.pupils
    ]
    words = [(word.front, word.back, word.known, word.asked) for word in report.teach_again]
    pupils = [(row.name, row.known, row.asked, _unknown_words(report, row)) for row in report.need_help]
    return {
        "Who knows what": [(*PUPIL_HEADER, *map(_label, report.words)), *grid],
        "Teach again": [TEACH_AGAIN_HEADER, *words],
        "Need help": [(*PUPIL_HEADER, "did not know"), *pupils],
    }


def _label(word: WordRow) -> str:
    """Name a pair by both of its cards."""
    return f"{word.front} = {word.back}"


def _unknown_words(report: WordReport, pupil: PupilRow) -> str:
    """List the pairs that a pupil did not know."""
    marks = zip(report.words, pupil.marks, strict=True)
    return "; ".join(_label(word) for word, mark in marks if mark is Mark.NOT_KNOWN)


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
