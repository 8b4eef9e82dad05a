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
    """The code of the match's room, to send in `Watch`. It is None once the match is over."""
    players: tuple[Player | None, Player | None]
    """The players, in seat order. A player who has been removed is None."""
    scores: tuple[Signed, Signed]
    """Each player's points. In a race, it is the number of pairs that each player has found."""
    winner: SeatNumber | None = None
    """The seat that has won, or None if nobody has won."""
    ticks_left: Count = 0
    """The number of ticks of play that are left."""
    absent: tuple[bool, bool] = (False, False)
    """For each player, whether their connection is down."""


class PartyScores(Record, frozen=True, tag=30):
    """The live scores of a round. They are sent twice a second to the members who are not in a room."""

    round: Rounds
    """The round's number."""
    pairings: Annotated[tuple[Pairing, ...], Meta(max_length=MAX_PARTY)]
    """Every match of the round. A match keeps its position in this list throughout the round."""


class StopReason(StrEnum):
    """Why a party's match stopped."""

    CLEARED = "cleared"  # Every board was cleared, or the race was decided.
    TIME = "time"  # The clock ran out.
    FORFEIT = "forfeit"  # One player left, or stayed away.
    VOID = "void"  # The match does not count.
    HOST = "host"  # The host ended the round, and whoever was ahead has won.


class MatchReport(Record, frozen=True):
    """One match of a party, from one member's point of view."""

    round: Rounds
    """The round in which the match was played."""
    match_id: MatchId
    """The match's id. `AskReplay` takes this id."""
    opponent: Player | None
    """The opponent, or None if they have been removed."""
    verdict: Verdict
    """Whether the member won."""
    stop: StopReason
    """Why the match stopped."""
    scores: tuple[Signed, Signed]
    """The member's score, and then the opponent's. A race's scores are in tenths of a second."""
    pairs: Count
    """The number of pairs that the member took."""
    mismatches: Count
    """The number of mismatches that the member made."""
    missed: Count
    """How many of those mismatches were made although the open card's match had been seen."""


class MemberReport(Record, frozen=True):
    """The report on one member's matches."""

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
    """How often a member missed this pair. A member misses a pair if one of its cards is open, they have seen
    the other card, and they turn a different card.
    """


PairPage = Annotated[tuple[PairReport, ...], Meta(max_length=PAIRS_PER_PAGE)]


class PartyReport(Record, frozen=True, tag=31):
    """The report on all the rounds so far. It is sent only to a party's host, whenever it changes."""

    members: Annotated[tuple[MemberReport, ...], Meta(max_length=2 * MAX_PARTY)]
    """Everyone who has played, best first."""
    pair_pages: Annotated[tuple[PairPage, ...], Meta(max_length=MAX_PAIR_PAGES)]
    """The pairs, with the most missed pair first. The list is split into arrays of at most 128."""
