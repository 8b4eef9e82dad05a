"""Memory: each player has a board, and the lowest sum of seconds and mismatches wins."""

from itertools import islice
from typing import NamedTuple

from fruitflip_shared.game.board import CARDS_PER_FACE, Board, FlipResult, deal, deal_sides
from fruitflip_shared.game.inputs import Act, Input
from fruitflip_shared.game.modes.base import Mode, News, Tally
from fruitflip_shared.game.rng import RandomStream
from fruitflip_shared.game.settings import ENDLESS, NO_HANDICAP, SOLO, Settings
from fruitflip_shared.game.snapshot import BoardView, CardUp, Scorecard
from fruitflip_shared.game.ticks import NEVER, TENTHS_PER_SECOND, tenths_in

RACE_SECONDS_PER_CARD = 6
MISMATCH_TENTHS = TENTHS_PER_SECOND


def race_score(ticks: int, mismatches: int, handicap: int = NO_HANDICAP) -> int:
    """Give seconds plus mismatches, in tenths, divided by any handicap."""
    return (tenths_in(ticks) + mismatches * MISMATCH_TENTHS) * NO_HANDICAP // handicap


class Progress(NamedTuple):
    """How far a seat had got with its board at one moment."""

    pairs: int = 0
    """The pairs taken so far."""
    mismatches: int = 0
    """The mismatches made so far."""
    open: int | None = None
    """The seat's open card."""


class Memory(Mode):
    """Every seat clears a board of its own, and all boards share one sequence of faces."""

    name = "memory"
    has_board = True
    scores_time = True
    has_private_boards = True

    def __init__(self, settings: Settings, seed: bytes, tallies: list[Tally]) -> None:
        """Deal one sequence of faces, and make a board of it for each seat."""
        super().__init__(settings, seed, tallies)
        sequence = deal(settings.cards, RandomStream(seed, "deal"))
        sides = deal_sides(sequence, RandomStream(seed, "sides"))
        self._boards = [Board(sequence, sides=sides) for _ in tallies]  # One for each seat.
        # For each seat, its progress at the start, and just after it turned each card for the first time.
        self._steps = [[Progress()] for _ in tallies]

    @classmethod
    def default_seconds(cls, players: int, cards: int) -> int:
        """Give a limit for a race. Solo play goes on until the board is cleared."""
        return ENDLESS if players == SOLO else RACE_SECONDS_PER_CARD * cards

    def click(self, click: Input, now: int) -> bool:
        """Turn a card on the seat's own board, and stop its clock at the last pair."""
        if click.act is not Act.FLIP or click.generation != 0:
            return False
        board, tally = self._boards[click.seat], self.tallies[click.seat]
        turn = self.flip(board, click.target, click.seat, now)
        if len(board.turned) == len(self._steps[click.seat]):
            self._steps[click.seat].append(self._progress(click.seat))
        if turn is FlipResult.PAIR and board.cleared:
            tally.cleared_at = now
        return turn is not FlipResult.NOTHING

    def advance(self, now: int) -> News:
        """Report a change if the clock has just decided the race. Nothing moves in this mode."""
        return News.NONE if self.decided(now) == self.decided(now - 1) else News.CHANGE

    def quiet_ticks(self, now: int) -> int:
        """Give NEVER until someone has cleared a board, since only then can the clock decide the race."""
        return NEVER if all(tally.cleared_at is None for tally in self.tallies) else 0

    def is_cleared(self, now: int) -> bool:
        """Tell whether everyone has finished."""
        return None not in [tally.cleared_at for tally in self.tallies]

    def score(self, seat: int, now: int) -> int:
        """Give the final score of a cleared board, or the running score of another."""
        tally = self.tallies[seat]
        ticks = now if tally.cleared_at is None else tally.cleared_at
        return race_score(ticks, tally.mismatches, self.settings.handicaps[seat])

    def merit(self, seat: int, now: int) -> tuple[int, ...]:
        """Rank cleared boards first, by score. Rank the other boards by pairs, and then by mismatches."""
        tally = self.tallies[seat]
        if tally.cleared_at is not None:
            return (True, -self.score(seat, now))
        return (False, tally.pairs, -tally.mismatches)

    def decided(self, now: int) -> int | None:
        """Give the seat that has cleared its board, once the other's running score is above its score."""
        for seat, tally in enumerate(self.tallies):
            if tally.cleared_at is not None and self._is_passed(seat, now):
                return seat
        return None

    def _is_passed(self, seat: int, now: int) -> bool:
        """Tell whether another seat's score is above a seat's score."""
        return any(self.score(other, now) > self.score(seat, now) for other in range(self.settings.players))

    def boards(self, viewer: int | None) -> tuple[BoardView, ...]:
        """Give a player their own board. Give a spectator every board, delayed so that it reveals nothing."""
        if viewer is not None:
            return (self._view(viewer, self._progress(viewer)),)
        seats = range(self.settings.players)
        return tuple(self._view(seat, self._held_back(seat) or self._progress(seat)) for seat in seats)

    def scorecard(self, seat: int, now: int, viewer: int | None) -> Scorecard:
        """Delay a spectator's counts like the boards, since the counts reveal which cards made pairs."""
        shown = self._held_back(seat) if viewer is None else None
        if shown is None:
            return super().scorecard(seat, now, viewer)
        return Tally(shown.pairs, shown.mismatches).scorecard(
            race_score(now, shown.mismatches, self.settings.handicaps[seat])
        )

    def _progress(self, seat: int) -> Progress:
        """Give a seat's progress as it is now."""
        return Progress(self.tallies[seat].pairs, self.tallies[seat].mismatches, self._boards[seat].open[0])

    def _held_back(self, seat: int) -> Progress | None:
        """Give the earlier progress that a spectator is shown of a seat, or None if nothing is secret.

        It is the moment at which that seat turned as many cards as the slower one has. Even a later click on
        a known card is left out: when those stopped would tell when the next new card was turned.
        """
        depth = min(len(board.turned) for board in self._boards)
        is_secret = self.settings.players != SOLO and depth < self.settings.cards and not self.is_over
        return self._steps[seat][depth] if is_secret else None

    def _view(self, seat: int, progress: Progress) -> BoardView:
        """Show a seat's board as it was at some moment."""
        board = self._boards[seat]
        matched = islice(board.matched, progress.pairs * CARDS_PER_FACE)
        up = [CardUp(card, board.turned[card], seat, board.sides[card]) for card in matched]
        if progress.open is not None:
            up.append(CardUp(progress.open, board.turned[progress.open], None, board.sides[progress.open]))
        held = tuple(progress.open if other == seat else None for other in range(self.settings.players))
        return BoardView(0, tuple(up), held)
