"""Joining: the games found on the network, the recent ones, and a field for an invite."""

from functools import partial

from fruitflip_client.files.recent import recent_servers
from fruitflip_client.network.discovery import ServerBrowser
from fruitflip_client.ui.screen.base import Context, Screen
from fruitflip_client.ui.screen.lists import Entry, draw_list
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.sheets import draw_sheet, draw_titled
from fruitflip_client.ui.widgets.text_field import TextField
from fruitflip_shared.protocol.address import MAX_URL_LETTERS, KnownServer
from fruitflip_shared.system.paths import discovery_is_on
from fruitflip_shared.text.catalogue import tr

FOUND, RECENT = Rect(60, 96, 1000, 330).columns(2, theme.MARGIN)
TYPED = Rect(60, 450, 1000, 176)
FIELD = Rect(TYPED.x + theme.MARGIN, TYPED.y + 64, 660, theme.BUTTON_HEIGHT)
BUTTON = Rect(FIELD.right + theme.GAP, FIELD.y, TYPED.right - FIELD.right - 3 * theme.GAP, FIELD.height)
PROMPT_DOWN = 34
NOTE_DOWN = 144
EXAMPLE_INVITE = "192.168.1.20#K7XQ2M"


class JoinScreen(Screen):
    """The Join screen. It looks for games on the network only while it is showing."""

    def __init__(self, context: Context) -> None:
        """Make the screen and start looking for games. The field keeps the invite that was typed last."""
        super().__init__(context)
        hint = tr("join.example", invite=EXAMPLE_INVITE)
        # The field for an invite.
        self.field = self._typed = TextField(FIELD, MAX_URL_LETTERS, self.app.connection.typed_invite, hint)
        self._error = ""  # What is wrong with the typed invite.
        self._browser = ServerBrowser()  # Looks for games on the network.
        self._found = self._browser.found  # The servers found, as last drawn.
        self._recent = recent_servers()  # The recent servers, newest first.

    def update(self, seconds: float, now: float) -> None:
        """Ask to be drawn again when a game appears on the network, or disappears."""
        self.is_animated, self._found = self._found is not self._browser.found, self._browser.found

    def close(self) -> None:
        """Stop looking for games."""
        self._browser.stop()

    def draw(self, canvas: Canvas) -> None:
        """Draw the two lists, and the field under them."""
        self.draw_frame(canvas)
        found = draw_titled(canvas, FOUND, tr("join.found"))
        recent = draw_titled(canvas, RECENT, tr("join.recent"))
        nothing = tr("join.looking" if discovery_is_on() else "join.not-looking")
        draw_list(canvas, self, found, list(self._found.values()), nothing, self._entry)
        draw_list(canvas, self, recent, self._recent, tr("join.no-recent"), self._entry)
        self._draw_typed(canvas)

    def _entry(self, known: KnownServer) -> Entry:
        """Make the row that joins a server."""
        return Entry(
            known.title or tr("join.unnamed"),
            known.address.invite,
            tr("button.join"),
            partial(self.app.connection.join, known.address, None),
        )

    def _draw_typed(self, canvas: Canvas) -> None:
        """Draw the field for an invite, with its button and its note."""
        draw_sheet(canvas, TYPED)
        canvas.text(
            tr("join.prompt"), TYPED.top_middle(PROMPT_DOWN), theme.HEADING, width=TYPED.width - theme.MARGIN
        )
        self.draw_field(canvas)
        colour = theme.CORAL if self._error else theme.MUTED
        canvas.text(
            self._error or tr("join.note"),
            TYPED.top_middle(NOTE_DOWN),
            theme.SMALL,
            colour,
            width=TYPED.width - theme.MARGIN,
        )
        self.controls.button(canvas, BUTTON, tr("button.join"), self.submit, primary=True)

    def submit(self) -> None:
        """Join the typed invite, or say what is wrong with it."""
        try:
            self.app.connection.join_invite(
                self._typed.text, [known.address for known in self._found.values()]
            )
        except ValueError as error:
            self._error = str(error)
