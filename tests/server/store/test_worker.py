"""The store's thread, when PostgreSQL keeps it waiting."""

import asyncio
from contextlib import ExitStack, closing
from unittest.mock import Mock

import pytest
from sqlalchemy import text

from fruitflip_server.cluster import copying
from fruitflip_server.core.persistence.jobs import LoadRatings, SaveResult
from fruitflip_server.errors import StartError
from fruitflip_server.store import worker
from fruitflip_server.store.database import OPEN_SECONDS, Database
from fruitflip_server.store.worker import StoreWorker
from tests.end_to_end.processes import PATIENCE_SECONDS
from tests.postgres import postgres_programs
from tests.server.results import result

pytestmark = pytest.mark.logs_error("the store failed")


@pytest.fixture
def database_url(needs, postgres_cluster):
    needs(postgres_programs(), "the system package postgresql")
    return postgres_cluster().new_database()


async def answers(store, *jobs):
    found = []
    for job in jobs:
        store.submit(job, lambda _, answer: found.append(answer))
    await asyncio.wait_for(store.catch_up(), PATIENCE_SECONDS)
    return found


async def test_a_locked_table_is_waited_for_once_and_fails_only_the_jobs_that_need_it(
    database, database_url, monkeypatch
):
    store, results = StoreWorker(database), [result(number, ("Ann", "Bo")) for number in range(3)]
    monkeypatch.setitem(worker.HANDLERS, SaveResult, saving := Mock(wraps=worker.save_result))
    with closing(Database(database_url)) as other, other.transaction() as connection:
        connection.execute(text("SET idle_in_transaction_session_timeout = 0; LOCK TABLE matches"))
        assert await answers(store, *results, LoadRatings(())) == [None, None, None, {}]
    assert saving.call_count == 1 and all(await answers(store, *results))


async def test_a_connection_that_hangs_is_cut_and_made_again(database, postgres_cluster, monkeypatch):
    monkeypatch.setattr(worker, "HUNG_SECONDS", 0.1)
    monkeypatch.setattr(worker, "WATCH_SECONDS", 0.1)
    store = StoreWorker(database)
    with postgres_cluster().frozen():
        assert await answers(store, LoadRatings(())) == [None]
    monkeypatch.undo()
    assert await answers(store, LoadRatings(())) == [{}]


@pytest.mark.parametrize("step", ["store.database._migrate", "cluster.copying._copy_all"])
def test_a_start_or_a_copy_is_given_up_if_postgresql_hangs(
    database_url, postgres_cluster, monkeypatch, tmp_path, step
):
    Database(source := str(tmp_path / "old.db")).close()
    hang = ExitStack()

    def freeze(*connections):
        if connections[-1].dialect.name == "postgresql":
            hang.enter_context(postgres_cluster().frozen())
            connections[-1].execute(text("SELECT 1"))

    def short_deadline(database, seconds, deadline=Database.deadline):
        is_opening = seconds == OPEN_SECONDS
        return deadline(database, 2 if is_opening == step.endswith("_migrate") else seconds)

    monkeypatch.setattr(f"fruitflip_server.{step}", freeze)
    monkeypatch.setattr(Database, "deadline", short_deadline)
    with hang, pytest.raises(StartError, match=r"cannot be opened|The copy failed"):
        copying.copy_database(source, database_url)
