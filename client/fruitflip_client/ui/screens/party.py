"""A party between its matches: the standings, large enough for a projector."""

from functools import partial
from math import ceil

from fruitflip_client.files.standings import export_standings
from fruitflip_client.ui import theme
from fruitflip_client.ui.canvas import Canvas
from fruitflip_client.ui.geometry import Rect
from fruitflip_client.ui.navigation import Page, Question
from fruitflip_client.ui.screens.base import TITLE_Y, Context, Screen, draw_sheet
from fruitflip_client.ui.screens.invite import InviteList
from fruitflip_client.ui.screens.lists import draw_titled
from fruitflip_client.ui.theme import STAGE
from fruitflip_client.ui.widgets.controls import Action
from fruitflip_client.wording import describe, with_rating
from fruitflip_shared.protocol.client_messages import Browse, SitOut, StartRound, Watch
from fruitflip_shared.protocol.listings import PartyRow, PartyState
from fruitflip_shared.qr import qr_png

SHEET = Rect(theme.MARGIN, 140, 1072, 440)
FIRST_SHEET = SHEET._replace(width=652)
INVITE_SHEET = SHEET._replace(x=FIRST_SHEET.right + theme.MARGIN, width=396)
BUTTONS = Rect(theme.MARGIN, 596, 1072, theme.BUTTON_HEIGHT)
STATUS_DOWN = 108
CORNER_WIDTH = 320
LARGE_QR = 296
SMALL_QR = Rect(SHEET.right - 111, 14, 111, 111)
CAPTION_UP = 16
VALUE_DOWN = 12
# The largest type that fits, with the rows in a column and the most columns: up to 7, 18, 36 and 64 people.
LAYOUTS = ((theme.TITLE, 7, 1), (theme.FIGURE, 9, 2), (theme.HEADING, 12, 3), (theme.LABEL, 16, 4))
ONE_COLUMN_WIDTH = 760
RANK_EMS = 1.3
POINTS_EMS = 1.5
RECORD_EMS = 3.4
WIDE_COLUMN = 400  # Has room for wins, draws and losses too.


class PartyScreen(Screen):
    """The screen of a party's standings. The host starts rounds; anyone can watch, sit out or save them."""

    def __init__(self, context: Context) -> None:
        """Find the invite."""
        super().__init__(context)
        self._invites = InviteList(self)  # Only the first is shown.

    @property
    def _party(self) -> PartyState:
        """The party's latest state."""
        assert self.session.state.party is not None
        return self.session.state.party

    def draw(self, canvas: Canvas) -> None:
        """Draw the heading, the standings and the buttons."""
        party = self._party
        self.draw_frame(canvas)
        self._draw_heading(canvas)
        canvas.text(
            _status(party),
            STAGE.top_middle(STATUS_DOWN),
            theme.FIGURE,
            theme.INK,
            width=SHEET.width - 2 * (SMALL_QR.width + theme.GAP),
        )
        sheet = SHEET if party.round else FIRST_SHEET
        draw_sheet(canvas, sheet)
        _draw_standings(canvas, party, sheet)
        self._draw_invite(canvas)
        buttons = self._buttons()
        for (label, action), rect in zip(
            buttons.items(), BUTTONS.columns(len(buttons), theme.GAP), strict=True
        ):
            self.controls.button(canvas, rect, label, action, primary=action == self._start_round)

    def _draw_heading(self, canvas: Canvas) -> None:
        """Draw whose party it is, and what is played, at the upper left."""
        party = self._party
        canvas.text(
            f"{party.host.label}'s party",
            (theme.MARGIN, TITLE_Y - CAPTION_UP),
            theme.SMALL,
            theme.INK,
            "left",
        )
        canvas.text(
            describe(party.settings), (theme.MARGIN, TITLE_Y + VALUE_DOWN), theme.HEADING, theme.INK, "left"
        )

    def _draw_invite(self, canvas: Canvas) -> None:
        """Draw how to join: large before the first round, and then at the upper right for latecomers."""
        for _, address in self._invites.addresses()[:1]:
            link = address._replace(code=self._party.code).link
            (_draw_small_invite if self._party.round else _draw_large_invite)(
                canvas, link, self._invites.has_guests
            )

    def _buttons(self) -> dict[str, Action]:
        """List what can be done now."""
        party = self._party
        buttons: dict[str, Action] = {"Leave": partial(self._leave, partial(self.ask, Browse()))}
        if party.round:
            buttons["Save as CSV"] = self._export
        if party.round < party.rounds:
            buttons["Join in" if party.watching else "Just watch"] = partial(
                self.say, SitOut(not party.watching)
            )
        if party.tables:
            buttons["Watch a match"] = self._watch
        elif party.me == party.host and party.round < party.rounds:
            buttons[f"Start round {party.round + 1}"] = self._start_round
        return buttons

    def _watch(self) -> None:
        """Watch a table, and another the next time."""
        tables = self._party.tables
        self.ask(Watch(tables[self.app.connection.next_table(len(tables))].code))

    def _start_round(self) -> None:
        """Ask for the next round."""
        self.say(StartRound(self._party.round + 1))

    def _export(self) -> None:
        """Save the standings, and say where."""
        with self.app.toasts.catching():
            self.app.toasts.tell(f"The standings are saved as {export_standings(self._party)}")

    def _leave(self, go: Action) -> None:
        """Leave, asking first if there are rounds to come."""
        if 0 < self._party.round < self._party.rounds:
            self.app.navigation.show_question(
                Question("Leave the party?", "Your points are kept, if you come back.", "Leave", go)
            )
        else:
            go()

    def back(self) -> None:
        """Go to the menu."""
        self._leave(partial(self.app.open, Page.MENU))


