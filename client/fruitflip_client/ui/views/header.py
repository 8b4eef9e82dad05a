"""The top of a match's screen: the clock on the left, and the scores on the right."""

from decimal import Decimal

from fruitflip_client.ui import theme
from fruitflip_client.ui.canvas import Canvas
from fruitflip_client.ui.geometry import Rect
from fruitflip_client.ui.theme import STAGE
from fruitflip_client.ui.views.decorations import draw_named_seat
from fruitflip_client.ui.views.scene import Scene
from fruitflip_client.wording import (
    addressed_seat,
    describe_options,
    handicap_sign,
    rated_or_not,
    score_of,
    seconds_of,
)
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.modes.memory import race_score
from fruitflip_shared.game.settings import DUEL, Venue
from fruitflip_shared.game.ticks import TICKS_PER_SECOND, ticks_in
from fruitflip_shared.names import Player
from fruitflip_shared.protocol.constants import MAX_DELAY_MS
from fruitflip_shared.protocol.server_messages import RoomState, Series

CLOCK = Rect(theme.MARGIN, 12, 164, 70)
BEST = CLOCK.moved(CLOCK.width + theme.GAP, 0)
TILE_WIDTH = 196
CAPTION_DOWN = 19
FIGURE_DOWN = 47
PADDING = 14
OWN_LINE = 2
TIME_BAR_HEIGHT = 8
TIME_BAR_DIMMING = 0.5
OPTIONS_CENTRE = STAGE.top_middle(82)
OPTIONS_WIDTH = 250
LAST_TICKS = ticks_in(10)


def is_hurried(scene: Scene) -> bool:
    """Tell whether these are the last ten seconds of a timed match."""
    settings = scene.prediction.settings
    return (
        bool(settings.seconds)
        and scene.prediction.playing
        and settings.limit_ticks - scene.prediction.played <= LAST_TICKS
    )


def draw_hurry(canvas: Canvas, scene: Scene, reduced_motion: bool) -> None:
    """In the last ten seconds, draw a shrinking bar along the top, which glows at each second."""
    if is_hurried(scene):
        left = scene.prediction.settings.limit_ticks - scene.prediction.played
        glow = 1 if reduced_motion else 1 - TIME_BAR_DIMMING * (-left % TICKS_PER_SECOND) / TICKS_PER_SECOND
        bar = Rect.around(
            STAGE.top_middle(TIME_BAR_HEIGHT / 2), STAGE.width * left / LAST_TICKS, TIME_BAR_HEIGHT
        )
        canvas.panel(bar, theme.CORAL, opacity=glow)


