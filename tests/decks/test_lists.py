"""Lists of pairs, as people and spreadsheets save them."""

import csv
import io
import re
from contextlib import suppress
from pathlib import Path

import msgspec
import pytest

from fruitflip_assets import example_lists
from fruitflip_decks.choices import Column, ListChoices, ListOptions
from fruitflip_decks.deck import DeckError
from fruitflip_decks.lists.languages import OWN_HEADER
from fruitflip_decks.loading import load_deck
from fruitflip_shared.record import pack
from tests.decks.test_pictures import blotches, encoded, zipped
from tests.end_to_end.processes import fruitflip

SAMPLES = Path(__file__).parent / "lists"
WORDS = [("dog", "Hund"), ("bear", "Bär"), ("good morning", "guten Morgen"), ("foot", "Fuß")]


def lines(form, pairs=WORDS):
    return "".join(form.format(*pair, number=number) for number, pair in enumerate(pairs, 1))


def texts(deck):
    return [(front.text, back.text) for front, back in deck.pairs]


SUMS = [("1+1", "2"), ("1+2", "3"), ("2+2", "4")]


@pytest.fixture
def load(tmp_path):
    def load_text(text, name="list.csv", encoding="utf-8", **options):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return load_deck(tmp_path / name, options=ListOptions(**{"language": "en"} | options))

    return load_text


def test_the_command_prints_each_pair_and_names_what_it_left_out(tmp_path):
    blotches(1).save(tmp_path / "cat.png")
    (tmp_path / "list.csv").write_text("Term,Meaning\ncat.png,cat\nhalf,\n3 + 4,\u202e7\n", "utf-8")
    done = fruitflip("deck", tmp_path / "list.csv")
    assert (done.returncode, done.stdout) == (0, "cat.png\tcat\n3 + 4\t7\n")
    assert done.stderr.splitlines() == [
        "The encoding is UTF-8.",
        'The sides are separated by ",".',
        "The fronts are column 1 (Term), and the backs are column 2 (Meaning).",
        "Left out row 1, as a title or a header.",
        "Skipped row 3. It has only one side.",
    ]


def test_the_command_takes_columns_and_an_encoding(tmp_path):
    (tmp_path / "list.csv").write_text("English;German;Czech\ncat;Katze;kočka\n", "cp1250")
    done = fruitflip("deck", tmp_path / "list.csv", "--columns", "czech,1", "--encoding", "cp1250")
    assert (done.returncode, done.stdout) == (0, "kočka\tcat\n")
    assert "Left out column 2 (German)." in done.stderr


@pytest.mark.parametrize("pairs", sorted(SAMPLES.glob("*.pairs")), ids=lambda path: path.stem)
def test_each_sample_gives_the_pairs_beside_it(pairs):
    deck = load_deck(pairs.with_suffix(""), options=ListOptions(language="en"))
    assert lines("{}\t{}\n", texts(deck)) == pairs.read_text("utf-8")


