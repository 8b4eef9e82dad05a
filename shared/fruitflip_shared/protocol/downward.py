"""Every message that the server sends, beside the snapshot. The tag is the first item of the packed array."""

from typing import Annotated

from msgspec import Meta

from fruitflip_shared.outcome import Outcome
from fruitflip_shared.protocol.upward import Code
from fruitflip_shared.record import Count, Record
from fruitflip_shared.settings import DUEL, SOLO, SeatNumber, Settings
from fruitflip_shared.snapshot import Snapshot
from fruitflip_shared.text import check_name
from fruitflip_shared.toys.fruit import Kind

CHALLENGE_BYTES = 32
MAX_LISTED_ROOMS = 50
MAX_REASON_LETTERS = 300
MATCH_ID_BYTES = 8

MatchId = Annotated[str, Meta(pattern=r"^[0-9a-f]{1,64}\Z")]


class Player(Record, frozen=True):
    """Someone, as others see them."""

    name: str
    """Unlike the other name in the same room."""
    is_bot: bool
    """Whether a program is playing."""

    def __post_init__(self) -> None:
        """Refuse a name that is not safe to show."""
        check_name(self.name)


class Occupant(Record, frozen=True):
    """A taken seat."""

    player: Player
    """Whose it is."""
    present: bool
    """False while their link is down."""
    ready: bool
    """Whether they want a new match to start."""


class Vacancy(Record, frozen=True):
    """A public room with a free seat."""

    code: Code
    """What to join."""
    settings: Settings
    """What will be played."""
    player: Player
    """Who is waiting."""


class Challenge(Record, frozen=True, tag=1):
    """The first message on a connection."""

    nonce: Annotated[bytes, Meta(min_length=CHALLENGE_BYTES, max_length=CHALLENGE_BYTES)]
    """Fresh bytes for the client to sign."""


class Refused(Record, frozen=True, tag=2):
    """A request for a seat has failed. The connection stays open."""

    reason: Annotated[str, Meta(max_length=MAX_REASON_LETTERS)]
    """The cause and the next step, for the player."""


class Vacancies(Record, frozen=True, tag=3):
    """The answer to Browse, sent again whenever it changes."""

    rooms: Annotated[tuple[Vacancy, ...], Meta(max_length=MAX_LISTED_ROOMS)]
    """Oldest first."""


class Seated(Record, frozen=True, tag=4):
    """The room that this player is in, sent whenever it changes."""

    code: Code
    """What a friend needs to join it."""
    settings: Settings
    """What is played here."""
    seat: SeatNumber
    """This player's."""
    occupants: Annotated[tuple[Occupant | None, ...], Meta(min_length=SOLO, max_length=DUEL)]
    """In seat order; None for a free seat."""
    waiting: bool
    """Whether this player has no match to look at, live or finished."""


class Started(Record, frozen=True, tag=5):
    """The match that the snapshots after this belong to. It is sent again to a player who returns."""

    match: Count
    """Its number in the room, which clicks quote."""
    match_id: MatchId
    """Its name in results."""
    settings: Settings
    """What is played."""
    seat: SeatNumber
    """This player's."""
    players: Annotated[tuple[Player, ...], Meta(min_length=SOLO, max_length=DUEL)]
    """In seat order."""


class Beaten(Record, frozen=True, tag=6):
    """This player hit a fruit, but the other had hit it first."""

    kind: Kind
    """Which fruit."""
    by_ms: Count
    """By how much; 0 if a tie was lost on the draw."""


class Finished(Record, frozen=True, tag=7):
    """The result of the match. It is sent again to a player who returns."""

    outcome: Outcome
    """Who won, and the counts."""
    pings_ms: Annotated[tuple[Count, ...], Meta(min_length=SOLO, max_length=DUEL)]
    """Each seat's round trip at the end."""


class Echo(Record, frozen=True, tag=8):
    """The answer to a beat outside a live match."""


Downward = Snapshot | Challenge | Refused | Vacancies | Seated | Started | Beaten | Finished | Echo