def draw_clock(canvas: Canvas, scene: Scene, best: Decimal | None) -> None:
    """Show the seconds that are left, or with no limit those that have gone, and the score to beat."""
    settings, played = scene.prediction.settings, scene.prediction.played
    left = settings.limit_ticks - played
    if settings.venue is Venue.TOGETHER:
        return
    if not settings.seconds:
        _draw_tile(canvas, CLOCK, "Seconds", str(seconds_of(played)))
    elif not is_hurried(scene):
        _draw_tile(canvas, CLOCK, "Seconds left", str(-(-left // TICKS_PER_SECOND)))
    else:
        _draw_tile(canvas, CLOCK, "Hurry!", str(seconds_of(left)), urgent=True)
    if best is not None:
        _draw_tile(canvas, BEST, "Best score", str(best))


def _draw_tile(canvas: Canvas, rect: Rect, caption: str, figure: str, urgent: bool = False) -> None:
    """Draw a figure under its caption."""
    canvas.panel(rect, theme.CORAL if urgent else theme.SURFACE)
    left = rect.x + PADDING
    canvas.text(
        caption, (left, rect.y + CAPTION_DOWN), theme.SMALL, theme.INK if urgent else theme.MUTED, "left"
    )
    canvas.text(
        figure, (left, rect.y + FIGURE_DOWN), theme.FIGURE, theme.INK if urgent else theme.CREAM, "left"
    )


def draw_stakes(canvas: Canvas, room: RoomState | None) -> None:
    """In a match of two, say whether it is rated, over the tally of these two players' matches."""
    if room is not None and room.is_rated is not None and room.settings.players == DUEL:
        series = room.series or Series()
        wins = series.wins[::-1] if room.seat else series.wins
        _draw_tile(canvas, BEST, f"{rated_or_not(room.is_rated)} · wins", "{} to {}".format(*wins))


def score_tiles(seats: int) -> list[Rect]:
    """Give each seat's tile. They end at the right margin."""
    width = seats * (TILE_WIDTH + theme.GAP) - theme.GAP
    return CLOCK._replace(x=STAGE.right - theme.MARGIN - width, width=width).columns(seats, theme.GAP)


def draw_scores(canvas: Canvas, scene: Scene, room: RoomState | None = None) -> None:
    """Show a tile for each seat, with any ratings, and name any options under the title."""
    ratings = {each.player: str(each.rating or "") for each in (room.occupants if room else ()) if each}
    figures = tuple(
        (_running_score(scene, seat), view.ping_ms) for seat, view in enumerate(scene.latest.seats)
    )
    canvas.cached((scene.started, figures, *ratings.values()), _draw_scores, scene, ratings)


def _draw_scores(canvas: Canvas, scene: Scene, ratings: dict[Player, str]) -> None:
    """Draw the score tiles, uncached."""
    seats, options = len(scene.latest.seats), ", ".join(describe_options(scene.started.settings))
    canvas.text(options.capitalize(), OPTIONS_CENTRE, theme.SMALL_BOLD, theme.MINT, width=OPTIONS_WIDTH)
    for seat, rect in enumerate(score_tiles(seats)):
        canvas.panel(rect, theme.SURFACE)
        if seats == DUEL:
            _draw_player(canvas, scene, seat, rect, ratings.get(scene.started.players[seat], ""))
        else:
            canvas.text("Score", (rect.x + PADDING, rect.y + CAPTION_DOWN), theme.SMALL, theme.MUTED, "left")
        at = (rect.x + PADDING, rect.y + FIGURE_DOWN)
        canvas.text(_running_score(scene, seat), at, theme.FIGURE, theme.SEAT_COLOURS[seat], "left")


def _draw_player(canvas: Canvas, scene: Scene, seat: int, rect: Rect, rating: str) -> None:
    """Put a name, and any handicap, rating and ping on a tile, and frame this player's own."""
    name, ping_ms = scene.started.players[seat].label, scene.latest.seats[seat].ping_ms
    settings = scene.started.settings
    name = f"{handicap_sign(settings.handicaps[seat], settings)} {name}".lstrip()
    if seat == addressed_seat(settings, scene.started.seat):
        canvas.panel(rect, theme.SEAT_COLOURS[seat], line=OWN_LINE)
        name = f"You: {name}"
    y, width = rect.y + CAPTION_DOWN, rect.width - 2 * PADDING - canvas.width_of(rating, theme.SMALL)
    draw_named_seat(canvas, seat, name, (rect.x + PADDING, y), width, "left")
    canvas.text(rating, (rect.right - PADDING, y), theme.SMALL, theme.MUTED, "right")
    if settings.venue is not Venue.NETWORK:
        return
    style, colour = (theme.SMALL_BOLD, theme.CORAL) if ping_ms > MAX_DELAY_MS else (theme.SMALL, theme.MUTED)
    canvas.text(f"{ping_ms} ms", (rect.right - PADDING, rect.bottom - CAPTION_DOWN), style, colour, "right")


def _running_score(scene: Scene, seat: int) -> str:
    """Give the score on screen. In a race it includes the seconds since the last snapshot."""
    standing, settings = scene.standing(seat), scene.prediction.settings
    score = standing.score
    if MODES[settings.mode].scores_time and standing.cleared_at is None:
        score = max(score, race_score(scene.prediction.played, standing.mismatches, settings.handicaps[seat]))
    return str(score_of(score, settings))
