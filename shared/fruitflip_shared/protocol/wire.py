"""Reading messages from bytes."""

from typing import Any, get_args

from fruitflip_shared.protocol.downward import Downward
from fruitflip_shared.protocol.terms import MAX_ITEMS
from fruitflip_shared.protocol.upward import Upward
from fruitflip_shared.record import MalformedError, convert, unpack_array

# Looking the type up by its tag is ten times quicker than converting to the union.
UPWARD_BY_TAG: dict[int, type[Upward]] = {kind.__struct_config__.tag: kind for kind in get_args(Upward)}
DOWNWARD_BY_TAG: dict[int, type[Downward]] = {kind.__struct_config__.tag: kind for kind in get_args(Downward)}


def read_upward(data: bytes | str) -> Upward:
    """Read a client's message. A kind that is not known is malformed."""
    fields = _tagged_fields(data)
    kind = UPWARD_BY_TAG.get(fields[0])
    if kind is None:
        raise MalformedError("not a known kind of message")
    return convert(fields, kind)


def read_downward(data: bytes | str) -> Downward | None:
    """Read the server's message. A kind that is not known gives None, so that the protocol can grow."""
    fields = _tagged_fields(data)
    kind = DOWNWARD_BY_TAG.get(fields[0])
    return None if kind is None else convert(fields, kind)


def _tagged_fields(data: bytes | str) -> list[Any]:
    """Unpack an array that starts with a number."""
    fields = unpack_array(data, MAX_ITEMS)
    if type(fields[0]) is not int:
        raise MalformedError("no kind of message is named")
    return fields
