"""The worker: a process that does one task on an untrusted file, and ends. See `workers.py`.

It is started before it is needed, and waits for a line with its time limit and its scratch folder.
"""

import faulthandler
import os
import shutil
import sys
from contextlib import redirect_stdout
from importlib import import_module
from pathlib import Path

import msgspec

from fruitflip_decks.choices import AUTOMATIC
from fruitflip_decks.deck import DeckError
from fruitflip_decks.deck_file import deck_file
from fruitflip_decks.lists.column_names import language_names
from fruitflip_decks.lists.text.encodings import decode
from fruitflip_decks.uploads import read_upload
from fruitflip_server.library.report_files import practice_file, report_file
from fruitflip_server.library.tasks import (
    TASK_FILE,
    UPLOAD_FILE,
    Download,
    Draft,
    Outcome,
    Task,
    Unreadable,
    WriteDeck,
    WritePractice,
    WriteQrCode,
    WriteReport,
)
from fruitflip_shared.protocol.deck_files import DeckSource
from fruitflip_shared.qr import qr_png
from fruitflip_shared.record import pack
from fruitflip_shared.text.catalogue import language, tr, use_language
from fruitflip_shared.text.languages import ENGLISH


def main() -> int:
    """Wait for a task, do it, and write its outcome to standard output."""
    _warm_up()
    if line := sys.stdin.buffer.readline():
        seconds, folder = msgspec.json.decode(line, type=tuple[float, str])
        faulthandler.dump_traceback_later(seconds, exit=True)  # In case the server has been killed.
        try:
            with redirect_stdout(sys.stderr):  # Whatever a library prints would spoil the outcome.
                outcome = carry_out(Path(folder))
        finally:
            shutil.rmtree(folder, ignore_errors=True)
        sys.stdout.buffer.write(pack(outcome))
        sys.stdout.buffer.flush()
        os._exit(0)  # The server waits for the end, and Python is slow to tidy up.
    return 0


def _warm_up() -> None:
    """Load the readers and their tables now, while nobody waits for a preview."""
    import_module("fruitflip_decks.pictures.reading")
    import_module("fruitflip_decks.lists.reading")
    language(ENGLISH)
    language_names()
    decode("é".encode(), AUTOMATIC)


def carry_out(scratch: Path) -> Outcome:
    """Do the task that is in a scratch folder."""
    task = msgspec.msgpack.decode((scratch / TASK_FILE).read_bytes(), type=Task)
    if isinstance(task, WriteDeck):
        file = deck_file(task.name, task.deck)
        return Download(file.name, file.data)
    if isinstance(task, WriteReport | WritePractice):
        use_language(language(task.language))
        return report_file(task) if isinstance(task, WriteReport) else practice_file(task)
    if isinstance(task, WriteQrCode):
        return Download("", qr_png(task.link))
    try:
        source = msgspec.msgpack.decode((scratch / UPLOAD_FILE).read_bytes(), type=DeckSource)
    except (ValueError, RecursionError):
        return Unreadable(tr("list.not-an-upload"))
    use_language(language(source.language))
    try:
        return Draft(*read_upload(source, scratch))
    except DeckError as error:
        return Unreadable(str(error))


if __name__ == "__main__":
    sys.exit(main())
