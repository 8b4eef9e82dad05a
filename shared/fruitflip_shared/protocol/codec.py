"""Reading messages from bytes. `record.pack` writes them."""

from contextlib import suppress
from functools import cache
from typing import Annotated, Any, NamedTuple, get_args, get_origin, get_type_hints

import msgspec

from fruitflip_shared.protocol.client_messages import ClickCard, ClickField, ClientMessage, Heartbeat
from fruitflip_shared.protocol.constants import MAX_ITEMS
from fruitflip_shared.protocol.listings import Listing
from fruitflip_shared.protocol.server_messages import ServerMessage
from fruitflip_shared.record import MalformedError, convert, pack, unpack_array

# Looking the type up by its tag is ten times quicker than converting to the union.
CLIENT_MESSAGES: dict[int, type[ClientMessage]] = {
    kind.__struct_config__.tag: kind for kind in get_args(ClientMessage)
}
SERVER_MESSAGES: dict[int, type[ServerMessage]] = {
    kind.__struct_config__.tag: kind for kind in get_args(ServerMessage)
}
# Nearly all messages are clicks and heartbeats. This decoder reads them another ten times as quickly.
_MATCH_DECODER: msgspec.msgpack.Decoder[ClientMessage] = msgspec.msgpack.Decoder(
    ClickField | ClickCard | Heartbeat
)
# How each of these messages begins, if it has no extra fields: the array's length, and the tag.
_MATCH_HEADS = tuple(
    pack(example)[:2] for example in (ClickField(0, 0, 0, 0, 0, 0), ClickCard(0, 0, 0, 0, 0), Heartbeat())
)


class _RowList(NamedTuple):
    """A field of a listing that holds rows."""

    position: int
    """The field's index in the packed array."""
    row_type: type
    """The type of each row."""
    max_rows: int
    """The most rows that this version keeps."""


def read_client_message(data: bytes | str) -> ClientMessage:
    """Read a client's message. A kind that is not known is malformed."""
    if isinstance(data, bytes) and data.startswith(_MATCH_HEADS):
        try:
            return _MATCH_DECODER.decode(data)
        except msgspec.DecodeError:
            raise MalformedError("not a valid click or heartbeat") from None
    fields = _tagged_fields(data)
    kind = CLIENT_MESSAGES.get(fields[0])
    if kind is None:
        raise MalformedError("not a known kind of message")
    return convert(fields, kind)


def read_server_message(data: bytes | str) -> ServerMessage | None:
    """Read the server's message.

    An unknown kind gives None, and a listing loses the rows that cannot be read.
    """
    fields = _tagged_fields(data)
    kind = SERVER_MESSAGES.get(fields[0])
    if kind is None:
        return None
    try:
        return convert(fields, kind)
    except MalformedError:
        return convert(_without_bad_rows(fields, kind), kind)


def _tagged_fields(data: bytes | str) -> list[Any]:
    """Unpack an array that starts with a number."""
    fields = unpack_array(data, MAX_ITEMS)
    if type(fields[0]) is not int:
        raise MalformedError("no kind of message is named")
    return fields


def _without_bad_rows(fields: list[Any], kind: type) -> list[Any]:
    """Keep, in each list of a listing, only the rows that this version can read."""
    for position, row_type, max_rows in _row_lists(kind):
        if position < len(fields) and isinstance(rows := fields[position], list):
            fields[position] = [row for row in rows if _is_readable(row, row_type)][:max_rows]
    return fields


def _is_readable(row: Any, row_type: type) -> bool:
    """Tell whether a row has its type's fields, within their bounds."""
    with suppress(MalformedError):
        convert(row, row_type)
        return True
    return False


@cache
def _row_lists(kind: type) -> list[_RowList]:
    """Find a listing's fields of the form `Annotated[tuple[Row, ...], Meta(max_length=...)]`."""
    hints = get_type_hints(kind, include_extras=True).values() if issubclass(kind, Listing) else ()
    return [
        _RowList(position, get_args(hint.__origin__)[0], hint.__metadata__[0].max_length)
        for position, hint in enumerate(hints, 1)
        if get_origin(hint) is Annotated and get_origin(hint.__origin__) is tuple
    ]
