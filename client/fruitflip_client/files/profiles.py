"""Profiles: a key and a name. Each window holds a lock on one, so a second window is a second player."""

import secrets
from itertools import count
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from filelock import FileLock, Timeout

from fruitflip_client.files.storage import cause, write_atomically
from fruitflip_shared.protocol.identity import Identity
from fruitflip_shared.protocol.upward import KEY_BYTES
from fruitflip_shared.text import check_name


class Stored(msgspec.Struct):
    """A profile's file."""

    version: Literal[1]
    """Of this format."""
    secret: Annotated[bytes, msgspec.Meta(min_length=KEY_BYTES, max_length=KEY_BYTES)]
    """What the key is made from. Whoever has it is this player."""
    name: str
    """What others see."""

    def __post_init__(self) -> None:
        """Refuse a name that no server would take."""
        check_name(self.name)


class Profile:
    """The first profile that no other window is using."""

    def __init__(self, folder: Path) -> None:
        """Claim one, or make one. If the folder cannot be used, play on with a key that is not kept."""
        self.warning: str | None = None  # What went wrong, for the player.
        self._lock: FileLock | None = None  # Held until the program ends.
        try:
            self.identity = self._claim(folder)  # Who this window plays as.
        except OSError as error:
            self.identity = Identity(secrets.token_bytes(KEY_BYTES), "Guest")
            self.warning = (
                f"Your profile cannot be kept in {folder}: {cause(error)}. "
                "Make that writable, or set FRUITFLIP_HOME to a folder that is."
            )

    def _claim(self, folder: Path) -> Identity:
        """Go through the numbers until one is free and readable. A damaged file is left as it is."""
        folder.mkdir(parents=True, exist_ok=True)
        for number in count(1):
            path = folder / f"{number}.json"
            try:
                self._lock = FileLock(path.with_suffix(".lock"), blocking=False)
                self._lock.acquire()
                return _load_or_make(path, f"Player {number}")
            except Timeout:
                continue
            except msgspec.DecodeError:
                self.warning = (
                    f"The profile {path} cannot be read, so another is in use. Restore or delete it."
                )
        raise AssertionError("the numbers have run out")


def _load_or_make(path: Path, name: str) -> Identity:
    """Read a profile, after making it if it is new."""
    if not path.exists():
        write_atomically(path, msgspec.json.encode(Stored(1, secrets.token_bytes(KEY_BYTES), name)))
    stored = msgspec.json.decode(path.read_bytes(), type=Stored)
    return Identity(stored.secret, stored.name)
