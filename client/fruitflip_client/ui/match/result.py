"""The result, beside the finished board: who won, a kind word or some stars, and a rematch."""

from functools import partial

from fruitflip_assets import picture
from fruitflip_client.avatars import avatars_of
from fruitflip_client.files.last_game import Company, Game
from fruitflip_client.session.state import Result
from fruitflip_client.ui.match.breakdown import draw_breakdown
from fruitflip_client.ui.screen.base import Screen
from fruitflip_client.ui.state.navigation import Page
from fruitflip_client.ui.views.decorations import draw_avatar, draw_crown, draw_hopping_fruit
from fruitflip_client.ui.views.effects import Confetti
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.controls import Action
from fruitflip_client.ui.widgets.devices import Sound
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.sheets import draw_sheet
from fruitflip_shared.conclusions.figures import score_of
from fruitflip_shared.conclusions.praise import MOST_STARS
from fruitflip_shared.game.settings import options_for
from fruitflip_shared.protocol.client_messages import Browse
from fruitflip_shared.protocol.conclusions import REMATCH_ACTIONS, Conclusion, RoomAction
from fruitflip_shared.text.catalogue import tr
from fruitflip_shared.text.sentence import worded

# The last move is seen before the sheet appears, and a late click at a fruit presses no button.
APPEAR_SECONDS = 0.8
SETTLED_SECONDS = 6  # By then the last piece of confetti has fallen.
SHEET = Rect(736, 104, 356, 536)
FINISHED_BOARD = Rect(theme.MARGIN, 104, 688, 496)  # Where the board is shown, or the breakdown.
INNER = SHEET.grown(-theme.RADIUS)
PICTURE_DOWN = 82
WINNER_SIZE = 116
OTHER_SIZE = 68
OTHER_OFFSET = (112, 24)
DRAW_APART = 62
CROWN_OFFSET = (26, -52)
STAR_SIZES = (92, 116, 92)
STAR_SPACING = 106
STAR_SECONDS = 0.3  # Each star appears so long after the last.
UNEARNED = (*theme.HOVERED, 150)
HEADLINE_DOWN = 172
SCORE_DOWN = 214
WORD_DOWN = 246
STATUS_DOWN = 276
LINKS = INNER._replace(y=INNER.bottom - 40, height=40)
AGAIN = INNER._replace(y=LINKS.y - 114, height=60)
EXTRA = INNER._replace(y=AGAIN.y - 46, height=40)
BUTTON_GAP = 6


