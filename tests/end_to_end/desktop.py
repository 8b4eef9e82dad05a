"""Real windows on a private X server, played with real clicks by looking at real pixels."""

import html
import json
import os
import subprocess
import sys
from contextlib import ExitStack
from itertools import count, cycle
from pathlib import Path

from PIL import ImageChops, ImageGrab, ImageStat

from tests.end_to_end.processes import running, wait_for

WIDTH, HEIGHT = 1120, 700
ORIGINS = ((0, 0), (WIDTH, 0), (0, HEIGHT), (WIDTH, HEIGHT))
# Notes each address, and the link in any file that it is given. It opens none.
BROWSER = """#!/bin/sh
echo "$1" >> "$0.arguments"
case "$1" in file:*) cut -d'"' -f6 "${1#file://}";; *) echo "$1";; esac >> "$0.links"
"""


class Desktop(ExitStack):
    """An X server with room for four windows that do not overlap."""

    def __init__(self, folder, *flags):
        super().__init__()
        self._folder, self._numbers = Path(folder), count()
        self._browser = self._folder / "browser"
        self._browser.write_text(BROWSER)
        self._browser.chmod(0o700)
        size = f"{2 * WIDTH}x{2 * HEIGHT}x24"
        command = ("Xvfb", "-displayfd", 1, "-noreset", "-nolisten", "tcp", "-screen", 0, size, *flags)
        xvfb = self.enter_context(running(*command, stderr=subprocess.DEVNULL))
        self.display = f":{xvfb.stdout.readline().strip()}"

    @property
    def environment(self):
        # One rendering thread for each window, so that two windows and a server fit on two cores.
        silence = {"ALSOFT_DRIVERS": "null", "PULSE_SERVER": "unix:/nonexistent"}
        return (
            os.environ
            | silence
            | {"DISPLAY": self.display, "LP_NUM_THREADS": "0", "BROWSER": str(self._browser)}
        )

    @property
    def links(self):
        """The links that the windows have led the browser to."""
        return [html.unescape(link) for link in self._noted(".links")]

    @property
    def browser_arguments(self):
        return self._noted(".arguments")

    def _noted(self, suffix):
        noted = self._browser.with_suffix(suffix)
        return noted.read_text().split() if noted.exists() else []

    def xdotool(self, *arguments):
        subprocess.run(["xdotool", *map(str, arguments)], env=self.environment, check=True, timeout=20)

    def open(self, *arguments, prefix=(), environment=None):
        number = next(self._numbers)
        report = self._folder / f"window-{number}.json"
        report.unlink(missing_ok=True)
        command = (*prefix, sys.executable, Path(__file__).with_name("probe.py"), report, *arguments)
        process = self.enter_context(running(*command, env=self.environment | (environment or {})))
        return Window(self, process, report, ORIGINS[number % len(ORIGINS)])


class Window:
    """One running game."""

    def __init__(self, desktop, process, report, origin):
        self.desktop, self.process, self._report, self._origin = desktop, process, report, origin
        self._nudges = cycle((-3, 3))  # The pointer moves between presses, so that no two are a double click.
        self._settle()

    def _settle(self):
        """Wait for the first frame, and move the window to its place."""
        self.wait(self._report.exists, "a first frame")
        self.id = self.state["window"]
        self.desktop.xdotool("windowmove", "--sync", self.id, *self._origin)

    @property
    def state(self):
        return json.loads(self._report.read_text())

    @property
    def text(self):
        return " ".join(self.state["words"])

    def wait(self, condition, what="something", **options):
        def holds_or_died():
            assert self.process.poll() is None, self.process.stderr.read()
            return condition()

        return wait_for(
            holds_or_died, lambda: f"{what}; it shows: {self._report.exists() and self.text}", **options
        )

    def sees(self, words, **options):
        self.wait(lambda: words in self.text, repr(words), **options)

    def reaches(self, phase):
        self.wait(lambda: self.state["phase"] == phase, phase)

    def click(self, x, y):
        self.desktop.xdotool(
            "mousemove", round(self._origin[0] + x), round(self._origin[1] + y), "click", "--delay", 0, 1
        )

    def press(self, *labels):
        for label in labels:
            x, y = self.wait(lambda label=label: self.state["buttons"].get(label), f"a button {label!r}")
            self.click(x + next(self._nudges), y)

    def keys(self, *arguments):
        self.desktop.xdotool("windowfocus", "--sync", self.id, *arguments)

    def key(self, *names):
        self.keys("key", *names)

    def type(self, text):
        self.keys("type", "--", text)

    def look(self, rect=(0, 0, WIDTH, HEIGHT)):
        x, y = self._origin[0] + rect[0], self._origin[1] + rect[1]
        box = tuple(map(round, (x, y, x + rect[2], y + rect[3])))
        return ImageGrab.grab(box, xdisplay=self.desktop.display).convert("RGB")

    def turn(self, card):
        """Click a card, and give the face that comes up. Its pixels may be under a sparkle just now."""
        x, y, width, height = self.state["cards"][card]
        self.click(x + width / 2, y + height / 2)

        def shown_face():
            state = self.state
            return state["turns"][card] == 1 and [state["faces"][card]]

        return self.wait(shown_face, f"card {card} to turn up")[0]

    def thumbnail(self, card):
        x, y, width, height = self.state["cards"][card]
        return self.look((x + 12, y + 24, width - 24, height - 48)).resize((6, 6))

    def clear_board(self):
        """Play Memory perfectly, and see that the first pair's two cards come to look the same."""
        seen, holds = {}, None
        for card in range(len(self.state["cards"])):
            twin = seen.setdefault(self.turn(card), card)
            if twin not in (card, holds):
                self.turn(twin)
            holds = card if twin == card else None
            if twin != card and len(seen) == card:
                self.wait(
                    lambda pair=(card, twin): alike(*map(self.thumbnail, pair)), "the same picture twice"
                )

    def click_melon(self):
        """Find the green on the field, and click its middle."""
        field = self.state["field"]
        red, green, blue = self.look(field).split()
        greenness = ImageChops.subtract(green, ImageChops.lighter(red, blue)).reduce(20)
        _, cell = max((value, cell) for cell, value in enumerate(greenness.tobytes()))
        self.click(field[0] + cell % greenness.width * 20 + 10, field[1] + cell // greenness.width * 20 + 10)

    def finish(self):
        """Wait for the program to end, and give what it printed."""
        printed, errors = self.process.communicate(timeout=20)
        assert self.process.returncode == 0 and "Traceback" not in errors, errors
        return printed


def alike(first, second):
    return max(ImageStat.Stat(ImageChops.difference(first, second)).mean) < 3


def say_ready(*windows):
    for window in windows:
        window.press("Ready")
