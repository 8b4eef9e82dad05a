"""What the package's metadata says."""

from importlib.metadata import metadata

DISTRIBUTION = "fruitflip"


def version() -> str:
    """Give the installed version."""
    return metadata(DISTRIBUTION)["Version"]


def author() -> str:
    """Give the author's name, as it is shown on screen."""
    return metadata(DISTRIBUTION)["Author"]
