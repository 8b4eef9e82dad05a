"""The "Change the game" sheet, on which a player proposes other terms for their room."""

from functools import partial

from fruitflip_client.ui.screen.base import Context, Screen
from fruitflip_client.ui.screen.option_rows import OptionRows, Row
from fruitflip_client.ui.screen.picker import deck_name
from fruitflip_client.ui.state.draft import Cards
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.settings import DUEL, Venue
from fruitflip_shared.protocol.server_messages import Occupant
from fruitflip_shared.text.catalogue import tr
from fruitflip_shared.text.printable import printable

DECKS_BUTTON_WIDTH = 150


class DraftScreen(Screen):
    """The sheet with a row for each of a room's terms. Nothing changes until they are proposed."""

    def __init__(self, context: Context) -> None:
        """Make the screen for the open draft."""
        super().__init__(context)
        assert self.app.navigation.draft is not None
        self._draft = self.app.navigation.draft  # The terms that are being chosen.

    def draw(self, canvas: Canvas) -> None:
        """Draw the rows, and the buttons under them."""
        draft, settings = self._draft, self._draft.room.settings
        occupants, is_together = (
            (self.session.state.room or draft.room).occupants,
            settings.venue is Venue.TOGETHER,
        )
        self.draw_frame(canvas)
        rows = OptionRows(canvas, self.controls, draft.selection)
        if not is_together:
            rows.add_modes(settings.players)
        rows.add_settings(has_clock=not is_together)
        if MODES[draft.selection.mode].has_board:
            rows.add(Row(tr("options.deck"), partial(self._draw_decks, canvas), self._deck_note()))
        if settings.players == DUEL:
            rows.add_terms([each.player.label if each else tr("room.free-seat") for each in occupants])
        is_asked = not is_together and sum(map(_is_person, occupants)) == DUEL
        label = tr("room.propose" if is_asked else "button.done")
        rows.draw(
            tr("room.change"), {tr("button.cancel"): self.back, label: partial(self.app.terms.propose, draft)}
        )

    def update(self, seconds: float, now: float) -> None:
        """Choose a deck that has finished loading."""
        if self._draft.room.may_use_deck:
            self._draft.follow_deck(self.app.decks.deck)

    def _deck_note(self) -> str:
        """Say who would see the player's own deck."""
        if self.app.connection.is_private or self.app.decks.deck is None:
            return ""
        if not self._draft.room.may_use_deck:
            return tr("decks.cannot-share")
        return tr("options.deck-note") if self._draft.cards is Cards.OWN else ""

    def _draw_decks(self, canvas: Canvas, row: Rect) -> None:
        """Offer the room's deck, the usual faces and the player's own deck, and the way to other decks."""
        app, draft = self.app, self._draft
        if app.connection.is_private:  # Nobody else is here, so the deck in use is the room's.
            self.controls.button(canvas, row, deck_name(app), app.navigation.show_decks)
            return
        labels = {Cards.USUAL: tr("decks.usual")}
        if draft.room.deck_name:
            labels[Cards.ROOMS] = printable(draft.room.deck_name)
        if (
            app.decks.deck
            and draft.room.may_use_deck
            and (deck_name(app) not in labels.values() or draft.cards is Cards.OWN)
        ):
            labels[Cards.OWN] = deck_name(app)
        chips = row._replace(width=row.width - DECKS_BUTTON_WIDTH - theme.GAP)
        self.controls.chips(canvas, chips, labels, draft.cards, draft.choose_cards)
        button = row._replace(x=row.right - DECKS_BUTTON_WIDTH, width=DECKS_BUTTON_WIDTH)
        self.controls.button(canvas, button, tr("options.other-deck"), app.navigation.show_decks)

    def back(self) -> None:
        """Close the sheet, and propose nothing."""
        self.app.navigation.show_draft(None)


def _is_person(occupant: Occupant | None) -> bool:
    """Tell whether a seat has a player who is not a bot."""
    return occupant is not None and not occupant.player.is_bot
