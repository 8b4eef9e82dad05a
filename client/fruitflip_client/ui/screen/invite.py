"""The list of links by which friends can join, with a QR code."""

from functools import partial

from fruitflip_client.ui.screen.arrivals import causes_of_silence, draw_arrivals
from fruitflip_client.ui.screen.base import Screen
from fruitflip_client.ui.screen.far_invite import draw_far_link, draw_far_wait, draw_room_needed
from fruitflip_client.ui.screen.lists import ROW_GAP, ROW_HEIGHT, Entry, draw_list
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
    public = [] if public_url is None or screen.app.launch.tunnel else [(tr("invite.for-anyone"), public_url)]
    return public + [(tr(AUDIENCES[reach]), address) for reach, address in hosted.addresses]


def invite_links(screen: Screen, code: str | None) -> dict[str, str]:
    """Give each link to a room, or with no code to the lobby, and the label that says who can use it."""
    far = screen.app.far.address if code else None  # The lobby is closed to people far away.
    addresses = [*([(tr("far.for-anyone"), far)] if far else []), *invite_addresses(screen)]
    return {address._replace(code=code).link: label for label, address in addresses}


def draw_invites(
    canvas: Canvas, screen: Screen, area: Rect, code: str | None, has_copy_button: bool = False
) -> None:
    """List the invites to a room, or with no code to the lobby. The QR code is of the last one copied.

    If the screen has its own button that copies the link, a single invite gets no other.
    """
    invites = invite_links(screen, code)
    first, copied = next(iter(invites), None), screen.app.copied_invite
    entries = [
        Entry(
            invite,
            label,
            tr("invite.copied" if invite == copied else "invite.copy"),
            None if has_copy_button and len(invites) == 1 else partial(screen.app.copy_invite, invite),
            is_highlighted=invite == first,
        )
        for invite, label in invites.items()
    ]
    if first and screen.session.allows_browsers:
        _draw_qr_code(
            canvas, screen, area._replace(height=QR_SIZE), copied if copied in invites else first, code
        )
        area = area._replace(y=area.y + QR_SIZE + theme.GAP, height=area.height - QR_SIZE - theme.GAP)
    has_one_row = area.height < 2 * ROW_HEIGHT + ROW_GAP  # Then a button for more would hide them all.
    draw_list(canvas, screen, area, entries[:1] if has_one_row else entries, "")


def _draw_qr_code(canvas: Canvas, screen: Screen, area: Rect, link: str, code: str | None) -> None:
    """Draw a link's QR code and a note. While the far link is awaited, no other can be mistaken for it."""
    far = screen.app.far
    if code and far.is_awaited:
        draw_far_wait(canvas, screen, area)
        return
    canvas.picture(qr_png(link), area._replace(width=QR_SIZE))
    beside = area._replace(x=area.x + QR_SIZE + theme.GAP, width=area.width - QR_SIZE - theme.GAP)
    if far.is_wanted and not code:
        draw_room_needed(canvas, screen, beside)
    elif link == far.link:
        draw_far_link(canvas, beside, link)
    else:
        _draw_advice(canvas, screen, beside)


def _draw_advice(canvas: Canvas, screen: Screen, beside: Rect) -> None:
    """Say how to use a QR code, or why nobody has come."""
    if causes_of_silence(screen):
        draw_arrivals(canvas, screen, beside.moved(0, theme.MARGIN))
        return
    note = _port_note(screen)
    text, colour = note or tr("invite.scan"), theme.GOLD if note else theme.CREAM
    canvas.label(text, beside._replace(height=ARRIVALS_DOWN - theme.GAP), colour=colour)
    draw_arrivals(canvas, screen, beside.moved(0, ARRIVALS_DOWN))


def _port_note(screen: Screen) -> str:
    """Give a note if this window's server could not use the usual port. Otherwise give a blank."""
    address = screen.app.connection.hosted_here and screen.app.connection.hosted_here.address
    if not address or screen.app.launch.port is not None or address.port == DEFAULT_PORT:
        return ""
    return tr("invite.other-port", usual=DEFAULT_PORT, port=address.port)
