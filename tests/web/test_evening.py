"""Two people play for an evening in one room: Ready, a series, another game, and their own photographs."""

import json

import pytest

from tests.decks.photographs import photograph_files
from tests.end_to_end.processes import serving
from tests.end_to_end.test_windows import HOSTING, invite_in
from tests.web import hosts
from tests.web.browser import OWN_NAME, TABLET, link_to

pytestmark = pytest.mark.long


def in_dialog(tab, *labels):
    for label in labels:
        tab.page.get_by_role("dialog").get_by_role("radio", name=label, exact=True).check()


def meet(server, new_tab, *choices):
    """Give two phones in one room."""
    ann = new_tab().open(link_to(server)).enter("Ann")
    ann.choose_options(*choices)
    ann.press("Invite a friend")
    ann.press("Got it")
    bo = new_tab().open(link_to(server, ann.wait(lambda: ann.code, "a room"))).enter("Bo")
    bo.sees("The match starts when you are both ready.")
    return ann, bo


def win_race(winner, loser):
    """Clear a board. The winner's result must come while the loser is still playing."""
    winner.plays()
    loser.plays()
    winner.clear_board()
    winner.page.locator(".result.win").wait_for()
    assert not loser.page.locator(".result").count()
    loser.press("Menu")
    loser.press("Give up")
    loser.page.locator(".result").wait_for()


def test_two_phones_play_a_series_and_change_the_game_without_leaving_the_room(new_tab, look):
    with serving() as server:
        ann, bo = meet(server, new_tab, "Memory", "8", "Best of 3")
        code = ann.code
        ann.ready()
        bo.sees("Ann is ready.")
        look(bo, "ready")
        win_race(ann, bo.ready())
        ann.sees("You have match point.")
        assert "So close" not in bo.text
        look(ann, "match point")
        bo.more("Leave")
        assert bo.default_answer == "Stay" and "series" in bo.page.get_by_role("dialog").inner_text()
        bo.page.reload()
        for tab in (ann, bo):
            tab.press("Next match")
        win_race(ann, bo)
        ann.sees("You win the series, 2 to 0!")
        bo.sees("won 0, drew 0, lost 2")
        look(ann, "series")
        bo.more("Change the game")
        in_dialog(bo, "Table", "Bo", "×3")
        look(bo, "change")
        bo.press("Propose this")
        ann.sees("Bo proposes a change.")
        look(ann, "proposal")
        ann.press("No, thanks")
        bo.sees("Ann would rather keep the game")
        bo.more("Change the game")
        in_dialog(bo, "Fruit")
        bo.sleep()  # As a phone does while it shows its file picker.
        ann.sees("Bo is away just now")
        bo.wake()
        ann.wait(lambda: "Bo is away just now" not in ann.text, "Bo")
        bo.press("Propose this")
        ann.press("Accept")
        for tab in (ann, bo):
            tab.page.locator(".field").wait_for()
            assert tab.code == code


def test_a_friend_is_asked_before_they_are_shown_someones_photographs(server, new_tab, tmp_path):
    ann, bo = meet(server, new_tab, "Table", "8")
    bo.press("Change the game")
    bo.page.locator("[type=file]").set_input_files(photograph_files(tmp_path, 4, (600, 400)))
    bo.sees("Pictures: 4 pairs")
    bo.press("Propose this")
    ann.sees("The cards are from the deck “Pictures”.")
    assert not ann.page.locator("canvas").count()
    ann.press("Accept")
    ann.plays()
    ann.turn(0)
    ann.page.locator(".card canvas").wait_for()


@pytest.mark.own_text("Mia")
def test_a_parent_and_a_child_play_turns_on_one_tablet_with_their_photographs(
    server, new_tab, look, tmp_path
):
    tab = new_tab().open(link_to(server)).enter("Ann")
    tab.press("Two of us")
    tab.page.get_by_label("Their name").fill("Mia")
    tab.page.get_by_role("dialog").get_by_text("Options").tap()
    in_dialog(tab, "The other player", "×1.5")
    tab.page.locator("[type=file]").set_input_files(photograph_files(tmp_path, 4, (600, 400)))
    tab.sees("Pictures: 4 pairs")
    look(tab, "together")
    tab.page.set_viewport_size(TABLET)
    tab.page.get_by_role("dialog").get_by_role("button", name="Play", exact=True).tap()
    tab.press("Got it")
    tab.plays()
    assert "×1.5" in tab.page.locator("header .score.seat-1").inner_text()
    assert (
        not tab.page.locator(".clock").is_visible() and "You" not in tab.page.locator("header").inner_text()
    )
    faces, turns = {}, set()
    while down := [card for card, label in enumerate(tab.cards) if "matched" not in label]:
        first = next((card for card in down if card not in faces), down[0])
        turns.add(tab.page.locator(".turn bdi").inner_text())
        faces[first] = turn_together(tab, first)
        twins = [card for card in down if card != first and faces.get(card) == faces[first]]
        second = twins[0] if twins else next(card for card in down if card not in faces)
        faces[second] = turn_together(tab, second)
        tab.wait(lambda: all("matched" in label or "down" in label for label in tab.cards), "the turn's end")
    tab.sees("Rematch")
    assert turns <= {"Ann's turn", "Mia's turn"} and tab.page.locator(".card canvas").count() == 8
    tab.more("Change the game")
    in_dialog(tab, "Ann", "×2")
    tab.press("Done")
    tab.sees("Handicap ×2")


