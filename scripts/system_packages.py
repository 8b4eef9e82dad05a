"""The Linux packages that pip cannot bring. Root gets them installed; anyone else is told their names."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from ctypes.util import find_library
from glob import glob
from importlib.util import find_spec
from typing import NamedTuple


class Package(NamedTuple):
    """One system package."""

    name: str
    """As Debian and Ubuntu call it."""
    find: Callable[[], object]
    """Gives something true if it is there, on any distribution."""


FOR_VENV = [Package("python3-venv", lambda: find_spec("ensurepip"))]
FOR_WINDOW = [
    Package("libgl1", lambda: find_library("GL")),
    Package("libgl1-mesa-dri", lambda: glob("/usr/lib*/*/dri/*_dri.so") + glob("/usr/lib*/dri/*_dri.so")),
    Package("libfontconfig1", lambda: find_library("fontconfig")),
    Package("libxrender1", lambda: find_library("Xrender")),
]
FOR_TESTS = [
    Package("xvfb", lambda: shutil.which("Xvfb")),
    Package("xdotool", lambda: shutil.which("xdotool")),
    Package("x11-xkb-utils", lambda: shutil.which("setxkbmap")),
    Package("openssl", lambda: shutil.which("openssl")),
    Package("nginx-light", lambda: shutil.which("nginx") or glob("/usr/sbin/nginx")),
    Package("caddy", lambda: shutil.which("caddy")),
    Package("curl", lambda: shutil.which("curl")),
    Package("chromium", lambda: shutil.which("chromium") or shutil.which("chromium-browser")),
    Package("chromium-headless-shell", lambda: shutil.which("chromium-headless-shell")),
    Package("fonts-noto-core", lambda: glob("/usr/share/fonts/**/NotoSansArabic*", recursive=True)),
    Package("nodejs", lambda: shutil.which("node")),
    Package("npm", lambda: shutil.which("npm")),
    Package("iproute2", lambda: shutil.which("ip")),
    Package("postgresql", lambda: shutil.which("initdb") or glob("/usr/lib/postgresql/*/bin/initdb")),
]


def missing(packages: list[Package]) -> list[str]:
    """Name the packages that this computer lacks."""
    return [package.name for package in packages if not package.find()]


def provide(packages: list[Package]) -> bool:
    """See to it that the packages are there if we may, and tell whether they are."""
    names = missing(packages) if sys.platform == "linux" else []
    if not names:
        return True
    if sys.platform == "linux" and os.geteuid() == 0 and shutil.which("apt-get") and _install(names):
        return True
    print(
        f"Missing system packages: {' '.join(names)}. "
        f"On Debian or Ubuntu, an administrator adds them with: apt-get install {' '.join(names)}",
        file=sys.stderr,
    )
    return False


def _install(names: list[str]) -> bool:
    """Install packages, and tell whether that worked."""
    print(f"Installing {' '.join(names)}.", file=sys.stderr, flush=True)
    quiet = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    subprocess.call(["apt-get", "update", "-qq"], stdout=subprocess.DEVNULL, env=quiet)
    command = ["apt-get", "install", "-y", "-qq", "--no-install-recommends", *names]
    return subprocess.call(command, stdout=subprocess.DEVNULL, env=quiet) == 0
