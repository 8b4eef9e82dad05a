"""Finding the pictures of a deck that are copies of one another, in any format and at any size."""

from typing import NamedTuple

from PIL import Image, ImageChops, ImageStat

FINE = (256, 192)  # Enough to tell the 6 on one slide from the 8 on another.
COARSE = (48, 48)  # For a small copy, which has lost such detail.
SHARP = 2 * max(FINE)  # A picture of at least this size still has fine detail.
# Saving a picture again changes its thumbnail by less than this, of 255: in any one pixel, and on average.
NOTICEABLE_SPOT = 20
NOTICEABLE_TINT = 2.5

Size = tuple[int, int]


class Seen(NamedTuple):
    """What is kept of a picture, to compare others with."""

    name: str
    """The name of the picture's file."""
    size: Size
    """Its size in pixels."""
    thumbnails: dict[Size, bytes]
    """The pixels of its fine thumbnail and of its coarse thumbnail."""


class SeenPictures:
    """The different pictures so far.

    Comparing every picture with every other is slow. But a pixel that told two pictures apart usually
    tells others apart too, so those pixels are looked at first, and few comparisons go any further.
    """

    def __init__(self) -> None:
        """Make an empty collection of pictures."""
        self._seen: list[Seen] = []  # In order of arrival.
        self._telling: dict[Size, list[int]] = {FINE: [], COARSE: []}  # Pixels that told pictures apart.

    def add(self, name: str, picture: Image.Image) -> str | None:
        """Keep a new picture. If it repeats an earlier picture, give the earlier picture's name instead."""
        thumbnails = {
            size: picture.resize(size, Image.Resampling.HAMMING).tobytes() for size in self._telling
        }
        new = Seen(name, picture.size, thumbnails)
        original = next((seen.name for seen in self._seen if self._look_alike(new, seen)), None)
        if original is None:
            self._seen.append(new)
        return original

    def _look_alike(self, first: Seen, second: Seen) -> bool:
        """Tell whether two pictures are copies of the same picture."""
        is_detailed = first.size == second.size or min(max(first.size), max(second.size)) >= SHARP
        size = FINE if is_detailed else COARSE
        one, other = first.thumbnails[size], second.thumbnails[size]
        if any(abs(one[offset] - other[offset]) > NOTICEABLE_SPOT for offset in self._telling[size]):
            return False
        difference = ImageChops.difference(*(Image.frombytes("RGB", size, pixels) for pixels in (one, other)))
        measured = ImageStat.Stat(difference)
        if (largest := max(high for _, high in measured.extrema)) > NOTICEABLE_SPOT:
            self._telling[size].append(difference.tobytes().index(largest))
            return False
        return max(measured.mean) <= NOTICEABLE_TINT
