"""Penalties appear on the frame that draws their bounce, once each, whenever snapshots come."""

import pytest

from fruitflip_client.session.match_state import MatchState
from fruitflip_client.ui.views.effects import Effects, Penalty
from fruitflip_client.wording import figure
from fruitflip_shared.game.match import Match
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import Join
from tests.client.files.test_replays import recorded

FRUIT = MatchOptions("fruit", 2, 10)


@pytest.fixture
def shown(monkeypatch):
    """Give the list of every penalty's points, as it is put on screen."""
    points, add = [], Effects.add

    def record(effects, effect, delay=0):
        if isinstance(effect, Penalty):
            points.append(int(effect.text.replace("−", "-")))
        add(effects, effect, delay)

    monkeypatch.setattr(Effects, "add", record)
    return points


def cost(scorecard, settings):
    return scorecard.bounces * settings.prices.bounce + scorecard.collisions * settings.prices.collision


@pytest.mark.parametrize("watch", [False, True], ids=["player", "spectator"])
def test_every_frame_of_a_live_match_shows_the_penalties_of_its_own_tick(start, shown, watch):
    ui = start(command="join", options=None if watch else FRUIT)
    for name in ("Bo", "Cy")[: 1 + watch]:
        ui.world.add(name, Join(FRUIT))
    if watch:
        ui.press("Watch")
    frames = []
    while not (ui.match and ui.match.finished):
        ui.frame(1 / 60)
        if ui.match:
            frames.append((ui.match.prediction(ui.world.now).played, sum(shown), ui.canvas.words))
    log = ui.app.connection.session.state.result.replay.log
    truth = Match(log.settings, log.seed)
    for played, points, words in frames:
        while truth.played < played:
            truth.advance()
        scorecard = truth.snapshot(None, [(0, 0)] * 2).seats[0].scorecard
        assert points == scorecard.score == cost(scorecard, log.settings)
        assert words[words.index("Bounces") + 1] == str(scorecard.bounces)
        assert words[words.index("Collisions") + 1] == str(scorecard.collisions)
        assert words.count(figure(scorecard.score)) >= 2
    assert len(shown) > 10


def test_a_snapshot_that_comes_at_a_bounce_early_late_or_never_changes_nothing_on_screen(start, shown):
    """An older server sends one at every bounce."""
    replay = recorded("fruit").replay
    settings, totals = replay.log.settings, []
    ui = start(command="join", options=MatchOptions("fruit"))
    ui.world.add("Bo", Join(MatchOptions("fruit")))
    ui.until_playing()
    truth, snapshots = Match(settings, replay.log.seed), []
    while truth.played < 300:
        truth.advance()
        snapshots += [truth.snapshot(None, [(0, 0)] * 2)] * bool(truth.played)
    for every, lateness in ((1, -3), (1, 0), (1, 5), (30, 0)):
        state = MatchState(ui.match.started, snapshots[0], 0)
        view = type(ui.screen.view)(state.started, ui.app.preferences, ui.app.decks)
        shown.clear()
        heard = 0
        for index, true in enumerate(snapshots):
            while heard + every < len(snapshots) and heard + every + lateness <= index:
                heard += every
                state.receive(snapshots[heard], 0)
                view.receive(snapshots[heard])
            state.frozen_at = true.tick  # Holds the screen's clock at this tick.
            prediction = state.prediction(0)
            view.advance(1 / 60, prediction)
            assert prediction.with_penalties(state.latest.seats[0].scorecard) == true.seats[0].scorecard
            assert sum(shown) == true.seats[0].scorecard.score
        totals.append(sum(shown))
    assert max(totals) < 0


@pytest.mark.own_text("Player")
def test_a_replay_shows_each_penalty_once_and_none_that_a_seek_skips(start, shown):
    replay, ui = recorded("fruit").replay, start()
    ui.app.navigation.show_replay(replay)
    ui.keys("UP", "UP")
    ui.sees("The end of the replay")
    assert sum(shown) == cost(replay.outcome.scorecards[0], replay.log.settings) < 0
    ui.keys("R", "SPACE")
    shown.clear()
    ui.keys("RIGHT", "RIGHT")
    assert shown == []
