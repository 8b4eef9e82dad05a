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
    """A taken seat."""

    player: Player
    """Whose it is."""
    present: bool
    """False while their connection is down."""
    ready: bool
    """Whether they want a new match to start."""
    rating: Rating | None = None
    """In the room's mode. None for a bot, or if it is not known."""
    level: Level | None = None
    """The level of the server's own bot. None for a person, and for a bot that logged in."""


class Series(Record, frozen=True):
    """The running tally of the matches that a room's two players have finished there."""

    wins: tuple[Count, Count] = (0, 0)
    """In seat order."""
    draws: Count = 0
    """Matches that neither won."""
    best_of: BestOf = SINGLE_MATCHES
    """3, 5 or 7 if they have agreed on a series. The tally is then that of the series."""
    winner: SeatNumber | None = None
    """The seat that has won the series."""


class Proposal(Record, frozen=True):
    """Other terms for a room, which one player has proposed and the other has yet to answer."""

    seat: SeatNumber
    """Who has proposed them."""
    settings: Settings
    """What would be played."""
    best_of: BestOf
    """3, 5 or 7 for a series."""
    deck_name: Text
    """The name of the players' own deck that would be used, or blank for none."""


class Greeting(Record, frozen=True, tag=1):
    """The first message on a connection."""

    nonce: Annotated[bytes, Meta(min_length=NONCE_BYTES, max_length=NONCE_BYTES)]
    """Fresh bytes for the client to sign."""
    title: Annotated[str, Meta(max_length=MAX_REASON_LETTERS)] = ""
    """What the server is called."""
    features: Features = ()
    """What this server understands, beyond the first protocol."""


class Welcome(Record, frozen=True, tag=19):
    """The Hello was accepted."""

    player: Player
    """How others see this player: a name that is taken gets a number."""


class Refused(Record, frozen=True, tag=2):
    """A request has failed. The connection stays open, and the player stays where they were."""

    reason: Annotated[str, Meta(max_length=MAX_REASON_LETTERS)]
    """The cause and the next step, in English."""
    code: str = ""
    """The error's code."""
    arguments: tuple[str, ...] = ()
    """What fills the gaps in that code's sentence."""


class Closing(Record, frozen=True, tag=20):
    """Why the connection is about to be closed."""

    reason: Annotated[str, Meta(max_length=MAX_REASON_LETTERS)]
    """The cause and the next step, in English."""
    code: str
    """The error's code."""
    arguments: tuple[str, ...]
    """What fills the gaps in that code's sentence."""


class RoomState(Record, frozen=True, tag=4):
    """The room that this player is in, sent whenever it changes."""

    code: Code
    """What a friend needs to join it."""
    settings: Settings
    """Of the live match, or else of the next."""
    seat: SeatNumber | None
    """This player's, or None for a spectator."""
    occupants: Annotated[tuple[Occupant | None, ...], PER_SEAT]
    """In seat order; None for a free seat."""
    waiting: bool
    """Whether this player has no match to look at, live or finished."""
    in_party: bool = False
    """Whether this player is in a party's match or practising, and will be taken back to the party."""
    has_stand_in: bool = False
    """Whether the other seat's bot is only there until someone comes."""
    is_rated: bool = False
    """Whether a match between these players is rated."""
    series: Series | None = None
    """The tally, once these two have finished a match here."""
    evened: Handicaps | None = None
    """After a result, the handicaps that `EvenUp` would bring, if it is possible and would change them."""
    has_high_ping: bool = False
    """Whether the latest match would be rated, but is not because of a ping over 300 ms."""
    notice: Annotated[tuple[Sentence, ...], Meta(max_length=MAX_NOTICE_SENTENCES)] = ()
    """Whom this player is waiting for, what is most urgent during a match, or what comes next after it."""
    actions: Annotated[tuple[str, ...], Meta(max_length=MAX_ACTIONS)] = ()
    """Each [RoomAction](#roomaction) that this player can take now. A newer server may name others."""
    leaving_forfeits: bool = False
    """Whether this player would lose the match by leaving now."""
    may_use_deck: bool = False
    """Whether this player can bring a deck: by `Propose` with the feature `ready`, and else by `UseDeck`."""
    sample: SamplePairs = ()
    """Two pairs of the room's deck, for showing how to play. `AskPicture` gives their pictures."""
    leads_to_check: bool = False
    """Whether this player will be asked questions on the match's pairs."""
    practice_link: Code | None = None
    """The code of the practice link that has opened this room. A `Join` with it starts another visit."""
    check: CheckState | None = None
    """In such a room, the check that follows the match. It takes the match's place on the screen."""
    stage: Count = 0
    """A number that changes with each match and each proposal. `TakeAction` quotes it."""
    main_action: str | None = None
    """The one of `actions` that the player is most likely to want, which a screen highlights."""
    best_of: BestOf = SINGLE_MATCHES
    """3, 5 or 7 if the room plays a series."""
    deck_name: Text = ""
    """The name of the players' own deck, or blank for none."""
    proposal: Proposal | None = None
    """The open proposal. `notice` says what it would change."""
    terms: Annotated[tuple[Sentence, ...], Meta(max_length=MAX_NOTICE_SENTENCES)] = ()
    """The deck and any handicap, in words: those of the proposal, or else of the next match."""
    standing: Annotated[tuple[Sentence, ...], Meta(max_length=MAX_NOTICE_SENTENCES)] = ()
    """How the tally or the series stands, and who has a match point."""
    record: Sentence | None = None
    """How the two players have done against each other on this server, in every room."""
    early_result: Conclusion | None = None
    """For the winner of a race that the other player is still finishing: the result, to show at once."""
    may_replace_deck: bool = False
    """Whether this player can send `UseDeck`: they opened this private room, or wait in it alone."""
    options: MatchOptions | None = None
    """The options that give `settings`, to start a proposal from. A mode's own length is left out."""
    leave_warning: Sentence | None = None
    """What leaving between matches would mean, if the player has a reason to think again."""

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
    """The answer to `Host`, sent again when the host's party opens or closes. The sender is in no room."""

    party: Code | None
    """The code of the host's party, whose `PartyState` follows."""
    may_upload: bool
    """Whether this host may bring their own decks."""
    far_link: str = ""
    """The address of the guests' page through the server's tunnel, while it has one."""


