"""The moving picture of a lesson, in which a mode plays itself one click at a time."""

from collections.abc import Sequence
from math import cos, pi
from typing import NamedTuple

from fruitflip_assets import faces, picture
from fruitflip_client.ui.state.faces import art_of
from fruitflip_client.ui.views.card_marks import draw_hold, draw_shield
from fruitflip_client.ui.views.cards import THINNEST
from fruitflip_client.ui.views.decorations import CAT, FISH, fruit_picture, fruit_rect
from fruitflip_client.ui.views.effects import FloatingText, Ripple
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Art, Canvas
from fruitflip_client.ui.widgets.geometry import Point, Rect
from fruitflip_decks.deck import Deck
from fruitflip_shared.conclusions.figures import signed
from fruitflip_shared.game.fruit import SPECIES
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.settings import Prices
from fruitflip_shared.how_to_play import step_names
from fruitflip_shared.text.catalogue import tr

DEAL = (CAT, FISH, FISH, CAT)
ORANGE, APPLE, MELON = range(len(SPECIES))
STEP_SECONDS = 2.6
CLICK_SECONDS = 0.7  # The pointer arrives and clicks this long after a step starts.
FLIP_SECONDS = 0.3
CARD_WIDTH = 116
PAPER = (276, 360)
FRUIT_SPEEDS = ((47, 58), (83, 31), (23, 71))
FRUIT_HEAD_START = (3, 1, 9)  # How many seconds each fruit has moved before the lesson starts.
TELEPORT_SECONDS = 3.3  # A fruit that is clicked jumps this far ahead on its path.
POINTER_SIZE = 110
STILL_SHARE = 0.4


class Step(NamedTuple):
    """How the window acts out one step of a lesson."""

    name: str
    """The step's name in the catalogue."""
    up: tuple[int, ...] = ()
    """The cards that are face up after the step."""
    card: int | None = None
    """The card that is clicked."""
    fruit: int | None = None
    """The kind of fruit that is clicked."""
    points: int = 0
    """The points that the step earns or costs."""
    seat: int = 0
    """The seat of the player who clicks."""
    is_shielded: bool = False
    """Whether the card has the ring that protects it from the other player."""

    @property
    def caption(self) -> str:
        """The sentence that explains the step."""
        return tr(f"lesson.{self.name}")


def _every_step(prices: Prices) -> tuple[Step, ...]:
    """Give each step that a lesson can have, with the points of one mode."""
    return (
        Step("open", (0,), 0),
        Step("mismatch", (1,), 1),
        Step("pair", (1, 2), 2),
        Step("priced-mismatch", (1,), 1, points=prices.mismatch),
        Step("priced-pair", (1, 2), 2, points=prices.pair),
        Step("shield", (1, 2, 3), 3, seat=1, is_shielded=True),
        Step("fruit", (1, 2), fruit=MELON, points=prices.fruits[MELON]),
        Step("small-fruit", fruit=ORANGE, points=prices.fruits[ORANGE]),
        Step("penalties", (1, 2), points=prices.bounce or prices.collision),
        Step("first-card", (0,), 0),
        Step("second-card", (0, 1), 1),
        Step("other-turn", (2,), 2, seat=1),
        Step("go-again", (1, 2), 1, seat=1),
    )


def steps_of(mode: str, gentle: bool) -> list[Step]:
    """Give the steps of a mode's lesson, ready to act out."""
    by_name = {step.name: step for step in _every_step(MODES[mode].prices)}
    return [by_name[name] for name in step_names(mode, gentle)]


def step_at(steps: Sequence[Step], seconds: float) -> int:
    """Give the number of the step that is showing. After the last, the lesson starts again."""
    return int(seconds / STEP_SECONDS) % len(steps)


