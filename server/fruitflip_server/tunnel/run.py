"""One run of a tunnel's program, from its start until it ends or is given up."""

import os
import threading
import time
from collections import deque

from fruitflip_server.tunnel import cloudflared
from fruitflip_shared.system.about import is_bundle
from fruitflip_shared.system.child_process import PASSWORD_VARIABLE
from fruitflip_shared.system.tied_process import STOP_SECONDS, TiedProcess
from fruitflip_shared.system.tunnels import PORT_GAP, TunnelPlan

SETTLE_SECONDS = 2  # A program that has its address, and has not failed for this long, counts as open.
STUCK_SECONDS = 60  # A quick tunnel that has been without a connection for this long is started afresh.
MAX_WAITING_LINES = 200
MAX_DETAIL_LETTERS = 200


class TunnelRun:
    """The tunnel's process, and what its output has said so far."""

    def __init__(self, plan: TunnelPlan, port: int) -> None:
        """Start the program. Raises OSError or ValueError if that is not possible."""
        self.url = plan.url  # The tunnel's address. A quick tunnel's is blank until it is printed.
        self.last_line = ""  # The last thing that the program said.
        self._is_quick = plan.is_quick  # Whether the program is cloudflared, whose output is understood.
        self._is_connected: bool | None = None  # What the program has last said of its connection.
        self._changed_at = time.monotonic()  # When it started, got its address, or lost its connection.
        self._lines: deque[str] = deque(maxlen=MAX_WAITING_LINES)  # Output that has yet to be looked at.
        words = [word.replace(PORT_GAP, str(port)) for word in plan.words()]
        self._process = TiedProcess(words, _environment(plan))  # The program.
        self._reader = threading.Thread(target=self._collect, daemon=True)  # Waits for the output.
        self._reader.start()

    def _collect(self) -> None:
        """Queue each line as it comes."""
        for line in filter(None, self._process.lines()):
            self._lines.append(line)

    def read(self) -> None:
        """Take in the lines that have come."""
        while self._lines:
            line = self._lines.popleft()
            self.last_line = line[-MAX_DETAIL_LETTERS:]
            if self._is_quick:
                self._follow_cloudflared(line)

    def _follow_cloudflared(self, line: str) -> None:
        """Note the address, which is printed once, and any change of the connection."""
        if not self.url and (url := cloudflared.address_in(line)):
            self.url, self._changed_at = url, time.monotonic()
        if (is_connected := cloudflared.connection_in(line)) not in (None, self._is_connected):
            self._is_connected, self._changed_at = is_connected, time.monotonic()

    @property
    def is_open(self) -> bool:
        """Whether the tunnel works, as far as can be told."""
        has_settled = time.monotonic() - self._changed_at > SETTLE_SECONDS
        return bool(self.url) and (has_settled if self._is_connected is None else self._is_connected)

    @property
    def is_reconnecting(self) -> bool:
        """Whether the program has lost its connection, and is trying again by itself."""
        return self._is_connected is False

    @property
    def is_over(self) -> bool:
        """Whether the program has ended, or is stuck."""
        is_stuck = not self.is_open and time.monotonic() - self._changed_at > STUCK_SECONDS
        return is_stuck or self._process.exit_status is not None

    def stop(self) -> None:
        """End the program and all that it has started, and wait for its last words."""
        self._process.stop()
        self._reader.join(STOP_SECONDS)


def _environment(plan: TunnelPlan) -> dict[str, str]:
    """Give our variables, without the password, a bundle's libraries or cloudflared's flags."""
    hidden = (PASSWORD_VARIABLE, *[cloudflared.SETTINGS_PREFIX] * plan.is_quick)
    variables = {name: value for name, value in os.environ.items() if not name.startswith(hidden)}
    if is_bundle():
        variables["LD_LIBRARY_PATH"] = variables.get("LD_LIBRARY_PATH_ORIG", "")
    return variables
