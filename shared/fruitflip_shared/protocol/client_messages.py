"""Every message that a client sends, with its bounds. The tag is the first item of the packed array."""

from enum import IntEnum
from hashlib import sha256
from typing import Annotated

from msgspec import Meta

from fruitflip_shared.bots.skill import Level
from fruitflip_shared.game.fruit import Coordinate
from fruitflip_shared.game.prediction import Aim, CardAim, Prediction
from fruitflip_shared.game.settings import (
    AUTO_HANDICAP,
    MAX_HANDICAP,
    NO_HANDICAP,
    NO_HANDICAPS,
    CardNumber,
    MatchId,
    MatchOptions,
    ModeName,
)
from fruitflip_shared.names import MAX_NAME_LETTERS, check_name
from fruitflip_shared.protocol.deck_messages import DeckMessage
from fruitflip_shared.protocol.lessons import AnswerQuestion
from fruitflip_shared.protocol.library import ItemId, LibraryRequest
from fruitflip_shared.protocol.party_commands import MAX_ROUNDS, PartyCommand
from fruitflip_shared.record import Count, Record

KEY_BYTES = 32
SIGNATURE_BYTES = 64
MAX_ADDRESS_LETTERS = 512
MIN_CODE_LETTERS = 4
MAX_CODE_LETTERS = 12
CODE_PATTERN = rf"^[A-Za-z0-9]{{{MIN_CODE_LETTERS},{MAX_CODE_LETTERS}}}\Z"

GUEST_LABEL = b"fruitflip guest v1\x00"
HOST_LABEL = b"fruitflip host v1\x00"
HOST_SECRET_BYTES = 16

Code = Annotated[str, Meta(pattern=CODE_PATTERN)]
Features = tuple[str, ...]
SINGLE_MATCHES = 1  # In place of a series' length: any number of matches, with no end.
SERIES_LENGTHS = (3, 5, 7)
MAX_ACTION_LETTERS = 32

BestOf = Annotated[int, Meta(ge=SINGLE_MATCHES, le=SERIES_LENGTHS[-1])]
AskedHandicap = Annotated[int, Meta(ge=AUTO_HANDICAP, le=MAX_HANDICAP)]
Rounds = Annotated[int, Meta(ge=0, le=MAX_ROUNDS)]


class Visibility(IntEnum):
    """Who can find a room."""

    QUICK = 0  # Listed. Its player may be moved to any room with the same settings.
    PUBLIC = 1  # Listed, and stays under its own code.
    PRIVATE = 2  # Found only by its code.


class Phrase(IntEnum):
    """All that one player can say to another. There is no free chat."""

    GOOD_LUCK = 0
    GOOD_GAME = 1
    WELL_PLAYED = 2
    THANKS = 3
    GOODBYE = 4


def _check_terms(best_of: int, *handicaps: int) -> None:
    """Refuse a series that could end level, and a factor below one."""
    if best_of not in (SINGLE_MATCHES, *SERIES_LENGTHS):
        raise ValueError("a series has 3, 5 or 7 matches")
    if any(AUTO_HANDICAP < handicap < NO_HANDICAP for handicap in handicaps):
        raise ValueError("a handicap cannot be less than none")


class Hello(Record, frozen=True, tag=0):
    """The login: the answer to the server's greeting."""

    key: Annotated[bytes, Meta(min_length=KEY_BYTES, max_length=KEY_BYTES)]
    """The Ed25519 public key that is the player."""
    signature: Annotated[bytes, Meta(min_length=SIGNATURE_BYTES, max_length=SIGNATURE_BYTES)]
    """The signature of the label, the greeting's nonce and the address."""
    address: Annotated[str, Meta(max_length=MAX_ADDRESS_LETTERS)]
    """The URL that the client connected to."""
    name: str
    """The name that other players see."""
    is_bot: bool = False
    """Whether a program is playing."""
    proof: Annotated[bytes, Meta(max_length=SIGNATURE_BYTES)] = b""
    """Proof that the player knows the server's password, without the password itself."""
    features: Features = ()
    """What this client can do, beyond what every client can."""

    def __post_init__(self) -> None:
        """Refuse a name that is not safe to show."""
        check_name(self.name)


class GuestHello(Record, frozen=True, tag=17):
    """The login of a web page, which cannot sign. It needs the server's feature `guests`."""

    secret: Annotated[bytes, Meta(min_length=KEY_BYTES, max_length=KEY_BYTES)]
    """Random bytes that the page keeps. The server hashes them into the player's key."""
    name: str
    """The name that other players see."""
    password: str = ""
    """The server's password, if the server needs a password."""
    features: Features = ()
    """What this client can do, beyond what every client can."""

    @property
    def key(self) -> bytes:
        """The player's key. Nobody can find a secret that gives a chosen key, such as a window's key."""
        return sha256(GUEST_LABEL + self.secret).digest()


