"""Running each task in a process of its own, with caps on its time and memory."""

import asyncio
import logging
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
import psutil

from fruitflip_server.core.errors import RefusalError
from fruitflip_server.library.tasks import TASK_FILE, UPLOAD_FILE, WORKER_FLAG, Outcome, Task
from fruitflip_shared.errors import ErrorCode
from fruitflip_shared.protocol.library import MEGABYTE
from fruitflip_shared.record import pack
from fruitflip_shared.system.about import is_bundle

WORKERS = 2  # How many tasks run at once.
MAX_MEGABYTES = 1000
BASE_SECONDS = 20
SECONDS_PER_MEGABYTE = 1  # A larger upload gets more time.
SPARE_SECONDS = 5  # A worker stops itself this long after the server should have stopped it.
WATCH_SECONDS = 0.02
PATIENCE = 4  # The limit is on the processor's time. On a busy computer, a task may take this much longer.
# Windows has classes, and other systems numbers. At the lowest, other programs would starve a worker.
LOW_PRIORITY = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 5)

Process = subprocess.Popen[bytes]

logger = logging.getLogger(__name__)


class Workers:
    """Starts worker processes. A spare process waits ready, so that a preview comes at once."""

    def __init__(self) -> None:
        """Create the pool, with no process yet."""
        self._turns = asyncio.Semaphore(WORKERS)  # Limits the tasks that run at once.
        self._spare: asyncio.Task[Process] | None = None  # Gives the process that waits for a task.
        self._running: set[Process] = set()  # The processes that have a task.

    def prepare(self) -> asyncio.Task[Process]:
        """Start a process for the next task, unless one is waiting already."""
        self._spare = self._spare or asyncio.create_task(asyncio.to_thread(_start))
        return self._spare

    async def run(self, task: Task, upload: Sequence[bytes] = ()) -> Outcome:
        """Have a task done. Raises RefusalError if it goes past a cap, or its process fails."""
        seconds = BASE_SECONDS + SECONDS_PER_MEGABYTE * sum(map(len, upload)) // MEGABYTE
        async with self._turns:
            starting, self._spare = self.prepare(), None
            self._running.add(process := await starting)
            self.prepare()
            try:
                talk = asyncio.create_task(asyncio.to_thread(_converse, process, task, upload, seconds))
                await _watch(process, talk, seconds)
                return await talk
            finally:
                process.kill()
                self._running.discard(process)

    async def close(self) -> None:
        """End every process. A spare that could not be started must not keep the server from saving."""
        spare, self._spare = self._spare, None
        for process in self._running:
            process.kill()
        if spare is not None:
            with suppress(OSError), await spare as process:
                _kill(process)


def _start() -> Process:
    """Start a worker, which gives way to the server whenever both want the processor."""
    arguments = [WORKER_FLAG] if is_bundle() else ["-P", "-m", "fruitflip_server.library.worker"]
    process = subprocess.Popen(
        [sys.executable, *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,  # A library's complaint could quote a host's file.
        process_group=0,  # Ctrl+C must not reach it. In a new session, Linux would ignore its low priority.
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
    with suppress(psutil.Error):
        psutil.Process(process.pid).nice(LOW_PRIORITY)
    return process


def _converse(process: Process, task: Task, upload: Sequence[bytes], seconds: int) -> Outcome:
    """Give a worker its task, and wait for the outcome. This runs on a thread."""
    with process, TemporaryDirectory(prefix="fruitflip-", ignore_cleanup_errors=True) as scratch:
        Path(scratch, TASK_FILE).write_bytes(pack(task))
        with Path(scratch, UPLOAD_FILE).open("wb") as file:
            file.writelines(upload)
        output, _ = process.communicate(
            msgspec.json.encode((seconds * PATIENCE + SPARE_SECONDS, scratch)) + b"\n"
        )
    if process.returncode:
        logger.warning("a file was not read, since its worker ended with status %d", process.returncode)
        raise RefusalError(ErrorCode.READING_TOO_HARD, seconds, MAX_MEGABYTES)
    outcome: Outcome = msgspec.msgpack.decode(output, type=Outcome)
    return outcome


async def _watch(process: Process, talk: asyncio.Task[Outcome], seconds: int) -> None:
    """Wait until a worker has answered. End it if it takes too long, or too much memory."""
    deadline = time.monotonic() + seconds * PATIENCE
    while not talk.done():
        if time.monotonic() > deadline or _is_past_a_cap(process, seconds):
            _kill(process)
        await asyncio.wait([talk], timeout=WATCH_SECONDS)


def _family(process: Process) -> list[psutil.Process]:
    """Give a worker's process. On Windows a virtual environment's Python runs as a child of that process."""
    first = psutil.Process(process.pid)
    return [*first.children(), first] if sys.platform == "win32" else [first]


def _is_past_a_cap(process: Process, seconds: int) -> bool:
    """Tell whether a worker that is still running has used too much memory, or too much of the processor."""
    with suppress(psutil.Error):
        family = _family(process)
        used = sum(each.cpu_times().user + each.cpu_times().system for each in family)
        return used > seconds or sum(each.memory_info().rss for each in family) > MAX_MEGABYTES * MEGABYTE
    return False


def _kill(process: Process) -> None:
    """End a worker, if it is still running."""
    with suppress(psutil.Error):
        for each in _family(process) if process.returncode is None else ():
            each.kill()
