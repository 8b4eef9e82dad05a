"""A storm at a party: its host uses every control, and its members come, go, sleep and try them too."""

from collections import Counter

from fruitflip_server.core.deck import PlayableDeck
from fruitflip_server.core.party.actions import host_actions
from fruitflip_shared.game.outcome import Ended
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol import party_commands as commands
from fruitflip_shared.protocol.client_messages import (
    Host,
    Join,
    LeaveMatch,
    SitOut,
    StandIn,
    StartRound,
    UseDeck,
    Watch,
)
from fruitflip_shared.protocol.listings import PartyAction, PartyState
from fruitflip_shared.protocol.party_commands import PartySwitch
from fruitflip_shared.protocol.party_reports import PartyReport
from fruitflip_shared.replay import read_replay
from tests.simulator.decks import words
from tests.simulator.pupils import Pupils
from tests.simulator.rounds import RoundWatcher
from tests.simulator.storm import LONGEST_RUN_SECONDS, any_options
from tests.simulator.troubles import add_player, any_sleep, any_upload, do_one_of, usual_troubles
from tests.simulator.world import Private

CODE = "PARTY"  # Of a party whose host is one of its members.
SECRET = b"a teacher's link"
SWITCHES = (PartySwitch.LOCKED, PartySwitch.PAUSED, PartySwitch.MADE_UP_NAMES)  # It is never listed.
SETTLE_SECONDS = 1  # For a command to reach every match, and the store.


def play_party(world):
    storm = PartyStorm(world)
    storm.command(StartRound(1))
    for _ in range(world.random.randint(6, 14)):
        storm.command() if world.random.random() < 0.45 else storm.make_trouble()
    storm.finish()


def play_lesson(world):
    """Bring trouble to each step of a lesson, which a host who commands at random seldom goes through."""
    storm = PartyStorm(world, MatchOptions(world.random.choice(("memory", "table", "turns")), 2, 5, 12))
    for _ in range(2):
        storm.command(UseDeck(world.upload(words(9))))
        for step in (commands.StudyRound, StartRound):
            storm.command(step(storm.party.round + 1))
            storm.make_trouble()
        storm.command(commands.EndRound(storm.party.round))
        world.until(lambda: not storm.party.live, LONGEST_RUN_SECONDS)
        for _ in range(2):
            world.run(SETTLE_SECONDS)
            storm.make_trouble()
    storm.finish()


