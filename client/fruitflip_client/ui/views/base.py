"""The base class of a mode's view: its board and field, its side panels, and its score's breakdown."""

from typing import ClassVar, NamedTuple

from fruitflip_client.ui.state.deck_choice import DeckChoice
from fruitflip_client.ui.state.preferences import Preferences
from fruitflip_client.ui.views.board import BoardPanel
from fruitflip_client.ui.views.effects import Effects
from fruitflip_client.ui.views.field import FieldPanel
from fruitflip_client.ui.views.lessons import steps_of
from fruitflip_client.ui.views.scene import Scene
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Point, Rect
from fruitflip_client.wording import handicap_sign, signed
from fruitflip_shared.game.fruit import SPECIES
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.modes.base import earnings
from fruitflip_shared.game.prediction import Aim, CardAim, Prediction
from fruitflip_shared.game.settings import NO_HANDICAP, NO_HANDICAPS
from fruitflip_shared.game.snapshot import Scorecard, Snapshot
from fruitflip_shared.protocol.server_messages import Beaten, Started

MIDDLE_BOARD = Rect(204, 100, 712, 516)  # Leaves room for a panel on each side.
SHARED_BOARD = MIDDLE_BOARD._replace(x=188, width=744)  # Reaches right up to those panels.


class Line(NamedTuple):
    """One row of a result."""

    label: str
    """What was counted."""
    times: str
    """How many times it happened."""
    points: str
    """What they added to the score."""


class ModeView:
    """The drawing of one mode. A subclass says where its board and its field are."""

    blurb: ClassVar[str]
    """One sentence for the menu."""
    board_area: ClassVar[Rect | None] = None
    """The area for the cards, if the mode has a board."""
    field_area: ClassVar[Rect | None] = None
    """The area for the fruit, if the mode has a field."""

    def __init__(self, started: Started, preferences: Preferences, decks: DeckChoice) -> None:
        """Set up the boards and the field that the mode has."""
        self.started = started  # The players and the settings of the match.
        self.steps = steps_of(started.settings.mode, started.settings.gentle)  # The steps of its lesson.
        self._effects = effects = Effects(preferences)  # Drawn over the boards and the field.
        self.boards = [  # A player sees one board at most. A spectator of a race sees two.
            BoardPanel(started, area, effects, index, decks) for index, area in enumerate(self.board_areas())
        ]
        # The field, if the mode has one.
        self.field = FieldPanel(started, self.field_area, effects) if self.field_area else None

    @property
    def _panels(self) -> list[BoardPanel | FieldPanel]:
        """The boards and the field."""
        return [*self.boards] if self.field is None else [*self.boards, self.field]

    def board_areas(self) -> list[Rect]:
        """Give the area of each board that this viewer can see."""
        return [] if self.board_area is None else [self.board_area]

    @staticmethod
    def draw_emblem(canvas: Canvas, centre: Point) -> None:
        """Draw the mode's picture for the menu."""
        raise NotImplementedError

    def draw_sides(self, canvas: Canvas, scene: Scene) -> None:
        """Draw the side panels."""

    def breakdown(self, scorecard: Scorecard, played: int) -> list[Line]:
        """Say where a seat's score came from."""
        prices, priced = self.started.settings.prices, []
        if self.boards:
            priced += [
                ("Pairs", scorecard.pairs, prices.pair),
                ("Mismatches", scorecard.mismatches, prices.mismatch),
            ]
        if self.field is not None:
            names = (f"{species.name.capitalize()}s" for species in SPECIES)
            priced += zip(names, scorecard.hits, prices.fruits, strict=True)
            priced += [("Bounces", scorecard.bounces, prices.bounce)]
            priced += [("Collisions", scorecard.collisions, prices.collision)]
        return [Line(label, str(count), signed(count * price)) for label, count, price in priced]

    def adjustments(self, scorecard: Scorecard, seat: int) -> list[Line]:
        """Give the rows that follow the breakdown: the handicap, and any points that gentle play waived."""
        settings, lines = self.started.settings, []
        handicap, prices = settings.handicaps[seat], settings.prices
        if settings.handicaps != NO_HANDICAPS:
            lines.append(Line("Handicap", "", handicap_sign(handicap, settings) or "none"))
        if settings.gentle and self.boards and prices.mismatch and not MODES[settings.mode].scores_time:
            charged = (
                earnings(scorecard, prices) * handicap // NO_HANDICAP + scorecard.mismatches * prices.mismatch
            )
            lines.append(Line("Never below zero", "", signed(scorecard.score - charged)))
        return lines

    def aim(self, point: Point) -> Aim | None:
        """Give the card or the place in the field that a click at a point would hit."""
        card = self.boards[0].aim(point) if self.boards else None
        return self.field.aim(point) if card is None and self.field else card

    def clicked(self, aim: Aim, serial: int, scene: Scene) -> None:
        """Show the effect of a click at once, before the server has answered."""
        if isinstance(aim, CardAim):
            self.boards[0].clicked(aim, serial)
        elif self.field is not None:
            self.field.clicked(aim, scene)

    def receive(self, message: Snapshot | Beaten) -> None:
        """Pass a message from the server to the boards and the field."""
        if isinstance(message, Snapshot):
            for panel in self._panels:
                panel.receive(message)
        elif self.field is not None:
            self.field.beaten(message)

    def advance(self, seconds: float, prediction: Prediction) -> None:
        """Advance the animations by one frame, and show the penalties up to the predicted tick."""
        if self.field is not None:
            self.field.show_penalties(prediction)
        self._effects.advance(seconds)
        for panel in self._panels:
            panel.advance(seconds)

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        """Draw the side panels, the boards and the field, and the effects over them."""
        self.draw_sides(canvas, scene)
        for panel in self._panels:
            panel.draw(canvas, scene)
        canvas.new_layer()
        self._effects.draw(canvas)

    def draw_finished(self, canvas: Canvas, scene: Scene, area: Rect) -> None:
        """Draw the finished boards inside an area. A mode with no board draws its field instead."""
        for board, part in zip(self.boards, area.columns(len(self.boards) or 1, theme.MARGIN), strict=False):
            board.move_into(part)
            board.draw(canvas, scene)
        if self.field is not None and not self.boards:
            self.draw_sides(canvas, scene)
            self.field.draw(canvas, scene)
        canvas.new_layer()
