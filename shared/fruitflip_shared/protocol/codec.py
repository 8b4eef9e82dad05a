"""Reading messages from bytes."""

from typing import Any, get_args

from fruitflip_shared.protocol.client_messages import ClientMessage
from fruitflip_shared.protocol.constants import MAX_ITEMS
from fruitflip_shared.protocol.server_messages import ServerMessage
from fruitflip_shared.record import MalformedError, convert, unpack_array

# Looking the type up by its tag is ten times quicker than converting to the union.
CLIENT_MESSAGES: dict[int, type[ClientMessage]] = {
    kind.__struct_config__.tag: kind for kind in get_args(ClientMessage)
}
SERVER_MESSAGES: dict[int, type[ServerMessage]] = {
    kind.__struct_config__.tag: kind for kind in get_args(ServerMessage)
}


def read_client_message(data: bytes | str) -> ClientMessage:
    """Read a client's message. A kind that is not known is malformed."""
    fields = _tagged_fields(data)
    kind = CLIENT_MESSAGES.get(fields[0])
    if kind is None:
        raise MalformedError("not a known kind of message")
    return convert(fields, kind)


def read_server_message(data: bytes | str) -> ServerMessage | None:
    """Read the server's message. A kind that is not known gives None, so that the protocol can grow."""
    fields = _tagged_fields(data)
    kind = SERVER_MESSAGES.get(fields[0])
    return None if kind is None else convert(fields, kind)


def _tagged_fields(data: bytes | str) -> list[Any]:
    """Unpack an array that starts with a number."""
    fields = unpack_array(data, MAX_ITEMS)
    if type(fields[0]) is not int:
        raise MalformedError("no kind of message is named")
    return fields
