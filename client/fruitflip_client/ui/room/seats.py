"""A room's seats: each player's avatar and name, whether they are ready, and their wins in a series."""

from fruitflip_assets import picture
from fruitflip_client.avatars import avatars_of
from fruitflip_client.ui.views.decorations import draw_avatar
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Point, Rect
from fruitflip_shared.protocol.client_messages import SINGLE_MATCHES
from fruitflip_shared.protocol.server_messages import Occupant, RoomState, Series
from fruitflip_shared.text.catalogue import tr

AVATAR_SIZE = 116
AVATAR_DOWN = 62
NAME_DOWN = 142
BADGE_DOWN = 180
BADGE_SIZE = (132, 30)
EMPTY_LINE = 4
STAR_SIZE = 24
UNEARNED = (*theme.HOVERED, 150)  # The tint of a star that has not been won.


def draw_seats(canvas: Canvas, room: RoomState, places: list[Rect]) -> None:
    """Draw each seat in its place."""
    avatars = iter(avatars_of([each.player for each in room.occupants if each]))
    for seat, (occupant, place) in enumerate(zip(room.occupants, places, strict=False)):
        centre = place.top_middle(AVATAR_DOWN)
        if occupant is None:
            canvas.ring(centre, AVATAR_SIZE - theme.GAP, EMPTY_LINE, theme.HOVERED)
            canvas.text("?", centre, theme.TITLE, theme.MUTED)
            canvas.text(
                tr("room.free-seat"), place.top_middle(NAME_DOWN), colour=theme.MUTED, width=place.width
            )
        else:
            draw_avatar(canvas, next(avatars), centre, AVATAR_SIZE)
            name = occupant.player.label
            canvas.text(
                name, place.top_middle(NAME_DOWN), theme.HEADING, theme.SEAT_COLOURS[seat], width=place.width
            )
            if None not in room.occupants or not occupant.present:
                _draw_badge(canvas, occupant, place.top_middle(BADGE_DOWN))


def _draw_badge(canvas: Canvas, occupant: Occupant, centre: Point) -> None:
    """Say whether a player is ready, or away."""
    if not occupant.present:
        key, fill, ink = "room.away", theme.CORAL, theme.INK
    elif occupant.ready:
        key, fill, ink = "room.ready", theme.MINT, theme.INK
    else:
        key, fill, ink = "room.not-ready", theme.RAISED, theme.CREAM
    canvas.panel(Rect.around(centre, *BADGE_SIZE), fill)
    canvas.text(tr(key), centre, theme.SMALL_BOLD, ink, width=BADGE_SIZE[0])


def draw_wins(
    canvas: Canvas, series: Series | None, seat: int, centre: Point, size: float = STAR_SIZE
) -> None:
    """In a series, draw a star for each win that is needed, and light those that a seat has."""
    if series is None or series.best_of == SINGLE_MATCHES:
        return
    needed = series.best_of // 2 + 1
    for index in range(needed):
        rect = Rect.around((centre[0] + (index - (needed - 1) / 2) * size, centre[1]), size, size)
        canvas.picture(
            picture("symbols/star"), rect, tint=theme.UNTINTED if index < series.wins[seat] else UNEARNED
        )
