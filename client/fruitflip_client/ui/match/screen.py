"""The match screen: it sends clicks and keys to the session, and draws the match."""

from functools import partial

from fruitflip_client.ui.match.clock_sounds import Cue, sound_clock
from fruitflip_client.ui.match.ending import ending_of
from fruitflip_client.ui.match.result import ResultSheet
from fruitflip_client.ui.room.actions import leave_room
from fruitflip_client.ui.room.phrases import draw_good_luck, draw_phrases_said
from fruitflip_client.ui.room.terms import draw_series_sign
from fruitflip_client.ui.screen.base import Context, Screen
from fruitflip_client.ui.screen.footer import Shortcut
from fruitflip_client.ui.state.navigation import Page, Question
from fruitflip_client.ui.views import VIEWS
from fruitflip_client.ui.views.banners import draw_interruption, draw_notice
from fruitflip_client.ui.views.board import BoardPanel
from fruitflip_client.ui.views.ghost import draw_ghost
from fruitflip_client.ui.views.header import draw_clock, draw_hurry, draw_scores, draw_series, score_tiles
from fruitflip_client.ui.views.scene import Scene
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Point
from fruitflip_client.ui.widgets.keys import ARROWS, PRESS_KEYS, RESTART_KEYS, Key, Modifier
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.settings import DUEL, Venue
from fruitflip_shared.game.snapshot import Phase
from fruitflip_shared.game.ticks import ticks_in
from fruitflip_shared.protocol.client_messages import Browse, LeaveMatch, TakeAction
from fruitflip_shared.protocol.conclusions import RoomAction
from fruitflip_shared.text.catalogue import tr
from fruitflip_shared.text.sentence import worded

TIP_TICKS = ticks_in(5)
# The actions that the R key takes during a match.
RESTART_ACTIONS = (RoomAction.RESTART, RoomAction.WITHDRAW_RESTART, RoomAction.GIVE_UP)


