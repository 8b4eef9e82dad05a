"""Choosing the tunnel from the flags and the settings."""

from fruitflip_client.errors import UserError
from fruitflip_client.files.preferences import PreferenceValues
from fruitflip_client.launch import Launch
from fruitflip_shared.protocol.address import read_address
from fruitflip_shared.system.tunnels import TunnelPlan


def choose_tunnel(launch: Launch, settings: PreferenceValues) -> TunnelPlan:
    """Give the host's own tunnel, or else a quick tunnel. Raises UserError if it cannot be opened."""
    command, url = launch.tunnel or settings.tunnel, launch.public_url.url if launch.public_url else ""
    try:
        if command and not url and settings.public_url:
            url = read_address(settings.public_url).url
        plan = TunnelPlan(command, url) if command else TunnelPlan()
        plan.words()
    except ValueError as error:
        raise UserError(str(error)) from None
    return plan
