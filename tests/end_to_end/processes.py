"""Starting the real programs, and waiting for things to become true."""

import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from uuid import uuid4

from fruitflip_shared.system.paths import log_folder

PATIENCE_SECONDS = 40
POLL_SECONDS = 0.03
CLIENT = (sys.executable, "-m", "fruitflip_client")
SERVER = (sys.executable, "-m", "fruitflip_server")


def wait_for(condition, what, seconds=PATIENCE_SECONDS):
    """Give the condition's value as soon as it is true."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what() if callable(what) else what}"
        time.sleep(POLL_SECONDS)
    return value


class Process(subprocess.Popen):
    """A command that is running. `serving` fills in a server's address and log."""

    url = ""
    log = None


@contextmanager
def running(*command, **options):
    """Run a process for the length of a block."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"} | options
    with Process(list(map(str, command)), **options) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(10)
            finally:
                process.kill()


@contextmanager
def serving(*flags, port=0, server=SERVER, **options):
    """Run a server on loopback. It has its address as `url`, and unless told otherwise a file as `log`."""
    with ExitStack() as stack:
        log = None
        if "stderr" not in options:
            log_folder().mkdir(parents=True, exist_ok=True)
            log = log_folder() / f"server-{uuid4().hex}.log"
            options["stderr"] = stack.enter_context(log.open("w"))
        command = (*server, "--host", "127.0.0.1", "--port", port, *flags)
        process = stack.enter_context(running(*command, **options))
        line = process.stdout.readline()
        assert line.startswith("listening on "), log and log.read_text()
        process.url, process.log = line.split()[-1], log
        yield process


def fruitflip(*arguments, command=CLIENT, **options):
    """Run a command to its end."""
    line = [*command, *map(str, arguments)]
    return subprocess.run(line, capture_output=True, encoding="utf-8", timeout=90, check=False, **options)
