"""The first screen. It asks one thing: who is playing."""

from functools import partial
from typing import NamedTuple

from fruitflip_assets import faces, picture
from fruitflip_client.files.last_game import Company, Game
from fruitflip_client.ui.screen.base import Context, Screen, draw_logo
from fruitflip_client.ui.screen.footer import draw_footer
from fruitflip_client.ui.screen.languages import draw_language_button
from fruitflip_client.ui.screen.menus import draw_more_button
from fruitflip_client.ui.state.navigation import Page
from fruitflip_client.ui.views.decorations import (
    CAT,
    draw_avatar,
    draw_logo_decorations,
    fruit_picture,
    fruit_rect,
    own_avatar,
)
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.controls import Action
from fruitflip_client.ui.widgets.geometry import Point, Rect
from fruitflip_client.ui.widgets.theme import STAGE
from fruitflip_client.wording import describe_series
from fruitflip_shared.game.modes import played_together, settings_for
from fruitflip_shared.game.settings import DEFAULT_CARDS, ENDLESS, SOLO, MatchOptions
from fruitflip_shared.text.catalogue import tr
from fruitflip_shared.text.notation import Figure

LOGO_CENTRE = STAGE.top_middle(84)
LANGUAGE = Rect(946, 170, 150, 42)
SUN = Rect.around((1020, 84), 150, 150)
QUESTION_DOWN = 188
QUESTION_WIDTH = 660
TILES = Rect(60, 230, 1000, 250)
PICTURE_DOWN = 94
TITLE_DOWN = 184
DETAIL_DOWN = 218
DETAIL_HEIGHT = 36
QUICK_ROW = Rect(60, 516, 1000, 104)  # The tiles that start a game at once.
ORIGINAL_WIDTH = 300
QUICK_TITLE_DOWN = 36
QUICK_DETAIL_DOWN = 68
ICON_ROOM = 84
ICON_HEIGHT = 66
PROFILE = Rect(84, 24, 132, 42)
PROFILE_AVATAR = (48, 44)
PROFILE_AVATAR_SIZE = 56
MORE = PROFILE.below(1, theme.GAP)
BACK_TO_PARTY = Rect(theme.MARGIN, MORE.bottom + theme.GAP, MORE.right - theme.MARGIN, MORE.height)
BESIDE_CORNER = theme.TOP_TOAST._replace(
    x=MORE.right + theme.GAP, width=theme.TOP_TOAST.right - MORE.right - theme.GAP
)
CONCENTRATION = Game(Company.ME, MatchOptions("memory", SOLO, cards=DEFAULT_CARDS))
ENDLESS_FRUIT = Game(Company.ME, MatchOptions("fruit", SOLO, ENDLESS))
ICON_DEGREES = 8
APPLE = 1  # Its index among the fruit.
SPARE_AVATAR = "mouse"  # Replaces any avatar in a picture that is the same as the player's own.
SCREEN = (98, 92)
SCREEN_LINE = 6
SCREEN_STAND = (44, 12)


class Choice(NamedTuple):
    """The look of the tile for one answer to "Who is playing?"."""

    colour: theme.Colour
    """The tile's colour."""
    heads: tuple[tuple[str, float, float, float], ...]
    """The avatars on the tile: each one's name, offset and size. A blank name means the player's own."""


CHOICES = {
    Company.ME: Choice(theme.GOLD, (("", 0, 0, 136),)),
    Company.TOGETHER: Choice(theme.CORAL, (("rabbit", 46, 8, 108), ("", -44, 8, 116))),
    Company.FRIEND: Choice(theme.MINT, (("", -54, 0, 72), ("bear", 54, 0, 72))),
    Company.GROUP: Choice(
        theme.LILAC,
        (
            ("chick", -38, -26, 80),
            ("frog", 38, -26, 80),
            ("cat", -68, 28, 80),
            ("penguin", 68, 28, 80),
            ("", 0, 32, 88),
        ),
    ),
}


