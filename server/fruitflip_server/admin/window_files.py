"""The part of `admin forget` that edits the parties and replays that this user's windows have stored."""

import os
from collections.abc import Callable, Iterator, Set
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec.structs import replace

from fruitflip_server.core.party.standings import REMOVED_PLAYER
from fruitflip_shared.names import Player, likeness
from fruitflip_shared.past_parties import files
from fruitflip_shared.past_parties.records import StoredMember, StoredPair, StoredParty, StoredReport
from fruitflip_shared.protocol.server_messages import MATCH_ID_BYTES
from fruitflip_shared.replay import SUFFIX, read_replay, write_replay
from fruitflip_shared.system.files import cause, write_atomically
from fruitflip_shared.system.paths import profile_folder, replay_folder

# The window names a replay that it keeps by itself after the date, the time, the mode and the match's id.
ARCHIVED_REPLAYS = f"????-??-??-????-*-{'[0-9a-f]' * 2 * MATCH_ID_BYTES}{SUFFIX}"
UNREADABLE = "it is damaged, or from a newer Fruitflip"

Rename = Callable[[Player], Player]


class WindowFiles:
    """The stored parties and archived replays, from which one name is to be removed."""

    def __init__(self, name: str) -> None:
        """Find the name in the parties' reports. Only a report says who had which nickname."""
        self.names_by_match: dict[str, set[str]] = {}  # The names that the player may have had in each match.
        self.changed = 0  # How many files have been rewritten.
        self.failures: list[str] = []  # A sentence for each file that may still hold the name.
        self._unwanted = likeness(name)  # The form in which names are compared.
        self._shown_as: dict[tuple[str, int], set[Player]] = {}  # The player's names in each party.
        for path in _party_paths():
            with suppress(OSError, ValueError):  # `forget` reports such a file.
                self._note_names(files.read_party(path))

    def _note_names(self, party: StoredParty) -> None:
        """Note the own name and the nickname of each member who has the name as either of them."""
        for member in party.members:
            names = {member.own_name, member.player.name}
            if any(map(self._is_unwanted, names)):
                self._shown_as.setdefault((party.code, party.restarts), set()).add(member.player)
                for match in member.matches:
                    self.names_by_match.setdefault(match.match_id, set()).update(names)

    def _is_unwanted(self, name: str) -> bool:
        """Tell whether a name looks like the name to remove."""
        return likeness(name) == self._unwanted

    def forget(self, seats: Set[tuple[str, int]]) -> None:
        """Rewrite the files. The player also had some seats, each given as a match's id and a number."""
        for path in sorted(replay_folder().glob(ARCHIVED_REPLAYS)):
            with self._noting_failure(path):
                self._forget_in_replay(path, seats)
        for path in _party_paths():
            with self._noting_failure(path):
                self._forget_in_party(path)
        for path in profile_folder().glob(f"*/{files.LAST_PARTY_FILE}"):
            with self._noting_failure(path):
                files.upgrade(path.parent)  # It has failed once, and now the cause is noted.

    @contextmanager
    def _noting_failure(self, path: Path) -> Iterator[None]:
        """Note a file that cannot be read or written, and go on with the others."""
        try:
            yield
        except (OSError, ValueError) as error:
            why = cause(error) if isinstance(error, OSError) else UNREADABLE
            self.failures.append(f"{path} may still hold the name: {why}.")

    def _forget_in_replay(self, path: Path, seats: Set[tuple[str, int]]) -> None:
        """Rename the player's seat. The file keeps its time, by which the window sorts replays."""
        replay, before = read_replay(path.read_bytes()), path.stat()
        names = self.names_by_match.get(replay.match_id, ())
        players = tuple(
            _removed(player)
            if (replay.match_id, seat) in seats or player.name in names or self._is_unwanted(player.name)
            else player
            for seat, player in enumerate(replay.players)
        )
        if players != replay.players:
            write_atomically(path, write_replay(replace(replay, players=players)))
            os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
            self.changed += 1

    def _forget_in_party(self, path: Path) -> None:
        """Rename the player wherever a party's file has them. Every result stays."""
        party = files.read_party(path)
        shown_as = self._shown_as.get((party.code, party.restarts), ())

        def rename(player: Player) -> Player:
            """Give a player as they are to be stored."""
            return _removed(player) if player in shown_as or self._is_unwanted(player.name) else player

        rows = tuple(replace(row, player=rename(row.player)) for row in party.rows)
        report = party.report and StoredReport(
            tuple(_renamed_member(member, rename) for member in party.members),
            tuple(map(self._renamed_pair, party.report.pairs)),
        )
        renamed = replace(party, host=rename(party.host), me=rename(party.me), rows=rows, report=report)
        if renamed != party:
            files.write_party(path, renamed)
            self.changed += 1

    def _renamed_pair(self, pair: StoredPair) -> StoredPair:
        """Take the name off a pair of cards, since a class's photographs may be named after its pupils."""
        front, back = (
            REMOVED_PLAYER.name if self._is_unwanted(side) else side for side in (pair.front, pair.back)
        )
        return replace(pair, front=front, back=back)


def _party_paths() -> Iterator[Path]:
    """List every profile's parties, after converting any that version 0.2.0 stored."""
    for profile in sorted(path for path in profile_folder().glob("*") if path.is_dir()):
        with suppress(OSError, ValueError):
            files.upgrade(profile)
        yield from files.party_paths(profile)


def _removed(player: Player) -> Player:
    """Give the player that replaces a forgotten player."""
    return Player(REMOVED_PLAYER.name, player.is_bot)


def _renamed_member(member: StoredMember, rename: Rename) -> StoredMember:
    """Rename a member of a report, and their opponents. A member who is renamed loses both names."""
    player = rename(member.player)
    matches = tuple(
        replace(match, opponent=match.opponent and rename(match.opponent)) for match in member.matches
    )
    return StoredMember(player, member.own_name if player == member.player else player.name, matches)
