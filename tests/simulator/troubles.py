"""What can go wrong in any storm: a player's link, the host's deck, the store, and the server itself."""

from fruitflip_decks.shared_deck import NO_DECK
from fruitflip_server.core.admin.health import Trouble
from tests.simulator.decks import photos, words
from tests.simulator.network import Conditions
from tests.simulator.world import bots_of

NOTICE_SECONDS = 4.5  # For the next checkpoint to be sent, and to be late.
CATCH_UP_SECONDS = 1.7  # For a store that is well again to take all that it has missed.


def add_player(world, name, request, worst_ms=400, **options):
    """Add a window or a browser's guest, on a random link, with a bot to play for it."""
    random = world.random
    link = Conditions(random.uniform(0, worst_ms), random.uniform(0, 40), random.choice((0, 0.02, 0.1)))
    bots = bots_of(random.choice(("medium", "hard", "perfect")))
    return world.add(name, request, link, bots, is_guest=random.random() < 0.5, **options)


def any_deck(random):
    """Give no deck, words or pictures. A small one is filled up with the usual faces."""
    return random.choice((NO_DECK, words(random.randint(2, 20)), photos(random.randint(2, 20))))


def any_upload(world):
    """Give the id of a new deck, or None. Only on a window's server: any other has a deck of its own."""
    deck = any_deck(world.random) if world.is_personal else NO_DECK
    return None if deck is NO_DECK else world.upload(deck)


def change_deck(world):
    if not world.is_personal:
        world.set_deck(any_deck(world.random))
    elif world.deck_owner is not None and world.deck_owner.is_running:
        world.deck_owner.do("use_deck", any_upload(world))


def usual_troubles(world, client):
    """Give each with its weight. The server's own need a database."""
    random = world.random
    troubles = {
        lambda: client.black_out(random.uniform(0.2, 6)): 4,
        lambda: client.cut(random.uniform(0, 4)): 4,
        lambda: client.cut(random.uniform(20, 40)): 1,
        lambda: any_sleep(client): 4,
        lambda: change_deck(world): 2,
    }
    if world.database is not None:
        troubles[lambda: _crash_server(world)] = 8
        troubles[lambda: setattr(world, "store_fails_until", world.now + random.uniform(0, 12))] = 4
        troubles[lambda: _hang_store(world, random.uniform(0, 30))] = 4
    return troubles


def any_sleep(client):
    """Let a phone sleep for a moment or for long, with its socket closed or silently dead."""
    random = client.world.random
    client.sleep(random.uniform(0, random.choice((6, 6, 40))), silently=random.random() < 0.5)


def do_one_of(world, weighted):
    world.random.choices(list(weighted), list(weighted.values()))[0]()


def _hang_store(world, seconds):
    """Have the store answer nothing for a time. If a match is being played, the server must soon say so."""
    if world.now < world.store_hangs_until:
        return
    world.store_hangs_until = world.now + seconds
    if world.live_runners() and seconds > NOTICE_SECONDS:
        world.run(NOTICE_SECONDS)
        assert Trouble.STORE_FAILING in world.server.health.troubles(), "a hung store counts as well"


def _crash_server(world):
    """Kill it while its store works, and see that no match goes back further than is promised."""
    well_at = max(world.store_fails_until, world.store_hangs_until) + CATCH_UP_SECONDS
    world.run(max(0, well_at - world.now))
    world.until(lambda: all(runner.stored.inputs is not None for runner in world.live_runners()))
    before = {
        runner.match_id: runner.catch_up() for runner in world.live_runners() if not runner.ending.replay
    }
    world.crash()
    world.run(world.random.uniform(0, 20))
    world.restart()
    for name, match in before.items():
        after = world.runners[name].catch_up()
        assert after is not match, "a live match was lost"
        assert match.played - after.played <= 120, "a match went back more than two seconds"
        assert after.inputs == match.inputs[: len(after.inputs)], "a stored input changed"
