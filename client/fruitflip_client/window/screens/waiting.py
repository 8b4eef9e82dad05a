"""In a room, with the other seat free."""

from time import perf_counter

from fruitflip_client.window import theme
from fruitflip_client.window.kit.canvas import Canvas
from fruitflip_client.window.kit.geometry import Rect
from fruitflip_client.window.screens.base import button_row, draw_frame, draw_sheet
from fruitflip_client.window.screens.invite import InvitingScreen
from fruitflip_client.window.theme import STAGE
from fruitflip_client.window.views.ornaments import draw_juggling
from fruitflip_client.wording import describe

SHEET = Rect.around(STAGE.centre, 680, 460)
INVITE = Rect(SHEET.x + theme.MARGIN, SHEET.y + 296, SHEET.width - 2 * theme.MARGIN, theme.BUTTON_HEIGHT)
FRUIT_DOWN = 100
TITLE_DOWN = 168
SETTINGS_DOWN = 208
PROMPT_DOWN = 270


class WaitingScreen(InvitingScreen):
    """Shows the invite until someone takes it."""

    is_animated = True

    def draw(self, canvas: Canvas) -> None:
        """Draw the sheet."""
        room = self.session.room
        assert room is not None
        others = [one.player.name for seat, one in enumerate(room.occupants) if one and seat != room.seat]
        draw_frame(canvas)
        draw_sheet(canvas, SHEET)
        draw_juggling(canvas, SHEET.top_middle(FRUIT_DOWN), perf_counter())
        title = f"Waiting for {others[0] if others else 'an opponent'}"
        canvas.text(title, SHEET.top_middle(TITLE_DOWN), theme.FIGURE, width=INVITE.width)
        canvas.text(describe(room.settings), SHEET.top_middle(SETTINGS_DOWN), colour=theme.MUTED)
        canvas.text("Your friend chooses Join, and enters this invite:", SHEET.top_middle(PROMPT_DOWN))
        self.draw_invite(canvas, INVITE, room.code)
        self.controls.button(canvas, button_row(SHEET, 1)[0], "Back to the menu", self.back)
