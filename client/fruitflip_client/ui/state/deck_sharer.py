"""Giving the player's deck to a room or a party, by uploading it to the server."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace

from fruitflip_client.hosting.deck_upload import upload_of
from fruitflip_client.session.session import Session
from fruitflip_client.session.upload import Upload
from fruitflip_client.ui.state.deck_choice import DeckChoice
from fruitflip_client.ui.state.toasts import Toasts
from fruitflip_client.wording import for_window
from fruitflip_decks.deck import Deck
from fruitflip_shared.protocol.client_messages import Destination, Join, Visibility
from fruitflip_shared.text.catalogue import tr


@dataclass
class Sharing:
    """One deck that is being shared, and what waits for it."""

    choose: Callable[[], Deck | None]
    """Gives the deck. It is called once no deck is loading."""
    then: Callable[[str | None], object]
    """Takes the deck's id on the server, or None if there was no deck to share."""
    is_listed: bool = False
    """Whether the deck is kept in the host's library."""
    is_proposed: bool = False
    """Whether the deck is only proposed, so that the room may never play with it."""
    upload: Future[Upload] | None = None
    """The upload, which is prepared on a thread."""


class DeckSharer:
    """Keeps the deck of the player's own room the same as the deck that they share.

    They can choose to share with one room. On their own server, a deck can also be marked as always shared.
    A deck makes a room private, so a room that was asked for as public gets one only by a later choice.
    """

    def __init__(self, decks: DeckChoice, toasts: Toasts, clock: Callable[[], float]) -> None:
        """Make the sharer, with nothing to share yet."""
        self._decks = decks  # Has the deck in use, and says whether it is shared.
        self._toasts = toasts  # Show a failure.
        self._clock = clock  # Gives the time for the session.
        self._threads = ThreadPoolExecutor(1, "sharing")  # Prepares uploads.
        self.sharing: Sharing | None = None  # The work in progress.
        self._room: str | None = None  # The code of the room that we are in.
        self.given: Deck | None = None  # The deck that our room has been given, or is opened with.
        self._allowed: Deck | None = None  # The deck that the player has chosen to share with this room.
        self._has_offered = False  # Whether the moment to ask about this room has come.

    def begin(self, sharing: Sharing | None) -> None:
        """Start afresh on a new connection, perhaps with a deck that its first request waits for."""
        self.sharing = sharing and replace(sharing, upload=None)
        self._room = self.given = self._allowed = None

    def wanted(self, is_own_server: bool) -> Deck | None:
        """Give the deck that our room is to play with."""
        allowed = self._allowed if self._allowed is self._decks.deck else None
        return allowed or (self._decks.shared_deck if is_own_server else None)

    def allow(self, is_allowed: bool) -> None:
        """Share the deck in use with this room, or stop sharing it."""
        self._allowed = self._decks.deck if is_allowed else None

    def upload(self, deck: Deck, then: Callable[[str], object]) -> None:
        """Upload a deck for a proposal, and pass on its id unless the server refuses it."""
        self.sharing = Sharing(lambda: deck, lambda deck_id: deck_id and then(deck_id), is_proposed=True)

    def take_unshared(self, session: Session, is_own_server: bool) -> Deck | None:
        """Give the deck in use, once for each room, if the friend who is invited there would not see it."""
        room, request = session.state.room, session.request
        is_settled = self._decks.loader is None and self.sharing is None and session.state.match is None
        if self._has_offered or not (
            is_settled and room and room.code == self._room and room.may_replace_deck
        ):
            return None
        self._has_offered = True
        is_quick = getattr(request, "visibility", Visibility.QUICK) is Visibility.QUICK
        is_invitation = _opens_private_room(request) or (is_own_server and not is_quick)
        is_shared = room.deck_name or self.wanted(is_own_server)
        return self._decks.deck if is_invitation and not is_shared else None

    def poll(self, session: Session | None, is_own_server: bool) -> bool:
        """Move any upload on, or start one if our room needs it. Tell whether to draw again."""
        was_busy = self.sharing is not None
        if session is None or session.error is not None:
            self.sharing = None
        elif self.sharing is not None:
            self._go_on(session, self.sharing)
        elif session.state.online:
            self._follow_room(session, is_own_server)
        return was_busy != (self.sharing is not None)

    def _follow_room(self, session: Session, is_own_server: bool) -> None:
        """Give our room the wanted deck, if it has another."""
        room = session.state.room
        if (room and room.code) != self._room:
            self._change_room(session, is_own_server)
        wanted = self.wanted(is_own_server)
        if room and room.may_replace_deck and wanted is not self.given:
            self.sharing = Sharing(lambda: wanted, lambda deck: session.use_deck(deck, self._clock()))

    def _change_room(self, session: Session, is_own_server: bool) -> None:
        """Note that we have entered or left a room. A choice to share never passes to the next room."""
        room, request = session.state.room, session.request
        if self._room is not None or not (isinstance(request, Join) and request.deck):
            self.given = self._allowed = None
        elif room and not room.may_replace_deck:
            self._toasts.warn(tr("decks.room-was-open"))
        if room and not _opens_private_room(request):
            self.given = self.wanted(is_own_server)
        self._room, self._has_offered = room.code if room else None, False

    def _go_on(self, session: Session, sharing: Sharing) -> None:
        """Take the next step, if it is due: prepare the upload, send it, or act on its end."""
        if sharing.upload is None:
            self._prepare(session, sharing)
        elif sharing.upload.done():
            upload = sharing.upload.result()
            if session.upload is not upload:
                session.start_upload(upload, self._clock())
            elif upload.is_done and session.state.online:
                self._finish(session, sharing, upload)

    def _prepare(self, session: Session, sharing: Sharing) -> None:
        """Start to prepare the upload, once the deck has loaded and the server has said where we are."""
        state = session.state
        awaits_party = state.hosting is not None and state.hosting.party is not None and state.party is None
        if self._decks.loader is not None or not state.online or awaits_party:
            return
        deck = sharing.choose()
        if not sharing.is_proposed:
            self.given = deck
        if state.hosting is not None:  # The room is yet to be opened, and was asked for with it.
            self._allowed = deck
        if deck is None:
            self.sharing = None
            sharing.then(None)
        else:
            sharing.upload = self._threads.submit(upload_of, deck, sharing.is_listed)

    def _finish(self, session: Session, sharing: Sharing, upload: Upload) -> None:
        """Use the uploaded deck. If it was refused, a room that waits for it is not opened."""
        self.sharing = None
        if upload.failure is not None and session.state.hosting is not None:
            session.fail(upload.failure, self._clock())
        elif session.state.hosting or ((room := session.state.room) and room.code == self._room):
            sharing.then(upload.deck_id)
            if upload.failure is not None:
                self._allowed = None
                self._toasts.warn(for_window(upload.failure))


def _opens_private_room(request: Destination) -> bool:
    """Tell whether a request is for a new room that only its code leads to."""
    if not isinstance(request, Join) or request.options is None:
        return False
    is_quick = request.visibility is Visibility.QUICK
    return request.visibility is Visibility.PRIVATE or (is_quick and request.code is not None)
