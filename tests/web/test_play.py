"""A guest plays: against a real window, against another browser, and alone."""

import re

import pytest
import zxingcpp

from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import Join, StartRound
from fruitflip_shared.protocol.party_commands import (
    EndRound,
    PartySwitch,
    RemoveMember,
    RenameMember,
    SetPartySwitch,
)
from tests.end_to_end.desktop import say_ready
from tests.end_to_end.processes import serving
from tests.web.browser import COLUMNS, LAPTOP, OWN_NAME, SIZES, TABLET, link_to

OVERFLOWS = """[...document.querySelectorAll('.card, .field, .tile, .icon, .lead, .result')].filter((one) => {
    const { left, top, right, bottom } = one.getBoundingClientRect();
    return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
}).length + document.documentElement.scrollHeight - innerHeight"""
SCORE_OFF_CENTRE_PX = """() => {
    const [tile, avatar, score] = ['', '.avatar', 'b'].map(
        (part) => document.querySelector(`.score:not(.own) ${part}`).getBoundingClientRect());
    return Math.abs(avatar.left + score.right - tile.left - tile.right) / 2;
}"""
COUNT_SOUNDS = """{
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (...given) {
        window.sounds = (window.sounds ?? 0) + 1;
        start.apply(this, given);
    };
}"""


@pytest.mark.long
def test_a_windows_qr_code_leads_to_gentle_medleys_on_a_phone_and_then_a_tablet_whose_rematch_is_evened_up(
    desktop, new_tab
):
    guest = new_tab()
    where = ("--host", "127.0.0.1", "--port", 0)
    host = desktop.open("host", "medley", "--gentle", "--seconds", 12, "--name", "Ann", *where)
    play_on_a_phone(host, guest)
    guest.page.set_viewport_size(TABLET)
    win_by_far(host, guest)
    even_it_up(host, guest)


def accept_rematch(host, guest):
    last = host.state["match"]
    host.sees("is ready to play again")
    host.press("Rematch")
    host.wait(lambda: host.state["match"] != last, "a rematch")
    guest.wait(lambda: not guest.page.locator(".result").count(), "a rematch")


def play_on_a_phone(host, phone):
    invite = host.wait(lambda: zxingcpp.read_barcode(host.look()), "a QR code").text
    phone.open(invite.replace("127.0.0.1", OWN_NAME))
    assert not phone.page.evaluate("isSecureContext")
    phone.press("Join")
    say_ready(host, phone)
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
    assert {score.replace("−", "-") for score in scores} <= set(host.state["words"])
    phone.press("Rematch")
    accept_rematch(host, phone)
    assert all("face down" in card for card in phone.cards)


def win_by_far(host, tablet):
    tablet.plays()
    tablet.turn(0)
    host.wait(lambda: host.state["turns"][0] == 1, "the tablet's card")
    assert "Gentle" in tablet.text and tablet.score == 0 and not tablet.page.locator(".penalty").count()
    tablet.hit_fruit(until=lambda: tablet.score >= 125)
    tablet.sees("You win by")
    assert not tablet.page.evaluate(OVERFLOWS)


def even_it_up(host, tablet):
    tablet.more("Even it up")
    tablet.sees("The next match has a handicap. Ann gets help")
    sign = re.search(r"Ann gets help \((×[\d.]+)\)\. You rest after each fruit", tablet.text)[1]
    accept_rematch(host, tablet)
    host.sees(sign)
    tablet.sees(f"Gentle · Handicap {sign}")
    tablet.plays()
    tablet.hit_fruit(until=tablet.page.locator(".rest").is_visible)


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
    bo = new_tab(LAPTOP).open(link).enter("Bo").ready()
    ann.ready()
    bo.plays()
    face = bo.turn(3)
    ann.sees(f"Bo flipped card 4: {face}.")
    assert ann.cards[3] == f"Card 4, {face}, held by Bo"
    ann.press("Pause")
    bo.sees("Ann paused")
    assert bo.cards[3] == "Card 4, face down"
    bo.passes_axe()
    ann.press("Resume")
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
    bo.sees("Your rating is now 1")
    bo.more("Details")
    bo.passes_axe()
    ann.sees("Pick a game")


