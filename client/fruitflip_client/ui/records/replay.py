"""Watching a replay."""

from fruitflip_client.session.replay_player import SPEEDS
from fruitflip_client.training.review import Moment
from fruitflip_client.training.wording import describe_moment
from fruitflip_client.ui.screen.base import Context, Screen
from fruitflip_client.ui.views import VIEWS
from fruitflip_client.ui.views.banners import draw_banner, draw_interruption
from fruitflip_client.ui.views.base import ModeView
from fruitflip_client.ui.views.header import draw_clock, draw_scores
from fruitflip_client.ui.views.moments import MomentMarks, draw_caption
from fruitflip_client.ui.views.scene import HALF_TICK, Scene
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.controls import NOWHERE
from fruitflip_client.ui.widgets.geometry import Point, Rect
from fruitflip_client.ui.widgets.keys import RESTART_KEYS, Key, Modifier
from fruitflip_client.wording import figure, headline
from fruitflip_shared.game.ticks import ticks_in
from fruitflip_shared.text.catalogue import tr

PLAY_BUTTON = Rect(theme.MARGIN, 620, 110, 34)
CLOSE_BUTTON = PLAY_BUTTON._replace(x=986, width=110)
REVIEW_BUTTON = PLAY_BUTTON._replace(x=868, width=110)
SPEED_CHIPS = PLAY_BUTTON._replace(x=668, width=192)
BAR = Rect(152, 620, 498, 34)
CONTROLS = Rect(18, 617, 1084, 40)
MARKS_DOWN = 29
CAPTION_TICKS = ticks_in(2)  # A moment's caption shows for this long before it and after it.
BAR_LINE = 8
TWIN_LINE = 5
KNOB_SIZE = 22
JUMP_TICKS = ticks_in(5)
SETTLE_SECONDS = 1  # More than any card takes to turn.


