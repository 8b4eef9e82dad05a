"""How to join a party: a huge QR code and a head count while people gather, and later a small one."""

from collections.abc import Callable
from functools import partial

from fruitflip_client.ui.party.layout import CAPTION_Y, HEADLINE, SHEET, Grid, draw_heading, fit
from fruitflip_client.ui.party.standings import name_in_row
from fruitflip_client.ui.screen.arrivals import draw_arrivals
from fruitflip_client.ui.screen.base import Screen
from fruitflip_client.ui.screen.invite import invite_addresses
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.controls import Action
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.sheets import draw_sheet
from fruitflip_client.wording import describe
from fruitflip_shared.protocol.listings import PartyRow, PartyState
from fruitflip_shared.protocol.party_commands import PartySwitch
from fruitflip_shared.qr import qr_png
from fruitflip_shared.text.catalogue import tr

LARGE_QR = SHEET._replace(width=SHEET.height).grown(theme.EDGE)
BESIDE_QR = SHEET._replace(x=LARGE_QR.right + theme.MARGIN, width=SHEET.right - LARGE_QR.right - theme.MARGIN)
SMALL_QR = Rect(SHEET.right - 104, 6, 104, 104)
CORNER_WIDTH = 400  # The width of the small QR code and its link together.
COUNT_DOWN = 44
NAMES_DOWN = 84
ADDRESS_BUTTON = (240, theme.CHIP_HEIGHT)
NAME_GRIDS = (Grid(theme.FIGURE, 2, 8), Grid(theme.HEADING, 3, 11), Grid(theme.LABEL, 4, 16))


class Invitation:
    """The link to a party, on one of its server's addresses."""

    def __init__(self, screen: Screen) -> None:
        """Make the invitation, with the server's best address."""
        self._screen = screen  # The screen that shows the invitation.
        self._skipped = 0  # How often another address has been asked for.

    def _link(self, party: PartyState) -> tuple[str, str]:
        """Give a label that says who can use the chosen link, and the link."""
        addresses = invite_addresses(self._screen)
        if not addresses:
            return "", f"#{party.code}"
        label, address = addresses[self._skipped % len(addresses)]
        return label, address._replace(code=party.code).link

    def copy(self, party: PartyState) -> None:
        """Put the link on the clipboard."""
        self._screen.app.devices.copy(self._link(party)[1])
        self._screen.app.toasts.tell(tr("invite.link-copied"))

    def draw_large(
        self, canvas: Canvas, party: PartyState, choose: Callable[[PartyRow], object] | None
    ) -> None:
        """Fill the stage with the link, its QR code, and who has come. Their names may be clicked."""
        has_qr, link = self._screen.session.allows_browsers, self._link(party)[1]
        how = (
            "party.locked" if _is_locked(party) else "party.scan-to-join" if has_qr else "party.type-to-join"
        )
        coming = tr("party.round", round=min(party.round + 1, party.rounds), rounds=party.rounds)
        caption = f"{coming} · {describe(party.settings)} · {tr(how)}"
        draw_heading(canvas, caption, link, SHEET.width, SHEET.width)
        if has_qr:
            canvas.picture(qr_png(link), LARGE_QR)
        sheet = BESIDE_QR if has_qr else SHEET
        draw_sheet(canvas, sheet)
        count = tr("party.player-count", count=sum(row.present for row in party.rows))
        canvas.text(count, sheet.top_middle(COUNT_DOWN), HEADLINE, theme.GOLD)
        inner = sheet.grown(-theme.GAP)
        area = inner._replace(y=sheet.y + NAMES_DOWN, height=inner.bottom - sheet.y - NAMES_DOWN)
        if any(row.player != party.me for row in party.rows):
            self._draw_names(canvas, area, party, choose)
        else:
            self._draw_help(canvas, area, party)

    def _draw_names(
        self, canvas: Canvas, area: Rect, party: PartyState, choose: Callable[[PartyRow], object] | None
    ) -> None:
        """List the players."""
        style, cells = fit(len(party.rows), area, NAME_GRIDS)
        for row, cell in zip(party.rows, cells, strict=True):
            is_me, label = row.player == party.me, row.player.label
            if is_me or (choose and self._screen.controls.area(canvas, cell, partial(choose, row), label)):
                canvas.panel(cell, theme.RAISED)
            name, colour = name_in_row(row)
            canvas.text(name, cell.centre, style, colour, width=cell.width)

    def _draw_help(self, canvas: Canvas, area: Rect, party: PartyState) -> None:
        """While nobody has come, say why that may be, and offer the computer's other addresses."""
        draw_arrivals(canvas, self._screen, area.grown(-theme.MARGIN))
        button = Rect.around(area.top_middle(area.height - theme.CHIP_HEIGHT), *ADDRESS_BUTTON)
        at = button.top_middle(-theme.MARGIN)
        canvas.text(self._link(party)[0], at, theme.BODY, theme.MUTED, width=area.width)
        if len(invite_addresses(self._screen)) > 1:
            self._screen.controls.button(canvas, button, tr("party.another-link"), self._skip)

    def _skip(self) -> None:
        """Go on to the next address."""
        self._skipped += 1

    def draw_small(self, canvas: Canvas, party: PartyState, enlarge: Action) -> None:
        """Draw the link and its QR code in the corner, for latecomers. A click enlarges them."""
        if _is_locked(party):
            canvas.text(tr("party.locked"), (SMALL_QR.right, CAPTION_Y), theme.LABEL, theme.INK, "right")
            return
        link, width = self._link(party)[1], CORNER_WIDTH - SMALL_QR.width - theme.GAP
        if self._screen.session.allows_browsers:
            canvas.picture(qr_png(link), SMALL_QR)
        self._screen.controls.area(canvas, SMALL_QR, enlarge, tr("party.enlarge-invite"))
        style = canvas.largest_style(link, width, theme.LABEL)
        canvas.text(link, (SMALL_QR.x - theme.GAP, CAPTION_Y), style, theme.INK, "right", width)


def _is_locked(party: PartyState) -> bool:
    """Tell whether newcomers are turned away."""
    return PartySwitch.LOCKED in party.switches
