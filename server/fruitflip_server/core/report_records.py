"""A party's report as it is stored. It holds no type of the protocol, so changing a message cannot damage it.

Fields are stored by position, so a new field goes at the end, with a default.
"""

from typing import Literal

from fruitflip_shared.game.settings import Settings
from fruitflip_shared.names import Player
from fruitflip_shared.record import Record

StoredMarks = tuple[tuple[int, bool], ...]  # Words by their numbers, each with whether it was known.


class StoredMatch(Record, frozen=True):
    """One member's side of one match."""

    round: int
    """The round in which it was played."""
    match_id: str
    """The match's name in results and replays."""
    opponent: Player | None
    """The opponent, or None for someone who has been removed."""
    verdict: Literal["won", "drew", "lost", "none"]
    """How the match ended for the member."""
    stop: str
    """Why the match stopped, such as "cleared" or "time"."""
    scores: tuple[int, int]
    """The member's score, and the opponent's. A race's scores are in tenths of a second."""
    pairs: int
    """The pairs that the member took."""
    mismatches: int
    """The mismatches that they made."""
    missed: int
    """The mismatches that they made while holding a card whose twin had been seen."""


class StoredMember(Record, frozen=True):
    """One row of the standings, with that member's matches."""

    player: Player
    """The member, under the name that was shown."""
    own_name: str
    """The name behind a nickname. Without nicknames it is the name that was shown."""
    rank: int
    """Their rank, from 1."""
    points: int
    """Their points."""
    record: tuple[int, int, int]
    """Their wins, draws and losses."""
    matches: tuple[StoredMatch, ...]
    """Their matches, oldest first."""
    key: bytes | None = None
    """Their key, by which `admin forget` finds them. None in a report that a window had stored."""
    marks: StoredMarks = ()
    """Whether they knew each word that they were asked."""


class StoredPair(Record, frozen=True):
    """How the members did on one pair of cards."""

    front: str
    """One card's word, or its picture's name."""
    back: str
    """The other card's word, or its picture's name."""
    dealt: int
    """How often a member played a match with the pair."""
    missed: int
    """How often a member held one of its cards, had seen the other, and turned a third."""


class StoredReport(Record, frozen=True, tag="report 1"):
    """One party, as it stood after its latest round. The tag is the record's kind and version."""

    code: str
    """The party's code."""
    settings: Settings
    """The settings of every match."""
    rounds: int
    """How many rounds the host chose."""
    round: int
    """How many rounds were played."""
    deck_name: str
    """The name of the party's own deck; empty if it had none."""
    members: tuple[StoredMember, ...]
    """Everyone who played, best first."""
    pairs: tuple[StoredPair, ...]
    """The pairs, most missed first."""
    words: tuple[tuple[str, str], ...] = ()
    """The front and the back of each pair of the lesson. A mark names a word by its position here."""


class PracticeMarks(Record, frozen=True, tag="practice marks 1"):
    """What one pupil has answered on a practice link."""

    marks: StoredMarks
    """The marks, oldest first. A word's number is its pair's position in the link's deck."""
