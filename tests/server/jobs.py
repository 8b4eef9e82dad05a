"""Jobs of any size for the core. Each is prepared, and gives the work that is to be counted or timed."""

from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import Browse, Join, StartRound, Visibility
from fruitflip_shared.protocol.party_commands import EndRound
from tests.server.bare import Bare
from tests.simulator.decks import words

FRUIT = MatchOptions("fruit")


def arrivals(request_of, name=None, seconds=2):
    def job(players):
        def work():
            bare = Bare()
            for number in range(players):
                bare.add(request_of(number), name)
            assert not bare.server.health.troubles(), "some were refused, and so did no work"
            bare.run(seconds)
            assert len(bare.server.clients.by_key) == players
            return bare

        return work

    return job


def party(members):
    def work():
        bare = Bare()
        host, *_ = [bare.add(Join(FRUIT, "PARTY", rounds=2)) for _ in range(members)]
        for number in (1, 2):
            bare.say(host, StartRound(number))
            bare.run(4)
            bare.say(host, EndRound(number))
            bare.run(7)
        assert len(bare.server.registry.parties["PARTY"].results) == members
        return bare

    return work


def deck(pairs):
    shared = words(pairs)

    def work():
        bare = Bare()
        bare.server.set_deck(shared)
        for _ in range(20):
            bare.add(Join(MatchOptions("table")))
        bare.run(1)
        return bare

    return work


# Each with its usual size.
JOBS = {
    "players in the lobby": (arrivals(lambda number: Browse()), 100),
    "players with one name": (arrivals(lambda number: Browse(), "Sam"), 100),
    "players who wait in public rooms": (
        arrivals(
            lambda number: (
                Join(FRUIT, visibility=Visibility.PUBLIC)
                if number % 2
                else Join(MatchOptions("fruit", 2, 5 + number // 2))
            )
        ),
        50,  # Ten times as many rooms are still let in at once.
    ),
    "players in quick matches": (arrivals(lambda number: Join(FRUIT), seconds=5), 100),
    "members of a party": (party, 6),
    "pairs in a deck": (deck, 50),
}