def turn_together(tab, card):
    tab.point_at(*tab.centre_of(f".card:nth-child({card + 1})"))
    return tab.wait(lambda: "face down" not in (label := tab.cards[card]) and label.split(", ")[1], "a face")


def test_the_original_games_are_in_the_lobby_and_a_menu_pauses_a_bots_match(server, new_tab):
    tab = new_tab().open(link_to(server)).enter("Ann")
    tab.choose_options("Gentle", "8", "30 s")
    tab.press("Play: Concentration")
    tab.press("Got it")
    tab.plays()
    assert len(tab.cards) == 20 and "Best score" in tab.text and "Gentle" not in tab.text
    tab.back().press("Leave")
    tab.press("Play: Endless fruit")
    tab.press("Got it")
    tab.plays()
    assert "Time left" not in tab.text
    tab.back().press("Leave")
    tab.choose("Fruit")
    tab.press("Play a bot")
    tab.press("Easy")
    tab.plays()
    tab.press("Menu")
    tab.sees("You paused.")
    assert "at most" not in tab.text
    tab.page.get_by_role("dialog").get_by_role("button", name="Resume").tap()
    tab.plays()


def test_a_window_and_a_phone_play_a_best_of_three_and_then_another_mode(desktop, new_tab, tmp_path):
    phone = new_tab()
    window = desktop.open("host", "memory", "--cards", 8, "--best-of", 3, "--name", "Ann", "--json", *HOSTING)
    phone.open(invite_in(window).replace("127.0.0.1", OWN_NAME)).enter("Bo")
    code = phone.code
    for number, (winner, loser) in enumerate([(window, phone), (phone, window), (phone, window)]):
        for player in (window, phone):
            player.press("Next match" if number else "Ready")
        phone.plays()
        window.reaches("PLAYING")
        winner.clear_board()
        winner.sees("You win")
        window.key("r") if loser is window else phone.page.keyboard.press("r")
        loser.sees("wins")
        window.look().save(tmp_path / f"window {number}.png")
        phone.page.screenshot(path=tmp_path / f"phone {number}.png")
    phone.sees("You win the series, 2 to 1!")
    window.sees("Bo wins the series, 2 to 1!")
    phone.more("Change the game")
    in_dialog(phone, "Table")
    phone.press("Propose this")
    window.press("Accept")
    phone.plays()
    phone.find_pairs(1)
    phone.wait(lambda: any("matched" in card for card in phone.cards), "a pair")
    assert phone.code == code
    window.key("q")
    window.wait(lambda: "Pause" not in window.state["buttons"], "the question")
    window.press("Quit")
    results = [json.loads(line) for line in window.finish().splitlines()]
    assert results[2]["series"] == {"best_of": 3, "wins": [1, 2], "winner": "Bo"}


@pytest.mark.own_text("Mia", *(f"{number}.jpg" for number in range(6)))
def test_photographs_from_the_hosts_page_fill_a_board_for_two_at_one_device(server, new_tab, tmp_path):
    tab = hosts.open_host_page(new_tab(), server)
    tab.page.locator("[type=file]").set_input_files(photograph_files(tmp_path, 6, (600, 400)))
    tab.sees("6 pairs.")
    tab.press("Play these cards together on this device")
    tab.enter("Ann").page.get_by_label("Their name").fill("Mia")
    tab.page.keyboard.press("Enter")
    tab.press("Got it")
    tab.plays()
    assert len(tab.cards) == 12 and "Ann against Mia" in tab.text
    turn_together(tab, 0)
    tab.page.locator(".card canvas").wait_for()
