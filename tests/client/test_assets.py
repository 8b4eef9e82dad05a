"""The pictures and sounds that ship with the game."""

import wave
from array import array
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageStat

from fruitflip_assets import faces, sound
from fruitflip_client.ui.widgets.devices import Sound


def test_there_are_18_faces_of_two_by_three_that_differ_without_colour():
    images = [Image.open(BytesIO(face)) for face in faces()]
    assert [image.size for image in images] == [(300, 450)] * 18
    greys = [image.convert("L").resize((40, 60)) for image in images]
    assert min(ImageStat.Stat(ImageChops.difference(*pair)).mean[0] for pair in combinations(greys, 2)) > 15


@pytest.mark.parametrize("name", Sound)
def test_every_sound_is_short_audible_unclipped_and_ends_in_silence(name):
    with wave.open(BytesIO(sound(name))) as file:
        samples = array("h", file.readframes(file.getnframes()))
        assert len(samples) / file.getframerate() < 1.2
    assert 3000 < max(map(abs, samples)) < 30000 and abs(samples[-1]) < 50
