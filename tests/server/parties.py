"""A party whose host is a secret link, and its pupils."""

from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import Host, Join
from tests.simulator.world import World, bots_of

SECRET, OTHER_SECRET = b"a teacher's link", b"a stranger's one"
FRUIT = MatchOptions("fruit", 2, 5)
TABLE = MatchOptions("table", 2, 5, 12)


def hosted(pupils=2, rounds=2, options=FRUIT, world=None, secret=SECRET, deck=None):
    """Give the world, the host and the pupils."""
    world = world or World()
    host = world.add("Teacher", Host(secret, options, rounds, deck), is_guest=True)
    world.until(lambda: host.session.state.party)
    names = [f"Pupil {len(world.clients) + number}" for number in range(pupils)]
    members = [world.add(name, enter(host), bots=bots_of("hard")) for name in names]
    world.run(0.2)
    return world, host, *members


def enter(host):
    return Join(code=party_of(host).code)


def party_of(client):
    return client.session.state.party


def command(client, *messages):
    for message in messages:
        client.do("say", message)
    client.world.run(0.2)


def restart(world):
    world.run(1)
    world.crash()
    world.restart()
    world.until(lambda: all(client.is_connected for client in world.clients if client.is_running))
    world.run(0.2)
