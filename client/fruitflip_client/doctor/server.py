"""The doctor's checks of a server, step by step: its name, a connection, TLS, a WebSocket and the hello."""

import asyncio
import secrets
import socket
from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from time import perf_counter

from fruitflip_client.doctor.finding import Finding, Status
from fruitflip_client.network.client import Client
from fruitflip_client.network.dialling import (
    OPEN_SECONDS,
    DialError,
    Route,
    open_websocket,
    routes_to,
    tls_context,
)
from fruitflip_client.network.failures import explain
from fruitflip_client.network.thread import Locator
from fruitflip_client.session.session import Session
from fruitflip_client.terminal_hints import for_terminal
from fruitflip_shared.errors import ErrorCode
from fruitflip_shared.protocol.address import Address
from fruitflip_shared.protocol.auth import Identity
from fruitflip_shared.protocol.client_messages import KEY_BYTES, Browse
from fruitflip_shared.protocol.constants import SUBPROTOCOL
from fruitflip_shared.system.files import cause

NAME = "Doctor"
MAX_IPS = 6
POLL_SECONDS = 0.1
MS_PER_SECOND = 1000
NEEDS_PASSWORD = "The server asks for a password. Give it with --password, to try this step."

Steps = Generator[Finding, None, bool]  # Findings, and then whether the next step is worth trying.


def check_server(address: Address, password: str) -> Iterator[Finding]:
    """Take the steps that the game takes, as far as the first that fails."""
    yield Finding("address", Status.OK, address.url)
    if any(route.proxy for route in routes_to(address)):
        yield Finding("proxy", Status.NOTE, "This computer has a proxy. The game tries it, and a direct way.")
        yield from map(_excuse, _check_direct_way(address))
    elif not (yield from _check_direct_way(address)):
        return
    try:
        route = websocket_route(address)
    except DialError as error:
        yield _failure("websocket", error, address)
        return
    way = "through the proxy" if route.proxy else "directly"
    yield Finding("websocket", Status.OK, f"{route.address.url} speaks {SUBPROTOCOL}, reached {way}.")
    yield _check_hello(route.address, password)


def _excuse(finding: Finding) -> Finding:
    """Turn a failure of the direct route into a note, since the proxy may get through."""
    return finding._replace(status=Status.NOTE) if finding.status is Status.FAILED else finding


def _failure(check: str, error: Exception, address: Address) -> Finding:
    """Report a failed step in the game's own words."""
    return Finding(check, Status.FAILED, explain(error, address)[0].sentence)


def _check_direct_way(address: Address) -> Steps:
    """Look the name up, connect, and agree on TLS if the address has it."""
    try:
        found = socket.getaddrinfo(address.host, address.port, socket.AF_UNSPEC, socket.SOCK_STREAM)
    except OSError as error:
        yield _failure("name", error, address)
        return False
    ips = list(dict.fromkeys(str(place[0]) for *_, place in found))[:MAX_IPS]
    yield Finding("name", Status.OK, "It is an IP address." if ips == [address.host] else ", ".join(ips))
    places = [(ip, port) for port in address.ports for ip in ips]
    with ThreadPoolExecutor(len(places)) as pool:
        outcomes = dict(zip(places, pool.map(_time_connection, places), strict=True))
    yield from map(_describe_connection, outcomes, outcomes.values())
    errors = [outcome for outcome in outcomes.values() if isinstance(outcome, OSError)]
    if len(errors) == len(places):
        yield _failure("connect", errors[0], address)
        return False
    if address.secure:
        yield (tls := _check_tls(address, next(one for one in places if outcomes[one] not in errors)))
        return tls.status is Status.OK
    return True


def _time_connection(place: tuple[str, int]) -> float | OSError:
    """Give the seconds that a TCP connection took, or why there was none."""
    started = perf_counter()
    try:
        with socket.create_connection(place, OPEN_SECONDS):
            return perf_counter() - started
    except OSError as error:
        return error


def _describe_connection(place: tuple[str, int], outcome: float | OSError) -> Finding:
    """Report one IP address and port. A failure does no harm if another address answers."""
    where = f"{place[0]} port {place[1]}"
    if isinstance(outcome, OSError):
        why = f"no answer in {OPEN_SECONDS} s" if isinstance(outcome, TimeoutError) else cause(outcome)
        return Finding("connect", Status.NOTE, f"{where}: {why}.")
    return Finding("connect", Status.OK, f"{where} answers in {outcome * MS_PER_SECOND:.0f} ms.")


def _check_tls(address: Address, place: tuple[str, int]) -> Finding:
    """Do the TLS handshake, trusting the certificates that the game trusts."""
    wrap = partial(tls_context().wrap_socket, server_hostname=address.host)
    try:
        with socket.create_connection(place, OPEN_SECONDS) as plain, wrap(plain) as secure:
            expiry = (secure.getpeercert() or {}).get("notAfter")
            lasting = f", until {expiry}" if expiry else ""
            return Finding("tls", Status.OK, f"{secure.version()}. The certificate is trusted{lasting}.")
    except OSError as error:
        return _failure("tls", error, address)


def websocket_route(address: Address) -> Route:
    """Open a WebSocket and close it, and give the route that worked. Raises DialError if none does."""

    async def open_and_close() -> Route:
        """Open and close the WebSocket, inside an event loop."""
        connection, route = await open_websocket(address)
        await connection.close()
        return route

    return asyncio.run(open_and_close())


def _check_hello(address: Address, password: str) -> Finding:
    """Log in, and leave."""
    session = log_in(lambda: address, password)
    problem = session.error or session.refusal
    if problem is None:
        return Finding("hello", Status.OK, f"Logged in to {session.title or 'the server'}, and left.")
    if problem.code == ErrorCode.WRONG_PASSWORD and not password:
        return Finding("hello", Status.NOTE, NEEDS_PASSWORD)
    return Finding("hello", Status.FAILED, for_terminal(problem))


def log_in(locate: Locator, password: str) -> Session:
    """Visit a server's lobby, as a bot with a throwaway key, and give the session once it is over."""
    client = Client(Identity(secrets.token_bytes(KEY_BYTES), NAME, True, password), locate, Browse())
    session = client.session
    while not (session.state.online or session.error or session.refusal):
        client.pump(POLL_SECONDS)
    client.end()
    client.thread.wait()
    return session
