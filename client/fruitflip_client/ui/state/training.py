"""The player's place on the ladder of bots, and the ghost that they are racing."""

from fruitflip_client.files.profiles import Profiles
from fruitflip_client.files.progress import Progress
from fruitflip_client.session.session import Session
from fruitflip_client.session.state import Result
from fruitflip_client.training.ghost import Ghost
from fruitflip_client.training.ladder import counts_as_win, level_after
from fruitflip_client.ui.state.toasts import Toasts
from fruitflip_shared.bots.skill import Level
from fruitflip_shared.replay import Replay
from fruitflip_shared.text.catalogue import tr


class Training:
    """The owner of the ladder and the ghost. A bad file gives a warning, and never stops play."""

    def __init__(self, profiles: Profiles, toasts: Toasts) -> None:
        """Create the state. The ladder's file is read when it is first needed."""
        self.progress = Progress(profiles)  # The files of the ladder and of the best runs.
        self.climbed_in = ""  # The id of the last match that was a step up the ladder.
        self._profiles = profiles  # Says who is playing.
        self._toasts = toasts  # Shows a problem with a file.
        self._beaten: dict[int, dict[str, Level]] = {}  # By profile, the ladder as last read.
        self._session: Session | None = None  # The connection on which a ghost is raced.
        self._run: Replay | None = None  # The run that the next match's ghost repeats.
        self._follows_best = False  # Whether a new best run replaces that run.
        self._ghosts: dict[str, Ghost] = {}  # The current match's ghost, by the match's id.

    def best_beaten(self, mode: str) -> Level | None:
        """Give the best bot that has been beaten in a mode."""
        number = self._profiles.number
        if number not in self._beaten:
            self._beaten[number] = {}
            with self._toasts.catching():
                self._beaten[number] = self.progress.beaten()
        return self._beaten[number].get(mode)

    def next_level(self, mode: str) -> Level | None:
        """Give the next bot to beat in a mode, or None if every bot has been beaten."""
        return level_after(self.best_beaten(mode))

    def save(self, result: Result) -> None:
        """Save a result if it is a best run, or a win over a better bot than before."""
        replay, settings = result.replay, result.replay.log.settings
        if result.seat is None or not result.counts_for_records:
            return
        with self._toasts.catching():
            self.progress.submit_run(replay, result.file)
            if self._follows_best and replay.match_id in self._ghosts:
                self._run = self.progress.find_best_run(settings) or self._run
            level = result.bot_level if counts_as_win(replay, result.seat) else None
            if level is not None and self.progress.submit_win(settings.mode, level):
                self.climbed_in = replay.match_id
                self._beaten.clear()

    def next_after(self, replay: Replay) -> Level | None:
        """Give the next bot to beat, if a match was a step up the ladder."""
        return self.next_level(replay.log.settings.mode) if replay.match_id == self.climbed_in else None

    def news(self, session: Session, replay: Replay) -> str:
        """Compare a result with its ghost, or say that it climbed the ladder. Otherwise give no text."""
        if ghost := self.ghost_for(session, replay.match_id):
            return ghost.verdict(replay.outcome)
        if level := self.next_after(replay):
            return tr("climb.step", level=tr(f"bot-level.{level}"))
        return tr("climb.top") if replay.match_id == self.climbed_in else ""

    def race(self, session: Session | None, run: Replay) -> None:
        """Give every match of a session a ghost. A ghost of the best run changes with each new best run."""
        self._session, self._run, self._follows_best = session, run, False
        with self._toasts.catching():
            self._follows_best = self.progress.find_best_run(run.log.settings) == run

    def ghost_for(self, session: Session, match_id: str) -> Ghost | None:
        """Give a match's ghost, if it has one."""
        if session is not self._session or self._run is None:
            return None
        if match_id not in self._ghosts:
            self._ghosts = {match_id: Ghost(self._run)}
        return self._ghosts[match_id]
