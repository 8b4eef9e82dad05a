"""The cards of a check's question: the card that is asked about, and under it the choices."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from fruitflip_client.session.flips import EDGE, UP, Card
from fruitflip_client.session.pictures import Pictures
from fruitflip_client.ui.state.host_faces import HostCards
from fruitflip_client.ui.state.preferences import Preferences
from fruitflip_client.ui.views.cards import HOVER_LIFT, draw_card, draw_outline, side_showing, sparkles
from fruitflip_client.ui.views.effects import Effects
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.controls import Controls
from fruitflip_client.ui.widgets.devices import Sound
from fruitflip_client.ui.widgets.geometry import Point, Rect
from fruitflip_client.ui.widgets.theme import STAGE
from fruitflip_shared.protocol.lessons import CHOICES, MarkedAnswer, Question

CARD_HEIGHT = 222
WIDE_CARD_WIDTH = 250
ASKED_CENTRE = STAGE.top_middle(231)
CHOICES_DOWN = 501
CHOICE_GAP = 22
KEY_CAP_SIZE = 34
KEY_CAP_DOWN = 8  # From a choice's bottom edge to the middle of its key's number.
FIRST_WAIT_SECONDS = 0.6  # The first cards lie face down for so long, so that a stray click answers nothing.
LINK_LINE = 8
BADGE_SIZE = 52
BADGE_EDGE = 4
STROKE_LINE = 6
TICK = (((-13, 1), (-3, 11)), ((-6, 11), (13, -10)))  # Each stroke's ends, from the badge's centre.
CROSS = (((-11, -11), (11, 11)), ((-11, 11), (11, -11)))


class QuestionCards:
    """The cards on screen. They turn from one question to the next, and show a marked answer."""

    def __init__(self, question: Question, pictures: Pictures, preferences: Preferences) -> None:
        """Lay out the first question, face down."""
        self._question = question  # The question whose cards are laid out.
        self._marked: MarkedAnswer | None = None  # The answer that is shown on them, if any.
        self._is_spent = False  # Whether they have shown an answer, and so must turn before the next.
        self._cards = HostCards(pictures)  # What each card shows.
        self._preferences = preferences  # Says whether cards may move, and plays sounds.
        self._effects = Effects(preferences)  # The sparkles of a right answer.
        self._flips = [Card() for _ in range(1 + CHOICES)]  # How far each has turned, the asked card first.
        self._wait = FIRST_WAIT_SECONDS  # The seconds until the first cards may turn up.

    @property
    def are_ready(self) -> bool:
        """Whether an open question is fully face up."""
        return not self._is_spent and all(flip.turn == UP for flip in self._flips)

    @property
    def _is_wide(self) -> bool:
        """Whether the cards are wider than their pictures, as on a board that has words."""
        return not all(card.picture for card in (self._question.card, *self._question.choices))

    @property
    def _rects(self) -> list[Rect]:
        """Each card's rectangle, the asked card first."""
        width = WIDE_CARD_WIDTH if self._is_wide else CARD_HEIGHT / theme.CARD_ASPECT
        count = len(self._question.choices)
        row = Rect.around(
            STAGE.top_middle(CHOICES_DOWN), count * (width + CHOICE_GAP) - CHOICE_GAP, CARD_HEIGHT
        )
        return [Rect.around(ASKED_CENTRE, width, CARD_HEIGHT), *row.columns(count, CHOICE_GAP)]

    def advance(self, question: Question, marked: MarkedAnswer | None, seconds: float) -> None:
        """Advance by one frame, towards showing a marked answer or else a question."""
        if marked is not None and marked is not self._marked:
            self._announce(marked)
        self._marked, self._wait = marked, self._wait - seconds
        if marked is None and (self._is_spent or question != self._question):
            self._is_spent = any(flip.turn > EDGE for flip in self._flips)
            self._question = self._question if self._is_spent else question
        self._turn_cards(seconds)
        self._effects.advance(seconds)

    def _announce(self, marked: MarkedAnswer) -> None:
        """Greet an answer as a pair or a mismatch is greeted on a board."""
        self._question, self._is_spent = marked.question, True
        is_right = marked.chosen == marked.right
        self._preferences.play_sound(Sound.PAIR if is_right else Sound.MISMATCH)
        asked, *choices = self._rects
        for rect in (asked, choices[marked.right]) if is_right else ():
            self._effects.add(sparkles(rect, theme.GOLD))

    def _face_up(self) -> set[int]:
        """Say which cards are to be face up. A marked answer leaves only the pair, and any wrong choice."""
        if self._marked is not None:
            return {0, 1 + self._marked.chosen, 1 + self._marked.right}
        cards = (self._question.card, *self._question.choices)
        is_waiting = self._wait > 0 or any(map(self._cards.pictures.is_awaited, cards))
        return set() if self._is_spent or is_waiting else set(range(len(self._flips)))

    def _turn_cards(self, seconds: float) -> None:
        """Turn each card towards where it should be, with a sound when a question starts to turn up."""
        face_up = self._face_up()
        if face_up and self._flips[0].server_face is None:
            self._preferences.play_sound(Sound.FLIP)
        for index, flip in enumerate(self._flips):
            flip.server_face = index if index in face_up else None
            flip.advance(seconds)

    def draw(self, canvas: Canvas, controls: Controls, choose: Callable[[int], None] | None) -> None:
        """Draw the cards. If there is a way to choose, each choice is a control."""
        asked, *choices = self._rects
        if self._marked is not None:
            _draw_link(canvas, asked, choices[self._marked.right])
        self._draw_card(canvas, 0, asked)
        for choice, rect in enumerate(choices):
            key = str(choice + 1)
            is_hovered = choose is not None and controls.area(canvas, rect, partial(choose, choice), key)
            rise = HOVER_LIFT if is_hovered and not self._preferences.reduced_motion else 0
            self._draw_card(canvas, 1 + choice, rect.moved(0, -rise))
            if self._marked is None:
                _draw_key(canvas, rect, key)
        if self._marked is not None:
            _draw_marks(canvas, asked, choices, self._marked)
        self._effects.draw(canvas)

    def _draw_card(self, canvas: Canvas, index: int, rect: Rect) -> None:
        """Draw the asked card, which is number 0, or one of the choices."""
        question, turn = self._question, self._flips[index].turn
        if index:
            face = self._cards.of_card(question.choices[index - 1], 1 - question.side, index - 1)
        else:
            face = self._cards.of_card(question.card, question.side, len(question.choices))
        draw_card(
            canvas, side_showing(face, turn, self._is_wide), rect, turn, self._preferences.reduced_motion
        )


