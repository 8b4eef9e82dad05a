"""The list of links by which friends can join, with a QR code."""

from functools import partial

from fruitflip_client.ui.screen.arrivals import Arrivals
from fruitflip_client.ui.screen.base import Screen
from fruitflip_client.ui.screen.lists import Entry, draw_list
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_shared.protocol.address import Address, read_address
from fruitflip_shared.protocol.constants import DEFAULT_PORT
from fruitflip_shared.qr import qr_png
from fruitflip_shared.system.child_process import Reach
from fruitflip_shared.text.catalogue import tr

AUDIENCES = {  # For each kind of address, the key of the words that say who can use it.
    Reach.HOME: "invite.for-home",
    Reach.VPN: "invite.for-vpn",
    Reach.OTHER: "invite.for-direct",
    Reach.LOOPBACK: "invite.for-this-computer",
}
QR_SIZE = 164
ARRIVALS_DOWN = 126


def invite_addresses(screen: Screen) -> list[tuple[str, Address]]:
    """List the server's addresses, best first. Each comes with a label that says who can use it."""
    hosted, public_url = screen.app.connection.hosted_here, screen.app.launch.public_url
    if hosted is None:
        return [(tr("invite.for-same-address"), read_address(screen.session.url))]
    public = [] if public_url is None else [(tr("invite.for-anyone"), public_url)]
    return public + [(tr(AUDIENCES[reach]), address) for reach, address in hosted.addresses]


class InviteList:
    """A list of invites with Copy buttons. The QR code is of the last one copied, or else of the first."""

    def __init__(self, screen: Screen) -> None:
        """Make the list, with nothing copied yet."""
        self._screen = screen  # The screen that shows the list.
        self._copied = ""  # The invite that is on the clipboard.
        self._arrivals = Arrivals(screen)  # Says whether anyone has come.

    def _port_note(self) -> str:
        """Give a note if this window's server could not use the usual port. Otherwise give a blank."""
        app = self._screen.app
        address = app.connection.hosted_here and app.connection.hosted_here.address
        if not address or app.launch.port is not None or address.port == DEFAULT_PORT:
            return ""
        return tr("invite.other-port", usual=DEFAULT_PORT, port=address.port)

    def draw(self, canvas: Canvas, area: Rect, code: str | None) -> None:
        """Draw the invites to the room with a code. With no code, they lead to the lobby."""
        invites = [
            (address._replace(code=code).link, label) for label, address in invite_addresses(self._screen)
        ]
        entries = [
            Entry(
                invite,
                label,
                tr("invite.copied" if invite == self._copied else "invite.copy"),
                partial(self._copy, invite),
                is_highlighted=index == 0,
            )
            for index, (invite, label) in enumerate(invites)
        ]
        rows = area
        if invites and self._screen.session.allows_browsers:
            shown = self._copied if self._copied in dict(invites) else invites[0][0]
            self._draw_qr_code(canvas, area._replace(height=QR_SIZE), shown)
            rows = area._replace(y=area.y + QR_SIZE + theme.GAP, height=area.height - QR_SIZE - theme.GAP)
        draw_list(canvas, self._screen, rows, entries, "")

    def _draw_qr_code(self, canvas: Canvas, area: Rect, link: str) -> None:
        """Draw a link's QR code. Beside it, say how to use it, or why nobody has come."""
        canvas.picture(qr_png(link), area._replace(width=QR_SIZE))
        beside = area._replace(x=area.x + QR_SIZE + theme.GAP, width=area.width - QR_SIZE - theme.GAP)
        if self._arrivals.causes:
            self._arrivals.draw(canvas, beside.moved(0, theme.MARGIN))
            return
        note = self._port_note()
        text, colour = note or tr("invite.scan"), theme.GOLD if note else theme.CREAM
        canvas.paragraph(text, beside.top_middle(theme.MARGIN), beside.width, colour=colour)
        self._arrivals.draw(canvas, beside.moved(0, ARRIVALS_DOWN))

    def _copy(self, invite: str) -> None:
        """Put an invite on the clipboard."""
        self._screen.app.devices.copy(invite)
        self._copied = invite
