"""The invites that this computer can give, in plain words."""

from functools import partial

from fruitflip_client.ui import theme
from fruitflip_client.ui.canvas import Canvas
from fruitflip_client.ui.geometry import Rect
from fruitflip_client.ui.screens.base import Screen
from fruitflip_client.ui.screens.lists import Entry, Pager
from fruitflip_shared.protocol.address import Address, read_address
from fruitflip_shared.protocol.constants import DEFAULT_PORT
from fruitflip_shared.system.child_process import Reach

LABELS = {
    Reach.HOME: "For friends on the same Wi-Fi or network",
    Reach.VPN: "For friends on your VPN, such as Tailscale",
    Reach.OTHER: "For friends who can reach this computer directly",
    Reach.LOOPBACK: "For another window on this computer",
}
PUBLIC = "For anyone: your public address"
SAME_ADDRESS = "For friends who can reach this server as you do"
NOBODY_CAME_SECONDS = 40
NOBODY_CAME = (
    "Nobody has arrived yet. A firewall on this computer may need to allow Python, "
    "and guest Wi-Fi often keeps computers apart."
)
ADVICE_SECONDS = 2  # How often a screen with invites looks whether the advice has changed.
ADVICE_HEIGHT = 96


class InviteList:
    """A list of invites, each with a Copy button, over any advice for the host."""

    def __init__(self, screen: Screen) -> None:
        """Start the wait for someone to arrive."""
        self._screen = screen  # The screen that shows the list.
        self._pager = Pager(screen.controls)  # For a computer with many addresses.
        self._copied = ""  # The invite that is on the clipboard.
        self._since = screen.now  # When it was first shown.

    def addresses(self) -> list[tuple[str, Address]]:
        """List the server's addresses, best first. A host connects on loopback, so their server is asked."""
        app = self._screen.app
        if not app.connection.is_hosting_here or app.connection.hosted is None:
            return [(SAME_ADDRESS, read_address(self._screen.session.url))]
        public = [] if app.launch.public_url is None else [(PUBLIC, app.launch.public_url)]
        return public + [(LABELS[reach], address) for reach, address in app.connection.hosted.ways_in]

    def advice(self) -> str:
        """Give whatever the host should know by now."""
        app, advice = self._screen.app, []
        if (
            not app.connection.is_hosting_here
            or app.connection.hosted is None
            or app.connection.hosted.address is None
        ):
            return ""
        port = app.connection.hosted.address.port
        if app.launch.port is None and port != DEFAULT_PORT:
            advice.append(f"The usual port, {DEFAULT_PORT}, was taken, so this game is on {port}.")
        if not app.connection.guests and self._screen.now - self._since > NOBODY_CAME_SECONDS:
            advice.append(NOBODY_CAME)
        return " ".join(advice)

    def draw(self, canvas: Canvas, area: Rect, code: str | None) -> None:
        """Draw the invites to a room, or with no code to the lobby."""
        invites = [(address._replace(code=code).invite, label) for label, address in self.addresses()]
        entries = [
            Entry(
                invite,
                label,
                "Copied" if invite == self._copied else "Copy",
                partial(self._copy, invite),
                not index,
            )
            for index, (invite, label) in enumerate(invites)
        ]
        rows = area._replace(height=area.height - ADVICE_HEIGHT)
        self._pager.draw(canvas, rows, entries, "")
        canvas.paragraph(
            self.advice(), rows.top_middle(rows.height + theme.MARGIN), area.width, theme.SMALL, theme.GOLD
        )

    def _copy(self, invite: str) -> None:
        """Put an invite on the clipboard."""
        self._screen.app.devices.copy(invite)
        self._copied = invite
