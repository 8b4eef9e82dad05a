"""What both ends of `fruitflip-server admin` share: the token file, a command and its reply."""

from pathlib import Path
from typing import Literal

import msgspec

from fruitflip_server.config import server_folder

FORGET_ALL = "forget all"  # The verb that `forget --all` sends.


class Token(msgspec.Struct):
    """The file by which a command finds a running server and proves who it is. It is new at each start."""

    version: Literal[1]
    """The version of this format."""
    port: int
    """The admin port, on loopback. It is not the players' port, so that no proxy leads to it."""
    secret: str
    """The secret that must come with each command."""


class Command(msgspec.Struct):
    """A command: one line of JSON to that port."""

    secret: str
    """The token's secret."""
    verb: str
    """What to do."""
    argument: str = ""
    """To whom, or with what."""


class Reply(msgspec.Struct):
    """A reply: one line of JSON."""

    is_done: bool
    """Whether it worked."""
    lines: list[str]
    """The result, or why not."""


def token_path(game_port: int | str) -> Path:
    """Give the file of the server that has a port."""
    return server_folder() / f"admin-{game_port}.json"
