"""Does a slow connection lose matches, and does skill win them? Bots play on the simulator to find out."""

import argparse
import json
import sys
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from itertools import product
from math import sqrt
from pathlib import Path
from statistics import mean
from typing import Any

from tqdm import tqdm

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))  # The simulator lives with the tests.

from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.settings import Prices
from fruitflip_shared.game.ticks import MS_PER_SECOND
from tests.simulator.liars import LIARS, Honest
from tests.simulator.trials import (
    Blind,
    CardsOnly,
    Entrant,
    FruitOnly,
    Pouncer,
    Verdict,
    gain_of_lies,
    run_trial,
)

NEAR_MS = 10
FAR_MS = (80, 150, 220, 250)
LIARS_RIVAL_MS = (10, 150)
LIARS_MODES = ("memory", "medley")
USUAL_LINKS = {"usual": (10, 0)}  # By name: the jitter in ms, and the chance of a stall.
ROUGH_LINKS = {"30 ms jitter": (30, 0), "2% stalls": (10, 0.02)}
Z_95 = 1.96
LIARS_SHARE = 25  # Each match has dozens of lies, so far fewer are needed.
CHUNK = 10
FAIR_BAND = (46, 54)
PRICES = Prices()

Row = dict[str, Any]


@dataclass(frozen=True)
class Series:
    """Many matches between the same entrants."""

    mode: str
    """What they play."""
    entrants: tuple[Entrant, ...]
    """The first is the one whose wins are counted."""
    equal_delay: bool = True
    """False applies each click on arrival, as most games do."""

    def __call__(self, seed: int) -> Verdict:
        """Play one of them."""
        return run_trial(self.mode, self.entrants, seed, self.equal_delay)


def play(all_series: list[Series], matches: int, label: str) -> list[list[Verdict]]:
    """Play every series on all cores. No two matches of a run share a seed."""
    with (
        ProcessPoolExecutor() as pool,
        tqdm(total=len(all_series) * matches, desc=label, unit="match") as bar,
    ):
        runs = [
            pool.map(series, range(number * matches, (number + 1) * matches), chunksize=CHUNK)
            for number, series in enumerate(all_series)
        ]
        return [list(counted(run, bar)) for run in runs]


def counted(run: Iterable[Verdict], bar: tqdm) -> Iterator[Verdict]:
    """Move the progress bar as matches finish."""
    for verdict in run:
        bar.update()
        yield verdict


def interval(rate: float, matches: int) -> tuple[float, float]:
    """Give Wilson's 95% confidence interval."""
    weight = Z_95**2 / matches
    spread = sqrt(weight * rate * (1 - rate) + weight**2 / 4)
    low, high = ((rate + weight / 2 + side * spread) / (1 + weight) for side in (-1, 1))
    return round(low, 4), round(high, 4)


def measure_links(options: argparse.Namespace) -> list[Row]:
    """Play equal bots, one near and one far."""
    links = ROUGH_LINKS if options.rough else USUAL_LINKS
    rows = [
        {"mode": mode, "far_ms": far_ms, "link": link, "equal_delay": equal_delay, "matches": options.matches}
        for mode in ([options.mode] if options.mode else MODES)
        for link in links
        for far_ms in ([options.far] if options.far else FAR_MS)
        for equal_delay in ((True,) if options.rough or options.only_equal else (True, False))
    ]
    all_series = [link_series(row, *links[row["link"]]) for row in rows]
    return [
        row | summarise(run)
        for row, run in zip(rows, play(all_series, options.matches, "links"), strict=True)
    ]


def link_series(row: Row, jitter_ms: float, stall_chance: float) -> Series:
    """Set up one row. Both links have the jitter; only the far one stalls."""
    far, near = (row["far_ms"], jitter_ms, stall_chance), (NEAR_MS, jitter_ms)
    return Series(row["mode"], (Entrant(conditions=far), Entrant(conditions=near)), row["equal_delay"])


def summarise(run: list[Verdict]) -> Row:
    """Give a row's measures."""
    rate, true_hits = mean(trial.win for trial in run), sum(trial.true_hits for trial in run)
    waits = [wait for verdict in run for wait in verdict.rivals_waits]
    return {
        "far_win_rate": rate,
        "interval_95": interval(rate, len(run)),
        "clicks_on_fruit": true_hits,
        "near_wait_ms": round(MS_PER_SECOND * mean(waits)) if waits else None,
        "judged_a_miss": sum(trial.lost_hits for trial in run),
    }


def print_links(rows: list[Row]) -> None:
    """Print the rows as a Markdown table."""
    print(
        "| mode | link | far ms | equal delay | far wins | 95% interval |",
        "on a fruit | judged a miss |",
        "near wait, ms |",
    )
    print("|---|---|---|---|---|---|---|---|---|")
    for row in rows:
        low, high = row["interval_95"]
        print(
            f"| {row['mode']} | {row['link']} | {row['far_ms']} | {'yes' if row['equal_delay'] else 'no'} "
            f"| {row['far_win_rate']:.1%} | {low:.1%} to {high:.1%} "
            f"| {row['clicks_on_fruit']} | {row['judged_a_miss']} | {row['near_wait_ms'] or ''} |"
        )


