"""What a bot remembers of a board, and which card it would turn next."""

from random import Random

from fruitflip_shared.game.snapshot import BoardView
from fruitflip_shared.game.ticks import TICKS_PER_SECOND


class Recall:
    """Faces seen on one board, each forgotten after a random time."""

    def __init__(self, seat: int, cards: int, memory_seconds: float, random: Random) -> None:
        """Create an empty memory of a board."""
        self._seat = seat  # The bot's seat.
        self._cards = cards  # The size of the board.
        self._memory_ticks = memory_seconds * TICKS_PER_SECOND  # How long a face is remembered, on average.
        self._random = random  # The bot's random numbers.
        self._faces: dict[int, tuple[int, float]] = {}  # By card: its face, and when it will be forgotten.
        self.board = BoardView(0, (), (None,) * (seat + 1))  # The board as the bot last saw it.

    def notice(self, board: BoardView, now: int) -> None:
        """Look at the board. A memory starts to fade when its card turns down."""
        if board.deal != self.board.deal:
            self._faces.clear()
        elif board.open != self.board.open or len(board.up) < len(self.board.up):
            for card, face in self._held().items():
                self._faces[card] = (face, now + self._random.expovariate(1) * self._memory_ticks)
        self.board = board

    def _held(self) -> dict[int, int]:
        """Give the faces of the open cards."""
        return {up.card: up.face for up in self.board.up if up.taker is None}

    def _known(self, now: int) -> dict[int, int]:
        """Give the faces of the unmatched cards that are face up or remembered."""
        up = {up.card for up in self.board.up}
        minded = {card: face for card, (face, until) in self._faces.items() if now < until and card not in up}
        return minded | self._held()

    def _clickable(self, now: int) -> list[int]:
        """List the cards that are not matched, not held by the bot, and not shielded by the other player."""
        barred = {up.card for up in self.board.up if up.taker is not None} | {self.board.open[self._seat]}
        barred |= {
            shield.card for shield in self.board.shields if shield.finder != self._seat and now < shield.until
        }
        return [card for card in range(self._cards) if card not in barred]

    def sure_card(self, now: int, can_switch: bool = True) -> int | None:
        """Give the twin of the open card. Otherwise, if the bot can switch, give a card of a known pair."""
        known, held = self._known(now), self.board.open[self._seat]
        faces = {card: known[card] for card in self._clickable(now) if card in known}
        if held in known:
            twins = [card for card, face in known.items() if face == known[held] and card != held]
            if twins or not can_switch:
                return next(iter(twins), None)
        seen = list(faces.values())
        return next((card for card, face in faces.items() if seen.count(face) > 1), None)

    def new_card(self, now: int) -> int | None:
        """Give a card whose face is not known, if there is one."""
        known = self._known(now)
        unknown = [card for card in self._clickable(now) if card not in known]
        return self._random.choice(unknown) if unknown else None
