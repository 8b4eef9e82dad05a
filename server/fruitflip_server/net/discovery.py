"""Telling the local network that the server is here."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fruitflip_shared.protocol.constants import SERVICE_TYPE

NAME_BYTES = 6

logger = logging.getLogger(__name__)


@asynccontextmanager
async def announcing(title: str, addresses: list[str], port: int) -> AsyncIterator[None]:
    """Announce the server on some IPv4 addresses during a block. If that fails, invites still work."""
    from zeroconf import Error, ServiceInfo
    from zeroconf.asyncio import AsyncZeroconf

    name = f"fruitflip-{secrets.token_hex(NAME_BYTES)}"
    info = ServiceInfo(
        SERVICE_TYPE,
        f"{name}.{SERVICE_TYPE}",
        port,
        properties={"title": title},
        server=f"{name}.local.",
        parsed_addresses=addresses,
    )
    try:
        zeroconf = AsyncZeroconf(interfaces=addresses)
    except (OSError, Error) as error:
        logger.warning("the server cannot be announced on the local network: %s", error)
        yield
        return
    async with zeroconf:
        # The name is random, so there is no need to ask the network whether it is taken.
        registering = asyncio.create_task(zeroconf.async_register_service(info, cooperating_responders=True))
        yield
        registering.cancel()
