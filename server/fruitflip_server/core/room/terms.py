"""A room's terms (its game, series, handicaps and deck), and proposals to change them."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from msgspec.structs import replace

from fruitflip_server.core.clients.connections import Client
from fruitflip_server.core.deck import PlayableDeck
from fruitflip_server.core.limits import Limits
from fruitflip_server.core.match.seat import Seat, connected
from fruitflip_server.core.room.facts import RoomFacts
from fruitflip_server.core.room.rematches import Rematches
from fruitflip_server.core.room.series import AUTO_HANDICAPS, Asked, MatchSeries
from fruitflip_server.core.room.status import RoomKind
from fruitflip_shared.game.settings import NO_HANDICAPS, Settings, Venue
from fruitflip_shared.protocol.client_messages import Visibility
from fruitflip_shared.protocol.features import LOCAL


class Terms(NamedTuple):
    """All that two players agree on before a match."""

    settings: Settings
    """What is played, with the handicaps that the next match would have."""
    best_of: int
    """The length of the series, or SINGLE_MATCHES."""
    handicaps: Asked
    """The handicap that is asked for each seat."""
    deck: PlayableDeck | None
    """The players' own deck, if they have one."""


class OpenProposal(NamedTuple):
    """Terms that wait for the other player's answer."""

    proposer: Seat
    """Who has proposed them."""
    terms: Terms
    """What they have proposed."""


