"""What both ends of `fruitflip-server admin` share: the token file, a command and its reply."""

from pathlib import Path
from typing import Literal

import msgspec

from fruitflip_server.config import server_folder

FORGET_ALL = "forget all"  # The verb that `forget --all` sends.


class Token(msgspec.Struct):
    """The file that gives a running server's admin port and its secret. Each start writes a new file."""

    version: Literal[1]
    """The version of this format."""
    port: int
    """The admin port, on loopback. It is not the players' port, so that no proxy leads to it."""
    secret: str
    """The secret that must come with each command."""


class Command(msgspec.Struct):
    """A command, which is sent to the admin port as one line of JSON."""

    secret: str
    """The token's secret."""
    verb: str
    """The command's name."""
    argument: str = ""
    """The command's argument, such as a player's name."""


class Reply(msgspec.Struct):
    """A reply: one line of JSON."""

    is_done: bool
    """Whether the command worked."""
    lines: list[str]
    """The command's output, or the reason why it failed."""


def token_path(game_port: int | str) -> Path:
    """Give the path of the token file of the server on a port."""
    return server_folder() / f"admin-{game_port}.json"
