"""A guest plays: against a real window, against another browser, and alone."""

import re

import pytest
import zxingcpp

from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import Join
from tests.end_to_end.processes import serving
from tests.web.browser import LAPTOP, OWN_NAME, SIZES, link_to

OVERFLOWS = """[...document.querySelectorAll('.card, .field, .tile, .icon')].filter((one) => {
    const { left, top, right, bottom } = one.getBoundingClientRect();
    return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
}).length + document.documentElement.scrollHeight - innerHeight"""
COLUMNS = "new Set([...document.querySelectorAll('.card')].map((card) => card.offsetLeft)).size"
COUNT_SOUNDS = """{
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (...given) {
        window.sounds = (window.sounds ?? 0) + 1;
        start.apply(this, given);
    };
}"""


def test_a_qr_code_on_the_hosts_window_leads_a_phone_through_a_match_and_a_rematch(desktop, new_tab):
    phone = new_tab()
    host = desktop.open(
        "host", "medley", "--seconds", 15, "--name", "Ann", "--host", "127.0.0.1", "--port", 0
    )
    invite = host.wait(lambda: zxingcpp.read_barcode(host.look()), "a QR code").text
    phone.open(invite.replace("127.0.0.1", OWN_NAME))
    assert not phone.page.evaluate("isSecureContext")
    phone.press("Play")
    phone.plays()
    host.reaches("PLAYING")
    phone.turn(7)
    host.wait(lambda: host.state["turns"][7] == 1, "the phone's card")
    host.turn(12)
    assert "held by Ann" in phone.cards[12] or "matched" in phone.cards[12]
    assert phone.page.evaluate(COLUMNS) == len({x for x, *_ in host.state["cards"]})
    phone.hit_fruit()
    host.wait(lambda: host.state["hits"] or host.click_melon(), "a hit")
    phone.sees("Rematch")
    scores = phone.page.locator(".result .tile b").all_inner_texts()
    host.sees("Rematch")
    assert all(score.replace("−", "-") in host.state["words"] for score in scores)
    first = host.state["match"]
    phone.press("Rematch")
    host.sees("is ready to play again")
    host.press("Rematch (R)")
    host.wait(lambda: host.state["match"] != first, "a rematch")
    phone.wait(lambda: all("face down" in card for card in phone.cards), "a new board")
    phone.plays()
    phone.turn(0)
    host.wait(lambda: host.state["turns"][0] == 1, "the phone's card")


@pytest.fixture
def server_with_ratings():
    with serving() as started:
        yield started


def test_a_guest_opens_a_room_and_a_friend_follows_its_link(server_with_ratings, new_tab):
    server = server_with_ratings
    ann = new_tab().open(link_to(server))
    ann.passes_axe()
    ann.enter("Ann").choose("Table")
    ann.passes_axe()
    ann.press("Invite a friend")
    ann.passes_axe()
    ann.press("Got it")
    link = ann.page.get_by_label("Invite link").input_value()
    assert link == link_to(server, ann.code)
    ann.wait(lambda: ann.page.evaluate("document.querySelector('.qr').naturalWidth"), "the QR code")
    ann.passes_axe()
    bo = new_tab(LAPTOP).open(link).enter("Bo")
    bo.plays()
    face = bo.turn(3)
    ann.sees(f"Bo turned card 4: {face}.")
    assert ann.cards[3] == f"Card 4, {face}, held by Bo"
    ann.press("Pause")
    bo.sees("Ann paused")
    assert bo.cards[3] == "Card 4, face down"
    bo.passes_axe()
    ann.press("Play on")
    bo.page.keyboard.press("r")
    ann.sees("Bo offers a restart")
    ann.press("Menu")
    ann.passes_axe()
    ann.press("Restart")
    bo.wait(lambda: "You offered" not in bo.text and "face down" in bo.cards[3], "a new match")
    bo.plays()
    bo.turn(0)
    for label in ("Menu", "Leave", "Leave"):
        ann.press(label)
    bo.sees("Ann has left.")
    bo.sees("Your rating: 1")
    bo.page.get_by_text("Details").click()
    bo.passes_axe()
    ann.sees("Pick a game")


