"""The limits that only real sockets can show, and play through a restart and a locked database."""

import os
import re
import socket
import sqlite3
import sys
import time
from contextlib import ExitStack, closing

import pytest
from websockets.client import ClientProtocol
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect
from websockets.uri import parse_uri

from fruitflip_server.net.connection import HANDSHAKE_SECONDS
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.game.snapshot import Phase
from fruitflip_shared.protocol.auth import Identity
from fruitflip_shared.protocol.client_messages import Browse, Heartbeat, Join
from fruitflip_shared.protocol.codec import read_server_message
from fruitflip_shared.protocol.constants import SUBPROTOCOL, CloseCode
from fruitflip_shared.protocol.server_messages import SaveStatus
from fruitflip_shared.record import pack
from tests.end_to_end.hosting import Guests, get, metrics, port_of, stop
from tests.end_to_end.nodes import frozen
from tests.end_to_end.processes import SERVER, serving, wait_for


@pytest.fixture
def guests():
    with Guests() as made:
        yield made


def configured(folder, text):
    (folder / "config.toml").write_text(text)
    return serving("--database", "none", "--config", folder / "config.toml")


def plain_socket(server, patience=2 * HANDSHAKE_SECONDS):
    return socket.create_connection(("127.0.0.1", port_of(server)), patience)


def read_to_end(raw):
    """Give all that comes before the server closes a socket or resets it."""
    try:
        with raw.makefile("rb") as answer:
            return answer.read()
    except ConnectionResetError:
        return b""


def test_a_socket_that_never_finishes_the_handshake_is_closed():
    with serving("--database", "none") as server, plain_socket(server) as mute, plain_socket(server) as slow:
        began = time.monotonic()
        slow.sendall(b"GET / HTTP/1.1\r\nHost: 127.0.0.1\r\n")
        assert read_to_end(slow) == read_to_end(mute) == b""
        assert time.monotonic() - began > HANDSHAKE_SECONDS / 2
        stop(server)


