"""Every screen of the page takes its text from the catalogue. The `new_tab` fixture checks each text."""

import re
from html import unescape
from types import SimpleNamespace

import pytest

from fruitflip_server.web.language_script import HOST_SENTENCES, WINDOW_SENTENCES
from fruitflip_server.web.static import FOLDER
from fruitflip_server.web.status import BOARDS, StatusPage
from fruitflip_shared.game.modes import MODES, settings_for
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.names import Player
from fruitflip_shared.protocol.listings import LiveMatch, Ranking, RankingRow
from fruitflip_shared.text.languages import PSEUDO
from tests.pseudo_language import ENGLISH_LITERAL, uncatalogued
from tests.web import hosts
from tests.web.browser import link_to

SCRIPTS = {path: path.read_text(encoding="utf-8") for path in FOLDER.rglob("*.js")}
SKIPPED = r"/\*.*?\*/|//[^\n]*|Error\([^\n]*"  # Comments, and errors that only a programmer reads.
STRING = re.compile(rf"""{SKIPPED}|"([^"\n]*)"|`([^`]*)`""", re.DOTALL)
PLANT = """() => {
    document.querySelector('#screen h1').append('In a heading');
    document.querySelector('#screen button').ariaLabel = 'In a label';
}"""


@pytest.mark.long
def test_every_screen_is_shown_and_checked_and_english_on_one_is_found(server, new_tab, request):
    """A new screen fails this test until it is visited here."""
    tab, visited = new_tab().open(link_to(server)), set()

    def sees(screen, words):
        tab.wait(lambda: any(words in text for text in tab.texts.values()), repr(words))
        visited.add(screen)

    sees("Welcome", "Your name")
    tab.enter("Ann")
    sees("Connecting", "Connecting…")
    sees("Lobby", "Pick a game")
    tab.press("Start a party")
    sees("Setup", "Create party")
    link = hosts.create_party(tab)
    sees("Projector", "Start round 1")
    tab.press("Controls")
    sees("Controls", "End party")
    tab = new_tab().open(link).enter("Cy")
    sees("Party", "will start round 1")
    tab = new_tab().open(link_to(server)).enter("Bo")
    for label in ("Invite a friend", "Got it"):
        tab.press(label)
    sees("Room", "Play a bot for now")
    for label in ("Play a bot for now", "Easy"):
        tab.press(label)
    sees("Match", "face down")
    visited.add("Practice")  # It takes a whole board to get there, so `test_lessons.py` visits it.
    assert visited == set(re.findall(r"class (\w+)Screen\b", "".join(SCRIPTS.values())))

    tab.page.evaluate(PLANT)
    tab.wait(lambda: "In a label" in tab.texts, "the label")
    assert uncatalogued(tab.texts, request) == ["In a heading", "In a label"]
    del tab.texts["In a heading"], tab.texts["In a label"]


def test_no_english_is_written_even_in_a_dialog_or_a_toast_that_no_test_opens():
    protocol_names = set(re.findall(r"\w+", SCRIPTS[FOLDER / "generated.js"]))
    found = {
        text
        for path, source in SCRIPTS.items()
        for text in map("".join, STRING.findall(source))
        if path.name != "generated.js" and ENGLISH_LITERAL.search(text) and text not in protocol_names
    }
    assert found <= {"Fruit", "Escape", "Tab", "Enter", "Content-Type"}  # The logo, three keys and a header.


def test_no_page_asks_for_a_sentence_that_it_is_not_sent():
    for path, source in SCRIPTS.items():
        unsent = (
            WINDOW_SENTENCES
            if "host" in path.relative_to(FOLDER).parts
            else (*WINDOW_SENTENCES, HOST_SENTENCES)
        )
        assert not [
            key for key in re.findall(r"""["`]([a-z-]+\.[a-z$-]+)""", source) if key.startswith(unsent)
        ]


def test_the_style_sheets_add_no_words():
    sheets = "".join(path.read_text(encoding="utf-8") for path in FOLDER.rglob("*.css"))
    assert not re.findall(r"""\bcontent:[^;"']*["'][^"'\\]*[A-Za-z].*""", sheets)


@pytest.mark.parametrize("public_url", [None, "http://example.test/"])
@pytest.mark.parametrize("is_busy", [False, True])
def test_every_table_of_the_front_page_is_from_the_catalogue(request, public_url, is_busy):
    players = (Player("Ann", False), Player("Bo", True))
    live = [(LiveMatch("ROOM", settings_for(MatchOptions(mode)), players), 60) for mode in MODES]
    summary = SimpleNamespace(title="Ann", players=2, live_matches=1, public_matches=live if is_busy else [])
    rankings = [Ranking(board, (RankingRow(players[0], "1234", 10, False),), None) for board in BOARDS]
    page = StatusPage(summary, rankings, PSEUDO).whole(public_url)
    assert not uncatalogued(re.split(r"<style>[^<]*|<[^>]*>", unescape(page)), request)
