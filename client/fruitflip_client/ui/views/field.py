"""The field of fruit on screen."""

from itertools import combinations
from operator import sub

from fruitflip_client.ui.views.awards import Awards
from fruitflip_client.ui.views.decorations import fruit_picture, fruit_rect
from fruitflip_client.ui.views.effects import Effects, Penalty, Ripple, SentenceTag
from fruitflip_client.ui.views.header import is_hurried
from fruitflip_client.ui.views.motion import ease_out, there_and_back
from fruitflip_client.ui.views.scene import Scene
from fruitflip_client.ui.views.splash import Splash
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.devices import Sound
from fruitflip_client.ui.widgets.geometry import Point, Rect
from fruitflip_shared.conclusions.figures import signed
from fruitflip_shared.game.fruit import (
    FIELD_HEIGHT_PX,
    FIELD_WIDTH_PX,
    HEIGHT,
    SUBPIXELS,
    WIDTH,
    Fruit,
    Fruits,
    fruit_at,
)
from fruitflip_shared.game.physics import coast
from fruitflip_shared.game.prediction import MAX_PREDICTED_TICKS, FieldAim, Prediction
from fruitflip_shared.game.snapshot import Snapshot
from fruitflip_shared.game.ticks import whole_seconds
from fruitflip_shared.protocol.server_messages import Beaten, Started
from fruitflip_shared.text.catalogue import tr

LINE_SPACING = 50
LINE_WIDTH = 2
FRAME = 6
SQUASH_SECONDS = 0.3
SQUASH = 0.28
SQUASH_ATTACK = 0.3  # A squash starts this far into its animation, so that the very next frame shows it.
PENALTY_INSET = 16
REST_SIZE = 84  # Wider than the points that float from a hit.
REST_LINE = 6
ARRIVAL_SECONDS = 0.45
ARRIVAL_SWELL = 0.25
ARRIVAL_RING = 1.5  # The diameter at which the ring ends, as a multiple of the fruit's.
ARRIVAL_RING_START = 2  # How much wider it starts, as a multiple of that.
ARRIVAL_LINE = 4
TAG_INSET = 50  # A hit's tag stays this far inside the field's sides.
TAG_UP = 26  # It is this far above the splash.
COUNT_OPACITY = 0.3


def field_rect(centre: Point) -> Rect:
    """Give the rectangle of a field."""
    return Rect.around(centre, FIELD_WIDTH_PX, FIELD_HEIGHT_PX)


