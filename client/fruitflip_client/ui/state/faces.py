"""What the cards of a match show: a picture or words, by face and side."""

from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Art, WordCard
from fruitflip_decks.deck import Deck, Pair


def art_of(pair: Pair, side: int) -> Art:
    """Give what one card of a pair is drawn from. Words stand on their side's colour."""
    return pair[side].picture or WordCard(pair[side].text, theme.SIDE_COLOURS[side])


class Faces:
    """The pairs that one match is played with, from this player's own deck."""

    is_loading = False
    """Whether pictures are yet to come."""

    def __init__(self, deck: Deck, match_id: str, cards: int) -> None:
        """Choose them by the match's name, so that two players with the same deck see the same ones."""
        self._pairs = deck.pairs_for(match_id, cards)  # By face.

    @property
    def has_words(self) -> bool:
        """Whether any card shows words."""
        return any(side.picture is None for pair in self._pairs for side in pair)

    def all(self) -> list[Art]:
        """Give everything that may be shown."""
        return [art_of(pair, side) for pair in self._pairs for side in range(len(pair))]

    def of(self, face: int, side: int) -> Art:
        """Give what one side of a face's pair shows."""
        return art_of(self._pairs[face % len(self._pairs)], side)
