"""Figures are written in the reader's way, and other text is left alone."""

import pytest

from fruitflip_shared.record import convert, pack, unpack_array
from fruitflip_shared.text.catalogue import Language, language
from fruitflip_shared.text.languages import ENGLISH
from fruitflip_shared.text.notation import Figure, notation_of
from fruitflip_shared.text.sentence import Sentence, sentence

TIMES, MINUS = "\N{MULTIPLICATION SIGN}", "\N{MINUS SIGN}"
FIGURES = (12.0, -0.5, 12345, f"{TIMES}2.5", "75%")


@pytest.mark.parametrize(
    ("code", "written"),
    [
        ("en", f"12.0 {MINUS}0.5 12345 {TIMES}2.5 75%"),
        ("de", f"12,0 {MINUS}0,5 12345 {TIMES}2,5 75\xa0%"),
        ("ar", f"12.0 {MINUS}0.5 12345 {TIMES}2.5 75%"),
        ("tr", f"12,0 {MINUS}0,5 12345 {TIMES}2,5 %75"),
    ],
)
def test_a_figure_has_the_languages_marks_and_the_usual_digits(code, written):
    assert " ".join(map(notation_of(code).write, FIGURES)) == written


def test_a_sent_figure_is_rewritten_but_a_name_that_looks_like_one_is_not():
    sent = sentence("result.spoken-score", name="1.5", score=Figure(1.5))
    received = convert(unpack_array(pack(sent), 8), Sentence)
    with_commas = Language("de", language(ENGLISH).forms, "n != 1")
    assert (received.english, received.in_language(with_commas)) == ("1.5: 1.5.", "1.5: 1,5.")
