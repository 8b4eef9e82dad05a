"""The base class of a mode's view: its boards, its field and its side panels."""

from typing import ClassVar

from fruitflip_client.ui.state.deck_choice import DeckChoice
from fruitflip_client.ui.state.preferences import Preferences
from fruitflip_client.ui.views.awards import Awards
from fruitflip_client.ui.views.board import BoardPanel
from fruitflip_client.ui.views.countdown import Go, count_centre
from fruitflip_client.ui.views.effects import Effects, SentenceTag
from fruitflip_client.ui.views.field import FieldPanel
from fruitflip_client.ui.views.header import TIME_BAR
from fruitflip_client.ui.views.lessons import steps_of
from fruitflip_client.ui.views.scene import Scene
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Point, Rect
from fruitflip_client.ui.widgets.theme import STAGE
from fruitflip_shared.game.prediction import Aim, CardAim, Prediction
from fruitflip_shared.game.settings import DUEL
from fruitflip_shared.game.snapshot import Phase, Snapshot
from fruitflip_shared.protocol.server_messages import Beaten, Started
from fruitflip_shared.text.catalogue import tr

MIDDLE_BOARD = Rect(204, 100, 712, 516)  # Leaves room for a panel on each side.
SHARED_BOARD = MIDDLE_BOARD._replace(x=188, width=744)  # Reaches right up to those panels.


class ModeView:
    """The drawing of one kind of mode. A subclass says where its board and its field are."""

    board_area: ClassVar[Rect | None] = None
    """The area for the cards, if the mode has a board."""
    field_area: ClassVar[Rect | None] = None
    """The area for the fruit, if the mode has a field."""
    banner_area: ClassVar[Rect] = STAGE
    """The area for a banner or the countdown. It is clear of the field, so that they hide no fruit."""

    def __init__(self, started: Started, preferences: Preferences, decks: DeckChoice) -> None:
        """Set up the boards and the field that the mode has."""
        self.started = started  # The players and the settings of the match.
        self.steps = steps_of(started.settings.mode, started.settings.gentle)  # The steps of its lesson.
        self._effects = effects = Effects(preferences)  # Drawn under the fruit and the cards in play.
        areas = self.board_areas()
        # Shows who has scored. A board with no field or second board beside it has a panel on each side.
        self._awards = awards = Awards(
            started, effects, has_sides=len(areas) == 1 and self.field_area is None
        )
        self._last: Snapshot | None = None  # The last snapshot, to tell what is new in the next.
        self.boards = [  # A player sees one board at most. A spectator of a race sees two.
            BoardPanel(started, area, effects, awards, index, decks) for index, area in enumerate(areas)
        ]
        # The field, if the mode has one.
        self.field = FieldPanel(started, self.field_area, effects, awards) if self.field_area else None

    @property
    def _panels(self) -> list[BoardPanel | FieldPanel]:
        """The boards and the field."""
        return [*self.boards] if self.field is None else [*self.boards, self.field]

    def board_areas(self) -> list[Rect]:
        """Give the area of each board that this viewer can see."""
        return [] if self.board_area is None else [self.board_area]

    def draw_sides(self, canvas: Canvas, scene: Scene) -> None:
        """Draw the side panels."""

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
            before, self._last = self._last, message
            if before is not None:
                self.show_changes(before, message)
        elif self.field is not None:
            self.field.beaten(message)

    def show_changes(self, before: Snapshot, now: Snapshot) -> None:
        """Show what is new in a snapshot, apart from cards and fruit: the start, and the time running out."""
        if (before.phase, now.phase) == (Phase.COUNTDOWN, Phase.PLAYING):
            self._effects.add(Go(count_centre(self.banner_area), theme.MINT))
        if before.played < self.started.settings.limit_ticks <= now.played:
            self._effects.add(SentenceTag(TIME_BAR.centre, theme.CORAL, tr("banner.time-up"), None))

    def celebrate(self, winner: int | None) -> None:
        """Crown the winner of a match for two, in the moment before its result appears."""
        if winner is not None and len(self.started.players) == DUEL:
            self._awards.crown(winner)

    def advance(self, seconds: float, prediction: Prediction) -> None:
        """Advance the animations by one frame, and show the penalties up to the predicted tick."""
        if self.field is not None:
            self.field.follow(prediction)
        self._effects.advance(seconds)
        for panel in self._panels:
            panel.advance(seconds)

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        """Draw the match in three layers, so that no effect hides a fruit or a card that is in play."""
        self.draw_sides(canvas, scene)
        for panel in self._panels:
            panel.draw_ground(canvas, scene)
        canvas.new_layer()
        if not scene.is_covered:
            self._effects.draw(canvas)
        canvas.new_layer()
        for panel in self._panels:
            panel.draw_pieces(canvas, scene)

    def draw_finished(self, canvas: Canvas, scene: Scene, area: Rect) -> None:
        """Draw the finished boards inside an area. A mode with no board draws its field instead."""
        for board, part in zip(self.boards, area.columns(len(self.boards) or 1, theme.MARGIN), strict=False):
            board.move_into(part)
        if not self.boards:
            self.draw_sides(canvas, scene)
        panels = self._panels[: len(self.boards) or 1]
        for panel in panels:
            panel.draw_ground(canvas, scene)
        canvas.new_layer()
        for panel in panels:
            panel.draw_pieces(canvas, scene)
        canvas.new_layer()
