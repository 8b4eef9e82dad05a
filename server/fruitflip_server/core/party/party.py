"""A party: a small tournament. Its members are paired round after round, and the results make standings."""

from dataclasses import dataclass, field
from hashlib import blake2b

from fruitflip_server.core.clients.connections import Client
from fruitflip_server.core.deck import PlayableDeck
from fruitflip_server.core.lesson.lesson import Lesson
from fruitflip_server.core.limits import PARTY_UPDATES, TokenBucket
from fruitflip_server.core.party.missed_pairs import PairCounts
from fruitflip_server.core.party.roster import Roster
from fruitflip_server.core.party.round import Round
from fruitflip_server.core.party.standings import (
    FORGOTTEN,
    MatchResult,
    Member,
    Merit,
    merits,
    ranks,
)
from fruitflip_server.core.room.room import Room
from fruitflip_shared.game.settings import Settings
from fruitflip_shared.game.ticks import ticks_in
from fruitflip_shared.names import Player
from fruitflip_shared.protocol.client_messages import Visibility
from fruitflip_shared.protocol.constants import LONG_ABSENCE_SECONDS
from fruitflip_shared.protocol.library import ITEM_ID_BYTES
from fruitflip_shared.protocol.listings import Vacancy
from fruitflip_shared.protocol.party_commands import PartySwitch
from fruitflip_shared.protocol.party_reports import (
    PartyReport,
    StopReason,
)

OWNER_HOLD_TICKS = ticks_in(LONG_ABSENCE_SECONDS)  # How long a pause, or a closed party, outlasts its host.
PARTY_ID_BYTES = 8
UNATTENDED_SECONDS = 2 * 60 * 60  # How long a party waits for its host before it closes.
UNATTENDED_TICKS = ticks_in(UNATTENDED_SECONDS)
EMPTY_DECK = PlayableDeck()
NAMELESS_HOST = Player("Host", is_bot=False)


