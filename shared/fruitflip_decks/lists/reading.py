"""Reading a list. It uses every row that it can, and reports each choice that it makes.

The steps are: the file becomes a table (text/ or workbooks/); the header is found (headers.py);
two columns are chosen (columns.py); and each row becomes a pair or is left out (pairs.py).
"""

from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import replace

from fruitflip_decks.choices import Column, LeftOutRow, ListChoices, ListOptions
from fruitflip_decks.deck import Deck, DeckError, Progress
from fruitflip_decks.lists.columns import all_columns, best_columns, named_columns, with_whole_sums
from fruitflip_decks.lists.headers import with_header
from fruitflip_decks.lists.languages import language_of
from fruitflip_decks.lists.pairs import pairs_of
from fruitflip_decks.lists.tables import SIDES, Row, Table, row_of
from fruitflip_decks.lists.text.encodings import decode
from fruitflip_decks.lists.text.reading import read_text
from fruitflip_decks.lists.workbooks.reading import is_workbook, read_workbook
from fruitflip_shared.protocol.library import MEGABYTE
from fruitflip_shared.system.files import cause
from fruitflip_shared.text.catalogue import tr
from fruitflip_shared.text.sentence import sentence, worded

MAX_LIST_BYTES = 2 * MEGABYTE


def load_list(path: Path, progress: Progress, options: ListOptions) -> Deck:
    """Read a list's file. It is refused only if it gives no pair, or is over a limit."""
    try:
        rows, choices = two_columns(_read_table(path, options), options)
        pairs, left_out = pairs_of(rows, path.parent, progress)
        left_out = sorted([*choices.left_out, *left_out], key=lambda row: row.number)
        skipped = skipped_sentences(left_out)
        if not pairs:
            raise DeckError(" ".join([tr("list.no-pairs"), *skipped[:1]]))
    except DeckError as error:
        raise DeckError(f"{tr('list.unusable', file=path.name)} {error}") from None
    front, back = (language_of(column.header) for column in choices.columns)
    return Deck(path.stem, pairs, skipped, path, replace(choices, left_out=tuple(left_out)), (front, back))


def _read_table(path: Path, options: ListOptions) -> Table:
    """Read a workbook or a text file."""
    data, suffix = _read_bytes(path), path.suffix.lower()
    if is_workbook(data, suffix):
        return read_workbook(data, options.sheet)
    text, encoding = decode(data, options)
    table = read_text(text, suffix)
    table.encoding = encoding
    return table


def _read_bytes(path: Path) -> bytes:
    """Read a file, unless it is too large."""
    try:
        if path.exists() and not path.is_file():
            raise DeckError(tr("list.not-a-file"))
        with path.open("rb") as file:
            data = file.read(min(path.stat().st_size, MAX_LIST_BYTES) + 1)
    except OSError as error:
        raise DeckError(tr("list.unreadable", cause=cause(error), path=path)) from None
    if len(data) > MAX_LIST_BYTES:
        raise DeckError(tr("list.too-large", megabytes=MAX_LIST_BYTES // MEGABYTE))
    return data


def two_columns(table: Table, options: ListOptions) -> tuple[list[Row], ListChoices]:
    """Give the front and the back of each row that is meant as a pair, and the choices so far."""
    table = with_header(with_whole_sums(table))
    columns = all_columns(table)
    chosen = (
        named_columns(columns, options.columns)
        if options.columns and columns
        else best_columns(table, columns)
    )
    if len(chosen) < SIDES:
        faults = skipped_sentences(_already_left_out(table))
        raise DeckError(" ".join([tr("list.no-pairs"), *faults[:1], tr("list.give-two-columns")]))
    front, back = chosen
    choices = ListChoices(
        (front, back),
        tuple(column for column in columns if column not in chosen),
        _already_left_out(table),
        sheet=table.sheet,
        other_sheets=table.other_sheets,
        encoding=table.encoding,
        separator=table.separator,
    )
    return [_with_only(row, front, back) for row in table.rows if not (row.is_heading or row.fault)], choices


def _already_left_out(table: Table) -> tuple[LeftOutRow, ...]:
    """List the rows that give no pair, whichever columns are chosen."""
    rows = (row for row in table.rows if row.is_heading or row.fault)
    return tuple(
        LeftOutRow(row.number, row.fault or sentence("list.heading"), row.is_heading) for row in rows
    )


def _with_only(row: Row, *columns: Column) -> Row:
    """Give a row with only the cells in some columns."""
    return row._replace(cells=row_of(0, (row.cells.get(column.number - 1, "") for column in columns)).cells)


def skipped_sentences(rows: Iterable[LeftOutRow]) -> list[str]:
    """Name each row that was meant as a pair, and say why it was left out."""
    return [
        f"{tr('list.skipped', row=row.number)} {worded(row.reason)}" for row in rows if not row.is_heading
    ]
