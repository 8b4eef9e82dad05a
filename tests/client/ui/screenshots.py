"""Saves a picture of each stop of the window's tours, in each language, for a translator to check.

It needs a display: `SCREENSHOTS=FOLDER xvfb-run scripts/test tests/client/ui/screenshots.py -k de`.
"""

import os
from contextlib import closing
from pathlib import Path

import pyglet
import pytest
from PIL import Image

from fruitflip_client.languages.drawable import window_languages
from fruitflip_client.window.startup import open_window
from tests.client.ui.measuring import MeasuringCanvas
from tests.client.ui.tours import tour_every_screen, tour_more_states


@pytest.fixture(scope="module")
def window():
    with closing(open_window()) as opened:
        opened.flip = lambda: None  # So that a frame stays where it can be read.
        yield opened


@pytest.mark.parametrize("code", window_languages())
@pytest.mark.parametrize("part", [1, 2])
def test_save(open_ui, store, window, tmp_path, code, part):
    from fruitflip_client.window.canvas import WindowCanvas  # Importing it needs a window.

    def start(world=None, **options):
        return open_ui(MeasuringCanvas(set()), world, language=code, **options)

    canvas, folder = WindowCanvas(window), Path(os.environ.get("SCREENSHOTS", tmp_path), code)
    folder.mkdir(parents=True, exist_ok=True)
    tour = tour_every_screen(start, store) if part == 1 else tour_more_states(start)
    for number, (name, ui) in enumerate(tour, 1):
        canvas.compose(ui.screens._draw)
        canvas.present()
        pixels = pyglet.image.get_buffer_manager().get_color_buffer().get_image_data().get_bytes("RGBA")
        picture = Image.frombytes("RGBA", window.get_framebuffer_size(), pixels, "raw", "RGBA", 0, -1)
        picture.convert("RGB").save(folder / f"{part}{number:02}-{name}.png", compress_level=1)
