"""The invites that this computer can give, in plain words."""

from functools import partial

from fruitflip_client.ui import theme
from fruitflip_client.ui.canvas import Canvas
from fruitflip_client.ui.geometry import Rect
from fruitflip_client.ui.screens.base import Screen
from fruitflip_client.ui.screens.lists import Entry, Pager
from fruitflip_shared.protocol.address import Address, read_address
from fruitflip_shared.protocol.constants import DEFAULT_PORT
from fruitflip_shared.protocol.features import GUESTS
from fruitflip_shared.qr import qr_png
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
QR_SIZE = 164
QR_ADVICE = "Scan this with a phone, or open the link in any browser. There is nothing to install."


class InviteList:
    """A list of invites, each with a Copy button, under the QR code of the best or the last copied."""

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
        return public + [(LABELS[reach], address) for reach, address in app.connection.hosted.addresses]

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
        invites = [(address._replace(code=code).link, label) for label, address in self.addresses()]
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
        rows = area
        if invites and self.has_guests:
            self._draw_qr_code(canvas, area._replace(height=QR_SIZE), self._copied or invites[0][0])
            rows = area._replace(y=area.y + QR_SIZE + theme.GAP, height=area.height - QR_SIZE - theme.GAP)
        self._pager.draw(canvas, rows, entries, "")

    @property
    def has_guests(self) -> bool:
        """Whether the server lets browsers in."""
        return GUESTS in self._screen.session.features

    def _draw_qr_code(self, canvas: Canvas, area: Rect, link: str) -> None:
        """Draw a link's QR code, and beside it what to do with it, or any advice for the host."""
        canvas.picture(qr_png(link), area._replace(width=QR_SIZE))
        beside = area._replace(x=area.x + QR_SIZE + theme.GAP, width=area.width - QR_SIZE - theme.GAP)
        advice = self.advice()
        text, style, colour = (
            (advice, theme.SMALL, theme.GOLD) if advice else (QR_ADVICE, theme.BODY, theme.CREAM)
        )
        top = (beside.height - canvas.height_of(text, beside.width, style) + style.size) / 2
        canvas.paragraph(text, beside.top_middle(top), beside.width, style, colour)

    def _copy(self, invite: str) -> None:
        """Put an invite on the clipboard."""
        self._screen.app.devices.copy(invite)
        self._copied = invite
