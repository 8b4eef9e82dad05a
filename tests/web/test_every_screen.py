"""Every screen of both pages fits phones, large text and a tablet, and passes axe.

Each test leaves its screenshots in its temporary folder. To look at them, give pytest `--basetemp FOLDER`.
"""

import pytest

from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import Join
from fruitflip_shared.text.languages import offered_languages, own_name
from tests.end_to_end.processes import serving
from tests.web import hosts, pupils
from tests.web.browser import link_to
from tests.web.parties import code_in

PAIRS = [
    ("moth", "Schmetterling"),
    ("speed limit", "Geschwindigkeitsbegrenzung"),
    ("I would like a cup of tea please", "Ich möchte eine Tasse Tee bitte"),
    ("goat", "Ziege"),
]
SHOW_LONG_SCORES = """document.querySelectorAll('header .score b').forEach((score) => {
    score.textContent = '−1350';
    score.parentElement.classList.add('long-score');
})"""
NAME, RIVAL = "Maximiliane", "Bartholomew"
DECK_NAME = "moth, speed limit, I would like a cup of"
WORDS = [word for pair in PAIRS for word in pair]
LANGUAGES = list(map(own_name, offered_languages()))

pytestmark = [pytest.mark.long, pytest.mark.own_text(NAME, RIVAL, DECK_NAME, *WORDS, *LANGUAGES)]


def look_at_dialog(look, tab, name, label):
    tab.press(label)
    look(tab, name)
    tab.page.keyboard.press("Escape")


def test_the_screens_before_a_match(server, new_tab, others, look):
    others.arrive(server.url, RIVAL, Join(MatchOptions("table")))
    tab = new_tab().open(link_to(server))
    look(tab, "welcome")
    look_at_dialog(look, tab, "languages", "Language")
    tab.enter(NAME).choose_options("36")
    look(tab, "lobby")
    look_at_dialog(look, tab, "bots", "Play a bot")
    tab.press(f"Playing as {NAME}")
    look(tab, "player")
    look_at_dialog(look, tab, "rename", "Change my name")
    tab.press("Invite a friend")
    look(tab, "lesson")
    tab.press("Got it")
    tab.sees("Room code")
    look(tab, "room")
    tab.press(f"Not {NAME}?")
    look(tab, "players")


@pytest.mark.parametrize("mode", ["medley", "memory", "turns"])
def test_a_match_and_its_result(server, new_tab, others, look, mode):
    tab = new_tab().open(link_to(server, "ROOM"))
    rival = others.arrive(server.url, RIVAL, Join(MatchOptions(mode, seconds=600), "ROOM"))
    tab.enter(NAME).ready().plays()
    look(tab, f"{mode} match")
    look_at_dialog(look, tab, f"{mode} menu", "Menu")
    tab.press("Pause")
    tab.page.evaluate(SHOW_LONG_SCORES)
    look(tab, f"{mode} pause")
    rival.leave(0)
    tab.page.locator(".result").wait_for()
    look(tab, f"{mode} result")
    tab.press("More")
    look(tab, f"{mode} more")
    look_at_dialog(look, tab, f"{mode} details", "Details")


def test_a_lesson_for_a_pupil_and_for_its_host(new_tab, others, look):
    with serving() as server:
        host = hosts.open_host_page(new_tab(), server, "?mode=memory&cards=8&rounds=1&seconds=600")
        hosts.type_list(host, PAIRS)
        look(host, "setup")
        link = hosts.create_party(host)
        pupil = new_tab().open(link).enter(NAME)
        others.arrive(server.url, RIVAL, Join(code=code_in(link)))
        host.sees("2 players")
        look(host, "gathering")
        look(pupil, "party")
        host.press("Study round 1")
        pupils.studied(pupil)
        look(host, "study projector")
        look(pupil, "study")
        host.press("Start round 1")
        pupil.plays()
        look(host, "tables")
        pupils.clear_board(pupil, PAIRS)
        host.press("Controls")
        hosts.confirm(host, "End round")
        pupil.sees("Which card")
        look(host, "controls")
        look(pupil, "check")
        pupils.take_check(pupil, PAIRS, {"goat", "speed limit", "Geschwindigkeitsbegrenzung"})
        host.press("Projector")
        if host.page.get_by_role("button", name=host.own("Show the podium")).count():
            host.press("Show the podium")
        pupil.sees("wins the party!")
        look(host, "podium projector")
        look(pupil, "podium")
        host.press("Controls")
        host.press("Who knows what")
        look(host, "question")
        host.page.get_by_role("dialog").get_by_role("button").first.click()
        host.page.locator(".findings").first.wait_for()
        look(host, "report")


def test_the_hosts_lists_and_a_practice_link(new_tab, look):
    with serving() as server:
        host = hosts.open_host_page(new_tab(), server, "?mode=memory&cards=8")
        hosts.type_list(host, PAIRS)
        link = hosts.practice_link(host)
        host.sees("Your practice links")
        look(host, "lists")
        look_at_dialog(look, host, "secret question", "Show my secret link")
        pupil = new_tab().open(link).enter(NAME)
        pupil.page.locator(".card, .dialog").first.wait_for()
        look(pupil, "practice")


def test_the_pages_that_need_no_script(server, new_tab, look):
    tab = new_tab().open(f"{link_to(server)}no/such/page")
    look(tab, "not found")
    tab.page.route("**/game.*.js", lambda route: route.abort())
    tab.open(link_to(server)).page.locator("#start-lost").wait_for()
    look(tab, "lost")


def test_large_text_that_media_queries_cannot_see_is_followed_up_to_twice_the_size(server, new_tab):
    """An iPhone sets the size of text in this way."""
    tab = new_tab().open(link_to(server)).enter(NAME)
    tab.sees("Pick a game")
    tab.page.evaluate("document.styleSheets[0].insertRule('html:root { font-size: 53px }')")
    tab.wait(lambda: tab.page.evaluate("getComputedStyle(document.body).fontSize") == "32px", "the limit")
    assert not tab.misfits()


def test_forced_dark_mode_changes_no_colour(server, new_tab):
    tab = new_tab().open(link_to(server))
    lesson = tab.page.locator("#first-lesson li").first
    tab.page.wait_for_load_state("networkidle")
    before = lesson.screenshot()
    tab.tools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    tab.page.emulate_media(color_scheme="dark")
    assert lesson.screenshot() == before
