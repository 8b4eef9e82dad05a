"""A party's live scores, and the report for its host."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from fruitflip_shared.game.settings import MatchId, SeatNumber
from fruitflip_shared.names import Player
from fruitflip_shared.protocol.client_messages import Code, Rounds
from fruitflip_shared.protocol.listings import MAX_PARTY, Verdict
from fruitflip_shared.protocol.party_commands import MAX_ROUNDS
from fruitflip_shared.record import Count, Record, Signed

PAIRS_PER_PAGE = 128  # The greatest length of an array in the protocol.
MAX_PAIR_PAGES = 8


class Pairing(Record, frozen=True):
    """One match of the present round, as a spectator sees it."""

    code: Code | None
    """The room to watch; None once the match is over."""
    players: tuple[Player | None, Player | None]
    """The players, in seat order. A player who has been removed is None."""
    scores: tuple[Signed, Signed]
    """Each player's points, or in a race their pairs."""
    winner: SeatNumber | None = None
    """Who has won, if anyone has."""
    ticks_left: Count = 0
    """The play time that is left."""
    absent: tuple[bool, bool] = (False, False)
    """For each player, whether their connection is down."""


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
    VOID = "void"  # The match does not count.
    HOST = "host"  # The host ended the round, and whoever was ahead has won.


class MatchReport(Record, frozen=True):
    """One member's side of one match."""

    round: Rounds
    """The round in which the match was played."""
    match_id: MatchId
    """The match's id, with which its replay can be asked for."""
    opponent: Player | None
    """The opponent, or None if they have been removed."""
    verdict: Verdict
    """Whether the member won."""
    stop: StopReason
    """Why the match stopped."""
    scores: tuple[Signed, Signed]
    """The member's score, and then the opponent's. A race's scores are in tenths of a second."""
    pairs: Count
    """Pairs that the member took."""
    mismatches: Count
    """Mismatches that the member made."""
    missed: Count
    """Mismatches that the member made while holding a card whose twin had been seen."""


class MemberReport(Record, frozen=True):
    """One member's matches."""

    player: Player
    """The member, as the standings show them."""
    own_name: str
    """The member's real name, if the standings show a made-up name. Otherwise it is the name shown."""
    matches: Annotated[tuple[MatchReport, ...], Meta(max_length=MAX_ROUNDS)]
    """The member's matches, oldest first."""


class PairReport(Record, frozen=True):
    """How the members did on one pair of cards. The bot's play is left out."""

    front: str
    """One card's word, or its picture's name."""
    back: str
    """The other card's word, or its picture's name."""
    dealt: Count
    """How often a member played a match with this pair."""
    missed: Count
    """How often a member held one card of the pair, had seen the other, and turned a third card."""


PairPage = Annotated[tuple[PairReport, ...], Meta(max_length=PAIRS_PER_PAGE)]


class PartyReport(Record, frozen=True, tag=31):
    """The report on all the rounds so far. It is sent only to a party's host, whenever it changes."""

    members: Annotated[tuple[MemberReport, ...], Meta(max_length=2 * MAX_PARTY)]
    """Everyone who has played, best first."""
    pair_pages: Annotated[tuple[PairPage, ...], Meta(max_length=MAX_PAIR_PAGES)]
    """The pairs, most missed first, in arrays of 128."""
