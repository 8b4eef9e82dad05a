"""What do the largest pictures cost, and do time and memory grow no faster than a folder of photographs?

Each folder is read in a new process, whose peak memory includes the decoders' own. It runs on Linux.
"""

import resource
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path
from random import Random
from time import process_time

from PIL import Image

from fruitflip_decks.deck import DeckError, ignore_progress
from fruitflip_decks.pictures.reading import load_pictures
from fruitflip_decks.sharing import to_share

USUAL_COUNT = 18  # The pictures of the largest board.
FACTOR = 10
MAX_RATIO = 12.5  # The factor, and a quarter for the processor's caches.
MAX_PEAK_MB = 700
MB_PER_KIB = 1024 / 1_000_000
NOISE_SIZE = (80, 60)
PHONE_SIZE = (4000, 3000)
LARGE_PICTURES = {
    "200-megapixel JPEG": ((16320, 12240), "JPEG", False),
    "50-megapixel progressive JPEG": ((8160, 6120), "JPEG", True),
    "50-megapixel PNG": ((8160, 6120), "PNG", False),
    "25-megapixel WebP": ((6000, 4150), "WEBP", False),
    "109-megapixel PNG, which is refused": ((12000, 9100), "PNG", False),
}


def fill(folder: Path, count: int, size: tuple[int, int], kind: str, is_progressive: bool) -> None:
    """Save so many different pictures in a folder."""
    for number in range(count):
        noise = Random(number).randbytes(NOISE_SIZE[0] * NOISE_SIZE[1] * len("RGB"))
        picture = Image.frombytes("RGB", NOISE_SIZE, noise).resize(size, Image.Resampling.NEAREST)
        picture.save(folder / str(number), kind, progressive=is_progressive)


def read(folder: Path) -> tuple[int, float, float]:
    """Read and share a folder. Give the number of cards, the CPU seconds, and the peak memory in MB."""
    began, cards = process_time(), 0
    with suppress(DeckError):
        cards = len(to_share(load_pictures(folder, ignore_progress)).pictures)
    return cards, process_time() - began, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * MB_PER_KIB


def measure(
    title: str, count: int, size: tuple[int, int], kind: str, is_progressive: bool = False
) -> tuple[float, float]:
    """Make a folder and read it. Print its row, and give its CPU seconds and its peak memory in MB."""
    with tempfile.TemporaryDirectory() as name, ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        pool.submit(fill, Path(name), count, size, kind, is_progressive).result()
        cards, seconds, peak = pool.submit(read, Path(name)).result()
    print(f"| {title} | {count} | {cards} | {seconds:.2f} | {peak:.0f} |", flush=True)
    return seconds, peak


def main() -> None:
    """Fail if a picture takes too much memory, or if a folder's cost grows faster than the folder."""
    print("| picture | files | cards | CPU s | peak MB |\n|---|---|---|---|---|")
    peaks = [measure(title, 1, *picture)[1] for title, picture in LARGE_PICTURES.items()]
    usual, more = (
        measure("12-megapixel JPEG", count, PHONE_SIZE, "JPEG")
        for count in (USUAL_COUNT, FACTOR * USUAL_COUNT)
    )
    time_ratio, memory_ratio = (large / small for small, large in zip(usual, more, strict=True))
    print(f"| ratio at ten times | | | {time_ratio:.1f} | {memory_ratio:.1f} |")
    sys.exit(max(peaks) > MAX_PEAK_MB or max(time_ratio, memory_ratio) > MAX_RATIO)


if __name__ == "__main__":
    main()
