"""The finders of a review's moments. They read only what players saw, so they suit any mode."""

from typing import NamedTuple

from fruitflip_client.training.review import Moment, MomentKind, Reaction, Sample
from fruitflip_shared.game.inputs import Input
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.modes.memory import race_score
from fruitflip_shared.game.outcome import Ended
from fruitflip_shared.game.settings import SOLO
from fruitflip_shared.game.snapshot import Scorecard, Snapshot
from fruitflip_shared.game.ticks import ms_in
from fruitflip_shared.replay import Replay


class Sighting(NamedTuple):
    """The last time that a card was up."""

    face: int
    """The face that the card showed."""
    played: int
    """The play time."""


class MissedPairs:
    """One seat's mismatches that were made while holding a card whose twin had been seen."""

    def __init__(self, seat: int) -> None:
        """Create the finder for one seat, which has seen no card yet."""
        self.moments: list[Moment] = []  # In order.
        self._seat = seat  # The seat whose mismatches are followed.
        self._deal = 0  # The number of the deal that the sightings belong to.
        self._seen: dict[int, Sighting] = {}  # The last sighting of each card.

    def follow(self, before: Snapshot, after: Snapshot) -> None:
        """Compare what the seat saw before and after a tick, and note the cards that were face up."""
        if not before.boards:
            return
        board, seat = before.boards[0], self._seat
        if board.deal != self._deal:
            self._deal, self._seen = board.deal, {}
        self._seen |= {up.card: Sighting(up.face, after.played) for up in board.up}
        held = board.open[seat]
        if (
            held is not None
            and after.seats[seat].scorecard.mismatches > before.seats[seat].scorecard.mismatches
        ):
            self._look_for_twin(held, after)
        if after.boards[0].deal == self._deal:
            self._seen |= {up.card: Sighting(up.face, after.played) for up in after.boards[0].up}

    def _look_for_twin(self, held: int, now: Snapshot) -> None:
        """Note a missed pair, if the twin of the held card has been seen."""
        face = self._seen[held].face
        for card, sighting in self._seen.items():
            if card != held and sighting.face == face:
                ago = ms_in(now.played - sighting.played)
                self.moments.append(
                    Moment(
                        MomentKind.MISSED_PAIR, now.tick, now.played, self._seat, ago, face=face, twin=card
                    )
                )


class Reactions:
    """The times from each fruit's teleport to the next hit on it."""

    def __init__(self) -> None:
        """Create the finder, with no hits yet."""
        self.all: list[Reaction] = []  # In order.
        self.fastest: dict[int, Moment] = {}  # Each seat's fastest hit.
        self._appeared_at: dict[int, int] = {}  # By kind of fruit, the play time of its last teleport.

    def follow(self, hit: Input, now: Sample) -> None:
        """Note the reaction time of a hit."""
        if hit.target in self._appeared_at:
            ms, best = ms_in(now.played - self._appeared_at[hit.target]), self.fastest.get(hit.seat)
            self.all.append(Reaction(hit.seat, hit.target, ms))
            if best is None or ms < (best.ms or 0):
                self.fastest[hit.seat] = Moment(
                    MomentKind.FASTEST_HIT, now.tick, now.played, hit.seat, ms, hit.target
                )
        self._appeared_at[hit.target] = now.played


class Decider:
    """Finds the deciding moment: the last change of leader, or in solo play the slowest stretch."""

    def __init__(self, replay: Replay, start: Sample) -> None:
        """Create the finder, with nobody in the lead."""
        self._replay = replay  # The match.
        self._is_race = MODES[replay.log.settings.mode].scores_time  # Whether the lead is in pairs.
        self._last = start  # The last sample taken.
        self._leader: int | None = None  # The seat that is ahead, if any.
        self._change: Moment | None = None  # The last change of leader.
        self._scored = start  # When the first seat last took a pair or a fruit.
        self._gap: Moment | None = None  # The longest time with no pair and no fruit.

    def follow(self, now: Sample) -> None:
        """Take the scores after a tick. A race's lead is fixed once a board is cleared."""
        if all(scorecard.cleared_at is None for scorecard in self._last.scorecards):
            self._follow_lead(now)
        if _pairs_and_hits(now) > _pairs_and_hits(self._last):
            self._end_gap(now)
        self._last = now

    def _follow_lead(self, now: Sample) -> None:
        """Note a change of leader."""
        merits = [scorecard.pairs if self._is_race else scorecard.score for scorecard in now.scorecards]
        leader = merits.index(max(merits)) if len(set(merits)) > 1 else None
        if leader is not None and leader != self._leader:
            self._change = Moment(MomentKind.LEAD, now.tick, now.played, leader)
        elif leader is None and self._leader is not None:
            self._change = Moment(MomentKind.LEVEL, now.tick, now.played, 1 - self._leader)
        self._leader = leader

    def _end_gap(self, now: Sample) -> None:
        """End the current time without scoring, and keep it if it is the longest so far."""
        start, ms = self._scored, ms_in(now.played - self._scored.played)
        if ms > ((self._gap and self._gap.ms) or 0):
            self._gap = Moment(MomentKind.LONGEST_GAP, start.tick, start.played, 0, ms)
        self._scored = now

    def finish(self) -> Moment | None:
        """Give the deciding moment. Call this after the whole match has been followed."""
        outcome, end = self._replay.outcome, self._last
        if len(end.scorecards) == SOLO:
            self._end_gap(end)
            return self._gap
        if outcome.ended is Ended.VOID:
            return None
        if outcome.winner is None:
            return self._change if self._leader is None else None
        if outcome.ended is Ended.FORFEIT:
            return Moment(MomentKind.FORFEIT, end.tick, end.played, 1 - outcome.winner)
        if outcome.winner == self._leader:
            return self._change
        is_helped = _needed_handicap(end.scorecards[outcome.winner], end.scorecards[1 - outcome.winner])
        kind = MomentKind.HANDICAP if is_helped else MomentKind.FEWER_MISMATCHES
        return Moment(kind, end.tick, end.played, outcome.winner)


def _needed_handicap(winner: Scorecard, loser: Scorecard) -> bool:
    """Tell whether a race's winner needed the handicap. It matters only if both boards were cleared."""
    if winner.cleared_at is None or loser.cleared_at is None:
        return False
    return race_score(winner.cleared_at, winner.mismatches) >= race_score(loser.cleared_at, loser.mismatches)


def _pairs_and_hits(sample: Sample) -> int:
    """Count the first seat's pairs and fruit."""
    return sample.scorecards[0].pairs + sum(sample.scorecards[0].hits)
