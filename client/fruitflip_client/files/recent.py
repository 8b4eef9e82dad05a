"""The servers that were joined lately."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec

from fruitflip_shared.protocol.address import KnownServer, read_address
from fruitflip_shared.system.files import write_atomically
from fruitflip_shared.system.paths import data_folder
from fruitflip_shared.text import printable

KEPT = 8


class RecentFile(msgspec.Struct):
    """The file of recent servers."""

    version: Literal[1]
    """The version of the file's format."""
    servers: list[tuple[str, str]]
    """Each one's title and URL, newest first."""


def _path() -> Path:
    """Give the file."""
    return data_folder() / "recent.json"


def recent_servers() -> list[KnownServer]:
    """List them, newest first. It is only a convenience, so a file that cannot be read is an empty list."""
    try:
        stored = msgspec.json.decode(_path().read_bytes(), type=RecentFile)
        return [KnownServer(printable(title), read_address(url)) for title, url in stored.servers]
    except (OSError, ValueError):
        return []


def remember_server(server: KnownServer) -> None:
    """Put a server at the top of the list."""
    servers = [server, *(known for known in recent_servers() if known.address != server.address)]
    with suppress(OSError):
        write_atomically(
            _path(),
            msgspec.json.encode(
                RecentFile(1, [(known.title, known.address.url) for known in servers[:KEPT]])
            ),
        )
