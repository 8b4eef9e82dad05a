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

MAX_LANGUAGE_LETTERS = 35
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

    QUICK = 0  # The lobby lists the room. Its player may be moved to any room with the same settings.
    PUBLIC = 1  # The lobby lists the room, and the room keeps its own code.
    PRIVATE = 2  # Only someone who knows the code can find the room.


class Phrase(IntEnum):
    """The preset phrases that one player can say to another. There is no free chat."""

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
    """Log in. This is the client's answer to the server's `Greeting`."""

    key: Annotated[bytes, Meta(min_length=KEY_BYTES, max_length=KEY_BYTES)]
    """The player's Ed25519 public key. The server knows the player by this key."""
    signature: Annotated[bytes, Meta(min_length=SIGNATURE_BYTES, max_length=SIGNATURE_BYTES)]
    """The signature of the statement, which is a fixed label, the greeting's nonce and `address`."""
    address: Annotated[str, Meta(max_length=MAX_ADDRESS_LETTERS)]
    """The URL that the client connected to."""
    name: str
    """The name that other players see."""
    is_bot: bool = False
    """Whether the player is a program."""
    proof: Annotated[bytes, Meta(max_length=SIGNATURE_BYTES)] = b""
    """An HMAC that proves that the player knows the server's password. It is empty with no password."""
    features: Features = ()
    """The names of the optional features that this client supports, such as "gentle"."""

    def __post_init__(self) -> None:
        """Refuse a name that is not safe to show."""
        check_name(self.name)


class GuestHello(Record, frozen=True, tag=17):
    """Log in from a web page, which cannot make a signature. The server must have the feature `guests`."""

    secret: Annotated[bytes, Meta(min_length=KEY_BYTES, max_length=KEY_BYTES)]
    """Random bytes that the page keeps. The server hashes them into the player's key."""
    name: str
    """The name that other players see."""
    password: str = ""
    """The server's password, if the server needs a password."""
    features: Features = ()
    """The names of the optional features that this client supports, such as "gentle"."""
    language: Annotated[str, Meta(max_length=MAX_LANGUAGE_LETTERS)] = ""
    """The page's language, such as "de". A made-up name, and a host's files, are written in it."""

    @property
    def key(self) -> bytes:
        """The player's key. Nobody can find a secret that gives a chosen key, such as a window's key."""
        return sha256(GUEST_LABEL + self.secret).digest()


class Join(Record, frozen=True, tag=1):
    """Ask for a seat. A player who has a seat in a live match is given that seat instead."""

    options: MatchOptions | None = None
    """What to play. With no `code`, this asks for a quick match. With a `code` that is not in use, it opens a
    room with that code.
    """
    code: Code | None = None
    """The code of the room or the party to enter."""
    bot: Level | None = None
    """The level of a bot to play against. The server opens a new room with that bot in it."""
    visibility: Visibility = Visibility.QUICK
    """Who can find the new room. For a party, or for a room with a chosen code, QUICK means PRIVATE."""
    rounds: Rounds = 0
    """The number of rounds, to open a party. With 0, the request is for a room."""
    handicap: AskedHandicap = NO_HANDICAP
    """Twice the factor that multiplies this player's points. So 2 means no handicap, and 5 means 2.5 times. 0
    asks for automatic handicaps.
    """
    is_local: bool = False
    """The server ignores this field. The feature `local` gives unlimited pauses against a bot."""
    partner: str | None = None
    """The name of a second person at the same screen, who takes the other seat. The client needs the feature
    `local` for this.
    """
    sits_out: bool = False
    """Whether the player who opens a party only runs it, and does not play."""
    deck: ItemId | None = None
    """The id of an uploaded deck for the new room or party. The room or party is then private."""
    best_of: BestOf = SINGLE_MATCHES
    """The length of a series between two players: 3, 5 or 7. With 1, no series is asked for. A room that is
    already open refuses a length that it is not playing.
    """
    partner_handicap: AskedHandicap = NO_HANDICAP
    """The handicap of `partner`, in the same form as `handicap`."""

    def __post_init__(self) -> None:
        """Refuse terms that cannot be played, and a name that is not safe to show."""
        _check_terms(self.best_of, self.handicap, self.partner_handicap)
        if self.partner is not None:
            check_name(self.partner)


