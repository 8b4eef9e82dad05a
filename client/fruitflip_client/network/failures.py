"""Putting a failed connection into words."""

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

from fruitflip_client.network.dialling import DialError, Route
from fruitflip_client.systems import this_system
from fruitflip_shared.errors import ErrorCode, Problem, problem
from fruitflip_shared.protocol.address import Address
from fruitflip_shared.protocol.constants import (
    CLOSE_CODES,
    PROTOCOL_HEADER,
    SUBPROTOCOL,
    WORTH_RECONNECTING,
    CloseCode,
)
from fruitflip_shared.text.printable import printable

FINAL_CLOSES = frozenset(CloseCode) - set(WORTH_RECONNECTING)
FIRST_PRIVATE_CLOSE = 4000  # The codes below it are standard ones, which a proxy may send too.
MESSAGE_TOO_BIG = 1009
OWN_REASONS = tuple(problem(code, "{").sentence.partition("{")[0] for code in CLOSE_CODES)  # How each begins.
MAX_VERSION_LETTERS = 30
MAX_URL_LETTERS = 100
REFUSALS = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.PROXY_AUTHENTICATION_REQUIRED)
OWN_PAGE = b"Fruitflip</title>"

Explanation = tuple[str, bool]  # The cause and the next step, and whether it is pointless to reconnect.


def explain(error: Exception, address: Address) -> tuple[Problem, bool]:
    """Give the cause and the next step, and whether it is pointless to reconnect."""
    if isinstance(error, ConnectionClosed):
        return _explain_close(error, _where(address))
    failures = error.failures if isinstance(error, DialError) else {Route(address, None): error}
    # An answer from the far end, by any route, says more than the silence of the others.
    answers = (_explain_answer(failure, _where(route.address)) for route, failure in failures.items())
    sentence, is_final = next(filter(None, answers), None) or (_explain_routes(failures), False)
    return Problem(printable(sentence)), is_final


def _where(address: Address) -> str:
    """Name a server in a sentence."""
    return address._replace(code=None).invite


def _explain_answer(error: BaseException | None, where: str) -> Explanation | None:
    """Explain a failure in which the server, or a web server in front of it, showed what is wrong."""
    if isinstance(error, InvalidStatus):
        return _explain_response(error.response, where)
    if isinstance(error, ssl.SSLCertVerificationError):
        return (
            f"The certificate of {where} cannot be trusted: {error.verify_message.rstrip('.')}. "
            "Check the address and this computer's date, or tell the host."
        ), True
    if isinstance(error, InvalidURI):  # The library follows a redirect only to another WebSocket.
        return (
            f"{where} leads on to {error.uri.partition('?')[0][:MAX_URL_LETTERS]}. "
            "Try that address; or, if it is the Wi-Fi's own page, sign in with a browser first."
        ), False
    return None


def _explain_response(response: Response, where: str) -> Explanation | None:
    """Explain an HTTP response that is not the start of a WebSocket."""
    status = response.status_code
    if theirs := response.headers.get_all(PROTOCOL_HEADER):
        return (
            f"The server at {where} speaks {theirs[0][:MAX_VERSION_LETTERS]}, and this game {SUBPROTOCOL}. "
            "Update whichever is older."
        ), True
    if status >= HTTPStatus.BAD_GATEWAY:
        cause = f"but the game's server behind it does not (HTTP {status}). Ask the host to start it"
    elif status in REFUSALS:
        cause = f"but refuses this connection (HTTP {status}). Try another network, or tell the host"
    elif OWN_PAGE in response.body:
        cause = "but does not pass WebSockets on to the game. Ask the host to let them through"
    else:
        return None
    return f"A web server answers at {where}, {cause}.", False


def _explain_routes(failures: Mapping[Route, BaseException | None]) -> str:
    """Explain the first route on which something answered; or else the first, which is the proxy's if any."""
    for route, error in failures.items():
        if _was_answered(route, error):
            return _explain_failure(error, route.address)
    route, error = next(iter(failures.items()))
    if route.proxy is None:
        return _explain_failure(error, route.address)
    if isinstance(error, InvalidProxyStatus) and error.response.status_code >= HTTPStatus.BAD_GATEWAY:
        return _explain_failure(failures[route._replace(proxy=None)], route.address)
    return (
        f"This computer's proxy {_explain_proxy(error)}, and {_where(route.address)} could not be reached "
        "without it. Check the proxy settings, or try another network."
    )


def _was_answered(route: Route, error: BaseException | None) -> bool:
    """Tell whether a failure came from the far end. With a plain address, one of TLS is the proxy's own."""
    return isinstance(error, InvalidStatus) or (isinstance(error, ssl.SSLError) and route.address.secure)


def _explain_proxy(error: BaseException | None) -> str:
    """Say what is wrong with the proxy. The library's own words may quote its password."""
    if isinstance(error, InvalidProxyStatus):
        return f"refused the connection (HTTP {error.response.status_code})"
    if isinstance(error, ImportError):
        return "is a SOCKS proxy, which the game cannot use"
    return "has an address that cannot be read" if isinstance(error, InvalidProxy) else "did not answer"


def _explain_failure(error: BaseException | None, address: Address) -> str:
    """Explain a connection that could not be opened."""
    where = _where(address)
    if isinstance(error, ssl.SSLError):
        return f"Something answers at {where}, but not with TLS. Try http:// in place of https://."
    if isinstance(error, InvalidHandshake):
        return f"Something answers at {where}, but not a Fruitflip server. Check the address and port."
    if isinstance(error, socket.gaierror):
        return f"No computer is called {address.host}. Check the spelling, and that you are online."
    if _has_code(error, errno.ECONNREFUSED) or isinstance(error, ConnectionRefusedError):
        return f"No server is running at {where}. Check the address, or ask the host to start it."
    permission = this_system().local_network
    if permission and address.is_nearby and _has_code(error, errno.EHOSTUNREACH):
        return f"{where} could not be reached. {permission}"
    if getattr(error, "errno", None) == errno.ENETUNREACH:
        return f"This computer is on no network that leads to {where}. Check its Wi-Fi or its cable."
    return f"Nothing answered at {where}. Check the address, the network and the host's firewall."


def _has_code(error: BaseException | None, code: int) -> bool:
    """Tell whether any of a name's addresses failed so. Of several, asyncio keeps only the text."""
    return f"[Errno {code}]" in str(error)


def _explain_close(error: ConnectionClosed, where: str) -> tuple[Problem, bool]:
    """Use the server's own reason if it gave one. A close that a proxy made is only a broken connection.

    A 0.1.0 server sends no Closing, so its close frame must do.
    """
    close = error.rcvd
    if close is not None and close.reason and _is_final(close.code, close.reason):
        code = ErrorCode.WRONG_PASSWORD if close.code == CloseCode.PASSWORD else ""
        return Problem(printable(close.reason), code), True
    return Problem(f"The connection to {where} was closed. Check your network, and join again."), False


def _is_final(code: int, reason: str) -> bool:
    """Tell whether a close frame is the server's own, and one that reconnecting cannot help."""
    is_own = code >= FIRST_PRIVATE_CLOSE or reason.startswith(OWN_REASONS)
    return code == MESSAGE_TOO_BIG or (code in FINAL_CLOSES and is_own)
