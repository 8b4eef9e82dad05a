"""The browser client's generated files are those that their scripts would write today."""

import runpy
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageStat

import pack_for_web
from fruitflip_assets import picture


def test_generated_js_is_current():
    generator = runpy.run_path(Path(__file__).parents[2] / "scripts" / "generate_web.py")
    written = generator["TARGET"].read_text(encoding="utf-8")
    assert written == generator["source"](), "run python scripts/generate_web.py"


def test_the_sounds_the_icon_and_the_hills_are_current():
    assert (pack_for_web.WEB / "sounds.wav").read_bytes() == pack_for_web.sounds()
    assert (pack_for_web.WEB / "icon.png").read_bytes() == picture("icon")
    with Image.open(pack_for_web.WEB / "hills.webp") as stored:
        assert stored.tobytes() == pack_for_web.hills().tobytes()


@pytest.mark.parametrize(
    ("name", "draw"),
    [("pictures.webp", pack_for_web.sheet), ("small_pictures.webp", pack_for_web.small_sheet)],
)
def test_each_sheet_shows_todays_pictures(name, draw):
    with Image.open(pack_for_web.WEB / name) as stored:
        sheets = [sheet.convert("RGBa").reduce(16) for sheet in (stored, draw())]
    assert sheets[0].size == sheets[1].size
    assert max(high for _, high in ImageStat.Stat(ImageChops.difference(*sheets)).extrema) < 16
