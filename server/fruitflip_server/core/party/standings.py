"""Computing a party's standings. `Member.count` adds up the results, and `merits` puts members in order."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from fruitflip_server.core.clients.connections import Client
from fruitflip_server.core.match.runner import MatchRunner
from fruitflip_shared.bots.skill import Level
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.snapshot import Scorecard
from fruitflip_shared.names import Player
from fruitflip_shared.protocol.listings import MAX_PARTY, PartyRow
from fruitflip_shared.protocol.party_reports import StopReason
from fruitflip_shared.text.sentence import Sentence, sentence

WIN_POINTS = 2
DRAW_POINTS = 1
FORGOTTEN = b"forgotten"  # Stands for the key of someone who has been removed.
REMOVED_PLAYER = Player("Removed player", is_bot=False)  # Stands for the name of such a person.
PARTY_BOTS = (Level.EASY, Level.MEDIUM, Level.HARD)
PLAYED_OUT = (StopReason.CLEARED, StopReason.TIME, StopReason.HOST)


@dataclass(eq=False)
class Member:
    """Someone who is, or was, at the party. Whoever leaves keeps their row, and may come back to it."""

    player: Player
    """Their name as it is shown, which is unique in the standings."""
    typed_name: str
    """The name that they came with."""
    own_name: str
    """The typed name, or a new name from the host. It is shown unless the party has made-up names."""
    has_left: bool = False
    """Whether they have gone, and not just lost their connection."""
    watching: bool = False
    """Whether they sit the rounds out."""
    opponents: list[bytes | None] = field(default_factory=list)
    """Their opponent in each round that they played; None for the bot."""
    wins: int = 0
    """Matches won."""
    draws: int = 0
    """Matches drawn."""
    losses: int = 0
    """Matches lost."""
    last_rank: int | None = None
    """Their rank as the latest round began, if they had played by then."""
    first_round: int = 1
    """The first round that was still to be started when they came."""
    client: Client | None = None
    """The connection, while there is one."""
    away_since: int | None = None
    """The tick at which the member was first seen to be disconnected."""
    missed: tuple[MatchRunner, int] | None = None
    """A match that ended while they were disconnected, and their seat in it."""

    @property
    def names(self) -> tuple[str, ...]:
        """Every name that the party has for them."""
        return self.typed_name, self.own_name, self.player.name

    @property
    def points(self) -> int:
        """The member's points, which decide their rank before anything else does."""
        return WIN_POINTS * self.wins + DRAW_POINTS * self.draws

    def count(self, seat: int, winner: int | None, times: int = 1) -> None:
        """Count a match that the member played in a seat, as a win, a draw or a loss."""
        self.wins += times * (winner == seat)
        self.draws += times * (winner is None)
        self.losses += times * (winner not in (seat, None))

    def take_back(self, seat: int, winner: int | None) -> None:
        """Undo the member's latest match, which has been counted."""
        self.count(seat, winner, times=-1)
        del self.opponents[-1:]
        self.missed = self.last_rank = None

    def row(self, rank: int, tie_break: Sentence | None) -> PartyRow:
        """Give the member's row in the standings."""
        record, is_present = (self.wins, self.draws, self.losses), self.client is not None
        return PartyRow(self.player, rank, self.points, *record, is_present, None, self.last_rank, tie_break)

    def start_again(self) -> None:
        """Forget their matches."""
        self.opponents, self.last_rank, self.missed = [], None, None
        self.wins = self.draws = self.losses = 0
        self.first_round = 1


class MatchResult(NamedTuple):
    """One finished match of a party."""

    round: int
    """The round in which the match was played."""
    match_id: str
    """The match's id."""
    keys: tuple[bytes | None, ...]
    """The players' keys, in seat order. The bot's key is None."""
    stop: StopReason
    """Why the match stopped."""
    winner: int | None
    """The winner's seat. It is None after a draw or a void match."""
    scorecards: tuple[Scorecard, ...]
    """The players' scorecards, in seat order."""
    missed: tuple[int, ...]
    """For each seat, how often it missed a pair of which both cards had been seen."""
    bot: Level | None = None
    """The level of the bot, if it played."""
    away: tuple[int, ...] = ()
    """The seats that stayed away for too long; or in a match that was played out, were away at its end."""