def test_the_choices_are_data_that_can_be_sent(load):
    choices = load("Unit 1\nid;English;German;Level\n1;dog;Hund;A1\n2;cat;;A1\n3;cow;Kuh;A1").choices
    assert (choices.encoding, choices.separator, choices.sheet) == ("UTF-8", ";", None)
    assert choices.columns == (Column(2, "English"), Column(3, "German"))
    assert choices.other_columns == (Column(1, "id"), Column(4, "Level"))
    reasons = [(row.number, row.reason.key) for row in choices.left_out]
    assert reasons == [(1, "list.heading"), (2, "list.heading"), (4, "list.one-side")]
    assert msgspec.msgpack.decode(pack(choices), type=ListChoices) == choices


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        (("1", "French"), 'no column "French". Choose two of these: 1 (English), 2 (German)'),
        (("2", "german"), "twice"),
    ],
)
def test_columns_that_cannot_be_used_are_explained(load, columns, message):
    with pytest.raises(DeckError, match=re.escape(message)):
        load("English,German\ndog,Hund", columns=columns)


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
        "en-GB,de-AT\n" + lines("{},{}\n"),
        lines("{number},{},{}\n") + "5,Total,4",
        lines("{number}.{} = {}\n"),
        lines("- **{}** - {}\n"),
        "en,de\n" + lines("{},{}\n"),
        "Engl.;Dt.\n" + lines("{};{}\n"),
        "ENG\tDEU\n" + lines("{}\t{}\n"),
        "angielski,niemiecki\n" + lines("{},{}\n"),
        "English,German\n" + lines("{},{}\n") + "Total:,4 words\n",
        "Name:,Ann\nNo.,English,German\n" + lines("{number},{},{}\n"),
        "word,pronunciation,meaning,example\n" + lines("{},x{number}x,{},An example {number}.\n"),
        lines("animals,{},{},https://example.org/{number}\n"),
        lines("w{number}\t{}\t/{number}a/\t{}\n"),
        lines("{}\t=\t{}\n"),
        lines("{};{}" + ";" * 16382 + "\n"),
        "# Unit 1, week 2\n" + lines("{},{}\n") + "## More; later, maybe\n",
        "dog\t\t\tHund\nbear\t\tBär\ngood morning\tguten Morgen\nfoot\t\tFuß",
        lines("{},{};"),
        lines("{}    {}\n"),
        lines("{}/////{}\n"),
        lines("{} ~ {}\n"),
        "Lesson 6: Animals\n" + lines("  •  {}: {}\n"),
        "my word,its form,translation\n" + lines("{},f{number}x,{}\n"),
        lines("{number}.\t{} - {}\n"),
        lines("- {}, {}\n"),
        "No | English | German\n--|:-:|--\n" + lines("{number} | *{}* | [{}](https://example.org)\n"),
        "#separator:Semicolon\n#columns:Note;Front;Back\n#tags:a b\n" + lines("n{number}x;<i>{}</i>;{}\n"),
        lines("{}&nbsp;\t<div>{}</div>[sound:{number}.mp3]\n"),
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
    ("encoding", "language", "pairs"),
    [
        *((encoding, "ru", WORDS) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")),
        ("cp1252", "en", WORDS),
        ("cp1250", "cs-CZ", [("cat", "kočka"), ("horse", "kůň"), ("river", "řeka"), ("bear", "medvěd")]),
        ("cp1251", "ru_RU.UTF-8", [("dog", "собака"), ("cat", "кошка"), ("house", "дом")]),
        ("cp1256", "ar", [("dog", "كلب"), ("cat", "قطة"), ("house", "بيت")]),
        ("cp932", "ja", [("dog", "犬"), ("cat", "ねこ"), ("school", "学校")]),
        ("cp950", "zh-TW", [("dog", "狗"), ("cat", "貓"), ("school", "學校")]),
    ],
)
def test_a_list_is_in_unicode_or_in_the_code_page_of_the_users_language(load, encoding, language, pairs):
    deck = load(lines("{};{}\r\n", pairs), encoding=encoding, language=language)
    assert texts(deck) == pairs
    assert any("CSV UTF-8" in remark for remark in deck.remarks) == encoding.startswith("cp")


@pytest.mark.parametrize("text", ["cat,chat\ndog,chien\n", "cat - chât\r\ndog - chien", "кот,cat\nпёс,dog\n"])
def test_a_stray_nul_gives_the_clean_list_or_is_named(load, text):
    clean = texts(load(text))
    for at in range(len(text) + 1):
        try:
            found = texts(load(f"{text[:at]}\0{text[at:]}"))
        except DeckError as error:
            found = str(error)
        assert found == clean or "NUL" in found


