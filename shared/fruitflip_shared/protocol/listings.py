"""The lists that the server sends: the lobby, a party's standings, leaderboards and history."""

from collections import Counter
from enum import IntEnum
from typing import Annotated

from msgspec import Meta

from fruitflip_shared.game.outcome import Ended
from fruitflip_shared.game.settings import PER_SEAT, MatchId, ModeName, Settings
from fruitflip_shared.game.unfinished_race import RaceCounts
from fruitflip_shared.names import Player, likeness
from fruitflip_shared.protocol.client_messages import Code, Rounds
from fruitflip_shared.ratings import Rating
from fruitflip_shared.record import Count, Record, Signed

MAX_LISTED = 48
MAX_PARTY = 64
RANKING_ROWS = 20
HISTORY_ROWS = 7
MAX_TREND_VALUES = 100

Tag = Annotated[str, Meta(pattern=r"^[0-9a-f]{0,8}\Z")]


class Vacancy(Record, frozen=True):
    """A public room with a free seat, or a party that its host has listed."""

    code: Code
    """What to join."""
    settings: Settings
    """What will be played."""
    player: Player
    """Who is waiting, or hosting."""
    rounds: Rounds = 0
    """Above zero for a party."""
    rating: Rating | None = None
    """That player's, in this mode, if it is known."""


class PlayerDetails(Record, frozen=True):
    """More about someone whom the lobby lists."""

    name: str
    """As it is listed."""
    ratings: tuple[Rating, ...] | None
    """None for a bot, or if they are not known. In a mode that is left out, they have a newcomer's."""
    is_free: bool
    """Whether they can be challenged now."""


class LiveMatch(Record, frozen=True):
    """A match that can be watched."""

    code: Code
    """Its room."""
    settings: Settings
    """What is played."""
    players: Annotated[tuple[Player, ...], PER_SEAT]
    """In seat order."""


class Vacancies(Record, frozen=True, tag=3):
    """For someone who waits alone: everyone who is waiting, themselves included."""

    rooms: Annotated[tuple[Vacancy, ...], Meta(max_length=MAX_LISTED)]
    """Oldest first."""


class LobbyState(Record, frozen=True, tag=10):
    """The lobby. Whoever is sent this is in it, and in no room or party."""

    crowd: Count
    """How many are on the server; only roughly, if they are too many to list."""
    people: Annotated[tuple[Player, ...], Meta(max_length=MAX_LISTED)]
    """The first of those who are in the lobby or in a public room."""
    rooms: Annotated[tuple[Vacancy, ...], Meta(max_length=MAX_LISTED)]
    """Who is waiting for what, oldest first."""
    live: Annotated[tuple[LiveMatch, ...], Meta(max_length=MAX_LISTED)]
    """Public matches."""
    details: Annotated[tuple[PlayerDetails, ...], Meta(max_length=MAX_LISTED)] = ()
    """More about `people`. It is filled only with the feature `ratings` or `challenges`."""


class PartyRow(Record, frozen=True):
    """One row of a party's standings."""

    player: Player
    """The member."""
    rank: Count
    """Their rank, from 1: by points, then by their opponents' points, then by score. Equals share one."""
    points: Count
    """Two for a win, and one for a draw."""
    wins: Count
    """Matches won."""
    draws: Count
    """Matches drawn."""
    losses: Count
    """Matches lost."""
    present: bool
    """Whether they are still here."""
    rating: Rating | None = None
    """In the party's mode, if they are here and it is known."""
    last_rank: Count | None = None
    """Their rank as the latest round began, if they had played by then."""


