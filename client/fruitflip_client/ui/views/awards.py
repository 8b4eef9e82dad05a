"""What a player earns: points and pairs that travel to them, and a panel that reacts when they arrive."""

from dataclasses import dataclass
from typing import NamedTuple

from fruitflip_assets import picture
from fruitflip_client.avatars import avatars_of
from fruitflip_client.ui.views import header, sides
from fruitflip_client.ui.views.decorations import draw_crown, draw_tag
from fruitflip_client.ui.views.effects import STILL_SHARE, Burst, Effect, Effects, Tag
from fruitflip_client.ui.views.motion import along_curve, ease_out, part_of, there_and_back
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Art, Canvas
from fruitflip_client.ui.widgets.geometry import Point, Rect
from fruitflip_shared.conclusions.figures import signed
from fruitflip_shared.game.settings import DUEL, NO_HANDICAP
from fruitflip_shared.protocol.server_messages import Started

TAG_RISE = 12
CARD_START_ZOOM = 0.85
CARD_END_HEIGHT = 54
CARD_SPIN_DEGREES = 24
GLOW_LINE = 4
GLOW_OPACITY = 0.35
CHEER_ZOOM = 0.35
CHEER_HOP = 4
CROWN_OFFSET = (0.14, -0.48)  # From the middle of an avatar, as shares of its size.
CROWN_ZOOM = 0.72  # Its size, as a share of the same.
CROWN_DROP = 40
CROWN_DROP_SHARE = 0.25
STAR_CORNERS = 4


class Place(NamedTuple):
    """A panel that belongs to one player."""

    rect: Rect
    """The whole panel."""
    avatar: Rect | None
    """The avatar on it, if it has one."""


@dataclass
class TravellingPoints(Effect):
    """Points that wait where they were earned, and then fly to the score. With reduced motion they stay."""

    text: str
    """The points."""
    avatar: str | None
    """The scorer's avatar, in a match for two."""
    goal: Point
    """The middle of the score."""
    seconds = 0.85

    def draw(self, canvas: Canvas, share: float) -> None:
        """Draw the points, on a tag in the scorer's colour."""
        start = (self.at[0], self.at[1] - TAG_RISE * ease_out(part_of(share, 0, STILL_SHARE)))
        at = along_curve(start, self.goal, part_of(share, STILL_SHARE))
        draw_tag(canvas, at, self.text, self.colour, self.avatar)


@dataclass
class TravellingCard(Effect):
    """A copy of a matched card, which flies to its owner. The card itself stays on the board."""

    art: Art
    """The card's face."""
    rect: Rect
    """The card's place on the board."""
    goal: Point
    """The middle of its owner's avatar."""
    seconds = 0.6
    is_decoration = True

    def draw(self, canvas: Canvas, share: float) -> None:
        """Draw the card, which shrinks and tilts as it flies."""
        zoom = CARD_START_ZOOM + (CARD_END_HEIGHT / self.rect.height - CARD_START_ZOOM) * share
        rect = Rect.around(along_curve(self.at, self.goal, share), self.rect.width, self.rect.height)
        canvas.picture(self.art, rect, (zoom, zoom), CARD_SPIN_DEGREES * share)


@dataclass
class Glow(Effect):
    """A panel that lights up."""

    rect: Rect
    """The panel."""

    def draw(self, canvas: Canvas, share: float) -> None:
        """Tint the panel and outline it. Both fade."""
        canvas.panel(self.rect, self.colour, opacity=GLOW_OPACITY * (1 - share))
        canvas.panel(self.rect, self.colour, line=GLOW_LINE, opacity=1 - share * share)


@dataclass
class Cheer(Effect):
    """An avatar that swells for a moment, over its usual picture."""

    avatar: str
    """The avatar's name."""
    rect: Rect
    """Its usual place."""
    is_decoration = True

    def draw(self, canvas: Canvas, share: float) -> None:
        """Draw the avatar, larger and a little higher."""
        swell = there_and_back(share)
        zoom, rect = 1 + CHEER_ZOOM * swell, self.rect.moved(0, -CHEER_HOP * swell)
        canvas.picture(picture(f"avatars/{self.avatar}"), rect, (zoom, zoom))


