"""Saving finished matches: the best score, the replay, and a printed result."""

from decimal import Decimal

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
        self._known: dict[tuple[int, str], Decimal | None] = {}  # As last read, by profile and name.
        self._best_by_name(FIRST_BEST)

    @property
    def _bests(self) -> BestScores:
        """The present player's best scores on disk."""
        return BestScores(self._profiles.best_folder)

    def save(self, result: Result) -> None:
        """Save a result's replay and best score, and print it."""
        replay = result.replay
        with self._toasts.catching():
            archive_replay(replay, result.file)
        with self._toasts.catching():
            if self._launch.save_replay is not None:
                save_replay(self._launch.save_replay, result.file)
        with self._toasts.catching():
            if result.seat is not None and self._bests.submit(replay.log.settings, replay.outcome):
                self.new_best_in = replay.match_id
            self._known.pop((self._profiles.number, best_name(replay.log.settings) or ""), None)
        print_result(replay, self._launch.in_json)

    def best(self, settings: Settings) -> Decimal | None:
        """Give the best score for these settings, if there is one."""
        name = best_name(settings)
        return None if name is None else self._best_by_name(name)

    def _best_by_name(self, name: str) -> Decimal | None:
        """Read a best score once."""
        key = (self._profiles.number, name)
        if key not in self._known:
            self._known[key] = None
            with self._toasts.catching():
                self._known[key] = self._bests.read(name)
        return self._known[key]
