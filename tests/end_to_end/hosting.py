"""For the tests of hosting: real sessions that keep talking while a test waits, and plain HTTP."""

import sys
import threading
import time
from contextlib import closing
from hashlib import sha256
from http.client import HTTPConnection, HTTPSConnection

from fruitflip_client.hosting.deck_upload import upload_of
from fruitflip_client.network.client import Client
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.address import THIS_COMPUTER, read_address
from fruitflip_shared.protocol.auth import Identity
from fruitflip_shared.protocol.client_messages import Browse, Join
from tests.end_to_end.processes import wait_for

BLOCKED_SECONDS = 0.2


class Guests:
    """Sessions by name. A thread keeps them talking while the test blocks, lest a server drop them."""

    def __init__(self):
        self._visits = []
        self._pumping = threading.Lock()
        self._pumped_at = time.monotonic()
        self._is_over = threading.Event()
        self._thread = threading.Thread(target=self._pump_while_blocked, daemon=True)
        self._thread.start()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._is_over.set()
        self._thread.join()
        for visit in self._visits:
            visit.end()

    def _pump(self):
        with self._pumping:
            for visit in self._visits:
                visit.pump()

    def _pump_while_blocked(self):
        while not self._is_over.wait(BLOCKED_SECONDS / 4):
            if time.monotonic() - self._pumped_at > BLOCKED_SECONDS:
                self._pump()

    @staticmethod
    def identity_of(name, password=""):
        return Identity(sha256(name.encode()).digest(), name, password=password, says_ready=False)

    def arrive(self, url, name, request=None, password=""):
        """Give a session, once it has been let in or turned away."""
        identity = self.identity_of(name, password)
        self._visits.append(Client(identity, lambda: read_address(url), request or Browse()))
        session = self._visits[-1].session
        self.until(lambda: session.state.online or session.error, f"{name} to be answered")
        return session

    def duel(self, url, names=("Ann", "Bo"), seconds=60, password=""):
        """Give two sessions whose public match has begun its count."""
        sessions = [
            self.arrive(url, name, Join(MatchOptions("fruit", 2, seconds)), password) for name in names
        ]
        self.until(lambda: all(one.state.match for one in sessions), "the match to start")
        return sessions

    def upload(self, session, deck):
        """Give a deck's upload, once the server has kept or refused it."""
        upload = upload_of(deck, is_listed=False)
        with self._pumping:
            session.start_upload(upload, time.perf_counter())
        self.until(lambda: upload.is_done, "the upload")
        return upload

    def until(self, condition, what):
        """Keep every session going until the condition is true, and give its value."""

        def pumped():
            self._pumped_at = time.monotonic()
            self._pump()
            return condition()

        return wait_for(pumped, what)


def port_of(server):
    return read_address(server.url).port


def get(port, path, headers=None, tls=None, method="GET", body=None):
    """Give the status and the text of a page on loopback."""
    options = {"timeout": 10} | ({"context": tls} if tls else {})
    with closing((HTTPSConnection if tls else HTTPConnection)(THIS_COMPUTER, port, **options)) as connection:
        connection.request(method, path, body, headers=headers or {})
        response = connection.getresponse()
        return response.status, response.read().decode()


def metrics(server):
    """Give each sample by its name, labels and all."""
    status, text = get(port_of(server), "/metrics")
    assert status == 200
    samples = (line.rpartition(" ") for line in text.splitlines() if not line.startswith("#"))
    return {name: float(value) for name, _, value in samples}


def stop(server):
    """Send SIGTERM, see a clean exit, and give all that it wrote. Windows can only kill it, with status 1."""
    server.terminate()
    written = server.communicate(timeout=10)[0] + (server.log.read_text() if server.log else "")
    assert server.returncode == (sys.platform == "win32"), written
    return written
