"""The window's special cases for macOS. They follow pyglet's source, and have not been run there."""

import signal
from contextlib import suppress
from importlib import import_module
from typing import Any

import pyglet

from fruitflip_client.ui.widgets import theme

TIMER_SECONDS = 1 / 120  # With no interval, pyglet's loop for M1 chips would spin.
QUIT_ITEM = 2  # In pyglet's application menu.
MAY_FILL_SCREEN = 1 << 7  # NSWindowCollectionBehaviorFullScreenPrimary.
FILLS_SCREEN = 1 << 14  # NSWindowStyleMaskFullScreen.
SHORTCUT_LETTERS = "acmpqrsvx"
NO_WIDTH = r"[\p{Cf}\p{Mn}\p{Me}\p{Default_Ignorable_Code_Point}]+"


def density(screen: Any) -> float:
    """Give 1, since macOS measures screens in the same points as windows."""
    return 1


def mend(window: Any) -> None:
    """Work around pyglet's faults on macOS."""
    fonts = import_module("pyglet.font.quartz")
    choose_bold(fonts.QuartzFont)
    skip_letters_of_no_width(fonts.QuartzGlyphRenderer)
    read_letters_by_place(import_module("pyglet.window.cocoa.pyglet_view"))
    allow_empty_clipboard(window)
    window.draw = lambda seconds: None  # The timer would call it.


def choose_bold(font_class: Any) -> None:
    """Ask for the bold font by its full name. Among fonts that a program has added, pyglet ignores weight."""
    make = font_class.__init__

    def make_by_full_name(font: Any, name: str, size: float, weight: str = "normal", **options: Any) -> None:
        """Make a font."""
        make(
            font, f"{name} Bold" if (name, weight) == (theme.FONT, "bold") else name, size, weight, **options
        )

    font_class.__init__ = make_by_full_name


def skip_letters_of_no_width(renderer_class: Any) -> None:
    """Draw nothing for a joiner or a stray accent. Pyglet would ask for a bitmap of width 0, and crash."""
    import regex

    render = renderer_class.render
    renderer_class.render = lambda renderer, text: (
        renderer.font._zero_glyph if regex.fullmatch(NO_WIDTH, text) else render(renderer, text)
    )


def read_letters_by_place(view_module: Any) -> None:
    """Recognise the game's letter keys by their position, on a layout whose letters are not Latin."""
    codes, read = import_module("pyglet.libs.darwin.quartzkey"), view_module.getSymbol
    by_place = {getattr(codes, f"QZ_{letter}"): ord(letter) for letter in SHORTCUT_LETTERS}
    view_module.getSymbol = lambda event: read(event) or by_place.get(event.keyCode())


def allow_empty_clipboard(window: Any) -> None:
    """Paste nothing from a clipboard that has never been used. Pyglet fails on its missing list of types."""
    paste = window.get_clipboard_text

    def paste_if_any() -> str:
        """Give the clipboard's text."""
        with suppress(AttributeError):
            return str(paste())
        return ""

    window.get_clipboard_text = paste_if_any


def set_full_screen(window: Any, is_on: bool) -> None:
    """Use the system's own full screen, as the green button does. Pyglet's has no menu or Cmd-Q."""
    native = window._nswindow
    native.setCollectionBehavior_(MAY_FILL_SCREEN)
    if bool(native.styleMask() & FILLS_SCREEN) != is_on:
        native.toggleFullScreen_(None)


def run_event_loop(window: Any) -> None:
    """Run until the game quits. Cmd-Q and signals would end the process without leaving the server."""
    runtime, loop = import_module("pyglet.libs.darwin.cocoapy.runtime"), pyglet.app  # That sets signals too.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.exit())
    with suppress(AttributeError):
        menu = runtime.ObjCClass("NSApplication").sharedApplication().mainMenu().itemAtIndex_(0).submenu()
        menu.itemAtIndex_(QUIT_ITEM).setAction_(runtime.get_selector("performClose:"))
    loop.run(TIMER_SECONDS)
