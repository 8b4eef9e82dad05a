"""Kill a real server at random moments, while bots play on it. Is any saved result lost, or doubled?"""

import argparse
import os
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from random import Random
from time import perf_counter

from tqdm import tqdm

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))  # The server's harness lives with the tests.

from crowd import Guest, step_all

from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.settings import DUEL, MIN_SECONDS, MatchOptions
from fruitflip_shared.game.ticks import TICKS_PER_SECOND
from fruitflip_shared.protocol.client_messages import Join
from fruitflip_shared.protocol.server_messages import SaveStatus
from fruitflip_shared.replay import read_replay
from tests.end_to_end.processes import serving

ROOMS = 12
SECONDS_UP = (0, 9)  # From the moment that it listens. Reconnecting and the countdown take about five.
RETURN_SECONDS = 20


class Trial:
    """The players, and all that they have been told."""

    def __init__(self, url: str) -> None:
        """Seat two in each room. The matches differ in length, so that they end at different moments."""
        each_room = [
            MatchOptions(list(MODES)[room % len(MODES)], DUEL, MIN_SECONDS + room // len(MODES))
            for room in range(ROOMS)
        ]
        # Two for each room.
        self.guests = [
            Guest(url, Join(options, f"ROOM{room}"))
            for room, options in enumerate(each_room)
            for _ in range(DUEL)
        ]
        self.saved: dict[str, bytes] = {}  # By match, each replay that was announced as saved.
        self.setbacks: list[int] = []  # The ticks of play that each returning player found undone.
        self._matches = {}  # By guest, the match that it had at the last look.

    def run(self, is_over: Callable[[], bool]) -> None:
        """Play, with a rematch after each result that is saved."""
        while not is_over():
            step_all(self.guests)
            for guest in self.guests:
                self._follow(guest)

    def _follow(self, guest: Guest) -> None:
        """Note what one player has been told."""
        session, before = guest.session, self._matches.get(guest)
        match = self._matches[guest] = session.state.match
        if session.error or session.refusal:
            sys.exit(f"A player was turned away: {session.error or session.refusal}")
        if match and before and match is not before and match.started.match_id == before.started.match_id:
            self.setbacks.append(max(0, before.latest.played - match.latest.played))
        if match and match.saved and match.saved.keeping is SaveStatus.SAVED and session.state.online:
            self.saved[match.started.match_id] = match.finished.replay
            if not session.state.room.occupants[session.state.room.seat].ready:
                session.request_rematch(perf_counter())


def report(trial: Trial, database: Path, kills: int) -> bool:
    """Compare the database with what was announced, and tell whether they agree."""
    with closing(sqlite3.connect(database)) as connection:
        stored = dict(connection.execute("SELECT id, replay FROM matches"))
        [(counted,)] = connection.execute("SELECT sum(wins + draws + losses) FROM rivalries")
    lost = sum(stored.get(match) != file for match, file in trial.saved.items())
    doubled = counted // DUEL - len(stored)
    unfinished = sum(read_replay(file).outcome.ended in ("forfeit", "void") for file in stored.values())
    print(f"{kills} kills; {len(trial.saved)} announced as saved; {lost} lost; {doubled} doubled")
    print(f"{unfinished} of {len(stored)} stored matches were forfeited or void")
    print(f"{len(trial.setbacks)} returns; set back by up to {max(trial.setbacks) / TICKS_PER_SECOND:.2f} s")
    return not (lost or doubled or unfinished)


def main() -> None:
    """Run the trial, and fail if it does."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100, metavar="N", help="about 6 s each (%(default)s)")
    kills, random, trial, port = parser.parse_args().kills, Random(), None, 0
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"FRUITFLIP_HOME": folder, "FRUITFLIP_DISCOVERY": "off"}
        for life in tqdm(range(kills + 1), unit="kill"):
            with serving(port=port, stderr=subprocess.DEVNULL) as server:
                trial, port = trial or Trial(server.url), server.url.rpartition(":")[2]
                end = perf_counter() + (random.uniform(*SECONDS_UP) if 0 < life < kills else RETURN_SECONDS)
                trial.run(lambda end=end: perf_counter() > end)
                if life < kills:
                    server.kill()
        sys.exit(not report(trial, Path(folder, "server", "fruitflip.db"), kills))


if __name__ == "__main__":
    main()
