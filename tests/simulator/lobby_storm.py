"""A storm in the lobby: players challenge each other, accept, decline, cancel and turn challenges off."""

from fruitflip_shared.protocol.client_messages import (
    AllowChallenges,
    AnswerChallenge,
    Browse,
    ChallengePlayer,
)
from tests.simulator.storm import LONGEST_RUN_SECONDS, any_options
from tests.simulator.troubles import add_player, do_one_of, usual_troubles

NAMES = ("Ann", "Bo", "Cy", "Di")
SETTLE_SECONDS = 1  # For a message to go there and back.


def play_lobby(world):
    storm = LobbyStorm(world)
    for _ in range(world.random.randint(8, 20)):
        storm.step()
    world.until(lambda: not world.live_runners(), LONGEST_RUN_SECONDS)
    storm.check_matches()


class LobbyStorm:
    """What the players have agreed to, by which every match is judged."""

    def __init__(self, world):
        self.world, self.random = world, world.random
        self.players = {name: add_player(world, name, Browse()) for name in NAMES}
        world.until(lambda: all(client.session.state.lobby for client in world.clients))
        self.accepted = []  # For each acceptance, its two names and the settings that were on screen.

    def step(self):
        world, random, client = self.world, self.random, self.random.choice(self.world.clients)
        actions = {
            lambda: self._challenge(client, random.choice(NAMES)): 30,
            self._answer: 10,
            lambda: client.do("say", AnswerChallenge(random.randint(1, 5), False)): 3,
            lambda: self._turn_off(client): 3,
            lambda: [each.do("ask", Browse()) for each in world.clients]: 5,
        }
        do_one_of(world, usual_troubles(world, client) | actions)
        world.run(random.uniform(0, 2))

    def _challenge(self, client, name):
        client.do("say", ChallengePlayer(name, any_options(self.random, 8)))
        if self.random.random() < 0.5:
            self.world.run(SETTLE_SECONDS)
            self._answer()

    def _answer(self):
        """Accept or decline an offer that is on someone's screen. One who is declined tries again at once."""
        offered = [client for client in self.world.clients if client.session.state.offers.received]
        for client in offered[:1]:
            offer, name = client.session.state.offers.received, client.identity.name
            if self.random.random() < 0.6:
                self.accepted.append(({name, offer.player.name}, offer.settings))
                client.do("say", AnswerChallenge(offer.number, True))
            elif self._is_open(offer.number) and client.is_connected:
                client.say_at_once(AnswerChallenge(offer.number, False))
                assert not self._can_challenge(self.players[offer.player.name], client), (
                    "a player was pestered"
                )

    def _turn_off(self, client):
        """Turn challenges off for a moment, in which everyone tries one."""
        if client.is_connected:
            client.say_at_once(AllowChallenges(False))
            assert not any(self._can_challenge(other, client) for other in self.world.clients), (
                "a player who takes no challenges got one"
            )
            self.world.run(SETTLE_SECONDS)
            client.do("say", AllowChallenges(True))

    def _is_open(self, number):
        return any(each.number == number for each in self.world.server.dispatcher.challenges.sent.values())

    def _can_challenge(self, sender, receiver):
        before = set(self.world.server.dispatcher.challenges.sent)
        sender.say_at_once(ChallengePlayer(receiver.identity.name, any_options(self.random, 8)))
        return bool(self.world.server.dispatcher.challenges.sent.keys() - before)

    def check_matches(self):
        for runner in self.world.runners.values():
            agreed = ({player.name for player in runner.players}, runner.match.settings)
            assert agreed in self.accepted, "a match began that was not agreed to"
            if runner.ending.replay is not None:  # One that was called off may start again.
                self.accepted.remove(agreed)