def result_of(runner: MatchRunner, round_number: int, is_cut_short: bool = False) -> MatchResult:
    """Give a finished match's result. If the host has not cut the round short, any stop was its deadline."""
    assert runner.ending.replay is not None
    match, outcome = runner.match, runner.ending.replay.outcome
    stop = StopReason.HOST if outcome.by_host and is_cut_short else StopReason(outcome.ended)
    keys = tuple(seat.key for seat in runner.seats)
    missed = tuple(len(match.missed_faces(seat)) for seat in range(len(keys)))
    bot = runner.seats[-1].level
    return MatchResult(
        round_number, runner.match_id, keys, stop, outcome.winner, outcome.scorecards, missed, bot
    )


def bot_level(results: Iterable[MatchResult]) -> Level:
    """Choose the bot for an odd seat. It starts easy, goes up a level after a loss, and down after a win."""
    step = 0
    for result in (result for result in results if result.bot and result.stop in PLAYED_OUT):
        change = 0 if result.winner is None else -1 if result.keys[result.winner] is None else 1
        step = min(max(step + change, 0), len(PARTY_BOTS) - 1)
    return PARTY_BOTS[step]


class Merit(NamedTuple):
    """What a member is ranked by, in order. More is better."""

    points: int
    """The member's own points."""
    opponents_points: int
    """The sum of their opponents' points."""
    total: tuple[int, ...]
    """Their total score. In a race it is their pairs, and then their time as a negative number."""


def merits(members: dict[bytes, Member], results: Iterable[MatchResult], mode: str) -> dict[bytes, Merit]:
    """Give each member's merit, best first."""
    points: dict[bytes | None, int] = {key: member.points for key, member in members.items()}
    played: dict[bytes | None, list[Scorecard]] = {}
    for result in (result for result in results if result.stop is not StopReason.VOID):
        for key, scorecard in zip(result.keys, result.scorecards, strict=True):
            played.setdefault(key, []).append(scorecard)
    found = {
        key: Merit(
            member.points,
            sum(points.get(opponent, 0) for opponent in member.opponents),
            _total_score(played.get(key, []), mode),
        )
        for key, member in members.items()
    }
    return dict(sorted(found.items(), key=lambda item: item[1], reverse=True))


def ranks(ordered: dict[bytes, Merit]) -> dict[bytes, int]:
    """Give each member's rank. Members with the same merit share a rank."""
    first_with = {merit: rank for rank, merit in reversed(list(enumerate(ordered.values(), 1)))}
    return {key: first_with[merit] for key, merit in ordered.items()}


def rows(members: dict[bytes, Member], ordered: dict[bytes, Merit]) -> tuple[PartyRow, ...]:
    """Give the standings as they are sent. If there are too many rows, members who have left are dropped."""
    shown = set(sorted(ordered, key=lambda key: members[key].has_left)[:MAX_PARTY])
    reasons = {merit: _tie_break(merit, below) for merit, below in pairwise(dict.fromkeys(ordered.values()))}
    return tuple(
        members[key].row(rank, reasons.get(ordered[key]))
        for key, rank in ranks(ordered).items()
        if key in shown
    )


def _tie_break(merit: Merit, below: Merit) -> Sentence | None:
    """Say what puts a member above the next rank, if both have the same points."""
    if merit.points != below.points:
        return None
    if merit.opponents_points != below.opponents_points:
        return sentence("tie-break.opponents")
    has_more_pairs = len(merit.total) > 1 and merit.total[0] != below.total[0]
    return sentence("tie-break.pairs" if has_more_pairs else "tie-break.score")


def _total_score(scorecards: list[Scorecard], mode: str) -> tuple[int, ...]:
    """Add scores up so that more is better. In a race pairs count first, so that giving up never helps."""
    score = sum(scorecard.score for scorecard in scorecards)
    return (sum(scorecard.pairs for scorecard in scorecards), -score) if MODES[mode].scores_time else (score,)
