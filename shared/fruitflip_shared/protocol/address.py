"""Addresses and invites, as people type and paste them."""

import re
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import quote, urlsplit

from fruitflip_shared.protocol.client_messages import CODE_PATTERN, MAX_CODE_LETTERS, MIN_CODE_LETTERS
from fruitflip_shared.protocol.constants import DEFAULT_PORT
from fruitflip_shared.text.catalogue import tr
from fruitflip_shared.text.printable import printable

SECURE_PORT = 443
_WEB_PORT = 80
MAX_URL_LETTERS = 400
SCHEMES = {"ws": "ws", "http": "ws", "wss": "wss", "https": "wss"}
HOST_NAME = re.compile(r"[a-z0-9_]([a-z0-9_.-]*)\Z")
# A code as servers make them, for a room or a practice link. Few words are like it, with no I, L or O.
RANDOM_CODE = re.compile("[A-HJKMNP-Z2-9]{6}(?:[A-HJKMNP-Z2-9]{2})?", re.IGNORECASE)
THIS_COMPUTER = "127.0.0.1"
EXAMPLE_INVITE = "http://192.168.1.20:8765/#K7XQ2M"
# What chat programs and people put around a link.
WRAPPING = "\"'`*<>(){}“”„‘’«»（）「」"  # noqa: RUF001
# What a sentence may put after a link.
PUNCTUATION = ".,;!?…。、，！？"  # noqa: RUF001
AFTER_A_CODE = f"{WRAPPING}{PUNCTUATION}]:/_~"  # The last five may end an address, but never a code.


class Address(NamedTuple):
    """Where a server is, and perhaps a room on it."""

    host: str = THIS_COMPUTER
    """A name or an IP address, without brackets."""
    port: int = DEFAULT_PORT
    """The TCP port."""
    secure: bool = False
    """Whether the server uses TLS."""
    path: str = ""
    """The path under which a proxy serves the game, with its leading slash."""
    code: str | None = None
    """The room's code, in capitals."""

    @property
    def ports(self) -> tuple[int, ...]:
        """The ports that a client tries, in order."""
        return (self.port,)

    @property
    def url(self) -> str:
        """The URL to connect to."""
        return f"{'wss' if self.secure else 'ws'}://{self._bracketed}:{self.port}{self.path}"

    @property
    def invite(self) -> str:
        """The shortest text that reads back as this address."""
        port = "" if self.port == (SECURE_PORT if self.secure else DEFAULT_PORT) else f":{self.port}"
        code = f"#{self.code}" if self.code else ""
        return f"{'wss://' if self.secure else ''}{self._bracketed}{port}{self.path}{code}"

    @property
    def link(self) -> str:
        """The invite as a web address, which both a browser and the window can open."""
        port = "" if self.secure and self.port == SECURE_PORT else f":{self.port}"
        code = f"#{self.code}" if self.code else ""
        return f"{'https' if self.secure else 'http'}://{self._bracketed}{port}{self.path.rstrip('/')}/{code}"

    @property
    def _bracketed(self) -> str:
        """The host as URLs write it."""
        return f"[{self.host}]" if ":" in self.host else self.host

    @property
    def is_nearby(self) -> bool:
        """Whether the server is on this computer or a private network, where no proxy should be asked."""
        try:
            return not ip_address(self.host).is_global
        except ValueError:
            return "." not in self.host or self.host.endswith(".local")


class _PlainUrl(Address):
    """An address from a URL that names no port and no TLS. Browsers hide port 80, so it may mean that."""

    @property
    def ports(self) -> tuple[int, ...]:
        """The game's usual port, and then the web's."""
        return self.port, _WEB_PORT


def read_code(text: str) -> str:
    """Read a room code, in any case."""
    code = text.strip().removeprefix("#")
    if not re.match(CODE_PATTERN, code):
        raise ValueError(tr("address.bad-code", least=MIN_CODE_LETTERS, most=MAX_CODE_LETTERS))
    return code.upper()


def read_address(text: str) -> Address:
    """Read an address or an invite. Raises a ValueError whose text is for the player."""
    place, _, code = printable("".join(text.split())).lstrip(WRAPPING).partition("#")
    place, code = place.rstrip(WRAPPING + PUNCTUATION), code.rstrip(AFTER_A_CODE)
    try:
        address = _read_server(place)
    except ValueError:
        raise ValueError(tr("address.malformed", example=EXAMPLE_INVITE)) from None
    return address._replace(code=read_code(code)) if code else address


def read_invite(text: str) -> Address:
    """Read what a guest types. As a browser's address, that may be `http://host/CODE` too.

    A proxy's path can look the same. It is always a path if a slash or a `#` follows it, or after `ws://`.
    """
    address = read_address(text)
    path, _, name = address.path.rpartition("/")
    if "#" in text or re.search("wss?://", text, re.IGNORECASE) or not _looks_like_a_code(name, address):
        return address
    return address._replace(path=path, code=name.upper())


def _looks_like_a_code(name: str, address: Address) -> bool:
    """Tell whether the last part of a path is more likely to be a code than a word that a proxy uses."""
    is_random = bool(RANDOM_CODE.fullmatch(name))
    if name != name.upper():
        return is_random and not name.isalpha() and address.is_nearby
    return is_random or (bool(re.match(CODE_PATTERN, name)) and not address.secure)


def _read_server(place: str) -> Address:
    """Read everything before the code."""
    scheme, _, rest = place.partition("://") if "://" in place else ("ws", "", place)
    if rest.count(":") > 1 and "[" not in rest and "/" not in rest:
        rest = f"[{rest}]"
    parts = urlsplit(f"//{rest}")
    if scheme.lower() not in SCHEMES or "@" in parts.netloc or parts.port == 0:
        raise ValueError
    secure = SCHEMES[scheme.lower()] == "wss"
    port = parts.port or (SECURE_PORT if secure else DEFAULT_PORT)
    path = quote(parts.path, safe="/%").rstrip(".")
    kind = _PlainUrl if "://" in place and not (secure or parts.port) else Address
    address = kind(_read_host(parts.hostname or ""), port, secure, "" if path == "/" else path)
    if len(address.url) > MAX_URL_LETTERS:
        raise ValueError
    return address


def _read_host(host: str) -> str:
    """Check a host, and give a name in another script its ASCII form."""
    if ":" in host:
        return str(ip_address(host))
    host = host.encode("idna").decode().rstrip(".")
    if not HOST_NAME.match(host):
        raise ValueError
    return host


class KnownServer(NamedTuple):
    """A server that can be offered by name."""

    title: str
    """The server's name."""
    address: Address
    """The server's address."""
