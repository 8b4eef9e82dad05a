"""Packs our pictures into one sheet and our sounds into one file, so that a browser makes two requests.

Run as `python assets/pack_for_web.py`, and then `python scripts/generate_web.py`.
"""

import wave
from array import array
from io import BytesIO
from math import ceil
from pathlib import Path

from PIL import Image, ImageOps

from drawing.avatars import AVATARS
from fruitflip_assets import face_names, picture, sound
from make_sounds import SAMPLE_BYTES, SAMPLES_PER_SECOND, SCORES

WEB = Path(__file__).resolve().parent.parent / "client" / "fruitflip_web"
PICTURES = (
    *(f"faces/{name}" for name in face_names()),
    *("back", "fruit/orange", "fruit/apple", "fruit/melon"),
    *(f"avatars/{name}" for name in AVATARS),
    *("symbols/star", "symbols/crown", "backdrop/cloud"),
)
CELL = (240, 360)  # Every picture is centred in one. It is a phone's card at three pixels to the point.
GUTTER = 16  # Keeps a picture from bleeding into its neighbour when it is scaled down.
COLUMNS = 6
ROWS = ceil(len(PICTURES) / COLUMNS)
SHEET = (COLUMNS * (CELL[0] + GUTTER) - GUTTER, ROWS * (CELL[1] + GUTTER) - GUTTER)
QUALITY = 82
SHRINKING = 5  # The small sheet, which shows until the sharp one has arrived, is this many times narrower.
SMALL_QUALITY = 30
SMALL_ALPHA_QUALITY = 10
# Samples are rounded so that the file compresses to about half. The noise is 43 dB below the sound.
SIGNIFICANT_BITS = 6
DROPPED_BITS = 4  # At least this many of a sample's lowest bits are zero.
SILENCE = bytes(SAMPLES_PER_SECOND // 20 * SAMPLE_BYTES)  # After each sound, lest the next one be heard.


def sheet() -> Image.Image:
    """Lay every picture out in a grid."""
    packed = Image.new("RGBA", SHEET)
    for index, name in enumerate(PICTURES):
        row, column = divmod(index, COLUMNS)
        cell = ImageOps.pad(Image.open(BytesIO(picture(name))), CELL, Image.Resampling.LANCZOS)
        packed.paste(cell, (column * (CELL[0] + GUTTER), row * (CELL[1] + GUTTER)))
    return packed


def small_sheet() -> Image.Image:
    """Give the sheet at a size that can be sent with the style sheet."""
    return sheet().reduce(SHRINKING)


def hills() -> Image.Image:
    """Give the backdrop's hills."""
    return Image.open(BytesIO(picture("backdrop/hills")))


def _rounded(sample: int) -> int:
    """Keep only a sample's most significant bits."""
    step = 1 << max(DROPPED_BITS, sample.bit_length() - SIGNIFICANT_BITS)
    return round(sample / step) * step


def _samples(name: str) -> bytes:
    """Give one sound's samples, and the silence after them."""
    with wave.open(BytesIO(sound(name))) as file:
        return array("h", map(_rounded, array("h", file.readframes(file.getnframes())))).tobytes() + SILENCE


def sounds() -> bytes:
    """Give a WAV file of every sound in turn."""
    packed = BytesIO()
    with wave.open(packed, "wb") as file:
        file.setparams((1, SAMPLE_BYTES, SAMPLES_PER_SECOND, 0, "NONE", ""))
        file.writeframes(b"".join(map(_samples, SCORES)))
    return packed.getvalue()


def sound_spans() -> dict[str, tuple[float, float]]:
    """Give the start and the length of each sound in that file, in seconds."""
    spans, start = {}, 0.0
    for name in SCORES:
        seconds = len(_samples(name)) / SAMPLE_BYTES / SAMPLES_PER_SECOND
        spans[name] = (round(start, 4), round(seconds - len(SILENCE) / SAMPLE_BYTES / SAMPLES_PER_SECOND, 4))
        start += seconds
    return spans


def main() -> None:
    """Write the sheets, the sounds, the icon, and the hills, which repeat and so need a file of their own."""
    sheet().save(WEB / "pictures.webp", quality=QUALITY, method=6)
    small_sheet().save(
        WEB / "small_pictures.webp", quality=SMALL_QUALITY, alpha_quality=SMALL_ALPHA_QUALITY, method=6
    )
    (WEB / "sounds.wav").write_bytes(sounds())
    (WEB / "icon.png").write_bytes(picture("icon"))
    hills().save(WEB / "hills.webp", lossless=True, exact=True, quality=100, method=6)


if __name__ == "__main__":
    main()
