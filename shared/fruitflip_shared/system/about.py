"""What the package's metadata says."""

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
