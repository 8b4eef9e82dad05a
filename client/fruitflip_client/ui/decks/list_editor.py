"""The screen on which a list of pairs is typed or pasted."""

from functools import partial

from fruitflip_client.ui.screen.base import Context, Screen
from fruitflip_client.ui.state.navigation import Question
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.keys import Key, Modifier
from fruitflip_client.ui.widgets.sheets import button_row, draw_sheet
from fruitflip_client.ui.widgets.text_field import TextField
from fruitflip_decks.lists.tables import SIDES

SHEET = Rect(130, 88, 860, 546)
NAME = Rect(196, 104, 378, 42)
PAGING = Rect(716, 106, 250, theme.CHIP_HEIGHT)
FIRST_ROW = Rect(196, 160, 770, 40)
ROW_GAP = 5
ROWS = 8
PAGE = ROWS * SIDES
ADVICE_DOWN = 446
ADVICE = "Type a pair on each row, or paste a list: two columns of a spreadsheet, or lines like dog = Hund."
HINT = "Enter goes to the next box"
STEPS = {Key.UP: -SIDES, Key.DOWN: SIDES, Key.TAB: 1}


class ListEditorScreen(Screen):
    """The list editor: a name, and a page of rows with two text fields each."""

    def __init__(self, context: Context) -> None:
        """Go on where the draft was left."""
        super().__init__(context)
        assert self.app.navigation.draft is not None
        self._draft = self.app.navigation.draft  # All that has been typed.
        self._go_to(self._draft.index)

    def _go_to(self, index: int) -> None:
        """Give a cell the keyboard."""
        self._draft.go_to(index)
        self._focus(self._draft.cells[self._draft.index])

    def _focus(self, field: TextField) -> None:
        """Give a field the keyboard."""
        self.field = field
        self.controls.set_focus(None)

    def draw(self, canvas: Canvas) -> None:
        """Draw the page that has the caret."""
        self._draft.grow()
        self.draw_frame(canvas, hint=HINT)
        draw_sheet(canvas, SHEET)
        first = self._draft.index // PAGE * PAGE
        canvas.text("Name", (NAME.x - theme.GAP / 2, NAME.centre[1]), theme.SMALL, theme.MUTED, "right")
        self._draft.name.rect = NAME
        self.controls.area(canvas, NAME, partial(self._click, None), "Name")
        self._draft.name.draw(canvas, self.active_field is self._draft.name)
        self._draw_paging(canvas, first)
        for index in range(first, min(first + PAGE, len(self._draft.cells))):
            self._draw_cell(canvas, index)
        canvas.text(ADVICE, SHEET.top_middle(ADVICE_DOWN), theme.SMALL, theme.MUTED)
        self._draw_buttons(canvas)

    def _draw_buttons(self, canvas: Canvas) -> None:
        """Offer to paste and to save, and to a host also to share."""
        cancel, paste, save, *share = button_row(SHEET, 4 if self.app.expects_guests else 3)
        self.controls.button(canvas, cancel, "Cancel", self.back)
        self.controls.button(canvas, paste, "Paste a list", self._paste_list)
        self.controls.button(canvas, save, "Save", self._save, primary=not share)
        for rect in share:
            self.controls.button(canvas, rect, "Save and share", partial(self._save, True), primary=True)

    def _draw_cell(self, canvas: Canvas, index: int) -> None:
        """Draw a field, and before a front its row's number, by which messages name it."""
        (row, side), field = divmod(index, SIDES), self._draft.cells[index]
        field.rect = FIRST_ROW.below(row % ROWS, ROW_GAP).columns(SIDES, theme.GAP)[side]
        if side == 0:
            at = (field.rect.x - theme.GAP, field.rect.centre[1])
            canvas.text(str(row + 1), at, theme.SMALL, theme.MUTED, "right")
        label = f"{('Front', 'Back')[side]} {row + 1}"
        self.controls.area(canvas, field.rect, partial(self._click, index), label)
        field.draw(canvas, self.active_field is field)

    def _draw_paging(self, canvas: Canvas, first: int) -> None:
        """Offer the rows above and below."""
        earlier, later = PAGING.columns(2, theme.GAP)
        if first > 0:
            self.controls.button(canvas, earlier, "Rows above", partial(self._go_to, first - PAGE))
        if first + PAGE < len(self._draft.cells):
            self.controls.button(canvas, later, "Rows below", partial(self._go_to, first + PAGE))

    def _click(self, index: int | None) -> None:
        """Put the caret at the pointer: in a cell, or with None in the name."""
        field = self._draft.name if index is None else self._draft.cells[index]
        self._draft.go_to(self._draft.index if index is None else index)
        self._focus(field)
        field.point(self.controls.pointer, select=False)

    def key_pressed(self, key: Key, modifiers: Modifier) -> None:
        """Take a pasted list. Move between the cells, and past the first and the last to other controls."""
        field, draft = self.active_field, self._draft
        step = -1 if key is Key.TAB and Modifier.SHIFT in modifiers else STEPS.get(key)
        if field is None or field is draft.name:
            super().key_pressed(key, modifiers)
        elif key is Key.V and Modifier.SHORTCUT in modifiers and _is_list(self.app.devices.paste()):
            self._paste_list()
        elif step is None:
            super().key_pressed(key, modifiers)
        elif 0 <= draft.index + step < len(draft.cells):
            self._go_to(draft.index + step)
        else:
            self.controls.set_focus(field.rect)
            self.controls.key_pressed(key, modifiers)

    def submit(self) -> None:
        """Go on to the next cell."""
        if self.field is not self._draft.name:
            self._draft.finish_cell()
        self._go_to(self._draft.index)

    def _paste_list(self) -> None:
        """Add the clipboard's rows, and say if any were left out."""
        self._draft.paste_and_tell(self.app.devices.paste(), self.app.toasts)
        self._go_to(self._draft.index)

    def _save(self, shares: bool = False) -> None:
        """Save the list, and play with it. One that is shared leads straight back to the game."""
        with self.app.toasts.catching():
            self.app.decks.load_deck(path := self._draft.save())
            self.app.navigation.edit_list(None)
            if shares:
                self.app.decks.share(path)
                self.app.navigation.show_decks(False)

    def back(self) -> None:
        """Go back to the decks, asking first if that loses anything."""
        leave = partial(self.app.navigation.edit_list, None)
        if self._draft.is_changed:
            detail = "What you have typed here will be lost."
            self.app.navigation.show_question(Question("Leave without saving?", detail, "Leave", leave))
        else:
            leave()


def _is_list(text: str) -> bool:
    """Tell whether a text has several lines or columns, and so is not for one cell."""
    return len(text.strip().splitlines()) > 1 or "\t" in text.strip()
