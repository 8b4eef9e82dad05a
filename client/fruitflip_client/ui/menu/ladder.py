"""The ladder of bots, in every mode."""

from functools import partial

from fruitflip_assets import picture
from fruitflip_client.avatars import BOT_AVATAR
from fruitflip_client.files.last_game import Company, Game
from fruitflip_client.training.ladder import LADDER, levels_up_to
from fruitflip_client.ui.screen.base import Screen
from fruitflip_client.ui.views.decorations import draw_avatar
from fruitflip_client.ui.views.emblems import draw_emblem
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.sheets import draw_titled
from fruitflip_shared.bots.skill import Level
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.text.catalogue import tr

SHEET = Rect(40, 96, 1040, 542)
EMBLEM_DOWN = 356
NAME_DOWN = 434
STEP_HEIGHT = 64
STEP_GAP = 8
LINE = 2
ICON_SIZE = 40
ICON_ROOM = 54


class LadderScreen(Screen):
    """The screen with a column of bots for each mode. A click on a bot starts a match against it."""

    def draw(self, canvas: Canvas) -> None:
        """Draw the columns, with the best bot at the top."""
        self.draw_frame(canvas)
        beaten = {mode: levels_up_to(self.app.training.best_beaten(mode)) for mode in MODES}
        title = tr("ladder.title", beaten=sum(map(len, beaten.values())), total=len(MODES) * len(LADDER))
        body = draw_titled(canvas, SHEET, title)
        for mode, column in zip(MODES, body.columns(len(MODES), theme.GAP), strict=True):
            for index, level in enumerate(reversed(LADDER)):
                step = column._replace(height=STEP_HEIGHT).below(index, STEP_GAP)
                self._draw_step(canvas, step, mode, level, level in beaten[mode])
            draw_emblem(canvas, column.top_middle(EMBLEM_DOWN), mode, column.width)
            canvas.text(tr(f"mode.{mode}"), column.top_middle(NAME_DOWN), theme.HEADING, width=column.width)

    def _draw_step(self, canvas: Canvas, rect: Rect, mode: str, level: Level, is_beaten: bool) -> None:
        """Draw one bot: beaten, next, or still to come."""
        app, name = self.app, tr(f"bot-level.{level}")
        play = partial(app.start, Game(Company.ME, MatchOptions(mode), level))
        is_next = level is app.training.next_level(mode)
        is_default = is_next and mode == app.selection.mode
        label = tr("ladder.step", mode=tr(f"mode.{mode}"), level=name)
        hovered = self.controls.area(canvas, rect, play, label, is_default)
        icon = Rect.around((rect.x + ICON_ROOM / 2, rect.centre[1]), ICON_SIZE, ICON_SIZE)
        words = rect._replace(x=rect.x + ICON_ROOM, width=rect.width - ICON_ROOM - theme.EDGE)
        if is_next:
            canvas.panel(rect, theme.BRIGHT_GOLD if hovered else theme.GOLD)
            draw_avatar(canvas, BOT_AVATAR, icon.centre, ICON_SIZE)
            canvas.label(tr("ladder.next", level=name), words, theme.LABEL, theme.INK)
        elif is_beaten:
            canvas.panel(rect, theme.HOVERED if hovered else theme.RAISED)
            canvas.picture(picture("symbols/star"), icon)
            canvas.label(tr("ladder.beaten", level=name), words, theme.SMALL_BOLD, theme.MINT)
        else:
            canvas.panel(rect, theme.HOVERED, line=0 if hovered else LINE)
            canvas.text(name, rect.centre, colour=theme.MUTED, width=rect.width - theme.GAP)
