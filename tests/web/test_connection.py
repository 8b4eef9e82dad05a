"""A guest keeps their seat through whatever happens to the page, and no other page gets one."""

from contextlib import ExitStack

import pytest

from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.game.snapshot import Phase
from fruitflip_shared.protocol.client_messages import Join
from tests.end_to_end.hosting import metrics, port_of, stop
from tests.end_to_end.nodes import Site, free_port
from tests.end_to_end.processes import serving
from tests.end_to_end.test_tls import NGINX, certify, from_manual, proxying  # noqa: F401
from tests.postgres import postgres_programs
from tests.web.browser import FOREIGN_NAME, LAPTOP, OWN_NAME, PHONE, link_to

TABLE = Join(MatchOptions("table", seconds=600), "ROOM")
# The worst that a browser does to a hidden tab: no frames, and timers that never fire.
HIDE = """{
    Object.defineProperty(document, 'hidden', { value: true });
    window.requestAnimationFrame = window.setTimeout = window.setInterval = () => 0;
    document.dispatchEvent(new Event('visibilitychange'));
}"""
KEEP_SOCKET = """window.WebSocket = class extends WebSocket {
    constructor(...given) {
        super(...given);
        window.socket = this;
        window.connects = (window.connects ?? 0) + 1;
    }
}"""
OPENS_SOCKET = """(url) => new Promise((answer) => {
    const socket = new WebSocket(url, 'fruitflip.v1');
    socket.onopen = () => answer(true);
    socket.onclose = () => answer(false);
})"""


def seated(new_tab, others, server, device=PHONE):
    """Give a tab, and its opponent, in a match that has begun its count."""
    tab = new_tab(device)
    tab.page.add_init_script(KEEP_SOCKET)
    tab.open(link_to(server, "ROOM"))
    rival = others.arrive(server.url, "Bo", TABLE)
    tab.enter("Ann").ready().sees("Bo against Ann")
    return tab, rival


@pytest.mark.long
def test_a_reload_and_a_lost_link_return_to_the_same_seat(server, new_tab, others):
    tab, _ = seated(new_tab, others, server)
    tab.plays()
    held = f"Card 5, {tab.turn(4)}, held by you"
    tab.page.reload()
    tab.wait(lambda: held in tab.cards, "the same card")
    tab.page.evaluate("socket.close()")
    tab.wait(lambda: tab.page.evaluate("connects") == 2 and held in tab.cards, "the same card")


@pytest.mark.long
def test_a_second_tab_with_the_same_name_takes_the_seat_and_the_first_does_not_fight_for_it(
    server, new_tab, others
):
    first, _ = seated(new_tab, others, server)
    first.plays()
    second = new_tab(beside=first).open(link_to(server))
    second.pick("Ann")
    second.sees("Bo against Ann")
    first.sees("playing in another window or tab")
    first.passes_axe()
    second.plays()
    assert first.page.evaluate("connects") == 1
    first.pick("Ann")
    first.sees("Bo against Ann")
    second.sees("playing in another window or tab")


@pytest.mark.long
def test_a_computers_hidden_tab_keeps_its_seat(server, new_tab, others):
    tab, rival = seated(new_tab, others, server, LAPTOP)
    tab.page.evaluate(HIDE)
    others.until(lambda: rival.state.match and rival.state.match.latest.played > 120, "five seconds")
    assert rival.state.match.latest.phase is Phase.PLAYING and tab.page.evaluate("connects") == 1
    others.until(lambda: rival.state.match.latest.seats[1].ping_ms > 0, "a round trip to be measured")


@pytest.mark.long
def test_a_room_that_was_lost_while_its_link_was_being_sent_keeps_its_code(server, new_tab, others):
    tab = new_tab().open(link_to(server)).enter("Ann")
    tab.press("Quick match")
    tab.press("Got it")
    code = tab.wait(lambda: tab.code, "a room")
    tab.page.reload()
    tab.sees(f"Room code {code}")
    server.kill()
    tab.sees("Connecting")
    with serving("--database", "none", port=port_of(server)) as restarted:
        tab.page.locator(".reconnecting").wait_for(state="hidden")
        tab.sees(f"Room code {code}")
        listed = [room.code for room in others.arrive(restarted.url, "Cy").state.lobby.rooms]
        assert listed == [code]
        others.arrive(restarted.url, "Bo", Join(code=code))
        tab.ready().sees("Ann against Bo")


