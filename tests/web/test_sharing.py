"""A guest plays with the host's deck."""

import pytest

from fruitflip_assets import picture
from fruitflip_decks.deck import Deck, Pair, Side
from fruitflip_decks.deck_file import deck_file
from fruitflip_decks.sharing import to_share
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import Join
from tests.end_to_end.processes import serving
from tests.web.browser import link_to

PAIRS = [
    Pair(Side("IMG_1.png", picture("faces/owl")), Side("بومة صغيرة")),
    Pair(Side("Geschwindigkeitsbegrenzung"), Side("<img src=x onerror=alert(1)>")),
    Pair(Side("wow " * 20 + "end"), Side("morning")),
]
WORDS = {side.text for pair in PAIRS for side in pair if side.picture is None}
OVERFLOWING = """[...document.querySelectorAll('.words > *')].filter((words) => {
    const range = document.createRange();
    range.selectNodeContents(words);
    const [text, card] = [range, words.closest('.card')].map((one) => one.getBoundingClientRect());
    const isTooWide = text.left < card.left || text.right > card.right;
    return isTooWide || text.top < card.top || text.bottom > card.bottom;
}).map((words) => words.textContent)"""
LINES = "(words) => Math.round(words.offsetHeight / parseFloat(getComputedStyle(words).lineHeight))"
DIRECTIONS = "[...document.querySelectorAll('.words > *')].map((one) => getComputedStyle(one).direction)"
IS_PICTURE_WHOLE = """() => {
    const canvas = document.querySelector('.card canvas');
    const [picture, card] = [canvas, canvas.parentElement].map((one) => one.getBoundingClientRect());
    return picture.width <= card.width + 0.5 && picture.height <= card.height + 0.5;
}"""
MIDDLE_ALPHA = "document.querySelector('.card canvas').getContext('2d').getImageData(150, 225, 1, 1).data[3]"


@pytest.mark.own_text(*WORDS)
@pytest.mark.long
def test_a_phone_shows_the_hosts_words_and_picture_and_gets_them_again_after_a_reload(
    tmp_path, new_tab, others
):
    file = deck_file("Words", to_share(Deck("Words", PAIRS)))
    (deck := tmp_path / file.name).write_bytes(file.data)
    with serving("--database", "none", "--deck", deck) as server:
        others.arrive(server.url, "Ann", Join(MatchOptions("memory", 2, 300, 8), "ROOM"))
        phone = new_tab().open(link_to(server, "ROOM")).enter("Bo").ready()
        phone.plays()
        names = [phone.turn(card) for card in range(8)]
        assert {*WORDS, "picture of بومة صغيرة"} < set(names) and "IMG_1" not in phone.page.content()
        phone.page.reload()
        phone.plays()
        take_every_pair(phone, names)
        phone.wait(lambda: phone.page.locator(".card.up").count() == 8, "every card to be up")
        phone.passes_axe()
        assert all(label.startswith("Card ") for label in phone.cards)
        assert not phone.page.evaluate(OVERFLOWING) and not phone.page.locator(".card img").count()
        assert phone.page.locator(".words > *", has_text="morning").evaluate(LINES) == 1
        assert sorted(phone.page.evaluate(DIRECTIONS)) == ["ltr"] * 4 + ["rtl"]
        assert phone.page.evaluate(MIDDLE_ALPHA) == 255 and phone.page.evaluate(IS_PICTURE_WHOLE)


def take_every_pair(tab, names):
    """Turn each card that is left, and then its twin. The one pair that is not the host's is alike."""
    twins = {front.text: back.text for front, back in PAIRS} | {"picture of بومة صغيرة": "بومة صغيرة"}
    twins |= {back: front for front, back in twins.items()}
    for card, name in reversed(list(enumerate(names))):
        if "matched" not in tab.cards[card]:
            tab.turn(card)
            tab.turn(names.index(twins.get(name, name)))
