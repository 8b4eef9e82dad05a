"""The result, beside the finished board: who won, a kind word or some stars, and a rematch."""

from functools import partial

from fruitflip_assets import picture
from fruitflip_client.avatars import avatars_of
from fruitflip_client.files.last_game import Company, Game
from fruitflip_client.praise import MOST_STARS, kind_word, stars_for
from fruitflip_client.session.session import Session
from fruitflip_client.session.state import Result
from fruitflip_client.ui import theme
from fruitflip_client.ui.canvas import Canvas
from fruitflip_client.ui.devices import Sound
from fruitflip_client.ui.geometry import Rect
from fruitflip_client.ui.navigation import Page
from fruitflip_client.ui.screens.base import Screen, draw_sheet
from fruitflip_client.ui.screens.breakdown import draw_breakdown
from fruitflip_client.ui.views.base import ModeView
from fruitflip_client.ui.views.decorations import draw_avatar
from fruitflip_client.ui.views.effects import Confetti, signed
from fruitflip_client.ui.widgets.controls import Action
from fruitflip_client.wording import headline, own_seconds, score_of, tally_of
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.outcome import Ended
from fruitflip_shared.game.settings import SOLO, Venue, options_for
from fruitflip_shared.protocol.client_messages import Browse
from fruitflip_shared.protocol.server_messages import RoomState, SaveStatus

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
CROWN_SIZE = 64
CROWN_OFFSET = (26, -52)
CROWN_DEGREES = 16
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
UNSAVED = {
    SaveStatus.DELAYED: "This result is not saved yet. The server will keep trying.",
    SaveStatus.LOST: "The server could not save this result.",
}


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
    def _was_cut_short(self) -> bool:
        """Whether a party's host stopped the match, which its replay calls void."""
        party = self._screen.session.state.party
        return party is not None and party.is_cut_short and self._replay.outcome.ended is Ended.VOID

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
                crown = Rect.around((x, y), CROWN_SIZE, CROWN_SIZE).moved(*CROWN_OFFSET)
                canvas.picture(picture("symbols/crown"), crown, rotation=CROWN_DEGREES)
            else:
                draw_avatar(canvas, avatar, (x + side * OTHER_OFFSET[0], y + OTHER_OFFSET[1]), OTHER_SIZE)

    def _draw_stars(self, canvas: Canvas, stars: int) -> None:
        """Light the stars that were earned, one after another."""
        x, y = SHEET.top_middle(PICTURE_DOWN)
        is_still = self._screen.app.preferences.reduced_motion
        lit = stars if is_still else min(stars, (self._age - APPEAR_SECONDS) // STAR_SECONDS)
        for index, size in enumerate(STAR_SIZES):
            rect = Rect.around((x + (index - MOST_STARS // 2) * STAR_SPACING, y), size, size)
            canvas.picture(
                picture("symbols/star"), rect, tint=(*theme.WHITE, 255) if index < lit else UNEARNED
            )

    def _draw_words(self, canvas: Canvas) -> None:
        """Write who won and by what score, a word for the player, and what comes next."""
        replay, width = self._replay, INNER.width
        title = "New best score!" if self._is_new_best else headline(replay, self._seat)
        title = "Round over" if self._was_cut_short else title
        style = canvas.largest_style(title, width, theme.TITLE)
        canvas.text(title, SHEET.top_middle(HEADLINE_DOWN), style, theme.GOLD, width=width)
        scores = [str(score_of(each.score, replay.log.settings)) for each in replay.outcome.standings]
        score = f"Score: {scores[0]}" if self._stars is not None else " to ".join(scores)
        canvas.text(score, SHEET.top_middle(SCORE_DOWN), theme.HEADING)
        word = self._word()
        style = canvas.largest_style(word, width, theme.LABEL)
        canvas.text(word, SHEET.top_middle(WORD_DOWN), style, theme.MINT, width=width)
        status = f"{self._status()} {self._save_status()}".strip()
        canvas.paragraph(status, SHEET.top_middle(STATUS_DOWN), width, theme.SMALL, theme.MUTED)

    def _word(self) -> str:
        """Give a kind word for a loser; or for a player alone their stars, or what their race's score is."""
        replay, standing = self._replay, self._replay.outcome.standings[0]
        if self._stars is None:
            return "" if self._loser is None else kind_word(replay.outcome, replay.players[self._loser].name)
        if MODES[replay.log.settings.mode].scores_time:
            return (
                f"{own_seconds(standing, replay.outcome.played)} seconds, mismatches: {standing.mismatches}"
            )
        return f"{self._stars} of {MOST_STARS} stars" if self._stars else "Have another go!"

    def _status(self) -> str:
        """Give the best score, or say what comes next."""
        session = self._screen.session
        room = session.state.room
        if session.error or session.refusal:
            return "The host has left, so there can be no rematch."
        if not session.state.online or room is None:
            return "The connection was lost. Reconnecting…"
        if room.is_practice:
            return "That was practice. Your real match starts with the next round."
        if self._was_cut_short:
            return "The host ended the round. Whoever was ahead gets the win."
        if room.in_party:
            return "Back to the standings in a moment…"
        if room.seat is None:
            return "You will see the rematch, if there is one."
        if news := self._screen.app.training.news(session, self._replay):
            return news
        if len(room.occupants) == SOLO:
            best = self._screen.app.results.best(room.settings)
            return "" if best is None else f"Best score: {best}."
        tally = f"Wins so far: {tally_of(room.series, room.seat)}. " if room.series else ""
        rival = self._replay.players[1 - room.seat].label
        return tally + (
            _rematch_status(room, room.seat, rival) if room.settings.venue is Venue.NETWORK else ""
        )

    def _save_status(self) -> str:
        """Say what the server has done with the result, if it keeps any."""
        match = self._screen.session.state.match
        saved = match.saved if match else None
        if saved is None or saved.keeping is not SaveStatus.SAVED:
            return UNSAVED[saved.keeping] if saved else ""
        if self._seat is None or len(saved.ratings) <= self._seat:
            return "Saved on the server."
        rated = saved.ratings[self._seat]
        provisional = ", and still provisional" if rated.is_provisional else ""
        return f"Saved. Your rating is now {rated.rating} ({signed(rated.change)}){provisional}."

    def _draw_buttons(self, canvas: Canvas) -> None:
        """Offer another match, ways to look at this one, and the ways out. Each keeps its place."""
        screen, session, app = self._screen, self._screen.session, self._screen.app
        is_at_party = session.state.party is not None and session.state.online
        if is_at_party:
            screen.controls.button(canvas, AGAIN, "Standings", screen.back, primary=True)
            if session.state.room is not None and session.state.room.is_practice:
                self._draw_row(
                    canvas, EXTRA, {"Practise again (R)": lambda: session.request_rematch(screen.now)}
                )
        elif again := _rematch_label(session):
            screen.controls.button(canvas, AGAIN, again, lambda: session.request_rematch(screen.now), True)
            self._draw_row(canvas, EXTRA, self._other_matches())
        looks: dict[str, Action] = {
            "Board" if self.shows_breakdown else "Details": self._toggle_breakdown,
            "Replay": partial(app.navigation.show_replay, self._replay, self._seat),
            "Review": partial(app.navigation.show_review, self._replay, self._seat),
        }
        self._draw_row(canvas, LINKS.below(-1, BUTTON_GAP), looks)
        exits: dict[str, Action] = {"Menu": partial(app.open, Page.MENU)}
        if session.state.online and not app.connection.is_private:
            exits["Lobby"] = partial(screen.ask, Browse())
        self._draw_row(canvas, LINKS, {} if is_at_party else exits)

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

    def _draw_row(self, canvas: Canvas, row: Rect, buttons: dict[str, Action]) -> None:
        """Draw some buttons side by side."""
        for (label, action), rect in zip(
            buttons.items(), row.columns(len(buttons) or 1, BUTTON_GAP), strict=False
        ):
            self._screen.controls.button(canvas, rect, label, action)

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


def _rematch_status(room: RoomState, seat: int, rival: str) -> str:
    """Say how a rematch stands."""
    me, other = room.occupants[seat], room.occupants[1 - seat]
    if other is None:
        return f"{rival} has left."
    if not other.present:
        return f"{other.player.label} has lost their connection."
    if me is not None and me.ready:
        return f"Waiting for {other.player.label} to accept…"
    return f"{other.player.label} is ready to play again." if other.ready else ""
