"""A round of a party as it is played: every pairing with its live score."""

from functools import partial

from fruitflip_client.ui.party.layout import SHEET, Grid, fit
from fruitflip_client.ui.screen.base import Screen
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.sheets import draw_sheet
from fruitflip_client.wording import member_label, minutes_and_seconds, versus
from fruitflip_shared.game.settings import DUEL
from fruitflip_shared.game.ticks import whole_seconds
from fruitflip_shared.protocol.client_messages import Watch
from fruitflip_shared.protocol.listings import PartyState
from fruitflip_shared.protocol.party_commands import PartySwitch
from fruitflip_shared.protocol.party_reports import Pairing, PartyScores
from fruitflip_shared.text.catalogue import tr
from fruitflip_shared.text.sentence import worded

TILE_GAP = 8
PADDING_EMS = 0.5
LINE_EMS = 0.6  # From the middle of a tile to each player's line.
GRIDS = (
    Grid(theme.TITLE, 1, 3),
    Grid(theme.TITLE, 2, 3),
    Grid(theme.FIGURE, 3, 5),
    Grid(theme.HEADING, 4, 6),
    Grid(theme.LABEL, 4, 8),
)


def progress(party: PartyState, scores: PartyScores | None) -> str:
    """Give the longest time that any match has left, and how many matches are still being played."""
    if scores is None or PartySwitch.PAUSED in party.switches:
        return worded(party.headline)
    live = [pairing.ticks_left for pairing in scores.pairings if pairing.code]
    if not live:
        return tr("party.all-finished")
    time_left = minutes_and_seconds(whole_seconds(max(live)))
    return f"{time_left} · {tr('party.still-playing', count=len(live), matches=len(scores.pairings))}"


def draw_pairings(canvas: Canvas, screen: Screen, party: PartyState, scores: PartyScores | None) -> None:
    """Draw a tile for each match. A live match has a light tile, which can be clicked to watch it.

    Until the first scores come, the tiles have only the names.
    """
    unscored = [Pairing(live.code, (live.players[0], live.players[1]), (0, 0)) for live in party.match_rooms]
    pairings = unscored if scores is None else scores.pairings
    draw_sheet(canvas, SHEET)
    style, tiles = fit(len(pairings), SHEET.grown(-theme.GAP), GRIDS, TILE_GAP)
    for pairing, tile in zip(pairings, tiles, strict=True):
        fill = theme.RAISED
        if pairing.code is not None:
            label = tr("party.watch-match", match=versus(tuple(filter(None, pairing.players))))
            is_hovered = screen.controls.area(canvas, tile, partial(screen.ask, Watch(pairing.code)), label)
            fill = theme.BRIGHT_GOLD if is_hovered else theme.CREAM
        canvas.panel(tile, fill)
        for seat in range(DUEL):
            _draw_seat(canvas, tile, pairing, seat, style, has_score=scores is not None)


def _draw_seat(
    canvas: Canvas, tile: Rect, pairing: Pairing, seat: int, style: theme.TextStyle, has_score: bool
) -> None:
    """Draw one player's line. After the match, the winner is gold, and the loser is not bold."""
    y, padding = tile.centre[1] + (LINE_EMS if seat else -LINE_EMS) * style.size, PADDING_EMS * style.size
    colour = theme.INK if pairing.code else theme.GOLD if pairing.winner == seat else theme.MUTED
    style = style._replace(bold=pairing.winner in (None, seat))
    score = str(pairing.scores[seat]) if has_score else ""
    name = member_label(pairing.players[seat])
    if pairing.absent[seat]:
        name = tr("standings.away", name=name)
    width = tile.width - canvas.width_of(score, style) - 3 * padding
    canvas.text(name, (tile.x + padding, y), style, colour, "left", width)
    canvas.text(score, (tile.right - padding, y), style, colour, "right")
