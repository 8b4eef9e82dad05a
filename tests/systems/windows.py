"""The Windows build under Wine: its .cmd files, and matches against Linux and a browser.

This is not part of the usual run. `scripts/wine` ends with it, and `scripts/test tests/systems/windows.py`
runs it alone.
"""

import json
import subprocess
from contextlib import contextmanager

import pytest

from tests.end_to_end.desktop import Desktop, Window, say_ready
from tests.end_to_end.processes import running, serving
from tests.end_to_end.test_windows import HOSTING, invite_in
from tests.systems.wine import (
    CHECKOUT,
    PRINT_DATA_FOLDER,
    missing_programs,
    run_script,
    script,
    windows_path,
    wine_with_python,
)
from tests.web.browser import OWN_NAME

VENV_PYTHON = ("wine", CHECKOUT / ".venv" / "Scripts" / "python.exe")
SOURCES = ";".join(windows_path(CHECKOUT / folder) for folder in ("server", "client", "shared", "assets"))
PRESS_CTRL_C = """
import ctypes, subprocess, sys
ctypes.windll.kernel32.FreeConsole()
ctypes.windll.kernel32.AllocConsole()
ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
command = [sys.executable, "scripts/bootstrap.py", *sys.argv[1:]]
server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
server.stdout.readline()
ctypes.windll.kernel32.SetConsoleCtrlHandler(None, True)
ctypes.windll.kernel32.GenerateConsoleCtrlEvent(0, 0)
status = server.wait(30)
print(server.stderr.read().decode(), file=sys.stderr)
sys.exit(status)
"""


class WindowsWindow(Window):
    """The game under Wine. X has no picture of it, so tests go by what the probe reports."""

    def _settle(self):
        """Wait for the first frame, and see where Wine has put the window."""
        self.wait(self._report.exists, "a first frame", seconds=120)
        self._origin = self.state["origin"]


class Windows:
    """One Windows computer, with a screen of its own and a test's own folder."""

    def __init__(self, desktop, environment, folder):
        self.desktop, self._report = desktop, folder / "windows.json"
        home = {"FRUITFLIP_HOME": windows_path(folder / "windows"), "FRUITFLIP_DISCOVERY": "off"}
        self.options = {"env": environment | home, "cwd": CHECKOUT, "stdin": subprocess.DEVNULL}

    def run(self, *command, **variables):
        options = self.options | {"env": self.options["env"] | variables}
        return subprocess.run(command, capture_output=True, text=True, timeout=120, check=False, **options)

    @contextmanager
    def window(self, *arguments):
        command = (*VENV_PYTHON, r"tests\end_to_end\probe.py", windows_path(self._report), *arguments)
        options = self.options | {"env": self.options["env"] | {"PYTHONPATH": SOURCES}}
        with running(*command, **options) as process:
            yield WindowsWindow(self.desktop, process, self._report, origin=None)

    def server(self):
        """Run serve.cmd. The server outlives its shell, and ends with this Wine."""
        return serving(server=script("serve"), stderr=subprocess.PIPE, **self.options)


@pytest.fixture(scope="module")
def wine(tmp_path_factory):
    assert not missing_programs()
    with Desktop(tmp_path_factory.mktemp("wine")) as desktop, wine_with_python(desktop.environment) as ready:
        assert run_script(ready, "play", "--version") == 0  # It installs.
        yield desktop, ready


@pytest.fixture
def windows(wine, tmp_path):
    return Windows(*wine, tmp_path)


def test_play_cmd_passes_its_arguments_on_and_bots_play_on_a_child_server(windows):
    done = windows.run(
        *script("play"), "bot", "--mode", "medley", "--seconds", "5", "--json", "--name", "Zoë A"
    )
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["players"][0]["name"] == "Zoë A"


@pytest.mark.parametrize("name", ["play", "serve", "test", "bundle"])
def test_a_double_click_with_no_python_says_so_and_waits_for_a_key(windows, name):
    done = windows.run(*script(name), WINEPATH="C:")
    assert done.returncode == 1 and "needs Python 3.11" in done.stderr and "any key" in done.stdout


def test_a_double_click_whose_python_fails_waits_for_a_key_too(windows):
    done = windows.run(*script("play"), PYTHONHOME="C:")
    assert done.returncode == 1 and "Fatal Python error" in done.stderr and "any key" in done.stdout


def test_a_typed_command_that_fails_gives_its_status_at_once(windows):
    done = windows.run(*script("serve"), "--port", "70000")
    assert done.returncode == 2 and "0 to 65535" in done.stderr and not done.stdout


def test_ctrl_c_lets_the_server_stop_by_itself(windows):
    done = windows.run(*VENV_PYTHON, "-c", PRESS_CTRL_C, "serve", "--host", "127.0.0.1", "--port", "0")
    assert done.returncode == 0 and "stopped" in done.stderr, done.stderr


def test_a_pip_install_keeps_its_data_where_the_bundle_does(windows):
    done = windows.run(*VENV_PYTHON, "-c", PRINT_DATA_FOLDER, FRUITFLIP_HOME="", PYTHONPATH=SOURCES)
    assert done.stdout.strip().endswith(r"\AppData\Local\fruitflip"), done.stderr


def play_a_table(host, guest):
    """Have each see the other's card; then the guest leaves, and both quit."""
    say_ready(host, guest)
    host.reaches("PLAYING")
    guest.reaches("PLAYING")
    for one, other, card in ((host, guest, 0), (guest, host, 7)):
        face = one.turn(card)
        other.wait(lambda other=other, card=card, face=face: other.state["faces"][card] == face, "that face")
    guest.press("Back", "Leave")
    host.sees("You win by forfeit")
    host.press("Quit")
    assert json.loads(host.finish())["ended"] == "forfeit"


def test_a_windows_window_plays_a_linux_one_on_a_linux_server(windows, desktop):
    room = ("--mode", "table", "--seconds", 600, "--room", "ROOM", "--json")
    with serving() as server, windows.window("join", server.url, *room) as window:
        play_a_table(window, desktop.open("join", server.url, *room))


def test_a_linux_window_plays_a_windows_one_on_serve_cmd(windows, desktop):
    room = ("--mode", "table", "--seconds", 600, "--room", "ROOM", "--json", "--name")
    with windows.server() as server, windows.window("join", server.url, *room, "Bo") as window:
        play_a_table(desktop.open("join", server.url, *room, "Ann"), window)


def test_a_browser_plays_a_medley_against_a_windows_host(windows, new_tab):
    with windows.window("host", "medley", "--seconds", 20, "--name", "Ann", "--json", *HOSTING) as host:
        phone = new_tab().open(invite_in(host).replace("127.0.0.1", OWN_NAME))
        phone.press("Join")
        say_ready(host, phone)
        phone.plays()
        host.reaches("PLAYING")
        phone.turn(7)
        host.wait(lambda: host.state["turns"][7] == 1, "the phone's card")
        host.turn(12)
        phone.wait(lambda: "face down" not in phone.cards[12], "the host's card")
        phone.hit_fruit()
        phone.sees("Rematch")
        host.sees("Rematch")
        host.press("Quit")
        host.sees("Quit, and stop the server?")
        host.press("Quit")
        result = json.loads(host.finish())
    assert result["ended"] == "time" and sum(result["players"][1]["hits"].values()) >= 1
