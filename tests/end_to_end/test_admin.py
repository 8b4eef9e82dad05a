"""`fruitflip-server admin`, against the real server."""

import json
import sqlite3
import stat
import sys
from contextlib import closing

import pytest

from fruitflip_server.admin.records import LEFT_ALONE
from fruitflip_server.admin.token import token_path
from fruitflip_server.store.database import Database
from fruitflip_server.store.worker import run_job
from tests.end_to_end.hosting import Guests, port_of, stop
from tests.end_to_end.processes import SERVER, fruitflip, serving
from tests.server.results import result


@pytest.fixture
def server():
    with serving("--database", "none") as process:
        yield process


@pytest.fixture
def guests():
    with Guests() as made:
        yield made


@pytest.fixture
def admin(guests):
    """Give a function that runs a command, and gives its output, or its complaint if it is to fail."""

    def run(*words, fails=False):
        done = fruitflip("admin", *words, command=SERVER)
        assert done.returncode == int(fails) and not (done.stdout if fails else done.stderr), done
        return done.stderr if fails else done.stdout

    return run


def test_players_and_rooms_list_who_is_where_and_say_reaches_them_all(server, guests, admin):
    ann, bo = guests.duel(server.url)
    cy, code = guests.arrive(server.url, "Cy"), ann.state.room.code
    assert admin("players") == f"Ann\t127.0.0.1\t{code}\nBo\t127.0.0.1\t{code}\nCy\t127.0.0.1\t-\n"
    assert admin("rooms") == f"{code}\tfruit\tlive\tAnn, Bo\n"
    assert admin("say", "Closing", "at ten") == "Told 3 players.\n"
    assert [guests.until(one.take_notice, "the notice") for one in (ann, bo, cy)] == ["Closing at ten"] * 3


@pytest.mark.long
def test_a_kicked_player_is_told_and_forfeits_and_may_come_back(server, guests, admin):
    ann, bo = guests.duel(server.url)
    guests.until(lambda: bo.state.match.latest.played, "play to begin")
    assert admin("kick", "ann") == "Kicked Ann.\n"
    guests.until(lambda: ann.error and bo.state.match.finished, "the kick")
    assert "host has removed you" in ann.error.sentence
    assert (bo.state.match.finished.outcome.ended, bo.state.match.finished.outcome.winner) == ("forfeit", 1)
    assert "Nobody called Ann is connected" in admin("kick", "Ann", fails=True)
    assert guests.arrive(server.url, "Ann").state.online


@pytest.mark.long
def test_a_ban_survives_a_restart_until_it_is_lifted(guests, admin):
    with serving() as server:
        ann = guests.arrive(server.url, "Ann")
        assert admin("ban", "Ann") == "Banned Ann.\n"
        assert "banned" in guests.until(lambda: ann.error, "the ban").sentence
    with serving() as server:
        assert "banned" in guests.arrive(server.url, "Ann").error
        assert guests.arrive(server.url, "Bo").state.online
        assert admin("unban", "Ann") == "Unbanned Ann.\n"
        assert guests.arrive(server.url, "Ann").state.online


def test_a_backup_opens_as_a_database_and_never_replaces_a_file(admin, tmp_path):
    backup = tmp_path / "backup.db"
    with closing(Database(str(tmp_path / "store.db"))) as database:
        assert run_job(database, result(1, ("Ann", "Bo")))
    with serving("--database", database.file):
        assert admin("backup", backup) == f"Backed up to {backup}.\n"
        made = backup.read_bytes()
        assert "Name a new file" in admin("backup", backup, fails=True)
    assert backup.read_bytes() == made
    with closing(sqlite3.connect(backup)) as copy:
        assert copy.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert copy.execute("SELECT name FROM players ORDER BY name").fetchall() == [("Ann",), ("Bo",)]


@pytest.mark.long
def test_a_player_is_forgotten_in_the_middle_of_a_match_and_its_replay_is_pruned(guests, admin, tmp_path):
    with serving("--database", tmp_path / "store.db") as server:
        child, bo = guests.duel(server.url, ("Zebedee", "Bo"))
        guests.until(lambda: bo.state.match.latest.played, "play to begin")
        assert admin("forget", "zebedee") == f"Forgot zebedee.\n{LEFT_ALONE}\n"
        assert not any(
            b"Zebedee" in file.read_bytes() for file in (tmp_path / "store.db", tmp_path / "store.db-wal")
        )
        guests.until(lambda: child.error and bo.state.match.saved, "the forfeit")
        assert admin("prune", "--days", "0") == "Deleted 1 replay. The results are kept.\n"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_only_the_servers_own_user_can_read_the_token_whatever_the_umask():
    with serving("--database", "none", umask=0) as server:
        assert stat.S_IMODE(token_path(port_of(server)).stat().st_mode) == 0o600


def test_a_wrong_token_is_refused_and_no_secret_or_name_is_logged(guests, admin):
    with serving("--database", "none", "--password", "open-sesame") as server:
        assert guests.arrive(server.url, "Ann", password="open-sesame").state.online
        assert "password" in guests.arrive(server.url, "Bo", password="open-barley").error.sentence
        path = token_path(port_of(server))
        real = path.read_text()
        token = json.loads(real)
        path.write_text(json.dumps(token | {"secret": token["secret"][:-1]}))
        assert "token is not this server's" in admin("kick", "Ann", fails=True)
        path.write_text(real)
        assert admin("players").startswith("Ann\t")
        assert admin("kick", "Ann") == "Kicked Ann.\n"
        log = stop(server)
    assert "came in" in log and "admin command was refused" in log and "admin: players" in log
    assert not any(secret in log for secret in ("Ann", "sesame", "barley", token["secret"][:16]))
