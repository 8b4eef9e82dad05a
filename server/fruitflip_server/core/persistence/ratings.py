"""Reading the ratings of players who are logged in. Nothing waits for a rating: it is shown when it comes."""

from itertools import islice

from fruitflip_server.core.clients.connections import Client, Clients
from fruitflip_server.core.errors import faults_of
from fruitflip_server.core.persistence.jobs import LoadRatings
from fruitflip_server.core.registry import RoomRegistry
from fruitflip_server.core.store_jobs import StoreJobs
from fruitflip_shared.ratings import Rating

KEYS_PER_READ = 200


class RatingLoader:
    """Keeps each client's ratings up to date, with one read at a time."""

    def __init__(self, store: StoreJobs, clients: Clients, registry: RoomRegistry) -> None:
        """Create a loader with nothing to read."""
        self.wanted: dict[bytes, None] = {}  # The keys whose ratings are to be read, oldest first.
        self._store = store  # Takes the jobs.
        self._clients = clients  # The connected players.
        self._registry = registry  # Finds the rooms and parties that show a player's ratings.
        self._is_reading = False  # Whether the store has yet to answer a read.
        self._has_failed = False  # Whether the last read failed, so that the next read waits for `retry`.

    def want(self, key: bytes | None) -> None:
        """Have a person's ratings read, if that person is connected."""
        if key is not None and (client := self._clients.by_key.get(key)) and not client.player.is_bot:
            self.wanted[key] = None

    def forget(self, client: Client) -> None:
        """Stop waiting for someone who has gone."""
        self.wanted.pop(client.key, None)

    def retry(self) -> None:
        """Allow another read after a failure."""
        self._has_failed = False

    def tick(self) -> None:
        """Start a read if any ratings are wanted, unless a read is open or has just failed."""
        if self.wanted and not (self._is_reading or self._has_failed):
            keys, self._is_reading = tuple(islice(self.wanted, KEYS_PER_READ)), True
            for key in keys:
                del self.wanted[key]
            self._store.submit(LoadRatings(keys))

    def answered(self, job: LoadRatings, answer: object) -> None:
        """Give the clients the ratings that were read. After a failure, queue their keys again."""
        self._is_reading, self._has_failed = False, answer is None
        for key in job.keys:
            if not isinstance(answer, dict):
                self.want(key)
            elif (client := self._clients.by_key.get(key)) and client.ratings != answer[key]:
                self._show(client, answer[key])

    def _show(self, client: Client, ratings: tuple[Rating, ...]) -> None:
        """Change a client's ratings, and tell their room. The lobby notices by itself."""
        client.ratings = ratings
        if room := self._registry.room_of(client):
            with faults_of(room.code):
                room.viewers.send_state()
