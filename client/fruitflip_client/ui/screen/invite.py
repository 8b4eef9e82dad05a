"""The invites that this computer can give, in plain words."""

from functools import partial

from fruitflip_client.ui.screen.arrivals import Arrivals
from fruitflip_client.ui.screen.base import Screen
from fruitflip_client.ui.screen.lists import Entry, Pager
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_shared.protocol.address import Address, read_address
from fruitflip_shared.protocol.constants import DEFAULT_PORT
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
QR_SIZE = 164
ARRIVALS_DOWN = 126
QR_ADVICE = "Scan this with a phone, or open the link in any browser. There is nothing to install."


def invite_addresses(screen: Screen) -> list[tuple[str, Address]]:
    """List the server's addresses, best first, each after whom it is for."""
    hosted, public_url = screen.app.connection.hosted_here, screen.app.launch.public_url
    if hosted is None:
        return [(SAME_ADDRESS, read_address(screen.session.url))]
    public = [] if public_url is None else [(PUBLIC, public_url)]
    return public + [(LABELS[reach], address) for reach, address in hosted.addresses]


class InviteList:
    """A list of invites, each with a Copy button, under the QR code of the best or the last copied."""

    def __init__(self, screen: Screen) -> None:
        """Start the wait for someone to arrive."""
        self._screen = screen  # The screen that shows the list.
        self._pager = Pager(screen.controls)  # For a computer with many addresses.
        self._copied = ""  # The invite that is on the clipboard.
        self._arrivals = Arrivals(screen)  # Says whether anyone has come.

    def _port_note(self) -> str:
        """Say so if our own server is not on the port that was expected."""
        app = self._screen.app
        address = app.connection.hosted_here and app.connection.hosted_here.address
        if not address or app.launch.port is not None or address.port == DEFAULT_PORT:
            return ""
        return f"The usual port, {DEFAULT_PORT}, was taken, so this game is on {address.port}."

    def draw(self, canvas: Canvas, area: Rect, code: str | None) -> None:
        """Draw the invites to a room, or with no code to the lobby."""
        invites = [
            (address._replace(code=code).link, label) for label, address in invite_addresses(self._screen)
        ]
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
        if invites and self._screen.session.allows_browsers:
            shown = self._copied if self._copied in dict(invites) else invites[0][0]
            self._draw_qr_code(canvas, area._replace(height=QR_SIZE), shown)
            rows = area._replace(y=area.y + QR_SIZE + theme.GAP, height=area.height - QR_SIZE - theme.GAP)
        self._pager.draw(canvas, rows, entries, "")

    def _draw_qr_code(self, canvas: Canvas, area: Rect, link: str) -> None:
        """Draw a link's QR code, and beside it what to do with it, or any advice for the host."""
        canvas.picture(qr_png(link), area._replace(width=QR_SIZE))
        beside = area._replace(x=area.x + QR_SIZE + theme.GAP, width=area.width - QR_SIZE - theme.GAP)
        if self._arrivals.causes:
            self._arrivals.draw(canvas, beside.moved(0, theme.MARGIN))
            return
        note = self._port_note()
        text, colour = note or QR_ADVICE, theme.GOLD if note else theme.CREAM
        canvas.paragraph(text, beside.top_middle(theme.MARGIN), beside.width, colour=colour)
        self._arrivals.draw(canvas, beside.moved(0, ARRIVALS_DOWN))

    def _copy(self, invite: str) -> None:
        """Put an invite on the clipboard."""
        self._screen.app.devices.copy(invite)
        self._copied = invite