class Host(Record, frozen=True, tag=25):
    """Act as a host. A host has a library, and runs one party at a time. The answer is `Hosting`.

    Any number of connections may be the same host.
    """

    secret: Annotated[bytes, Meta(min_length=HOST_SECRET_BYTES, max_length=HOST_SECRET_BYTES)] | None = None
    """The secret from the host's link. If this is None, the host is known by the sender's own key."""
    options: MatchOptions | None = None
    """What a new party should play. No party is opened if this is None, or if the host already has a party
    that is not over.
    """
    rounds: Annotated[int, Meta(ge=1, le=MAX_ROUNDS)] = 1
    """The number of rounds of the new party."""
    deck: ItemId | None = None
    """The id of an uploaded deck for the new party."""
    has_controls: bool = True
    """Whether this client has the controls to run the party. If none of the host's connections has them, the
    members are told that the host is away.
    """


class UseDeck(Record, frozen=True, tag=26):
    """From the owner of a room or a party: play with another deck from the next match on."""

    deck: ItemId | None
    """The id of an uploaded deck. None stops using an uploaded deck."""


class LeaveMatch(Record, frozen=True, tag=27):
    """At a party: leave a match and go back to the standings. A match that is not decided is forfeited."""


class Resume(Record, frozen=True, tag=2):
    """Ask for the seat that this player had on an earlier connection."""


class Browse(Record, frozen=True, tag=3):
    """Go to the lobby. The server sends `LobbyState`, and sends it again when the lobby changes."""

    is_unlisted: bool = False
    """Whether to keep this player's name out of the lobby. After reconnecting, a client sends the value that
    its last `LobbyState` had.
    """


class FindPeople(Record, frozen=True, tag=51):
    """Search the lobby. This connection's `LobbyState` then lists only the people whose names match."""

    text: Annotated[str, Meta(max_length=MAX_NAME_LETTERS)]
    """Part of a name. Capitals and look-alike letters make no difference. A blank text ends the search."""


class Leave(Record, frozen=True, tag=4):
    """Give up the player's seat, and leave any party. The player forfeits a live match."""


class RequestRematch(Record, frozen=True, tag=5):
    """Ask for a rematch, or during a match for a restart. It starts when every player has asked.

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
    """True asks for automatic handicaps. False asks for a rematch with no handicap at all."""


class Propose(Record, frozen=True, tag=52):
    """Between matches: propose other terms, and be ready to play them. This replaces any open proposal.

    With nobody else to ask, the terms change at once.
    """

    options: MatchOptions
    """What to play."""
    best_of: BestOf = SINGLE_MATCHES
    """The length of the proposed series: 3, 5 or 7. It is 1 for no series."""
    handicaps: tuple[AskedHandicap, AskedHandicap] = NO_HANDICAPS
    """Each seat's handicap, in the same form as `Join.handicap`. A 0 for either seat asks for automatic
    handicaps.
    """
    changes_deck: bool = False
    """Whether the proposal replaces the room's deck with `deck`."""
    deck: ItemId | None = None
    """The id of an uploaded deck. None proposes to play without an uploaded deck."""

    def __post_init__(self) -> None:
        """Refuse terms that cannot be played."""
        _check_terms(self.best_of, *self.handicaps)


class TakeAction(Record, frozen=True, tag=53):
    """Take one of the actions in `RoomState.actions`. It is ignored if the room's stage has changed."""

    action: Annotated[str, Meta(max_length=MAX_ACTION_LETTERS)]
    """The [RoomAction](#roomaction) to take. It cannot be `propose`, `say` or `stand-in`, which have their
    own messages.
    """
    stage: Count
    """The `stage` of the `RoomState` on screen."""


