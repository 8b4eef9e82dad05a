"""Putting a failed connection into words."""

import socket
import ssl

from websockets.exceptions import ConnectionClosed, InvalidHandshake, InvalidStatus

from fruitflip_shared.protocol.address import Address
from fruitflip_shared.protocol.constants import PROTOCOL_HEADER, SUBPROTOCOL, WORTH_RECONNECTING, CloseCode

FINAL_GOODBYES = frozenset(CloseCode) - set(WORTH_RECONNECTING)
MAX_VERSION_LETTERS = 30


def explain(error: Exception, address: Address) -> tuple[str, bool]:
    """Give the cause and the next step, and whether it is pointless to dial again."""
    where = address._replace(code=None).invite
    if isinstance(error, ConnectionClosed):
        return _explain_close(error, where)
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


def _explain_close(error: ConnectionClosed, where: str) -> tuple[str, bool]:
    """Use the server's own reason if it gave one."""
    goodbye = error.rcvd
    if goodbye is not None and goodbye.code in FINAL_GOODBYES and goodbye.reason:
        return goodbye.reason, True
    return f"The connection to {where} was closed. Check your network, and join again.", False
