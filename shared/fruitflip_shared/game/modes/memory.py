"""Memory: a board each, and the lowest seconds plus mismatches wins."""

from itertools import islice

from fruitflip_shared.game.board import Board, Turn, deal
from fruitflip_shared.game.inputs import Act, Input
from fruitflip_shared.game.modes.base import Mode, News, Tally
from fruitflip_shared.game.rng import RandomStream
from fruitflip_shared.game.settings import ENDLESS, SOLO, Settings
from fruitflip_shared.game.snapshot import WITHHELD, BoardView, CardUp
from fruitflip_shared.game.ticks import NEVER, TENTHS_PER_SECOND, tenths_in

RACE_SECONDS_PER_CARD = 6
MISMATCH_TENTHS = TENTHS_PER_SECOND


def race_score(ticks: int, mismatches: int) -> int:
    """Give seconds plus mismatches, in tenths."""
    return tenths_in(ticks) + mismatches * MISMATCH_TENTHS


class Memory(Mode):
    """Every seat clears a board of its own, and all boards share one sequence of faces."""

    name = "memory"
    has_board = True
    scores_time = True
    has_private_boards = True

    def __init__(self, settings: Settings, seed: bytes, tallies: list[Tally]) -> None:
        """Deal once, for everyone."""
        super().__init__(settings, seed, tallies)
        sequence = deal(settings.cards, RandomStream(seed, "deal"))
        self._boards = [Board(sequence) for _ in tallies]  # One for each seat.

    @classmethod
    def default_seconds(cls, players: int, cards: int) -> int:
        """Solo play goes on until the board is cleared; a race has a limit."""
        return ENDLESS if players == SOLO else RACE_SECONDS_PER_CARD * cards

    def click(self, click: Input, now: int) -> bool:
        """Turn a card on the seat's own board, and stop its clock at the last pair."""
        board, tally = self._boards[click.seat], self.tallies[click.seat]
        turn = board.flip(click.target) if click.act is Act.FLIP and click.generation == 0 else Turn.NOTHING
        tally.count(turn)
        if turn is Turn.PAIR and board.cleared:
            tally.cleared_at = now
        return turn is not Turn.NOTHING

    def advance(self, now: int) -> News:
        """Nothing moves, but the clock can decide the race."""
        return News.NONE if self.decided(now) == self.decided(now - 1) else News.CHANGE

    def quiet_ticks(self, now: int) -> int:
        """The clock decides nothing until someone has cleared a board."""
        return NEVER if all(tally.cleared_at is None for tally in self.tallies) else 0

    def is_cleared(self) -> bool:
        """Tell whether everyone has finished."""
        return None not in [tally.cleared_at for tally in self.tallies]

    def score(self, seat: int, now: int) -> int:
        """Give the final score of a cleared board, or the running score of another."""
        tally = self.tallies[seat]
        return race_score(now if tally.cleared_at is None else tally.cleared_at, tally.mismatches)

    def merit(self, seat: int, now: int) -> tuple[int, ...]:
        """Rank cleared boards first, by score; then the others by pairs, and by mismatches."""
        tally = self.tallies[seat]
        if tally.cleared_at is not None:
            return (True, -self.score(seat, now))
        return (False, tally.pairs, -tally.mismatches)

    def decided(self, now: int) -> int | None:
        """A seat has won once it has cleared and the other's running score has passed its own."""
        for seat, tally in enumerate(self.tallies):
            if tally.cleared_at is not None and self._is_passed(seat, now):
                return seat
        return None

    def _is_passed(self, seat: int, now: int) -> bool:
        """Tell whether another seat's score is above this one's."""
        return any(self.score(other, now) > self.score(seat, now) for other in range(self.settings.players))

    def boards(self, viewer: int | None) -> tuple[BoardView, ...]:
        """A player sees their own board. A spectator sees all, but only faces that everyone has found."""
        if viewer is not None:
            return (self._view(viewer, self.settings.cards),)
        found_by_all = min(len(board.turned) for board in self._boards)
        return tuple(self._view(seat, found_by_all) for seat in range(self.settings.players))

    def _view(self, seat: int, depth: int) -> BoardView:
        """Show a seat's board, with faces only from this far into the sequence."""
        board = self._boards[seat]
        allowed = set(islice(board.turned, depth))
        up = tuple(
            CardUp(card, face if card in allowed else WITHHELD, seat if card in board.matched else None)
            for card, face in board.faces_up().items()
        )
        held = tuple(board.open[0] if other == seat else None for other in range(self.settings.players))
        return BoardView(0, up, held)
