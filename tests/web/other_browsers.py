"""Firefox and WebKit each finish a match, played with real clicks by looking at real pixels.

WebKit also shows a board of long words. This is not part of the usual run.
It needs Debian's firefox-esr and webkit2gtk-driver:
`scripts/test tests/web/other_browsers.py`.
"""

import json
import shutil
import subprocess
import time
from glob import glob

import pytest
from PIL import Image, ImageChops, ImageGrab

from fruitflip_shared.game.outcome import Ended
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import Join
from tests.end_to_end.processes import running, serving
from tests.web.browser import MISFITS, link_to
from tests.web.test_words import READ_CARD, READABLE_PX, write_deck
from tests.web.webkit import DRIVER, webkit_window

GOLD, CARD_BACK, MELON = (255, 200, 87), (186, 54, 106), (126, 211, 92)
SCREEN = (0, 0, 1280, 900)
BLOCK = 16
GAP_SECONDS = 2
FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,  # It reaches nothing but the address that it is given.
    "browser.aboutwelcome.enabled": False,
    "browser.preonboarding.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
}


def firefox(folder):
    lines = (
        f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in FIREFOX_PREFERENCES.items()
    )
    (folder / "user.js").write_text("\n".join(lines))
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    return program and (program, "--no-remote", "--profile", folder, "--width", 1200, "--height", 800)


def webkit(folder):
    return next(((path, "--geometry=1200x800") for path in glob("/usr/lib/*/webkit2gtk-*/MiniBrowser")), None)


def click_on(desktop, colour, least=0.25):
    """Click the block of the screen that has most of a colour, if any has enough of it."""
    screen = ImageGrab.grab(SCREEN, xdisplay=desktop.display).convert("RGB")
    red, green, blue = ImageChops.difference(screen, Image.new("RGB", screen.size, colour)).split()
    distance = ImageChops.lighter(red, ImageChops.lighter(green, blue))
    blocks = distance.point(lambda level: 255 * (level < 24)).reduce(BLOCK)
    share, block = max((value / 255, block) for block, value in enumerate(blocks.tobytes()))
    if share >= least:
        y, x = ((place + 0.5) * BLOCK for place in divmod(block, blocks.width))
        # The pointer is then moved away, since a button under it has another colour.
        desktop.xdotool("mousemove", int(x), int(y), "click", 1, "mousemove", *SCREEN[2:])


def now_and_then(click):
    """Leave gaps between clicks, since a result's buttons ignore a player who has not stopped tapping."""
    next_at = 0

    def maybe_click():
        nonlocal next_at
        if time.monotonic() >= next_at:
            click()
            next_at = time.monotonic() + GAP_SECONDS

    return maybe_click


@pytest.mark.parametrize("browser", [firefox, webkit])
def test_it_finishes_a_match_and_asks_for_a_rematch(browser, needs, desktop, server, others, tmp_path):
    needs(command := browser(tmp_path), f"the system package for {browser.__name__}")
    rival = others.arrive(server.url, "Bo", Join(MatchOptions("medley", seconds=30), "ROOM"))
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    environment = desktop.environment | {"HOME": str(tmp_path)}

    def scorecard():
        return rival.state.match.latest.seats[1].scorecard

    with running(*command, link_to(server, "ROOM", "127.0.0.1"), env=environment, **quiet):
        others.until(lambda: rival.state.match or click_on(desktop, GOLD, least=1), "a seat")
        others.until(lambda: scorecard().mismatches or click_on(desktop, CARD_BACK), "a mismatch")
        others.until(lambda: sum(scorecard().hits) or click_on(desktop, MELON), "a hit")
        ImageGrab.grab(SCREEN, xdisplay=desktop.display).save(tmp_path / "match.png")
        others.until(lambda: rival.state.match.finished, "the end")
        assert rival.state.match.finished.outcome.ended is Ended.TIME
        press_rematch = now_and_then(lambda: click_on(desktop, GOLD, least=1))
        others.until(lambda: rival.state.room.occupants[1].ready or press_rematch(), "a rematch")


def test_webkit_shows_every_word_large_enough_and_takes_back(needs, desktop, others, tmp_path):
    needs(DRIVER, "the system package webkit2gtk-driver")
    with (
        serving("--database", "none", "--deck", write_deck(tmp_path)) as server,
        webkit_window(desktop.environment | {"HOME": str(tmp_path)}) as window,
    ):
        others.arrive(server.url, "Bo", Join(MatchOptions("table", cards=36, seconds=600), "ROOM"))
        window.ask("/window/rect", {"width": 360, "height": 680})
        window.ask("/url", {"url": link_to(server, "ROOM", "127.0.0.1")})
        # WebKit's window cannot be as narrow as a phone, so the match is confined to a phone's area.
        window.run(
            "Object.assign(document.body.style, {width: '360px', height: '640px', transform: 'scale(1)'})"
        )
        window.click("#play")
        window.click(".meeting .primary")
        window.wait("!!document.querySelector('.card[style]') && !document.querySelector('.banners > *')")
        for card in range(1, 37):
            window.click(f".card:nth-child({card})")
            text = window.wait(f"document.querySelector('.card.up:nth-child({card}) [dir]')?.textContent")
            window.wait(
                "document.getAnimations().every((one) => !one.effect.target.closest('.card, .enlarged'))"
            )
            window.wait(
                f"(() => {{ {READ_CARD} return readCard({json.dumps(text)}).size >= {READABLE_PX} }})()"
            )
            assert not window.run(f"{MISFITS} return misfits()")
            window.photograph(tmp_path / f"{card} {text}.png")
        window.ask("/back", {})
        window.wait("document.body.innerText.includes('Leave the match?')")
