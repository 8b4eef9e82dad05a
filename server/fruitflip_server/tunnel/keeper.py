"""Keeping the tunnel that the host has asked for open: its listener, and its program, again and again."""

import asyncio
import logging
import socket
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from fruitflip_server.net.client_ip import FORWARDED_FOR, Entrance
from fruitflip_server.net.listener import bind
from fruitflip_server.tuning import accept_in_batches
from fruitflip_server.tunnel import cloudflared
from fruitflip_server.tunnel.run import TunnelRun
from fruitflip_shared.protocol.address import THIS_COMPUTER, Address, read_address
from fruitflip_shared.system.tunnels import TunnelPlan, TunnelState, TunnelStatus

LOOK_SECONDS = 0.1
FIRST_RETRY_SECONDS = 1
MAX_RETRY_SECONDS = 30
STEADY_SECONDS = 30  # After a run of this length, the back-off starts over.
FAREWELL_SECONDS = 0.3  # Time for the guests' last message to get through a tunnel that is being closed.

Admit = Callable[[Entrance, socket.socket, Any], None]

logger = logging.getLogger(__name__)


class TunnelKeeper:
    """The server's one tunnel. It has no listener and no process until the host asks for it."""

    def __init__(self, needs_invite: bool, on_change: Callable[[TunnelStatus], None]) -> None:
        """Create a tunnel that is closed."""
        self.status = TunnelStatus()  # How the tunnel stands.
        self._needs_invite = needs_invite  # Whether only an invite gets in through it.
        self._on_change = on_change  # Is told each new status.
        self._wanted: TunnelPlan | None = None  # The tunnel that the host wants now, if any.
        self._asked = asyncio.Event()  # Set when that has changed.

    @property
    def address(self) -> Address | None:
        """The tunnel's address, while it has one."""
        return read_address(self.status.url) if self.status.url else None

    def want(self, plan: TunnelPlan | None) -> None:
        """Open a tunnel in place of any other, or with None close it."""
        if plan != self._wanted:
            self._wanted = plan
            self._asked.set()

    async def run(self, admit: Admit) -> None:
        """Do as the host asks, until cancelled."""
        while True:
            self._asked.clear()
            if self._wanted is None:
                await self._asked.wait()
            else:
                await self._serve(self._wanted, admit)

    async def _serve(self, plan: TunnelPlan, admit: Admit) -> None:
        """Listen for one tunnel and keep it open, until the host asks for something else."""
        entrance = Entrance(
            trusts_loopback=False,
            is_tunnel=True,
            tunnel_header=visitor_header(plan),
            needs_invite=self._needs_invite,
            is_quick_tunnel=plan.is_quick,
        )
        self._set(TunnelStatus(TunnelState.OPENING, plan.url))
        with bind(THIS_COMPUTER, 0) as listener:
            async with asyncio.TaskGroup() as group:
                accepting = group.create_task(accept_in_batches(listener, partial(admit, entrance)))
                keeping = group.create_task(self._keep_open(plan, listener.getsockname()[1]))
                await self._asked.wait()
                accepting.cancel()
                self._set(TunnelStatus())
                await asyncio.sleep(FAREWELL_SECONDS)
                keeping.cancel()

    async def _keep_open(self, plan: TunnelPlan, port: int) -> None:
        """Run the program, and whenever it ends run it again, with back-off."""
        wait = FIRST_RETRY_SECONDS
        while True:
            started_at = time.monotonic()
            why = await self._run_once(plan, port)
            wait = FIRST_RETRY_SECONDS if time.monotonic() - started_at > STEADY_SECONDS else wait
            logger.warning(
                "the tunnel has stopped, and starts again in %d s: %s", wait, why or "it said nothing"
            )
            self._set(TunnelStatus(TunnelState.DOWN, plan.url, why))
            await asyncio.sleep(wait)
            wait = min(2 * wait, MAX_RETRY_SECONDS)

    async def _run_once(self, plan: TunnelPlan, port: int) -> str:
        """Run the program until it ends or is stuck, and give the last thing that it said."""
        try:
            run = TunnelRun(plan, port)
        except (OSError, ValueError) as error:
            return str(error)
        try:
            while not run.is_over:
                self._follow(run)
                await asyncio.sleep(LOOK_SECONDS)
        finally:
            await asyncio.to_thread(run.stop)
        run.read()
        return run.last_line

    def _follow(self, run: TunnelRun) -> None:
        """Take the status from a program that is running."""
        run.read()
        if run.is_open:
            self._set(TunnelStatus(TunnelState.OPEN, run.url))
        elif run.is_reconnecting and self.status.state is not TunnelState.DOWN:
            logger.warning("the tunnel has no connection, and is trying again: %s", run.last_line)
            self._set(TunnelStatus(TunnelState.DOWN, self.status.url, run.last_line))

    def _set(self, status: TunnelStatus) -> None:
        """Pass on a status that is new. A tunnel that is being closed stays closed."""
        is_stale = self._asked.is_set() and status.state is not TunnelState.CLOSED
        if status != self.status and not is_stale:
            self.status = status
            self._on_change(status)


def visitor_header(plan: TunnelPlan) -> str:
    """Name the one header that a visitor cannot forge through a tunnel, or give a blank if there is none.

    An https:// address has a proxy that ends TLS and writes X-Forwarded-For, but passes on a forged
    CF-Connecting-IP. An http:// address may be a bare forwarded port, where the visitor writes every header.
    """
    if plan.is_quick:
        return cloudflared.VISITOR_HEADER
    return FORWARDED_FOR if read_address(plan.url).secure else ""
