"""What the window costs, beside a bare pyglet program. It needs Xvfb."""

import argparse
import json
import sys
import tempfile
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter
from typing import Any

from tqdm import tqdm

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))  # The private screen lives with the tests.

from tests.end_to_end.desktop import Desktop
from tests.end_to_end.processes import running

WINDOWS = Path(__file__).parent / "windows"
TURNS = 3
LAUNCHES = 9
SECONDS = 8
MS = 1000
PERCENTILES = 100
MEDLEY = ("play", "medley", "--bot", "hard")
MENU = ("--name", "Bench")


class Bench:
    """Runs one program after another on a private screen."""

    def __init__(self, desktop: Desktop, folder: Path) -> None:
        """Keep the screen, and a folder for the programs' files."""
        self._desktop = desktop  # The private screen.
        self._environment = desktop.environment | {
            "FRUITFLIP_HOME": str(folder),
            "FRUITFLIP_DISCOVERY": "off",
        }
        self._rects = folder / "rects.json"  # What the game drew, for the bare program to draw too.
        (folder / "settings.toml").write_text("explained = ['medley']")  # So that "How to play" is not shown.

    def _run(self, program: str, *arguments: object) -> dict[str, Any]:
        """Give a program's findings, with the seconds that it took to report them."""
        start = perf_counter()
        with running(
            sys.executable, WINDOWS / program, *arguments, env=self._environment, stderr=None
        ) as child:
            line = next(line for line in child.stdout if line.startswith("{"))
            return json.loads(line) | {"seconds": perf_counter() - start}

    def frames(self) -> str:
        """Compare frame times, in turns."""
        ours, bare = [], []
        for _ in range(TURNS):
            found = self._run("driven.py", "frames", SECONDS, *MEDLEY)
            self._rects.write_text(json.dumps(found["rects"]))
            ours += found["frames"]
            bare += self._run("bare.py", self._rects, SECONDS)["frames"]
        usual, slow = median(ours), slowest(ours)
        return (
            f"| frame in Medley, {len(found['rects'])} sprites | {usual * MS:.1f} ms "
            f"| {median(bare) * MS:.1f} ms "
            f"| {usual / median(bare):.2f} | at most 1.25 |\n"
            f"| its 99th percentile, over its median | {slow * MS:.1f} ms | | {slow / usual:.2f} | under 2 |"
        )

    def launch(self) -> str:
        """Compare the time to a first frame, in turns."""
        programs = (("driven.py", "launch", 0, *MENU), ("bare.py", self._rects, 0))
        turns = [[self._run(*program)["seconds"] for program in programs] for _ in range(LAUNCHES)]
        ours, bare = map(median, zip(*turns, strict=True))
        return f"| launch to the menu | {ours:.2f} s | {bare:.2f} s | {ours / bare:.2f} | at most 3 |"

    def answers(self) -> str:
        """See that clicks show at once."""
        found = self._run("driven.py", "answers", 0, "play", "medley")
        return f"| clicks answered in the next frame | {found['answered']} of {found['clicks']} | | | all |"

    def idle(self) -> str:
        """Measure a menu, and a minimised match."""
        menu, hidden = (self._run("driven.py", "idle", SECONDS, *flags)["share"] for flags in (MENU, MEDLEY))
        return f"| CPU: idle menu; minimised match | {menu:.1%}; {hidden:.1%} | | | almost none |"

    def memory(self, count: int) -> str:
        """Measure the peak memory before and after many rematches."""
        found = self._run("driven.py", "rematches", count, "play", "medley", "--seconds", 5)
        before, after = found["before"], found["after"]
        return f"| {count} rematches | {before:.0f} to {after:.0f} MB | | {after / before:.2f} | flat |"


def slowest(times: list[float]) -> float:
    """Give the 99th percentile of some times."""
    return quantiles(times, n=PERCENTILES)[-1]


def print_costs(bench: Bench, rematches: int) -> None:
    """Print the table of the window's costs."""
    parts = [bench.frames, bench.launch, bench.answers, bench.idle]
    if rematches:
        parts.append(lambda: bench.memory(rematches))
    rows = [part() for part in tqdm(parts, unit="part")]
    print("| measure | Fruitflip | bare pyglet | ratio | target |\n|---|---|---|---|---|", *rows, sep="\n")


def main() -> None:
    """Measure the window on a private screen."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rematches", type=int, default=50, metavar="N", help="6 s each; 0 leaves them out")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Desktop(folder) as desktop:
        print_costs(Bench(desktop, Path(folder)), options.rematches)


if __name__ == "__main__":
    main()
