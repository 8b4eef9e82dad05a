"""Reaching a server past proxies and dead addresses, and naming the true cause. All is on loopback."""

import asyncio
import errno
import os
import socket
import ssl
import sys
import urllib.request
from contextlib import AsyncExitStack, closing, suppress

import pytest
import truststore
from websockets.asyncio.server import serve

from fruitflip_client.network.dialling import DialError, open_websocket, routes_to, tls_context
from fruitflip_client.network.failures import explain
from fruitflip_shared.protocol import address as addresses
from fruitflip_shared.protocol.address import Address, read_address

NAME = "game.example"
FIRST, SECOND = "127.0.0.2", "127.0.0.1"


class Network(AsyncExitStack):
    """Servers on loopback, a name that leads there, and the system's proxy settings."""

    def __init__(self):
        super().__init__()
        self.hosts, self.proxies = [SECOND], {}

    async def game(self):
        async def attend(connection):
            await connection.wait_closed()

        server = await self.enter_async_context(serve(attend, SECOND, 0, subprotocols=["fruitflip.v1"]))
        return server.sockets[0].getsockname()[1]

    async def answering(self, status, headers="", body=""):
        async def attend(reader, writer):
            await reader.readuntil(b"\r\n\r\n")
            writer.write(
                f"HTTP/1.1 {status} X\r\n{headers}Content-Length: {len(body)}\r\n\r\n{body}".encode()
            )
            writer.close()

        server = await self.enter_async_context(await asyncio.start_server(attend, SECOND, 0))
        return server.sockets[0].getsockname()[1]

    def silent(self):
        return self.enter_context(socket.create_server((SECOND, 0))).getsockname()[1]

    def closed(self):
        with socket.create_server((SECOND, 0)) as probe:
            return probe.getsockname()[1]


@pytest.fixture
async def network(monkeypatch):
    def resolve(host, port, *rest):
        assert host in (NAME, SECOND)
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (ip, port)) for ip in made.hosts]

    async with Network() as made:
        monkeypatch.setattr(socket, "getaddrinfo", resolve)
        monkeypatch.setattr(urllib.request, "getproxies", lambda: made.proxies)
        monkeypatch.setattr(urllib.request, "proxy_bypass", lambda host: False)
        yield made


async def outcome(text):
    """Give the URL that was reached, or the sentence that says why none was."""
    address = read_address(text)
    try:
        connection, route = await open_websocket(address)
    except DialError as error:
        return explain(error, address)[0].sentence
    await connection.close()
    return route.address.url


async def test_a_dead_address_of_a_name_does_not_hide_its_good_one(network, monkeypatch):
    async def connect(sock, address):
        await (asyncio.Future() if address[0] == FIRST else really_connect(sock, address))

    loop, port, network.hosts = asyncio.get_running_loop(), await network.game(), [FIRST, SECOND]
    really_connect = loop.sock_connect
    monkeypatch.setattr(loop, "sock_connect", connect)
    assert await outcome(f"{NAME}:{port}") == f"ws://{NAME}:{port}"


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address")
async def test_a_name_whose_addresses_all_refuse_has_no_server(network):
    network.hosts = [FIRST, SECOND]
    assert (await outcome(f"{NAME}:{network.closed()}")).startswith("No server is running")


@pytest.mark.parametrize("first", [Network.closed, Network.silent])
async def test_a_url_with_no_port_is_tried_on_the_usual_one_and_then_on_the_webs(network, monkeypatch, first):
    assert read_address("http://example.org/x#ABCD")._replace(code=None).ports == (8765, 80)
    for exact in ("example.org/x", "http://example.org:8765/x", "https://example.org"):
        assert len(read_address(exact).ports) == 1
    monkeypatch.setattr(addresses, "DEFAULT_PORT", first(network))
    monkeypatch.setattr(addresses, "_WEB_PORT", port := await network.game())
    assert await outcome(f"http://{NAME}/x") == f"ws://{NAME}:{port}/x"


@pytest.mark.parametrize(
    ("kind", "words"),
    [
        ("socks", "proxy is a SOCKS proxy"),
        (403, "proxy refused the connection (HTTP 403)"),
        (503, "No server is running"),
        ("closed", "proxy did not answer"),
        ("malformed", "proxy has an address that cannot be read"),
    ],
)
async def test_a_proxy_that_fails_is_gone_round_and_is_named_only_if_that_fails_too(network, kind, words):
    port = await network.answering(kind) if isinstance(kind, int) else network.closed()
    scheme = {"socks": "socks5h", "malformed": "gopher"}.get(kind, "http")
    network.proxies["https"] = f"{scheme}://ann:quince@{SECOND}:{port}"
    assert (await outcome(f"{NAME}:{await network.game()}")).startswith("ws://")
    said = await outcome(f"{NAME}:{network.closed()}")
    assert words in said and "firewall" not in said and "quince" not in said


