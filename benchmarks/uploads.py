"""Whether uploads make ticks late: a real server with live matches, while idle and while it reads files.

The server and its workers share one core. Each kind of upload is sent again and again, and is compared with
the idle stretches just before and after it.
"""

import asyncio
import os
import sys
from io import BytesIO
from pathlib import Path
from statistics import mean, median
from time import perf_counter

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))  # The photographs live with the tests.

from crowd import upload
from loaded import Loaded, Stretch, loaded, report

from fruitflip_decks.lists.tables import MAX_PAIRS
from fruitflip_server.ticker import TICK_SECONDS
from fruitflip_shared.protocol.deck_files import DeckSource, SourceFile
from fruitflip_shared.protocol.library import MEGABYTE
from tests.decks.photographs import photograph

LIVE_MATCHES = 50
PHOTOGRAPHS = 30
JPEG_QUALITY = 85
JUNK_BYTES = 20 * MEGABYTE
SETTLE_SECONDS = 5  # Until the countdowns are over, or a spare worker has started.
STRETCH_SECONDS = 12
PERCENT = 100


def photographs() -> DeckSource:
    """Give photographs as a phone takes them. The page would make them smaller first."""
    files = []
    for number in range(PHOTOGRAPHS):
        image = photograph(number)  # type: ignore[no-untyped-call]
        image.save(file := BytesIO(), "JPEG", quality=JPEG_QUALITY)
        files.append(SourceFile(f"{number}.jpg", file.getvalue()))
    return DeckSource(tuple(files))


def long_list() -> DeckSource:
    """Give as many pairs as a deck may have."""
    rows = "".join(f"question {number}\tanswer {number}\n" for number in range(MAX_PAIRS))
    return DeckSource((SourceFile("words.txt", rows.encode()),))


def junk() -> DeckSource:
    """Give random bytes that claim to be a zip."""
    return DeckSource((SourceFile("junk.zip", os.urandom(JUNK_BYTES)),))


async def while_uploading(server: Loaded, source: DeckSource, is_deck: bool) -> tuple[Stretch, list[float]]:
    """Measure a stretch that is filled with uploads, and give the seconds that each upload took."""
    watching, seconds = asyncio.create_task(server.watch(STRETCH_SECONDS)), []
    while not watching.done():
        began = perf_counter()
        sent = await asyncio.to_thread(upload, server.process.url, source)
        seconds.append(perf_counter() - began)
        if (sent.deck_id is not None) != is_deck:
            sys.exit(f"The run is void: {sent.failure or 'junk was taken for a deck'}")
    return await watching, seconds


async def while_idle(server: Loaded) -> Stretch:
    """Measure a stretch with no upload."""
    await asyncio.sleep(SETTLE_SECONDS)
    return await server.watch(STRETCH_SECONDS)


async def measure(server: Loaded, sources: dict[str, tuple[DeckSource, bool]]) -> None:
    """Print a line for each kind of upload. Each comes with whether it should give a deck."""
    await server.load_test.add_matches(LIVE_MATCHES)
    before = await while_idle(server)
    for title, (source, is_deck) in sources.items():
        busy, seconds = await while_uploading(server, source, is_deck)
        after = await while_idle(server)
        idle_late = mean(each.later_than[TICK_SECONDS] for each in (before, after))
        figures = {
            "MB": sum(len(file.data) for file in source.files) / MEGABYTE,
            "uploads": len(seconds),
            "median seconds": median(seconds),
            "% of ticks late": PERCENT * busy.later_than[TICK_SECONDS],
            "% late when idle": PERCENT * idle_late,
            "ticks on time, against idle": busy.on_time / (1 - idle_late),
            "server's time, against idle": busy.busy / mean((before.busy, after.busy)),
        }
        report(title, figures)
        before = after
    await server.finish()


def main() -> None:
    """Make the files, and then measure."""
    sources = {
        f"{PHOTOGRAPHS} photographs": (photographs(), True),
        f"{MAX_PAIRS} pairs": (long_list(), True),
        "junk": (junk(), False),
    }
    with loaded() as server:
        asyncio.run(measure(server, sources))


if __name__ == "__main__":
    main()
