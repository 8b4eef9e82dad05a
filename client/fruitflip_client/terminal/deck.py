"""Loading a deck in the terminal, for `fruitflip deck` and `--deck`."""

import sys
from pathlib import Path

from tqdm import tqdm

from fruitflip_client.errors import UserError
from fruitflip_client.files.decks import path_of
from fruitflip_client.files.preferences import read_preferences
from fruitflip_decks.deck import Deck, DeckError
from fruitflip_decks.loading import load_deck
from fruitflip_shared.game.board import CARDS_PER_FACE
from fruitflip_shared.system.paths import settings_file
from fruitflip_shared.text.printable import printable

PROGRESS_AFTER_SECONDS = 0.7


def load_with_progress(path: Path, with_names: bool) -> Deck:
    """Load a deck with a progress bar, and name what was skipped."""
    with tqdm(
        desc="Loading the deck", unit="file", delay=PROGRESS_AFTER_SECONDS, leave=False, disable=None
    ) as bar:

        def show(done: int, total: int) -> None:
            """Move the bar."""
            bar.total = total
            bar.update(done - bar.n)

        try:
            deck = load_deck(path, show)
            deck = deck.with_names() if with_names else deck
        except DeckError as error:
            raise UserError(str(error)) from None
    for sentence in (*deck.remarks, *deck.skipped):
        print(printable(sentence), file=sys.stderr)
    return deck


def load_chosen_deck() -> Deck | None:
    """Load the deck that the settings name, if they name one."""
    values, _ = read_preferences(settings_file())
    return load_with_progress(path_of(values.deck), values.with_names) if values.deck else None


def print_deck(path: Path, cards: int | None, with_names: bool) -> None:
    """Print each pair, in order. If a board is named, fail unless the deck fills it by itself."""
    deck = load_with_progress(path, with_names)
    if cards is not None and (needed := cards // CARDS_PER_FACE) > len(deck.pairs):
        raise UserError(
            f"A board of {cards} cards needs {needed} different {'pictures' if deck.is_plain else 'pairs'}, "
            f"and {path} has {len(deck.pairs)}. Add {needed - len(deck.pairs)} more."
        )
    is_plain = deck.is_plain
    for pair in deck.pairs:
        print(*(printable(side.text) for side in (pair[:1] if is_plain else pair)), sep="\t")
