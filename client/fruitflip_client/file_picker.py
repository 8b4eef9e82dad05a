"""The system's own dialog for choosing a file or a folder."""

from pathlib import Path

from fruitflip_client.errors import UserError
from fruitflip_client.systems import this_system

PATTERNS = ["*.csv", "*.tsv", "*.txt", "*.xlsx", "*.zip"]
NO_PICKER = (
    "No file picker could be opened (on Linux, install zenity or kdialog). Drop the file on this window."
)


def pick_deck(is_folder: bool) -> Path | None:
    """Ask for a deck, and give None if none is chosen. It waits for the answer, so call it on a thread."""
    try:
        import crossfiledialog  # On Linux this fails if there is no program for it to run.

        home = str(Path.home())  # Zenity would start at "Recent", where nothing that is typed can be opened.
        if is_folder:
            chosen = crossfiledialog.choose_folder("Choose a folder of pictures", home)
        else:
            kinds = {"Lists and zips": PATTERNS, "All files": "*"}
            chosen = crossfiledialog.open_file("Choose a list, or a zip of pictures", home, filter=kinds)
    except Exception as error:  # Each system's dialog has its own errors.
        if (cancelled := this_system().picker_cancelled) and cancelled in str(error):
            return None
        raise UserError(NO_PICKER) from None
    return Path(chosen) if chosen else None
