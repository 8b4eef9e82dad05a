"""The player's settings, in a TOML file that they may edit."""

import re
import tomllib
from pathlib import Path
from typing import Annotated, Any

import msgspec

from fruitflip_client.files.storage import cause, read_text, write_atomically
from fruitflip_client.trouble import TroubleError

FORMAT_VERSION = 1
DECIMAL_COMMA = re.compile(r"^(\s*\w+\s*=\s*\d+),(\d+\s*(#.*)?)$", re.MULTILINE)
EXPECTED = {
    "version": f"{FORMAT_VERSION} in this version of the game",
    "volume": "a number from 0 to 1",
    "deck": "a path in single quotes",
    "explained": "a list of modes in quotes",
}


class Preferences(msgspec.Struct, frozen=True):
    """Whatever the file leaves out has its default."""

    version: Annotated[int, msgspec.Meta(ge=1, le=FORMAT_VERSION)] = FORMAT_VERSION
    """Of this format."""
    volume: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.75
    """Of the sounds."""
    muted: bool = False
    """Silences them, and keeps the volume."""
    reduced_motion: bool = False
    """Leaves out every movement that the game does not need."""
    full_screen: bool = False
    """Whether the window fills the screen."""
    deck: str = ""
    """The folder or zip of the player's own pictures, if any."""
    explained: tuple[str, ...] = ()
    """The modes whose explanation has been seen."""


def read_preferences(path: Path) -> tuple[Preferences, list[str]]:
    """Give the settings, and a sentence for each key that is not one. A fault is named with its line."""
    text = _read(path)
    try:
        values = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        found = re.search(r"at line (\d+)", str(error))
        line = int(found[1]) if found else len(text.rstrip().split("\n"))
        raise _fault(
            path, line, "is not a setting such as volume = 0.5, or deck = 'a path in single quotes'"
        ) from None
    unknown = [key for key in values if key not in Preferences.__struct_fields__]
    for key, value in values.items():
        _check(path, text, key, value)
    remarks = [
        f"Line {_line_of(text, key)} of {path} is ignored: {key!r} is not a setting." for key in unknown
    ]
    return msgspec.convert(values, Preferences), remarks


def write_preferences(path: Path, changes: dict[str, Any]) -> None:
    """Change some settings in the file, and keep its comments and all else. One at fault is not touched."""
    import tomlkit

    read_preferences(path)
    document = tomlkit.parse(_read(path))
    document.update({"version": FORMAT_VERSION, **changes})
    try:
        write_atomically(path, tomlkit.dumps(document).encode())
    except (OSError, UnicodeError) as error:
        why = cause(error) if isinstance(error, OSError) else "a name in it is not valid text"
        raise TroubleError(
            f"The settings cannot be saved in {path}: {why}. They last until you quit."
        ) from None


def _read(path: Path) -> str:
    """Give the file's text, with decimal commas made points; or nothing, if there is no file."""
    try:
        return DECIMAL_COMMA.sub(r"\1.\2", read_text(path))
    except (FileNotFoundError, NotADirectoryError):
        return ""
    except OSError as error:
        raise TroubleError(
            f"The settings in {path} cannot be read: {cause(error)}. The usual ones apply."
        ) from None


def _check(path: Path, text: str, key: str, value: object) -> None:
    """Check one setting's value."""
    try:
        msgspec.convert({key: value}, Preferences)
    except msgspec.ValidationError:
        raise _fault(
            path, _line_of(text, key), f"must give {key} as {EXPECTED.get(key, 'true or false')}"
        ) from None


def _line_of(text: str, key: str) -> int:
    """Find the line on which a key is set."""
    found = re.search(rf"^[ \t\[\"']*{re.escape(key)}\b", text, re.MULTILINE)
    return text.count("\n", 0, found.start()) + 1 if found else 1


def _fault(path: Path, line: int, what: str) -> TroubleError:
    """Name a line that cannot be read."""
    return TroubleError(f"Line {line} of {path} {what}. Until it is mended, settings are not read or saved.")
