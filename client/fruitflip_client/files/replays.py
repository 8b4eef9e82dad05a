"""Saving and loading replays, both in the game's own folder and in files that people choose."""

import time
from pathlib import Path

from fruitflip_client.errors import UserError
from fruitflip_shared.replay import MAX_UNPACKED_BYTES, SUFFIX, Replay, ReplayError, read_replay
from fruitflip_shared.system.files import cause, write_atomically
from fruitflip_shared.system.paths import replay_folder
from fruitflip_shared.text.catalogue import tr


def archive_replay(replay: Replay, file: bytes) -> None:
    """Keep a replay, named by its time so that names sort by age. A match is kept only once."""
    name = f"{replay.log.settings.mode}-{replay.match_id}{SUFFIX}"
    if not any(replay_folder().glob(f"*-{name}")):
        save_replay(replay_folder() / f"{time.strftime('%Y-%m-%d-%H%M')}-{name}", file)


def archived_replays(mode: str = "") -> list[Path]:
    """List the kept replays, of one mode or of all, newest first."""
    pattern = f"*-{mode}-*{SUFFIX}" if mode else f"*{SUFFIX}"
    try:
        return sorted(replay_folder().glob(pattern), key=lambda path: path.stat().st_mtime, reverse=True)
    except OSError:
        return []


def save_replay(path: Path, file: bytes) -> None:
    """Write a replay's file."""
    try:
        write_atomically(path, file)
    except OSError as error:
        raise UserError(tr("file.replay-not-saved", path=path, cause=cause(error))) from None


def load_replay(path: Path) -> Replay:
    """Read a replay's file, or say what is wrong with it."""
    try:
        with path.open("rb") as file:
            return read_replay(file.read(MAX_UNPACKED_BYTES))
    except OSError as error:
        raise UserError(tr("file.replay-unreadable", path=path, cause=cause(error))) from None
    except ReplayError as error:
        raise UserError(error.about(path)) from None
