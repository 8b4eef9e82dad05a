"""The player's settings, in a TOML file that they may edit."""

from pathlib import Path
from typing import Annotated, Any

import msgspec
import tomlkit

from fruitflip_client.errors import UserError
from fruitflip_shared.system.files import cause, write_atomically
from fruitflip_shared.system.toml_files import TomlError, read_document, read_values
from fruitflip_shared.text.catalogue import tr

FORMAT_VERSION = 1
ADVICE = {  # For each setting that is not a switch, the key of the sentence that says what it takes.
    "version": "toml.give-version",
    "volume": "toml.give-volume",
    "language": "toml.give-language",
    "deck": "toml.give-path",
    "shared_deck": "toml.give-path",
    "recent_decks": "toml.give-paths",
    "explained": "toml.give-modes",
    "tunnel": "toml.give-command",
    "public_url": "toml.give-address",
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
    language: str = ""
    """The code of the window's language. If it is blank, the window speaks the system's."""
    deck: str = ""
    """The player's own list, or folder or zip of pictures, if any."""
    recent_decks: tuple[str, ...] = ()
    """The decks that have been opened, for the Decks screen to list."""
    with_names: bool = False
    """Whether each picture of a plain deck is paired with its file's name."""
    shared_deck: str = ""
    """The deck that is shared with guests whenever it is the deck in use."""
    explained: tuple[str, ...] = ()
    """The modes whose explanation has been seen."""
    tunnel: str = ""
    """The command that invites people far away, in place of cloudflared, when the host asks."""
    public_url: str = ""
    """The address that this command serves."""


def read_preferences(path: Path) -> tuple[PreferenceValues, list[str]]:
    """Give the settings, and a warning for each key that is not a setting."""
    _, values, unknown = _read(path)
    return values, [
        tr("toml.unknown-key", line=line, path=path, key=repr(key)) for key, line in unknown.items()
    ]


def write_preferences(path: Path, changes: dict[str, Any]) -> None:
    """Change some settings in the file, and keep the rest. A file with a mistake in it is not touched."""
    document, _, _ = _read(path)
    document.update({"version": FORMAT_VERSION, **changes})
    try:
        write_atomically(path, tomlkit.dumps(document).encode())
    except (OSError, UnicodeError) as error:
        why = cause(error) if isinstance(error, OSError) else tr("file.not-text")
        raise UserError(tr("file.settings-not-saved", path=path, cause=why)) from None


def _read(path: Path) -> tuple[tomlkit.TOMLDocument, PreferenceValues, dict[str, int]]:
    """Give the file as it is written, its values, and the line of each unknown key."""
    settings = PreferenceValues.__struct_fields__
    advice = {key: tr(ADVICE.get(key, "toml.give-switch"), version=FORMAT_VERSION) for key in settings}
    try:
        document = read_document(path)
        return document, *read_values(document, path, PreferenceValues, advice)
    except (FileNotFoundError, NotADirectoryError):
        return tomlkit.document(), PreferenceValues(), {}
    except OSError as error:
        raise UserError(tr("file.settings-unreadable", path=path, cause=cause(error))) from None
    except TomlError as error:
        raise UserError(f"{error} {tr('toml.until-fixed')}") from None
