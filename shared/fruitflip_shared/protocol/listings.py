"""The lists that the server sends: the lobby, a party's standings, leaderboards and history."""

from collections import Counter
from enum import IntEnum, StrEnum
from typing import Annotated

from msgspec import Meta

from fruitflip_shared.game.outcome import Ended
from fruitflip_shared.game.settings import PER_SEAT, MatchId, ModeName, Settings
from fruitflip_shared.game.unfinished_race import RaceCounts
from fruitflip_shared.names import Player, likeness
from fruitflip_shared.protocol.client_messages import SINGLE_MATCHES, BestOf, Code, Rounds
from fruitflip_shared.protocol.deck_messages import SamplePairs
from fruitflip_shared.protocol.lessons import CheckState, LessonState
from fruitflip_shared.ratings import Rating
from fruitflip_shared.record import Count, Record, Signed
from fruitflip_shared.text.sentence import Sentence, Text

MAX_LISTED = 48
MAX_PARTY = 64
RANKING_ROWS = 20
HISTORY_ROWS = 7
MAX_TREND_VALUES = 100

Tag = Annotated[str, Meta(pattern=r"^[0-9a-f]{0,8}\Z")]


class Vacancy(Record, frozen=True):
    """A public room with a free seat, or a party that its host has listed."""

    code: Code
    """The code of the room or the party."""
    settings: Settings
    """The settings of the match that will be played."""
    player: Player
    """The player who is waiting in the room, or the party's host."""
    rounds: Rounds = 0
    """How many rounds a party has. It is 0 for a room."""
    rating: Rating | None = None
    """That player's rating in this mode, if it is known."""
    best_of: BestOf = SINGLE_MATCHES
    """The length of the room's series: 3, 5 or 7. It is 1 if the room plays no series."""


class PlayerDetails(Record, frozen=True):
    """More facts about a player whom the lobby lists."""

    name: str
    """The player's name, as the lobby lists it."""
    ratings: tuple[Rating, ...] | None
    """The player's ratings. It is None for a bot, or if the ratings are not known. In a mode that is not
    listed, the player has a new player's rating.
    """
    is_free: bool
    """Whether the player can be challenged now."""


class LiveMatch(Record, frozen=True):
    """A match that can be watched."""

    code: Code
    """The code of the match's room."""
    settings: Settings
    """The settings of the match."""
    players: Annotated[tuple[Player, ...], PER_SEAT]
    """The players, in seat order."""


class Vacancies(Record, frozen=True, tag=3):
    """The list of everyone who is waiting for an opponent. It is sent to a player who is waiting alone."""

    rooms: Annotated[tuple[Vacancy, ...], Meta(max_length=MAX_LISTED)]
    """The rooms that have a free seat, oldest first. The list includes this player's own room."""


class LobbyState(Record, frozen=True, tag=10):
    """The state of the lobby. A player who gets this message is in the lobby, and in no room or party."""

    crowd: Count
    """How many people are on the server. The number is rough if there are too many to list."""
    people: Annotated[tuple[Player, ...], Meta(max_length=MAX_LISTED)]
    """The people who are in the lobby or in public rooms. The list may be cut short."""
    rooms: Annotated[tuple[Vacancy, ...], Meta(max_length=MAX_LISTED)]
    """The rooms that have a free seat and the listed parties, oldest first."""
    live: Annotated[tuple[LiveMatch, ...], Meta(max_length=MAX_LISTED)]
    """The public matches that are being played."""
    details: Annotated[tuple[PlayerDetails, ...], Meta(max_length=MAX_LISTED)] = ()
    """The ratings of the players in `people`, and whether each player can be challenged."""
    has_more: bool = False
    """Whether `people` was cut short. `FindPeople` finds the others."""
    is_unlisted: bool = False
    """Whether this player's name is kept out of the lobby."""
    search: Text = ""
    """The text of the `FindPeople` that `people` answers. It is empty if there is no search."""


