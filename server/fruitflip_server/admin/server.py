"""The server's end of `fruitflip-server admin`: it checks the token, and passes commands to the core."""

import asyncio
import hmac
import logging
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing, suppress
from functools import partial

import msgspec

from fruitflip_server.admin.records import RecordCommands
from fruitflip_server.admin.token import FORGET_ALL, Command, Reply, Token, token_path
from fruitflip_server.core.admin.commands import STORE_FAILED
from fruitflip_server.errors import StoreError
from fruitflip_server.net.gateway import Gateway
from fruitflip_server.store.interface import Store
from fruitflip_shared.protocol.address import THIS_COMPUTER
from fruitflip_shared.system.files import cause, write_atomically

COMMAND_SECONDS = 2

logger = logging.getLogger(__name__)


class AdminServer:
    """Listens for admin commands on a loopback port of its own."""

    def __init__(self, gateway: Gateway, store: Store) -> None:
        """Create the admin server, with a new secret."""
        self._gateway = gateway  # Leads to the core.
        records = RecordCommands(gateway, store)
        self._slow_verbs: dict[str, Callable[[str], Awaitable[Reply]]] = {  # The core has the others.
            "backup": records.back_up,
            "prune": records.prune,
            "decks": records.list_decks,
            "delete-deck": records.delete_deck,
            "forget": records.forget,
            FORGET_ALL: partial(records.forget, takes_all=True),
        }
        self._secret = secrets.token_hex()  # Each command must quote this secret.

    @asynccontextmanager
    async def open(self, game_port: int) -> AsyncIterator[None]:
        """Accept commands during a block."""
        server, path = await asyncio.start_server(self._serve, THIS_COMPUTER, 0), token_path(game_port)
        token = Token(version=1, port=server.sockets[0].getsockname()[1], secret=self._secret)
        try:
            write_atomically(path, msgspec.json.encode(token))
        except OSError as error:
            logger.warning("admin commands are off, since %s cannot be written: %s", path, cause(error))
        with closing(server):
            yield
        with suppress(OSError):
            path.unlink()

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        """Answer one command."""
        with closing(writer), suppress(OSError, ValueError):
            line = await asyncio.wait_for(reader.readline(), COMMAND_SECONDS)
            reply = await self._answer(msgspec.json.decode(line, type=Command))
            writer.write(msgspec.json.encode(reply) + b"\n")
            await asyncio.wait_for(writer.drain(), COMMAND_SECONDS)

    async def _answer(self, command: Command) -> Reply:
        """Carry out a command, if it has the secret."""
        if not hmac.compare_digest(command.secret.encode(), self._secret.encode()):
            logger.warning("an admin command was refused")
            return Reply(False, ["The token is not this server's. Run the command as the server's own user."])
        logger.info("admin: %s", command.verb)  # Any argument could have a name in it.
        if slow := self._slow_verbs.get(command.verb):
            try:
                return await slow(command.argument)
            except (StoreError, TimeoutError):
                return Reply(False, [STORE_FAILED])
        reply = await self._gateway.admin(command.verb, command.argument)
        return Reply(reply.is_done, reply.lines)
