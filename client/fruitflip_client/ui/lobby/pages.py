"""A server's lobby: the base class of its pages, and the pages for inviting and for a room's code."""

from fruitflip_client.ui.screen.arrivals import REFRESH_SECONDS
from fruitflip_client.ui.screen.base import Context, Screen
from fruitflip_client.ui.screen.invite import draw_invites
from fruitflip_client.ui.state.navigation import LobbyPage
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.sheets import button_row, draw_titled
from fruitflip_client.ui.widgets.text_field import TextField
from fruitflip_client.ui.widgets.theme import STAGE
from fruitflip_shared.protocol.address import read_code
from fruitflip_shared.protocol.client_messages import MAX_CODE_LETTERS, Join, Watch
from fruitflip_shared.text.catalogue import tr

HEADING_CENTRE = STAGE.top_middle(108)
TO_LOBBY = Rect(theme.MARGIN, 86, 180, 42)
PAGE = Rect(theme.MARGIN, 142, 1072, 496)
NARROW_PAGE = PAGE._replace(x=210, width=700)
CODE_SHEET = Rect.around(STAGE.centre, 480, 236)
CODE_FIELD = CODE_SHEET.grown(-theme.MARGIN)._replace(y=CODE_SHEET.y + 76, height=theme.BUTTON_HEIGHT)


class LobbyScreen(Screen):
    """The base class of the pages that the lobby's menu leads to."""

    def draw_heading(self, canvas: Canvas, is_lobby_next: bool = False) -> None:
        """Draw the frame, the page's name, and the way to the lobby's first page."""
        self.draw_frame(canvas)
        canvas.text(
            tr(f"tab.{self.app.navigation.lobby_page}"),
            HEADING_CENTRE,
            theme.FIGURE,
            theme.INK,
            width=theme.LINE_WIDTH,
        )
        self.controls.button(canvas, TO_LOBBY, tr("button.lobby"), self.back, primary=is_lobby_next)

    def back(self) -> None:
        """Go to the lobby's first page."""
        self.app.navigation.show_lobby_page(LobbyPage.PLAY)


class InviteScreen(LobbyScreen):
    """The page with the addresses by which others can join."""

    redraw_seconds = REFRESH_SECONDS

    def draw(self, canvas: Canvas) -> None:
        """Draw the invites."""
        self.draw_heading(canvas, is_lobby_next=True)
        draw_invites(canvas, self, draw_titled(canvas, NARROW_PAGE, tr("invite.to-server")), None)


class CodeScreen(LobbyScreen):
    """The page for joining or watching a room by its code."""

    def __init__(self, context: Context) -> None:
        """Make the page, with an empty field."""
        super().__init__(context)
        self.field = self._code = TextField(CODE_FIELD, MAX_CODE_LETTERS)  # The typed code.

    def draw(self, canvas: Canvas) -> None:
        """Draw the field over its two buttons."""
        self.draw_heading(canvas)
        draw_titled(canvas, CODE_SHEET, tr("lobby.room-code"))
        self.draw_field(canvas)
        watch, enter = button_row(CODE_SHEET, 2)
        self.controls.button(canvas, watch, tr("button.watch"), lambda: self.submit(watching=True))
        self.controls.button(canvas, enter, tr("button.join"), self.submit, primary=True)

    def submit(self, watching: bool = False) -> None:
        """Go to the room whose code was typed."""
        try:
            code = read_code(self._code.text)
        except ValueError as error:
            self.app.toasts.warn(str(error))
        else:
            self.ask(Watch(code) if watching else Join(code=code))

    def close(self) -> None:
        """Have the lobby open at its first page, when the player comes back from the room."""
        self.back()
