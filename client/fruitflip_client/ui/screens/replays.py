"""The replays that are kept on this computer."""

from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

from fruitflip_client.errors import UserError
from fruitflip_client.files.replays import archived_replays, load_replay, replay_folder
from fruitflip_client.ui import theme
from fruitflip_client.ui.canvas import Canvas
from fruitflip_client.ui.geometry import Rect
from fruitflip_client.ui.screens.base import Context, Screen, button_row, draw_frame
from fruitflip_client.ui.screens.lists import Entry, Pager, draw_titled
from fruitflip_client.wording import describe, headline, versus, when

SHEET = Rect(210, 92, 700, 546)
LIST_HEIGHT = 346
NOTE_DOWN = 366


class ReplayList(Sequence[Entry]):
    """The rows of the saved replays. There may be thousands, so a file is read only when it is shown."""

    def __init__(self, screen: Screen) -> None:
        """List the folder."""
        self._paths = archived_replays()  # The files, newest first.
        self._entry = cache(partial(_entry, screen))  # Gives a file's row.

    def __len__(self) -> int:
        """Count the files."""
        return len(self._paths)

    def __getitem__(self, index: Any) -> Any:
        """Give one file's row."""
        return self._entry(self._paths[index])


def _entry(screen: Screen, path: Path) -> Entry:
    """Describe a file. Pressing one that cannot be read says why."""
    show = partial(screen.app.open_replay, path)
    try:
        replay, saved_at = load_replay(path), path.stat().st_mtime
    except (UserError, OSError):
        return Entry(path.name, "This file cannot be read.", "Why?", show)
    detail = f"{describe(replay.log.settings)} · {when(saved_at)} · {headline(replay)}"
    return Entry(versus(replay.players), detail, "Watch", show)


class ReplaysScreen(Screen):
    """The screen that lists every match that was played or watched to its end on this computer."""

    def __init__(self, context: Context) -> None:
        """List them."""
        super().__init__(context)
        self._replays = ReplayList(self)  # The rows.
        self._pager = Pager(self.controls)  # Shows one page of them.

    def draw(self, canvas: Canvas) -> None:
        """Draw the list, and say where the files are."""
        draw_frame(canvas)
        body = draw_titled(canvas, SHEET, "Replays")
        self._pager.draw(
            canvas, body._replace(height=LIST_HEIGHT), self._replays, "Finish a match, and it will be here."
        )
        for index, line in enumerate(
            ("To open a friend's replay, drop its file on this window.", f"Yours are in {replay_folder()}")
        ):
            canvas.text(
                line,
                body.top_middle(NOTE_DOWN + index * theme.MARGIN - theme.GAP / 2),
                theme.SMALL,
                theme.MUTED,
                width=body.width,
            )
        self.controls.button(canvas, button_row(SHEET, 1)[0], "Back", self.back)
