"""Every screen of the window takes its text from the catalogue. The `start` fixture checks each frame."""

import ast
from pathlib import Path

import pytest

import fruitflip_client
from fruitflip_client.ui.lobby.pages import LobbyScreen
from fruitflip_client.ui.menu.home import MenuScreen
from fruitflip_client.ui.screen.base import Screen
from fruitflip_client.ui.widgets import theme
from fruitflip_shared.conclusions import result
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.text.catalogue import language
from fruitflip_shared.text.languages import PSEUDO
from fruitflip_shared.text.sentence import Sentence
from tests.client.ui.tours import tour_every_screen
from tests.pseudo_language import ENGLISH_LITERAL, uncatalogued

CLIENT = Path(fruitflip_client.__file__).parent


def kinds_of(screen):
    """Give a class of screen's subclasses, at any depth."""
    return {kind for child in screen.__subclasses__() for kind in (child, *kinds_of(child))}


def test_every_screen_is_drawn_and_checked(start, store):
    """A new screen fails this test until the tour visits it."""
    visits = list(tour_every_screen(start, store))
    assert {kind for _, ui in visits for kind in ui.shown} == kinds_of(Screen) - {LobbyScreen}


def english_literals(source):
    """Give a module's strings that look like English, apart from descriptions and the names of its types."""
    nodes = list(ast.walk(ast.parse(source)))
    descriptions = {node.value for node in nodes if isinstance(node, ast.Expr)}
    names = {node.name for node in nodes if isinstance(node, ast.ClassDef)}
    names |= {node.id for node in nodes if isinstance(node, ast.Name)}
    strings = {node.value for node in nodes if isinstance(node, ast.Constant) and node not in descriptions}
    return {text for text in strings - names if isinstance(text, str) and ENGLISH_LITERAL.search(text)}


def test_no_english_is_written_even_in_a_dialog_or_a_toast_that_no_test_opens():
    paths = [
        *(CLIENT / "ui").rglob("*.py"),
        CLIENT / "wording.py",
        *Path(result.__file__).parent.glob("*.py"),
    ]
    found = {
        (path.name, text) for path in paths for text in english_literals(path.read_text(encoding="utf-8"))
    }
    assert found == {("base.py", "Fruit"), ("theme.py", theme.FONT)}  # The logo, and the font's name.


@pytest.mark.parametrize("literal", ["Hello", "Fruit", "PAUSED", "Ann wins", "Anna", "lobby.start", "3 s"])
def test_english_on_a_screen_is_found(start, monkeypatch, request, literal):
    ui = start()
    monkeypatch.setattr(MenuScreen, "draw", lambda _, canvas: canvas.text(literal, (1, 1), colour=theme.INK))
    ui.frame()
    assert uncatalogued(ui.shown.pop(MenuScreen), request) == [literal]


def test_english_from_the_server_is_found(start, monkeypatch, request):
    def sentence(key, **gaps):
        return Sentence("From the server.", "no.such-key")

    monkeypatch.setattr(result, "sentence", sentence)
    ui = start(command="play", options=MatchOptions("fruit", 1, seconds=10))
    ui.sees("From the server.")
    assert "From the server." in uncatalogued(ui.shown.pop(type(ui.screen)), request)


def test_names_codes_links_and_paths_are_no_misses(request, tmp_path):
    own = ("Ann", "[bot] Bo", "K7XQ2M", "http://here:1/#K7XQ2M", tmp_path / "a" / "b.toml")
    assert not uncatalogued({language(PSEUDO).tr("headline.win", name=text) for text in own}, request)
