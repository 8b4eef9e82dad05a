"""HTTP responses, with the headers that keep a browser safe."""

import gzip
from email.utils import formatdate
from http import HTTPStatus
from typing import NamedTuple

from websockets.datastructures import Headers
from websockets.exceptions import InvalidHeaderFormat
from websockets.headers import parse_extension
from websockets.http11 import Request, Response

from fruitflip_server.net.connection import KEEP_ALIVE, METHODS, ONLY_READING

TEXT = "text/plain; charset=utf-8"
HTML = "text/html; charset=utf-8"
NEVER_CACHED = "no-store"
CACHED_FOR_EVER = "public, max-age=31536000, immutable"
VARY_BY_LANGUAGE = "Accept-Encoding, Accept-Language, Cookie"


class Body(NamedTuple):
    """The content of a response."""

    content_type: str
    """The Content-Type, with its charset."""
    plain: bytes
    """The content, not compressed."""
    gzipped: bytes | None = None
    """The compressed content, if that is smaller."""

    def compressed(self) -> "Body":
        """Give this body with its compressed content added, if that is smaller."""
        gzipped = gzip.compress(self.plain, mtime=0)
        return self._replace(gzipped=gzipped) if len(gzipped) < len(self.plain) else self


class Reply(NamedTuple):
    """What a route answers."""

    body: Body
    """The content."""
    status: HTTPStatus = HTTPStatus.OK
    """The status code."""
    policy: str = "default-src 'none'"
    """The Content-Security-Policy."""
    caching: str = NEVER_CACHED
    """The Cache-Control."""
    location: str = ""
    """Where a redirect leads."""
    language: str = ""
    """The content's language, if the request's headers may have chosen that."""

    def response_to(self, request: Request) -> Response:
        """Give the response: compressed if the request allows that, and with no body for HEAD."""
        gzipped = self.body.gzipped if self.body.gzipped and prefers_gzip(request.headers) else None
        data = gzipped or self.body.plain
        # A page's script then needs no new connection, which saves a round trip.
        is_kept = self.body.content_type == HTML and KEEP_ALIVE in map(
            str.lower, request.headers.get_all("Connection")
        )
        headers = {
            "Date": formatdate(usegmt=True),
            "Allow": ", ".join(METHODS),
            "Connection": KEEP_ALIVE if is_kept else "close",
            "Content-Type": self.body.content_type,
            "Content-Length": str(len(data)),
            "Content-Security-Policy": self.policy,
            "X-Content-Type-Options": "nosniff",
            "Cache-Control": self.caching,
            "Vary": "Accept-Encoding",
        } | ({"Content-Encoding": "gzip"} if gzipped else {})
        headers |= {"Location": self.location} if self.location else {}
        headers |= {"Content-Language": self.language, "Vary": VARY_BY_LANGUAGE} if self.language else {}
        is_head = request.method == "HEAD"
        return Response(self.status.value, self.status.phrase, Headers(headers), b"" if is_head else data)


def prefers_gzip(headers: Headers) -> bool:
    """Tell whether Accept-Encoding allows gzip, and ranks no compression no higher (RFC 9110, 12.5.3)."""
    try:
        # WebSocket extensions are listed in the same grammar.
        codings = parse_extension(",".join(headers.get_all("Accept-Encoding")).lower())
        weights = {
            str(name).removeprefix("x-"): float(dict(options).get("q") or 1) for name, options in codings
        }
    except (InvalidHeaderFormat, ValueError):
        return False
    weight, plain_weight = (weights.get(name, weights.get("*", 0)) for name in ("gzip", "identity"))
    return weight > 0 and weight >= plain_weight


def text_reply(text: str, status: HTTPStatus = HTTPStatus.OK, language: str = "") -> Reply:
    """Give a reply in plain text."""
    return Reply(Body(TEXT, text.encode()), status, language=language)


NOT_FOUND = text_reply("There is no such page.\n", HTTPStatus.NOT_FOUND)
NOT_ALLOWED = text_reply(ONLY_READING, HTTPStatus.METHOD_NOT_ALLOWED)
