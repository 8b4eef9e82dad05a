"""The server's life: listen, tick, and stop cleanly."""

import asyncio
import logging
import os
import secrets
import signal
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from typing import TYPE_CHECKING

from fruitflip_server.announcing import announcing
from fruitflip_server.core.hub import Hub
from fruitflip_server.gateway import CLOSE_SECONDS, Gateway
from fruitflip_server.listener import Endpoint, endpoints
from fruitflip_server.ticker import run_ticker
from fruitflip_shared.child_terms import LISTENING, PLAYERS, REACHABLE, Reach
from fruitflip_shared.home import discovery_is_on
from fruitflip_shared.protocol.terms import Goodbye

if TYPE_CHECKING:
    from fruitflip_server.store.clerk import Clerk

STOP_REASON = "The host has left, and the server was stopped. Ask them to start it again."
STDIN_READ_BYTES = 1024
REPORT_SECONDS = 0.1

logger = logging.getLogger(__name__)


def run(listener: socket.socket, clerk: "Clerk | None", title: str, is_child: bool) -> None:
    """Serve until told to stop, on uvloop where there is one."""
    with asyncio.Runner(loop_factory=_loop_factory()) as runner:
        runner.run(_serve(listener, clerk, title, is_child))


def _loop_factory() -> Callable[[], asyncio.AbstractEventLoop]:
    """Give the quickest event loop that this system has."""
    if sys.platform == "win32":
        return asyncio.new_event_loop
    import uvloop

    return uvloop.new_event_loop


async def _serve(listener: socket.socket, clerk: "Clerk | None", title: str, is_child: bool) -> None:
    """Accept players and tick, then say goodbye to each."""
    stop, ways_in = _stop_event(is_child), endpoints(listener)
    hub = Hub(secrets.token_bytes, title, has_store=clerk is not None)
    gateway = Gateway(hub, clerk)
    server = await gateway.listen(listener)
    print(LISTENING + ways_in[0].url, flush=True)
    async with _announcement(title, ways_in), asyncio.TaskGroup() as tasks:
        jobs = [tasks.create_task(run_ticker(gateway.tick))]
        if is_child:
            jobs.append(tasks.create_task(_report_to_parent(hub, ways_in)))
        await stop.wait()
        for job in jobs:
            job.cancel()
        gateway.tick()  # A host who has just left has forfeited, and their guest should hear of it.
        server.close(code=Goodbye.STOPPED, reason=STOP_REASON)
    with suppress(TimeoutError):
        await asyncio.wait_for(server.wait_closed(), 2 * CLOSE_SECONDS)
    if clerk is not None:
        await clerk.close()
    logger.info("stopped")


def _announcement(title: str, ways_in: list[Endpoint]) -> AbstractAsyncContextManager[None]:
    """Announce the server on its local networks, if it is on any and that is allowed."""
    local = [one.host for one in ways_in if one.reach in (Reach.HOME, Reach.OTHER) and ":" not in one.host]
    return announcing(title, local, ways_in[0].port) if local and discovery_is_on() else nullcontext()


async def _report_to_parent(hub: Hub, ways_in: list[Endpoint]) -> None:
    """Tell the game its invites, and keep it told how many are connected."""
    reported = 0
    with suppress(OSError):  # The parent has gone, and standard input will say so.
        for way in ways_in:
            print(f"{REACHABLE}{way.reach} {way.url}", flush=True)
        while True:
            await asyncio.sleep(REPORT_SECONDS)
            if len(hub.players) != reported:
                reported = len(hub.players)
                print(f"{PLAYERS}{reported}", flush=True)


def _stop_event(is_child: bool) -> asyncio.Event:
    """Give an event that Ctrl-C and SIGTERM set, and if asked the end of standard input."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()

    def request_stop(*_: object) -> None:
        """Set the event, from any thread or signal handler."""
        with suppress(RuntimeError):  # The loop has closed already.
            loop.call_soon_threadsafe(stop.set)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, request_stop)
    if is_child:
        threading.Thread(target=_wait_for_stdin, args=(request_stop,), daemon=True).start()
    return stop


def _wait_for_stdin(then: Callable[[], None]) -> None:
    """Wait for standard input to close. It is read unbuffered, so that this thread holds no lock at exit."""
    with suppress(OSError):
        while os.read(sys.stdin.fileno(), STDIN_READ_BYTES):
            pass
    then()