class PartyStorm:
    """What the host has done, by which all that follows is judged."""

    def __init__(self, world, options=None):
        self.world, self.random = world, world.random
        self.has_outside_host = world.seed % 3 > 0
        self.host = world.deck_owner = add_player(world, "Host", self._opening_request(options))
        world.until(lambda: self.host.session.state.party)
        self.code, self.members = self.host.session.state.party.code, []
        world.private = Private({"Host"}, {self.code}, has_only_private_rooms=True)
        for _ in range(self.random.randint(2, 4)):
            self._add_member()
        world.until(lambda: all(client.session.state.party for client in world.clients))
        self.members_deck = world.upload(words(), "A member's")  # Which the party must never play with.
        self.removed = set()  # Keys.
        self.rounds = RoundWatcher(world, self.code)
        self.pupils = Pupils(world, self.members)

    def _opening_request(self, options):
        options, deck = options or any_options(self.random, 8), any_upload(self.world)
        if self.has_outside_host:
            return Host(SECRET, options, 2, deck)
        return Join(options, CODE, rounds=2, sits_out=self.random.random() < 0.5, deck=deck)

    @property
    def party(self):
        return self.world.server.registry.parties[self.code]

    def _add_member(self):
        name = f"Child {len(self.members) + 1}"
        self.world.private.names.add(name)
        self.members.append(add_player(self.world, name, Join(code=self.code)))
        return self.members[-1]

    def _add_device(self):
        if self.has_outside_host:
            self.host = add_player(self.world, "Host", Host(SECRET))

    def _any_command(self):
        party, random = self.party, self.random
        name = random.choice([member.player.name for member in party.members.values()] or ["Nobody"])
        switches = [commands.SetPartySwitch(switch, switch not in party.switches) for switch in SWITCHES]
        renaming = commands.RenameMember(name, f"Renamed {random.randint(1, 3)}")
        rounds = [StartRound(party.round + 1), commands.EndRound(party.round), commands.RestartParty()]
        rounds += [StartRound(party.round + 1), commands.ReplayRound(party.round), commands.EndParty()]
        lesson = [commands.StudyRound(party.round + 1), commands.EndCheck(party.round)]
        lesson += [commands.SetRounds(random.randint(1, 3))]
        return random.choice([*switches, *rounds, *lesson, renaming, commands.RemoveMember(name)])

    def command(self, message=None):
        """Have the host give a command, which arrives at once."""
        self.world.until(lambda: self.host.is_connected)
        party, message = self.party, message or self._any_command()
        members, restarts = set(party.members), party.restarts
        actions = host_actions(party, party.deck_or(PlayableDeck()))
        counted = self.rounds.rounds_by_match
        if message == commands.ReplayRound(party.round) and PartyAction.REPLAY_ROUND in actions:
            counted = {name: at for name, at in counted.items() if at != party.round}
        for member in self.members if isinstance(message, StartRound) else ():
            if self.random.random() < 0.3:
                any_sleep(member)
        self.host.say_at_once(message)
        self.removed |= members - party.members.keys()
        self.rounds.rounds_by_match = counted if party.restarts == restarts else {}
        self.rounds.note_tables(party)
        self.world.run(SETTLE_SECONDS)

    def make_trouble(self):
        """Let anything happen but a command of the host's, and see that what they have set still holds."""
        world, before, members = self.world, self._controls(), set(self.party.members)
        was_cut_short = self.party.is_cut_short
        rounds = self.party.round  # It goes back by itself after a round with only void matches.
        played = {runner.match_id: runner.catch_up().played for runner in world.live_runners()}
        do_one_of(world, self._troubles())
        world.run(self.random.uniform(SETTLE_SECONDS, 4))
        assert self._controls() == before, "the party changed without its host"
        assert self.party.round <= rounds and self.party.is_cut_short <= was_cut_short, (
            "the party changed without its host"
        )
        assert self.party.own_deck is None or self.party.own_deck.deck_id != self.members_deck, (
            "the party changed without its host"
        )
        assert not self.removed & self.party.members.keys(), "a removed member came back"
        if PartySwitch.LOCKED in self.party.switches:
            assert self.party.members.keys() <= members, "a newcomer got through the lock"
        for runner in world.live_runners() if PartySwitch.PAUSED in self.party.switches else ():
            assert runner.catch_up().played <= played.get(runner.match_id, 0), "a paused match went on"

    def _controls(self):
        party = self.party
        return party.owner, party.rounds, set(party.switches), party.restarts, party.is_ended, party.is_closed

    def _troubles(self):
        world, random = self.world, self.random
        members = [client for client in self.members if client.is_running] or [self._add_member()]
        member = random.choice(members)
        table = random.choice([self.code, *(table.code for table in self.party.match_rooms)])
        return usual_troubles(world, random.choice(world.clients)) | {
            self._add_member: 3,
            self._add_device: 1,
            lambda: member.do("say", random.choice([commands.CloseParty(), UseDeck(self.members_deck)])): 2,
            lambda: member.do("say", LeaveMatch()): 1,
            lambda: member.do("say", self._any_command()): 6,
            lambda: [client.do("ask", Join(code=self.code)) for client in members]: 4,
            lambda: member.do("ask", Watch(table)): 2,
            lambda: member.do("say", SitOut(random.random() < 0.5)): 1,
            lambda: member.do("say", StandIn("easy")): 2,
            member.crash: 0.5,
            member.quit: 0.5,
        }

    def finish(self):
        """Let the round end, and compare what the host sees with the matches that were played."""
        world, state = self.world, self.host.session.state
        self.command(commands.SetPartySwitch(PartySwitch.PAUSED, False))
        world.until(lambda: not self.party.live, LONGEST_RUN_SECONDS)
        world.until(lambda: self.host.is_connected and state.online)
        self.command(commands.EndCheck(self.party.round))  # So that the report stops changing.
        world.run(2 * SETTLE_SECONDS)
        for row in state.party.rows:
            if key := self.party.roster.key_of(row.player.name):
                self._check_row(row, key)
        names = [row.player.name for row in state.party.rows]
        assert len(set(names)) == len(names), "two members have one name"
        if PartySwitch.MADE_UP_NAMES in self.party.switches:
            assert not any(name.startswith("Child") for name in names), "a real name is shown"
        for member in self.members:
            told = (
                state.in_control or state.report or state.deck_name for state in member.heard_of(PartyState)
            )
            assert not (member.heard_of(PartyReport) or any(told)), "a member was sent the host's report"
        self._check_report(state.party)
        self.pupils.check(self.host, self.world.reports.get(self.party.report_id))
        self.command(commands.CloseParty())

    def _check_report(self, party):
        """Once the store is well, it has a report that says what the standings say."""
        world = self.world
        world.until(
            lambda: not (world.server.persistence.reports.unanswered or world.server.persistence.is_behind)
        )
        report = world.reports.get(self.party.report_id)
        stored = (
            {member.player: member.record for member in report.members if any(member.record)}
            if report
            else {}
        )
        shown = {row.player: (row.wins, row.draws, row.losses) for row in party.rows}
        assert stored == {player: record for player, record in shown.items() if any(record)}, (
            "the report is wrong"
        )

    def _check_row(self, row, key):
        """The standings say exactly what the replays say, also of a match that the host stopped."""
        played = Counter()
        runners = map(self.world.runners.get, self.rounds.rounds_by_match)
        for runner in (runner for runner in runners if runner.ending.finished):  # The others were called off.
            for number in (number for number, seat in enumerate(runner.seats) if seat.key == key):
                outcome = read_replay(runner.ending.finished.replay).outcome
                verdict = {number: "wins", None: "draws"}.get(outcome.winner, "losses")
                played["void" if outcome.ended is Ended.VOID else verdict] += 1
        record = (played["wins"], played["draws"], played["losses"])
        assert (row.wins, row.draws, row.losses) == record, "a row does not follow from its matches"
