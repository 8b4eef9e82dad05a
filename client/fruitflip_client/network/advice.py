"""Why a friend may not reach a computer that hosts, in the words of that computer's system."""

from collections.abc import Sequence
from typing import NamedTuple

from fruitflip_client.systems import TITLE, is_bundle, this_system
from fruitflip_shared.protocol.address import Address
from fruitflip_shared.system.child_process import Reach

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
    program = TITLE if is_bundle() else "Python"  # As the system's settings list it.
    has_vpn = any(reach is Reach.VPN for reach, _ in addresses)
    return [
        Cause("the firewall", this_system().firewall.format(program=program, port=outward[0].port)),
        Cause("guest Wi-Fi", GUEST_WIFI),
        Cause("a VPN", OWN_VPN + ANY_VPN if has_vpn else ANY_VPN),
        Cause("the wrong address", WRONG_ADDRESS.format(link=outward[0].link)),
    ]
