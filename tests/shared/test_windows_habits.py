"""What Windows does differently with files, ports and sockets. Elsewhere, stand-ins do as it does."""

import asyncio
import io
import logging
import os
import socket
import sys
import threading
from contextlib import closing
from queue import Queue
from unittest.mock import AsyncMock, MagicMock

import pytest

from fruitflip_server import logs
from fruitflip_server.net.listener import PortInUseError, bind
from fruitflip_server.tuning import accept_in_batches
from fruitflip_shared.system import files
from fruitflip_shared.system.command_line import allow_any_name
from fruitflip_shared.system.event_loop import quiet_loop


def test_a_file_is_replaced_once_its_reader_has_let_go(tmp_path, monkeypatch):
    def replace(draft, path):
        if os.name != "nt" and not reader.closed:
            raise PermissionError
        really_replace(draft, path)

    path, really_replace = tmp_path / "best.txt", os.replace
    path.write_text("old")
    monkeypatch.setattr(os, "replace", replace)
    monkeypatch.setattr(files, "RETRY_SECONDS", files.RETRY_SECONDS if os.name == "nt" else (0, 0))
    with path.open() as reader:
        with pytest.raises(PermissionError):
            files.write_atomically(path, b"new")
        assert os.listdir(tmp_path) == ["best.txt"] and path.read_text() == "old"
        monkeypatch.setattr(files.time, "sleep", lambda seconds: reader.close())
        files.write_atomically(path, b"new")
    assert path.read_text() == "new"


def test_a_port_that_another_program_has_on_loopback_is_not_bound_for_every_interface(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other:
        monkeypatch.setattr(socket, "create_server", lambda *_, **__: "bound, as Windows and macOS allow")
        for every_interface in (None, "0.0.0.0"):
            with pytest.raises(PortInUseError):
                bind(every_interface, other.getsockname()[1])


@pytest.mark.logs_error("a real fault")
def test_a_reset_socket_is_not_logged_and_any_other_error_is(caplog):
    before_accept = OSError()
    before_accept.winerror = 64
    with closing(quiet_loop()) as loop:
        for error in (ConnectionResetError(), before_accept):
            loop.call_exception_handler({"message": "a reset", "exception": error})
        loop.call_exception_handler({"message": "a real fault", "exception": OSError()})
    assert caplog.messages == ["a real fault"]


async def test_a_socket_that_is_reset_before_it_is_accepted_is_passed_over_in_silence(monkeypatch, caplog):
    gone = OSError()
    gone.winerror = 10057
    accept = AsyncMock(side_effect=[gone, ConnectionAbortedError(), asyncio.CancelledError()])
    monkeypatch.setattr(asyncio.get_running_loop(), "sock_accept", accept)
    with pytest.raises(asyncio.CancelledError):
        await accept_in_batches(MagicMock(), None)
    assert caplog.messages == []


def test_the_server_logs_on_while_its_console_is_blocked_and_says_what_it_dropped(monkeypatch):
    def write(record):
        is_writing.set()
        assert is_unblocked.wait(30)
        written.put(record.getMessage())

    def log(*messages):
        for message in messages:
            handler.handle(logging.makeLogRecord({"msg": message}))

    monkeypatch.setattr(logs, "MAX_WAITING_LINES", 2)
    monkeypatch.setattr(logs, "LAST_LINES_SECONDS", 30)
    is_writing, is_unblocked, written, console = (
        threading.Event(),
        threading.Event(),
        Queue(),
        logging.Handler(),
    )
    console.emit = write
    handler = logs.Background(console)
    log("a")
    assert is_writing.wait(30)
    log("b", "c", "d", "e")
    is_unblocked.set()
    assert [written.get(timeout=30) for _ in range(3)] == ["a", "b", "c"]
    log("f")
    handler.finish()
    assert written.get_nowait() == "f (2 earlier lines were dropped: the log was blocked)"


@pytest.mark.parametrize("name", ["stdout", "stderr"])
def test_a_pipe_gets_utf8_and_not_the_local_code_page(monkeypatch, name):
    pipe = io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        for stream in ("stdout", "stderr"):
            patch.setattr(sys, stream, pipe if stream == name else None)
        allow_any_name()
    pipe.write("Zoë 犬")
    assert pipe.buffer.getvalue().decode() == "Zoë 犬"