def test_memory_is_played_by_keyboard_with_reduced_motion_and_is_announced(server, new_tab):
    tab = new_tab(LAPTOP, reduced_motion="reduce").open(link_to(server)).enter("Ann")
    tab.choose("Memory")
    tab.press("On my own")
    tab.press("Got it")
    tab.plays()
    tab.passes_axe()
    columns, at = tab.page.evaluate(COLUMNS), [0, 0]
    tab.page.keyboard.press("ArrowRight")

    def turn(card):
        down, across = (goal - now for goal, now in zip(divmod(card, columns), at, strict=True))
        for key, times in (("Down", down), ("Up", -down), ("Right", across), ("Left", -across)):
            for _ in range(times):
                tab.page.keyboard.press(f"Arrow{key}")
        at[:] = divmod(card, columns)
        tab.page.keyboard.press("Space")
        return tab.face_of(card)

    tab.clear_board(turn)
    tab.sees("Play again")
    log = tab.page.get_by_role("log").inner_text()
    assert "You found a pair" in log and re.search(r"New best score! You: \d+\.\d", log)
    assert not tab.page.locator(".confetti").count()
    assert tab.page.evaluate("getComputedStyle(document.querySelector('.card .picture')).transform") == "none"


def test_a_card_starts_to_turn_and_sounds_before_the_finger_lifts(server, new_tab):
    tab = new_tab()
    tab.page.add_init_script(COUNT_SOUNDS)
    tab.open(link_to(server)).press("Play")
    tab.choose("Memory")
    tab.press("On my own")
    tab.press("Got it")
    tab.plays()
    x, y = tab.centre_of(".card")
    touch = {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}
    tab.context.new_cdp_session(tab.page).send("Input.dispatchTouchEvent", touch)
    assert tab.face_of(0) and tab.page.evaluate("window.sounds") == 1


def test_a_finger_may_miss_the_orange_by_a_little(server, new_tab):
    tab = new_tab().open(link_to(server)).enter("Ann")
    tab.press("On my own")
    tab.press("Got it")
    tab.plays()
    # In one call, so that the fruit does not move between the look and the touch.
    touch_beside = """(pointerType) => {
        const field = document.querySelector('.field'), orange = document.querySelector('.fruit.orange');
        const { x, y } = orange.getBoundingClientRect();
        field.dispatchEvent(new PointerEvent('pointerdown', { pointerType, clientX: x + 19, clientY: y }));
        return new Promise((done) => requestAnimationFrame(() => done(orange.matches('.squashed'))));
    }"""
    tab.wait(lambda: tab.page.evaluate(touch_beside, "touch"), "the orange to be hit")


def test_the_largest_match_fits_every_screen_with_the_windows_grid(server, new_tab, others):
    tab = new_tab()
    tab.open(link_to(server, "ROOM"))
    others.arrive(server.url, "W" * 20, Join(MatchOptions("medley", cards=36), "ROOM"))
    tab.enter("Ann").sees("W" * 20)
    for width, height in SIZES:
        tab.page.set_viewport_size({"width": width, "height": height})
        tab.wait(lambda: tab.page.evaluate(f"innerWidth === {width} && !({OVERFLOWS})"), "it to fit")  # noqa: B023
        assert tab.page.evaluate(COLUMNS) == 9


def test_a_guest_plays_a_bot_and_then_a_quick_match_with_a_stand_in(server, new_tab, others):
    tab = new_tab().open(link_to(server)).enter("Ann")
    tab.choose("Fruit")
    for label in ("Play a bot", "Easy", "Got it"):
        tab.press(label)
    tab.sees("Fruit · 60 s, Ann against Easy bot")
    tab.plays()
    for label in ("Menu", "Leave", "Leave", "Quick match", "Play a bot meanwhile", "Hard"):
        tab.press(label)
    tab.sees("Hard bot")
    others.arrive(server.url, "Bo", Join(MatchOptions("fruit")))
    tab.sees("Ann against Bo")


def test_a_guest_starts_a_party_and_is_paired(server, new_tab, others):
    tab = new_tab().open(link_to(server)).enter("Ann")
    for label in ("Start a party", "1 round", "Got it"):
        tab.press(label)
    tab.sees("Standings")
    bo = others.arrive(server.url, "Bo", Join(code=tab.code))
    tab.sees("Bo 0–0–0")
    tab.passes_axe()
    tab.press("Start round 1")
    others.until(lambda: bo.state.match, "the round")
    bo.leave(0)
    tab.press("Standings")
    tab.sees("Ann 1–0–0")


def test_a_full_room_offers_to_watch_and_a_race_shows_both_boards(server, new_tab, others):
    for name in ("Ann", "Bo"):
        others.arrive(server.url, name, Join(MatchOptions("memory"), "ROOM"))
    tab = new_tab().open(link_to(server, "ROOM")).enter("Cy")
    tab.sees("Room ROOM already has its players")
    tab.press("Watch")
    tab.sees("You are watching")
    assert len(tab.cards) == 40
    tab.passes_axe()
    tab.page.reload()
    tab.sees("You are watching")
