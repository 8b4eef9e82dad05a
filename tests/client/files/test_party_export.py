"""A party's standings and report, as a spreadsheet reads them."""

import csv

from openpyxl import load_workbook

from fruitflip_client.files.party_export import export_party
from fruitflip_client.files.party_records import record_of
from fruitflip_shared.game.modes import settings_for
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.names import Player
from fruitflip_shared.protocol.listings import PartyRow, PartyState, Verdict
from fruitflip_shared.protocol.party_reports import (
    MatchReport,
    MemberReport,
    PairReport,
    PartyReport,
    StopReason,
)

NAMES = ["=1+1", "-Max-", "@Sam", "＝2", 'Jo, "B"', "Ζωή", "007", "#N/A"]
PLAYERS = [Player(name, False) for name in NAMES]


def played(report=None):
    rows = tuple(PartyRow(player, 1, 2, 1, 0, 0, True) for player in PLAYERS)
    settings, me = settings_for(MatchOptions("memory")), PLAYERS[0]
    return record_of(PartyState("CODE", settings, 3, 1, me, rows, (), me, False, False), report, 0)


def test_names_in_the_csv_stay_text():
    with export_party(played())[1].open(encoding="utf-8-sig", newline="") as file:
        cells = [(row["name"], row["points"]) for row in csv.DictReader(file)]
    assert cells == [(name, "2") for name in ["'=1+1", "'-Max-", "'@Sam", "'＝2", *NAMES[4:]]]


def test_names_and_words_in_the_workbook_stay_text_and_counts_are_numbers():
    match = MatchReport(1, "0" * 16, None, Verdict.WON, StopReason.HOST, (123, 456), 7, 3, 2)
    members = (MemberReport(Player("Brave Owl", False), "=Sam", (match,)),)
    workbook = load_workbook(
        export_party(played(PartyReport(members, ((PairReport("=2+2", "4", 6, 5),),))))[0]
    )
    assert [(cell.value, cell.data_type) for cell in workbook["Standings"]["B"][1:]] == [
        (n, "s") for n in NAMES
    ]
    assert [(cell.value, cell.data_type) for cell in workbook["Pairs"][2]] == [
        *(("=2+2", "s"), ("4", "s"), (5, "n"), (6, "n"))
    ]
    assert list(workbook["Matches"].values)[1] == (
        *("=Sam", "Brave Owl", 1, "(removed)", "won", "by the host", 12.3, 45.6, 7, 3, 2, "0" * 16),
    )


def test_no_file_that_is_there_already_is_written_over():
    workbook, table = export_party(played())
    workbook.write_text("The teacher's notes")
    second_workbook, second_table = export_party(played())
    second_workbook.unlink()
    third_files = export_party(played())
    assert workbook.read_text() == "The teacher's notes"
    assert second_table.name == f"{table.stem}-2.csv"
    assert [path.stem for path in third_files] == [f"{table.stem}-3"] * 2
