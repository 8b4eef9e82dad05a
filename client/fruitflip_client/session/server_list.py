"""Which of a host's servers to connect to next. Most hosts have only one."""

from fruitflip_shared.protocol.address import Address, read_address
from fruitflip_shared.protocol.server_messages import MAX_NODES
from fruitflip_shared.record import MalformedError


class ServerList:
    """The host's servers.

    After a lost connection the same server is tried first, and then the others in turn.
    """

    def __init__(self) -> None:
        """Create a list that has only the server that the player chose."""
        self.address: Address | None = None  # The server to connect to; None for the player's choice.
        self._reached: Address | None = None  # The last server that answered.
        self._others: list[Address] = []  # The other servers, in the order in which to try them.

    def reached(self, url: str) -> None:
        """Note that a connection is open."""
        self._reached = read_address(url)

    def set_others(self, urls: tuple[str, ...]) -> None:
        """Take a new list of the other servers. Keep any that it leaves out, since they may come back."""
        self._others = list(dict.fromkeys([*map(self._read, urls), *self._others]))[:MAX_NODES]

    def go_to(self, url: str) -> None:
        """Follow a redirect."""
        self._turn_to(self._read(url))

    def try_another(self) -> None:
        """Give up on the present server for now, if there is any other."""
        if self._others:
            self._turn_to(self._others[0])

    def _turn_to(self, address: Address) -> None:
        """Choose the next server to connect to, and put the present server at the end of the list."""
        known = dict.fromkeys(filter(None, [*self._others, self.address or self._reached]))
        self._others, self.address = [other for other in known if other != address], address

    def _read(self, url: str) -> Address:
        """Read an address that a server has sent. It cannot lead from TLS to a plain connection."""
        try:
            address = read_address(url)
        except ValueError:
            raise MalformedError("not an address") from None
        return address._replace(secure=True) if self._reached and self._reached.secure else address
