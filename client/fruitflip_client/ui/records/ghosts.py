"""Choosing a ghost to race."""

from functools import cache, partial

from fruitflip_client.errors import UserError
from fruitflip_client.files.replays import archived_replays
from fruitflip_client.ui.records.replays import NOTE_DOWN, SHEET, replay_entry
from fruitflip_client.ui.screen.base import Context, Screen
from fruitflip_client.ui.screen.lists import ROW_HEIGHT, Entry, draw_entry, draw_list
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.sheets import button_row, draw_titled
from fruitflip_client.wording import describe, figure, when
from fruitflip_shared.conclusions.figures import score_of
from fruitflip_shared.game.modes import settings_for
from fruitflip_shared.game.settings import SOLO
from fruitflip_shared.replay import Replay
from fruitflip_shared.text.catalogue import tr

RULE_DOWN = 60
LIST_DOWN = 70
LIST_HEIGHT = 284


def _words(run: Replay, saved_at: float) -> tuple[str, str]:
    """Give the title and the detail of a run's row."""
    seat, settings = run.outcome.winner or 0, run.log.settings
    title = f"{run.players[seat].label} · {figure(score_of(run.outcome.scorecards[seat].score, settings))}"
    is_solo = settings.players == SOLO
    against = tr("ghosts.solo") if is_solo else tr("ghosts.against", name=run.players[1 - seat].label)
    return title, f"{describe(settings)} · {when(saved_at)} · {against}"


class GhostsScreen(Screen):
    """The screen that offers the player's best run of the chosen mode, and each saved replay of the mode."""

    def __init__(self, context: Context) -> None:
        """Create the screen, and find the runs that can be raced."""
        super().__init__(context)
        self._best = self._best_entry()  # The row of the best run.
        self._paths = archived_replays(self.app.selection.mode)  # The files of the saved replays.
        self._entry = cache(partial(replay_entry, _words, tr("ghosts.race"), self.app.race_file))  # A row.

    def _best_entry(self) -> Entry:
        """Give the row of the best run, or a row that says why there is no best run."""
        settings = settings_for(self.app.selection.options(SOLO))
        try:
            run = self.app.training.progress.best_run(settings)
        except UserError as error:
            return Entry(tr("ghosts.no-best"), str(error))
        title = tr("ghosts.your-best", score=score_of(run.outcome.scorecards[0].score, settings))
        race = partial(self.app.race, run)
        return Entry(title, describe(settings), tr("ghosts.race-best"), race, is_highlighted=True)

    def draw(self, canvas: Canvas) -> None:
        """Draw the best run over the list."""
        self.draw_frame(canvas)
        mode = tr(f"mode.{self.app.selection.mode}")
        body = draw_titled(canvas, SHEET, tr("ghosts.title", mode=mode))
        draw_entry(canvas, self.controls, body._replace(height=ROW_HEIGHT), self._best)
        canvas.panel(body._replace(y=body.y + RULE_DOWN, height=1), theme.RAISED, radius=0)
        area = body._replace(y=body.y + LIST_DOWN, height=LIST_HEIGHT)
        draw_list(canvas, self, area, self._paths, tr("ghosts.empty", mode=mode), self._entry)
        note_at = body.top_middle(NOTE_DOWN + theme.GAP)
        canvas.text(tr("ghosts.note"), note_at, theme.SMALL, theme.MUTED, width=body.width)
        self.controls.button(canvas, button_row(SHEET, 1)[0], tr("button.back"), self.back)
