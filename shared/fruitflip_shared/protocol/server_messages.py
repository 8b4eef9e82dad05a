"""What the server sends about a connection, a room and a match. The tag is the first item of the array."""

from enum import IntEnum
from typing import Annotated

from msgspec import Meta

from fruitflip_shared.bots.skill import Level
from fruitflip_shared.game.fruit import Kind
from fruitflip_shared.game.outcome import Outcome
from fruitflip_shared.game.settings import (
    MAX_SEATS,
    PER_SEAT,
    Handicaps,
    MatchId,
    MatchOptions,
    SeatNumber,
    Settings,
)
from fruitflip_shared.game.snapshot import FACE_COUNT, Snapshot
from fruitflip_shared.names import Player
from fruitflip_shared.protocol.client_messages import (
    MAX_ADDRESS_LETTERS,
    SINGLE_MATCHES,
    BestOf,
    Code,
    Destination,
    Features,
    Phrase,
)
from fruitflip_shared.protocol.conclusions import Conclusion
from fruitflip_shared.protocol.deck_messages import MatchPairs, Picture, SamplePairs
from fruitflip_shared.protocol.lessons import CheckState
from fruitflip_shared.protocol.library import LibraryAnswer
from fruitflip_shared.protocol.listings import Listing
from fruitflip_shared.protocol.party_reports import PartyReport, PartyScores
from fruitflip_shared.ratings import Rating
from fruitflip_shared.record import Count, Record, Signed
from fruitflip_shared.text.sentence import Sentence, Text

NONCE_BYTES = 32
MAX_REASON_LETTERS = 300
MATCH_ID_BYTES = 8
MAX_NODES = 16
MAX_NOTICE_SENTENCES = 8
MAX_ACTIONS = 16

Url = Annotated[str, Meta(max_length=MAX_ADDRESS_LETTERS)]


class Occupant(Record, frozen=True):
    """A seat that a player has taken."""

    player: Player
    """The player in the seat."""
    present: bool
    """Whether the player is connected."""
    ready: bool
    """Whether the player wants a new match to start."""
    rating: Rating | None = None
    """The player's rating in the room's mode. It is None for a bot, or if the rating is not known."""
    level: Level | None = None
    """The bot's level, if this is the server's own bot. It is None for a person, and for a bot that logged
    in.
    """


class Series(Record, frozen=True):
    """The wins and draws of the matches that two players have finished in one room."""

    wins: tuple[Count, Count] = (0, 0)
    """The number of matches that each player has won, in seat order."""
    draws: Count = 0
    """The number of matches that were drawn."""
    best_of: BestOf = SINGLE_MATCHES
    """The length of the agreed series: 3, 5 or 7. Only that series is then counted. It is 1 for no series."""
    winner: SeatNumber | None = None
    """The seat that has won the series, or None if no series has been decided."""


class Proposal(Record, frozen=True):
    """New terms for a room, which one player has proposed and the other player has not yet answered."""

    seat: SeatNumber
    """The seat of the player who made the proposal."""
    settings: Settings
    """The proposed settings."""
    best_of: BestOf
    """The length of the proposed series: 3, 5 or 7. It is 1 for no series."""
    deck_name: Text
    """The name of the players' own deck that would be used. It is empty if there would be no such deck."""


class Greeting(Record, frozen=True, tag=1):
    """The first message on a connection. The client answers with `Hello` or `GuestHello`."""

    nonce: Annotated[bytes, Meta(min_length=NONCE_BYTES, max_length=NONCE_BYTES)]
    """New random bytes, which the client signs in `Hello`."""
    title: Annotated[str, Meta(max_length=MAX_REASON_LETTERS)] = ""
    """The server's name."""
    features: Features = ()
    """The names of the optional features that this server supports, such as "hosting"."""


class Welcome(Record, frozen=True, tag=19):
    """The server has accepted the login."""

    player: Player
    """This player, as others see them. If the name was already taken, a number has been added to it."""


class Refused(Record, frozen=True, tag=2):
    """A request has failed. The connection stays open, and the player stays where they were."""

    reason: Annotated[str, Meta(max_length=MAX_REASON_LETTERS)]
    """What went wrong and what to do next, in English."""
    code: str = ""
    """The error's code."""
    arguments: tuple[str, ...] = ()
    """The values that fill the gaps in the error's sentence, such as a room's code."""


class Closing(Record, frozen=True, tag=20):
    """The reason why the server is about to close the connection."""

    reason: Annotated[str, Meta(max_length=MAX_REASON_LETTERS)]
    """What went wrong and what to do next, in English."""
    code: str
    """The error's code."""
    arguments: tuple[str, ...]
    """The values that fill the gaps in the error's sentence, such as a room's code."""


