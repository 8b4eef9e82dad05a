"""How soon a cheap phone on a slow link can join, and its frames in Medley, beside an earlier release."""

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

from earlier_release import RELEASE, ROOT, unpack
from playwright.sync_api import Browser, CDPSession

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))  # The browser's harness lives with the tests.

from loaded import PACKAGE_FOLDERS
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
from tests.end_to_end.processes import CLIENT, SERVER, serving, wait_for
from tests.web.browser import PHONE, Tab, chromium, link_to

CODE = "ROOM"
BYTES_PER_SECOND = 1_600_000 / 8
ROUND_TRIP_MS = 150
PACKET_BYTES = 1460
JOIN_RATIO = 0.5
FRAME_NOISE = 1.05  # Frames count as no slower up to this ratio, since two runs differ by about that much.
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
def waiting_bot(checkout: Path) -> Iterator[Popen]:
    """Run a checkout's server, with its own page, and with its own bot waiting in a room."""
    folders = os.pathsep.join(str(checkout / name) for name in (*PACKAGE_FOLDERS, "client"))
    command, client = (("env", f"PYTHONPATH={folders}", *program) for program in (SERVER, CLIENT))
    with (
        serving("--database", "none", server=command) as server,
        bot(server.url, CODE, "medley", MATCH_SECONDS, client),
    ):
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


def visit(browser: Browser, checkout: Path) -> Figures:
    """Open an invite over the slow link, join at once, and play."""
    with (
        waiting_bot(checkout) as server,
        relayed(server, ROUND_TRIP_MS, SlowLink) as link,
        slow_phone(browser) as (tab, tools),
    ):
        with tab.page.expect_console_message(lambda line: line.text.startswith('{"')) as report:
            tab.page.goto(link_to(link, CODE), wait_until="commit")
        moments = json.loads(report.value.text)
        figures = {label: moments[name] for name, label in MOMENTS.items()} | {VISIT: link.carried / KILOBYTE}
        return figures | frames(tab, tools)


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


def report(rounds: list[tuple[Figures, Figures]], commit: str) -> bool:
    """Print the medians, and tell whether the targets are met. A ratio is the median of the rounds' own."""
    ratios = {label: sorted(ours[label] / theirs[label] for ours, theirs in rounds) for label in rounds[0][0]}
    print(f"{'':38}{'now':>9}{commit:>9}  ratio")
    for label, each in ratios.items():
        now, then = (median(figures[label] for figures in side) for side in zip(*rounds, strict=True))
        print(f"{label:38}{now:9.1f}{then:9.1f}  {median(each):.2f} ({each[0]:.2f} to {each[-1]:.2f})")
    targets = (
        ("the ratio of the times to join", median(ratios[MOMENTS["ready"]]), JOIN_RATIO),
        ("the ratio of the frames' work", median(ratios[WORK]), FRAME_NOISE),
        (VISIT, max(ours[VISIT] for ours, _ in rounds), FIRST_VISIT_KB),
    )
    verdicts = [verdict(name, f"{found:.2f}, at most {most}", found <= most) for name, found, most in targets]
    return all(verdicts)


def main() -> int:
    """Visit both versions in turns, and fail if a target is missed."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", default=RELEASE, metavar="COMMIT", help="to compare with (%(default)s)")
    parser.add_argument("--rounds", type=int, default=5, metavar="N", help="visits to each (%(default)s)")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home, chromium() as browser:
        os.environ.update(FRUITFLIP_HOME=home, FRUITFLIP_DISCOVERY="off")
        release = unpack(options.against, Path(home) / "release")
        rounds = [(visit(browser, ROOT), visit(browser, release)) for _ in range(options.rounds)]
    return int(not report(rounds, options.against))


if __name__ == "__main__":
    sys.exit(main())
