"""Visual effects: floating text, bursts, ripples and confetti."""

from dataclasses import dataclass
from math import cos, sin, tau
from random import Random
from typing import ClassVar

from fruitflip_client.ui.state.preferences import Preferences
from fruitflip_client.ui.views.decorations import draw_tag
from fruitflip_client.ui.views.motion import ease_out
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Point, Rect
from fruitflip_client.ui.widgets.theme import STAGE, Colour

MAX_EFFECTS = 40
STILL_SHARE = 0.4  # With reduced motion, an effect stands still at this share of its animation.
PATCH = (30, 16)
RISE = 30
PILL_PADDING = 10
PILL_HEIGHT = 1.5  # As a multiple of its text's size.
OPAQUE_SHARE = 0.75  # Text starts to fade after this share of its animation.
DROPS = 10
DROP_SIZE = 20
DROP_FLIGHT = 40
TAG_SINK = 10
RIPPLE_SIZE = 36
RIPPLE_LINE = 3
CONFETTI_PIECES = 60
CONFETTI_SIZE = 14
CONFETTI_SPEEDS = (220, 420)
CONFETTI_SWAY = 22
CONFETTI_COLOURS = (theme.GOLD, theme.CORAL, theme.MINT, theme.SKY, theme.CREAM)
CONFETTI_CORNERS = (0, 3, 4)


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
        canvas.ring(self.at, RIPPLE_SIZE, RIPPLE_LINE, self.colour, zoom=ease_out(share), opacity=1 - share)


@dataclass
class Burst(Effect):
    """Drops that fly outwards."""

    radius: float
    """The distance from the centre at which the drops start."""
    corners: int = 0
    """The corners of each drop; 0 for a disc."""
    seconds = 0.6
    is_decoration = True

    def draw(self, canvas: Canvas, share: float) -> None:
        """Draw the drops, which shrink as they fly. Half are white, so that some show on any colour."""
        reach = self.radius + DROP_FLIGHT * ease_out(share)
        for drop in range(DROPS):
            angle, colour = tau * drop / DROPS, theme.WHITE if drop % 2 else self.colour
            at = (self.at[0] + reach * cos(angle), self.at[1] + reach * sin(angle))
            canvas.mark(at, DROP_SIZE, colour, self.corners, zoom=1 - share * share)


@dataclass
class FloatingText(Effect):
    """Words that rise, on a dark pill so that they can be read over anything."""

    text: str
    """The words, usually points."""
    style: theme.TextStyle = theme.LABEL
    """The text's style."""
    seconds = 0.9

    def draw(self, canvas: Canvas, share: float) -> None:
        """Draw the words, which rise and then fade."""
        x, y = self.at[0], self.at[1] - RISE * ease_out(share)
        opacity = min(1, (1 - share) / (1 - OPAQUE_SHARE))
        width = canvas.width_of(self.text, self.style) + 2 * PILL_PADDING
        pill = Rect.around((x, y), width, self.style.size * PILL_HEIGHT)
        canvas.panel(pill, theme.INK, pill.height, opacity=opacity)
        canvas.text(self.text, (x, y), self.style, self.colour, opacity=opacity)


@dataclass
class Tag(Effect):
    """Bad news on a tag. It sinks a little, where earned points fly up."""

    text: str
    """The points lost, or a short sentence."""
    avatar: str | None
    """The avatar of the player that it is about, in a match for two."""
    seconds = 0.9

    def draw(self, canvas: Canvas, share: float) -> None:
        """Draw the tag, which sinks into its place."""
        at = (self.at[0], self.at[1] - TAG_SINK * (1 - ease_out(share)))
        draw_tag(canvas, at, self.text, self.colour, self.avatar)


@dataclass
class SentenceTag(Tag):
    """A tag that stays for long enough to be read as a sentence."""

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

    def add(self, effect: Effect, delay: float = 0) -> None:
        """Start an effect, now or after some seconds. If there are too many, the oldest ends."""
        if not (effect.is_decoration and self.preferences.reduced_motion):
            self._showing = [*self._showing[1 - MAX_EFFECTS :], (self._now + delay, effect)]

    def advance(self, seconds: float) -> None:
        """Advance by one frame, and drop the effects that have ended."""
        self._now += seconds
        self._showing = [
            (began, effect) for began, effect in self._showing if self._now - began < effect.seconds
        ]

    def draw(self, canvas: Canvas) -> None:
        """Draw every effect that has begun, oldest first."""
        is_still = self.preferences.reduced_motion
        for began, effect in self._showing:
            if began <= self._now:
                effect.draw(canvas, STILL_SHARE if is_still else (self._now - began) / effect.seconds)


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
