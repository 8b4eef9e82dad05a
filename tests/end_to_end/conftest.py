"""A private screen, and a private network."""

import os
import shutil
import sys
from ctypes.util import find_library

import pytest

from tests.end_to_end.cloudflared import StandIn
from tests.end_to_end.desktop import Desktop
from tests.end_to_end.lan import Lan


@pytest.fixture
def x11(needs):
    needs(shutil.which("Xvfb"), "the system package xvfb")
    needs(shutil.which("xdotool"), "the system package xdotool")
    needs(find_library("GL"), "the system package libgl1")


@pytest.fixture
def desktop(x11, tmp_path):
    with Desktop(tmp_path) as made:
        yield made


@pytest.fixture
def cloudflared(tmp_path, monkeypatch):
    if sys.platform != "linux":
        pytest.skip("the stand-in for cloudflared is watched through /proc")
    made = StandIn(tmp_path / "tools")
    monkeypatch.setenv("PATH", made.path)
    return made


@pytest.fixture
def lan(needs):
    needs(shutil.which("ip"), "the system package iproute2")
    needs(os.geteuid() == 0, "root, to make network namespaces")
    with Lan() as made:
        yield made
