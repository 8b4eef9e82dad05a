"""The terms that a player is choosing for their room, before they are proposed."""

from enum import Enum, auto

from fruitflip_client.ui.state.selection import Selection
from fruitflip_decks.deck import Deck
from fruitflip_shared.game.settings import (
    AUTO_HANDICAP,
    DEFAULT_CARDS,
    NO_HANDICAP,
)
from fruitflip_shared.protocol.client_messages import Propose
from fruitflip_shared.protocol.server_messages import RoomState


class Cards(Enum):
    """The decks that a player can propose."""

    ROOMS = auto()  # The deck that the room has now.
    USUAL = auto()
    OWN = auto()


class Draft:
    """A room's terms, as one player would like them."""

    def __init__(self, room: RoomState, own_deck: Deck | None) -> None:
        """Start from the room's present terms."""
        self.room = room  # The room, as it was when the draft was begun.
        self.selection = _selection_of(room)  # Everything but the deck.
        self.cards = Cards.ROOMS if room.deck_name else Cards.USUAL  # Which deck to play with.
        self._own_deck = own_deck  # The player's deck, as last seen.

    def choose_cards(self, cards: Cards) -> None:
        """Choose which deck to play with."""
        self.cards = cards

    def follow_deck(self, own_deck: Deck | None) -> None:
        """Choose the player's deck, if they have just picked it on the Decks screen."""
        if own_deck is not self._own_deck:
            self._own_deck, self.cards = own_deck, Cards.OWN if own_deck else Cards.USUAL

    def message(self, deck_id: str | None = None) -> Propose:
        """Give the message that proposes these terms, with the id of the player's deck if it is uploaded."""
        selection, handicap = self.selection, self.selection.handicap
        return Propose(
            selection.options(self.room.settings.players),
            selection.best_of,
            (NO_HANDICAP, handicap) if selection.helped else (handicap, NO_HANDICAP),
            changes_deck=deck_id is not None or (self.cards is Cards.USUAL and bool(self.room.deck_name)),
            deck=deck_id,
        )


def _selection_of(room: RoomState) -> Selection:
    """Give the choices that lead to a room's terms."""
    settings, largest = room.settings, max(room.settings.handicaps)
    return Selection(
        mode=settings.mode,
        cards=settings.cards or DEFAULT_CARDS,
        seconds=room.options.seconds if room.options else None,
        gentle=settings.gentle,
        handicap=AUTO_HANDICAP if settings.auto_handicap else largest,
        helped=settings.handicaps.index(largest),
        best_of=room.best_of,
    )
