"""Why a friend may not reach a computer that hosts, in the words of that computer's system."""

from collections.abc import Sequence
from typing import NamedTuple

from fruitflip_client.systems import TITLE, this_system
from fruitflip_shared.protocol.address import Address
from fruitflip_shared.system.about import is_bundle
from fruitflip_shared.system.child_process import Reach
from fruitflip_shared.text.catalogue import tr


class Cause(NamedTuple):
    """One reason why nobody gets in."""

    name: str
    """A few words, for a list of causes."""
    remedy: str
    """What the host can do."""


def likely_causes(addresses: Sequence[tuple[Reach, Address]]) -> list[Cause]:
    """List why nobody may reach a server with these addresses, the likeliest cause first."""
    outward = [address for reach, address in addresses if reach is not Reach.LOOPBACK]
    if not outward:
        return [Cause(tr("cause.no-network"), tr("remedy.no-network"))]
    program = TITLE if is_bundle() else "Python"  # The name under which the system's settings list the game.
    has_vpn = any(reach is Reach.VPN for reach, _ in addresses)
    vpn_warning = [tr("remedy.on-vpn")] if has_vpn else []
    return [
        Cause(tr("cause.firewall"), tr(this_system().firewall, program=program, port=outward[0].port)),
        Cause(tr("cause.guest-wifi"), tr("remedy.guest-wifi")),
        Cause(tr("cause.vpn"), " ".join([*vpn_warning, tr("remedy.vpn")])),
        Cause(tr("cause.wrong-address"), tr("remedy.wrong-address", link=outward[0].link)),
    ]
