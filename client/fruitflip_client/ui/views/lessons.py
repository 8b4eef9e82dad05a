"""The pictures that explain the modes. Each is one step, with one sentence."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from fruitflip_assets import faces, picture
from fruitflip_client.ui import theme
from fruitflip_client.ui.canvas import Canvas
from fruitflip_client.ui.geometry import Point, Rect
from fruitflip_client.ui.views.board import HOLD_LINE, draw_shield
from fruitflip_client.ui.views.decorations import CAT, FISH, ROCKET, fruit_picture, fruit_rect
from fruitflip_client.ui.views.effects import signed
from fruitflip_shared.game.fruit import SPECIES
from fruitflip_shared.game.settings import Prices

PRICES = Prices()
CARD_WIDTH = 76
SPACING = 88
PAPER = (252, 136)
FIGURE_DOWN = 48
FRUIT_UP = 16
TURNING = (0.4, 1.06)
SHIELD_SHARE = 0.7


class Step(NamedTuple):
    """One picture of a lesson."""

    draw: Callable[[Canvas, Point], None]
    """Draws it round a centre."""
    caption: str
    """What it shows."""


def _card_rects(centre: Point) -> list[Rect]:
    """Give the rectangles of three cards in a row."""
    return [
        Rect.around((centre[0] + side * SPACING, centre[1]), CARD_WIDTH, CARD_WIDTH * theme.CARD_ASPECT)
        for side in (-1, 0, 1)
    ]


def _draw_cards(shown: tuple[int | None, ...], held: dict[int, int], canvas: Canvas, centre: Point) -> None:
    """Draw three cards, None for a back. `held` gives the holder of each open one."""
    for index, (face, rect) in enumerate(zip(shown, _card_rects(centre), strict=True)):
        canvas.picture(picture("back") if face is None else faces()[face], rect)
        if index in held:
            canvas.panel(rect.grown(HOLD_LINE), theme.SEAT_COLOURS[held[index]], line=HOLD_LINE)


def _draw_mismatch(canvas: Canvas, centre: Point) -> None:
    """Draw one card turning back, beside the one that is now open."""
    turning, *others = _card_rects(centre)
    canvas.picture(faces()[CAT], turning, TURNING)
    for rect, png in zip(others, (faces()[FISH], picture("back")), strict=True):
        canvas.picture(png, rect)
    canvas.panel(others[0].grown(HOLD_LINE), theme.SEAT_COLOURS[0], line=HOLD_LINE)


def _draw_shielded(canvas: Canvas, centre: Point) -> None:
    """Draw two players' open cards, one of them just turned."""
    _draw_cards((FISH, None, ROCKET), {0: 0, 2: 1}, canvas, centre)
    draw_shield(canvas, _card_rects(centre)[-1], 1, SHIELD_SHARE)


def _draw_prices(canvas: Canvas, centre: Point) -> None:
    """Draw each fruit over its price."""
    canvas.panel(Rect.around(centre, *PAPER), theme.CREAM)
    for kind, (species, price) in enumerate(zip(SPECIES, PRICES.fruits, strict=True)):
        x = centre[0] + (kind - 1) * (SPACING - theme.GAP / 2)
        canvas.picture(fruit_picture(kind), fruit_rect((x, centre[1] - FRUIT_UP), species.diameter_px))
        canvas.text(signed(price), (x, centre[1] + FIGURE_DOWN), theme.LABEL, theme.INK)


def _draw_penalties(canvas: Canvas, centre: Point) -> None:
    """Draw a fruit against the wall, and two against each other."""
    paper, (orange, apple, melon) = Rect.around(centre, *PAPER), (species.diameter_px for species in SPECIES)
    canvas.panel(paper, theme.CREAM)
    meeting, y = centre[0] + theme.MARGIN, centre[1] - FRUIT_UP
    for kind, (x, diameter) in enumerate(
        ((paper.x + orange / 2, orange), (meeting - apple / 2, apple), (meeting + melon / 2, melon))
    ):
        canvas.picture(fruit_picture(kind), fruit_rect((x, y), diameter))
    for x, price in ((paper.x + theme.MARGIN, PRICES.bounce), (meeting, PRICES.collision)):
        canvas.text(signed(price), (x, centre[1] + FIGURE_DOWN), theme.LABEL, theme.PENALTY_ON_PAPER)


OPEN = Step(partial(_draw_cards, (CAT, None, None), {0: 0}), "Turn a card. It stays open.")
MISMATCH = Step(_draw_mismatch, "If a second card differs, the first turns back, but the new one stays open.")
PAIR = Step(partial(_draw_cards, (None, FISH, FISH), {}), "Find its twin, and both stay up for good.")
PRICED_PAIR = PAIR._replace(
    caption=f"Its twin makes a pair: {signed(PRICES.pair)}. A mismatch is {signed(PRICES.mismatch)}."
)
TWO_CARDS = Step(partial(_draw_cards, (CAT, None, None), {0: 0}), "On your turn, turn over two cards.")
GO_AGAIN = PAIR._replace(caption="The same? You keep the pair, and go again.")
PASS = Step(
    partial(_draw_cards, (CAT, FISH, None), {}), "Not the same? They turn back, and your turn is over."
)
SHIELD = Step(_draw_shielded, "You share the board. A new card is its finder's until the ring runs out.")
FRUIT = Step(_draw_prices, "Click a fruit to score. A miss is free.")
PENALTIES = Step(_draw_penalties, "Bounces and collisions cost everyone, so keep clicking.")
