"""Choosing how to read a text: as an Anki export, as Markdown, or as plain lines."""

import re
from io import StringIO

from fruitflip_decks.lists.tables import SIDES, Table
from fruitflip_decks.lists.text.anki import is_anki, read_anki
from fruitflip_decks.lists.text.delimited import split_delimited
from fruitflip_decks.lists.text.lines import lines_of, without_markers
from fruitflip_decks.lists.text.markdown import is_markdown, read_markdown
from fruitflip_decks.lists.text.separators import split_lines

CSV_SUFFIXES = (".csv", ".tsv")
MARKDOWN_SUFFIXES = (".md", ".markdown")
DECLARED_DELIMITER = re.compile(r'\s*+"?sep=([^"\n])"?[,;\t ]*+$', re.I | re.M)  # Excel's own first line.
SEPARATORS_IN_ONE_LINE = ("\t", ",", "=", ":", " - ")


def read_text(text: str, suffix: str = "") -> Table:
    """Turn a text into a table. `suffix` is the ending of its file's name, if it has a file."""
    text = StringIO(text, newline=None).read()
    if suffix not in MARKDOWN_SUFFIXES and is_anki(text):
        return read_anki(text)
    if suffix in MARKDOWN_SUFFIXES or is_markdown(text):
        return read_markdown(text)
    if declared := DECLARED_DELIMITER.match(text):
        lines, others = lines_of(text[declared.end() :].removeprefix("\n"))
        table = split_delimited(lines, declared[1])
    else:
        lines, others = lines_of(_one_pair_on_each_line(text))
        table = split_lines(without_markers(lines), suffix in CSV_SUFFIXES)
    table.rows = sorted(table.rows + others, key=lambda row: row.number)
    return table


def _one_pair_on_each_line(text: str) -> str:
    """Break up a text such as "dog,Hund;cat,Katze;cow,Kuh", which Quizlet can export."""
    parts = text.strip().rstrip(";").split(";")
    is_one_line = "\n" not in text.strip() and len(parts) > SIDES
    has_pairs = any(all(separator in part for part in parts) for separator in SEPARATORS_IN_ONE_LINE)
    return "\n".join(parts) if is_one_line and has_pairs else text
