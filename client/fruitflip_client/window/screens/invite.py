"""Showing the invite."""

from fruitflip_client.network.address import read_address
from fruitflip_client.window import theme
from fruitflip_client.window.kit.canvas import Canvas
from fruitflip_client.window.kit.geometry import Rect
from fruitflip_client.window.screens.base import Screen

COPY_WIDTH = 110


class InvitingScreen(Screen):
    """A screen that shows how others can get here."""

    _copied = ""
    """The invite that is on the clipboard."""

    def invite(self, code: str | None) -> str:
        """Give the text to send to a friend. A host's own line is on loopback, which is of no use to them."""
        shell, address = self.shell, read_address(self.session.url)
        if shell.is_hosting_here and shell.hosted is not None:
            address = shell.launch.public_url or shell.hosted.address or address
        return address._replace(code=code).invite

    def draw_invite(self, canvas: Canvas, row: Rect, code: str | None) -> None:
        """Draw the invite beside a Copy button."""
        invite, box = self.invite(code), row._replace(width=row.width - COPY_WIDTH - theme.GAP)
        style = (
            theme.HEADING if canvas.width_of(invite, theme.HEADING) < box.width - theme.GAP else theme.SMALL
        )
        canvas.panel(box, theme.BACKDROP)
        canvas.text(invite, box.centre, style, theme.GOLD, width=box.width - theme.GAP)
        button = row._replace(x=row.right - COPY_WIDTH, width=COPY_WIDTH)
        self.controls.button(
            canvas, button, "Copied" if self._copied == invite else "Copy", lambda: self._copy(invite)
        )

    def _copy(self, invite: str) -> None:
        """Put an invite on the clipboard."""
        self.context.window.set_clipboard_text(invite)
        self._copied = invite
