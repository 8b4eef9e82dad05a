"""An evening for two: they say Ready, propose changes and play series in one room, through any trouble."""

from itertools import pairwise

from fruitflip_shared.protocol.client_messages import Join, Propose
from fruitflip_shared.protocol.server_messages import Finished, RoomState, Started
from tests.simulator.storm import LONGEST_RUN_SECONDS, any_options
from tests.simulator.troubles import add_player, any_upload, do_one_of, usual_troubles
from tests.simulator.world import Private

LONGEST_MATCH_SECONDS = 6
LENGTHS = (1, 3, 3, 3, 3, 5)


class Friend:
    """A player, and all that they have agreed to play."""

    def __init__(self, client):
        self.client, self.agreed = client, set()

    def act(self):
        """Mostly press the highlighted button; sometimes another, or propose a change."""
        random, room = self.client.world.random, self.client.session.state.room
        if room is None or not room.actions:
            return
        if "propose" in room.actions and random.random() < 0.2:
            self._propose(room)
        elif random.random() < 0.1:
            self._take(room, random.choice(room.actions))
        elif room.main_action:
            self._take(room, room.main_action)

    def _take(self, room, action):
        if action not in ("decline", "withdraw", "not-ready", "propose", "say", "stand-in"):
            settings = (room.proposal or room).settings
            self.agreed.add((settings.mode, settings.seconds, settings.gentle))
        self.client.do("take_action", action)

    def _propose(self, room):
        world, random = self.client.world, self.client.world.random
        options = any_options(random, LONGEST_MATCH_SECONDS)
        best_of = random.choice((room.best_of, room.best_of, random.choice(LENGTHS)))
        handicaps = random.choice(((2, 2), (0, 2), (2, 5), (7, 2)))
        self.agreed.add((options.mode, options.seconds, options.gentle))
        self.client.do("say", Propose(options, best_of, handicaps, random.random() < 0.3, any_upload(world)))


def play_evening(world):
    random = world.random
    world.private = Private({"Left", "Right"}, {"ROOM"}, has_only_private_rooms=True)
    request = Join(any_options(random, LONGEST_MATCH_SECONDS), "ROOM", best_of=random.choice(LENGTHS))
    friends = [Friend(add_player(world, name, request, says_ready=True)) for name in ("Left", "Right")]
    for _ in range(24):
        world.run(random.uniform(0, 2.5))
        for friend in random.sample(friends, random.choice((1, 2, 2))):
            friend.act()
        if random.random() < 0.08:
            do_one_of(world, usual_troubles(world, random.choice(world.clients)))
    world.run(2)
    world.until(lambda: not world.live_runners(), LONGEST_RUN_SECONDS)
    for friend in friends:
        _check_agreement(friend)
        _check_states(friend.client)
    _check_series(world)


def _check_agreement(friend):
    for started in friend.client.heard_of(Started):
        settings = started.settings
        assert (settings.mode, settings.seconds, settings.gentle) in friend.agreed, (
            "a match was not agreed to"
        )


def _check_states(client):
    for room in client.heard_of(RoomState):
        assert room.code == "ROOM", "a player had to leave the room"
        assert room.main_action in (None, *room.actions), "the main action is not listed"
        if room.waiting and None not in room.occupants and not room.proposal:
            assert room.is_ready != (room.main_action == "ready"), "a player could not say Ready"
        for each in filter(None, room.occupants):
            assert each.present or not each.ready, "a player who is away was ready"
    for finished in client.heard_of(Finished):
        is_decided = bool(finished.series) and max(finished.series.wins) > finished.series.best_of / 2
        assert bool(finished.conclusion.series_headline) == is_decided, "a series ended at the wrong time"


def _check_series(world):
    """Each result of a series follows from the one before, whatever was changed or lost in between."""
    results = [runner.ending.finished for runner in world.runners.values() if runner.ending.finished]
    for last, this in pairwise(results):
        if last.series and this.series and last.series.best_of == this.series.best_of:
            before = last.series.wins if last.series.winner is None else (0, 0)
            wins = tuple(won + (this.outcome.winner == seat) for seat, won in enumerate(before))
            assert this.series.wins == wins, "a series was miscounted"
