"""Reading a host's files, and writing a deck's own file."""

from io import BytesIO
from pathlib import PurePath

import pytest
from PIL import Image, ImageChops, ImageStat

from fruitflip_decks.deck import DeckError
from fruitflip_decks.deck_file import deck_file
from fruitflip_decks.editing import edited
from fruitflip_decks.lists.languages import language_of
from fruitflip_decks.shared_deck import SharedDeck
from fruitflip_decks.spreadsheets import as_workbook
from fruitflip_decks.uploads import read_upload
from fruitflip_shared.protocol.deck_files import DeckEdits, DeckSource, PairEdit, SourceFile
from fruitflip_shared.protocol.deck_messages import CardPair, CardSide
from tests.decks.test_pictures import blotches, encoded
from tests.server.library.desk import sheets_in

AWKWARD = [
    *[("question", "answer"), ("=1+1", "+2"), ("@home", "-3"), ("007", "1/2"), ("TRUE", "1e5")],
    *[("2024-01-02", "0.10"), ("'tis", '5" | x'), ("שלום", "はい"), ("<b>", "_x0041_"), ("Total", "6")],
]


@pytest.fixture
def read(tmp_path_factory):
    def read(files, **choices):
        source = DeckSource(tuple(SourceFile(*file) for file in files), **choices)
        return read_upload(source, tmp_path_factory.mktemp("scratch"))

    return read


def picture(number):
    return encoded(blotches(number))


def texts(deck):
    return [(pair.front.text, pair.back.text) for pair in deck.pairs]


def read_back(read, deck, name):
    file = deck_file("My: deck/1", deck)
    assert file.name == name
    return read([(file.name, file.data)])[0]


@pytest.mark.parametrize("pairs", [AWKWARD, AWKWARD[1:2], [("1", "one"), ("2", "two"), ("3", "three")]])
def test_a_deck_of_words_reads_back_from_its_workbook_in_which_no_word_is_a_formula(read, pairs):
    deck = SharedDeck(tuple(CardPair(CardSide(front), CardSide(back)) for front, back in pairs), {})
    assert texts(read_back(read, deck, "My deck 1.xlsx")) == pairs
    assert len(sheets_in(deck_file("", deck).data)["Pairs"]) == len(pairs) + 1


@pytest.mark.parametrize(
    ("code", "headers"),
    [
        ("de", "Deutsch, GERMAN, allemand, de, Ger., German word, Back (de), Word (German)"),
        ("en", "English, Eng, Engl., Inglés, 英语"),
        ("es-MX", "es-MX, es_MX"),
        ("vi", "Tiếng Việt"),
        ("hi", "हिन्दी"),
        ("", ", Front, Word, id, No., UK, Roman, Lat, Port, English or German, French king, xx-MX"),
    ],
)
def test_a_header_gives_a_language_only_if_it_plainly_names_one(code, headers):
    assert {header: language_of(header) for header in headers.split(", ")} == dict.fromkeys(
        headers.split(", "), code
    )


def test_the_languages_follow_the_columns_and_outlast_edits_and_the_decks_own_file(read):
    files = [("words.csv", b"English,Indonesian,Meaning\nsum,jumlah,all\ntea,teh,drink\n")]
    assert read(files, columns=(3, 1))[0].languages == ("", "en")
    deck = edited(read(files, columns=(2, 1))[0], DeckEdits((PairEdit(2, ("Total", "6")),)))
    assert deck.languages == ("id", "en") and len(deck.pairs) == 3
    assert read_back(read, deck, "My deck 1.xlsx") == deck
    assert read([("words.txt", b"dog = Hund\ncat = Katze\n")])[0].languages == ("", "")


@pytest.mark.parametrize("with_names", [False, True])
def test_a_deck_of_pictures_reads_back_from_its_zip_with_no_second_frame(read, with_names):
    deck, _ = read(
        [("cat.jpg", picture(1)), ("Cat.png", picture(2)), ("x" * 250 + ".jpg", picture(3))],
        with_names=with_names,
    )
    again = read_back(read, deck, "My deck 1.zip")
    assert len(again.pairs) == len(deck.pairs) == 3
    for old, new in zip(deck.pairs, again.pairs, strict=True):
        assert new.back == (old.back if with_names else new.front)
        assert PurePath(new.front.text).stem.startswith(PurePath(old.front.text).stem[:50])
        cards = [
            Image.open(BytesIO(each.pictures[pair.front.picture]))
            for each, pair in ((deck, old), (again, new))
        ]
        assert max(ImageStat.Stat(ImageChops.difference(*cards)).mean) < 3


def test_a_list_finds_the_pictures_that_came_with_it_even_under_a_long_name(read):
    name = "A photograph of the old mill at the end of the lane, taken on our trip in the spring.jpg"
    rows = f"{name}\tmill\ncat.jpg\tchat\n".encode()
    deck, reading = read([(name, picture(1)), ("words.txt", rows), ("cat.jpg", picture(2))])
    assert [pair.back.text for pair in deck.pairs] == ["mill", "chat"] and len(deck.pictures) == 2
    assert not reading.notes


def test_whatever_its_name_a_file_stays_in_the_scratch_folder_and_replaces_no_other(tmp_path):
    names = [
        "../up.jpg",
        str(tmp_path / "whole.jpg"),
        "..\\up.jpg",
        "NUL.jpg",
        "UP.JPG",
        "a\0b.jpg",
        "😀" * 250 + ".jpg",
    ]
    (scratch := tmp_path / "scratch").mkdir()
    source = DeckSource(tuple(SourceFile(name, picture(number)) for number, name in enumerate(names)))
    assert len(read_upload(source, scratch)[0].pairs) == len(names) and list(tmp_path.iterdir()) == [scratch]


def test_the_host_is_offered_the_other_columns_and_can_choose_them_and_the_encoding(read):
    files = [("words.csv", "French;English;German\nété;summer;Sommer\nthé;tea;Tee\n".encode("cp850"))]
    deck, reading = read(files, columns=(3, 1), encoding="cp850")
    assert texts(deck) == [("Sommer", "été"), ("Tee", "thé")]
    assert [(column.number, column.header) for column in reading.columns] == [
        (3, "German"),
        (1, "French"),
        (2, "English"),
    ]


def test_the_host_is_offered_the_other_sheets_and_can_choose_one(read):
    files = [
        (
            "words.xlsx",
            as_workbook({name: [("front", "back"), (name, "1"), ("x", "2")] for name in ("A", "B")}),
        )
    ]
    deck, reading = read(files, sheet="B")
    assert (texts(deck)[0], reading.sheets) == (("B", "1"), ("B", "A"))


@pytest.mark.parametrize(
    "names", [(), ("a.csv", "b.csv"), ("a.zip", "b.jpg"), [f"{n}.jpg" for n in range(502)]], ids=len
)
def test_files_that_are_not_one_deck_are_refused(read, names):
    with pytest.raises(DeckError):
        read([(name, b"un,one") for name in names])
