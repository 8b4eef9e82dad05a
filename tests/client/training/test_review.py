"""The review, against small logs worked out by hand."""

import json

from msgspec.structs import replace

from fruitflip_client.files.replays import load_replay
from fruitflip_client.training.review import MomentKind
from fruitflip_client.training.reviewer import Reviewer, review_of
from fruitflip_client.training.wording import figures, review_as_json, review_as_text
from fruitflip_shared.game.inputs import Act, Input
from fruitflip_shared.game.match import Match
from fruitflip_shared.game.modes import settings_for
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.replay import CloseLoss, write_replay
from tests.client.training.logs import (
    APPLE,
    FIRST,
    MELON,
    ORANGE,
    SECOND,
    SEED,
    card,
    clearing,
    fruit,
    written,
)
from tests.end_to_end.processes import fruitflip
from tests.releases import RELEASES

# Ann 75-0, then 75-50, Bo 75-100, level at 100, Ann 175-100, and 200-100.
SEESAW = {
    1: fruit(0, ORANGE),
    2: fruit(1, APPLE),
    2.5: fruit(1, APPLE, 1),
    4: fruit(0, MELON),
    5: fruit(0, ORANGE, 1),
    6: fruit(0, MELON, 1),
}
# Ann turns cards, one a second, up to the first whose twin she has seen.
UP_TO_A_TWIN = {place + 1: card(0, place) for place in range(SECOND + 1)}


def brief(moment):
    return moment.kind, moment.played / 60, moment.seat, moment.ms


def missed(mode, inputs):
    moments = review_of(written(mode, inputs, seconds=30)).others
    return [(*brief(moment)[1:], moment.twin) for moment in moments]


def test_the_graph_has_both_scores_from_the_start_to_the_end():
    samples = review_of(written("fruit", SEESAW)).samples
    scores = {one.played / 60: [scorecard.score for scorecard in one.scorecards] for one in samples}
    expected = {0: [0, 0], 0.9: [0, 0], 1: [75, 0], 3: [75, 100], 4: [100, 100], 10: [200, 100]}
    assert {second: scores[second] for second in expected} == expected and len(samples) == 101


def test_a_match_is_decided_when_the_winner_goes_ahead_for_the_last_time():
    assert brief(review_of(written("fruit", SEESAW)).deciding) == (MomentKind.LEAD, 5, 0, None)


def test_a_draw_is_decided_by_its_equaliser_and_an_idle_one_by_nothing():
    draw = written("fruit", {1: fruit(0, APPLE), 3: fruit(1, APPLE, 1)})
    assert brief(review_of(draw).deciding) == (MomentKind.LEVEL, 3, 1, None)
    assert review_of(written("fruit", {})).moments == ()


def test_a_forfeit_decides_a_match_whoever_led():
    replay = written("fruit", {1: fruit(0, APPLE), 3: Input(Act.LEAVE, 0)})
    assert brief(review_of(replay).deciding) == (MomentKind.FORFEIT, 3, 0, None)


def test_a_race_that_is_won_by_the_second_to_clear_is_decided_by_mismatches():
    replay = written("memory", clearing(0, 1, [1, 2] * 8) | clearing(1, 4.05), seconds=60)
    ann, bo = replay.outcome.scorecards
    assert ann.cleared_at < bo.cleared_at and replay.outcome.winner == 1
    assert brief(review_of(replay).deciding)[::2] == (MomentKind.FEWER_MISMATCHES, 1)


def test_solo_play_shows_its_longest_time_without_scoring():
    replay = written("fruit", {1: fruit(0, APPLE), 7: fruit(0, MELON)}, players=1)
    assert brief(review_of(replay).deciding) == (MomentKind.LONGEST_GAP, 1, 0, 6000)


def test_a_mismatch_is_a_missed_pair_only_if_the_open_cards_twin_had_been_seen():
    assert missed("memory", UP_TO_A_TWIN) == []
    assert missed("memory", UP_TO_A_TWIN | {20: card(0, FIRST)}) == []
    turned_down_at = FIRST + 2
    expected = [(20, 0, (20 - turned_down_at) * 1000, FIRST)]
    assert missed("memory", UP_TO_A_TWIN | {20: card(0, 19)}) == expected


