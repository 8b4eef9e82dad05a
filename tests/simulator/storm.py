"""One seeded run through random trouble, and the plainest kind: two bots who play a random mode."""

from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.settings import BOARD_SIZES, MatchOptions
from fruitflip_shared.protocol.client_messages import Join, Phrase, SayPhrase
from tests.simulator.checks import check_world
from tests.simulator.outsider import Outsider
from tests.simulator.troubles import add_player, any_sleep, any_upload, change_deck, do_one_of, usual_troubles
from tests.simulator.world import Private, World

LONGEST_RUN_SECONDS = 600


def any_options(random, longest_seconds):
    mode, seconds = random.choice(list(MODES)), random.randint(5, longest_seconds)
    return MatchOptions(mode, 2, seconds, random.choice(BOARD_SIZES), random.random() < 0.3)


def play_duel(world):
    random, options = world.random, any_options(world.random, 25)
    code, handicaps = random.choice((None, "ROOM")), (0, random.randint(3, 40), 2)
    if code:
        world.private = Private({"Left", "Right"}, {code}, has_only_private_rooms=True)
    for name in ("Left", "Right"):
        deck = any_upload(world) if code else None
        player = add_player(
            world, name, Join(options, code, handicap=random.choice(handicaps) if code else 2, deck=deck)
        )
        if code and world.is_personal and world.deck_owner is None and options.mode != "fruit":
            world.deck_owner = player
            world.until(lambda: world.deck_owner.session.state.room)
    world.until(lambda: all(client.session.state.match for client in world.clients))
    if random.random() < 0.3:
        any_sleep(random.choice(world.clients))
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
        assert client.results[-1].file == world.runner.ending.finished.replay, (
            "a player was not given the result"
        )


def run_storm(seed, database=None, play=play_duel):
    """Play, and check everything. With a database the server crashes too. An odd seed has uploaded decks."""
    world = World(seed, database, is_personal=seed % 2 == 1)
    change_deck(world)
    world.outsider = Outsider(world)
    try:
        play(world)
        world.outsider.ask_once_more()
        world.outsider.check()
        world.outsider.client.quit()
        check_world(world)
    except Exception as error:
        test = f"'storms and {play.__name__}'"
        error.add_note(f"Repeat it with: pytest tests/simulator -k {test} --first-seed {seed} --storms 1")
        raise
    return world


def _make_trouble(world, client):
    random = world.random
    troubles = usual_troubles(world, client) | {
        lambda: [player.cut(random.uniform(0, 35)) for player in world.clients]: 1,
        lambda: client.do("hold_pause", True): 3,
        lambda: [player.do("hold_pause", False) for player in world.clients]: 2,
        lambda: [player.do("request_rematch") for player in world.clients]: 1,
        lambda: client.do("say", SayPhrase(random.choice(list(Phrase)))): 1,
        client.crash: 0.3,
        client.quit: 0.3,
    }
    if all(player.is_running for player in world.clients):
        do_one_of(world, troubles)


def _is_playing(client):
    session = client.session
    return client.is_running and session.error is None and session.refusal is None and session.state.match


def _has_settled(world):
    """Tell whether the last match is over, and everyone who is still there has heard so."""
    are_back = all(each.is_connected or each.session.error or not each.is_running for each in world.clients)
    return (
        are_back
        and not world.live_runners()
        and all(
            client.session.state.match.started.match_id == world.runner.match_id
            and client.session.state.match.finished
            for client in filter(_is_playing, world.clients)
        )
    )
