"""Which pages get a seat."""

import socket

import pytest
from websockets.datastructures import Headers

from fruitflip_server.web.own_names import FOREIGN_PAGE, UNKNOWN_NAME, OwnNames

NAMES = OwnNames(["wss://example.org/fruitflip", "club.test:9000"], lambda: ["ws://node2.test:8765"])


@pytest.mark.parametrize(
    ("host", "origin", "refusal"),
    [
        ("192.168.1.20:8765", "http://192.168.1.20:8765", None),
        ("[::1]:8765", "http://[::1]:8765", None),
        ("LOCALHOST:8765", "http://localhost:8765", None),
        ("mac.local:8765", "http://mac.local:8765", None),
        (f"{socket.gethostname()}:8765", f"http://{socket.gethostname()}:8765", None),
        ("club.test:9000", "http://club.test:9000", None),
        ("example.org", "https://example.org", None),
        ("127.0.0.1:8765", "https://example.org", None),  # Behind nginx.
        ("club.test:9000", "http://node2.test:8765", None),  # A page from another node.
        ("192.168.1.20:8765", "http://evil.test", FOREIGN_PAGE),
        ("192.168.1.20:8765", "http://192.168.1.20:3000", FOREIGN_PAGE),
        ("127.0.0.1:8765", "http://example.org", FOREIGN_PAGE),
        ("127.0.0.1:8765", "null", FOREIGN_PAGE),
        ("127.0.0.1:8765", "http://[", FOREIGN_PAGE),
        ("evil.test:8765", "http://evil.test:8765", UNKNOWN_NAME),  # A name that resolves to the server.
        ("localhost.evil.test:8765", "http://localhost.evil.test:8765", UNKNOWN_NAME),
        ("", "http://localhost", UNKNOWN_NAME),
    ],
)
def test_only_the_servers_own_page_under_one_of_its_own_names_may_connect(host, origin, refusal):
    assert NAMES.refusal(Headers({"Host": host}), origin) == refusal
