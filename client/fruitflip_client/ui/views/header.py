"""The top of a match's screen: the clock on the left, and the scores on the right."""

from decimal import Decimal

from fruitflip_client.avatars import avatars_of
from fruitflip_client.ui.views.decorations import draw_avatar, draw_badge
from fruitflip_client.ui.views.motion import ease_out
from fruitflip_client.ui.views.scene import Scene
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.theme import STAGE
from fruitflip_client.wording import describe_options, figure, rated_or_not
from fruitflip_shared.conclusions.figures import handicap_sign, score_of, seconds_of
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.modes.memory import race_score
from fruitflip_shared.game.settings import DUEL, Settings, Venue
from fruitflip_shared.game.snapshot import Scorecard
from fruitflip_shared.game.ticks import TICKS_PER_SECOND, ticks_in, whole_seconds
from fruitflip_shared.names import Player
from fruitflip_shared.protocol.constants import MAX_DELAY_MS
from fruitflip_shared.protocol.server_messages import RoomState, Series
from fruitflip_shared.text.catalogue import tr

CLOCK = Rect(theme.MARGIN, 8, 164, 68)
BEST = CLOCK.moved(CLOCK.width + theme.GAP, 0)
TILE_WIDTH = 200
WIDEST_TALLY = 228  # A long caption widens its tile, as far as the logo.
AVATAR_SIZE = 52
AVATAR_ROOM = 62
LEAD_BAR = Rect(698, 75, 384, 9)
LEAD_KNOB = 14
DUEL_TRAY = Rect(684, 6, 412, 85)  # A dark backing, so that the blue of the bar shows against the sky.
TILE_INSET = 10
PING_ROOM = 68
LEAST_SHARE = 0.06  # A player keeps this much of the lead bar, however far behind they are.
LEAD_STEPS = 50
CAPTION_DOWN = 18
FIGURE_DOWN = 45
PADDING = 14
TIME_BAR = Rect.around(STAGE.top_middle(624), 1040, 8)  # Just under the cards and the field.
TIME_BAR_EDGE = 3
TIME_RING_SIZE = 48
TIME_RING_LINE = 9
TIME_RING_BEAT = 0.2
OPTIONS_CENTRE = STAGE.top_middle(86)
OPTIONS_WIDTH = 246
HURRY_SECONDS = 10  # Both clients make the clock urgent for this long before the end.
LAST_TICKS = ticks_in(HURRY_SECONDS)


def is_hurried(scene: Scene) -> bool:
    """Tell whether these are the last ten seconds of a timed match."""
    is_timed = bool(scene.prediction.settings.seconds)
    return is_timed and scene.prediction.playing and scene.match_ticks_left <= LAST_TICKS


def draw_hurry(canvas: Canvas, scene: Scene, reduced_motion: bool) -> None:
    """In the last ten seconds, run down a bar under the playing area, and a ring that beats on the clock."""
    if not is_hurried(scene):
        return
    left = scene.match_ticks_left
    share = whole_seconds(left) / HURRY_SECONDS if reduced_motion else left / LAST_TICKS
    bar = Rect.around(TIME_BAR.centre, TIME_BAR.width * share + TIME_BAR.height, TIME_BAR.height)
    canvas.panel(bar.grown(TIME_BAR_EDGE), theme.INK)
    canvas.panel(bar, theme.CORAL)
    beat = 0 if reduced_motion else TIME_RING_BEAT * (1 - ease_out(share_of_second(left)))
    centre = (CLOCK.right - PADDING - TIME_RING_SIZE / 2, CLOCK.centre[1])
    canvas.ring(centre, TIME_RING_SIZE, TIME_RING_LINE, theme.INK, share, zoom=1 + beat)


def share_of_second(ticks_left: int) -> float:
    """Give how much of the present second of a count has gone, from 0 to just under 1."""
    return -ticks_left % TICKS_PER_SECOND / TICKS_PER_SECOND


