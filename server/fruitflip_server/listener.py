"""Binding the server's socket, and finding the addresses by which others can dial it."""

import errno
import socket
from ipaddress import IPv4Address, IPv4Network, ip_address
from typing import NamedTuple

import ifaddr

from fruitflip_server.failure import StartError
from fruitflip_shared.child_terms import Reach

LOOPBACK = "127.0.0.1"
BACKLOG = 1024
SPARE_PORTS = 9
# The likeliest to be the network that friends are on, first.
HOME_NETWORKS = (IPv4Network("192.168.0.0/16"), IPv4Network("10.0.0.0/8"), IPv4Network("172.16.0.0/12"))
VPN_NETWORKS = (IPv4Network("100.64.0.0/10"),)
VPN_ADAPTERS = ("tailscale", "wg", "wireguard", "tun", "utun", "tap", "zt", "zerotier", "hamachi")
VIRTUAL_ADAPTERS = ("docker", "br-", "virbr", "vmnet", "vboxnet", "vmware", "virtualbox", "hyper-v")


class PortInUseError(StartError):
    """Another program listens on that port."""


class Endpoint(NamedTuple):
    """One way to dial the server."""

    reach: Reach
    """Who can use it."""
    host: str
    """An IP address."""
    port: int
    """The TCP port."""

    @property
    def url(self) -> str:
        """What a client dials."""
        return f"ws://[{self.host}]:{self.port}" if ":" in self.host else f"ws://{self.host}:{self.port}"


def bind(host: str | None, port: int) -> socket.socket:
    """Listen on one socket: that host's, or one for every interface, so that port 0 is a single port."""
    try:
        if host is None and socket.has_dualstack_ipv6():
            return socket.create_server(
                ("", port), family=socket.AF_INET6, dualstack_ipv6=True, backlog=BACKLOG
            )
        family = socket.AF_INET6 if host and ":" in host else socket.AF_INET
        return socket.create_server(((host or "").strip("[]"), port), family=family, backlog=BACKLOG)
    except (OSError, TypeError) as error:
        raise _explain(error, host, port) from None


def bind_near(host: str | None, port: int) -> socket.socket:
    """Listen on a port, or if it is taken on one of the next few, or on any."""
    for candidate in range(port, port + SPARE_PORTS):
        try:
            return bind(host, candidate)
        except PortInUseError:
            continue
    return bind(host, 0)


def _explain(error: Exception, host: str | None, port: int) -> StartError:
    """Say why binding failed."""
    code = getattr(error, "errno", None)
    if code == errno.EADDRINUSE:
        return PortInUseError(
            f"Port {port} is in use. Join or stop the server that has it, or choose another with --port."
        )
    if code == errno.EACCES:
        return StartError(f"This user may not listen on port {port}. Choose one above 1023 with --port.")
    return StartError(
        f"This computer cannot listen on {host!r}. Give --host one of its own addresses, or leave it out."
    )


def endpoints(listener: socket.socket) -> list[Endpoint]:
    """List the ways to dial a listening socket, the likeliest to work for a friend first."""
    host, port = listener.getsockname()[:2]
    if ip_address(host).is_loopback:
        return [Endpoint(Reach.LOOPBACK, host, port)]
    found = [Endpoint(reach, address, port) for reach, address in _own_addresses()]
    if ip_address(host).is_unspecified:
        return [*found, Endpoint(Reach.LOOPBACK, LOOPBACK, port)]
    return [one for one in found if one.host == host] or [Endpoint(Reach.OTHER, host, port)]


def _own_addresses() -> list[tuple[Reach, str]]:
    """List this computer's IPv4 addresses, leaving out those that only its virtual machines can reach."""
    found = [
        (reach_of(adapter.nice_name, address), _home_rank(address), str(address))
        for adapter in ifaddr.get_adapters()
        for address in (IPv4Address(one.ip) for one in adapter.ips if one.is_IPv4)
        if not (
            address.is_loopback
            or address.is_link_local
            or adapter.nice_name.lower().startswith(VIRTUAL_ADAPTERS)
        )
    ]
    return [
        (reach, address)
        for reach, _, address in sorted(found, key=lambda one: (list(Reach).index(one[0]), one[1:]))
    ]


def reach_of(adapter: str, address: IPv4Address) -> Reach:
    """Guess who can dial an address, from its range and its adapter's name."""
    if adapter.lower().startswith(VPN_ADAPTERS) or any(address in network for network in VPN_NETWORKS):
        return Reach.VPN
    return Reach.HOME if _home_rank(address) < len(HOME_NETWORKS) else Reach.OTHER


def _home_rank(address: IPv4Address) -> int:
    """Give an address's place in HOME_NETWORKS; any other comes last."""
    return next((rank for rank, home in enumerate(HOME_NETWORKS) if address in home), len(HOME_NETWORKS))
