"""The library's service: it takes each connection's requests one at a time, within the limits on memory."""

import asyncio
import logging
import time
from collections.abc import Callable

from fruitflip_server.core.effects import LibraryCall
from fruitflip_server.core.errors import RefusalError
from fruitflip_server.core.library_jobs import Sweep
from fruitflip_server.library.limits import MAX_BUSY_CONNECTIONS, MAX_HELD_BY_ADDRESS, MAX_HELD_BYTES
from fruitflip_server.library.requests import Requests
from fruitflip_server.library.transfers import Transfers
from fruitflip_server.store.interface import Store
from fruitflip_shared.errors import CodedError, ErrorCode, problem
from fruitflip_shared.protocol import library as wire

CHECK_SECONDS = 5
SWEEP_SECONDS = 600

# Takes a connection's number, its answer, and whether long messages are now expected from it.
Reply = Callable[[int, wire.LibraryAnswer, bool], None]

logger = logging.getLogger(__name__)


class LibraryService:
    """Answers the calls that the core passes on. No method that the gateway calls ever waits."""

    def __init__(self, requests: Requests, store: Store, reply: Reply) -> None:
        """Create the service, with no transfers."""
        self.transfers: dict[int, Transfers] = {}  # By connection.
        self._requests = requests  # Carries out each request.
        self._store = store  # Is swept from time to time.
        self._reply = reply  # Sends an answer.
        self._has_been_used = False  # Whether there has been any call.

    def call(self, call: LibraryCall) -> None:
        """Answer a piece at once, and start to carry out any other request."""
        self._has_been_used = True
        own = self.transfers.setdefault(call.connection, Transfers(call.address))
        try:
            if own.task is not None:
                raise RefusalError(ErrorCode.TOO_MANY_UPLOADS)
            if isinstance(call.request, wire.UploadPiece):
                self._reply(call.connection, own.add_piece(call.request.data), own.is_uploading)
            elif isinstance(call.request, wire.AskPiece):
                self._answer(call, own, own.next_piece())
            else:
                self._check_space(call, own)
                own.task = asyncio.create_task(self._carry_out(call, own))
        except CodedError as error:
            self._answer(call, own, wire.LibraryFailure(*error.problem))

    def _answer(self, call: LibraryCall, own: Transfers, answer: wire.LibraryAnswer) -> None:
        """Send an answer, and count what its connection now holds. A request under way keeps its memory."""
        if own.task is None:
            own.note_use()
        self._reply(call.connection, answer, own.is_uploading)

    def _check_space(self, call: LibraryCall, own: Transfers) -> None:
        """Refuse a request that needs more memory than is left, or that would wait behind too many others."""
        size = call.request.size if isinstance(call.request, wire.StartUpload) else 0
        size = size if size <= wire.MAX_UPLOAD_BYTES else 0  # Such an upload is refused for its own size.
        others = [each for each in self.transfers.values() if each is not own]
        same_address = (each.held_bytes for each in others if each.address == call.address is not None)
        if (
            sum(each.task is not None for each in others) >= MAX_BUSY_CONNECTIONS
            or size + sum(each.held_bytes for each in others) > MAX_HELD_BYTES
            or size + sum(same_address) > MAX_HELD_BY_ADDRESS
        ):
            raise RefusalError(ErrorCode.TOO_MANY_UPLOADS)
        own.held_bytes += size

    async def _carry_out(self, call: LibraryCall, own: Transfers) -> None:
        """Carry out a request, and send its answer. It is finished even if its connection closes."""
        try:
            answer = await self._requests.answer(call, own)
        except CodedError as error:
            answer = wire.LibraryFailure(*error.problem)
        except Exception:
            logger.exception("a request to the library failed")
            answer = wire.LibraryFailure(*problem(ErrorCode.LIBRARY_FAILED))
        own.task = None
        if own.is_closed:
            self.forget(call.connection)
        else:
            self._answer(call, own, answer)

    def forget(self, connection: int) -> None:
        """Drop the transfers of a connection that has closed, as soon as its request is finished."""
        if (own := self.transfers.get(connection)) is not None:
            own.is_closed = True
            if own.task is None:
                del self.transfers[connection]

    def free_unused(self, now: float) -> None:
        """Drop the transfers whose time is up, and the allowances that are full again."""
        self.transfers = {
            number: own for number, own in self.transfers.items() if own.task or own.expires_at > now
        }
        self._requests.allowances.forget_unused()

    async def run(self) -> None:
        """Free what has not been used for long, and have the store delete what has expired, for ever."""
        sweep_at = 0.0
        try:
            while True:
                await asyncio.sleep(CHECK_SECONDS)
                now = time.monotonic()
                self.free_unused(now)
                if now >= sweep_at and (self._store.is_durable or self._has_been_used):
                    sweep_at = now + SWEEP_SECONDS
                    self._store.submit(Sweep(), lambda *_: None)
        finally:
            await self._requests.workers.close()
