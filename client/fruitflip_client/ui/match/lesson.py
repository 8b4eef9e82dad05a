"""How a mode is played: the game playing itself, beside a few short sentences."""

from functools import partial

from fruitflip_client.ui.screen.base import Context, Screen
from fruitflip_client.ui.views.lessons import STEP_SECONDS, Demonstration, step_at, steps_of
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.sheets import draw_sheet
from fruitflip_shared.text.catalogue import tr

SHEET = Rect(60, 96, 1000, 536)
TITLE_DOWN = 42
GOAL_DOWN = 84
PICTURE = Rect(84, 216, 560, 392)
FIRST_STEP = Rect(660, 216, 376, 60)
STEP_GAP = 4
NUMBER_ROOM = 46
BUTTON = Rect(660, 552, 376, 60)


class LessonScreen(Screen):
    """The "How to play" screen, shown before the first match of each mode and from the menu."""

    is_animated = True

    def __init__(self, context: Context) -> None:
        """Create the screen, with the lesson at its first step."""
        super().__init__(context)
        assert self.app.navigation.lesson is not None
        self._lesson = self.app.navigation.lesson  # The mode, and what to do after its lesson.
        self._steps = steps_of(self._lesson.mode, self.app.selection.gentle)  # The steps of the lesson.
        self._demonstration = Demonstration(self._steps, PICTURE, self.app.decks.deck)  # The moving picture.
        self._seconds = 0.0  # How long the lesson has played.

    def update(self, seconds: float, now: float) -> None:
        """Move the lesson forward by one frame."""
        self._seconds += seconds

    def draw(self, canvas: Canvas) -> None:
        """Draw the picture, and every step's sentence. The current step is highlighted."""
        self.draw_frame(canvas)
        draw_sheet(canvas, SHEET)
        mode = self._lesson.mode
        canvas.text(
            tr("lesson.title", mode=tr(f"mode.{mode}")),
            SHEET.top_middle(TITLE_DOWN),
            theme.FIGURE,
            width=SHEET.width - theme.MARGIN,
        )
        canvas.text(
            tr(f"mode-goal.{mode}"),
            SHEET.top_middle(GOAL_DOWN),
            theme.LABEL,
            theme.GOLD,
            width=SHEET.width - theme.MARGIN,
        )
        for index in range(len(self._steps)):
            self._draw_step(canvas, index)
        finish = partial(self.app.finish_lesson, self._lesson)
        self.controls.button(canvas, BUTTON, tr("lesson.got-it"), finish, primary=True)
        self._demonstration.draw(canvas, self._seconds, self.app.preferences.reduced_motion)

    def _draw_step(self, canvas: Canvas, index: int) -> None:
        """Draw a numbered sentence. A click on it shows that step again."""
        steps, row = self._steps, FIRST_STEP.below(index, STEP_GAP)
        self.controls.pointer_area(
            row, partial(setattr, self, "_seconds", index * STEP_SECONDS), str(index + 1)
        )
        is_now = index == step_at(steps, self._seconds)
        colour = theme.INK if is_now else theme.CREAM
        canvas.panel(row, theme.MINT if is_now else theme.RAISED)
        canvas.text(str(index + 1), (row.x + NUMBER_ROOM / 2, row.centre[1]), theme.HEADING, colour)
        words = row._replace(x=row.x + NUMBER_ROOM, width=row.width - NUMBER_ROOM - theme.GAP)
        canvas.label(steps[index].caption, words, theme.BODY, colour, "left")

    def back(self) -> None:
        """Go back, without starting anything. The lesson still counts as seen."""
        self.app.finish_lesson(self._lesson._replace(then=lambda: None))
