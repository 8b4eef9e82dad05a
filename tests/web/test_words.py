"""A deck's words can be read on any board of a small phone, and stay as the teacher wrote them."""

import json
from pathlib import Path

import pytest

from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import Join
from tests.end_to_end.processes import serving
from tests.web.browser import COLUMNS, SCREENS, TWO_FRAMES, link_to

NOUNS = [
    "Schmetterling",
    "Eichhörnchen",
    "Geschwindigkeitsbegrenzung",
    "Krankenschwester",
    "Streichholz",
    "Kuh",
]
PAIRS = [(f"{noun} {number}", f"word {noun[:3]}{number}") for noun in NOUNS for number in range(3)]
READABLE_PX = 14
READ_CARD = Path(__file__).with_name("read_card.js").read_text(encoding="utf-8")
TRANSLATE = """() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) if (walker.currentNode.parentElement.translate) texts.push(walker.currentNode);
    for (const text of texts.filter(({ data }) => data.trim()))
        text.replaceWith(Object.assign(document.createElement('font'), { textContent: '¿' }));
}"""

pytestmark = pytest.mark.own_text(*(word for pair in PAIRS for word in pair))


@pytest.fixture
def server(tmp_path):
    with serving("--database", "none", "--deck", write_deck(tmp_path)) as started:
        yield started


def write_deck(folder):
    path = folder / "words.tsv"
    path.write_text("".join(f"{front}\t{back}\n" for front, back in [("German", "English"), *PAIRS]), "utf-8")
    return path


def start(tab, server, others, mode, cards):
    tab.open(link_to(server, "ROOM"))
    others.arrive(server.url, "Bo", Join(MatchOptions(mode, cards=cards, seconds=600), "ROOM"))
    tab.enter("Ann").ready().plays()


def read(tab, card):
    """Turn a card, and give the largest copy of its words that is on screen."""
    text = tab.turn(card)
    tab.wait(lambda: tab.page.locator(".card.up").filter(has_text=text).count(), "the flip to end")
    tab.page.evaluate(TWO_FRAMES)  # The words are measured in one frame, and enlarged in the next.
    tab.settle()
    return tab.page.evaluate(f"() => {{ {READ_CARD}\nreturn readCard({json.dumps(text)}); }}")


@pytest.mark.parametrize(
    ("mode", "cards", "screen"),
    [
        ("table", 36, (360, 640, 16)),
        pytest.param("medley", 36, (360, 640, 16), marks=pytest.mark.long),
        pytest.param("memory", 20, (360, 640, 16), marks=pytest.mark.long),
        *(pytest.param("memory", 36, screen, marks=pytest.mark.long) for screen in SCREENS.values()),
    ],
)
@pytest.mark.long
def test_a_word_that_is_turned_up_is_large_enough_and_inside_the_screen(
    server, new_tab, others, tmp_path, mode, cards, screen
):
    tab = new_tab().use_screen(*screen)
    start(tab, server, others, mode, cards)
    for card in range(0, cards, 4):
        words = read(tab, card)
        assert words["size"] >= READABLE_PX * screen[2] / 16 and words["isOnScreen"], words
        assert words["language"] == ("en" if words["text"].startswith("word") else "de")
        assert not tab.misfits()
    tab.page.screenshot(path=tmp_path / "board.png")
    if mode == "table":
        assert tab.page.evaluate(COLUMNS) == 4  # The window's 9 by 4 lies on its side.
        tab.key_to(14)
        assert tab.face_of(14)


@pytest.mark.long
def test_a_translated_page_keeps_its_cards_and_names_and_goes_on_playing(server, new_tab, others):
    tab = new_tab()
    start(tab, server, others, "memory", 8)
    text = read(tab, 0)["text"]
    tab.page.evaluate(TRANSLATE)
    clock = tab.page.locator(".clock b").inner_text()
    tab.wait(lambda: tab.page.locator(".clock b").inner_text() != clock, "the clock to move")
    assert text in tab.text and "Bo" in tab.text
    assert tab.page.locator(".progress span").first.inner_text() == "¿"  # It was not written again.