def test_nul_bytes_beside_a_separator_do_not_make_a_list_utf_16(load):
    with pytest.raises(DeckError, match="NUL"):
        load("cat - chât\ndog \0- \0chien\n")


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize(
    "pairs", [[("上", "下"), ("一", "二")], [("ਘਰ", "ਦਰ"), ("ਕਰ", "ਪਰ")], [("Њива", "поље"), ("пас", "куче")]]
)
def test_utf_16_is_read_even_if_its_letters_hold_the_byte_of_a_line_break(load, encoding, pairs):
    assert texts(load(lines("{},{}\n", pairs), encoding=encoding)) == pairs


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
        ("a.csv", "word 1,Wort 1\nword 2,Wort 2", [("word 1", "Wort 1"), ("word 2", "Wort 2")]),
        ("a.csv", "es,it\nich,I", [("es", "it"), ("ich", "I")]),
        (
            "a.csv",
            "salt,NaCl\na,H2O\nb,CO2\nc,O2",
            [("salt", "NaCl"), ("a", "H2O"), ("b", "CO2"), ("c", "O2")],
        ),
        ("a.csv", "dog,Hund\ntotal,gesamt", [("dog", "Hund"), ("total", "gesamt")]),
        ("a.csv", "go,went, gone\nsee,saw, seen", [("go", "went, gone"), ("see", "saw, seen")]),
        ("a.csv", '"Hi" there,Hallo\ninch,1"', [('"Hi" there', "Hallo"), ("inch", '1"')]),
        ("a.tsv", "<b>\tbold\n<br>\t&amp;", [("<b>", "bold"), ("<br>", "&amp;")]),
        ("a.txt", "#html:false\n<b>\tbold [sound:a.mp3]", [("<b>", "bold")]),
        ("a.txt", "3 - 4;-1\n5 - 2;3", [("3 - 4", "-1"), ("5 - 2", "3")]),
        ("a.txt", "3 - 4,-1\n5 - 2,3", [("3 - 4", "-1"), ("5 - 2", "3")]),
        ("a.txt", "3 + 4 =\t7\n1 - 2 =\t-1", [("3 + 4 =", "7"), ("1 - 2 =", "-1")]),
        ("a.txt", "1. Klasse = Y1\n2. Klasse = Y2", [("1. Klasse", "Y1"), ("2. Klasse", "Y2")]),
        ("a.txt", "+ = plus\n- = minus\n# = hash", [("+", "plus"), ("-", "minus"), ("#", "hash")]),
        ("a.md", "1. Mai = May Day\n3. Oktober = Unity", [("1. Mai", "May Day"), ("3. Oktober", "Unity")]),
        ("a.md", "a|b\n-|-\nx \\| y|`<p>`<br>tag", [("x | y", "<p> tag")]),
        ("a.txt", "1. Mai = May 1\n2. Juni = June 2", [("1. Mai", "May 1"), ("2. Juni", "June 2")]),
        ("a.md", "- a = b\n- c = d\n- e = f\n\n1. g = h\n2. i = j", list(zip("acegi", "bdfhj", strict=True))),
        ("a.csv", "2,x,3,=,6\n2,x,4,=,8", [("2 x 3", "6"), ("2 x 4", "8")]),
        ("a.csv", "1,one\n2,two", [("1", "one"), ("2", "two")]),
    ],
)
def test_what_only_looks_like_a_separator_or_a_header_is_kept(load, name, text, pairs):
    assert texts(load(text, name)) == pairs


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a" * 1_999_999, "one line of 1999999 letters"),
        ("dog\ncat\n", "It has no pairs"),
        ("judo\nrei\nbow, greeting", "It has no pairs"),
        ("", "It has no pairs"),
        ("3 + 4\n2 - 7\n1 + 1", "It has no pairs"),
        ("English,German", "It has no pairs"),
        ("a,b\n" * 2001, "more than 2000 rows"),
        ("a" * 2_000_001, "over 2 MB"),
        (lines("{number}.png,{number}\n", [()] * 501), "more than 500 pictures"),
    ],
    ids=lambda value: value[:20],
)
def test_a_list_with_nothing_to_use_or_over_a_limit_gets_a_message_that_names_the_cause(load, text, message):
    with pytest.raises(DeckError, match=message):
        load(text)


