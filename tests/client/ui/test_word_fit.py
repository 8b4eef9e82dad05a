"""How words are fitted on a card."""

import pytest
import regex

from fruitflip_client.ui.widgets.word_fit import LINE_HEIGHT, fit_words


def measure(line):
    return sum(1 if letter >= "\u3000" else 0.5 for letter in regex.findall(r"\X", line))


@pytest.mark.parametrize("width", [50, 70, 120])
@pytest.mark.parametrize(
    "text",
    [
        "7",
        "der Schmetterling",
        "W" * 100,
        "a b " * 25,
        "今日はとても良い天気ですね。" * 7,
        "e\u0301" * 40,
        "!?",
    ],
)
def test_words_stay_inside_the_card_and_lose_no_letter(text, width):
    size, lines = fit_words(text, width, 110, measure)
    assert max(map(measure, lines)) * size <= width + 1e-6 and len(lines) * size * LINE_HEIGHT <= 110
    assert regex.sub("[- ]", "", "".join(lines)) == text.replace(" ", "")
    assert not any(line.startswith(("\u0301", "。")) for line in lines)


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("12 x 12", ["12 x 12"]),
        ("图书馆", ["图书馆"]),
        ("der Schmetterling", ["der", "Schmetterling"]),
        ("mother-in-law", ["mother-", "in-law"]),
        ("Geschwindigkeitsbegrenzung", ["Geschwindigke-", "itsbegrenzung"]),
    ],
)
def test_a_short_text_is_one_line_and_only_a_very_long_word_is_broken(text, lines):
    assert fit_words(text, 120, 110, measure).lines == lines
