"""Guests meet: a challenge, ratings, phrases, the tally, the way back, and bots' marks."""

import pytest

from fruitflip_shared.protocol.listings import MAX_LISTED
from tests.end_to_end.processes import CLIENT, running, serving
from tests.web.browser import link_to


def challenge(tab, name):
    tab.page.locator(".person", has_text=name).tap()


@pytest.mark.long
def test_a_challenge_leads_to_a_rated_match_with_a_way_back_phrases_and_a_tally(new_tab):
    with serving() as server:
        ann, bo = (new_tab().open(link_to(server)).enter(name) for name in ("Ann", "Bo"))
        ann.sees("Bo 1000?")
        ann.choose("Memory")
        challenge(ann, "Bo")
        ann.press("Got it")
        bo.sees("Ann (1000?) challenges you Memory · 20 cards · 120 s · Rated")
        bo.passes_axe()
        bo.press("Accept")
        ann.has_shown("This match is rated. You can leave")
        ann.plays()
        ann.turn(0)
        ann.page.close()
        ann = new_tab(beside=ann).open(link_to(server))
        ann.sees("See how your last match stands")
        ann.pick("Ann")
        ann.plays()
        ann.clear_board()
        bo.sees("Ann has won")
        bo.press("Menu")
        bo.press("Give up")
        ann.sees("You lead 1 to 0.")
        bo.more("Talk")
        bo.press("Good game")
        ann.sees("Bo: “Good game”")
        ann.passes_axe()
        ann.more("Talk")
        ann.press("Hide phrases")
        ann.wait(lambda: "Good game" not in ann.text, "the phrases to go")
        ann.press("Rematch")
        bo.press("Rematch")
        bo.sees("This match is rated")
        bo.press("Pause")
        bo.press("Menu")
        bo.press("Leave")
        ann.sees("No result")


@pytest.mark.own_text("Magnus")
@pytest.mark.long
def test_a_challenge_can_be_declined_or_turned_off_and_a_bot_is_marked(server, new_tab):
    ann, bo = (new_tab().open(link_to(server)).enter(name) for name in ("Ann", "Bo"))
    challenge(ann, "Bo")
    ann.press("Got it")
    bo.sees("Not rated")
    bo.press("Decline")
    ann.sees("Bo declined your challenge")
    ann.press("Turn challenges off")
    ann.page.reload()
    bo.sees("Ann Busy")
    ann.sees("Turn challenges on")
    challenge(bo, "Ann")
    bo.press("Got it")
    bo.sees("Ann is not taking challenges")
    with running(*CLIENT, "bot", server.url, "--mode", "fruit", "--name", "Magnus"):
        ann.sees("[bot] Magnus is waiting")
        assert ann.text.count("Magnus") == ann.text.count("[bot] Magnus")
        ann.passes_axe()


@pytest.mark.long
@pytest.mark.own_text("Pupil", "Zed")
def test_someone_who_is_not_among_the_first_48_can_be_found(server, new_tab, others):
    for name in (*(f"Pupil {number}" for number in range(MAX_LISTED)), "Zed"):
        others.arrive(server.url, name)
    tab = new_tab().open(link_to(server)).enter("Ann")
    tab.sees("Pupil 1")
    assert "Zed" not in tab.text
    tab.page.get_by_label("Find someone by name").fill("ze")
    tab.wait(lambda: tab.page.locator(".people bdi").all_text_contents() == ["Zed"], "Zed alone")
    tab.sleep()
    tab.wake().wait(lambda: not tab.page.locator(".offline").count(), "the connection")
    tab.wait(lambda: tab.page.locator(".people bdi").all_text_contents() == ["Zed"], "Zed alone")
