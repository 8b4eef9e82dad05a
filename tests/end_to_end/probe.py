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
from fruitflip_client.window import pacing  # noqa: E402
from fruitflip_client.window.app import App  # noqa: E402
from fruitflip_client.window.audio import Audio  # noqa: E402
from fruitflip_client.window.canvas import WindowCanvas  # noqa: E402

FRAME_RATE = 12  # With no GPU, a window at the display's rate takes a whole core from the other tests.


def describe(app, words):
    session = app.state.connection.session
    match, view = session and session.state.match, getattr(app.screens.screen, "view", None)
    return {
        "window": getattr(app._window, "_window", None),  # Only X11 has it.
        "origin": app._window.get_location() if sys.platform == "win32" else None,
        "screen": type(app.screens.screen).__name__,
        "words": words,
        "is_animated": app.screens.screen.is_animated,
        "buttons": {control.label: control.rect.centre for control in reversed(app.screens.controls.all)},
        "match": match and match.started.match_id,
        "phase": match and match.latest.phase.name,
        "played": match and match.latest.played,
        "pairs": match and match.latest.seats[match.started.seat or 0].scorecard.pairs,
        "hits": match and sum(match.latest.seats[match.started.seat or 0].scorecard.hits),
        "melons": match and match.latest.seats[match.started.seat or 0].scorecard.hits[-1],
        "cards": view and view.boards and view.boards[0].rects,
        "turns": view and view.boards and [card.turn for card in view.boards[0].cards],
        "faces": view and view.boards and [card.face for card in view.boards[0].cards],
        "taken": match
        and [up.card for board in match.latest.boards for up in board.up if up.taker is not None],
        "size": app._window.get_framebuffer_size(),
        "field": view and view.field and view.field.rect,
    }


class Probe:
    """Listens in on the canvas and the audio."""

    def __init__(self, path):
        self.path, self.written, self.composed, self.shown = path, None, None, None
        self.words, self.sounds = [], []
        for kind, name in (
            (WindowCanvas, "text"),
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

    def after_text(self, canvas, text, *arguments, **options):
        self.words.append(text)

    def after_play(self, audio, name, volume):
        self.sounds += [name] if volume and name not in self.sounds else []

    def after_compose(self, canvas, draw):
        self.composed, self.words = self.words, []

    def after_present(self, canvas):
        self.shown = self.composed

    def after_frame(self, app, seconds):
        words, self.shown = self.shown, None
        if words is None:  # This frame drew nothing.
            return
        state = json.dumps(describe(app, words) | {"sounds": self.sounds})
        if state != self.written:
            self.written = state
            self.path.with_suffix(".part").write_text(self.written)
            os.replace(self.path.with_suffix(".part"), self.path)


if __name__ == "__main__":
    pacing.USUAL_REFRESH_RATE = FRAME_RATE
    Probe(Path(sys.argv.pop(1)))
    sys.exit(main())
