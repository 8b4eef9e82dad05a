"""The screen of the parties that are stored on this computer: their list, and each one's standings."""

from functools import partial
from math import inf
from pathlib import Path

from fruitflip_client.files.party_records import rows_of
from fruitflip_client.ui.party.buttons import PRIMARY, SLOTS
from fruitflip_client.ui.party.layout import SHEET, draw_heading
from fruitflip_client.ui.party.standings import draw_standings
from fruitflip_client.ui.screen.base import Context, Screen
from fruitflip_client.ui.screen.footer import Shortcut, draw_footer
from fruitflip_client.ui.screen.lists import Entry, draw_list
from fruitflip_client.ui.state.navigation import Question
from fruitflip_client.ui.state.parties import unreadable
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.sheets import draw_titled
from fruitflip_client.wording import describe, when
from fruitflip_shared.conclusions.party import winners
from fruitflip_shared.past_parties.records import StoredParty
from fruitflip_shared.text.catalogue import tr
from fruitflip_shared.text.sentence import worded

LIST_SHEET = Rect(210, 92, 700, 546)
LIST_HEIGHT = 460


class PastPartiesScreen(Screen):
    """The screen that lists a profile's parties. Each can be opened, and then saved or deleted."""

    def __init__(self, context: Context) -> None:
        """Make the screen, and read the stored parties."""
        super().__init__(context)
        self._parties = self.app.parties.archive.read_all()  # The parties by their files, newest first.
        self._opened: Path | None = None  # The file of the party whose standings are shown.

    def draw(self, canvas: Canvas) -> None:
        """Draw the party that is open, or else the list."""
        if self._opened is not None and (party := self._parties.get(self._opened)):
            self._draw_party(canvas, self._opened, party)
            return
        self.draw_frame(canvas)
        body = draw_titled(canvas, LIST_SHEET, tr("home.past-parties"))._replace(height=LIST_HEIGHT)
        entries = [self._entry(path, party) for path, party in self._parties.items()]
        draw_list(canvas, self, body, entries, tr("past-parties.none"))

    def _entry(self, path: Path, party: StoredParty | None) -> Entry:
        """Describe one party. The button of a file that cannot be read says why."""
        if party is None:
            explain = partial(self.app.toasts.warn, unreadable(path))
            return Entry(path.name, tr("replays.unreadable"), tr("button.why"), explain)
        players = tr("party.player-count", count=len(party.rows))
        rounds = tr("past-parties.rounds", played=party.round, count=party.rounds)
        detail = f"{describe(party.settings)} · {players} · {rounds}"
        return Entry(_title(party), detail, tr("past-parties.open"), partial(self._open, path))

    def _draw_party(self, canvas: Canvas, path: Path, party: StoredParty) -> None:
        """Draw a party's standings, and its two buttons."""
        back = Shortcut(tr("button.back"), tr("key.escape"), self.back)
        draw_footer(canvas, self.controls, (back, *self.usual_shortcuts()), "")
        rows, caption = rows_of(party), f"{_title(party)} · {describe(party.settings)}"
        unfinished = tr("past-parties.unfinished", round=party.round, rounds=party.rounds)
        headline = worded(winners(rows)) if party.round == party.rounds else unfinished
        draw_heading(canvas, caption, headline, SHEET.width, SHEET.width)
        draw_standings(canvas, self.controls, rows, party.me, inf)
        self.controls.button(canvas, SLOTS[0], tr("button.delete"), partial(self._ask_to_delete, path))
        label = tr("party.save-standings" if party.report is None else "past-parties.save-report")
        self.controls.button(canvas, PRIMARY, label, partial(self.app.parties.export, path), primary=True)

    def _open(self, path: Path | None) -> None:
        """Read a party again, and show it. With no path, show the list."""
        self._parties, self._opened = self.app.parties.archive.read_all(), path

    def _ask_to_delete(self, path: Path) -> None:
        """Ask before deleting."""
        title, detail = tr("past-parties.delete-question"), tr("past-parties.delete-detail")
        question = Question(
            title, detail, tr("button.delete"), partial(self._delete, path), tr("button.keep")
        )
        self.app.navigation.show_question(question)

    def _delete(self, path: Path) -> None:
        """Delete a party, and go back to the list."""
        with self.app.toasts.catching():
            self.app.parties.archive.delete(path)
        self._open(None)

    def back(self) -> None:
        """Go from a party to the list, and from the list to the menu."""
        if self._opened is None:
            super().back()
        else:
            self._open(None)


def _title(party: StoredParty) -> str:
    """Say whose party it was, and when."""
    return f"{tr('lobby.party-of', name=party.host.label)} · {when(party.ended_at)}"
