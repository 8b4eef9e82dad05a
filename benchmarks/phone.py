"""How soon a cheap phone on a slow link can join, and its frames in Medley."""

import argparse
import asyncio
import json
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median, quantiles
from subprocess import Popen

from playwright.sync_api import Browser, CDPSession

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))  # The browser's harness lives with the tests.

from web import (
    FIRST_VISIT_KB,
    KILOBYTE,
    TAP_MS,
    TAPPER,
    THROTTLING,
    CountingRelay,
    bot,
    relayed,
    verdict,
)

from fruitflip_shared.game.ticks import MS_PER_SECOND
from tests.end_to_end.hosting import get, metrics, port_of
from tests.end_to_end.processes import serving, wait_for
from tests.web.browser import PHONE, Tab, chromium, link_to

CODE = "ROOM"
BYTES_PER_SECOND = 1_600_000 / 8
ROUND_TRIP_MS = 150
PACKET_BYTES = 1460
JOIN_RATIO = 4.2  # The time until Join works, over the time to load a page of one word.
FRAME_SECONDS = 8
MATCH_SECONDS = 30
PERCENTILES = 100
SLOW_PERCENTILE = 95
STOPWATCH = Path(__file__).with_name("stopwatch.js")
MOMENTS = {
    "ready": "able to join, ms",
    "joined": "in the room, ms",
    "pictures": "cards have pictures, ms",
    "sharp": "the pictures are sharp, ms",
}
VISIT = "the first visit, kB"
BARE = "a page of one word, ms"
WORK = "a frame's work, ms"

Figures = dict[str, float]


class SlowLink(CountingRelay):
    """A relay whose connections share one speed, a packet at a time, and each take a round trip to open."""

    def __init__(self, port: int, round_trip_ms: int) -> None:
        """Create an idle link."""
        super().__init__(port, round_trip_ms)
        self._free_at = {True: 0.0, False: 0.0}  # When the way up, and the way down, have sent their packets.

    async def attend(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        """Carry one connection, after the time of TCP's handshake."""
        await asyncio.sleep(2 * self._seconds)
        await super().attend(reader, writer)

    async def _carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        """Carry one direction of a connection."""
        loop, is_up = asyncio.get_running_loop(), writer.get_extra_info("peername")[1] == self._port
        with suppress(ConnectionError):
            while data := await reader.read(PACKET_BYTES):
                seconds = len(data) / BYTES_PER_SECOND
                self._free_at[is_up] = sent_at = max(loop.time(), self._free_at[is_up]) + seconds
                loop.call_at(sent_at + self._seconds, self._write, writer, data)
                await asyncio.sleep(
                    sent_at - seconds - loop.time()
                )  # The next packet queues behind this one.
        loop.call_at(max(loop.time(), self._free_at[is_up]) + self._seconds + 1 / MS_PER_SECOND, writer.close)


@contextmanager
def waiting_bot() -> Iterator[Popen]:
    """Run a server, with a bot waiting in a room."""
    with serving("--database", "none") as server, bot(server.url, CODE, "medley", MATCH_SECONDS):
        get(port_of(server), "/")  # The server reads its files at the first request.
        wait_for(lambda: metrics(server)["fruitflip_rooms"], "the bot")
        yield server


@contextmanager
def slow_phone(browser: Browser) -> Iterator[tuple[Tab, CDPSession]]:
    """Give a new guest's slow phone, and its developer tools."""
    with browser.new_context(**PHONE) as context:
        tab = Tab(context)
        tools = context.new_cdp_session(tab.page)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": THROTTLING})
        for script in (STOPWATCH, TAPPER):
            tab.page.add_init_script(path=script)
        yield tab, tools


def bare_page_ms(browser: Browser, server: Popen) -> float:
    """Give the time that the same phone and link take to load the smallest page that the server has."""
    with relayed(server, ROUND_TRIP_MS, SlowLink) as link, slow_phone(browser) as (tab, _):
        tab.open(f"{link_to(link)}healthz")
        return float(tab.page.evaluate("performance.getEntriesByType('navigation')[0].responseEnd"))


def visit(browser: Browser) -> Figures:
    """Open an invite over the slow link, join at once, and play."""
    with (
        waiting_bot() as server,
        relayed(server, ROUND_TRIP_MS, SlowLink) as link,
        slow_phone(browser) as (tab, tools),
    ):
        with tab.page.expect_console_message(lambda line: line.text.startswith('{"')) as report:
            tab.page.goto(link_to(link, CODE), wait_until="commit")
        moments = json.loads(report.value.text)
        figures = {label: moments[name] for name, label in MOMENTS.items()} | {VISIT: link.carried / KILOBYTE}
        return figures | frames(tab, tools) | {BARE: bare_page_ms(browser, server)}


def frames(tab: Tab, tools: CDPSession) -> Figures:
    """Tap fruit for a while. Give the main thread's work for each frame, and the times between frames."""
    tab.plays()
    tools.send(
        "Performance.enable", {"timeDomain": "threadTicks"}
    )  # Time lost to other programs is left out.
    gaps = tab.page.evaluate(f"startTapping({TAP_MS}), timeFrames({FRAME_SECONDS * MS_PER_SECOND})")
    seconds = {one["name"]: one["value"] for one in tools.send("Performance.getMetrics")["metrics"]}
    return {
        WORK: seconds["TaskDuration"] * MS_PER_SECOND / len(gaps),
        "between frames, mean, ms": sum(gaps) / len(gaps),
        "between frames, 95th percentile, ms": quantiles(gaps, n=PERCENTILES)[SLOW_PERCENTILE - 1],
    }


def report(visits: list[Figures]) -> bool:
    """Print each measure's median and range, and tell whether the targets are met."""
    for label in visits[0]:
        each = sorted(figures[label] for figures in visits)
        print(f"{label:38}{median(each):9.1f} ({each[0]:.1f} to {each[-1]:.1f})")
    ratio = median(figures[MOMENTS["ready"]] / figures[BARE] for figures in visits)
    targets = (
        ("the time to join, over that of a page of one word", ratio, JOIN_RATIO),
        (VISIT, max(figures[VISIT] for figures in visits), FIRST_VISIT_KB),
    )
    verdicts = [verdict(name, f"{found:.2f}, at most {most}", found <= most) for name, found, most in targets]
    return all(verdicts)


def main() -> int:
    """Visit several times, and fail if a target is missed."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, metavar="N", help="how many visits (%(default)s)")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home, chromium() as browser:
        os.environ.update(FRUITFLIP_HOME=home, FRUITFLIP_DISCOVERY="off")
        visits = [visit(browser) for _ in range(options.rounds)]
    return int(not report(visits))


if __name__ == "__main__":
    sys.exit(main())
