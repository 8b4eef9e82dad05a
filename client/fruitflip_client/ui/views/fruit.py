"""The view of Fruit."""

from collections.abc import Mapping

from fruitflip_client.ui.views.base import ModeView
from fruitflip_client.ui.views.decorations import draw_named_seat, fruit_picture, fruit_rect
from fruitflip_client.ui.views.field import field_rect
from fruitflip_client.ui.views.scene import Scene
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.theme import STAGE
from fruitflip_shared.conclusions.figures import signed
from fruitflip_shared.game.settings import DUEL
from fruitflip_shared.text.catalogue import tr

PRICES = Rect.around((210, STAGE.centre[1]), 260, 340)
HITS = PRICES._replace(x=STAGE.right - PRICES.right)
BANNER_WIDTH = 368  # All that fits beside the field.
TITLE_DOWN = 32
FIRST_ROW_DOWN = 88
ROW_HEIGHT = 58
PENALTY_HEIGHT = 38
PENALTY_LABEL_WIDTH = 164
ICON_DIAMETERS = (30, 38, 46)
ICON_X = 48
COLUMNS_X = 78


class FruitView(ModeView):
    """The view of Fruit: the field, with the points of each fruit on its left and the hits on its right."""

    field_area = field_rect(STAGE.centre)
    banner_area = Rect.around(HITS.centre, BANNER_WIDTH, HITS.height)

    def draw_sides(self, canvas: Canvas, scene: Scene) -> None:
        """Show what each fruit and each penalty is worth, and how many there have been."""
        prices, scorecard = self.started.settings.prices, scene.scorecard(0)
        costs = {"scoreboard.bounce": signed(prices.bounce), "scoreboard.collision": signed(prices.collision)}
        _draw_panel(canvas, PRICES, costs)
        canvas.text(
            tr("scoreboard.points"),
            PRICES.top_middle(TITLE_DOWN),
            theme.LABEL,
            width=PRICES.width - theme.MARGIN,
        )
        for kind, price in enumerate(prices.fruits):
            at = (PRICES.right - theme.MARGIN, _row_y(kind))
            canvas.text(signed(price), at, theme.HEADING, theme.MINT, "right")
        counts = {
            "breakdown.bounces": str(scorecard.bounces),
            "breakdown.collisions": str(scorecard.collisions),
        }
        _draw_panel(canvas, HITS, counts)
        self._draw_hits(canvas, scene)

    def _draw_hits(self, canvas: Canvas, scene: Scene) -> None:
        """Show each seat's hits, in a column under its name."""
        area = HITS._replace(x=HITS.x + COLUMNS_X, width=HITS.width - COLUMNS_X - theme.GAP)
        # Two names also take the room over the fruits' pictures.
        names = (
            HITS.narrowed(theme.GAP).columns(DUEL, theme.EDGE) if len(scene.latest.seats) == DUEL else [area]
        )
        for seat, column in enumerate(area.columns(len(scene.latest.seats), 0)):
            name, place = scene.name_of(seat), names[seat]
            draw_named_seat(canvas, seat, name, place.top_middle(TITLE_DOWN), place.width, "center")
            for kind, hits in enumerate(scene.latest.seats[seat].scorecard.hits):
                canvas.text(str(hits), (column.centre[0], _row_y(kind)), theme.HEADING)


def _row_y(row: float) -> float:
    """Give the y coordinate of a row in either panel."""
    return PRICES.y + FIRST_ROW_DOWN + row * ROW_HEIGHT


def _draw_panel(canvas: Canvas, panel: Rect, penalties: Mapping[str, str]) -> None:
    """Draw a panel with a row for each fruit, and a row for each penalty, given by its label's key."""
    canvas.panel(panel, theme.SURFACE)
    for kind, diameter in enumerate(ICON_DIAMETERS):
        canvas.picture(fruit_picture(kind), fruit_rect((panel.x + ICON_X, _row_y(kind)), diameter))
    for index, (key, figure) in enumerate(penalties.items()):
        y = _row_y(len(ICON_DIAMETERS)) + index * PENALTY_HEIGHT
        canvas.text(
            tr(key), (panel.x + theme.MARGIN, y), colour=theme.MUTED, anchor="left", width=PENALTY_LABEL_WIDTH
        )
        canvas.text(figure, (panel.right - theme.MARGIN, y), theme.LABEL, theme.CORAL, "right")
