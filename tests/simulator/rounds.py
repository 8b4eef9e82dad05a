"""Watching a party's rounds with a clock of one's own: who must get a match, and when each round must end."""

from fruitflip_shared.protocol.party_commands import PartySwitch

STEP_SECONDS = 0.1
COUNTDOWN_SECONDS = 3
SPARE_SECONDS = 35  # From the end of a table that nothing has stopped, until the deadline.
RESTART_SECONDS = 18 + 5  # The clock stands still after a restart, and is stored only now and then.


class RoundWatcher:
    """Looks at a party ten times a second."""

    def __init__(self, world, code):
        self.world, self.code = world, code
        self.rounds_by_match = {}  # The round of each match that should count, by its id.
        self._live, self._crashes = None, 0
        self._begin()
        self._look()

    def _begin(self):
        self._began_at, self._allowance, self._was_paused = self.world.now, 0, False
        self._earlier = set(self.rounds_by_match)
        self._in_time = {}  # The connections that members had in the first half, and have had ever since.
        self.is_cut_short = False

    def _look(self):
        world = self.world
        world.scheduler.at(world.now + STEP_SECONDS, self._look)
        party = world.server.registry.parties.get(self.code)
        if not world.is_up or party is None:
            self._allowance += STEP_SECONDS
            return
        if world.crashes != self._crashes:
            self._live, self._crashes, self._in_time = party.live, world.crashes, {}
            self._allowance += RESTART_SECONDS
        self.note_tables(party)
        if party.live is not None:
            self._check_deadline(party)

    def note_tables(self, party):
        """Note the round's end or beginning, its tables, and who is there to play."""
        entrants = {key: member.client for key, member in party.members.items() if not member.watching}
        self._in_time = {key: each for key, each in self._in_time.items() if entrants.get(key) is each}
        if party.live is not self._live:
            self._check_everyone_played()
            self._begin()
            self._live = party.live
        if party.live is None:
            return
        self.is_cut_short |= party.is_cut_short
        if (
            self.world.now - self._began_at
            < COUNTDOWN_SECONDS + party.settings.seconds / 2 - 2 * STEP_SECONDS
        ):
            self._in_time |= {key: client for key, client in entrants.items() if client}
        for table in () if party.is_replayed else party.match_rooms:
            if table.runner is not None:
                self.rounds_by_match[table.runner.match_id] = party.round

    def _check_everyone_played(self):
        runners = map(self.world.runners.get, self.rounds_by_match.keys() - self._earlier)
        played = {seat.key for runner in runners if runner.ending.replay for seat in runner.seats}
        assert self.is_cut_short or self._in_time.keys() <= played, "a member who came in time had no match"

    def _check_deadline(self, party):
        is_paused = PartySwitch.PAUSED in party.switches
        self._allowance += STEP_SECONDS * is_paused + COUNTDOWN_SECONDS * (is_paused > self._was_paused)
        self._was_paused = is_paused
        deadline = COUNTDOWN_SECONDS + party.settings.seconds + SPARE_SECONDS + self._allowance
        is_playing = any(table.runner and not table.runner.ending.replay for table in party.match_rooms)
        is_overdue = self.world.now - self._began_at > deadline + 1
        assert not (is_overdue and (is_playing or not party.match_rooms)), "a round outlasted its deadline"
