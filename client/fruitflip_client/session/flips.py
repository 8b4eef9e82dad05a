"""The animation of card flips. A flip starts on the click, and needs its face only at halfway."""

from dataclasses import dataclass

from fruitflip_shared.game.snapshot import CardUp

FLIP_SECONDS = 0.3
DOWN = 0.0
EDGE = 0.5
UP = 1.0


@dataclass(slots=True)
class Card:
    """One card on screen."""

    turn: float = DOWN
    """How far the card has turned: from DOWN, through EDGE, to UP."""
    face: int | None = None
    """The face that is drawn while the card is up."""
    side: int = 0
    """Which card of that face's pair it is, if the server said."""
    server_side: int = 0
    """The side that came with the last face that the server showed."""
    server_face: int | None = None
    """The face that the server shows now, or None if it has the card down."""
    pending_face: int | None = None
    """A face that was sent and not yet fully shown. It is shown even if the card has gone down since."""
    click: int | None = None
    """The serial of a click on the card, until the server answers the click."""

    def receive(self, up: CardUp | None, answered: int) -> None:
        """Take in what a snapshot says. A click that was answered with no face was refused, so turns back."""
        if up is not None and up.face != self.server_face:
            self.pending_face = up.face
        self.server_face, self.server_side = (None, self.server_side) if up is None else (up.face, up.side)
        if self.click is not None and self.click <= answered:
            self.click = None

    def advance(self, seconds: float) -> None:
        """Turn towards where the card should be."""
        wanted = self.server_face if self.pending_face is None else self.pending_face
        if self.turn <= EDGE:
            self.face, self.side = wanted, self.server_side
        if wanted is None:
            goal = DOWN if self.click is None else EDGE
        else:
            goal = UP if wanted == self.face else EDGE
        reach = seconds / FLIP_SECONDS
        self.turn = min(max(goal, self.turn - reach), self.turn + reach)
        if self.turn == UP and self.face == self.pending_face:
            self.pending_face = None
