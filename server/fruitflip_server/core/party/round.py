"""A round that is being played: its clock, its tables, and who waits for a table."""

from collections.abc import Iterable

from msgspec.structs import replace

from fruitflip_server.core.party.pairing import Entrant
from fruitflip_server.core.room.room import Room
from fruitflip_shared.game.pauses import ABSENCE_TICKS, START_COUNTDOWN_TICKS
from fruitflip_shared.game.settings import MIN_SECONDS, Settings
from fruitflip_shared.game.ticks import NEVER, TICKS_PER_SECOND, ticks_in

# For pauses and lost connections. It is just enough for a player who stays away to forfeit.
SPARE_TICKS = ABSENCE_TICKS + ticks_in(5)
LATE_WAIT_TICKS = ticks_in(4)  # How long a latecomer waits for another, before they play the bot.


class Round:
    """A live round. It lasts until its tables are done, and nobody who is away could still join."""

    def __init__(self, settings: Settings, ticks: int = 0) -> None:
        """Create a round with no table."""
        self.ticks = ticks  # How much of the round's time is used up.
        self.tables: dict[Room, tuple[Entrant, ...]] = {}  # The uncounted rooms, each with its players.
        self.placed: set[Entrant] = set()  # Those who have a table, or a result.
        # Those who came in time, each with the server's tick at which they first waited for an opponent.
        self.admitted: dict[bytes, int] = {}
        self._settings = settings  # Of a match that starts on time.
        self._held_ticks = 0  # For how much longer the round's clock stands still.

    @property
    def is_first_half(self) -> bool:
        """Whether a member who comes now still plays."""
        return self.ticks <= START_COUNTDOWN_TICKS + self._settings.limit_ticks // 2

    @property
    def ticks_left(self) -> int:
        """The time until the deadline, at which every table stops."""
        return max(0, START_COUNTDOWN_TICKS + self._settings.limit_ticks + SPARE_TICKS - self.ticks)

    def settings_now(self) -> Settings:
        """Give the settings of a table that opens now, and ends with those that opened on time."""
        seconds = self._settings.seconds - self.ticks // TICKS_PER_SECOND
        return replace(self._settings, seconds=max(MIN_SECONDS, seconds))

    def hold(self, ticks: int) -> None:
        """Stop the clock for a while: for the host's pause, or for players to find a restarted server."""
        self._held_ticks = max(self._held_ticks, ticks)

    def tick(self) -> None:
        """Run the clock for one tick, unless it is held."""
        if self._held_ticks:
            self._held_ticks -= 1
        else:
            self.ticks += 1

    def may_join(self, key: bytes) -> bool:
        """Tell whether a member has no match in this round yet, and may still get one."""
        return key not in self.placed and (self.is_first_half or key in self.admitted)

    def admit(self, present: Iterable[bytes], now: int) -> None:
        """Note which of those who may join are here. Whoever has gone again must come back in time."""
        here = {key: min(self.admitted.get(key, now), now) for key in present}
        kept = {key: at for key, at in self.admitted.items() if key in self.placed or self._held_ticks}
        self.admitted = kept | here

    def due(self, present: list[bytes], is_everyone: bool, now: int) -> list[bytes]:
        """Choose which of the admitted members get a table now. They wait a little for each other."""
        queue = sorted(present, key=self.admitted.__getitem__)
        have_waited = [key for key in queue if now - self.admitted[key] >= LATE_WAIT_TICKS]
        if len(queue) % 2 and queue[-1] not in have_waited:
            queue.pop()
        return queue if have_waited or is_everyone else []

    def add_table(self, room: Room, players: tuple[Entrant, ...]) -> None:
        """Note a room in which one of the round's matches is played."""
        self.tables[room] = players
        self.placed.update(players)

    def call_off(self, room: Room) -> list[bytes]:
        """Forget a table whose play never began, and give its members. Those who are here get another."""
        keys = [key for key in self.tables.pop(room) if key is not None]
        self.placed.difference_update(keys)
        self.admitted = dict.fromkeys(keys, NEVER) | self.admitted
        return keys
