"""What the cards of a match show when the host shares a deck. Nothing that the host sent is trusted."""

from fruitflip_client.session.pictures import Pictures
from fruitflip_client.ui.state.faces import art_of
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Art, WordCard
from fruitflip_decks.deck import usual_deck
from fruitflip_shared.game.board import CARDS_PER_FACE
from fruitflip_shared.protocol.deck_messages import CardPair, CardSide
from fruitflip_shared.protocol.server_messages import Started
from fruitflip_shared.text.catalogue import tr
from fruitflip_shared.text.printable import printable


class HostCards:
    """What each of the host's cards shows, in a match or in a lesson."""

    def __init__(self, pictures: Pictures) -> None:
        """Create the cards. A picture is decoded when it is first needed."""
        self.pictures = pictures  # The pictures that the server has sent so far.
        self._checked: dict[str, bytes | None] = {}  # By id: each picture as a PNG, or None if invalid.

    def of_pair(self, pair: CardPair, side: int, position: int) -> Art:
        """Give what one side of a pair shows."""
        own, twin = (pair.back, pair.front) if side else (pair.front, pair.back)
        return self.of_card(own, side, position, twin)

    def of_card(self, card: CardSide, side: int, position: int, twin: CardSide | None = None) -> Art:
        """Give what a card shows. Words take the place of a picture that is missing or invalid."""
        picture = self._picture(card.picture)
        return picture or WordCard(printable(_name_of(card, position, twin)), theme.SIDE_COLOURS[side])

    def _picture(self, name: str | None) -> bytes | None:
        """Give a picture by its id, if it has arrived and is valid. Each picture is checked only once."""
        if name not in self._checked and name in self.pictures.received:
            from fruitflip_decks.sharing import checked_picture

            self._checked[name] = checked_picture(self.pictures.received[name])
        return self._checked.get(name or "")


class HostFaces:
    """The host's pairs in one match, with the same methods as `Faces`."""

    def __init__(self, started: Started, pictures: Pictures) -> None:
        """Create the faces of one match."""
        self.started = started  # The players and the settings of the match.
        self._pairs = started.pairs  # The host's pair for each face, or None for a picture of the game's own.
        self._usual = usual_deck().pairs_for(started.match_id, started.settings.cards)  # The game's own.
        self._cards = HostCards(pictures)  # What each of the host's cards shows.

    @property
    def has_words(self) -> bool:
        """Whether any card shows words."""
        return any(not (pair.front.picture and pair.back.picture) for pair in self._pairs if pair)

    @property
    def is_loading(self) -> bool:
        """Whether pictures are still being fetched."""
        return self._cards.pictures.is_loading

    def all(self) -> list[Art]:
        """Give the picture or the words of every card, so that they can be loaded early."""
        return [self.of(face, side) for face in range(len(self._pairs)) for side in range(CARDS_PER_FACE)]

    def of(self, face: int, side: int) -> Art:
        """Give what a card shows."""
        face, side = face % len(self._pairs), side % CARDS_PER_FACE
        if (pair := self._pairs[face]) is None:
            return art_of(self._usual[face], side)
        return self._cards.of_pair(pair, side, face)


def _name_of(card: CardSide, position: int, twin: CardSide | None) -> str:
    """Give a card's words. A picture is named by the words on its twin, or else by a number."""
    if card.picture is None:
        return card.text
    if twin is None or twin.picture:
        return tr("card.numbered-picture", number=position + 1)
    return tr("card.picture-of", words=twin.text)
