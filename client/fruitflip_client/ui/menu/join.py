"""Joining: the games found on the network, the recent ones, and a field for an invite."""

from functools import partial

from fruitflip_client.files.recent import recent_servers
from fruitflip_client.network.discovery import ServerBrowser
from fruitflip_client.ui.screen.base import Context, Screen
from fruitflip_client.ui.screen.lists import Entry, Pager
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.sheets import draw_sheet, draw_titled
from fruitflip_client.ui.widgets.text_field import TextField
from fruitflip_shared.protocol.address import MAX_URL_LETTERS, KnownServer
from fruitflip_shared.system.paths import discovery_is_on

FOUND, RECENT = Rect(60, 96, 1000, 330).columns(2, theme.MARGIN)
TYPED = Rect(60, 450, 1000, 176)
FIELD = Rect(TYPED.x + theme.MARGIN, TYPED.y + 64, 660, theme.BUTTON_HEIGHT)
BUTTON = Rect(FIELD.right + theme.GAP, FIELD.y, TYPED.right - FIELD.right - 3 * theme.GAP, FIELD.height)
PROMPT_DOWN = 34
NOTE_DOWN = 144
NOTE = "Leave it empty to join a game on this computer."
LOOKING = "Looking… A game appears here when someone on this Wi-Fi chooses Host."
NOT_LOOKING = "Looking for games is switched off on this computer."


class JoinScreen(Screen):
    """The Join screen. It looks for games only while it is showing."""

    def __init__(self, context: Context) -> None:
        """Start looking, with whatever was typed last in the field."""
        super().__init__(context)
        hint = "such as 192.168.1.20#K7XQ2M"
        # The field for an invite.
        self.field = self._typed = TextField(FIELD, MAX_URL_LETTERS, self.app.connection.typed_invite, hint)
        self._error = ""  # What is wrong with the typed invite.
        self._browser = ServerBrowser()  # Browses the network.
        self._found = self._browser.found  # The servers found, as last drawn.
        self._recent = recent_servers()  # The recent servers, newest first.
        self._pagers = Pager(self.controls), Pager(self.controls)  # For the found and the recent.

    def update(self, seconds: float, now: float) -> None:
        """Draw again when a game comes or goes."""
        self.is_animated, self._found = self._found is not self._browser.found, self._browser.found

    def close(self) -> None:
        """Stop looking."""
        self._browser.stop()

    def draw(self, canvas: Canvas) -> None:
        """Draw the two lists, and the field under them."""
        self.draw_frame(canvas)
        found, recent = list(map(self._entry, self._found.values())), list(map(self._entry, self._recent))
        nothing = LOOKING if discovery_is_on() else NOT_LOOKING
        self._pagers[0].draw(canvas, draw_titled(canvas, FOUND, "Games on this network"), found, nothing)
        self._pagers[1].draw(
            canvas, draw_titled(canvas, RECENT, "Recent"), recent, "Games that you join are kept here."
        )
        self._draw_typed(canvas)

    def _entry(self, known: KnownServer) -> Entry:
        """Offer a server."""
        return Entry(
            known.title or "A game",
            known.address.invite,
            "Join",
            partial(self.app.connection.join, known.address, None),
        )

    def _draw_typed(self, canvas: Canvas) -> None:
        """Draw the field, its buttons and its note."""
        draw_sheet(canvas, TYPED)
        canvas.text(
            "Or type or paste the host's invite or code", TYPED.top_middle(PROMPT_DOWN), theme.HEADING
        )
        self.draw_field(canvas)
        colour = theme.CORAL if self._error else theme.MUTED
        canvas.text(self._error or NOTE, TYPED.top_middle(NOTE_DOWN), theme.SMALL, colour)
        self.controls.button(canvas, BUTTON, "Join", self.submit, primary=True)

    def submit(self) -> None:
        """Join, or say what is wrong with the address."""
        try:
            self.app.connection.join_invite(
                self._typed.text, [known.address for known in self._found.values()]
            )
        except ValueError as error:
            self._error = str(error)
