"""The store, on SQLite and on PostgreSQL."""

import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from fruitflip_server.core.persistence.jobs import LookUp
from fruitflip_server.errors import DatabaseInUseError, StartError
from fruitflip_server.store import results
from fruitflip_server.store.database import Database
from fruitflip_server.store.schema import metadata
from fruitflip_server.store.worker import run_job
from fruitflip_shared.game.inputs import Act, Input
from fruitflip_shared.game.outcome import Ended
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import AskHistory, AskRanking, AskReplay, Join
from fruitflip_shared.protocol.listings import Verdict
from fruitflip_shared.protocol.server_messages import SaveStatus
from tests.server.duels import arrive, until_results
from tests.server.results import key_of, result
from tests.simulator.world import World, bots_of

ANN_AND_BO = ("Ann", "Bo")


def ask(database, query, name="Ann"):
    return run_job(database, LookUp(0, key_of(name), query))


def board(database, name):
    return [(row.player.name, row.value) for row in ask(database, AskRanking(name)).rows]


def test_the_migrations_make_the_schema_that_the_code_uses(database):
    with database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_win_moves_both_ratings_in_that_mode_only(database):
    won, lost = run_job(database, result(1, ANN_AND_BO)).ratings
    assert won.change > 0 > lost.change and won.rating == 1000 + won.change
    assert board(database, "fruit") == [("Ann", won.rating), ("Bo", lost.rating)]
    assert board(database, "memory") == [] and ask(database, AskRanking("fruit"), "Bo").own == lost.rating
    back = run_job(database, result(2, ANN_AND_BO, winner=1)).ratings[1]
    assert back.rating - back.change == lost.rating and back.change > 0


@pytest.mark.parametrize(
    "job",
    [
        result(1, ("Ann", "Hard bot")),
        result(1, ANN_AND_BO, seconds=30),
        result(1, ANN_AND_BO, None, ended=Ended.VOID),
        result(1, ANN_AND_BO, ended=Ended.FORFEIT, inputs=()),
    ],
    ids=["a bot", "other settings", "void", "no play"],
)
def test_only_two_people_with_the_default_settings_are_rated(database, job):
    assert run_job(database, job).ratings == () and board(database, "fruit") == []
    assert len(ask(database, AskHistory()).rows) == 1


def test_a_result_given_twice_is_stored_once(database):
    first = run_job(database, result(1, ANN_AND_BO))
    assert run_job(database, result(1, ANN_AND_BO)).save_status is SaveStatus.SAVED
    assert [row.record for row in ask(database, AskHistory()).rows] == [(1, 0, 0)]
    assert board(database, "fruit")[0] == ("Ann", first.ratings[0].rating)


@pytest.mark.logs_error("the store failed")
def test_a_result_is_stored_whole_or_not_at_all(database, monkeypatch):
    monkeypatch.setattr(results, "rate", lambda *arguments: 1 / 0)
    assert run_job(database, result(1, ANN_AND_BO)) is None
    assert ask(database, AskHistory()).rows == ()
    assert ask(database, AskReplay(f"{1:016x}")).code == "record-not-read"


def test_solo_bests_keep_the_best_of_each_person_unless_it_was_paused(database):
    runs = [("Ann", 900, ()), ("Ann", 800, ()), ("Ann", 850, ()), ("Bo", 700, ()), ("Easy bot", 10, ())]
    runs += [("Ann", 100, ((5, Input(Act.PAUSE)),))]
    for number, (name, score, inputs) in enumerate(runs):
        run_job(
            database,
            result(number, (name,), mode="memory", scores=(score,), ended=Ended.CLEARED, inputs=inputs),
        )
        run_job(database, result(100 + number, (name,), scores=(score,), inputs=inputs))
    assert board(database, "memory-20") == [("Bo", 700), ("Ann", 800)]
    assert board(database, "fruit-60") == [("Ann", 900), ("Bo", 700)]