@pytest.mark.long
def test_memory_is_played_by_keyboard_with_reduced_motion_and_is_announced(server, new_tab):
    tab = new_tab(LAPTOP, reduced_motion="reduce").open(link_to(server)).enter("Ann")
    tab.choose("Memory")
    tab.choose_options("12")
    tab.press("Just me")
    tab.press("Got it")
    tab.plays()
    tab.passes_axe()
    tab.clear_board(lambda card: tab.key_to(card) or tab.face_of(card))
    tab.sees("Play again")
    log = tab.page.get_by_role("log").inner_text()
    best = re.search(r"New best score! You: (\d+\.\d)", log)
    assert "You found a pair" in log and best
    assert tab.page.get_by_role("img", name="of 3 stars").is_visible()
    assert not tab.page.locator(".confetti").count()
    assert not tab.page.evaluate(
        "document.querySelector('#backdrop').getAnimations({ subtree: true }).length"
    )
    assert tab.page.evaluate("getComputedStyle(document.querySelector('.card .picture')).transform") == "none"
    tab.press("Play again")
    tab.sees(f"Best score {best[1]}")


@pytest.mark.long
def test_turns_is_played_by_keyboard_is_announced_and_can_be_watched(server, new_tab):
    ann = new_tab().open(link_to(server)).enter("Ann")
    ann.choose("Turns")
    ann.choose_options("8")
    ann.press("Invite a friend")
    ann.press("Got it")
    ann.sees("Room code")
    bo = new_tab().open(link_to(server, ann.code)).enter("Bo").ready()
    ann.ready().plays()
    bo.plays()
    player, other = (ann, bo) if "Your turn" in ann.text else (bo, ann)
    other.key_to(0)
    other.sees("Wait for your turn.")
    assert all("face down" in card for card in other.cards)
    watcher = new_tab().open(link_to(server, ann.code)).enter("Cy")
    watcher.press("Watch")
    watcher.sees("'s turn")
    faces = {}

    def flip(tab, card):
        tab.key_to(card)
        said = re.compile(rf"card {card + 1}: ([a-z ]+)\.|Card {card + 1}, ([a-z ]+), (?:held|matched)")
        found = tab.wait(
            lambda: said.search(f"{tab.cards[card]} {'' if card in faces else tab.text}"), "a face"
        )
        faces[card] = found[1] or found[2]

    for first in range(0, 8, 2):
        flip(player, first)
        flip(player, first + 1)
        if faces[first] != faces[first + 1]:
            other.sees(f"flipped card {first + 2}: {faces[first + 1]}. No match.")
            player, other = other, player
            player.sees("Your turn")
    for card in sorted(faces, key=faces.get):
        if "matched" not in player.cards[card]:
            flip(player, card)
    for tab in (ann, bo, watcher):
        tab.sees("More")
    assert all("matched" in card for card in watcher.cards)
    last, sheet = (ann.page.locator(part).bounding_box() for part in (".card:nth-child(8)", ".result"))
    assert last["y"] + last["height"] <= sheet["y"] and not ann.page.evaluate(OVERFLOWS)
    ann.passes_axe()


@pytest.mark.long
def test_the_last_game_is_one_press_away_and_doing_nothing_is_not_celebrated(server, new_tab):
    tab = new_tab().open(link_to(server))
    last = {"type": "Join", "wish": {"mode": "fruit", "players": 1, "seconds": 5}, "handicap": 2}
    tab.page.evaluate(
        "(kept) => { localStorage.fruitflip = JSON.stringify(kept) }",
        {"lastGame": last, "explained": ["fruit"]},
    )
    tab.enter("Ann").press("Play again")
    tab.sees("Time is up! You: ")
    tab.sees("More")
    assert "Have another go!" in tab.text and not tab.page.locator(".confetti, .lit").count()


def test_a_card_starts_to_turn_and_sounds_before_the_finger_lifts(server, new_tab):
    tab = new_tab()
    tab.page.add_init_script(COUNT_SOUNDS)
    tab.open(link_to(server)).press("Join")
    tab.choose("Memory")
    tab.press("Just me")
    tab.press("Got it")
    tab.plays()
    x, y = tab.centre_of(".card")
    touch = {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}
    tab.context.new_cdp_session(tab.page).send("Input.dispatchTouchEvent", touch)
    assert tab.face_of(0) and tab.page.evaluate("window.sounds") == 1


def test_a_finger_may_miss_the_orange_by_a_little(server, new_tab):
    tab = new_tab().open(link_to(server)).enter("Ann")
    tab.press("Just me")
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


