"""Every release's files open whole, and its client's conversation is still served."""

import json
import shutil
from collections import defaultdict
from contextlib import closing

import msgpack
import pytest
from msgspec.structs import replace

from fruitflip_client.files.best import BestScores
from fruitflip_client.files.preferences import read_preferences
from fruitflip_client.files.profiles import Profiles
from fruitflip_client.files.recent import recent_servers
from fruitflip_server.cluster.copying import copy_database
from fruitflip_server.config import read_config
from fruitflip_server.core.effects import Close, Send
from fruitflip_server.core.limits import Limits
from fruitflip_server.core.persistence.jobs import LookUp
from fruitflip_server.core.server import GameServer
from fruitflip_server.store.admin import read_bans
from fruitflip_server.store.database import Database
from fruitflip_server.store.worker import run_job
from fruitflip_shared.game.physics import run
from fruitflip_shared.game.snapshot import Phase, Snapshot
from fruitflip_shared.protocol.client_messages import AskHistory, AskRanking, AskReplay
from fruitflip_shared.ratings import FIRST_RATING
from fruitflip_shared.record import convert
from fruitflip_shared.replay import SIGNATURE, read_replay
from tests.end_to_end.processes import fruitflip
from tests.releases import RELEASES
from tests.releases.record import no_entropy
from tests.server.results import result
from tests.simulator.world import HERE, World

SNAPSHOT_TAG, GREETING_TAG, FINISHED_TAG = 0, 1, 7
BOUNCE_TAG = 16  # Only 0.1.0 sent a message for each bounce. The snapshots that follow it are compared.


@pytest.fixture(params=sorted(folder.name for folder in RELEASES.iterdir()))
def facts(request, home):
    """Make a release's folder the home folder, and give what is known of it."""
    shutil.copytree(RELEASES / request.param, home)
    return json.loads((home / "facts.json").read_text()) | {"version": request.param}


def test_its_key_settings_best_score_and_lists_open(facts, home):
    profiles = Profiles(home / "profiles")
    assert (profiles.warning, profiles.identity.name) == (None, "Ann")
    assert profiles.identity.hello(bytes(32), "").key.hex() == facts["key"]
    settings, warnings = read_preferences(home / "settings.toml")
    assert (settings.volume, settings.muted, settings.explained, warnings) == (0.5, True, ("fruit",), [])
    assert BestScores(home / "best").read("memory-20") * 10 == facts["best_tenths"]
    assert [server.address.invite for server in recent_servers()] == ["wss://game.example.org/fruitflip"]
    assert read_config(home / "config.toml").max_players == 50


def test_its_replay_verifies(facts, home):
    done = fruitflip("replay", home / "duel.fruitflip", "--verify", "--json")
    assert [player["score"] for player in json.loads(done.stdout)["players"]] == facts["scores"]


def test_its_database_opens_with_its_records_and_its_live_match(facts, home, database_url):
    """Before 0.3.0 a rating might be a class's, so it is listed only after its owner's next public match."""
    listed = [] if facts["version"] in ("0.1.0", "0.2.0") else ["Ann", "Bo"]
    where = str(home / "server.db")
    if database_url.startswith("postgresql"):
        copy_database(where, where := database_url)
    with closing(Database(where)) as database:

        def ask(query):
            return run_job(database, LookUp(0, bytes.fromhex(facts["key"]), query))

        solo, duel = ask(AskHistory()).rows
        assert (list(duel.scores), duel.record, solo.opponent) == (facts["scores"], (1, 0, 0), None)
        assert ask(AskReplay(duel.match_id)).data == (home / "duel.fruitflip").read_bytes()
        assert [row.player.name for row in ask(AskRanking("medley")).rows] == listed
        assert ask(AskRanking("medley")).own > FIRST_RATING
        assert ask(AskRanking("memory-20")).own == facts["best_tenths"]
        with database.transaction() as connection:
            assert read_bans(connection) == {bytes(32): "Pest"}
        run_job(database, replace(result(1, ("Ann",)), keys=(bytes.fromhex(facts["key"]),)))
        assert [row.player.name for row in ask(AskRanking("medley")).rows] == (listed or ["Ann"])
        world = World(database=database)
        world.restart()
    live = {"match": world.runner.match_id, "tick": world.match.tick, "inputs": len(world.match.inputs)}
    assert live == facts["live"] and world.server.registry.parties["PARTY"].round == 1