class Join(Record, frozen=True, tag=1):
    """Ask for a seat. A player who has a seat in a live match is given that seat instead."""

    options: MatchOptions | None = None
    """What to play. Alone it asks for a quick match; with a free code it opens that room."""
    code: Code | None = None
    """The room to enter."""
    bot: Level | None = None
    """Have the server seat an opponent of this level, in a new room."""
    visibility: Visibility = Visibility.QUICK
    """Who can find the room. For a party, or with a code of one's own, QUICK stands for PRIVATE."""
    rounds: Rounds = 0
    """Above zero, open a party of so many rounds in place of a room."""
    handicap: AskedHandicap = NO_HANDICAP
    """This player's factor, in halves from 2; or 0 for automatic handicaps."""
    is_local: bool = False
    """Ignored. Pauses against a bot have no limit for any client that declares the feature `local`."""
    partner: str | None = None
    """The name of a second person in the same window, who takes the other seat. It needs `local`."""
    sits_out: bool = False
    """On opening a party: lead it without playing."""
    deck: ItemId | None = None
    """An uploaded deck for the room or the party that this opens, which is then private."""
    best_of: BestOf = SINGLE_MATCHES
    """3, 5 or 7 asks for a series between two. An open room that plays another length refuses it."""
    partner_handicap: AskedHandicap = NO_HANDICAP
    """With `partner`, that person's factor."""

    def __post_init__(self) -> None:
        """Refuse terms that cannot be played, and a name that is not safe to show."""
        _check_terms(self.best_of, self.handicap, self.partner_handicap)
        if self.partner is not None:
            check_name(self.partner)


class Host(Record, frozen=True, tag=25):
    """Act as a host, who has a library and one party at a time. The answer is `Hosting`.

    Any number of connections may be the same host.
    """

    secret: Annotated[bytes, Meta(min_length=HOST_SECRET_BYTES, max_length=HOST_SECRET_BYTES)] | None = None
    """The secret in the host's link. With None, the host is the sender's own key."""
    options: MatchOptions | None = None
    """Open a party that plays this, unless the host has a party that is not over."""
    rounds: Annotated[int, Meta(ge=1, le=MAX_ROUNDS)] = 1
    """How many rounds that party has."""
    deck: ItemId | None = None
    """An uploaded deck for that party."""
    has_controls: bool = True
    """False for a client that cannot run the party. Members are told that the host is away without one."""


class UseDeck(Record, frozen=True, tag=26):
    """From the owner of a room or a party: play with another deck from the next match on."""

    deck: ItemId | None
    """An uploaded deck, or None for no deck of one's own."""


class LeaveMatch(Record, frozen=True, tag=27):
    """At a party: leave a match and go back to the standings. A match that is not decided is forfeited."""


class Resume(Record, frozen=True, tag=2):
    """Ask for the seat that this key had on an earlier connection."""


class Browse(Record, frozen=True, tag=3):
    """Go to the lobby, and get its updates."""

    is_unlisted: bool = False
    """Keep this player's name out of the lobby. An unnamed player's client sets it on reconnecting."""


class FindPeople(Record, frozen=True, tag=51):
    """Have the lobby list only the people whose names contain a text, for this connection."""

    text: Annotated[str, Meta(max_length=MAX_NAME_LETTERS)]
    """Part of a name. Capitals and look-alike letters make no difference. A blank text ends the search."""


class Leave(Record, frozen=True, tag=4):
    """Give up any seat and any party. A live match is forfeited."""


class RequestRematch(Record, frozen=True, tag=5):
    """Ask for a new match: a restart during one, a rematch after it. It starts when all have asked.

    An offer to restart lapses after 10 s, or when it is sent again. From a decided race's loser, it concedes.
    """

    match: Count
    """The number of the match on screen."""


class EvenUp(Record, frozen=True, tag=22):
    """After a result: ask for a rematch with automatic handicaps.

    If that changes the settings, the other player must ask for the rematch again.
    """

    match: Count
    """The number of the match on screen."""
    evened: bool = True
    """False asks for a rematch with no handicap at all."""


class Propose(Record, frozen=True, tag=52):
    """Between matches: propose other terms, and be ready to play under them. It replaces any open proposal.

    With nobody else to ask, the terms change at once.
    """

    options: MatchOptions
    """What to play."""
    best_of: BestOf = SINGLE_MATCHES
    """3, 5 or 7 for a series."""
    handicaps: tuple[AskedHandicap, AskedHandicap] = NO_HANDICAPS
    """Each seat's factor, in halves from 2. A 0 in either asks for automatic handicaps."""
    changes_deck: bool = False
    """Whether `deck` takes the place of the room's deck."""
    deck: ItemId | None = None
    """An uploaded deck, or None for no deck of the players' own."""

    def __post_init__(self) -> None:
        """Refuse terms that cannot be played."""
        _check_terms(self.best_of, *self.handicaps)


class TakeAction(Record, frozen=True, tag=53):
    """Take one of the actions in `RoomState`. It is ignored if the room has moved on since."""

    action: Annotated[str, Meta(max_length=MAX_ACTION_LETTERS)]
    """A [RoomAction](#roomaction) that needs nothing more to be said."""
    stage: Count
    """The `stage` of the `RoomState` on screen."""


