"""Following the party that this player is at: storing it after each round, and noting the way back to it."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from fruitflip_client.errors import UserError
from fruitflip_client.files.notes import read_note, write_note
from fruitflip_client.files.party_archive import PartyArchive
from fruitflip_client.files.party_export import export_party
from fruitflip_client.files.party_records import record_of
from fruitflip_client.files.profiles import Profiles
from fruitflip_client.ui.state.toasts import Toasts
from fruitflip_shared.past_parties.files import WAY_BACK_FILE
from fruitflip_shared.past_parties.records import StoredParty, WayBack
from fruitflip_shared.protocol.listings import PartyState
from fruitflip_shared.protocol.party_reports import PartyReport
from fruitflip_shared.text.catalogue import tr

WAY_BACK_SECONDS = 3600  # How long "Back to the party" is offered after a round has begun or ended.
RETRY_SECONDS = 2  # Between two tries to write a party.


class Written(NamedTuple):
    """What was last stored of the party that this player is at."""

    path: Path
    """The party's file."""
    party: StoredParty
    """What the file was given. It is only compared with later states, and is never written again."""


class Parties:
    """Keeps each profile's stored parties, and the note that leads back to its latest party."""

    def __init__(self, profiles: Profiles, toasts: Toasts, clock: Callable[[], float]) -> None:
        """Make the keeper, with no party followed yet."""
        self._profiles = profiles  # Says which profile is in use.
        self._toasts = toasts  # Say where an export went, and what could not be stored.
        self._clock = clock  # Gives the time in seconds, on a steady clock.
        self._archives: dict[Path, PartyArchive] = {}  # Each profile's parties, by the profile's folder.
        self._followed: PartyState | None = None  # The latest state of the party that we are at.
        self._written: Written | None = None  # What was last stored of that party.
        self._tried_at = 0.0  # When a party was last written, or failed to be.

    @property
    def archive(self) -> PartyArchive:
        """The present profile's parties."""
        folder = self._profiles.own_folder
        if folder not in self._archives:
            self._archives[folder] = PartyArchive(folder)
        return self._archives[folder]

    @property
    def has_unstored(self) -> bool:
        """Whether quitting would lose a party's results."""
        return any(archive.unstored for archive in self._archives.values())

    @property
    def present_file(self) -> Path | None:
        """The file of the party that we are at. After a restart, it changes when round 1 is over."""
        return None if self._written is None else self._written.path

    @property
    def _way_back_file(self) -> Path:
        """The present profile's note of the way back."""
        return self.archive.profile / WAY_BACK_FILE

    def way_back(self) -> WayBack | None:
        """Give the way to a party that may still be going on."""
        way = read_note(self._way_back_file, WayBack)
        return way if way is not None and time.time() - way.noted_at < WAY_BACK_SECONDS else None

    def forget_way_back(self) -> None:
        """Delete the note that leads back to a party."""
        with suppress(OSError):
            self._way_back_file.unlink()

    def follow(self, party: PartyState | None, report: PartyReport | None, url: str | None) -> None:
        """Note the state of the party that we are at, if any. The URL is None on our own server."""
        before, self._followed = self._followed, party
        if party is None or before is None or before.code != party.code:
            self._written = None
        if party is None or party is before:
            return
        if party.is_over:
            self.forget_way_back()
        elif before is None or _stage(before) != _stage(party):
            write_note(self._way_back_file, WayBack(1, url, party.code, time.time()))
        if party.round and not party.match_rooms:
            self._store(record_of(party, report if party.in_control else None, time.time()))

    def _store(self, party: StoredParty) -> None:
        """Store a party if it has changed, in place of an earlier state of the same party."""
        earlier = self._earlier_state_of(party)
        if earlier is not None and earlier.party.round == party.round:
            party = replace(party, ended_at=earlier.party.ended_at)
        if earlier is not None and earlier.party == party:
            self._written = earlier
            return
        self._written = Written(self.archive.store(earlier.path if earlier else None, party), party)
        self._tried_at = self._clock()
        with self._toasts.catching():
            self.archive.flush()

    def _earlier_state_of(self, party: StoredParty) -> Written | None:
        """Find the stored state that this state replaces. It may be from before we left and came back."""
        if self._written is not None:
            return self._written if _may_follow(self._written.party, party) else None
        stored = (Written(path, old) for path, old in self.archive.read_all().items() if old is not None)
        return next((each for each in stored if _is_same_party(each.party, party)), None)

    def poll(self) -> bool:
        """Every few seconds, try again to write what could not be written. Tell whether that has worked."""
        return self._clock() - self._tried_at >= RETRY_SECONDS and self.try_again()

    def try_again(self) -> bool:
        """Try to write what could not be written, and tell whether that has worked now."""
        if not self.has_unstored:
            return False
        self._tried_at = self._clock()
        for archive in self._archives.values():
            with suppress(UserError):  # The player was told of the first failure.
                archive.flush()
        if is_stored := not self.has_unstored:
            self._toasts.tell(tr("past-parties.now-stored"))
        return is_stored

    def export(self, path: Path | None) -> None:
        """Save a stored party for a spreadsheet, and say where."""
        with self._toasts.catching():
            if path is None or (party := self.archive.read(path)) is None:
                raise UserError(unreadable(path))
            workbook, table = export_party(party)
            self._toasts.tell(tr("past-parties.saved", workbook=workbook, table=table.name))


def unreadable(path: Path | None) -> str:
    """Say that a party's file cannot be read."""
    return tr("past-parties.unreadable-detail", path=path)


def _stage(party: PartyState) -> tuple[object, ...]:
    """Give what changes when a party is joined, and when a round begins or ends."""
    return party.code, party.restarts, party.round, bool(party.match_rooms)


def _may_follow(old: StoredParty, new: StoredParty) -> bool:
    """Tell whether one state of a party can replace another, with no round and no report lost."""
    is_same_start = (old.code, old.restarts) == (new.code, new.restarts)
    return is_same_start and old.round <= new.round and (old.report is None) == (new.report is None)


def _is_same_party(old: StoredParty, new: StoredParty) -> bool:
    """Tell whether we have come back to a stored party. The code is not enough, since codes are reused.

    For a host, both reports must have a match in common. For a guest, the stored standings must be
    recent, and nobody's points may have gone down.
    """
    if not _may_follow(old, new):
        return False
    if old.report is not None:
        return bool(old.match_ids & new.match_ids)
    points = {row.player: row.points for row in new.rows}
    has_grown = all(points.get(row.player, -1) >= row.points for row in old.rows)
    return has_grown and new.ended_at - old.ended_at < WAY_BACK_SECONDS
