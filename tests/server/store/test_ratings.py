"""What moves a rating, by how much, and what is kept of it."""

from contextlib import closing

import pytest
from alembic import command
from sqlalchemy import insert, select

from fruitflip_server.core.persistence.jobs import LoadRatings, LookUp
from fruitflip_server.store.database import Database
from fruitflip_server.store.ratings import Skill, skills_after
from fruitflip_server.store.schema import standings
from fruitflip_server.store.worker import run_job
from fruitflip_shared.protocol.client_messages import AskHistory, AskRanking
from fruitflip_shared.ratings import Rating
from tests.server.results import key_of, result


def ask(database, query):
    return run_job(database, LookUp(0, key_of("Ann"), query, frozenset({"ratings"})))


def test_beating_any_number_of_new_keys_is_worth_a_hundred_points_at_most():
    farmer = Skill()
    for _ in range(400):
        farmer, _ = skills_after([farmer, Skill()], winner=0)
    assert round(farmer.points) == 1100


@pytest.mark.parametrize("winner", [0, None])
def test_a_player_far_above_a_provisional_one_gains_nothing(winner):
    strong = Skill(30, 5, 40)
    assert skills_after([strong, Skill()], winner)[0].points <= strong.points


def test_a_win_is_worth_more_the_more_matches_the_loser_has_had():
    gains = [skills_after([Skill(), Skill(matches=count)], 0)[0].points - 1000 for count in (0, 5, 10, 99)]
    assert [round(gain / gains[-1], 2) for gain in gains] == [0.2, 0.5, 1, 1]


def test_a_rating_is_provisional_for_nine_matches_and_history_has_each_value(database):
    rated = [run_job(database, result(number, ("Ann", "Bo"), number % 2)).ratings[0] for number in range(9)]
    assert (
        all(each.is_provisional for each in rated)
        and ask(database, AskRanking("fruit")).rows[0].is_provisional
    )
    rated.append(run_job(database, result(9, ("Ann", "Bo"))).ratings[0])
    [trend] = ask(database, AskHistory()).trends
    assert trend.values == (1000, *(each.rating for each in rated))
    assert trend.rating == Rating("fruit", rated[-1].rating, is_provisional=False)
    loaded = run_job(database, LoadRatings((key_of("Ann"), key_of("Cy"))))
    assert loaded == {key_of("Ann"): (trend.rating,), key_of("Cy"): ()}


def test_the_migration_keeps_each_rating_and_goes_on_from_it(database_url, monkeypatch):
    upgrade, fields = command.upgrade, ("board", "key", "value", "demerit", "serial", "mu", "sigma")
    old = [
        ("fruit", key_of("Ann"), 1600, -1600, -3, 30.0, 5.0),
        ("fruit", key_of("Bo"), 1137, -1137, -2, 27.635, 8.066),
        ("memory-20", key_of("Ann"), 800, 800, -1, None, None),
    ]
    with monkeypatch.context() as patch:
        patch.setattr(command, "upgrade", lambda config, _: upgrade(config, "3"))
        with closing(Database(database_url)) as database, database.transaction() as connection:
            connection.execute(insert(standings), [dict(zip(fields, row, strict=True)) for row in old])
    with closing(Database(database_url)) as database:
        with database.transaction() as connection:
            rows = connection.execute(select(standings).order_by(standings.c.serial)).all()
        assert [row[: len(fields)] for row in rows] == old and [row.rated_matches for row in rows] == [
            17,
            1,
            None,
        ]
        ann, _ = run_job(database, result(1, ("Ann", "Bo"), winner=1)).ratings
        assert ask(database, AskHistory()).trends[0].values == (1600, 1600 + ann.change)
