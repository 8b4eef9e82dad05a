"""The core with no sessions and no network, so that its own work can be counted or timed."""

import sys
from collections import Counter
from itertools import count
from random import Random

from fruitflip_server.core.effects import Send
from fruitflip_server.core.limits import Limits
from fruitflip_server.core.server import GameServer
from fruitflip_shared.game.ticks import ticks_in
from fruitflip_shared.protocol.client_messages import GuestHello, Heartbeat
from fruitflip_shared.protocol.features import READY, supported
from fruitflip_shared.record import pack
from tests.simulator.world import HERE

HEARTBEAT = pack(Heartbeat(0))  # For no match, so that it gets no echo.
FEATURES = tuple(feature for feature in supported() if feature != READY)


class Bare:
    """Clients are connection numbers. Each sends a heartbeat every second, and reads nothing."""

    def __init__(self, **limits):
        self.server = GameServer(Random(0).randbytes, Limits(**limits))
        self.sent = Counter()  # Messages, by connection.
        self.last = {}  # The latest, by connection.
        self.load = 0
        self._numbers = count()

    def add(self, request, name=None, origin=HERE, secret=None):
        number = next(self._numbers)
        self.server.connected(number, origin)
        self.say(number, GuestHello(secret or number.to_bytes(32), name or f"P{number}", "", FEATURES))
        self.say(number, request)
        return number

    def say(self, number, message):
        self.server.received(number, pack(message))
        self._count()

    def _count(self):
        for effect in self.server.take_effects():
            if isinstance(effect, Send):
                self.sent.update(effect.connections)
                self.last.update(dict.fromkeys(effect.connections, effect.data))

    def run(self, seconds, each_tick=lambda tick: None):
        for tick in range(ticks_in(seconds)):
            if self.server.clock.now % ticks_in(1) == 0:
                for number in list(self.server.clients.by_connection):
                    self.server.received(number, HEARTBEAT)
            each_tick(tick)
            self.server.tick(self.load)
            self._count()


def calls_in(work):
    """Count the functions that some work calls, which unlike its time is the same on every run."""
    calls = count()
    sys.setprofile(lambda frame, event, _: event.endswith("call") and next(calls))
    try:
        work()
    finally:
        sys.setprofile(None)
    return next(calls)
