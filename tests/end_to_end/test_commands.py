"""The commands that need no window."""

import json
import os
import sys

import pytest

from fruitflip_client import cli
from tests.end_to_end.processes import CLIENT, SERVER, fruitflip, running, serving

COMMANDS = [
    CLIENT,
    SERVER,
    *[(*CLIENT, name) for name in ("play", "host", "join", "bot", "replay", "deck", "best")],
]
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: " ".join(command[2:]))
@pytest.mark.long
def test_every_command_has_help_and_a_version(command):
    assert fruitflip("--help", command=command).stdout.startswith("usage: fruitflip")
    assert fruitflip("--version", command=command).stdout.split()[1][0].isdigit()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("play chess", "Choose memory, fruit, table, medley or turns"),
        ("play fruit --together", "Choose Turns"),
        ("play turns --together --seconds 60", "no clock"),
        ("play fruit --handicap 3", "needs an opponent"),
        ("play fruit --bot easy --handicap 2.2", "1.5 to 20, in halves"),
        ("play fruit --best-of 3", "needs an opponent"),
        ("play fruit --bot easy --best-of 4", "Choose 3, 5 or 7"),
        ("host --party --best-of 3", "Leave out --best-of"),
        ("bot --mode fruit --best-of 3 --matches 2", "Leave out --matches"),
        ("play table", "add --bot easy"),
        ("play turns", "Add --together"),
        ("play fruit --seconds 2", "Choose 5 to 600"),
        ("play memory --cards 7", "Choose 8, 12, 16, 20, 24, 30 or 36"),
        ("play fruit --bot clever", "Choose easy, medium, hard or perfect"),
        ("host --share-deck", "Add --deck PATH"),
        ("play memory --columns 1,2", "need --deck"),
        ("deck a.csv --columns 1", "Name two"),
        ("deck a.csv --encoding rot13", "no encoding called"),
        ("join a:b", "not an address"),
        ("join --room x", "4 to 12 letters"),
        ("host --rounds 2", "needs --party"),
        ("host --party --rounds 11", "Choose 1 to 10"),
        ("host --no-browser", "needs --party"),
        ("host --port 70000", "0 to 65535"),
        ("join 127.0.0.1:1 --mode memory --deck a.csv --share-deck", "needs --room"),
        ("join 127.0.0.1:1 --room ROOM --watch --deck a.csv --share-deck", "needs --room"),
        ("join 127.0.0.1:1 --room ROOM --deck a.csv --share-deck", "a mode that has cards"),
        ("join 127.0.0.1:1 --room ROOM --mode memory --share-deck", "Add --deck PATH"),
        ("bot 127.0.0.1:1 --mode memory --deck a.csv --share-deck", "needs --room"),
        ("bot 127.0.0.1:1 --mode fruit --room ROOM --deck a.csv --share-deck", "a mode that has cards"),
        ("bot 127.0.0.1:1 --mode memory --room ROOM --deck a.csv", "Add --share-deck"),
        ("bot 127.0.0.1:1 --mode memory --room ROOM --share-deck", "Add --deck PATH"),
        ("bot --mode memory --room ROOM --deck a.csv --share-deck", "needs a server"),
    ],
)
def test_a_bad_argument_is_one_line_with_the_next_step(arguments, words, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["fruitflip", *arguments.split()])
    monkeypatch.setattr(cli, "_prepare_process", lambda: None)  # It would change the tests' own process.
    with pytest.raises(SystemExit, match=r"^2$"):
        sys.exit(cli.main())
    [line] = capsys.readouterr().err.splitlines()
    assert words in line


def test_the_real_program_ends_with_that_line_and_status_2():
    done = fruitflip("play", "turns")
    assert done.returncode == 2 and "Add --together" in done.stderr and len(done.stderr.splitlines()) == 1


@pytest.mark.long
def test_a_bot_plays_a_series_until_it_is_decided_and_each_result_says_how_it_stands():
    arguments = "bot --mode memory --cards 8 --level perfect --best-of 3 --json --name Ann"
    results = [json.loads(line) for line in fruitflip(*arguments.split()).stdout.splitlines()]
    names, wins = [player["name"] for player in results[0]["players"]], [0, 0]
    for result in results:
        wins = [won + (result["winner"] == name) for won, name in zip(wins, names, strict=True)]
        winner = result["winner"] if result is results[-1] else None
        assert result["series"] == {"best_of": 3, "wins": wins, "winner": winner}
    assert max(wins) == 2


@pytest.mark.long
def test_a_plain_bot_that_joins_a_series_stays_until_it_is_decided():
    with serving("--database", "none") as server:
        bot = f"bot {server.url} --room ROOM --mode memory --cards 8 --level perfect --json".split()
        with running(*CLIENT, *bot, "--best-of", 3) as opener:
            assert "Waiting for an opponent" in opener.stderr.readline()
            done = fruitflip(*bot)
    winners = [json.loads(line)["series"]["winner"] for line in done.stdout.splitlines()]
    assert done.returncode == 0 and winners[-1] and set(winners[:-1]) == {None}


@pytest.mark.long
def test_a_bot_with_no_address_plays_a_second_bot_and_prints_a_line_of_json_for_each_match():
    done = fruitflip("bot", "--mode", "fruit", "--seconds", 5, "--json", "--name", "Ζωή", "--matches", 2)
    result, rematch = map(json.loads, done.stdout.splitlines())
    assert result["match"] != rematch["match"]
    assert list(result) == ["match", "mode", "seconds", "winner", "ended", "players", "gentle"]
    assert [player["name"] for player in result["players"]] == ["Ζωή", "Medium bot"]
    fields = {"name", "score", "seconds", "pairs", "mismatches", "hits", "bounces", "collisions"}
    assert fields < set(result["players"][0])


def test_best_prints_each_score_and_names_a_file_that_it_cannot_read(home):
    assert fruitflip("best").stdout == "memory-20 9999\n"
    (home / "best" / "fruit-60.txt").write_text("2215")
    (home / "best" / "memory-24.txt").write_text("lots")
    done = fruitflip("best")
    assert (done.returncode, done.stdout) == (1, "fruit-60 2215\nmemory-20 9999\n")
    assert "memory-24.txt" in done.stderr


@on_linux
def test_no_display_is_explained():
    done = fruitflip(env={name: value for name, value in os.environ.items() if name != "DISPLAY"})
    assert done.returncode == 3 and done.stderr.startswith("There is no display")


def test_the_server_never_imports_pyglet():
    program = "import sys, fruitflip_server.cli; sys.exit('pyglet' in sys.modules)"
    assert fruitflip("-c", program, command=(sys.executable,)).returncode == 0
