"""Loading a deck in the terminal, for `fruitflip deck` and `--deck`."""

import sys
from pathlib import Path

from tqdm import tqdm

from fruitflip_client.deck.loading import Deck, load_deck
from fruitflip_shared.game.settings import DEFAULT_CARDS
from fruitflip_shared.text import printable

PROGRESS_AFTER_SECONDS = 0.7


def load_with_progress(path: Path, cards: int | None) -> Deck:
    """Load a deck with a progress bar, name what was skipped, and fail if too little is left."""
    with tqdm(desc="Loading pictures", unit="file", delay=PROGRESS_AFTER_SECONDS, leave=False) as bar:

        def show(done: int, total: int) -> None:
            """Move the bar."""
            bar.total = total
            bar.update(done - bar.n)

        deck = load_deck(path, show)
    for sentence in deck.skipped:
        print(printable(sentence), file=sys.stderr)
    deck.check_enough_for(cards or DEFAULT_CARDS)
    return deck


def print_deck(path: Path, cards: int | None) -> None:
    """Print the file of each face, in order."""
    for name in load_with_progress(path, cards).names:
        print(printable(name))
