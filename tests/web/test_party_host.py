"""Running a party from the host's page: the projector, the controls, and what the pupils see."""

import sqlite3
from contextlib import closing

import pytest

from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import Join, LeaveMatch, StartRound, Watch
from fruitflip_shared.protocol.party_commands import EndRound
from tests.end_to_end.hosting import port_of
from tests.end_to_end.processes import serving
from tests.web import hosts
from tests.web.browser import LAPTOP, link_to
from tests.web.parties import code_in, start_party

OVERFLOWING = (
    "[...document.querySelectorAll('.scores .tile')].some((one) => one.scrollWidth > one.clientWidth)"
)
OUTSIDE_THE_SCREEN = """[
    ...document.querySelectorAll('.projector :is(li, .table, a, .button, h1)')
].filter((one) => {
    const { left, top, right, bottom } = one.getBoundingClientRect();
    return left < 0 || top < 0 || right > innerWidth + 1 || bottom > innerHeight + 1;
}).map((one) => one.textContent)"""


def fits_every_projector(host):
    for width, height in ((1920, 1080), (1024, 768)):
        host.page.set_viewport_size({"width": width, "height": height})
        host.wait(lambda: host.settle() or not host.page.evaluate(OUTSIDE_THE_SCREEN), "everything to fit")
    host.passes_axe()


@pytest.mark.long
def test_a_phone_runs_the_party_that_the_projector_shows_from_start_to_report(
    server, new_tab, others, tmp_path
):
    host, link = start_party(new_tab, server, "?mode=fruit&rounds=2")
    assert host.page.get_by_role("button", name="Start round 1").is_disabled()
    host.press("Controls")
    secret_link = hosts.secret_link(host)
    host.press("Projector")
    phone, pupil = new_tab().open(secret_link), new_tab().open(link).enter("Ann")
    rival = others.arrive(server.url, "Bo", Join(code=code_in(link)))
    host.sees("2 players")
    assert code_in(secret_link) not in host.page.url + host.page.content()
    assert host.page.get_by_role("button").all_inner_texts() == ["Start round 1", "Controls"]
    fits_every_projector(host)
    phone.press("Nicknames")
    pupil.sees("Everyone has a nickname")
    phone.passes_axe()
    phone.press("Start round 1")
    host.sees("1 of 1 still playing")
    fits_every_projector(host)
    rival.say(LeaveMatch(), 0)
    pupil.press("Standings")
    host.sees("Next: round 2 of 2")
    fits_every_projector(host)
    hosts.confirm(phone, "End party")
    for tab in (host, pupil):
        tab.sees("wins the party!")
        assert tab.page.locator(".podium li").count() == 2
    assert "number 1 of 2" in pupil.text and "Invite friends" not in pupil.text
    fits_every_projector(host)
    pupil.passes_axe()
    host.press("Finish")
    report = hosts.download(host, hosts.kept(host, "Your reports", "Download"), tmp_path)
    _, first, _ = hosts.sheets_of(report)["Standings"]
    assert first[:3] == (1, "Ann", 2) and first[-1] in pupil.text and first[-1] != "Ann"
    assert code_in(secret_link) not in host.page.url and "wins the party!" in pupil.text
    hosts.kept(host, "Your reports", "Delete").click()
    hosts.answer(host, "Delete")
    host.wait(lambda: "Your reports" not in host.text, "the report to go")


@pytest.mark.long
def test_a_host_who_closes_the_browser_is_waited_for_and_comes_back_by_the_link_alone(server, new_tab):
    host = hosts.open_host_page(new_tab(LAPTOP), server)
    bookmark = host.page.url
    link = hosts.create_party(host)
    pupil = new_tab().open(link).enter("Ann")
    pupil.sees("your host will start round 1")
    host.page.close()
    pupil.sees("Your host is away")
    pupil.open(f"{link_to(server)}host/").sees("Create party")
    assert hosts.invite_of(new_tab(LAPTOP, beside=host).open(f"{link_to(server)}host")) == link
    assert hosts.invite_of(new_tab(LAPTOP).open(bookmark)) == link


@pytest.mark.own_text("Annie")
@pytest.mark.long
def test_the_controls_list_lock_rename_and_remove(server, new_tab, others):
    host, link = start_party(new_tab, server)
    host.press("Controls")
    outsider = others.arrive(server.url, "Bo")
    assert not outsider.state.lobby.rooms
    host.press("List party")
    assert host.default_answer == "Cancel"
    hosts.answer(host, "List party")
    others.until(lambda: outsider.state.lobby.rooms, "the party to be listed")
    host.press("Unlist")
    others.until(lambda: not outsider.state.lobby.rooms, "the party to be private")
    watcher = others.arrive(server.url, "Cy", Watch(code_in(link)))
    pupil = new_tab().open(link).enter("Ann")
    pupil.sees("Invite friends")
    host.sees("Watching Cy")
    assert "Cy" not in pupil.text
    host.press("Lock")
    pupil.sees("Your host has locked the party")
    assert "Invite friends" not in pupil.text
    host.page.get_by_role("button", name="Ann").click()
    host.page.keyboard.type("Annie\n")
    pupil.sees("Your host has changed your name to Annie.")
    host.press("Cy")
    hosts.answer(host, "Remove")
    assert host.default_answer == "Keep"
    hosts.answer(host, "Remove")
    others.until(lambda: watcher.state.party is None, "the watcher to be sent out")
    host.wait(lambda: "Cy" not in host.text, "the watcher's row to go")


@pytest.mark.long
def test_the_host_watches_pauses_and_plays_a_round_again_through_a_crash(new_tab, others):
    with serving() as server:
        host, link = start_party(new_tab, server)
        for name in ("Ann", "Bo"):
            others.arrive(server.url, name, Join(code=code_in(link)))
        host.sees("2 players")
        host.press("Start round 1")
        host.page.locator(".table").click()
        host.plays()
        for label in ("Menu", "Leave", "Controls"):
            host.press(label)
        server.kill()
        host.sees("Reconnecting")
    with serving(port=port_of(server)):
        host.wait(lambda: "Reconnecting" not in host.text, "the server")
        host.press("Pause")
        host.sees("The host has paused the party")
        hosts.confirm(host, "Play the round again")
        host.sees("Next: round 1 of 1")


@pytest.mark.logs_error("the store failed")
@pytest.mark.long
def test_the_host_is_warned_for_as_long_as_the_store_fails(new_tab, others, tmp_path):
    database = tmp_path / "party.db"
    with serving("--database", f"sqlite:///{database}") as server:
        host, link = start_party(new_tab, server)
        with closing(sqlite3.connect(database, isolation_level=None)) as store:
            store.execute("ALTER TABLE places RENAME TO elsewhere")
            others.arrive(server.url, "Bo", Join(code=code_in(link)))
            host.sees("Results are not being saved")
            store.execute("ALTER TABLE elsewhere RENAME TO places")
        host.wait(lambda: "Results are not being saved" not in host.text, "the warning to go")


@pytest.mark.long
def test_a_server_with_a_password_asks_its_host_for_it_and_may_take_no_uploads(new_tab):
    with serving("--password", "quince", "--database", "none", "--no-uploads") as server:
        host = new_tab().open(f"{link_to(server)}host")
        for password, words in (
            ("pear", "was not given the right one"),
            ("quince", "does not take your own decks"),
        ):
            host.page.get_by_label("Password").fill(password)
            host.page.keyboard.press("Enter")
            host.sees(words)
        assert "Word list" not in host.text and hosts.create_party(host)


@pytest.mark.long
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
