"""Changing the terms of the player's room: proposing others, and asking whether to share a deck."""

from collections.abc import Callable
from functools import partial

from fruitflip_client.session.session import Session
from fruitflip_client.ui.state.connection import Connection
from fruitflip_client.ui.state.deck_choice import DeckChoice
from fruitflip_client.ui.state.deck_sharer import DeckSharer
from fruitflip_client.ui.state.draft import Cards, Draft
from fruitflip_client.ui.state.navigation import Navigation, Question
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.protocol.conclusions import RoomAction
from fruitflip_shared.protocol.server_messages import RoomState
from fruitflip_shared.text.catalogue import tr
from fruitflip_shared.text.printable import printable


class RoomTerms:
    """The player's part in choosing what their room plays."""

    def __init__(
        self,
        connection: Connection,
        navigation: Navigation,
        decks: DeckChoice,
        sharer: DeckSharer,
        clock: Callable[[], float],
    ) -> None:
        """Keep the parts of the game's state that a proposal needs."""
        self._connection = connection  # Has the session, and so the room.
        self._navigation = navigation  # Has the open draft, and shows the question.
        self._decks = decks  # Has the player's own deck.
        self._sharer = sharer  # Uploads that deck.
        self._clock = clock  # Gives the time for the session.

    @property
    def _room(self) -> RoomState | None:
        """The room that we are in, unless the session has ended."""
        session = self._connection.session
        return session.state.room if session and session.error is None else None

    def begin_draft(self) -> None:
        """Open the sheet on which the player changes the room's terms."""
        if (room := self._room) is not None:
            self._navigation.show_draft(Draft(room, self._decks.deck))

    def propose(self, draft: Draft) -> None:
        """Propose a draft's terms. The player's deck is uploaded first, if anyone elsewhere is to see it."""
        self._navigation.show_draft(None)
        deck, needs_deck = self._decks.deck, MODES[draft.selection.mode].has_board
        if deck and needs_deck and draft.cards is Cards.OWN and not self._connection.is_private:
            self._sharer.upload(deck, partial(self._send, draft))
        else:
            self._send(draft, None)

    def _send(self, draft: Draft, deck_id: str | None) -> None:
        """Send a draft's terms to the server."""
        if (session := self._connection.session) is not None:
            session.say(draft.message(deck_id), self._clock())

    def follow(self) -> None:
        """Close a draft that can no longer be proposed."""
        room, draft = self._room, self._navigation.draft
        if draft and not (room and room.code == draft.room.code and RoomAction.PROPOSE in room.actions):
            self._navigation.show_draft(None)

    def offer_to_share(self, session: Session) -> None:
        """Ask whether to share the deck in use, if that is due. The safe answer keeps it private."""
        if deck := self._sharer.take_unshared(session, self._connection.is_hosting_here):
            title, yes, no = map(tr, ("decks.share-question", "decks.share", "button.keep-private"))
            detail = tr("decks.share-detail", name=printable(deck.name))
            self._navigation.show_question(Question(title, detail, yes, self._share, no))

    def _share(self) -> None:
        """Share the deck with this room. If the friend has come meanwhile, it may have to be proposed."""
        if (room := self._room) is None or room.may_replace_deck:
            self._sharer.allow(True)
        else:
            draft = Draft(room, self._decks.deck)
            draft.choose_cards(Cards.OWN)
            self.propose(draft)
