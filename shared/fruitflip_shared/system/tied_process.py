"""A process that cannot outlive this one, however this one ends. Nor can the processes that it starts."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from fruitflip_shared.text.printable import printable

STOP_SECONDS = 1
MAX_LINE_BYTES = 2000
CREATE_SUSPENDED = 0x4
# The shell leaves a watcher in a new process group, and then becomes the command, whose words it never reads.
# The watcher ends the group when its input closes, which the system does even if this process is killed.
WATCHED = f"""
exec 3<&0 </dev/null
(trap '' TERM; read -r _ <&3; kill -s TERM 0; sleep {STOP_SECONDS}; kill -s KILL 0) >/dev/null 2>&1 &
exec "$@" 3<&-
"""


class TiedProcess:
    """A command in a process group of its own, or on Windows in a job that ends with its last handle."""

    def __init__(self, words: Sequence[str], environment: Mapping[str, str] | None = None) -> None:
        """Start a command. Raises OSError if it cannot be started."""
        is_windows = sys.platform == "win32"
        self._process = subprocess.Popen(  # The command's own process.
            words if is_windows else ["/bin/sh", "-c", WATCHED, "sh", *words],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=environment,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0) | CREATE_SUSPENDED * is_windows,
        )
        if sys.platform == "win32":
            from fruitflip_shared.system._jobs import Job

            self._job = Job(self._process)  # Holds the process and all that it starts.

    @property
    def exit_status(self) -> int | None:
        """How the command has ended, or None while it runs."""
        return self._process.poll()

    def lines(self) -> Iterator[str]:
        """Give each line that the command writes, waiting for it if need be."""
        assert self._process.stdout is not None
        with self._process.stdout as output:
            while line := output.readline(MAX_LINE_BYTES):
                yield printable(line.decode(errors="replace").strip())

    def wait(self, seconds: float) -> None:
        """Wait for the command to end, but no longer than some seconds."""
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(seconds)

    def stop(self) -> None:
        """End the command and all that it has started, by force if it does not go at once."""
        if sys.platform == "win32":
            self._job.close()
        else:
            for number in (signal.SIGTERM, signal.SIGKILL):
                with suppress(OSError):
                    os.killpg(self._process.pid, number)
                self.wait(STOP_SECONDS)
        assert self._process.stdin is not None
        self._process.stdin.close()
