"""Opening log files, and writing the game's unexpected errors to the game's log."""

import faulthandler
import logging
import os
import stat
import sys
import tempfile
import threading
import traceback
from contextlib import suppress
from pathlib import Path
from typing import IO

from fruitflip_client.languages.english import in_english
from fruitflip_shared.system.about import DISTRIBUTION, version
from fruitflip_shared.system.files import PRIVATE, open_private
from fruitflip_shared.system.paths import log_folder
from fruitflip_shared.text.catalogue import tr
from fruitflip_shared.text.printable import printable

NO_NAMES_MARKER = ".no-names"  # An empty file. It says that the logs of earlier versions were emptied.
MAX_LOG_BYTES = 1_000_000
MAX_ENTRIES = 100  # For one run, so that an error in every frame cannot fill the disk.


def game_log() -> Path:
    """Give the file of the game's unexpected errors."""
    return log_folder() / "game.log"


def open_log(path: Path) -> IO[bytes]:
    """Open a private log for appending, emptied if it is large. If that fails, use a temporary file."""
    try:
        _make_private(path.parent)
        _empty_old_logs(path.parent)
        if path.exists() and path.stat().st_size > MAX_LOG_BYTES:
            path.write_bytes(b"")
        return open(path, "a+b", opener=open_private)
    except OSError:
        return tempfile.TemporaryFile()


def _make_private(folder: Path) -> None:
    """Make the logs' folder, and let only their owner read it and the logs that are in it."""
    folder.mkdir(stat.S_IRWXU, parents=True, exist_ok=True)
    for path in (folder, *folder.glob("*.log")):
        path.chmod(path.stat().st_mode & stat.S_IRWXU)


def _empty_old_logs(folder: Path) -> None:
    """Empty the logs, once, since versions up to 0.2.0 wrote players' names in them."""
    if not (marker := folder / NO_NAMES_MARKER).exists():
        for path in folder.glob("*.log"):
            os.truncate(path, 0)
        marker.touch(PRIVATE)


class ErrorLog(logging.Handler):
    """The game's log. It has each error's traceback, but no variable's value, and so no key or password."""

    def __init__(self) -> None:
        """Make the log, and open its file."""
        super().__init__(logging.ERROR)
        self.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
        self._file = open_log(game_log())  # Stays open, for a crash of Python itself.
        self._entries = 0  # How many entries have been written.
        self._unshown: str | None = None  # The sentence for the last error that nothing caught.

    def watch_process(self) -> None:
        """Log the errors that nothing catches, on any thread, and crashes of Python itself."""
        logging.getLogger().addHandler(self)
        threading.excepthook = lambda caught: self.note(caught.exc_value)
        sys.unraisablehook = lambda caught: self.note(caught.exc_value)
        faulthandler.enable(self._file)

    def emit(self, record: logging.LogRecord) -> None:
        """Write an entry. A log that cannot be written must not cause a second error."""
        self._entries += 1
        if self._entries <= MAX_ENTRIES:
            lines = "\n".join(printable(in_english(line)) for line in self.format(record).splitlines())
            with suppress(OSError):
                self._file.write(f"{lines}\n".encode())
                self._file.flush()

    def record(self, error: BaseException) -> str:
        """Log an error, and give the sentences that tell a player about it."""
        about = f"in version {version()}, on {sys.platform} with Python {sys.version.split()[0]}"
        caught = (type(error), error, error.__traceback__)
        self.handle(logging.LogRecord(__name__, logging.ERROR, "", 0, about, (), caught))
        advice = "unexpected.report" if self._file.name == str(game_log()) else "unexpected.not-logged"
        return f"{tr('unexpected.error', error=type(error).__name__)} {tr(advice, path=game_log())}"

    def note(self, error: BaseException | None) -> None:
        """Log an error from any thread. Keep it to be shown, unless only a library's code was involved."""
        if error is not None:
            sentence = self.record(error)
            frames = traceback.walk_tb(error.__traceback__)
            if any(frame.f_globals.get("__name__", "").startswith(DISTRIBUTION) for frame, _ in frames):
                self._unshown = sentence

    def take_unshown(self) -> str | None:
        """Hand over the sentences for the last error that was noted, once."""
        sentence, self._unshown = self._unshown, None
        return sentence
