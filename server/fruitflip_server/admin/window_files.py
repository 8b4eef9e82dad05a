"""The part of `admin forget` that edits the replays and the parties that this user's windows stored."""

import json
import os
from collections.abc import Iterator, Set
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec.structs import replace

from fruitflip_server.core.admin.forgotten_reports import ForgottenPlayer
from fruitflip_server.core.party.standings import REMOVED_PLAYER
from fruitflip_server.library.last_party import read_last_party
from fruitflip_shared.names import Player
from fruitflip_shared.protocol.server_messages import MATCH_ID_BYTES
from fruitflip_shared.replay import SUFFIX, read_replay, write_replay
from fruitflip_shared.system.files import cause, write_atomically
from fruitflip_shared.system.paths import LAST_PARTY_FILE, profile_folder, replay_folder

# The window names a replay that it keeps by itself after the date, the time, the mode and the match's id.
ARCHIVED_REPLAYS = f"????-??-??-????-*-{'[0-9a-f]' * 2 * MATCH_ID_BYTES}{SUFFIX}"
UNREADABLE = "it is damaged, or from a newer Fruitflip"


class WindowFiles:
    """The archived replays, and the parties of version 0.2.0, from which one name is to be removed."""

    def __init__(self, name: str, names_by_match: dict[str, set[str]]) -> None:
        """Find the name in the stored parties. Only a report says who had which nickname."""
        self.names_by_match = names_by_match  # The names that the player may have had in each match.
        self.changed = 0  # How many files have been rewritten.
        self.failures: list[str] = []  # A sentence for each file that may still hold the name.
        self._player = ForgottenPlayer(name, set())  # Knows the name.
        self._parties = sorted(profile_folder().glob(f"*/{LAST_PARTY_FILE}"))  # The parties' files.
        for path in self._parties:
            with suppress(OSError, ValueError):  # `forget` reports such a file.
                if found := read_last_party(path.read_bytes()):
                    self.names_by_match |= self._player.names_by_match(found.report)

    def forget(self, seats: Set[tuple[str, int]]) -> None:
        """Rewrite the files. The player also had some seats, each given as a match's id and a number."""
        for path in sorted(replay_folder().glob(ARCHIVED_REPLAYS)):
            with self._noting_failure(path):
                self._forget_in_replay(path, seats)
        for path in self._parties:
            with self._noting_failure(path):
                self._forget_in_party(path)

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
            Player(REMOVED_PLAYER.name, player.is_bot)
            if (replay.match_id, seat) in seats or player.name in names or self._player.has_name(player.name)
            else player
            for seat, player in enumerate(replay.players)
        )
        if players != replay.players:
            write_atomically(path, write_replay(replace(replay, players=players)))
            os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
            self.changed += 1

    def _forget_in_party(self, path: Path) -> None:
        """Rename the player wherever a party's file has them. Every result stays."""
        found, before = read_last_party(path.read_bytes()), json.loads(path.read_bytes())
        members = self._player.members_in(found.report) if found else []
        shown_as = {member.player.name for member in members}
        after = self._renamed(before, shown_as)
        if after != before:
            write_atomically(path, json.dumps(after).encode())
            self.changed += 1

    def _renamed(self, value: object, shown_as: set[str]) -> object:
        """Give a part of a party's file with the player renamed. The file has a player as [name, is_bot]."""
        match value:
            case [str(name), bool(is_bot)] if name in shown_as or self._player.has_name(name):
                return [REMOVED_PLAYER.name, is_bot]
            case [[str(name), bool()] as player, str(), list(matches)] if name in shown_as:
                return [
                    self._renamed(player, shown_as),
                    REMOVED_PLAYER.name,
                    self._renamed(matches, shown_as),
                ]
            case [str(front), str(back), int(dealt), int(missed)]:
                return [self._player.unnamed_card(front), self._player.unnamed_card(back), dealt, missed]
            case list():
                return [self._renamed(item, shown_as) for item in value]
            case dict():
                return {key: self._renamed(item, shown_as) for key, item in value.items()}
        return value
