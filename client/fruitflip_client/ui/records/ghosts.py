"""Choosing a ghost to race."""

from functools import partial

from fruitflip_client.errors import UserError
from fruitflip_client.files.replays import archived_replays
from fruitflip_client.ui.records.replays import NOTE_DOWN, SHEET, ReplayList
from fruitflip_client.ui.screen.base import Context, Screen
from fruitflip_client.ui.screen.lists import ROW_HEIGHT, Entry, Pager, draw_entry
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.sheets import button_row, draw_titled
from fruitflip_client.wording import describe, score_of, when
from fruitflip_shared.game.modes import settings_for
from fruitflip_shared.game.settings import SOLO
from fruitflip_shared.replay import Replay

RULE_DOWN = 60
LIST_DOWN = 70
LIST_HEIGHT = 284
NOTE = "You get a fresh deal. To race a friend, drop their replay on this window."


def _words(run: Replay, saved_at: float) -> tuple[str, str]:
    """Give the title and the detail of a run's row."""
    seat, settings = run.outcome.winner or 0, run.log.settings
    title = f"{run.players[seat].label}: {score_of(run.outcome.scorecards[seat].score, settings)}"
    against = "solo" if settings.players == SOLO else f"against {run.players[1 - seat].label}"
    return title, f"{describe(settings)} · {when(saved_at)} · {against}"


class GhostsScreen(Screen):
    """The screen that offers one's best run of the chosen mode, and every kept replay of it."""

    def __init__(self, context: Context) -> None:
        """List them."""
        super().__init__(context)
        self._best = self._best_entry()  # The first row.
        paths = archived_replays(self.app.selection.mode)
        self._runs = ReplayList(paths, _words, "Race", self.app.race_file)  # The other rows.
        self._pager = Pager(self.controls)  # Shows one page of those.

    def _best_entry(self) -> Entry:
        """Give the row of the best run, or one that says why there is none."""
        settings = settings_for(self.app.selection.options(SOLO))
        try:
            run = self.app.training.progress.best_run(settings)
        except UserError as error:
            return Entry("No best run to race", str(error))
        title = f"Your best: {score_of(run.outcome.scorecards[0].score, settings)}"
        return Entry(title, describe(settings), "Race it", partial(self.app.race, run), is_highlighted=True)

    def draw(self, canvas: Canvas) -> None:
        """Draw the best run over the list."""
        self.draw_frame(canvas)
        mode = self.app.selection.mode.capitalize()
        body = draw_titled(canvas, SHEET, f"Race a ghost at {mode}")
        draw_entry(canvas, self.controls, body._replace(height=ROW_HEIGHT), self._best)
        canvas.panel(body._replace(y=body.y + RULE_DOWN, height=1), theme.RAISED, radius=0)
        area = body._replace(y=body.y + LIST_DOWN, height=LIST_HEIGHT)
        self._pager.draw(canvas, area, self._runs, f"Finish a match of {mode}, and it will be here.")
        canvas.text(NOTE, body.top_middle(NOTE_DOWN + theme.GAP), theme.SMALL, theme.MUTED, width=body.width)
        self.controls.button(canvas, button_row(SHEET, 1)[0], "Back", self.back)
