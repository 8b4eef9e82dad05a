"""What this profile keeps of parties: the way back to one, and the last standings, which it can export."""

import time
from pathlib import Path

from msgspec.structs import replace

from fruitflip_client.files.last_party import (
    LastParty,
    PlayedParty,
    WayBack,
    read_last_party,
    write_last_party,
)
from fruitflip_client.files.party_export import export_party
from fruitflip_client.files.profiles import Profiles
from fruitflip_client.ui.toasts import Toasts
from fruitflip_shared.game.settings import options_for
from fruitflip_shared.protocol.client_messages import Join, Visibility
from fruitflip_shared.protocol.listings import PartyState
from fruitflip_shared.protocol.party_reports import PartyReport

WAY_BACK_SECONDS = 3600  # After a round has begun or ended.
PARTY_GOES_ON = "It goes on without you. If you come back from the menu, you are its host again."


class Parties:
    """The owner of the last party's file."""

    def __init__(self, profiles: Profiles, toasts: Toasts) -> None:
        """Read nothing yet."""
        self._profiles = profiles  # Says whose file it is.
        self._toasts = toasts  # Says where an export went.
        self._files: dict[Path, LastParty] = {}  # Those that have been read, by their profiles' folders.
        self._followed: PartyState | None = None  # The latest state that was taken in.
        self._exported: PartyReport | None = None  # The report that was last exported.

    @property
    def _last(self) -> LastParty:
        """The present profile's file."""
        folder = self._profiles.own_folder
        if folder not in self._files:
            self._files[folder] = read_last_party(folder)
        return self._files[folder]

    @property
    def played(self) -> PlayedParty | None:
        """The last party in which a round was finished."""
        return self._last.played

    @property
    def way_back(self) -> WayBack | None:
        """The way to a party that may still be going on."""
        way = self._last.way_back
        return way if way is not None and time.time() - way.noted_at < WAY_BACK_SECONDS else None

    @property
    def is_exported(self) -> bool:
        """Whether the last report has been saved as it stands."""
        return self.played is not None and self.played.report == self._exported

    def follow(self, party: PartyState, report: PartyReport | None, url: str | None) -> None:
        """Take in a party's latest state. The URL is its server's, unless we are hosting."""
        before, self._followed, last = self._followed, party, self._last
        if party is before:
            return
        if before is None or _stage(before) != _stage(party):
            way = None if party.is_over else WayBack(url, _return_request(party, url), time.time())
            last = replace(last, way_back=way)
        if party.round and not party.tables:
            last = replace(last, played=self._played(party, report if party.in_control else None))
        self._write(last)

    def _played(self, party: PartyState, report: PartyReport | None) -> PlayedParty:
        """Give what is kept of a party between rounds. Who has gone home since is of no interest."""
        kept, rows = self.played, tuple(replace(row, present=True, rating=None) for row in party.rows)
        is_same_round = kept is not None and _stage(kept.state) == _stage(party)
        return PlayedParty(
            replace(party, rows=rows), report, kept.ended_at if kept and is_same_round else time.time()
        )

    def forget(self) -> None:
        """Delete the last standings."""
        self._write(replace(self._last, played=None))

    def _write(self, last: LastParty) -> None:
        """Keep the file, if it has changed."""
        if last != self._last:
            self._files[self._profiles.own_folder] = last
            write_last_party(self._profiles.own_folder, last)

    def export(self) -> None:
        """Save the last standings and any report for a spreadsheet, and say where."""
        if (played := self.played) is not None:
            with self._toasts.catching():
                workbook, table = export_party(played)
                self._exported = played.report
                self._toasts.tell(f"Saved as {workbook}. The standings are also in {table.name}.")


def _stage(party: PartyState) -> tuple[object, ...]:
    """Give what changes when a party is joined, and when a round begins or ends."""
    return party.code, party.restarts, party.round, bool(party.tables)


def _return_request(party: PartyState, url: str | None) -> Join:
    """Give the request that joins a party again. On our own server it opens the party if that has gone."""
    if url is not None or not party.in_control:
        return Join(code=party.code)
    options = options_for(party.settings)
    return Join(options, party.code, door=Visibility.PUBLIC, rounds=party.rounds, sits_out=party.watching)
