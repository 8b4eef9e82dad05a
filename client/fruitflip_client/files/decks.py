"""Where decks are kept: the lists that were typed into the game, and the examples."""

import os
import re
from pathlib import Path

from fruitflip_assets import example_lists
from fruitflip_client.errors import UserError
from fruitflip_shared.system.files import cause, write_atomically
from fruitflip_shared.system.paths import data_folder

EXAMPLE = "example:"  # An example is not named by its path, which changes when the game is updated.
NOT_IN_FILE_NAMES = re.compile(r'[<>:"/\\|?*\s]+')


def typed_folder() -> Path:
    """Give the folder of the lists that were typed into the game."""
    return (data_folder() / "decks").absolute()


def typed_lists() -> list[Path]:
    """Give those lists, in order of name."""
    return sorted(typed_folder().glob("*.csv"), key=lambda path: path.name.casefold())


def typed_path(name: str) -> Path:
    """Give the file for a list of some name."""
    return typed_folder() / f"{NOT_IN_FILE_NAMES.sub(' ', name).strip('. ') or 'My list'}.csv"


def save_typed(path: Path, data: bytes, replaces: Path | None) -> None:
    """Write a typed list. It may take the place of one that was edited, and of no other."""
    try:
        is_same = replaces is not None and replaces.exists() and path.exists() and path.samefile(replaces)
        if path.exists() and not is_same:
            raise UserError(f'You have a list called "{path.stem}" already. Give this one another name.')
        write_atomically(path, data)
    except OSError as error:
        raise UserError(f"The list cannot be saved as {path}: {cause(error)}. Try another name.") from None
    if replaces is not None and not is_same:
        delete_typed(replaces)


def delete_typed(path: Path) -> None:
    """Delete a typed list."""
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise UserError(f"{path} cannot be deleted: {cause(error)}. Close it in any other program.") from None


def setting_of(path: Path) -> str:
    """Give what stands for a deck in the settings."""
    return EXAMPLE + path.name if path in example_lists() else str(path.absolute())


def path_of(setting: str) -> Path:
    """Give the deck that a setting stands for."""
    examples = {setting_of(path): path for path in example_lists()}
    return examples.get(setting) or Path(os.path.expanduser(setting)).absolute()
