"""The players' avatars: animals' heads, and a robot's for bots."""

from collections.abc import Callable

from PIL import Image

from drawing import palette
from drawing.canvas import Canvas
from drawing.features import draw_cheeks, draw_eye, draw_face
from drawing.shapes import box, circle, oval, path

AVATAR_SIZE = (256, 256)
"""Width and height in pixels."""
AVATAR_OUTLINE_WIDTH = 9
"""The outline's width, which is enough to be seen at 48 pixels."""
HEAD = oval(0, 22, 100, 88)
"""The shape of the head, which most avatars share."""


def _draw_muzzle(canvas: Canvas) -> None:
    """Cheeks, a nose and a smile."""
    draw_cheeks(canvas, 0, 46, 68)
    canvas.fill(palette.INK, path("M-17 32 L17 32 L0 52").rounded(9))
    canvas.line(*path("M0 46 C0 72 24 72 27 58").pair(), width=7)


def _draw_features(canvas: Canvas) -> None:
    """Two eyes over a muzzle."""
    for x in (-42, 42):
        draw_eye(canvas, x, 10, 14)
    _draw_muzzle(canvas)


def draw_bear(canvas: Canvas) -> None:
    """A brown bear."""
    for ear in circle(72, -58, 34).pair():
        canvas.solid(palette.BROWN, ear)
    canvas.fill(palette.BISCUIT.lit, *circle(74, -60, 17).pair())
    with canvas.marked(palette.BROWN, HEAD):
        canvas.fill(palette.BISCUIT.lit, oval(0, 54, 46, 38))
    _draw_features(canvas)


def draw_cat(canvas: Canvas) -> None:
    """A ginger cat."""
    with canvas.marked(palette.ORANGE, HEAD, *path("M20 -56 L94 -112 L96 4").rounded(14).pair()):
        canvas.fill(palette.PINK.lit, *path("M50 -56 L84 -84 L84 -32").rounded(8).pair())
        canvas.fill(palette.IVORY.lit, oval(0, 58, 46, 34))
        canvas.line(path("M0 -66 L0 -30"), *path("M22 -62 L20 -38").pair(), colour=palette.RUSSET, width=10)
    _draw_features(canvas)


def draw_chick(canvas: Canvas) -> None:
    """A yellow chick with a tuft."""
    feather = oval(0, -30, 13, 30)
    canvas.solid(palette.YELLOW, HEAD, *(feather.turned(lean).moved(0, -52) for lean in (-40, 0, 40)))
    draw_cheeks(canvas, 0, 46, 68)
    for x in (-42, 42):
        draw_eye(canvas, x, 10, 14)
    canvas.stud(palette.TANGERINE, path("M-28 42 L0 22 L28 42 L0 72").rounded(8), outline_width=7)


def draw_frog(canvas: Canvas) -> None:
    """A green frog."""
    canvas.solid(palette.LIME, oval(0, 32, 112, 76), *circle(56, -44, 42).pair())
    canvas.fill(palette.WHITE, *circle(56, -44, 28).pair())
    for x in (-54, 54):
        draw_eye(canvas, x, -43, 15)
    draw_cheeks(canvas, 0, 36, 78)
    canvas.line(path("M-50 36 Q0 88 50 36"), width=9)


def draw_mouse(canvas: Canvas) -> None:
    """A lilac mouse with great ears."""
    for ear in circle(68, -54, 48).pair():
        canvas.solid(palette.VIOLET, ear)
    canvas.fill(palette.STRAWBERRY.lit, *circle(70, -56, 30).pair())
    with canvas.marked(palette.VIOLET, oval(0, 28, 92, 82)):
        canvas.fill(palette.PALE_LILAC, oval(0, 50, 76, 64))
    _draw_features(canvas)


def draw_panda(canvas: Canvas) -> None:
    """A panda."""
    for ear in circle(72, -58, 34).pair():
        canvas.solid(palette.SLATE, ear)
    canvas.solid(palette.SNOW, HEAD)
    canvas.fill(palette.SLATE.lit, *oval(0, 0, 25, 32).turned(-28).moved(44, 8).pair())
    canvas.fill(palette.WHITE, *circle(42, 6, 15).pair())
    for x in (-41, 41):
        draw_eye(canvas, x, 6, 9)
    _draw_muzzle(canvas)


def draw_penguin(canvas: Canvas) -> None:
    """A blue penguin."""
    with canvas.marked(palette.BLUE, oval(0, 12, 100, 98)):
        canvas.fill(palette.WHITE, *oval(36, 8, 44, 50).pair(), oval(0, 56, 84, 56))
    draw_cheeks(canvas, 0, 46, 58)
    for x in (-38, 38):
        draw_eye(canvas, x, 8, 14)
    canvas.stud(palette.TANGERINE, path("M-24 34 L24 34 L0 68").rounded(8), outline_width=7)


def draw_rabbit(canvas: Canvas) -> None:
    """A cream rabbit."""
    ears = oval(0, 0, 25, 54).turned(12).moved(42, -62).pair()
    with canvas.marked(palette.IVORY, oval(0, 36, 94, 76), *ears):
        canvas.fill(palette.PINK.lit, *oval(0, 0, 11, 32).turned(12).moved(44, -70).pair())
    draw_face(canvas, 0, 26, 42)


def draw_robot(canvas: Canvas) -> None:
    """A friendly robot."""
    canvas.line(path("M0 -56 L0 -90"), width=12)
    canvas.solid(palette.RED, circle(0, -98, 17))
    canvas.solid(palette.YELLOW, box(-116, -4, 116, 52, 14))
    canvas.solid(palette.TEAL, box(-94, -58, 94, 104, 40))
    canvas.stud(palette.GLASS, box(-68, -28, 68, 74, 28), outline_width=7)
    draw_face(canvas, 0, 8, 36)


AVATARS: dict[str, Callable[[Canvas], None]] = {
    "bear": draw_bear,
    "cat": draw_cat,
    "chick": draw_chick,
    "frog": draw_frog,
    "mouse": draw_mouse,
    "panda": draw_panda,
    "penguin": draw_penguin,
    "rabbit": draw_rabbit,
    "robot": draw_robot,
}
"""The function that draws each avatar, by the name of its file."""


def avatar_picture(name: str) -> Image.Image:
    """One avatar."""
    canvas = Canvas(AVATAR_SIZE, AVATAR_OUTLINE_WIDTH)
    AVATARS[name](canvas)
    return canvas.finished()
