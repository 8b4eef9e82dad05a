"""A deck that rooms play with, and the part of it that one match is played with."""

from collections.abc import Iterable
from typing import NamedTuple

from fruitflip_decks.boards import USUAL_NAMES, PairChooser
from fruitflip_decks.shared_deck import NO_DECK, SharedDeck
from fruitflip_shared.game.board import CARDS_PER_FACE
from fruitflip_shared.game.settings import Settings
from fruitflip_shared.protocol.deck_messages import SAMPLE_PAIRS, CardPair, CardSide, MatchPairs, pictures_in

SAMPLE_CARDS = SAMPLE_PAIRS * CARDS_PER_FACE

Board = tuple[CardPair, ...]  # The pairs that a lesson has chosen for one match.


class MatchDeck(NamedTuple):
    """The host's cards in one match. The match keeps these cards, even if the host changes the deck."""

    pairs: MatchPairs
    """Each face's pair with its languages, or None for a built-in face. Empty if the host shares no deck."""
    pictures: dict[str, bytes]
    """The pictures on the cards, by id."""
    is_own: bool = False
    """Whether the cards are a player's own, and not the server's. Such a match is not rated."""

    def names(self, faces: list[int]) -> tuple[tuple[str, str], ...]:
        """Name the front and the back of each face, given the built-in picture that each face would have."""
        return tuple(
            (pair.front.text, pair.back.text) if pair else (USUAL_NAMES[face], USUAL_NAMES[face])
            for face, pair in zip(faces, self.pairs or [None] * len(faces), strict=True)
        )

    def for_players(self) -> MatchPairs:
        """Give the pairs without the names of the host's files."""
        return tuple(pair and unnamed(pair) for pair in self.pairs)


def unnamed(pair: CardPair) -> CardPair:
    """Remove the file's name from each card of a pair that is a picture."""
    return CardPair(
        *(CardSide("", side.picture) if side.picture else side for side in (pair.front, pair.back))
    )


class PlayableDeck:
    """A deck that is ready for matches: the server's default deck, or a deck that someone has uploaded."""

    def __init__(self, deck: SharedDeck = NO_DECK, deck_id: str | None = None, name: str = "") -> None:
        """Prepare a deck. Only an uploaded deck has an id and a name."""
        self.deck_id, self.name = deck_id, name  # As the store has them.
        self.change(deck)

    def change(self, deck: SharedDeck) -> None:
        """Take other cards, for the next match on."""
        self._deck = deck  # All the pairs and pictures.
        self.pairs = deck.pairs  # The pairs, in order.
        self.index_of = {pair: index for index, pair in enumerate(deck.pairs)}  # Each pair's position.
        self.has_sides = any(pair.front != pair.back for pair in deck.pairs)  # Whether any two cards differ.
        self.chooser = PairChooser((pair.front, pair.back) for pair in deck.pairs)  # Fills each board.
        chosen = [index for index in self.chooser.choose("", SAMPLE_CARDS) if index is not None]
        self._sample = tuple(self.shown(deck.pairs[index]) for index in chosen)  # Pairs that share no card.

    def shown(self, pair: CardPair) -> CardPair:
        """Give a pair as players are sent it. Only the deck's own form of a pair is fit for comparing."""
        return unnamed(self._with_languages(pair))

    def _with_languages(self, pair: CardPair) -> CardPair:
        """Give each card of a pair the language of its side."""
        sides = zip((pair.front, pair.back), self._deck.languages, strict=True)
        return CardPair(*(CardSide(card.text, card.picture, language) for card, language in sides))

    def sample(self, settings: Settings) -> tuple[CardPair, ...]:
        """Give a few pairs for showing how a game is played, if the game has cards."""
        return self._sample if settings.cards else ()

    def picture(self, picture: str, shown: Iterable[CardSide]) -> bytes:
        """Give a picture of the sample or of some other cards that a player is shown, or else nothing."""
        is_shown = picture in pictures_in(self._sample) or any(card.picture == picture for card in shown)
        return self._deck.pictures.get(picture, b"") if is_shown else b""

    def deal(self, match_id: str, settings: Settings, board: Board = ()) -> MatchDeck:
        """Give a new match's pairs: those of a lesson's board, or else a random choice."""
        if given := self.indexes(board):
            chosen = self.chooser.place(given, match_id, settings.cards)
        else:
            chosen = self.chooser.choose(match_id, settings.cards) if self.pairs and settings.cards else []
        pairs = tuple(None if index is None else self._with_languages(self.pairs[index]) for index in chosen)
        return MatchDeck(
            pairs, self.pictures_of(pairs), is_own=self.deck_id is not None and settings.cards > 0
        )

    def indexes(self, pairs: Iterable[CardPair]) -> list[int]:
        """Give the positions of those of some pairs that this deck has."""
        return [self.index_of[pair] for pair in pairs if pair in self.index_of]

    def pictures_of(self, pairs: MatchPairs) -> dict[str, bytes]:
        """Give those pictures of some pairs that this deck has."""
        known = self._deck.pictures
        return {name: known[name] for name in pictures_in(pairs) if name in known}
