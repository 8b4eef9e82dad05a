"""The whole interface with no window: its connections lead to a simulated server, on simulated time."""

import builtins
import re
from collections import defaultdict
from contextlib import closing
from copy import copy
from itertools import cycle
from unittest.mock import Mock

import pytest

from fruitflip_client.launch import Launch
from fruitflip_client.ui.screen_manager import ScreenManager
from fruitflip_client.ui.state import connection
from fruitflip_client.ui.state.app_state import AppState
from fruitflip_client.ui.widgets.devices import Devices
from fruitflip_client.ui.widgets.keys import Key, Modifier
from fruitflip_server.core.limits import Owner
from fruitflip_server.store.database import Database
from fruitflip_shared.protocol.address import read_address
from fruitflip_shared.system.child_process import Reach
from fruitflip_shared.system.tunnels import TunnelState, TunnelStatus
from fruitflip_shared.text.catalogue import language, use_language
from fruitflip_shared.text.languages import PSEUDO
from fruitflip_shared.text.pseudo import ACCENTED, pseudo_translate
from tests.client.ui.library import Library
from tests.client.ui.recording import RecordingCanvas
from tests.pseudo_language import uncatalogued
from tests.simulator.network import Conditions
from tests.simulator.world import World

PSEUDO_WORD = re.compile(f"[{''.join(map(chr, ACCENTED.values()))}]{{3}}")
A_SUGGESTED_NAME = pseudo_translate("Player")  # Once a player has taken it, it is their own text.
FRAME_SECONDS = 0.05
NUDGES = (-3, 3)  # The pointer moves between presses, so that no two are a double click.


class SimulatedChild:
    """What the interface reads of a child server."""

    address = read_address("192.168.1.20")
    addresses = ((Reach.HOME, address),)
    is_saving, found_database_in_use = True, False
    is_running, players, locate, was_reached = True, 1, None, False
    tunnel, tunnel_plan = TunnelStatus(), None

    def set_tunnel(self, plan):
        self.tunnel_plan, self.tunnel = (
            plan,
            TunnelStatus(TunnelState.OPENING if plan else TunnelState.CLOSED),
        )

    def __init__(self, *arguments, owner=None, **options):
        self.owner = owner
        if owner is not None:  # The simulated server is already running, so its frozen limits are changed.
            object.__setattr__(self.world._limits, "owner", Owner(*map(bytes.fromhex, owner.split(","))))

    def stop(self):
        self.is_running = False

    @classmethod
    def private(cls):
        return cls()


class SimulatedClient:
    """The network's `Client`, over one of the simulator's."""

    def __init__(self, world, identity, request):
        self.simulated = world.add(
            identity.name,
            request,
            Conditions(40),
            secret=identity.secret,
            password=identity.password,
            says_ready=True,
        )
        self.session, self.flush, self.end = self.simulated.session, self.simulated.flush, self.simulated.quit
        self.thread = Mock()

    def hang_up(self):
        self.simulated.crash()

    def pump(self):
        # The simulator takes each result from the session, so hand the new ones back.
        self.session.state._results += self.simulated.results
        self.simulated.results.clear()
        return True


