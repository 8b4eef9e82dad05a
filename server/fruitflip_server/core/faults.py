"""Containing faults: an exception ends one request, one connection or one room, and never the server."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from fruitflip_server.core.clients.connections import Client, Clients
from fruitflip_server.core.errors import DisconnectError, RoomFaultError
from fruitflip_server.core.lobby.matchmaker import Matchmaker
from fruitflip_server.core.registry import RoomRegistry
from fruitflip_shared.errors import CodedError, ErrorCode, problem
from fruitflip_shared.record import MalformedError

logger = logging.getLogger(__name__)


class Faults:
    """Decides what each exception in the core leads to."""

    def __init__(self, clients: Clients, registry: RoomRegistry, matchmaker: Matchmaker) -> None:
        """Keep the parts that can end a connection or a room."""
        self._clients, self._registry, self._matchmaker = clients, registry, matchmaker  # Who is where.

    @contextmanager
    def guard(self, client: Client | None = None) -> Iterator[None]:
        """Catch and handle any exception in a block. The block may be run on behalf of a client."""
        try:
            yield
        except Exception as error:
            self.handle(error, client)

    def handle(self, error: Exception, client: Client | None) -> None:
        """Tell a client of a refusal, or contain a fault by ending one room or one connection."""
        if client is not None and isinstance(error, DisconnectError):
            self._clients.disconnect(client, error.problem)
        elif client is not None and isinstance(error, CodedError):
            client.refuse(error.problem)
        elif client is not None and isinstance(error, MalformedError):
            self._clients.disconnect(client, problem(ErrorCode.MALFORMED, error))
        else:
            if isinstance(error, RoomFaultError):
                self.end_place(error.code)
            else:
                logger.exception("the server failed to handle an event")
            if client is not None:
                self._clients.disconnect(client, problem(ErrorCode.SERVER_FAULT))

    def end_place(self, code: str) -> None:
        """End the room or party that has just raised an exception."""
        logger.exception("room %s failed", code)
        if faulty := self._registry.get(code):
            with self.guard():
                self._matchmaker.abort(faulty, problem(ErrorCode.SERVER_FAULT))
