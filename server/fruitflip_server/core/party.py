"""A party: a small tournament. Its members are paired round after round, and the results make standings."""

from collections.abc import Callable
from dataclasses import dataclass, field

from fruitflip_server.core.clients import Client
from fruitflip_server.core.errors import RefusalError
from fruitflip_server.core.match_runner import MatchRunner
from fruitflip_server.core.pairing import pair_up
from fruitflip_server.core.room import HOLD_TICKS, Room
from fruitflip_shared.errors import ErrorCode
from fruitflip_shared.game.outcome import Ended
from fruitflip_shared.game.settings import Settings
from fruitflip_shared.names import Player, likeness, numbered
from fruitflip_shared.protocol.client_messages import Visibility
from fruitflip_shared.protocol.listings import MAX_PARTY, LiveMatch, PartyRow, PartyState, Vacancy
from fruitflip_shared.ratings import rating_in

WIN_POINTS = 2
DRAW_POINTS = 1


@dataclass(eq=False)
class Member:
    """Someone who is, or was, at the party. Whoever leaves keeps their row, and may come back to it."""

    player: Player
    """Their name, which is unique in the standings."""
    has_left: bool = False
    """Whether they have gone, and not just lost their connection."""
    watching: bool = False
    """Whether they sit the rounds out."""
    opponents: list[bytes | None] = field(default_factory=list)
    """Their opponent in each round that they played; None for the bot."""
    wins: int = 0
    """Matches won."""
    draws: int = 0
    """Matches drawn."""
    losses: int = 0
    """Matches lost."""
    client: Client | None = None
    """The connection, while there is one."""
    away_ticks: int = 0
    """How long there has been none."""
    missed: tuple[MatchRunner, int] | None = None
    """A match that ended while they were disconnected, and their seat in it."""

    @property
    def merit(self) -> tuple[int, int]:
        """What members are ranked by: points, and then wins."""
        return WIN_POINTS * self.wins + DRAW_POINTS * self.draws, self.wins


