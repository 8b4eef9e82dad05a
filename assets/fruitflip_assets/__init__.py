"""Pictures, sounds and example lists. The scripts beside this package make the pictures and sounds."""

from functools import cache
from importlib.resources import files
from pathlib import Path

FRUIT_PICTURE_PER_BODY = 1.25  # A fruit's picture has a margin round its body, for the stalk.


@cache
def picture(name: str) -> bytes:
    """Give a PNG, such as `back` or `fruit/apple`."""
    return files(__name__).joinpath("pictures", *f"{name}.png".split("/")).read_bytes()


def face_names() -> list[str]:
    """Name every card face, in order."""
    names = sorted(path.name for path in files(__name__).joinpath("pictures", "faces").iterdir())
    return [name.removesuffix(".png") for name in names if name.endswith(".png")]


@cache
def faces() -> tuple[bytes, ...]:
    """Give every card face, in order of name."""
    return tuple(picture(f"faces/{name}") for name in face_names())


def example_lists() -> list[Path]:
    """Give the lists of pairs that come with the game. They are here so that a list can use the pictures."""
    return sorted(path for path in Path(__file__).parent.iterdir() if path.suffix in (".csv", ".txt"))


def sound(name: str) -> bytes:
    """Give a WAV file, such as `pair`."""
    return files(__name__).joinpath("sounds", f"{name}.wav").read_bytes()
