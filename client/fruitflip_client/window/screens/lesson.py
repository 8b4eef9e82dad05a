"""How a mode is played, in a few pictures."""

from fruitflip_client.window import theme
from fruitflip_client.window.kit.canvas import Canvas
from fruitflip_client.window.kit.geometry import Rect
from fruitflip_client.window.screens.base import Screen, button_row, draw_frame, draw_sheet
from fruitflip_client.window.theme import STAGE
from fruitflip_client.window.views import VIEWS

STEP_WIDTH = 310
SHEET_HEIGHT = 480
TITLE_DOWN = 50
GOAL_DOWN = 94
PICTURE_DOWN = 206
CAPTION_DOWN = 304


class LessonScreen(Screen):
    """Shown before the first match of each mode, and from the menu."""

    def draw(self, canvas: Canvas) -> None:
        """Draw the steps side by side."""
        lesson = self.shell.lesson
        assert lesson is not None
        view = VIEWS[lesson.mode]
        sheet = Rect.around(STAGE.centre, len(view.steps) * STEP_WIDTH + 2 * theme.MARGIN, SHEET_HEIGHT)
        draw_frame(canvas, {"Enter": "go on", "Esc": "back", "Q": "quit"})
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
            canvas, button_row(sheet, 1)[0], "Got it", self.shell.finish_lesson, primary=True
        )

    def back(self) -> None:
        """Go back, without starting anything."""
        self.shell.lesson = None
