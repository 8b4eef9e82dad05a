"""Deciding which web pages are this server's own.

No other page may connect, even if its host name resolves to this server.
"""

import socket
from collections.abc import Callable, Iterable
from contextlib import suppress
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

from websockets.datastructures import Headers

from fruitflip_shared.protocol.address import SECURE_PORT, Address, read_address

PLAIN_PORT = 80
# The keys, in the catalogue, of the two reasons for refusing a page.
FOREIGN_PAGE = "site.foreign-page"
UNKNOWN_NAME = "site.unknown-name"


class WebOrigin(NamedTuple):
    """The host and port of a web page's origin. The scheme is left out."""

    host: str
    """The host's name or address, in small letters and without brackets."""
    port: int
    """The TCP port."""


def origin_in(url: str) -> WebOrigin | None:
    """Read the origin of a URL, if it has one."""
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.hostname and parts.scheme in ("http", "https"):
            return WebOrigin(
                parts.hostname, parts.port or (SECURE_PORT if parts.scheme == "https" else PLAIN_PORT)
            )
    return None


def one_header(headers: Headers, name: str) -> str:
    """Give a header's value. It is blank if the header is missing or repeated."""
    values = headers.get_all(name)
    return values[0] if len(values) == 1 else ""


class OwnNames:
    """This server's own host names. Checking the Host header against them defeats DNS rebinding."""

    def __init__(self, urls: Iterable[str], node_urls: Callable[[], Iterable[str]]) -> None:
        """Make the list of names from the configured addresses."""
        self._configured = [read_address(url) for url in urls]  # `public_url` and `other_urls`.
        self._node_urls = node_urls  # Gives the addresses of the tunnel and of the other nodes.
        self._computer = socket.gethostname().lower()  # This computer's own name.

    def addresses(self) -> list[Address]:
        """List the addresses that the host has given to this server and to the other nodes."""
        return [*self._configured, *map(read_address, self._node_urls())]

    def has_own_host(self, headers: Headers) -> bool:
        """Tell whether a request's Host is an IP address, a local name, or a name that the host gave."""
        origin = origin_in(f"http://{one_header(headers, 'Host')}")
        if origin is None:
            return False
        with suppress(ValueError):
            return bool(ip_address(origin.host))
        is_local = origin.host in ("localhost", self._computer) or origin.host.endswith(".local")
        return is_local or any(origin.host == address.host for address in self.addresses())

    def refusal(self, headers: Headers, page_url: str) -> str | None:
        """Give the key of the reason why the page at a URL may not connect, or None if it may."""
        page = origin_in(page_url)
        if page is None:
            return FOREIGN_PAGE
        if not self.has_own_host(headers):
            return UNKNOWN_NAME
        requested = origin_in(f"{urlsplit(page_url).scheme}://{one_header(headers, 'Host')}")
        is_own = page == requested or any(
            page == (address.host, address.port) for address in self.addresses()
        )
        return None if is_own else UNKNOWN_NAME if "X-Forwarded-For" in headers else FOREIGN_PAGE
