"""Binding the server's socket, and finding an address for it that others can dial."""

import errno
import socket
from ipaddress import IPv4Address, IPv4Network, ip_address

import ifaddr

LOOPBACK = "127.0.0.1"
BACKLOG = 1024
# The likeliest to be the network that friends are on, first.
HOME_NETWORKS = (IPv4Network("192.168.0.0/16"), IPv4Network("10.0.0.0/8"), IPv4Network("172.16.0.0/12"))
VIRTUAL_ADAPTERS = ("docker", "br-", "virbr", "vmnet", "vboxnet", "vmware", "virtualbox", "hyper-v")


class ListenError(Exception):
    """The server cannot listen. The text gives the cause and the next step."""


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
        raise ListenError(_explain(error, host, port)) from None


def _explain(error: Exception, host: str | None, port: int) -> str:
    """Say why binding failed."""
    code = getattr(error, "errno", None)
    if code == errno.EADDRINUSE:
        return f"Port {port} is in use. Join or stop the server that has it, or choose another with --port."
    if code == errno.EACCES:
        return f"This user may not listen on port {port}. Choose one above 1023 with --port."
    return f"This computer cannot listen on {host!r}. Give --host one of its own addresses, or leave it out."


def dialable_url(listener: socket.socket) -> str:
    """Give the URL of a listening socket, with a real address in place of "every interface"."""
    host, port = listener.getsockname()[:2]
    if ip_address(host).is_unspecified:
        host = _best_address()
    return f"ws://[{host}]:{port}" if ":" in host else f"ws://{host}:{port}"


def _best_address() -> str:
    """Choose the address of this computer that a friend is likeliest to reach."""
    ranked = [
        (adapter.nice_name.lower().startswith(VIRTUAL_ADAPTERS), _distance(address), str(address))
        for adapter in ifaddr.get_adapters()
        for address in (IPv4Address(one.ip) for one in adapter.ips if one.is_IPv4)
        if not (address.is_loopback or address.is_link_local)
    ]
    return min(ranked)[-1] if ranked else LOOPBACK


def _distance(address: IPv4Address) -> int:
    """Rank an address by its place in HOME_NETWORKS; any other comes last."""
    return next((rank for rank, home in enumerate(HOME_NETWORKS) if address in home), len(HOME_NETWORKS))