class Started(Record, frozen=True, tag=5):
    """The match that the snapshots after this belong to. It is sent again to a player who returns."""

    match: Count
    """Its number in the room, which clicks quote."""
    match_id: MatchId
    """Its name in results."""
    settings: Settings
    """What is played."""
    seat: SeatNumber | None
    """This player's, or None for a spectator."""
    players: Annotated[tuple[Player, ...], PER_SEAT]
    """In seat order."""
    faces: Annotated[tuple[Count, ...], Meta(max_length=FACE_COUNT)] = ()
    """For each face, which of the game's own pictures shows it."""
    pairs: Annotated[MatchPairs, Meta(max_length=FACE_COUNT)] = ()
    """If the host shares one: for each face its pair, or None for that picture."""


class Beaten(Record, frozen=True, tag=6):
    """This player hit a fruit, but the other had hit it first."""

    kind: Kind
    """Which fruit."""
    by_ms: Count
    """By how much; 0 if a tie was decided by the seed."""


class Finished(Record, frozen=True, tag=7):
    """The result of the match. It is sent again to a player who returns."""

    outcome: Outcome
    """Who won, and the counts."""
    pings_ms: Annotated[tuple[Count, ...], PER_SEAT]
    """Each seat's highest round trip during play."""
    replay: bytes
    """The replay's file. Only here does the seed leave the server."""
    conclusion: Conclusion
    """What this viewer is to be shown."""
    series: Series | None = None
    """If the room plays a series, how it stands after this match."""


class Echo(Record, frozen=True, tag=8):
    """The answer to a heartbeat outside a live match."""


class SaveStatus(IntEnum):
    """Whether a result has reached the database."""

    SAVED = 0
    DELAYED = 1  # The store is not answering, and the result will be saved when it does.
    LOST = 2  # Too many were waiting already, or another node has taken the match over.


class Rated(Record, frozen=True):
    """What a match did to one seat's rating."""

    rating: Signed
    """The rating now."""
    change: Signed
    """The change from this match."""
    is_provisional: bool = False
    """Whether it still comes from too few matches to be trusted."""


class Saved(Record, frozen=True, tag=9):
    """What became of a result. A server with no store never sends this."""

    match_id: MatchId
    """The match."""
    save_status: SaveStatus
    """Whether it is stored."""
    ratings: Annotated[tuple[Rated, ...], Meta(max_length=MAX_SEATS)] = ()
    """In seat order, if the match was rated."""
    note: Sentence | None = None
    """Why it is not stored, or what it did to this viewer's rating."""


class Notice(Record, frozen=True, tag=15):
    """An announcement from whoever runs the server."""

    text: Annotated[str, Meta(max_length=MAX_REASON_LETTERS)]
    """The announcement, as typed."""


class MatchOffer(Record, frozen=True):
    """An open challenge from one player to another."""

    number: Count
    """What an answer quotes."""
    player: Player
    """The other player."""
    rating: Rating | None
    """Theirs, in that mode, if it is known."""
    settings: Settings
    """What would be played."""
    is_rated: bool
    """Whether it would be rated."""


class MatchOffers(Record, frozen=True, tag=21):
    """This player's open challenges, sent whenever they change."""

    received: MatchOffer | None = None
    """The one that waits for this player's answer."""
    sent: MatchOffer | None = None
    """The one that this player has made."""


class PhraseSaid(Record, frozen=True, tag=22):
    """What a player in this room has said."""

    seat: SeatNumber
    """Who said it."""
    phrase: Phrase
    """What they said."""


class Nodes(Record, frozen=True, tag=17):
    """The host's other servers, sent whenever they change. If this one fails, they are tried in turn."""

    urls: Annotated[tuple[Url, ...], Meta(max_length=MAX_NODES)]
    """Their URLs. Any of them knows where a key's seat is."""


class Redirect(Record, frozen=True, tag=18):
    """The request belongs on another of the host's servers. This connection is then closed."""

    url: Url
    """Where to connect. It is this server's own URL while the room is moving between two."""
    request: Destination
    """The message to send there, with its tag."""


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
