"""The page starts, or says why not. Its large files come after its scripts, and its sound comes back."""

import re

import pytest

from tests.end_to_end.processes import serving
from tests.web.browser import Tab, link_to

GAME = re.compile(r"/(game|host)\.[\w-]+\.js$")
LOST, OLD, SLOW = "Part of the game did not arrive", "This browser is too old", "The game is still loading"
SHEET = "getComputedStyle(document.querySelector('.picture')).backgroundImage"
# Like an iPhone, it lets sound start only in a `touchend`, and a test can stop it as sleep does.
STRICT_AUDIO = """
window.outputs = [];
window.AudioContext = class extends AudioContext {
    state = "suspended";
    constructor() { super(); outputs.push(this); }
    async resume() { if (window.event?.type === "touchend" && !this.isStuck) this.state = "running"; }
};"""
SLEEP = """() => {
    Object.assign(outputs.at(-1), { state: "interrupted", isStuck: true });
    for (const value of [true, false]) {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
    }
}"""


@pytest.fixture(scope="module")
def server():
    with serving("--database", "none") as started:
        yield started


def hold(tab, pattern):
    """Keep the requests that match from being answered, and give a list that they are added to."""
    held = []
    tab.page.route(pattern, lambda route: held.append(route))
    return held


def buttons(tab):
    return tab.page.get_by_role("button").all_inner_texts()


@pytest.mark.parametrize(
    ("page", "lost", "started"),
    [("", GAME, "Your name"), ("", "**/style.css", "Your name"), ("host", GAME, "Create party")],
)
@pytest.mark.long
def test_a_lost_file_is_explained_and_trying_again_starts_the_game(server, new_tab, page, lost, started):
    tab = new_tab()
    tab.page.route(lost, lambda route: route.abort(), times=1)
    tab.open(link_to(server) + page).sees(LOST)
    assert buttons(tab) == ["Try again"] and not tab.page.locator(".picture").count()
    with tab.page.expect_navigation():
        tab.press("Try again")
    tab.sees(started)
    assert LOST not in tab.text and "Try again" not in buttons(tab)


def test_a_typed_name_and_the_invite_outlast_a_lost_script(server, new_tab):
    tab = new_tab()
    held = hold(tab, GAME)
    tab.page.goto(link_to(server, "ROOM"), wait_until="commit")
    tab.enter("Ann").sees(SLOW)
    tab.wait(lambda: held)[0].abort()
    tab.sees(LOST)
    tab.passes_axe()
    tab.page.unroute(GAME)
    with tab.page.expect_navigation():
        tab.press("Try again")
    tab.sees("You are invited to room ROOM")
    assert tab.page.input_value("#name") == "Ann"


def test_a_slow_network_is_explained_and_a_name_that_was_entered_meanwhile_joins(server, new_tab):
    tab = new_tab()
    sheets, scripts = hold(tab, "**/style.css"), hold(tab, GAME)
    tab.page.goto(link_to(server), wait_until="commit")
    tab.page.locator("#start").wait_for(state="attached")
    tab.settle()
    tab.sees(SLOW)
    tab.wait(lambda: sheets)[0].continue_()
    tab.page.get_by_label("Your name").fill("Ann")
    tab.press("Join")
    tab.wait(lambda: scripts)[0].continue_()
    tab.sees("Pick a game")
    assert "Ann" in tab.text and SLOW not in tab.text


def test_the_game_starts_without_the_notices_own_files(server, new_tab):
    tab = new_tab()
    tab.page.route("**/start/*", lambda route: route.abort())
    tab.open(link_to(server)).enter("Ann").sees("Pick a game")
    assert SLOW not in tab.text


@pytest.mark.parametrize("missing", ["HTMLScriptElement.prototype.noModule", "window.ResizeObserver"])
def test_a_browser_that_lacks_something_is_told_that_it_is_too_old(server, new_tab, missing):
    tab = new_tab()
    tab.page.add_init_script(f"delete {missing}")
    tab.open(link_to(server)).sees(OLD)
    assert not buttons(tab)


@pytest.mark.parametrize(("script", "words"), [("class { @ }", OLD), ("null.a", "The game could not start")])
def test_a_script_that_cannot_be_read_or_that_fails_is_explained(server, new_tab, script, words):
    tab = new_tab()
    tab.page.route(GAME, lambda route: route.fulfill(body=script, content_type="text/javascript"))
    tab.open(link_to(server)).sees(words)
    assert "Join" not in buttons(tab) and len(tab.errors) == 1
    tab.errors.clear()


def test_small_pictures_show_until_the_sharp_ones_come_and_lost_ones_are_fetched_again(server, new_tab):
    tab, asked = new_tab(), []
    tab.page.on("request", lambda request: request.url.startswith("http") and asked.append(request.url))
    held = hold(tab, "**/pictures.webp")
    tab.page.goto(link_to(server), wait_until="domcontentloaded")
    tab.enter("Ann").sees("Pick a game")
    assert tab.page.evaluate(SHEET).startswith('url("data:image/webp')
    assert not any(url.endswith(".wav") for url in asked)
    tab.page.route("**/sounds.wav", lambda route: route.abort(), times=1)
    tab.page.route("**/pictures.webp", lambda route: route.continue_())
    tab.wait(lambda: held)[0].abort()
    tab.wait(lambda: tab.page.evaluate(SHEET).endswith('/pictures.webp")'), "the sharp pictures")
    tab.wait(lambda: sum(url.endswith(".wav") for url in asked) == 2, "the sounds")


def test_the_first_touch_starts_the_sound_even_after_sleep(server, new_tab):
    tab = new_tab()
    tab.page.add_init_script(STRICT_AUDIO)
    tab.open(link_to(server))
    for _ in range(2):
        tab.page.locator("h1:visible").tap()
        assert tab.page.evaluate("outputs.at(-1).state") == "running"
        tab.page.evaluate(SLEEP)


def test_a_browser_with_no_sound_still_plays(server, new_tab):
    tab = new_tab()
    tab.page.add_init_script("delete window.AudioContext; delete window.OfflineAudioContext")
    tab.open(link_to(server)).enter("Ann").sees("Pick a game")


def test_a_code_as_the_path_is_an_invite_and_an_unknown_path_has_a_link_to_the_game(server, new_tab):
    tab = new_tab()
    english = Tab(tab.context)  # Asking for the pseudo-language would drop the code before the redirect.
    for each, path in ((tab, "room."), (english, "index.html?lang=en#ROOM")):
        each.open(link_to(server) + path).sees("You are invited to room ROOM")
    english.page.close()
    tab.open(f"{link_to(server)}no/such/page").passes_axe()
    tab.page.get_by_role("link", name="Go to the game").tap()
    tab.page.get_by_label("Your name").wait_for()
