"""One socket."""

import asyncio
from unittest.mock import Mock

from websockets.frames import Frame, Opcode
from websockets.protocol import State
from websockets.server import ServerProtocol

from fruitflip_server.net import connection as module
from fruitflip_server.net.connection import MAX_UNSENT_BYTES, Connection
from fruitflip_shared.game.ticks import TICKS_PER_SECOND


def test_a_write_to_a_client_that_is_far_behind_cuts_it_off_and_buffers_no_more():
    connection, transport = Connection(Mock(), Mock(), Mock()), Mock()
    connection._transport, connection._shortcut = transport, Mock()
    transport.get_write_buffer_size.return_value = MAX_UNSENT_BYTES + 1
    connection.send_frame(b"snapshot")
    assert transport.abort.called and not transport.write.called


async def test_a_flood_of_pings_is_read_a_little_at_a_time_and_nothing_is_lost(monkeypatch):
    now, messages = 0, []
    monkeypatch.setattr(module, "wall_ticks", lambda: now)
    monkeypatch.setattr(module, "WAIT_SECONDS", 0)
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