class MenuScreen(Screen):
    """The main menu. A returning player is one click from their last game."""

    toast_area = BESIDE_CORNER

    def __init__(self, context: Context) -> None:
        """Make the menu, and read which game the player started last."""
        super().__init__(context)
        self._last = self.app.last_game()  # What "Play again" starts.

    def draw(self, canvas: Canvas) -> None:
        """Draw the question and its four answers, over the games that start at once."""
        canvas.picture(picture("backdrop/sun"), SUN)
        draw_logo(canvas, LOGO_CENTRE, theme.LOGO)
        draw_logo_decorations(canvas, LOGO_CENTRE)
        draw_footer(canvas, self.controls, self.usual_shortcuts(), tr("home.keys"))
        canvas.text(
            tr("home.question"), STAGE.top_middle(QUESTION_DOWN), theme.TITLE, theme.INK, width=QUESTION_WIDTH
        )
        for company, tile in zip(CHOICES, TILES.columns(len(CHOICES), theme.MARGIN), strict=True):
            self._draw_choice(canvas, tile, company)
        self._draw_originals(canvas, beside_another=self._draw_way_back(canvas))
        self._draw_corner(canvas)

    def _draw_way_back(self, canvas: Canvas) -> bool:
        """Offer to play the last game again, or to go back to a party. Tell whether there is such a tile."""
        app, game, way = self.app, self._last, self.app.parties.way_back()
        rejoin = tr("home.back-to-party")
        if way and (game is None or game.company is Company.GROUP):
            detail = tr("home.party-code", code=way.code)
            self._draw_again(canvas, rejoin, detail, partial(app.go_back_to_party, way))
        elif game is not None:
            self._draw_again(canvas, tr("action.play-again"), _describe(game), partial(app.start, game))
            if way:
                self.controls.button(canvas, BACK_TO_PARTY, rejoin, partial(app.go_back_to_party, way))
        return bool(way or game)

    def _draw_again(self, canvas: Canvas, title: str, detail: str, action: Action) -> None:
        """Draw the tile that Enter presses."""
        tile = QUICK_ROW._replace(width=QUICK_ROW.width - 2 * (ORIGINAL_WIDTH + theme.GAP))
        _draw_words(canvas, self.controls.tile(canvas, tile, title, action, theme.GOLD, True), title, detail)

    def _draw_originals(self, canvas: Canvas, beside_another: bool) -> None:
        """Offer the two original games, whatever options are selected."""
        row = Rect.around(QUICK_ROW.centre, 2 * ORIGINAL_WIDTH + theme.GAP, QUICK_ROW.height)
        first, second = (row._replace(x=QUICK_ROW.right - row.width) if beside_another else row).columns(
            2, theme.GAP
        )
        best = self.app.results.best(settings_for(CONCENTRATION.options))
        detail = tr("games.no-best") if best is None else tr("games.best", score=Figure(best))
        at = self._draw_original(canvas, first, CONCENTRATION, tr("lobby.concentration"), detail)
        canvas.picture(
            faces()[CAT],
            Rect.around(at, ICON_HEIGHT / theme.CARD_ASPECT, ICON_HEIGHT),
            rotation=-ICON_DEGREES,
        )
        at = self._draw_original(
            canvas, second, ENDLESS_FRUIT, tr("lobby.endless-fruit"), tr("games.endless-hint")
        )
        canvas.picture(fruit_picture(APPLE), fruit_rect(at, ICON_HEIGHT - theme.GAP))

    def _draw_original(self, canvas: Canvas, tile: Rect, game: Game, title: str, detail: str) -> Point:
        """Draw the tile that starts a game, and give the place for its picture."""
        face = self.controls.tile(canvas, tile, title, partial(self.app.start, game), theme.CREAM)
        _draw_words(
            canvas,
            face._replace(x=face.x + ICON_ROOM - theme.GAP, width=face.width - ICON_ROOM + theme.GAP),
            title,
            detail,
        )
        return face.x + ICON_ROOM / 2 + theme.EDGE, face.centre[1]

    def _draw_choice(self, canvas: Canvas, tile: Rect, company: Company) -> None:
        """Draw the tile for one answer."""
        choice, title, is_default = CHOICES[company], tr(f"company.{company}"), company is Company.ME
        choose = partial(self.app.choose_company, company)
        face = self.controls.tile(canvas, tile, title, choose, choice.colour, is_default)
        (x, y), own = face.top_middle(PICTURE_DOWN), own_avatar(self.app.profiles.identity.name)
        for name, dx, dy, size in choice.heads:
            if company is Company.FRIEND:
                _draw_computer(canvas, (x + dx, y + dy))
            draw_avatar(canvas, SPARE_AVATAR if name == own else name or own, (x + dx, y + dy), size)
        width = face.width - theme.MARGIN
        canvas.text(title, face.top_middle(TITLE_DOWN), theme.FIGURE, theme.INK, width=width)
        detail = Rect.around(face.top_middle(DETAIL_DOWN), width, DETAIL_HEIGHT)
        canvas.label(tr(f"company-detail.{company}"), detail, theme.SMALL, theme.INK)

    def _draw_corner(self, canvas: Canvas) -> None:
        """Draw the buttons for the player's name, for everything else, and for the language."""
        name = self.app.profiles.identity.name
        draw_avatar(canvas, own_avatar(name), PROFILE_AVATAR, PROFILE_AVATAR_SIZE)
        self.controls.button(canvas, PROFILE, name, partial(self.app.open, Page.NAME))
        draw_more_button(canvas, self.context, MORE, self._more)
        draw_language_button(canvas, self.context, LANGUAGE)

    def _more(self) -> dict[str, Action]:
        """Offer the settings, the replays, and the page of decks and reports."""
        return {
            tr("preferences.title"): partial(self.app.open, Page.SETTINGS),
            tr("replays.title"): partial(self.app.open, Page.REPLAYS),
            tr("library.title"): self.app.host_page.open_library,
        }


def _draw_words(canvas: Canvas, area: Rect, title: str, detail: str) -> None:
    """Write a small tile's title over its detail."""
    width = area.width - theme.MARGIN
    canvas.text(title, area.top_middle(QUICK_TITLE_DOWN), theme.HEADING, theme.INK, width=width)
    place = Rect.around(area.top_middle(QUICK_DETAIL_DOWN), width, DETAIL_HEIGHT)
    canvas.label(detail, place, theme.SMALL, theme.INK)


def _draw_computer(canvas: Canvas, centre: Point) -> None:
    """Draw a computer's screen on a stand."""
    screen = Rect.around(centre, *SCREEN)
    stand = Rect.around(screen.top_middle(screen.height + SCREEN_LINE / 2), *SCREEN_STAND)
    canvas.panel(stand, theme.INK, SCREEN_LINE)
    canvas.panel(screen, theme.INK)
    canvas.panel(screen.grown(-SCREEN_LINE), theme.BACKDROP, theme.RADIUS - SCREEN_LINE)


def _describe(game: Game) -> str:
    """Describe a game's settings, and who plays it."""
    settings = settings_for(game.options)
    if game.partner is not None:
        settings, company = played_together(settings), tr("last-game.together", name=game.partner)
    elif game.level is not None:
        company = tr("last-game.bot", level=tr(f"bot-level.{game.level}"))
    else:
        company = tr(f"company.{game.company}")
    return f"{describe_series(settings, game.best_of)} · {company}"
