"""Rooms and parties as they are stored. `saving` makes these records, and `recovery` reads them.

No record holds a type of the protocol, so changing a message cannot damage what is stored. The settings,
players, inputs and scorecards are those of the replay format, which is fixed.

A tag is a record's kind and version. Fields are stored by position, so a new field goes at the end, with a
default. Any other change needs a new version.
"""

from enum import IntEnum, StrEnum

from fruitflip_shared.bots.skill import Level
from fruitflip_shared.game.handicap import Performance
from fruitflip_shared.game.inputs import Input
from fruitflip_shared.game.settings import NO_HANDICAP, Settings
from fruitflip_shared.game.snapshot import Scorecard
from fruitflip_shared.names import Player
from fruitflip_shared.record import Record

BOT_KEY = b""  # Stored in place of the key that the server's bot does not have.


class StoredVisibility(IntEnum):
    """Who can find a room. Each member stands for the `Visibility` of the same name."""

    QUICK = 0  # Listed, as a quick match.
    PUBLIC = 1  # Listed under its own code.
    PRIVATE = 2  # Found only by its code.


class StoredSwitch(IntEnum):
    """Something that a party's host has turned on. Each member stands for the `PartySwitch` of that name."""

    LOCKED = 0  # No newcomer gets in.
    PAUSED = 1  # Every match stands still.
    MADE_UP_NAMES = 2  # Members are shown under made-up names.
    LISTED = 3  # The lobby shows the party.


class StoredStop(StrEnum):
    """Why a party's match stopped. Each member stands for the `StopReason` of the same name."""

    CLEARED = "cleared"  # The boards were cleared.
    TIME = "time"  # The clock ran out.
    FORFEIT = "forfeit"  # A player left.
    VOID = "void"  # The match counts for nothing.
    HOST = "host"  # The host ended the round.


class SeatRecord(Record, frozen=True):
    """A taken seat."""

    key: bytes
    """The player's public key, or BOT_KEY."""
    player: Player
    """The player as others see them."""
    level: Level | None
    """The level of the server's bot; None for anyone else."""
    ready: bool
    """Whether the player wants a new match."""
    follows_match: bool
    """Whether the player is in the room's match, and has not left that match."""
    handicap: int = NO_HANDICAP
    """The handicap that the player has asked for."""
    says_ready: bool = False
    """Whether the player's latest client could say Ready."""
    is_invited: bool = False
    """Whether the player came to a room to stay in, and not for a match that starts at once."""
    is_by_quick_tunnel: bool = False
    """Whether the player last came through a quick tunnel."""


class CardRecord(Record, frozen=True):
    """One card of the host's deck."""

    text: str
    """The card's words, or the name of its picture's file."""
    picture: str | None = None
    """The id of the card's picture. The picture itself is kept apart."""
    language: str = ""
    """The language of the words, if the card is in a match or a check and that is known."""


class DeckRecord(Record, frozen=True, tag="uploaded deck 1"):
    """An uploaded deck, without its pictures."""

    pairs: tuple[tuple[CardRecord, CardRecord], ...]
    """The front and the back of each pair, in order."""
    languages: tuple[str, str] = ("", "")
    """The languages of the fronts and the backs. An unknown one is empty."""


class ItemRecord(Record, frozen=True):
    """What a check asks about one pair."""

    word: int
    """The number under which the pair's marks are kept."""
    side: int
    """The side of the card that is shown."""
    card: CardRecord
    """The card that is shown."""
    choices: tuple[CardRecord, ...]
    """The right answer, and then the wrong answers."""


class CheckRecord(Record, frozen=True):
    """The questions on one board."""

    serial: int
    """Tells the check apart from others, and seeds each pupil's order."""
    items: tuple[ItemRecord, ...]
    """One item for each pair that is asked."""


class PupilRecord(Record, frozen=True):
    """What one player has answered."""

    marks: tuple[tuple[int, bool], ...]
    """Each word that they were asked, with whether they knew it."""
    answers: tuple[bool, ...] | None
    """Whether each answer in the latest check was right. None if that check is not for them."""


class VisitRecord(Record, frozen=True):
    """A pupil's visit to a practice link."""

    code: str
    """The link's code."""
    check: CheckRecord
    """The questions on the board."""
    pupil: PupilRecord
    """The pupil's answers."""


class LessonRecord(Record, frozen=True):
    """A party's lesson. A board lists its pairs by their positions in `words`."""

    words: tuple[tuple[CardRecord, CardRecord], ...] = ()
    """Every pair that has been chosen for a round."""
    boards: tuple[tuple[int, ...], ...] = ()
    """The pairs of each round that has been started."""
    upcoming: tuple[int, ...] = ()
    """The next round's pairs, if they are fixed."""
    is_studying: bool = False
    """Whether everyone is shown those pairs."""
    check: CheckRecord | None = None
    """The open check."""
    pupils: tuple[tuple[bytes, PupilRecord], ...] = ()
    """Each member's key and answers."""


