"""The graph of a player's rating over time."""

from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.graph import Graph
from fruitflip_shared.protocol.listings import RatingTrend
from fruitflip_shared.text.catalogue import tr

FIGURE_DOWN = 24
NOTE_DOWN = 56
PLOT_DOWN = 96
CAPTION_HEIGHT = 34
SCALE_WIDTH = 48
DOT_SIZE = 10


def draw_rating_graph(canvas: Canvas, area: Rect, trend: RatingTrend) -> None:
    """Draw the current rating, above a line that has a point for each rated match."""
    canvas.text(str(trend.rating), area.top_middle(FIGURE_DOWN), theme.FIGURE, theme.GOLD)
    highest = tr("history.highest", rating=max(trend.values))
    note = tr("history.provisional") if trend.rating.is_provisional else highest
    canvas.text(note, area.top_middle(NOTE_DOWN), theme.SMALL, theme.MUTED, width=area.width)
    height = area.height - PLOT_DOWN - CAPTION_HEIGHT
    plot = Rect(area.x + SCALE_WIDTH, area.y + PLOT_DOWN, area.width - SCALE_WIDTH, height)
    points = [(float(index), float(value)) for index, value in enumerate(trend.values)]
    graph, steps = Graph(plot, points), max(1, len(points) - 1)
    graph.draw_grid(canvas)
    graph.draw_line(canvas, points, theme.GOLD)
    canvas.mark(graph.place(points[-1]), DOT_SIZE, theme.GOLD)
    caption = tr("history.rated-matches", count=steps)
    canvas.text(caption, area.top_middle(area.height - theme.GAP), theme.SMALL, theme.MUTED, width=area.width)
