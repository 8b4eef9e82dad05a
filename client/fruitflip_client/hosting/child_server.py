"""A real server as a child process. Solo play, bot play and hosting all use one: there is no offline loop."""

import os
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

import msgspec

from fruitflip_client.errors import UserError
from fruitflip_client.files.logs import open_log
from fruitflip_shared.protocol.address import THIS_COMPUTER, Address, read_address
from fruitflip_shared.system.about import is_bundle
from fruitflip_shared.system.child_process import (
    DATABASE_IN_USE_EXIT,
    FAILED,
    FAREWELL,
    LISTENING,
    NO_DATABASE,
    PASSWORD_VARIABLE,
    PLAYERS,
    REACHABLE,
    REACHED,
    SAVING,
    TUNNEL,
    Reach,
)
from fruitflip_shared.system.paths import log_folder
from fruitflip_shared.system.tunnels import TunnelPlan, TunnelStatus
from fruitflip_shared.text.catalogue import tr

START_SECONDS = 120  # A first start is slow, above all while an antivirus program reads every library.
STOP_SECONDS = 5
MAX_RESTARTS = 5


class ChildServer:
    """A server in a child process. It stops when its input closes, even if the client is killed.

    A server that crashes is started again, and recovers its matches from its store.
    """

    def __init__(self, password: str = "", web: bool = True, **options: str | int | None) -> None:
        """Start the server, without waiting. Options are the server's flags, and None leaves a flag out."""
        self.address: Address | None = None  # The address for other players, once the server listens.
        self.addresses: list[tuple[Reach, Address]] = []  # All the server's addresses, best first.
        self.players = 0  # How many players are connected.
        self.is_saving = True  # False while its store is failing, so that stopping it would lose results.
        self.was_reached = False  # Whether another computer has connected, if only for the page.
        self.tunnel = TunnelStatus()  # How the tunnel stands.
        self.tunnel_plan: TunnelPlan | None = None  # The tunnel that has been asked for, if any.
        self.owner = options.get("owner")  # The keys of the player who may upload decks.
        self._host = options.get("host")  # The address to listen on. None is every interface.
        self._settled = threading.Event()  # Set when the server listens, or has failed.
        self._log = open_log(log_folder() / "server.log")  # Its stderr. A pipe could fill up and block it.
        self._failure = ""  # The reason that the server gave, if it could not start.
        self._flags = [  # The server's command line.
            "--child",
            *(f"--{name.replace('_', '-')}={value}" for name, value in options.items() if value is not None),
            *([] if web else ["--no-web"]),
        ]
        self._password = password  # Passed to the server in an environment variable.
        # How many more times to restart after a crash. With no store, nothing could be recovered.
        self._restarts_left = 0 if options.get("database") == NO_DATABASE else MAX_RESTARTS
        self._restart_lock = threading.Lock()  # Keeps a restart from overtaking `stop`.
        self.is_running = True  # False once the server has ended and will not be restarted.
        self._process = self._start()  # The server's process.
        threading.Thread(target=self._follow, name="child", daemon=True).start()

    def _start(self, *more_flags: str) -> "subprocess.Popen[str]":
        """Start the server's process."""
        return subprocess.Popen(
            [*_server_command(), *self._flags, *more_flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            encoding="utf-8",
            env={**os.environ, PASSWORD_VARIABLE: self._password},
            # Ctrl-C is for the client, which then stops it properly. On Windows it gets a hidden console.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )

    @classmethod
    def private(cls) -> "ChildServer":
        """Start a server for solo and bot play: on loopback, with no store and no web page."""
        return cls(web=False, host=THIS_COMPUTER, port=0, database=NO_DATABASE)

    @property
    def found_database_in_use(self) -> bool:
        """Whether the server failed because another server has its database."""
        return self._process.poll() == DATABASE_IN_USE_EXIT

    def _follow(self) -> None:
        """Read what the server reports, until it ends for good."""
        while self.is_running:
            assert self._process.stdout is not None
            with self._process.stdout as lines:
                for line in lines:
                    self._note(line)
            self._process.wait()
            self.players, self.is_saving, self.tunnel = 0, True, TunnelStatus()
            self.is_running = self._restart()
        self._settled.set()

    def _restart(self) -> bool:
        """Start the server again on the same port if it has crashed, and tell whether it was restarted."""
        with self._restart_lock:
            if self.address is None or self._process.returncode == 0 or not self._restarts_left:
                return False
            self._restarts_left -= 1
            self._close_input()
            self._process = self._start(f"--port={self.address.port}")
            self._send_tunnel_plan()
            return True

    def set_tunnel(self, plan: TunnelPlan | None) -> None:
        """Have the server open a tunnel and keep it open, or with None close it."""
        with self._restart_lock:
            self.tunnel_plan = plan
            self._send_tunnel_plan()

    def _send_tunnel_plan(self) -> None:
        """Tell the server which tunnel is wanted."""
        with suppress(OSError, ValueError):  # The server has ended, or its input has been closed.
            print(
                TUNNEL + msgspec.json.encode(self.tunnel_plan).decode(), file=self._process.stdin, flush=True
            )

    def _close_input(self, last_words: str = "") -> None:
        """Close the process's standard input, which asks it to stop."""
        assert self._process.stdin is not None
        with suppress(OSError), self._process.stdin as stdin:  # It may have ended already.
            stdin.write(last_words)

    def _note(self, line: str) -> None:
        """Take in one line of the server's report."""
        if line.startswith(LISTENING):
            self.address = read_address(line.removeprefix(LISTENING))
            self._settled.set()
        elif line.startswith(REACHABLE):
            words = line.removeprefix(REACHABLE).split()
            self.addresses = list(zip(map(Reach, words[::2]), map(read_address, words[1::2]), strict=True))
        elif line.startswith(TUNNEL):
            self.tunnel = msgspec.json.decode(line.removeprefix(TUNNEL), type=TunnelStatus)
        elif line.startswith(REACHED):
            self.was_reached = True
        elif line.startswith(FAILED):
            self._failure = line.removeprefix(FAILED).strip()
        elif line.startswith(SAVING):
            self.is_saving = line.removeprefix(SAVING).strip() == str(True)
        elif line.startswith(PLAYERS):
            self.players = int(line.removeprefix(PLAYERS))

    def locate(self) -> Address:
        """Wait until the server listens, and give the address by which this computer reaches it."""
        self._settled.wait(START_SECONDS)
        if self.address is None:
            raise UserError(self._failure or tr("own-server.not-started"))
        if not self.is_running:
            raise UserError(tr("own-server.stopped"))
        return self.address._replace(host=THIS_COMPUTER) if self._host is None else self.address

    def stop(self) -> None:
        """End the server, by force if it does not go by itself."""
        with self._restart_lock:
            self._restarts_left = 0
        self._close_input(FAREWELL)
        try:
            self._process.wait(STOP_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
        self._log.close()


def _server_command() -> list[str]:
    """Give the command that runs a server. A bundle has no Python, and has the server beside the game."""
    if is_bundle():
        return [str(Path(sys.executable).with_stem("fruitflip-server"))]
    return [sys.executable, "-P", "-X", "utf8", "-m", "fruitflip_server"]
