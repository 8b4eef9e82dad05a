"""What scripts/play, scripts/serve and scripts/test do before they run anything."""

import importlib
import os
import platform
import shutil
import socket
import sys
import venv
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).resolve().parents[2] / "scripts"
NEEDS_A_COMPILER = """
[build-system]
requires = []
build-backend = "backend"
backend-path = ["."]
"""


@pytest.fixture
def bootstrap(monkeypatch, tmp_path):
    """Give the script, with a .venv in a scratch folder and no package index."""
    monkeypatch.syspath_prepend(SCRIPTS)
    script = importlib.import_module("bootstrap")
    monkeypatch.setattr(script, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(script, "BIN", tmp_path / ".venv" / script.BIN.name)
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_DISABLE_PIP_VERSION_CHECK", "1")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    return script


@pytest.fixture
def installs(bootstrap, monkeypatch):
    """Note what would be installed. The environment is real, but for its pip, which is slow to add."""

    def make_venv(folder):
        venv.create(folder, clear=True, symlinks=os.name != "nt")
        python = Path(shutil.which("python", path=bootstrap.BIN))
        python.with_stem("pip").touch(0o755)

    noted = []
    monkeypatch.setattr(bootstrap, "make_venv", make_venv)
    monkeypatch.setattr(bootstrap, "pip_install", lambda _, *arguments: noted.append(arguments[-1]))
    monkeypatch.setattr(bootstrap, "become", lambda *_: 0)
    return noted


def test_a_server_gets_the_whole_game_and_it_is_installed_once(bootstrap, installs):
    bootstrap.serve([])
    bootstrap.serve(["--deck", "words.csv"])
    bootstrap.install(bootstrap.GAME)
    assert installs == ["."]


def test_the_environment_is_made_again_when_python_has_another_version(bootstrap, installs, monkeypatch):
    bootstrap.serve([])
    (bootstrap.VENV / "old library").touch()
    monkeypatch.setattr(bootstrap, "PYTHON_VERSION", "3.99.0")
    bootstrap.serve([])
    assert installs == [".", "."]
    assert not (bootstrap.VENV / "old library").exists()


def test_the_environment_is_made_again_when_its_python_has_gone(bootstrap, installs):
    bootstrap.serve([])
    record = bootstrap.VENV / "pyvenv.cfg"
    record.write_text(record.read_text("utf-8").replace("executable = ", "executable = gone"), "utf-8")
    bootstrap.serve([])
    assert installs == [".", "."]


def advice_after_installing(bootstrap, *arguments):
    """Run the real pip, which must fail, and give the last line that the user sees."""
    with pytest.raises(SystemExit) as failure:
        bootstrap.pip_install(sys.executable, "--dry-run", *map(str, arguments))
    *pips_words, advice = str(failure.value).splitlines()
    assert "error" in " ".join(pips_words).lower()
    return advice


def test_a_library_that_does_not_compile_is_not_blamed_on_the_network(bootstrap, tmp_path):
    (tmp_path / "pyproject.toml").write_text(NEEDS_A_COMPILER)
    (tmp_path / "backend.py").write_text("def build_wheel(*_): raise SystemExit('there is no gcc')")
    advice = advice_after_installing(bootstrap, "--no-build-isolation", tmp_path)
    assert f"no ready-made build for Python {platform.python_version()}" in advice


@pytest.fixture
def project(tmp_path):
    """Give a project that, like this one, first needs a library to build it with."""
    (tmp_path / "pyproject.toml").write_text('[build-system]\nrequires = ["no-such-builder"]')
    return tmp_path


def test_a_library_that_the_index_lacks_is_blamed_on_neither_network_nor_compiler(bootstrap, project):
    assert "does not have the library" in advice_after_installing(bootstrap, project)


def test_a_pinned_library_that_the_index_lacks_is_not_left_as_a_conflict(bootstrap):
    assert "does not have the library" in advice_after_installing(bootstrap, "--ignore-installed", "segno")


def test_an_index_that_cannot_be_reached_is_blamed_on_the_network(bootstrap, project, monkeypatch):
    monkeypatch.delenv("PIP_NO_INDEX")
    monkeypatch.setenv("PIP_RETRIES", "1")
    monkeypatch.setenv("PIP_TIMEOUT", "1")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("PIP_INDEX_URL", f"http://127.0.0.1:{closed.getsockname()[1]}")
        assert "Check your network" in advice_after_installing(bootstrap, project)


def test_no_cause_is_guessed_for_any_other_failure(bootstrap):
    assert "in the lines above" in advice_after_installing(bootstrap, "not a name")
