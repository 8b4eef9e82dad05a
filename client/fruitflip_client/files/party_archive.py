"""The parties of one profile, on disk. A party is held in memory only if it could not be written."""

from contextlib import suppress
from pathlib import Path

from fruitflip_client.errors import UserError
from fruitflip_shared.past_parties import files
from fruitflip_shared.past_parties.records import StoredParty
from fruitflip_shared.system.files import cause
from fruitflip_shared.text.catalogue import tr


class PartyArchive:
    """A profile's parties. Each is read afresh from the disk, where `admin forget` may have edited it."""

    def __init__(self, profile: Path) -> None:
        """Open the parties in a profile's folder."""
        self.profile = profile  # The profile's folder.
        self.unstored: dict[Path, StoredParty] = {}  # The parties that could not be written, by their files.
        self._lock = files.unstored_lock(profile)  # Tells `admin forget` that a party is unstored.
        self._upgrade()

    def _upgrade(self) -> None:
        """Convert the file of version 0.2.0. If that fails, the file is listed as unreadable."""
        with suppress(OSError, ValueError):
            files.upgrade(self.profile)

    def paths(self) -> list[Path]:
        """List the parties' files, including the files that are still to be written."""
        return [
            *{*files.party_paths(self.profile), *self.unstored},
            *self.profile.glob(files.LAST_PARTY_FILE),
        ]

    def read_all(self) -> dict[Path, StoredParty | None]:
        """Give each file's party, newest first. A file that cannot be read comes last, with None."""
        self._upgrade()
        parties = [(path, self.read(path)) for path in self.paths()]
        return dict(sorted(parties, key=lambda item: item[1].ended_at if item[1] else -1, reverse=True))

    def read(self, path: Path) -> StoredParty | None:
        """Give a file's party, or None if the file is missing, damaged or from a newer version."""
        try:
            return self.unstored.get(path) or files.read_party(path)
        except (OSError, ValueError):
            return None

    def store(self, path: Path | None, party: StoredParty) -> Path:
        """Have the next `flush` write a party. A file that cannot be read is left, and a new one is made."""
        if path is None or self.read(path) is None:
            path = files.new_party_path(self.profile)
        self.unstored[path] = party
        return path

    def flush(self) -> None:
        """Write the parties that wait. Raises UserError, and keeps them, if that fails."""
        for path, party in list(self.unstored.items()):
            try:
                files.write_party(path, party)
            except OSError as error:
                self._hold_lock()
                raise UserError(tr("past-parties.not-stored", path=path.parent, cause=cause(error))) from None
            del self.unstored[path]
        self._lock.release(force=True)

    def _hold_lock(self) -> None:
        """Take the lock, if its file can be made."""
        with suppress(OSError):
            self._lock.acquire()

    def delete(self, path: Path) -> None:
        """Delete a party."""
        self.unstored.pop(path, None)
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise UserError(tr("file.not-deleted", path=path, cause=cause(error))) from None
        self.flush()