class PartyState(Record, frozen=True, tag=11):
    """The party that this player is in, sent whenever it changes."""

    code: Code
    """What a friend needs to join it."""
    settings: Settings
    """The settings of every match."""
    rounds: Rounds
    """How many rounds there will be."""
    round: Rounds
    """How many rounds have been started. It goes back by one if all of a round's matches were void."""
    host: Player
    """Who starts them: whoever opened the party, or after they have left the next to have come."""
    rows: Annotated[tuple[PartyRow, ...], Meta(max_length=MAX_PARTY)]
    """Best first."""
    match_rooms: Annotated[tuple[LiveMatch, ...], Meta(max_length=MAX_PARTY)]
    """The matches of a round that is not over."""
    me: Player
    """This player."""
    watching: bool
    """Whether this player sits the rounds out."""
    in_room: bool
    """Whether this player is in a match or watching one. If not, they are in no room."""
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

    @property
    def is_over(self) -> bool:
        """Whether the last round has been played."""
        return self.round == self.rounds and not self.match_rooms


class RankingRow(Record, frozen=True):
    """One row of a leaderboard."""

    player: Player
    """The player, under the name that they last finished a match with."""
    tag: Tag
    """The start of their key, which tells namesakes apart."""
    value: Signed
    """A rating, or a score: in a race, tenths."""
    is_me: bool
    """Whether it is the asker's."""
    is_provisional: bool = False
    """Whether it is a rating that comes from too few matches to be trusted."""

    @property
    def figure(self) -> str:
        """The value for showing, with a question mark while it is provisional."""
        return str(Rating("", self.value, self.is_provisional))


class Ranking(Record, frozen=True, tag=12):
    """The top of a leaderboard."""

    board: ModeName
    """The leaderboard that was asked for."""
    rows: Annotated[tuple[RankingRow, ...], Meta(max_length=RANKING_ROWS)]
    """Best first."""
    own: Signed | None
    """The asker's value, wherever they stand."""

    def names(self) -> list[str]:
        """Give each row's name. Namesakes get the start of their key too."""
        counts = Counter(likeness(row.player.name) for row in self.rows)
        return [
            f"{row.player.name} #{row.tag}" if counts[likeness(row.player.name)] > 1 else row.player.name
            for row in self.rows
        ]


class Verdict(IntEnum):
    """What a match was to one of its players."""

    LOST = 0
    DREW = 1
    WON = 2
    NONE = 3  # Solo play, or a void match.


class HistoryRow(Record, frozen=True):
    """One of the asker's matches."""

    match_id: MatchId
    """Its id, for asking for its replay."""
    ended_at: Annotated[int, Meta(ge=0, le=2**32)]
    """When it ended, in seconds since 1970."""
    settings: Settings
    """What was played."""
    verdict: Verdict
    """Whether the asker won."""
    scores: Annotated[tuple[Signed, ...], PER_SEAT]
    """The scores, the asker's first."""
    opponent: Player | None
    """The opponent; None in solo play."""
    record: tuple[Count, Count, Count] | None
    """The asker's wins, draws and losses against that person, in all."""
    ended: Ended = Ended.TIME
    """Why play stopped."""
    race_counts: RaceCounts | None = None
    """For a race that a player did not finish, the counts to show. Here the asker's figure is first."""


class RatingTrend(Record, frozen=True):
    """The asker's rating in one mode, over time."""

    rating: Rating
    """As it is now."""
    values: Annotated[tuple[Signed, ...], Meta(min_length=1, max_length=MAX_TREND_VALUES)]
    """As it was from one rated match to the next, oldest first."""


class History(Record, frozen=True, tag=13):
    """A page of the asker's matches."""

    rows: Annotated[tuple[HistoryRow, ...], Meta(max_length=HISTORY_ROWS)]
    """Newest first."""
    more: Count | None
    """What to ask for to get the next page, if there is one."""
    trends: Annotated[tuple[RatingTrend, ...], Meta(max_length=MAX_LISTED)] = ()
    """With the feature `ratings`, on the first page: one for each mode in which the asker is rated."""


class ReplayFile(Record, frozen=True, tag=14):
    """A stored replay."""

    data: bytes
    """Its file."""


Page = Ranking | History | ReplayFile
Listing = Vacancies | LobbyState | PartyState | Page
