"""The files that came after the first release open whole, from every release that has them."""

import json
import shutil
from contextlib import closing

import msgspec
import pytest

from fruitflip_client.files.decks import typed_lists
from fruitflip_client.files.last_game import read_last_game
from fruitflip_client.files.party_archive import PartyArchive
from fruitflip_client.files.preferences import read_preferences
from fruitflip_client.files.profiles import Profiles
from fruitflip_client.files.progress import Progress
from fruitflip_client.files.replays import load_replay
from fruitflip_decks.loading import load_deck
from fruitflip_decks.shared_deck import read_shared_deck
from fruitflip_server.store.database import Database
from fruitflip_shared.game.log import replay
from fruitflip_shared.game.modes import settings_for
from fruitflip_shared.game.outcome import Outcome
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.past_parties.files import WAY_BACK_FILE
from fruitflip_shared.protocol.client_messages import Browse, Resume
from fruitflip_shared.protocol.party_commands import PartySwitch
from tests.releases.extras import LAST_GAME, SETTINGS, TYPED
from tests.releases.record import RELEASES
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


def test_its_profile_keeps_its_progress_its_last_game_and_its_last_party(facts, home):
    profiles = Profiles(home / "profiles")
    best = Progress(profiles).best_run(settings_for(MatchOptions("memory", 1)))
    assert best.outcome.scorecards[0].score == facts["best_tenths"]
    assert Progress(profiles).beaten() == {"fruit": "hard"}
    assert read_last_game(profiles.own_folder) == LAST_GAME
    [party] = PartyArchive(profiles.own_folder).read_all().values()
    assert points_of(party) == facts["party"]["points"]
    assert len(party.report.pairs) >= 6
    assert json.loads((profiles.own_folder / WAY_BACK_FILE).read_text())["code"] == "CLASS"


def test_its_replay_of_gentle_turns_with_a_handicap_gives_the_same_result(facts, home):
    outcome = replay(load_replay(home / "turns.fruitflip").log).outcome
    assert outcome == msgspec.convert(facts["turns"], Outcome)


def test_its_party_resumes_with_its_host_its_lock_and_its_deck(facts, home):
    with closing(Database(str(home / "class.db"))) as database:
        world = World(database=database)
        world.restart()
        assert len(world.match.inputs) == facts["party"]["inputs"]
        state = world.add("Ann", Resume(), secret=Profiles(home / "profiles").identity.secret).session.state
        world.until(lambda: state.party and state.party_report)
    assert (state.party.in_control, state.party.switches) == (True, (PartySwitch.LOCKED,))
    assert points_of(state.party) == facts["party"]["points"] and set(points_of(state.party)) == {"Bo", "Cy"}
    assert "un " in repr(state.party_report)


def test_its_live_party_becomes_private(facts, home):
    with closing(Database(str(home / "class.db"))) as database:
        world = World(database=database)
        world.restart()
        stranger = world.add("Stranger", Browse())
        world.until(lambda: stranger.session.state.lobby)
        lobby = stranger.session.state.lobby
    assert world.live_runners() and (lobby.rooms, lobby.live) == ((), ())
