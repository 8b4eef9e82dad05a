"""Keeping those in the lobby, and those who wait alone, told of who else is here."""

from collections.abc import Iterable
from itertools import chain, islice
from typing import TypeVar

from fruitflip_server.core.cluster import Bulletin
from fruitflip_server.core.directory import Directory
from fruitflip_server.core.house import House
from fruitflip_server.core.party import Party
from fruitflip_server.core.peer import Peer
from fruitflip_server.core.room import Room
from fruitflip_shared.protocol.listings import MAX_LISTED, Overview, Vacancies
from fruitflip_shared.protocol.upward import Door
from fruitflip_shared.record import pack

SENDS_PER_ROUND = 50  # A larger crowd takes turns.
CROWD_SLACK = (
    0.05  # A crowd is recounted when it has changed by this share, so an arrival costs the same in any.
)

Item = TypeVar("Item")


class Noticeboard:
    """Each list is packed once, and sent only to those who have not had it as it is now."""

    def __init__(self, directory: Directory, house: House, players: dict[bytes, Peer]) -> None:
        """Start with no readers."""
        self.browsers: dict[Peer, bytes] = {}  # Those in the lobby, with the overview that each had last.
        self._waiters: dict[Peer, bytes] = {}  # Those who wait alone, with the list that each had last.
        self._directory = directory  # The rooms and parties.
        self._house = house  # Knows who waits, here and on other nodes.
        self._crowd = 0  # As last announced.
        self._players = players  # Everyone who has said hello.
        self._overview = b""  # As last packed.

    def add(self, peer: Peer) -> None:
        """Put someone in the lobby. In a crowd they get the overview that the others have."""
        if not self.browsers:
            self._overview = pack(self._survey())
        self.browsers[peer] = self._overview
        peer.send_packed(self._overview)

    def update(self) -> None:
        """Send the lists that have changed."""
        waiters = filter(None, (room.waiter() for room in self._house.vacant.values()))
        self._waiters = {peer: self._waiters.get(peer, b"") for peer in waiters}
        if self.browsers or self._waiters:
            overview = self._survey()
            self._overview = pack(overview)
            _post(self.browsers, self._overview)
            _post(self._waiters, pack(Vacancies(overview.rooms)))

    def bulletin(self) -> Bulletin:
        """List who is on this node, who waits, and what can be watched."""
        directory, players = self._directory, self._players
        waiting: Iterable[Room | Party] = chain(directory.parties.values(), self._house.vacant.values())
        return Bulletin(
            len(players),
            _first((key, peer.player) for key, peer in players.items()),
            _first((vacancy, one.door is Door.QUICK) for one in waiting if (vacancy := one.vacancy())),
            _first(room.listing() for room in directory.rooms.values() if room.is_on_show),
            takes_players=len(players) < self._house.policy.max_players,
            has_space=directory.space() > 0,
        )

    def _survey(self) -> Overview:
        """Put every node's lists together, our own first."""
        bulletins = [self.bulletin(), *self._house.cluster.bulletins]
        crowd = sum(one.crowd for one in bulletins)
        if crowd <= MAX_LISTED or abs(crowd - self._crowd) > CROWD_SLACK * crowd:
            self._crowd = crowd
        return Overview(
            self._crowd,
            _first(player for one in bulletins for _, player in one.people),
            _first(vacancy for one in bulletins for vacancy, _ in one.vacancies),
            _first(live for one in bulletins for live in one.live),
        )


def _first(items: Iterable[Item | None]) -> tuple[Item, ...]:
    """Give as many as a list may hold."""
    return tuple(islice((item for item in items if item is not None), MAX_LISTED))


def _post(readers: dict[Peer, bytes], data: bytes) -> None:
    """Send a list to those who have waited longest for a new one."""
    for peer in list(islice((peer for peer, known in readers.items() if known != data), SENDS_PER_ROUND)):
        del readers[peer]
        readers[peer] = data
        peer.send_packed(data)
