"""What a tunnel is to run, and how it stands. The window, its server and the doctor all use these."""

import os
import re
import shlex
import shutil
import sys
from enum import StrEnum
from pathlib import Path

import msgspec

from fruitflip_shared.text.catalogue import tr

CLOUDFLARED = "cloudflared"
PORT_GAP = "{port}"
INTERNET_HELP = "let people far away in, through Cloudflare; it needs cloudflared"
TUNNEL_HELP = f"do that with your own command, which forwards --public-url to the local port {PORT_GAP}"
CLOUDFLARED_COMMAND = (
    CLOUDFLARED,
    "tunnel",
    *("--config", os.devnull),  # A config file of the user's would keep a quick tunnel from working.
    "--no-autoupdate",  # Otherwise it may download a new version, and restart as another process.
    *("--metrics", "127.0.0.1:0"),
    *("--url", f"http://127.0.0.1:{PORT_GAP}"),
)
# Where installers put it. A program that was started by a click, or before the install, has none on its PATH.
CLOUDFLARED_FOLDERS = {
    "darwin": ("/opt/homebrew/bin", "/usr/local/bin"),
    "win32": (r"C:\Program Files (x86)\cloudflared", r"C:\Program Files\cloudflared"),
}
SSH_NAMES = ("ssh", "autossh")
SSH_FORK_FLAG = re.compile(r"^(-[46AaCGgKkNnqsTtVvXxYy]*)f")  # It may follow other flags, as in -Nf.
SSH_OWN_CONNECTION = ("-o", "ControlPath=none")  # A shared connection would keep the port forwarded.
INSTALL_ADVICE = {"darwin": "far.install-macos", "win32": "far.install-windows"}


class TunnelPlan(msgspec.Struct, frozen=True):
    """Which tunnel to open."""

    command: str = ""
    """The host's own command. If it is blank, cloudflared opens a quick tunnel."""
    url: str = ""
    """The fixed address at which the host's own command makes the server reachable."""

    @property
    def is_quick(self) -> bool:
        """Whether it is a quick tunnel, which has a new address each time that it starts."""
        return not self.command

    def words(self) -> list[str]:
        """Give the program's path and its arguments. Raises a ValueError whose text is for the host."""
        if self.is_quick:
            return [_find_cloudflared(), *CLOUDFLARED_COMMAND[1:]]
        name, *arguments = _split(self.command)
        if not self.url:
            raise ValueError(tr("far.needs-address"))
        if (program := shutil.which(os.path.expanduser(name))) is None:
            raise ValueError(tr("far.no-program", program=name))
        return [program, *(_kept_in_foreground(arguments) if Path(program).stem in SSH_NAMES else arguments)]


class TunnelState(StrEnum):
    """What a tunnel is doing."""

    CLOSED = "closed"  # The host has not asked for it, or has closed it.
    OPENING = "opening"  # It is being started for the first time.
    OPEN = "open"  # As far as can be told, it works.
    DOWN = "down"  # It has failed, and is being tried again.


class TunnelStatus(msgspec.Struct, frozen=True):
    """How a tunnel stands."""

    state: TunnelState = TunnelState.CLOSED
    """What it is doing."""
    url: str = ""
    """The address that it has, or will have again when it is back. It is blank if there is none."""
    detail: str = ""
    """While it is down, the last thing that its program said."""


def _split(command: str) -> list[str]:
    """Split a command at spaces outside quotes. No shell is used, and a backslash is an ordinary letter."""
    reader = shlex.shlex(command, posix=True)
    reader.whitespace_split, reader.commenters, reader.escape = True, "", ""
    try:
        words = list(reader)
    except ValueError:
        words = []
    if not any(PORT_GAP in word for word in words[1:]) or "\0" in command:
        raise ValueError(tr("far.bad-command", gap=PORT_GAP))
    return words


def _kept_in_foreground(arguments: list[str]) -> list[str]:
    """Change ssh's arguments so that it leaves no process behind, which would outlive the game."""
    without_fork = (SSH_FORK_FLAG.sub(r"\1", argument) for argument in arguments)
    return [*SSH_OWN_CONNECTION, *(argument for argument in without_fork if argument != "-")]


def _find_cloudflared() -> str:
    """Give the path of cloudflared. If it is missing, raise a ValueError that says how to install it."""
    folders = os.pathsep.join((*os.get_exec_path(), *CLOUDFLARED_FOLDERS.get(sys.platform, ())))
    if (program := shutil.which(CLOUDFLARED, path=folders)) is None:
        advice = tr(INSTALL_ADVICE.get(sys.platform, "far.install-linux"))
        raise ValueError(tr("far.no-cloudflared", advice=advice))
    return program
