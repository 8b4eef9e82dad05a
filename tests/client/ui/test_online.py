"""The screens of a server: lobby, rooms, parties, matches and results."""

from contextlib import closing

import pytest
from msgspec.structs import replace

from fruitflip_client.session.events import Received
from fruitflip_client.ui.widgets.keys import Key
from fruitflip_client.wording import figure
from fruitflip_server.store.database import Database
from fruitflip_shared.game.modes import settings_for
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import Join, Visibility
from fruitflip_shared.protocol.listings import History, HistoryRow, Verdict
from fruitflip_shared.record import pack
from tests.simulator.world import World, bots_of

FRUIT = MatchOptions("fruit", 2, 5)


def hit_the_melon(ui):
    melon = ui.match.prediction(ui.world.now).fruits()[2]
    ui.screens.click(ui.screen.view.field.to_stage(melon.x, melon.y))


def test_a_host_copies_the_invite_and_plays_a_bot_until_someone_comes(start):
    ui = start(command="host", options=FRUIT)
    ui.press("Copy link")
    code = ui.app.connection.session.state.room.code
    assert ui.clipboard[-1] == f"http://192.168.1.20:8765/#{code}" and ui.button("Copied")
    ui.press("Play a bot for now", "Easy")
    ui.sees("is still open")
    ui.world.add("Bo", Join(code=code))
    ui.until(lambda: "Bo" in ui.canvas.words)


def test_a_host_with_guests_is_asked_before_quitting(start):
    ui = start(command="host")
    ui.sees("Invite friends to this server")
    ui.app.connection.hosted.players = 3
    ui.keys("Q")
    assert "2 other players are using it" in ui.text
    ui.press("Stay")
    assert not ui.app.is_quitting and not ui.button("Stay")
    ui.keys("Q")
    ui.press("Quit")
    assert ui.app.is_quitting


def test_a_match_is_won_rated_replayed_and_found_in_the_history_and_the_leaderboard(start, tmp_path):
    with closing(Database(f"sqlite:///{tmp_path / 'store.db'}")) as database:
        ui = start(World(database=database), command="join")
        bo = ui.world.add("Bo", Join(MatchOptions("fruit"), visibility=Visibility.PUBLIC))
        ui.sees("Bo is waiting")
        ui.press("Join", "Got it")
        ui.until_playing()
        hit_the_melon(ui)
        ui.frame(60)
        ui.sees("You win by")
        ui.sees("Your rating is now")
        assert {"count", "go", "hit", "win"} <= set(ui.sounds)
        bo.quit()
        ui.sees("Bo has left")
        ui.press("More", "Replay", "Close", "More", "Lobby", "More", "History")
        ui.sees("Beat Bo")
        ui.press("Replay", "Close", "Lobby", "More", "Leaderboards", "Fruit")
        ui.sees("Yours:")
        ui.press("Solo bests", "Table")
        assert "no solo play" in ui.text


def test_a_rematch_starts_when_both_have_asked(start):
    ui = start(command="join", options=FRUIT)
    bo = ui.world.add("Bo", Join(FRUIT))
    ui.sees("Hurry!")
    first = ui.match
    ui.press("Rematch")
    ui.sees("Waiting for Bo to play again")
    bo.do("request_rematch")
    ui.until(lambda: ui.match is not first)


def test_a_solo_score_is_kept_as_the_best(start, home):
    ui = start(command="play", options=MatchOptions("fruit", 1, 5))
    ui.until_playing()
    hit_the_melon(ui)
    ui.sees("New best score!")
    (best,) = (home / "best").glob("fruit*")
    assert f"Best score: {figure(best.read_text().strip())}" in ui.text


def test_a_card_is_turned_by_keyboard_and_a_pause_lasts_while_p_is_held(start):
    ui = start(command="play", options=MatchOptions("memory", 1))
    ui.until_playing()
    ui.keys("RIGHT", "RIGHT", "DOWN", "SPACE")
    ui.until(lambda: ui.match.latest.boards[0].open == (6,))
    for let_go in (lambda: ui.screens.key_released(Key.P), ui.screens.focus_lost, lambda: ui.keys("X")):
        ui.keys("P")
        ui.sees("PAUSE")
        let_go()
        ui.until_playing()


def test_a_lost_link_is_shown_over_the_match_until_it_is_back(start):
    ui = start(command="play", options=MatchOptions("fruit", 1))
    ui.until_playing()
    ui.world.clients[0].cut(1)
    ui.sees("Reconnecting")
    ui.until(lambda: "Reconnecting" not in ui.text)


def test_a_spectator_sees_both_boards_of_a_race_and_goes_back_to_the_lobby(start):
    ui = start(command="join")
    for name in ("Bo", "Cy"):
        ui.world.add(name, Join(MatchOptions("memory")), bots=bots_of("hard"))
    ui.sees(" against ")
    ui.press("Watch")
    ui.sees("You are watching")
    assert len(ui.screen.view.boards) == 2
    ui.keys("ESCAPE")
    ui.sees("Quick match")


@pytest.mark.own_text("NOROOM")
def test_a_refused_room_is_explained_and_the_lobby_is_offered(start):
    ui = start(command="join", code="NOROOM")
    ui.sees("That did not work")
    ui.press("Go to the lobby")
    ui.sees("Quick match")


def test_a_password_is_asked_for_until_it_is_right_and_never_shown(start):
    ui = start(World(password="quince"), command="join")
    assert "Connecting" in ui.text
    for typed, answer in (("pear", "That password is wrong"), ("quince", "Quick match")):
        ui.sees("This game has a password")
        ui.type(typed)
        assert "•" * len(typed) in ui.canvas.words and typed not in ui.text
        ui.keys("ENTER")
        ui.sees(answer)


def test_a_history_leaves_out_a_mode_that_this_version_lacks(start):
    ui = start(command="join")
    ui.press("More", "History")
    row = HistoryRow("0" * 16, 0, settings_for(FRUIT), Verdict.NONE, (0,), None, None)
    newer = replace(row, settings=replace(row.settings, mode="chess"))
    client = ui.world.clients[0]
    client.session.handle(Received(client.wire.attempt, ui.world.now, pack(History((newer, row), None))))
    assert client.session.take_page().rows == (row,)
