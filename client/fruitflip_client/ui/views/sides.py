"""The panels that stand beside a board."""

from fruitflip_client.avatars import avatars_of
from fruitflip_client.ui.views.decorations import draw_avatar, draw_named_seat
from fruitflip_client.ui.views.scene import Scene
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.theme import STAGE
from fruitflip_shared.text.catalogue import tr

WIDTH = 148
HEIGHT = 292
CENTRE_DOWN = 358  # Level with the middle of the board.
AVATAR_DOWN = 60
AVATAR_SIZE = 92
NAME_DOWN = 122
FIRST_FIGURE_DOWN = 162
FIGURE_SPACING = 72
CAPTION_DOWN = 26


def side_panel(seat: int) -> Rect:
    """Give a seat's panel: the first seat's is on the left, and the second's on the right."""
    x = STAGE.right - theme.MARGIN - WIDTH / 2 if seat else theme.MARGIN + WIDTH / 2
    return Rect.around((x, CENTRE_DOWN), WIDTH, HEIGHT)


def avatar_rect(seat: int) -> Rect:
    """Give the place of the avatar on a seat's panel."""
    return Rect.around(side_panel(seat).top_middle(AVATAR_DOWN), AVATAR_SIZE, AVATAR_SIZE)


def draw_card_counts(canvas: Canvas, scene: Scene, total: int | None = None) -> None:
    """Show each seat's pairs and mismatches, under its avatar. The pairs may be shown out of a total."""
    counts = tuple((view.scorecard.pairs, view.scorecard.mismatches) for view in scene.latest.seats)
    canvas.cached((scene.started, counts), _draw_card_counts, scene, total)


def _draw_card_counts(canvas: Canvas, scene: Scene, total: int | None) -> None:
    """Draw the panels. The canvas calls this only when their counts have changed."""
    avatars = avatars_of(scene.started.players)
    for seat, view in enumerate(scene.latest.seats):
        panel = side_panel(seat)
        canvas.panel(panel, theme.SURFACE)
        draw_avatar(canvas, avatars[seat], avatar_rect(seat).centre, AVATAR_SIZE)
        name, pairs = scene.name_of(seat), view.scorecard.pairs
        draw_named_seat(canvas, seat, name, panel.top_middle(NAME_DOWN), WIDTH - theme.MARGIN, "center")
        found = str(pairs) if total is None else tr("scoreboard.pairs-found", pairs=pairs, total=total)
        figures = {"breakdown.pairs": found, "breakdown.mismatches": str(view.scorecard.mismatches)}
        for index, (key, figure) in enumerate(figures.items()):
            down = FIRST_FIGURE_DOWN + index * FIGURE_SPACING
            canvas.text(figure, panel.top_middle(down), theme.FIGURE, width=WIDTH - theme.GAP)
            canvas.text(
                tr(key),
                panel.top_middle(down + CAPTION_DOWN),
                theme.SMALL,
                theme.MUTED,
                width=WIDTH - theme.GAP,
            )
