"""Where decks are kept: the lists that were typed into the game, and the examples."""

import os
import re
from pathlib import Path

from fruitflip_assets import example_lists
from fruitflip_client.errors import UserError
from fruitflip_shared.system.files import cause, write_atomically
from fruitflip_shared.system.paths import data_folder
from fruitflip_shared.text.catalogue import tr

EXAMPLE = "example:"  # An example is not named by its path, which changes when the game is updated.
NOT_IN_FILE_NAMES = re.compile(r'[<>:"/\\|?*\s]+')


def typed_folder() -> Path:
    """Give the folder of the lists that were typed into the game."""
    return (data_folder() / "decks").absolute()


def typed_lists() -> list[Path]:
    """Give the files of the typed lists, in order of name."""
    return sorted(typed_folder().glob("*.csv"), key=lambda path: path.name.casefold())


def typed_path(name: str) -> Path:
    """Give the file for a list of some name."""
    return typed_folder() / f"{NOT_IN_FILE_NAMES.sub(' ', name).strip('. ') or 'My list'}.csv"


def save_typed(path: Path, data: bytes, replaces: Path | None) -> None:
    """Write a typed list. The only list that it may replace is the list that was being edited."""
    try:
        is_same = replaces is not None and replaces.exists() and path.exists() and path.samefile(replaces)
        if path.exists() and not is_same:
            raise UserError(tr("file.list-name-taken", name=path.stem))
        write_atomically(path, data)
    except OSError as error:
        raise UserError(tr("file.list-not-saved", path=path, cause=cause(error))) from None
    if replaces is not None and not is_same:
        delete_typed(replaces)


def delete_typed(path: Path) -> None:
    """Delete a typed list."""
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise UserError(tr("file.not-deleted", path=path, cause=cause(error))) from None


def setting_of(path: Path) -> str:
    """Give the text that names a deck in the settings file."""
    return EXAMPLE + path.name if path in example_lists() else str(path.absolute())


def path_of(setting: str) -> Path:
    """Give the path of the deck that a setting names."""
    examples = {setting_of(path): path for path in example_lists()}
    return examples.get(setting) or Path(os.path.expanduser(setting)).absolute()
