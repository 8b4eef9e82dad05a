"""Record fixtures, which are then never changed: this version's files, or a log of a new mode."""

import json
import os
from argparse import ArgumentParser
from contextlib import closing

import msgspec

from fruitflip_client.files.best import BestScores
from fruitflip_client.files.preferences import write_preferences
from fruitflip_client.files.profiles import Profiles
from fruitflip_client.files.recent import remember_server
from fruitflip_server.core.limits import Limits
from fruitflip_server.core.server import GameServer
from fruitflip_server.store.admin import write_bans
from fruitflip_server.store.database import Database
from fruitflip_shared.game.log import log_of
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.address import KnownServer, read_address
from fruitflip_shared.protocol.client_messages import AskRanking, AskReplay, Browse, Join, StartRound, Watch
from fruitflip_shared.record import pack
from tests.releases import RELEASES
from tests.releases.extras import record_extras
from tests.releases.library import record_library
from tests.releases.page import record_page
from tests.server.duels import arrive, until_results
from tests.simulator.network import Conditions
from tests.simulator.world import World, bots_of

CONFIG = "version = 1\nname = 'Old'\nmax_players = 50\ntrusted_proxies = ['10.0.0.0/8']\n"


def no_entropy(count):
    """The same whatever is asked first, so that the recorded hellos answer any version's challenge."""
    return bytes(range(count))


class Overheard(World):
    """Writes down each thing that the server is told of its connections, with the tick, and what it sends."""

    def __init__(self, database):
        super().__init__(1, database)
        self.server = GameServer(no_entropy, Limits(), has_store=True)
        self.said, self.answers = [], {}

    def tell_server(self, method, *arguments):
        if method.__name__ in ("connected", "received", "closed"):
            data = arguments[1].hex() if method.__name__ == "received" else None
            self.said.append((self.server.clock.now, method.__name__, arguments[0], data))
        super().tell_server(method, *arguments)

    def _carry_out(self, wire, effect):
        self.answers.setdefault(wire.number, []).append(effect.data.hex())
        super()._carry_out(wire, effect)


def converse(database, secret):
    """Play a rated Medley with a spectator, a pause and a dropped connection, and ask for its records."""
    world, options = Overheard(database), Join(MatchOptions("medley"))
    ann = world.add("Ann", Browse(), Conditions(20), bots_of("medium"), secret)
    world.run(0.3)
    ann.do("ask", options)
    (bo,) = arrive(world, options, name="Bo", conditions=Conditions(120), bots=bots_of("easy"))
    world.run(5)
    arrive(world, Watch(), name="Fan")
    for held in (True, False):
        ann.do("hold_pause", held)
        world.run(2)
    bo.cut(1)
    world.clients[-1].quit()
    until_results(world, ann, bo)
    for query in (AskRanking("medley"), AskReplay(world.runner.match_id)):
        world.run(0.5)
        ann.do("say", query)
    ann.quit()
    bo.quit()
    world.run(2)
    return {"ticks": world.server.clock.now, "said": world.said, "answers": world.answers}, ann.results[0]


def leave_things_open(database, secret):
    """Set a solo best, and stop the server in the middle of a party's round."""
    world = World(2, database)
    ann = world.add("Ann", Join(MatchOptions("memory", 1)), bots=bots_of("perfect"), secret=secret)
    until_results(world)
    world.run(1)
    ann.do("ask", party := Join(MatchOptions("table"), "PARTY", rounds=2))
    arrive(world, party, name="Cy", bots=bots_of("hard"))
    world.run(0.3)
    ann.do("say", StartRound(1))
    world.run(8)
    world.server.save_all()
    world.tell_server(lambda: None)
    stored = {"match": world.runner.match_id, "tick": world.match.tick, "inputs": len(world.match.inputs)}
    world.scheduler.run_until(world.now + 0.1)
    with database.transaction() as connection:
        write_bans(connection, {bytes(32): "Pest"})
    return stored, ann.results[0]


def record(folder):
    folder.mkdir(parents=True)
    os.environ["FRUITFLIP_HOME"] = str(folder)
    profiles = Profiles(folder / "profiles")
    profiles.rename("Ann")
    write_preferences(folder / "settings.toml", {"volume": 0.5, "muted": True, "explained": ["fruit"]})
    remember_server(KnownServer("Old", read_address("wss://game.example.org/fruitflip")))
    (folder / "config.toml").write_text(CONFIG)
    with closing(Database(str(folder / "server.db"))) as database:
        conversation, duel = converse(database, profiles.identity.secret)
        live, solo = leave_things_open(database, profiles.identity.secret)
    BestScores(folder / "best").submit(solo.replay.log.settings, solo.replay.outcome)
    (folder / "duel.fruitflip").write_bytes(duel.file)
    (folder / "conversation.json").write_text(json.dumps(conversation))
    facts = {
        "key": profiles.identity.hello(bytes(32), "").key.hex(),
        "scores": [scorecard.score for scorecard in duel.replay.outcome.scorecards],
        "best_tenths": solo.replay.outcome.scorecards[0].score,
        "live": live,
        **record_extras(folder, profiles, solo),
        **record_library(folder),
    }
    (folder / "facts.json").write_text(json.dumps(facts, indent=1))
    record_page(folder)
    for lock in folder.rglob("*.lock"):
        lock.unlink()


def record_mode(mode):
    world = World()
    arrive(world, *[Join(MatchOptions(mode))] * 2, bots=bots_of("hard"))
    until_results(world)
    for suffix, data in (
        (".log", pack(log_of(world.match))),
        (".json", msgspec.json.encode(world.match.outcome)),
    ):
        with (RELEASES.parent / "logs" / f"{mode}{suffix}").open("xb") as file:
            file.write(data)


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("version", nargs="?")
    what.add_argument("--mode", choices=MODES)
    options = parser.parse_args()
    record_mode(options.mode) if options.mode else record(RELEASES / options.version)
