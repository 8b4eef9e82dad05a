"""Table: one board for both players, with no turns."""

from typing import NamedTuple

from fruitflip_shared.game.board import Board, FlipResult, deal, deal_sides
from fruitflip_shared.game.inputs import Act, Input
from fruitflip_shared.game.modes.base import Mode, News, Tally
from fruitflip_shared.game.rng import RandomStream
from fruitflip_shared.game.settings import DUEL, Settings
from fruitflip_shared.game.snapshot import BoardView, CardUp, ShieldView
from fruitflip_shared.game.ticks import NEVER, ticks_in

DEFAULT_SECONDS = 90
SHIELD_TICKS = ticks_in(1)
REDEAL_TICKS = ticks_in(1)


class Shield(NamedTuple):
    """A short time in which only its finder may take a card that has just been turned up."""

    finder: int
    """The seat that turned the card up."""
    until: int
    """The play time from which anyone may take the card."""
    held_then: tuple[int | None, ...]
    """Each seat's open card at the moment when the shielded card was turned up."""


class Table(Mode):
    """Pairs score and mismatches cost points, on one board that is dealt again whenever it is cleared."""

    name = "table"
    players = (DUEL,)
    has_board = True

    def __init__(self, settings: Settings, seed: bytes, tallies: list[Tally]) -> None:
        """Deal the first board."""
        super().__init__(settings, seed, tallies)
        self._draws = RandomStream(seed, "deal")  # For every deal of the match.
        self._side_draws = RandomStream(seed, "sides")  # For the sides of those deals.
        self._deal = 0  # How many boards came before the current board.
        self._board = self._new_board()  # Shared by every seat.
        self._shields: dict[int, Shield] = {}  # By card.
        self._redeal_at = NEVER  # The play time at which a cleared board is replaced.

    @classmethod
    def default_seconds(cls, players: int, cards: int) -> int:
        """Give enough time for a few boards."""
        return DEFAULT_SECONDS

    def click(self, click: Input, now: int) -> bool:
        """Turn a card of the present board, unless it is shielded from this seat."""
        card, seat, board = click.target, click.seat, self._board
        if click.act is not Act.FLIP or click.generation != self._deal or self._is_shielded(card, seat, now):
            return False
        was_up, held = board.is_up(card), tuple(board.open)
        turn = self.flip(board, card, seat, now)
        if turn in (FlipResult.OPENED, FlipResult.MISMATCH) and not was_up and self.settings.players == DUEL:
            self._shields[card] = Shield(seat, now + SHIELD_TICKS, held)
        if turn is FlipResult.PAIR and board.cleared:
            self._redeal_at = now + REDEAL_TICKS
        return turn is not FlipResult.NOTHING

    def _is_shielded(self, card: int, seat: int, now: int) -> bool:
        """Tell whether a seat is kept from a card. Its finder is not, nor a seat that held its twin first."""
        shield = self._shields.get(card)
        if shield is None or now >= shield.until or seat == shield.finder:
            return False
        held, faces = self._board.open[seat], self._board.turned
        return held is None or held != shield.held_then[seat] or faces[held] != faces[card]

    def advance(self, now: int) -> News:
        """Forget shields that have run out, and replace a cleared board when its time is up."""
        if self._shields:
            self._shields = {card: shield for card, shield in self._shields.items() if now < shield.until}
        if now != self._redeal_at:
            return News.NONE
        self._deal += 1
        self._board, self._shields, self._redeal_at = self._new_board(), {}, NEVER
        return News.CHANGE

    def quiet_ticks(self, now: int) -> int:
        """Count the ticks until a shield runs out, or the next board comes."""
        return min([self._redeal_at, *(shield.until for shield in self._shields.values())]) - now - 1

    def _new_board(self) -> Board:
        """Deal a board with a hand for every seat."""
        sequence = deal(self.settings.cards, self._draws)
        return Board(sequence, self.settings.players, deal_sides(sequence, self._side_draws))

    def boards(self, viewer: int | None) -> tuple[BoardView, ...]:
        """Give the shared board. Everyone sees every face that is up."""
        board = self._board
        up = tuple(
            CardUp(card, face, board.matched.get(card), board.sides[card])
            for card, face in board.faces_up().items()
        )
        shields = tuple(
            ShieldView(card, shield.finder, shield.until)
            for card, shield in self._shields.items()
            if card not in board.matched
        )
        return (BoardView(self._deal, up, tuple(board.open), shields),)