@pytest.mark.parametrize("scheme", ["http://", ""])
async def test_a_server_that_only_the_proxy_can_reach_is_reached_through_it(network, scheme):
    async def copy(reader, writer):
        with closing(writer), suppress(ConnectionError):
            while data := await reader.read(4096):
                writer.write(data)

    async def tunnel(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        far_reader, far_writer = await asyncio.open_connection(SECOND, game)
        writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        await asyncio.gather(copy(reader, far_writer), copy(far_reader, writer))
        is_over.set()

    game, is_over = await network.game(), asyncio.Event()
    async with await asyncio.start_server(tunnel, SECOND, 0) as proxy:
        network.proxies["https"] = f"{scheme}{SECOND}:{proxy.sockets[0].getsockname()[1]}"
        assert (await outcome(f"{NAME}:{network.closed()}")).startswith("ws://")
        await is_over.wait()


async def test_no_proxy_is_asked_for_a_server_nearby(network):
    network.proxies["https"] = proxy = "http://proxy.example:3128"
    assert [route.proxy for route in routes_to(Address(NAME))] == [proxy, None]
    for host in ("127.0.0.1", "192.168.1.20", "den.local"):
        assert [route.proxy for route in routes_to(Address(host))] == [None]


async def test_a_wrong_server_that_answers_is_told_of_whichever_route_found_it(network, monkeypatch):
    monkeypatch.setattr(addresses, "DEFAULT_PORT", network.closed())
    monkeypatch.setattr(addresses, "_WEB_PORT", port := await network.answering(404))
    words = f"Something answers at {NAME}:{port}/x, but not a Fruitflip server."
    assert words in await outcome(f"http://{NAME}/x")
    network.proxies["https"] = f"http://{SECOND}:{await network.answering(403)}"
    assert words in await outcome(f"{NAME}:{port}/x")


async def test_a_proxy_that_hangs_is_gone_round(network):
    network.proxies["https"] = f"http://{SECOND}:{network.silent()}"
    assert (await outcome(f"{NAME}:{await network.game()}")).startswith("ws://")


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ((502,), "the game's server behind it does not (HTTP 502)"),
        ((403,), "refuses this connection (HTTP 403)"),
        ((200, "", "<title>Ann - Fruitflip</title>"), "does not pass WebSockets on"),
        ((301, "Location: https://game.example/x?token=1\r\n"), "leads on to https://game.example/x. Try"),
        ((404,), "not a Fruitflip server"),
    ],
)
async def test_what_a_web_server_answers_is_told(network, answer, words):
    assert words in await outcome(f"{NAME}:{await network.answering(*answer)}")


async def test_tls_to_a_plain_server_is_explained(network):
    async def attend(reader, writer):
        with suppress(ConnectionError):
            await reader.read(100)
            writer.write(b"HTTP/1.1 400 Bad Request\r\n\r\n")
            await reader.read()
        writer.close()

    async with await asyncio.start_server(attend, SECOND, 0) as plain:
        port = plain.sockets[0].getsockname()[1]
        assert "not with TLS" in await outcome(f"https://{NAME}:{port}")
        network.proxies["https"] = f"http://{SECOND}:{await network.answering(403)}"
        assert "not with TLS" in await outcome(f"https://{NAME}:{port}")
        network.proxies["https"] = f"https://{SECOND}:{port}"
        assert "This computer's proxy" in await outcome(f"{NAME}:{network.closed()}")


def test_certificates_are_the_systems_unless_the_environment_names_some(monkeypatch):
    monkeypatch.delenv("SSL_CERT_DIR", raising=False)
    monkeypatch.setenv("SSL_CERT_FILE", "own.pem")
    assert type(tls_context()) is ssl.SSLContext
    monkeypatch.delenv("SSL_CERT_FILE")
    context = tls_context()
    assert type(context) is truststore.SSLContext
    assert context.check_hostname and context.verify_mode is ssl.CERT_REQUIRED


@pytest.mark.parametrize(
    ("system", "host", "code", "words"),
    [
        ("darwin", "192.168.1.20", errno.EHOSTUNREACH, "Local Network"),
        ("darwin", NAME, errno.EHOSTUNREACH, "Nothing answered"),
        ("linux", "192.168.1.20", errno.EHOSTUNREACH, "Nothing answered"),
        ("linux", "192.168.1.20", errno.ENETUNREACH, "This computer is on no network"),
    ],
)
def test_a_fault_of_this_computer_is_not_blamed_on_the_host(monkeypatch, system, host, code, words):
    monkeypatch.setattr(sys, "platform", system)
    assert words in explain(OSError(code, os.strerror(code)), Address(host))[0].sentence
