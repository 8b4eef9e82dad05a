"""Real Chromium on loopback, played with real touches, clicks and keys."""

import json
import re
import shutil
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

from fruitflip_shared.text.languages import PSEUDO
from tests.end_to_end.hosting import port_of
from tests.end_to_end.processes import PATIENCE_SECONDS, wait_for
from tests.pseudo_language import PLAIN, plain

# The shell is the same engine without the browser around it, and starts a page in much less time.
CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium-headless-shell", "chromium", "chromium-browser"))), None
)
AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
WATCH_TEXT = Path(__file__).with_name("watch_text.js").read_text(encoding="utf-8")
MISFITS = Path(__file__).with_name("misfits.js").read_text(encoding="utf-8")
TEXT_REPORT = "Texts: "  # The start of the console's lines from watch_text.js.
OWN_NAME = "fruitflip.local"  # Not localhost, which browsers take for secure and give more to.
FOREIGN_NAME = "elsewhere.test"
NAMES = f"MAP {OWN_NAME} 127.0.0.1, MAP {FOREIGN_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
FLAGS = (f"--host-resolver-rules={NAMES}", "--no-proxy-server", "--disable-gpu")
SIZES = ((360, 640), (390, 844), (844, 390), (820, 1180), (1366, 650))
PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
TABLET = {"width": 820, "height": 1180}
PROJECTOR = {"viewport": {"width": 1920, "height": 1080}}
LAPTOP = {"viewport": {"width": 1366, "height": 650}}
USUAL_TEXT_PX = 16
# The screens that everything must fit: a width, a height and the size of text.
SCREENS = {
    "small": (320, 568, USUAL_TEXT_PX),
    "large-text": (360, 640, 2 * USUAL_TEXT_PX),
    "sideways": (844, 390, USUAL_TEXT_PX),
    "tablet": (768, 1024, USUAL_TEXT_PX),
}
TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
SET_HIDDEN = """(value) => {
    Object.defineProperty(document, 'hidden', { value, configurable: true });
    document.dispatchEvent(new Event('visibilitychange', { bubbles: true }));
}"""
PLACES = "[...document.querySelectorAll('.card')].map((card) => [card.offsetLeft, card.offsetTop])"
POLL_MS = 40  # Each look at a page costs three processes some work.
COLUMNS = "new Set([...document.querySelectorAll('.card')].map((card) => card.offsetLeft)).size"
FOCUSED = "[...document.querySelectorAll('.card')].indexOf(document.activeElement)"
LABELS = "[...document.querySelectorAll('.card')].map((card) => card.ariaLabel)"
DIRECTION_MARKS = re.compile("[\u200f\u2068\u2069]")
CENTRE = """(selector) => {
    const { x, y, width, height } = document.querySelector(selector).getBoundingClientRect();
    return [x + width / 2, y + height / 2];
}"""


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)


def link_to(server, code=None, host=OWN_NAME):
    return f"http://{host}:{port_of(server)}/" + (f"#{code}" if code else "")