@pytest.mark.own_text("W" * 20)
def test_the_largest_match_fits_every_screen_and_keeps_its_grid(server, new_tab, others):
    tab = new_tab()
    tab.open(link_to(server, "ROOM"))
    others.arrive(server.url, "W" * 20, Join(MatchOptions("medley", cards=36), "ROOM"))
    tab.enter("Ann").ready().sees("W" * 20)
    tab.page.locator(".board[style*=columns]").wait_for()  # It is laid out just before the first frame.
    assert tab.page.evaluate(SCORE_OFF_CENTRE_PX) < 1
    for width, height in SIZES:
        tab.page.set_viewport_size({"width": width, "height": height})
        tab.wait(lambda: tab.page.evaluate(f"innerWidth === {width} && !({OVERFLOWS})"), "it to fit")  # noqa: B023
        assert tab.page.evaluate(COLUMNS) == 9


@pytest.mark.long
def test_a_guest_plays_a_bot_and_then_a_quick_match_with_a_stand_in(server, new_tab, others):
    tab = new_tab().open(link_to(server)).enter("Ann")
    tab.choose("Fruit")
    tab.choose_options("Gentle", "×3")
    for label in ("Play a bot", "Easy", "Got it"):
        tab.press(label)
    tab.sees("Fruit · 60 s · Gentle · Handicap ×3, Ann against Easy bot")
    tab.plays()
    for label in ("Menu", "Leave", "Leave"):
        tab.press(label)
    tab.choose("Usual rules")
    tab.page.get_by_role("group", name="Handicap").get_by_role("radio", name="None").check()
    for label in ("Quick match", "Play a bot for now", "Hard"):
        tab.press(label)
    tab.sees("Hard bot")
    others.arrive(server.url, "Bo", Join(MatchOptions("fruit")))
    tab.sees("Ann against Bo")


@pytest.mark.long
def test_a_pupil_is_never_handed_the_party_and_keeps_their_place_after_practice(
    server_with_ratings, new_tab, others
):
    server = server_with_ratings
    opener = others.arrive(server.url, "Cy", Join(MatchOptions("fruit"), "CLASS", rounds=2))
    tab = new_tab().open(link_to(server, "CLASS")).enter("Ann")
    tab.sees("You are Ann.")
    others.arrive(server.url, "Bo", Join(code="CLASS"))
    opener.leave(0)
    tab.sees("Your host is away")
    assert "Bo 0–0–0" in tab.text
    for label in ("Practise", "Easy", "Menu", "Leave"):
        tab.press(label)
    tab.sees("Standings")
    assert "Start round 1" not in tab.text
    tab.press("Sit out")
    tab.sees("You are sitting out")
    tab.passes_axe()
    tab.press("Play again")
    tab.sees("Your host is away")


@pytest.mark.own_text("Annie")
@pytest.mark.long
def test_a_pupil_practises_and_is_told_what_the_host_does(server, new_tab, others):
    host = others.arrive(server.url, "Teacher", Join(MatchOptions("fruit"), "CLASS", rounds=2, sits_out=True))
    tab = new_tab().open(link_to(server, "CLASS")).enter("Ann")
    tab.press("Practise")
    tab.press("Medium")
    tab.sees("This is practice")
    for command, words in (
        (StartRound(1), "Easy bot"),
        (SetPartySwitch(PartySwitch.PAUSED, True), "The host has paused every match."),
        (EndRound(1), "The host ended the round."),
    ):
        host.say(command, 0)
        tab.sees(words)
    tab.press("Standings")
    host.say(RenameMember("Ann", "Annie"), 0)
    tab.sees("You are Annie")
    host.say(RemoveMember("Annie"), 0)
    tab.sees("The host has removed you")


@pytest.mark.long
def test_a_full_room_offers_to_watch_and_a_race_shows_both_boards(server, new_tab, others):
    for name in ("Ann", "Bo"):
        others.arrive(server.url, name, Join(MatchOptions("memory"), "ROOM"))
    tab = new_tab().open(link_to(server, "ROOM")).enter("Cy")
    tab.sees("Room ROOM is full")
    tab.press("Watch")
    tab.sees("You are watching")
    assert len(tab.cards) == 40
    tab.passes_axe()
    tab.page.reload()
    tab.sees("You are watching")
