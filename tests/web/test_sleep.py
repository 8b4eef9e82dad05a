"""Phones fall asleep, and their owners lose nothing by it."""

import pytest

from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import Join
from tests.web.browser import link_to
from tests.web.parties import start_party

NAMES = ("Ann", "Bo", "Cy")
ROUNDS = 3


@pytest.mark.long
def test_an_invite_waits_for_a_host_who_is_sending_it(server, new_tab):
    ann = new_tab().open(link_to(server)).enter("Ann")
    ann.press("Invite a friend")
    ann.press("Got it")
    code = ann.wait(lambda: ann.code, "a room")
    ann.sleep()
    bo = new_tab().open(link_to(server, code)).enter("Bo")
    bo.ready().sees("Waiting for Ann to come back")
    ann.wake().ready().sees("Ann against Bo")


@pytest.mark.long
def test_a_paused_solo_game_is_still_paused_after_a_sleep(server, new_tab):
    tab = new_tab().open(link_to(server)).enter("Ann")
    tab.press("Just me")
    tab.press("Got it")
    tab.plays()
    held = f"Card 1, {tab.turn(0)}, held by you"
    tab.press("Pause")
    tab.sees("You paused.")
    tab.sleep()
    tab.wake().sees("You paused.")
    tab.page.locator(".banner .button").tap()
    tab.wait(lambda: held in tab.cards, "the same card")


@pytest.mark.long
def test_someone_who_forfeits_by_absence_is_told_so_in_a_new_tab(server, new_tab, others):
    tab = new_tab().open(link_to(server, "ROOM"))
    rival = others.arrive(server.url, "Bo", Join(MatchOptions("table", seconds=600), "ROOM"))
    tab.enter("Ann").ready().plays()
    tab.page.close()
    others.until(lambda: rival.state.match and rival.state.match.finished, "the forfeit")
    rival.leave(0)
    tab = new_tab(beside=tab).open(link_to(server, "ROOM"))
    tab.pick("Ann").sees("You were away")
    assert "Bo wins" in tab.text


@pytest.mark.long
def test_a_whole_party_in_which_every_phone_sleeps_between_rounds_and_nobody_misses_a_match(
    server, new_tab, tmp_path
):
    host, link = start_party(new_tab, server, f"?mode=fruit&seconds=30&chosenRounds={ROUNDS}")
    phones = [new_tab().open(link).enter(name) for name in NAMES]
    host.sees(f"{len(NAMES)} players")
    for number in range(1, ROUNDS + 1):
        for phone in phones:
            phone.sleep(is_hidden_first=number != 2)  # In round 2, the sockets only fall silent.
        host.press(f"Start round {number}")
        if number == 2:
            host.wait(lambda: host.page.locator(".table").count(), "the tables")
        host.sees("Wake up your phones")
        host.page.screenshot(path=tmp_path / f"asleep {number}.png")
        for phone in phones:
            phone.wake()
        for phone in phones:
            phone.plays()
            phone.hit_fruit()
        host.page.screenshot(path=tmp_path / f"playing {number}.png")
        for phone in phones:
            phone.sees("Standings")
        host.sees(f"Start round {number + 1}" if number < ROUNDS else "Finish")
    records = phones[0].wait(lambda: phones[0].page.locator(".standings td:nth-child(3)").all_text_contents())
    assert [sum(map(int, record.split("–"))) for record in records] == [ROUNDS] * len(NAMES)