@dataclass
class Crowning(Effect):
    """A crown that drops onto the winner's avatar."""

    size: float
    """The avatar's size."""
    seconds = 1.5

    def draw(self, canvas: Canvas, share: float) -> None:
        """Draw the crown."""
        fallen = ease_out(part_of(share, 0, CROWN_DROP_SHARE))
        x, y = (middle + self.size * share for middle, share in zip(self.at, CROWN_OFFSET, strict=True))
        draw_crown(canvas, (x, y - CROWN_DROP * (1 - fallen)), self.size * CROWN_ZOOM)


class Awards:
    """Shows who has earned or lost what. A score changes at once, and waits for none of this."""

    def __init__(self, started: Started, effects: Effects, has_sides: bool) -> None:
        """Find each player's places. Pairs go to a side panel if there is one, or else to the score."""
        seats = range(len(started.players))
        self._settings = started.settings  # The prices and the handicaps.
        self._effects = effects  # Where everything is shown.
        self._avatars = avatars_of(started.players)  # Each seat's avatar.
        self._is_duel = len(seats) == DUEL  # Whether it needs saying who scored.
        self._scores = [  # Each seat's score.
            Place(tile, header.avatar_rect(tile) if self._is_duel else None)
            for tile in header.score_tiles(len(seats))
        ]
        panels = [Place(sides.side_panel(seat), sides.avatar_rect(seat)) for seat in seats]
        self._homes = panels if has_sides else self._scores  # Where each seat's pairs go.

    def avatar_of(self, seat: int) -> str | None:
        """Give the avatar for a seat's tags. A solo player's need none."""
        return self._avatars[seat] if self._is_duel else None

    def earn(self, seat: int, at: Point, price: int) -> None:
        """Send the points for a pair or a fruit from a place to the seat's score."""
        text, score = signed(price * self._settings.handicaps[seat] // NO_HANDICAP), self._scores[seat]
        colour = theme.SEAT_COLOURS[seat]
        self._effects.add(TravellingPoints(at, colour, text, self.avatar_of(seat), score.rect.centre))
        self._react(seat, score, TravellingPoints.seconds)

    def lose(self, seat: int, at: Point, cost: str) -> None:
        """Show the cost of a mismatch at a place. It does not travel, and no score lights up."""
        self._effects.add(Tag(at, theme.CORAL, cost, self.avatar_of(seat)))

    def take_pair(self, seat: int, cards: list[tuple[Art, Rect]], delay: float) -> None:
        """After a delay, send copies of a pair's cards to their owner."""
        home, colour = self._homes[seat], theme.SEAT_COLOURS[seat]
        for art, rect in cards:
            goal = (home.avatar or home.rect).centre
            self._effects.add(TravellingCard(rect.centre, colour, art, rect, goal), delay)
        if home != self._scores[seat]:  # The score reacts to the points.
            self._react(seat, home, delay + TravellingCard.seconds)

    def point_out(self, seat: int) -> None:
        """Draw the eye to a player, whose turn has come or who has found a pair out of sight."""
        self._react(seat, self._homes[seat], 0)

    def crown(self, seat: int) -> None:
        """Crown the winner's avatar."""
        avatar, colour = self._homes[seat].avatar, theme.SEAT_COLOURS[seat]
        if avatar is not None:
            self.point_out(seat)
            self._effects.add(Burst(avatar.centre, colour, avatar.width / 2, STAR_CORNERS))
            self._effects.add(Crowning(avatar.centre, colour, avatar.width))

    def _react(self, seat: int, place: Place, delay: float) -> None:
        """Light a panel, and swell its avatar. With reduced motion nothing travels, so it lights at once."""
        colour, delay = theme.SEAT_COLOURS[seat], 0 if self._effects.preferences.reduced_motion else delay
        self._effects.add(Glow(place.rect.centre, colour, place.rect), delay)
        if place.avatar is not None:
            self._effects.add(Cheer(place.avatar.centre, colour, self._avatars[seat], place.avatar), delay)
