"""The graph of a review: each seat's score or pairs over time, above the marks of its moments."""

from collections.abc import Sequence

from fruitflip_client.training.review import Moment, Review, Sample
from fruitflip_client.training.wording import clock
from fruitflip_client.ui.views.decorations import draw_seat_mark
from fruitflip_client.ui.views.moments import MomentMarks
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Point, Rect
from fruitflip_client.ui.widgets.graph import Graph
from fruitflip_shared.conclusions.figures import score_of
from fruitflip_shared.game.ticks import ticks_in

LABEL_SECONDS = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600)
MAX_LABELS = 7
MARKS_DOWN = 42
CURSOR_WIDTH = 2
END_MARK_SIZE = 12


class ScoreGraph:
    """A graph with a line for each seat. Each line ends in its seat's mark."""

    def __init__(self, rect: Rect, review: Review, moments: Sequence[Moment], shows_pairs: bool) -> None:
        """Lay out the lines and the marks."""
        self._review, self._shows_pairs = review, shows_pairs  # The review, and whether to plot pairs.
        self._lines = [  # The points of each seat's line.
            [(sample.played, self.value(sample, seat)) for sample in review.samples]
            for seat in range(len(review.replay.players))
        ]
        self._graph = Graph(
            rect, (point for line in self._lines for point in line)
        )  # Draws the axes and the lines.
        # The moments, under the axis.
        self.marks = MomentMarks(moments, lambda moment: (self._x(moment.played), rect.bottom + MARKS_DOWN))

    def value(self, sample: Sample, seat: int) -> float:
        """Give a seat's score or pairs in one sample."""
        scorecard = sample.scorecards[seat]
        return (
            scorecard.pairs
            if self._shows_pairs
            else score_of(scorecard.score, self._review.replay.log.settings)
        )

    def _x(self, played: int) -> float:
        """Give the x coordinate of a play time."""
        return self._graph.place((played, 0))[0]

    def sample_at(self, point: Point) -> Sample | None:
        """Give the sample nearest to a point, or None if the point is outside the graph."""
        if not self._graph.rect.holds(point):
            return None
        return min(self._review.samples, key=lambda sample: abs(self._x(sample.played) - point[0]))

    def draw(self, canvas: Canvas) -> None:
        """Draw the grid, the times, the lines and the marks."""
        graph, played = self._graph, self._review.samples[-1].played
        graph.draw_grid(canvas)
        steps = [ticks_in(seconds) for seconds in LABEL_SECONDS]
        step = next((step for step in steps if step * MAX_LABELS >= played), steps[-1])
        for time in range(0, played + 1, step):
            graph.draw_label(canvas, time, clock(time))
        for seat, line in enumerate(self._lines):
            graph.draw_line(canvas, line, theme.SEAT_COLOURS[seat])
            draw_seat_mark(canvas, seat, graph.place(line[-1]), END_MARK_SIZE)
        self.marks.draw(canvas)

    def draw_cursor(self, canvas: Canvas, played: int) -> None:
        """Draw an upright line at a play time."""
        rect = self._graph.rect
        cursor = Rect.around((self._x(played), rect.centre[1]), CURSOR_WIDTH, rect.height)
        canvas.panel(cursor, theme.CREAM, radius=0)
