"""Two sessions and the core, joined with no sockets, for tests to play by hand."""

from fruitflip_shared.game.inputs import CLICKS
from fruitflip_shared.game.prediction import FieldAim
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import Join
from fruitflip_shared.protocol.codec import read_server_message
from tests.simulator.network import Conditions
from tests.simulator.world import World


def in_countdown(mode="medley", pings=(10, 10), seconds=None, seed=0, database=None):
    """Give a world and its two clients, in seat order, during the opening countdown."""
    world = World(seed, database)
    for name, ping in zip(("Ann", "Bo"), pings, strict=True):
        client = world.add(name, Join(MatchOptions(mode, 2, seconds)), Conditions(ping))
        world.until(lambda client=client: client.session.state.room)
    world.until(lambda: all(client.session.state.match for client in world.clients))
    return world, *world.clients


def duel(*arguments, **options):
    """The same, once both screens show play."""
    world, ann, bo = in_countdown(*arguments, **options)
    until_playing(world)
    return world, ann, bo


def until_playing(world):
    running = [client for client in world.clients if client.is_running]
    world.until(
        lambda: all(
            client.session.state.online and client.session.state.match and client.prediction().playing
            for client in running
        )
    )


def until_results(world, *clients):
    world.until(lambda: all(client.results for client in clients or world.clients), seconds=200)
    return [client.results[-1].replay.outcome for client in clients or world.clients]


def hit(client, kind=0):
    """Click the middle of a fruit as this client's screen has it."""
    fruit = client.prediction().fruits()[kind]
    return client.click(FieldAim(fruit.x, fruit.y))


def clicks_logged(world):
    return [(tick, logged.seat, logged.target) for tick, logged in world.match.inputs if logged.act in CLICKS]


def heard(client, kind):
    return [message for message in map(read_server_message, client.heard) if isinstance(message, kind)]


def arrive(world, *requests, name="Player", **options):
    """Add a client for each request, one after another."""
    clients = []
    for request in requests:
        clients.append(world.add(name, request, **options))
        world.run(0.3)
    return clients
