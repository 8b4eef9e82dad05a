"""The ghost beside a solo match: its score, the player's lead over it, and its board in a race."""

from functools import cache

from fruitflip_client.training.ghost import Ghost
from fruitflip_client.ui.views import header, sides
from fruitflip_client.ui.views.base import MIDDLE_BOARD
from fruitflip_client.ui.views.card_layout import fit_into, lay_out
from fruitflip_client.ui.views.scene import Scene
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.theme import STAGE
from fruitflip_client.wording import figure
from fruitflip_shared.conclusions.figures import score_of
from fruitflip_shared.game.settings import DUEL
from fruitflip_shared.text.catalogue import tr

TILE = header.score_tiles(DUEL)[0]  # The ghost's score takes the place of a first player's.
PANEL = sides.side_panel(1)
NAME_DOWN = 28
CARDS = Rect(PANEL.x + 16, PANEL.y + 50, PANEL.width - 32, 176)
CARD_RADIUS = 3
LEAD_DOWN = 2
LEAD_HEIGHT = 32
PAIRS_UP = 24


def draw_ghost(canvas: Canvas, scene: Scene, ghost: Ghost, with_board: bool) -> None:
    """Draw the ghost's score beside the player's score, and show who is ahead."""
    score, left = score_of(ghost.scorecard.score, scene.started.settings), TILE.x + header.PADDING
    width = TILE.width - 2 * header.PADDING
    canvas.panel(TILE, theme.SURFACE)
    name = tr("ghost.named", name=ghost.name)
    canvas.text(name, (left, TILE.y + header.CAPTION_DOWN), theme.SMALL, theme.MUTED, "left", width)
    canvas.text(figure(score), (left, TILE.y + header.FIGURE_DOWN), theme.FIGURE, theme.MUTED, "left")
    _draw_lead(canvas, ghost.lead_over(scene.scorecard(0)), ghost.is_race)
    if ghost.is_race and with_board:
        _draw_board(canvas, ghost, scene.started.settings.cards)


def _draw_lead(canvas: Canvas, lead: int, in_pairs: bool) -> None:
    """Write the player's lead in the corner of their own tile."""
    if in_pairs:
        key = "ghost.pairs-ahead" if lead > 0 else "ghost.pairs-behind"
    else:
        key = "ghost.points-ahead" if lead > 0 else "ghost.points-behind"
    colour = theme.MINT if lead > 0 else theme.CORAL if lead else theme.MUTED
    width = header.TILE_WIDTH - 2 * header.PADDING - canvas.width_of(tr("breakdown.score"), theme.SMALL)
    corner = Rect(
        STAGE.right - theme.MARGIN - header.TILE_INSET - width, TILE.y + LEAD_DOWN, width, LEAD_HEIGHT
    )
    words = tr(key if lead else "ghost.level", count=abs(lead))
    canvas.label(words, corner, theme.SMALL_BOLD, colour, "right")


def _draw_board(canvas: Canvas, ghost: Ghost, cards: int) -> None:
    """Draw which of the ghost's cards are matched or held. Faces would only confuse the player."""
    canvas.panel(PANEL, theme.SURFACE)
    canvas.text(
        tr("ghost.title"),
        PANEL.top_middle(NAME_DOWN),
        theme.SMALL_BOLD,
        theme.MUTED,
        width=PANEL.width - theme.GAP,
    )
    colours = {up.card: theme.CREAM if up.taker is None else theme.MINT for up in ghost.snapshot.boards[0].up}
    for card, rect in enumerate(_small_cards(cards)):
        canvas.panel(rect, colours.get(card, theme.RAISED), CARD_RADIUS)
    is_cleared = ghost.scorecard.cleared_at is not None
    caption = tr("ghost.cleared") if is_cleared else tr("count.pairs", count=ghost.scorecard.pairs)
    canvas.text(
        caption,
        PANEL.top_middle(PANEL.height - PAIRS_UP),
        theme.SMALL,
        theme.MUTED,
        width=PANEL.width - theme.GAP,
    )


@cache
def _small_cards(cards: int) -> list[Rect]:
    """Give the layout of the player's board, shrunk to fit the panel."""
    return fit_into(lay_out(cards, MIDDLE_BOARD), CARDS)