@pytest.mark.own_text("<i>Ann", "<img src=x><b>&amp;")
def test_a_name_made_of_html_stays_text(server, new_tab, others):
    markup = "<img src=x><b>&amp;"
    others.arrive(server.url, markup, Join(MatchOptions("medley")))
    tab = new_tab().open(link_to(server)).enter("<i>\u202eAnn")
    tab.sees(f"{markup} is waiting")
    assert not tab.page.locator("img, i").count()
    tab.press(f"Join: {markup} is waiting")
    tab.press("Got it")
    tab.sees(f"{markup} against <i>Ann")
    visitor = new_tab().open(link_to(server))
    visitor.sees(f"{markup} against <i>Ann")
    assert not tab.page.locator("img, i").count() and not visitor.page.locator("img, i").count()


def test_a_page_load_takes_no_seat_and_a_foreign_page_gets_none(server, new_tab):
    tab = new_tab().open(link_to(server, "ROOM"))
    tab.sees("You are invited to room ROOM")
    assert metrics(server)["fruitflip_connections"] == 0
    tab.open(link_to(server, host=FOREIGN_NAME)).sees("--public-url")
    assert not tab.page.get_by_role("button").count()
    foreign = new_tab(bypass_csp=True).open(link_to(server, host=FOREIGN_NAME))
    own = new_tab(bypass_csp=True).open(link_to(server))
    for host in (OWN_NAME, FOREIGN_NAME):
        assert not foreign.page.evaluate(OPENS_SOCKET, f"ws://{host}:{port_of(server)}/")
    assert own.page.evaluate(OPENS_SOCKET, f"ws://{OWN_NAME}:{port_of(server)}/")


@pytest.mark.own_text("GONE")
def test_each_refusal_says_what_to_do_next(new_tab):
    with serving("--password", "quince", "--database", "none") as server:
        tab = new_tab().open(link_to(server, "GONE"))
        for typed, answer in (("pear", "Ask its host"), ("quince", "There is no room GONE")):
            tab.page.get_by_label("Password").fill(typed)
            tab.press("Join")
            tab.sees(answer)
        tab.press("OK")
        tab.page.reload()
        tab.sees("Pick a game")
        stop(server)
    tab.sees("Ask them to start it again")
    tab.press("Join")
    tab.sees("Check that you are on the host's network")


@pytest.mark.parametrize("is_proxied", [False, True])
@pytest.mark.long
def test_a_guest_comes_in_over_tls_and_through_nginx(needs, new_tab, certify, tmp_path, is_proxied):  # noqa: F811
    needs(NGINX, "the system package nginx")
    (certificate, key), port, config = certify(), free_port(), tmp_path / "fruitflip.toml"
    config.write_text(from_manual("toml", "trusted_proxies"))
    public = f"https://{OWN_NAME}:{port}/fruitflip"
    flags = (
        ("--config", config, "--public-url", public)
        if is_proxied
        else ("--tls-cert", certificate, "--tls-key", key)
    )
    with ExitStack() as stack:
        server = stack.enter_context(serving("--database", "none", *flags))
        if is_proxied:
            stack.enter_context(proxying(tmp_path, port, server, certificate, key))
        else:
            public = f"https://{OWN_NAME}:{port_of(server)}"
        tab = new_tab(ignore_https_errors=True).open(public).enter("Ann")
        tab.press("Invite a friend")
        tab.press("Got it")
        assert tab.page.get_by_label("Invite link").input_value() == f"{public}/#{tab.code}"
        tab.wait(lambda: tab.page.evaluate("document.querySelector('.qr').naturalWidth"), "the QR code")


@pytest.mark.long
def test_a_link_to_one_node_leads_to_a_room_on_another(needs, new_tab, postgres_cluster, tmp_path):
    needs(postgres_programs(), "the system package postgresql")
    with Site(postgres_cluster(), tmp_path) as site:
        first, second = site.start_two()
        rival = site.guests.arrive(first.url, "Bo", TABLE)
        other = second if rival.url == first.url else first
        tab = new_tab().open(link_to(other, "ROOM", "127.0.0.1")).enter("Ann")
        tab.ready().plays()
        tab.page.reload()
        tab.sees("Bo against Ann")
