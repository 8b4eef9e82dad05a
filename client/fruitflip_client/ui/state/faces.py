"""What the cards of a match show: a picture or words, by face and side."""

from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Art, WordCard
from fruitflip_decks.deck import Deck, Pair


def art_of(pair: Pair, side: int) -> Art:
    """Give the picture or the words on one card of a pair. Each side's words have their own background."""
    return pair[side].picture or WordCard(pair[side].text, theme.SIDE_COLOURS[side])


class Faces:
    """The pairs that one match is played with, from this player's own deck."""

    is_loading = False
    """Whether pictures are still being fetched, which is never so for the player's own deck."""

    def __init__(self, deck: Deck, match_id: str, cards: int) -> None:
        """Choose the pairs by the match's id, so that two players with the same deck see the same pairs."""
        self._pairs = deck.pairs_for(match_id, cards)  # The pair of each face.

    @property
    def has_words(self) -> bool:
        """Whether any card shows words."""
        return any(side.picture is None for pair in self._pairs for side in pair)

    def all(self) -> list[Art]:
        """Give the picture or the words of every card, so that they can be loaded early."""
        return [art_of(pair, side) for pair in self._pairs for side in range(len(pair))]

    def of(self, face: int, side: int) -> Art:
        """Give what one side of a face's pair shows."""
        return art_of(self._pairs[face % len(self._pairs)], side)
