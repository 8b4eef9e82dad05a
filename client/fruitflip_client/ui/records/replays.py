"""The replays that are kept on this computer."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from fruitflip_client.errors import UserError
from fruitflip_client.files.replays import archived_replays, load_replay
from fruitflip_client.ui.screen.base import Context, Screen
from fruitflip_client.ui.screen.lists import Entry, draw_list
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.sheets import button_row, draw_titled
from fruitflip_client.wording import describe, headline, versus, when
from fruitflip_shared.replay import Replay
from fruitflip_shared.system.paths import replay_folder
from fruitflip_shared.text.catalogue import tr

SHEET = Rect(210, 92, 700, 546)
LIST_HEIGHT = 346
NOTE_DOWN = 366

Words = Callable[[Replay, float], tuple[str, str]]


def replay_entry(words: Words, label: str, action: Callable[[Path], object], path: Path) -> Entry:
    """Make a file's row, with its title and detail from `words`. If it is unreadable, its button says why."""
    try:
        replay, saved_at = load_replay(path), path.stat().st_mtime
    except (UserError, OSError):
        return Entry(path.name, tr("replays.unreadable"), tr("button.why"), partial(action, path))
    return Entry(*words(replay, saved_at), label, partial(action, path))


def _words(replay: Replay, saved_at: float) -> tuple[str, str]:
    """Give the title and the detail of a replay's row."""
    return versus(replay.players), f"{describe(replay.log.settings)} · {when(saved_at)} · {headline(replay)}"


class ReplaysScreen(Screen):
    """The screen that lists every match that was played or watched to its end on this computer."""

    def __init__(self, context: Context) -> None:
        """Create the screen, and find the saved replays."""
        super().__init__(context)
        self._paths = archived_replays()  # The files. There may be thousands, so each is read when shown.
        self._entry = cache(partial(replay_entry, _words, tr("button.watch"), self.app.open_replay))  # A row.

    def draw(self, canvas: Canvas) -> None:
        """Draw the list, and say where the files are."""
        self.draw_frame(canvas)
        body = draw_titled(canvas, SHEET, tr("replays.title"))
        draw_list(
            canvas, self, body._replace(height=LIST_HEIGHT), self._paths, tr("replays.empty"), self._entry
        )
        for index, line in enumerate(
            (tr("replays.how-to-open"), tr("replays.folder", folder=replay_folder()))
        ):
            at = body.top_middle(NOTE_DOWN + index * theme.MARGIN - theme.GAP / 2)
            canvas.text(line, at, theme.SMALL, theme.MUTED, width=body.width)
        self.controls.button(canvas, button_row(SHEET, 1)[0], tr("button.back"), self.back)
