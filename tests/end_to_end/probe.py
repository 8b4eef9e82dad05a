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
from fruitflip_client.window.app import App  # noqa: E402
from fruitflip_client.window.kit.canvas import Canvas  # noqa: E402


def describe(app, words):
    session = app.shell.visit.session if app.shell.visit else None
    play, view = session and session.play, getattr(app.screen, "view", None)
    return {
        "window": app._window._window,
        "screen": type(app.screen).__name__,
        "words": words,
        "buttons": {control.label: control.rect.centre for control in app.controls.all},
        "match": play and play.started.match_id,
        "phase": play and play.latest.phase.name,
        "played": play and play.latest.played,
        "pairs": play and play.latest.seats[play.started.seat or 0].standing.pairs,
        "hits": play and sum(play.latest.seats[play.started.seat or 0].standing.hits),
        "cards": view and view.boards and view.boards[0].places,
        "turns": view and view.boards and [card.turn for card in view.boards[0]._flips.cards],
        "field": view and view.field and view.field.rect,
    }


def watch(path):
    draw, text, words, written = App._draw, Canvas.text, [], [None]

    def noting_text(canvas, line, *arguments, **options):
        words.append(line)
        text(canvas, line, *arguments, **options)

    def noting_draw(app, canvas):
        words.clear()
        draw(app, canvas)
        described[:] = [json.dumps(describe(app, words))]

    def noting_frame(app, seconds):
        frame(app, seconds)
        if described != written:  # Only now, after the flip, is it on the screen.
            written[:] = described
            path.with_suffix(".part").write_text(written[0])
            os.replace(path.with_suffix(".part"), path)

    frame, described = App.frame, [None]
    App._draw, App.frame, Canvas.text = noting_draw, noting_frame, noting_text


if __name__ == "__main__":
    watch(Path(sys.argv.pop(1)))
    sys.exit(main())
