"""The screen of a check, after a party's match or a practice link's board."""

from fruitflip_client.ui.party.layout import SHEET
from fruitflip_client.ui.party.leaving import draw_leave_footer, leave_party
from fruitflip_client.ui.party.question_cards import QuestionCards
from fruitflip_client.ui.screen.base import Context, Screen
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.keys import NUMBER_KEYS, Key, Modifier
from fruitflip_client.ui.widgets.theme import STAGE
from fruitflip_shared.protocol.lessons import CheckState, Question
from fruitflip_shared.text.catalogue import tr
from fruitflip_shared.text.sentence import worded

HEADING_DOWN = 78
PROGRESS = Rect.around(STAGE.top_middle(28), 600, 34)
PROGRESS_BAR = Rect(PROGRESS.x + theme.GAP, PROGRESS.centre[1] - 7, 320, 14)


class CheckScreen(Screen):
    """The screen that asks a check's questions, and shows how each answer was marked."""

    toast_area = theme.BOTTOM_TOAST  # The question is at the top.

    def __init__(self, context: Context) -> None:
        """Lay out the first question."""
        super().__init__(context)
        # The asked card and the choices.
        self.cards = QuestionCards(self._question, self.session.pictures, self.app.preferences)

    @property
    def _check(self) -> CheckState:
        """The check's latest state."""
        assert self.session.state.check is not None
        return self.session.state.check

    @property
    def _question(self) -> Question:
        """The question whose answer is being shown, or else the open question."""
        marked = self.app.answers.marked
        question = self._check.question if marked is None else marked.question
        assert question is not None
        return question

    @property
    def _can_answer(self) -> bool:
        """Whether the open question is face up, and an answer would be sent."""
        state = self.session.state
        return self.cards.are_ready and state.online and state.answered is None

    def update(self, seconds: float, now: float) -> None:
        """Turn the cards. The screen is still while it waits for the player."""
        could_answer, marked = self._can_answer, self.app.answers.marked
        self.cards.advance(self._question, marked, seconds)
        self.is_animated = not (could_answer and self._can_answer)

    def draw(self, canvas: Canvas) -> None:
        """Draw the progress, the heading and the cards."""
        draw_leave_footer(canvas, self)
        _draw_progress(canvas, self._check)
        heading = self._heading()
        canvas.text(heading, STAGE.top_middle(HEADING_DOWN), theme.TITLE, theme.INK, width=SHEET.width)
        self.cards.draw(canvas, self.controls, self._choose if self._can_answer else None)

    def _heading(self) -> str:
        """Comment on the marked answer, or say what to do, or why nothing can be done."""
        if (marked := self.app.answers.marked) is not None:
            return worded(marked.comment)
        return worded(self._check.heading) if self.session.state.online else tr("result.reconnecting")

    def _choose(self, choice: int) -> None:
        """Answer with one of the choices, if an answer can be given now."""
        if self._can_answer and choice < len(self._question.choices):
            self.app.answers.give(self.session, choice)

    def key_pressed(self, key: Key, modifiers: Modifier) -> None:
        """A number chooses its card. Any other key does its usual job."""
        if key in NUMBER_KEYS:
            self._choose(NUMBER_KEYS.index(key))
        else:
            super().key_pressed(key, modifiers)

    def back(self) -> None:
        """Leave the party, or leave the practice link for the menu."""
        state = self.session.state
        if state.party is not None and state.online:
            leave_party(self, state.party)
        else:
            super().back()


def _draw_progress(canvas: Canvas, check: CheckState) -> None:
    """Show how many pairs are done, as a bar and in words."""
    bar = PROGRESS_BAR
    canvas.panel(PROGRESS, theme.SURFACE, PROGRESS.height)
    canvas.panel(bar, theme.HOVERED, bar.height)
    if check.done:
        share = check.done / max(check.done, check.pairs)
        canvas.panel(bar._replace(width=bar.width * share), theme.MINT, bar.height)
    words = tr("check.progress", done=check.done, count=check.pairs)
    at, width = ((bar.right + PROGRESS.right) / 2, bar.centre[1]), PROGRESS.right - bar.right - theme.GAP
    canvas.text(words, at, theme.SMALL_BOLD, width=width)
