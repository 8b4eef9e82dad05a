"""Two people at one computer: the second player's name, the deck, and the options."""

from functools import partial

from fruitflip_client.avatars import avatars_of
from fruitflip_client.files.last_game import Company, Game
from fruitflip_client.ui.screen.base import Context, Screen
from fruitflip_client.ui.screen.picker import chosen_options, deck_name
from fruitflip_client.ui.views.decorations import draw_avatar
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.controls import Action
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.sheets import draw_sheet
from fruitflip_client.ui.widgets.text_field import TextField
from fruitflip_shared.game.settings import DUEL, NO_HANDICAP
from fruitflip_shared.names import MAX_NAME_LETTERS, Player, check_new_name
from fruitflip_shared.text.catalogue import tr

SHEET = Rect(210, 104, 700, 516)
TITLE_DOWN = 46
OWN_NAME, PARTNER_NAME = Rect(250, 330, 620, theme.BUTTON_HEIGHT).columns(2, 60)
AVATAR_UP = 74
AVATAR_SIZE = 132
ERROR_DOWN = 296
PLAY = Rect(250, 436, 620, theme.MAIN_HEIGHT)
CHOICES = PLAY._replace(y=PLAY.bottom + theme.GAP, height=42)
LESSON = Rect.around(CHOICES.top_middle(72), 200, theme.CHIP_HEIGHT)


class TogetherScreen(Screen):
    """The screen that starts Turns for two in this window."""

    def __init__(self, context: Context) -> None:
        """Make the screen. The field holds the name of the last second player."""
        super().__init__(context)
        last = self.app.last_game()
        name = (last and last.partner) or tr("together.default-name")
        self.field = self._partner = TextField(PARTNER_NAME, MAX_NAME_LETTERS, name)  # The second name.
        self._error = ""  # What is wrong with the second name.

    def draw(self, canvas: Canvas) -> None:
        """Draw both players, over the buttons."""
        app, name = self.app, self.app.profiles.identity.name
        self.draw_frame(canvas)
        draw_sheet(canvas, SHEET)
        canvas.text(
            tr("together.question"),
            SHEET.top_middle(TITLE_DOWN),
            theme.FIGURE,
            width=SHEET.width - theme.MARGIN,
        )
        avatars = avatars_of([Player(name, False), Player(self._partner.text.strip(), False)])
        for avatar, rect in zip(avatars, (OWN_NAME, PARTNER_NAME), strict=True):
            draw_avatar(canvas, avatar, rect.top_middle(-AVATAR_UP), AVATAR_SIZE)
        canvas.text(name, OWN_NAME.centre, theme.HEADING, theme.GOLD, width=OWN_NAME.width)
        canvas.text("&", (SHEET.centre[0], OWN_NAME.centre[1]), colour=theme.MUTED)
        self.draw_field(canvas)
        canvas.text(self._error, SHEET.top_middle(ERROR_DOWN), theme.SMALL, theme.CORAL, width=PLAY.width)
        self.controls.button(canvas, PLAY, tr("button.play"), self.submit, primary=True)
        choices: dict[str, Action] = {
            " · ".join([tr("options.title"), *chosen_options(app.together)]): self._show_options,
            tr("decks.named", name=deck_name(app)): app.navigation.show_decks,
        }
        self.controls.buttons(canvas, CHOICES, choices, theme.GAP)
        self.controls.button(
            canvas, LESSON, tr("button.how-to-play"), partial(app.show_lesson, app.together.mode)
        )

    def _show_options(self) -> None:
        """Open the options, where either player can be given a handicap by name."""
        self.app.together.select("partner", self._partner.text.strip() or tr("together.default-name"))
        self.app.navigation.show_options()

    def submit(self) -> None:
        """Start the match, or say what is wrong with the second name."""
        try:
            partner = check_new_name(self._partner.text.strip())
        except ValueError as error:
            self._error = str(error)
        else:
            chosen = self.app.together
            game = Game(
                Company.TOGETHER,
                chosen.options(DUEL),
                handicap=chosen.handicap,
                partner=partner,
                best_of=chosen.best_of,
                helps_partner=bool(chosen.helped) and chosen.handicap > NO_HANDICAP,
            )
            self.app.start(game)
