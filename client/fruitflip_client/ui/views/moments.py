"""The marks of a review's moments, along a replay's bar or under a graph."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from fruitflip_client.training.review import Moment, MomentKind
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Point, Rect
from fruitflip_client.ui.widgets.theme import Colour

CAPTION_CENTRE = theme.STAGE.top_middle(602)
CAPTION_HEIGHT = 30
SPACING = 7  # If moments are closer together than this, only one of them is marked.
REACH = 9  # How far from a mark's centre a click still hits it.


class MarkStyle(NamedTuple):
    """The look of one kind of moment."""

    colour: Colour
    """Its colour."""
    corners: int
    """Its shape; 0 is a disc."""
    size: int
    """Its diameter."""


DECIDING = MarkStyle(theme.WHITE, 6, 19)
STYLES = {
    MomentKind.MISSED_PAIR: MarkStyle(theme.CORAL, 3, 15),
    MomentKind.CLOSE_LOSS: MarkStyle(theme.MUTED, 4, 13),
    MomentKind.FASTEST_HIT: MarkStyle(theme.MINT, 0, 11),
}


def draw_moment_mark(canvas: Canvas, kind: MomentKind, centre: Point) -> None:
    """Draw the mark of a kind of moment."""
    style = STYLES.get(kind, DECIDING)
    canvas.mark(centre, style.size, style.colour, style.corners)


def draw_caption(canvas: Canvas, kind: MomentKind, words: str) -> None:
    """Describe a moment at the bottom of the playing area."""
    width = min(canvas.width_of(words, theme.SMALL_BOLD) + 3 * theme.MARGIN, theme.LINE_WIDTH)
    rect = Rect.around(CAPTION_CENTRE, width, CAPTION_HEIGHT)
    canvas.new_layer()
    canvas.panel(rect, theme.SHADOW, CAPTION_HEIGHT)
    draw_moment_mark(canvas, kind, (rect.x + theme.MARGIN, rect.centre[1]))
    canvas.text(
        words,
        (rect.x + 2 * theme.MARGIN, rect.centre[1]),
        theme.SMALL_BOLD,
        anchor="left",
        width=rect.width - 2 * theme.MARGIN,
    )


class MomentMarks:
    """A row of marks, one for each moment."""

    def __init__(self, moments: Iterable[Moment], place: Callable[[Moment], Point]) -> None:
        """Lay the marks out. Where marks would overlap, only the first in the list is kept."""
        cells: dict[int, tuple[Point, Moment]] = {}
        for moment in moments:
            point = place(moment)
            cells.setdefault(round(point[0] / SPACING), (point, moment))
        self.moments = dict(reversed(cells.values()))  # By place. The first listed is drawn last, on top.

    def draw(self, canvas: Canvas) -> None:
        """Draw every mark."""
        for centre, moment in self.moments.items():
            draw_moment_mark(canvas, moment.kind, centre)

    def at(self, point: Point) -> Moment | None:
        """Give the moment whose mark is nearest to a point, if one is within reach."""
        near = [at for at in self.moments if max(abs(at[0] - point[0]), abs(at[1] - point[1])) <= REACH]
        return self.moments[min(near, key=lambda at: abs(at[0] - point[0]))] if near else None