class HoldPause(Record, frozen=True, tag=6):
    """Start or end a pause."""

    match: Count
    """The number of the match on screen."""
    held: bool
    """True to pause, False to go on."""


class Heartbeat(Record, frozen=True, tag=7):
    """A heartbeat on a quiet connection. In a live match it also measures the round trip."""

    match: Count | None = None
    """The number of the live match on screen. Without one, the server answers with an echo."""
    seen: Count = 0
    """The tick on screen."""


class Click(Record, frozen=True):
    """What every click says about when it was made."""

    match: Count
    """The number of the match on screen."""
    serial: Count
    """A number that rises with each click, so that a snapshot can say which clicks are answered."""
    seen: Count
    """The tick on screen."""


class ClickCard(Click, frozen=True, tag=8):
    """A click on a card."""

    deal: Count
    """Which board was on screen."""
    card: CardNumber
    """The card's position on that board, from 0."""


class ClickField(Click, frozen=True, tag=9):
    """A click in the field. The server works out what it hit."""

    shown: Count
    """The tick of the snapshot that the screen was predicted from."""
    x: Coordinate
    """Subpixels from the left."""
    y: Coordinate
    """Subpixels from the bottom."""


class Watch(Record, frozen=True, tag=10):
    """Watch a room, or join a party as a watcher. Only a party's members may watch its matches."""

    code: Code | None = None
    """The room's or party's code. None asks for any live public match, or failing that the lobby."""


class StandIn(Record, frozen=True, tag=11):
    """Play a bot while waiting: in a room until someone comes, or at a party."""

    level: Level
    """The bot's level."""


class SitOut(Record, frozen=True, tag=12):
    """Say whether to be paired in a party's coming rounds."""

    watching: bool
    """True to only watch."""


class StartRound(Record, frozen=True, tag=13):
    """From a party's host: pair everyone, and play."""

    round: Rounds
    """The round's number, from 1, so that a double click starts only one round."""


class AskRanking(Record, frozen=True, tag=14):
    """Ask for a leaderboard."""

    board: ModeName
    """A mode, for its ratings; or the name of a best score, such as `memory-20`."""


class AskHistory(Record, frozen=True, tag=15):
    """Ask for a page of the sender's own matches."""

    before: Count | None = None
    """The last page's `more`, or None for the newest."""


class AskReplay(Record, frozen=True, tag=16):
    """Ask for a stored replay. A private match's replay is only for its players and its party's host."""

    match_id: MatchId
    """The match's id, as results and history pages give it."""


class ChallengePlayer(Record, frozen=True, tag=18):
    """From the lobby: ask one player for a match."""

    name: Annotated[str, Meta(max_length=MAX_NAME_LETTERS)]
    """The other player's name, as the lobby lists it."""
    options: MatchOptions
    """What to play."""


class AnswerChallenge(Record, frozen=True, tag=19):
    """Accept or decline a player's challenge, or cancel the sender's own challenge."""

    number: Count
    """The challenge's number, from `MatchOffers`."""
    accepts: bool
    """False to decline or cancel."""


class AllowChallenges(Record, frozen=True, tag=20):
    """Turn players' challenges off or on, for this connection."""

    allowed: bool
    """Whether other players may send challenges. A connection starts with True."""


class SayPhrase(Record, frozen=True, tag=21):
    """Say something to the room in which the sender has a seat."""

    phrase: Phrase
    """What to say."""


RoomMessage = RequestRematch | EvenUp | StandIn | SayPhrase | TakeAction
PartyMessage = SitOut | StartRound | LeaveMatch | PartyCommand
ChallengeMessage = ChallengePlayer | AnswerChallenge | AllowChallenges
MatchMessage = Heartbeat | ClickCard | ClickField | HoldPause
Request = Join | Browse | Watch | Host
Destination = Request | Resume
Query = AskRanking | AskHistory | AskReplay
ClientMessage = (
    Hello
    | GuestHello
    | Destination
    | Leave
    | RequestRematch
    | EvenUp
    | Propose
    | TakeAction
    | StandIn
    | MatchMessage
    | DeckMessage
    | PartyMessage
    | Query
    | ChallengeMessage
    | SayPhrase
    | FindPeople
    | UseDeck
    | AnswerQuestion
    | LibraryRequest
)


def click_for(aim: Aim, prediction: Prediction, match: int, serial: int) -> ClickCard | ClickField:
    """Make the message for a click on what is on screen."""
    if isinstance(aim, CardAim):
        return ClickCard(match, serial, prediction.tick, aim.deal, aim.card)
    return ClickField(match, serial, prediction.tick, prediction.snapshot.tick, aim.x, aim.y)


def code_of(request: Destination) -> str | None:
    """Give the code that a request names, if any, in capitals."""
    return request.code.upper() if isinstance(request, Join | Watch) and request.code else None


def host_key(secret: bytes) -> bytes:
    """Give the key under which a server keeps the things of the host with a secret link."""
    return sha256(HOST_LABEL + secret).digest()