class PartyRow(Record, frozen=True):
    """One row of a party's standings."""

    player: Player
    """The member."""
    rank: Count
    """The member's rank, counted from 1. Members are ranked by their points, then by their opponents' points,
    and then by score. Members who are equal in all three share a rank.
    """
    points: Count
    """The member's points. A win gives two points, and a draw gives one point."""
    wins: Count
    """The number of matches that the member has won."""
    draws: Count
    """The number of matches that the member has drawn."""
    losses: Count
    """The number of matches that the member has lost."""
    present: bool
    """Whether the member is here. It is False while they are away, and after they have left."""
    rating: Rating | None = None
    """This is always None, because a party's matches are not rated."""
    last_rank: Count | None = None
    """The member's rank when the latest round began. It is None if they had not played by then."""
    tie_break: Sentence | None = None
    """A sentence that says why this member is above the next rank, if both have the same points."""


class PartyAction(StrEnum):
    """Something that a party's member or its host can do now."""

    START_ROUND = "start-round"  # Start the next round. Send `StartRound` with `round` + 1.
    PRACTISE = "practise"  # Play a bot while waiting. Send `StandIn`.
    START_AGAIN = "start-again"  # Start the party again after its last round. Send `RestartParty`.
    END_ROUND = "end-round"  # Stop the live round now. Send `EndRound`.
    REPLAY_ROUND = "replay-round"  # Drop the latest round, to play it again. Send `ReplayRound`.
    END_PARTY = "end-party"  # Play no more rounds. Send `EndParty`.
    STUDY_ROUND = "study-round"  # Show the next round's pairs. Send `StudyRound` with `round` + 1.
    END_CHECK = "end-check"  # Stop a check that someone has not finished. Send `EndCheck`.
    SIT_OUT = "sit-out"  # Choose whether to play or watch the coming rounds. Send `SitOut`.
    INVITE = "invite"  # Share the party's link, since a new member could still play. No message is sent.


class PartyState(Record, frozen=True, tag=11):
    """The state of the party that this player is in. It is sent whenever the party changes."""

    code: Code
    """The code that a friend needs to join the party."""
    settings: Settings
    """The settings of every match."""
    rounds: Rounds
    """How many rounds there will be."""
    round: Rounds
    """How many rounds have been started. A round in which no match counted is taken off this number."""
    host: Player
    """The player who opened the party, and who starts its rounds. If the message `Host` opened the party,
    this player is named "Host".
    """
    rows: Annotated[tuple[PartyRow, ...], Meta(max_length=MAX_PARTY)]
    """The standings, best first."""
    match_rooms: Annotated[tuple[LiveMatch, ...], Meta(max_length=MAX_PARTY)]
    """The matches of the live round. The list can be empty during a live round, so use `is_round_live` to
    tell whether a round is live.
    """
    me: Player
    """The player who gets this message."""
    watching: bool
    """Whether this player only watches the rounds, and does not play."""
    in_room: bool
    """Whether this player is in a room, playing a match or watching it."""
    in_control: bool = False
    """Whether this player opened the party, and so may send the host's commands."""
    switches: tuple[int, ...] = ()
    """The value of each [PartySwitch](#partyswitch) that is on."""
    is_cut_short: bool = False
    """Whether the host has ended the latest round early."""
    restarts: Count = 0
    """How often the host has started the party again."""
    watchers: Annotated[tuple[Player, ...], Meta(max_length=MAX_PARTY)] = ()
    """The other members who have only watched, and so are not in `rows`. Only the host gets this list."""
    is_unsaved: bool = False
    """Whether the server's store is failing, so that stopping the server would lose results."""
    party_id: Text = ""
    """An id that tells this party apart from an earlier or later party with the same code."""
    is_over: bool = False
    """Whether the last round has been played, or the host has ended the party."""
    actions: tuple[Text, ...] = ()
    """Each [PartyAction](#partyaction) that this player can take now. Ignore any action
    that you do not know.
    """
    headline: Sentence | None = None
    """A sentence that says which round the party has reached, or who has won the party."""
    own_status: Sentence | None = None
    """A sentence with this player's name in the party, and their rank once they have played."""
    next_step: Sentence | None = None
    """A sentence that says what is happening for this player, and what comes next."""
    leave_warning: Sentence | None = None
    """A warning to show before this player leaves. If it is None, let the player leave without asking."""
    notices: Annotated[tuple[Sentence, ...], Meta(max_length=MAX_LISTED)] = ()
    """Other news for this player or host. Examples are how their match ended while they were away, who can
    still join, and that their name has changed.
    """
    sample: SamplePairs = ()
    """Two pairs from the party's deck, to use when showing how to play. `AskPicture`
    fetches their pictures.
    """
    deck_name: Text = ""
    """The name of the party's own deck, if it has a deck. Only the host gets this."""
    report: Text = ""
    """The id of the party's report, once a round has been played. Only the host gets this."""
    lesson: LessonState | None = None
    """The state of the study and the check. It is None if the party has no deck."""
    check: CheckState | None = None
    """This player's own check. It is there from the end of their match until the host moves on. It is None
    while the party is paused.
    """
    is_round_live: bool = False
    """Whether the latest round is still being played, or is still open to members who are away."""
    awaited: Count = 0
    """How many members are away, and would still play in the live round if they came back now."""


