"""What the server tells of a party beside its standings: live scores, and the host's report."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from fruitflip_shared.game.settings import MatchId, SeatNumber
from fruitflip_shared.names import Player
from fruitflip_shared.protocol.client_messages import MAX_ROUNDS, Code, Rounds
from fruitflip_shared.protocol.listings import MAX_PARTY, Verdict
from fruitflip_shared.record import Count, Record, Signed

PAIRS_PER_PAGE = 128  # As long as an array may be.
MAX_PAIR_PAGES = 8


class Pairing(Record, frozen=True):
    """One match of the present round, as a spectator sees it."""

    code: Code | None
    """The room to watch; None once the match is over."""
    players: tuple[Player | None, Player | None]
    """In seat order; None for someone who has been removed."""
    scores: tuple[Signed, Signed]
    """Points; in a race, pairs."""
    winner: SeatNumber | None = None
    """Who has won, if anyone has."""
    ticks_left: Count = 0
    """The play time that is left."""
    absent: tuple[bool, bool] = (False, False)
    """Whose connection is down."""


class PartyScores(Record, frozen=True, tag=30):
    """A round's live scores, twice a second, for members who are in no room."""

    round: Rounds
    """The round's number."""
    pairings: Annotated[tuple[Pairing, ...], Meta(max_length=MAX_PARTY)]
    """Every match, each at the same position throughout the round."""


class StopReason(StrEnum):
    """Why a party's match stopped."""

    CLEARED = "cleared"  # Every board was cleared, or the race was decided.
    TIME = "time"  # The clock ran out.
    FORFEIT = "forfeit"  # One player left, or stayed away.
    VOID = "void"  # It counts for nothing.
    HOST = "host"  # The host ended the round, and whoever was ahead has won.


class MatchReport(Record, frozen=True):
    """One member's side of one match."""

    round: Rounds
    """When it was played."""
    match_id: MatchId
    """Its name in results, by which its replay can be asked for."""
    opponent: Player | None
    """None for someone who has been removed."""
    verdict: Verdict
    """Whether the member won."""
    stop: StopReason
    """Why it stopped."""
    scores: tuple[Signed, Signed]
    """The member's, and the opponent's. In a race, tenths."""
    pairs: Count
    """Pairs that the member took."""
    mismatches: Count
    """Mismatches that they made."""
    missed: Count
    """Of those, the ones made while holding a card whose twin had been seen."""


class MemberReport(Record, frozen=True):
    """One member's matches."""

    player: Player
    """As the standings show them."""
    own_name: str
    """The name behind a made-up one; otherwise the same."""
    matches: Annotated[tuple[MatchReport, ...], Meta(max_length=MAX_ROUNDS)]
    """Oldest first."""


class PairReport(Record, frozen=True):
    """How the members did on one pair of cards. The bot's play is left out."""

    front: str
    """One card's word, or its picture's name."""
    back: str
    """The other's."""
    dealt: Count
    """How often a member played a match with it."""
    missed: Count
    """How often a member held one of its cards, had seen the other, and turned a third."""


PairPage = Annotated[tuple[PairReport, ...], Meta(max_length=PAIRS_PER_PAGE)]


class PartyReport(Record, frozen=True, tag=31):
    """For a party's host alone, whenever it changes: all the rounds so far."""

    members: Annotated[tuple[MemberReport, ...], Meta(max_length=2 * MAX_PARTY)]
    """Everyone who has played, best first."""
    pair_pages: Annotated[tuple[PairPage, ...], Meta(max_length=MAX_PAIR_PAGES)]
    """The pairs, most missed first, in arrays of 128."""
