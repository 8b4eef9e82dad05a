"""What the cards of a match show: a picture or words, by face and side."""

from fruitflip_client.ui.state.toasts import Toasts
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Art, WordCard
from fruitflip_decks.deck import Deck, Pair, usual_deck

NO_SIDES = "This server is too old for pairs that differ, so this match has the usual faces."


def art_of(pair: Pair, side: int) -> Art:
    """Give what one card of a pair is drawn from. Words stand on their side's colour."""
    return pair[side].picture or WordCard(pair[side].text, theme.SIDE_COLOURS[side])


class Faces:
    """The pairs that one match is played with, from this player's own deck."""

    is_loading = False
    """Whether pictures are yet to come."""

    def __init__(self, deck: Deck, match_id: str, cards: int, toasts: Toasts) -> None:
        """Choose them by the match's name, so that two players with the same deck see the same ones."""
        self._pairs = deck.pairs_for(match_id, cards)  # By face.
        self._usual = usual_deck().pairs_for(match_id, cards)  # For a server that sends no sides.
        self._toasts = toasts  # Says so, if it comes to that.

    @property
    def has_words(self) -> bool:
        """Whether any card shows words."""
        return any(side.picture is None for pair in self._pairs for side in pair)

    def all(self) -> list[Art]:
        """Give everything that may be shown."""
        return [art_of(pair, side) for pair in self._pairs for side in range(len(pair))]

    def of(self, face: int, side: int | None) -> Art:
        """Give what a card shows. If the server has not said which side it is, pairs must be alike."""
        if side is None and any(front != back for front, back in self._pairs):
            self._pairs = self._usual
            self._toasts.tell(NO_SIDES)
        return art_of(self._pairs[face % len(self._pairs)], side or 0)
