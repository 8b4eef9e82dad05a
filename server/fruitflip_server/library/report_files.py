"""Reports as files: a workbook with everything, or a party's standings alone as CSV.

The headings and the game's own words are in the language that this process has chosen.
"""

import time

from fruitflip_decks.spreadsheets import Row, as_csv, as_workbook
from fruitflip_server.core.lesson.word_report import party_words
from fruitflip_server.core.party.standings import REMOVED_PLAYER
from fruitflip_server.core.report_records import StoredReport
from fruitflip_server.library.tasks import Download, WritePractice, WriteReport
from fruitflip_shared.conclusions.figures import score_of
from fruitflip_shared.names import Player
from fruitflip_shared.protocol.lesson_files import Mark, PupilRow, WordReport, WordRow
from fruitflip_shared.text.catalogue import tr, window_language
from fruitflip_shared.text.languages import is_right_to_left

# Each column, by the end of its heading's key.
STANDINGS_COLUMNS = ("rank", "name", "points", "wins", "draws", "losses", "shown-as")
MATCHES_COLUMNS = (
    *("name", "shown-as", "round", "opponent", "result", "ended", "score", "other-score"),
    *("pairs", "mismatches", "missed", "match"),
)
PAIRS_COLUMNS = ("front", "back", "missed", "dealt")
PUPIL_COLUMNS = ("name", "words-known", "words-asked")
TEACH_AGAIN_COLUMNS = ("front", "back", "pupils-who-knew", "pupils-asked")
MARK_COLOURS = {Mark.KNOWN: "C6EFCE", Mark.NOT_KNOWN: "FFC7CE"}


def report_file(task: WriteReport) -> Download:
    """Write a report. Its file is named after the party's day and code."""
    report, day = task.report, time.strftime("%Y-%m-%d", time.localtime(task.ended_at))
    name = f"fruitflip-party-{day}-{report.code}"
    standings: list[Row] = [_headings(STANDINGS_COLUMNS), *_standings(report)]
    if task.is_standings:
        return Download(f"{name}.csv", as_csv(standings))
    pairs = [(pair.front, pair.back, pair.missed, pair.dealt) for pair in report.pairs]
    sheets: dict[str, list[Row]] = {
        tr("report-file.sheet.standings"): standings,
        tr("report-file.sheet.matches"): [_headings(MATCHES_COLUMNS), *_matches(report)],
        tr("report-file.sheet.pairs"): [_headings(PAIRS_COLUMNS), *pairs],
    }
    if any(member.marks for member in report.members):
        sheets |= _word_sheets(party_words(report))
    return Download(f"{name}.xlsx", _workbook(sheets))


def practice_file(task: WritePractice) -> Download:
    """Write a practice link's report. Its file is named after today and the link's code."""
    name = f"fruitflip-practice-{time.strftime('%Y-%m-%d')}-{task.code}.xlsx"
    return Download(name, _workbook(_word_sheets(task.words)))


def _workbook(sheets: dict[str, list[Row]]) -> bytes:
    """Make a workbook, with its marks coloured, that runs in the direction of its language."""
    colours = {_mark_word(mark): colour for mark, colour in MARK_COLOURS.items()}
    return as_workbook(sheets, colours, is_right_to_left(window_language().code))


def _headings(columns: tuple[str, ...]) -> Row:
    """Give the headings of some columns."""
    return tuple(tr(f"report-file.column.{column}") for column in columns)


def _mark_word(mark: Mark) -> str:
    """Say whether a word was known."""
    return tr(f"report-file.mark.{mark.name.lower()}")


def _stop_word(stop: str) -> str:
    """Say why a match ended. A reason from a later version is given as it was stored."""
    key = f"report-file.stop.{stop}"
    return tr(key) if key in window_language().forms else stop


def _opponent(player: Player | None) -> str:
    """Name an opponent, who may have been forgotten since."""
    return tr("report-file.removed-player") if player is None or player == REMOVED_PLAYER else player.label


def _word_sheets(report: WordReport) -> dict[str, list[Row]]:
    """Give the grid of pupils by words, the words to teach again, and the pupils who need help."""
    grid: list[Row] = [(row.name, row.known, row.asked, *map(_mark_word, row.marks)) for row in report.pupils]
    words = [(word.front, word.back, word.known, word.asked) for word in report.teach_again]
    pupils = [(row.name, row.known, row.asked, _unknown_words(report, row)) for row in report.need_help]
    return {
        tr("host.words"): [(*_headings(PUPIL_COLUMNS), *map(_label, report.words)), *grid],
        tr("report-file.sheet.teach-again"): [_headings(TEACH_AGAIN_COLUMNS), *words],
        tr("report-file.sheet.need-help"): [_headings((*PUPIL_COLUMNS, "unknown")), *pupils],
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
            *(member.own_name, member.player.label, match.round, _opponent(match.opponent)),
            *(tr(f"report-file.verdict.{match.verdict}"), _stop_word(match.stop)),
            *(score_of(score, report.settings) for score in match.scores),
            *(match.pairs, match.mismatches, match.missed, match.match_id),
        )
        for member in report.members
        for match in member.matches
    ]
