"""Saving finished matches: the best score, the replay, and a printed result."""

from decimal import Decimal
from functools import cache
from pathlib import Path

from fruitflip_client.files.best import FIRST_BEST, BestScores
from fruitflip_client.files.profiles import Profiles
from fruitflip_client.files.replays import archive_replay, save_replay
from fruitflip_client.launch import Launch
from fruitflip_client.printed_results import print_result
from fruitflip_client.session.state import Result
from fruitflip_client.ui.state.toasts import Toasts
from fruitflip_shared.game.settings import Settings
from fruitflip_shared.leaderboards import best_name


class Results:
    """The saver of results, and a cache of best scores. A bad file gives a warning, and never stops play."""

    def __init__(self, launch: Launch, profiles: Profiles, toasts: Toasts) -> None:
        """Read the first best score."""
        self.new_best_in = ""  # The last match that set a best score.
        self._launch = launch  # Says how to print, and where else to save.
        self._toasts = toasts  # Show a problem.
        self._profiles = profiles  # Says whose best scores they are.
        self._known = cache(self._read)  # Reads each best score only once, until a result is saved.
        self._known(profiles.best_folder, FIRST_BEST)

    def save(self, result: Result) -> None:
        """Save a result's replay and best score, and print it."""
        replay = result.replay
        with self._toasts.catching():
            archive_replay(replay, result.file)
        with self._toasts.catching():
            if self._launch.save_replay is not None:
                save_replay(self._launch.save_replay, result.file)
        with self._toasts.catching():
            bests = BestScores(self._profiles.best_folder)
            if result.counts_for_records and bests.submit(replay.log.settings, replay.outcome):
                self.new_best_in = replay.match_id
            self._known.cache_clear()
        print_result(replay, self._launch.in_json, result.series)

    def best(self, settings: Settings) -> Decimal | None:
        """Give the best score for these settings, if there is one."""
        name = best_name(settings)
        return None if name is None else self._known(self._profiles.best_folder, name)

    def _read(self, folder: Path, name: str) -> Decimal | None:
        """Read a best score, or warn that its file cannot be read."""
        with self._toasts.catching():
            return BestScores(folder).read(name)
        return None
