"""Finding the pictures of a deck that would make exactly the same card."""

from hashlib import sha256

from PIL import Image


class SeenPictures:
    """The different pictures so far. Two pictures are the same only if every pixel of their cards is."""

    def __init__(self) -> None:
        """Make an empty collection of pictures."""
        self._names: dict[bytes, str] = {}  # Each picture's name, by the hash of its pixels.

    def add(self, name: str, picture: Image.Image) -> str | None:
        """Keep a new picture. If it repeats an earlier picture, give the earlier picture's name instead."""
        digest = sha256(picture.tobytes()).digest()
        original = self._names.get(digest)
        self._names.setdefault(digest, name)
        return original
