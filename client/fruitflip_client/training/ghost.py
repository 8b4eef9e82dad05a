"""Ghosts: one seat of a recorded match, run in step with a solo match on a fresh deal."""

from msgspec.structs import replace

from fruitflip_client.errors import UserError
from fruitflip_client.training.playback import Playback
from fruitflip_client.wording import describe
from fruitflip_shared.conclusions.figures import score_of
from fruitflip_shared.game.handicap import with_handicaps
from fruitflip_shared.game.log import replay
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.outcome import Outcome
from fruitflip_shared.game.settings import NO_HANDICAPS, SOLO, MatchOptions, options_for
from fruitflip_shared.game.snapshot import Scorecard
from fruitflip_shared.replay import Replay
from fruitflip_shared.text.catalogue import tr

MAX_STEPS = 2000  # The most steps in one frame. A recorded pause of many minutes takes a few frames.


def can_be_raced(run: Replay) -> bool:
    """Tell whether a replay's mode has solo play."""
    return SOLO in MODES[run.log.settings.mode].players


def options_to_race(run: Replay) -> MatchOptions:
    """Give the solo match that is comparable with a run. A race goes on until the board is cleared."""
    settings = run.log.settings
    seconds = None if MODES[settings.mode].scores_time else settings.seconds
    return replace(options_for(settings), players=SOLO, seconds=seconds)


def check_ghost(
    run: Replay, name: str, mode: str, seconds: int | None = None, cards: int | None = None
) -> None:
    """Refuse a run whose mode or settings are not those asked for. `name` is the name of its file."""
    settings = run.log.settings
    if not can_be_raced(run) or settings.mode != mode:
        key = "ghost.other-mode" if can_be_raced(run) else "ghost.no-solo"
        raise UserError(tr(key, file=name, mode=tr(f"mode.{settings.mode}"), wanted=tr(f"mode.{mode}")))
    length = options_to_race(run).seconds or 0
    if seconds not in (None, length) or (settings.cards and cards not in (None, settings.cards)):
        raise UserError(
            f"{name} is a replay of {describe(settings)}. Leave out --seconds and --cards to race it."
        )


def _without_handicaps(run: Replay) -> Replay:
    """Score a run's clicks again with no handicaps, because solo play has none."""
    if run.log.settings.handicaps == NO_HANDICAPS:
        return run
    log = replace(run.log, settings=with_handicaps(run.log.settings, NO_HANDICAPS))
    return replace(run, log=log, outcome=replay(log).outcome or run.outcome)


class Ghost:
    """A recorded player. Of two players, it is the one who would have won with no handicap."""

    def __init__(self, run: Replay) -> None:
        """Create the ghost of a run, at the start of its match."""
        run = _without_handicaps(run)
        self._run, self._seat = run, run.outcome.winner or 0  # The run, and the seat that is repeated.
        self.name = run.players[self._seat].label  # The recorded player's name.
        self.is_race = MODES[run.log.settings.mode].scores_time  # Whether pairs show who leads.
        self._playback = Playback(run.log)  # Runs the recorded match.
        self.snapshot = self._playback.seen_by(self._seat)  # What the ghost sees at the current time.

    @property
    def scorecard(self) -> Scorecard:
        """The ghost's score and counts at the current play time."""
        return self.snapshot.seats[self._seat].scorecard

    def follow(self, played: int) -> None:
        """Run the recorded match up to a play time, or to its end if it was shorter."""
        playback, is_time_up = self._playback, played >= self._run.outcome.played
        for _ in range(MAX_STEPS):
            if playback.is_over or (playback.match.played >= played and not is_time_up):
                break
            playback.skip_quiet(played - playback.match.played - 1)
            playback.advance()
        self.snapshot = playback.seen_by(self._seat)

    def lead_over(self, own: Scorecard) -> int:
        """Give how far the player is ahead of the ghost: in points, or in a race in pairs."""
        return own.pairs - self.scorecard.pairs if self.is_race else own.score - self.scorecard.score

    def verdict(self, outcome: Outcome) -> str:
        """Say how the player's finished match compares with the recorded one."""
        own, theirs = outcome.scorecards[0], self._run.outcome.scorecards[self._seat]
        if self.is_race and None in (own.cleared_at, theirs.cleared_at):
            return tr("ghost.unfinished", count=own.pairs, other=theirs.pairs)
        margin = theirs.score - own.score if self.is_race else own.score - theirs.score
        by, target = (score_of(score, self._run.log.settings) for score in (abs(margin), theirs.score))
        if margin == 0:
            return tr("ghost.tied", score=target)
        return tr("ghost.won" if margin > 0 else "ghost.lost", score=target, margin=by)
