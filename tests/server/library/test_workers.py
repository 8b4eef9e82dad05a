"""The worker processes, and their caps."""

import asyncio
import os
import sys
import tempfile

import psutil
import pytest
from msgspec.structs import replace

from fruitflip_server.core.errors import RefusalError
from fruitflip_server.library import workers as module
from fruitflip_server.library.tasks import ReadUpload
from fruitflip_server.library.workers import Workers
from fruitflip_shared.protocol.deck_files import DeckSource, SourceFile
from fruitflip_shared.record import pack
from fruitflip_shared.text.languages import PSEUDO
from tests.server.library.desk import WORDS

NOISY_WORKER = """
from fruitflip_server.library import worker
read = worker.read_upload
worker.read_upload = lambda *given: print("a library's warning") or read(*given)
worker.main()
"""


@pytest.fixture
def started(monkeypatch, tmp_path):
    """Give the processes that are started. Each must be gone by the end, with its scratch folder."""
    processes, start = [], module._start
    monkeypatch.setattr(module, "_start", lambda: processes.append(process := start()) or process)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    yield processes
    assert None not in [process.poll() for process in processes] and not list(tmp_path.glob("fruitflip-*"))


def run_instead(monkeypatch, program):
    """Have workers run another program. Windows cannot end a Python that is only half started, so wait."""
    popen = module.subprocess.Popen

    def start(_, **options):
        process = popen([sys.executable, "-c", f"print(flush=True)\n{program}"], **options)
        process.stdout.readline()
        return process

    monkeypatch.setattr(module.subprocess, "Popen", start)


async def outcome_of(source):
    workers = Workers()
    try:
        return await workers.run(ReadUpload(), [pack(source)])
    finally:
        await workers.close()


async def test_a_worker_answers_in_the_hosts_language_and_names_no_path_of_the_server(started, tmp_path):
    outcome = await outcome_of(DeckSource((SourceFile("junk.xlsx", b"PK\x03\x04junk"),), language=PSEUDO))
    assert (
        "junk.xlsx" in outcome.reason and not outcome.reason.isascii() and tmp_path.name not in outcome.reason
    )


async def test_whatever_a_reader_prints_does_not_spoil_its_outcome(started, monkeypatch):
    run_instead(monkeypatch, NOISY_WORKER)
    assert len((await outcome_of(replace(WORDS, language="../unknown"))).deck.pairs) == 3


@pytest.mark.parametrize(
    ("cap", "value", "program"),
    [
        ("BASE_SECONDS", 0, "import threading; threading.Event().wait()"),
        ("MAX_MEGABYTES", 60, "import threading; held = b'x' * 80_000_000; threading.Event().wait()"),
        ("WORKERS", 1, "raise SystemExit(3)"),
    ],
    ids=["too slow", "too large", "dies"],
)
async def test_a_worker_that_goes_past_a_cap_or_dies_is_ended_and_its_file_refused(
    started, monkeypatch, cap, value, program
):
    monkeypatch.setattr(module, "BASE_SECONDS", 1000)
    monkeypatch.setattr(module, cap, value)
    run_instead(monkeypatch, program)
    with pytest.raises(RefusalError) as caught:
        await asyncio.wait_for(outcome_of(WORDS), 60)
    assert caught.value.problem.code == "reading-too-hard"


async def test_a_worker_is_ended_for_its_use_of_the_processor_however_long_it_may_wait(started, monkeypatch):
    monkeypatch.setattr(module, "BASE_SECONDS", 0.2)
    monkeypatch.setattr(module, "PATIENCE", 10_000)
    run_instead(monkeypatch, "while True: pass")
    with pytest.raises(RefusalError):
        await asyncio.wait_for(outcome_of(WORDS), 60)


async def test_a_worker_gives_way_to_the_server(started):
    workers = Workers()
    pid = (await workers.prepare()).pid
    assert psutil.Process(pid).nice() == module.LOW_PRIORITY
    if sys.platform == "linux":  # It shares the processor evenly between sessions, whatever their priorities.
        assert os.getsid(pid) == os.getsid(0) and os.getpgid(pid) != os.getpgid(0)
    await workers.close()


async def test_a_spare_that_cannot_be_started_does_not_keep_the_server_from_stopping(monkeypatch):
    monkeypatch.setattr(sys, "executable", "no-such-program")
    workers = Workers()
    workers.prepare()
    await workers.close()
