"""The hosts of parties, and the connections that act as each host."""

from collections.abc import Callable, Mapping

from fruitflip_server.core.clients.connections import Client
from fruitflip_server.core.limits import Limits
from fruitflip_server.core.party.party import Party
from fruitflip_server.core.room.absence import AbandonedPlaces
from fruitflip_shared.protocol.server_messages import Hosting


class Hosts:
    """Knows which party each host has open, and keeps the host's connections told of it."""

    def __init__(
        self,
        limits: Limits,
        parties: Mapping[str, Party],
        abandoned: AbandonedPlaces,
        stop_viewing: Callable[[Client], None],
    ) -> None:
        """Begin with no hosts."""
        # By a host's key: the connections that act as that host, and whether each has the party's controls.
        self.by_key: dict[bytes, dict[Client, bool]] = {}
        self.far_link = ""  # The link through the tunnel, which hosts are told. `FarGuests` sets it.
        self._limits = limits  # They say who may upload.
        self._parties, self._abandoned = parties, abandoned  # The open parties, and those that nobody is in.
        self._stop_viewing = stop_viewing  # Takes a connection out of the lobby, or from among spectators.

    def party_of(self, host: bytes | None) -> Party | None:
        """Give the party that a host has opened, and has not closed."""
        parties = (party for party in self._parties.values() if party.owner == host and not party.is_closed)
        return None if host is None else next(parties, None)

    def clients_of(self, party: Party) -> dict[Client, bool]:
        """Give the connections that act as a party's host, each with whether it has the controls."""
        hosts = self.by_key.get(party.owner)
        return hosts if hosts and self.party_of(party.owner) is party else {}

    def add(self, client: Client, host: bytes, has_controls: bool) -> None:
        """Let a connection act as a host."""
        client.host_key = host
        self.by_key.setdefault(host, {})[client] = has_controls

    def remove(self, client: Client) -> None:
        """Stop a connection from acting as a host, if it does."""
        if (host := client.host_key) is not None:
            client.host_key = None
            del self.by_key[host][client]
            if not self.by_key[host]:
                del self.by_key[host]

    def tell(self, host: bytes, clients: list[Client] | None = None) -> None:
        """Tell some of a host's connections, or all of them, which party the host has now."""
        party = self.party_of(host)
        for client in clients or list(self.by_key.get(host, {})):
            self._stop_viewing(client)
            may_upload = self._limits.may_upload(host)
            client.send(Hosting(party.code if party else None, may_upload, self.far_link))
        if party is not None:
            self._abandoned.note(party.code, False)
            party.resend()

    def close_party(self, party: Party) -> None:
        """End a party, and leave its host free to open another."""
        party.close()
        self.tell(party.owner)
