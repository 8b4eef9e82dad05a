"""The simulator's own runs, and proof that its checks can fail."""

from contextlib import closing

import pytest
from msgspec.structs import replace

from fruitflip_server.core.lag_compensation import LagCompensator
from fruitflip_server.core.matchmaker import Matchmaker
from fruitflip_server.store.database import Database
from fruitflip_shared.game.board import Board
from fruitflip_shared.game.modes.fruit import FruitMode
from tests.simulator.storm import run_storm
from tests.simulator.trials import Entrant, run_trial


def test_every_promise_holds_through_storms(request):
    first = request.config.getoption("--first-seed")
    for seed in range(first, first + request.config.getoption("--storms")):
        run_storm(seed)


def test_every_promise_holds_through_storms_with_crashes_and_a_failing_store(request, tmp_path):
    first = request.config.getoption("--first-seed")
    with closing(Database(str(tmp_path / "store.db"))) as database:
        for seed in range(first, first + request.config.getoption("--storms")):
            run_storm(seed, database)


def test_a_seed_gives_the_same_run_twice():
    first, second = run_storm(3), run_storm(3)
    assert [client.heard for client in first.clients] == [client.heard for client in second.clients]


def show_every_card_ever_turned(patch):
    patch.setattr(Board, "faces_up", lambda board: dict(board.turned))


def leave_hits_out_of_the_log(patch):
    click = FruitMode.click
    patch.setattr(FruitMode, "click", lambda *arguments: click(*arguments) and False)


def never_close_a_room(patch):
    patch.setattr(Matchmaker, "_close", lambda matchmaker, room: None)


@pytest.mark.parametrize(
    ("plant", "complaint"),
    [
        (show_every_card_ever_turned, "a hidden face was sent"),
        (leave_hits_out_of_the_log, "the log replays to another result"),
        (never_close_a_room, "something is left in the server"),
    ],
)
def test_a_planted_bug_is_caught_and_its_seed_named(monkeypatch, plant, complaint):
    plant(monkeypatch)
    with pytest.raises(AssertionError, match=complaint) as caught:
        for seed in range(20):
            run_storm(seed)
    assert f"--first-seed {seed} " in caught.value.__notes__[0]


def test_a_trial_counts_a_click_that_was_judged_to_hit_another_appearance(monkeypatch):
    def trial():
        return run_trial("fruit", [Entrant(), Entrant(conditions=(150,))], seed=0, seconds=10)

    fair, judge = trial(), LagCompensator._judge
    monkeypatch.setattr(
        LagCompensator, "_judge", lambda *given: (hit := judge(*given)) and replace(hit, generation=99)
    )
    unfair = trial()
    assert fair.lost_hits == 0 < fair.true_hits and unfair.lost_hits == unfair.true_hits > 0