def draw_clock(canvas: Canvas, scene: Scene, best: Decimal | None) -> None:
    """Show the time left, or in untimed solo play the time played. Show the best score beside it."""
    settings, played, left = scene.prediction.settings, scene.prediction.played, scene.match_ticks_left
    if settings.players == DUEL and not settings.seconds:
        return
    if not settings.seconds:
        _draw_tile(canvas, CLOCK, tr("scoreboard.time"), figure(seconds_of(played)))
    elif not is_hurried(scene):
        _draw_tile(canvas, CLOCK, tr("scoreboard.time-left"), str(whole_seconds(left)))
    else:
        _draw_tile(canvas, CLOCK, tr("scoreboard.hurry"), str(whole_seconds(left)), urgent=True)
    if best is not None:
        _draw_tile(canvas, BEST, tr("scoreboard.best"), figure(str(best)))


def _draw_tile(canvas: Canvas, rect: Rect, caption: str, value: str, urgent: bool = False) -> None:
    """Draw a figure under its caption."""
    canvas.panel(rect, theme.CORAL if urgent else theme.SURFACE)
    left, width = rect.x + PADDING, rect.width - PADDING - theme.EDGE
    canvas.text(
        caption,
        (left, rect.y + CAPTION_DOWN),
        theme.SMALL,
        theme.INK if urgent else theme.MUTED,
        "left",
        width=width,
    )
    canvas.text(
        value,
        (left, rect.y + FIGURE_DOWN),
        theme.FIGURE,
        theme.INK if urgent else theme.CREAM,
        "left",
        width=width,
    )


def draw_series(canvas: Canvas, room: RoomState | None) -> None:
    """In a match for two, show whether it is rated, and how many matches each player has won here."""
    if room is not None and room.settings.players == DUEL:
        series = room.series or Series()
        own, other = series.wins[::-1] if room.seat else series.wins
        venue, caption = room.settings.venue, tr("scoreboard.wins")
        if venue is Venue.NETWORK:
            caption = f"{rated_or_not(room.is_rated)} · {caption}"
        tally = tr("compare.scores", first=own, second=other)
        tile, wanted = CLOCK if venue is Venue.TOGETHER else BEST, canvas.width_of(caption, theme.SMALL)
        width = min(max(tile.width, wanted + 2 * PADDING), WIDEST_TALLY)
        _draw_tile(canvas, tile._replace(width=width), caption, tally)


def score_tiles(seats: int) -> list[Rect]:
    """Give the rectangle of each seat's score. The last one ends at the right margin."""
    width = seats * (TILE_WIDTH + theme.GAP) - theme.GAP
    return CLOCK._replace(x=STAGE.right - theme.MARGIN - width, width=width).columns(seats, theme.GAP)


def avatar_rect(tile: Rect) -> Rect:
    """Give the place of the avatar on a score's tile."""
    return Rect.around((tile.x + AVATAR_ROOM / 2, tile.centre[1]), AVATAR_SIZE, AVATAR_SIZE)


def draw_scores(canvas: Canvas, scene: Scene, room: RoomState | None = None) -> None:
    """Show a tile for each seat, with any ratings, and name any options under the title."""
    ratings = {each.player: str(each.rating or "") for each in (room.occupants if room else ()) if each}
    figures = tuple(
        (_running_score(scene, seat), view.ping_ms) for seat, view in enumerate(scene.latest.seats)
    )
    canvas.cached((scene.started, figures, *ratings.values()), _draw_scores, scene, ratings)
    if len(figures) == DUEL:
        scorecards = [scene.scorecard(seat) for seat in range(DUEL)]
        share = first_seats_share(scene.started.settings, scorecards, scene.latest.decided)
        share = round(share * LEAD_STEPS) / LEAD_STEPS
        canvas.cached(share, _draw_lead_bar, share)


def first_seats_share(settings: Settings, scorecards: list[Scorecard], decided: int | None) -> float:
    """Give the first seat's part of the lead bar: over half if it leads. A race is measured in pairs."""
    is_race = MODES[settings.mode].scores_time
    if is_race and decided is not None:
        return LEAST_SHARE if decided else 1 - LEAST_SHARE
    first, second = (scorecard.pairs if is_race else scorecard.score for scorecard in scorecards)
    scale = max(abs(first), abs(second)) + (1 if is_race else settings.prices.pair)
    return min(max((1 + (first - second) / scale) / 2, LEAST_SHARE), 1 - LEAST_SHARE)


