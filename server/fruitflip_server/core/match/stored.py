"""How much of a live match is in the store. Players are not shown what a crash could take back."""

from msgspec.structs import replace

from fruitflip_server.core.context import Context
from fruitflip_server.core.match.lag_compensation import LagCompensator
from fruitflip_shared.game.snapshot import Phase, Snapshot
from fruitflip_shared.game.ticks import NEVER, ticks_in

SEED_WAIT_TICKS = ticks_in(0.5)  # The longest that play waits for a new match's seed to be stored.
WINNER_WAIT_TICKS = ticks_in(2)  # The longest that a race's early winner is hidden while the store is slow.


class StoreProgress:
    """Holds back the start of play until the seed is stored, and an early win until its inputs are stored."""

    def __init__(self, compensator: LagCompensator, context: Context) -> None:
        """Track a match of which nothing is stored yet."""
        self.inputs: int | None = None  # How many inputs the store has; None until it has the seed.
        self.seed_wait_ticks = SEED_WAIT_TICKS if context.has_store else 0  # How much longer play waits.
        self._compensator = compensator  # Has the match, and sends a snapshot on request.
        self._ticks = 0 if context.has_store else NEVER  # The match's tick up to which the store has it.
        self._decided_at = NEVER  # The tick at which a race was won, while its loser played on.

    def note_stored(self, inputs: int, ticks: int) -> None:
        """Record how much of the log the store has. The store then has the seed too."""
        if self._ticks < self._decided_at <= ticks:
            self._compensator.request_snapshot()
        self.inputs, self._ticks, self.seed_wait_ticks = inputs, ticks, 0

    def wait_for_seed(self) -> bool:
        """Spend a tick on waiting for the store if play would begin without it, and tell whether it did."""
        must_wait = self._compensator.match.phase is Phase.PLAYING
        if must_wait:
            self.seed_wait_ticks -= 1
        return must_wait

    def hide_unstored_winner(self, decided: Snapshot) -> Snapshot:
        """Take a race's early winner out of a snapshot, until the win is stored."""
        self._decided_at = min(self._decided_at, decided.tick)
        is_shown = self._decided_at <= max(self._ticks, decided.tick - WINNER_WAIT_TICKS)
        return decided if is_shown else replace(decided, decided=None)
