"""Keeping those in the lobby, and those who wait alone, told of who else is here."""

from collections.abc import Iterable
from itertools import chain, islice
from typing import TypeVar

from msgspec.structs import replace

from fruitflip_server.core.clients import Client
from fruitflip_server.core.house import House
from fruitflip_server.core.nodes import NodeStatus
from fruitflip_server.core.party import Party
from fruitflip_server.core.registry import RoomRegistry
from fruitflip_server.core.room import Room
from fruitflip_shared.protocol.client_messages import Visibility
from fruitflip_shared.protocol.listings import MAX_LISTED, LobbyState, Vacancies
from fruitflip_shared.record import pack

SENDS_PER_ROUND = 50  # A larger crowd takes turns.
RECOUNTS_PER_ROUND = 5  # When only the count has changed.
CROWD_SLACK = 0.05  # A crowd is recounted on a change of this share, so an arrival costs the same in any.

Item = TypeVar("Item")


class Lobby:
    """Each list is packed once, and sent only to those who have not had it as it is now."""

    def __init__(self, directory: RoomRegistry, house: House, players: dict[bytes, Client]) -> None:
        """Start with no readers."""
        self.browsers: dict[Client, bytes] = {}  # Those in the lobby, with the overview that each had last.
        self._waiters: dict[Client, bytes] = {}  # Those who wait alone, with the list that each had last.
        self._directory = directory  # The rooms and parties.
        self._house = house  # Knows who waits, here and on other nodes.
        self._players = players  # Everyone who has said hello.
        self._overview = LobbyState(0, (), (), ())  # As last made.
        self._packed = pack(self._overview)  # The same, as bytes.
        self._behind = 0  # How many in the lobby have yet to be sent its lists.

    def add(self, peer: Client) -> None:
        """Put someone in the lobby. In a crowd they get the overview that the others have."""
        if not self.browsers:
            self._refresh()
        self.browsers[peer] = self._packed
        peer.send_packed(self._packed)

    def update(self) -> None:
        """Send the lists that have changed."""
        waiters = filter(None, (room.waiter() for room in self._house.vacant.values()))
        self._waiters = {peer: self._waiters.get(peer, b"") for peer in waiters}
        if self.browsers or self._waiters:
            self._refresh()
            _post(self.browsers, self._packed, SENDS_PER_ROUND if self._behind > 0 else RECOUNTS_PER_ROUND)
            self._behind -= SENDS_PER_ROUND
            _post(self._waiters, pack(Vacancies(self._overview.rooms)), SENDS_PER_ROUND)

    def _refresh(self) -> None:
        """Make the overview again, and pack it if it has changed. A new count alone is not urgent."""
        old, new = self._overview, self._survey()
        if new != old:
            self._overview, self._packed = new, pack(new)
        if replace(old, crowd=new.crowd) != new:
            self._behind = len(self.browsers)

    def bulletin(self) -> NodeStatus:
        """List who is on this node, who waits, and what can be watched."""
        directory, players = self._directory, self._players
        waiting: Iterable[Room | Party] = chain(directory.parties.values(), self._house.vacant.values())
        return NodeStatus(
            len(players),
            _first((key, peer.player) for key, peer in players.items()),
            _first((vacancy, one.door is Visibility.QUICK) for one in waiting if (vacancy := one.vacancy())),
            _first(room.listing() for room in directory.rooms.values() if room.is_on_show),
            takes_players=len(players) < self._house.policy.max_players,
            has_space=directory.space() > 0,
        )

    def _survey(self) -> LobbyState:
        """Put every node's lists together, our own first."""
        bulletins = [self.bulletin(), *self._house.cluster.bulletins]
        crowd = sum(one.crowd for one in bulletins)
        is_near = crowd > MAX_LISTED and abs(crowd - self._overview.crowd) <= CROWD_SLACK * crowd
        return LobbyState(
            self._overview.crowd if is_near else crowd,
            _first(player for one in bulletins for _, player in one.people),
            _first(vacancy for one in bulletins for vacancy, _ in one.vacancies),
            _first(live for one in bulletins for live in one.live),
        )


def _first(items: Iterable[Item | None]) -> tuple[Item, ...]:
    """Give as many as a list may hold."""
    return tuple(islice((item for item in items if item is not None), MAX_LISTED))


def _post(readers: dict[Client, bytes], data: bytes, most: int) -> None:
    """Send a list to so many of those who have waited longest for a new one."""
    for peer in list(islice((peer for peer, known in readers.items() if known != data), most)):
        del readers[peer]
        readers[peer] = data
        peer.send_packed(data)