class ReplayScreen(Screen):
    """The replay screen: the views of a live match, fed by a ReplayPlayer instead of a server."""

    is_animated = True

    def __init__(self, context: Context) -> None:
        """Create the screen, at the replay's current position."""
        super().__init__(context)
        assert self.app.navigation.viewing is not None
        self._viewing = self.app.navigation.viewing  # The replay and its review.
        self._replay_player = self._viewing.player  # Runs the match.
        self._marks: MomentMarks | None = None  # The marks on the bar, once the review is ready.
        self._dragged_to: float | None = None  # The tick that the bar was last dragged to, if any.
        self.view = self._fresh_view()  # The match's board, field and side panels.

    def _fresh_view(self) -> ModeView:
        """Make a view of the replay's current position, in which no card is still turning."""
        view = VIEWS[self._replay_player.started.settings.mode](
            self._replay_player.started, self.app.preferences, self.app.decks
        )
        view.receive(self._replay_player.snapshot())
        for _ in range(2):  # One step turns a card to its edge, and the next turns it face up.
            view.advance(SETTLE_SECONDS, self._replay_player.prediction())
        return view

    def update(self, seconds: float, now: float) -> None:
        """Run the match, and its animations at the same speed."""
        replay_player = self._replay_player
        self._follow_review()
        if self._dragged_to is not None:
            self._seek(self._dragged_to)
        for snapshot in replay_player.advance(seconds):
            self.view.receive(snapshot)
        self.is_paused = not (replay_player.is_running or replay_player.is_at_end)
        self.view.advance(0 if self.is_paused else seconds * replay_player.speed, replay_player.prediction())

    def _follow_review(self) -> None:
        """Compute a little more of the review. When the review is ready, lay out its marks."""
        reviewer = self._viewing.reviewer
        reviewer.work()
        if self._marks is None and reviewer.review is not None:
            self._marks = MomentMarks(self._viewing.listed(reviewer.review), self._place_of)

    def _place_of(self, moment: Moment) -> Point:
        """Give the place of a moment's mark, under the bar."""
        return BAR.x + BAR.width * self._replay_player.progress_at(moment.tick), BAR.y + MARKS_DOWN

    def draw(self, canvas: Canvas) -> None:
        """Draw the match over its controls."""
        replay_player = self._replay_player
        prediction = replay_player.prediction()
        between = replay_player.position % 1 - HALF_TICK if prediction.playing else 0
        scene = Scene(
            replay_player.started, prediction.snapshot, prediction, between, NOWHERE, is_covered=False
        )
        self.draw_frame(canvas, hint=tr("replay.keys"))
        draw_clock(canvas, scene, None)
        draw_scores(canvas, scene)
        canvas.panel(CONTROLS, theme.SURFACE)
        self._draw_controls(canvas)
        self.view.draw(canvas, scene)
        self._draw_moments(canvas)
        draw_interruption(canvas, scene, self.view.banner_area, self.app.preferences.reduced_motion)
        if replay_player.is_at_end:
            draw_banner(canvas, headline(replay_player.replay), tr("replay.end"), theme.TITLE)

    def _draw_moments(self, canvas: Canvas) -> None:
        """Mark the bar, and name the moment that is pointed at or is being shown."""
        if self._marks is None:
            return
        self._marks.draw(canvas)
        if moment := self._marks.at(self.controls.pointer) or self._present_moment(self._marks):
            self._outline_twin(canvas, moment)
            title, detail = describe_moment(moment, self._replay_player.replay)
            draw_caption(canvas, moment.kind, f"{title} · {detail}")

    def _outline_twin(self, canvas: Canvas, moment: Moment) -> None:
        """While a missed pair is being shown, outline the card that would have made it."""
        boards = self.view.boards
        if moment.twin is not None and abs(moment.tick - self._replay_player.position) <= CAPTION_TICKS:
            card = boards[min(moment.seat, len(boards) - 1)].rects[moment.twin]
            canvas.panel(card.grown(TWIN_LINE), theme.CORAL, line=TWIN_LINE)

    def _present_moment(self, marks: MomentMarks) -> Moment | None:
        """Give the moment that is happening now, if any. A moment that the viewer chose comes first."""
        position, chosen = self._replay_player.position, self._viewing.watched
        nearest = sorted(marks.moments.values(), key=lambda moment: abs(moment.tick - position))[:1]
        candidates = nearest if chosen is None else [chosen, *nearest]
        return next((moment for moment in candidates if abs(moment.tick - position) <= CAPTION_TICKS), None)

    def _draw_controls(self, canvas: Canvas) -> None:
        """Draw the buttons and the bar."""
        replay_player, controls = self._replay_player, self.controls
        key = "match.pause" if replay_player.is_running else "replay.play"
        label = tr("replay.again" if replay_player.is_at_end else key)
        controls.button(canvas, PLAY_BUTTON, label, self._toggle)
        track = Rect.around(BAR.centre, BAR.width, BAR_LINE)
        canvas.panel(track, theme.RAISED)
        canvas.panel(track._replace(width=max(BAR_LINE, track.width * replay_player.progress)), theme.GOLD)
        canvas.mark((track.x + track.width * replay_player.progress, track.centre[1]), KNOB_SIZE, theme.CREAM)
        speeds = {speed: f"{figure(speed)}\N{MULTIPLICATION SIGN}" for speed in SPEEDS}
        controls.chips(canvas, SPEED_CHIPS, speeds, replay_player.speed, replay_player.set_speed)
        controls.button(canvas, REVIEW_BUTTON, tr("button.review"), self._viewing.show_review)
        controls.button(canvas, CLOSE_BUTTON, tr("button.close"), self.back)

    def _toggle(self) -> None:
        """Pause or resume the replay. At its end, start it again."""
        replay_player = self._replay_player
        replay_player.set_running(replay_player.is_at_end or not replay_player.is_running)
        if replay_player.is_at_end:
            self._seek(0)

    def _seek(self, tick: float) -> None:
        """Jump to a tick, without animating what was skipped."""
        self._replay_player.seek(tick)
        self.view, self._dragged_to = self._fresh_view(), None

    def click(self, point: Point) -> None:
        """Watch the moment whose mark was clicked, or else seek."""
        if self._marks is not None and (moment := self._marks.at(point)):
            self._viewing.watch(moment)
            self.view = self._fresh_view()
        else:
            self.drag(point)

    def drag(self, point: Point) -> None:
        """Seek to where the pointer is on the bar."""
        if BAR.grown(theme.GAP).holds(point) and not (self._marks and self._marks.at(point)):
            first, last = self._replay_player.first_tick, self._replay_player.replay.log.ticks
            self._dragged_to = first + (last - first) * (point[0] - BAR.x) / BAR.width

    def key_pressed(self, key: Key, modifiers: Modifier) -> None:
        """Handle the usual keys of a video player. R starts the replay again."""
        replay_player = self._replay_player
        if key in (Key.SPACE, Key.P):
            self._toggle()
        elif key in (Key.LEFT, Key.RIGHT):
            self._seek(replay_player.position + (JUMP_TICKS if key is Key.RIGHT else -JUMP_TICKS))
        elif key in (Key.UP, Key.DOWN):
            step = SPEEDS.index(replay_player.speed) + (1 if key is Key.UP else -1)
            replay_player.set_speed(SPEEDS[min(max(step, 0), len(SPEEDS) - 1)])
        elif key in RESTART_KEYS:
            self._seek(0)
        else:
            super().key_pressed(key, modifiers)

    def back(self) -> None:
        """Go back to whatever the replay was opened from."""
        if self._viewing.has_shown_review:
            self._viewing.show_review()
        else:
            self.app.navigation.show_replay(None)
