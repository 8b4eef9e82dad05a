"""A server that is killed, and started again."""

import sqlite3
import sys
from contextlib import closing, suppress
from itertools import count

import pytest
from sqlalchemy import event, func, select

from fruitflip_server.core.persistence.jobs import LookUp, Recovered
from fruitflip_server.core.persistence.records import MemberRecord, PartyRecord
from fruitflip_server.store.admin import back_up
from fruitflip_server.store.database import Database
from fruitflip_server.store.schema import batches
from fruitflip_server.store.worker import run_job
from fruitflip_shared.game.pauses import ABSENCE_TICKS
from fruitflip_shared.game.prediction import CardAim
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.game.snapshot import Phase
from fruitflip_shared.names import Player
from fruitflip_shared.protocol.client_messages import AskHistory, Join, Resume, StartRound, Visibility
from fruitflip_shared.protocol.server_messages import SaveStatus
from tests.server.duels import arrive, duel, until_playing, until_results
from tests.simulator.checks import check_nothing_is_left
from tests.simulator.world import World, bots_of

MOVES_OPEN_FILES = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot move an open file")


def crash_for(world, seconds, **options):
    world.crash()
    world.run(seconds)
    world.restart(**options)


def history_length(world, client):
    key = client.identity.hello(b"", "").key
    return len(run_job(world.database, LookUp(0, key, AskHistory())).rows)


def test_a_match_goes_on_with_its_stored_faces_and_a_card_of_the_lost_moment_is_face_down(database):
    world, ann, bo = duel("table", database=database)
    ann.click(CardAim(0, 3))
    world.run(2)
    stored = ann.session.state.match.latest.boards[0].up
    world.until(lambda: world.server.persistence.checkpointer.is_writing)
    world.run(0.05)
    bo.click(CardAim(0, 9))
    world.until(lambda: len(bo.session.state.match.latest.boards[0].up) == 2)
    played = world.match.played
    crash_for(world, 300)
    assert 0 <= played - world.match.played <= 60
    until_playing(world)
    assert bo.session.state.match.latest.boards[0].up == stored and len(world.runners) == 1


def test_time_that_the_server_was_down_is_charged_to_nobody(database):
    world, _, _ = duel(database=database)
    for _ in range(3):
        crash_for(world, 40)
        until_playing(world)
    assert world.match._pauses.absence_left == [ABSENCE_TICKS] * 2


def test_a_player_who_does_not_come_back_after_a_restart_forfeits(database):
    world, ann, bo = duel(database=database)
    world.run(1)
    ann.crash()
    crash_for(world, 1)
    assert [(outcome.ended, outcome.winner) for outcome in until_results(world, bo)] == [("forfeit", 1)]


def test_the_seed_is_stored_before_solo_play_starts(database):
    world = World(database=database)
    world.add("Ann", Join(MatchOptions("memory", 1)))
    world.until(lambda: world.runners and world.match.played)
    seed = world.match.seed
    crash_for(world, 1)
    assert world.match.seed == seed and world.match.phase is Phase.PLAYING and world.server.registry.locations


def test_a_match_last_saved_over_ten_minutes_ago_is_void(database):
    world, _, _ = duel(database=database)
    crash_for(world, 1, later_by_seconds=601)
    assert [outcome.ended for outcome in until_results(world)] == ["void", "void"]


def test_a_result_is_stored_once_wherever_the_crash_falls_around_the_end(database):
    for ticks in (-30, -1, 0, 1, 2, 3, 5, 60):
        world, ann, _ = duel("fruit", seconds=5, database=database, seed=30 + ticks)
        world.until(lambda world=world: world.match.played == 300 - 30)
        world.run((30 + ticks) / 60)
        crash_for(world, 1)
        world.until(lambda ann=ann: ann.session.state.online and ann.session.state.match.saved)
        assert (
            ann.session.state.match.saved.save_status is SaveStatus.SAVED and history_length(world, ann) == 1
        )
        for client in world.clients:
            client.quit()
        world.run(1)


def test_a_long_match_keeps_only_a_minute_of_batches_and_still_comes_back_whole(database):
    world, ann, _ = duel("table", seconds=200, database=database)
    ann.click(CardAim(0, 3))
    world.run(130)
    with database.transaction() as connection:
        assert connection.scalar(select(func.count()).select_from(batches)) <= 60 / 0.75 + 1
    crash_for(world, 1)
    until_playing(world)
    assert ann.session.state.match.latest.boards[0].open == (3, None)


def test_a_waiting_room_keeps_its_code(database):
    world = World(database=database)
    [ann] = arrive(world, Join(MatchOptions("fruit"), "CLUB"))
    crash_for(world, 5)
    arrive(world, Join(code="CLUB"))
    until_playing(world)
    assert ann.session.state.room.code == "CLUB"


