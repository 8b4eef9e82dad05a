"""The screen for a match's options, which a button in the menu or the lobby opens."""

from fruitflip_client.files.last_game import Company
from fruitflip_client.ui.screen.base import Screen
from fruitflip_client.ui.screen.option_rows import OptionRows
from fruitflip_client.ui.state.navigation import Page
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_shared.game.settings import DUEL
from fruitflip_shared.text.catalogue import tr


class OptionsScreen(Screen):
    """The screen with a row for each option that the chosen mode has. In a lobby it has the mode too."""

    def draw(self, canvas: Canvas) -> None:
        """Draw a row for each option, and the Done button."""
        is_in_lobby = self.app.connection.session is not None
        is_together = self.app.navigation.page is Page.TOGETHER and not is_in_lobby
        selection = self.app.together if is_together else self.app.selection
        self.draw_frame(canvas)
        title = (
            tr("room.change") if is_in_lobby else tr("options.for-mode", mode=tr(f"mode.{selection.mode}"))
        )
        rows = OptionRows(canvas, self.controls, selection)
        if is_in_lobby:
            rows.add_modes(DUEL)
        rows.add_settings(has_clock=not is_together)
        if is_together:
            rows.add_terms((self.app.profiles.identity.name, selection.partner))
        elif selection.company is Company.GROUP and not is_in_lobby:
            rows.add_option("rounds", tr("options.rounds"))
        else:
            rows.add_terms()
        rows.draw(title, {tr("button.done"): self.back})

    def back(self) -> None:
        """Close the options."""
        self.app.navigation.show_options(False)
