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
    """What will be played."""
    player: Player
    """Who is waiting, or hosting."""
    rounds: Rounds = 0
    """How many rounds a party has. It is 0 for a room."""
    rating: Rating | None = None
    """That player's rating in this mode, if it is known."""
    best_of: BestOf = SINGLE_MATCHES
    """3, 5 or 7 if the room plays a series."""


class PlayerDetails(Record, frozen=True):
    """More about someone whom the lobby lists."""

    name: str
    """The player's name, as the lobby lists it."""
    ratings: tuple[Rating, ...] | None
    """The player's ratings, or None for a bot or if unknown. A missing mode has a newcomer's rating."""
    is_free: bool
    """Whether the player can be challenged now."""


class LiveMatch(Record, frozen=True):
    """A match that can be watched."""

    code: Code
    """The code of the match's room."""
    settings: Settings
    """What is played."""
    players: Annotated[tuple[Player, ...], PER_SEAT]
    """The players, in seat order."""


class Vacancies(Record, frozen=True, tag=3):
    """Sent to a player who waits alone. It lists everyone who is waiting, including that player."""

    rooms: Annotated[tuple[Vacancy, ...], Meta(max_length=MAX_LISTED)]
    """The rooms with a free seat, oldest first."""


class LobbyState(Record, frozen=True, tag=10):
    """The lobby. Whoever is sent this is in it, and in no room or party."""

    crowd: Count
    """How many people are on the server. The number is rough if there are too many to list."""
    people: Annotated[tuple[Player, ...], Meta(max_length=MAX_LISTED)]
    """The people in the lobby and in public rooms, as many as fit."""
    rooms: Annotated[tuple[Vacancy, ...], Meta(max_length=MAX_LISTED)]
    """Who is waiting for what, oldest first."""
    live: Annotated[tuple[LiveMatch, ...], Meta(max_length=MAX_LISTED)]
    """The public matches that are being played."""
    details: Annotated[tuple[PlayerDetails, ...], Meta(max_length=MAX_LISTED)] = ()
    """More about the players in `people`."""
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
    """Their rank, from 1: by points, then by their opponents' points, then by score. Equals share one."""
    points: Count
    """Their points: two for a win, and one for a draw."""
    wins: Count
    """Matches won."""
    draws: Count
    """Matches drawn."""
    losses: Count
    """Matches lost."""
    present: bool
    """False while they are away, and once they have left."""
    rating: Rating | None = None
    """Always None, since a party's matches are not rated."""
    last_rank: Count | None = None
    """Their rank as the latest round began, if they had played by then."""
    tie_break: Sentence | None = None
    """What puts this row above the next rank, if both have the same points."""


class PartyAction(StrEnum):
    """Something that a party's member or its host can do now."""

    START_ROUND = "start-round"  # StartRound, for the round after `round`.
    PRACTISE = "practise"  # StandIn, to play a bot while waiting.
    START_AGAIN = "start-again"  # RestartParty, after the last round.
    END_ROUND = "end-round"  # EndRound.
    REPLAY_ROUND = "replay-round"  # ReplayRound.
    END_PARTY = "end-party"  # EndParty.
    STUDY_ROUND = "study-round"  # StudyRound, for the round after `round`.
    END_CHECK = "end-check"  # EndCheck, after a round, while someone has yet to finish its check.
    SIT_OUT = "sit-out"  # SitOut, while a round is still to come.
    INVITE = "invite"  # Pass the party's link on, since a newcomer could still play.


