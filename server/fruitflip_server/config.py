"""The server's config. It comes from a TOML file, and flags override the file."""

from difflib import get_close_matches
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from fruitflip_decks.choices import read_columns, read_encoding
from fruitflip_server.core.limits import Limits
from fruitflip_server.errors import StartError
from fruitflip_shared.protocol.address import read_address
from fruitflip_shared.system.command_line import MAX_AMOUNT, MAX_PORT
from fruitflip_shared.system.files import cause
from fruitflip_shared.system.paths import data_folder
from fruitflip_shared.system.toml_files import TomlError, read_document, read_values
from fruitflip_shared.system.tunnels import TunnelPlan

Positive = Annotated[int, msgspec.Meta(ge=1, le=MAX_AMOUNT)]
Text = Annotated[str, msgspec.Meta(pattern=r"^[^\x00-\x1f]*\Z")]

EXPECTED = {  # What each setting takes.
    "version": "1",
    **dict.fromkeys(("web", "uploads", "internet"), "true or false"),
    "port": f"a number from 0 to {MAX_PORT}",
    "public_url": "an address in quotes, such as 'wss://game.example.org'",
    "columns": "two numbers or headers in quotes, such as '2,3'",
    "encoding": "a name in quotes, such as 'windows-1250'",
    "other_urls": "a list of addresses in quotes",
    **dict.fromkeys(
        ("host", "database", "name", "password", "tls_cert", "tls_key", "deck", "tunnel"),
        "one line of text in quotes",
    ),
    **dict.fromkeys(
        ("trusted_proxies", "metrics_from"), "a list of IP addresses or networks, such as ['10.0.0.0/8']"
    ),
    **dict.fromkeys(
        ("max_players", "max_per_address", "max_rooms", "max_spectators"), "a whole number above 0"
    ),
}


class Config(msgspec.Struct, frozen=True):
    """The server's settings. Whatever is left out has its default."""

    version: Literal[1] = 1
    """The version of this format."""
    host: Text | None = None
    """The address to listen on. None means every interface."""
    port: Annotated[int, msgspec.Meta(ge=0, le=MAX_PORT)] | None = None
    """The port to listen on. None means the usual port."""
    database: Text | None = None
    """Where results are stored. None means a SQLite file in the usual folder."""
    name: Text | None = None
    """The server's name, as players see it. None means the computer's name."""
    password: Text = ""
    """The password that players must know."""
    tls_cert: Text | None = None
    """A PEM file with the certificate and its chain."""
    tls_key: Text | None = None
    """A PEM file with the certificate's key."""
    public_url: Text | None = None
    """The address by which players connect to the server."""
    other_urls: tuple[str, ...] = ()
    """Other addresses by which players may connect."""
    internet: bool = False
    """Whether to open a quick tunnel with cloudflared."""
    tunnel: Text | None = None
    """The command of another tunnel to open, which serves `public_url`."""
    trusted_proxies: tuple[str, ...] = ()
    """The proxies whose X-Forwarded-For header is believed."""
    metrics_from: tuple[str, ...] = ()
    """Who may read /metrics, beside this computer."""
    web: bool = True
    """Whether to serve the browser client, and let it connect."""
    uploads: bool = True
    """Whether players may bring their own decks."""
    deck: Text | None = None
    """The pictures or the list of pairs for every room that has no deck of its own."""
    columns: Text | None = None
    """The two columns of that list, such as "2,3". None lets the reader choose."""
    encoding: Text | None = None
    """The encoding of that list. None lets the reader choose."""
    max_players: Positive = Limits.max_players
    """The most players connected at once."""
    max_per_address: Positive = Limits.max_per_address
    """The most players from one IP address."""
    max_rooms: Positive = Limits.max_rooms
    """The most rooms and parties."""
    max_spectators: Positive = Limits.max_spectators
    """The most spectators in one room."""

    def __post_init__(self) -> None:
        """Refuse an address, a network, columns or an encoding that is not valid."""
        if self.columns is not None:
            read_columns(self.columns)
        if self.encoding is not None:
            read_encoding(self.encoding)
        for url in self.urls:
            read_address(url)
        for network in (*self.trusted_proxies, *self.metrics_from):
            ip_network(network, strict=False)

    @property
    def urls(self) -> list[str]:
        """Every address that the server has been given as its own."""
        return [*([self.public_url] if self.public_url else []), *self.other_urls]

    @property
    def tunnel_plan(self) -> TunnelPlan | None:
        """The tunnel to open at the start, if there is one."""
        if self.tunnel:
            return TunnelPlan(self.tunnel, self.public_url or "")
        return TunnelPlan() if self.internet else None


def server_folder() -> Path:
    """Give the folder of a server's own files: its database, its token and its pictures."""
    return data_folder() / "server"


def read_config(path: Path) -> Config:
    """Read a config file. A fault is named with its key and its line."""
    advice = {key: f"Give {expected}." for key, expected in EXPECTED.items()}
    try:
        config, unknown = read_values(read_document(path), path, Config, advice)
    except OSError as error:
        raise StartError(f"The config {path} cannot be read: {cause(error)}. Check --config.") from None
    except TomlError as error:
        raise StartError(str(error)) from None
    for key, line in unknown.items():
        hint = "".join(
            f" Did you mean {near}?" for near in get_close_matches(key.replace("-", "_"), EXPECTED, n=1)
        )
        raise StartError(
            f"Line {line} of {path} sets {key!r}, which is not a setting.{hint or ' Remove it.'}"
        )
    return config