class MatchScreen(Screen):
    """The screen of one match, from its countdown to its result."""

    is_animated = True
    redraw_seconds = 1  # A phrase goes, even from a result that is still.
    toast_area = theme.BOTTOM_TOAST  # The clock and the scores are at the top.

    def __init__(self, context: Context) -> None:
        """Set up the view of the match's mode."""
        super().__init__(context)
        assert self.session.state.match is not None
        self._match = match = self.session.state.match  # The match.
        # Its board, field and side panels.
        self.view = VIEWS[match.started.settings.mode](match.started, self.app.preferences, self.app.decks)
        # The scene as last drawn, which is what a click hits.
        self._scene = Scene.of(match, self.now, self.controls.pointer)
        self._scene_at = self.now  # When that scene was made. In a pause it is not made again.
        self._ghost = self.app.training.ghost_for(self.session, match.started.match_id)  # If one is raced.
        self._result: ResultSheet | None = None  # The result, once there is one.
        self._cue: Cue = None  # The clock's sound in the last frame.
        self._notice = ""  # The server's notice. It does not change during a pause, since nothing may move.
        self._holds_pause = False  # Whether P is down, and no other key has been pressed since.
        is_free = match.is_ours and not match.started.settings.limits_pauses
        # Whether the Pause button is on. It is, for a player who comes back to their own pause.
        self._keeps_pause = is_free and match.latest.pauser == match.started.seat
        self._asks_pause = self._keeps_pause  # What the server was last told.

    def update(self, seconds: float, now: float) -> None:
        """Take in new snapshots, and advance the animations."""
        match = self._match
        self._follow_pause()
        self._follow_scene(now)
        for message in match.take_news():
            self.view.receive(message)
        self.view.advance(0 if self.is_paused else seconds, self._scene.prediction)
        self._cue = sound_clock(self._scene, self._cue, self.app.preferences)
        if self._ghost is not None:
            self._ghost.follow(self._scene.prediction.played)
        self._follow_result(seconds)

    def _follow_result(self, seconds: float) -> None:
        """Show the result as soon as there is one for this viewer, and advance it."""
        match = self._match
        if (ending := ending_of(match, self.session.state)) is not None and self._result is None:
            self._result = ResultSheet(self, match, ending)
            self.view.celebrate(ending.winner)
            if match.started.seat is not None:
                self.app.preferences.mark_explained(match.started.settings.mode)
        if self._result is not None:
            self._result.advance(seconds, ending)
            self.is_animated = self._result.is_animated

    def _follow_scene(self, now: float) -> None:
        """Move to the present scene. A pause keeps its first, so that not even a ping or a tip changes."""
        latest, shown = self._match.latest, self._scene.prediction.snapshot
        if not self.is_paused or (shown.phase, shown.pauser) != (latest.phase, latest.pauser):
            self._scene, self._scene_at = Scene.of(self._match, now, self.controls.pointer), now

    def draw(self, canvas: Canvas) -> None:
        """Draw the match, and whatever stops it."""
        scene, result = self._scene, self._result
        self._draw_frame(canvas)
        self._draw_header(canvas)
        if result is not None and result.is_showing:
            result.draw(canvas, partial(self.view.draw_finished, canvas, scene))
        else:
            self.view.draw(canvas, scene)
        if result is None:
            self._draw_banners(canvas)
        self._draw_phrases(canvas)

    def _draw_header(self, canvas: Canvas) -> None:
        """Draw the clock, the scores and any ghost."""
        scene, room = self._scene, self.session.state.room
        has_best = scene.started.seat is not None and self.session.state.practice_link is None
        best = self.app.results.best(scene.prediction.settings) if has_best else None
        draw_clock(canvas, scene, best)
        draw_series(canvas, room)
        draw_scores(canvas, scene, room)
        if self._ghost is not None:
            draw_ghost(canvas, scene, self._ghost, with_board=self._result is None)
        draw_hurry(canvas, scene, self.app.preferences.reduced_motion)

    def _draw_banners(self, canvas: Canvas) -> None:
        """Draw the notice, and any countdown or reason why play has stopped."""
        scene, state = self._scene, self.session.state
        if state.room is not None and not self.is_paused:
            self._notice = worded(*state.room.notice)
        draw_notice(canvas, self._notice or self._tip())
        is_still = self.app.preferences.reduced_motion
        draw_interruption(canvas, scene, self.view.banner_area, is_still, state.online, self._how_to_resume())
        if state.room is not None and scene.latest.phase is Phase.COUNTDOWN and not scene.latest.played:
            draw_series_sign(canvas, state.room, self.view.banner_area)

    def _how_to_resume(self) -> str:
        """Name what would end this player's pause: the button or the key. A question says so itself."""
        if self._keeps_pause:
            return tr("banner.click-resume")
        return tr("banner.let-go") if self._holds_pause else ""

    def _draw_phrases(self, canvas: Canvas) -> None:
        """Draw what was said, and before play the button for wishing luck."""
        if self._match.is_live and not self._scene.prediction.played:
            canvas.new_layer()
            draw_good_luck(canvas, self)
        draw_phrases_said(canvas, self, self._scene_at, score_tiles(DUEL))

    def _tip(self) -> str:
        """Explain the mode to a player who came here without its lesson: by a command, or by an invite."""
        started = self._match.started
        is_new = (
            started.seat is not None and started.settings.mode not in self.app.preferences.values.explained
        )
        steps, mode = self.view.steps, started.settings.mode
        if is_new and MODES[mode].has_turns:  # There, each step would seem an order.
            return tr(f"mode-goal.{mode}")
        return steps[self._scene.prediction.tick // TIP_TICKS % len(steps)].caption if is_new else ""

    def _draw_frame(self, canvas: Canvas) -> None:
        """Draw the title and the footer, which has more to say during a match of one's own."""
        if not self._match.is_ours or self._result is not None:
            self.draw_frame(canvas)
            return
        started, room = self._match.started, self.session.state.room
        left = self._match.latest.seats[started.seat or 0].pauses_left
        hints = [tr("match.keys-cards")] if self.view.boards else []
        is_limited = started.settings.limits_pauses
        hints.append(tr("match.keys-pauses-left", count=left) if is_limited else tr("match.keys-pause"))
        pause, key = (tr("match.resume"), "") if self._keeps_pause else (tr("match.pause"), "P")
        restarts = [
            Shortcut(tr(f"action.{action}"), "R", partial(self.say, TakeAction(action, room.stage)))
            for action in RESTART_ACTIONS
            if room is not None and action in room.actions
        ]
        shortcuts = [Shortcut(pause, key, self._toggle_pause, self._keeps_pause), *restarts]
        self.draw_frame(canvas, *shortcuts, hint=" · ".join(hints))

    def _toggle_pause(self) -> None:
        """Take the Pause button. If a pause can be had, it stays on until it is pressed again."""
        started, latest = self._match.started, self._match.latest
        has_one = not started.settings.limits_pauses or latest.seats[started.seat or 0].pauses_left > 0
        is_stopped = latest.phase in (Phase.PAUSED, Phase.WAITING)
        may_pause = latest.pauser == started.seat or (has_one and not is_stopped)
        self._keeps_pause = may_pause and not self._keeps_pause
        self._send_pause()

    def _follow_pause(self) -> None:
        """Let the Pause button go when the server has ended a pause that ran out of time."""
        was_paused, self.is_paused = self.is_paused, self._match.latest.phase is Phase.PAUSED
        if was_paused and not self.is_paused and self._match.started.settings.limits_pauses:
            self._keeps_pause = False
        self._send_pause()

    def cover(self) -> None:
        """End any celebration, so that it is not seen again after a replay."""
        if self._result is not None:
            self._result.settle()

    def click(self, point: Point) -> None:
        """Send a click on what is on screen, and answer it at once."""
        if self._result is not None:
            self._result.note_late_input()
            return
        scene = self._scene
        aim = self.view.aim(point)
        serial = None if aim is None else self.session.click(aim, scene.prediction, self.now)
        if aim is not None and serial is not None:
            self.view.clicked(aim, serial, scene)

    def key_pressed(self, key: Key, modifiers: Modifier) -> None:
        """P pauses. Any other key ends the pause, and then does its own job."""
        self._hold_pause(key is Key.P)
        if self._result is not None:
            self._result.note_late_input()
        if key in RESTART_KEYS:
            self.session.request_rematch(self.now)
        elif self._board_has_keys and key in (*ARROWS, *PRESS_KEYS):
            self._play_by_key(self.view.boards[0], key)
        else:
            super().key_pressed(key, modifiers)

    @property
    def _board_has_keys(self) -> bool:
        """Whether there is a board to play, and Tab has not taken the keyboard to a button."""
        is_on_button = any(control.rect == self.controls.focus for control in self.controls.all)
        return bool(self.view.boards) and self._match.is_ours and self._result is None and not is_on_button

    def _play_by_key(self, board: BoardPanel, key: Key) -> None:
        """Play the board by keyboard: arrows move, and Space or Enter clicks."""
        if key in ARROWS or board.cursor is None:
            board.move_cursor(ARROWS.get(key, (0, 0)))
        else:
            self.click(board.rects[board.cursor].centre)

    def key_released(self, key: Key) -> None:
        """Letting go of P ends the pause."""
        if key is Key.P:
            self._hold_pause(False)

    def _hold_pause(self, held: bool) -> None:
        """Note whether P holds a pause."""
        self._holds_pause = held
        self._send_pause()

    def _send_pause(self) -> None:
        """Tell the server if the state of the pause has changed. Where pauses are free, a dialog is one."""
        is_asked = (
            self.app.navigation.dialog is not None
            and self._result is None
            and not self._match.started.settings.limits_pauses
        )
        if (wanted := self._holds_pause or self._keeps_pause or is_asked) != self._asks_pause:
            self._asks_pause = wanted
            self.session.hold_pause(wanted, self.now)

    def back(self) -> None:
        """Leave, asking first if that would forfeit. In the first countdown, call the match off."""
        match, room = self._match, self.session.state.room
        is_contested = (
            match.is_ours and len(match.started.players) == DUEL and not (room and room.has_stand_in)
        )
        has_lobby = self.session.state.online and not self.app.connection.is_private
        if room is not None and match.is_ours and room.leaving_forfeits:
            detail = "match.leave-ends" if room.settings.venue is Venue.TOGETHER else "match.leave-loses"
            question = Question(tr("match.leave-question"), tr(detail), tr("button.leave"), self._leave)
            self.app.navigation.show_question(question)
        elif is_contested and has_lobby and not match.latest.played:
            self.session.leave(self.now)
            self.ask(Browse())
        else:
            leave_room(self, self._leave)

    def _leave(self) -> None:
        """Go back to the party, to a spectator's lobby, or to the menu."""
        state = self.session.state
        if state.online and state.party is not None:
            self.say(LeaveMatch())
        elif state.online and self._match.started.seat is None:
            self.ask(Browse())
        else:
            self.app.open(Page.MENU)
