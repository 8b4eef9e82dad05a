"""Write the tables of docs/protocol.md from the records that define the protocol."""

import ast
import inspect
import re
from collections.abc import Iterator
from enum import Enum
from itertools import pairwise
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec import inspect as types

from fruitflip_shared.errors import ARGUMENT_NAMES, ErrorCode
from fruitflip_shared.protocol.codec import CLIENT_MESSAGES, SERVER_MESSAGES
from fruitflip_shared.protocol.conclusions import RoomAction
from fruitflip_shared.protocol.constants import CLOSE_CODES
from fruitflip_shared.protocol.deck_files import DeckEdits, DeckPreview, DeckSource
from fruitflip_shared.protocol.lesson_files import LessonPlan, WordReport
from fruitflip_shared.protocol.listings import PartyAction
from fruitflip_shared.replay import Replay
from fruitflip_shared.text.catalogue import language
from fruitflip_shared.text.languages import ENGLISH

PAGE = Path(__file__).resolve().parent.parent / "docs" / "protocol.md"
MARKER = "<!-- All that follows is written by scripts/protocol_tables.py. -->\n"
PLAIN = {types.BoolType: "bool", types.NoneType: "nil"}
LARGEST_SHOWN = 10**9  # A bound beyond this is only there to keep a number within 32 bits.


class Tables:
    """Describes types, and remembers the records and enums that need tables of their own."""

    def __init__(self) -> None:
        """Start with none."""
        self.met: dict[type[Any], None] = {}  # In order of first mention.

    def type_of(self, info: Any) -> str:
        """Describe a field's type, with its bounds."""
        if isinstance(info, types.StructType | types.EnumType):
            self.met.setdefault(info.cls)
            return f"[{info.cls.__name__}](#{info.cls.__name__.lower()})"
        if isinstance(info, types.UnionType):
            return " or ".join(map(self.type_of, info.types))
        if isinstance(info, types.TupleType):
            return f"array ({', '.join(map(self.type_of, info.item_types))})"
        if isinstance(info, types.VarTupleType):
            return (
                f"array{_range(info.min_length, info.max_length, ' of ')} of {self.type_of(info.item_type)}"
            )
        if isinstance(info, types.IntType):
            return "int" + _range(info.ge, info.le if info.lt is None else info.lt - 1, " ")
        if isinstance(info, types.StrType | types.BytesType):
            pattern = getattr(info, "pattern", None)
            kind = "str" if isinstance(info, types.StrType) else "bin"
            return kind + _range(info.min_length, info.max_length, " of ") + _pattern(pattern)
        return PLAIN[type(info)]

    def record(self, kind: type[Struct]) -> Iterator[str]:
        """Give the lines of a record's section."""
        tag, meanings = kind.__struct_config__.tag, _field_docs(kind)
        summary = (inspect.getdoc(kind) or "").split("\n\n")[0]
        yield f"### {kind.__name__}\n\n{'' if tag is None else f'Tag {tag}. '}{summary}\n"
        fields = types.type_info(kind).fields  # type: ignore[attr-defined]
        if fields:
            yield "| field | type | if left out | meaning |\n|---|---|---|---|"
        for field in fields:
            default = "" if field.required else _default(field.default)
            yield f"| {field.name} | {self.type_of(field.type)} | {default} | {meanings[field.name]} |"
        yield ""


def _range(low: int | None, high: int | None, lead: str) -> str:
    """Put bounds into words."""
    if high is None or high > LARGEST_SHOWN:
        return "" if low is None or low < 0 else f"{lead}{low} or more"
    return lead + (f"{low}" if low == high else f"{low or 0} to {high}")


def _pattern(pattern: str | None) -> str:
    """Show the pattern that a whole string must match."""
    return "" if pattern is None else ", matching `" + pattern.removeprefix("^").removesuffix("\\Z") + "`"


def _default(value: object) -> str:
    """Show a default as it is packed."""
    if isinstance(value, Struct):
        return _default(tuple(getattr(value, name) for name in value.__struct_fields__))
    if isinstance(value, tuple):
        return f"[{', '.join(map(_default, value))}]"
    if isinstance(value, str | bytes):
        return f"`{value!s}`" if value else "empty"
    return "nil" if value is None else str(value.value if isinstance(value, Enum) else value).lower()


def _field_docs(kind: type) -> dict[str, str]:
    """Give the string that follows each field in the source of a record and its bases."""
    bodies = (
        ast.parse(inspect.getsource(base)).body[0] for base in kind.__mro__ if "fruitflip" in base.__module__
    )
    return {
        ast.unparse(field.target): " ".join(ast.literal_eval(doc.value).split()).replace("None", "nil")
        for body in bodies
        for field, doc in pairwise(ast.iter_child_nodes(body))
        if isinstance(field, ast.AnnAssign) and isinstance(doc, ast.Expr)
    }


def _enum(kind: type[Enum]) -> Iterator[str]:
    """Give the lines of an enum's section, with the comment beside each member."""
    comments = dict(re.findall(r"^ +(\w+) = .*?  # (.*)$", inspect.getsource(kind), re.MULTILINE))
    yield f"### {kind.__name__}\n\n{inspect.getdoc(kind)}\n\n| value | name | meaning |\n|---|---|---|"
    yield from (f"| {member.value!r} | {member.name} | {comments.get(member.name, '')} |" for member in kind)
    yield ""


def _error_row(code: ErrorCode) -> str:
    """Give an error code's row."""
    sentence = language(ENGLISH).forms[f"error.{code}"][-1]
    arguments = ", ".join(ARGUMENT_NAMES.get(code, ()))
    return f"| `{code}` | {CLOSE_CODES.get(code, '')} | {arguments} | {sentence} |"


def tables() -> str:
    """Give everything below the page's marker."""
    writer, lines = Tables(), [""]
    for title, messages in (("From the client", CLIENT_MESSAGES), ("From the server", SERVER_MESSAGES)):
        lines += [
            f"## {title}\n",
            *(line for _, kind in sorted(messages.items()) for line in writer.record(kind)),
        ]
    lines.append("## Records and enums\n")
    writer.met |= dict.fromkeys(
        (RoomAction, PartyAction, DeckSource, DeckPreview, DeckEdits, LessonPlan, WordReport, Replay)
    )
    done: set[type] = {*CLIENT_MESSAGES.values(), *SERVER_MESSAGES.values()}
    while kind := next((kind for kind in writer.met if kind not in done), None):
        done.add(kind)
        lines += _enum(kind) if issubclass(kind, Enum) else writer.record(kind)
    lines.append("## Error codes\n\n| code | close code | arguments | sentence |\n|---|---|---|---|")
    lines += map(_error_row, ErrorCode)
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)) + "\n"


def current_page() -> str:
    """Give the page as it should be."""
    return PAGE.read_text(encoding="utf-8").partition(MARKER)[0] + MARKER + tables()


if __name__ == "__main__":
    PAGE.write_text(current_page(), encoding="utf-8", newline="\n")
