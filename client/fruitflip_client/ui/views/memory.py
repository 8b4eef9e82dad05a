"""The view of Memory."""

from fruitflip_client.ui.views.base import MIDDLE_BOARD, ModeView
from fruitflip_client.ui.views.decorations import draw_named_seat
from fruitflip_client.ui.views.scene import Scene
from fruitflip_client.ui.views.sides import draw_card_counts
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_shared.game.board import CARDS_PER_FACE
from fruitflip_shared.game.settings import SOLO
from fruitflip_shared.game.snapshot import Snapshot
from fruitflip_shared.text.catalogue import tr

CAPTION_HEIGHT = 28
BOTH_BOARDS = Rect(40, 138, 1040, 474).columns(2, 2 * theme.MARGIN)


class MemoryView(ModeView):
    """The view of Memory: the player's own board, and the progress of both players."""

    board_area = MIDDLE_BOARD

    def draw_sides(self, canvas: Canvas, scene: Scene) -> None:
        """Show how far each player has got."""
        total = self.started.settings.cards // CARDS_PER_FACE
        if len(self.boards) == SOLO:
            draw_card_counts(canvas, scene, total)
            return
        for seat, (view, area) in enumerate(zip(scene.latest.seats, BOTH_BOARDS, strict=True)):
            pairs = tr("scoreboard.race-pairs", pairs=view.scorecard.pairs, count=total)
            mismatches = tr("scoreboard.race-mismatches", count=view.scorecard.mismatches)
            caption = f"{scene.name_of(seat)} · {pairs} · {mismatches}"
            label = Rect.around(area.top_middle(-theme.MARGIN), area.width, CAPTION_HEIGHT)
            canvas.panel(label, theme.SURFACE)
            draw_named_seat(canvas, seat, caption, label.centre, area.width, "center")

    def show_changes(self, before: Snapshot, now: Snapshot) -> None:
        """Point out the other player when they find a pair, since their board is out of sight."""
        super().show_changes(before, now)
        for seat, (was, view) in enumerate(zip(before.seats, now.seats, strict=True)):
            if self.started.seat not in (seat, None) and view.scorecard.pairs > was.scorecard.pairs:
                self._awards.point_out(seat)

    def board_areas(self) -> list[Rect]:
        """Give one area, or two for a spectator of a race."""
        return (
            BOTH_BOARDS if self.started.seat is None and len(self.started.players) > SOLO else [MIDDLE_BOARD]
        )
