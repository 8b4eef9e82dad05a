"""The base of everything that is sent or stored, and its msgpack form."""

from collections.abc import Iterator
from typing import Annotated, Any, TypeVar

import msgpack
import msgspec

MAX_COUNT = 2**31 - 1

Count = Annotated[int, msgspec.Meta(ge=0, le=MAX_COUNT)]
Signed = Annotated[int, msgspec.Meta(ge=-MAX_COUNT, le=MAX_COUNT)]

Shape = TypeVar("Shape")


class Record(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """An immutable value, packed as an array. Readers ignore trailing fields, so a record can grow.

    It holds only other values, and so is in no cycle: the garbage collector need not watch it.
    """


class MalformedError(ValueError):
    """Bytes that are not a valid record. The error's text never quotes the bytes."""


def pack(record: Record) -> bytes:
    """Give a record's bytes."""
    return msgspec.msgpack.encode(record)


def unpack_array(data: bytes | str, max_items: int) -> list[Any]:
    """Read one non-empty msgpack array, in which no container is longer than max_items."""
    try:
        fields = msgpack.unpackb(data, max_array_len=max_items, max_map_len=0, max_ext_len=0)
    except (ValueError, TypeError, msgpack.UnpackException):
        raise MalformedError("not msgpack within the limits") from None
    if not isinstance(fields, list) or not fields:
        raise MalformedError("not an array")
    return fields


def unpack_arrays(data: bytes) -> Iterator[list[Any]]:
    """Read the packed records that our own store has joined one after another."""
    unpacker = msgpack.Unpacker(max_buffer_size=len(data))
    unpacker.feed(data)
    yield from unpacker


def convert(fields: list[Any], shape: type[Shape]) -> Shape:
    """Check unpacked fields against a record's types and bounds, and build it."""
    try:
        return msgspec.convert(fields, shape, builtin_types=(bytes,))
    except msgspec.ValidationError:
        raise MalformedError(f"not a valid {shape.__name__}") from None