def test_sockets_beyond_twice_max_players_are_dropped_until_one_closes(tmp_path):
    with configured(tmp_path, "max_players = 2\nweb = false") as server, ExitStack() as stack:
        *allowed, extra = (stack.enter_context(plain_socket(server, HANDSHAKE_SECONDS / 2)) for _ in range(5))
        assert read_to_end(extra) == b""
        for raw in allowed:
            raw.sendall(b"GET /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
            assert read_to_end(raw).endswith(b"ok\n")
            raw.close()
        assert get(port_of(server), "/healthz") == (200, "ok\n")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on open files")
def test_a_server_with_few_files_warns_and_then_says_that_it_is_full(guests):
    limited = ("sh", "-c", 'ulimit -n 70 && exec "$@"', "sh", *SERVER)
    with serving("--database", "none", server=limited) as server:
        assert "only 31 players fit" in server.log.read_text()
        *admitted, last = (guests.arrive(server.url, f"Guest {number}") for number in range(32))
        assert all(one.state.online for one in admitted) and last.error.code == "server-full"
        assert get(port_of(server), "/readyz") == (503, "the server is full\n")
        assert get(port_of(server), "/healthz") == (200, "ok\n")


def test_the_limit_for_an_address_applies_to_the_one_that_a_trusted_proxy_names(tmp_path):
    config = "max_per_address = 1\ntrusted_proxies = ['127.0.0.1']"
    with configured(tmp_path, config) as server, ExitStack() as stack:

        def enter(forwarded_for):
            options = {"additional_headers": {"X-Forwarded-For": forwarded_for}, "proxy": None}
            line = stack.enter_context(connect(server.url, subprotocols=[SUBPROTOCOL], **options))
            nonce = read_server_message(line.recv(10)).nonce
            line.send(pack(Identity(os.urandom(32), "Guest").hello(nonce, server.url)))
            line.send(pack(Browse()))
            line.recv(10)
            line.recv(10)  # The second is the lobby, or the close.

        enter("203.0.113.7")
        enter("203.0.113.7, 203.0.113.8")  # Only the last entry is the proxy's own word.
        with pytest.raises(ConnectionClosed) as refused:
            enter("203.0.113.9, 203.0.113.7:4711")
    assert refused.value.rcvd.code == CloseCode.FULL and "from your network" in refused.value.rcvd.reason


ANSWERS_EVERY_PING = (
    sys.executable,
    "-c",
    "from fruitflip_server import cli; from fruitflip_server.net import connection;"
    "connection.FRAMES = connection.FRAMES._replace(burst=10**9); cli.main()",
)


class Deaf:
    """A player who reads the challenge, and then nothing more."""

    def __init__(self, raw, url, request):
        self._raw, self._port = raw, raw.getpeername()[1]
        self._protocol = ClientProtocol(parse_uri(url), subprotocols=[SUBPROTOCOL])
        self._protocol.send_request(self._protocol.connect())
        self._flush()
        events = []
        while len(events) < 2:  # The handshake's answer, and the challenge.
            self._protocol.receive_data(raw.recv(4096))
            events += self._protocol.events_received()
        self._say(
            Identity(os.urandom(32), "Deaf").hello(read_server_message(bytes(events[1].data)).nonce, url)
        )
        self._say(request)

    def _flush(self):
        self._raw.sendall(b"".join(self._protocol.data_to_send()))

    def _say(self, message):
        self._protocol.send_binary(pack(message))
        self._flush()

    def is_cut_off(self):
        """Show life, and ask for pongs: snapshots alone would take hours to fill the system's buffers."""
        try:
            for _ in range(500):
                self._protocol.send_ping(bytes(125))
            self._say(Heartbeat())
        except ConnectionError:
            return True
        get(self._port, "/healthz")  # Wait for the server, lest a backlog stall its tick.
        return False


@pytest.mark.long
def test_a_client_that_stops_reading_is_dropped_while_its_opponent_goes_on_getting_snapshots(guests):
    request = Join(MatchOptions("fruit", 2, 60))
    with serving("--database", "none", server=ANSWERS_EVERY_PING) as server, plain_socket(server) as raw:
        ann, deaf = guests.arrive(server.url, "Ann", request), Deaf(raw, server.url, request)
        play = guests.until(lambda: ann.state.match, "the match")
        wait_for(deaf.is_cut_off, "the drop")
        guests.until(lambda: play.latest.phase is Phase.WAITING, "Ann to hear of it")
        tick = play.latest.tick
        guests.until(lambda: play.latest.tick > tick, "a later snapshot")
        assert ann.state.online and metrics(server)["fruitflip_connections"] == 1
        log = stop(server)
    assert "was closed" not in log  # As it would be for silence, or for too many messages.
    assert log.count("came in") == 2, "Ann had to connect again"


def stored_matches(file):
    with closing(sqlite3.connect(file)) as connection:
        return [match_id for (match_id,) in connection.execute("SELECT id FROM matches")]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send SIGTERM to a child")
@pytest.mark.long
def test_a_match_cut_by_sigterm_is_finished_after_a_restart(guests, tmp_path):
    file = tmp_path / "store.db"
    with serving("--database", file) as server:
        ann, bo = guests.duel(server.url, seconds=5)
        guests.until(lambda: ann.state.match.latest.played > 60, "a second of play")
        match_id, played = ann.state.match.started.match_id, ann.state.match.latest.played
        stop(server)
        guests.until(lambda: not (ann.state.online or bo.state.online), "both to lose the server")
    with ExitStack() as stack:
        stack.enter_context(serving("--database", file, port=port_of(server)))
        guests.until(lambda: ann.state.online and bo.state.online, "both to come back")
        assert ann.state.match.latest.played >= played
        guests.until(lambda: ann.state.match.saved and bo.state.match.saved, "the result")
    assert (
        ann.state.match.finished == bo.state.match.finished
        and ann.state.match.finished.outcome.ended == "time"
    )
    assert stored_matches(file) == [match_id]


@pytest.mark.logs_error("the store failed")
@pytest.mark.long
def test_play_goes_on_while_the_database_is_locked_and_the_result_is_saved_afterwards(guests, tmp_path):
    file = tmp_path / "store.db"
    with serving("--database", file) as server, closing(sqlite3.connect(file)) as other:
        other.execute("BEGIN IMMEDIATE")
        players = guests.duel(server.url, seconds=5)
        plays = [one.state.match for one in players]
        guests.until(lambda: all(one.saved for one in plays), "word of the result")
        assert all(one.finished.outcome.ended == "time" for one in plays)
        assert all(one.saved.save_status is SaveStatus.DELAYED for one in plays) and not stored_matches(file)
        assert get(port_of(server), "/healthz") == (200, "ok, but the store is failing\n")
        assert get(port_of(server), "/readyz") == (503, "the store is failing\n")
        other.rollback()
        guests.until(
            lambda: all(one.saved.save_status is SaveStatus.SAVED for one in plays), "it to be saved"
        )
        assert stored_matches(file) == [plays[0].saved.match_id]


def test_a_message_in_fragments_is_put_together_between_pings_and_whole_ones():
    with (
        serving("--database", "none") as server,
        connect(server.url, subprotocols=[SUBPROTOCOL], proxy=None) as line,
    ):
        hello = pack(
            Identity(os.urandom(32), "Guest").hello(read_server_message(line.recv(10)).nonce, server.url)
        )
        line.send([hello[:3], hello[3:40], hello[40:]])
        assert line.ping().wait(10)
        line.send(pack(Browse()))
        assert read_server_message(line.recv(10)).player.name == "Guest"
        assert read_server_message(line.recv(10)).crowd == 1


@pytest.mark.skipif(sys.platform != "linux", reason="it needs a long backlog, and SIGSTOP")
def test_a_crowd_that_dials_at_once_is_accepted_many_to_a_tick():
    with serving("--database", "none") as server, ExitStack() as stack:
        with frozen(server):
            first, *_, last = (stack.enter_context(plain_socket(server)) for _ in range(400))
            for raw in (first, last):
                raw.sendall(b"GET /metrics HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
        began, ended = (
            float(re.search(rb"lateness_seconds_count (.*)", read_to_end(raw))[1]) for raw in (first, last)
        )
    assert ended - began < 400 / 4
