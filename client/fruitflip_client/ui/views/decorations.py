"""Small drawings that several screens use."""

from math import pi, sin

from fruitflip_assets import FRUIT_PICTURE_PER_BODY, picture
from fruitflip_client.avatars import avatars_of
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Anchor, Canvas
from fruitflip_client.ui.widgets.geometry import Point, Rect
from fruitflip_shared.game.fruit import SPECIES
from fruitflip_shared.names import Player

SEAT_MARK_SIZE = 16
SEAT_MARK_ROOM = 20
NAME_HEIGHT = 38  # Enough for two lines.
DIAMOND_ZOOM = 1.25  # At this size a diamond looks as large as a disc.
BADGE_SIZE = 24
BADGE_MARK_SIZE = 14
TAG_HEIGHT = 28
TAG_PADDING = 10
TAG_EDGE = 2
TAG_AVATAR_SIZE = 38
TAG_AVATAR_ROOM = 24
HOP_SPACING = 76
HOP_HEIGHT = 36
HOPS_PER_SECOND = 1.3
HOP_STAGGER = 0.2
EMBLEM_CARD_WIDTH = 62
FAN_DEGREES = 11
FAN_SPACING = 50
FAN_DROP = 5
CROWN_SIZE = 64
CROWN_DEGREES = 16
LOGO_OFFSET = 262
CLUSTER = ((2, (14, -12)), (1, (-34, 14)), (0, (8, 34)))  # Each fruit's kind and offset, back to front.
CAT, FISH = 2, 4  # Indexes into the game's own faces.


def fruit_picture(kind: int) -> bytes:
    """Give a fruit's picture."""
    return picture(f"fruit/{SPECIES[kind].name}")


def fruit_rect(centre: Point, diameter: float) -> Rect:
    """Give the rectangle of a fruit's picture, whose body is to have this diameter."""
    return Rect.around(centre, diameter * FRUIT_PICTURE_PER_BODY, diameter * FRUIT_PICTURE_PER_BODY)


def draw_cluster(canvas: Canvas, centre: Point, scale: float = 1) -> None:
    """Draw the three fruits in a heap."""
    for kind, (dx, dy) in CLUSTER:
        at = (centre[0] + dx * scale, centre[1] + dy * scale)
        canvas.picture(fruit_picture(kind), fruit_rect(at, SPECIES[kind].diameter_px * scale))


def draw_fan(canvas: Canvas, centre: Point, cards: tuple[str, ...], scale: float = 1) -> None:
    """Draw a fan of cards, given by the names of their pictures."""
    width = EMBLEM_CARD_WIDTH * scale
    for index, name in enumerate(cards):
        side = index - (len(cards) - 1) / 2
        at = (centre[0] + side * FAN_SPACING * scale, centre[1] + side * side * FAN_DROP * scale)
        rect = Rect.around(at, width, width * theme.CARD_ASPECT)
        canvas.picture(picture(name), rect, rotation=side * FAN_DEGREES)


def draw_logo_decorations(canvas: Canvas, centre: Point, offset: float = LOGO_OFFSET) -> None:
    """Draw cards on one side of the logo, and fruit on the other."""
    draw_fan(canvas, (centre[0] - offset, centre[1]), ("back", "faces/sun"))
    draw_cluster(canvas, (centre[0] + offset, centre[1]))


def draw_hopping_fruit(canvas: Canvas, centre: Point, now: float) -> None:
    """Draw three fruits that hop in turn."""
    for kind in range(len(SPECIES)):
        hop = abs(sin(pi * (now * HOPS_PER_SECOND - kind * HOP_STAGGER)))
        at = (centre[0] + (kind - 1) * HOP_SPACING, centre[1] - hop * HOP_HEIGHT)
        canvas.picture(fruit_picture(kind), fruit_rect(at, SPECIES[1].diameter_px), glides=True)


def own_avatar(name: str) -> str:
    """Give the avatar of a person with this name."""
    return avatars_of([Player(name, False)])[0]


def draw_avatar(canvas: Canvas, avatar: str, centre: Point, size: float) -> None:
    """Draw an avatar."""
    canvas.picture(picture(f"avatars/{avatar}"), Rect.around(centre, size, size))


def draw_crown(canvas: Canvas, centre: Point, size: float = CROWN_SIZE) -> None:
    """Draw a winner's crown, tilted."""
    crown = Rect.around(centre, size, size)
    canvas.picture(picture("symbols/crown"), crown, rotation=CROWN_DEGREES)


def draw_seat_mark(canvas: Canvas, seat: int, centre: Point, size: float = SEAT_MARK_SIZE) -> None:
    """Draw a seat's shape in its colour."""
    corners = theme.SEAT_CORNERS[seat]
    canvas.mark(centre, size * DIAMOND_ZOOM if corners else size, theme.SEAT_COLOURS[seat], corners)


def draw_named_seat(canvas: Canvas, seat: int, name: str, at: Point, width: float, anchor: Anchor) -> None:
    """Draw a seat's mark and name together."""
    room = min(width - SEAT_MARK_ROOM, canvas.width_of(name, theme.SMALL_BOLD))
    whole = room + SEAT_MARK_ROOM
    left = at[0] - whole * {"left": 0, "center": 0.5, "right": 1}[anchor]
    draw_seat_mark(canvas, seat, (left + SEAT_MARK_SIZE / 2, at[1]))
    place = Rect(left + SEAT_MARK_ROOM, at[1] - NAME_HEIGHT / 2, room, NAME_HEIGHT)
    canvas.label(name, place, theme.SMALL_BOLD, anchor="left")


def draw_badge(canvas: Canvas, seat: int, centre: Point) -> None:
    """Draw a seat's mark on a dark disc."""
    canvas.mark(centre, BADGE_SIZE, theme.INK)
    draw_seat_mark(canvas, seat, centre, BADGE_MARK_SIZE)


def draw_tag(
    canvas: Canvas, centre: Point, text: str, colour: theme.Colour, avatar: str | None = None
) -> None:
    """Draw words on a coloured pill with a dark edge. An avatar at its left says whose they are."""
    room = 0 if avatar is None else TAG_AVATAR_ROOM
    pill = Rect.around(centre, canvas.width_of(text, theme.LABEL) + 2 * TAG_PADDING + room, TAG_HEIGHT)
    canvas.panel(pill.grown(TAG_EDGE), theme.INK, TAG_HEIGHT)
    canvas.panel(pill, colour, TAG_HEIGHT)
    if avatar is not None:
        draw_avatar(canvas, avatar, (pill.x + room / 2, centre[1]), TAG_AVATAR_SIZE)
    canvas.text(text, (centre[0] + room / 2, centre[1]), theme.LABEL, theme.INK)
