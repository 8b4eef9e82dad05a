"""The screen that shows the last party's standings again, with no server."""

from math import inf

from fruitflip_client.ui.canvas import Canvas
from fruitflip_client.ui.navigation import Question
from fruitflip_client.ui.screens.base import Screen
from fruitflip_client.ui.screens.footer import Shortcut, draw_footer
from fruitflip_client.ui.screens.party.buttons import PRIMARY, SLOTS
from fruitflip_client.ui.screens.party.layout import SHEET, draw_heading
from fruitflip_client.ui.screens.party.podium import standings_headline
from fruitflip_client.ui.screens.party.standings import draw_standings
from fruitflip_client.wording import describe, when


class LastPartyScreen(Screen):
    """The screen of standings that were kept on this computer. They can be saved, or deleted."""

    def draw(self, canvas: Canvas) -> None:
        """Draw the standings, and the two buttons."""
        draw_footer(canvas, self.controls, (Shortcut("Back", "Esc", self.back), *self.usual_shortcuts()), "")
        if (played := self.app.parties.played) is None:
            return
        party = played.state
        caption = f"{party.host.label}'s party, {when(played.ended_at)}: {describe(party.settings)}"
        headline = standings_headline(party)
        draw_heading(canvas, caption, headline, SHEET.width, SHEET.width)
        draw_standings(canvas, self.controls, party, inf)
        self.controls.button(canvas, SLOTS[0], "Delete", self._ask_to_delete)
        label = "Save standings" if played.report is None else "Save report"
        self.controls.button(canvas, PRIMARY, label, self.app.parties.export, primary=True)

    def _ask_to_delete(self) -> None:
        """Ask before deleting."""
        detail = "Files that you have saved stay as they are."
        self.app.navigation.show_question(
            Question("Delete these standings?", detail, "Delete", self._delete, "Keep")
        )

    def _delete(self) -> None:
        """Delete the standings, and go to the menu."""
        self.app.parties.forget()
        self.back()
