"""`fruitflip loadtest` against a real server."""

import asyncio
import json

import pytest

from fruitflip_client.loadtest.load_test import LoadTest
from fruitflip_shared.protocol.address import read_address
from tests.end_to_end.hosting import metrics, stop
from tests.end_to_end.processes import fruitflip, serving, wait_for


async def test_players_who_count_as_people_say_ready_so_that_the_benchmarks_have_matches():
    with serving() as server:
        load_test = LoadTest(read_address(server.url), as_people=True)
        await load_test.add_matches(2)
        await asyncio.to_thread(
            wait_for, lambda: metrics(server)["fruitflip_matches_live"] == 2, "two matches"
        )
        assert not load_test.counters.errors
        await load_test.leave()


@pytest.mark.long
def test_it_holds_its_matches_and_its_clicks_hit_and_it_leaves_nothing_behind():
    with serving() as server:
        done = fruitflip("loadtest", server.url, "--matches", 20, "--duration", 6, "--json")
        summary = json.loads(done.stdout)
        assert metrics(server)["fruitflip_clicks_total"] == summary["clicks_sent"]
        wait_for(lambda: not metrics(server)["fruitflip_rooms"], "the rooms to close")
        stop(server)
    assert done.returncode == 0 and not done.stderr
    assert summary["matches_held"] == 20 and summary["errors"] == {}
    assert 0.75 * summary["clicks_sent"] < summary["clicks_scored"] <= summary["clicks_sent"]
    assert summary["click_to_snapshot_ms"]["median"] > 0


def test_it_counts_refusals_and_fails_when_the_server_holds_fewer(tmp_path):
    (tmp_path / "config.toml").write_text("max_rooms = 2")
    with serving("--database", "none", "--config", tmp_path / "config.toml") as server:
        done = fruitflip("loadtest", server.url, "--matches", 3, "--duration", 1)
    assert done.returncode == 1 and "matches held: 2 of 3" in done.stdout
    assert "2 x This server has no space for another match" in done.stdout
    assert not done.stderr, "a progress bar is only for a terminal"


@pytest.mark.long
def test_a_wrong_password_or_address_is_one_sentence():
    with serving("--database", "none", "--password", "sesame") as server:
        refused = fruitflip("loadtest", server.url, "--matches", 500, "--duration", 60)
    absent = fruitflip("loadtest", server.url, "--matches", 500, "--duration", 60)
    for done, words in ((refused, "needs a password"), (absent, "No server is running")):
        assert done.returncode == 1 and words in done.stderr and len(done.stderr.splitlines()) == 1


@pytest.mark.parametrize("matches", ["0", "-1", "many"])
def test_a_count_that_is_not_one_is_refused(matches):
    done = fruitflip("loadtest", "127.0.0.1", "--matches", matches, "--duration", 1)
    assert done.returncode == 2 and "whole number" in done.stderr
