"""The server's end: it checks the token, and carries the commands out."""

import asyncio
import hmac
import logging
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from fruitflip_server.admin.token import Command, Reply, Token, token_path
from fruitflip_server.core.auth import BANNED
from fruitflip_server.core.clients import Client
from fruitflip_server.core.house import RefusalError
from fruitflip_server.core.server import GameServer
from fruitflip_server.net.gateway import Gateway
from fruitflip_shared.names import likeness
from fruitflip_shared.protocol.address import THIS_COMPUTER
from fruitflip_shared.protocol.server_messages import MAX_REASON_LETTERS, Notice
from fruitflip_shared.system.files import cause, write_atomically
from fruitflip_shared.text import printable

if TYPE_CHECKING:
    from fruitflip_server.store.worker import StoreWorker

COMMAND_SECONDS = 2
KICKED = "The host has removed you from this server."

logger = logging.getLogger(__name__)


class AdminServer:
    """Each verb is a method, which gives lines to print or raises RefusalError."""

    def __init__(self, hub: GameServer, gateway: Gateway, store_worker: "StoreWorker | None") -> None:
        """Make up a secret."""
        self._hub = hub  # What is managed.
        self._gateway = gateway  # Carries out what that causes.
        self._store_worker = store_worker  # For bans and backups.
        self._secret = secrets.token_hex()  # Of this run.

    @asynccontextmanager
    async def open(self, game_port: int) -> AsyncIterator[None]:
        """Take commands for the length of a block."""
        server, path = await asyncio.start_server(self._attend, THIS_COMPUTER, 0), token_path(game_port)
        try:
            write_atomically(
                path, msgspec.json.encode(Token(1, server.sockets[0].getsockname()[1], self._secret))
            )
        except OSError as error:
            logger.warning("admin commands are off, since %s cannot be written: %s", path, cause(error))
        with closing(server):
            yield
        with suppress(OSError):
            path.unlink()

    async def _attend(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        """Answer one command."""
        with closing(writer), suppress(OSError, ValueError):
            command = msgspec.json.decode(
                await asyncio.wait_for(reader.readline(), COMMAND_SECONDS), type=Command
            )
            writer.write(msgspec.json.encode(await self._answer(command)) + b"\n")
            await writer.drain()

    async def _answer(self, command: Command) -> Reply:
        """Carry out a command, if it has the secret."""
        verbs = {
            verb.__name__: verb
            for verb in (self.players, self.rooms, self.kick, self.ban, self.unban, self.say, self.backup)
        }
        if (
            not hmac.compare_digest(command.secret.encode(), self._secret.encode())
            or command.verb not in verbs
        ):
            logger.warning("an admin command was refused")
            return Reply(False, ["The token is not this server's. Run the command as the server's own user."])
        logger.info("admin: %s %r", command.verb, command.argument)
        try:
            return Reply(True, await verbs[command.verb](command.argument))
        except RefusalError as refusal:
            return Reply(False, [str(refusal)])
        finally:
            self._gateway.obey()

    async def players(self, _: str) -> list[str]:
        """List who is connected: name, address and room, between tabs."""
        house = self._hub.house
        return [
            f"{peer.player.name}\t{peer.origin.address}\t{place.code if place else '-'}"
            for key, peer in self._hub.players.items()
            for place in [house.seating.get(key) or house.membership.get(key)]
        ]

    async def rooms(self, _: str) -> list[str]:
        """List the rooms and parties: code, mode, state and players, between tabs."""
        directory = self._hub.lobby.directory
        rows = [(one, "live" if one.is_live else "idle", one.taken) for one in directory.rooms.values()]
        lines = [
            (one.code, one.settings.mode, state, [seat.player for seat in seats])
            for one, state, seats in rows
        ]
        for party in directory.parties.values():
            members = [member.player for member in party.members.values()]
            lines.append((party.code, party.settings.mode, f"party {party.round}/{party.rounds}", members))
        return ["\t".join((*cells, ", ".join(one.name for one in players))) for *cells, players in lines]

    def _connected(self, name: str) -> Client | None:
        """Find a player by name, in any letter case."""
        return self._hub.players.get(self._hub.names.owners.get(likeness(name), b""))

    async def kick(self, name: str) -> list[str]:
        """Remove a player, who may come back."""
        peer = self._connected(name)
        if peer is None:
            raise RefusalError(f"Nobody called {name} is connected. See `fruitflip-server admin players`.")
        self._hub.remove(peer, KICKED)
        return [f"Kicked {peer.player.name}."]

    async def ban(self, name: str) -> list[str]:
        """Keep a key out: a connected player's, or that of the only one with that name in the store."""
        peer = self._connected(name)
        keys = [peer.key] if peer else self._keys_elsewhere(name) or await self._stored_keys(name)
        if len(keys) != 1:
            raise RefusalError(f"{len(keys)} players are known as {name}. Ban them while they are connected.")
        self._hub.auth.bans[keys[0]] = name
        if peer is not None:
            self._hub.remove(peer, BANNED)
        return [f"Banned {name}.", *await self._store_bans({keys[0]: name})]

    async def unban(self, name: str) -> list[str]:
        """Lift every ban under a name."""
        bans = self._hub.auth.bans
        lifted = [key for key, banned in bans.items() if likeness(banned) == likeness(name)]
        if not lifted:
            raise RefusalError(
                f"Nobody called {name} is banned. These are: {', '.join(bans.values()) or 'none'}."
            )
        for key in lifted:
            del bans[key]
        return [f"Unbanned {name}.", *await self._store_bans(dict.fromkeys(lifted))]

    def _keys_elsewhere(self, name: str) -> list[bytes]:
        """Find the keys that other nodes list under a name."""
        people = (person for one in self._hub.house.cluster.bulletins for person in one.people)
        return [key for key, player in people if likeness(player.name) == likeness(name)]

    async def _stored_keys(self, name: str) -> list[bytes]:
        """Find the keys that the store has under a name."""
        if self._store_worker is None:
            return []
        from fruitflip_server.store.admin import keys_named

        return await self._store_worker.run(partial(keys_named, name=name)) or []

    async def _store_bans(self, changes: dict[bytes, str | None]) -> list[str]:
        """Store a change to the bans, and give a line that says so if that cannot be done."""
        if self._store_worker is not None:
            from fruitflip_server.store.admin import write_bans

            if await self._store_worker.run(partial(write_bans, changes=changes)):
                return []
        return ["That could not be stored, so it will not last."]

    async def say(self, text: str) -> list[str]:
        """Show a line to everyone."""
        if not 0 < len(printable(text)) <= MAX_REASON_LETTERS:
            raise RefusalError(f"A message has 1 to {MAX_REASON_LETTERS} characters.")
        for peer in self._hub.players.values():
            peer.send(Notice(printable(text)))
        return [f"Told {len(self._hub.players)} players."]

    async def backup(self, target: str) -> list[str]:
        """Copy the SQLite database to a new file, on another thread so that matches go on being stored."""
        file = None if self._store_worker is None else self._store_worker.database.file
        if file is None:
            raise RefusalError("This server has no SQLite file to copy. For PostgreSQL, use pg_dump.")
        from fruitflip_server.store.admin import back_up

        try:
            await asyncio.to_thread(back_up, file, Path(target))
        except OSError as error:
            raise RefusalError(
                f"The backup cannot be written to {target}: {cause(error)}. Name a new file."
            ) from None
        return [f"Backed up to {target}."]
