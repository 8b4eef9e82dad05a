"""Reading the TOML files that people edit: a player's settings, and a server's config."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import TypeVar

import msgspec
import tomlkit
from tomlkit.exceptions import KeyAlreadyPresent, ParseError, TOMLKitError
from tomlkit.parser import Parser

from fruitflip_shared.system.files import read_text
from fruitflip_shared.text.catalogue import tr

DECIMAL_COMMA = re.compile(r"^(\s*\w+\s*=\s*\d+),(\d+\s*(#.*)?)$", re.MULTILINE)
KEY_AND_SIGN = re.compile(r"^[^\S\n]*(\w+)[^\S\n]*=[^\S\n]*", re.MULTILINE)  # Web pages put odd spaces here.

Shape = TypeVar("Shape", bound=msgspec.Struct)


class TomlError(ValueError):
    """A mistake in a file. The text names the file and the line, but no value, which may be a password."""


def read_document(path: Path) -> tomlkit.TOMLDocument:
    """Read a file with its comments. Odd spaces and decimal commas are mended first."""
    text = DECIMAL_COMMA.sub(r"\1.\2", KEY_AND_SIGN.sub(r"\1 = ", read_text(path)))
    parser = Parser(text)
    try:
        return parser.parse()
    except TOMLKitError as error:  # Only a ParseError knows its line.
        line = (error if isinstance(error, ParseError) else parser.parse_error()).line
        raise TomlError(_explain(error, _keys_by_line(text)[:line], path)) from None


def read_values(
    document: tomlkit.TOMLDocument, path: Path, shape: type[Shape], advice: Mapping[str, str]
) -> tuple[Shape, dict[str, int]]:
    """Give the checked values, and the line of each unknown key. `advice` says what each known key takes."""
    values, keys = document.unwrap(), _keys_by_line(document.as_string())
    lines = {key: keys.index(key) + 1 if key in keys else 1 for key in values}
    for key, value in values.items():
        try:
            msgspec.convert({key: value}, shape)
        except msgspec.ValidationError:
            mistake = tr("toml.wrong-value", line=lines[key], path=path, key=key)
            raise TomlError(f"{mistake} {advice[key]}") from None
    return msgspec.convert(values, shape), {key: lines[key] for key in values if key not in advice}


def _explain(error: TOMLKitError, keys: list[str], path: Path) -> str:
    """Say what is wrong with a file, given the key of each line up to where the parser stopped."""
    if isinstance(error.__cause__ or error, KeyAlreadyPresent):  # The parser may notice this a line later.
        repeats = (line for line, key in enumerate(keys, 1) if key and key in keys[: line - 1])
        if line := next(repeats, None):
            return tr("toml.repeated-key", line=line, path=path, key=keys[line - 1])
    return tr("toml.no-value" if keys[-1] else "toml.no-key", line=len(keys), path=path, key=keys[-1])


def _keys_by_line(text: str) -> list[str]:
    """Give the key that each line sets, or the table that it opens. Any other line gives a blank."""
    lines = (line.strip() for line in text.split("\n"))
    starts = (line.partition("=")[0] if "=" in line or line.startswith("[") else "" for line in lines)
    keys = (start.partition(".")[0].strip("[]\"' ") for start in starts)
    return [key if key.replace("-", "_").isidentifier() else "" for key in keys]
