"""TOML files that people edit: a player's settings, a server's config. A fault is named with its line."""

import re
import tomllib
from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec

DECIMAL_COMMA = re.compile(r"^(\s*\w+\s*=\s*\d+),(\d+\s*(#.*)?)$", re.MULTILINE)
KEY_AND_SIGN = re.compile(r"^[^\S\n]*(\w+)[^\S\n]*=[^\S\n]*", re.MULTILINE)  # Web pages put odd spaces here.

Shape = TypeVar("Shape", bound=msgspec.Struct)


class LineError(ValueError):
    """A line that cannot be read. It never quotes a value, which may be a password."""

    def __init__(self, line: int, fault: str) -> None:
        """Keep the line's number, and words that complete a sentence about it."""
        super().__init__(fault)
        self.line = line  # From 1.


def tidy(text: str) -> str:
    """Mend what editors and web pages do to a correct file."""
    return DECIMAL_COMMA.sub(r"\1.\2", KEY_AND_SIGN.sub(r"\1 = ", text))


def read_table(text: str, shape: type[Shape], expected: Mapping[str, str]) -> tuple[Shape, dict[str, int]]:
    """Give the values, and the line of each key that the shape lacks. `expected` says what each key takes."""
    text = tidy(text)
    values = _parse(text)
    for key, value in values.items():
        try:
            msgspec.convert({key: value}, shape)
        except msgspec.ValidationError:
            raise LineError(_line_of(text, key), f"must give {key} as {expected[key]}") from None
    return msgspec.convert(values, shape), {key: _line_of(text, key) for key in values if key not in expected}


def _parse(text: str) -> dict[str, Any]:
    """Read the TOML."""
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        found, lines = re.search(r"at line (\d+)", str(error)), text.rstrip().split("\n")
        line = min(int(found[1]) if found else len(lines), len(lines))
        key = KEY_AND_SIGN.match(lines[line - 1])
        subject = f"has no value for {key[1]} that can be read" if key else "is not of the form key = value"
        raise LineError(
            line, f"{subject}: give each key once, and put text and paths in single quotes"
        ) from None


def _line_of(text: str, key: str) -> int:
    """Find the line on which a key is set."""
    found = re.search(rf"^[ \t\[\"']*{re.escape(key)}\b", text, re.MULTILINE)
    return text.count("\n", 0, found.start()) + 1 if found else 1
