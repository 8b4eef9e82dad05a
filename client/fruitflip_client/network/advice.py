"""Why a friend may not reach a computer that hosts, in the words of that computer's system."""

import sys
from collections.abc import Sequence
from typing import NamedTuple

from fruitflip_shared.protocol.address import Address
from fruitflip_shared.system.child_process import Reach

FIREWALLS = {
    "win32": (
        "In Windows Security, open Firewall & network protection, then Allow an app through firewall, and "
        "tick both Private and Public for {program}. An antivirus program may have a firewall of its own."
    ),
    "darwin": (
        "In System Settings, open Network, Firewall, Options, and allow incoming connections for {program}. "
        "Under Privacy & Security, Local Network, switch on {program}, or the terminal that started it."
    ),
    "linux": (
        "Open TCP port {port}. On Ubuntu or Debian, run “sudo ufw allow {port}/tcp”. "
        "On Fedora or openSUSE, run “sudo firewall-cmd --add-port={port}/tcp”."
    ),
}
GUEST_WIFI = (
    "Guest, school and hotel Wi-Fi often keep devices apart. Put both of you on the same private network, "
    "or on one phone's hotspot."
)
OWN_VPN = "This computer seems to be on a VPN, which can hide it from the Wi-Fi. "
ANY_VPN = "Unless you are both on the same VPN, switch it off, here and on your friend's device."
WRONG_ADDRESS = (
    "Your friend must open {link} exactly, with http and not https. A phone must be on the Wi-Fi, not on "
    "mobile data. A friend somewhere else needs a VPN that you share, or a forwarded port."
)
LOCAL_NETWORK_PERMISSIONS = {  # Where a program needs leave to dial a neighbour, and has no route without it.
    "darwin": (
        "macOS may be keeping the game off this network: in System Settings, open Privacy & Security, "
        "Local Network, and switch on the game, or the terminal that started it."
    )
}
ONLY_LOOPBACK = (
    "Only this computer can reach the game. Join a Wi-Fi or plug in a cable; "
    "or, if the game was started with --host, leave that out."
)


class Cause(NamedTuple):
    """One reason why nobody gets in."""

    name: str
    """A few words, to stand inside a sentence."""
    remedy: str
    """What to do about it."""


def likely_causes(addresses: Sequence[tuple[Reach, Address]]) -> list[Cause]:
    """List the causes for a server with these addresses, the likeliest first."""
    outward = [address for reach, address in addresses if reach is not Reach.LOOPBACK]
    if not outward:
        return [Cause("no network", ONLY_LOOPBACK)]
    firewall = FIREWALLS.get(sys.platform, FIREWALLS["linux"])
    has_vpn = any(reach is Reach.VPN for reach, _ in addresses)
    return [
        Cause("the firewall", firewall.format(program=_program(), port=outward[0].port)),
        Cause("guest Wi-Fi", GUEST_WIFI),
        Cause("a VPN", OWN_VPN + ANY_VPN if has_vpn else ANY_VPN),
        Cause("the wrong address", WRONG_ADDRESS.format(link=outward[0].link)),
    ]


def _program() -> str:
    """Name this program as the system's settings list it."""
    return "Fruitflip" if getattr(sys, "frozen", False) else "Python"