class RoomState(Record, frozen=True, tag=4):
    """The state of the room that this player is in. It is sent whenever the room changes."""

    code: Code
    """The code that a friend needs to join the room."""
    settings: Settings
    """The settings of the live match. Between matches, they are the settings of the next match."""
    seat: SeatNumber | None
    """The number of this player's seat, or None for a spectator."""
    occupants: Annotated[tuple[Occupant | None, ...], PER_SEAT]
    """The player in each seat, in seat order. A free seat is None."""
    waiting: bool
    """True if this player has no match to show, neither a live match nor a result."""
    in_party: bool = False
    """Whether this room is for a party's match or practice. The player returns to the party afterwards."""
    has_stand_in: bool = False
    """Whether the other seat has a bot that plays only until a real opponent comes."""
    is_rated: bool = False
    """Whether a match between these players is rated."""
    series: Series | None = None
    """The wins and draws between the two players, once they have finished a match in this room."""
    evened: Handicaps | None = None
    """After a result, the handicaps that `EvenUp` would set. It is None if `EvenUp` is not possible, or would
    change nothing.
    """
    has_high_ping: bool = False
    """Whether the latest match is unrated only because a ping was over 300 ms."""
    notice: Annotated[tuple[Sentence, ...], Meta(max_length=MAX_NOTICE_SENTENCES)] = ()
    """The sentences to show this player now. Before a match, they say whom the room is waiting for. During a
    match, they say what is most urgent. After a match, they say what comes next.
    """
    actions: Annotated[tuple[str, ...], Meta(max_length=MAX_ACTIONS)] = ()
    """Each [RoomAction](#roomaction) that this player can take now. Ignore any action
    that you do not know.
    """
    leaving_forfeits: bool = False
    """Whether this player would lose the match by leaving now."""
    may_use_deck: bool = False
    """Whether this player may bring their own deck. A client with the feature `ready` brings it with
    `Propose`. Any other client sends `UseDeck`.
    """
    sample: SamplePairs = ()
    """Two pairs from the room's deck, to use when showing how to play. `AskPicture`
    fetches their pictures.
    """
    leads_to_check: bool = False
    """Whether this player will be asked questions about the pairs after the match."""
    practice_link: Code | None = None
    """The code of the practice link that opened this room, if a link did. Send `Join` with this code to
    practise again.
    """
    check: CheckState | None = None
    """The check that follows the match, in a room that a practice link opened. A client shows the check in
    place of the match.
    """
    stage: Count = 0
    """A number that changes with each match and each proposal. A client sends it back in `TakeAction`."""
    main_action: str | None = None
    """The action in `actions` that the player most likely wants. A screen highlights this action."""
    best_of: BestOf = SINGLE_MATCHES
    """The length of the room's series: 3, 5 or 7. It is 1 if the room plays no series."""
    deck_name: Text = ""
    """The name of the deck that a player has brought. It is empty if there is no such deck."""
    proposal: Proposal | None = None
    """The proposal that is waiting for an answer, if any. `notice` says what it would change."""
    terms: Annotated[tuple[Sentence, ...], Meta(max_length=MAX_NOTICE_SENTENCES)] = ()
    """Sentences that name the deck and any handicap. They describe the open proposal, if there is a proposal.
    Otherwise they describe the next match.
    """
    standing: Annotated[tuple[Sentence, ...], Meta(max_length=MAX_NOTICE_SENTENCES)] = ()
    """Sentences that give the score in matches, and say who could win the series with the next match."""
    record: Sentence | None = None
    """A sentence that gives the two players' results against each other in all rooms of this server."""
    early_result: Conclusion | None = None
    """The result for the winner of a race, while the other player is still finishing. Show it at once."""
    may_replace_deck: bool = False
    """Whether this player may send `UseDeck`. That is allowed if they opened this private room, or if they
    are alone in a public room.
    """
    options: MatchOptions | None = None
    """The options that would give `settings`. A client uses them as the start of a proposal. The length is
    left out if it is the mode's default.
    """
    leave_warning: Sentence | None = None
    """A warning to show before this player leaves between matches, for example that leaving ends the series.
    It is None if no warning is needed.
    """

    @property
    def is_ready(self) -> bool:
        """Whether this player has asked for a new match to start."""
        own = None if self.seat is None else self.occupants[self.seat]
        return own is not None and own.ready

    @property
    def is_practice(self) -> bool:
        """Whether this is a match against a bot, for a party's member who is waiting."""
        return self.in_party and self.has_stand_in


class Hosting(Record, frozen=True, tag=24):
    """The answer to `Host`, which leaves any room. It is sent again when the party opens or closes."""

    party: Code | None
    """The code of the host's party, or None if there is no party. The party's `PartyState` follows."""
    may_upload: bool
    """Whether this host may bring their own decks."""
    far_link: str = ""
    """The address of the guests' page through the server's tunnel. It is empty if no tunnel is open."""