class SeriesRecord(Record, frozen=True):
    """How a series stood before one of its matches."""

    best_of: int
    """The series' length."""
    wins: tuple[int, int]
    """Each seat's wins."""
    draws: int
    """The matches that neither seat won."""


class MatchRecord(Record, frozen=True):
    """All that is needed to resume a room's match, except its inputs."""

    match_id: str
    """The match's unique id."""
    rules_version: int
    """The version of the rules that the match is played under."""
    seed: bytes
    """The secret seed."""
    seats: tuple[SeatRecord, ...]
    """The seats as they were at the start."""
    settings: Settings | None = None
    """The match's settings. None in an older record, whose match has the room's settings."""
    pairs: tuple[tuple[CardRecord, CardRecord] | None, ...] = ()
    """The front and the back of each face, or None for a built-in face. Empty if no deck is shared."""
    has_high_ping: bool = False
    """Whether a high ping keeps the match from being rated."""
    has_own_deck: bool | None = None
    """Whether the pairs are from a player's own deck. None in an older record."""
    series: SeriesRecord | None = None
    """The series that the match is part of."""


class TallyRecord(Record, frozen=True):
    """The results of the matches between a room's two players."""

    wins: tuple[int, int] = (0, 0)
    """Each seat's wins."""
    draws: int = 0
    """The matches that neither seat won."""


class ProposalRecord(Record, frozen=True):
    """Terms that wait for the other player's answer."""

    seat: int
    """Who has proposed them."""
    settings: Settings
    """What would be played."""
    best_of: int
    """The length of the series, or 1 for single matches."""
    handicaps: tuple[int, int]
    """The handicap that is asked for each seat."""
    deck: str | None
    """The id of the uploaded deck that would be used."""


class TermsRecord(Record, frozen=True):
    """What a room's players have agreed on, beyond its settings and its deck."""

    best_of: int = 1
    """The length of the series, or 1 for single matches."""
    first_counted: int = 0
    """The number of the first match since the tally was last started again."""
    handicaps: tuple[int, int] | None = None
    """The handicaps that override those of the seats."""
    changes: int = 0
    """How often other terms have been proposed or set."""
    deck_giver: bytes | None = None
    """The key of the player who proposed the room's deck."""
    proposal: ProposalRecord | None = None
    """The open proposal."""


class RoomRecord(Record, frozen=True, tag="room 1"):
    """A room."""

    code: str
    """The room's code, in capitals."""
    settings: Settings
    """The settings of the live match, or else of the next match."""
    visibility: StoredVisibility
    """Who can find the room."""
    is_party_match: bool
    """Whether a party plays one of its matches in the room."""
    has_stand_in: bool
    """Whether the room's bot gives up its seat to a newcomer."""
    matches: int
    """How many matches the room has started."""
    seats: tuple[SeatRecord | None, ...]
    """The seats. None is a free seat."""
    match: MatchRecord | None
    """The live match, or else the last match."""
    earlier_tally: TallyRecord = TallyRecord()
    """The wins and draws before that match."""
    earlier: tuple[Performance, ...] = ()
    """How the players did in the few matches before that match, for automatic handicaps."""
    evens_up: bool | None = None
    """In an older record, whether the players last chose to even up. `terms` has their handicaps now."""
    is_practice: bool = False
    """Whether a party's member practises in the room."""
    owner: bytes | None = None
    """The key that opened the room or its party. None for a public room, and in an older record."""
    deck: str | None = None
    """The id of the room's uploaded deck."""
    board: tuple[tuple[CardRecord, CardRecord], ...] = ()
    """The pairs that a lesson has chosen for the room."""
    visit: VisitRecord | None = None
    """The visit to a practice link that the room is for."""
    terms: TermsRecord = TermsRecord()
    """The series, the agreed handicaps and any open proposal."""

    def holders(self) -> list[bytes]:
        """List the keys that can come back to the room."""
        return [seat.key for seat in self.seats if seat is not None and seat.key]

    def names(self) -> list[str]:
        """List the players' names in the record."""
        return [seat.player.name for seat in (*self.seats, *(self.match.seats if self.match else ())) if seat]


