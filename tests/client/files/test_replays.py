"""Replay files, and playing them back."""

import zlib
from functools import cache

import pytest
from msgspec.structs import replace

from fruitflip_client.session.replay_player import KEYFRAME_TICKS, ReplayPlayer
from fruitflip_shared.game.log import RULES_VERSION
from fruitflip_shared.game.match import Match
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import Join
from fruitflip_shared.replay import FORMAT_VERSION, SIGNATURE, ReplayError, read_replay, write_replay
from tests.end_to_end.processes import fruitflip
from tests.server.duels import arrive, until_results
from tests.simulator.world import World, bots_of


@cache
def recorded(mode="medley"):
    world = World()
    ann, _ = arrive(world, Join(MatchOptions(mode)), Join(MatchOptions(mode)), bots=bots_of("hard"))
    until_results(world)
    return ann.results[0]


def test_a_whole_medley_is_a_few_kilobytes():
    assert 500 < len(recorded().file) < 4000


def test_a_file_cut_off_anywhere_says_so():
    file = recorded().file
    for length in range(1, len(file)):
        with pytest.raises(ReplayError, match=r"^The file is cut off\."):
            read_replay(file[:length])


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda file: b"", "is empty"),
        (lambda file: b"\x89PNG\r\n\x1a\n" + file, "not a Fruitflip replay"),
        (
            lambda file: SIGNATURE + bytes([FORMAT_VERSION + 1]) + file[len(SIGNATURE) + 1 :],
            "newer Fruitflip",
        ),
        (
            lambda file: write_replay(
                replace(
                    read_replay(file), log=replace(read_replay(file).log, rules_version=RULES_VERSION + 1)
                )
            ),
            "newer Fruitflip",
        ),
        (lambda file: file[:-2] + bytes([file[-2] ^ 1]) + file[-1:], "is damaged"),
        (lambda file: SIGNATURE + b"\x01" + zlib.compress(bytes(50_000_000)), "is damaged"),
    ],
    ids=["empty", "foreign", "newer format", "newer rules", "a flipped bit", "a bomb"],
)
def test_each_bad_file_has_its_own_message(spoil, words):
    with pytest.raises(ReplayError, match=words):
        read_replay(spoil(recorded().file))


def test_seeking_either_way_shows_what_playing_through_does():
    played, sought = ReplayPlayer(recorded().replay), ReplayPlayer(recorded().replay)
    played.set_speed(4)
    for _ in range(300):
        played.advance(1 / 60)
    sought.seek(10**6)
    assert (
        sought.is_at_end
        and tuple(seat.scorecard for seat in sought.snapshot().seats) == recorded().replay.outcome.scorecards
    )
    sought.seek(played.position)
    assert sought.snapshot() == played.snapshot() and played.snapshot().played == 1200


def test_no_seek_runs_more_of_the_match_than_lies_between_two_keyframes(monkeypatch):
    replay_player, ticks, advance = ReplayPlayer(recorded().replay), [], Match.advance
    end = recorded().replay.log.ticks
    assert end > 2 * KEYFRAME_TICKS
    replay_player.set_running(False)
    for _ in range(end // KEYFRAME_TICKS + 1):
        replay_player.advance(1 / 60)
    monkeypatch.setattr(Match, "advance", lambda match, inputs: ticks.append(1) or advance(match, inputs))
    for tick in range(end, replay_player.first_tick, -499):
        ticks.clear()
        replay_player.seek(tick)
        assert replay_player.snapshot().tick == tick and len(ticks) < KEYFRAME_TICKS


def test_a_paused_replay_stands_still():
    replay_player = ReplayPlayer(recorded().replay)
    replay_player.set_running(False)
    assert replay_player.advance(5) == [] and replay_player.progress == 0


def test_the_replay_of_a_race_shows_both_boards_whole():
    replay_player = ReplayPlayer(recorded("memory").replay)
    boards = [snapshot.boards for snapshot in replay_player.advance(200)]
    assert all(len(pair) == 2 for pair in boards)
    assert [len(board.up) for board in boards[-1]] == [20, 20]


@pytest.mark.long
def test_a_saved_replay_verifies_to_the_same_line_and_an_altered_one_fails(tmp_path):
    path = tmp_path / "match.fruitflip"
    played = fruitflip("bot", "--mode", "medley", "--seconds", 5, "--json", "--save-replay", path)
    verified = fruitflip("replay", path, "--verify", "--json")
    assert (verified.returncode, verified.stdout) == (0, played.stdout) and played.stdout
    replay = read_replay(path.read_bytes())
    path.write_bytes(write_replay(replace(replay, outcome=replace(replay.outcome, played=1))))
    altered = fruitflip("replay", path, "--verify", "--json")
    assert (altered.returncode, altered.stdout) == (1, played.stdout) and "does not follow" in altered.stderr


@pytest.mark.parametrize("flags", [(), ("--verify",)])
def test_the_command_explains_a_missing_or_empty_file(tmp_path, flags):
    assert "cannot be opened" in fruitflip("replay", tmp_path / "none", *flags).stderr
    (tmp_path / "empty").touch()
    done = fruitflip("replay", tmp_path / "empty", *flags)
    assert done.returncode == 1 and "is empty" in done.stderr