@pytest.mark.parametrize("error", ["#DIV/0!", "#N/A", "#VALUE!", "#NAME?"])
def test_a_formulas_error_in_a_csv_is_no_card(load, error):
    deck = load(f"dog,{error}\nfirst place,#1\ncat,{error}")
    assert texts(deck) == [("first place", "#1")]
    assert deck.skipped[0] == f"Skipped row 1. It has the spreadsheet's error {error}."


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ('"cat,Katze', "quotation mark that is not closed"),
        ("cat," + "e" * 121, "121 letters, and a card holds 120"),
        ("cat," * 50_000, "one line of 200000 letters"),
        ("cat,K\ufffdtze", "letters were lost"),
        ("Sum,12", "a total"),
    ],
    ids=lambda value: value[:12],
)
def test_one_odd_row_is_named_and_spoils_no_other(load, row, reason):
    many = [(f"word {number}", f"Wort {number}") for number in range(30)]
    deck = load(lines("{},{}\n") + row + lines('\n"{}","{}"', many))
    assert texts(deck) == WORDS + many
    [skipped] = deck.skipped
    assert skipped.startswith("Skipped row 5.") and reason in skipped


@pytest.mark.parametrize(
    "page",
    [
        "# Week 1: animals\n\nNote: learn these.\n\n" + lines("- **{}** – {}\n"),
        "---\ntitle: Words\n---\n" + lines("1. {}: {}\n"),
        lines("{number}. {} = {}\n"),
        lines("* [ ] {} - {}\n"),
        "#|A|B\n-|-|-\n1|dog|Hund\n\nB|A\n-|-\n" + lines("{1}|{0}\n", WORDS[1:]),
        "Words\n=====\n" + lines("{} - {}  \n"),
        "```\n" + lines("{},{}\n") + "```",
        lines("## Part {number}\n\n|Animal|Tier|\n|-|-|\n|{}|{}|\n\n"),
        "|Animal|Tier|\n|-|-|\n" + lines("|{}|{}|\n", WORDS[:2]) + lines("\n- {} = {}", WORDS[2:]),
    ],
)
def test_a_markdown_page_gives_its_tables_and_its_lists(load, page):
    assert texts(load(page, "page.md")) == WORDS


def test_an_anki_note_may_show_a_picture_and_a_cloze_note_is_left_out(load, tmp_path):
    blotches(1).save(tmp_path / "my cat.png")
    deck = load('#html:true\n"<img src=""my%20cat.png"">"\tcat\nA {{c1::dog}} barks\textra', "notes.txt")
    assert texts(deck) == [("my cat.png", "cat")] and deck.pairs[0].front.picture
    assert "row 3. It is a cloze note" in deck.skipped[0]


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


def test_one_picture_under_two_names_is_one_card(load, tmp_path):
    for name in ("a.png", "b.bmp"):
        (tmp_path / name).write_bytes(encoded(blotches(1), "PNG"))
    cat, kitten = load("a.png,cat\nb.bmp,kitten").pairs
    assert cat.front == kitten.front


def test_a_file_that_is_no_list_is_explained(load, tmp_path):
    with pytest.raises(DeckError, match="damaged"):
        load("dog,Hund", "list.xlsx")
    with pytest.raises(DeckError, match=r"Save it as \.xlsx"):
        load("", "list.numbers")
    with pytest.raises(DeckError, match=r"Anki package.*Notes in Plain Text"):
        load_deck(zipped(tmp_path / "words.apkg", {"collection.anki2": b""}))
    with pytest.raises(DeckError, match="unpacks to over"):
        load_deck(zipped(tmp_path / "large.xlsx", {"sheet": bytes(21_000_000)}))
    with pytest.raises(DeckError, match=r"no such file|file not found|cannot find"):
        load_deck(tmp_path / "missing.csv")


def test_a_list_that_an_earlier_version_saved_reads_back_whatever_is_in_it(load):
    pairs = [("question", "answer"), ("a, b; c", '5" | x'), ("# of legs", "x = 1"), ("שלום", "'tis")]
    pairs += [("1. a", "<br>&nbsp;"), ("2. b", "**c**"), ("Total", "6")]
    csv.writer(text := io.StringIO(), quoting=csv.QUOTE_ALL).writerows([OWN_HEADER, *pairs])
    assert texts(load("\ufeff" + text.getvalue())) == pairs


@pytest.mark.parametrize("path", example_lists(), ids=lambda path: path.stem)
def test_each_example_fills_the_largest_board(path):
    deck = load_deck(path)
    assert (len(deck.pairs), deck.skipped) == (18, [])
