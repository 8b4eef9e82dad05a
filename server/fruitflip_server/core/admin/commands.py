"""Admin commands. Like everything in the core, each is an event, and its reply is an effect."""

from collections.abc import Callable

from fruitflip_server.core.clients.connections import broadcast
from fruitflip_server.core.effects import AdminReply, StoreJob
from fruitflip_server.core.parts import CoreParts
from fruitflip_shared.errors import ErrorCode
from fruitflip_shared.names import likeness
from fruitflip_shared.protocol.server_messages import MAX_REASON_LETTERS, Notice
from fruitflip_shared.text.printable import printable

STORE_FAILED = "The database failed, or did not answer in time. See the server's log, and try again."


class FindKeys(StoreJob, frozen=True):
    """Find the people who have a name, or had it at a party. It is answered with their keys."""

    command: int
    """The number of the ban command that asks."""
    name: str
    """The name, exactly as stored."""
    is_interactive = True


class SaveBans(StoreJob, frozen=True):
    """Store a change to the bans. It is answered with True."""

    reply: AdminReply
    """The reply to give once the store has answered."""
    changes: dict[bytes, str | None]
    """For each key, the name that it is banned under, or None to lift its ban."""
    is_interactive = True


class Admin:
    """Carries out admin commands. Each takes a number and an argument, and gives a reply or a store job."""

    def __init__(self, parts: CoreParts) -> None:
        """Create the handler of admin commands."""
        self._parts = parts  # The rest of the core.

    def run(self, command: int, verb: str, argument: str) -> None:
        """Carry out one command."""
        verbs: dict[str, Callable[[int, str], AdminReply | StoreJob]] = {
            "players": self._players,
            "rooms": self._rooms,
            "kick": self._kick,
            "ban": self._ban,
            "unban": self._unban,
            "say": self._say,
        }
        unknown = AdminReply(command, False, [f"This server has no command {verb}. Update it."])
        self._go_on(verbs[verb](command, argument) if verb in verbs else unknown)

    def _go_on(self, step: AdminReply | StoreJob) -> None:
        """Give a command's reply, or ask the store what it needs."""
        if isinstance(step, StoreJob):
            self._parts.context.store.submit(step)
        else:
            self._parts.context.outbox.append(step)

    def answered(self, job: FindKeys | SaveBans, answer: object) -> None:
        """Go on with a command that waited for the store."""
        if isinstance(job, SaveBans):
            # Repeated, since an earlier checkpoint may have read the old bans.
            self._change_bans(job.changes)
            doubt = (
                "may" if self._parts.context.has_store else "will"
            )  # A late store may still write the change.
            warning = [] if answer else [f"That could not be stored, so it {doubt} not last."]
            self._go_on(job.reply._replace(lines=job.reply.lines + warning))
        elif isinstance(answer, list):
            self._go_on(self._ban_keys(job.command, job.name, answer))
        else:
            self._go_on(AdminReply(job.command, False, [STORE_FAILED]))

    def _players(self, command: int, _: str) -> AdminReply:
        """List who is connected: name, address and room, separated by tabs."""
        lines = []
        for key, client in self._parts.clients.by_key.items():
            location = self._parts.registry.location(key)
            held = location.room or location.party
            lines.append(f"{client.player.name}\t{client.origin.address}\t{held.code if held else '-'}")
        return AdminReply(command, True, lines)

    def _rooms(self, command: int, _: str) -> AdminReply:
        """List the rooms and parties: code, mode, state and players, separated by tabs."""
        lines = []
        for room in self._parts.registry.rooms.values():
            names = ", ".join(seat.player.name for seat in room.seating.taken)
            lines.append(f"{room.code}\t{room.settings.mode}\t{'live' if room.is_live else 'idle'}\t{names}")
        for party in self._parts.registry.parties.values():
            names = ", ".join(member.player.name for member in party.roster.listed().values())
            lines.append(f"{party.code}\t{party.settings.mode}\tparty {party.round}/{party.rounds}\t{names}")
        return AdminReply(command, True, lines)

    def _kick(self, command: int, name: str) -> AdminReply:
        """Remove a player, who may come back."""
        client = self._parts.auth.connected_as(name)
        if client is None:
            why = f"Nobody called {name} is connected. See `fruitflip-server admin players`."
            return AdminReply(command, False, [why])
        self._parts.auth.kick(client, ErrorCode.KICKED)
        return AdminReply(command, True, [f"Kicked {client.player.name}."])

    def _ban(self, command: int, name: str) -> AdminReply | StoreJob:
        """Ban a player by name. If nobody of that name is connected or at a party, search the store."""
        if client := self._parts.auth.connected_as(name):
            return self._ban_keys(command, name, [client.key])
        parties = self._parts.registry.parties.values()
        members = {key for party in parties if (key := party.roster.key_of(name))}
        others = (row for node in self._parts.lobby.other_nodes for row in node.people)
        keys = list(members | {key for key, player in others if likeness(player.name) == likeness(name)})
        return self._ban_keys(command, name, keys) if keys else FindKeys(command, name)

    def _ban_keys(self, command: int, name: str, keys: list[bytes]) -> AdminReply | StoreJob:
        """Ban the key that has a name. Refuse if no key or several keys have the name."""
        if len(keys) != 1:
            why = f"{len(keys)} players are known as {name}. Ban them while they are connected."
            return AdminReply(command, False, [why])
        return self._save_bans(AdminReply(command, True, [f"Banned {name}."]), {keys[0]: name})

    def _unban(self, command: int, name: str) -> AdminReply | StoreJob:
        """Lift every ban under a name."""
        bans = self._parts.auth.bans
        lifted = [key for key, banned in bans.items() if likeness(banned) == likeness(name)]
        if not lifted:
            why = f"Nobody called {name} is banned. These are: {', '.join(bans.values()) or 'none'}."
            return AdminReply(command, False, [why])
        return self._save_bans(AdminReply(command, True, [f"Unbanned {name}."]), dict.fromkeys(lifted))

    def _save_bans(self, reply: AdminReply, changes: dict[bytes, str | None]) -> SaveBans:
        """Change the bans at once, and give the job that stores the change."""
        self._change_bans(changes)
        return SaveBans(reply, changes)

    def _change_bans(self, changes: dict[bytes, str | None]) -> None:
        """Ban each key under its name, or with None lift its ban."""
        bans = self._parts.auth.bans | changes
        self._parts.auth.set_bans({key: name for key, name in bans.items() if name is not None})

    def _say(self, command: int, text: str) -> AdminReply:
        """Show a line to everyone."""
        if not 0 < len(printable(text)) <= MAX_REASON_LETTERS:
            return AdminReply(command, False, [f"A message has 1 to {MAX_REASON_LETTERS} characters."])
        players = self._parts.clients.by_key.values()
        broadcast(self._parts.context.outbox, players, Notice(printable(text)))
        return AdminReply(command, True, [f"Told {len(players)} players."])
