"""The count before play: 3, 2, 1 and "Go!"."""

from dataclasses import dataclass

from fruitflip_client.avatars import avatars_of
from fruitflip_client.ui.views.decorations import draw_avatar
from fruitflip_client.ui.views.effects import Effect
from fruitflip_client.ui.views.header import share_of_second
from fruitflip_client.ui.views.motion import ease_out, part_of
from fruitflip_client.ui.views.scene import Scene
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Point, Rect
from fruitflip_client.ui.widgets.sheets import draw_sheet
from fruitflip_shared.text.catalogue import tr

DISC_SIZE = 190
DISC_BEAT = 0.12
RING_SIZE = 170
RING_LINE = 10
COUNT_UP = 62  # From the middle of the area to the middle of the count.
SHEET_SIZE = (364, 380)
SIGN_HEIGHT = 112
AVATAR_SIZE = 76
AVATAR_DOWN = 44
NAME_DOWN = 94
GO_FADE_SHARE = 0.5  # "Go!" starts to fade after this share of its time.


def count_centre(area: Rect) -> Point:
    """Give the middle of the count in an area."""
    return area.moved(0, -COUNT_UP).centre


def draw_countdown(canvas: Canvas, scene: Scene, area: Rect, reduced_motion: bool) -> None:
    """Draw 3, 2 or 1, on a disc that beats. Before the match begins, show who has which colour."""
    gone = 0 if reduced_motion else share_of_second(scene.ticks_left(scene.latest.wait))
    beat, centre = 0 if reduced_motion else DISC_BEAT * (1 - ease_out(gone)), count_centre(area)
    canvas.new_layer()
    if not scene.latest.played:
        _draw_players(canvas, scene, Rect.around(area.centre, *SHEET_SIZE))
    canvas.mark(centre, DISC_SIZE, theme.SHADOW, zoom=1 + beat)
    canvas.ring(centre, RING_SIZE, RING_LINE, theme.GOLD, 1 - gone, zoom=1 + beat)
    canvas.text(str(scene.seconds_left(scene.latest.wait)), centre, theme.HUGE)


def _draw_players(canvas: Canvas, scene: Scene, sheet: Rect) -> None:
    """Draw a sheet, and along its bottom a sign for each player in their colour."""
    draw_sheet(canvas, sheet)
    inner, avatars = sheet.grown(-theme.RADIUS), avatars_of(scene.started.players)
    row = inner._replace(y=inner.bottom - SIGN_HEIGHT, height=SIGN_HEIGHT)
    for seat, sign in enumerate(row.columns(len(avatars), theme.GAP)):
        canvas.panel(sign, theme.SEAT_COLOURS[seat])
        draw_avatar(canvas, avatars[seat], sign.top_middle(AVATAR_DOWN), AVATAR_SIZE)
        name, width = scene.name_of(seat), sign.width - theme.GAP
        canvas.text(name, sign.top_middle(NAME_DOWN), theme.LABEL, theme.INK, width=width)


@dataclass
class Go(Effect):
    """The word that takes the count's place when play begins."""

    def draw(self, canvas: Canvas, share: float) -> None:
        """Draw the word on a disc, which widens and fades."""
        opacity, word = 1 - part_of(share, GO_FADE_SHARE), tr("match.go")
        canvas.mark(self.at, DISC_SIZE, self.colour, zoom=1 + DISC_BEAT * ease_out(share), opacity=opacity)
        canvas.text(word, self.at, theme.LOGO, theme.INK, width=RING_SIZE, opacity=opacity)
