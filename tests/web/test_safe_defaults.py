"""Nothing is shown, lost or moved unasked: parties, standings, questions and pauses."""

import pytest

from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import Join, LeaveMatch, StartRound
from tests.end_to_end.hosting import port_of
from tests.end_to_end.processes import serving
from tests.web import hosts
from tests.web.browser import LAPTOP, link_to
from tests.web.parties import code_in, host_party, play_last_round, points, start_party

RUNNING = "document.getAnimations().filter((one) => one.playState === 'running').length"
# A floating score, as a hit leaves behind, that would go on for the whole test.
ADD_EFFECT = """{
    const effect = Object.assign(document.createElement('div'), { className: 'float', textContent: '+25' });
    Object.assign(effect.style, { left: '40px', top: '60px', animationDuration: '20s' });
    document.querySelector('.field .effects:last-child').append(effect);
}"""
DRAW_FRAMES = (
    "async () => { for (let frame = 0; frame < 30; frame++) await new Promise(requestAnimationFrame); }"
)
# While it is cut off, the page's sockets ask the server for a protocol that it does not speak.
CAN_BE_CUT_OFF = """window.WebSocket = class extends WebSocket {
    constructor(url, protocol) {
        super(url, window.isCutOff ? 'none' : protocol);
    }
}"""


@pytest.mark.long
def test_a_double_tap_on_again_keeps_the_standings_and_starts_no_round(server, new_tab, others):
    host, link = start_party(new_tab, server)
    ann, _ = (others.arrive(server.url, name, Join(code=code_in(link))) for name in ("Ann", "Bo"))
    host.sees("2 players")
    host.press("Start round 1")
    others.until(lambda: ann.state.match, "the round")
    ann.say(LeaveMatch(), 0)
    host.press("Controls")
    host.page.get_by_role("button", name="Again with these players").dblclick()
    assert host.page.get_by_role("dialog").is_visible() and "Bo wins the party!" in host.text
    hosts.answer(host, "Again with these players")
    host.sees("Next: round 1 of 1")
    host.press("Decks and reports")
    host.sees("2 players · 1 round")


@pytest.mark.long
def test_a_party_that_was_lost_is_said_to_have_closed(server, new_tab):
    tab = new_tab().open(start_party(new_tab, server)[1]).enter("Ann")
    tab.sees("You are Ann.")
    code = tab.code
    server.kill()
    with serving("--database", "none", port=port_of(server)):
        tab.sees(f"The party {code} has closed.")
        assert tab.code == ""


@pytest.mark.own_text("Head")
@pytest.mark.long
def test_a_new_party_with_a_closed_ones_code_is_not_joined_as_the_same(server, new_tab, others):
    tab = new_tab()
    tab.page.add_init_script(CAN_BE_CUT_OFF)
    tab.open(link_to(server, "CLASS"))
    host = host_party(others, server)
    play_last_round(others, server, host, tab.enter("Ann"))
    tab.page.evaluate("window.isCutOff = true")
    server.kill()
    with serving("--database", "none", port=port_of(server)) as restarted:
        host = others.arrive(restarted.url, "Head", Join(MatchOptions("fruit"), "CLASS", rounds=1))
        tab.page.evaluate("window.isCutOff = false")
        tab.sees("Your party has closed, and a new one has its code.")
        tab.enter("Bo").sees("You are Bo.")
        others.until(lambda: "Bo" in points(host), "Bo to have a row")
        assert "Ann" not in points(host)


def test_the_safe_answer_is_highlighted_and_has_the_focus(server, new_tab, others):
    host = others.arrive(server.url, "Teacher", Join(MatchOptions("fruit"), "CLASS", rounds=2))
    tab = new_tab().open(link_to(server, "CLASS")).enter("Ann")
    tab.sees("You are Ann.")
    host.say(StartRound(1), 0)
    tab.press("Menu")
    assert tab.default_answer == "Resume"
    tab.press("Leave")
    assert tab.default_answer == "Stay"
    tab.press("Leave")
    tab.sees("You left your match in round 1")
    tab.press("Leave")
    assert tab.default_answer == "Stay"
    hosts.answer(tab, "Leave")
    tab.press("Join")
    assert tab.default_answer == "OK"


def test_nothing_moves_while_p_is_held(server, new_tab):
    tab = new_tab(LAPTOP).open(link_to(server)).enter("Ann")
    tab.press("Just me")
    tab.press("Got it")
    tab.plays()
    tab.page.evaluate(ADD_EFFECT)
    tab.page.keyboard.down("p")
    tab.sees("You paused.")
    tab.wait(lambda: tab.page.screenshot() == tab.page.screenshot(), "the last ticks to be drawn")
    before = tab.page.screenshot()
    tab.page.mouse.move(*tab.centre_of(".card"))
    tab.page.evaluate(DRAW_FRAMES)
    assert tab.page.screenshot() == before and not tab.page.evaluate(RUNNING)
    tab.page.keyboard.up("p")
    tab.plays()
    assert tab.page.screenshot() != before and tab.page.evaluate(RUNNING)
