"""Names that look alike or blank, and the mark on a bot's."""

import subprocess
import sys

import pytest
from confusable_homoglyphs.confusables import confusables_data

from fruitflip_shared.names import Player, check_name, check_new_name, likeness

HEART, ALI, SAM = "\u2764\ufe0f", "\u0639\u0644\u06cc", "\u0938\u0948\u092e"


@pytest.mark.parametrize(
    ("name", "twin"),
    [
        ("Sam", "Sam\ufe0f"),
        ("Sam", "S\u034fam\u2800"),
        ("Sam", "Sam\u3164"),
        ("Sam", "Ѕаm"),
        ("Sam", "ＳＡＭ"),
        ("Sam", "Sarn"),
        ("Ian", "ian"),
        ("Olly", "0I1y"),
        ("Zo\u00eb", "Zo\u0451"),
        ("Вера", "вера"),
        ("Вера", "Bepa"),
        ("Жюль", "ЖЮЛЬ"),
    ],
)
def test_names_that_look_alike_are_one_name(name, twin):
    assert likeness(name) == likeness(twin)


def test_names_that_look_different_are_different():
    names = ["Sam", "Sam (2)", "Pam", "Zoe", "Zoë", "Вера", "Вика", "太郎", "次郎", HEART, ALI, SAM]
    assert len({likeness(check_new_name(name)) for name in names}) == len(names)


def test_the_short_table_for_ascii_agrees_with_unicodes_data():
    for letter in map(chr, range(33, 127)):
        for other in (link["c"] for link in confusables_data.get(letter, ()) if link["c"].isascii()):
            assert likeness(letter) == likeness(other), letter


@pytest.mark.parametrize("name", ["\u2800", "\u3164 \u115f", "\ufe0f", "\u0301", "\uffa0"])
def test_a_blank_name_cannot_be_chosen_but_a_stored_one_still_opens(name):
    with pytest.raises(ValueError, match="can be seen"):
        check_new_name(name)
    assert Player(check_name(name), False).name == name


def test_an_ascii_name_loads_no_unicode_data():
    program = (
        "import sys; from fruitflip_shared.names import *; likeness(check_new_name('Sam'));"
        "assert not {'regex', 'confusable_homoglyphs'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_bot_is_marked_unless_its_name_begins_by_saying_so():
    labels = [Player(name, True).label for name in ("Magnus", "Abbot", "Perfect bot (2)")]
    assert labels == ["[bot] Magnus", "[bot] Abbot", "Perfect bot (2)"] and Player("Bo", False).label == "Bo"
