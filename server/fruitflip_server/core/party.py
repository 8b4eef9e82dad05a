"""A party: everyone in it is paired, round after round, and the results make standings."""

from collections.abc import Callable
from dataclasses import dataclass, field

from fruitflip_server.core.clients import Client
from fruitflip_server.core.house import HOLD_TICKS, House, RefusalError
from fruitflip_server.core.match_runner import MatchRunner
from fruitflip_server.core.pairing import pair_up
from fruitflip_server.core.room import RESULT_TICKS, Room
from fruitflip_shared.bots.skill import Level
from fruitflip_shared.game.outcome import Ended
from fruitflip_shared.game.settings import Settings
from fruitflip_shared.names import Player, likeness, numbered
from fruitflip_shared.protocol.client_messages import Visibility
from fruitflip_shared.protocol.listings import MAX_PARTY, LiveMatch, PartyRow, PartyState, Vacancy

WIN_POINTS = 2
DRAW_POINTS = 1
BOT = b""  # Stands for the bot that takes the odd seat.
BOT_LEVEL = Level.MEDIUM


@dataclass(eq=False)
class Member:
    """Someone who is, or was, at the party. Whoever leaves keeps their line, and may come back to it."""

    player: Player
    """Unlike any other name in the standings."""
    peer: Client | None = None
    """The connection, while there is one."""
    watching: bool = False
    """Whether they sit the rounds out."""
    away_ticks: int = 0
    """How long the link has been down."""
    missed: tuple[MatchRunner, int] | None = None
    """A match that was cleared away while their link was down, and their seat in it."""
    opponents: list[bytes] = field(default_factory=list)
    """Of each round that they were paired in."""
    wins: int = 0
    """So far."""
    draws: int = 0
    """So far."""
    losses: int = 0
    """So far."""

    @property
    def merit(self) -> tuple[int, int]:
        """Points, and then wins."""
        return WIN_POINTS * self.wins + DRAW_POINTS * self.draws, self.wins


