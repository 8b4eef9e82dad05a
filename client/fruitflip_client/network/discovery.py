"""Finding servers that announce themselves on the local network."""

import socket
import threading
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Interface
from typing import TYPE_CHECKING

import ifaddr

from fruitflip_client.errors import UserError
from fruitflip_shared.protocol.address import Address, KnownServer
from fruitflip_shared.protocol.constants import MAX_TITLE_LETTERS, SERVICE_TYPE
from fruitflip_shared.system.paths import discovery_is_on
from fruitflip_shared.text.catalogue import tr
from fruitflip_shared.text.printable import printable

if TYPE_CHECKING:
    from zeroconf import ServiceStateChange, Zeroconf

PROBE_SECONDS = 0.5
SEARCH_SECONDS = 4
MAX_FOUND = 32


class ServerBrowser:
    """Looks for servers on a thread of its own, since zeroconf is slow to import."""

    def __init__(self) -> None:
        """Start looking, if that is allowed."""
        self.found: dict[str, KnownServer] = {}  # By service name. Replaced whole, so any thread may read it.
        self.has_found = threading.Event()  # Set when the first server is found.
        self._stop = threading.Event()  # Ends the thread.
        if discovery_is_on():
            threading.Thread(target=self._browse, name="finder", daemon=True).start()

    def stop(self) -> None:
        """Stop looking."""
        self._stop.set()

    def _browse(self) -> None:
        """Browse until stopped. On a computer with no network, it finds nothing."""
        from zeroconf import Error, ServiceBrowser, Zeroconf

        with suppress(OSError, Error, RuntimeError), Zeroconf() as zeroconf:
            ServiceBrowser(zeroconf, SERVICE_TYPE, handlers=[self._changed])
            self._stop.wait()

    def _changed(
        self, zeroconf: "Zeroconf", service_type: str, name: str, state_change: "ServiceStateChange"
    ) -> None:
        """Note a server that has come, changed or gone."""
        from zeroconf import IPVersion, ServiceStateChange

        info = (
            None
            if state_change is ServiceStateChange.Removed
            else zeroconf.get_service_info(service_type, name)
        )
        hosts = info.parsed_addresses(IPVersion.V4Only) if info else []
        found = {other: known for other, known in self.found.items() if other != name}
        if info and hosts and info.port and len(found) < MAX_FOUND:
            title = printable(info.decoded_properties.get("title") or "")[:MAX_TITLE_LETTERS]
            found[name] = KnownServer(title, Address(max(hosts, key=_is_on_our_network), info.port))
        self.found = found
        if found:
            self.has_found.set()


def _is_on_our_network(host: str) -> bool:
    """Tell whether an address shares a subnet with this computer, and so can be reached."""
    addresses = (own for adapter in ifaddr.get_adapters() for own in adapter.ips if own.is_IPv4)
    subnets = (IPv4Interface(f"{own.ip}/{own.network_prefix}").network for own in addresses)
    return any(IPv4Address(host) in subnet for subnet in subnets)


def find_server() -> Address:
    """Look for a server on this computer, and then for a few seconds on the local network."""
    if (address := _on_this_computer() or _on_the_network()) is None:
        raise UserError(tr("search.none-nearby" if discovery_is_on() else "search.none-here"))
    return address


def _on_this_computer() -> Address | None:
    """Try the usual port on this computer."""
    address = Address()
    try:
        socket.create_connection((address.host, address.port), PROBE_SECONDS).close()
    except OSError:
        return None
    return address


def _on_the_network() -> Address | None:
    """Give the first server that announces itself."""
    finder = ServerBrowser()
    finder.has_found.wait(SEARCH_SECONDS if discovery_is_on() else 0)
    finder.stop()
    return next((known.address for known in finder.found.values()), None)
