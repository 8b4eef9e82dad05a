"""A stand-in for cloudflared, whose lines follow its source. It opens nothing, and starts a child."""

import os
import shlex
from pathlib import Path

from tests.end_to_end.processes import wait_for

SCRIPT = r"""#!/bin/sh
test "$1" = --version && echo "cloudflared version 2026.1.0" && exit
exec >&2
say() { echo "2026-01-16T08:32:54Z $*"; }
say "INF Thank you for trying Cloudflare Tunnel. (https://www.cloudflare.com/website-terms/)"
say "INF https://developers.cloudflare.com/cloudflare-one/connections/connect-apps"
say "INF Requesting new quick Tunnel on trycloudflare.com..."
if test -e "$0.offline"; then
    echo 'failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no such host'
    exit 1
fi
(trap '' TERM; exec sleep 600) &
echo "$$ $! $*" >> "$0.runs"
say "INF |  https://oklahoma-solo-younger-run-$(grep -c . "$0.runs").trycloudflare.com  |"
say "INF Registered tunnel connection connIndex=0 location=ams01 protocol=quic"
wait
"""


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


class StandIn:
    """The script, in a folder that goes first on the PATH."""

    def __init__(self, folder):
        folder.mkdir()
        self.script = folder / "cloudflared"
        self.script.write_text(SCRIPT)
        self.script.chmod(0o700)
        self.path = f"{folder}{os.pathsep}{os.environ['PATH']}"
        self.as_own_command = f"{shlex.quote(str(self.script))} --url :{{port}}"

    @property
    def runs(self):
        """Each run's process, its child, and its arguments."""
        noted = self.script.with_suffix(".runs")
        return [line.split() for line in noted.read_text().splitlines()] if noted.exists() else []

    @property
    def port(self):
        return int(self.runs[-1][-1].rpartition(":")[2])

    @property
    def host(self):
        return f"oklahoma-solo-younger-run-{len(self.runs)}.trycloudflare.com"

    def set_offline(self, is_offline):
        flag = self.script.with_suffix(".offline")
        flag.touch() if is_offline else flag.unlink()

    def kill(self):
        os.kill(int(self.runs[-1][0]), 9)

    def wait_until_gone(self):
        wait_for(
            lambda: not any(is_running(pid) for run in self.runs for pid in run[:2]), "the tunnel to end"
        )
