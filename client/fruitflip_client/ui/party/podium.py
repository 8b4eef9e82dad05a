"""The end of a party: the best three players on a podium, and the next players in a list beside it."""

from fruitflip_client.avatars import avatars_of
from fruitflip_client.ui.party.layout import SHEET, Grid, fit
from fruitflip_client.ui.party.standings import TIE_BREAK, draw_row
from fruitflip_client.ui.views.decorations import draw_avatar, draw_crown
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.sheets import draw_sheet
from fruitflip_shared.protocol.listings import PartyRow, PartyState
from fruitflip_shared.text.catalogue import tr
from fruitflip_shared.text.sentence import worded

STEP_ORDER = (1, 0, 2)  # Which column the best, the second and the third stand in.
STEPS = {1: (220, theme.GOLD), 2: (170, theme.SKY), 3: (130, theme.CORAL)}  # Each rank's height and colour.
PODIUM = Rect(SHEET.x + theme.MARGIN, SHEET.y, 690, SHEET.height - theme.MARGIN)
RUNNERS_UP = Rect(PODIUM.right + theme.GAP, SHEET.y + theme.GAP, 334, SHEET.height - 2 * theme.GAP)
RUNNERS_UP_GRID = Grid(theme.HEADING, 1, 10)
RANK_DOWN = 48
POINTS_DOWN = 96
TIE_BREAK_DOWN = 119
NAME_UP = 26
AVATAR_UP = 112
AVATAR_SIZE = 124
CROWN_OFFSET = (28, -60)


def draw_podium(canvas: Canvas, party: PartyState) -> None:
    """Draw the podium and the list. With three players or fewer, the podium is in the middle."""
    draw_sheet(canvas, SHEET)
    best, others = party.rows[: len(STEPS)], _runners_up(party)
    podium = PODIUM if others else Rect.around((SHEET.centre[0], PODIUM.centre[1]), *PODIUM[2:])
    columns = podium.columns(len(STEPS), theme.GAP)
    for row, column in zip(best, STEP_ORDER, strict=False):
        _draw_step(canvas, columns[column], row, avatars_of([row.player])[0])
    style, cells = fit(len(others), RUNNERS_UP, [RUNNERS_UP_GRID])
    for row, cell in zip(others, cells, strict=True):
        draw_row(canvas, cell, row, style, row.player == party.me)


def _runners_up(party: PartyState) -> list[PartyRow]:
    """Give the rows that follow the podium. A member who is further down takes the last line."""
    others, most = party.rows[len(STEPS) :], RUNNERS_UP_GRID.rows
    own = [row for row in others[most:] if row.player == party.me]
    return [*others[: most - len(own)], *own]


def _draw_step(canvas: Canvas, column: Rect, row: PartyRow, avatar: str) -> None:
    """Draw one player on their step. Players with the same rank have steps of the same height."""
    height, colour = STEPS.get(row.rank, STEPS[len(STEPS)])
    step, name = column._replace(y=column.bottom - height, height=height), row.player.label
    canvas.panel(step, colour)
    canvas.text(str(row.rank), step.top_middle(RANK_DOWN), theme.LOGO, theme.INK)
    canvas.text(
        tr("standings.points", count=row.points),
        step.top_middle(POINTS_DOWN),
        theme.HEADING,
        theme.INK,
        width=step.width - theme.GAP,
    )
    if row.tie_break is not None:
        canvas.text(
            worded(row.tie_break), step.top_middle(TIE_BREAK_DOWN), TIE_BREAK, theme.INK, width=step.width
        )
    canvas.text(name, step.top_middle(-NAME_UP), theme.TITLE, width=step.width)
    draw_avatar(canvas, avatar, step.top_middle(-AVATAR_UP), AVATAR_SIZE)
    if row.rank == 1:
        draw_crown(canvas, step.moved(*CROWN_OFFSET).top_middle(-AVATAR_UP))
