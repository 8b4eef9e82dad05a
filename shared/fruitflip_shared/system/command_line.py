"""What the two command lines have in common."""

import argparse
import io
import sys
from collections.abc import Callable
from typing import Any, NoReturn, TypeVar

from fruitflip_shared.system.about import version
from fruitflip_shared.text.printable import printable

MAX_PORT = 65535
MAX_AMOUNT = 10**6
USAGE_EXIT = 2
INTERRUPTED_EXIT = 130

Value = TypeVar("Value")


class Parser(argparse.ArgumentParser):
    """A parser that has --version, and whose errors are a sentence and a next step."""

    def __init__(self, **options: Any) -> None:
        """Make a parser from argparse's own options, and add --version."""
        super().__init__(allow_abbrev=False, **options)
        about = f"{self.prog.split()[0]} {version()}"
        self.add_argument("--version", action="version", version=about, help="show the version and exit")

    def error(self, message: str) -> NoReturn:
        """Exit with a message that gives the cause, without the whole usage text."""
        self.exit(USAGE_EXIT, f"{self.prog}: {printable(message).rstrip('.')}. See `{self.prog} --help`.\n")


def checked(read: Callable[[str], Value]) -> Callable[[str], Value]:
    """Make an argument type from a function, so that the user sees the text of the function's ValueError."""

    def convert(text: str) -> Value:
        """Read one argument."""
        try:
            return read(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return convert


@checked
def port_number(text: str) -> int:
    """Read a port."""
    if not text.isdecimal() or int(text) > MAX_PORT:
        raise ValueError(f"A port is a number from 0 to {MAX_PORT}.")
    return int(text)


@checked
def at_least_one(text: str) -> int:
    """Read a count or a limit."""
    if not text.isdecimal() or not 0 < int(text) <= MAX_AMOUNT:
        raise ValueError(f"Give a whole number from 1 to {MAX_AMOUNT}.")
    return int(text)


def allow_any_name() -> None:
    """Let a name in any script be printed. Windows would give a pipe or a file its local code page."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = "utf-8" if sys.platform == "win32" else None
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
