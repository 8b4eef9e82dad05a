"""What the long trials of a server share: real sessions that bots drive, a deck, and a store that hangs."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random
from time import perf_counter, sleep

from fruitflip_client.network.client import Client
from fruitflip_client.session.autopilot import Autopilot
from fruitflip_client.session.upload import Upload
from fruitflip_decks.deck_file import deck_file
from fruitflip_shared.bots.bot import Bot
from fruitflip_shared.bots.skill import SKILLS, Level
from fruitflip_shared.protocol.address import read_address
from fruitflip_shared.protocol.auth import Identity
from fruitflip_shared.protocol.client_messages import KEY_BYTES, Host, Request
from fruitflip_shared.protocol.deck_files import DeckSource, SourceFile
from fruitflip_shared.protocol.library import KeepDeck
from fruitflip_shared.protocol.server_messages import Started
from fruitflip_shared.record import pack
from tests.decks.test_pictures import blotches, encoded
from tests.end_to_end.hosting import get
from tests.simulator.decks import words
from tests.simulator.world import GuestIdentity

NAP_SECONDS = 0.03
PAIRS = (2, 20)  # The fewest and the most in a deck.
UPLOAD_SECONDS = 60
UPLOAD_NAP_SECONDS = 0.002
HANG_SECONDS = 5  # Long enough for a server to have noticed.
LOCK_SECONDS = 30  # How long to wait for a busy server to let go of its database.


def new_bot(started: Started) -> Bot:
    """Make the bot for one match."""
    return Bot(SKILLS[Level.HARD], started.seat, started.settings, Random())


class Guest:
    """A bot that logs in as a person, so that its results are rated and kept in a history."""

    def __init__(self, url: str, request: Request, secret: bytes | None = None) -> None:
        """Start connecting. Half of all secrets log in as a web page does, and half as a window."""
        secret = secret or os.urandom(KEY_BYTES)
        kind = GuestIdentity if secret[0] % 2 else Identity
        self.identity = kind(secret, "Guest", says_ready=False)  # Who it is.
        self.client = Client(self.identity, lambda: read_address(url), request)  # Its connection.
        self.session = self.client.session  # What it knows.
        self.pilot = Autopilot(self.session, new_bot)  # Plays for it.

    def step(self) -> None:
        """Take in what has arrived, and act."""
        self.client.pump()
        self.pilot.drive(perf_counter())
        self.client.flush()


class Surroundings:
    """A server's deck and database, and what it has said while that hung."""

    def __init__(self, folder: str) -> None:
        """Have every server from now on keep its files in a folder."""
        os.environ |= {"FRUITFLIP_HOME": folder, "FRUITFLIP_DISCOVERY": "off"}
        self.database = Path(folder, "server", "fruitflip.db")  # Once a server has made it.
        self.deck: str | None = None  # The id of the latest deck that was uploaded.
        self.hangs = self.unreported_hangs = 0  # So far; and those in which /readyz did not blame the store.

    def change_deck(self, url: str, random: Random) -> None:
        """Upload words or pictures, for the crowd's rooms to use from now on."""
        count = random.randint(*PAIRS)
        pictures = (SourceFile(f"{each}.jpg", encoded(blotches(random.random()))) for each in range(count))
        files = random.choice([(deck_file("Words", words(count)),), tuple(pictures)])
        self.deck = upload(url, DeckSource(files)).deck_id or sys.exit("A deck was refused.")

    @contextmanager
    def hung_store(self) -> Iterator[None]:
        """Keep the server from writing, for the length of a block."""
        with closing(sqlite3.connect(self.database, LOCK_SECONDS, isolation_level=None)) as connection:
            connection.execute("BEGIN IMMEDIATE")
            yield

    def check_hang_is_reported(self, url: str) -> None:
        """Count a hang, and whether the server says so."""
        self.hangs += 1
        self.unreported_hangs += "the store is failing" not in get(read_address(url).port, "/readyz")[1]


def step_all(guests: list[Guest]) -> None:
    """Give everyone a turn, and rest a moment."""
    for guest in guests:
        guest.step()
    sleep(NAP_SECONDS)


def upload(url: str, source: DeckSource) -> Upload:
    """Send a deck as a new host, and wait until it has been stored or refused."""
    host, sent = Guest(url, Host()), Upload(pack(source), KeepDeck("Deck"))
    host.session.start_upload(sent, began := perf_counter())
    while not sent.is_done:
        if host.session.error or perf_counter() > began + UPLOAD_SECONDS:
            sys.exit(f"An upload was not answered: {host.session.error}")
        host.step()
        sleep(UPLOAD_NAP_SECONDS)
    host.client.end()
    return sent
