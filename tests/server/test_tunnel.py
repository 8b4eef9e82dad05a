"""A tunnel's command, what cloudflared prints, and whom a visitor through a tunnel counts as."""

import sys
from ipaddress import ip_address

import pytest
from websockets.datastructures import Headers

from fruitflip_server.config import Config
from fruitflip_server.net.client_ip import Entrance
from fruitflip_server.net.limiter import ConnectionLimiter
from fruitflip_server.tunnel.cloudflared import address_in, connection_in
from fruitflip_server.tunnel.keeper import visitor_header
from fruitflip_shared.system.tied_process import TiedProcess
from fruitflip_shared.system.tunnels import TunnelPlan

LOOPBACK = ip_address("127.0.0.1")
SECURE, PLAIN = TunnelPlan("x {port}", "https://a.example"), TunnelPlan("x {port}", "http://a.example:9000")


def test_a_command_is_never_read_by_a_shell():
    script = "import sys; print(sys.argv[1:])"
    command = rf""""{sys.executable}" -c "{script}" {{port}} $HOME; `id` 'a b' C:\key #c"""
    process = TiedProcess(TunnelPlan(command, "https://a.example").words())
    said = next(process.lines())
    process.stop()
    assert said == str(["{port}", "$HOME;", "`id`", "a b", r"C:\key", "#c"])


@pytest.mark.parametrize("command", ["ssh 'open {port}", "ssh -R 1:x:2", "{port}", " ", "ssh \0{port}"])
def test_a_command_that_cannot_work_is_refused(command):
    with pytest.raises(ValueError, match="local port"):
        TunnelPlan(command, "https://a.example").words()


@pytest.mark.parametrize(
    ("flags", "kept"), [("-f -N", ["-N"]), ("-fN", ["-N"]), ("-NfT -Fconf", ["-NT", "-Fconf"])]
)
def test_ssh_is_kept_from_going_into_the_background(flags, kept, monkeypatch):
    monkeypatch.setattr("shutil.which", lambda name: name)
    words = TunnelPlan(f"ssh {flags} -R 1:x:{{port}} far", "https://a.example").words()
    assert words == ["ssh", "-o", "ControlPath=none", *kept, "-R", "1:x:{port}", "far"]


def test_only_the_tunnels_own_link_is_taken_for_its_address():
    others = ("https://www.cloudflare.com/website-terms/", 'Post "https://api.trycloudflare.com/tunnel"')
    assert not any(map(address_in, (*others, "https://a.trycloudflare.com.example.org")))
    assert address_in("INF |  https://api-solo.trycloudflare.com  |") == "https://api-solo.trycloudflare.com"
    lines = (
        "INF Registered tunnel connection",
        "INF Retrying connection in up to 2s",
        "INF Version 2026.1.0",
    )
    assert list(map(connection_in, lines)) == [True, False, None]


@pytest.mark.parametrize(
    ("plan", "address"), [(TunnelPlan(), "203.0.113.1"), (SECURE, "203.0.113.3"), (PLAIN, "127.0.0.1")]
)
def test_only_the_header_that_the_tunnel_writes_is_believed(plan, address):
    headers = Headers({"CF-Connecting-IP": "203.0.113.1", "X-Forwarded-For": "203.0.113.2, 203.0.113.3"})
    entrance = Entrance(is_tunnel=True, tunnel_header=visitor_header(plan))
    assert entrance.origin(LOOPBACK, headers).address == address
    for forged in (Headers(), Headers(dict.fromkeys(headers, "127.0.0.1"))):
        origin = entrance.origin(LOOPBACK, forged)
        assert origin.is_far and not (origin.is_exempt or origin.is_nearby)


def test_loopback_has_limits_where_it_is_not_trusted():
    assert not Entrance(trusts_loopback=False).origin(LOOPBACK, Headers()).is_exempt


def test_a_tunnel_leaves_sockets_for_others():
    limiter, tunnel = ConnectionLimiter(Config(), 4), Entrance(is_tunnel=True)
    assert [limiter.acquire(LOOPBACK, tunnel) for _ in range(3)] == [True, True, False]
    assert limiter.acquire(LOOPBACK)
