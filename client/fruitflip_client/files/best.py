"""Best scores: one number in a text file, for each kind of solo match."""

import re
from decimal import Decimal
from pathlib import Path

from filelock import FileLock

from fruitflip_client.errors import UserError
from fruitflip_shared.game.outcome import Outcome
from fruitflip_shared.game.settings import DEFAULT_CARDS, Settings
from fruitflip_shared.game.ticks import TENTHS_PER_SECOND
from fruitflip_shared.leaderboards import best_name, counts_as_best, lowest_wins
from fruitflip_shared.system.files import cause, read_text, write_atomically
from fruitflip_shared.text.catalogue import tr

NO_RACE_YET = Decimal(9999)
FIRST_BEST = f"memory-{DEFAULT_CARDS}"
LOCK_SECONDS = 1
# A number such as 1,234 could be a decimal or over a thousand, so three decimals are refused.
NUMBER = re.compile(r"[+-]?[0-9]{1,9}([.,][0-9]{1,2})?\Z")


class BestScores:
    """A folder of best scores. A file that cannot be read is never written over."""

    def __init__(self, folder: Path) -> None:
        """Make the keeper of a folder's scores. No file is read yet."""
        self._folder = folder  # The folder. It is made when it is first needed.

    def names(self) -> list[str]:
        """List the names of the scores that have a file. The usual Memory board is always listed."""
        found = {path.stem for path in self._folder.glob("*.txt") if not path.name.startswith(".")}
        return sorted(found | {FIRST_BEST})

    def read(self, name: str) -> Decimal | None:
        """Give a best score. If a race has no best score yet, its file is created with 9999."""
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
            failure = tr("file.best-not-saved", score=score, path=path, cause=cause(error))
            raise UserError(f"{failure} {tr('file.make-writable')}") from None
        return True

    def _load(self, name: str) -> Decimal | None:
        """Read a score from its file, if the file exists."""
        path = self._path(name)
        try:
            return _parse(read_text(path), path)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise UserError(tr("file.best-unreadable", path=path, cause=cause(error))) from None

    def _path(self, name: str) -> Path:
        """Give a score's file."""
        return self._folder / f"{name}.txt"


def _parse(text: str, path: Path) -> Decimal:
    """Find the one number in a file, among any blank lines."""
    lines = [(number, line.strip()) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    lines = [(number, line.replace("\N{MINUS SIGN}", "-")) for number, line in lines] or [(1, "")]
    wrong = lines[1:] if NUMBER.match(lines[0][1]) else lines
    if wrong:
        raise UserError(tr("file.best-malformed", line=wrong[0][0], path=path))
    return Decimal(lines[0][1].replace(",", "."))
