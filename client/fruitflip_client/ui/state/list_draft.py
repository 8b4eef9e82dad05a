"""A list of pairs while it is being typed."""

from pathlib import Path

from fruitflip_client.errors import UserError
from fruitflip_client.files.decks import save_typed, typed_folder, typed_lists, typed_path
from fruitflip_client.ui.state.toasts import Toasts
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.text_field import TextField
from fruitflip_decks.choices import AUTOMATIC
from fruitflip_decks.deck import MAX_LETTERS, Deck, DeckError, ignore_progress
from fruitflip_decks.lists.tables import SIDES, Row, count_pairs, row_of
from fruitflip_shared.text.sentence import worded

MAX_NAME_LETTERS = 40
UNPLACED = Rect(0, 0, 0, 0)  # The screen places the fields that are in view.
HINTS = ("dog", "Hund")


class ListDraft:
    """The editor's text fields. They outlive its screen, so that a match that starts loses no typing."""

    def __init__(self, deck: Deck | None = None) -> None:
        """Start empty, or from a deck of words. One that was not typed here is saved as a copy."""
        path = deck.path if deck else None
        self._replaces = path if path is not None and path.parent == typed_folder() else None  # Its old file.
        self.name = TextField(UNPLACED, MAX_NAME_LETTERS, deck.name if deck else _free_name())  # The list's.
        self.cells: list[TextField] = []  # Each row's front, then its back. The last row is empty.
        self.index = 0  # The cell that has the caret.
        self._fill(0, [side.text for pair in deck.pairs for side in pair] if deck else [])
        self._original = self._texts()  # As it was opened.

    @property
    def is_changed(self) -> bool:
        """Whether anything would be lost with it."""
        return self._texts() != self._original

    def _texts(self) -> tuple[str, list[Row]]:
        """Give the name, and the rows that have text."""
        texts = [cell.text for cell in self.cells]
        rows = (row_of(at // SIDES + 1, texts[at : at + SIDES]) for at in range(0, len(texts), SIDES))
        return self.name.text, [row for row in rows if row.cells]

    def _fill(self, start: int, texts: list[str], step: int = 1) -> None:
        """Write over cells, and see that an empty row follows."""
        for index, text in zip(range(start, start + len(texts) * step, step), texts, strict=True):
            while index >= len(self.cells):
                self._add_row()
            self.cells[index] = TextField(UNPLACED, MAX_LETTERS, text)
        self.grow()

    def _add_row(self) -> None:
        """Add an empty row. The first shows an example."""
        self.cells += [TextField(UNPLACED, MAX_LETTERS, hint="" if self.cells else hint) for hint in HINTS]

    def grow(self) -> None:
        """Add a row if the last has been typed in."""
        if not self.cells or any(cell.text for cell in self.cells[-SIDES:]):
            self._add_row()

    def go_to(self, index: int) -> None:
        """Move the caret to a cell, or as near it as there is one."""
        self.grow()
        self.index = min(max(index, 0), len(self.cells) - 1)

    def finish_cell(self) -> None:
        """Go on to the next cell; or, if a whole pair was typed in a row's first, split it and go past."""
        self.go_to(self.index + (SIDES if self._split(self.index) else 1))

    def _split(self, index: int) -> bool:
        """Split a front such as "dog = Hund" if its back is empty, and tell whether it was."""
        from fruitflip_decks.lists.text.lines import Line
        from fruitflip_decks.lists.text.typed import split_typed

        if index % SIDES or self.cells[index + 1].text:
            return False
        [row] = split_typed([Line(1, self.cells[index].text)]).rows
        if is_pair := list(row.cells) == list(range(SIDES)):
            self._fill(index, row.texts)
        return is_pair

    def paste_and_tell(self, text: str, toasts: Toasts) -> None:
        """Take a pasted list, and say if any of it was left out."""
        with toasts.catching():
            toasts.tell(" ".join(self._paste(text)) if text.strip() else "Copy a list first, in any program.")

    def _paste(self, text: str) -> list[str]:
        """Add a pasted list below the last row, or one column from the caret down. Give remarks on it."""
        from fruitflip_decks.lists.reading import skipped_sentences, two_columns
        from fruitflip_decks.lists.text.reading import read_text

        try:
            table = read_text(text)
            if not count_pairs(table.rows) and not any(row.fault for row in table.rows):
                self._fill(self.index, [cell for row in table.rows for cell in row.texts], SIDES)
                return []
            rows, choices = two_columns(table, AUTOMATIC)
        except DeckError as error:
            raise UserError(f"That cannot be pasted. {error}") from None
        used = max((row.number for row in self._texts()[1]), default=0)
        self._fill(used * SIDES, [row.cells.get(side, "") for row in rows for side in range(SIDES)])
        self.go_to(used * SIDES)
        return [*map(worded, choices.remarks()), *skipped_sentences(choices.left_out)[:1]]

    def save(self) -> Path:
        """Write the list, unless any row of it could not be played, and give its file."""
        from fruitflip_decks.lists.pairs import pairs_of
        from fruitflip_decks.lists.reading import as_csv, skipped_sentences

        for index in range(0, len(self.cells), SIDES):
            self._split(index)
        name, rows = self._texts()
        path = typed_path(name)
        try:
            if not rows:
                raise DeckError("It has no pairs.")
            skipped = skipped_sentences(pairs_of(rows, path.parent, ignore_progress)[1])
        except DeckError as error:
            raise UserError(f"The list is not saved yet. {error}") from None
        if skipped:
            raise UserError(f"The list is not saved yet. {skipped[0]} Mend or empty that row.")
        save_typed(path, as_csv(row.texts for row in rows), self._replaces)
        return path


def _free_name() -> str:
    """Give a name that no typed list has."""
    taken = {path.stem for path in typed_lists()}
    return next(name for number in range(1, len(taken) + 2) if (name := f"My list {number}") not in taken)
