"""Best scores: one number in a text file, for each kind of solo match."""

import re
from decimal import Decimal
from pathlib import Path

from filelock import FileLock

from fruitflip_client.errors import MAKE_WRITABLE, UserError
from fruitflip_shared.game.outcome import Outcome
from fruitflip_shared.game.settings import DEFAULT_CARDS, Settings
from fruitflip_shared.game.ticks import TENTHS_PER_SECOND
from fruitflip_shared.leaderboards import best_name, counts_as_best, lowest_wins
from fruitflip_shared.system.files import cause, read_text, write_atomically

NO_RACE_YET = Decimal(9999)
FIRST_BEST = f"memory-{DEFAULT_CARDS}"
LOCK_SECONDS = 1
# Three digits after the mark could as well be thousands, so they are not guessed at.
NUMBER = re.compile(r"[+-]?[0-9]{1,9}([.,][0-9]{1,2})?\Z")


class BestScores:
    """A folder of best scores. A file that cannot be read is never written over."""

    def __init__(self, folder: Path) -> None:
        """Touch nothing yet."""
        self._folder = folder  # Made when it is first needed.

    def names(self) -> list[str]:
        """List the scores that have a file, and the one that always has."""
        found = {path.stem for path in self._folder.glob("*.txt") if not path.name.startswith(".")}
        return sorted(found | {FIRST_BEST})

    def read(self, name: str) -> Decimal | None:
        """Give a best score. A race with none yet has 9999, and its file is created so."""
        best = self._load(name)
        if best is None and lowest_wins(name):
            self._improve(name, NO_RACE_YET)
            return self._load(name)
        return best

    def submit(self, settings: Settings, outcome: Outcome) -> bool:
        """Keep a finished match's score if it is the best yet, and tell whether it was."""
        name = best_name(settings)
        if name is None or not counts_as_best(name, outcome):
            return False
        score = Decimal(outcome.scorecards[0].score)
        return self._improve(
            name, (score / TENTHS_PER_SECOND).quantize(Decimal("0.1")) if lowest_wins(name) else score
        )

    def _improve(self, name: str, score: Decimal) -> bool:
        """Compare and write under a lock, so that two windows that finish together keep the better score."""
        path = self._path(name)
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with FileLock(self._folder.with_suffix(".lock"), timeout=LOCK_SECONDS):
                best = self._load(name)
                if best is not None and (score >= best if lowest_wins(name) else score <= best):
                    return False
                write_atomically(path, f"{score}\n".encode())
        except OSError as error:
            raise UserError(
                f"The best score {score} cannot be saved in {path}: {cause(error)}. {MAKE_WRITABLE}"
            ) from None
        return True

    def _load(self, name: str) -> Decimal | None:
        """Read a file, if there is one."""
        path = self._path(name)
        try:
            return _parse(read_text(path), path)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise UserError(
                f"The best score in {path} cannot be read: {cause(error)}. Make it readable, or remove it."
            ) from None

    def _path(self, name: str) -> Path:
        """Give a score's file."""
        return self._folder / f"{name}.txt"


def _parse(text: str, path: Path) -> Decimal:
    """Find the one number in a file, among any blank lines."""
    lines = [(number, line.strip()) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    lines = [(number, line.replace("\N{MINUS SIGN}", "-")) for number, line in lines] or [(1, "")]
    wrong = lines[1:] if NUMBER.match(lines[0][1]) else lines
    if wrong:
        raise UserError(
            f"Line {wrong[0][0]} of {path} is not a best score. "
            "Leave one number there, such as 120.4, or delete the file."
        )
    return Decimal(lines[0][1].replace(",", "."))
