"""Explaining to the player why a connection failed."""

import errno
import socket
import ssl
from collections.abc import Mapping
from http import HTTPStatus

from websockets.exceptions import (
    ConnectionClosed,
    InvalidHandshake,
    InvalidProxy,
    InvalidProxyStatus,
    InvalidStatus,
    InvalidURI,
)
from websockets.http11 import Response

from fruitflip_client.errors import SessionFailure
from fruitflip_client.network.dialling import DialError, Route
from fruitflip_client.systems import this_system
from fruitflip_shared.errors import Problem
from fruitflip_shared.protocol.address import Address
from fruitflip_shared.protocol.constants import PROTOCOL_HEADER, SUBPROTOCOL
from fruitflip_shared.text.catalogue import tr
from fruitflip_shared.text.printable import printable

MAX_VERSION_LETTERS = 30
MAX_URL_LETTERS = 100
REFUSALS = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.PROXY_AUTHENTICATION_REQUIRED)
OWN_PAGE = b"Fruitflip</title>"

Explanation = tuple[str, bool]  # The cause and the next step, and whether it is pointless to reconnect.


def explain(error: Exception, address: Address) -> tuple[Problem, bool]:
    """Give the cause and the next step, and whether it is pointless to reconnect."""
    if isinstance(error, ConnectionClosed):  # If the server closed it, a Closing has already said why.
        return SessionFailure.UNREACHABLE.problem, False
    failures = error.failures if isinstance(error, DialError) else {Route(address, None): error}
    # An answer from the far end, by any route, says more than silence on the other routes.
    answers = (_explain_answer(failure, _name_of(route.address)) for route, failure in failures.items())
    sentence, is_final = next(filter(None, answers), None) or (_explain_routes(failures), False)
    return Problem(printable(sentence)), is_final


def _name_of(address: Address) -> str:
    """Write a server's address for a sentence."""
    return address._replace(code=None).invite


def _explain_answer(error: BaseException | None, server: str) -> Explanation | None:
    """Explain a failure in which the server, or a web server in front of it, showed what is wrong."""
    if isinstance(error, InvalidStatus):
        return _explain_response(error.response, server)
    if isinstance(error, ssl.SSLCertVerificationError):
        return tr("dial.bad-certificate", server=server, reason=error.verify_message.rstrip(".")), True
    if isinstance(error, InvalidURI):  # The library follows a redirect only to another WebSocket.
        return tr("dial.redirected", server=server, url=error.uri.partition("?")[0][:MAX_URL_LETTERS]), False
    return None


def _explain_response(response: Response, server: str) -> Explanation | None:
    """Explain an HTTP response that is not the start of a WebSocket."""
    status = response.status_code
    if protocols := response.headers.get_all(PROTOCOL_HEADER):
        theirs = protocols[0][:MAX_VERSION_LETTERS]
        return tr("dial.other-protocol", server=server, theirs=theirs, ours=SUBPROTOCOL), True
    if status >= HTTPStatus.BAD_GATEWAY:
        return tr("dial.bad-gateway", server=server, status=status), False
    if status in REFUSALS:
        return tr("dial.forbidden", server=server, status=status), False
    return (tr("dial.no-websockets", server=server), False) if OWN_PAGE in response.body else None


def _explain_routes(failures: Mapping[Route, BaseException | None]) -> str:
    """Explain the first route on which something answered. If nothing did, explain the first route."""
    for route, error in failures.items():
        if _was_answered(route, error):
            return _explain_failure(error, route.address)
    route, error = next(iter(failures.items()))
    if route.proxy is None:
        return _explain_failure(error, route.address)
    if isinstance(error, InvalidProxyStatus) and error.response.status_code >= HTTPStatus.BAD_GATEWAY:
        return _explain_failure(failures[route._replace(proxy=None)], route.address)
    return " ".join([_explain_proxy(error), tr("dial.needs-proxy", server=_name_of(route.address))])


def _was_answered(route: Route, error: BaseException | None) -> bool:
    """Tell whether a failure came from the far end. With a plain address, a TLS error is the proxy's."""
    return isinstance(error, InvalidStatus) or (isinstance(error, ssl.SSLError) and route.address.secure)


def _explain_proxy(error: BaseException | None) -> str:
    """Say what is wrong with the proxy. The library's message is not used, since it may quote a password."""
    if isinstance(error, InvalidProxyStatus):
        return tr("dial.proxy-refused", status=error.response.status_code)
    if isinstance(error, ImportError):
        return tr("dial.proxy-is-socks")
    return tr("dial.proxy-malformed" if isinstance(error, InvalidProxy) else "dial.proxy-silent")


def _explain_failure(error: BaseException | None, address: Address) -> str:
    """Explain a connection that could not be opened."""
    server = _name_of(address)
    if isinstance(error, ssl.SSLError):
        return tr("dial.no-tls", server=server)
    if isinstance(error, InvalidHandshake):
        return tr("dial.not-fruitflip", server=server)
    if isinstance(error, socket.gaierror):
        return tr("dial.unknown-name", host=address.host)
    if _has_code(error, errno.ECONNREFUSED) or isinstance(error, ConnectionRefusedError):
        return tr("dial.not-running", server=server)
    permission = this_system().local_network
    if permission and address.is_nearby and _has_code(error, errno.EHOSTUNREACH):
        return tr(permission, server=server)
    if getattr(error, "errno", None) == errno.ENETUNREACH:
        return tr("dial.no-network", server=server)
    return tr("dial.no-answer", server=server)


def _has_code(error: BaseException | None, code: int) -> bool:
    """Tell whether any IP address failed with an error number. When several fail, asyncio keeps only text."""
    return f"[Errno {code}]" in str(error)
