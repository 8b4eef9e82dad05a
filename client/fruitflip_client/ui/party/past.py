"""The screen of the parties that are stored on this computer: their list, and each one's standings."""

from functools import partial
from math import inf
from pathlib import Path

from fruitflip_client.files.party_records import standings_of
from fruitflip_client.ui.party.buttons import PRIMARY, SLOTS
from fruitflip_client.ui.party.layout import SHEET, draw_heading
from fruitflip_client.ui.party.podium import standings_headline
from fruitflip_client.ui.party.standings import draw_standings
from fruitflip_client.ui.screen.base import Context, Screen
from fruitflip_client.ui.screen.footer import Shortcut, draw_footer
from fruitflip_client.ui.screen.lists import Entry, Pager
from fruitflip_client.ui.state.navigation import Question
from fruitflip_client.ui.state.parties import PAST_PARTIES, unreadable
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.sheets import draw_titled
from fruitflip_client.wording import counted, describe, when
from fruitflip_shared.past_parties.records import StoredParty

LIST_SHEET = Rect(210, 92, 700, 546)
LIST_HEIGHT = 460


class PastPartiesScreen(Screen):
    """The screen that lists a profile's parties. Each can be opened, and then saved or deleted."""

    def __init__(self, context: Context) -> None:
        """Read the parties."""
        super().__init__(context)
        self._parties = self.app.parties.archive.read_all()  # By their files, newest first.
        self._pager = Pager(self.controls)  # Shows one page of them.
        self._opened: Path | None = None  # The file of the party whose standings are shown.

    def draw(self, canvas: Canvas) -> None:
        """Draw the party that is open, or else the list."""
        if self._opened is not None and (party := self._parties.get(self._opened)):
            self._draw_party(canvas, self._opened, party)
            return
        self.draw_frame(canvas)
        body = draw_titled(canvas, LIST_SHEET, PAST_PARTIES)._replace(height=LIST_HEIGHT)
        entries = [self._entry(path, party) for path, party in self._parties.items()]
        self._pager.draw(canvas, body, entries, "Finish a round at a party, and it will be here.")

    def _entry(self, path: Path, party: StoredParty | None) -> Entry:
        """Describe one party. The button of a file that cannot be read says why."""
        if party is None:
            explain = partial(self.app.toasts.warn, unreadable(path))
            return Entry(path.name, "This file cannot be read.", "Why?", explain)
        rounds = f"{party.round} of {counted(party.rounds, 'round')}"
        detail = f"{describe(party.settings)} · {counted(len(party.rows), 'player')} · {rounds}"
        return Entry(_title(party), detail, "Open", partial(self._open, path))

    def _draw_party(self, canvas: Canvas, path: Path, party: StoredParty) -> None:
        """Draw a party's standings, and its two buttons."""
        draw_footer(canvas, self.controls, (Shortcut("Back", "Esc", self.back), *self.usual_shortcuts()), "")
        standings, caption = standings_of(party), f"{_title(party)}: {describe(party.settings)}"
        draw_heading(canvas, caption, standings_headline(standings), SHEET.width, SHEET.width)
        draw_standings(canvas, self.controls, standings, inf)
        self.controls.button(canvas, SLOTS[0], "Delete", partial(self._ask_to_delete, path))
        label = "Save standings" if party.report is None else "Save report"
        self.controls.button(canvas, PRIMARY, label, partial(self.app.parties.export, path), primary=True)

    def _open(self, path: Path | None) -> None:
        """Show a party as it is stored now, or with None the list."""
        self._parties, self._opened = self.app.parties.archive.read_all(), path

    def _ask_to_delete(self, path: Path) -> None:
        """Ask before deleting."""
        detail, delete = "Files that you have saved stay as they are.", partial(self._delete, path)
        self.app.navigation.show_question(Question("Delete this party?", detail, "Delete", delete, "Keep"))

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
    return f"{party.host.label}'s party, {when(party.ended_at)}"
