"""The window hands the host's secret link to a real browser."""

import stat
from pathlib import Path
from queue import Queue
from types import SimpleNamespace
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest

from fruitflip_client import browser as opener
from tests.end_to_end.processes import PATIENCE_SECONDS, wait_for
from tests.end_to_end.test_windows import HOSTING
from tests.web import hosts
from tests.web.browser import LAPTOP

LINK = "http://127.0.0.1:1/host?mode=memory&cards=8#secret"


def file_at(address):
    return Path(url2pathname(urlsplit(address).path))


@pytest.fixture
def opened(monkeypatch, tmp_path):
    """Give the addresses that a browser is started with, on a computer whose folders are the test's."""
    addresses = Queue()
    monkeypatch.setattr(opener.webbrowser, "get", lambda: SimpleNamespace(open=addresses.put))
    monkeypatch.setattr(opener, "ARGUMENTS_ARE_PUBLIC", True)
    monkeypatch.setattr(opener, "SNAP_FOLDER", tmp_path / "snapd")
    monkeypatch.setattr(Path, "home", lambda: tmp_path / "a user")
    return addresses


@pytest.mark.parametrize("has_snap", [False, True])
def test_the_file_is_where_the_browser_can_read_it(opened, home, has_snap):
    if has_snap:
        opener.SNAP_FOLDER.mkdir()
    assert opener.open_link(LINK)
    file = file_at(opened.get(timeout=PATIENCE_SECONDS))
    assert file.parent == (Path.home() if has_snap else home) and not file.name.startswith(".")
    assert LINK.replace("&", "&amp;") in file.read_text()


def test_a_secret_is_not_handed_over_without_its_file_and_a_plain_link_needs_none(opened):
    opener.SNAP_FOLDER.mkdir()
    Path.home().touch()
    assert not opener.open_link(LINK) and opener.open_link(plain := LINK.removesuffix("#secret"))
    assert opened.get(timeout=PATIENCE_SECONDS) == plain and opened.empty()


@pytest.mark.long
def test_the_host_page_opens_with_no_secret_in_the_browsers_arguments(desktop, new_tab):
    window = desktop.open("host", "--party", *HOSTING)
    link = window.process.stdout.readline().removeprefix("host page: ").strip()
    [address] = wait_for(lambda: desktop.links and desktop.browser_arguments, "the browser's start")
    assert urlsplit(link).fragment not in address and desktop.links == [link]
    assert stat.S_IMODE(file_at(address).stat().st_mode) == 0o600
    tab = new_tab(LAPTOP)
    tab.page.goto(address, wait_until="commit")
    window.sees("#" + urlsplit(hosts.invite_of(tab)).fragment)
    window.process.terminate()
    window.process.wait(PATIENCE_SECONDS)
    assert not file_at(address).exists()
