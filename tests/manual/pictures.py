"""Take the pictures in docs/pictures from the real window and a real browser.

It follows the steps of the guides, and is not part of the usual run: `scripts/test tests/manual/pictures.py`.
Look at each picture before you commit it.
"""

import io
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from PIL import Image

from tests.end_to_end.conftest import desktop, x11  # noqa: F401
from tests.end_to_end.desktop import HEIGHT
from tests.end_to_end.hosting import Guests
from tests.end_to_end.processes import serving, wait_for
from tests.end_to_end.test_windows import HOSTING, invite_in
from tests.web import hosts, pupils
from tests.web.browser import CHROMIUM, Tab, chromium, link_to

FOLDER = Path(__file__).parents[2] / "docs" / "pictures"
MAX_BYTES = 120_000
COLOURS = 255
# The invites only show this address. Every connection goes to loopback.
EXAMPLE_HOSTING = (*HOSTING, "--public-url", "http://192.168.1.20:8765")
PHONE = {"viewport": {"width": 390, "height": 700}, "is_mobile": True, "has_touch": True}
SCREEN = {"viewport": {"width": 1200, "height": 675}}
WINDOW_SIZE = (960, 600)
FILM_SIZE = (640, 400)
FILM_SECONDS = 5
FRAME_SECONDS = 0.1
MOVE_SECONDS = 0.4  # A player's pace in the film.
ARRIVAL_SECONDS = 1.5  # The window's screens have finished moving after this long.
CONFETTI_SECONDS = 4.5
WORDS = [*hosts.ANIMALS, ("cow", "Kuh")]
UNKNOWN = {"Ann": {"goat"}, "Bo": {"goat", "snake", "horse"}, "Cam": set(), "Dee": {"snake"}}


@pytest.fixture
def new_tab(needs):
    """Give a function that opens a tab in English, as a new guest."""
    needs(CHROMIUM, "the system package chromium")
    with chromium() as browser:
        yield lambda device: Tab(browser.new_context(**device, locale="en-GB"))


def save(picture, name):
    path = FOLDER / f"{name}.png"
    picture.convert("RGB").quantize(COLOURS, Image.Quantize.FASTOCTREE).save(path, optimize=True)
    assert path.stat().st_size < MAX_BYTES, name


def save_window(window, name, seconds=ARRIVAL_SECONDS):
    """Move the pointer off the buttons, let the screen come to rest, and save it."""
    window.desktop.xdotool("mousemove", 0, HEIGHT)
    time.sleep(seconds)
    save(window.look().resize(WINDOW_SIZE, Image.Resampling.LANCZOS), name)


def save_tab(tab, name, **options):
    tab.settle()
    save(Image.open(io.BytesIO(tab.page.screenshot(**options))), name)


def film(window):
    """Give the window's frames for a few seconds, each with its time."""
    frames, start = [], time.monotonic()
    while (now := time.monotonic()) < start + FILM_SECONDS:
        frames.append((now, window.look()))
        time.sleep(max(0, now + FRAME_SECONDS - time.monotonic()))
    return frames


def save_film(frames, name):
    """Save frames as a GIF. They share one palette, so that the file holds only what changes."""
    pictures = [picture.resize(FILM_SIZE, Image.Resampling.LANCZOS) for _, picture in frames[:-1]]
    palette = pictures[-1].quantize(COLOURS, Image.Quantize.FASTOCTREE)
    first, *others = (picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures)
    durations = [round((later - earlier) * 1000) for (earlier, _), (later, _) in pairwise(frames)]
    first.save(FOLDER / f"{name}.gif", save_all=True, append_images=others, duration=durations, loop=0)


def code_of(link):
    return urlsplit(link).fragment


def page_of(window):
    """Give the loopback address of the page that a hosting window serves."""
    link = window.wait(lambda: next((word for word in window.state["words"] if "127.0.0.1" in word), None))
    return link.partition("#")[0]


def next_cards(window, seen):
    """Choose a pair that has been seen, or else one new card."""
    state = window.state
    free = [card for card in range(len(state["cards"])) if card not in state["taken"]]
    known = [card for card in free if card in seen]
    pairs = [[one, other] for one in known for other in known if one < other and seen[one] == seen[other]]
    return pairs[0] if pairs else [card for card in free if card not in seen][:1]


