"""Putting a failed connection into words."""

import socket
import ssl

from websockets.exceptions import ConnectionClosed, InvalidHandshake, InvalidStatus

from fruitflip_shared.errors import ErrorCode, Problem
from fruitflip_shared.protocol.address import Address
from fruitflip_shared.protocol.constants import PROTOCOL_HEADER, SUBPROTOCOL, WORTH_RECONNECTING, CloseCode
from fruitflip_shared.text import printable

FINAL_CLOSES = frozenset(CloseCode) - set(WORTH_RECONNECTING)
MESSAGE_TOO_BIG = 1009
MAX_VERSION_LETTERS = 30


def explain(error: Exception, address: Address) -> tuple[Problem, bool]:
    """Give the cause and the next step, and whether it is pointless to reconnect."""
    where = address._replace(code=None).invite
    if isinstance(error, ConnectionClosed):
        return _explain_close(error, where)
    sentence, is_final = _explain_failure(error, address, where)
    return Problem(printable(sentence)), is_final


def _explain_failure(error: Exception, address: Address, where: str) -> tuple[str, bool]:
    """Explain a connection that could not be opened."""
    if isinstance(error, InvalidStatus) and (theirs := error.response.headers.get_all(PROTOCOL_HEADER)):
        return (
            f"The server at {where} speaks {theirs[0][:MAX_VERSION_LETTERS]}, and this game {SUBPROTOCOL}. "
            "Update whichever is older."
        ), True
    if isinstance(error, ssl.SSLCertVerificationError):
        return (
            f"The certificate of {where} cannot be trusted: {error.verify_message.rstrip('.')}. "
            "Check the address and this computer's date, or tell the host."
        ), True
    if isinstance(error, InvalidHandshake | ssl.SSLError):
        return f"Something answers at {where}, but not a Fruitflip server. Check the address and port.", False
    if isinstance(error, socket.gaierror):
        return f"No computer is called {address.host}. Check the spelling, and that you are online.", False
    if isinstance(error, ConnectionRefusedError):
        return f"No server is running at {where}. Check the address, or ask the host to start it.", False
    return f"Nothing answered at {where}. Check the address, the network and the host's firewall.", False


def _explain_close(error: ConnectionClosed, where: str) -> tuple[Problem, bool]:
    """Use the server's own reason if it gave one.

    A 0.1.0 server sends no Closing, so its close code must do.
    """
    close = error.rcvd
    if close is not None and close.code in (*FINAL_CLOSES, MESSAGE_TOO_BIG) and close.reason:
        code = ErrorCode.WRONG_PASSWORD if close.code == CloseCode.PASSWORD else ""
        return Problem(printable(close.reason), code), True
    return Problem(f"The connection to {where} was closed. Check your network, and join again."), False
