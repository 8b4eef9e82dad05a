"""The real server, over real sockets."""

import asyncio
import json
import os
import signal
import socket
import subprocess
import sys
import time
from time import perf_counter

import pytest
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed, InvalidStatus

from fruitflip_client.network.client import Client
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.game.snapshot import Phase
from fruitflip_shared.protocol.address import read_address
from fruitflip_shared.protocol.auth import Identity
from fruitflip_shared.protocol.client_messages import Join
from fruitflip_shared.protocol.codec import read_server_message
from tests.end_to_end.processes import SERVER, fruitflip, running, serving, wait_for
from tests.end_to_end.relay import relaying


@pytest.fixture
def server(request):
    with serving(*getattr(request, "param", ())) as process:
        yield process


async def in_thread(*arguments):
    return await asyncio.to_thread(fruitflip, *arguments)


async def bot(url, mode, *flags):
    done = await in_thread("bot", url, "--mode", mode, "--seconds", 5, "--json", "--level", "perfect", *flags)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def visit(url, name, options):
    return Client(Identity(os.urandom(32), name), lambda: read_address(url), Join(options))


async def pump_until(visits, condition):
    async with asyncio.timeout(30):
        while not condition():
            for one in visits:
                one.pump()
            await asyncio.sleep(0.005)


@pytest.mark.long
async def test_several_matches_run_at_once_and_both_players_get_the_same_result(server):
    async with relaying(server.url, 150) as relay:
        # Not Medley, in which both bots may happen to keep to the cards.
        games = [bot(relay.url, "fruit", "--name", "Far"), bot(server.url, "fruit", "--name", "Near")]
        games += [bot(f"{server.url}#club", "memory"), bot(server.url, "memory", "--room", "CLUB")]
        far, near, first, second = await asyncio.gather(*games)
    assert far == near and first == second and far["match"] != first["match"]
    assert (far["mode"], far["seconds"], far["ended"]) == ("fruit", 5.0, "time")
    players = {player["name"]: player for player in far["players"]}
    assert players["Far"]["ping_ms"] > 120 and sum(sum(one["hits"].values()) for one in players.values()) > 0
    assert first["players"][0]["hits"] == {"orange": 0, "apple": 0, "melon": 0}


@pytest.mark.parametrize(
    ("data", "code"), [(b"\xc1", 1008), ("text", 1008), (b"\x91\x04", 1008), (b"x" * 2000, 1009)]
)
@pytest.mark.long
async def test_a_malformed_message_closes_its_connection_with_a_reason(server, data, code):
    async with connect(server.url, subprotocols=["fruitflip.v1"], proxy=None) as vandal:
        await vandal.recv()
        await vandal.send(data)
        if code != 1009:  # The library closes on a long message before the game sees it.
            assert read_server_message(await vandal.recv()).code == "malformed"
        with pytest.raises(ConnectionClosed) as closed:
            await vandal.recv()
    assert closed.value.rcvd.code == code and closed.value.rcvd.reason
    assert server.poll() is None


@pytest.mark.long
async def test_a_cut_link_mends_itself_while_the_wall_clock_jumps(server, monkeypatch):
    async with relaying(server.url, 20) as relay:
        ann, bo = visits = [
            visit(url, "Player", MatchOptions("fruit", 2, 5)) for url in (relay.url, server.url)
        ]
        await pump_until(
            visits, lambda: ann.session.state.match and ann.session.state.match.latest.played > 30
        )
        real, jumps = time.time, iter(range(10**9))
        monkeypatch.setattr(time, "time", lambda: real() + 86400 * (-1) ** next(jumps))
        relay.cut()
        await pump_until(visits, lambda: bo.session.state.match.latest.phase is Phase.WAITING)
        await pump_until(visits, lambda: all(one.session.state.match.finished for one in visits))
        assert ann.session.state.match.finished == bo.session.state.match.finished
        assert ann.session.state.match.finished.outcome.ended == "time"
        assert (
            abs(ann.session.state.match.clock.read(perf_counter()) - ann.session.state.match.latest.tick)
            < 600
        )
        for one in visits:
            one.end()


async def test_a_player_whose_window_is_blocked_is_not_dropped(server):
    ann, bo = visits = [visit(server.url, name, MatchOptions("fruit", 2, 60)) for name in ("Ann", "Bo")]
    await pump_until(visits, lambda: all(one.session.state.match for one in visits))
    match, blocked_at = ann.session.state.match, bo.session.state.match.latest.tick
    await pump_until([bo], lambda: bo.session.state.match.latest.tick > blocked_at + 4 * 60)
    ann.pump()
    assert ann.session.state.online and ann.session.state.match is match
    assert Phase.WAITING not in {news.phase for news in bo.session.state.match.take_news()}
    for one in visits:
        one.end()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these signals to a child")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("server", [("--database", "none")], indirect=True)
async def test_ctrl_c_and_sigterm_exit_cleanly_and_players_are_told(server, number):
    ann = visit(server.url, "Ann", MatchOptions("fruit"))
    await pump_until([ann], lambda: ann.session.state.room)
    server.send_signal(number)
    await pump_until([ann], lambda: ann.session.error)
    ann.end()
    assert ann.session.error.code == "stopped"
    assert server.wait(10) == 0


def test_a_child_server_stops_when_its_standard_input_closes():
    with running(
        *SERVER, "--child", "--host", "127.0.0.1", "--port", 0, "--database", "none", stdin=subprocess.PIPE
    ) as child:
        assert child.stdout.readline().startswith("listening on ws://127.0.0.1:")
        child.stdin.close()
        wait_for(lambda: child.poll() == 0, "the child to stop")


def test_a_port_in_use_is_explained(server):
    done = fruitflip("--host", "127.0.0.1", "--port", server.url.rpartition(":")[2], command=SERVER)
    assert done.returncode == 1 and "is in use" in done.stderr and "--port" in done.stderr


async def complaint(port):
    done = await in_thread("bot", f"127.0.0.1:{port}", "--mode", "fruit")
    assert done.returncode == 1 and not done.stdout and len(done.stderr.splitlines()) == 1
    return done.stderr


async def test_nothing_at_the_address_is_explained():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        port = reserved.getsockname()[1]
        if sys.platform == "darwin":  # There a port that is only bound gives no answer at all.
            reserved.close()
        assert "No server is running at" in await complaint(port)


@pytest.mark.parametrize("answer", [b"HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n", b"SSH-2.0-Other\r\n"])
async def test_something_else_at_the_address_is_explained(answer):
    async def attend(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        writer.write(answer)
        writer.close()

    async with await asyncio.start_server(attend, "127.0.0.1", 0) as other:
        assert "not a Fruitflip server" in await complaint(other.sockets[0].getsockname()[1])


async def test_another_protocol_version_is_explained_in_both_directions(server):
    with pytest.raises(InvalidStatus) as refused:
        await connect(server.url, subprotocols=["fruitflip.v2"], proxy=None)
    assert refused.value.response.headers["Fruitflip-Protocol"] == "fruitflip.v1"

    def refuse(connection, request):
        response = connection.respond(426, "")
        response.headers["Fruitflip-Protocol"] = "fruitflip.v2"
        return response

    async with serve(None, "127.0.0.1", 0, process_request=refuse) as newer:
        assert "speaks fruitflip.v2, and this game fruitflip.v1" in await complaint(
            newer.sockets[0].getsockname()[1]
        )
