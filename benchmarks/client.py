"""What the window costs, beside an earlier release and a bare pyglet program. It needs Xvfb."""

import argparse
import json
import os
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import mean, median, quantiles
from time import perf_counter
from typing import Any

from earlier_release import RELEASE, ROOT, unpack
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
BUSY_SECONDS = 14
BUSY_MEDLEY = (*MEDLEY, "--seconds", BUSY_SECONDS + 4)  # So that most of it is in the last ten seconds.
RELEASE_RATIO = 1.1
SOURCES = ("assets", "client", "server", "shared")
MENU = ("--name", "Bench")

Measure = Callable[[list[float]], float]  # Sums up the times of many frames.


class Bench:
    """Runs one program after another on a private screen."""

    def __init__(self, desktop: Desktop, folder: Path) -> None:
        """Keep the screen, and a folder for the programs' files."""
        self._desktop = desktop  # The private screen.
        self._folder = folder  # Holds the game's homes, and the earlier release.
        self._rects = folder / "rects.json"  # What the game drew, for the bare program to draw too.

    def _environment(self, tree: Path) -> dict[str, str]:
        """Give the game in a source tree a home of its own, in which the lesson has been seen."""
        home = self._folder / f"home-{tree.name}"
        home.mkdir(exist_ok=True)
        (home / "settings.toml").write_text("explained = ['medley']")
        path = os.pathsep.join(str(tree / source) for source in SOURCES)
        own = {"FRUITFLIP_HOME": str(home), "FRUITFLIP_DISCOVERY": "off", "PYTHONPATH": path}
        return self._desktop.environment | own

    def _run(self, program: str, *arguments: object, tree: Path = ROOT) -> dict[str, Any]:
        """Give a program's findings, with the seconds that it took to report them."""
        start = perf_counter()
        with running(
            sys.executable, WINDOWS / program, *arguments, env=self._environment(tree), stderr=None
        ) as child:
            line = next(line for line in child.stdout if line.startswith("{"))
            return json.loads(line) | {"seconds": perf_counter() - start}

    def _busy_frames(self, tree: Path) -> list[float]:
        """Give the CPU time of each frame of a busy Medley, as played by the game in a source tree."""
        found = self._run("driven.py", "busy", BUSY_SECONDS, *BUSY_MEDLEY, tree=tree)
        assert Path(found["source"]).is_relative_to(tree), f"{found['source']} was run instead"
        return found["frames"]

    def beside_release(self, commit: str, rounds: int) -> bool:
        """Play both versions at once, so that they share any noise. Tell whether the target is met."""
        trees = (ROOT, unpack(commit, self._folder / "earlier-release"))
        with ThreadPoolExecutor(len(trees)) as pool:
            played = [list(pool.map(self._busy_frames, trees)) for _ in tqdm(range(rounds), unit="round")]
        print(f"| CPU for a frame of a busy Medley | now | {commit} | ratio | each round |")
        print("|---|---|---|---|---|")
        measures: dict[str, Measure] = {"mean": mean, "median": median, "99th percentile": slowest}
        ratios = {
            name: compare(name, [(of(now), of(then)) for now, then in played])
            for name, of in measures.items()
        }
        return max(ratios["mean"], ratios["median"]) <= RELEASE_RATIO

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


def compare(name: str, rounds: list[tuple[float, float]]) -> float:
    """Print a row for each round's times, now and in the release. Give the median of the rounds' ratios."""
    ratios = [now / then for now, then in rounds]
    now, then = (median(times) * MS for times in zip(*rounds, strict=True))
    each = ", ".join(f"{ratio:.2f}" for ratio in ratios)
    print(f"| {name} | {now:.1f} ms | {then:.1f} ms | {median(ratios):.2f} | {each} |")
    return median(ratios)


def print_costs(bench: Bench, rematches: int) -> None:
    """Print the table of the window's other costs."""
    parts = [bench.frames, bench.launch, bench.answers, bench.idle]
    if rematches:
        parts.append(lambda: bench.memory(rematches))
    rows = [part() for part in tqdm(parts, unit="part")]
    print("\n| measure | Fruitflip | bare pyglet | ratio | target |\n|---|---|---|---|---|", *rows, sep="\n")


def main() -> int:
    """Print the tables, and fail if a frame costs over 1.1 times what it did in the release."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", default=RELEASE, metavar="COMMIT", help="to compare with (%(default)s)")
    parser.add_argument("--rounds", type=int, default=TURNS, metavar="N", help="beside it, 25 s each")
    parser.add_argument("--quick", action="store_true", help="only compare frames with the release")
    parser.add_argument("--rematches", type=int, default=50, metavar="N", help="6 s each; 0 leaves them out")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Desktop(folder) as desktop:
        bench = Bench(desktop, Path(folder))
        is_met = bench.beside_release(options.against, options.rounds)
        if not options.quick:
            print_costs(bench, options.rematches)
    return int(not is_met)


if __name__ == "__main__":
    sys.exit(main())