def play_cards(window, seen, phone=None):
    """Make one move on the shared board, in the window or on the phone, and remember the faces."""
    for card in next_cards(window, seen):
        x, y, width, height = window.state["cards"][card]
        if phone:
            phone.point_at(*phone.centre_of(f".card:nth-child({card + 1})"))
        else:
            window.click(x + width / 2, y + height / 2)
        time.sleep(MOVE_SECONDS)
        if (state := window.state)["turns"][card] == 1:
            seen[card] = state["faces"][card]


def play_medley(window, phone):
    """Play on both screens while the window is filmed. The window's player then goes on to win."""
    seen = {}
    for player, cards_taken in ((phone, 2), (None, 6)):
        while len(window.state["taken"]) < cards_taken:
            play_cards(window, seen, player)
    phone.hit_fruit()
    save_tab(phone, "phone")
    with ThreadPoolExecutor() as threads:
        frames = threads.submit(film, window)
        while not frames.done():
            play_cards(window, seen)
            window.click_melon()
            phone.point_at(*phone.centre_of(".fruit.apple"))
    while window.state["phase"] == "PLAYING":
        window.click_melon()
        time.sleep(MOVE_SECONDS)
    save_film(frames.result(), "medley")


def test_the_menus(desktop):  # noqa: F811
    window = desktop.open("--name", "Ann", *HOSTING)
    window.sees("Who is playing?")
    save_window(window, "menu")
    window.press("A friend", "Medley", "Options · 20 cards", "12", "Gentle", "Auto")
    save_window(window, "options")


def test_a_match_with_a_friend(desktop, new_tab):  # noqa: F811
    game = ("medley", "--cards", 20, "--seconds", 30, "--gentle")
    window = desktop.open("host", *game, "--name", "Ann", *EXAMPLE_HOSTING)
    code = code_of(invite_in(window))
    save_window(window, "invite")
    phone = new_tab(PHONE).open(f"{page_of(window)}#{code}")
    phone.page.get_by_label("Your name").fill("Bo")
    save_tab(phone, "welcome")
    phone.press("Join")
    phone.ready()
    window.press("Ready")
    window.reaches("PLAYING")
    phone.plays()
    play_medley(window, phone)
    window.sees("Rematch")
    save_window(window, "result", CONFETTI_SECONDS)


def create_party(host):
    """Type the words on the host's page, and give the party's code."""
    word_list = host.page.get_by_role("textbox", name="Word list")
    word_list.fill("\n".join(" = ".join(pair) for pair in WORDS))
    host.sees(f"{len(WORDS)} pairs.")
    word_list.evaluate("(box) => box.scrollTo(0, 0)")
    host.choose_options("12")
    host.page.get_by_text("Options").click()
    host.page.evaluate("scrollTo(0, 0)")
    save_tab(host, "host-setup")
    return code_of(hosts.create_party(host))


def play_round(host, tabs):
    host.press("Study round 1")
    pupils.studied(host)
    save_tab(host, "host-study")
    host.press("Start round 1")
    for tab in tabs.values():
        pupils.clear_board(tab, WORDS)
    tabs["Ann"].wait(lambda: tabs["Ann"].page.evaluate(pupils.ASKED), "the check")
    save_tab(tabs["Ann"], "check")
    for name, tab in tabs.items():
        pupils.take_check(tab, WORDS, UNKNOWN[name])


def test_a_lesson(desktop, new_tab):  # noqa: F811
    window = desktop.open("--name", "Teacher", *EXAMPLE_HOSTING)
    window.press("A group", "Host")
    link = wait_for(lambda: desktop.links, "the host's page")[0]
    host = new_tab(SCREEN).open(link)
    code = create_party(host)
    tabs = {
        name: new_tab(PHONE).open(f"http://{urlsplit(link).netloc}/#{code}").enter(name) for name in UNKNOWN
    }
    host.sees("4 players")
    save_tab(host, "host-invite")
    play_round(host, tabs)
    host.press("Finish")
    hosts.kept(host, "Your reports", "Who knows what").click()
    hosts.answer(host, "Show the report")
    host.sees("Words to teach again")
    save_tab(host, "host-report", full_page=True)


def test_a_servers_lobby(new_tab):
    with serving() as server, Guests() as guests:
        guests.duel(server.url, ("Bo", "Cam"))
        guests.arrive(server.url, "Dee")
        tab = new_tab(SCREEN).open(link_to(server)).enter("Ann")
        tab.sees("Watch")
        tab.sees("Dee")
        save_tab(tab, "server")
