"""One socket."""

import asyncio
from unittest.mock import Mock

from websockets.frames import Frame, Opcode
from websockets.protocol import State
from websockets.server import ServerProtocol

from fruitflip_server.core.limits import Rate, TokenBucket
from fruitflip_server.net import connection as module
from fruitflip_server.net.connection import MAX_UNSENT_BYTES, Connection
from fruitflip_shared.game.ticks import TICKS_PER_SECOND
from fruitflip_shared.protocol.constants import CloseCode
from fruitflip_shared.protocol.library import PIECE_BYTES


def test_a_write_to_a_client_that_is_far_behind_cuts_it_off_and_buffers_no_more():
    connection, transport = Connection(Mock(), Mock(), Mock()), Mock()
    connection._transport, connection._shortcut = transport, Mock()
    transport.get_write_buffer_size.return_value = MAX_UNSENT_BYTES + 1
    connection.send_frame(b"snapshot")
    assert transport.abort.called and not transport.write.called


async def test_a_flood_of_pings_is_read_a_little_at_a_time_and_nothing_is_lost(monkeypatch):
    now, messages = 0, []
    monkeypatch.setattr(module, "wall_ticks", lambda: now)
    monkeypatch.setattr(module, "WAIT_SECONDS", 1e-9)
    connection, transport = Connection(Mock(), Mock(), Mock()), Mock()
    transport.is_closing.return_value, transport.get_write_buffer_size.return_value = False, 0
    connection._transport, connection.protocol = transport, ServerProtocol(state=State.OPEN)
    connection.on_message = messages.append
    ping, last = (Frame(opcode, b"").serialize(mask=True) for opcode in (Opcode.PING, Opcode.BINARY))
    connection.data_received(ping * 1000 + last)
    assert transport.write.call_count < 200 and transport.pause_reading.called
    while not messages:
        now += TICKS_PER_SECOND
        await asyncio.sleep(0)
    assert transport.write.call_count == 1000 and now > 60 * TICKS_PER_SECOND


async def test_a_long_message_is_taken_only_during_an_upload_and_uploads_share_one_speed(monkeypatch):
    monkeypatch.setattr(module, "wall_ticks", lambda: 0)
    shared, messages = TokenBucket(Rate(1, 2 * PIECE_BYTES + 1000), 0), []
    piece = Frame(Opcode.BINARY, bytes(PIECE_BYTES)).serialize(mask=True)
    stranger, *uploaders = connections = [Connection(Mock(), Mock(), Mock()) for _ in range(4)]
    for connection in connections:
        connection._transport = Mock(is_closing=lambda: False, get_write_buffer_size=lambda: 0)
        connection.protocol, connection.on_message = ServerProtocol(state=State.OPEN), messages.append
        connection.expect_upload(None if connection is stranger else shared)
        connection.data_received(piece)
    assert stranger.protocol.close_sent.code == CloseCode.TOO_LONG and len(messages) == 2
    assert [each._transport.pause_reading.called for each in uploaders] == [False, False, True]
