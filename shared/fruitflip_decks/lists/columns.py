"""Choosing the two columns that go on the cards."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from fruitflip_decks.choices import Column, listed, shortened
from fruitflip_decks.deck import MAX_LETTERS, DeckError
from fruitflip_decks.lists.column_names import names_cards, names_extras
from fruitflip_decks.lists.headers import PICTURE_NAME, columns_of, is_sum
from fruitflip_decks.lists.tables import SIDES, Table, tidy
from fruitflip_shared.text.catalogue import tr

SUM_CELLS = 3  # A sum, an equals sign and an answer.
NUMBER = re.compile(r"[-+]?\d[\d.,:/ -]*+[%)]?")
ROW_NUMBER = re.compile(r"\D{0,8}([0-9]{1,9})[.)]?")  # Such as "12", "12." or "word_12".
# A link, a sound, a pronunciation, an id or a lone separator.
NOT_A_CARD = re.compile(
    r"https?://.*|.*\.(?:mp3|ogg|wav)|/.+/|.{0,3}\[.+\]|(?=.*\d)(?=.*[a-f])[0-9a-f-]{8,}|[-=:>\u2013→]+"
)


def with_whole_sums(table: Table) -> Table:
    """Join each sum that is spread over several cells, such as 2, x, 3, = and 6."""
    rows = []
    for row in table.rows:
        question = " ".join(row.texts[:-2])
        is_spread = row.texts[-2:-1] == ["="] and len(row.texts) > SUM_CELLS and is_sum(question)
        rows.append(row._replace(cells={0: question, 1: row.texts[-1]}) if is_spread else row)
    return replace(table, rows=rows)


def all_columns(table: Table) -> list[Column]:
    """Give the columns that have text in any row that may be a pair."""
    headers = table.header.cells if table.header else {}
    used = {column for row in table.rows if row.may_be_pair for column in row.cells}
    return [Column(column + 1, headers.get(column, "")) for column in sorted(used)]


def named_columns(columns: list[Column], names: tuple[str, str]) -> tuple[Column, Column]:
    """Find the two columns that a user has named, by number or by header."""
    known = {column.header.casefold(): column for column in reversed(columns) if column.header}
    known |= {str(column.number): column for column in columns}
    for name in names:
        if tidy(name).casefold() not in known:
            choices = listed([str(column) for column in columns])
            raise DeckError(tr("list.no-such-column", name=shortened(name), names=choices))
    front, back = (known[tidy(name).casefold()] for name in names)
    if front == back:
        raise DeckError(tr("list.same-column", name=str(front)))
    return front, back


def best_columns(table: Table, columns: list[Column]) -> list[Column]:
    """Give the two columns that look most like cards, from left to right. There may be fewer than two."""
    rows = [row for row in table.rows if row.may_be_pair]
    texts = columns_of(rows)
    wanted = [column for column in columns if column.number - 1 not in table.unwanted_columns]
    has_sums = any(_mostly(is_sum, texts[column.number - 1]) for column in wanted)
    wanted.sort(key=lambda column: _doubts(column.header, texts[column.number - 1], len(rows), has_sums))
    return sorted(wanted[:SIDES], key=lambda column: column.number)


def _doubts(header: str, texts: list[str], rows: int, has_sums: bool) -> tuple[bool, ...]:
    """List what speaks against a column, with the strongest doubt first."""
    is_named = names_cards(header) and not names_extras(header)
    is_numbers = _mostly(NUMBER.fullmatch, texts)
    may_be_answers = is_numbers and (has_sums or is_named)
    return (
        len(texts) <= rows / 2 and not is_named,  # Most rows have nothing here.
        names_extras(header) or _mostly(NOT_A_CARD.fullmatch, texts),
        len(set(texts)) <= len(texts) / 2 and not may_be_answers,  # It sorts the rows into a few groups.
        _counts_rows(texts) and not is_named,
        _mostly(lambda text: len(text) > MAX_LETTERS, texts),
        (is_numbers and not may_be_answers) or _mostly(PICTURE_NAME.search, texts),
        not is_named,
    )


def _mostly(test: Callable[[str], object], texts: list[str]) -> bool:
    """Tell whether most cells pass a test."""
    return sum(bool(test(text)) for text in texts) > len(texts) / 2


def _counts_rows(texts: list[str]) -> bool:
    """Tell whether a column only numbers the rows."""
    numbers = [int(match[1]) for text in texts if (match := ROW_NUMBER.fullmatch(text)) and not is_sum(text)]
    steps = [after - before for before, after in pairwise(numbers)]
    return steps.count(1) >= len(texts) / 2
