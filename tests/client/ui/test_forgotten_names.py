"""`admin forget` clears a name from the replays and the old party that a window has stored by itself."""

import shutil
from contextlib import closing

import pytest
from msgspec.structs import replace

from fruitflip_client.files.replays import archive_replay, archived_replays, load_replay, save_replay
from fruitflip_server.admin.records import LEFT_ALONE
from fruitflip_server.core.library_jobs import Keeper, SaveReport
from fruitflip_server.core.report_records import StoredMatch, StoredMember, StoredPair, StoredReport
from fruitflip_server.library.last_party import read_last_party
from fruitflip_server.store.database import Database
from fruitflip_server.store.reports import find_report
from fruitflip_server.store.worker import run_job
from fruitflip_shared.names import Player
from fruitflip_shared.system.paths import LAST_PARTY_FILE, profile_folder, replay_folder
from tests.releases import RELEASES
from tests.server.results import result
from tests.server.test_forgetting import NAME, everything_in, forget
from tests.simulator.world import World

HOST = Keeper(bytes(32), expires=False)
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


def store_party(store, replay, own_names, pairs=(), code="CLASS"):
    """Store the report of a party of one match, and give a function that reads it again."""

    def member(player, other, name):
        match = StoredMatch(1, replay.match_id, other, "won", "time", (1, 1), 0, 0, 0)
        return StoredMember(player, name, 1, 2, (1, 0, 0), (match,))

    def read():
        with store.transaction() as connection:
            return find_report(connection, HOST.key, report_id).report

    members, report_id = (
        tuple(map(member, replay.players, replay.players[::-1], own_names)),
        replay.match_id * 2,
    )
    run_job(
        store, SaveReport(HOST, report_id, StoredReport(code, replay.log.settings, 1, 1, "", members, pairs))
    )
    return read


@pytest.fixture
def old_party(home):
    """Give 0.2.0's file, in a copy of its profile."""
    shutil.copytree(RELEASES / "0.2.0" / "profiles", home / "profiles")
    return next(home.glob(f"profiles/*/{LAST_PARTY_FILE}"))


@pytest.mark.parametrize("given", [NAME.upper(), "Shy Otter"])
def test_either_name_clears_both_from_the_report_the_replays_and_the_database(store, given):
    replay = play(1, ("Shy Otter", "Odd Heron"), store)
    report = store_party(store, replay, (NAME, "Bo"))
    [archived], before = archived_replays(), report()
    archived_at = archived.stat().st_mtime_ns
    assert forget(World(database=store), given).lines == [f"Forgot {given}.", LEFT_ALONE]
    left, after = stored_text().lower() + everything_in(store), report()
    assert "zebedee" not in left and "shy otter" not in left
    assert [member.own_name for member in after.members] == [REMOVED, "Bo"]
    assert [each.points for each in after.members] == [each.points for each in before.members]
    assert load_replay(archived) == replace(replay, players=(Player(REMOVED, False), replay.players[1]))
    assert archived.stat().st_mtime_ns == archived_at


def test_another_child_who_had_the_same_nickname_at_another_party_is_kept(store):
    store_party(store, play(1, ("Shy Otter/1", "Odd Heron"), store), (NAME, "Bo"))
    other_match = play(2, ("Shy Otter/2", "Odd Heron"), store)
    other = store_party(store, other_match, ("Cy", "Bo"), code="OTHER")
    before = other()
    assert forget(World(database=store)).is_done
    assert other() == before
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
    report = store_party(store, play(1, ("Bo", "Cy")), ("Bo", "Cy"), pairs=(StoredPair(NAME, "dog", 2, 1),))
    assert forget(World(database=store)).is_done
    assert report().pairs == (StoredPair(REMOVED, "dog", 2, 1),)


def test_the_party_of_version_0_2_is_cleared_before_any_window_has_opened_it(store, old_party):
    assert forget(World(database=store), "Cy").is_done
    assert '"Cy"' not in stored_text()
    kept = read_last_party(old_party.read_bytes()).report
    assert [member.own_name for member in kept.members] == ["Bo", REMOVED]


def test_a_replay_that_someone_saved_is_left_alone(store):
    job, saved = result(1, (NAME, "Bo")), replay_folder() / "final.fruitflip"
    save_replay(saved, job.file)
    assert "Nobody called" in forget(World(database=store)).lines[0]
    assert saved.read_bytes() == job.file


def test_a_damaged_file_is_named_and_left_and_the_others_are_cleared(store, old_party):
    damaged = profile_folder() / "host" / LAST_PARTY_FILE
    damaged.parent.mkdir()
    damaged.write_text("{")
    reply = forget(World(database=store), "Cy")
    assert not reply.is_done and reply.lines[0].startswith(f"{damaged} may still hold the name")
    assert damaged.read_text() == "{" and '"Cy"' not in old_party.read_text()