class MemberRecord(Record, frozen=True):
    """A member of a party."""

    key: bytes
    """The member's public key."""
    player: Player
    """The member as the standings show them."""
    is_here: bool
    """False if the member has left."""
    watching: bool
    """Whether the member sits the rounds out."""
    opponents: tuple[bytes, ...]
    """The key of the opponent in each round that the member played, or BOT_KEY."""
    record: tuple[int, int, int]
    """Wins, draws and losses."""
    names: tuple[str, str] | None = None
    """The name that the member typed, and their name when made-up names are off. None in an older record."""
    last_rank: int | None = None
    """The member's rank when the latest round began."""
    first_round: int = 1
    """The first round that was still to be started when the member came."""


class ResultRecord(Record, frozen=True):
    """One finished match of a party."""

    round: int
    """The round in which the match was played."""
    match_id: str
    """The match's unique id."""
    keys: tuple[bytes | None, ...]
    """The players' keys, in seat order. The bot's key is None."""
    stop: StoredStop
    """Why the match stopped."""
    winner: int | None
    """The winner's seat; None after a draw or a void match."""
    scorecards: tuple[Scorecard, ...]
    """The players' scorecards, in seat order."""
    missed: tuple[int, ...]
    """For each seat, how often it missed a pair of which both cards had been seen."""
    bot: Level | None = Level.MEDIUM
    """The level of the bot, if it played. An older server had only one level."""
    away: tuple[int, ...] = ()
    """The seats that stayed away for too long; or in a match that was played out, were away at its end."""


class RoundRecord(Record, frozen=True):
    """A party's live round, apart from its tables."""

    ticks: int = 0
    """How much of the round's time is used up."""
    admitted: tuple[bytes, ...] = ()
    """The members who came late, and in time to play."""


class PairRecord(Record, frozen=True):
    """How a party's members did on one pair of cards."""

    front: str
    """The front card's word, or its picture's name."""
    back: str
    """The back card's word, or its picture's name."""
    dealt: int
    """How often a member played a match with the pair."""
    missed: int
    """How often a member missed the pair after seeing both cards."""


class PartyRecord(Record, frozen=True, tag="party 1"):
    """A party."""

    code: str
    """The party's code, in capitals."""
    settings: Settings
    """The settings of every match."""
    visibility: StoredVisibility
    """Never read, since older servers listed a party without being asked. The switch LISTED replaces it."""
    rounds: int
    """How many rounds there will be."""
    round: int
    """How many rounds have been started."""
    members: tuple[MemberRecord, ...]
    """The members, in order of arrival."""
    match_rooms: tuple[str, ...]
    """The codes of the rooms whose results are not counted yet."""
    owner: bytes | None = None
    """The key that opened the party. None in an older record, whose owner is its first member."""
    switches: tuple[StoredSwitch, ...] = ()
    """The switches that are on."""
    is_cut_short: bool = False
    """Whether the host has ended the latest round early."""
    restarts: int = 0
    """How often the party has been started again."""
    removed: tuple[tuple[bytes, str], ...] = ()
    """The keys that have been removed, each with its name in the form in which names are compared."""
    results: tuple[ResultRecord, ...] = ()
    """Every match that has been counted."""
    pairs: tuple[PairRecord, ...] = ()
    """How each pair of cards was played in those matches."""
    party_id: str = ""
    """Tells the party apart from others that had its code. It is empty in an older record."""
    deck: str | None = None
    """The id of the party's uploaded deck."""
    has_outside_host: bool = False
    """Whether the owner hosts the party without being its member."""
    earlier_pairs: tuple[PairRecord, ...] | None = None
    """`pairs` as the latest round began; None if that round cannot be played again."""
    is_replayed: bool = False
    """Whether the live round is being stopped, so that it can be played again."""
    is_ended: bool = False
    """Whether the host has ended the party."""
    is_closed: bool = False
    """Whether the host has left for good."""
    lesson: LessonRecord = LessonRecord()
    """The pairs of each round, and the members' answers."""
    live: RoundRecord | None = None
    """The live round. In an older record, only `match_rooms` shows that a round is live."""

    def holders(self) -> list[bytes]:
        """List the keys that can come back to the party."""
        host = [self.owner] if self.owner and self.has_outside_host and not self.is_closed else []
        return list(dict.fromkeys([*host, *(member.key for member in self.members if member.is_here)]))

    def names(self) -> list[str]:
        """List the players' names in the record."""
        known = [name for member in self.members for name in (member.player.name, *(member.names or ()))]
        return [*known, *(name for _, name in self.removed)]


class InputBatch(Record, frozen=True, tag=1):
    """The next inputs of a live match's log. There are many batches, so the tag is only a version."""

    match_id: str
    """The match's unique id."""
    ticks: int
    """How far the match has run."""
    first: int
    """The position in the log of the first of these inputs."""
    inputs: tuple[tuple[int, Input], ...]
    """The inputs, each with its tick."""


RoomOrPartyRecord = RoomRecord | PartyRecord
