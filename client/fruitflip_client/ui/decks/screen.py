"""The Decks screen: a list of the saved decks, and beside it the cards of the deck in use."""

from functools import partial
from math import ceil
from pathlib import Path

from fruitflip_assets import example_lists
from fruitflip_client.files.decks import typed_folder
from fruitflip_client.ui.screen.base import Context, Screen
from fruitflip_client.ui.state.deck_choice import abridged
from fruitflip_client.ui.state.faces import art_of
from fruitflip_client.ui.state.navigation import Question
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas, WideCard
from fruitflip_client.ui.widgets.controls import Action
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.keys import Key, Modifier
from fruitflip_client.ui.widgets.paging import Paging, draw_page_buttons
from fruitflip_client.ui.widgets.sheets import button_row, draw_sheet
from fruitflip_decks.deck import Deck, Pair, usual_deck
from fruitflip_shared.text.catalogue import tr
from fruitflip_shared.text.printable import printable

LIST_SHEET = Rect(theme.MARGIN, 88, 300, 546)
FIRST_DECK = Rect(40, 146, 268, theme.CHIP_HEIGHT)
LISTED = 8
ROW_GAP = 5
FIRST_ADD_BUTTON = Rect(40, 501, 268, theme.CHIP_HEIGHT)
HEADING_DOWN = 32
CARDS_SHEET = Rect(342, 88, 754, 546)
HEADLINE = Rect(366, 104, 440, 32)
PAGING = Rect(822, 102, 250, 36)
FIRST_CARDS = Rect(366, 150, 706, 84)
CARD_ROWS = 3
PAIRS_ACROSS = 3
PICTURES_ACROSS = 11
PAIR_GAP = 26
SIDE_GAP = 4
NOTES = Rect(366, 424, 706, 22)
NOTE_LINES = 2
SWITCH = Rect(702, 474, 370, 36)


