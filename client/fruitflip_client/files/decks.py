"""Where decks are kept: the lists that were typed or pasted into the window, and the examples."""

import os
from pathlib import Path

from fruitflip_assets import example_lists
from fruitflip_client.errors import UserError
from fruitflip_shared.system.files import cause, write_atomically
from fruitflip_shared.system.paths import data_folder
from fruitflip_shared.text.catalogue import tr

EXAMPLE = "example:"  # An example is not named by its path, which changes when the game is updated.


def typed_folder() -> Path:
    """Give the folder of the lists that were typed or pasted into the window."""
    return (data_folder() / "decks").absolute()


def typed_lists() -> list[Path]:
    """Give the files of the typed lists, in order of name."""
    return sorted(
        [*typed_folder().glob("*.csv"), *typed_folder().glob("*.txt")], key=lambda path: path.name.casefold()
    )


def save_pasted(text: str) -> Path:
    """Write a pasted list to a new file, exactly as it was pasted."""
    from fruitflip_decks.deck_file import safe_stem, unused_name

    taken = {path.with_suffix(".txt").name.casefold() for path in typed_lists()}
    path = typed_folder() / unused_name(safe_stem(tr("decks.pasted-name")), ".txt", taken)
    try:
        write_atomically(path, text.encode(errors="replace"))
    except OSError as error:
        raise UserError(tr("file.list-not-saved", path=path, cause=cause(error))) from None
    return path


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
