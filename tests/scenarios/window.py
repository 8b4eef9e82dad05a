"""Plays a scenario's events to the window's session. page.js does the same for the page."""

from math import ceil
from types import SimpleNamespace

from fruitflip_client.errors import SessionFailure
from fruitflip_client.session.events import Closed, Connect, Opened, Received, Write
from fruitflip_client.session.session import Session
from fruitflip_shared.protocol.address import Address
from fruitflip_shared.protocol.auth import Identity

IDENTITY = Identity(bytes(32), "Ann", password="quince")
FIRST_SERVER = Address("a.example")
POLLS_PER_SECOND = 64  # A power of two, so that both clients count time exactly.


class Window:
    """The session, with a fake network and a fake clock."""

    def __init__(self):
        self.now, self.random_number, self.actions = 0.0, 0.0, []
        self.session = self.connection = self.url = None
        self.has_socket = self.is_open = False

    def play(self, verb, values):
        """Play one event, and give what the client did and its state afterwards."""
        getattr(self, verb.replace(" ", "_"))(*values)
        self.carry_out_effects()
        actions, self.actions = self.actions, []
        return {"actions": actions, "state": self.state()}

    def start(self, request):
        self.session = Session(
            IDENTITY, request, SimpleNamespace(random=lambda: self.random_number), self.now
        )
        self.session.poll(self.now)

    def player_asks(self, request):
        self.session.ask(request, self.now)

    def player_turns_off_challenges(self):
        self.session.allow_challenges(False, self.now)

    def server_sends(self, *messages):
        if not self.is_open:
            self.is_open = True
            self.session.handle(Opened(self.connection, self.now, self.url))
        for data in messages:
            self.session.handle(Received(self.connection, self.now, data))

    def server_closes(self, code):
        self.has_socket = False
        self.session.handle(
            Closed(self.connection, self.now, SessionFailure.UNREACHABLE.problem, False, code)
        )

    def wait(self, seconds):
        for _ in range(ceil(seconds * POLLS_PER_SECOND)):
            self.now += 1 / POLLS_PER_SECOND
            self.session.poll(self.now)
            self.carry_out_effects()

    def random(self, number):
        self.random_number = number

    def carry_out_effects(self):
        for effect in self.session.take_effects():
            if isinstance(effect, Connect):
                self.connection, self.url = effect.attempt, (effect.address or FIRST_SERVER).url
                self.has_socket, self.is_open = True, False
                self.actions.append(["connects", self.url])
            elif isinstance(effect, Write):
                self.actions.append(["sends", list(effect.data)])
            elif self.has_socket:
                self.has_socket = False
                self.actions.append(["hangs up", None])

    def state(self):
        session, state = self.session, self.session.state
        place = state.party or state.room
        return {
            "online": "yes" if state.online else "no",
            "place": place.code if place else "lobby" if state.lobby else "none",
            "match": "none"
            if state.match is None
            else "moving"
            if state.match.frozen_at is None
            else "frozen",
            "error": session.error.code if session.error else "none",
            "refusal": session.refusal.code if session.refusal else "none",
            "name": state.name or "none",
            "notice": session.take_notice() or "none",
        }