def has_grown_from(new, old):
    """A record may have gained fields at its end. A replay may be compressed in another way."""
    if isinstance(old, list):
        return isinstance(new, list) and len(new) >= len(old) and all(map(has_grown_from, new, old))
    return new == old or (
        isinstance(old, bytes)
        and old.startswith(SIGNATURE)
        and has_same_play(read_replay(new), read_replay(old))
    )


def has_same_play(new, old):
    """The same inputs give the same outcome. Lag is measured anew, which may move an input by a tick."""
    pairs = zip(new.log.inputs, old.log.inputs, strict=True)
    is_on_time = all(now == then and abs(tick - old_tick) <= 1 for (tick, now), (old_tick, then) in pairs)
    return is_on_time and (new.outcome, new.players, new.log.seed) == (old.outcome, old.players, old.log.seed)


def serve(conversation, database):
    """Tell a new server all that the old clients said, and give what it sends on each connection."""
    server, said, answers = (
        GameServer(no_entropy, Limits(), has_store=True),
        defaultdict(list),
        defaultdict(list),
    )
    for tick, *event in conversation["said"]:
        said[tick].append(event)
    for tick in range(conversation["ticks"]):
        for method, number, data in said[tick]:
            getattr(server, method)(
                number, *{"connected": [HERE], "received": [bytes.fromhex(data or "")]}.get(method, [])
            )
        server.tick()
        for effect in server.take_effects():
            assert not isinstance(effect, Close), effect
            if not isinstance(effect, Send):
                server.answered(effect, run_job(database, effect))
            for number in getattr(effect, "connections", ()):
                answers[str(number)].append(msgpack.unpackb(effect.data))
    return answers


def test_its_clients_are_told_all_that_they_were_told_then(facts, home, monkeypatch):
    """Snapshots may come at other ticks, so long as each that was sent then can be predicted from them."""
    if (
        facts["version"] == "0.1.0"
    ):  # Newcomers' matches now count for less. Established players get those figures.
        monkeypatch.setattr("fruitflip_server.store.ratings.PROVISIONAL_MATCHES", 0)
    conversation = json.loads((home / "conversation.json").read_text())
    with closing(Database(str(home / "new.db"))) as database:
        answers = serve(conversation, database)
    for number, recorded in conversation["answers"].items():
        sent, snapshots = (
            iter(answers[number]),
            [convert(new, Snapshot) for new in answers[number] if new[0] == 0],
        )
        then = [msgpack.unpackb(bytes.fromhex(data)) for data in recorded]
        for old in (old for old in then if old[0] != BOUNCE_TAG):
            if old[0] == SNAPSHOT_TAG:
                message = convert(old, Snapshot)
                ticks = (message.tick, message.tick + 1)
                assert any(on_screen(snapshots, tick) == on_screen([message], tick) for tick in ticks)
            else:
                if old[0] == GREETING_TAG:  # Its features are a set, to which a version adds anywhere.
                    assert set(old.pop()) <= set(answers[number][0][len(old)])
                if old[0] == FINISHED_TAG:
                    old[2] = [pytest.approx(ping_ms, abs=17) for ping_ms in old[2]]
                assert any(has_grown_from(new, old) for new in sent), (
                    f"connection {number} was not sent {old}"
                )


def on_screen(snapshots, tick):
    """Give the phase, the cards that are up, the fruit and the scores, as predicted for a tick."""
    base = next(snapshot for snapshot in reversed(snapshots) if snapshot.tick <= tick)
    moved = run(base.fruits, tick - base.tick if base.phase is Phase.PLAYING else 0)
    scores = [seat.scorecard.score - 5 * moved.bounces - 10 * moved.collisions for seat in base.seats]
    boards = [([(up.card, up.face, up.taker) for up in board.up], board.open) for board in base.boards]
    return base.phase, boards, moved.fruits, scores
