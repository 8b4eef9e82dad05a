"""Each bundle in dist/ hosts a match for a browser, where no Python can be found.

This is not part of the usual run. Build them with `scripts/bundle` and `scripts/wine bundle`, and then run
`scripts/test tests/systems/bundles.py`. The Linux one needs bubblewrap, and the Windows one Wine.
"""

import io
import json
import os
import shutil
import struct
import subprocess
import sys
from glob import glob
from itertools import cycle, product
from pathlib import Path

import openpyxl
import pytest
from PIL import Image

from fruitflip_assets import example_lists
from fruitflip_client.network.dialling import CERTIFICATE_VARIABLES
from fruitflip_shared.system.paths import HOME_VARIABLE
from tests.decks.test_pictures import HEIC, blotches
from tests.end_to_end.desktop import alike
from tests.end_to_end.processes import SERVER, fruitflip, running, serving, wait_for
from tests.end_to_end.test_tls import free_port
from tests.systems.wine import PRINT_DATA_FOLDER, ROOT, wine_prefix
from tests.web.browser import OWN_NAME

SHARED = (
    "/lib64",
    "/etc/fonts",
    "/etc/ld.so.cache",
    "/usr/share/fonts",
    "/usr/share/X11",
    "/usr/share/glvnd",
)
WINDOW_POINTS = tuple(product(range(350, 800, 70), range(250, 600, 70)))
ICON = ROOT / "assets" / "fruitflip_assets" / "pictures" / "icon.png"
PNG_START = b"\x89PNG\r\n"
NO_CONSOLE, CONSOLE = 2, 3  # The subsystems in a Windows program's header.


def unpack(pattern, folder, needs):
    archives = sorted((ROOT / "dist").glob(pattern), key=os.path.getmtime)
    needs(archives, f"a bundle dist/{pattern}")
    shutil.unpack_archive(archives[-1], folder)
    return folder / "Fruitflip"


def as_a_new_user(environment):
    left_out = (HOME_VARIABLE, *CERTIFICATE_VARIABLES)
    return {name: value for name, value in environment.items() if name not in left_out}


class Bundle:
    """An unpacked bundle, and how its programs are run. It uses the usual folders of a new user."""

    def __init__(self, folder, prefix, suffix, environment, data):
        self.folder, self._prefix, self._suffix, self.data = folder, prefix, suffix, data
        self.options = {"env": environment, "cwd": folder.parent, "stdin": subprocess.DEVNULL}

    def command(self, name):
        return (*self._prefix, str(self.folder / f"{name}{self._suffix}"))

    def run(self, name, *arguments):
        done = fruitflip(*arguments, command=self.command(name), **self.options)
        assert done.returncode == 0, done.stderr
        return done.stdout


@pytest.fixture
def linux(desktop, needs, tmp_path):
    """Give it a file system that has the system's libraries and fonts, and no program but its own."""
    needs(shutil.which("bwrap"), "the system package bubblewrap")
    user = tmp_path / "José"
    folder = unpack("*-linux-*.tar.gz", user, needs)
    libraries = [*glob("/lib/*-linux-gnu"), *glob("/usr/lib/*-linux-gnu")]
    sandbox = ["bwrap", "--die-with-parent", "--dev", "/dev", "--proc", "/proc", "--bind", user, user]
    for path in (*libraries, *SHARED, "/tmp/.X11-unix"):
        sandbox += ["--ro-bind-try", path, path]
    for path in (path for folder in libraries for path in glob(f"{folder}/libpython*")):
        sandbox += [] if os.path.islink(path) else ["--ro-bind", os.devnull, path]
    kept = ("DISPLAY", "FRUITFLIP_DISCOVERY", "LP_NUM_THREADS", "ALSOFT_DRIVERS", "PATH")
    environment = {name: desktop.environment[name] for name in kept} | {"HOME": str(user)}
    assert b"No such file" in subprocess.run([*sandbox, "python3"], capture_output=True, check=False).stderr
    data = fruitflip("-c", PRINT_DATA_FOLDER, command=(sys.executable,), env=environment).stdout.strip()
    return Bundle(folder, tuple(map(str, sandbox)), "", environment, Path(data))


@pytest.fixture
def windows(desktop, needs, tmp_path_factory):
    """Give it a new Wine, with nothing installed and no drive but C."""
    needs(shutil.which("wine"), "the system packages wine and wine64")
    prefix = tmp_path_factory.mktemp("wine")
    with wine_prefix(prefix, as_a_new_user(desktop.environment)) as environment:
        (prefix / "dosdevices" / "z:").unlink()
        [user] = (prefix / "drive_c" / "users").glob("*/AppData/Local")
        folder = unpack("*-windows-*.zip", prefix / "drive_c" / "José's games", needs)
        bundle = Bundle(folder, ("wine",), ".exe", environment, user / "fruitflip")
        assert fruitflip("cmd", "/c", "python", "--version", command=("wine",), **bundle.options).returncode
        yield bundle
    shutil.rmtree(prefix)  # It is most of a gigabyte.


@pytest.fixture(params=["linux", "windows"])
def bundle(request):
    return request.getfixturevalue(request.param)


def room_code(bundle):
    done = fruitflip("admin", "rooms", command=bundle.command("fruitflip-server"), **bundle.options)
    return done.stdout.partition("\t")[0]


