"""What the browser client costs a guest and a server, and whether its taps are judged fairly."""

import argparse
import asyncio
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from subprocess import DEVNULL, Popen
from threading import Thread
from time import perf_counter
from typing import Any
from urllib.parse import urlsplit

from playwright.sync_api import Browser

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))  # The browser's harness lives with the tests.

from loaded import BUCKET, Loaded, loaded

from fruitflip_server.ticker import LATENESS_BOUNDS, TICK_SECONDS
from fruitflip_shared.bots.skill import SKILLS, Level
from fruitflip_shared.game.ticks import MS_PER_SECOND
from fruitflip_shared.protocol.address import THIS_COMPUTER
from fruitflip_shared.protocol.codec import read_server_message
from fruitflip_shared.protocol.server_messages import Beaten, Finished, Started
from tests.end_to_end.hosting import metrics, port_of
from tests.end_to_end.processes import CLIENT, running, serving
from tests.end_to_end.relay import Relay
from tests.web.browser import PHONE, Tab, chromium, link_to

KILOBYTE = 1000
FIRST_VISIT_KB = 600
SECOND_VISIT_KB = 20
FRAME_MS = 4
ON_TIME = 0.99
THROTTLING = 4
FRAME_SECONDS = 15
GUESTS = 30
LIVE_MATCHES = 20
WAVES = 5
CONNECTIONS_EACH = 6  # As many as a browser opens to one host.
ROUND_TRIPS_MS = (10, 150)
TAPPER = Path(__file__).with_name("tapper.js")
TAP_MS = SKILLS[Level.HARD].fruit_seconds * MS_PER_SECOND
COUNT_FRAMES = "{ window.drawn = 0; const count = () => { drawn++; requestAnimationFrame(count) }; count() }"


class CountingRelay(Relay):
    """A relay that counts the bytes that pass, either way, with their HTTP headers."""

    carried = 0
    """So far."""

    def _write(self, writer: asyncio.StreamWriter, data: bytes) -> None:
        """Count them, and pass them on."""
        self.carried += len(data)
        super()._write(writer, data)


@contextmanager
def relayed(
    server: Popen, round_trip_ms: int, kind: type[CountingRelay] = CountingRelay
) -> Iterator[CountingRelay]:
    """Run a relay to a server, on a thread of its own."""
    relay, loop = kind(port_of(server), round_trip_ms), asyncio.new_event_loop()
    Thread(target=loop.run_forever, daemon=True).start()
    listening = asyncio.start_server(relay.attend, THIS_COMPUTER, 0)
    listener = asyncio.run_coroutine_threadsafe(listening, loop).result()
    relay.url = f"ws://{THIS_COMPUTER}:{listener.sockets[0].getsockname()[1]}"
    yield relay
    loop.call_soon_threadsafe(listener.close)


def bot(url: str, code: str, mode: str, seconds: int) -> AbstractContextManager[Popen]:
    """Have a hard bot open a room."""
    flags = ("--mode", mode, "--seconds", seconds, "--level", "hard")
    return running(*CLIENT, "bot", f"{url}#{code}", *flags, stdout=DEVNULL, stderr=DEVNULL)


def join(tab: Tab, link: str, server: Popen) -> None:
    """Follow a link, once the bot has opened its room, as far as the first frame of the match."""
    tab.wait(lambda: metrics(server)["fruitflip_rooms"], "the bot")
    tab.open(link).enter("Ann")
    fruit, ready = tab.page.locator(".fruit[style*=transform]"), tab.page.locator(".meeting .primary")
    tab.wait(lambda: fruit.count() or (ready.count() and ready.dispatch_event("click")), "the match")


def verdict(measure: str, figures: str, is_met: bool) -> bool:
    """Print one line, and pass on whether its target is met."""
    print(f"{measure}: {figures}: {'met' if is_met else 'MISSED'}", flush=True)
    return is_met


def visits(browser: Browser) -> bool:
    """Count the bytes of a first visit and of a second, up to the first frame of a match."""
    with (
        serving("--database", "none") as server,
        relayed(server, 0) as relay,
        bot(server.url, "ROOM", "medley", 90),
    ):
        context, totals = browser.new_context(**PHONE), []
        for _ in range(2):
            tab, before = Tab(context), relay.carried
            join(tab, link_to(relay, "ROOM"), server)
            tab.page.wait_for_load_state("networkidle")  # The sounds count too.
            totals.append((relay.carried - before) / KILOBYTE)
            tab.page.close()
    first, second = totals
    figures = f"first {first:.0f} kB, second {second:.1f} kB"
    return verdict("a visit", figures, first <= FIRST_VISIT_KB and second < SECOND_VISIT_KB)


def frames(browser: Browser) -> bool:
    """Time the scripts of a busy Medley, messages and taps included, on a throttled processor."""
    with serving("--database", "none") as server, bot(server.url, "ROOM", "medley", 90):
        tab = Tab(browser.new_context(**PHONE))
        tab.page.add_init_script(path=TAPPER)
        join(tab, link_to(server, "ROOM"), server)
        tab.plays()
        tools = tab.context.new_cdp_session(tab.page)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": THROTTLING})
        tools.send("Performance.enable")
        tab.page.evaluate(f"{{ startTapping({TAP_MS}); {COUNT_FRAMES} }}")
        tab.page.wait_for_timeout(FRAME_SECONDS * MS_PER_SECOND)
        seconds = {one["name"]: one["value"] for one in tools.send("Performance.getMetrics")["metrics"]}
        count = tab.page.evaluate("drawn")
        tab.context.close()
    script, style, layout = (
        seconds[f"{name}Duration"] * MS_PER_SECOND / count for name in ("Script", "RecalcStyle", "Layout")
    )
    figures = f"script {script:.2f} ms, style and layout {style + layout:.2f} ms, over {count} frames"
    return verdict(f"a frame, throttled {THROTTLING} times", figures, script < FRAME_MS)


