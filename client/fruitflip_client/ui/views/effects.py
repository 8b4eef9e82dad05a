"""Visual effects: floating text, bursts, ripples and confetti."""

from dataclasses import dataclass
from math import cos, sin, tau
from random import Random
from typing import ClassVar

from fruitflip_client.ui.state.preferences import Preferences
from fruitflip_client.ui.views.decorations import SEAT_MARK_ROOM, draw_seat_mark
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Point, Rect
from fruitflip_client.ui.widgets.theme import STAGE, Colour

MAX_EFFECTS = 24
STILL_SHARE = 0.4  # With reduced motion, an effect stands still at this share of its animation.
PATCH = (30, 16)
RISE = 30
PILL_PADDING = 10
PILL_HEIGHT = 1.5  # As a multiple of its text's size.
OPAQUE_SHARE = 0.75  # Text starts to fade after this share of its animation.
DROPS = 8
DROP_SIZE = 12
DROP_FLIGHT = 34
RIPPLE_SIZE = 36
RIPPLE_LINE = 3
CONFETTI_PIECES = 60
CONFETTI_SIZE = 14
CONFETTI_SPEEDS = (220, 420)
CONFETTI_SWAY = 22
CONFETTI_COLOURS = (theme.GOLD, theme.CORAL, theme.MINT, theme.SKY, theme.CREAM)
CONFETTI_CORNERS = (0, 3, 4)


def _ease_out(share: float) -> float:
    """Turn a share of an animation's time into a share of its distance: quick at first, and then slow."""
    return 1 - (1 - share) ** 3


@dataclass
class Effect:
    """A short animation at one point."""

    at: Point
    """Its position on the stage."""
    colour: Colour
    """The colour of its shapes or its text."""
    seconds: ClassVar[float] = 0.45
    """How long it lasts."""
    is_decoration: ClassVar[bool] = False
    """Whether it carries no information, and so is left out when motion is reduced."""

    def draw(self, canvas: Canvas, share: float) -> None:
        """Draw the effect at a share of its animation, from 0 to 1."""
        raise NotImplementedError


@dataclass
class Ripple(Effect):
    """A ring that spreads from a click."""

    seconds = 0.25

    def draw(self, canvas: Canvas, share: float) -> None:
        """Draw the ring, which widens and fades."""
        canvas.ring(self.at, RIPPLE_SIZE, RIPPLE_LINE, self.colour, zoom=_ease_out(share), opacity=1 - share)


@dataclass
class Burst(Effect):
    """Drops that fly outwards."""

    radius: float
    """The distance from the centre at which the drops start."""
    corners: int = 0
    """The corners of each drop; 0 for a disc."""
    is_decoration = True

    def draw(self, canvas: Canvas, share: float) -> None:
        """Draw the drops, which shrink as they fly."""
        reach = self.radius + DROP_FLIGHT * _ease_out(share)
        for angle in (tau * drop / DROPS for drop in range(DROPS)):
            at = (self.at[0] + reach * cos(angle), self.at[1] + reach * sin(angle))
            canvas.mark(at, DROP_SIZE, self.colour, self.corners, zoom=1 - share * share)


@dataclass
class FloatingText(Effect):
    """Words that rise, on a dark pill so that they can be read over anything."""

    text: str
    """The words, usually points."""
    seat: int | None = None
    """The seat that the words belong to, whose mark is drawn beside them."""
    style: theme.TextStyle = theme.LABEL
    """The text's style."""
    seconds = 0.9

    def draw(self, canvas: Canvas, share: float) -> None:
        """Draw the words, which rise and then fade."""
        x, y = self.at[0], self.at[1] - RISE * _ease_out(share)
        opacity = min(1, (1 - share) / (1 - OPAQUE_SHARE))
        mark = 0 if self.seat is None else SEAT_MARK_ROOM
        width = canvas.width_of(self.text, self.style) + 2 * PILL_PADDING + mark
        pill = Rect.around((x, y), width, self.style.size * PILL_HEIGHT)
        canvas.panel(pill, theme.INK, pill.height, opacity=opacity)
        if self.seat is not None and opacity == 1:
            draw_seat_mark(canvas, self.seat, (pill.x + PILL_PADDING + mark / 3, y))
        canvas.text(self.text, (x + mark / 2, y), self.style, self.colour, opacity=opacity)


@dataclass
class FloatingSentence(FloatingText):
    """Floating text that stays for long enough to be read as a sentence."""

    seconds = 1.6


@dataclass
class Penalty(Effect):
    """Lost points, written small on the field. There are several a second, so they must hide no fruit."""

    text: str
    """The points lost."""
    seconds = 0.7

    def draw(self, canvas: Canvas, share: float) -> None:
        """Draw the points, which fade at the end. A blank patch hides the field's lines behind them."""
        canvas.panel(Rect.around(self.at, *PATCH), theme.CREAM, radius=0)
        canvas.text(
            self.text, self.at, theme.SMALL_BOLD, self.colour, opacity=(1 - share) / (1 - OPAQUE_SHARE)
        )


class Effects:
    """The effects that are showing."""

    def __init__(self, preferences: Preferences) -> None:
        """Create an empty set of effects."""
        self.preferences = preferences  # Says whether effects may move, and plays sounds.
        self._now = 0.0  # The seconds of animation so far.
        self._showing: list[tuple[float, Effect]] = []  # Each effect, after the time at which it began.

    def add(self, effect: Effect) -> None:
        """Start an effect. If there are too many, the oldest ends."""
        if not (effect.is_decoration and self.preferences.reduced_motion):
            self._showing = [*self._showing[1 - MAX_EFFECTS :], (self._now, effect)]

    def advance(self, seconds: float) -> None:
        """Advance by one frame, and drop the effects that have ended."""
        self._now += seconds
        self._showing = [
            (began, effect) for began, effect in self._showing if self._now - began < effect.seconds
        ]

    def draw(self, canvas: Canvas) -> None:
        """Draw every effect, oldest first."""
        for began, effect in self._showing:
            effect.draw(
                canvas,
                STILL_SHARE if self.preferences.reduced_motion else (self._now - began) / effect.seconds,
            )


class Confetti:
    """One fall of coloured shapes, down the whole stage."""

    def __init__(self) -> None:
        """Create the pieces, scattered above the top of the stage."""
        random = Random()
        self._pieces = [  # Each piece's starting point, speed, colour and shape.
            (
                (random.uniform(0, STAGE.width), -random.uniform(0, STAGE.height / 2)),
                random.uniform(*CONFETTI_SPEEDS),
                random.choice(CONFETTI_COLOURS),
                random.choice(CONFETTI_CORNERS),
            )
            for _ in range(CONFETTI_PIECES)
        ]

    def draw(self, canvas: Canvas, age: float) -> None:
        """Draw the pieces that are on the stage, a number of seconds after the fall began."""
        for (x, top), speed, colour, corners in self._pieces:
            y = top + speed * age
            if 0 < y < STAGE.height:
                canvas.mark((x + CONFETTI_SWAY * sin(x + tau * y / speed), y), CONFETTI_SIZE, colour, corners)