class RankingRow(Record, frozen=True):
    """One row of a leaderboard."""

    player: Player
    """The player, under the name that they last finished a match with."""
    tag: Tag
    """The start of the player's key. It tells apart two players who have the same name."""
    value: Signed
    """A rating or a score. A race's score is in tenths of a second."""
    is_me: bool
    """Whether the row belongs to the player who asked."""
    is_provisional: bool = False
    """Whether the value is a rating that comes from too few matches to be trusted."""

    @property
    def figure(self) -> str:
        """The value for showing, with a question mark while it is provisional."""
        return str(Rating("", self.value, self.is_provisional))


class Ranking(Record, frozen=True, tag=12):
    """The top of a leaderboard."""

    board: ModeName
    """The leaderboard that was asked for."""
    rows: Annotated[tuple[RankingRow, ...], Meta(max_length=RANKING_ROWS)]
    """The rows, best first."""
    own: Signed | None
    """The rating or score of the player who asked, even if they are not in `rows`."""

    def names(self) -> list[str]:
        """Give each row's name. Players who share a name get the start of their key too."""
        counts = Counter(likeness(row.player.name) for row in self.rows)
        return [
            f"{row.player.name} #{row.tag}" if counts[likeness(row.player.name)] > 1 else row.player.name
            for row in self.rows
        ]


class Verdict(IntEnum):
    """How a match ended for one of its players."""

    LOST = 0
    DREW = 1
    WON = 2
    NONE = 3  # The match was solo or void, so nobody won or lost.


class HistoryRow(Record, frozen=True):
    """One match in a player's history."""

    match_id: MatchId
    """The match's id. `AskReplay` takes this id."""
    ended_at: Annotated[int, Meta(ge=0, le=2**32)]
    """When the match ended, in seconds since 1970."""
    settings: Settings
    """The settings of the match."""
    verdict: Verdict
    """Whether the player won."""
    scores: Annotated[tuple[Signed, ...], PER_SEAT]
    """The player's score, and then the opponent's."""
    opponent: Player | None
    """The opponent, or None in solo play."""
    record: tuple[Count, Count, Count] | None
    """The player's wins, draws and losses in all matches against that opponent."""
    ended: Ended = Ended.TIME
    """Why play stopped."""
    race_counts: RaceCounts | None = None
    """For an unfinished race, the counts to show in place of the scores. The player's own count is first."""


class RatingTrend(Record, frozen=True):
    """A player's rating in one mode, over time."""

    rating: Rating
    """The rating now."""
    values: Annotated[tuple[Signed, ...], Meta(min_length=1, max_length=MAX_TREND_VALUES)]
    """The rating as it changed from one rated match to the next, oldest first."""


class History(Record, frozen=True, tag=13):
    """A page of the matches of the player who asked."""

    rows: Annotated[tuple[HistoryRow, ...], Meta(max_length=HISTORY_ROWS)]
    """The matches, newest first."""
    more: Count | None
    """The value to send in `AskHistory.before` to get the next page. It is None on the last page."""
    trends: Annotated[tuple[RatingTrend, ...], Meta(max_length=MAX_LISTED)] = ()
    """How the player's rating has changed in each rated mode. Only the first page has this."""


class ReplayFile(Record, frozen=True, tag=14):
    """A stored replay."""

    data: bytes
    """The bytes of the replay's file."""


Page = Ranking | History | ReplayFile
Listing = Vacancies | LobbyState | PartyState | Page
