"""Where the cards of a board lie."""

from math import ceil

from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.geometry import Rect

USUAL_ROWS = {8: 2, 12: 3, 16: 4, 20: 4, 24: 4, 30: 5, 36: 4}  # By the size of the board.
ROW_COUNTS = (3, 4, 5, 6, 2)  # If two grids give cards of the same size, the earlier is chosen.
CARD_GAP = 12
WIDEST = 1.25  # The greatest width of a card with words, as a multiple of its height.
UNEVEN_GAIN = 1.1  # A grid with a short last row is chosen only if its cards are this much larger.


def lay_out(cards: int, area: Rect, fills: bool = False) -> list[Rect]:
    """Place the cards in the middle of an area, as large as they can be.

    Each size of board has a usual grid. With `fills`, the grid that gives the largest cards is used instead.
    """

    def width_in(rows: int) -> float:
        """Give a card's width in a grid with so many rows."""
        by_height = (area.height - CARD_GAP * (rows - 1)) / rows / theme.CARD_ASPECT
        return min(by_height, (area.width + CARD_GAP) / ceil(cards / rows) - CARD_GAP) // 2 * 2

    counts = ROW_COUNTS if fills else (USUAL_ROWS[cards],)
    rows = max(counts, key=lambda rows: width_in(rows) / (UNEVEN_GAIN if cards % rows else 1))
    columns, width = ceil(cards / rows), width_in(rows)
    across, down = width + CARD_GAP, width * theme.CARD_ASPECT + CARD_GAP
    grid = Rect.around(area.centre, columns * across - CARD_GAP, rows * down - CARD_GAP)
    first, rects = grid._replace(width=width, height=width * theme.CARD_ASPECT), []
    for card in range(cards):
        row, column = divmod(card, columns)
        indent = max(0, (row + 1) * columns - cards) / 2
        rects.append(first.moved((column + indent) * across, row * down))
    return rects


def widen(rects: list[Rect], area: Rect) -> list[Rect]:
    """Stretch a grid sideways as far as its area allows, so that words on its cards can be larger."""
    first, middle = rects[0], area.centre[0]
    columns = sum(rect.y == first.y for rect in rects)
    width = min(first.height * WIDEST, (area.width + CARD_GAP) / columns - CARD_GAP) // 2 * 2
    scale = (width + CARD_GAP) / (first.width + CARD_GAP)
    return [
        Rect.around((middle + (rect.centre[0] - middle) * scale, rect.centre[1]), width, rect.height)
        for rect in rects
    ]


def fit_into(rects: list[Rect], area: Rect) -> list[Rect]:
    """Move a grid to the middle of an area, and shrink it to fit. A grid that is inside already stays."""
    first, right, bottom = rects[0], max(rect.right for rect in rects), rects[-1].bottom
    grid = first._replace(width=right - first.x, height=bottom - first.y)
    if all(map(area.grown(1).holds, (grid[:2], (right, bottom)))):
        return rects
    scale, (x, y) = min(1, area.width / grid.width, area.height / grid.height), grid.centre
    shrunk = (Rect(*(length * scale for length in rect.moved(-x, -y))) for rect in rects)
    return [rect.moved(*area.centre) for rect in shrunk]