class DecksScreen(Screen):
    """The Decks screen. A deck is used from the moment that it is chosen."""

    def __init__(self, context: Context) -> None:
        """Make the screen, at the first page of decks and the first page of cards."""
        super().__init__(context)
        self._decks = self.app.decks  # Has the deck in use, and the saved decks.
        self._saved = self._decks.saved_decks()  # The saved decks, as of the last change of deck.
        self._shown = self._decks.deck  # The deck that was last drawn.
        self._paging = Paging()  # Which decks are listed.
        self._page = 0  # Which page of the cards is shown.

    def draw(self, canvas: Canvas) -> None:
        """Draw the list of decks, and the deck in use."""
        if self._decks.deck is not self._shown:
            self._shown, self._saved, self._page = self._decks.deck, self._decks.saved_decks(), 0
        self.draw_frame(canvas)
        draw_sheet(canvas, LIST_SHEET)
        self._draw_list(canvas)
        self._draw_add_buttons(canvas)
        draw_sheet(canvas, CARDS_SHEET)
        deck = self._shown or usual_deck()
        self._draw_cards(canvas, deck)
        self._draw_notes(canvas, deck)
        self._draw_switches(canvas)
        self._draw_buttons(canvas, deck)

    def _draw_list(self, canvas: Canvas) -> None:
        """List the usual faces, the player's decks and the examples."""
        canvas.text(
            tr("decks.title"),
            LIST_SHEET.top_middle(HEADING_DOWN),
            theme.HEADING,
            width=LIST_SHEET.width - theme.MARGIN,
        )
        paths: list[Path | None] = [None, *self._saved, *example_lists()]
        shown = self._paging.shown(len(paths), LISTED)
        for index, path in enumerate(paths[shown.start : shown.stop]):
            self._draw_deck(canvas, FIRST_DECK.below(index, ROW_GAP), path)
        if len(paths) > LISTED:
            turn = partial(self._paging.turn_past, shown)
            self.controls.button(canvas, FIRST_DECK.below(LISTED - 1, ROW_GAP), tr("decks.more"), turn)

    def _draw_deck(self, canvas: Canvas, row: Rect, path: Path | None) -> None:
        """Draw one deck's name. The deck in use is highlighted."""
        label = usual_deck().name if path is None else printable(path.stem)
        label = tr("decks.example", name=label) if path in example_lists() else label
        choose = self._decks.use_usual_faces if path is None else partial(self._decks.load_deck, path)
        is_hovered = self.controls.area(canvas, row, choose, label)
        is_used = path == (self._shown.path if self._shown else None)
        canvas.panel(row, theme.MINT if is_used else theme.HOVERED if is_hovered else theme.RAISED)
        style, colour = (theme.SMALL_BOLD, theme.INK) if is_used else (theme.SMALL, theme.CREAM)
        canvas.text(label, row.centre, style, colour, width=row.width - theme.MARGIN)

    def _draw_add_buttons(self, canvas: Canvas) -> None:
        """Offer the clipboard and the file picker."""
        buttons: dict[str, Action] = {
            "decks.paste": self._paste_list,
            "decks.open-file": partial(self._decks.pick_deck, is_folder=False),
            "decks.open-folder": partial(self._decks.pick_deck, is_folder=True),
        }
        for index, (key, action) in enumerate(buttons.items()):
            self.controls.button(canvas, FIRST_ADD_BUTTON.below(index, ROW_GAP), tr(key), action)

    def _paste_list(self) -> None:
        """Keep the list that is on the clipboard, and use it."""
        self._decks.paste_deck(self.app.devices.paste())

    def key_pressed(self, key: Key, modifiers: Modifier) -> None:
        """Handle the shortcut for pasting, as well as the usual keys."""
        if key is Key.V and Modifier.SHORTCUT in modifiers:
            self._paste_list()
        else:
            super().key_pressed(key, modifiers)

    def _draw_cards(self, canvas: Canvas, deck: Deck) -> None:
        """Draw the deck's name, and a page of its pairs. A pair of equal pictures is drawn once."""
        is_plain, count = deck.is_plain, len(deck.pairs)
        title = f"{printable(deck.name)} · {tr('count.pairs', count=count)}"
        canvas.text(
            title, (HEADLINE.x, HEADLINE.centre[1]), theme.HEADING, anchor="left", width=HEADLINE.width
        )
        rows = (FIRST_CARDS.below(row, 2 * SIDE_GAP) for row in range(CARD_ROWS))
        across, gap = (PICTURES_ACROSS, 2 * SIDE_GAP) if is_plain else (PAIRS_ACROSS, PAIR_GAP)
        places = [place for row in rows for place in row.columns(across, gap)]
        for pair, place in zip(deck.pairs[self._page * len(places) :], places, strict=False):
            if is_plain:
                canvas.picture(art_of(pair, 0), place._replace(width=place.height / theme.CARD_ASPECT))
            else:
                _draw_pair(canvas, pair, place)
        pages, turn_to = ceil(count / len(places)), partial(setattr, self, "_page")
        draw_page_buttons(canvas, self.controls, PAGING, self._page, pages, turn_to)

    def _draw_notes(self, canvas: Canvas, deck: Deck) -> None:
        """Say what was left out in reading the deck."""
        notes = [*deck.skipped, *deck.remarks]
        if len(notes) > NOTE_LINES:
            notes = abridged(notes, NOTE_LINES - 1)
        for index, note in enumerate(notes or [tr("decks.drop-hint")]):
            colour = theme.GOLD if deck.skipped else theme.MUTED
            canvas.text(
                printable(note),
                (NOTES.x, NOTES.below(index).centre[1]),
                theme.SMALL,
                colour,
                "left",
                NOTES.width,
            )

    def _draw_switches(self, canvas: Canvas) -> None:
        """Offer to share the deck, and to pair plain pictures with their names."""
        decks, names, deck = self._decks, SWITCH.below(1, ROW_GAP), self._shown
        if deck is None:
            return
        self._draw_sharing(canvas)
        if decks.can_pair_with_names:
            _caption(canvas, names, tr("pairing.pictures"))
            options = {False: tr("pairing.with-itself"), True: tr("pairing.with-name")}
            self.controls.chips(canvas, names, options, not deck.is_plain, decks.pair_with_names)

    @property
    def _is_on_other_server(self) -> bool:
        """Whether another computer hosts the game."""
        connection = self.app.connection
        return not (connection.session is None or connection.is_hosting_here or connection.is_private)

    def _draw_sharing(self, canvas: Canvas) -> None:
        """Offer to share the deck: in the games that we host, or with our own room on another server."""
        options, sharer = {False: tr("button.keep-private"), True: tr("decks.share")}, self.app.sharer
        if self.app.navigation.draft is not None:  # The proposal says which deck the room gets.
            return
        if not self._is_on_other_server:
            _caption(canvas, SWITCH, tr("decks.sharing"))
            self.controls.chips(canvas, SWITCH, options, sharer.wanted(True) is not None, self._share)
        elif (room := self.session.state.room) and room.may_replace_deck:
            _caption(canvas, SWITCH, tr("decks.sharing-with-room"))
            self.controls.chips(canvas, SWITCH, options, sharer.wanted(False) is not None, sharer.allow)
        else:
            _caption(canvas, SWITCH, tr("decks.cannot-share"))

    def _share(self, is_shared: bool) -> None:
        """Share this deck, or keep it private."""
        self.app.sharer.allow(False)
        self._decks.share(self._shown.path if self._shown and is_shared else None)

    def _share_and_close(self) -> None:
        """Share this deck, and go back to the game."""
        self._share(True)
        self.back()

    def _draw_buttons(self, canvas: Canvas, deck: Deck) -> None:
        """Offer what can be done with this deck. Each button has its own place."""
        remove, done = button_row(CARDS_SHEET, 2)
        is_typed = deck.path is not None and deck.path.parent == typed_folder()
        if is_typed:
            self.controls.button(canvas, remove, tr("button.delete"), partial(self._ask_to_delete, deck))
        elif deck.path in self._saved:
            self.controls.button(canvas, remove, tr("decks.unlist"), self._decks.remove_deck)
        is_private = self.app.sharer.wanted(True) is None and self.app.navigation.draft is None
        if self._shown and self.app.expects_guests and is_private:
            self.controls.button(
                canvas, done, tr("decks.share-with-guests"), self._share_and_close, primary=True
            )
        else:
            self.controls.button(canvas, done, tr("button.done"), self.back, primary=True)

    def _ask_to_delete(self, deck: Deck) -> None:
        """Ask before a pasted list is deleted."""
        title, detail = tr("decks.delete-question"), tr("decks.delete-detail", name=deck.name)
        question = Question(
            title, detail, tr("decks.delete-yes"), self._decks.remove_deck, tr("decks.delete-no")
        )
        self.app.navigation.show_question(question)

    def back(self) -> None:
        """Go back to the screen from which Decks was opened."""
        self.app.navigation.show_decks(False)


def _draw_pair(canvas: Canvas, pair: Pair, place: Rect) -> None:
    """Draw a pair's two cards, side by side."""
    for side, rect in enumerate(place.columns(len(pair), SIDE_GAP)):
        art = art_of(pair, side)
        canvas.picture(WideCard(art, fills=False) if isinstance(art, bytes) else art, rect)


def _caption(canvas: Canvas, switch: Rect, caption: str) -> None:
    """Write what a switch is for."""
    canvas.text(
        caption,
        (HEADLINE.x, switch.centre[1]),
        theme.LABEL,
        anchor="left",
        width=switch.x - HEADLINE.x - theme.GAP,
    )
