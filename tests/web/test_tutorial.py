"""The tutorial's mode is played in a real window and a real browser, as its page says."""

import pytest

from tests.end_to_end.desktop import say_ready
from tests.end_to_end.hosting import port_of
from tests.end_to_end.processes import serving
from tests.end_to_end.test_windows import HOSTING, invite_in
from tests.tutorial.page import NOT_FOLLOWED_YET, arguments_after, follow_part_two
from tests.web.browser import OWN_NAME, SCREENS, link_to

pytestmark = [pytest.mark.long, NOT_FOLLOWED_YET]


@pytest.fixture(autouse=True)
def with_tug(tmp_path):
    with pytest.MonkeyPatch.context() as patch:
        for name, value in follow_part_two(tmp_path).items():
            patch.setenv(name, value)
        yield patch


def test_a_browser_wins_tug_against_the_window_that_hosts_it(desktop, new_tab):
    host = desktop.open(*arguments_after("scripts/play", "host"), "--name", "Ann", *HOSTING)
    friend = new_tab().open(invite_in(host).replace("127.0.0.1", OWN_NAME))
    friend.press("Join")
    friend.sees("Lead by 600 points")
    say_ready(host, friend)
    friend.plays()
    host.reaches("PLAYING")
    host.turn(0)
    friend.wait(lambda: "held by Ann" in friend.cards[0], "the window's card")
    friend.hit_fruit(until=friend.page.locator(".match.over").count)
    friend.sees("You win by")
    host.sees("wins by")


def test_a_browser_plays_tug_against_a_bot_and_forgets_it_when_the_server_does(new_tab, with_tug):
    tab = new_tab()
    with serving("--database", "none") as server:
        tab.open(link_to(server)).enter("Bo")
        tab.choose("Tug")
        assert [fault for size in SCREENS.values() for fault in tab.use_screen(*size).misfits()] == []
        for label in ("Play a bot", "Easy", "Got it"):
            tab.press(label)
        tab.plays()
        tab.hit_fruit()
        tab.page.goto("about:blank")
    with_tug.undo()
    with serving("--database", "none", port=port_of(server)):
        tab.open(link_to(server)).pick("Bo").sees("Medley")
        assert "Tug" not in tab.text