def fetched_paths(browser: Browser) -> list[str]:
    """List what a real first visit asks for."""
    with serving("--database", "none") as server:
        tab, paths = Tab(browser.new_context(**PHONE)), []
        tab.context.on("request", lambda request: paths.append(urlsplit(request.url).path))
        tab.open(link_to(server)).enter("Ann").sees("Pick a game")
        tab.wait(lambda: any(path.endswith(".wav") for path in paths), "the sounds")
        paths.append(urlsplit(tab.page.evaluate("document.querySelector('[rel=icon]').href")).path)
        tab.context.close()
    return [path for path in dict.fromkeys(paths) if path.startswith("/")]  # A `data:` URL is no request.


async def load_page(port: int, paths: list[str]) -> None:
    """Fetch every file, as one guest's browser would."""
    slots = asyncio.Semaphore(CONNECTIONS_EACH)

    async def fetch(path: str) -> None:
        """Fetch one, over a connection of its own."""
        async with slots:
            reader, writer = await asyncio.open_connection(THIS_COMPUTER, port)
            writer.write(
                f"GET {path} HTTP/1.1\r\nHost: {THIS_COMPUTER}\r\nAccept-Encoding: gzip\r\n\r\n".encode()
            )
            answer = await reader.read()
            writer.close()
        assert answer.startswith(b"HTTP/1.1 200"), answer[:KILOBYTE]

    await fetch(paths[0])
    await asyncio.gather(*map(fetch, paths[1:]))


async def load_crowds(server: Loaded, paths: list[str]) -> tuple[float, float]:
    """Give the share of ticks on time while crowds load the page, and the seconds that one crowd takes."""

    async def tick_counts() -> tuple[float, float]:
        """Give the ticks that were on time, and all of them."""
        samples = await asyncio.to_thread(metrics, server.process)
        within = [count for name, count in samples.items() if name.startswith(BUCKET)]
        return within[LATENESS_BOUNDS.index(TICK_SECONDS)], within[-1]

    await server.load_test.add_matches(LIVE_MATCHES)
    await asyncio.sleep(WAVES)  # Until the countdowns are over.
    before, began = await tick_counts(), perf_counter()
    for _ in range(WAVES):
        await asyncio.gather(*(load_page(port_of(server.process), paths) for _ in range(GUESTS)))
    seconds = (perf_counter() - began) / WAVES
    on_time, ticks = (new - old for old, new in zip(before, await tick_counts(), strict=True))
    await server.load_test.leave()
    return on_time / ticks, seconds


def crowd(browser: Browser) -> bool:
    """Count the late ticks while crowds load the page, one straight after another, beside live matches."""
    paths = fetched_paths(browser)
    with loaded() as server, ThreadPoolExecutor() as thread:  # Playwright has this thread's event loop.
        on_time, seconds = thread.submit(asyncio.run, load_crowds(server, paths)).result()
    figures = f"{on_time:.1%} of ticks on time, {len(paths)} files each, all loaded in {seconds:.1f} s"
    return verdict(f"{GUESTS} guests beside {LIVE_MATCHES} matches", figures, on_time >= ON_TIME)


def taps_at(browser: Browser, round_trip_ms: int) -> bool:
    """Play a bot of the same pace. Each tap on a fruit must score, or lose to an earlier one of the bot's."""
    with (
        serving("--database", "none") as server,
        relayed(server, round_trip_ms) as relay,
        bot(server.url, "ROOM", "fruit", 60),
    ):
        tab, received = Tab(browser.new_context(**PHONE)), []
        tab.page.add_init_script(path=TAPPER)
        tab.page.on(
            "websocket", lambda socket: socket.on("framereceived", lambda data: received.append(data))
        )
        join(tab, link_to(relay, "ROOM"), server)
        tab.page.evaluate(f"startTapping({TAP_MS})")
        tab.page.locator(".result").wait_for(timeout=0)
        tapped = tab.page.evaluate("taps")
        tab.context.close()
    messages = list(map(read_server_message, received))
    last: dict[type, Any] = {type(message): message for message in messages}
    hits = [sum(scorecard.hits) for scorecard in last[Finished].outcome.scorecards]
    own, beaten = hits.pop(last[Started].seat), sum(isinstance(message, Beaten) for message in messages)
    figures = (
        f"{tapped} taps, {own} scored, {beaten} beaten, {tapped - own - beaten} missed; the bot hit {hits[0]}"
    )
    return verdict(f"taps at {round_trip_ms} ms", figures, tapped == own + beaten > 0)


def taps(browser: Browser) -> bool:
    """Judge a near page's taps, and a far one's."""
    verdicts = [taps_at(browser, round_trip_ms) for round_trip_ms in ROUND_TRIPS_MS]
    return all(verdicts)


def main() -> int:
    """Take the measures that are asked for, and fail if any misses its target."""
    measures: dict[str, Callable[[Browser], bool]] = {
        one.__name__: one for one in (visits, frames, crowd, taps)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=measures, action="append", help="take only this measure")
    wanted = parser.parse_args().only or measures
    with tempfile.TemporaryDirectory() as home, chromium() as browser:
        os.environ.update(FRUITFLIP_HOME=home, FRUITFLIP_DISCOVERY="off")
        verdicts = [measures[name](browser) for name in wanted]
    return int(not all(verdicts))


if __name__ == "__main__":
    sys.exit(main())
