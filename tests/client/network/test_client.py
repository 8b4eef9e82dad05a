"""A session on the real network thread."""

from threading import Event

from fruitflip_client.errors import UserError
from fruitflip_client.network.client import Client
from fruitflip_client.session import session
from fruitflip_shared.protocol.auth import Identity
from fruitflip_shared.protocol.client_messages import Browse
from tests.end_to_end.processes import PATIENCE_SECONDS, wait_for


def test_the_time_that_our_own_server_takes_to_start_is_not_its_silence(monkeypatch):
    def locate():
        starting.set()
        started.wait(PATIENCE_SECONDS)
        raise UserError("It has no room on the disk.")

    starting, started = Event(), Event()
    client = Client(Identity(bytes(32), "Ann"), locate, Browse())
    client.pump()
    assert starting.wait(PATIENCE_SECONDS)
    with monkeypatch.context() as patch:
        patch.setattr(session, "GREETING_SECONDS", 0)
        client.pump(0.05)
    assert client.session.error is None
    started.set()
    wait_for(client.pump, "the server's own reason")
    assert "no room" in str(client.session.error)
    client.hang_up()
