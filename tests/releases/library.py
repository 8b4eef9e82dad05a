"""Record the formats that came with 0.3.0: uploaded decks, a report, a practice link, and a series."""

from contextlib import closing

import msgspec

from fruitflip_server.store.database import Database
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol import library as wire
from fruitflip_shared.protocol.client_messages import Join
from fruitflip_shared.protocol.party_commands import EndParty
from tests.server import rooms
from tests.server.core.test_lessons import lesson, play_round
from tests.server.core.test_practice import ask, visit
from tests.server.duels import arrive, until_results
from tests.server.lessons import answer
from tests.server.library.test_store import save
from tests.server.parties import command, party_of
from tests.simulator.decks import photos, words
from tests.simulator.world import World, bots_of

LIBRARY, EVENING, UNTIMED = "library.db", "evening.db", "untimed.fruitflip"
DECKS = {"Words": words(10), "Photos": photos(4)}


def teach(database):
    """Play one round of a lesson with its check, in which one pupil misses two words."""
    world, host, ann, bo = lesson(database=database)
    board = play_round(host)
    answer(ann)
    answer(bo, board[:2])
    world.run(1)
    command(host, EndParty())
    world.run(1)
    [party] = world.server.registry.parties.values()
    return {"host": party.owner.hex(), "report": party_of(host).report}


def practise(database, deck):
    """Open a practice link, and have a pupil get two of its words wrong."""
    [link] = ask(database, wire.OpenPractice(deck)).practices
    world = World(5, database)
    answer(visit(world, link, "Cy"), {1, 4})
    world.run(1)
    return {"code": link.code, "id": link.practice}


def leave_a_series_open(database):
    """Stop the server between two matches of a best of three, with a proposal open."""
    world, ann, bo = rooms.friends(database=database, best_of=3)
    rooms.play(world, ann)
    rooms.propose(bo, rooms.TABLE, best_of=3)
    world.run(1)
    return {
        "secrets": [client.identity.secret.hex() for client in (ann, bo)],
        "wins": list(rooms.room(ann).series.wins),
    }


def play_untimed_turns():
    """Play a match that needs the third version of the rules."""
    world = World(6)
    arrive(world, *[Join(MatchOptions("turns", 2, None, 8, gentle=True), "ROOM")] * 2, bots=bots_of("easy"))
    until_results(world)
    return world.clients[0].results[0]


def record_library(folder):
    """Write the files, and give what is known of them."""
    with closing(Database(str(folder / LIBRARY))) as database:
        decks = {name: save(database, deck, name=name) for name, deck in DECKS.items()}
        facts = {"decks": decks, "lesson": teach(database), "practice": practise(database, decks["Words"])}
    with closing(Database(str(folder / EVENING))) as database:
        facts["series"] = leave_a_series_open(database)
    (folder / UNTIMED).write_bytes((untimed := play_untimed_turns()).file)
    return facts | {"untimed": msgspec.to_builtins(untimed.replay.outcome)}
