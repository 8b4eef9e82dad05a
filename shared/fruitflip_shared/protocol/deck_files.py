"""The records that travel as files, in an upload or a download. Their arrays may be of any length."""

from typing import Annotated

from msgspec import Meta

from fruitflip_shared.protocol.deck_messages import CardPair, PictureId
from fruitflip_shared.record import Count, Record

MAX_FILE_NAME_LETTERS = 255

Name = Annotated[str, Meta(max_length=MAX_FILE_NAME_LETTERS)]


class SourceFile(Record, frozen=True):
    """One file that a host has chosen."""

    name: Name
    """The file's name, without its folder. The ending says how it is read."""
    data: bytes
    """The file's bytes."""


class DeckSource(Record, frozen=True):
    """The files of a deck, and how to read them. The server chooses any option that is not given."""

    files: tuple[SourceFile, ...]
    """A list, a zip, some pictures, or a list with the pictures that it names."""
    example: Name | None = None
    """The name of an example deck, to read in place of any files."""
    sheet: Name | None = None
    """The name of the sheet to read, if the file is a workbook."""
    columns: tuple[Count, Count] | None = None
    """The numbers of the two columns that hold the fronts and the backs, counted from 1."""
    encoding: Name | None = None
    """The encoding of a text file."""
    with_names: bool = False
    """Whether to pair each picture with its file's name."""
    locale: Name = "en"
    """The language of the host's computer, such as "pl". It helps to guess the encoding of a text file that
    Excel has saved.
    """
    language: Name = "en"
    """The language for the reader's sentences."""


class PreviewPicture(Record, frozen=True):
    """One picture of a draft."""

    picture: PictureId
    """The picture's id."""
    data: bytes
    """A WebP of the whole card."""


class ColumnChoice(Record, frozen=True):
    """One column of a list, which the host can choose for the fronts or the backs."""

    number: Count
    """The column's number, from 1."""
    header: str
    """The column's header. It is empty if the column has no header."""


class Reading(Record, frozen=True):
    """How a draft was read, and what else could be chosen."""

    sheets: tuple[str, ...] = ()
    """The names of the workbook's sheets that have text. The first sheet is the sheet that was read."""
    columns: tuple[ColumnChoice, ...] = ()
    """The list's columns that have text. The first two are the fronts and the backs."""
    encoding: str | None = None
    """The text file's encoding."""
    can_use_names: bool = False
    """Whether the deck has only pictures, so that each picture could be paired with its file's name."""
    notes: tuple[str, ...] = ()
    """A sentence for each thing that was left out or guessed."""


class DeckPreview(Record, frozen=True):
    """A draft, as its host sees it."""

    pairs: tuple[CardPair, ...]
    """The pairs, in order. A picture's text is the name of its file."""
    pictures: tuple[PreviewPicture, ...]
    """The pictures on the cards."""
    reading: Reading
    """How the draft was read."""


class PairEdit(Record, frozen=True):
    """A host's change to one pair of a draft."""

    index: Count
    """The pair's position in the preview, from 0. A position past the end adds a pair."""
    words: tuple[str, str] | None
    """The new words of the front and the back, or None to leave the pair out. A card that is a picture does
    not change.
    """


class DeckEdits(Record, frozen=True):
    """A host's changes to a draft."""

    edits: tuple[PairEdit, ...]
    """One edit for each pair that has changed."""
