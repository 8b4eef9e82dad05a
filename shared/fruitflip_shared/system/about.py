"""What the package's metadata says, and how it was installed."""

import sys
from functools import cache
from importlib.metadata import metadata

DISTRIBUTION = "fruitflip"


@cache
def version() -> str:
    """Give the installed version."""
    return metadata(DISTRIBUTION)["Version"]


@cache
def author() -> str:
    """Give the author's name, as it is shown on screen."""
    return metadata(DISTRIBUTION)["Author"]


def is_bundle() -> bool:
    """Tell whether the game runs from a bundle, and so with no Python beside it."""
    return bool(getattr(sys, "frozen", False))