class Demonstration:
    """The moving picture of a lesson: four cards, a small field or both, and a pointer that plays them."""

    def __init__(self, steps: Sequence[Step], area: Rect, deck: Deck | None) -> None:
        """Create the picture in an area, with the cards and the field that its steps need."""
        self._steps = steps  # The steps to act out.
        self._faces = _faces_of(deck)  # What each card shows.
        has_cards = any(step.card is not None for step in steps)
        has_fruit = any(step.fruit is not None for step in steps)
        parts = area.columns(has_cards + has_fruit, 0)
        self._cards = _card_rects(parts[0].centre) if has_cards else []  # Each card's rectangle.
        self._paper = Rect.around(parts[-1].centre, *PAPER) if has_fruit else None  # The field.
        self._rest = area.top_middle(area.height - theme.MARGIN)  # Where the pointer waits between clicks.

    def draw(self, canvas: Canvas, seconds: float, reduced_motion: bool) -> None:
        """Draw the lesson as it is a number of seconds after its start."""
        seconds %= len(self._steps) * STEP_SECONDS
        index = step_at(self._steps, seconds)
        since_click = seconds - index * STEP_SECONDS - CLICK_SECONDS
        self._draw_cards(canvas, index, since_click, reduced_motion)
        if self._paper is not None:
            canvas.panel(self._paper, theme.CREAM)
            for kind in reversed(range(len(SPECIES))):
                rect = fruit_rect(self._fruit_at(kind, seconds), SPECIES[kind].diameter_px)
                canvas.picture(fruit_picture(kind), rect, glides=True)
        self._draw_pointer(canvas, index, since_click, reduced_motion)

    def _draw_cards(self, canvas: Canvas, index: int, since_click: float, reduced_motion: bool) -> None:
        """Draw the cards, and turn those that differ from the step before."""
        step, before = self._steps[index], self._steps[index - 1].up if index else ()
        turn = float(since_click > 0) if reduced_motion else min(max(since_click / FLIP_SECONDS, 0), 1)
        for card, rect in enumerate(self._cards):
            width = 1 if (card in before) == (card in step.up) else cos(pi * turn)
            is_up = card in (before if width > 0 and turn < 1 else step.up)
            canvas.picture(
                self._faces[card] if is_up else picture("back"), rect, (max(THINNEST, abs(width)), 1)
            )
        if step.card is not None and turn == 1:
            draw_hold(canvas, self._cards[step.card], step.seat)
            if step.is_shielded:
                draw_shield(canvas, self._cards[step.card], step.seat, 1 - since_click / STEP_SECONDS)

    def _fruit_at(self, kind: int, seconds: float) -> Point:
        """Give a fruit's place. It bounces off the paper's edges, and jumps whenever it is clicked."""
        assert self._paper is not None
        clicks = sum(
            step.fruit == kind and seconds > index * STEP_SECONDS + CLICK_SECONDS
            for index, step in enumerate(self._steps)
        )
        travel = seconds + FRUIT_HEAD_START[kind] + clicks * TELEPORT_SECONDS
        room, (dx, dy) = self._paper.grown(-SPECIES[kind].diameter_px / 2), FRUIT_SPEEDS[kind]
        return room.x + _bounced(dx * travel, room.width), room.y + _bounced(dy * travel, room.height)

    def _aim(self, index: int) -> Point:
        """Give the point on the stage at which a step clicks."""
        step = self._steps[index]
        if step.fruit is not None:
            return self._fruit_at(step.fruit, index * STEP_SECONDS + CLICK_SECONDS)
        return self._rest if step.card is None else self._cards[step.card].top_middle(CARD_WIDTH)

    def _draw_pointer(self, canvas: Canvas, index: int, since_click: float, reduced_motion: bool) -> None:
        """Draw the pointer on its way to the click, and afterwards what the click earned."""
        step, start, end = self._steps[index], self._aim(index - 1) if index else self._rest, self._aim(index)
        left = 0 if reduced_motion else (min(0, since_click) / CLICK_SECONDS) ** 2
        x, y = end[0] + (start[0] - end[0]) * left, end[1] + (start[1] - end[1]) * left
        if 0 < since_click < Ripple.seconds and end != self._rest and not reduced_motion:
            Ripple(end, theme.INK).draw(canvas, since_click / Ripple.seconds)
        tint = (*(theme.SEAT_COLOURS[step.seat] if step.seat else theme.WHITE), 255)
        pointer = Rect.around((x, y), POINTER_SIZE, POINTER_SIZE)
        canvas.picture(picture("symbols/pointer"), pointer, tint=tint, glides=True)
        if step.points and since_click > 0:
            at = self._fruit_at(APPLE, index * STEP_SECONDS) if end == self._rest else end
            colour = theme.MINT if step.points > 0 else theme.CORAL
            share = STILL_SHARE if reduced_motion else since_click / STEP_SECONDS
            FloatingText(at, colour, signed(step.points), style=theme.HEADING).draw(canvas, share)


def _faces_of(deck: Deck | None) -> list[Art]:
    """Give the faces of the four cards: two pairs of the player's deck, or else two of the usual pictures."""
    if deck is None:
        return [faces()[face] for face in DEAL]
    outer, inner = deck.pairs_for("", len(DEAL))
    return [art_of(outer, 0), art_of(inner, 0), art_of(inner, 1), art_of(outer, 1)]


def _card_rects(centre: Point) -> list[Rect]:
    """Give the rectangles of four cards in a square."""
    height = CARD_WIDTH * theme.CARD_ASPECT
    top = Rect.around(centre, 2 * CARD_WIDTH + theme.GAP, 2 * height + theme.GAP)._replace(height=height)
    return top.columns(2, theme.GAP) + top.below(1, theme.GAP).columns(2, theme.GAP)


def _bounced(distance: float, room: float) -> float:
    """Give the place of a fruit that has travelled a distance, bouncing between two walls."""
    return room - abs(distance % (2 * room) - room)
