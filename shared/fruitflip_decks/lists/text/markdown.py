"""The tables and the bullet lists of a Markdown page."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

from fruitflip_decks.lists.tables import SIDES, Row, Table, check_length, count_pairs, row_of
from fruitflip_decks.lists.text.html import MAX_HTML_LETTERS, words_of
from fruitflip_decks.lists.text.lines import Line, without_markers
from fruitflip_decks.lists.text.separators import split_lines
from fruitflip_shared.text.sentence import sentence

BLOCKS = MarkdownIt("commonmark").enable("table").disable("inline")
INLINE = MarkdownIt("commonmark").enable("strikethrough")
RULE_UNDER_HEADER = re.compile(r"^(?=.*\|)(?=.*-)[-|: \t]++$", re.MULTILINE)
BOLD_ITEM = re.compile(r"^[-*+] \*\*\w[^*\n]*+\*\*", re.MULTILINE)
HEADER, CELL, ITEM, PROSE, TITLE = "th_open", "td_open", "list_item_open", "paragraph_open", "heading_open"
NUMBERED_ITEM = "numbered_item"


def is_markdown(text: str) -> bool:
    """Tell whether a text has the dashes under a table's header, or a bullet with bold words."""
    return any(sign.search(text) for sign in (RULE_UNDER_HEADER, BOLD_ITEM))


def read_markdown(text: str) -> Table:
    """Read a page's tables and bullet lists. Its other lines are read only if they hold most of the pairs."""
    check_length(sum(bool(line.strip()) for line in text.split("\n")))
    parts: dict[str, list[Line]] = defaultdict(list)
    for kind, line in _parts_of(text):
        parts[kind].append(line)
    headers, cells = _rows_of(parts[HEADER]), _rows_of(parts[CELL])
    parts[ITEM] = sorted(parts[ITEM] + without_markers(parts[NUMBERED_ITEM]))
    items = _split(parts[ITEM])
    if cells:
        is_narrow = all(len(header.cells) <= SIDES for header in headers)
        table = Table(
            _lined_up(cells, headers) + (items.rows if is_narrow else []), headers[0], separator="|"
        )
    else:
        everything = _split(sorted(parts[ITEM] + parts[PROSE]))
        table = items if count_pairs(items.rows) > count_pairs(everything.rows) / 2 else everything
    rows = {
        line.number: Row(line.number, {}, fault=sentence("list.prose")) for line in parts[ITEM] + parts[PROSE]
    }
    rows |= {line.number: Row(line.number, {}, is_heading=True) for line in parts[TITLE] + parts[HEADER]}
    rows |= {row.number: row for row in table.rows}
    table.rows = [rows[number] for number in sorted(rows)]
    return table


def _parts_of(text: str) -> Iterator[tuple[str, Line]]:
    """Go through each cell and each line of a page, and give the kind of block that it is in."""
    tokens, first_line = BLOCKS.parse(text), 1
    is_lazily_numbered = {token.info for token in tokens if token.type == ITEM} <= {"", "1"}
    for index, token in enumerate(tokens):
        first_line = token.map[0] + 1 if token.map else first_line
        if token.type in ("fence", "code_block"):
            lines = enumerate(token.content.split("\n"), first_line + (token.type == "fence"))
            yield from ((PROSE, Line(number, line)) for number, line in lines if line.strip())
        elif token.type in ("inline", "html_block"):
            kind, marker = _kind_of(tokens[max(index - 2, 0) : index], token)
            for number, line in enumerate(token.content.rstrip("\n").split("\n"), first_line):
                yield kind, Line(number, ("" if is_lazily_numbered else marker) + _words_of(line))
                marker = ""


def _kind_of(before: list[Token], token: Token) -> tuple[str, str]:
    """Give the kind of block that some text is in, and any number of its item, as in "1. Mai"."""
    if token.type != "inline":
        return PROSE, ""
    if before[0].type == ITEM and before[-1].type == PROSE:
        return (NUMBERED_ITEM, f"{before[0].info}{before[0].markup} ") if before[0].info else (ITEM, "")
    return before[-1].type, ""


def _words_of(markdown: str) -> str:
    """Give the words that a line of Markdown shows."""
    return words_of(INLINE.renderInline(markdown)) if len(markdown) <= MAX_HTML_LETTERS else markdown


def _rows_of(cells: list[Line]) -> list[Row]:
    """Join the cells that are on one line into a row."""
    lines: dict[int, list[str]] = defaultdict(list)
    for number, text in cells:
        lines[number].append(text)
    return [row_of(number, texts) for number, texts in lines.items()]


def _lined_up(rows: list[Row], headers: list[Row]) -> list[Row]:
    """Put the cells of a later table under the same headers in the first table, if it has them all."""
    first = {text: column for column, text in headers[0].cells.items()}
    lined_up = []
    for row in rows:
        own = headers[bisect(headers, row.number, key=lambda header: header.number) - 1].cells
        if own != headers[0].cells and all(own.get(column) in first for column in row.cells):
            row = row._replace(cells=dict(sorted((first[own[at]], text) for at, text in row.cells.items())))
        lined_up.append(row)
    return lined_up


def _split(lines: list[Line]) -> Table:
    """Split lines that are in no table."""
    return split_lines(without_markers(lines))
