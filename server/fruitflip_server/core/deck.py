"""The host's deck, and the part of it that one match is played with."""

from typing import NamedTuple

from fruitflip_decks.boards import USUAL_NAMES, PairChooser
from fruitflip_decks.shared_deck import NO_DECK, SharedDeck
from fruitflip_shared.game.settings import Settings
from fruitflip_shared.protocol.deck_messages import CardPair, CardSide, MatchPairs, pictures_in


class MatchDeck(NamedTuple):
    """The host's cards in one match. The match keeps these cards, even if the host changes the deck."""

    pairs: MatchPairs
    """Each face's pair, or None for a built-in face. Empty if the host shares no deck."""
    pictures: dict[str, bytes]
    """The pictures on the cards, by id."""

    def names(self, faces: list[int]) -> tuple[tuple[str, str], ...]:
        """Name the front and the back of each face, given the built-in picture that each face would have."""
        return tuple(
            (pair.front.text, pair.back.text) if pair else (USUAL_NAMES[face], USUAL_NAMES[face])
            for face, pair in zip(faces, self.pairs or [None] * len(faces), strict=True)
        )

    def for_players(self) -> MatchPairs:
        """Give the pairs without the names of the host's files."""
        return tuple(pair and CardPair(_unnamed(pair.front), _unnamed(pair.back)) for pair in self.pairs)


def _unnamed(side: CardSide) -> CardSide:
    """Remove the file's name from a card, if the card is a picture."""
    return CardSide("", side.picture) if side.picture else side


class HostDeck:
    """The deck that new matches are played with, if the host shares one.

    A server's own deck is for every room. A deck that a window shares is only for its owner's private rooms.
    """

    def __init__(self, is_personal: bool) -> None:
        """Create a deck with no cards."""
        self.is_personal = is_personal  # Whether the deck is shared by a player's window.
        self.has_sides = False  # Whether the two cards of any pair differ.
        self._deck = NO_DECK  # All the pairs and pictures.
        self._chooser = PairChooser(())  # Chooses the pairs of each match.

    def change(self, deck: SharedDeck) -> None:
        """Use another deck, or none, from the next match on."""
        self._deck, self.has_sides = deck, any(pair.front != pair.back for pair in deck.pairs)
        self._chooser = PairChooser((pair.front, pair.back) for pair in deck.pairs)

    def is_for(self, owner: bytes | None, settings: Settings) -> bool:
        """Tell whether a match would use the deck. `owner` is the owner of the match's room or party."""
        is_allowed = not self.is_personal or (owner is not None and owner == self._deck.owner)
        return is_allowed and bool(self._deck.pairs) and settings.cards > 0

    def is_own(self, owner: bytes | None, settings: Settings) -> bool:
        """Tell whether a match would use a player's own deck, which makes it private and not rated."""
        return self.is_personal and self.is_for(owner, settings)

    def choose(self, match_id: str, owner: bytes | None, settings: Settings) -> MatchPairs:
        """Choose a new match's pairs."""
        chosen = self._chooser.choose(match_id, settings.cards) if self.is_for(owner, settings) else ()
        return tuple(None if index is None else self._deck.pairs[index] for index in chosen)

    def with_pictures(self, pairs: MatchPairs) -> MatchDeck:
        """Find the pictures for a match's pairs. Some may be missing if the match came from another node."""
        known = self._deck.pictures
        return MatchDeck(pairs, {name: known[name] for name in pictures_in(pairs) if name in known})
