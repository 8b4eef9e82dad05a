"""The upper part of a result: the winner or the stars, and each player's score."""

from fruitflip_assets import picture
from fruitflip_client.avatars import avatars_of
from fruitflip_client.ui.match.ending import Ending
from fruitflip_client.ui.room.seats import UNEARNED, draw_wins
from fruitflip_client.ui.views.decorations import CROWN_DEGREES, draw_avatar
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Point, Rect
from fruitflip_shared.conclusions.praise import MOST_STARS
from fruitflip_shared.game.settings import SOLO
from fruitflip_shared.text.catalogue import tr

# These are shares of the winner's size.
OTHER_SIZE = 0.6
OTHER_OFFSET = (0.98, 0.18)
DRAW_APART = 0.54
CROWN_SIZE = 0.55
CROWN_OFFSET = (0.22, -0.48)

STAR_SIZES = (84, 108, 84)
STAR_SPACING = 100
NAME_DOWN = 16
SCORE_DOWN = 46
WINS_DOWN = 80


def draw_winner(canvas: Canvas, ending: Ending, centre: Point, size: float) -> None:
    """Draw the winner large and crowned, with the other beside them; or two equals."""

    def beside(dx: float, dy: float) -> Point:
        """Give the point at an offset from the centre, in shares of the size."""
        return centre[0] + dx * size, centre[1] + dy * size

    for seat, avatar in enumerate(avatars_of(ending.players)):
        side = 1 if seat else -1
        if ending.winner is None:
            draw_avatar(canvas, avatar, beside(side * DRAW_APART, 0), size)
        elif seat == ending.winner:
            draw_avatar(canvas, avatar, centre, size)
            crown = Rect.around(beside(*CROWN_OFFSET), CROWN_SIZE * size, CROWN_SIZE * size)
            canvas.picture(picture("symbols/crown"), crown, rotation=CROWN_DEGREES)
        else:
            draw_avatar(canvas, avatar, beside(side * OTHER_OFFSET[0], OTHER_OFFSET[1]), OTHER_SIZE * size)


def draw_stars(canvas: Canvas, centre: Point, lit: float) -> None:
    """Draw the stars of solo play, and light a number of them."""
    for index, size in enumerate(STAR_SIZES):
        rect = Rect.around((centre[0] + (index - MOST_STARS // 2) * STAR_SPACING, centre[1]), size, size)
        canvas.picture(picture("symbols/star"), rect, tint=theme.UNTINTED if index < lit else UNEARNED)


def draw_final_scores(canvas: Canvas, ending: Ending, row: Rect) -> None:
    """Draw each player's name over their score, and in a series their wins under it."""
    if len(ending.players) == SOLO:
        canvas.text(
            tr("result.solo-score", score=ending.scores[0]), row.centre, theme.FIGURE, width=row.width
        )
        return
    for seat, (score, tile) in enumerate(
        zip(ending.scores, row.columns(len(ending.scores), theme.GAP), strict=True)
    ):
        width = tile.width - theme.GAP
        canvas.panel(tile, theme.SHADOW)
        canvas.text(ending.players[seat].label, tile.top_middle(NAME_DOWN), theme.SMALL_BOLD, width=width)
        canvas.text(score, tile.top_middle(SCORE_DOWN), theme.FIGURE, theme.SEAT_COLOURS[seat], width=width)
        draw_wins(canvas, ending.series, seat, tile.top_middle(WINS_DOWN))
