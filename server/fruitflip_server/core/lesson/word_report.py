"""Working out who knows which words. A word that was not asked never counts as unknown."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from fruitflip_server.core.report_records import StoredReport
from fruitflip_shared.protocol.lesson_files import Mark, PupilRow, WordReport, WordRow

TEACH_AGAIN_SHARE = Fraction(3, 4)  # A word that no more than this share of the class knew.
HELP_SHARE = Fraction(2, 3)  # A pupil who knew less than this share of their words.
MAX_UNASKED_WORDS = 200  # A larger deck's report has only the words that someone was asked.
MARKS = {None: Mark.NOT_ASKED, True: Mark.KNOWN, False: Mark.NOT_KNOWN}

NamedMarks = tuple[str, Mapping[int, bool]]  # A pupil's name, and whether they knew each word, by its number.


def word_report(words: Sequence[tuple[str, str]], pupils: Iterable[NamedMarks]) -> WordReport:
    """Make the report on some pairs, each given as its front and its back."""
    ordered = sorted(pupils, key=lambda pupil: pupil[0].casefold())
    asked = {word for _, marks in ordered for word in marks}
    shown = [
        word
        for word, (front, back) in enumerate(words)
        if word in asked or (front != back and len(words) <= MAX_UNASKED_WORDS)
    ]
    rows = tuple(
        PupilRow(name, tuple(MARKS[marks.get(word)] for word in shown), sum(marks.values()), len(marks))
        for name, marks in ordered
    )
    columns = tuple(_word_row(words[word], word, ordered) for word in shown)
    teach_again = (word for word in columns if word.asked and _share(word) <= TEACH_AGAIN_SHARE)
    need_help = (row for row in rows if row.asked and _share(row) < HELP_SHARE)
    return WordReport(
        columns, rows, tuple(sorted(teach_again, key=_share)), tuple(sorted(need_help, key=_share))
    )


def _word_row(names: tuple[str, str], word: int, pupils: list[NamedMarks]) -> WordRow:
    """Count the pupils who knew a word, and those who were asked it."""
    marks = [marks[word] for _, marks in pupils if word in marks]
    return WordRow(*names, sum(marks), len(marks))


def _share(row: WordRow | PupilRow) -> Fraction:
    """Give the share of a row's questions that were answered rightly."""
    return Fraction(row.known, row.asked)


def party_words(report: StoredReport) -> WordReport:
    """Make the report on a party's checks. It leaves out bots, and anyone who has been forgotten."""
    people = (member for member in report.members if member.key and not member.player.is_bot)
    return word_report(report.words, ((member.own_name, dict(member.marks)) for member in people))
