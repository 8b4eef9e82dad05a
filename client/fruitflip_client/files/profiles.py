"""A profile is a key and a name. Each window locks one profile, so a second window is a second player."""

import hashlib
import secrets
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from filelock import FileLock, Timeout

from fruitflip_client.errors import UserError
from fruitflip_client.languages.english import worded_in_english
from fruitflip_shared.look_alikes import is_blank
from fruitflip_shared.names import check_name, check_new_name
from fruitflip_shared.protocol.auth import Identity
from fruitflip_shared.protocol.client_messages import HOST_SECRET_BYTES, KEY_BYTES
from fruitflip_shared.system.files import cause, write_atomically
from fruitflip_shared.system.paths import best_folder
from fruitflip_shared.text.catalogue import tr

FOLDER_LETTERS = 16


class ProfileFile(msgspec.Struct):
    """A profile's file."""

    version: Literal[1]
    """The version of the file's format."""
    secret: Annotated[bytes, msgspec.Meta(min_length=KEY_BYTES, max_length=KEY_BYTES)]
    """The secret from which the key is made. Whoever has the secret can play as this player."""
    name: str | None = None
    """The name that others see. It is None until the player has been asked."""
    turn: int = 0
    """Goes up when the player chooses this profile. A new window tries the highest number first."""

    def __post_init__(self) -> None:
        """Refuse a name that no server would take."""
        if self.name is not None:
            check_name(self.name)

    @property
    def shown_name(self) -> str | None:
        """The name, unless it looks blank. Version 0.1.0 allowed those, so the player is asked again."""
        return None if self.name is None or is_blank(self.name) else self.name


class Profiles:
    """A folder of numbered profiles, of which this window has one."""

    def __init__(self, folder: Path, name: str | None = None) -> None:
        """Take the most recently chosen profile that no other window has, or make a new profile."""
        self.warning: str | None = None  # What went wrong, for the player.
        self.number = 0  # Our profile's number; 0 if the folder cannot be used.
        self._name = name  # A name from the command line. It is used until another name is chosen.
        self._folder = folder  # The folder. It is made when it is first needed.
        self._stored = ProfileFile(1, secrets.token_bytes(KEY_BYTES))  # Our key and name.
        self._lock: FileLock | None = None  # The lock on our profile.
        try:
            folder.mkdir(parents=True, exist_ok=True)
            if not any(self._claim(number) for number in self.names()):
                self.add()
        except OSError as error:
            self.warning = self._unwritable(error)
        except UserError as error:
            self.warning = str(error)

    @property
    def is_named(self) -> bool:
        """Whether our player has said what they are called."""
        return self._stored.shown_name is not None

    @property
    def identity(self) -> Identity:
        """Who this window plays as."""
        return Identity(
            self._stored.secret, self._name or self._stored.shown_name or _default_name(self.number)
        )

    @property
    def host_secret(self) -> bytes:
        """The secret in the link to this player's host page. It does not reveal the profile's own secret."""
        return hashlib.blake2b(
            self._stored.secret, digest_size=HOST_SECRET_BYTES, person=b"host link"
        ).digest()

    @property
    def own_folder(self) -> Path:
        """The folder of our player's other files. It is named after the key, since numbers are reused."""
        return self._folder / hashlib.sha256(self._stored.secret).hexdigest()[:FOLDER_LETTERS]

    @property
    def best_folder(self) -> Path:
        """The folder of our player's best scores. The first profile keeps the folder that 0.1.0 used."""
        return best_folder() if self.number <= 1 else self.own_folder / "best"

    def name_in_english(self) -> None:
        """Give a player who has no name the English default, until they choose a name or another profile."""
        if not (self._name or self.is_named):
            self._name = worded_in_english(lambda: _default_name(self.number))

    def close(self) -> None:
        """Let another window take our profile."""
        if self._lock is not None:
            self._lock.release()

    def names(self) -> dict[int, str]:
        """List the profiles by number, most recently chosen first. A damaged file is left as it is."""
        found = {}
        for path in (path for path in self._folder.glob("*.json") if path.stem.isdecimal()):
            try:
                found[int(path.stem)] = _read(path)
            except (OSError, ValueError):
                self.warning = tr("file.profile-unreadable", path=path)
        order = sorted(found, key=lambda number: (-found[number].turn, number))
        return {number: found[number].shown_name or _default_name(number) for number in order}

    def choose(self, number: int) -> None:
        """Change to another profile, which will also be the first next time."""
        if number != self.number and not self._claim(number):
            raise UserError(tr("file.profile-in-use"))
        self._name = None
        self._stored.turn = _read(self._path(next(iter(self.names())))).turn + 1
        self._write(number, self._stored)

    def add(self) -> None:
        """Change to a new profile, which has no name yet."""
        number = 1
        while self._path(number).exists() or not self._claim(number):
            number += 1

    def rename(self, name: str) -> None:
        """Keep our player's name. Raises ValueError if the name is not allowed."""
        self._stored = ProfileFile(1, self._stored.secret, check_new_name(name), self._stored.turn)
        self._name = None
        if self.number:
            self._write(self.number, self._stored)

    def _claim(self, number: int) -> bool:
        """Take a profile if no other window has it, making it if it is new."""
        path = self._path(number)
        lock = FileLock(path.with_suffix(".lock"), blocking=False)
        try:
            lock.acquire()
            if not path.exists():
                self._write(number, ProfileFile(1, secrets.token_bytes(KEY_BYTES)))
            self._stored = _read(path)
        except Timeout:
            return False
        except (OSError, ValueError) as error:
            raise UserError(self._unwritable(error)) from None
        self.close()
        self.number, self._lock = number, lock
        return True

    def _write(self, number: int, stored: ProfileFile) -> None:
        """Write a profile's file."""
        try:
            write_atomically(self._path(number), msgspec.json.encode(stored))
        except OSError as error:
            raise UserError(self._unwritable(error)) from None

    def _unwritable(self, error: Exception) -> str:
        """Say that the folder cannot be used."""
        why = cause(error) if isinstance(error, OSError) else tr("file.damaged")
        return f"{tr('file.profile-not-saved', path=self._folder, cause=why)} {tr('file.make-writable')}"

    def _path(self, number: int) -> Path:
        """Give a profile's file."""
        return self._folder / f"{number}.json"


def _read(path: Path) -> ProfileFile:
    """Read a profile's file."""
    return msgspec.json.decode(path.read_bytes(), type=ProfileFile)


def _default_name(number: int) -> str:
    """Name a player who has not named themselves."""
    return tr("default-name.numbered", number=number) if number else tr("default-name.guest")
