"""What the client keeps on disk."""

import os
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import pytest

from fruitflip_client.errors import UserError
from fruitflip_client.files.best import BestScores
from fruitflip_client.files.profiles import Profiles
from fruitflip_client.files.recent import recent_servers, remember_server
from fruitflip_shared.game.modes import settings_for
from fruitflip_shared.game.outcome import Ended, Outcome
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.game.snapshot import Scorecard
from fruitflip_shared.protocol.address import KnownServer, read_address

MEMORY = MatchOptions("memory", 1)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "best").mkdir()
    return tmp_path / "best"


def submit(folder, score, options=MEMORY, ended=Ended.CLEARED):
    outcome = Outcome(ended, None, 0, (Scorecard(score, 0, 0, (0, 0, 0), 0, 0, None),))
    return BestScores(folder).submit(settings_for(options), outcome)


def test_with_none_yet_the_best_is_9999_and_the_file_is_created_so(folder):
    assert BestScores(folder).read("memory-24") == 9999
    assert (folder / "memory-24.txt").read_text() == "9999\n"


def test_only_a_lower_cleared_board_is_written(folder):
    assert [submit(folder, score) for score in (1204, 1204, 1205, 1200)] == [True, False, False, True]
    assert not submit(folder, 10, ended=Ended.TIME) and not submit(folder, 10, MatchOptions("memory", 2))
    assert (folder / "memory-20.txt").read_text() == "120.0\n"


def test_timed_fruit_keeps_the_highest_for_each_length(folder):
    for score, seconds in ((-50, 60), (-70, 60), (900, 30), (5000, 0)):
        submit(folder, score, MatchOptions("fruit", 1, seconds), Ended.TIME)
    assert {path.name: path.read_text() for path in folder.iterdir()} == {
        "fruit-60.txt": "-50\n",
        "fruit-30.txt": "900\n",
    }


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", ["120.4", "120,4\r\n", "\r\n\r\n 120.4\t\r\n\r\n", "120.40\r"])
def test_a_file_saved_by_notepad_reads_the_same(folder, encoding, text):
    (folder / "memory-20.txt").write_bytes(text.encode(encoding))
    assert BestScores(folder).read("memory-20") == Decimal("120.4")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", ["5", "675", "-498", "8059\n"])
def test_even_the_shortest_file_is_read_in_its_own_encoding(folder, encoding, text):
    (folder / "fruit-60.txt").write_bytes(text.encode(encoding))
    assert BestScores(folder).read("fruit-60") == int(text)


@pytest.mark.parametrize(
    ("data", "line"), [(b"", 1), (b"\nfast", 2), (b"12\n13", 2), (b"nan", 1), (b"1,204", 1), (b"\xff", 1)]
)
def test_a_file_that_cannot_be_read_is_named_with_its_line_and_kept(folder, data, line):
    (folder / "memory-20.txt").write_bytes(data)
    with pytest.raises(UserError, match=rf"Line {line} of .*memory-20\.txt"):
        submit(folder, 100)
    assert (folder / "memory-20.txt").read_bytes() == data


def test_a_failed_write_is_explained_and_leaves_the_old_score_whole(folder, monkeypatch):
    submit(folder, 1204)

    def fail(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(UserError, match=r"10\.0 cannot be saved in .*no space left"):
        submit(folder, 100)
    assert [path.read_text() for path in folder.iterdir()] == ["120.4\n"]


def test_windows_that_finish_together_keep_the_better_score(folder):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda score: submit(folder, score), range(500, 512)))
    assert BestScores(folder).read("memory-20") == 50


def test_a_second_window_takes_a_second_profile_and_the_first_stays_first(tmp_path):
    first, second = Profiles(tmp_path), Profiles(tmp_path)
    second.rename("Bo")
    identity = first.identity
    assert identity.secret != second.identity.secret and not first.is_named
    del first, second
    assert Profiles(tmp_path).identity == identity


def test_people_who_share_a_computer_keep_their_own_keys_and_the_last_chosen_comes_first(tmp_path):
    profiles = Profiles(tmp_path)
    profiles.rename("Ann")
    ann = profiles.identity
    profiles.add()
    profiles.choose(profiles.number)
    profiles.rename("Даша")
    del profiles
    profiles = Profiles(tmp_path)
    assert profiles.names() == {2: "Даша", 1: "Ann"} and profiles.identity.name == "Даша"
    other_window = Profiles(tmp_path)
    assert other_window.identity == ann
    with pytest.raises(UserError, match="has a window open"):
        profiles.choose(1)


def test_a_damaged_profile_is_kept_and_named(tmp_path):
    (tmp_path / "1.json").write_text("{")
    assert "1.json cannot be read" in Profiles(tmp_path).warning
    assert (tmp_path / "1.json").read_text() == "{"


def test_a_home_that_cannot_be_written_still_lets_a_guest_play(tmp_path):
    (tmp_path / "file").touch()
    profiles = Profiles(tmp_path / "file" / "profiles")
    assert profiles.identity.name == "Guest" and "FRUITFLIP_HOME" in profiles.warning


def test_recent_servers_are_newest_first_and_listed_once():
    for title in ("club", "school", "club"):
        remember_server(KnownServer(title, read_address(f"{title}.local")))
    assert [known.title for known in recent_servers()] == ["club", "school"]