class RoomTerms:
    """Changes a room's terms between matches, once everyone who must be asked has agreed."""

    def __init__(
        self,
        room: RoomFacts,
        series: MatchSeries,
        rematches: Rematches,
        limits: Limits,
        on_change: Callable[[], None],
    ) -> None:
        """Create the terms of a room in which nothing has been proposed."""
        self.proposal: OpenProposal | None = None  # The proposal that waits for an answer.
        self.changes = 0  # How often other terms have been proposed or set.
        self.deck_giver: bytes | None = None  # The key of the player who proposed the room's deck.
        self._declined: tuple[Seat, int] | None = (
            None  # Whose proposal was declined last, and at which stage.
        )
        self._room = room  # Has the settings, the deck and the seats.
        self._series = series  # Has the length of the series, and the handicaps.
        self._rematches = rematches  # Marks seats as ready.
        self._limits = limits  # Says whose window has started the server.
        self._on_change = on_change  # Tells the room that its terms or a seat's readiness have changed.

    @property
    def stage(self) -> int:
        """A number that goes up whenever a Ready would mean something else."""
        return self._series.matches + self.changes

    @property
    def current(self) -> Terms:
        """The terms of the next match."""
        return Terms(
            self._room.settings, self._series.best_of, self._series.asked_handicaps(), self._room.own_deck
        )

    def was_declined(self, seat: Seat) -> bool:
        """Tell whether a seat's proposal has been declined, and nobody has asked for a match since."""
        return self._declined == (seat, self.stage) and not seat.ready

    def may_propose(self, seat: Seat) -> bool:
        """Tell whether a player could change the terms now. A person must be able to answer."""
        room, other = self._room, self._room.seating.other_than(seat)
        is_between_matches = room.kind is RoomKind.ORDINARY and not (room.runner and room.runner.is_live)
        can_answer = other is None or other.key is None or other.says_ready or other.player.is_bot
        return seat.says_ready and is_between_matches and can_answer

    def must_ask(self, seat: Seat) -> bool:
        """Tell whether a seat's proposal waits for an answer. A bot agrees to whatever it can play."""
        other = self._room.seating.other_than(seat)
        return other is not None and other.says_ready

    def may_use_deck(self, seat: Seat) -> bool:
        """Tell whether a player may bring a deck: no stranger can have come to the room from the lobby.

        The guests of a window's server are no strangers to the player whose window it is.
        """
        if not seat.says_ready:
            return self.may_replace_deck(seat)
        is_private = self._room.visibility is Visibility.PRIVATE
        is_at_home = seat.key is not None and self._limits.is_owner(seat.key) and not self._room.is_watched
        return self._room.kind is RoomKind.ORDINARY and (
            is_private or is_at_home or self._is_alone_in_public(seat)
        )

    def may_replace_deck(self, seat: Seat) -> bool:
        """Tell whether a player may change the deck without asking: the room is theirs, or can become so."""
        room = self._room
        if room.kind is not RoomKind.ORDINARY or not room.settings.cards or seat.key is None:
            return False
        return seat.key == room.owner or self._is_alone_in_public(seat)

    def _is_alone_in_public(self, seat: Seat) -> bool:
        """Tell whether a player is alone in a public room, which can therefore be made private."""
        room = self._room
        return (
            room.visibility is Visibility.PUBLIC and room.seating.keys == [seat.key] and not room.is_watched
        )

    def is_proposed_to(self, seat: Seat, terms: Terms) -> bool:
        """Tell whether some terms are those that wait for a seat's answer."""
        return (
            self.proposal is not None and self.proposal.proposer is not seat and self.proposal.terms == terms
        )

    def propose(self, seat: Seat, terms: Terms) -> None:
        """Take a proposal, which says Ready too. Terms that the other has proposed are accepted."""
        if self.is_proposed_to(seat, terms):
            self.accept(seat)
            return
        self._close_proposal()
        if terms != self.current and self.must_ask(seat):
            self._room.seating.clear_ready()
            self.proposal, self.changes = OpenProposal(seat, terms), self.changes + 1
        elif terms != self.current:
            self._apply(OpenProposal(seat, terms))
        self._rematches.mark_ready(seat)
        self._on_change()

    def accept(self, seat: Seat) -> None:
        """Agree to the open proposal, and be ready to play under it."""
        assert self.proposal is not None
        self._apply(self.proposal)
        self._rematches.mark_ready(seat)
        self._on_change()

    def dismiss(self, seat: Seat | None = None) -> None:
        """End the open proposal, and keep the terms. Its proposer is told if the other seat declined it."""
        if self.proposal is not None and seat not in (None, self.proposal.proposer):
            self._declined = (self.proposal.proposer, self.stage)
        self._close_proposal()
        self._on_change()

    def _close_proposal(self) -> None:
        """Forget any open proposal. Its proposer was ready only under its terms."""
        if self.proposal is not None:
            self.proposal.proposer.ready, self.proposal = False, None

    def _apply(self, agreed: OpenProposal) -> None:
        """Make some terms those of the next match."""
        room, terms = self._room, agreed.terms
        if terms.deck is not room.own_deck:
            room.own_deck, self.deck_giver = terms.deck, agreed.proposer.key
        self._series.change(terms.settings.mode, terms.best_of, terms.handicaps)
        room.settings, self.proposal, self.changes = terms.settings, None, self.changes + 1
        if room.visibility is Visibility.QUICK and terms.settings.has_handicap:  # A move would lose it.
            room.visibility = Visibility.PUBLIC

    def even_up(self, key: bytes, evened: bool) -> None:
        """Ask for a rematch with automatic handicaps, or with none. New settings need a new agreement."""
        self._series.agreed = AUTO_HANDICAPS if evened else NO_HANDICAPS
        if self._series.next_settings() != self._room.settings:
            self._room.seating.clear_ready()
            self.changes += 1
        self._rematches.request(key, self._series.matches)

    def replace_deck(self, deck: PlayableDeck | None) -> None:
        """Change the deck without asking. Whoever else was ready to play with the old deck is asked again."""
        self._close_proposal()
        self._room.own_deck, self.deck_giver, self.changes = deck, None, self.changes + 1
        for seat in self._room.seating.taken:
            if seat.key != self._room.owner:
                seat.withdraw()

    def note_leaver(self, seat: Seat) -> None:
        """Forget what was agreed with a player who is leaving. A guest takes their deck with them."""
        self._close_proposal()
        self._series.agreed, self._declined = None, None
        if seat.key == self.deck_giver != self._room.owner:
            self._room.own_deck = self.deck_giver = None

    def note_return(self, seat: Seat) -> None:
        """Forget the open proposal if a player has come back with a client that cannot show it."""
        if not seat.says_ready:
            self._close_proposal()


def match_settings(room: RoomFacts, spectators: Iterable[Client]) -> Settings:
    """Give a new match's settings. Against a bot pauses have no limit, except at a party's table."""
    seats = room.seating.taken
    has_bot = room.kind is not RoomKind.PARTY_MATCH and any(seat.level for seat in seats)
    can_show = all(LOCAL in client.features for client in (*connected(seats), *spectators))
    return replace(room.settings, venue=Venue.LOCAL) if has_bot and can_show else room.settings
