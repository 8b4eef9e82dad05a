"""The result, beside the finished board: who won, a kind word or some stars, and a rematch."""

from functools import partial

from fruitflip_assets import picture
from fruitflip_client.avatars import avatars_of
from fruitflip_client.files.last_game import Company, Game
from fruitflip_client.praise import MOST_STARS, kind_word, stars_for
from fruitflip_client.session.session import Session
from fruitflip_client.session.state import Result
from fruitflip_client.ui.match.breakdown import draw_breakdown
from fruitflip_client.ui.match.result_status import next_step, save_status
from fruitflip_client.ui.screen.base import Screen
from fruitflip_client.ui.state.navigation import Page
from fruitflip_client.ui.views.base import ModeView
from fruitflip_client.ui.views.decorations import draw_avatar, draw_crown
from fruitflip_client.ui.views.effects import Confetti
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.controls import Action
from fruitflip_client.ui.widgets.devices import Sound
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.sheets import draw_sheet
from fruitflip_client.wording import compare, headline, own_seconds, score_of
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.settings import SOLO, Venue, options_for
from fruitflip_shared.game.unfinished_race import race_counts
from fruitflip_shared.protocol.client_messages import Browse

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

    def __init__(self, screen: Screen, result: Result, view: ModeView) -> None:
        """Work out what there is to celebrate."""
        self._screen, self._view = screen, view  # The screen that it is on, and the finished match.
        self._replay, self._seat = replay, seat = result.replay, result.seat  # What it shows, and to whom.
        settings, outcome = replay.log.settings, replay.outcome
        self._stars = stars_for(settings, outcome) if settings.players == SOLO else None  # For solo play.
        # Whether it set a best score. A first score that took no play is not worth the name.
        self._is_new_best = bool(self._stars) and screen.app.results.new_best_in == replay.match_id
        here = range(settings.players) if settings.venue is Venue.TOGETHER else (seat,)
        # Whether someone at this window won, or set a best score.
        self.is_win = self._is_new_best or (outcome.winner is not None and outcome.winner in here)
        # The seat that is given a kind word: a loser who is at this window.
        self._loser = next((each for each in here if each not in (None, outcome.winner)), None)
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
            draw_breakdown(canvas, FINISHED_BOARD.grown(-theme.EDGE), self._replay, self._view)
        draw_sheet(canvas, SHEET)
        if self._stars is None:
            self._draw_players(canvas)
        else:
            self._draw_stars(canvas, self._stars)
        self._draw_words(canvas)
        self._draw_buttons(canvas)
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
        replay, width, session = self._replay, INNER.width, self._screen.session
        title, score = self._title_and_score()
        style = canvas.largest_style(title, width, theme.TITLE)
        canvas.text(title, SHEET.top_middle(HEADLINE_DOWN), style, theme.GOLD, width=width)
        canvas.text(score, SHEET.top_middle(SCORE_DOWN), canvas.largest_style(score, width, theme.HEADING))
        word = self._word()
        style = canvas.largest_style(word, width, theme.LABEL)
        canvas.text(word, SHEET.top_middle(WORD_DOWN), style, theme.MINT, width=width)
        saved = session.state.match.saved if session.state.match else None
        saving = save_status(saved, session.state.room, self._seat)
        status = f"{next_step(self._screen.app, session, replay)} {saving}".strip()
        canvas.paragraph(status, SHEET.top_middle(STATUS_DOWN), width, theme.SMALL, theme.MUTED)

    def _title_and_score(self) -> tuple[str, str]:
        """Give the two large lines. After an unfinished race they are one sentence, with its counts."""
        replay, settings = self._replay, self._replay.log.settings
        title = "New best score!" if self._is_new_best else headline(replay, self._seat)
        if counts := race_counts(settings, replay.outcome):
            who, joint, _ = title.rpartition(", with ")
            line = compare(counts, replay.outcome.winner or 0)
            return (f"{who},", f"with {line}.") if joint else (title, line)
        scores = [str(score_of(each.score, settings)) for each in replay.outcome.scorecards]
        return title, f"Score: {scores[0]}" if self._stars is not None else " to ".join(scores)

    def _word(self) -> str:
        """Give a kind word for a loser; or for a player alone their stars, or what their race's score is."""
        replay, scorecard = self._replay, self._replay.outcome.scorecards[0]
        if self._stars is None:
            is_unfinished = race_counts(replay.log.settings, replay.outcome) is not None
            name = None if self._loser is None else replay.players[self._loser].name
            return "" if name is None else kind_word(replay.outcome, name, is_unfinished)
        if MODES[replay.log.settings.mode].scores_time:
            return (
                f"{own_seconds(scorecard, replay.outcome.played)} seconds, mismatches: {scorecard.mismatches}"
            )
        return f"{self._stars} of {MOST_STARS} stars" if self._stars else "Have another go!"

    def _draw_buttons(self, canvas: Canvas) -> None:
        """Offer another match, ways to look at this one, and the ways out. Each keeps its place."""
        screen, state, controls = self._screen, self._screen.session.state, self._screen.controls
        is_at_party = state.party is not None and state.online
        if is_at_party:
            controls.button(canvas, AGAIN, "Standings", screen.back, primary=True)
            if state.room is not None and state.room.is_practice:
                controls.button(canvas, EXTRA, "Practise again (R)", self._request_rematch)
        elif again := _rematch_label(screen.session):
            controls.button(canvas, AGAIN, again, self._request_rematch, primary=True)
            controls.buttons(canvas, EXTRA, self._other_matches(), BUTTON_GAP)
        controls.buttons(canvas, LINKS.below(-1, BUTTON_GAP), self._views(), BUTTON_GAP)
        if not is_at_party:
            controls.buttons(canvas, LINKS, self._exits(), BUTTON_GAP)

    def _request_rematch(self) -> None:
        """Ask to play again."""
        self._screen.session.request_rematch(self._screen.now)

    def _views(self) -> dict[str, Action]:
        """Offer the other ways to look at the match."""
        navigation = self._screen.app.navigation
        return {
            "Board" if self.shows_breakdown else "Details": self._toggle_breakdown,
            "Replay": partial(navigation.show_replay, self._replay, self._seat),
            "Review": partial(navigation.show_review, self._replay, self._seat),
        }

    def _exits(self) -> dict[str, Action]:
        """Offer the menu, and the lobby if the server has one."""
        screen = self._screen
        exits: dict[str, Action] = {"Menu": partial(screen.app.open, Page.MENU)}
        if screen.session.state.online and not screen.app.connection.is_private:
            exits["Lobby"] = partial(screen.ask, Browse())
        return exits

    def _other_matches(self) -> dict[str, Action]:
        """Offer a fairer match than a plain rematch: the next bot up, or one with or without handicaps."""
        session, app, settings = self._screen.session, self._screen.app, self._replay.log.settings
        if app.connection.is_private and (level := app.training.next_after(self._replay)):
            return {"Next bot": partial(app.start, Game(Company.ME, options_for(settings), level))}
        if session.can_even_up:
            return {"Even it up": lambda: session.even_up(self._screen.now)}
        if settings.has_handicap:
            return {"No handicap": lambda: session.even_up(self._screen.now, evened=False)}
        return {}

    def _toggle_breakdown(self) -> None:
        """Show the breakdown in place of the board, or the board again."""
        self.shows_breakdown = not self.shows_breakdown


def _rematch_label(session: Session) -> str:
    """Name the button that asks for another match, if this player can."""
    room = session.state.room
    if not session.state.online or room is None or room.seat is None:
        return ""
    if None in room.occupants:
        return "Wait for another (R)"
    return "Play again (R)" if len(room.occupants) == SOLO else "Rematch (R)"
