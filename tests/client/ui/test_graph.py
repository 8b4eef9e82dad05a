"""The line graph."""

import pytest

from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.graph import Graph
from tests.client.ui.recording import RecordingCanvas


def drawn(points):
    canvas, graph = RecordingCanvas(), Graph(Rect(100, 0, 200, 300), points)

    def draw(canvas):
        canvas.panel(theme.STAGE.grown(100), theme.SURFACE)
        graph.draw_grid(canvas)
        graph.draw_line(canvas, points, theme.GOLD)

    canvas.compose(draw)
    return canvas


def test_the_grid_has_round_figures_and_the_line_is_drawn_to_its_scale():
    canvas = drawn([(10, -25), (20, 50), (30, 100)])
    assert canvas.words == ["0", "50", "100"]
    ends = [part for _, end, _ in canvas.lines for part in end]
    assert ends == pytest.approx([200, 120, 300, 0])


def test_one_point_makes_a_graph():
    assert drawn([(5, 1000)]).words == ["1000", "1001"]
