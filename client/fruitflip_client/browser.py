"""Opening a link in the player's browser, without showing its secret to the computer's other users."""

import atexit
import html
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from fruitflip_shared.system.files import write_atomically
from fruitflip_shared.system.paths import data_folder

ARGUMENTS_ARE_PUBLIC = sys.platform != "win32"  # Whether any user can read any process's arguments.
SNAP_FOLDER = Path("/var/lib/snapd")  # It exists wherever the browser may be a Snap.
REDIRECT = '<!doctype html><meta http-equiv="refresh" content="0;url={link}"><a href="{link}">Fruitflip</a>\n'


def open_link(link: str) -> bool:
    """Open a link on a thread, since that may block. Tell whether a browser could be given it."""
    try:
        browser = webbrowser.get()
        address = _redirect_to(link) if ARGUMENTS_ARE_PUBLIC and urlsplit(link).fragment else link
    except (webbrowser.Error, OSError):
        return False
    threading.Thread(target=browser.open, args=(address,), name="browser", daemon=True).start()
    return True


def _redirect_to(link: str) -> str:
    """Write a private file that leads to a link, and give its address. It lasts until the program ends."""
    folder = Path.home() if SNAP_FOLDER.is_dir() else data_folder()  # A Snap cannot read a hidden folder.
    path = folder.absolute() / f"fruitflip-host-{urlsplit(link).port}.html"
    write_atomically(path, REDIRECT.format(link=html.escape(link)).encode())
    atexit.register(_delete, path)
    return path.as_uri()


def _delete(path: Path) -> None:
    """Delete a file, if that is possible."""
    with suppress(OSError):
        path.unlink()
