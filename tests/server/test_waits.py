"""Waits that are not for the store have deadlines too."""

import socket
import subprocess
import sys
from argparse import Namespace

import msgspec
import pytest

from fruitflip_server.admin import command
from fruitflip_server.admin.token import Token, token_path
from fruitflip_server.errors import StartError
from fruitflip_shared.system.files import write_atomically
from tests.end_to_end.processes import PATIENCE_SECONDS, running

FILL_THE_LOG = """
from fruitflip_server import logs
logs.LAST_LINES_SECONDS = 0.1
logs.start_logging()
logs.logging.info("x" * 2_000_000)
input()
"""


def test_a_server_whose_log_nobody_reads_still_ends():
    with running(
        sys.executable, "-c", FILL_THE_LOG, stdin=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        assert b"INFO xxx" in process.stderr.buffer.read(100)  # The rest of the line fills the pipe.
        print(file=process.stdin, flush=True)
        assert process.wait(PATIENCE_SECONDS) == 1


def test_a_quick_admin_command_soon_gives_up_on_a_server_that_hangs(monkeypatch):
    monkeypatch.setattr(command, "QUICK_SECONDS", 0.1)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        write_atomically(token_path(1), msgspec.json.encode(Token(1, silent.getsockname()[1], "secret")))
        with pytest.raises(StartError, match="did not answer"):
            command.run_admin(Namespace(verb="players", words=[], server_port=None))
