"""Everything that stops play: a countdown, a pause, or a lost connection."""

from fruitflip_shared.game.inputs import Act
from fruitflip_shared.game.settings import SOLO
from fruitflip_shared.game.snapshot import Phase
from fruitflip_shared.game.ticks import NEVER, ticks_in

START_COUNTDOWN_TICKS = ticks_in(3)
RESUME_COUNTDOWN_TICKS = ticks_in(1)
PAUSES_EACH = 3
MAX_PAUSE_TICKS = ticks_in(10)
ABSENCE_TICKS = ticks_in(30)
LEAST_ABSENCE_TICKS = ticks_in(1)  # The least that a drop costs. Free drops could stall a match for ever.
HALT_GRACE_TICKS = ticks_in(15)  # Time to find a restarted server, before absence is charged.


class Pauses:
    """What is stopping one match, and each seat's remaining pauses and absence."""

    def __init__(self, players: int, is_limited: bool = True) -> None:
        """Create the pauses of a new match. Two players start with a countdown; solo play has none."""
        self._is_limited = is_limited and players != SOLO  # If not, a pause has no end and no countdown.
        self._countdown_left = 0 if players == SOLO else START_COUNTDOWN_TICKS  # Runs after any other stop.
        self._pause_left = 0  # Ticks until a pause between two players ends by itself.
        self.pauser: int | None = None  # The seat that holds the pause.
        self.pauses_left = [PAUSES_EACH] * players  # How many pauses each seat may still take.
        self.absence_left = [ABSENCE_TICKS] * players  # How long each seat may still be away in this match.
        # The most absence that each seat can have left when it returns.
        self._left_after_drop = [0] * players
        self._grace = [0] * players  # Ticks of absence that are not charged, after a halt.
        self.absent: set[int] = set()  # Seats whose connection is down, and that may still return.
        self.gone: set[int] = set()  # Seats that have left, or stayed away for too long.

    @property
    def phase(self) -> Phase:
        """The phase of whatever stops play now, or else PLAYING."""
        if self.absent:
            return Phase.WAITING
        if self.pauser is not None:
            return Phase.PAUSED
        return Phase.COUNTDOWN if self._countdown_left else Phase.PLAYING

    @property
    def wait(self) -> int:
        """The ticks left of the pause or the countdown."""
        return self._countdown_left if self.pauser is None else self._pause_left

    @property
    def awaited(self) -> int:
        """The absent seat whose time runs out last. At least one seat must be absent."""
        return max(sorted(self.absent), key=lambda seat: self._grace[seat] + self.absence_left[seat])

    def apply(self, act: Act, seat: int) -> bool:
        """Take a seat's input, and tell whether it changed anything."""
        actions = {
            Act.PAUSE: self.pause,
            Act.RESUME: self.resume,
            Act.DROP: self.drop,
            Act.RETURN: self.come_back,
            Act.LEAVE: self.leave,
            Act.HALT: self.halt,
        }
        return seat not in self.gone and actions[act](seat)

    def pause(self, seat: int) -> bool:
        """Start a pause, if the seat has a pause left and nothing but a countdown stops play."""
        if self.absent or self.pauser is not None or not self.pauses_left[seat]:
            return False
        self.pauser = seat
        if self._is_limited:
            self.pauses_left[seat] -= 1
            self._pause_left = MAX_PAUSE_TICKS
        return True

    def resume(self, seat: int) -> bool:
        """End the pause, if this seat holds it."""
        if self.pauser != seat:
            return False
        self.pauser = None
        if self._is_limited:
            self._countdown_left = max(self._countdown_left, RESUME_COUNTDOWN_TICKS)
        return True

    def drop(self, seat: int) -> bool:
        """Stop play for a lost connection. A pause that its player holds is ended."""
        if seat in self.absent:
            return False
        self.resume(seat)
        self.absent.add(seat)
        self._grace[seat] = 0
        self._left_after_drop[seat] = self.absence_left[seat] - LEAST_ABSENCE_TICKS
        return True

    def halt(self, seat: int) -> bool:
        """Stop play for a seat, for a reason of the server's own. At first the seat is not charged."""
        if self.drop(seat):
            self._left_after_drop[seat] = self.absence_left[seat]
        self._grace[seat] = HALT_GRACE_TICKS
        return True

    def ticks_to_forfeit(self, seat: int) -> int | None:
        """Say how much longer a seat may stay away, if it is away."""
        return self._grace[seat] + self.absence_left[seat] if seat in self.absent else None

    def come_back(self, seat: int) -> bool:
        """Take a seat back, with a full countdown so that everyone can get ready."""
        if seat not in self.absent:
            return False
        self.absence_left[seat] = min(self.absence_left[seat], self._left_after_drop[seat])
        if self.absence_left[seat] <= 0:
            return self.leave(seat)
        self.absent.remove(seat)
        self._countdown_left = START_COUNTDOWN_TICKS
        return True

    def leave(self, seat: int) -> bool:
        """Mark a seat as gone for the rest of the match."""
        self.absent.discard(seat)
        self.gone.add(seat)
        return True

    def advance(self) -> None:
        """Run one tick of whatever stops play."""
        self.skip(1)
        if self.pauser is not None and self._is_limited and not self._pause_left:
            self.resume(self.pauser)
        for seat in sorted(self.absent):
            if not self.absence_left[seat]:
                self.leave(seat)

    def quiet_ticks(self) -> int:
        """Count the coming ticks on which no countdown, pause or absence runs out."""
        left = [self._grace[seat] + self.absence_left[seat] for seat in self.absent]
        if self.phase is Phase.COUNTDOWN:
            left.append(self._countdown_left)
        if self.pauser is not None:
            left.append(self._pause_left if self._is_limited else NEVER)
        return min(left, default=1) - 1

    def skip(self, ticks: int) -> None:
        """Run a number of quiet ticks at once."""
        if self.phase is Phase.COUNTDOWN:
            self._countdown_left -= ticks
        if self.pauser is not None and self._is_limited:
            self._pause_left -= ticks
        for seat in self.absent:
            free = min(ticks, self._grace[seat])
            self._grace[seat] -= free
            self.absence_left[seat] -= ticks - free
