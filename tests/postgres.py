"""A throwaway PostgreSQL, reached through a Unix socket only."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from glob import glob
from itertools import count
from pathlib import Path


def postgres_programs():
    """Give the folder of the server's programs, if they are there and can be used as they are here."""
    found = shutil.which("initdb") or max(glob("/usr/lib/postgresql/*/bin/initdb"), default=None)
    return os.name == "posix" and found and Path(found).resolve().parent


def _signal_all(pids, number):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, number)


class Postgres:
    """PostgreSQL refuses to run as root, so root runs it as nobody."""

    def __init__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="fruitflip-pg-"))
        self._user = "nobody" if os.geteuid() == 0 else None
        self._numbers = count()
        if self._user:
            shutil.chown(self._folder, self._user)

    def __enter__(self):
        self._run(
            "initdb", "--no-sync", "--auth=trust", "--username=game", "--encoding=UTF8", "--locale=C", "data"
        )
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self._folder)

    @property
    def pid(self):
        return int((self._folder / "data" / "postmaster.pid").read_text().split()[0])

    def _run(self, program, *arguments):
        command = [postgres_programs() / program, *arguments]
        subprocess.run(command, cwd=self._folder, user=self._user, check=True, stdout=subprocess.DEVNULL)

    def start(self):
        self._run(
            "pg_ctl",
            "start",
            "-w",
            "-D",
            "data",
            "-l",
            "log",
            "-o",
            f"-k {self._folder} -c listen_addresses=",
        )

    def stop(self):
        self._run("pg_ctl", "stop", "-w", "-D", "data", "-m", "fast")

    @contextmanager
    def frozen(self):
        """Stop every process of it for the length of a block, with their sockets left open."""
        command = ["ps", "-A", "-o", "pid=,ppid="]
        os.kill(postmaster := self.pid, signal.SIGSTOP)
        listed = map(str.split, subprocess.check_output(command, text=True).splitlines())
        children = [int(pid) for pid, parent in listed if int(parent) == postmaster]
        try:
            _signal_all(children, signal.SIGSTOP)
            yield
        finally:
            _signal_all([*children, postmaster], signal.SIGCONT)

    def new_database(self):
        name = f"test{next(self._numbers)}"
        self._run("createdb", "--host", self._folder, "--username=game", name)
        return f"postgresql://game@/{name}?host={self._folder}"
