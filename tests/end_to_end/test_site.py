"""What the real server says over HTTP, and what a real browser makes of it."""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
from contextlib import closing
from html import escape
from http.client import HTTPConnection
from queue import SimpleQueue

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect
from websockets.sync.server import serve

from fruitflip_client.hosting.child_server import ChildServer
from fruitflip_server.store.database import Database
from fruitflip_server.store.worker import run_job
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import ClickCard, Join
from fruitflip_shared.protocol.constants import SUBPROTOCOL
from fruitflip_shared.text.catalogue import language
from fruitflip_shared.text.languages import PSEUDO
from tests.end_to_end.hosting import Guests, get, metrics, port_of
from tests.end_to_end.processes import PATIENCE_SECONDS, running, serving
from tests.server.results import result

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
CHROMIUM_FLAGS = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)
MARKUP = "<img src=x>"
# It reports over a WebSocket to its own origin, which shows that the browser can open one at all.
FOREIGN_PAGE = """<script>
const game = new WebSocket("%s", "%s");
const report = verdict => {
    const home = new WebSocket(`ws://${location.host}`);
    home.onopen = () => home.send(verdict);
};
game.onopen = () => report("opened");
game.onerror = () => report("refused");
</script>"""


@pytest.fixture
def chromium(needs, tmp_path):
    """Give the command, with a profile of its own."""
    needs(CHROMIUM, "the system package chromium")
    as_root = ["--no-sandbox"] if os.name == "posix" and os.geteuid() == 0 else []
    return [CHROMIUM, *CHROMIUM_FLAGS, f"--user-data-dir={tempfile.mkdtemp(dir=tmp_path)}", *as_root]


@pytest.fixture
def server():
    with serving("--database", "none") as process:
        yield process


@pytest.fixture
def ranked(tmp_path):
    """Give a database in which two people are rated."""
    with closing(Database(str(tmp_path / "ranked.db"))) as database:
        assert run_job(database, result(1, (MARKUP, "Runner-up")))
    return database.file


def test_healthz_says_ok_and_an_unknown_page_is_not_found(server):
    assert get(port_of(server), "/healthz?from=monitor") == (200, "ok\n")
    assert get(port_of(server), "/readyz", {"Connection": "Upgrade", "Upgrade": "h2c"}) == (200, "ok\n")
    assert get(port_of(server), "/admin")[0] == 404
    for method, body in (("POST", None), ("POST", "a=b"), ("DELETE", None)):
        assert get(port_of(server), "/healthz", method=method, body=body)[0] == 405