class PartyState(Record, frozen=True, tag=11):
    """The party that this player is in, sent whenever it changes."""

    code: Code
    """The code that a friend needs to join the party."""
    settings: Settings
    """The settings of every match."""
    rounds: Rounds
    """How many rounds there will be."""
    round: Rounds
    """How many rounds have been started. It goes back by one after a round in which no match counted."""
    host: Player
    """Whoever opened the party, and starts its rounds. A host who came with `Host` is called Host."""
    rows: Annotated[tuple[PartyRow, ...], Meta(max_length=MAX_PARTY)]
    """The standings, best first."""
    match_rooms: Annotated[tuple[LiveMatch, ...], Meta(max_length=MAX_PARTY)]
    """The live round's tables. A live round may have none: see `is_round_live`."""
    me: Player
    """This player."""
    watching: bool
    """Whether this player sits the rounds out."""
    in_room: bool
    """Whether this player is in a room, playing a match or watching it."""
    in_control: bool = False
    """Whether this player opened the party, and so may send its commands."""
    switches: tuple[int, ...] = ()
    """Each PartySwitch that is on."""
    is_cut_short: bool = False
    """Whether the host has ended the latest round early."""
    restarts: Count = 0
    """How often the host has started the party again."""
    watchers: Annotated[tuple[Player, ...], Meta(max_length=MAX_PARTY)] = ()
    """For whoever opened the party: the other members who have only watched, and so have no row."""
    is_unsaved: bool = False
    """Whether the server's store is failing, so that stopping the server would lose results."""
    party_id: Text = ""
    """Tells the party apart from an earlier or later party with the same code."""
    is_over: bool = False
    """Whether the last round has been played, or the host has ended the party."""
    actions: tuple[Text, ...] = ()
    """Each [PartyAction](#partyaction) that this player can take now. A newer server may name others."""
    headline: Sentence | None = None
    """How far the party has got, or who has won it."""
    own_status: Sentence | None = None
    """This player's name in the party, and their rank once they have played."""
    next_step: Sentence | None = None
    """What is happening for this player, and what comes next."""
    leave_warning: Sentence | None = None
    """What to tell this player before they leave. With None, they can leave without being asked."""
    notices: Annotated[tuple[Sentence, ...], Meta(max_length=MAX_LISTED)] = ()
    """What this player or host should know: how a match ended unseen, who can still join, a new name."""
    sample: SamplePairs = ()
    """Two pairs of the party's deck, for showing how to play. `AskPicture` gives their pictures."""
    deck_name: Text = ""
    """For the host: the name of the party's own deck, if it has one."""
    report: Text = ""
    """For the host: the id of the party's report, once a round has been played."""
    lesson: LessonState | None = None
    """The study and the check, at a party that has a deck."""
    check: CheckState | None = None
    """This player's own check, from the end of their match until the host moves on. None in a pause."""
    is_round_live: bool = False
    """Whether round `round` is still being played, or is still open to members who are away."""
    awaited: Count = 0
    """How many members are away, and would still play in the live round if they came back now."""


class RankingRow(Record, frozen=True):
    """One row of a leaderboard."""

    player: Player
    """The player, under the name that they last finished a match with."""
    tag: Tag
    """The start of their key, which tells apart two players with the same name."""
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
    """The rating or score of the player who asked, even if they are not in the rows."""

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
    NONE = 3  # Solo play, or a void match.


class HistoryRow(Record, frozen=True):
    """One match in a player's history."""

    match_id: MatchId
    """The match's id, with which its replay can be asked for."""
    ended_at: Annotated[int, Meta(ge=0, le=2**32)]
    """When the match ended, in seconds since 1970."""
    settings: Settings
    """What was played."""
    verdict: Verdict
    """Whether the player won."""
    scores: Annotated[tuple[Signed, ...], PER_SEAT]
    """The player's score, and then the opponent's."""
    opponent: Player | None
    """The opponent; None in solo play."""
    record: tuple[Count, Count, Count] | None
    """The player's wins, draws and losses in all matches against that opponent."""
    ended: Ended = Ended.TIME
    """Why play stopped."""
    race_counts: RaceCounts | None = None
    """For a race that was not finished, the counts to show. The player's own count is first."""


class RatingTrend(Record, frozen=True):
    """A player's rating in one mode, over time."""

    rating: Rating
    """The rating now."""
    values: Annotated[tuple[Signed, ...], Meta(min_length=1, max_length=MAX_TREND_VALUES)]
    """The rating from one rated match to the next, oldest first."""


class History(Record, frozen=True, tag=13):
    """A page of the matches of the player who asked."""

    rows: Annotated[tuple[HistoryRow, ...], Meta(max_length=HISTORY_ROWS)]
    """The matches, newest first."""
    more: Count | None
    """What to ask for to get the next page, if there is one."""
    trends: Annotated[tuple[RatingTrend, ...], Meta(max_length=MAX_LISTED)] = ()
    """On the first page only: a trend for each mode in which the player is rated."""


class ReplayFile(Record, frozen=True, tag=14):
    """A stored replay."""

    data: bytes
    """The bytes of the replay's file."""


Page = Ranking | History | ReplayFile
Listing = Vacancies | LobbyState | PartyState | Page
