"""One profile's progress on disk: the best bot beaten in each mode, and the replay of each best run."""

from pathlib import Path
from typing import Literal

import msgspec

from fruitflip_client.errors import UserError
from fruitflip_client.files.profiles import Profiles
from fruitflip_client.files.replays import load_replay, save_replay
from fruitflip_client.training.ladder import levels_up_to
from fruitflip_client.wording import describe
from fruitflip_shared.bots.skill import Level
from fruitflip_shared.game.settings import Settings
from fruitflip_shared.leaderboards import best_name, counts_as_best, lowest_wins
from fruitflip_shared.replay import SUFFIX, Replay
from fruitflip_shared.system.files import cause, write_atomically
from fruitflip_shared.text.catalogue import tr


class LadderFile(msgspec.Struct):
    """The ladder's file."""

    version: Literal[1]
    """The version of the file's format."""
    beaten: dict[str, Level]
    """By mode, the best bot that has been beaten."""


class Progress:
    """The progress of whichever profile is in use. A file that cannot be read is never written over."""

    def __init__(self, profiles: Profiles) -> None:
        """Make the keeper of the profiles' progress. No file is read yet."""
        self._profiles = profiles  # Says which profile is in use. Its lock keeps other windows out.

    @property
    def _ladder_path(self) -> Path:
        """The ladder's file."""
        return self._profiles.own_folder / "ladder.json"

    def beaten(self) -> dict[str, Level]:
        """Give the best bot beaten, by mode."""
        try:
            return msgspec.json.decode(self._ladder_path.read_bytes(), type=LadderFile).beaten
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except (OSError, ValueError):
            raise UserError(tr("file.ladder-unreadable", path=self._ladder_path)) from None

    def submit_win(self, mode: str, level: Level) -> bool:
        """Keep a win over a bot if it is the best yet, and tell whether it was."""
        beaten = self.beaten()
        if level in levels_up_to(beaten.get(mode)):
            return False
        try:
            write_atomically(self._ladder_path, msgspec.json.encode(LadderFile(1, beaten | {mode: level})))
        except OSError as error:
            raise UserError(tr("file.ladder-not-saved", path=self._ladder_path, cause=cause(error))) from None
        return True

    def _run_path(self, name: str) -> Path:
        """Give the file of a best run."""
        return self._profiles.own_folder / f"{name}{SUFFIX}"

    def find_best_run(self, settings: Settings) -> Replay | None:
        """Give the best run with these settings, if there is one."""
        name = best_name(settings)
        return load_replay(self._run_path(name)) if name and self._run_path(name).is_file() else None

    def best_run(self, settings: Settings) -> Replay:
        """Give the best run with these settings, or say why there is none."""
        if best_name(settings) is None:
            raise UserError(tr("file.endless-has-no-best"))
        if (run := self.find_best_run(settings)) is None:
            raise UserError(
                tr("file.no-best-run", name=self._profiles.identity.name, game=describe(settings))
            )
        return run

    def submit_run(self, run: Replay, file: bytes) -> None:
        """Keep a solo run if it is the best yet."""
        name = best_name(run.log.settings)
        if name is None or not counts_as_best(name, run.outcome):
            return
        best, sign = self.find_best_run(run.log.settings), -1 if lowest_wins(name) else 1
        if best is None or sign * run.outcome.scorecards[0].score > sign * best.outcome.scorecards[0].score:
            save_replay(self._run_path(name), file)
