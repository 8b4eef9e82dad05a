"""The player's settings, in a TOML file that they may edit."""

from pathlib import Path
from typing import Annotated, Any

import msgspec

from fruitflip_client.errors import UserError
from fruitflip_shared.system.files import cause, read_text, write_atomically
from fruitflip_shared.system.toml_files import LineError, read_table, tidy

FORMAT_VERSION = 1
SWITCH = "true or false"
EXPECTED = {
    "version": f"{FORMAT_VERSION} in this version of the game",
    "volume": "a number from 0 to 1",
    **dict.fromkeys(("deck", "shared_deck"), "a path in single quotes"),
    "recent_decks": "a list of paths in single quotes",
    "explained": "a list of modes in quotes",
    **dict.fromkeys(("muted", "reduced_motion", "full_screen", "phrases_muted", "challenges_off"), SWITCH),
    "with_names": SWITCH,
}


class PreferenceValues(msgspec.Struct, frozen=True):
    """The contents of the settings file. Whatever it leaves out has its default."""

    version: Annotated[int, msgspec.Meta(ge=1, le=FORMAT_VERSION)] = FORMAT_VERSION
    """The version of the file's format."""
    volume: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.75
    """The volume of the sounds."""
    muted: bool = False
    """Whether sounds are off. The volume is kept."""
    reduced_motion: bool = False
    """Whether movement that the game does not need is left out."""
    full_screen: bool = False
    """Whether the window fills the screen."""
    phrases_muted: bool = False
    """Whether other players' phrases are hidden."""
    challenges_off: bool = False
    """Whether other players' challenges are refused."""
    deck: str = ""
    """The player's own list, or folder or zip of pictures, if any."""
    recent_decks: tuple[str, ...] = ()
    """The decks that have been opened, for the Decks screen to list."""
    with_names: bool = False
    """Whether each picture of a plain deck is paired with its file's name."""
    shared_deck: str = ""
    """The deck that everyone who joins a game that is hosted here plays with, while it is in use."""
    explained: tuple[str, ...] = ()
    """The modes whose explanation has been seen."""


def read_preferences(path: Path) -> tuple[PreferenceValues, list[str]]:
    """Give the settings, and a sentence for each key that is not one. A fault is named with its line."""
    try:
        preferences, unknown = read_table(_read(path), PreferenceValues, EXPECTED)
    except LineError as error:
        raise UserError(
            f"Line {error.line} of {path} {error}. Until it is fixed, settings are not read or saved."
        ) from None
    return preferences, [
        f"Line {line} of {path} is ignored: {key!r} is no setting." for key, line in unknown.items()
    ]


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
        raise UserError(f"The settings cannot be saved in {path}: {why}. They last until you quit.") from None


def _read(path: Path) -> str:
    """Give the file's text, tidied; or nothing, if there is no file."""
    try:
        return tidy(read_text(path))
    except (FileNotFoundError, NotADirectoryError):
        return ""
    except OSError as error:
        raise UserError(
            f"The settings in {path} cannot be read: {cause(error)}. The usual ones apply."
        ) from None
