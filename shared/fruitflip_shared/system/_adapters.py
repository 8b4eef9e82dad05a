"""This computer's IPv4 addresses, and who can connect to each."""

import re
import socket
from ipaddress import IPv4Address, IPv4Network

import ifaddr

from fruitflip_shared.system.child_process import Reach

# The private networks. Friends are most likely to be on the first.
HOME_NETWORKS = (IPv4Network("192.168.0.0/16"), IPv4Network("10.0.0.0/8"), IPv4Network("172.16.0.0/12"))
CARRIER_NETWORK = IPv4Network("100.64.0.0/10")  # Used by Tailscale, and by some hotspots and campuses.
VPN_ADAPTER = re.compile(
    r"^(wg|u?tun|tap|zt|ipsec)|vpn|tunnel|tailscale|wireguard|zerotier|hamachi|nordlynx|anyconnect|pangp",
    re.IGNORECASE,
)
VIRTUAL_ADAPTER = re.compile(
    r"^(docker|podman|cni|br-|virbr|lx[cd]br|vmnet|vboxnet|vmware|virtualbox|hyper-v)", re.IGNORECASE
)
FAR_AWAY = ("192.0.2.1", 9)  # Reserved for examples, so that only the default route leads there.


def own_addresses() -> list[tuple[Reach, str]]:
    """List the addresses that others might connect to. The address most likely to work comes first.

    That is the default route's address, unless it belongs to a VPN, which friends nearby are not on.
    """
    routed = _routed_address()
    found = [
        (_reach_of(adapter.nice_name, address, address == routed), address)
        for adapter in ifaddr.get_adapters()
        for address in (IPv4Address(one.ip) for one in adapter.ips if one.is_IPv4)
        # A virtual switch can hold the computer's real address, as Hyper-V's external switch does.
        if address == routed or _is_for_others(adapter.nice_name, address)
    ]

    def rank(one: tuple[Reach, IPv4Address]) -> tuple[bool, int, int, IPv4Address]:
        """Give an address's place in the list."""
        reach, address = one
        return address != routed or reach is Reach.VPN, list(Reach).index(reach), _home_rank(address), address

    return [(reach, str(address)) for reach, address in sorted(found, key=rank)]


def _routed_address() -> IPv4Address | None:
    """Give the address that the default route leaves from. Connecting a UDP socket sends nothing."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(FAR_AWAY)
            return IPv4Address(probe.getsockname()[0])
    except OSError:
        return None


def _is_for_others(adapter: str, address: IPv4Address) -> bool:
    """Tell whether more than this computer and its virtual machines can reach an address."""
    return not (address.is_loopback or address.is_link_local or VIRTUAL_ADAPTER.search(adapter))


def _reach_of(adapter: str, address: IPv4Address, is_routed: bool) -> Reach:
    """Guess who can connect to an address, from its range and its adapter's name."""
    if VPN_ADAPTER.search(adapter) or (address in CARRIER_NETWORK and not is_routed):
        return Reach.VPN
    return Reach.HOME if any(address in home for home in (*HOME_NETWORKS, CARRIER_NETWORK)) else Reach.OTHER


def _home_rank(address: IPv4Address) -> int:
    """Give an address's place in HOME_NETWORKS. An address outside them comes last."""
    return next((rank for rank, home in enumerate(HOME_NETWORKS) if address in home), len(HOME_NETWORKS))
