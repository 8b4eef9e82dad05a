"""The Back button and a reload do what they do in any other page, and a stray touch presses nothing."""

import pytest

from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import Join
from tests.web import hosts
from tests.web.browser import LAPTOP, link_to
from tests.web.parties import start_party

# What Chrome asks of a page before it lets Back stop there.
NOTE_UNTOUCHED_ENTRIES = """{
    const { pushState } = history;
    history.pushState = (...given) => {
        if (!window.event?.isTrusted) throw new Error('An entry was added without a touch.');
        pushState.apply(history, given);
    };
}"""
CHOICES = ("Table", "36", "30 s", "Gentle", "Best of 5", "×2")


def chosen(tab):
    return [" ".join(text.split()) for text in tab.page.locator(":checked + .option").all_text_contents()]


@pytest.mark.long
def test_back_closes_a_dialog_then_goes_back_screen_by_screen_and_at_last_leaves(server, new_tab):
    tab = new_tab()
    tab.page.add_init_script(NOTE_UNTOUCHED_ENTRIES)
    tab.open(link_to(server)).enter("Ann").press("Play a bot")
    tab.back().wait(lambda: not tab.page.get_by_role("dialog").count(), "the dialog to close")
    tab.press("Invite a friend")
    tab.press("Got it")
    tab.sees("Room code")
    tab.page.reload()
    tab.sees("Room code")
    tab.back().sees("Pick a game")
    assert not tab.code
    tab.back().sees("Who is playing?")
    tab.page.go_back()
    tab.page.wait_for_url("about:blank")


@pytest.mark.long
def test_back_asks_before_it_leaves_a_match_and_a_second_back_stays(server, new_tab, others):
    tab = new_tab().open(link_to(server, "ROOM"))
    rival = others.arrive(server.url, "Bo", Join(MatchOptions("table"), "ROOM"))
    tab.enter("Ann").ready().plays()
    tab.back().sees("If you leave now, you lose.")
    assert tab.default_answer == "Stay"
    tab.back().wait(lambda: not tab.page.get_by_role("dialog").count(), "the question to close")
    tab.turn(0)
    tab.back().press("Leave")
    tab.sees("Pick a game")
    others.until(lambda: rival.state.match and rival.state.match.finished, "the forfeit")


@pytest.mark.long
def test_the_lobbys_choices_outlast_a_reload_a_sleep_and_the_hosts_page_but_not_their_player(server, new_tab):
    tab = new_tab().open(link_to(server)).enter("Ann")
    tab.choose_options(*CHOICES)
    tab.page.reload()
    tab.sees("Handicap")
    tab.sleep()
    tab.wake().press("Start a party")
    tab.page.get_by_text("Keeping your things").wait_for()
    tab.page.go_back()
    tab.sees("Pick a game")
    assert tuple(chosen(tab)) == CHOICES
    tab.press("Not Ann?")
    tab.enter("Bo").sees("Pick a game")
    assert not set(chosen(tab)) & set(CHOICES)


@pytest.mark.long
@pytest.mark.own_text(*hosts.WORDS)
def test_the_hosts_page_keeps_its_list_and_its_screen_and_back_never_shows_the_secret(server, new_tab):
    host = hosts.open_host_page(new_tab(LAPTOP), server)
    hosts.type_list(host, hosts.ANIMALS)
    host.choose("Table")
    host.choose("7")
    host.page.on("dialog", lambda question: question.accept())
    host.page.reload()
    host.sees("5 pairs.")
    assert {"Table", "7"} <= set(chosen(host))
    hosts.create_party(host)
    addresses = []
    host.page.on("framenavigated", lambda frame: addresses.append(frame.url))
    host.press("Controls")
    host.press("Change the cards")
    host.back().sees("End party")
    host.back().sees("Scan the code")
    host.back().sees("The party stays open.")
    assert addresses and not [address for address in addresses if "#" in address]


@pytest.mark.long
def test_back_asks_before_a_pupil_leaves_a_party(server, new_tab):
    host, link = start_party(new_tab, server)
    tab = new_tab().open(link).enter("Ann")
    host.sees("1 player")
    tab.back().wait(lambda: tab.page.get_by_role("dialog").count(), "a question")
    assert tab.default_answer == "Stay"


def test_a_double_tap_presses_nothing_on_the_next_screen(server, new_tab):
    tab = new_tab().open(link_to(server)).enter("Ann")
    tab.sees("Pick a game")
    # The second touch is aimed in the same instant, since a busy computer could otherwise be too late.
    second_target = """() => {
        document.querySelectorAll('.ways .button')[2].click();
        const { x, y, width, height } = document.querySelector('.dialog .primary').getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + height / 2).closest('button');
    }"""
    assert tab.page.evaluate(second_target) is None
    tab.press("Easy")
    tab.sees("How to play Medley")


@pytest.mark.long
def test_someone_who_keeps_tapping_as_a_match_ends_presses_no_button(server, new_tab, others):
    tab = new_tab().open(link_to(server, "ROOM"))
    others.arrive(server.url, "Bo", Join(MatchOptions("fruit", seconds=5), "ROOM"))
    tab.enter("Ann").ready().plays()
    tab.wait(lambda: tab.point_at(180, 400) or tab.page.locator(".result").is_visible(), "the result")
    for _ in range(12):
        tab.point_at(*tab.centre_of(".result .more"))
        tab.page.wait_for_timeout(200)  # This is the pace of the tapping.
    assert tab.page.locator(".result").is_visible() and not tab.page.get_by_role("dialog").count()
    tab.more("Details")
    tab.sees("Bounces")


@pytest.mark.parametrize("ending", [".", ").", "%20"])
@pytest.mark.long
def test_a_code_with_a_chat_programs_punctuation_leads_to_its_room(server, new_tab, ending):
    new_tab().open(link_to(server, f"room{ending}")).sees("You are invited to room ROOM")
