"""The servers that were joined recently."""

from pathlib import Path
from typing import Literal

import msgspec

from fruitflip_client.files.notes import read_note, write_note
from fruitflip_shared.protocol.address import KnownServer, read_address
from fruitflip_shared.system.paths import data_folder
from fruitflip_shared.text.printable import printable

KEPT = 8


class RecentFile(msgspec.Struct):
    """The file of recent servers."""

    version: Literal[1]
    """The version of the file's format."""
    servers: list[tuple[str, str]]
    """Each server's title and URL, newest first."""


def _path() -> Path:
    """Give the file of recent servers."""
    return data_folder() / "recent.json"


def recent_servers() -> list[KnownServer]:
    """List the recent servers, newest first. A file that cannot be read gives an empty list."""
    stored = read_note(_path(), RecentFile) or RecentFile(1, [])
    try:
        return [KnownServer(printable(title), read_address(url)) for title, url in stored.servers]
    except ValueError:
        return []


def remember_server(server: KnownServer) -> None:
    """Put a server at the top of the list."""
    servers = [server, *(known for known in recent_servers() if known.address != server.address)]
    write_note(_path(), RecentFile(1, [(known.title, known.address.url) for known in servers[:KEPT]]))
