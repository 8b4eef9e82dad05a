"""One seeded run: two bots play a random mode through random trouble."""

from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.settings import BOARD_SIZES, MatchOptions
from fruitflip_shared.protocol.client_messages import Join
from tests.simulator.checks import check_world
from tests.simulator.decks import photos
from tests.simulator.network import Conditions
from tests.simulator.world import World, bots_of

LONGEST_RUN_SECONDS = 600


def run_storm(seed, database=None):
    """Play, and check everything. With a database, the server crashes too. A failure names its seed."""
    world = World(seed, database)
    if seed % 4 == 3:
        world.set_deck(photos())
    try:
        _play(world)
        check_world(world)
    except Exception as error:
        error.add_note(f"Repeat it with: pytest tests/simulator -k storms --first-seed {seed} --storms 1")
        raise
    return world


def _play(world):
    random = world.random
    options = MatchOptions(
        random.choice(list(MODES)),
        2,
        random.randint(5, 25),
        random.choice(BOARD_SIZES),
        random.random() < 0.3,
    )
    code, handicaps = random.choice((None, "ROOM")), (0, random.randint(3, 40), 2)
    for name in ("Left", "Right"):
        conditions = Conditions(random.uniform(0, 400), random.uniform(0, 40), random.choice((0, 0.02, 0.1)))
        request = Join(options, code, handicap=random.choice(handicaps) if code else 2)
        world.add(name, request, conditions, bots_of(random.choice(("medium", "hard", "perfect"))))
    world.until(lambda: all(client.session.state.match for client in world.clients))
    for _ in range(random.randint(0, 6)):
        world.run(random.uniform(0, 5))
        _make_trouble(world, random.choice(world.clients))
    world.until(lambda: _has_settled(world), LONGEST_RUN_SECONDS)
    if code and all(map(_is_playing, world.clients)):
        for client in world.clients:
            client.do("even_up")
            world.run(1)
        _make_trouble(world, random.choice(world.clients))
        world.run(1)
        world.until(lambda: _has_settled(world), LONGEST_RUN_SECONDS)
    for client in filter(_is_playing, world.clients):
        assert client.results[-1].file == world.runner.finished.replay, "a player was not given the result"


def _make_trouble(world, client):
    random = world.random
    troubles = {
        lambda: client.black_out(random.uniform(0.2, 6)): 4,
        lambda: client.cut(random.uniform(0, 4)): 4,
        lambda: client.cut(random.uniform(20, 40)): 1,
        lambda: [player.cut(random.uniform(0, 35)) for player in world.clients]: 1,
        lambda: client.do("hold_pause", True): 3,
        lambda: [player.do("hold_pause", False) for player in world.clients]: 2,
        lambda: [player.do("request_rematch") for player in world.clients]: 1,
        client.crash: 0.3,
        client.quit: 0.3,
    }
    if world.database is not None:
        troubles[lambda: _crash_server(world)] = 8
        troubles[lambda: setattr(world, "store_fails_until", world.now + random.uniform(0, 12))] = 4
        troubles[lambda: hang_store(world, random.uniform(0, 30))] = 4
    if all(player.is_running for player in world.clients):
        random.choices(list(troubles), list(troubles.values()))[0]()


def hang_store(world, seconds):
    """Have the store answer nothing for a time, and then all that has waited, in order."""
    world.store_hangs_until = max(world.store_hangs_until, world.now + seconds)


def _crash_server(world):
    """Kill it while its store works, and see that no match goes back further than is promised."""
    well_at = max(world.store_fails_until, world.store_hangs_until)
    world.run(max(0, well_at - world.now) + 1.7 * (world.now < well_at + 1.7))
    world.until(
        lambda: all(
            runner in world.server.persistence.checkpointer._stored or not runner.is_live
            for runner in world.runners.values()
        )
    )
    before = {name: runner.catch_up() for name, runner in world.runners.items()}
    world.crash()
    world.run(world.random.uniform(0, 20))
    world.restart()
    for name, match in before.items():
        after = world.runners[name].catch_up()
        assert match.played - after.played <= 120, "a match went back more than two seconds"
        assert after.inputs == match.inputs[: len(after.inputs)], "a stored input changed"


def _is_playing(client):
    session = client.session
    return client.is_running and session.error is None and session.refusal is None and session.state.match


def _has_settled(world):
    """Tell whether the last match is over, and everyone who is still there has heard so."""
    return not world.runner.is_live and all(
        client.session.state.match.started.match_id == world.runner.match_id
        and client.session.state.match.finished
        for client in filter(_is_playing, world.clients)
    )
