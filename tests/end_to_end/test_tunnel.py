"""A real server's tunnel, with a stand-in for its program; and what a proxy in front must not break."""

import errno
import socket
import ssl
from contextlib import ExitStack, closing

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from fruitflip_client.doctor.finding import Status
from fruitflip_client.doctor.tunnel import check_tunnel
from fruitflip_client.hosting.child_server import ChildServer
from fruitflip_shared.errors import ErrorCode
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import Join
from fruitflip_shared.protocol.constants import SUBPROTOCOL
from fruitflip_shared.system.tunnels import TunnelPlan, TunnelState
from tests.end_to_end.hosting import Guests, get, metrics, port_of, stop
from tests.end_to_end.processes import SERVER, fruitflip, serving, wait_for

NO_STORE = ("--database", "none")
HANDSHAKE = {"Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==", "Sec-WebSocket-Version": "13"}


def is_refused(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == errno.ECONNREFUSED


@pytest.mark.long
def test_a_quick_tunnel_is_started_again_and_ends_with_a_killed_server(cloudflared):
    with serving(*NO_STORE, "--internet") as server:
        assert server.stdout.readline() == f"invite: https://{cloudflared.host}/\n"
        assert {"--no-autoupdate", "--config"} <= set(cloudflared.runs[0])
        assert get(cloudflared.port, "/metrics")[0] == 403
        assert get(port_of(server), "/metrics")[0] == 200
        page = get(cloudflared.port, "/", {"Host": cloudflared.host})[1]
        assert f'data-invite="https://{cloudflared.host}/"' in page
        cloudflared.set_offline(True)
        cloudflared.kill()
        cloudflared.wait_until_gone()
        wait_for(lambda: "again in 2 s: failed to request" in server.log.read_text(), "a second try")
        cloudflared.set_offline(False)
        assert server.stdout.readline() == f"invite: https://{cloudflared.host}/\n"
        assert len(cloudflared.runs) == 2
        server.kill()
        cloudflared.wait_until_gone()


@pytest.mark.long
def test_an_own_tunnel_has_its_fixed_address_and_ends_with_the_server(cloudflared):
    flags = ("--tunnel", cloudflared.as_own_command, "--public-url", "https://game.example.org")
    with serving(*NO_STORE, *flags) as server:
        assert server.stdout.readline() == "invite: https://game.example.org/\n"
        stop(server)
        cloudflared.wait_until_gone()


@pytest.mark.long
def test_only_an_invite_gets_into_a_windows_server_until_the_tunnel_is_closed(cloudflared):
    child = ChildServer(host="127.0.0.1", port=0, database="none", name="Ann's game")
    try:
        with Guests() as guests:
            ann = guests.arrive(child.locate().url, "Ann", Join(MatchOptions("fruit", 2), "ROOM"))
            assert not cloudflared.runs
            child.set_tunnel(TunnelPlan())
            wait_for(lambda: child.tunnel.state is TunnelState.OPEN, "the tunnel")
            far = f"127.0.0.1:{cloudflared.port}"
            assert [get(cloudflared.port, path)[0] for path in ("/", "/host", "/metrics")] == [200, 404, 403]
            assert guests.arrive(far, "Cy").error.code == ErrorCode.INVITE_NEEDED
            bo = guests.arrive(far, "Bo", Join(code="ROOM"))
            assert (bo.state.room.code, bo.title) == ("ROOM", "Fruitflip")
            child.set_tunnel(None)
            guests.until(lambda: bo.error and None in ann.state.room.occupants, "the guest to be put out")
            assert bo.error.code == ErrorCode.TUNNEL_CLOSED
            cloudflared.wait_until_gone()
            # The port is held until the program has gone, so that it can never lead to another program.
            wait_for(lambda: is_refused(cloudflared.port), "the listener to close")
    finally:
        child.stop()


@pytest.mark.long
def test_a_windows_server_that_crashes_ends_its_tunnel_and_opens_another(cloudflared):
    child = ChildServer(host="127.0.0.1", port=0)
    try:
        child.set_tunnel(TunnelPlan())
        first = wait_for(lambda: child.tunnel.url, "the tunnel")
        child._process.kill()
        wait_for(lambda: child.tunnel.url not in ("", first), "another tunnel")
    finally:
        child.stop()
    cloudflared.wait_until_gone()


@pytest.mark.long
@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--internet"], "not installed. Install"),
        (["--tunnel", "ssh -R 1:x:{port}"], "--public-url"),
        (["--tunnel", "ssh -R 1:x:8765", "--public-url", "https://a.example"], "{port}"),
        (
            ["--tunnel", "no-such-tool {port}", "--public-url", "https://a.example"],
            "no-such-tool, was not found",
        ),
    ],
)
def test_a_tunnel_that_cannot_be_opened_is_refused_at_the_start(flags, words, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    for done in (fruitflip(*flags, command=SERVER), fruitflip("host", *flags)):
        assert done.returncode and words in done.stderr and "Traceback" not in done.stderr


def test_the_doctor_asks_for_the_version_and_opens_nothing(cloudflared):
    found = check_tunnel()
    assert found.status is Status.OK and "2026.1.0" in found.detail and not cloudflared.runs


def test_a_proxy_that_was_not_named_is_not_trusted_and_its_faults_are_explained():
    with serving(*NO_STORE, "--public-url", "https://game.example.org") as server:
        port = port_of(server)
        assert [get(port, path)[0] for path in ("/metrics", "/check")] == [403, 200]
        for path, headers in (("/", HANDSHAKE), ("/check", {})):
            status, text = get(port, path, headers)
            assert status == 400 and "A proxy" in text and "Upgrade header" in text
        wait_for(
            lambda: "the proxy at 127.0.0.1 drops the Upgrade header" in server.log.read_text(), "the log"
        )
        assert "trusted_proxies" in server.log.read_text()
        # A server that only waited for its deadline would end the connection with no answer.
        with (
            closing(socket.create_connection(("127.0.0.1", port))) as plain,
            pytest.raises(ssl.SSLError) as why,
        ):
            ssl.create_default_context().wrap_socket(plain, server_hostname="localhost")
        assert not isinstance(why.value, ssl.SSLEOFError)


def test_one_visitor_behind_a_proxy_cannot_hold_all_the_sockets(tmp_path):
    (config := tmp_path / "config.toml").write_text('max_per_address = 1\ntrusted_proxies = ["127.0.0.1"]')
    with serving(*NO_STORE, "--config", config) as server, ExitStack() as held:

        def dial(visitor):
            headers = {"X-Forwarded-For": visitor}
            return connect(server.url, subprotocols=[SUBPROTOCOL], additional_headers=headers, proxy=None)

        sockets = [held.enter_context(dial("203.0.113.1")) for _ in range(2)]
        with pytest.raises(InvalidStatus, match="429"):
            held.enter_context(dial("203.0.113.1"))
        held.enter_context(dial("203.0.113.2"))
        sockets[0].close()
        wait_for(lambda: metrics(server)["fruitflip_connections"] == 2, "the socket to close")
        held.enter_context(dial("203.0.113.1"))
