"""Which responses are compressed."""

import pytest
from websockets.datastructures import Headers
from websockets.http11 import Request

from fruitflip_server.web.reply import TEXT, Body, Reply

TAKES_GZIP = ("gzip", "deflate, GZIP;Q=0.5", "br, *", "x-gzip", "*;q=0, gzip", "gzip ; q=1.0, identity;q=0.5")
TAKES_PLAIN = (
    "",
    "br",
    "gzip;q=0",
    "gzip;q=0.000, *",
    "*;q=0",
    "nogzip",
    "gzip;q=0.5, identity",
    "gzip;q=x",
    ";",
)


@pytest.mark.parametrize("accepted", [*TAKES_GZIP, *TAKES_PLAIN])
def test_gzip_is_sent_only_to_a_client_that_prefers_it(accepted):
    request = Request("/", Headers({"Accept-Encoding": accepted}))
    response = Reply(Body(TEXT, bytes(1000)).compressed()).response_to(request)
    assert ("Content-Encoding" in response.headers) == (accepted in TAKES_GZIP) == (len(response.body) < 1000)
