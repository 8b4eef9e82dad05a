"""Real windows, played with real clicks and keys."""

import json
import socket
import sys
from itertools import combinations

import pytest

from tests.end_to_end.desktop import Desktop, say_ready
from tests.end_to_end.processes import fruitflip, serving, wait_for

HOSTING = ("--host", "127.0.0.1", "--port", 0)


def invite_in(window):
    return window.wait(
        lambda: next((word for word in window.state["words"] if "#" in word and " " not in word), None),
        "an invite",
    )


def join_by_typing(desktop, invite):
    guest = desktop.open("--json", "--name", "Bo")
    guest.press("A friend", "Join")
    guest.sees("paste the host")
    guest.type(f" {invite.lower()} ")
    guest.key("Return")
    return guest


@pytest.mark.long
def test_two_windows_race_to_a_result_and_a_rematch(desktop):
    host = desktop.open("--json", "--name", "Ann", *HOSTING)
    host.press("A friend", "Options · 20 cards", "5 min", "Done", "Host")
    host.sees("How to play Memory")
    host.press("Got it")
    guest = join_by_typing(desktop, invite_in(host))
    say_ready(host, guest)
    host.reaches("PLAYING")
    host.clear_board()
    guest.clear_board()
    host.sees("Rematch")
    first = host.state["match"]
    host.press("Rematch")
    guest.sees("is ready to play again")
    guest.key("s")
    host.wait(lambda: host.state["match"] != first and host.state["pairs"] == 0, "a rematch")
    host.reaches("PLAYING")
    host.turn(0)
    host.key("q")
    host.sees("Quit, and stop the server?")
    host.press("Quit")
    guest.sees("You win by forfeit")
    guest.key("q")
    race, forfeit = map(json.loads, guest.finish().splitlines())
    assert race == json.loads(host.finish().splitlines()[0])
    assert race["ended"] == "cleared" and [player["pairs"] for player in race["players"]] == [10, 10]
    assert forfeit["ended"] == "forfeit"


def win_with_a_melon(winner, loser, label):
    first = winner.state["match"]
    for window in (winner, loser):
        window.press(label)
    winner.wait(lambda: winner.state["match"] != first and winner.state["phase"] == "PLAYING", "a new match")
    winner.wait(lambda: winner.state["melons"] or winner.click_melon(), "a hit on a melon")
    winner.sees("You win by")


@pytest.mark.long
def test_two_windows_play_a_best_of_three_and_then_another_mode_in_the_same_room(desktop):
    host = desktop.open("host", "fruit", "--seconds", 8, "--best-of", 3, "--name", "Ann", *HOSTING)
    guest = desktop.open("join", invite_in(host), "--name", "Bo", "--json")
    win_with_a_melon(host, guest, "Ready")
    win_with_a_melon(host, guest, "Next match")
    guest.sees("Ann wins the series")
    guest.press("More", "Change the game", "Table")
    guest.sees("Cards")
    guest.press("Propose this")
    host.press("Accept")
    guest.wait(lambda: guest.state["cards"] and guest.state["phase"] == "PLAYING", "a match of Table")
    guest.key("q")
    second = json.loads(guest.finish().splitlines()[1])
    assert second["series"] == {"best_of": 3, "wins": [2, 0], "winner": "Ann"}


@pytest.mark.long
def test_from_a_first_run_two_people_start_turns_and_finish_it_by_mouse_alone(desktop):
    window = desktop.open("--json")
    window.press("That's me", "Two of us", "Options · 20 cards", "12", "Done", "Play", "Got it")
    window.reaches("PLAYING")
    seen = [window.turn(card) for card in range(12)]
    for first, second in combinations(range(12), 2):
        if seen[first] == seen[second] and first not in window.state["taken"]:
            window.wait(lambda card=first: window.state["turns"][card] == 0, "the card to turn back")
            window.turn(first)
            window.turn(second)
    window.press("More", "Details")
    window.sees("How the score adds up")
    window.press("Quit")
    result = json.loads(window.finish())
    assert [player["name"] for player in result["players"]] == ["Player 1", "Player 2"]
    assert (result["mode"], sum(player["pairs"] for player in result["players"])) == ("turns", 6)


def test_two_windows_play_fruit_with_a_pause(desktop):
    host = desktop.open("host", "fruit", "--seconds", 600, "--name", "Ann", *HOSTING)
    guest = desktop.open("join", invite_in(host), "--json")
    say_ready(host, guest)
    guest.reaches("PLAYING")
    host.keys("keydown", "p")
    guest.sees("PAUSE Ann paused")
    host.keys("keyup", "p")
    guest.reaches("PLAYING")
    guest.wait(lambda: guest.state["melons"] or guest.click_melon(), "a hit on a melon")
    host.key("Escape")
    host.press("Leave")
    guest.sees("You win by forfeit")
    guest.key("q")
    result = json.loads(guest.finish())
    assert result["players"][1]["hits"]["melon"] >= 1


