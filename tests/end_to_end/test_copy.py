"""`fruitflip-server copy`."""

import sys
from contextlib import closing

import pytest

from fruitflip_server.cluster import copying
from fruitflip_server.core.persistence.jobs import LookUp
from fruitflip_server.errors import StartError
from fruitflip_server.store.database import Database
from fruitflip_server.store.worker import run_job
from fruitflip_shared.protocol.client_messages import AskHistory, AskRanking
from tests.end_to_end.hosting import Guests, port_of, stop
from tests.end_to_end.processes import SERVER, fruitflip, serving
from tests.postgres import postgres_programs
from tests.server.results import key_of, result


@pytest.fixture
def target(needs, postgres_cluster):
    needs(postgres_programs(), "the system package postgresql")
    return postgres_cluster().new_database()


@pytest.fixture
def source(tmp_path):
    with closing(Database(str(tmp_path / "old.db"))) as database:
        for number in range(9):
            run_job(database, result(number, ("Ann", "Bo"), number % 2))
    return str(tmp_path / "old.db")


def pages_after_one_more_match(where):
    with closing(Database(where)) as database:
        saved = run_job(database, result(99, ("Ann", "Bo")))
        ranking, history = (
            run_job(database, LookUp(0, key_of("Ann"), query, frozenset({"ratings"})))
            for query in (AskRanking("fruit"), AskHistory())
        )
        return saved, ranking, [(row.match_id, row.record) for row in history.rows], history.trends


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send SIGTERM to a child")
@pytest.mark.long
def test_the_copy_goes_on_where_the_file_stopped_with_its_records_and_its_live_match(source, target):
    with Guests() as guests:
        with serving("--database", source) as server:
            cy, di = guests.duel(server.url, ("Cy", "Di"))
            match_id = cy.state.match.started.match_id
            busy = fruitflip("copy", source, target, command=SERVER)
            stop(server)
        assert busy.returncode and "Another server is using" in busy.stderr
        done = fruitflip("copy", source, target, command=SERVER)
        assert done.returncode == 0 and "matches\t9\n" in done.stdout and "Copying" not in done.stderr
        assert pages_after_one_more_match(target) == pages_after_one_more_match(source)
        guests.until(lambda: not (cy.state.online or di.state.online), "both to lose the server")
        with serving("--database", target, port=port_of(server)):
            guests.until(lambda: cy.state.online and di.state.online, "both to come back")
            assert cy.state.match.started.match_id == match_id and cy.state.match.is_live


def test_a_copy_that_differs_is_undone_and_one_is_never_made_over_records(source, target, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(
            copying, "insert", lambda table: table.insert().values({"wins": 7} if "wins" in table.c else {})
        )
        patch.setattr(
            copying.Row,
            "_asdict",
            lambda row: {name: value for name, value in row._mapping.items() if name != "wins"},
        )
        with pytest.raises(StartError, match="rivalries differs"):
            copying.copy_database(source, target)
    assert "matches\t9" in copying.copy_database(source, target)
    with pytest.raises(StartError, match="has records already"):
        copying.copy_database(source, target)


def test_no_progress_bar_is_drawn_unless_standard_error_is_a_terminal(source, target, capsys):
    copying.copy_database(source, target)
    assert not capsys.readouterr().err


def test_a_missing_file_or_the_wrong_direction_is_one_sentence_and_makes_no_file(tmp_path):
    missing, url = tmp_path / "typo.db", "postgresql://nobody@127.0.0.1:1/none"
    for arguments, words in (((missing, url), "There is no database"), ((url, missing), "from SQLite to")):
        done = fruitflip("copy", *arguments, command=SERVER)
        assert done.returncode == 1 and words in done.stderr and not missing.exists()