class ResultSheet:
    """The sheet that shows a match's result, a moment after its end."""

    def __init__(self, screen: Screen, result: Result, conclusion: Conclusion) -> None:
        """Begin the celebration, if there is one."""
        self._screen = screen  # The screen that it is on.
        self._replay, self._seat = result.replay, result.seat  # The match, and our seat in it.
        self._counts = result.counts_for_records  # Whether it is compared with our best score.
        self._conclusion = conclusion  # What the server has worked out from the match.
        # Whether it set a best score.
        self._is_new_best = (
            conclusion.counts_as_best and screen.app.results.new_best_in == self._replay.match_id
        )
        self.is_win = self._is_new_best or conclusion.is_win  # Whether there is something to celebrate.
        # Only for a win, and without reduced motion.
        self._confetti = Confetti() if self.is_win and not screen.app.preferences.reduced_motion else None
        self._age = 0.0  # Seconds since the end.
        self.shows_breakdown = False  # Whether the breakdown covers the board.
        screen.app.preferences.play_sound(
            Sound.BEST if self._is_new_best else Sound.WIN if self.is_win else Sound.END
        )

    @property
    def is_animated(self) -> bool:
        """Whether anything on it still moves."""
        return self._age < SETTLED_SECONDS

    @property
    def is_showing(self) -> bool:
        """Whether it has appeared."""
        return self._age >= APPEAR_SECONDS

    def advance(self, seconds: float) -> None:
        """Move on by one frame."""
        self._age += seconds

    def settle(self) -> None:
        """End the celebration."""
        self._age, self._confetti = SETTLED_SECONDS, None

    def draw(self, canvas: Canvas) -> None:
        """Draw the sheet, and beside it the finished match or its breakdown."""
        if self.shows_breakdown:
            draw_breakdown(
                canvas, FINISHED_BOARD.grown(-theme.EDGE), self._replay, self._conclusion.breakdown
            )
        draw_sheet(canvas, SHEET)
        if self._conclusion.stars is None:
            self._draw_players(canvas)
        else:
            self._draw_stars(canvas, self._conclusion.stars)
        self._draw_words(canvas)
        if self._screen.session.state.practice_link is None:
            self._draw_buttons(canvas)
        else:  # A visit goes on to its check by itself.
            is_still = self._screen.app.preferences.reduced_motion
            draw_hopping_fruit(canvas, AGAIN.centre, 0 if is_still else self._age)
        if self._confetti is not None:
            self._confetti.draw(canvas, self._age - APPEAR_SECONDS)

    def _draw_players(self, canvas: Canvas) -> None:
        """Draw the winner large and crowned, with the other beside them; or two equals."""
        (x, y), winner = SHEET.top_middle(PICTURE_DOWN), self._replay.outcome.winner
        for seat, avatar in enumerate(avatars_of(self._replay.players)):
            side = 1 if seat else -1
            if winner is None:
                draw_avatar(canvas, avatar, (x + side * DRAW_APART, y), WINNER_SIZE)
            elif seat == winner:
                draw_avatar(canvas, avatar, (x, y + theme.GAP / 2), WINNER_SIZE)
                draw_crown(canvas, (x + CROWN_OFFSET[0], y + CROWN_OFFSET[1]))
            else:
                draw_avatar(canvas, avatar, (x + side * OTHER_OFFSET[0], y + OTHER_OFFSET[1]), OTHER_SIZE)

    def _draw_stars(self, canvas: Canvas, stars: int) -> None:
        """Light the stars that were earned, one after another."""
        x, y = SHEET.top_middle(PICTURE_DOWN)
        is_still = self._screen.app.preferences.reduced_motion
        lit = stars if is_still else min(stars, (self._age - APPEAR_SECONDS) // STAR_SECONDS)
        for index, size in enumerate(STAR_SIZES):
            rect = Rect.around((x + (index - MOST_STARS // 2) * STAR_SPACING, y), size, size)
            canvas.picture(picture("symbols/star"), rect, tint=theme.UNTINTED if index < lit else UNEARNED)

    def _draw_words(self, canvas: Canvas) -> None:
        """Write who won and by what score, a word for the player, and what comes next."""
        title = tr("headline.new-best") if self._is_new_best else worded(self._conclusion.headline)
        if self._conclusion.race_counts:  # Its headline has the counts, and its scores would mislead.
            canvas.paragraph(title, SHEET.top_middle(HEADLINE_DOWN), INNER.width, theme.HEADING, theme.GOLD)
        else:
            _draw_line(canvas, title, HEADLINE_DOWN, theme.TITLE, theme.GOLD)
            _draw_line(canvas, self._scores(), SCORE_DOWN, theme.HEADING, theme.CREAM)
        _draw_line(canvas, worded(self._conclusion.praise), WORD_DOWN, theme.LABEL, theme.MINT)
        canvas.paragraph(self._status(), SHEET.top_middle(STATUS_DOWN), INNER.width, theme.SMALL, theme.MUTED)

    def _scores(self) -> str:
        """Give the score, or both scores."""
        first, *others = (
            score_of(each.score, self._replay.log.settings) for each in self._replay.outcome.scorecards
        )
        return (
            tr("compare.scores", first=first, second=others[0])
            if others
            else tr("result.solo-score", score=first)
        )

    def _status(self) -> str:
        """Say what comes next, and what has become of the result."""
        app, session = self._screen.app, self._screen.session
        room, match = session.state.room, session.state.match
        if session.error or session.refusal:
            return tr("result.host-gone")
        if not session.state.online or room is None:
            return tr("result.reconnecting")
        best = app.results.best(room.settings) if self._counts else None
        own_news = "" if room.in_party or self._seat is None else app.training.news(session, self._replay)
        news = own_news or (worded(*room.notice) if best is None else tr("result.best", score=best))
        return f"{news} {worded(match.saved.note if match and match.saved else None)}".strip()

    def _draw_buttons(self, canvas: Canvas) -> None:
        """Offer another match, ways to look at this one, and the ways out. Each keeps its place."""
        screen, state, controls = self._screen, self._screen.session.state, self._screen.controls
        is_at_party = state.party is not None and state.online
        offered = state.room.actions if state.room is not None and state.online else ()
        again = [tr(f"action.{action}") for action in REMATCH_ACTIONS if action in offered]
        rematch = partial(screen.session.request_rematch, screen.now)
        for label in again:
            rect, with_key = EXTRA if is_at_party else AGAIN, tr("button.with-key", label=label, key="R")
            controls.button(canvas, rect, with_key, rematch, primary=not is_at_party)
        if is_at_party:
            onward = tr("check.start" if state.room and state.room.leads_to_check else "button.standings")
            controls.button(canvas, AGAIN, onward, screen.back, primary=True)
        elif again:
            controls.buttons(canvas, EXTRA, self._other_matches(offered), BUTTON_GAP)
        controls.buttons(canvas, LINKS.below(-1, BUTTON_GAP), self._views(), BUTTON_GAP)
        if not is_at_party:
            controls.buttons(canvas, LINKS, self._exits(), BUTTON_GAP)

    def _views(self) -> dict[str, Action]:
        """Offer the other ways to look at the match."""
        navigation = self._screen.app.navigation
        return {
            tr("result.board" if self.shows_breakdown else "button.details"): self._toggle_breakdown,
            tr("button.replay"): partial(navigation.show_replay, self._replay, self._seat),
            tr("button.review"): partial(navigation.show_review, self._replay, self._seat),
        }

    def _exits(self) -> dict[str, Action]:
        """Offer the menu, and the lobby if the server has one."""
        screen = self._screen
        exits: dict[str, Action] = {tr("button.menu"): partial(screen.app.open, Page.MENU)}
        if screen.session.state.online and not screen.app.connection.is_private:
            exits[tr("button.lobby")] = partial(screen.ask, Browse())
        return exits

    def _other_matches(self, offered: tuple[str, ...]) -> dict[str, Action]:
        """Offer a fairer match than a plain rematch: the next bot up, or one with or without handicaps."""
        session, app, settings = self._screen.session, self._screen.app, self._replay.log.settings
        if app.connection.is_private and (level := app.training.next_after(self._replay)):
            return {tr("result.next-bot"): partial(app.start, Game(Company.ME, options_for(settings), level))}
        return {
            tr(f"action.{action}"): partial(session.even_up, self._screen.now, action is RoomAction.EVEN_UP)
            for action in (RoomAction.EVEN_UP, RoomAction.NO_HANDICAP)
            if action in offered
        }

    def _toggle_breakdown(self) -> None:
        """Show the breakdown in place of the board, or the board again."""
        self.shows_breakdown = not self.shows_breakdown


def _draw_line(
    canvas: Canvas, text: str, down: float, largest: theme.TextStyle, colour: theme.Colour
) -> None:
    """Write one line across the sheet, as large as fits."""
    style = canvas.largest_style(text, INNER.width, largest)
    canvas.text(text, SHEET.top_middle(down), style, colour, width=INNER.width)
