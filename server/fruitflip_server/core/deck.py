"""The host's deck, and the part of it that one match is played with."""

from typing import NamedTuple

from fruitflip_assets import face_names
from fruitflip_decks.deck import choose_pairs
from fruitflip_decks.shared_deck import NO_DECK, SharedDeck
from fruitflip_shared.protocol.deck_messages import CardPair, CardSide, MatchPairs, pictures_in

USUAL_NAMES = [name.replace("-", " ") for name in face_names()]


class MatchDeck(NamedTuple):
    """The host's cards in one match. It keeps them to its end, whatever deck the host goes on to."""

    pairs: MatchPairs
    """For each face its pair, or None for a usual face. Empty if the host shares no deck."""
    pictures: dict[str, bytes]
    """The pictures on them, by id."""

    def names(self, faces: list[int]) -> tuple[tuple[str, str], ...]:
        """Name the front and the back of each face, given the usual picture that each would have."""
        return tuple(
            (pair.front.text, pair.back.text) if pair else (USUAL_NAMES[face], USUAL_NAMES[face])
            for face, pair in zip(faces, self.pairs or [None] * len(faces), strict=True)
        )

    def for_players(self) -> MatchPairs:
        """Give the pairs without the names of the host's files."""
        return tuple(pair and CardPair(_unnamed(pair.front), _unnamed(pair.back)) for pair in self.pairs)


def _unnamed(side: CardSide) -> CardSide:
    """Give a side with no text, if it is a picture."""
    return CardSide("", side.picture) if side.picture else side


class HostDeck:
    """The deck that new matches are played with, if the host shares one."""

    def __init__(self) -> None:
        """Start with none."""
        self._deck = NO_DECK  # All its pairs and pictures.
        self.has_sides = False  # Whether the two cards of any pair differ.

    def change(self, deck: SharedDeck) -> None:
        """Use another deck, or none, from the next match on."""
        self._deck, self.has_sides = deck, any(pair.front != pair.back for pair in deck.pairs)

    def choose(self, match_id: str, cards: int) -> MatchPairs:
        """Choose a new match's pairs."""
        pairs = self._deck.pairs
        chosen = choose_pairs(match_id, cards, len(pairs)) if pairs else ()
        return tuple(pairs[index] if index < len(pairs) else None for index in chosen)

    def with_pictures(self, pairs: MatchPairs) -> MatchDeck:
        """Find the pictures for a match's pairs. One from another node may name some that are not here."""
        known = self._deck.pictures
        return MatchDeck(pairs, {name: known[name] for name in pictures_in(pairs) if name in known})
