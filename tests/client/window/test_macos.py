"""The special cases for macOS. Pyglet's own code for it runs here, over stand-ins for Apple's libraries."""

import signal
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import pyglet
import pytest

from fruitflip_client.errors import UserError
from fruitflip_client.file_picker import pick_deck
from fruitflip_client.ui.widgets import theme
from fruitflip_client.window import macos

PYGLET = Path(pyglet.__file__).parent
STAND_INS = (
    "pyglet.libs.darwin",
    "pyglet.libs.darwin.cocoapy.runtime",
    "pyglet.font.harfbuzz",
    "pyglet.window.cocoa",
    "pyglet.window.cocoa.pyglet_textview",
)


def pyglets(name):
    """Run one of pyglet's modules afresh, so that what a test changes in it is forgotten."""
    module = type(sys)(f"pyglet.{name}")
    module.__package__, path = module.__name__.rpartition(".")[0], PYGLET / f"{name.replace('.', '/')}.py"
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    return module


@pytest.fixture
def apple(monkeypatch):
    """Give the stand-in for the package through which pyglet calls macOS."""
    monkeypatch.setattr(pyglet.options, "shadow_window", False)
    pytest.importorskip("pyglet.font.base", exc_type=ImportError)
    pytest.importorskip("pyglet.window.key", exc_type=ImportError)
    for name in STAND_INS:
        monkeypatch.setitem(sys.modules, name, MagicMock())
    sys.modules["pyglet.font.harfbuzz"].harfbuzz_available.return_value = False
    monkeypatch.setitem(sys.modules, "pyglet.libs.darwin.quartzkey", pyglets("libs.darwin.quartzkey"))
    return sys.modules["pyglet.libs.darwin"]


@pytest.fixture
def quartz(apple):
    """Give pyglet's fonts, with the game's two filed as it files them: by family, and by full name."""
    module, regular, bold = pyglets("font.quartz"), {0: ("regular", b"")}, {2: ("bold", b"")}
    module.c_void_p = lambda pointer: pointer
    module.ct.CTFontCreateWithGraphicsFont = lambda face, *rest: face
    module.QuartzFont._loaded_CGFont_table = {theme.FONT: regular | bold, "Source Sans Pro Bold": bold}
    return module


def test_bold_is_chosen(quartz):
    def face(weight):
        return quartz.QuartzFont(theme.FONT, 12, weight=weight, italic=False, stretch=False, dpi=96).ctFont

    assert face("bold") == "regular"
    macos.choose_bold(quartz.QuartzFont)
    assert (face("normal"), face("bold")) == ("regular", "bold")


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("👩\u200d🚀", ["👩", "🚀"]),
        ("❤\ufe0f\u200d🔥", ["❤\ufe0f", "🔥"]),
        ("a\u200c\u0301b", ["a", "b"]),
        ("\u0301e\u0301", ["e\u0301"]),
    ],
)
def test_no_bitmap_is_asked_for_what_has_no_width(quartz, name, drawn):
    asked = []
    quartz.QuartzGlyphRenderer.render = lambda renderer, text: asked.append(text)
    macos.skip_letters_of_no_width(quartz.QuartzGlyphRenderer)
    font = quartz.QuartzFont(theme.FONT, 12, dpi=96)
    font._glyph_renderer, font._zero_glyph = quartz.QuartzGlyphRenderer(font), object()
    glyphs, _ = font.get_glyphs(name)
    assert asked == drawn and len(glyphs) == len(name)


def test_letter_keys_are_known_by_their_place_only_where_they_are_not_latin(apple):
    from pyglet.window import key

    from fruitflip_client.ui.widgets.keys import Key

    def symbol(code, letter):
        return view.getSymbol(
            SimpleNamespace(keyCode=lambda: code, charactersIgnoringModifiers=lambda: letter)
        )

    apple.cocoapy.cfstring_to_string = str
    view = pyglets("window.cocoa.pyglet_view")
    assert symbol(0x23, "з") is None
    macos.read_letters_by_place(view)
    assert (symbol(0x23, "з"), symbol(0x00, "ф"), symbol(0x0C, "a")) == (
        key.P,
        key.A,
        key.A,
    )  # AZERTY's last.
    assert set(macos.SHORTCUT_LETTERS.upper()) == {one.name for one in Key if len(one.name) == 1}


@pytest.mark.parametrize(("was_on", "is_on"), [(False, True), (True, False), (True, True), (False, False)])
def test_full_screen_is_the_systems_own_and_allows_for_the_green_button(was_on, is_on):
    window = MagicMock()
    window._nswindow.styleMask.return_value = 0b1111 | was_on << 14
    macos.set_full_screen(window, is_on)
    assert window._nswindow.toggleFullScreen_.call_count == (was_on != is_on)
    assert not window.set_fullscreen.called


def test_cmd_q_closes_the_window_and_a_signal_ends_the_loop(apple, monkeypatch):
    handlers, loop, runtime = {}, MagicMock(), sys.modules["pyglet.libs.darwin.cocoapy.runtime"]
    monkeypatch.setattr(signal, "signal", handlers.__setitem__)
    monkeypatch.setattr(pyglet, "app", loop)
    runtime.get_selector = str
    macos.run_event_loop(MagicMock())
    menu = runtime.ObjCClass().sharedApplication().mainMenu().itemAtIndex_().submenu()
    menu.itemAtIndex_().setAction_.assert_called_once_with("performClose:")
    handlers[signal.SIGTERM](signal.SIGTERM, None)
    assert loop.exit.called and loop.run.call_args.args[0] > 0


def test_cancelling_the_file_picker_is_no_failure(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setitem(sys.modules, "crossfiledialog", picker := MagicMock())
    picker.open_file.side_effect = RuntimeError("execution error: User canceled. (-128)")
    assert pick_deck(is_folder=False) is None
    picker.open_file.side_effect = RuntimeError("execution error: Not authorised. (-1743)")
    with pytest.raises(UserError, match="No file picker"):
        pick_deck(is_folder=False)


def test_an_empty_clipboard_pastes_nothing():
    window = SimpleNamespace(get_clipboard_text=lambda: None.containsObject_)
    macos.allow_empty_clipboard(window)
    assert window.get_clipboard_text() == ""
