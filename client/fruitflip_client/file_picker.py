"""The system's own dialog for choosing a file or a folder."""

from pathlib import Path

from fruitflip_client.errors import UserError
from fruitflip_client.systems import this_system
from fruitflip_shared.text.catalogue import tr

PATTERNS = ["*.csv", "*.tsv", "*.txt", "*.md", "*.xlsx", "*.xls", "*.ods", "*.zip"]


def pick_deck(is_folder: bool) -> Path | None:
    """Ask for a deck's path, and give None if the player cancels. This blocks, so call it on a thread."""
    try:
        import crossfiledialog  # On Linux this fails if there is no program for it to run.

        home = str(Path.home())  # Zenity would start at "Recent", where nothing that is typed can be opened.
        if is_folder:
            chosen = crossfiledialog.choose_folder(tr("file-picker.folder"), home)
        else:
            kinds = {tr("file-picker.decks"): PATTERNS, tr("file-picker.all-files"): "*"}
            chosen = crossfiledialog.open_file(tr("file-picker.file"), home, filter=kinds)
    except Exception as error:  # Each system's dialog has its own errors.
        if (cancelled := this_system().picker_cancelled) and cancelled in str(error):
            return None
        raise UserError(tr("file-picker.missing")) from None
    return Path(chosen) if chosen else None
