"""Finding the addresses by which others can dial the server."""

import socket
from ipaddress import IPv4Address, IPv4Network, ip_address
from typing import NamedTuple

import ifaddr

from fruitflip_shared.protocol.address import THIS_COMPUTER, Address
from fruitflip_shared.system.child_process import Reach

# The likeliest to be the network that friends are on, first.
HOME_NETWORKS = (IPv4Network("192.168.0.0/16"), IPv4Network("10.0.0.0/8"), IPv4Network("172.16.0.0/12"))
VPN_NETWORKS = (IPv4Network("100.64.0.0/10"),)
VPN_ADAPTERS = ("tailscale", "wg", "wireguard", "tun", "utun", "tap", "zt", "zerotier", "hamachi")
VIRTUAL_ADAPTERS = ("docker", "br-", "virbr", "vmnet", "vboxnet", "vmware", "virtualbox", "hyper-v")


class Endpoint(NamedTuple):
    """One way to dial the server."""

    reach: Reach
    """Who can use it."""
    host: str
    """An IP address."""
    port: int
    """The TCP port."""

    def url(self, secure: bool) -> str:
        """Give what a client dials."""
        return Address(self.host, self.port, secure).url


def endpoints(listener: socket.socket) -> list[Endpoint]:
    """List the ways to dial a listening socket, the likeliest to work for a friend first."""
    host, port = listener.getsockname()[:2]
    if ip_address(host).is_loopback:
        return [Endpoint(Reach.LOOPBACK, host, port)]
    found = [Endpoint(reach, address, port) for reach, address in _own_addresses()]
    if ip_address(host).is_unspecified:
        return [*found, Endpoint(Reach.LOOPBACK, THIS_COMPUTER, port)]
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
