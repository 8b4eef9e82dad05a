"""A party's standings as a file for a spreadsheet."""

import csv
import io
import time
import unicodedata
from pathlib import Path

from fruitflip_client.errors import UserError
from fruitflip_shared.protocol.listings import PartyState
from fruitflip_shared.system.files import cause, write_atomically
from fruitflip_shared.system.paths import export_folder

HEADER = ("rank", "name", "points", "wins", "draws", "losses")
FORMULA_STARTS = ("=", "+", "-", "@")


def _as_cell(name: str) -> str:
    """Keep a name from being taken for a formula: after an apostrophe, a spreadsheet sees text."""
    return f"'{name}" if unicodedata.normalize("NFKC", name).lstrip().startswith(FORMULA_STARTS) else name


def export_standings(party: PartyState) -> Path:
    """Write the standings, and give the file. It starts with the mark by which Excel knows UTF-8."""
    text = io.StringIO()
    rows = [
        (row.rank, _as_cell(row.player.label), row.points, row.wins, row.draws, row.losses)
        for row in party.rows
    ]
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows([HEADER, *rows])
    path = export_folder() / f"fruitflip-party-{time.strftime('%Y-%m-%d')}-{party.code}.csv"
    try:
        write_atomically(path, text.getvalue().encode("utf-8-sig"))
    except OSError as error:
        raise UserError(
            f"The standings cannot be saved as {path}: {cause(error)}. Close any program that has it open."
        ) from None
    return path
