"""Anki's export, "Notes in Plain Text". Lines such as "#separator:tab" at its top say how to read it."""

import re

from fruitflip_decks.lists.tables import Row, Table, cells_of, row_of
from fruitflip_decks.lists.text.delimited import split_delimited
from fruitflip_decks.lists.text.html import words_of
from fruitflip_decks.lists.text.lines import lines_of
from fruitflip_decks.lists.text.separators import split_lines
from fruitflip_shared.text.sentence import sentence

TOP_LINES = re.compile(r"(?:#.*\n|\n)*+")
SETTING = re.compile(
    r"^#(separator|html|columns|tags|deck|notetype|(?:guid|notetype|deck|tags) column):(.*)", re.I | re.M
)
COMMENT = re.compile("#")
DELIMITERS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
COLUMN_NUMBER = re.compile(r"\s*([0-9]{1,4})")
SOUND = re.compile(r"\[(?:sound|anki:play):[^][]*\]")
CLOZE = re.compile(r"\{\{c\d+::")
# Anki wrote no settings before version 2.1.54. Such a file has tabs, and is known by its fields.
OLD_EXPORT = re.compile(r"\[sound:|&nbsp;|\w ?<br ?/?> ?\w|<div>\w|<img src=\"\"")


def is_anki(text: str) -> bool:
    """Tell whether a text was exported from Anki, or written for it."""
    return bool(_settings_of(text) or ("\t" in text and OLD_EXPORT.search(text)))


def read_anki(text: str) -> Table:
    """Read the notes. The columns with a note's id, type, deck and tags are no part of a card."""
    settings = _settings_of(text)
    lines, others = lines_of(text, COMMENT)
    named = settings.get("separator", "")
    delimiter = DELIMITERS.get(named.strip(",;\t ").lower(), named[:1])
    table = (
        split_delimited(lines, delimiter) if delimiter in DELIMITERS.values() else split_lines(lines, True)
    )
    is_html = not settings.get("html", "").strip().lower().startswith("false")
    table.rows = sorted(
        [*others, *(_as_shown(row, is_html) for row in table.rows)], key=lambda row: row.number
    )
    numbers = (COLUMN_NUMBER.match(value) for key, value in settings.items() if key.endswith(" column"))
    table.unwanted_columns = frozenset(int(number[1]) - 1 for number in numbers if number)
    if "columns" in settings and table.separator:
        table.header = row_of(0, settings["columns"].split(table.separator))
    return table


def _settings_of(text: str) -> dict[str, str]:
    """Read the settings at the top of a file."""
    top = TOP_LINES.match(text)
    return {key.lower(): value for key, value in SETTING.findall(top[0] if top else "")}


def _as_shown(row: Row, is_html: bool) -> Row:
    """Give a note's fields as Anki shows them, without their sounds."""
    if any(map(CLOZE.search, row.texts)):
        return row._replace(fault=sentence("list.cloze"))
    fields = ((column, SOUND.sub(" ", text)) for column, text in row.cells.items())
    return row._replace(
        cells=cells_of((column, words_of(text) if is_html else text) for column, text in fields)
    )