def test_head_gives_the_length_of_the_page_and_no_body(server):
    with socket.create_connection(("127.0.0.1", port_of(server)), 10) as raw, raw.makefile("rb") as answer:
        raw.sendall(b"HEAD /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
        head, _, body = answer.read().partition(b"\r\n\r\n")
    assert head.startswith(b"HTTP/1.1 200") and b"Content-Length: 3" in head.split(b"\r\n")
    assert body == b""


def status_of(server, head):
    """Send a request as it is written, and give the answer's status."""
    with socket.create_connection(("127.0.0.1", port_of(server)), 10) as raw, raw.makefile("rb") as answer:
        raw.sendall(f"{head}\r\n\r\n".encode())
        return int(answer.readline().split()[1])


def test_many_cookies_and_the_absolute_form_are_served_and_endless_headers_are_not(server):
    own, cookies = f"127.0.0.1:{port_of(server)}", "Cookie: " + "a=PUT b; " * 2000
    upgrade = (
        f"Origin: http://{own}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
        f"Sec-WebSocket-Key: {'A' * 22}==\r\nSec-WebSocket-Protocol: {SUBPROTOCOL}"
    )
    for head, status in {
        f"GET / HTTP/1.1\r\nHost: {own}\r\n{cookies}": 200,
        f"GET / HTTP/1.1\r\nHost: {own}\r\n{cookies}\r\n{upgrade}": 101,
        f"GET / HTTP/1.1\r\nHost: {own}\r\n{cookies}\r\n{cookies}": 431,
        f"GET / HTTP/1.1\r\nHost: {own}\r\n{cookies}{cookies}": 431,
        f"GET HTTP://{own} HTTP/1.1\r\nHost: {own}": 200,
        f"GET http://{own}/metrics?a=b HTTP/1.1\r\nHost: other.test": 200,
        f"GET http://other.test/metrics HTTP/1.1\r\nHost: {own}": 403,
        f"GET http://{own}/ HTTP/1.1\r\nHost: other.test\r\n{upgrade}": 101,
        f"GET http://[/ HTTP/1.1\r\nHost: {own}": 404,
        f"GET /K7XQ2M. HTTP/1.1\r\nHost: {own}": 308,
    }.items():
        assert status_of(server, head) == status, head[:80]


def test_a_browsers_connection_is_kept_for_one_request_after_the_page(server):
    with closing(HTTPConnection("127.0.0.1", port_of(server), timeout=10)) as connection:
        for expected in ("keep-alive", "close"):
            connection.request("GET", "/", headers={"Connection": "keep-alive"})
            response = connection.getresponse()
            assert response.getheader("Connection") == expected and b"</html>" in response.read()


def test_the_metrics_follow_what_is_going_on(server):
    names = [f"fruitflip_{name}" for name in ("connections", "rooms", "matches_live", "clicks_total")]
    before = metrics(server)
    assert [before[name] for name in names] == [0, 0, 0, 0]
    with Guests() as guests:
        ann, _ = guests.duel(server.url)
        guests.arrive(server.url, "Cy", Join(MatchOptions("memory", 2)))
        ann.say(ClickCard(ann.state.match.started.match, 1, 0, 0, 0), 0)
        guests.until(lambda: metrics(server)["fruitflip_clicks_total"], "the click to be counted")
        after = metrics(server)
    assert [after[name] for name in names] == [3, 2, 1, 1]
    ticks = "fruitflip_tick_lateness_seconds_count"
    assert after['fruitflip_tick_lateness_seconds_bucket{le="+Inf"}'] == after[ticks] > before[ticks]


def test_the_metrics_are_refused_to_a_request_that_came_through_a_proxy(server):
    for named in ("203.0.113.7", "127.0.0.1"):
        status, text = get(port_of(server), "/metrics", {"X-Forwarded-For": named})
        assert status == 403 and "fruitflip_" not in text


def test_a_browser_shows_a_live_match_and_a_leaderboard_with_names_kept_as_text(chromium, ranked):
    with serving("--database", ranked, "--name", "<i>Club</i>") as server, Guests() as guests:
        guests.duel(server.url, ("Ann", "<b>Bo"))
        command = [*chromium, "--dump-dom", f"http://127.0.0.1:{port_of(server)}/"]
        page = subprocess.check_output(command, encoding="utf-8", timeout=PATIENCE_SECONDS)
    assert "Live matches: 1." in page and "<td>Ann against &lt;b&gt;Bo</td><td>Fruit</td>" in page
    assert "Best at Fruit" in page and f"<td>1</td><td>{escape(MARKUP)}</td>" in page
    assert not any(tag in page for tag in ("<img", "<b>", "<i>"))


def test_with_a_password_the_page_shows_no_names(ranked):
    with serving("--database", ranked, "--password", "sesame") as server, Guests() as guests:
        guests.duel(server.url, ("Annabel", "Boris"), password="sesame")
        _, page = get(port_of(server), "/")
    assert "Players here: 2. Live matches: 1." in page
    assert not any(name in page for name in ("Annabel", "Boris", "Runner-up"))


def test_a_page_from_another_origin_cannot_open_a_websocket(chromium, server):
    verdicts = SimpleQueue()

    def give_page(connection, request):
        if "Upgrade" in request.headers:
            return None
        response = connection.respond(200, FOREIGN_PAGE % (server.url, SUBPROTOCOL))
        del response.headers["Content-Type"]
        response.headers["Content-Type"] = "text/html"
        return response

    with serve(lambda one: verdicts.put(one.recv()), "127.0.0.1", 0, process_request=give_page) as foreign:
        threading.Thread(target=foreign.serve_forever, daemon=True).start()
        with running(*chromium, f"http://127.0.0.1:{foreign.socket.getsockname()[1]}/", stderr=None):
            assert verdicts.get(timeout=PATIENCE_SECONDS) == "refused"


def handshake(server, origin, host="127.0.0.1"):
    """Give the status that a page's WebSocket gets."""
    with socket.create_connection(("127.0.0.1", port_of(server)), 10) as raw:
        try:
            with connect(
                f"ws://{host}:{port_of(server)}", sock=raw, origin=origin, subprotocols=[SUBPROTOCOL]
            ):
                return 101
        except InvalidStatus as refused:
            return refused.response.status_code


def test_a_foreign_name_that_resolves_to_the_server_gets_no_seat_and_no_metrics_and_is_told_why(server):
    port = port_of(server)
    foreign = {"Host": f"evil.test:{port}"}
    assert handshake(server, f"http://127.0.0.1:{port}") == 101
    assert handshake(server, f"http://evil.test:{port}", "evil.test") == 403
    assert get(port, "/metrics", foreign)[0] == 403
    assert "--public-url" in get(port, "/", foreign)[1] and "--public-url" not in get(port, "/")[1]
    assert get(port, "/check", foreign)[0] == 403 and get(port, "/check") == (200, "")


def test_the_page_and_its_status_are_in_the_language_that_was_asked_for(server):
    port, tr = port_of(server), language(PSEUDO).tr
    page = get(port, f"/?lang={PSEUDO}")[1]
    assert all(tr(key) in page for key in ("home.question", "welcome.needs-script", "status.live"))
    assert "$" not in page
    assert get(port, f"/check?lang={PSEUDO}", {"Referer": "null"}) == (403, tr("site.foreign-page"))
    assert '<html lang="en" ' in get(port, "/?lang=%22unknown")[1]


def test_a_page_load_takes_no_seat_and_only_the_clients_own_files_are_served(server):
    port = port_of(server)
    folder = re.search(r"static/\w+", get(port, "/")[1])[0]
    for path in (
        f"/{folder}/__init__.py",
        f"/{folder}/../../../pyproject.toml",
        "/qr/a.svg",
        "/static/0/main.js",
    ):
        assert get(port, path)[0] == 404
    assert get(port, "/qr/ROOM.svg")[1].count("<svg") == 1 and metrics(server)["fruitflip_connections"] == 0


def test_no_web_leaves_only_the_status_page():
    with serving("--database", "none", "--no-web") as server:
        port = port_of(server)
        status, page = get(port, "/")
        assert status == 200 and "choose Join in Fruitflip" in page and "<script" not in page
        assert get(port, "/check")[0] == 404 and handshake(server, f"http://127.0.0.1:{port}") == 403


@pytest.mark.parametrize(
    ("name", "title"), [("Fruitflip", "Fruitflip"), ("A & ${b.c}", "A &amp; ${b.c} - Fruitflip")]
)
def test_a_pages_title_names_the_game_once(name, title):
    with serving("--database", "none", "--name", name) as server:
        assert f"<title>{title}</title>" in get(port_of(server), "/")[1]


def test_the_private_server_of_solo_play_refuses_every_page():
    child = ChildServer.private()
    try:
        child.url = child.locate().url
        assert handshake(child, f"http://127.0.0.1:{port_of(child)}") == 403
    finally:
        child.stop()


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")
def test_a_terminal_is_shown_the_invite_and_its_qr_code_and_a_log_file_is_not(server):
    screen, terminal = os.openpty()
    with serving("--database", "none", stderr=terminal) as watched, open(screen, encoding="utf-8") as shown:
        assert f"open http://127.0.0.1:{port_of(watched)}/ in a browser" in shown.readline()
        assert "█" in shown.readline()
    os.close(terminal)
    assert "█" not in server.log.read_text()
