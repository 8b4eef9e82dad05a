"""Lists in workbooks."""

import datetime
import zipfile

import openpyxl
import pytest
from openpyxl.styles import Font

from fruitflip_decks.choices import ListOptions
from fruitflip_decks.lists.workbooks.number_formats import shown
from fruitflip_decks.lists.workbooks.ods import CONFIG
from fruitflip_decks.loading import load_deck
from tests.decks.test_lists import SAMPLES, WORDS, texts
from tests.decks.test_pictures import zipped


@pytest.fixture
def load(tmp_path):
    def load_book(book):
        book.save(tmp_path / "list.xlsx")
        return load_deck(tmp_path / "list.xlsx")

    return load_book


def book_of(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


@pytest.mark.parametrize(
    "first",
    [
        [
            ["Exported from Numbers."],
            ["Sheet Name", "Table Name", "Worksheet Name"],
            [None, "Table 1", "Words"],
        ],
        [["Name:", "Ann"], ["Class:", "4b"]],
    ],
)
def test_a_summary_or_a_cover_is_not_taken_for_the_list(load, first):
    deck = load(book_of(First=first, Words=WORDS))
    assert texts(deck) == WORDS
    assert (deck.choices.sheet, deck.choices.other_sheets) == ("Words", ("First",))


def test_cells_far_from_the_others_are_read(load):
    book = book_of(Words=WORDS)
    book.active["A4500"], book.active["B4500"], book.active["XFD1048576"] = "cow", "Kuh", "stray"
    deck = load(book)
    assert texts(deck) == [*WORDS, ("cow", "Kuh")]
    assert deck.skipped == ["Skipped row 1048576. It has nothing in the two columns."]


def test_one_column_of_typed_lines_is_split(load):
    assert texts(load(book_of(Words=[[" = ".join(pair)] for pair in WORDS]))) == WORDS


@pytest.mark.parametrize("suffix", [".ods", ".xls", ".xlsx"])
def test_each_format_that_libreoffice_saves_hides_the_same_sheet_row_and_column(suffix):
    deck = load_deck(SAMPLES / f"facts{suffix}")
    assert (deck.choices.sheet, deck.choices.other_sheets) == ("Facts", ("Other",))
    assert deck.skipped == [
        "Skipped row 5. It is hidden in the spreadsheet.",
        "Skipped row 9. It has the spreadsheet's error #DIV/0!.",
    ]
    assert texts(load_deck(SAMPLES / f"facts{suffix}", options=ListOptions(("1", "2"))))[0] == ("half", "a")


def test_the_open_sheet_of_an_opendocument_workbook_is_read(tmp_path):
    settings = f'<item xmlns:c="{CONFIG[1:-1]}"><item c:name="ActiveTable">Other</item></item>'
    with zipfile.ZipFile(SAMPLES / "facts.ods") as sample:
        parts = {"content.xml": sample.read("content.xml"), "settings.xml": settings.encode()}
    assert load_deck(zipped(tmp_path / "open.ods", parts)).choices.sheet == "Other"


def test_a_workbook_is_read_as_it_is_shown_from_the_sheet_that_has_the_list(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = "Read me"
    sheet = book.create_sheet("Facts")
    for row in [
        ["Facts"],
        [],
        ["What", "How much"],
        ["half", 0.5],
        ["landing", datetime.date(1969, 7, 20)],
        [7, "x"],
    ]:
        sheet.append([None, *row])
    sheet["B3"].font = sheet["C3"].font = Font(bold=True)
    sheet["C4"].number_format, sheet["C5"].number_format = "0%", "d mmmm yyyy"
    book.save(tmp_path / "facts.xlsx")
    assert texts(load_deck(tmp_path / "facts.xlsx")) == [
        ("half", "50%"),
        ("landing", "20 July 1969"),
        ("7", "x"),
    ]


@pytest.mark.parametrize(
    ("value", "code", "text"),
    [
        (7.0, "General", "7"),
        (0.1 + 0.2, "General", "0.3"),
        (-1500, "@", "-1500"),
        (2.5, "0", "3"),
        (7, "000", "007"),
        (0, "0.0#", "0.0"),
        (0.125, "0.0%", "12.5%"),
        (1234.5, "#,##0.00\\ [$€-407]", "1,234.50 €"),
        (-3, '"$"#,##0_);[Red]\\("$"#,##0\\)', "($3)"),
        (12, '0" km/h"', "12 km/h"),
        (0.75, "# ?/?", "3/4"),
        (1.5, "#\\ ?/4", "1 2/4"),
        (12345, "0.00E+00", "1.23E+04"),
        (True, "General", "TRUE"),
        (datetime.datetime(2024, 2, 1), "dd\\.mm\\.yy;@", "01.02.24"),
        (datetime.datetime(2024, 2, 1), "mm-dd-yy", "2024-02-01"),
        (datetime.time(15, 5), "h:mm AM/PM", "3:05 PM"),
        (datetime.timedelta(hours=25, minutes=30), "[h]:mm:ss", "25:30:00"),
    ],
)
def test_numbers_and_dates_follow_their_format(value, code, text):
    assert shown(value, code) == text
