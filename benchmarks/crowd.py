"""Real sessions over real sockets, each driven by a bot, for the long trials of a server."""

import os
from random import Random
from time import perf_counter, sleep

from fruitflip_client.network.client import Client
from fruitflip_client.session.autopilot import Autopilot
from fruitflip_shared.bots.bot import Bot
from fruitflip_shared.bots.skill import SKILLS, Level
from fruitflip_shared.protocol.address import read_address
from fruitflip_shared.protocol.auth import Identity
from fruitflip_shared.protocol.client_messages import KEY_BYTES, Request
from fruitflip_shared.protocol.server_messages import Started

NAP_SECONDS = 0.03


def new_bot(started: Started) -> Bot:
    """Make the bot for one match."""
    return Bot(SKILLS[Level.HARD], started.seat, started.settings, Random())


class Guest:
    """A bot that logs in as a person, so that its results are rated and kept in a history."""

    def __init__(self, url: str, request: Request, secret: bytes | None = None) -> None:
        """Start connecting."""
        self.identity = Identity(secret or os.urandom(KEY_BYTES), "Guest")  # Who it is.
        self.client = Client(self.identity, lambda: read_address(url), request)  # Its connection.
        self.session = self.client.session  # What it knows.
        self._pilot = Autopilot(self.session, new_bot)  # Plays for it.

    def step(self) -> None:
        """Take in what has arrived, and act."""
        self.client.pump()
        self._pilot.drive(perf_counter())
        self.client.flush()


def step_all(guests: list[Guest]) -> None:
    """Give everyone a turn, and rest a moment."""
    for guest in guests:
        guest.step()
    sleep(NAP_SECONDS)