def print_liars(matches: int) -> None:
    """Print what each kind of liar, on a near link, gains on a click that it lies about."""
    print(
        "| liar | mode | rival's ms | gains, ms | ping rises, ms | hidden gain, ms | liar wins |\n"
        + "|---" * 7
        + "|"
    )
    jitter_ms, _ = USUAL_LINKS["usual"]
    for mode, rival_ms in product(LIARS_MODES, LIARS_RIVAL_MS):
        rival = Entrant(conditions=(rival_ms, jitter_ms))
        entrants = [Entrant(conditions=(NEAR_MS, jitter_ms), liar=liar) for liar in (Honest, *LIARS)]
        honest, *runs = play([Series(mode, (entrant, rival)) for entrant in entrants], matches, "liars")
        for liar, run in zip(LIARS, runs, strict=True):
            times = " | ".join(f"{ms:.0f}" for ms in gain_of_lies(run, honest))
            wins = mean(verdict.win for verdict in run)
            print(f"| {liar.__name__} | {mode} | {rival_ms} | {times} | {wins:.0%} |", flush=True)


def print_balance(modes: list[str], matches: int) -> None:
    """Print whether skill pays, and whether Medley's halves pay alike."""
    duels = {f"`medium` against blind clicking, {mode}": (mode, Entrant(kind=Blind)) for mode in modes}
    if "table" in modes:
        duels["`medium` explorer against a `hard` pouncer, table"] = ("table", Entrant(kind=Pouncer))
    all_series = [Series(mode, (Entrant("medium"), rival)) for mode, rival in duels.values()]
    print("\n| measure | result |\n|---|---|")
    for label, run in zip(duels, play(all_series, matches, "skill"), strict=True):
        print(f"| {label} | wins {mean(trial.win for trial in run):.1%} |")
    if "medley" in modes:
        print_halves(matches)


def print_halves(matches: int) -> None:
    """Compare what a bot earns from cards alone and from fruit alone, before penalties."""
    halves = [Series("medley", (Entrant(kind=kind),)) for kind in (CardsOnly, FruitOnly)]
    cards, fruit = (mean(map(earned, run)) for run in play(halves, matches, "medley"))
    print(f"| `hard` in medley, cards' share | {cards / (cards + fruit):.1%} ({cards:.0f} to {fruit:.0f}) |")


def earned(verdict: Verdict) -> int:
    """Give a score without its bounces and collisions."""
    scorecard = verdict.scorecard
    return scorecard.score - scorecard.bounces * PRICES.bounce - scorecard.collisions * PRICES.collision


def plot(rows: list[Row], path: str) -> None:
    """Draw the far player's wins against their ping, a panel for each mode."""
    from matplotlib import pyplot

    modes = list(dict.fromkeys(row["mode"] for row in rows))
    figure, panels = pyplot.subplots(1, len(modes), figsize=(11, 3.4), sharey=True, squeeze=False)
    for mode, panel in zip(modes, panels[0], strict=True):
        panel.axhspan(*FAIR_BAND, color="0.9", label="target")
        for equal_delay, style, label in ((True, "o-", "equal delay"), (False, "s--", "first to arrive")):
            line = [row for row in rows if (row["mode"], row["equal_delay"]) == (mode, equal_delay)]
            wins = [100 * row["far_win_rate"] for row in line]
            errors = [50 * (row["interval_95"][1] - row["interval_95"][0]) for row in line]
            panel.errorbar([row["far_ms"] for row in line], wins, errors, fmt=style, capsize=3, label=label)
        panel.set(title=mode, xlabel="far round trip, ms", xticks=FAR_MS, ylim=(0, 65))
    panels[0][0].set_ylabel("far player's wins, %")
    panels[0][0].legend(loc="lower left")
    figure.savefig(path, dpi=90, bbox_inches="tight")


def main() -> None:
    """Run what the flags ask for."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help="print only the rows of links, as JSON")
    parser.add_argument("--mode", choices=list(MODES), help="only this mode")
    parser.add_argument("--matches", type=int, default=1000, metavar="N", help="in each row (%(default)s)")
    parser.add_argument("--far", type=int, metavar="MS", help="only this round trip")
    parser.add_argument(
        "--rough", action="store_true", help="30 ms of jitter, and stalls, in place of the usual"
    )
    parser.add_argument(
        "--only-equal", action="store_true", help="leave out the rows without the equal delay"
    )
    parser.add_argument("--liars", action="store_true", help="only the lying clients")
    parser.add_argument("--plot", metavar="FILE", help="also draw the rows; needs matplotlib")
    options = parser.parse_args()
    if options.matches < 1:
        parser.error("--matches must be at least 1")
    if options.liars:
        print_liars(options.matches)
        return
    rows = measure_links(options)
    if options.plot:
        plot(rows, options.plot)
    if options.json:
        print(json.dumps(rows, indent=1))
        return
    print_links(rows)
    if not (options.rough or options.far):
        print_balance([options.mode] if options.mode else list(MODES), options.matches)
        print_liars(max(1, options.matches // LIARS_SHARE))


if __name__ == "__main__":
    main()
