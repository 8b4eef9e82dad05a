"""The files of a profile's parties. Reading raises OSError or ValueError, and writing raises OSError."""

import secrets
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from fruitflip_shared.past_parties.last_party import read_last_party
from fruitflip_shared.past_parties.records import StoredParty, WayBack
from fruitflip_shared.system.files import write_atomically

PARTIES_FOLDER = "parties"
WAY_BACK_FILE = "way-back.json"
LAST_PARTY_FILE = "last-party.json"  # Version 0.2.0 kept the way back and one party in this file.
UNSTORED_SUFFIX = ".unstored"
NAME_BYTES = 8


def party_paths(profile: Path) -> list[Path]:
    """List the files of the parties in a profile's folder."""
    return sorted((profile / PARTIES_FOLDER).glob("*.json"))


def new_party_path(profile: Path) -> Path:
    """Give a path for a new party's file."""
    return profile / PARTIES_FOLDER / f"{secrets.token_hex(NAME_BYTES)}.json"


def read_party(path: Path) -> StoredParty:
    """Read a party's file."""
    return msgspec.json.decode(path.read_bytes(), type=StoredParty)


def write_party(path: Path, party: StoredParty) -> None:
    """Write a party's file."""
    write_atomically(path, msgspec.json.encode(party))


def upgrade(profile: Path) -> None:
    """Move what version 0.2.0 stored into today's files. If that fails, the old file stays as it is."""
    old = profile / LAST_PARTY_FILE
    if not old.exists():
        return
    way_back, party = read_last_party(old.read_bytes())
    if party is not None:
        # The name follows from the party, so that a second try makes no second copy.
        path = profile / PARTIES_FOLDER / f"{party.ended_at:.0f}.json"
        _write_unless_there(path, party)
    if way_back is not None:
        _write_unless_there(profile / WAY_BACK_FILE, way_back)
    old.unlink()


def _write_unless_there(path: Path, record: StoredParty | WayBack) -> None:
    """Write a file that does not exist yet."""
    if not path.exists():
        write_atomically(path, msgspec.json.encode(record))


def unstored_lock(profile: Path) -> FileLock:
    """Give the lock that a window holds while it has a party in memory that it has failed to write.

    Its file is empty, and lies beside the profile's folder, so that it can be made on a full disk.
    """
    return FileLock(profile.with_suffix(UNSTORED_SUFFIX), blocking=False)


def has_unstored_party(profiles: Path) -> bool:
    """Tell whether the window of any profile in a folder holds its `unstored_lock`."""
    try:
        for path in profiles.glob(f"*{UNSTORED_SUFFIX}"):
            with unstored_lock(path):
                pass
    except Timeout:
        return True
    return False
