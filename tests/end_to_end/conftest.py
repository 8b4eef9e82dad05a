"""A private screen for the tests that open windows."""

import shutil
from ctypes.util import find_library

import pytest

from tests.end_to_end.desktop import Desktop


@pytest.fixture
def x11(needs):
    needs(shutil.which("Xvfb"), "xvfb")
    needs(shutil.which("xdotool"), "xdotool")
    needs(find_library("GL"), "libgl1")


@pytest.fixture
def desktop(x11, tmp_path):
    with Desktop(tmp_path) as made:
        yield made
