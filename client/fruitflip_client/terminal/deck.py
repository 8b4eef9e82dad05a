"""Loading a deck in the terminal, for `fruitflip deck` and `--deck`."""

import sys
from pathlib import Path
from typing import Any

from tqdm import tqdm

from fruitflip_client.errors import UserError
from fruitflip_client.files.decks import path_of
from fruitflip_client.files.preferences import read_preferences
from fruitflip_decks.choices import ListOptions
from fruitflip_decks.deck import Deck, DeckError
from fruitflip_decks.loading import load_deck
from fruitflip_shared.game.board import CARDS_PER_FACE
from fruitflip_shared.system.paths import settings_file
from fruitflip_shared.text.printable import printable

PROGRESS_AFTER_SECONDS = 0.7


def load_with_progress(path: Path, flags: dict[str, Any]) -> Deck:
    """Load a deck as the flags say, with a progress bar. Say how it was read, and what was left out."""
    options = ListOptions(flags.get("columns"), flags.get("encoding"))
    with tqdm(
        desc="Loading the deck", unit="file", delay=PROGRESS_AFTER_SECONDS, leave=False, disable=None
    ) as bar:

        def show(done: int, total: int) -> None:
            """Move the bar."""
            bar.total = total
            bar.update(done - bar.n)

        try:
            deck = load_deck(path, show, options)
            deck = deck.with_names() if flags.get("with_names") else deck
        except DeckError as error:
            raise UserError(str(error)) from None
    used = [sentence.english for sentence in deck.choices.used()] if deck.choices else []
    for sentence in (*used, *deck.remarks, *deck.skipped):
        print(printable(sentence), file=sys.stderr)
    return deck


def load_chosen_deck() -> Deck | None:
    """Load the deck that the settings name, if they name one."""
    values, _ = read_preferences(settings_file())
    flags = {"with_names": values.with_names}
    return load_with_progress(path_of(values.deck), flags) if values.deck else None


def print_deck(path: Path, flags: dict[str, Any]) -> None:
    """Print each pair, in order. If a board is named, fail unless the deck fills it by itself."""
    deck = load_with_progress(path, flags)
    if "cards" in flags:
        _check_fills(deck, flags["cards"])
    is_plain = deck.is_plain
    for pair in deck.pairs:
        print(*(printable(side.text) for side in (pair[:1] if is_plain else pair)), sep="\t")


def _check_fills(deck: Deck, cards: int) -> None:
    """Fail unless a deck has enough pairs that can share a board."""
    needed, found = cards // CARDS_PER_FACE, deck.pairs_on_board(cards)
    if found < needed:
        which = " that can share a board" if found < len(deck.pairs) else ""
        raise UserError(
            f"A board of {cards} cards needs {needed} different {'pictures' if deck.is_plain else 'pairs'}, "
            f"and {deck.path} has {found}{which}. Add {needed - found} more."
        )