def _draw_large_invite(canvas: Canvas, link: str, has_guests: bool) -> None:
    """Draw the link and its QR code on a sheet of their own, to be read from the back of a room."""
    body = draw_titled(
        canvas, INVITE_SHEET, "Scan this, or open the link" if has_guests else "Choose Join, and type"
    )
    if has_guests:
        canvas.picture(qr_png(link), Rect.around(body.top_middle(LARGE_QR / 2), LARGE_QR, LARGE_QR))
    style = canvas.largest_style(link, body.width, theme.HEADING)
    canvas.text(link, body.top_middle(body.height - theme.GAP), style, theme.GOLD, width=body.width)


def _draw_small_invite(canvas: Canvas, link: str, has_guests: bool) -> None:
    """Draw the link and its QR code in the corner."""
    right = (SMALL_QR.x - theme.GAP) if has_guests else SMALL_QR.right
    if has_guests:
        canvas.picture(qr_png(link), SMALL_QR)
    canvas.text("To join:", (right, TITLE_Y - CAPTION_UP), theme.SMALL, theme.INK, "right")
    style = canvas.largest_style(link, CORNER_WIDTH, theme.HEADING)
    canvas.text(link, (right, TITLE_Y + VALUE_DOWN), style, theme.INK, "right", CORNER_WIDTH)


def _status(party: PartyState) -> str:
    """Say how far the party has got."""
    if party.tables:
        return f"Round {party.round} of {party.rounds} is being played"
    if party.round == party.rounds:
        winners = [row.player.label for row in party.rows if row.rank == 1]
        return (
            f"{winners[0]} wins the party!"
            if len(winners) == 1
            else f"The party is shared by {' and '.join(winners)}"
        )
    starter = "Start when everyone is here" if party.me == party.host else f"{party.host.label} will start it"
    return (
        f"After round {party.round} of {party.rounds}"
        if party.round
        else f"Round 1 of {party.rounds}. {starter}."
    )


def _draw_standings(canvas: Canvas, party: PartyState, sheet: Rect) -> None:
    """Fill the sheet, in as few columns as the largest type allows."""
    style, depth, _ = next(layout for layout in LAYOUTS if len(party.rows) <= layout[1] * layout[2])
    inner, count = sheet.grown(-theme.GAP), max(1, ceil(len(party.rows) / depth))
    if count == 1:
        inner = Rect.around(inner.centre, min(ONE_COLUMN_WIDTH, inner.width), inner.height)
    columns = inner._replace(height=inner.height / depth).columns(count, theme.GAP)
    for index, row in enumerate(party.rows):
        _draw_row(canvas, columns[index // depth].below(index % depth), row, style, row.player == party.me)


def _draw_row(canvas: Canvas, rect: Rect, row: PartyRow, style: theme.TextStyle, is_me: bool) -> None:
    """Draw a rank, a name, the points, and if there is room the record. One's own is on a band."""
    y, em = rect.centre[1], style.size
    left, right = rect.x + RANK_EMS * em, rect.right - theme.GAP
    if is_me:
        canvas.panel(rect, theme.RAISED)
    canvas.text(str(row.rank), (left, y), style, theme.MUTED, "right")
    canvas.text(str(row.points), (right, y), style, theme.GOLD, "right")
    right -= POINTS_EMS * em
    if rect.width > WIDE_COLUMN:
        canvas.text(f"{row.wins}W {row.draws}D {row.losses}L", (right, y), theme.BODY, theme.MUTED, "right")
        right -= RECORD_EMS * theme.BODY.size + 2 * theme.GAP
    name, colour = (
        (with_rating(row.player, row.rating), theme.CREAM)
        if row.present
        else (f"{row.player.label} (away)", theme.MUTED)
    )
    canvas.text(name, (left + theme.GAP, y), style, colour, "left", right - left - theme.GAP)
