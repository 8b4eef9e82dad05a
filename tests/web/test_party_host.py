"""What a party's host sees and does on the page, and what a round that they end looks like."""

import sqlite3
from contextlib import closing

import pytest

from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import Join, StartRound, Watch
from fruitflip_shared.protocol.party_commands import EndRound
from tests.end_to_end.processes import serving
from tests.web.browser import link_to
from tests.web.parties import start_party

OVERFLOWING = (
    "[...document.querySelectorAll('.scores .tile')].some((one) => one.scrollWidth > one.clientWidth)"
)


def test_a_party_is_private_until_its_host_lists_it_and_a_watcher_can_be_removed(server, new_tab, others):
    host = new_tab().open(link_to(server)).enter("Ann")
    start_party(host)
    outsider = others.arrive(server.url, "Bo")
    assert not outsider.state.lobby.rooms
    host.press("List party")
    assert host.default_answer == "Keep it private"
    host.press("List it")
    others.until(lambda: outsider.state.lobby.rooms, "the party to be listed")
    host.press("Unlist")
    others.until(lambda: not outsider.state.lobby.rooms, "the party to be private")

    watcher = others.arrive(server.url, "Cy", Watch(host.code))
    host.sees("Watching Cy")
    host.passes_axe()
    member = new_tab().open(link_to(server, host.code)).enter("Di")
    member.sees("Standings")
    assert "Cy" not in member.text and "This party is" not in member.text
    host.press("Remove: Cy")
    assert host.default_answer == "Keep"
    host.page.get_by_role("dialog").get_by_text("Remove", exact=True).tap()
    others.until(lambda: watcher.state.party is None, "the watcher to be sent out")
    host.wait(lambda: "Cy" not in host.text, "the watcher's row to go")


@pytest.mark.logs_error("the store failed")
def test_the_host_is_warned_for_as_long_as_the_store_fails(new_tab, others, tmp_path):
    database = tmp_path / "party.db"
    with serving("--database", f"sqlite:///{database}") as server:
        host = new_tab().open(link_to(server)).enter("Ann")
        start_party(host)
        with closing(sqlite3.connect(database, isolation_level=None)) as store:
            store.execute("ALTER TABLE places RENAME TO elsewhere")
            others.arrive(server.url, "Bo", Join(code=host.code))
            host.sees("Results are not being saved")
            host.passes_axe()
            store.execute("ALTER TABLE elsewhere RENAME TO places")
        host.wait(lambda: "Results are not being saved" not in host.text, "the warning to go")


def test_a_race_that_the_host_ends_is_won_on_pairs(server, new_tab, others):
    host = others.arrive(server.url, "Teacher", Join(MatchOptions("memory", cards=8), "CLASS", rounds=1))
    tab = new_tab().open(link_to(server, "CLASS")).enter("Ann")
    tab.sees("Standings")
    host.say(StartRound(1), 0)
    tab.plays()
    tab.find_pairs(2)
    host.say(EndRound(1), 0)
    tab.sees("You win, with 2 pairs to 0.")
    tab.sees("The host ended the round.")
    assert tab.page.locator(".scores b").all_text_contents() in (
        ["2 pairs", "0 pairs"],
        ["0 pairs", "2 pairs"],
    )
    assert not tab.page.evaluate(OVERFLOWING)