class HoldPause(Record, frozen=True, tag=6):
    """Start or end a pause."""

    match: Count
    """The number of the match on screen."""
    held: bool
    """True to start a pause, and False to end the pause."""


class Heartbeat(Record, frozen=True, tag=7):
    """Show that a quiet connection is alive. In a live match, the server also measures the ping by it."""

    match: Count | None = None
    """The number of the live match on screen. If this is None, the server answers with `Echo`."""
    seen: Count = 0
    """The tick on screen."""


class Click(Record, frozen=True):
    """What every click says about when it was made."""

    match: Count
    """The number of the match on screen."""
    serial: Count
    """A number that rises with each click. `SeatView.answered` says which number the server has reached."""
    seen: Count
    """The tick on screen."""


class ClickCard(Click, frozen=True, tag=8):
    """A click on a card."""

    deal: Count
    """The `deal` of the board on screen, from its `BoardView`."""
    card: CardNumber
    """The card's position on the board, counted from 0."""


class ClickField(Click, frozen=True, tag=9):
    """A click in the field of fruit. The server works out which fruit was hit, if any."""

    shown: Count
    """The tick of the snapshot from which the client worked out the fruit on screen."""
    x: Coordinate
    """The click's distance from the left of the field, in subpixels."""
    y: Coordinate
    """The click's distance from the bottom of the field, in subpixels."""


class Watch(Record, frozen=True, tag=10):
    """Watch a room, or join a party as a watcher. Only a party's members may watch its matches."""

    code: Code | None = None
    """The code of the room or the party. None asks for any live public match. If there is no such match, the
    player goes to the lobby.
    """


class StandIn(Record, frozen=True, tag=11):
    """Play against a bot while waiting for an opponent in a room, or for the next round of a party."""

    level: Level
    """The bot's level."""


class SitOut(Record, frozen=True, tag=12):
    """Say whether this member will play in the party's coming rounds, or only watch."""

    watching: bool
    """True to only watch, and False to play."""


class StartRound(Record, frozen=True, tag=13):
    """From a party's host: give every player an opponent, and start the round."""

    round: Rounds
    """The round's number, counted from 1. It stops a double click from starting two rounds."""


class AskRanking(Record, frozen=True, tag=14):
    """Ask for a leaderboard. The answer is `Ranking`."""

    board: ModeName
    """The leaderboard's name. A mode, such as `fruit`, gives that mode's ratings. A name such as `memory-20`
    gives best scores.
    """


class AskHistory(Record, frozen=True, tag=15):
    """Ask for a page of the sender's own past matches. The answer is `History`."""

    before: Count | None = None
    """The value of `more` in the previous page. None asks for the newest matches."""


class AskReplay(Record, frozen=True, tag=16):
    """Ask for a stored replay. A private match's replay is only for its players and its party's host."""

    match_id: MatchId
    """The match's id, from `Started` or from a page of `History`."""


class ChallengePlayer(Record, frozen=True, tag=18):
    """From the lobby: challenge another player to a match."""

    name: Annotated[str, Meta(max_length=MAX_NAME_LETTERS)]
    """The other player's name, as the lobby lists it."""
    options: MatchOptions
    """What to play."""


class AnswerChallenge(Record, frozen=True, tag=19):
    """Accept or decline a player's challenge, or cancel the sender's own challenge."""

    number: Count
    """The challenge's number, from `MatchOffers`."""
    accepts: bool
    """True to accept the challenge, and False to decline or cancel it."""


class AllowChallenges(Record, frozen=True, tag=20):
    """Say whether other players may challenge this player. The choice lasts for this connection."""

    allowed: bool
    """Whether other players may send challenges. A connection starts with True."""


class SayPhrase(Record, frozen=True, tag=21):
    """Say one of the preset phrases to the room in which the sender has a seat."""

    phrase: Phrase
    """The phrase to say."""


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
