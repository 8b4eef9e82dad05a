"""The files that came after the first release open whole, from every release that has them."""

import json
import shutil
from contextlib import closing

import msgspec
import pytest

from fruitflip_client.files.decks import typed_lists
from fruitflip_client.files.last_game import read_last_game
from fruitflip_client.files.preferences import read_preferences
from fruitflip_client.files.profiles import Profiles
from fruitflip_client.files.progress import Progress
from fruitflip_client.files.replays import load_replay
from fruitflip_client.ui.state.parties import WAY_BACK_FILE, Parties
from fruitflip_decks.loading import load_deck
from fruitflip_decks.shared_deck import read_shared_deck
from fruitflip_server.core.library_jobs import Keeper, ReadItem, ReadLibrary
from fruitflip_server.library.last_party import import_last_party
from fruitflip_server.store.database import Database
from fruitflip_server.store.worker import StoreWorker
from fruitflip_shared.game.log import replay
from fruitflip_shared.game.modes import settings_for
from fruitflip_shared.game.outcome import Outcome
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import Browse, Resume
from fruitflip_shared.protocol.party_commands import PartySwitch
from fruitflip_shared.protocol.party_reports import PartyReport
from fruitflip_shared.system.paths import LAST_PARTY_FILE
from tests.releases import RELEASES
from tests.releases.extras import LAST_GAME, SETTINGS, TYPED
from tests.simulator.decks import photos
from tests.simulator.world import World


@pytest.fixture(params=sorted(folder.name for folder in RELEASES.iterdir() if folder.name != "0.1.0"))
def facts(request, home):
    shutil.copytree(RELEASES / request.param, home)
    return json.loads((home / "facts.json").read_text())


def points_of(party):
    return {row.player.name: row.points for row in party.rows}


def test_its_settings_and_decks_open(facts, home):
    settings, _ = read_preferences(home / "settings.toml")
    assert {key: getattr(settings, key) for key in SETTINGS} == SETTINGS
    [typed] = typed_lists()
    assert [[pair.front.text, pair.back.text] for pair in load_deck(typed).pairs] == TYPED
    assert read_shared_deck(home / "photos.deck") == photos(2)


def test_its_profile_keeps_its_progress_its_last_game_and_its_way_back(facts, home):
    profiles = Profiles(home / "profiles")
    best = Progress(profiles).best_run(settings_for(MatchOptions("memory", 1)))
    assert best.outcome.scorecards[0].score == facts["best_tenths"]
    assert Progress(profiles).beaten() == {"fruit": "hard"}
    assert read_last_game(profiles.own_folder) == LAST_GAME
    Parties(profiles)
    assert json.loads((profiles.own_folder / WAY_BACK_FILE).read_text())["code"] == "CLASS"


@pytest.mark.parametrize("facts", ["0.2.0"], indirect=True)
async def test_its_last_party_opens_whole_among_its_owners_reports(facts, home):
    """Version 0.2.0 kept a report in a file of the profile. Later versions keep it in the database."""
    profiles = Profiles(home / "profiles")
    owner, path = profiles.identity.key, profiles.own_folder / LAST_PARTY_FILE
    store = StoreWorker(Database(str(home / "class.db")))
    await import_last_party(path, owner, store, moves=True)
    [[kept]] = (await store.ask(ReadLibrary(Keeper(owner, expires=False)))).report_pages
    report = (await store.ask(ReadItem(owner, kept.report))).report
    await store.close()
    assert {member.player.name: member.points for member in report.members} == facts["party"]["points"]
    assert [[match.round for match in member.matches] for member in report.members] == [[1], [1]]
    assert (report.code, report.round, report.rounds) == ("CLASS", 1, 3) and not path.exists()
    assert len(report.pairs) >= 6 and all(pair.front.startswith("un ") for pair in report.pairs)


def test_its_replay_of_gentle_turns_with_a_handicap_gives_the_same_result(facts, home):
    outcome = replay(load_replay(home / "turns.fruitflip").log).outcome
    assert outcome == msgspec.convert(facts["turns"], Outcome)


def test_its_party_resumes_with_its_host_its_lock_and_its_deck(facts, home):
    with closing(Database(str(home / "class.db"))) as database:
        world = World(database=database)
        world.restart()
        assert len(world.match.inputs) == facts["party"]["inputs"]
        host = world.add("Ann", Resume(), secret=Profiles(home / "profiles").identity.secret)
        state = host.session.state
        world.until(lambda: state.party)
        restored = state.party
        world.until(lambda: host.heard_of(PartyReport))
    assert (restored.in_control, restored.switches) == (True, (PartySwitch.LOCKED,))
    assert points_of(restored) == facts["party"]["points"] and set(points_of(restored)) == {"Bo", "Cy"}
    assert "un " in repr(host.heard_of(PartyReport))


def test_its_live_party_becomes_private(facts, home):
    with closing(Database(str(home / "class.db"))) as database:
        world = World(database=database)
        world.restart()
        stranger = world.add("Stranger", Browse())
        world.until(lambda: stranger.session.state.lobby)
        lobby = stranger.session.state.lobby
    assert world.live_runners() and (lobby.rooms, lobby.live) == ((), ())
