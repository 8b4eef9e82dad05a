"""Where a request really comes from. Only a trusted proxy is believed when it names another address."""

from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

from websockets.datastructures import Headers

from fruitflip_server.core.clients.connections import Origin

PROXY_HEADERS = ("X-Forwarded-For", "Forwarded", "X-Real-IP", "X-Forwarded-Host", "X-Forwarded-Proto", "Via")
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
    """Give the client's address. A proxy adds the last entry; the client could have written the others."""
    if not is_among(peer, trusted):
        return peer
    try:
        entry = ",".join(headers.get_all("X-Forwarded-For")).split(",")[-1].strip()
        has_port = entry.startswith("[") or entry.count(":") == 1  # As some proxies write it.
        return read_ip(urlsplit(f"//{entry}").hostname or "" if has_port else entry)
    except ValueError:
        return peer


def origin_of(address: Ip) -> Origin:
    """Describe an address to the core."""
    home = ip_network((address, HOME_PREFIX), strict=False) if isinstance(address, IPv6Address) else address
    return Origin(str(home), address.is_loopback, not address.is_global)
