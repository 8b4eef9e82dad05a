"""Making a pair from each row that can give one, and saying why each other row cannot."""

import re
from pathlib import Path

from fruitflip_decks.choices import LeftOutRow
from fruitflip_decks.deck import MAX_LETTERS, DeckError, Pair, Progress, Side
from fruitflip_decks.lists.headers import PICTURE_NAME
from fruitflip_decks.lists.list_pictures import ListPictures
from fruitflip_decks.lists.tables import MAX_PAIRS, SIDES, Row, RowError, check_length, count_pairs
from fruitflip_decks.sources import MAX_FILES
from fruitflip_shared.text.catalogue import tr
from fruitflip_shared.text.sentence import sentence

FORMULA_ERROR = re.compile(r"#(N/A|NAME\?|DIV/0!|(VALUE|REF|NUM|NULL|SPILL|CALC|ERROR)!)|Err:\d{3}")


def pairs_of(rows: list[Row], folder: Path, progress: Progress) -> tuple[list[Pair], list[LeftOutRow]]:
    """Give the pairs, and the rows that were left out. The rows have only their two chosen cells."""
    _check_limits(rows)
    pictures = ListPictures(folder)
    pairs, left_out = [], []
    first_rows: dict[frozenset[Side], int] = {}
    for done, row in enumerate(rows):
        progress(done, len(rows))
        try:
            _check_row(row)
            pair = Pair(
                *(pictures.side(text) if PICTURE_NAME.search(text) else Side(text) for text in row.texts)
            )
            if (first := first_rows.setdefault(frozenset(pair), row.number)) != row.number:
                raise RowError(sentence("list.repeat", row=first))
            pairs.append(pair)
        except RowError as error:
            left_out.append(LeftOutRow(row.number, error.reason))
    return pairs, left_out


def _check_limits(rows: list[Row]) -> None:
    """Refuse more pairs or more pictures than a deck may have."""
    check_length(count_pairs(rows), MAX_PAIRS)
    pictures = {text for row in rows if row.may_be_pair for text in row.texts if PICTURE_NAME.search(text)}
    if len(pictures) > MAX_FILES:
        raise DeckError(tr("list.too-many-pictures", most=MAX_FILES))


def _check_row(row: Row) -> None:
    """Raise a RowError unless a row has two sides that cards can show."""
    if len(row.cells) < SIDES:
        raise RowError(sentence("list.one-side" if row.cells else "list.no-side"))
    for text in row.texts:
        if FORMULA_ERROR.fullmatch(text):
            raise RowError(sentence("list.formula-error", error=text))
        if len(text) > MAX_LETTERS:
            raise RowError(sentence("list.long-side", letters=len(text), most=MAX_LETTERS))
        if "\N{REPLACEMENT CHARACTER}" in text:
            raise RowError(sentence("list.garbled"))