@pytest.mark.long
def test_solo_memory_shows_prints_and_keeps_a_best_score(desktop, home):
    window = desktop.open("play", "memory")
    window.sees("Best score 9999")
    window.turn(0)
    first = window.state["match"]
    window.key("r")
    window.wait(
        lambda: window.state["match"] not in (first, None) and not any(window.state["turns"]), "a restart"
    )
    window.clear_board()
    window.sees("New best score!")
    best = (home / "best" / "memory-20.txt").read_text().strip()
    assert f"Best score: {best}" in window.text
    window.key("Escape")
    window.sees("Who is playing?")
    window.key("q")
    printed = window.finish()
    assert f"score {best} (" in printed and "seconds" in printed and "mismatches" in printed


@pytest.mark.long
def test_a_held_pause_ends_with_another_key_or_with_the_focus(desktop):
    window, other = desktop.open("play", "fruit", "--seconds", 0), desktop.open("--name", "Bo")
    window.reaches("PLAYING")
    for interrupt in (lambda: window.key("x"), lambda: other.key("x"), lambda: window.key("r")):
        window.keys("keydown", "p")
        window.sees("PAUSE")
        interrupt()
        window.reaches("PLAYING")
        desktop.xdotool("keyup", "p")


@pytest.mark.long
def test_failures_are_explained_in_the_window(desktop, home):
    (home / "best").mkdir(parents=True)
    (home / "best" / "memory-20.txt").write_text("fast")
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        window = desktop.open("join", f"127.0.0.1:{reserved.getsockname()[1]}")
        window.sees("No server is running at")
    window.sees("is not a best score")


def test_no_opengl_is_explained(desktop):
    done = fruitflip(env=desktop.environment | {"MESA_GL_VERSION_OVERRIDE": "2.1"})
    assert done.returncode == 1 and done.stderr.startswith("This display does not offer OpenGL 3.3")


def test_a_display_with_no_opengl_at_all_is_explained(x11, tmp_path):
    with Desktop(tmp_path, "-extension", "GLX") as desktop:
        done = fruitflip(env=desktop.environment)
    assert done.returncode == 1 and done.stderr.startswith("This display does not offer OpenGL 3.3")


WITHOUT_LIBRARY = """
import ctypes, sys
load = ctypes.CDLL.__init__
def load_unless_missing(self, name, *rest, **options):
    if name and missing in name:
        raise OSError(name + ": cannot open shared object file: No such file or directory")
    load(self, name, *rest, **options)
ctypes.CDLL.__init__, missing = load_unless_missing, sys.argv.pop()
from fruitflip_client.cli import main
sys.exit(main())
"""


@pytest.mark.parametrize(
    ("library", "package"), [("GL", "libgl1"), ("fontconfig", "libfontconfig1"), ("Xrender", "libxrender1")]
)
@pytest.mark.long
def test_a_missing_system_library_is_named_with_its_package(desktop, library, package):
    done = fruitflip("-c", WITHOUT_LIBRARY, library, command=(sys.executable,), env=desktop.environment)
    assert (
        done.stderr == f"The system library {library} is missing. On Debian or Ubuntu, install {package}.\n"
    )


@pytest.mark.long
def test_the_window_asks_for_a_password_and_does_not_show_it(desktop):
    with serving("--password", "quince", "--database", "none") as server:
        window = desktop.open("join", server.url)
        for typed, answer in (("pear", "That password is wrong"), ("quince", "Quick match")):
            window.wait(lambda: "field" in window.state["buttons"], "the field")
            window.type(typed)
            window.sees("•" * len(typed))
            assert typed not in window.text
            window.key("Return")
            window.sees(answer)


@pytest.mark.long
def test_a_host_whose_game_crashes_hosts_again_and_the_match_goes_on(desktop, home):
    host = desktop.open("host", "table", "--seconds", 600, *HOSTING)
    invite = invite_in(host)
    guest = desktop.open("join", invite)
    say_ready(host, guest)
    guest.reaches("PLAYING")
    face = guest.turn(4)
    host.process.kill()
    guest.sees("Reconnecting")
    port = invite.rpartition(":")[2].partition("/")[0]
    wait_for(lambda: "stopped" in (home / "logs" / "server.log").read_text(), "the server's end")
    again = desktop.open("host", "table", "--host", "127.0.0.1", "--port", port)
    again.reaches("PLAYING")
    assert again.state["match"] == guest.state["match"] and guest.turn(4) == face


@pytest.mark.long
def test_sigterm_ends_the_window_between_frames_with_the_status_of_ctrl_c(desktop):
    window = desktop.open("play", "fruit")
    window.reaches("PLAYING")
    window.process.terminate()
    assert window.process.wait(10) == 130