class Ui:
    """One player's interface, worked by its labels."""

    def __init__(self, world, launch, canvas):
        self.world, self.canvas, self.sounds, self.clipboard = world, canvas, [], [""]
        devices = Devices(
            lambda sound, volume: volume and self.sounds.append(sound),
            self.clipboard.append,
            lambda: self.clipboard[-1],
            lambda: world.now,
            open_link=self._open_link,
        )
        self.library, self.links, self.has_browser = Library(world), [], True
        self.shown = defaultdict(set)  # Every text that has been drawn, by the class of the screen.
        self._checked_stops = []  # The buttons that Tab was last tried on.
        self._nudges = cycle(NUDGES)
        self.app = AppState(launch, devices)
        self.screens = ScreenManager(self.app, self.canvas)
        self.canvas.on_frame = self._note_texts
        self.app.run_command()
        self.frame()

    def _note_texts(self, texts):
        self.shown[type(self.screen)].update(texts)
        self._check_keyboard()

    def _check_keyboard(self):
        """See that Tab goes through all of a frame's buttons. It is tried on a copy of the controls."""
        controls, reached = copy(self.screens.controls), set()
        stops = [control.rect for control in controls.all if control.takes_focus]
        if stops != self._checked_stops:
            self._checked_stops = stops
            for _ in stops:
                controls.key_pressed(Key.TAB, Modifier(0))
                reached.add(controls.focus)
            assert len(reached) == len(stops), f"Tab misses a button of {type(self.screen).__name__}"

    def _open_link(self, link):
        self.links += [link] * self.has_browser
        return self.has_browser

    @property
    def text(self):
        return " ".join(self.canvas.words)

    @property
    def screen(self):
        return self.screens.screen

    @property
    def controls(self):
        return [
            control._replace(label=self.canvas.english(control.label))
            for control in self.screens.controls.all
        ]

    @property
    def match(self):
        return self.app.connection.session.state.match

    def frame(self, seconds=FRAME_SECONDS):
        if (sharing := self.app.sharer.sharing) and sharing.upload:
            sharing.upload.result()  # Its thread runs on real time.
        self.library.serve()
        self.world.run(seconds)
        self.screens.update(seconds)
        self.screens.draw()

    def until(self, condition):
        deadline = self.world.now + 30
        while not condition():
            assert self.world.now < deadline, f"still waiting; it shows: {self.text}"
            self.frame()

    def sees(self, words):
        self.until(lambda: words in self.text)

    def until_playing(self):
        """Say Ready if the room asks for that, and wait for play."""
        self.until(lambda: self.match or self.button("Ready"))
        if self.match is None:
            self.press("Ready")
        self.until(lambda: self.match and self.match.prediction(self.world.now).playing)
        self.frame()

    def button(self, label):
        return next((control.rect.centre for control in self.controls if control.label == label), None)

    def press(self, *labels):
        for label in labels:
            self.until(lambda label=label: self.button(label))
            x, y = self.button(label)
            self.screens.click((x + next(self._nudges), y))
            self.frame()

    def keys(self, *names, modifiers=None):
        for name in names:
            self.screens.key_pressed(Key[name], modifiers or Modifier(0))
        self.frame()

    def type(self, text):
        self.screen.active_field.type(text)
        self.frame()


@pytest.fixture
def store(tmp_path):
    """Give an empty SQLite database, for a simulated server."""
    with closing(Database(str(tmp_path / "store.db"))) as database:
        yield database


@pytest.fixture
def open_ui(monkeypatch):
    """Give a function that starts the interface on a canvas, with the command line's options."""

    def open_on(canvas, world=None, **options):
        world = world or World()
        monkeypatch.setattr(connection, "ChildServer", SimulatedChild)
        monkeypatch.setattr(SimulatedChild, "world", world, raising=False)
        monkeypatch.setattr(
            connection, "Client", lambda identity, _, request: SimulatedClient(world, identity, request)
        )
        return Ui(world, Launch(**{"name": "Ann"} | options), canvas)

    return open_on


@pytest.fixture
def start(open_ui, monkeypatch, request):
    """Give a function that starts the interface, with the command line's options.

    The interface is in the pseudo-language. It may show no text that is not from the catalogue, and print
    none that is not in English.
    """
    monkeypatch.setenv("LANGUAGE", PSEUDO)
    use_language(language(PSEUDO))  # For what a test words before it starts an interface.
    started, printed, real_print = [], [], print

    def start_ui(world=None, **options):
        started.append(open_ui(RecordingCanvas(), world, **options))
        return started[-1]

    def noting_print(*parts, **options):
        printed.extend(str(part).replace(A_SUGGESTED_NAME, "") for part in parts)
        real_print(*parts, **options)

    monkeypatch.setattr(builtins, "print", noting_print)
    yield start_ui
    texts = {text for ui in started for shown in ui.shown.values() for text in shown}
    misses = uncatalogued(texts, request)
    assert not misses, f"not from the catalogue: {misses}"
    assert not [text for text in printed if PSEUDO_WORD.search(text)], "printed in the window's language"