@pytest.mark.own_text("Zoë")
def test_its_window_hosts_a_match_for_a_browser_and_a_pip_install_reads_the_result(bundle, desktop, new_tab):
    game = "Play Fruitflip" if (bundle.folder / "Play Fruitflip.exe").exists() else "fruitflip"
    port, points = free_port(), cycle(WINDOW_POINTS)
    flags = ("medley", "--seconds", 25, "--name", "Zoë", "--host", "127.0.0.1", "--port", port)
    with running(*bundle.command(game), "host", *flags, **bundle.options) as host:
        code = wait_for(lambda: host.poll() is not None or room_code(bundle), "a room", seconds=120)
        assert host.poll() is None, host.stderr.read()
        phone = new_tab().open(f"http://{OWN_NAME}:{port}/#{code}")
        phone.press("Join")
        phone.ready()
        enter = ("search", "--sync", "--onlyvisible", "--name", "^Fruitflip$", "windowfocus", "key", "Return")
        phone.wait(
            lambda: phone.page.locator(".match").count() or desktop.xdotool(*enter), "the window's Ready"
        )
        phone.plays()

        def click_window():
            window = ("search", "--sync", "--onlyvisible", "--name", "^Fruitflip$")
            desktop.xdotool(*window, "mousemove", "--window", "%1", *next(points), "click", 1)

        phone.wait(lambda: any("Zoë" in card for card in phone.cards) or click_window(), "the host's card")
        phone.hit_fruit()
        phone.sees("Rematch")
        replay = wait_for(lambda: next(bundle.data.glob("replays/*.fruitflip"), None), "a replay")
        assert host.poll() is None
    wait_for(lambda: not list(bundle.data.glob("server/admin-*")), "the server to stop with its window")
    result = json.loads(fruitflip("replay", replay, "--verify", "--json").stdout)
    assert result["players"][0]["name"] == "Zoë" and sum(result["players"][1]["hits"].values()) >= 1
    with serving("--database", bundle.data / "server" / "fruitflip.db"):
        known = [fruitflip("admin", "forget", name, command=SERVER).returncode == 0 for name in ("Zoë", "Bo")]
    assert known == [True, False]


def test_it_reads_a_workbook_a_picture_and_its_own_example_lists(bundle):
    book = openpyxl.Workbook()
    for row in (("bear.avif", "Bär"), ("dog", "Hund"), ("foot", "Fuß"), ("cat", "Katze")):
        book.active.append(row)
    book.save(bundle.folder.parent / "words.xlsx")
    blotches(1).save(bundle.folder.parent / "bear.avif")
    (bundle.folder.parent / "words.csv").write_text("bear;Bär\nfoot;Fuß\ndoor;Tür\noil;Öl\n", "cp1252")
    examples = [f"Fruitflip/_internal/fruitflip_assets/{path.name}" for path in example_lists()]
    for ours, theirs in zip(
        ("words.xlsx", "words.csv", *examples), ("words.xlsx", "words.csv", *example_lists()), strict=True
    ):
        expected = fruitflip("deck", theirs, cwd=bundle.folder.parent).stdout
        assert bundle.run("fruitflip", "deck", ours) == expected and expected.count("\t") >= 4


def test_it_holds_no_heic_reader_which_is_under_the_gpl_and_asks_for_jpeg(bundle):
    assert not list(bundle.folder.rglob("*heif*"))
    (bundle.folder.parent / "phone").mkdir()
    shutil.copy(HEIC, bundle.folder.parent / "phone")
    done = fruitflip("deck", "phone", command=bundle.command("fruitflip"), **bundle.options)
    assert done.stderr.strip().endswith("It is a HEIC picture. Save it as JPEG."), done.stderr


def test_its_doctor_finds_no_fault_and_refuses_a_certificate_that_the_system_does_not_trust(bundle, certify):
    assert "a bundle with Python" in bundle.run("fruitflip", "doctor", "--port", free_port())
    certificate, key = certify()
    with serving("--tls-cert", certificate, "--tls-key", key) as server:
        command = bundle.command("fruitflip")
        done = fruitflip("bot", server.url, "--mode", "fruit", command=command, **bundle.options)
    assert done.returncode == 1 and "certificate" in done.stderr, done.stderr


def test_it_has_a_licence_for_all_that_it_includes(bundle):
    licences = bundle.folder / "licences"
    listed = (licences / "CONTENTS.txt").read_text(encoding="utf-8").lower()
    names = [path.name.partition("-")[0] for path in bundle.folder.glob("_internal/*.dist-info")]
    assert [name for name in names if name not in listed.replace("-", "_")] == ["fruitflip"]
    assert "not found" not in listed and "ssl" in listed
    with_texts = {folder.name.lower() for folder in licences.glob("*/") if any(folder.iterdir())}
    without = {line.partition("\t")[0] for line in listed.splitlines()} - with_texts
    assert all("sqlite" in name for name in without), without  # It is in the public domain.
    assert all(list(licences.glob(text)) for text in ("python */LICENSE*", "zeroconf */COPYING"))


def test_on_windows_the_game_has_an_icon_and_no_console(needs, tmp_path):
    folder = unpack("*-windows-*.zip", tmp_path, needs)
    for name, subsystem in (
        ("Play Fruitflip", NO_CONSOLE),
        ("fruitflip", CONSOLE),
        ("fruitflip-server", CONSOLE),
    ):
        program = (folder / f"{name}.exe").read_bytes()
        [header] = struct.unpack_from("<I", program, 0x3C)
        assert struct.unpack_from("<H", program, header + 92) == (subsystem,)
        icon = Image.open(io.BytesIO(program[program.rindex(PNG_START) :]))
        assert alike(*(picture.convert("RGBA").resize((8, 8)) for picture in (icon, Image.open(ICON))))