class Started(Record, frozen=True, tag=5):
    """A match has started, and the next snapshots belong to it. A returning player gets this again."""

    match: Count
    """The match's number in this room. A client sends this number with each click."""
    match_id: MatchId
    """The match's id, which results and replays use."""
    settings: Settings
    """The settings of the match."""
    seat: SeatNumber | None
    """The number of this player's seat, or None for a spectator."""
    players: Annotated[tuple[Player, ...], PER_SEAT]
    """The players, in seat order."""
    faces: Annotated[tuple[Count, ...], Meta(max_length=FACE_COUNT)] = ()
    """For each face, the number of the game's own picture that shows that face."""
    pairs: Annotated[MatchPairs, Meta(max_length=FACE_COUNT)] = ()
    """For each face, its pair from the host's deck. A face whose pair is None shows its picture from `faces`.
    The list is empty if the match has no deck.
    """


class Beaten(Record, frozen=True, tag=6):
    """This player clicked a fruit, but the opponent had clicked that fruit first."""

    kind: Kind
    """The kind of fruit: 0 is the orange, 1 the apple, and 2 the melon."""
    by_ms: Count
    """How many milliseconds earlier the opponent clicked. It is 0 for a tie, which the seed decides."""


class Finished(Record, frozen=True, tag=7):
    """The result of the match. It is sent again to a player who returns."""

    outcome: Outcome
    """The winner, and each seat's score and counts."""
    pings_ms: Annotated[tuple[Count, ...], PER_SEAT]
    """Each seat's highest ping during play, in milliseconds."""
    replay: bytes
    """The bytes of the match's replay file. The match's seed is secret until it is sent in this file."""
    conclusion: Conclusion
    """The result in words, for this viewer."""
    series: Series | None = None
    """The score of the series after this match, or None if the room plays no series."""


class Echo(Record, frozen=True, tag=8):
    """The answer to a `Heartbeat` that names no live match."""


class SaveStatus(IntEnum):
    """Whether a result has reached the database."""

    SAVED = 0  # The result is stored.
    DELAYED = 1  # The database is not answering. The result will be stored when it answers.
    LOST = 2  # The result is not kept: too many results were waiting, or another node took the match over.


class Rated(Record, frozen=True):
    """How a match has changed one player's rating."""

    rating: Signed
    """The player's rating after the match."""
    change: Signed
    """How much the match has changed the rating."""
    is_provisional: bool = False
    """Whether the rating still comes from too few matches to be trusted."""


class Saved(Record, frozen=True, tag=9):
    """Whether a match's result has been stored. A server with no database never sends this message."""

    match_id: MatchId
    """The match's id."""
    save_status: SaveStatus
    """Whether the result is stored."""
    ratings: Annotated[tuple[Rated, ...], Meta(max_length=MAX_SEATS)] = ()
    """Each player's new rating, in seat order. It is empty if the match was not rated."""
    note: Sentence | None = None
    """A sentence that says why the result is not stored, or how this viewer's rating has changed."""


class Notice(Record, frozen=True, tag=15):
    """An announcement from whoever runs the server."""

    text: Annotated[str, Meta(max_length=MAX_REASON_LETTERS)]
    """The text of the announcement, exactly as it was typed."""


class MatchOffer(Record, frozen=True):
    """An open challenge from one player to another."""

    number: Count
    """The challenge's number, to send in `AnswerChallenge`."""
    player: Player
    """The other player."""
    rating: Rating | None
    """The other player's rating in the challenge's mode, or None if it is not known."""
    settings: Settings
    """The settings of the match that would be played."""
    is_rated: bool
    """Whether the match would be rated."""


class MatchOffers(Record, frozen=True, tag=21):
    """This player's open challenges. It is sent whenever they change."""

    received: MatchOffer | None = None
    """The challenge that is waiting for this player's answer, if any."""
    sent: MatchOffer | None = None
    """The challenge that this player has sent, if any."""


class PhraseSaid(Record, frozen=True, tag=22):
    """A player in this room has said one of the preset phrases."""

    seat: SeatNumber
    """The seat of the player who said the phrase."""
    phrase: Phrase
    """The phrase that the player said."""


class Nodes(Record, frozen=True, tag=17):
    """The other nodes that a client should try if this node fails. It is sent whenever they change."""

    urls: Annotated[tuple[Url, ...], Meta(max_length=MAX_NODES)]
    """The URLs of the other nodes. Every node can find the player's seat."""


class Redirect(Record, frozen=True, tag=18):
    """The request must go to another node. The server closes this connection after this message."""

    url: Url
    """The URL to connect to. While a room is moving between two nodes, this is the same node's URL."""
    request: Destination
    """The message to send to that URL. The array includes the message's tag."""


ServerMessage = (
    Notice
    | Snapshot
    | Greeting
    | Welcome
    | Closing
    | Refused
    | RoomState
    | Started
    | Picture
    | Beaten
    | Finished
    | Echo
    | Saved
    | Nodes
    | Redirect
    | MatchOffers
    | PhraseSaid
    | PartyScores
    | PartyReport
    | Listing
    | Hosting
    | LibraryAnswer
)
