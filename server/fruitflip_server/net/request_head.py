"""The start of an HTTP request: how long it may be, and the forms of its target."""

from contextlib import suppress
from dataclasses import replace
from urllib.parse import urlsplit

from websockets import http11
from websockets.datastructures import Headers
from websockets.http11 import Request

# A browser sends the cookies of every other site on this host's name, whatever the port, all in one line.
MAX_HEAD_BYTES = 32 * 1024
HEAD_TOO_LONG = "The request's headers are too long. Clear this site's cookies, and try again.\n"
SCHEMES = ("http", "https", "ws", "wss")

# The library's limit is for one line, and for the whole process. `Connection` limits the lines together.
http11.MAX_LINE_LENGTH = MAX_HEAD_BYTES


def in_origin_form(request: Request) -> Request:
    """Turn `GET http://host/path` into `GET /path`. The host replaces any Host header (RFC 9112, 3.2.2)."""
    with suppress(ValueError):
        target = urlsplit(request.path)
        if target.scheme in SCHEMES and target.hostname and "@" not in target.netloc:
            headers = request.headers.copy()
            with suppress(KeyError):
                del headers["Host"]
            headers["Host"] = target.netloc
            query = f"?{target.query}" if target.query else ""
            return replace(request, path=(target.path or "/") + query, headers=headers)
    return request


def asks_for_websocket(headers: Headers) -> bool:
    """Tell whether a request has both headers that open a WebSocket. Some offer HTTP/2 in the same way."""
    upgrade, connection = (",".join(headers.get_all(name)).lower() for name in ("Upgrade", "Connection"))
    return "websocket" in upgrade and "upgrade" in connection