def test_a_twin_that_the_other_turned_up_counts_on_a_shared_board_but_not_in_a_race():
    by_bo = {place + 1: card(1, place) for place in range(SECOND)}
    inputs = by_bo | {19: card(0, SECOND), 20: card(0, 19)}
    assert missed("table", inputs) == [(20, 0, (18 - FIRST) * 1000, FIRST)]
    assert missed("memory", inputs) == []


def test_a_new_deal_forgets_the_cards_of_the_last():
    inputs = clearing(0, 1) | {20: Input(Act.FLIP, 1, 0, 1), 21: Input(Act.FLIP, 1, 1, 1)}
    assert written("table", inputs, seconds=30).outcome.scorecards[1].mismatches == 1
    assert [one for one in missed("table", inputs) if one[1] == 1] == []


def test_a_reaction_runs_from_a_fruits_teleport_to_the_next_hit_on_it():
    review = review_of(written("fruit", SEESAW))
    assert (review.reactions_ms(0), review.reactions_ms(1)) == ([4000, 2000], [500])
    assert (review.median_reaction_ms(0), review.median_reaction_ms(1, MELON)) == (3000, None)
    assert [brief(one)[1:] for one in review.others] == [(2.5, 1, 500), (6, 0, 2000)]


def test_close_losses_come_from_the_file_and_the_command_prints_everything(tmp_path):
    loss = CloseLoss(tick=180 + 63, seat=1, kind=ORANGE, by_ms=50)  # After the 3 s count.
    replay = replace(written("fruit", SEESAW), close_losses=(loss,))
    (tmp_path / "a").write_bytes(write_replay(replay))
    printed = json.loads(fruitflip("replay", tmp_path / "a", "--review", "--json").stdout)
    assert printed["deciding"] == {"kind": "lead", "seconds": 5, "seat": 0}
    assert printed["moments"][0] == {
        "kind": "close_loss",
        "seconds": 1,
        "seat": 1,
        "ms": 50,
        "fruit": "orange",
    }
    assert [player["close_losses"] for player in printed["players"]] == [0, 1]
    assert "0:01  Close loss: Bo. Beaten to the orange by 50 ms." in review_as_text(review_of(replay))


def test_a_slower_race_that_was_won_by_its_handicap_is_not_put_down_to_mismatches():
    replay = written("memory", clearing(0, 1) | clearing(1, 10), seconds=30, handicaps=(2, 20))
    assert replay.outcome.winner == 1
    assert "Won with the handicap: Bo." in review_as_text(review_of(replay))


def test_turns_has_its_lead_in_pairs_and_a_missed_twin_from_the_other_players_turn():
    first = Match(settings_for(MatchOptions("turns")), SEED).snapshot(0, [(0, 0)] * 2).turn.seat
    turns = [(first, 0, 1), (1 - first, 2, 0), (first, 3, 1), (1 - first, 0, 3)]  # Cards 0 and 3 are twins.
    clicks = [card(seat, place) for seat, *places in turns for place in places]
    review = review_of(written("turns", dict(enumerate(clicks, 1))))
    assert [(moment.seat, moment.twin) for moment in review.others] == [(first, 0)]
    assert review.deciding.seat == 1 - first and "Ahead on pairs" in review_as_text(review)


def test_a_replay_of_the_first_release_has_a_review_without_close_losses():
    review = review_of(load_replay(RELEASES / "0.1.0" / "duel.fruitflip"))
    assert review.deciding and "Close losses" not in figures(review, 0)
    assert json.loads(review_as_json(review))["players"][0]["close_losses"] is None


def test_an_altered_result_has_no_review():
    replay = written("fruit", SEESAW)
    assert review_of(replace(replay, outcome=replace(replay.outcome, winner=1))) is None


def test_a_long_log_is_reviewed_a_little_at_a_time_and_its_graph_stays_small():
    hits = {index / 10 + 1: fruit(0, APPLE, index) for index in range(1000)}
    reviewer = Reviewer(replay := written("fruit", hits, players=1, seconds=120))
    reviewer.work()
    assert 0 < reviewer.progress < 0.1 and len(review_of(replay).samples) == 201
