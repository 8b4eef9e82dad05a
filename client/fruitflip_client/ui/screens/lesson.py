"""How a mode is played, in a few pictures."""

from functools import partial

from fruitflip_client.ui import theme
from fruitflip_client.ui.canvas import Canvas
from fruitflip_client.ui.geometry import Rect
from fruitflip_client.ui.screens.base import Screen, button_row, draw_frame, draw_sheet
from fruitflip_client.ui.theme import STAGE
from fruitflip_client.ui.views import VIEWS

STEP_WIDTH = 310
SHEET_HEIGHT = 480
TITLE_DOWN = 50
GOAL_DOWN = 94
PICTURE_DOWN = 206
CAPTION_DOWN = 304


class LessonScreen(Screen):
    """The "How to play" screen, shown before the first match of each mode and from the menu."""

    def draw(self, canvas: Canvas) -> None:
        """Draw the steps side by side."""
        lesson = self.app.navigation.lesson
        assert lesson is not None
        view = VIEWS[lesson.mode]
        sheet = Rect.around(STAGE.centre, len(view.steps) * STEP_WIDTH + 2 * theme.MARGIN, SHEET_HEIGHT)
        draw_frame(canvas, {"Enter": "continue", "Esc": "back", "Q": "quit"})
        draw_sheet(canvas, sheet)
        canvas.text(f"How to play {lesson.mode.capitalize()}", sheet.top_middle(TITLE_DOWN), theme.FIGURE)
        canvas.text(view.goal, sheet.top_middle(GOAL_DOWN), colour=theme.GOLD)
        columns = sheet._replace(x=sheet.x + theme.MARGIN, width=sheet.width - 2 * theme.MARGIN).columns(
            len(view.steps), theme.MARGIN
        )
        for step, column in zip(view.steps, columns, strict=True):
            step.draw(canvas, column.top_middle(PICTURE_DOWN))
            canvas.paragraph(step.caption, column.top_middle(CAPTION_DOWN), column.width - theme.MARGIN)
        self.controls.button(
            canvas, button_row(sheet, 1)[0], "Got it", partial(self.app.finish_lesson, lesson), primary=True
        )

    def back(self) -> None:
        """Go back, without starting anything."""
        self.app.navigation.show_lesson(None)
