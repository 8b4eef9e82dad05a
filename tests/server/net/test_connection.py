"""One socket."""

from unittest.mock import Mock

from fruitflip_server.net.connection import MAX_UNSENT_BYTES, Connection


def test_a_write_to_a_client_that_is_far_behind_cuts_it_off_and_buffers_no_more():
    connection, transport = Connection(Mock(), Mock(), Mock()), Mock()
    connection._transport, connection._shortcut = transport, Mock()
    transport.get_write_buffer_size.return_value = MAX_UNSENT_BYTES + 1
    connection.send_frame(b"snapshot")
    assert transport.abort.called and not transport.write.called
