"""An unexpected error is shown in a sentence and written to a log, with or without a console."""

import io
import os
import subprocess
import sys

import pytest

from fruitflip_client import alert, cli
from fruitflip_client.doctor.computer import check_logs
from fruitflip_client.files.logs import MAX_ENTRIES, ErrorLog, game_log

pytestmark = pytest.mark.logs_error("in version", "Traceback")

# Run in place of the game's Python. Each fault strikes while a file of its name exists.
WITH_FAULTS = """
import pathlib, runpy, sys, threading, pyglet
pyglet.options.shadow_window = False
from fruitflip_client.files.logs import game_log
from fruitflip_client.ui.state.app_state import AppState
from fruitflip_client.ui.menu.home import MenuScreen
from fruitflip_client.window.canvas import WindowCanvas
def break_(kind, name, fault):
    method = getattr(kind, name)
    def broken(*arguments):
        if pathlib.Path(game_log().parents[1], name).exists():
            return fault(*arguments)
        return method(*arguments)
    setattr(kind, name, broken)
break_(MenuScreen, "draw", lambda screen, canvas: (canvas.text("Half", (9, 9)), 1 / 0))
break_(AppState, "choose_company", lambda *_: {}["company"])
break_(AppState, "request_quit", lambda app: threading.Thread(target=app.open_dropped, args=(7,)).start())
break_(WindowCanvas, "present", lambda canvas: [][0])
sys.argv = sys.argv[2:]
runpy.run_path(sys.argv[0], run_name="__main__")
"""


@pytest.mark.long
def test_the_window_tells_of_an_error_in_a_click_a_thread_or_a_frame_and_goes_on(desktop, home):
    window = desktop.open("--name", "Ann", "--password", "quince", prefix=(sys.executable, "-c", WITH_FAULTS))
    for fault in ("choose_company", "request_quit"):
        (home / fault).touch()
    window.press("Just me")
    window.sees("The game met an unexpected error (KeyError). To report it, send the file")
    window.key("q")
    window.sees("(AttributeError)")
    (home / "draw").touch()
    window.press("OK")
    window.sees("Something went wrong The game met an unexpected error (ZeroDivisionError).")
    (home / "draw").unlink()
    window.press("Try again")
    window.sees("Who is playing?")
    (home / "present").touch()
    window.key("Tab")
    assert window.process.wait(20) == 1
    said, log = window.process.stderr.read(), game_log().read_text()
    assert said.endswith(f"(IndexError). To report it, send the file {game_log()}.\n")
    assert "Traceback" not in said and "quince" not in log
    assert all(name in log for name in ("KeyError", "AttributeError", "ZeroDivisionError", "IndexError"))
    assert "has an unexpected error from" in check_logs().detail


@pytest.mark.parametrize(
    ("arguments", "has_console", "is_boxed"), [([], False, True), ([], True, False), (["best"], False, False)]
)
def test_any_commands_error_is_a_sentence_and_with_no_console_a_box(
    monkeypatch, capsys, arguments, has_console, is_boxed
):
    boxes = []
    monkeypatch.setattr(sys, "argv", ["fruitflip", *arguments])
    monkeypatch.setattr(cli, "_prepare_process", lambda: None)
    monkeypatch.setattr(cli, "_run", lambda flags: 1 / 0)
    monkeypatch.setattr(alert, "has_console", lambda: has_console)
    monkeypatch.setattr(alert, "alert", boxes.append)
    assert cli.main() == 1
    sentence = (
        f"The game met an unexpected error (ZeroDivisionError). To report it, send the file {game_log()}."
    )
    assert capsys.readouterr().err == f"{sentence}\n" and boxes == [sentence] * is_boxed
    assert "1 / 0" in game_log().read_text()


def test_a_pipe_counts_as_a_console_and_nothing_does_not(monkeypatch):
    reader, writer = os.pipe()
    with open(reader), open(writer, "w") as pipe, open(os.devnull, "w") as nowhere:
        for stream, expected in (
            (pipe, True),
            (nowhere, False),
            (None, False),
            (io.StringIO(), False),
        ):
            monkeypatch.setattr(sys, "stderr", stream)
            assert alert.has_console() is expected


@pytest.mark.parametrize(("system", "program"), [("darwin", "osascript"), ("linux", "kdialog")])
def test_the_box_is_the_first_program_that_is_there_and_its_text_is_one_argument(
    monkeypatch, system, program
):
    def run(command, **options):
        if command[0] == "zenity":
            raise FileNotFoundError
        commands.append(command)

    commands, text = [], 'It is "odd" & <b>bold</b>.'
    monkeypatch.setattr(sys, "platform", system)
    monkeypatch.setattr(subprocess, "run", run)
    alert.alert(text)
    assert [(command[0], command[-1]) for command in commands] == [(program, text)]


def test_the_log_is_bounded_and_one_that_cannot_be_written_is_not_promised(home):
    log = ErrorLog()
    for _ in range(MAX_ENTRIES + 5):
        log.record(ValueError("\x1b[2J"))
    assert game_log().read_text().count(" ERROR ") == MAX_ENTRIES and "\x1b" not in game_log().read_text()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FRUITFLIP_HOME", str(game_log()))
        assert "could not be written" in ErrorLog().record(ValueError())


def test_an_error_that_is_a_librarys_alone_is_logged_and_not_shown():
    log = ErrorLog()
    with pytest.raises(ValueError) as caught:
        int("x")
    log.note(caught.value)
    assert log.take_unshown() is None and "ValueError" in game_log().read_text()
