"""On a server, with no seat yet: who is waiting, and a quick match."""

from functools import partial
from time import perf_counter

from fruitflip_client.window import theme
from fruitflip_client.window.kit.canvas import Canvas
from fruitflip_client.window.kit.geometry import Rect
from fruitflip_client.window.screens.base import button_row, draw_frame, draw_sheet
from fruitflip_client.window.screens.invite import InvitingScreen
from fruitflip_client.window.screens.picker import draw_board_sizes, draw_lengths, draw_mode_chips
from fruitflip_client.wording import describe
from fruitflip_shared.protocol.downward import Vacancy
from fruitflip_shared.protocol.upward import Join
from fruitflip_shared.settings import DUEL

WAITING, QUICK = Rect(60, 110, 1000, 400).columns(2, theme.MARGIN)
INVITE = Rect(260, 574, 600, theme.BUTTON_HEIGHT)
TITLE_DOWN = 42
FIRST_ROW_DOWN = 80
SHOWN_ROOMS = 5
PLAY_WIDTH = 110


class LobbyScreen(InvitingScreen):
    """Two sheets, side by side."""

    def draw(self, canvas: Canvas) -> None:
        """Draw those who wait, the quick match, and the server's address."""
        draw_frame(canvas)
        rooms = self.session.vacancies.rooms if self.session.vacancies else ()
        self._draw_waiting(canvas, rooms)
        self._draw_quick_match(canvas, primary=not rooms)
        canvas.text("Friends join this server with:", INVITE.top_middle(-theme.MARGIN), colour=theme.MUTED)
        self.draw_invite(canvas, INVITE, None)

    def _ask(self, request: Join) -> None:
        """Ask for a seat."""
        self.session.ask(request, perf_counter())

    def _draw_waiting(self, canvas: Canvas, rooms: tuple[Vacancy, ...]) -> None:
        """List the oldest rooms that have a free seat."""
        row = _draw_titled(canvas, WAITING, "Waiting to play")._replace(height=theme.BUTTON_HEIGHT)
        if not rooms:
            canvas.text("Nobody yet. Start a quick match.", WAITING.centre, colour=theme.MUTED)
        for index, room in enumerate(rooms[:SHOWN_ROOMS]):
            rect = row.below(index, theme.GAP / 2)
            width = rect.width - PLAY_WIDTH - theme.GAP
            canvas.text(
                room.player.name, (rect.x, rect.y + theme.GAP), theme.LABEL, anchor="left", width=width
            )
            canvas.text(
                describe(room.settings), (rect.x, rect.y + 3 * theme.GAP), theme.SMALL, theme.MUTED, "left"
            )
            button = rect._replace(x=rect.right - PLAY_WIDTH, width=PLAY_WIDTH)
            self.controls.button(canvas, button, "Play", partial(self._ask, Join(code=room.code)), index == 0)

    def _draw_quick_match(self, canvas: Canvas, primary: bool) -> None:
        """Offer to be paired with whoever asks for the same."""
        row = _draw_titled(canvas, QUICK, "Quick match")
        for index, draw in enumerate((draw_mode_chips, draw_lengths, draw_board_sizes)):
            draw(canvas, self.context, row.below(index, theme.MARGIN))
        start = partial(self._ask, Join(self.shell.choice.wish(DUEL)))
        self.controls.button(canvas, button_row(QUICK, 1)[0], "Find an opponent", start, primary)


def _draw_titled(canvas: Canvas, sheet: Rect, title: str) -> Rect:
    """Draw a sheet with a title, and give the place of its first row."""
    draw_sheet(canvas, sheet)
    canvas.text(title, sheet.top_middle(TITLE_DOWN), theme.HEADING)
    return sheet.grown(-theme.MARGIN)._replace(y=sheet.y + FIRST_ROW_DOWN, height=theme.CHIP_HEIGHT)
