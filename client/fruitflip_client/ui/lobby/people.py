"""The lobby's list of people."""

from functools import partial

from fruitflip_client.ui.screen.base import Screen
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_shared.game.settings import DUEL
from fruitflip_shared.names import Player
from fruitflip_shared.protocol.client_messages import ChallengePlayer
from fruitflip_shared.protocol.listings import LobbyState, PlayerDetails
from fruitflip_shared.ratings import Rating, rating_in
from fruitflip_shared.text.catalogue import tr

ROW_HEIGHT = 30
ROW_GAP = 4
PADDING = 8
HINT_HEIGHT = 20


def listed_rating(lobby: LobbyState, player: Player, mode: str) -> Rating | None:
    """Give the rating of someone whom the lobby lists, if it is known."""
    return next((rating_in(mode, each.ratings) for each in lobby.details if each.name == player.name), None)


def draw_people(canvas: Canvas, screen: Screen, area: Rect, lobby: LobbyState) -> None:
    """List who is on the server, with their ratings in the selected mode. A click on a name challenges."""
    hint = tr("lobby.nobody-found" if lobby.search and not lobby.people else "people.title")
    canvas.label(hint, Rect.around(area.top_middle(0), area.width, 2 * HINT_HEIGHT), theme.SMALL, theme.MUTED)
    area = area._replace(y=area.y + HINT_HEIGHT, height=area.height - HINT_HEIGHT)
    fitting, people = int((area.height + ROW_GAP) // (ROW_HEIGHT + ROW_GAP)), lobby.people
    shown = screen.pagings[area].shown(len(people), fitting)
    row, details = area._replace(height=ROW_HEIGHT), {person.name: person for person in lobby.details}
    for index, player in enumerate(people[shown.start : shown.stop]):
        _draw_row(canvas, screen, row.below(index, ROW_GAP), player, details.get(player.name))
    if len(people) > fitting:
        turn_page = partial(screen.pagings[area].turn_past, shown)
        screen.controls.button(canvas, row.below(fitting - 1, ROW_GAP), tr("paging.more"), turn_page)


def _draw_row(
    canvas: Canvas, screen: Screen, row: Rect, player: Player, person: PlayerDetails | None
) -> None:
    """Draw a name and a rating. The row looks like a button only if that player can be challenged."""
    is_me, colour = player.name == screen.session.state.name, theme.MUTED
    if person is not None and not is_me:
        is_hovered = screen.controls.area(canvas, row, partial(_challenge, screen, player), player.label)
        if person.is_free:
            canvas.panel(row, theme.HOVERED if is_hovered else theme.RAISED)
            colour = theme.CREAM
    rating = rating_in(screen.app.selection.mode, person.ratings) if person else None
    figure, y = str(rating or ""), row.centre[1]
    canvas.text(figure, (row.right - PADDING, y), theme.SMALL, colour, "right")
    width = row.width - 3 * PADDING - canvas.width_of(figure, theme.SMALL)
    label = tr("people.own-name", name=player.label) if is_me else player.label
    canvas.text(label, (row.x + PADDING, y), theme.SMALL_BOLD, colour, "left", width)


def _challenge(screen: Screen, player: Player) -> None:
    """Challenge a player with the selected settings, after the mode's lesson if that is due."""
    app = screen.app
    app.toasts.dismiss()
    message = ChallengePlayer(player.name, app.selection.options(DUEL))
    app.after_lesson(app.selection.mode, partial(screen.say, message))
