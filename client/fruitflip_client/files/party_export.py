"""A party as files for a spreadsheet: its standings as CSV, and a workbook that has the report too."""

import csv
import io
import os
import time
import unicodedata
from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import Path

from fruitflip_client.errors import UserError
from fruitflip_client.wording import member_label
from fruitflip_shared.conclusions.figures import score_of
from fruitflip_shared.game.settings import Settings
from fruitflip_shared.past_parties.records import StoredParty, StoredReport
from fruitflip_shared.protocol.party_reports import StopReason
from fruitflip_shared.system.files import cause, write_new
from fruitflip_shared.system.paths import export_folder
from fruitflip_shared.text.catalogue import tr
from fruitflip_shared.text.printable import printable

STANDINGS_HEADER = ("rank", "name", "points", "wins", "draws", "losses")
MATCHES_HEADER = (
    *("name", "shown as", "round", "opponent", "result", "ended", "score", "opponent's score"),
    *("pairs", "mismatches", "missed although seen", "match"),
)
PAIRS_HEADER = ("front", "back", "missed although seen", "times dealt")
VERDICTS = {"won": "won", "drew": "drew", "lost": "lost", "none": "no result"}
STOPS: dict[str, str] = {
    StopReason.CLEARED: "cleared",
    StopReason.TIME: "time up",
    StopReason.FORFEIT: "forfeit",
    StopReason.VOID: "called off",
    StopReason.HOST: "by the host",
}
FORMULA_STARTS = ("=", "+", "-", "@")
TEXT_FORMAT = "@"
COLUMN_PADDING = 3  # In letters.

Row = tuple[str | float, ...]


def export_party(party: StoredParty) -> tuple[Path, Path]:
    """Write the workbook and the CSV file, and give both. No file is replaced: a taken name gets a number."""
    sheets = {"Standings": [STANDINGS_HEADER, *_standings(party)]}
    if party.report is not None:
        sheets["Matches"] = [MATCHES_HEADER, *_matches(party.report, party.settings)]
        sheets["Pairs"] = [PAIRS_HEADER, *_pairs(party.report)]
    day = time.strftime("%Y-%m-%d", time.localtime(party.ended_at))
    name, folder = f"fruitflip-party-{day}-{party.code}", export_folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        return _write_both(folder, name, _workbook(sheets), _csv(sheets["Standings"]))
    except OSError as error:
        raise UserError(tr("file.standings-not-saved", path=folder, cause=cause(error))) from None


def _standings(party: StoredParty) -> list[Row]:
    """Give a row for each member."""
    return [(row.rank, row.player.label, row.points, row.wins, row.draws, row.losses) for row in party.rows]


def _matches(report: StoredReport, settings: Settings) -> list[Row]:
    """Give a row for each side of each match, member by member."""
    return [
        (
            *(member.own_name, member.player.label, match.round, member_label(match.opponent)),
            *(VERDICTS[match.verdict], STOPS.get(match.stop, match.stop)),
            *(score_of(score, settings) for score in match.scores),
            *(match.pairs, match.mismatches, match.missed, match.match_id),
        )
        for member in report.members
        for match in member.matches
    ]


def _pairs(report: StoredReport) -> list[Row]:
    """Give a row for each pair of cards, the most missed first."""
    return [(pair.front, pair.back, pair.missed, pair.dealt) for pair in report.pairs]


def _csv(rows: Iterable[Row]) -> bytes:
    """Make a CSV file. It starts with the mark by which Excel knows UTF-8."""
    text = io.StringIO()
    cells = ([_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(cells)
    return text.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """Keep a name from being taken for a formula: after an apostrophe, a spreadsheet sees text."""
    return f"'{name}" if unicodedata.normalize("NFKC", name).lstrip().startswith(FORMULA_STARTS) else name


def _workbook(sheets: Mapping[str, list[Row]]) -> bytes:
    """Make an .xlsx file, in which a name or a word is text whatever it looks like."""
    from openpyxl import Workbook  # Here, since it is slow to import.
    from openpyxl.styles import Font

    workbook, file = Workbook(), io.BytesIO()
    workbook.remove(workbook.worksheets[0])
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        for row in rows:
            sheet.append([printable(cell) if isinstance(cell, str) else cell for cell in row])
        sheet.freeze_panes = "A2"
        for column in sheet.columns:
            column[0].font = Font(bold=True)
            width = max(len(str(cell.value)) for cell in column) + COLUMN_PADDING
            sheet.column_dimensions[column[0].column_letter].width = width
            for cell in (cell for cell in column if isinstance(cell.value, str)):
                cell.data_type, cell.number_format = "s", TEXT_FORMAT
    workbook.save(file)
    return file.getvalue()


def _write_both(folder: Path, name: str, workbook: bytes, table: bytes) -> tuple[Path, Path]:
    """Write two new files, under the first of "name", "name-2" and so on that neither kind of file has."""
    stems = (name if number == 1 else f"{name}-{number}" for number in count(1))
    pairs = ((folder / f"{stem}.xlsx", folder / f"{stem}.csv") for stem in stems)
    workbook_path, table_path = next(pair for pair in pairs if not any(map(os.path.lexists, pair)))
    write_new(workbook_path, workbook)
    write_new(table_path, table)
    return workbook_path, table_path