@dataclass(eq=False)
class Party:
    """A party's members and standings. Each of its matches is played in a room of its own, a match room."""

    code: str
    """The party's code, in capitals."""
    settings: Settings
    """The settings of every match."""
    rounds: int
    """How many rounds there will be."""
    owner: bytes
    """The key of the host, who opened the party. Only their commands are obeyed."""
    round: int = 0
    """How many rounds have been started."""
    roster: Roster = field(init=False)
    """The members."""
    live: Round | None = None
    """The latest round, until it is over."""
    switches: set[PartySwitch] = field(default_factory=set)
    """The switches that the host has turned on."""
    is_cut_short: bool = False
    """Whether the host has ended the latest round early."""
    restarts: int = 0
    """How often the party has been started again."""
    results: list[MatchResult] = field(default_factory=list)
    """Every match that has been counted."""
    pairs: PairCounts = field(default_factory=dict)
    """How each pair of cards was played in the counted matches."""
    earlier_pairs: PairCounts = field(default_factory=dict)
    """The same counts as the latest round began, for playing that round again."""
    own_deck: PlayableDeck | None = None
    """The deck that the host has uploaded for the party."""
    lesson: Lesson = field(default_factory=Lesson)
    """The pairs of each round, and the members' answers."""
    has_outside_host: bool = False
    """Whether the party was opened with `Host`. Otherwise its host joined it, as its first member."""
    can_replay: bool = False
    """Whether `earlier_pairs` is known for the latest round. Only that round can be played again."""
    is_replayed: bool = False
    """Whether the live round is being stopped, so that it can be played again."""
    is_ended: bool = False
    """Whether the host has ended the party, so that no more rounds are played."""
    is_closed: bool = False
    """Whether the host has left for good. The party stays only for its members to see the podium."""
    is_host_away: bool = False
    """Whether nobody who could run the party is connected, as the members were last told."""
    unattended_ticks: int = 0
    """How long the host has had no connection of any kind."""
    is_unsaved: bool = False
    """Whether the store is failing, as the members were last told."""
    party_id: str = ""
    """Tells the party apart from others that had its code. It is random."""
    _last_report: tuple[Client, PartyReport] | None = None
    """The report that was sent last to a host who is a member, and the connection that it was sent on."""
    _is_unsent: bool = False
    """Whether the members have yet to be told of a change."""
    _update_limit: TokenBucket = field(default_factory=lambda: TokenBucket(PARTY_UPDATES, 0))
    """Limits how often the state is sent, so that one member cannot flood the others."""

    def __post_init__(self) -> None:
        """Begin with no members."""
        self.roster = Roster(self.owner, self.resend, self._forget)

    @property
    def members(self) -> dict[bytes, Member]:
        """The members by key, in order of arrival."""
        return self.roster.members

    @property
    def match_rooms(self) -> list[Room]:
        """This round's rooms whose results are not counted yet."""
        return list(self.live.tables) if self.live else []

    @property
    def keys(self) -> list[bytes]:
        """The keys of the members who have not left, in order of arrival."""
        return [key for key, member in self.members.items() if not member.has_left]

    @property
    def host(self) -> Player:
        """The host, as the members see them."""
        member = None if self.has_outside_host else self.members.get(self.owner)
        return NAMELESS_HOST if member is None else member.player

    @property
    def report_id(self) -> str:
        """The id of the party's report. Each time that the party is started again, it gets a new report."""
        return blake2b(
            f"{self.code} {self.party_id} {self.restarts}".encode(), digest_size=ITEM_ID_BYTES
        ).hexdigest()

    @property
    def visibility(self) -> Visibility:
        """Who can find the party. Its match rooms are always private."""
        return Visibility.PUBLIC if PartySwitch.LISTED in self.switches else Visibility.PRIVATE

    @property
    def has_rounds_to_come(self) -> bool:
        """Whether another round is still to be started."""
        return self.round < self.rounds and not self.is_ended

    @property
    def is_over(self) -> bool:
        """Whether the last round has been played, or the host has ended the party."""
        return not (self.has_rounds_to_come or self.live)

    @property
    def takes_players(self) -> bool:
        """Whether a newcomer would be let in, and would have a round to play."""
        is_open = self.live is not None and self.live.is_first_half and not self.is_cut_short
        return (self.has_rounds_to_come or is_open) and PartySwitch.LOCKED not in self.switches

    @property
    def should_close(self) -> bool:
        """Whether nobody needs the party any more, or its host has been away for too long."""
        waits_for_host = self.has_outside_host and not self.is_closed
        is_deserted = not (waits_for_host or self.keys)
        patience = OWNER_HOLD_TICKS if self.is_closed else UNATTENDED_TICKS
        return not self.live and (is_deserted or self.unattended_ticks > patience)

    @property
    def is_abandoned(self) -> bool:
        """Whether it is only kept for members who are away. A party that waits for its host's link is not."""
        is_kept = self.live or not self.unattended_ticks or (self.has_outside_host and not self.is_closed)
        return not (is_kept or any(member.client for member in self.members.values()))

    @property
    def is_reporting(self) -> bool:
        """Whether the report may be stored again. A closed party still adds its last results and answers."""
        return not self.is_closed or bool(self.live or self.lesson.pupils)

    @property
    def has_lost_host(self) -> bool:
        """Whether the host has left, or has been away for so long that matches should not stay paused."""
        return self.unattended_ticks > OWNER_HOLD_TICKS or not (
            self.has_outside_host or self.owner in self.keys
        )

    def deck_or(self, default: PlayableDeck) -> PlayableDeck:
        """Give the deck of the next round, given the server's own. It is empty in a mode with no cards."""
        return self.own_deck or (default if self.settings.cards else EMPTY_DECK)

    def latecomers(self) -> dict[bytes, Member]:
        """Give the members, here or away, who have no match in the live round yet and may still get one."""
        if (live := self.live) is None or self.is_cut_short or not live.ticks_left:
            return {}
        return {key: member for key, member in self.roster.entrants().items() if live.may_join(key)}

    def merits(self) -> dict[bytes, Merit]:
        """Put the members who play in the order of the standings."""
        return merits(self.players(), self.results, self.settings.mode)

    def ranks(self) -> dict[bytes, int]:
        """Rank the members who play, best first."""
        return ranks(self.merits())

    def players(self) -> dict[bytes, Member]:
        """Give the members who have played, or are going to."""
        latecomers = self.latecomers()
        return {
            key: member
            for key, member in self.roster.listed().items()
            if member.opponents or key in latecomers or (self.has_rounds_to_come and not member.watching)
        }

    def watchers(self) -> list[Member]:
        """List the members, other than the owner, who only watch."""
        players, listed = self.players(), self.roster.listed()
        return [member for key, member in listed.items() if key != self.owner and key not in players]

    def vacancy(self) -> Vacancy | None:
        """Give the party's row in the lobby, if it is listed, unlocked, and has a round to come."""
        is_open = self.visibility is Visibility.PUBLIC and self.takes_players
        return Vacancy(self.code, self.settings, self.host, self.rounds) if is_open else None

    def set_switch(self, switch: PartySwitch, is_on: bool) -> None:
        """Turn a switch on or off."""
        if is_on != (switch in self.switches):
            self.switches ^= {switch}
            if switch is PartySwitch.MADE_UP_NAMES:
                self.roster.use_nicknames(is_on)
            self.resend()

    def set_unsaved(self, is_unsaved: bool) -> None:
        """Note whether the store is failing."""
        if is_unsaved != self.is_unsaved:
            self.is_unsaved = is_unsaved
            self.resend()

    def note_host(self, is_connected: bool, has_controls: bool) -> None:
        """Note, on each tick, whether the host is connected, and whether they could run the party."""
        self.unattended_ticks = 0 if is_connected else self.unattended_ticks + 1
        if self.is_host_away == has_controls:
            self.is_host_away = not has_controls
            self.resend()

    def use_deck(self, deck: PlayableDeck | None) -> None:
        """Play with another deck from the next round on. A party with its own deck is private."""
        self.own_deck = deck if self.settings.cards else None
        if self.own_deck is not None:
            self.switches.discard(PartySwitch.LISTED)
        self.resend()

    def _forget(self, key: bytes) -> None:
        """Take a member whose row has been deleted out of the results and the lesson."""
        self.lesson.pupils.pop(key, None)
        self.results = [self.without_strangers(result) for result in self.results]

    def without_strangers(self, result: MatchResult) -> MatchResult:
        """Take the keys of those who are no longer members out of a result."""
        keys = tuple(key if key is None or key in self.members else FORGOTTEN for key in result.keys)
        return result._replace(keys=keys)

    def start_round(self) -> Round:
        """Begin the next round, with no table yet."""
        for key, rank in self.ranks().items():
            self.members[key].last_rank = rank if self.members[key].opponents else None
        self.round, self.is_cut_short, self.live = self.round + 1, False, Round(self.settings)
        self.earlier_pairs, self.can_replay = dict(self.pairs), True
        self.resend()
        return self.live

    def has_counted_match(self) -> bool:
        """Tell whether the latest round has a result that is not void."""
        return any(
            result.round == self.round and result.stop is not StopReason.VOID for result in self.results
        )

    def set_rounds(self, rounds: int) -> None:
        """Change how many rounds there are, to no fewer than have been started."""
        self.rounds = max(rounds, self.round)
        self.lesson.is_studying &= self.has_rounds_to_come
        self.resend()

    def cut_short(self) -> None:
        """Note that the host has ended the round."""
        self.is_cut_short = True
        self.resend()

    def end(self) -> None:
        """Play no more rounds, and stop any round, study or check."""
        self.lesson.stop()
        self.is_ended, self.is_cut_short = True, self.is_cut_short or bool(self.live)
        self.resend()

    def close(self) -> None:
        """End the party, and part it from its host."""
        self.end()
        self.is_closed = True

    def restart(self) -> None:
        """Clear the standings, so that the same members can play every round again."""
        for member in self.members.values():
            member.start_again()
        self.round, self.restarts, self.is_cut_short = 0, self.restarts + 1, False
        self.results, self.pairs, self.is_ended, self.lesson = [], {}, False, Lesson()
        self.resend()

    def resend(self) -> None:
        """Note that the members need to be sent the party's state again."""
        self._is_unsent = True

    def send_report(self, client: Client, report: PartyReport) -> None:
        """Send the owner a report, unless they have the same report already."""
        if (client, report) != self._last_report:
            self._last_report = (client, report)
            client.send(report)

    def take_change(self, now: int) -> bool:
        """Tell whether the state is to be sent now. If so, it counts as sent."""
        is_due = self._is_unsent and self._update_limit.take(now)
        self._is_unsent &= not is_due
        return is_due
