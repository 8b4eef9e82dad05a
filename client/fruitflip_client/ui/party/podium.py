"""The end of a party: the best three on a podium, and beside it those who came next."""

from fruitflip_client.avatars import avatars_of
from fruitflip_client.ui.party.layout import SHEET, Grid, fit
from fruitflip_client.ui.party.standings import draw_row
from fruitflip_client.ui.views.decorations import draw_avatar, draw_crown
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.sheets import draw_sheet
from fruitflip_client.wording import counted
from fruitflip_shared.protocol.listings import PartyRow, PartyState

STEP_ORDER = (1, 0, 2)  # Which column the best, the second and the third stand in.
STEPS = {1: (220, theme.GOLD), 2: (170, theme.SKY), 3: (130, theme.CORAL)}  # Each rank's height and colour.
PODIUM = Rect(SHEET.x + theme.MARGIN, SHEET.y, 690, SHEET.height - theme.MARGIN)
RUNNERS_UP = Rect(PODIUM.right + theme.GAP, SHEET.y + theme.GAP, 334, SHEET.height - 2 * theme.GAP)
RUNNERS_UP_GRID = Grid(theme.HEADING, 1, 10)
RANK_DOWN = 48
POINTS_DOWN = 104
NAME_UP = 26
AVATAR_UP = 112
AVATAR_SIZE = 124
CROWN_OFFSET = (28, -60)


def standings_headline(party: PartyState) -> str:
    """Say who has won a party, or else how far it has got."""
    return _winners_sentence(party) if party.is_over else f"After round {party.round} of {party.rounds}"


def _winners_sentence(party: PartyState) -> str:
    """Say who has won. More than two are counted, since their names would not fit."""
    match [row.player.label for row in party.rows if row.rank == 1]:
        case []:
            return "The party is over"
        case [winner]:
            return f"{winner} wins the party!"
        case [first, second]:
            return f"{first} and {second} share the win"
        case winners:
            return f"{len(winners)} players share the win"


def draw_podium(canvas: Canvas, party: PartyState) -> None:
    """Fill the sheet. With three players or fewer, the podium is in its middle."""
    draw_sheet(canvas, SHEET)
    best, others = party.rows[: len(STEPS)], party.rows[len(STEPS) :][: RUNNERS_UP_GRID.rows]
    podium = PODIUM if others else Rect.around((SHEET.centre[0], PODIUM.centre[1]), *PODIUM[2:])
    columns = podium.columns(len(STEPS), theme.GAP)
    for row, avatar, column in zip(best, avatars_of([row.player for row in best]), STEP_ORDER, strict=False):
        _draw_step(canvas, columns[column], row, avatar)
    style, cells = fit(len(others), RUNNERS_UP, [RUNNERS_UP_GRID])
    for row, cell in zip(others, cells, strict=True):
        draw_row(canvas, cell, row, style)


def _draw_step(canvas: Canvas, column: Rect, row: PartyRow, avatar: str) -> None:
    """Draw one player on their step. Equals have equal steps."""
    height, colour = STEPS.get(row.rank, STEPS[len(STEPS)])
    step, name = column._replace(y=column.bottom - height, height=height), row.player.label
    canvas.panel(step, colour)
    canvas.text(str(row.rank), step.top_middle(RANK_DOWN), theme.LOGO, theme.INK)
    canvas.text(counted(row.points, "point"), step.top_middle(POINTS_DOWN), theme.HEADING, theme.INK)
    style = canvas.largest_style(name, step.width, theme.TITLE)
    canvas.text(name, step.top_middle(-NAME_UP), style, width=step.width)
    draw_avatar(canvas, avatar, step.top_middle(-AVATAR_UP), AVATAR_SIZE)
    if row.rank == 1:
        draw_crown(canvas, step.moved(*CROWN_OFFSET).top_middle(-AVATAR_UP))
