"""Options and surroundings that every test shares."""

import logging
import os
import re
import sys
from contextlib import ExitStack, closing
from functools import cache

import pytest
from hypothesis import settings

from fruitflip_server.store.database import Database
from fruitflip_shared.text.catalogue import language, use_language
from fruitflip_shared.text.languages import ENGLISH
from tests.postgres import Postgres, postgres_programs

settings.register_profile("quick", derandomize=True, max_examples=40, deadline=None, database=None)
settings.register_profile("long", max_examples=3000, deadline=None, database=None)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--storms", type=int, default=20, help="how many runs of each kind are simulated")
    parser.addoption("--first-seed", type=int, default=0, help="the seed of its first run")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keep every test out of the user's own files, off the local network, and in English on any machine."""
    use_language(language(ENGLISH))
    monkeypatch.setenv("LANGUAGE", ENGLISH)
    monkeypatch.setenv("FRUITFLIP_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("FRUITFLIP_DISCOVERY", "off")
    return tmp_path / "home"


@pytest.fixture(autouse=sys.platform == "win32" and "WINEPREFIX" in os.environ)
def no_processor_cap_under_wine(monkeypatch):
    """Wine 8 gives pytest's own processor time as that of a worker, which would soon be past its cap."""
    monkeypatch.setattr("fruitflip_server.library.workers.BASE_SECONDS", 10_000)


@pytest.fixture(autouse=True)
def no_unexpected_errors(request, tmp_path):
    """Fail a test that logs an error, here or in a server's log file, unless `logs_error` names it."""
    lines = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = lambda record: lines.append(handler.format(record))
    logging.getLogger().addHandler(handler)
    yield
    logging.getLogger().removeHandler(handler)
    for log in tmp_path.rglob("*.log"):
        lines += re.findall(r"^.*(?: ERROR |Traceback).*$", log.read_text(errors="replace"), re.MULTILINE)
    expected = [words for mark in request.node.iter_markers("logs_error") for words in mark.args]
    unexpected = [line for line in lines if not any(words in line for words in expected)]
    assert not unexpected, f"an error was logged: {unexpected[0]}"


@pytest.fixture
def needs():
    """Give a check that skips the test for want of a system package, or in CI on Linux fails it."""

    def check(is_there, what):
        if not is_there:
            (pytest.fail if os.environ.get("CI") and sys.platform == "linux" else pytest.skip)(
                f"needs {what}"
            )

    return check


@pytest.fixture(scope="session")
def postgres_cluster():
    """Give a function that starts PostgreSQL when it is first needed."""
    with ExitStack() as stack:
        yield cache(lambda: stack.enter_context(Postgres()))


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path, needs, postgres_cluster):
    """Give an empty database, of each kind in turn."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'store.db'}"
    needs(postgres_programs(), "the system package postgresql")
    return postgres_cluster().new_database()


@pytest.fixture
def database(database_url):
    with closing(Database(database_url)) as opened:
        yield opened