class Tab:
    """One page. It notes every uncaught error, and every breach of the page's policy."""

    def __init__(self, context):
        self.context, self.page, self.errors = context, context.new_page(), []
        self.texts = {}  # Every text and label that the page has held, and its English.
        self.page.set_default_timeout(PATIENCE_SECONDS * 1000)
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("console", lambda line: "Security Policy" in line.text and self.errors.append(line.text))

    def use_pseudo_language(self):
        """Load every page in the pseudo-language, and note its texts. Tests read them without the accents."""
        self.page.on("console", lambda line: self._note_texts(line.text))
        letters = {chr(accented): chr(letter) for accented, letter in PLAIN.items()}
        self.page.add_init_script(f"{WATCH_TEXT}\nwatchText({json.dumps(letters)}, '{TEXT_REPORT}');")
        # Playwright's own routing would hold up every file, and turn the browser's cache off.
        tools = self.context.new_cdp_session(self.page)

        def ask_for_language(paused):
            parts = urlsplit(paused["request"]["url"])
            url = parts._replace(query=f"{parts.query}&lang={PSEUDO}").geturl()
            tools.send("Fetch.continueRequest", {"requestId": paused["requestId"], "url": url})

        tools.on("Fetch.requestPaused", ask_for_language)
        tools.send("Fetch.enable", {"patterns": [{"resourceType": "Document"}]})
        return self

    def _note_texts(self, line):
        if line.startswith(TEXT_REPORT):
            self.texts |= {text: plain(text) for text in json.loads(line.removeprefix(TEXT_REPORT))}

    def own(self, english):
        """Give what finds an English label on this page."""
        return english

    def open(self, link):
        self.page.goto(link)
        return self

    def enter(self, name):
        self.page.get_by_label(self.own("Your name")).fill(name)
        self.page.keyboard.press("Enter")
        return self

    def ready(self):
        self.press("Ready")
        return self

    def more(self, label):
        """Press one of the buttons behind a result's More."""
        self.press("More")
        self.page.get_by_role("dialog").get_by_role("button", name=self.own(label), exact=True).click()

    def pick(self, name):
        """Join as someone who has played on this device."""
        self.page.locator(".player .person", has=self.page.get_by_text(name, exact=True)).tap()
        return self

    @property
    def text(self):
        return " ".join(self.page.evaluate("document.body.innerText").split())

    @property
    def code(self):
        return self.page.evaluate("location.hash.slice(1)")

    @property
    def default_answer(self):
        """The label of the question's one button that is highlighted, if that has the focus too."""
        return self.page.get_by_role("dialog").locator(".primary:focus").inner_text()

    @property
    def has_touch(self):
        return self.page.evaluate("navigator.maxTouchPoints > 0")

    def wait(self, condition, what="something"):
        return wait_for(
            lambda: condition() or self.page.wait_for_timeout(POLL_MS),
            lambda: f"{what}; it shows: {self.text} {self.errors}",
        )

    def sees(self, words):
        self.wait(lambda: words in self.text, repr(words))

    def has_shown(self, words):
        """Wait for words that are on the page only for a moment, and so may have gone again."""
        self.wait(lambda: any(words in text for text in [self.text, *self.texts.values()]), repr(words))

    def button_named(self, label):
        return re.compile(f"^{re.escape(label)}(:|$)")

    def press(self, label):
        button = self.page.get_by_role("button", name=self.button_named(label))
        button.tap() if self.has_touch else button.click()

    def choose(self, label):
        self.page.get_by_role("radio", name=self.own(label), exact=True).check()

    def choose_options(self, *labels):
        self.page.get_by_text(self.own("Options")).click()
        for label in labels:
            self.choose(label)

    def point_at(self, x, y):
        (self.page.touchscreen.tap if self.has_touch else self.page.mouse.click)(x, y)

    def centre_of(self, selector):
        return self.page.evaluate(CENTRE, selector)

    def plays(self):
        """Wait until a match is on screen, and nothing stops it."""
        is_on = "!!document.querySelector('.fruit[style*=transform], .card[style]')"
        is_stopped = "document.querySelector('.banners > *, .result, .match.stopped')"
        self.wait(lambda: self.page.evaluate(f"{is_on} && !{is_stopped}"), "play")

    @property
    def cards(self):
        return [DIRECTION_MARKS.sub("", label) for label in self.page.evaluate(LABELS)]

    def turn(self, card):
        """Touch a card, and give the name of the face that comes up."""
        self.point_at(*self.centre_of(f".card:nth-child({card + 1})"))
        return self.face_of(card)

    def key_to(self, card):
        """Reach a card with the arrows, and press Space."""
        if self.page.evaluate(FOCUSED) < 0:
            self.page.keyboard.press("ArrowRight")
        places, at = self.page.evaluate(f"[{PLACES}, {FOCUSED}]")
        lines = [sorted(set(axis)) for axis in zip(*places, strict=True)]
        across, down = (
            line.index(places[card][axis]) - line.index(places[at][axis]) for axis, line in enumerate(lines)
        )
        for key, times in (("Down", down), ("Up", -down), ("Right", across), ("Left", -across)):
            for _ in range(times):
                self.page.keyboard.press(f"Arrow{key}")
        self.page.keyboard.press("Space")

    def face_of(self, card):
        return self.wait(
            lambda: " you" in (label := self.cards[card]) and label.split(", ")[1], f"card {card} to turn up"
        )

    def clear_board(self, turn=None):
        self.find_pairs(len(self.cards) // 2, turn)

    def find_pairs(self, count, turn=None):
        """Play Memory perfectly, by the cards' names, and no faster than the rules allow."""
        seen, turn = {}, turn or self.turn
        for card in range(len(self.cards)):
            if card - len(seen) == count:  # Each face that was seen twice has been matched.
                return
            face = turn(card)
            self._sees_flip_end(card)
            if face in seen and "matched" not in self.cards[card]:
                turn(seen[face])
            seen[face] = card

    def _sees_flip_end(self, card):
        is_up = f"document.querySelectorAll('.card')[{card}].classList.contains('up')"
        self.wait(lambda: self.page.evaluate(is_up), "the flip to end")

    @property
    def score(self):
        return float(self.page.locator("header .own b").text_content().replace("−", "-"))

    def hit_fruit(self, until=None):
        """Touch the melon until the server scores it, or until something else is true."""
        until = until or self.page.locator(".field .award").count
        self.wait(lambda: until() or self.point_at(*self.centre_of(".fruit.melon")), "a hit")

    def settle(self):
        """Let whatever is arriving on the screen come to rest."""
        self.page.evaluate(
            "document.getAnimations().filter((one) => one.effect.getTiming().iterations === 1)"
            ".forEach((one) => one.finish())"
        )

    @cached_property
    def tools(self):
        """The DevTools protocol."""
        return self.context.new_cdp_session(self.page)

    def use_screen(self, width, height, text_px=USUAL_TEXT_PX):
        """Change the screen's size, and the size of text that the browser's settings ask for."""
        self.tools.send("Page.setFontSizes", {"fontSizes": {"standard": text_px, "fixed": text_px}})
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.evaluate(f"{TWO_FRAMES}.then(() => {TWO_FRAMES})")
        self.tools.send("Emulation.setPageScaleFactor", {"pageScaleFactor": 1})  # A resized phone may zoom.
        return self

    def misfits(self):
        """List the words that cannot be read whole."""
        self.settle()
        return self.page.evaluate(f"() => {{ {MISFITS}\nreturn misfits(); }}")

    def sleep(self, is_hidden_first=True):
        """Lock the phone. A page is usually told that it is hidden, and is then frozen."""
        if is_hidden_first:
            self.page.evaluate(SET_HIDDEN, True)
        self.tools.send("Debugger.enable")
        self.tools.send("Debugger.pause")

    def wake(self):
        self.tools.send("Debugger.disable")
        self.page.evaluate(SET_HIDDEN, False)
        return self

    def back(self):
        """Press the browser's Back button, and wait until the page has dealt with that."""
        self.page.go_back()
        self.wait(lambda: self.page.evaluate("history.state?.entry !== 'lower'"), "Back")
        return self

    def passes_axe(self):
        violations = self.axe_violations()
        assert not violations, violations

    def axe_violations(self):
        """Check the screen's accessibility."""
        self.settle()
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text(encoding="utf-8"))
        found = self.page.evaluate("axe.run({ resultTypes: ['violations'], preload: false })")["violations"]
        return [(one["id"], [node["html"] for node in one["nodes"]]) for one in found]
