"""The effects of play: where points and pairs go, what they may cover, and what reduced motion leaves."""

from math import dist

import pytest

from fruitflip_assets import faces, picture
from fruitflip_client.ui.views.awards import Cheer, Glow, TravellingCard
from fruitflip_client.ui.views.decorations import fruit_picture
from fruitflip_client.ui.views.effects import Burst, Effects
from fruitflip_client.ui.views.header import score_tiles
from fruitflip_client.ui.views.sides import avatar_rect
from fruitflip_client.ui.views.splash import Splash
from fruitflip_shared.bots.skill import Level
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import Join
from tests.pseudo_language import plain

NEAR = 40  # A flight's last frame is at most this far from its goal.


def frames(ui, seconds):
    """Give each frame's drawing calls, as a name and its arguments."""
    found = []
    with pytest.MonkeyPatch.context() as patch:
        for name in ("text", "picture", "ring", "new_layer"):
            patch.setattr(ui.canvas, name, lambda *given, name=name, **_: found[-1].append((name, *given)))
        for _ in range(round(seconds * 60)):
            found.append([])
            ui.frame(1 / 60)
    return found


def places_of(words, drawn):
    return [call[2] for frame in drawn for call in frame if call[0] == "text" and plain(call[1]) == words]


def duel(start, mode, is_still=False):
    """Start a match against someone who does nothing."""
    options = MatchOptions(mode, 2, cards=20 if mode == "fruit" else 8)
    ui = start(command="join", options=options)
    ui.world.add("Bo", Join(options))
    if is_still:
        ui.app.preferences.toggle("reduced_motion")
    ui.until_playing()
    return ui


def hit_orange(ui):
    orange = ui.screen._scene.prediction.fruits()[0]
    ui.screens.click(ui.screen.view.field.to_stage(orange.x, orange.y))


def make_pair(ui):
    """Turn cards until one has a known twin, and click that."""
    board, seen = ui.screen.view.boards[0], {}
    for index, card in enumerate(board.cards):
        ui.screens.click(board.rects[index].centre)
        ui.until(lambda card=card: card.server_face is not None)
        twin = seen.setdefault(card.server_face, index)
        if twin != index:
            ui.screens.click(board.rects[twin].centre)
            return


def test_points_fly_to_their_scorer_under_the_fruit_whose_new_place_is_ringed(start):
    ui = duel(start, "medley")
    hit_orange(ui)
    drawn = frames(ui, 1.2)
    places = places_of("+75", drawn)
    assert dist(places[-1], score_tiles(2)[ui.match.started.seat].centre) < NEAR < dist(places[0], places[-1])
    for frame in filter(lambda frame: places_of("+75", [frame]), drawn):
        order = [plain(call[1]) if call[0] == "text" else call[-1 if len(call) == 1 else 1] for call in frame]
        assert "new_layer" in order[order.index("+75") : order.index(fruit_picture(2))]
    frame = next(frame for frame in drawn if any(call[0] == "ring" for call in frame))
    ring = next(call for call in frame if call[0] == "ring")
    orange = next(call for call in frame if call[1:2] == (fruit_picture(0),))
    assert ring[1] == pytest.approx(orange[2].centre)


def test_a_pair_goes_to_its_owner_and_stays_on_the_board(start):
    ui = duel(start, "table")
    make_pair(ui)
    drawn, home = frames(ui, 1.5), avatar_rect(ui.match.started.seat).centre
    shown = [[call[2] for call in frame if call[0] == "picture" and call[1] in faces()] for frame in drawn]
    assert min(dist(rect.centre, home) for rects in shown for rect in rects) < NEAR
    rects = ui.screen.view.boards[0].rects
    assert shown[-1] == [
        rects[up.card] for up in sorted(ui.match.latest.boards[0].up, key=lambda up: up.card)
    ]


def test_a_click_on_a_card_counts_while_go_is_over_it(start):
    ui = duel(start, "table")
    board = ui.screen.view.boards[0]
    assert "Go!" in ui.text
    ui.screens.click(board.rects[1].centre)
    ui.until(lambda: board.cards[1].server_face is not None)


def test_with_reduced_motion_points_stay_and_nothing_swells_or_flies(start, monkeypatch):
    for effect in (Burst, Cheer, Splash, TravellingCard):
        monkeypatch.setattr(effect, "draw", None)
    glows = []
    monkeypatch.setattr(Glow, "draw", lambda glow, canvas, share: glows.append(glow.rect))
    ui = duel(start, "medley", is_still=True)
    make_pair(ui)
    hit_orange(ui)
    drawn = frames(ui, 1.2)
    assert len(set(places_of("+75", drawn))) == len(set(places_of("+200", drawn))) == 1
    assert set(glows) == {score_tiles(2)[ui.match.started.seat]}
    pictures = [call for frame in drawn for call in frame if call[0] == "picture"]
    assert {call[3] for call in pictures if len(call) > 3} <= {(1, 1), (0.86, 0.86)}
    assert {call[2] for call in pictures if call[1] in faces()} <= set(ui.screen.view.boards[0].rects)


def test_a_delayed_effect_waits_and_then_has_its_whole_time(start, monkeypatch):
    shares, effects = [], Effects(start().app.preferences)
    monkeypatch.setattr(Burst, "seconds", 2)
    monkeypatch.setattr(Burst, "draw", lambda burst, canvas, share: shares.append(share))
    effects.add(Burst((0, 0), (0, 0, 0), 1), delay=2)
    for _ in range(6):
        effects.draw(None)
        effects.advance(1)
    assert shares == [0, 0.5]


def test_the_last_seconds_are_whole_and_the_end_crowns_the_winner_before_the_result(start):
    ui = start(command="play", options=MatchOptions("fruit", seconds=5), bot_level=Level.HARD)
    ui.sees("Hurry!")
    assert ui.canvas.words[ui.canvas.words.index("Hurry!") + 1] == "5"
    ui.sees("Time's up!")
    ui.until(lambda: picture("symbols/crown") in ui.canvas.pictures)
    assert "wins" not in ui.text
