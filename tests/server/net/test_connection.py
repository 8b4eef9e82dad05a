"""What is left of a socket once it has closed."""

import gc
import weakref
from unittest.mock import Mock

import pytest

from fruitflip_server.net.connection import Connection

UPGRADE = (
    b"GET / HTTP/1.1\r\nHost: here\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n"
    b"Sec-WebSocket-Protocol: fruitflip.v1\r\n\r\n"
)


@pytest.fixture
def no_collector():
    gc.disable()
    yield
    gc.enable()


@pytest.mark.parametrize(
    "sent",
    [b"", UPGRADE[:40], b"rubbish\r\n\r\n", UPGRADE.replace(b"13", b"99"), UPGRADE, UPGRADE + b"\xff\xff"],
    ids=["nothing", "half a request", "rubbish", "a bad request", "a WebSocket", "a bad frame"],
)
async def test_a_closed_link_is_freed_without_waiting_for_the_garbage_collector(no_collector, sent):
    connection = Connection(
        Mock(), lambda connection, request: connection.respond(connection.protocol.accept(request)), Mock()
    )
    connection.connection_made(Mock(get_write_buffer_size=lambda: 0))
    connection.data_received(sent)
    connection.connection_lost(None)
    parser = weakref.ref(connection.protocol)
    del connection
    assert parser() is None
