"""`admin forget` clears a name from the parties and the replays that a window has stored by itself."""

import shutil
from contextlib import closing

import pytest
from msgspec.structs import replace

from fruitflip_client.files.party_archive import PartyArchive
from fruitflip_client.files.party_records import record_of
from fruitflip_client.files.replays import archive_replay, archived_replays, load_replay, save_replay
from fruitflip_server.admin.records import LEFT_ALONE, PARTY_IS_UNSTORED
from fruitflip_server.store.database import Database
from fruitflip_server.store.worker import run_job
from fruitflip_shared.names import Player
from fruitflip_shared.past_parties import files
from fruitflip_shared.past_parties.records import StoredMatch, StoredMember, StoredPair, StoredReport
from fruitflip_shared.protocol.listings import PartyRow, PartyState
from fruitflip_shared.system.paths import export_folder, profile_folder, replay_folder
from tests.client.ui.test_party import class_of, party, play_round
from tests.releases.record import RELEASES
from tests.server.results import result
from tests.server.test_forgetting import NAME, everything_in, forget
from tests.simulator.world import World

REMOVED = "Removed player"


@pytest.fixture
def store(tmp_path):
    with closing(Database(str(tmp_path / "store.db"))) as database:
        yield database


def stored_text():
    """Give what the parties' files hold, and who plays in the replays."""
    parties = [path.read_text("utf-8") for path in profile_folder().glob("*/**/*.json")]
    return repr([parties, [load_replay(path).players for path in archived_replays()]])


def play(number, names, store=None):
    job = result(number, names)
    archive_replay(job.replay, job.file)
    if store is not None:
        run_job(store, job)
    return job.replay


def store_party(replay, own_names, profile="host", pairs=(), code="CLASS"):
    """Store a party of one match. Without the players' own names, it is a guest's copy."""
    rows, me = tuple(PartyRow(each, 1, 2, 1, 0, 0, True) for each in replay.players), Player("Teacher", False)
    state = PartyState(code, replay.log.settings, 1, 1, me, rows, (), me, False, False)
    members = tuple(
        StoredMember(player, name, (StoredMatch(1, replay.match_id, other, "won", "time", (1, 1), 0, 0, 0),))
        for player, other, name in zip(replay.players, replay.players[::-1], own_names, strict=False)
    )
    path = files.new_party_path(profile_folder() / profile)
    report = StoredReport(members, pairs) if members else None
    files.write_party(path, replace(record_of(state, None, 0), report=report))
    return path


@pytest.mark.parametrize("given", [NAME.upper(), "Shy Otter"])
def test_either_name_clears_both_from_every_profile_the_replays_and_the_database(store, given):
    replay = play(1, ("Shy Otter", "Odd Heron"), store)
    path = store_party(replay, (NAME, "Bo"))
    store_party(replay, (), profile="guest")
    [archived], before = archived_replays(), files.read_party(path)
    archived_at = archived.stat().st_mtime_ns
    assert forget(World(database=store), given).lines == [f"Forgot {given}.", LEFT_ALONE]
    left, after = stored_text().lower() + everything_in(store), files.read_party(path)
    assert "zebedee" not in left and "shy otter" not in left
    assert [member.own_name for member in after.members] == [REMOVED, "Bo"]
    assert [row.points for row in after.rows] == [row.points for row in before.rows]
    assert load_replay(archived) == replace(replay, players=(Player(REMOVED, False), replay.players[1]))
    assert archived.stat().st_mtime_ns == archived_at


def test_another_child_who_had_the_same_nickname_at_another_party_is_kept(store):
    store_party(play(1, ("Shy Otter/1", "Odd Heron"), store), (NAME, "Bo"))
    other_match = play(2, ("Shy Otter/2", "Odd Heron"), store)
    other = store_party(other_match, ("Cy", "Bo"), code="OTHER")
    before = other.read_bytes()
    assert forget(World(database=store)).is_done
    assert other.read_bytes() == before
    assert other_match in map(load_replay, archived_replays())
    assert "shy otter/2" in everything_in(store) and "shy otter/1" not in everything_in(store)


def test_a_replay_under_an_earlier_name_is_cleared_too(store):
    first, second = result(1, ("Yolanda", "Bo")), result(2, (NAME, "Bo"))
    archive_replay(first.replay, first.file)
    run_job(store, replace(first, keys=second.keys))
    run_job(store, second)
    assert forget(World(database=store)).is_done
    assert "Yolanda" not in stored_text() and "Bo" in stored_text()


def test_a_card_that_is_named_after_the_player_loses_the_name(store):
    path = store_party(play(1, ("Bo", "Cy")), ("Bo", "Cy"), pairs=(StoredPair(NAME, "dog", 2, 1),))
    assert forget(World(database=store)).is_done
    assert files.read_party(path).report.pairs == (StoredPair(REMOVED, "dog", 2, 1),)


def test_the_party_of_version_0_2_is_cleared_before_any_window_has_opened_it(store, home):
    shutil.copytree(RELEASES / "0.2.0" / "profiles", home / "profiles")
    [old] = home.glob(f"profiles/*/{files.LAST_PARTY_FILE}")
    assert forget(World(database=store), "Cy").is_done
    assert '"Cy"' not in stored_text()
    [kept] = PartyArchive(old.parent).read_all().values()
    assert [member.own_name for member in kept.members] == ["Bo", REMOVED]


def test_a_replay_that_someone_saved_is_left_alone(store):
    job, saved = result(1, (NAME, "Bo")), replay_folder() / "final.fruitflip"
    save_replay(saved, job.file)
    assert "Nobody called" in forget(World(database=store)).lines[0]
    assert saved.read_bytes() == job.file


@pytest.mark.parametrize("name", [files.LAST_PARTY_FILE, "parties/a.json"])
def test_a_damaged_file_is_named_and_left_and_the_others_are_cleared(store, name):
    good, damaged = store_party(play(1, (NAME, "Bo")), (NAME, "Bo")), profile_folder() / "host" / name
    damaged.write_text("{")
    reply = forget(World(database=store))
    assert not reply.is_done and reply.lines[0].startswith(f"{damaged} may still hold the name")
    assert damaged.read_text() == "{" and NAME not in good.read_text()


def test_nobody_is_forgotten_while_a_window_has_a_party_that_it_could_not_store(store):
    store_party(play(1, (NAME, "Bo")), (NAME, "Bo"))
    with files.unstored_lock(profile_folder() / "host"):
        assert forget(World(database=store)).lines == [PARTY_IS_UNSTORED]
    assert forget(World(database=store)).is_done


def test_an_open_window_does_not_bring_the_name_back_and_its_export_is_left_alone(start, store):
    ui, _ = class_of(lambda **launch: start(World(database=store), **launch), NAME, "Bo", "Cy")
    ui.press("Nicknames")
    play_round(ui)
    ui.press("Save report", "OK")
    exports = {path: path.read_bytes() for path in export_folder().iterdir()}
    assert NAME in stored_text()
    assert forget(ui.world).is_done
    ui.until(lambda: len(party(ui).rows) == 2)
    assert NAME not in stored_text()
    play_round(ui)
    assert NAME not in stored_text() and "Bo" in stored_text()
    assert exports == {path: path.read_bytes() for path in export_folder().iterdir()}
