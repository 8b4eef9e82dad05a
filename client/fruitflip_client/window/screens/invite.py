"""The invites that this computer can give, in plain words."""

from functools import partial
from time import perf_counter

from fruitflip_client.window import theme
from fruitflip_client.window.kit.canvas import Canvas
from fruitflip_client.window.kit.geometry import Rect
from fruitflip_client.window.screens.base import Screen
from fruitflip_client.window.screens.lists import Entry, Pager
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
AS_DIALLED = "For friends who can reach this server as you do"
LONELY_SECONDS = 40
LONELY = (
    "Nobody has arrived yet. A firewall on this computer may need to allow Python, "
    "and guest Wi-Fi often keeps computers apart."
)
ADVICE_SECONDS = 2  # How often a screen with invites looks whether the advice has changed.
ADVICE_HEIGHT = 96


class Invites:
    """A list of invites, each with a Copy button, over any advice for the host."""

    def __init__(self, screen: Screen) -> None:
        """Start the wait for someone to arrive."""
        self._screen = screen  # That shows it.
        self._pager = Pager(screen.controls)  # For a computer with many addresses.
        self._copied = ""  # The invite that is on the clipboard.
        self._since = perf_counter()  # When it was first shown.

    def addresses(self) -> list[tuple[str, Address]]:
        """List the ways here, best first. A host's own line is on loopback, so the server is asked."""
        shell = self._screen.shell
        if not shell.is_hosting_here or shell.hosted is None:
            return [(AS_DIALLED, read_address(self._screen.session.url))]
        public = [] if shell.launch.public_url is None else [(PUBLIC, shell.launch.public_url)]
        return public + [(LABELS[reach], address) for reach, address in shell.hosted.ways_in]

    def advice(self) -> str:
        """Give whatever the host should know by now."""
        shell, advice = self._screen.shell, []
        if not shell.is_hosting_here or shell.hosted is None or shell.hosted.address is None:
            return ""
        port = shell.hosted.address.port
        if shell.launch.port is None and port != DEFAULT_PORT:
            advice.append(f"The usual port, {DEFAULT_PORT}, was taken, so this game is on {port}.")
        if not shell.guests and perf_counter() - self._since > LONELY_SECONDS:
            advice.append(LONELY)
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
        self._screen.context.window.set_clipboard_text(invite)
        self._copied = invite
