"""Two friends in one room, whose clients say Ready and answer proposals."""

from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import Join, Propose
from fruitflip_shared.text.sentence import worded
from tests.server.duels import arrive, hit, until_playing
from tests.simulator.world import World

FRUIT = MatchOptions("fruit", 2, 5)
TABLE = MatchOptions("table", 2, 5)


def friends(options=FRUIT, database=None, **asked):
    """Give a world, the player who opened a room, and their guest."""
    world = World(database=database)
    [ann] = arrive(world, Join(options, "ROOM", **asked), name="Ann", says_ready=True)
    [bo] = arrive(world, Join(code="ROOM"), name="Bo", says_ready=True)
    return world, ann, bo


def room(client):
    return client.session.state.room


def notice(client):
    return worded(*room(client).notice)


def standing(client):
    return worded(*room(client).standing)


def finished(client):
    return client.session.state.match.finished


def act(client, action=None):
    """Take an action that the room lists, or else its main action."""
    action = action or room(client).main_action
    assert action in room(client).actions
    client.do("take_action", action)
    client.world.run(0.15)


def propose(client, options, **terms):
    """Propose, and give the code of any refusal."""
    client.do("say", Propose(options, **terms))
    client.world.run(0.15)
    return (refusal := client.session.take_refusal()) and refusal.code


def play(world, winner):
    """Have everyone take the main action, and play a match of Fruit in which only one player clicks."""
    for client in world.clients:
        if room(client).main_action:
            act(client)
    until_playing(world)
    if winner is not None:
        hit(winner)
    world.until(lambda: all(map(finished, world.clients)))
    world.run(0.1)


def restart(world):
    world.run(1)
    world.crash()
    world.restart()
    world.until(lambda: all(client.is_connected for client in world.clients))
    world.run(0.5)
