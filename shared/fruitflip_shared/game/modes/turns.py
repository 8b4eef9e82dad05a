"""Turns: one board, two cards a turn, and a pair earns another turn."""

from fruitflip_shared.game.board import Board, FlipResult, deal, deal_sides
from fruitflip_shared.game.inputs import Act, Input
from fruitflip_shared.game.modes.base import Mode, News, Tally
from fruitflip_shared.game.rng import RandomStream
from fruitflip_shared.game.settings import DUEL, MAX_SECONDS, Prices, Settings, Venue
from fruitflip_shared.game.snapshot import BoardView, CardUp, TurnView
from fruitflip_shared.game.ticks import NEVER, ticks_in

MISMATCH_SHOWN_TICKS = ticks_in(2)
TURN_TICKS = ticks_in(20)
DOUBLE_CLICK_TICKS = ticks_in(0.5)


class Turns(Mode):
    """The game as families play it. The most pairs win, and a mismatch only passes the turn."""

    name = "turns"
    players = (DUEL,)
    has_board = True
    has_turns = True
    prices = Prices(pair=1, mismatch=0)

    def __init__(self, settings: Settings, seed: bytes, tallies: list[Tally]) -> None:
        """Deal, and draw who starts."""
        super().__init__(settings, seed, tallies)
        sequence = deal(settings.cards, RandomStream(seed, "deal"))
        sides = deal_sides(sequence, RandomStream(seed, "sides"))
        self._board = Board(sequence, DUEL, sides)  # Shared by both seats.
        self._seat = RandomStream(seed, "start").between(0, 1)  # Whose turn it is.
        self._began_at = 0  # The play time at which that turn began.
        self._mismatched: tuple[int, ...] = ()  # The last turn's cards, while they stay in view.

    @classmethod
    def default_seconds(cls, players: int, cards: int) -> int:
        """Give the longest limit, so that play can go on until the board is cleared."""
        return MAX_SECONDS

    def click(self, click: Input, now: int) -> bool:
        """Turn a card for the seat whose turn it is. The last turn's mismatched cards then turn down."""
        if click.act is not Act.FLIP or click.generation != 0 or not self._is_in_turn(click, now):
            return False
        seat, card, first = self._seat, click.target, self._board.open[self._seat]
        turn = self.flip(self._board, card, seat, now)
        if turn is FlipResult.NOTHING:
            return False
        self._mismatched = (first, card) if turn is FlipResult.MISMATCH and first is not None else ()
        if turn is FlipResult.MISMATCH:
            self._pass_turn(now)
        elif turn is FlipResult.PAIR:
            self._began_at = now
        return True

    def _is_in_turn(self, click: Input, now: int) -> bool:
        """Tell whether a click is by the player in turn. With one mouse, all but a double click are."""
        if self.settings.venue is not Venue.TOGETHER:
            return click.seat == self._seat
        return click.target not in self._mismatched or now >= self._began_at + DOUBLE_CLICK_TICKS

    def _pass_turn(self, now: int) -> None:
        """Begin the other seat's turn."""
        self._board.release(self._seat)
        self._seat, self._began_at = 1 - self._seat, now

    @property
    def _hide_at(self) -> int:
        """The play time at which a mismatch turns down."""
        return self._began_at + MISMATCH_SHOWN_TICKS if self._mismatched else NEVER

    @property
    def _pass_at(self) -> int:
        """The play time at which the turn runs out."""
        has_clock = self.settings.venue is Venue.NETWORK and not self.settings.untimed_turns
        return self._began_at + TURN_TICKS if has_clock else NEVER

    def advance(self, now: int) -> News:
        """Turn down a mismatch that has been seen, or pass a turn that has run out."""
        if now >= self._hide_at:
            self._mismatched = ()
        elif now >= self._pass_at:
            self._pass_turn(now)
        else:
            return News.NONE
        return News.CHANGE

    def quiet_ticks(self, now: int) -> int:
        """Count the ticks until a mismatch turns down, or the turn runs out."""
        return min(self._hide_at, self._pass_at) - now - 1

    def is_cleared(self, now: int) -> bool:
        """Tell whether every pair is taken."""
        return self._board.cleared

    def turn(self) -> TurnView:
        """Say whose turn it is, and until when."""
        return TurnView(self._seat, None if self._pass_at == NEVER else self._pass_at, self._mismatched)

    def boards(self, viewer: int | None) -> tuple[BoardView, ...]:
        """Give the shared board. Everyone sees every face that is up."""
        board = self._board
        faces = board.faces_up() | {card: board.turned[card] for card in self._mismatched}
        up = tuple(
            CardUp(card, face, board.matched.get(card), board.sides[card]) for card, face in faces.items()
        )
        return (BoardView(0, up, tuple(board.open)),)