class FieldPanel:
    """The field on screen. It draws the predicted fruit, and answers a click before the server does."""

    def __init__(self, started: Started, rect: Rect, effects: Effects, awards: Awards) -> None:
        """Create a field in a rectangle. Its background is drawn as ruled paper."""
        self._started = started  # The players and the settings of the match.
        self.rect = rect  # The field's place on the stage.
        self._effects = effects  # Splashes and tags, between the paper and the fruit.
        self._awards = awards  # Sends points to their owners.
        self._paper_effects = Effects(effects.preferences)  # Penalties and ripples, under those.
        self._last: Snapshot | None = None  # The last snapshot, to tell what is new in the next.
        self._shown: Prediction | None = None  # The last prediction whose penalties have been shown.
        self._squashes: dict[
            int, tuple[int, float]
        ] = {}  # By kind: the appearance that was hit, and its age.
        self._clicked_at: dict[int, Point] = {}  # By kind of fruit: where this player last hit it.
        self._arrivals: dict[int, float] = {}  # By kind of fruit: the seconds since it came to a new place.

    def to_stage(self, x: float, y: float) -> Point:
        """Turn a position in the field into a point on the stage."""
        return self.rect.x + x / SUBPIXELS, self.rect.bottom - y / SUBPIXELS

    def aim(self, point: Point) -> FieldAim | None:
        """Turn a point on the stage into a click in the field."""
        if not self.rect.grown(FRAME).holds(point):
            return None
        x, y = (point[0] - self.rect.x) * SUBPIXELS, (self.rect.bottom - point[1]) * SUBPIXELS
        return FieldAim(min(max(round(x), 0), WIDTH), min(max(round(y), 0), HEIGHT))

    def clicked(self, aim: FieldAim, scene: Scene) -> None:
        """Squash the fruit that was hit, or ripple the paper. Only the server can score it."""
        fruit = fruit_at(scene.prediction.fruits(), *aim, self._started.settings.reach)
        if fruit is None or scene.rest_left:
            self._paper_effects.add(Ripple(self.to_stage(*aim), theme.RULED_BLUE))
        else:
            self._effects.preferences.play_sound(Sound.HIT)
            self._squashes[fruit.kind] = (fruit.appearance, 0)
            self._clicked_at[fruit.kind] = self.to_stage(*aim)

    def beaten(self, message: Beaten) -> None:
        """Say how much sooner the other player hit a fruit, just under the place of our click."""
        _, y = self._clicked_at.get(message.kind, self.rect.centre)
        text = tr("field.beaten", ms=message.by_ms) if message.by_ms else tr("field.tie")
        at = self.rect.grown(-PENALTY_INSET).clamp((self.rect.centre[0], y + LINE_SPACING))
        self._effects.add(SentenceTag(at, theme.CORAL, text, None))

    def receive(self, snapshot: Snapshot) -> None:
        """Show the hits that are new in a snapshot."""
        before, self._last = self._last, snapshot
        if before is not None:
            self._show_hits(before, snapshot)

    def follow(self, prediction: Prediction) -> None:
        """Show what the fruit on screen have done since the last frame."""
        if self._shown is not None:
            for before, now in zip(self._shown.snapshot.fruits, prediction.snapshot.fruits, strict=True):
                if before.appearance != now.appearance:
                    self._arrivals[now.kind] = 0
        self._show_penalties(prediction)

    def _show_penalties(self, prediction: Prediction) -> None:
        """Show each bounce and collision since the last frame, tick by tick, each where it happened."""
        first = max(prediction.snapshot.tick, self._shown.tick + 1) if self._shown else prediction.tick
        for tick in range(min(first, prediction.tick), prediction.tick + 1):
            now = prediction._replace(tick=tick)
            self._show_difference(self._shown or now, now)
            self._shown = now

    def _show_difference(self, before: Prediction, now: Prediction) -> None:
        """Show the penalties that are new since an earlier prediction. Each penalty is shown only once."""
        bounces, collisions = map(sub, now.penalties(), before.penalties())
        prices = now.settings.prices
        if bounces > 0 and prices.bounce:
            self._penalise(min(map(_nearest_wall, now.fruits()))[1], bounces * prices.bounce)
        if collisions > 0 and prices.collision:
            self._penalise(_meeting_point(now.fruits()), collisions * prices.collision)

    def _show_hits(self, before: Snapshot, after: Snapshot) -> None:
        """Show each fruit that was hit between two snapshots, where it was on the tick before."""
        ticks = min(max(after.played - before.played - 1, 0), MAX_PREDICTED_TICKS)
        for seat, (was, now) in enumerate(zip(before.seats, after.seats, strict=True)):
            for kind, hits in enumerate(now.scorecard.hits):
                if hits > was.scorecard.hits[kind]:
                    self._show_hit(coast(before.fruits, ticks)[kind], seat)

    def _show_hit(self, fruit: Fruit, seat: int) -> None:
        """Splash a fruit's juice, and send its points to whoever hit it."""
        x, y = at = self.to_stage(fruit.x, fruit.y)
        if seat != self._started.seat:
            self._effects.preferences.play_sound(Sound.RIVAL)
        self._effects.add(Splash(at, fruit.colour, fruit.diameter / 2))
        x = min(max(x, self.rect.x + TAG_INSET), self.rect.right - TAG_INSET)
        self._awards.earn(seat, (x, y - TAG_UP), self._started.settings.prices.fruits[fruit.kind])

    def _penalise(self, position: tuple[int, int], points: int) -> None:
        """Write a penalty where it happened, but inside the field's edges."""
        at = self.rect.grown(-PENALTY_INSET).clamp(self.to_stage(*position))
        self._paper_effects.add(Penalty(at, theme.PENALTY_ON_PAPER, signed(points)))

    def advance(self, seconds: float) -> None:
        """Advance the field's animations by one frame."""
        self._paper_effects.advance(seconds)
        self._arrivals = {
            kind: age + seconds for kind, age in self._arrivals.items() if age + seconds < ARRIVAL_SECONDS
        }
        self._squashes = {
            kind: (appearance, age + seconds)
            for kind, (appearance, age) in self._squashes.items()
            if age + seconds < SQUASH_SECONDS
        }

    def draw_ground(self, canvas: Canvas, scene: Scene) -> None:
        """Draw the ruled paper, its penalties, and each of the last ten seconds, large and pale."""
        canvas.new_layer_on(self.rect.grown(1), theme.CREAM)  # Its edge is under the frame.
        canvas.cached(None, self._draw_paper)
        if is_hurried(scene):
            seconds = str(whole_seconds(scene.match_ticks_left))
            canvas.text(seconds, self.rect.centre, theme.HUGE, theme.PENALTY_ON_PAPER, opacity=COUNT_OPACITY)
        self._paper_effects.draw(canvas)

    def draw_pieces(self, canvas: Canvas, scene: Scene) -> None:
        """Draw the fruit, with the smallest on top. No effect may cover them."""
        fruits = scene.prediction.fruits()
        for kind in self._arrivals:
            self._draw_arrival(canvas, fruits[kind], scene.between)
        for fruit in reversed(fruits):
            self._draw_fruit(canvas, fruit, scene.between)
        self._draw_rest(canvas, scene)

    def _draw_rest(self, canvas: Canvas, scene: Scene) -> None:
        """While this player rests, draw a shrinking ring at their pointer, or as near as the field allows."""
        if scene.can_click and scene.rest_left:
            at = self.rect.clamp(scene.pointer)
            share = scene.rest_left / max(scene.rest_left, self._started.settings.rest_ticks)
            canvas.ring(at, REST_SIZE, REST_LINE, theme.PENALTY_ON_PAPER, share)

    def _draw_paper(self, canvas: Canvas) -> None:
        """Draw the paper's frame, its ends and its blue lines."""
        rect = self.rect
        top = rect.grown(FRAME)._replace(height=FRAME * 4)
        side = top._replace(y=rect.y + FRAME, width=FRAME, height=rect.height - FRAME * 2)
        for end in (top, top.moved(0, rect.height - FRAME * 2)):  # Four strips are cheaper than one panel.
            canvas.panel(end, theme.SURFACE, FRAME * 2)
        for edge in (side, side.moved(rect.width + FRAME, 0)):
            canvas.panel(edge, theme.SURFACE, radius=0)
        for y in (rect.y, rect.bottom - top.height):  # The paper's round ends.
            canvas.panel(rect._replace(y=y, height=top.height), theme.CREAM, FRAME)
        for down in range(LINE_SPACING, FIELD_HEIGHT_PX, LINE_SPACING):
            canvas.panel(
                Rect.around(rect.top_middle(down), rect.width, LINE_WIDTH), theme.RULED_BLUE, radius=0
            )

    def _draw_fruit(self, canvas: Canvas, fruit: Fruit, between: float) -> None:
        """Draw one fruit: squashed if it was just hit, and larger if it has just come to a new place."""
        appearance, age = self._squashes.get(fruit.kind, (None, 0))
        swing = SQUASH_ATTACK + (1 - SQUASH_ATTACK) * age / SQUASH_SECONDS
        squash = SQUASH * there_and_back(swing) if appearance == fruit.appearance else 0
        zoom, rect = 1.0, fruit_rect(self._place_of(fruit, between), fruit.diameter)
        if self._effects.preferences.reduced_motion:
            squash = 0
        elif fruit.kind in self._arrivals:
            zoom += ARRIVAL_SWELL * (1 - ease_out(self._arrivals[fruit.kind] / ARRIVAL_SECONDS))
        canvas.picture(fruit_picture(fruit.kind), rect, (zoom + squash, zoom - squash), glides=True)

    def _draw_arrival(self, canvas: Canvas, fruit: Fruit, between: float) -> None:
        """Lead the eye to a fruit's new place, with a ring in its colour that closes on it."""
        share, is_still = (
            self._arrivals[fruit.kind] / ARRIVAL_SECONDS,
            self._effects.preferences.reduced_motion,
        )
        zoom, opacity = (
            (1, 1) if is_still else (1 + (ARRIVAL_RING_START - 1) * (1 - ease_out(share)), 1 - share**3)
        )
        size, at = fruit.diameter * ARRIVAL_RING, self._place_of(fruit, between)
        canvas.ring(at, size, ARRIVAL_LINE, fruit.colour, zoom=zoom, opacity=opacity)

    def _place_of(self, fruit: Fruit, between: float) -> Point:
        """Give a fruit's place on the stage, part of a tick along its way."""
        x = min(max(fruit.x + fruit.dx * between, fruit.radius), WIDTH - fruit.radius)
        y = min(max(fruit.y + fruit.dy * between, fruit.radius), HEIGHT - fruit.radius)
        return self.to_stage(x, y)


def _nearest_wall(fruit: Fruit) -> tuple[int, tuple[int, int]]:
    """Give a fruit's distance from the nearest wall, and the nearest point of that wall."""
    x, y = fruit.x, fruit.y
    gap, point = min((x, (0, y)), (WIDTH - x, (WIDTH, y)), (y, (x, 0)), (HEIGHT - y, (x, HEIGHT)))
    return gap - fruit.radius, point


def _meeting_point(fruits: Fruits) -> tuple[int, int]:
    """Give the point between the two fruits that are closest to touching."""
    first, second = min(
        combinations(fruits, 2),
        key=lambda two: two[0].squared_distance(two[1].x, two[1].y) / (two[0].radius + two[1].radius) ** 2,
    )
    share = first.radius / (first.radius + second.radius)
    return round(first.x + (second.x - first.x) * share), round(first.y + (second.y - first.y) * share)
