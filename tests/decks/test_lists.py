"""Lists of pairs, as people and spreadsheets save them."""

import datetime
from contextlib import suppress

import openpyxl
import pytest
from openpyxl.styles import Font

from fruitflip_assets import example_lists
from fruitflip_decks.deck import DeckError
from fruitflip_decks.lists.number_formats import shown
from fruitflip_decks.lists.reading import as_csv
from fruitflip_decks.loading import load_deck
from tests.decks.test_pictures import blotches, encoded, zipped
from tests.end_to_end.processes import fruitflip

WORDS = [("dog", "Hund"), ("bear", "Bär"), ("good morning", "guten Morgen"), ("foot", "Fuß")]


def lines(form, pairs=WORDS):
    return "".join(form.format(*pair, number=number) for number, pair in enumerate(pairs, 1))


def texts(deck):
    return [(front.text, back.text) for front, back in deck.pairs]


SUMS = [("1+1", "2"), ("1+2", "3"), ("2+2", "4")]


@pytest.fixture
def load(tmp_path):
    def load_text(text, name="list.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return load_deck(tmp_path / name)

    return load_text


def test_the_command_prints_each_pair_and_names_what_it_left_out(tmp_path):
    blotches(1).save(tmp_path / "cat.png")
    (tmp_path / "list.csv").write_text("Term,Meaning\ncat.png,cat\nhalf,\n3 + 4,\u202e7\n", "utf-8")
    done = fruitflip("deck", tmp_path / "list.csv")
    assert (done.returncode, done.stdout) == (0, "cat.png\tcat\n3 + 4\t7\n")
    assert done.stderr == "Left out row 1, as a title or a header.\nSkipped row 3. It has only one side.\n"


@pytest.mark.parametrize("name", ["list.csv", "LIST.TSV", "list.txt"])
@pytest.mark.parametrize(
    "text",
    [
        lines("{},{}\n"),
        lines("{};{}\r\n"),
        lines("{}\t{}\r"),
        lines('"{}", "{}" \n\n'),
        lines(" {}\xa0 ;  {} ;;\n;;;\n"),
        lines(",{},{}\n"),
        lines("{number},{},{}\n"),
        "sep=|\n" + lines("{}|{}\n"),
        "English,German\n" + lines("{},{}\n"),
        "Unit 3, week 2;\n\nEnglisch;Deutsch\n" + lines("{};{}\n"),
        "Class:,4b\n\nWord,Translation\n" + lines("{},{}\n"),
        "Animal,German\n" + lines("{},{}\n"),
        "Notes,Term,Meaning\n" + lines("hard,{},{}\n"),
        lines("{} = {}\n"),
        lines("{}={}\n"),
        lines("{} - {}\n"),
        lines("{} – {}\n"),
        lines("{}: {}\n"),
        lines("{number}. {} -> {}\n"),
        "Unit 3: Animals\n" + lines("• {} = {}\n"),
        "Animals\n\ndog = Hund\nbear - Bär\ngood  morning: guten Morgen\nfoot = Fuß",
    ],
)
def test_a_list_reads_the_same_however_it_was_saved_or_typed(load, text, name):
    assert texts(load(text, name)) == WORDS


@pytest.mark.parametrize(
    ("encoding", "pairs"),
    [
        *((encoding, WORDS) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")),
        ("cp1250", [("cat", "kočka"), ("horse", "kůň"), ("river", "řeka"), ("bear", "medvěd")]),
        ("cp1251", [("dog", "собака"), ("cat", "кошка"), ("house", "дом")]),
        ("cp1256", [("dog", "كلب"), ("cat", "قطة"), ("house", "بيت")]),
        ("cp932", [("dog", "犬"), ("cat", "ねこ"), ("school", "学校")]),
    ],
)
def test_excels_encodings_are_read_and_a_guess_is_owned_up_to(load, encoding, pairs):
    deck = load(lines("{};{}\r\n", pairs), encoding=encoding)
    assert texts(deck) == pairs
    assert any("CSV UTF-8" in remark for remark in deck.remarks) == encoding.startswith("cp")


@pytest.mark.parametrize(
    ("name", "text", "pairs"),
    [
        ("a.txt", "9 - 4 = 5\n12 : 4 = 3\n- 1 + 3 = 2", [("9 - 4", "5"), ("12 : 4", "3"), ("- 1 + 3", "2")]),
        ("a.txt", "dog = Hund, Köter\ncat = Katze, Mieze", [("dog", "Hund, Köter"), ("cat", "Katze, Mieze")]),
        ("a.txt", "noon - 12:00\nT-shirt - Hemd", [("noon", "12:00"), ("T-shirt", "Hemd")]),
        ("a.txt", "3 + 4 = ?\t7\n1 + 1 = ?\t2", [("3 + 4 = ?", "7"), ("1 + 1 = ?", "2")]),
        ("a.csv", "half;0,5\nquarter;0,25", [("half", "0,5"), ("quarter", "0,25")]),
        ("a.csv", "1,5;3/2\n0,5;1/2", [("1,5", "3/2"), ("0,5", "1/2")]),
        ("a.csv", "half; 0,5\nquarter; 0,25", [("half", "0,5"), ("quarter", "0,25")]),
        ("a.csv", "dog;Hund, Köter\ncat;Katze, Mieze", [("dog", "Hund, Köter"), ("cat", "Katze, Mieze")]),
        ("a.csv", "dog,Hund; Köter\ncat,Katze; Mieze", [("dog", "Hund; Köter"), ("cat", "Katze; Mieze")]),
        ("a.csv", 'go,"went;gone"\nsee,"saw;seen"', [("go", "went;gone"), ("see", "saw;seen")]),
        ("a.csv", "go;went,gone;;\nsee;saw,seen;;", [("go", "went,gone"), ("see", "saw,seen")]),
        ("a.csv", "dog = Hund,\ncat = Katze,", [("dog", "Hund"), ("cat", "Katze")]),
        ("a.csv", ";dog = Hund\n;cat = Katze", [("dog", "Hund"), ("cat", "Katze")]),
        ("a.tsv", "go\twent,gone\nsee\tsaw,seen", [("go", "went,gone"), ("see", "saw,seen")]),
        ("a.csv", "dog,\tHund\ncat,\tKatze", [("dog", "Hund"), ("cat", "Katze")]),
        ("a.csv", '"yes, please","ja,\nbitte"\ntaxi,taxi', [("yes, please", "ja, bitte"), ("taxi", "taxi")]),
        ("a.csv", "back,Rücken\nleft,links", [("back", "Rücken"), ("left", "links")]),
        ("a.csv", "French,France\nGreek,Greece", [("French", "France"), ("Greek", "Greece")]),
        ("a.csv", "Shape,Corners\ndot,0\nangle,1\nsquare,4", [("dot", "0"), ("angle", "1"), ("square", "4")]),
        ("a.csv", "Maths,Week\nSum,Answer\n1+1,2\n1+2,3\n2+2,4", SUMS),
        ("a.csv", "Sum,Answer\nhalf of 1,half\n1+1,2\n1+2,3\n2+2,4", [("half of 1", "half"), *SUMS]),
        ("a.csv", "1 ÷ 0,none\n1+1,2\n1+2,3\n2+2,4", [("1 ÷ 0", "none"), *SUMS]),
        ("a.csv", "1,one\n2,two", [("1", "one"), ("2", "two")]),
    ],
)
def test_what_only_looks_like_a_separator_or_a_header_is_kept(load, name, text, pairs):
    assert texts(load(text, name)) == pairs


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("3 + 4 = 7\n1 + 1 = 2\n\n5 + 2 = 7", '"7" is in 2 rows: 1, 4'),
        ("hot,cold\nwarm,hot", '"hot" is in 2 rows: 1, 2'),
        ("dog,Hund\ncat,Katze,Mieze\nbird,Vogel", "more than two columns in row 2"),
        ("a = b\nx + 1 = 3 = 2\nc = d", "more than two columns in row 2"),
        ('dog,Hund\n"cat,Katze\nbird,Vogel\n', "quotation mark in row 2"),
        ("go,went;gone\nsee,saw;seen\n", "sep=;"),
        ("dog\ncat\n", "It has no pairs"),
        ("", "It has no pairs"),
        ("3 + 4\n2 - 7\n1 + 1", "It has no pairs"),
        ("English,German", "It has no pairs"),
        (lines("{},{}\n") * 9 + "a\0,b", "not text in row 37"),
        ("a,b\nc," + "d" * 121, "120 letters, and there are more in row 2"),
        ("a,b\n" * 2001, "more than 2000 rows"),
        ("a" * 2_000_001, "over 2 MB"),
        (lines("{number}.png,{number}\n", [()] * 501), "more than 500 pictures"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_ambiguous_or_too_much_gets_a_message_that_names_the_cause(load, text, message):
    with pytest.raises(DeckError, match=message):
        load(text)


@pytest.mark.parametrize("error", ["#DIV/0!", "#N/A", "#VALUE!", "#NAME?"])
def test_a_formulas_error_in_a_csv_is_no_card(load, error):
    deck = load(f"dog,{error}\nfirst place,#1\ncat,{error}")
    assert texts(deck) == [("first place", "#1")]
    assert deck.skipped[0] == f"Skipped row 1. It has the spreadsheet's error {error}."


def test_a_row_that_is_there_twice_counts_once(load):
    deck = load("a,b\nc,d\nb,a")
    assert (texts(deck), deck.skipped) == ([("a", "b"), ("c", "d")], ["Skipped row 3. It repeats row 1."])


def test_a_picture_is_found_beside_the_list_and_never_outside_its_folder(load, tmp_path):
    (tmp_path / "deck" / "Pets").mkdir(parents=True)
    blotches(1).save(tmp_path / "deck" / "Pets" / "Cat.PNG")
    blotches(2).save(secret := tmp_path / "secret.png")
    cells = ["pets\\cat.png", "../secret.png", secret, "C:\\secret.png", "gone.png"]
    deck = load("".join(f"{cell},{number}\n" for number, cell in enumerate(cells)), "deck/list.csv")
    assert texts(deck) == [("cat.png", "0")] and deck.pairs[0].front.picture.startswith(b"\x89PNG")
    assert ["outside the list's folder" in line for line in deck.skipped] == [True, True, True, False]


def test_a_link_does_not_lead_out_of_the_folder(load, tmp_path):
    (tmp_path / "deck").mkdir()
    blotches(2).save(tmp_path / "secret.png")
    with suppress(OSError):
        (tmp_path / "deck" / "link.png").symlink_to(tmp_path / "secret.png")
    if not (tmp_path / "deck" / "link.png").is_symlink():
        pytest.skip("this account may not make links, or this is Wine, which only pretends to")
    assert "link.png is outside" in load("link.png,a\nb,c", "deck/list.csv").skipped[0]


def test_one_picture_under_two_names_is_ambiguous(load, tmp_path):
    for name in ("a.png", "b.bmp"):
        (tmp_path / name).write_bytes(encoded(blotches(1), "PNG"))
    with pytest.raises(DeckError, match="2 rows: 1, 2"):
        load("a.png,cat\nb.bmp,dog")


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


def test_a_file_that_is_no_list_is_explained(load, tmp_path):
    with pytest.raises(DeckError, match="damaged"):
        load("dog,Hund", "list.xlsx")
    with pytest.raises(DeckError, match=r"Save it as \.xlsx"):
        load("", "list.xls")
    with pytest.raises(DeckError, match="unpacks to over"):
        load_deck(zipped(tmp_path / "large.xlsx", {"sheet": bytes(11_000_000)}))
    with pytest.raises(DeckError, match=r"no such file|file not found|cannot find"):
        load_deck(tmp_path / "missing.csv")


def test_a_saved_list_reads_back_whatever_is_in_it(load):
    pairs = [("question", "answer"), ("a, b; c", '5" | x'), ("# of legs", "x = 1"), ("שלום", "'tis")]
    assert texts(load(as_csv(pairs).decode())) == pairs


@pytest.mark.parametrize("path", example_lists(), ids=lambda path: path.stem)
def test_each_example_fills_the_largest_board(path):
    deck = load_deck(path)
    assert (len(deck.pairs), deck.skipped) == (18, [])
