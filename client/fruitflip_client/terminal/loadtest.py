"""`fruitflip loadtest`: many matches on one server, with progress and a summary."""

import asyncio
import json
from contextlib import suppress
from time import perf_counter
from typing import NamedTuple

from tqdm import tqdm

from fruitflip_client.errors import UserError
from fruitflip_client.loadtest.load_test import LoadTest
from fruitflip_shared.game.settings import DUEL
from fruitflip_shared.protocol.address import Address
from fruitflip_shared.system.event_loop import allow_files, run_loop
from fruitflip_shared.text.printable import printable

PROGRESS_SECONDS = 0.5
PROBE_SECONDS = 0.02
SECONDS_BAR = "{l_bar}{bar}| {n}/{total} s{postfix}"
SHARES = {"median": 0.5, "p99": 0.99, "worst": 1.0}


class Summary(NamedTuple):
    """What came of a load test. These are the keys of its JSON."""

    matches: int
    """The matches that were asked for."""
    matches_held: int
    """The matches that had both players in them at the end."""
    seconds: float
    """The time since the last player connected."""
    clicks_sent: int
    """The clicks sent, each at the middle of a fruit."""
    clicks_scored: int
    """The clicks that the server's snapshots scored."""
    click_to_snapshot_ms: dict[str, int | None]
    """The waits for an answer, by the names of SHARES; None if no click was answered."""
    errors: dict[str, int]
    """How often each error came, the commonest first."""


def run_loadtest(address: Address, matches: int, seconds: int, password: str, in_json: bool) -> int:
    """Print the summary, even after Ctrl-C. The exit status says whether all went well."""
    allow_files(DUEL * matches)
    summary = run_loop(_load(LoadTest(address, password), matches, seconds))
    print(json.dumps(summary._asdict()) if in_json else "\n".join(_lines(summary)))
    return int(bool(summary.errors) or summary.matches_held < matches)


async def _load(load_test: LoadTest, matches: int, seconds: int) -> Summary:
    """Connect every player, and keep them playing."""
    began = None
    with suppress(asyncio.CancelledError):
        await _try_first(load_test)
        await _dial_in(load_test, matches)
        began = perf_counter()
        await _play(load_test, seconds)
    counters = load_test.counters
    summary = Summary(
        matches,
        load_test.matches_held,
        0 if began is None else round(perf_counter() - began, 1),
        counters.clicks_sent,
        counters.clicks_scored,
        {name: counters.wait_ms(share) for name, share in SHARES.items()},
        dict(counters.errors.most_common()),
    )
    await load_test.leave()
    return summary


async def _try_first(load_test: LoadTest) -> None:
    """Start one match, so that a wrong address or password is said once and at once."""
    await load_test.add_matches(1)
    while not (load_test.matches_held or load_test.counters.errors):
        await asyncio.sleep(PROBE_SECONDS)
    for reason in load_test.counters.errors:
        await load_test.leave()
        raise UserError(reason)


async def _dial_in(load_test: LoadTest, matches: int) -> None:
    """Start the other matches."""
    adding = asyncio.create_task(load_test.add_matches(matches - 1))
    with tqdm(desc="Connecting", total=DUEL * matches, unit="player", leave=False, disable=None) as bar:
        try:
            while not adding.done():
                await asyncio.wait([adding], timeout=PROGRESS_SECONDS)
                bar.update(load_test.size - bar.n)
        finally:
            adding.cancel()


async def _play(load_test: LoadTest, seconds: int) -> None:
    """Let the time run, and show how it goes."""
    counters, began = load_test.counters, perf_counter()
    with tqdm(desc="Playing", total=seconds, leave=False, disable=None, bar_format=SECONDS_BAR) as bar:
        while (left := began + seconds - perf_counter()) > 0:
            await asyncio.sleep(min(left, PROGRESS_SECONDS))
            bar.n = min(seconds, int(perf_counter() - began))
            bar.set_postfix(
                held=load_test.matches_held, clicks=counters.clicks_sent, errors=counters.errors.total()
            )


def _lines(summary: Summary) -> list[str]:
    """Put a summary into words."""
    waits = ", ".join(
        f"{name} {ms} ms" for name, ms in summary.click_to_snapshot_ms.items() if ms is not None
    )
    return [
        f"matches held: {summary.matches_held} of {summary.matches}, after {summary.seconds} s",
        f"clicks: {summary.clicks_sent} sent, {summary.clicks_scored} scored",
        f"click to snapshot: {waits or 'none was answered'}",
        f"errors: {sum(summary.errors.values())}",
        *(f"  {count} x {printable(reason)}" for reason, count in summary.errors.items()),
    ]
