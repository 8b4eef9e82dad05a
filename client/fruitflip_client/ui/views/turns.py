"""The view of Turns."""

from fruitflip_client.ui.views.base import SHARED_BOARD, ModeView
from fruitflip_client.ui.views.scene import Scene
from fruitflip_client.ui.views.sides import draw_card_counts, side_panel
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Point, Rect
from fruitflip_shared.game.modes.turns import TURN_TICKS
from fruitflip_shared.game.snapshot import Phase, Snapshot
from fruitflip_shared.game.ticks import ticks_in, whole_seconds
from fruitflip_shared.text.catalogue import tr

FRAME_LINE = 5
SIGN_LINE_HEIGHT = 24
SIGN_LINES = 3  # No more lines fit between the header and a side panel.
CLOCK_SIZE = 68
CLOCK_LINE = 7
HURRY_TICKS = ticks_in(5)


class TurnsView(ModeView):
    """The view of Turns: one board, with a sign and a clock by the player whose turn it is."""

    board_area = SHARED_BOARD

    def show_changes(self, before: Snapshot, now: Snapshot) -> None:
        """Point out the player whose turn has come."""
        super().show_changes(before, now)
        if before.turn and now.turn and before.turn.seat != now.turn.seat:
            self._awards.point_out(now.turn.seat)

    def draw_sides(self, canvas: Canvas, scene: Scene) -> None:
        """Show each player's pairs and mismatches, and whose turn it is."""
        draw_card_counts(canvas, scene)
        turn = scene.latest.turn
        if turn is None or scene.latest.phase is Phase.OVER:
            return
        panel = side_panel(turn.seat)
        canvas.panel(panel.grown(-theme.EDGE), theme.SEAT_COLOURS[turn.seat], theme.GAP, FRAME_LINE)
        _draw_sign(canvas, scene, turn.seat, panel)
        if turn.until is not None:
            centre = panel.top_middle(panel.height + theme.GAP + CLOCK_SIZE / 2)
            _draw_turn_clock(canvas, centre, turn.seat, max(0, turn.until - scene.prediction.played))


def _draw_sign(canvas: Canvas, scene: Scene, seat: int, panel: Rect) -> None:
    """Say whose turn it is, on a sign in their colour above their panel."""
    words = tr("match.your-turn" if scene.is_viewer(seat) else "match.their-turn", name=scene.name_of(seat))
    lines = min(len(canvas.wrap(words, panel.width - theme.GAP, theme.LABEL)), SIGN_LINES)
    height = (lines + 1) * SIGN_LINE_HEIGHT
    sign = panel._replace(y=panel.y - theme.GAP - height, height=height)
    canvas.panel(sign.grown(theme.EDGE), theme.SURFACE, theme.RADIUS + theme.EDGE)
    canvas.panel(sign, theme.SEAT_COLOURS[seat])
    canvas.label(words, sign.grown(-theme.GAP / 2), theme.LABEL, theme.INK)


def _draw_turn_clock(canvas: Canvas, centre: Point, seat: int, ticks_left: int) -> None:
    """Draw the seconds that are left of a turn, in a ring that runs down."""
    colour = theme.CORAL if ticks_left <= HURRY_TICKS else theme.SEAT_COLOURS[seat]
    canvas.mark(centre, CLOCK_SIZE + CLOCK_LINE, theme.SURFACE)
    canvas.ring(centre, CLOCK_SIZE, CLOCK_LINE, colour, min(1, ticks_left / TURN_TICKS))
    canvas.text(str(whole_seconds(ticks_left)), centre, theme.HEADING)
