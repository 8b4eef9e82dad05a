"""Quiet backdrops without ink, which fill the tall card and leave the eye on its subject."""

from drawing.canvas import Canvas
from drawing.palette import HAZE, MEADOW, MIST, ROAD, SEA, WHITE
from drawing.shapes import Shape, box, circle, path, star


def draw_meadow(canvas: Canvas) -> None:
    """Two hills under clouds."""
    _draw_clouds(canvas)
    canvas.fill(MIST, path("M-150 90 C-70 40 20 130 150 60 L150 225 L-150 225"))
    canvas.fill(MEADOW, path("M-150 140 Q0 90 150 135 L150 225 L-150 225"))
    tuft = path("M-9 -8 L-4 2 L0 -12 L4 2 L9 -8")
    canvas.line(tuft.moved(-96, 188), tuft.moved(92, 194), colour=MIST, width=4)


def draw_street(canvas: Canvas) -> None:
    """A road past distant hills."""
    _draw_clouds(canvas)
    canvas.fill(MIST, path("M-150 -40 C-70 -110 20 10 150 -70 L150 99 L-150 99"))
    canvas.fill(ROAD, box(-150, 80, 150, 225, 1))
    canvas.line(*(path(f"M{x - 24} 166 L{x + 24} 166") for x in (-88, 0, 88)), colour=WHITE, width=9)


def draw_sea(canvas: Canvas) -> None:
    """Waves under clouds."""
    _draw_clouds(canvas)
    canvas.fill(SEA, _waves(105))
    canvas.fill(HAZE, _waves(178).moved(-30, 0))


def draw_underwater(canvas: Canvas) -> None:
    """Bubbles and weed."""
    bubbles = [(-92, -122, 11), (-66, -160, 16), (-102, -184, 8), (100, -170, 10), (6, 184, 8)]
    canvas.line(*(circle(*bubble) for bubble in bubbles), colour=MIST)
    weed = path("M0 225 C-22 195 20 180 0 150 Q-8 138 -2 126")
    fronds = [weed.moved(x, y) for x, y in ((-108, 6), (-80, 36), (82, 44), (110, 14))]
    canvas.line(*fronds, colour=MIST, width=13)


def draw_sky(canvas: Canvas) -> None:
    """Clouds above and below."""
    _draw_clouds(canvas)
    canvas.fill(MIST, _cloud().scaled(1.5).moved(-66, 204), _cloud().scaled(1.1).moved(90, 178))


def draw_stars(canvas: Canvas) -> None:
    """A night sky."""
    stars = [(-98, -168, 20), (104, -180, 13), (-108, 182, 13), (98, 172, 19), (-116, -96, 9)]
    specks = [(-40, -190, 4), (118, -120, 4), (48, 194, 4), (-62, 192, 3), (52, -196, 3), (122, 116, 3)]
    canvas.fill(MIST, *(star(*place) for place in stars), *(circle(*place) for place in specks))


def draw_rain(canvas: Canvas) -> None:
    """Falling drops."""
    drop = path("M0 -15 C4 -6 9 -1 9 5 C9 16 0 15 0 15").symmetric()
    places = [(-104, -150), (-56, -184), (58, -182), (106, -146), (-108, 64), (106, 70), (-88, 176)]
    canvas.fill(MIST, *(drop.moved(*place) for place in [*places, (62, 120), (100, 176)]))


def draw_rays(canvas: Canvas) -> None:
    """A burst of light, for treasures."""
    canvas.fill(HAZE, *path("M0 0 L-40 -300 L40 -300").ring(12))
    sparkle = path("M0 -17 Q2 -2 14 0 Q2 2 0 17").symmetric()
    places = [(-104, -170), (106, -152), (-102, 160), (100, 178)]
    canvas.fill(WHITE, *(sparkle.moved(*place) for place in places))


def draw_dots(canvas: Canvas) -> None:
    """Polka-dot wallpaper."""
    places = [(column, row) for column in range(-3, 4) for row in range(-5, 6) if (column + row) % 2]
    canvas.fill(HAZE, *(circle(column * 37, row * 37, 12) for column, row in places))


def _draw_clouds(canvas: Canvas) -> None:
    """A cloud in each upper corner."""
    canvas.fill(MIST, _cloud().moved(-88, -158), _cloud().mirrored().scaled(0.75).moved(92, -170))


def _cloud() -> Shape:
    """A cloud that rests on the origin."""
    return path(
        "M-32 0 C-52 0 -50 -26 -29 -24 C-26 -50 10 -50 14 -27 C24 -33 34 -27 34 -20 C52 -18 48 0 34 0"
    )


def _waves(top: float) -> Shape:
    """Water from a scalloped surface down to the foot of the card."""
    scallops = " ".join(f"Q{x + 30} {top + 24} {x + 60} {top}" for x in range(-180, 180, 60))
    return path(f"M-180 {top} {scallops} L180 225 L-180 225")
