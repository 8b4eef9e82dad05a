"""Logs are private, and keep no names from an earlier version."""

import os
import stat

import pytest

from fruitflip_client.files.logs import game_log, open_log
from fruitflip_shared.system.paths import log_folder


def mode_of(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.fixture
def old_log():
    log_folder().mkdir(parents=True)
    log_folder().chmod(0o755)
    path = log_folder() / "server.log"
    path.write_text("Zebedee joined")
    path.chmod(0o644)
    return path


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_only_their_owner_can_read_new_logs_and_old_ones(old_log):
    open_log(game_log()).close()
    assert list(map(mode_of, (log_folder(), game_log(), old_log))) == [0o700, 0o600, 0o600]


def test_an_earlier_versions_server_log_is_emptied_once(old_log):
    open_log(game_log()).close()
    assert old_log.read_text() == ""
    old_log.write_text("a match began")
    open_log(old_log).close()
    assert old_log.read_text() == "a match began"