class Party:
    """Each match is played in a room of its own, a table, which is cleared a moment after its result."""

    def __init__(self, code: str, settings: Settings, rounds: int, door: Visibility, house: House) -> None:
        """Open with nobody in it."""
        self.code = code  # In capitals.
        self.settings = settings  # Of every match.
        self.rounds = rounds  # How many there will be.
        self.door = door  # How strangers find it, and its tables.
        self.round = 0  # How many have been started.
        self.members: dict[bytes, Member] = {}  # By key, in order of arrival.
        self.tables: list[Room] = []  # Of the round that is on.
        self.is_stale = False  # Whether the members have yet to be told of a change.
        self._house = house  # Shared with the rooms.

    def _here(self) -> dict[bytes, Member]:
        """Give the members who have not left."""
        return {key: one for key, one in self.members.items() if self._house.membership.get(key) is self}

    @property
    def host(self) -> Member | None:
        """The member who has been here for longest. So if the host leaves, the party goes on."""
        return next(iter(self._here().values()), None)

    def vacancy(self) -> Vacancy | None:
        """Describe the party, while it has a round to come."""
        host = self.host
        return (
            Vacancy(self.code, self.settings, host.player, self.rounds)
            if host and self.round < self.rounds and self.door is not Visibility.PRIVATE
            else None
        )

    def check_room_for(self, key: bytes) -> None:
        """Refuse a newcomer to a full party."""
        if key not in self.members and len(self.members) >= MAX_PARTY:
            raise RefusalError(f"The party {self.code} is full, at {MAX_PARTY}. Open another.")

    def enter(self, peer: Client, watching: bool | None = None) -> None:
        """Let in a newcomer, who plays from the next round, or someone who is back."""
        if peer.key not in self.members:
            names = {likeness(one.player.name) for one in self.members.values()}
            self.members[peer.key] = Member(
                Player(numbered(peer.player.name, names.__contains__), peer.player.is_bot)
            )
        member = self.members[peer.key]
        if self._house.membership.get(peer.key) is not self:  # Whoever comes back is the newest here.
            self.members[peer.key] = self.members.pop(peer.key)
        if member.missed is not None:
            (runner, seat), member.missed = member.missed, None
            runner.brief(peer, seat)
        member.peer, member.watching = peer, member.watching if watching is None else watching
        self._house.membership[peer.key], self.is_stale = self, True

    def drop(self, key: bytes) -> None:
        """The link is lost. The member is not paired until it is back."""
        member = self.members[key]
        member.peer, member.away_ticks, self.is_stale = None, 0, True

    def leave(self, key: bytes) -> None:
        """The member has gone. Their line stays if they have played."""
        self.drop(key)
        del self._house.membership[key]
        if not self.members[key].opponents:
            del self.members[key]

    def start_round(self, peer: Client, number: int, new_table: Callable[[], Room]) -> None:
        """Pair everyone who is here to play, if it is the host who asks and the round is due."""
        if (
            self.members[peer.key] is not self.host
            or self.tables
            or not self.round + 1 == number <= self.rounds
        ):
            return
        players = {key: one.peer for key, one in self._ranked() if one.peer is not None and not one.watching}
        if not players:
            raise RefusalError("Everyone here is only watching. Wait for a player, or play yourself.")
        self.round, self.is_stale = number, True
        for pair in pair_up([*players, *[BOT] * (len(players) % 2)], self._meetings):
            self.tables.append(table := new_table())
            for key, opponent in (pair, pair[::-1]):
                if key == BOT:
                    table.seat_bot(BOT_LEVEL)
                else:
                    self.members[key].opponents.append(opponent)
                    players[key].stop_watching()
                    table.sit(players[key])

    def _meetings(self, first: bytes, second: bytes) -> int:
        """Count the rounds in which a member has met another, or the bot."""
        return self.members[first].opponents.count(second)

    def _ranked(self) -> list[tuple[bytes, Member]]:
        """List the members, best first."""
        return sorted(self.members.items(), key=lambda item: item[1].merit, reverse=True)

    def tick(self) -> None:
        """Clear the tables whose results have been read, and give up on those who are long away."""
        for table in [table for table in self.tables if not table.is_live]:
            if table.idle_ticks >= RESULT_TICKS or table.is_deserted:
                self.clear_table(table)
        for key, member in self._here().items():
            member.away_ticks += member.peer is None
            if member.peer is None and member.away_ticks >= HOLD_TICKS and key not in self._house.seating:
                self.leave(key)

    def clear_table(self, table: Room) -> None:
        """Count a table's result, if it has one, and send its players back to the standings."""
        self.tables.remove(table)
        self._house.changed.add(self.code)
        self.is_stale = True
        runner = table.runner
        if (
            runner is not None
            and runner.finished is not None
            and runner.finished.outcome.ended is not Ended.VOID
        ):
            winner = runner.finished.outcome.winner
            for index, member in enumerate(self.members.get(seat.key) for seat in runner.seats):
                if member is not None:
                    member.wins += winner == index
                    member.draws += winner is None
                    member.losses += winner not in (index, None)
                    member.missed = (
                        (runner, index)
                        if member.peer is None and runner.seats[index] in table.taken
                        else None
                    )
        for seat in table.taken:
            if self._house.seating.get(seat.key) is table:
                table.leave(seat.key)

    def tell_members(self) -> None:
        """Send everyone the party as it stands."""
        host, self.is_stale = self.host, False
        self._house.changed.add(self.code)
        if host is None:
            return
        tables = tuple(
            LiveMatch(one.code, one.settings, one.runner.players) for one in self.tables if one.runner
        )
        common = (self.code, self.settings, self.rounds, self.round, host.player, self._rows(), tables)
        for key, member in self.members.items():
            if member.peer is not None:
                at_table = key in self._house.seating or member.peer.watched is not None
                member.peer.send(PartyState(*common, member.player, member.watching, at_table))

    def _rows(self) -> tuple[PartyRow, ...]:
        """Give the standings. Someone who has only ever watched is not in them."""
        ranked = [one for _, one in self._ranked() if one.opponents or not one.watching]
        merits = [one.merit for one in ranked]
        return tuple(
            PartyRow(
                one.player,
                merits.index(one.merit) + 1,
                one.merit[0],
                one.wins,
                one.draws,
                one.losses,
                bool(one.peer),
            )
            for one in ranked
        )
