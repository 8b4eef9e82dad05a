"""No two players on a server at one time have the same name: the second Sam is "Sam (2)"."""

from fruitflip_server.core.clients import Client
from fruitflip_server.core.house import House
from fruitflip_shared.names import likeness, numbered


class Names:
    """A name is its key's for as long as that key has a connection, a seat or a place at a party."""

    def __init__(self, players: dict[bytes, Client], house: House) -> None:
        """Start with every name free."""
        self.owners: dict[str, bytes] = {}  # By the likeness of a name, the key that claimed it last.
        self._players = players  # Those who are connected.
        self._house = house  # Those who have a place.

    def claim(self, key: bytes, wanted: str) -> str:
        """Give a key the name that it is seated under, or wants, with a number if another has that."""
        room = self._house.seating.get(key)
        wanted = wanted if room is None else room.seat_of(key).player.name
        name = numbered(
            wanted, lambda name: self.owners.get(name, key) != key and self._is_here(self.owners[name])
        )
        self.owners[likeness(name)] = key
        return name

    def _is_here(self, key: bytes) -> bool:
        """Tell whether a key still has a use for its name."""
        return key in self._players or self._house.has_place(key)

    def release_unused(self) -> None:
        """Forget the names of those who have gone."""
        self.owners = {name: key for name, key in self.owners.items() if self._is_here(key)}
