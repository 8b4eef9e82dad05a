"""The choices in reading a list: those that a user asks for, and those that the reader reports."""

from typing import NamedTuple

from fruitflip_shared.record import Record
from fruitflip_shared.text.sentence import Sentence, sentence

MAX_QUOTED_LETTERS = 60  # Of a user's own text, in a sentence about it.
NAMED_ITEMS = 6
COLUMNS_HELP = "the two columns of a list, by number from 1 or by header"
ENCODING_HELP = "the encoding of a list that is not Unicode, such as windows-1250"
SEPARATOR_KEYS = {"\t": "list.separated-by-tabs", " ": "list.separated-by-spaces"}


class ListOptions(NamedTuple):
    """What a user has chosen. The reader chooses whatever is None."""

    columns: tuple[str, str] | None = None
    """The columns of the fronts and the backs, each by its number from 1 or by its header."""
    encoding: str | None = None
    """The encoding of a text file."""
    language: str | None = None
    """The user's language, such as "pl", which says how Excel encodes text. None is the system's."""
    sheet: str | None = None
    """The name of a workbook's sheet."""


AUTOMATIC = ListOptions()


def read_columns(text: str) -> tuple[str, str]:
    """Read the value of `--columns`."""
    front, _, back = (part.strip() for part in text.partition(","))
    if not front or not back or "," in back:
        raise ValueError(f"The columns cannot be {text!r}. Name two, such as 2,3 or English,Spanish.")
    return front, back


def read_encoding(name: str) -> str:
    """Read the value of `--encoding`."""
    try:
        b"\xff".decode(name, "replace")
    except (LookupError, ValueError):
        raise ValueError(f"There is no encoding called {name!r}. Try one such as windows-1250.") from None
    return name


class Column(Record, frozen=True):
    """One column of a list."""

    number: int
    """The column's number, from 1."""
    header: str = ""
    """The column's header, if it has one."""

    def __str__(self) -> str:
        """Name the column in a sentence, as in "2 (Spanish)"."""
        return f"{self.number} ({shortened(self.header)})" if self.header else str(self.number)


class LeftOutRow(Record, frozen=True):
    """A row that has text, but gave no pair."""

    number: int
    """The row's number, from 1."""
    reason: Sentence
    """Why the row was left out."""
    is_heading: bool = False
    """Whether the row is a title, a header or a comment, so that no pair was lost."""


class ListChoices(Record, frozen=True):
    """How a list was read."""

    columns: tuple[Column, Column]
    """The columns of the fronts and the backs."""
    other_columns: tuple[Column, ...] = ()
    """The columns that have text, but were left out."""
    left_out: tuple[LeftOutRow, ...] = ()
    """The rows that were left out, in order."""
    sheet: str | None = None
    """The sheet that was read, if the list is in a workbook."""
    other_sheets: tuple[str, ...] = ()
    """The workbook's other visible sheets that have text."""
    encoding: str | None = None
    """The encoding, if the list is a text file."""
    separator: str | None = None
    """What separates the two sides, if they are not in a spreadsheet's cells."""

    def used(self) -> list[Sentence]:
        """Say which sheet, encoding, separator and columns were used."""
        said = []
        if self.sheet is not None:
            said.append(sentence("list.sheet", sheet=shortened(self.sheet)))
        if self.encoding is not None:
            said.append(sentence("list.encoding", encoding=self.encoding))
        if self.separator is not None:
            key = SEPARATOR_KEYS.get(self.separator, "list.separated-by")
            said.append(sentence(key, separator=self.separator))
        front, back = map(str, self.columns)
        return [*said, sentence("list.columns", front=front, back=back)]

    def remarks(self) -> list[Sentence]:
        """Say what a user may want to correct: a guessed encoding, and the parts that were not used."""
        parts = {
            "list.other-sheets": [shortened(name) for name in self.other_sheets],
            "list.other-columns": [str(column) for column in self.other_columns],
            "list.headings": [str(row.number) for row in self.left_out if row.is_heading],
        }
        said = [sentence(key, count=len(names), names=listed(names)) for key, names in parts.items() if names]
        if self.encoding is not None and not self.encoding.upper().startswith("UTF"):
            said.insert(0, sentence("list.not-unicode", encoding=self.encoding))
        return said


def shortened(text: str, letters: int = MAX_QUOTED_LETTERS) -> str:
    """Cut a user's text to a length that suits a sentence."""
    return text if len(text) <= letters else f"{text[: letters - 1]}…"


def listed(names: list[str]) -> str:
    """List the first few of some names."""
    text = ", ".join([*names[:NAMED_ITEMS], *(["…"] if names[NAMED_ITEMS:] else [])])
    return shortened(text, 2 * MAX_QUOTED_LETTERS)