def test_history_comes_in_pages_newest_first_with_the_record_against_each_opponent(database):
    for number, winner in enumerate([0, 0, 1, None, 0, 0, 0, 0]):
        run_job(database, result(number, ANN_AND_BO, winner))
    run_job(database, result(8, ("Cy", "Bo")))
    first = ask(database, AskHistory(), "Bo")
    second = ask(database, AskHistory(first.more), "Bo")
    assert [int(row.match_id, 16) for row in first.rows + second.rows] == list(
        range(8, -1, -1)
    ) and second.more is None
    newest, next_newest = first.rows[:2]
    assert (newest.opponent.name, newest.verdict, newest.scores, newest.record) == (
        "Cy",
        Verdict.LOST,
        (400, 500),
        (0, 0, 1),
    )
    assert next_newest.record == (1, 1, 6)
    assert ask(database, AskReplay(newest.match_id)).data == result(8, ("Cy", "Bo")).file


def test_namesakes_and_odd_names_are_kept_apart_and_as_they_are(database):
    run_job(database, result(1, ("'; DROP --/1", "'; DROP --/2")))
    rows = ask(database, AskRanking("fruit"), "'; DROP --/2").rows
    assert [(row.player.name, row.is_me) for row in rows] == [("'; DROP --", False), ("'; DROP --", True)]


def test_records_outlive_the_server_but_a_newer_schema_is_refused(database_url):
    with closing(Database(database_url)) as database:
        run_job(database, result(1, ANN_AND_BO))
    with closing(Database(database_url)) as database, database.engine.begin() as connection:
        assert len(board(database, "fruit")) == 2
        connection.execute(text("UPDATE alembic_version SET version_num = '999'"))
    with pytest.raises(StartError, match="newer Fruitflip"):
        Database(database_url)


def test_a_second_server_on_one_sqlite_file_says_so(tmp_path):
    with closing(Database(str(tmp_path / "a.db"))), pytest.raises(DatabaseInUseError, match="Another server"):
        Database(f"sqlite:///{tmp_path}/a.db")


def test_a_sqlite_that_could_save_nothing_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(StartError, match=r"3\.35 or newer"):
        Database(str(tmp_path / "store.db"))


def test_a_file_that_is_no_database_is_explained_and_kept(tmp_path):
    (tmp_path / "notes.txt").write_text("Do not lose me. " * 20)
    with pytest.raises(StartError, match="cannot be opened: file is not a database"):
        Database(str(tmp_path / "notes.txt"))
    assert (tmp_path / "notes.txt").read_text() == "Do not lose me. " * 20


def test_a_password_is_not_repeated_in_an_error(tmp_path):
    with pytest.raises(StartError, match="cannot be opened") as caught:
        Database(f"postgresql://game:hunter2@/none?host={tmp_path}")
    assert "hunter2" not in str(caught.value)


def test_players_hear_that_their_result_is_saved_and_can_ask_for_it(database):
    world = World(database=database)
    ann, _ = arrive(
        world, Join(MatchOptions("memory")), Join(MatchOptions("memory")), bots=bots_of("perfect")
    )
    until_results(world)
    world.until(lambda: ann.session.state.match.saved)
    assert len(ann.session.state.match.saved.ratings) == 2
    ann.do("say", AskHistory())
    ann.do("say", AskRanking("memory"))
    ann.do("say", AskReplay(world.runner.match_id))
    world.run(1)
    assert ann.session.take_page().data == ann.results[0].file


@pytest.mark.logs_error("the store failed")
def test_a_result_that_the_store_cannot_take_is_saved_when_it_can(database):
    world = World(database=database)
    [ann] = arrive(world, Join(MatchOptions("fruit", 1, 5)))
    with database.engine.begin() as connection:
        connection.execute(text("ALTER TABLE matches RENAME TO hidden"))
    world.run(20)
    assert ann.session.state.match.saved.save_status is SaveStatus.DELAYED
    with database.engine.begin() as connection:
        connection.execute(text("ALTER TABLE hidden RENAME TO matches"))
    world.until(lambda: ann.session.state.match.saved.save_status is SaveStatus.SAVED, seconds=5)
