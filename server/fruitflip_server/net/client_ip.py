"""Where a request really comes from. Only a trusted proxy is believed when it names another address."""

from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import NamedTuple
from urllib.parse import urlsplit

from websockets.datastructures import Headers

from fruitflip_server.core.clients.connections import Origin

PROXY_HEADERS = ("X-Forwarded-For", "Forwarded", "X-Real-IP", "X-Forwarded-Host", "X-Forwarded-Proto", "Via")
FORWARDED_FOR = "X-Forwarded-For"
HOME_PREFIX = 64

Ip = IPv4Address | IPv6Address


def read_ip(text: str) -> Ip:
    """Read an IP address. A dual-stack socket gives IPv4 addresses in IPv6's form, which is undone."""
    address = ip_address(text.partition("%")[0].strip())
    return getattr(address, "ipv4_mapped", None) or address


def is_among(address: Ip, networks: Iterable[str]) -> bool:
    """Tell whether an address is in any of some networks."""
    return any(address in ip_network(network, strict=False) for network in networks)


def came_through_proxy(headers: Headers) -> bool:
    """Tell whether a request has a header that only a proxy adds."""
    return any(name in headers for name in PROXY_HEADERS)


def true_address(peer: Ip, headers: Headers, trusted: Iterable[str]) -> Ip:
    """Give the client's address: the peer's own, unless the peer is a trusted proxy."""
    return _named_address(peer, headers, FORWARDED_FOR) if is_among(peer, trusted) else peer


def _named_address(peer: Ip, headers: Headers, name: str) -> Ip:
    """Give the address in a header. A proxy adds the last entry; the client could have written the others."""
    try:
        entry = ",".join(headers.get_all(name)).split(",")[-1].strip()
        has_port = entry.startswith("[") or entry.count(":") == 1  # As some proxies write it.
        return read_ip(urlsplit(f"//{entry}").hostname or "" if has_port else entry)
    except ValueError:
        return peer


def origin_of(address: Ip) -> Origin:
    """Describe an address to the core."""
    has_network = isinstance(address, IPv6Address) and not address.is_loopback
    home = ip_network((address, HOME_PREFIX), strict=False) if has_network else address
    return Origin(str(home), address.is_loopback, not address.is_global)


class Entrance(NamedTuple):
    """One of the server's listeners, and how far what comes through it is trusted."""

    proxies: tuple[str, ...] = ()
    """The proxies whose X-Forwarded-For header is believed."""
    trusts_loopback: bool = True
    """Whether a loopback address means someone at this computer, and not a proxy's visitor."""
    is_tunnel: bool = False
    """Whether it is the tunnel's listener."""
    tunnel_header: str = ""
    """The header in which the tunnel names each visitor. With none, all its visitors count as one address."""
    needs_invite: bool = False
    """Whether only an invite gets in."""
    is_quick_tunnel: bool = False
    """Whether the tunnel gets a new address each time that it starts."""

    def names_visitors(self, peer: Ip) -> bool:
        """Tell whether a peer is the tunnel or a trusted proxy, which connects on behalf of others."""
        return self.is_tunnel or is_among(peer, self.proxies)

    def origin(self, peer: Ip, headers: Headers) -> Origin:
        """Describe a request's sender to the core."""
        if self.is_tunnel:
            visitor = origin_of(_named_address(peer, headers, self.tunnel_header))
            return Origin(
                visitor.address,
                is_far=True,
                needs_invite=self.needs_invite,
                is_by_quick_tunnel=self.is_quick_tunnel,
            )
        origin = origin_of(true_address(peer, headers, self.proxies))
        return origin if self.trusts_loopback else origin._replace(is_exempt=False)


DIRECT = Entrance()  # The listener of a server with no proxy.
