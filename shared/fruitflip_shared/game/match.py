"""A match: a deterministic function of its settings, its seed and its inputs."""

from collections.abc import Sequence

from fruitflip_shared.game.fruit import Fruits
from fruitflip_shared.game.inputs import CLICKS, Act, Input
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.modes.base import News, Tally
from fruitflip_shared.game.outcome import Ended, Outcome
from fruitflip_shared.game.pauses import Pauses
from fruitflip_shared.game.settings import Settings
from fruitflip_shared.game.snapshot import Phase, Scorecard, SeatView, Snapshot, WaitCause
from fruitflip_shared.game.ticks import ticks_in
from fruitflip_shared.game.trajectory import Trajectory

MAX_TICKS = ticks_in(4 * 3600)  # Only an unlimited pause can last this long, and the match is then void.
LIVE_PHASES = (Phase.PLAYING, Phase.CLOSING)  # The phases in which clicks take effect.


class Match:
    """A mode, with the countdown, pauses, absences and the ending around it."""

    def __init__(self, settings: Settings, seed: bytes) -> None:
        """Create a match at tick zero."""
        self.settings = settings  # Fixed for the match.
        self.seed = seed  # Secret until the match is over.
        self.inputs: list[tuple[int, Input]] = []  # Each input that had an effect, with its tick.
        self.tick = 0  # Ticks since the start, including countdowns and pauses.
        self.played = 0  # Ticks of play.
        self.outcome: Outcome | None = None  # Set once, at the end.
        self._limit = settings.limit_ticks  # The play time at which time is up.
        self._pauses = Pauses(settings.players, settings.limits_pauses)  # Whatever keeps play from running.
        # The rules of the mode that is played.
        self._mode = MODES[settings.mode](settings, seed, [Tally() for _ in range(settings.players)])
        self.phase = self._pauses.phase  # What the next tick will do.

    def advance(self, inputs: Sequence[Input] = ()) -> News:
        """Run one tick: the clicks, then the movement, then the other inputs. Say what the tick did."""
        if self.outcome is not None:
            return News.NONE
        phase, logged = self.phase, len(self.inputs)
        self.tick += 1
        if phase is Phase.PLAYING:
            self.played += 1
        for click in inputs:
            if click.act in CLICKS and phase in LIVE_PHASES and self._mode.click(click, self.played):
                self.inputs.append((self.tick, click))
        news = self._pass_time()
        for control in inputs:
            if control.act not in CLICKS and self._control(control):
                self.inputs.append((self.tick, control))
        if len(self.inputs) > logged:
            news = News.CHANGE
        is_time_up = self.played == self._limit or self.tick >= MAX_TICKS
        if news is News.CHANGE or phase is not Phase.PLAYING or is_time_up:
            self.phase = self._next_phase()
        return news if self.phase is phase else News.CHANGE

    def quiet_ticks(self) -> int:
        """Count the coming ticks on which, without an input, nothing happens that cannot be predicted."""
        if self.phase is Phase.PLAYING:
            quiet = min(self._mode.quiet_ticks(self.played), self._limit - self.played - 1)
        else:
            quiet = 0 if self.phase in (Phase.CLOSING, Phase.OVER) else self._pauses.quiet_ticks()
        return max(0, min(quiet, MAX_TICKS - self.tick - 1))

    def skip(self, ticks: int) -> None:
        """Run a number of quiet ticks at once. The result is exactly that of advancing through each."""
        self.tick += ticks
        if self.phase is Phase.PLAYING:
            self.played += ticks
            self._mode.skip(ticks)
        else:
            self._pauses.skip(ticks)

    def _pass_time(self) -> News:
        """Advance the mode during play, or else advance the pause or the countdown."""
        if self.phase is Phase.PLAYING:
            return self._mode.advance(self.played)
        if self.phase is not Phase.CLOSING:
            self._pauses.advance()
        return News.NONE

    def _control(self, control: Input) -> bool:
        """Take an input that is not a click. Once time is up, only WHISTLE is accepted."""
        if self.outcome is not None or (control.act is Act.WHISTLE) != (self.played == self._limit):
            return False
        if control.act is Act.WHISTLE:
            self._end(Ended.CLEARED if self._mode.is_cleared(self.played) else Ended.TIME, self.leader)
        elif control.act is Act.ABANDON:
            self._end_early(Ended.VOID, None)
        else:
            return self._pauses.apply(control.act, control.seat)
        return True

    def _next_phase(self) -> Phase:
        """End the match if it is cleared or a player has gone, and give the phase that follows."""
        pauses = self._pauses
        if self.outcome is None and self._mode.is_cleared(self.played):
            self._end(Ended.CLEARED, self.leader)
        if self.outcome is None and pauses.gone and not pauses.absent:
            stayed = [seat for seat in range(self.settings.players) if seat not in pauses.gone]
            self._end_early(*((Ended.FORFEIT, stayed[0]) if stayed else (Ended.VOID, None)))
        if self.outcome is None and self.tick >= MAX_TICKS:
            self._end(Ended.VOID, None)
        if self.outcome is not None:
            return Phase.OVER
        return Phase.CLOSING if self.played == self._limit else pauses.phase

    def _end_early(self, ended: Ended, winner: int | None) -> None:
        """Stop before the natural end. A race that was already won stays won, even if its winner leaves."""
        decided = self.decided
        self._end(*((ended, winner) if decided is None else (Ended.CLEARED, decided)))

    def _end(self, ended: Ended, winner: int | None) -> None:
        """Fix the outcome."""
        self.outcome = Outcome(ended, winner, self.played, self._scorecards())
        self._mode.is_over = True

    def award_to_leader(self) -> None:
        """Give an abandoned match to whoever was ahead, as if time were up. Before play, it stays void."""
        if self.outcome is not None and self.outcome.ended is Ended.VOID and self.played:
            self.outcome = Outcome(Ended.TIME, self.leader, self.played, self._scorecards(), by_host=True)

    @property
    def decided(self) -> int | None:
        """The seat that has won already, though play goes on."""
        return self._mode.decided(self.played)

    def decided_outcome(self) -> Outcome:
        """Give the outcome that a race which is already won would have, if its loser stopped now."""
        return Outcome(Ended.CLEARED, self.decided, self.played, self._scorecards())

    @property
    def leader(self) -> int | None:
        """The seat that would win if time were up now; None if they are level."""
        return self._mode.winner(self.played)

    def absence_allowed(self, seat: int) -> int:
        """Give the ticks of absence that a seat has not been charged for yet."""
        return self._pauses.absence_left[seat]

    def missed_faces(self, seat: int) -> list[int]:
        """List the face of each pair that a seat missed although both its cards had been seen."""
        return self._mode.tallies[seat].missed

    def _scorecards(self) -> tuple[Scorecard, ...]:
        """Give every seat's score and counts."""
        mode = self._mode
        return tuple(
            tally.scorecard(mode.score(seat, self.played)) for seat, tally in enumerate(mode.tallies)
        )

    def viewpoint(self, viewer: int | None) -> int | None:
        """Give None if a seat sees the same as a spectator, so that both can share one snapshot."""
        return viewer if self._mode.has_private_boards else None

    def fruits(self) -> Fruits:
        """Give the fruit as they are now."""
        return self._mode.fruits()

    def trajectory(self) -> Trajectory:
        """Give where the fruit will be if nobody clicks."""
        return self._mode.trajectory()

    def snapshot(self, viewer: int | None, links: Sequence[tuple[int, int]]) -> Snapshot:
        """Build what a seat sees, or with None a spectator. `links` has each seat's ping and last serial."""
        pauses, mode = self._pauses, self._mode
        hides_clicks = viewer is None and mode.has_private_boards
        seats = []
        for seat, (ping_ms, answered) in enumerate(links):
            scorecard, stops = mode.scorecard(seat, self.played, viewer), pauses.pauses_left[seat]
            absence = pauses.ticks_to_forfeit(seat)
            seats.append(SeatView(scorecard, stops, absence, ping_ms, 0 if hides_clicks else answered))
        return Snapshot(
            self.tick,
            self.played,
            self.phase,
            pauses.wait,
            pauses.pauser,
            mode.decided(self.played),
            tuple(seats),
            mode.boards(viewer),
            mode.fruits(),
            mode.turn(),
            mode.rest(),
            pauses.awaited if pauses.absent else None,
            WaitCause.ABSENCE if pauses.absent else None,
        )
