"""Runs the real game, and after each frame writes down which screen, words and buttons it showed.

Tests wait on that file and find buttons by it. All input still comes from the X server.
"""

import json
import os
import sys
from pathlib import Path

import pyglet

pyglet.options.shadow_window = False
pyglet.options.debug_gl = False

from fruitflip_client.cli import main  # noqa: E402
from fruitflip_client.ui import theme  # noqa: E402
from fruitflip_client.ui.geometry import Rect  # noqa: E402
from fruitflip_client.ui.widgets.text_field import CARET_WIDTH  # noqa: E402
from fruitflip_client.window.app import App  # noqa: E402
from fruitflip_client.window.audio import Audio  # noqa: E402
from fruitflip_client.window.canvas import WindowCanvas  # noqa: E402


def describe(app, words):
    session = app.state.connection.session
    match, view = session and session.state.match, getattr(app.screens.screen, "view", None)
    return {
        "window": app._window._window,
        "screen": type(app.screens.screen).__name__,
        "words": words,
        "buttons": {control.label: control.rect.centre for control in app.screens.controls.all},
        "match": match and match.started.match_id,
        "phase": match and match.latest.phase.name,
        "played": match and match.latest.played,
        "pairs": match and match.latest.seats[match.started.seat or 0].standing.pairs,
        "hits": match and sum(match.latest.seats[match.started.seat or 0].standing.hits),
        "cards": view and view.boards and view.boards[0].rects,
        "turns": view and view.boards and [card.turn for card in view.boards[0]._flips.cards],
        "size": app._window.get_framebuffer_size(),
        "field": view and view.field and view.field.rect,
    }


def luminance(colour):
    linear = [part / 255 / 12.92 if part <= 10 else ((part / 255 + 0.055) / 1.055) ** 2.4 for part in colour]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(first, second):
    darker, lighter = sorted(map(luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


class Probe:
    """Listens in on the canvas and the audio."""

    def __init__(self, path):
        self.path, self.written, self.composed, self.shown = path, None, None, None
        self.words, self.panels, self.sounds, self.weakest = [], [], [], (21, "")
        for kind, name in (
            (WindowCanvas, "text"),
            (WindowCanvas, "panel"),
            (WindowCanvas, "mark"),
            (Audio, "play"),
            (WindowCanvas, "compose"),
            (WindowCanvas, "present"),
            (App, "frame"),
        ):
            self.follow(kind, name)

    def follow(self, kind, name):
        method, note = getattr(kind, name), getattr(self, f"after_{name.strip('_')}")

        def followed(*arguments, **options):
            method(*arguments, **options)
            note(*arguments, **options)

        followed.__name__ = name
        setattr(kind, name, followed)

    def after_panel(self, canvas, rect, colour, radius=0, line=0, opacity=1):
        if not line and opacity > 0.8 and rect.width > CARET_WIDTH:  # A caret is no background.
            self.panels.append((rect, colour))

    def after_mark(self, canvas, centre, size, colour, corners=0, zoom=1, opacity=1):
        if size > 100:  # The disc behind the count.
            self.after_panel(canvas, Rect.around(centre, size, size), colour, opacity=opacity)

    def after_text(
        self, canvas, text, at, style=None, colour=theme.CREAM, anchor=None, width=None, opacity=1
    ):
        self.words.append(text)
        behind = next((fill for rect, fill in reversed(self.panels) if rect.holds(at)), theme.BACKDROP)
        if text and opacity >= 1:
            self.weakest = min(self.weakest, (contrast(colour, behind), text))

    def after_play(self, audio, name, volume):
        self.sounds += [name] if volume and name not in self.sounds else []

    def after_compose(self, canvas, draw):
        self.composed, self.words, self.panels = self.words, [], []

    def after_present(self, canvas):
        self.shown = self.composed

    def after_frame(self, app, seconds):
        words, self.shown = self.shown, None
        if words is None:  # This frame drew nothing.
            return
        state = json.dumps(describe(app, words) | {"weakest": self.weakest, "sounds": self.sounds})
        if state != self.written:
            self.written = state
            self.path.with_suffix(".part").write_text(self.written)
            os.replace(self.path.with_suffix(".part"), self.path)


if __name__ == "__main__":
    Probe(Path(sys.argv.pop(1)))
    sys.exit(main())