@dataclass(eq=False)
class Party:
    """A party's members and standings. Each of its matches is played in a room of its own, a table.

    Only `RoomRegistry` adds and removes its members.
    """

    code: str
    """Its room code, in capitals."""
    settings: Settings
    """The settings of every match."""
    visibility: Visibility
    """Who can find it, and its tables."""
    rounds: int
    """How many rounds there will be."""
    round: int = 0
    """How many rounds have been started."""
    members: dict[bytes, Member] = field(default_factory=dict)
    """By key, in order of arrival."""
    tables: list[Room] = field(default_factory=list)
    """This round's rooms whose results are not counted yet."""
    _is_unsent: bool = False
    """Whether the members have yet to be told of a change."""

    @property
    def keys(self) -> list[bytes]:
        """The keys of the members who have not left, in order of arrival."""
        return [key for key, member in self.members.items() if not member.has_left]

    @property
    def host(self) -> Member | None:
        """The member who has been here for longest. So if the host leaves, the party goes on."""
        return next((member for member in self.members.values() if not member.has_left), None)

    def vacancy(self) -> Vacancy | None:
        """Give the party's row in the lobby, if it is public and has a round to come."""
        if self.host is None or self.round == self.rounds or self.visibility is Visibility.PRIVATE:
            return None
        return Vacancy(self.code, self.settings, self.host.player, self.rounds)

    def check_space_for(self, key: bytes) -> None:
        """Refuse a newcomer to a full party."""
        if key not in self.members and len(self.members) >= MAX_PARTY:
            raise RefusalError(ErrorCode.PARTY_FULL, self.code, MAX_PARTY)

    def add_member(self, client: Client) -> None:
        """Let in a newcomer, who plays from the next round, or someone who is back."""
        member = self.members.get(client.key)
        if member is None:
            names = {likeness(other.player.name) for other in self.members.values()}
            member = Member(Player(numbered(client.player.name, names.__contains__), client.player.is_bot))
        elif member.has_left:  # They go to the end of the order, and so are not the host again.
            del self.members[client.key]
        if member.missed is not None:
            runner, seat = member.missed
            runner.send_state(client, seat)
        member.client, member.has_left, member.missed = client, False, None
        self.members[client.key], self._is_unsent = member, True

    def set_watching(self, key: bytes, watching: bool) -> None:
        """Say whether a member sits out the coming rounds."""
        self.members[key].watching, self._is_unsent = watching, True

    def disconnect(self, key: bytes) -> None:
        """Keep the row of a member whose connection is lost. They are not paired until they are back."""
        member = self.members[key]
        member.client, member.away_ticks, self._is_unsent = None, 0, True

    def remove_member(self, key: bytes) -> None:
        """Let a member go. Their row stays if they have played."""
        self.disconnect(key)
        self.members[key].has_left = True
        if not self.members[key].opponents:
            del self.members[key]

    def tick(self) -> list[bytes]:
        """Count one more tick of absence, and list the members who have been away for too long."""
        away = {key: member for key, member in self.members.items() if not (member.client or member.has_left)}
        for member in away.values():
            member.away_ticks += 1
        return [key for key, member in away.items() if member.away_ticks >= HOLD_TICKS]

    def start_round(self, asker: bytes, number: int) -> list[tuple[Client | None, ...]]:
        """Pair everyone who is here to play, if the host asks for the round that is due. None is the bot."""
        if self.members[asker] is not self.host or self.tables or not self.round + 1 == number <= self.rounds:
            return []
        playing: dict[bytes | None, Client | None] = {
            key: member.client for key, member in self._ranked() if member.client and not member.watching
        }
        if not playing:
            raise RefusalError(ErrorCode.PARTY_HAS_NO_PLAYERS)
        pairs = pair_up([*playing, *[None] * (len(playing) % 2)], self._meetings)
        for key, opponent in (*pairs, *(pair[::-1] for pair in pairs)):
            if key is not None:
                self.members[key].opponents.append(opponent)
        self.round, self._is_unsent = number, True
        return [tuple(map(playing.get, pair)) for pair in pairs]

    def _meetings(self, first: bytes | None, second: bytes | None) -> int:
        """Count the rounds in which a member has met another, or the bot, which is always second."""
        assert first is not None
        return self.members[first].opponents.count(second)

    def _ranked(self) -> list[tuple[bytes, Member]]:
        """List the members, best first."""
        return sorted(self.members.items(), key=lambda item: item[1].merit, reverse=True)

    def add_table(self, table: Room) -> None:
        """Note a room in which one of this round's matches is played."""
        self.tables.append(table)

    def remove_table(self, table: Room) -> None:
        """Count a table's result, if it has one, and forget the table."""
        self.tables.remove(table)
        self._is_unsent, runner = True, table.runner
        if runner is None or runner.finished is None or runner.finished.outcome.ended is Ended.VOID:
            return
        winner = runner.finished.outcome.winner
        for number, seat in enumerate(runner.seats):
            if seat.key and (member := self.members.get(seat.key)):
                member.wins += winner == number
                member.draws += winner is None
                member.losses += winner not in (number, None)
                member.missed = (runner, number) if member.client is None and seat in table.seats else None

    def resend(self) -> None:
        """Have the state sent again, as when a member comes back from watching a table."""
        self._is_unsent = True

    def send_changes(self, is_in_room: Callable[[bytes], bool]) -> bool:
        """Send every member the party's state if it has changed, and tell whether it had."""
        has_changed, self._is_unsent = self._is_unsent, False
        if has_changed and (host := self.host):
            tables = tuple(
                LiveMatch(table.code, table.settings, table.runner.players)
                for table in self.tables
                if table.runner
            )
            common = (self.code, self.settings, self.rounds, self.round, host.player, self._rows(), tables)
            for key, member in self.members.items():
                if member.client is not None:
                    member.client.send(PartyState(*common, member.player, member.watching, is_in_room(key)))
        return has_changed

    def _rows(self) -> tuple[PartyRow, ...]:
        """Give the standings. Someone who has only ever watched is not in them."""
        ranked = [member for _, member in self._ranked() if member.opponents or not member.watching]
        merits = [member.merit for member in ranked]
        return tuple(_row(member, merits.index(member.merit) + 1, self.settings.mode) for member in ranked)


def _row(member: Member, rank: int, mode: str) -> PartyRow:
    """Give a member's row in the standings."""
    record = (member.wins, member.draws, member.losses)
    rating = rating_in(mode, member.client.ratings) if member.client else None
    return PartyRow(member.player, rank, member.merit[0], *record, member.client is not None, rating)