def _draw_key(canvas: Canvas, card: Rect, key: str) -> None:
    """Draw the number of the key that chooses a card, on the card's bottom edge."""
    cap = Rect.around((card.centre[0], card.bottom + KEY_CAP_DOWN), KEY_CAP_SIZE, KEY_CAP_SIZE)
    canvas.panel(cap, theme.SURFACE, KEY_CAP_SIZE)
    canvas.text(key, cap.centre, theme.LABEL)


def _draw_link(canvas: Canvas, asked: Rect, right: Rect) -> None:
    """Join the two cards of the pair with a line, which runs between the rows."""
    middle = (asked.bottom + right.y) / 2
    corners = ((asked.centre[0], middle), (right.centre[0], middle))
    for start, end in pairwise((asked.centre, *corners, right.centre)):
        if start != end:
            canvas.line(start, end, LINK_LINE, theme.INK)
    for corner in corners:
        canvas.mark(corner, LINK_LINE, theme.INK)


def _draw_marks(canvas: Canvas, asked: Rect, choices: list[Rect], marked: MarkedAnswer) -> None:
    """Outline the pair and give it a tick. A wrong choice gets a cross."""
    draw_outline(canvas, asked, theme.MINT)
    _draw_mark(canvas, choices[marked.right], theme.MINT, TICK)
    if marked.chosen != marked.right:
        _draw_mark(canvas, choices[marked.chosen], theme.CORAL, CROSS)


def _draw_mark(
    canvas: Canvas, card: Rect, colour: theme.Colour, strokes: tuple[tuple[Point, Point], ...]
) -> None:
    """Outline a choice, and put a badge with some strokes on its bottom edge."""
    draw_outline(canvas, card, colour)
    x, y = card.centre[0], card.bottom + KEY_CAP_DOWN
    canvas.mark((x, y), BADGE_SIZE + 2 * BADGE_EDGE, theme.INK)
    canvas.mark((x, y), BADGE_SIZE, colour)
    for start, end in strokes:
        canvas.line((x + start[0], y + start[1]), (x + end[0], y + end[1]), STROKE_LINE, theme.INK)