def _draw_lead_bar(canvas: Canvas, share: float) -> None:
    """Draw a bar in both players' colours under the scores. The leader's colour passes the middle."""
    first = LEAD_BAR._replace(width=LEAD_BAR.width * share)
    second = LEAD_BAR._replace(x=first.right, width=LEAD_BAR.width - first.width)
    for part, colour in zip((first, second), theme.SEAT_COLOURS, strict=True):
        canvas.panel(part, colour)
    canvas.mark((first.right, first.centre[1]), LEAD_KNOB, theme.CREAM)


def _draw_scores(canvas: Canvas, scene: Scene, ratings: dict[Player, str]) -> None:
    """Draw the score tiles. The canvas calls this only when their contents have changed."""
    seats, options = len(scene.latest.seats), " · ".join(describe_options(scene.started.settings))
    canvas.text(options, OPTIONS_CENTRE, theme.SMALL_BOLD, theme.INK, width=OPTIONS_WIDTH)
    canvas.panel(DUEL_TRAY if seats == DUEL else score_tiles(seats)[0], theme.SURFACE)
    for seat, rect in enumerate(score_tiles(seats)):
        left = rect.x + (AVATAR_ROOM if seats == DUEL else PADDING)
        if seats == DUEL:
            _draw_player(canvas, scene, seat, rect, ratings.get(scene.started.players[seat], ""))
        else:
            canvas.text(
                tr("breakdown.score"), (left, rect.y + CAPTION_DOWN), theme.SMALL, theme.MUTED, "left"
            )
        score, has_ping = _running_score(scene, seat), seats == DUEL and _shows_ping(scene)
        canvas.text(
            score,
            (left, rect.y + FIGURE_DOWN),
            theme.FIGURE,
            theme.SEAT_COLOURS[seat],
            "left",
            width=rect.right - left - (PING_ROOM if has_ping else 0),
        )


def _shows_ping(scene: Scene) -> bool:
    """Tell whether there is a network between the players."""
    return scene.started.settings.venue is Venue.NETWORK


def _draw_player(canvas: Canvas, scene: Scene, seat: int, rect: Rect, rating: str) -> None:
    """Draw a player's avatar and name on their tile, with any handicap, rating and ping."""
    ping_ms = scene.latest.seats[seat].ping_ms
    settings, right = scene.started.settings, rect.right - TILE_INSET
    name = f"{figure(handicap_sign(settings.handicaps[seat], settings))} {scene.name_of(seat)}".lstrip()
    draw_avatar(canvas, avatars_of(scene.started.players)[seat], avatar_rect(rect).centre, AVATAR_SIZE)
    draw_badge(canvas, seat, (rect.x + theme.GAP, rect.y + theme.GAP))
    y, width = rect.y + CAPTION_DOWN, right - rect.x - AVATAR_ROOM - canvas.width_of(rating, theme.SMALL)
    canvas.text(name, (rect.x + AVATAR_ROOM, y), theme.SMALL_BOLD, anchor="left", width=width)
    canvas.text(rating, (right, y), theme.SMALL, theme.MUTED, "right")
    if _shows_ping(scene):
        style, colour = (
            (theme.SMALL_BOLD, theme.CORAL) if ping_ms > MAX_DELAY_MS else (theme.SMALL, theme.MUTED)
        )
        canvas.text(
            tr("scoreboard.ping", ms=ping_ms),
            (right, rect.bottom - CAPTION_DOWN),
            style,
            colour,
            "right",
            PING_ROOM - TILE_INSET,
        )


def _running_score(scene: Scene, seat: int) -> str:
    """Give the score on screen. In a race it includes the seconds since the last snapshot."""
    scorecard, settings = scene.scorecard(seat), scene.prediction.settings
    score = scorecard.score
    if MODES[settings.mode].scores_time and scorecard.cleared_at is None:
        score = max(
            score, race_score(scene.prediction.played, scorecard.mismatches, settings.handicaps[seat])
        )
    return figure(score_of(score, settings))