def test_a_party_comes_back_with_its_standings_and_its_round(database):
    world = World(database=database)
    host, *_ = arrive(
        world, *[Join(MatchOptions("fruit", 2, 5), "PARTY", rounds=2)] * 3, bots=bots_of("hard")
    )
    for number in (1, 2):
        host.do("say", StartRound(number))
        for seconds in (5, 9, 12):  # In play, over the result, and at the standings.
            world.run(seconds)
            crash_for(world, 1)
        world.until(
            lambda: all(
                client.session.state.online and not client.session.state.party.match_rooms
                for client in world.clients
            )
        )
    assert [row.wins + row.draws + row.losses for row in host.session.state.party.rows] == [2, 2, 2]
    assert len(world.runners) == 4


@MOVES_OPEN_FILES
@pytest.mark.logs_error("the store failed")
def test_play_goes_on_while_the_database_is_gone_and_the_result_is_saved_when_it_returns(tmp_path):
    (tmp_path / "here").mkdir()
    with closing(Database(str(tmp_path / "here" / "store.db"))) as database:
        world, ann, _ = duel(seconds=5, database=database)
        (tmp_path / "here").rename(tmp_path / "away")
        until_results(world)
        world.run(5)
        assert (
            ann.session.state.match.saved.save_status is SaveStatus.DELAYED
            and world.server.persistence.is_failing
        )
        (tmp_path / "away").rename(tmp_path / "here")
        world.until(lambda: ann.session.state.match.saved.save_status is SaveStatus.SAVED, seconds=5)
        assert history_length(world, ann) == 1


def fill_up(connection, _):
    """Let SQLite's file grow no more, and use up the room that it has."""
    connection.execute("PRAGMA max_page_count = 1")
    with suppress(sqlite3.OperationalError):
        for _ in count():
            connection.execute(
                "INSERT INTO matches (id, ended_at, replay) VALUES (hex(randomblob(8)), 0, x'00')"
            )


@pytest.mark.logs_error("the store failed")
def test_a_result_waits_for_a_full_database(tmp_path, caplog):
    with closing(Database(str(tmp_path / "store.db"))) as database:
        world, ann, _ = duel(seconds=5, database=database)
        event.listen(database.engine, "connect", fill_up)
        database.engine.dispose()
        world.until(lambda: ann.session.state.match.saved)
        assert (
            ann.session.state.match.saved.save_status is SaveStatus.DELAYED and "disk is full" in caplog.text
        )
        event.remove(database.engine, "connect", fill_up)
        database.engine.dispose()
        world.until(lambda: ann.session.state.match.saved.save_status is SaveStatus.SAVED, seconds=5)


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
@pytest.mark.logs_error("the store failed")
@pytest.mark.long
def test_a_result_waits_for_postgresql_to_restart(database, postgres_cluster):
    world, ann, _ = duel(seconds=5, database=database)
    postgres_cluster().stop()
    try:
        world.until(lambda: ann.session.state.match.saved)
    finally:
        postgres_cluster().start()
    assert (
        ann.session.state.match.saved.save_status is SaveStatus.DELAYED
        and ann.results[0].replay.outcome.played == 300
    )
    world.until(lambda: ann.session.state.match.saved.save_status is SaveStatus.SAVED, seconds=5)
    assert history_length(world, ann) == 1


@pytest.mark.parametrize("phase", range(4))
def test_a_result_is_safe_before_the_first_good_checkpoint_forgets_its_room(tmp_path, phase):
    with closing(Database(str(tmp_path / "store.db"))) as database:
        world, ann, bo = duel(seconds=5, database=database)
        world.database = None  # Every job then fails.
        until_results(world)
        ann.quit()
        bo.quit()
        world.run(3 + phase / 2)
        world.database = database
        world.until(lambda: not world.server.persistence.is_failing)
        crash_for(world, 1)
        assert history_length(world, ann) == 1


@MOVES_OPEN_FILES
@pytest.mark.logs_error("the store failed")
def test_a_database_that_comes_back_as_an_older_copy_is_given_the_whole_log_again(tmp_path):
    with closing(Database(str(tmp_path / "store.db"))) as database:
        world = World(database=database)
        arrive(world, Join(MatchOptions("medley")), Join(MatchOptions("medley")), bots=bots_of("hard"))
        world.run(8)
        back_up(tmp_path / "store.db", tmp_path / "copy.db")
        world.run(15)
        for path in tmp_path.glob("store.db*"):
            path.unlink()
        (tmp_path / "copy.db").rename(tmp_path / "store.db")
        world.run(10)
        before = world.match
        crash_for(world, 1)
        assert before.played - world.match.played <= 60
        assert world.match.inputs == [entry for entry in before.inputs if entry[0] <= world.match.tick]


def test_a_member_of_a_recovered_party_gives_up_any_other_seat_when_a_round_starts(database):
    world = World(database=database)
    [ann] = arrive(world, Join(MatchOptions("fruit"), "ROOM"))
    settings, player = ann.session.state.room.settings, Player("Ann", False)
    member = MemberRecord(ann.identity.hello(b"", "").key, player, True, False, (), (0, 0, 0))
    record = PartyRecord("PARTY", settings, Visibility.PRIVATE, 1, 0, (member,), ())
    world.server.recover([Recovered(record, None, None, 0)], {})
    ann.do("say", Resume())
    ann.do("say", StartRound(1))
    world.run(1)
    assert ann.session.state.match and "ROOM" not in world.server.registry.rooms
    check_nothing_is_left(world)
