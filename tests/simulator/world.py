"""One server core and its clients, joined with no sockets."""

from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from random import Random

from fruitflip_client.session.autopilot import Autopilot
from fruitflip_client.session.events import Closed, Connect, Opened, Received, Write
from fruitflip_client.session.session import Session
from fruitflip_decks.shared_deck import NO_DECK, SharedDeck
from fruitflip_server.cluster.node import ClusterNode
from fruitflip_server.cluster.store import ClusterStore
from fruitflip_server.core.clients.connections import Origin
from fruitflip_server.core.deck import PlayableDeck
from fruitflip_server.core.effects import AdminReply, LibraryCall, Send, StoreJob
from fruitflip_server.core.library_jobs import Keeper, LoadDeck, SaveDeck, SaveReport
from fruitflip_server.core.limits import Limits
from fruitflip_server.core.node import SingleNode
from fruitflip_server.core.server import GameServer
from fruitflip_server.store.live import read_recovered
from fruitflip_server.store.worker import StoreWorker, run_job
from fruitflip_shared.bots.bot import Bot
from fruitflip_shared.bots.skill import SKILLS, Level
from fruitflip_shared.errors import ErrorCode, Problem, problem
from fruitflip_shared.game.ticks import TICKS_PER_SECOND
from fruitflip_shared.protocol.auth import Identity
from fruitflip_shared.protocol.client_messages import GuestHello
from fruitflip_shared.protocol.codec import read_server_message
from fruitflip_shared.record import pack
from tests.simulator.network import Conditions, Pipe, Scheduler

FRAME = 1 / TICKS_PER_SECOND
LONGEST_NAP = 0.1  # A client with nothing to do still looks at the time this often.
SKIP_TICKS = 255  # A whole number of housekeeping turns, which meets each of the slower turns in time.
STORE_SECONDS = 0.02
HERE = Origin("127.0.0.1", is_exempt=True, is_nearby=True)
URL = "ws://simulated:8765"


def bots_of(level, kind=Bot):
    """Give a factory of bots, for `World.add`."""
    return lambda started, random: kind(SKILLS[Level(level)], started.seat, started.settings, random)


class GuestIdentity(Identity):
    """Logs in as a web page does."""

    def hello(self, nonce, address):
        return GuestHello(self.secret, self.name, self.password, self.features)


class Wire:
    """One connection between a client and the server."""

    def __init__(self, world, client, attempt):
        self.world, self.client, self.attempt = world, client, attempt
        self.number = next(world.numbers)
        self.up = Pipe(world.scheduler, client.conditions, client.random)
        self.down = Pipe(world.scheduler, client.conditions, client.random)
        self.up.carry(self._accept)

    def _accept(self):
        if not self.world.is_up:
            self.down.carry(self.deliver, Closed, Problem("Refused."))
            return
        self.world.wires[self.number] = self
        self.down.carry(self.deliver, Opened, URL)
        self.world.tell_server(self.world.server.connected, self.number, self.client.origin)

    def deliver(self, kind, *fields):
        self.client.handle(kind(self.attempt, self.world.now, *fields))

    def write(self, data):
        self.up.carry(self.world.receive, self.number, data)

    def end_at_server(self):
        if self.world.wires.pop(self.number, None):
            self.world.tell_server(self.world.server.closed, self.number)


class Client:
    """A real session, and perhaps a bot to drive it."""

    def __init__(self, world, identity, request, conditions, bots, origin, random=None):
        self.world, self.identity, self.conditions = world, identity, conditions
        self.origin, self.random = origin, random or world.random
        self.session = Session(identity, request, Random(self.random.random()), world.now)
        random = Random(self.random.random())
        self.pilot = bots and Autopilot(self.session, lambda started: bots(started, random))
        self.wire = None
        self.results = []
        self.heard = []  # Every message that the server sent to it, as bytes.
        self._messages = []  # The first of those, decoded.
        self.is_running = True
        self.is_asleep = False
        self._alarm = 0
        self.step()

    def handle(self, event):
        if self.is_running and not self.is_asleep:
            self.session.handle(event)
            self.step()

    def step(self):
        now = self.world.now
        self.session.poll(now)
        if self.pilot:
            self.pilot.drive(now)
        self.results += self.session.state.take_results()
        self.flush()
        self._alarm += 1
        self.world.scheduler.at(now + self._nap(now), self._wake, self._alarm)

    def _nap(self, now):
        """Sleep until the first frame on which the bot will act."""
        match = self.session.state.match
        if not (self.pilot and match and match.is_ours):
            return LONGEST_NAP
        ticks = max(0, self.pilot.bot.wake_tick - match.clock.read(now))
        return min(LONGEST_NAP, (ticks + self.world.random.random()) * FRAME)

    def _wake(self, alarm):
        if alarm == self._alarm and self.is_running and not self.is_asleep:
            self.step()

    def flush(self):
        for effect in self.session.take_effects():
            if isinstance(effect, Write):
                self.wire.write(effect.data)
                continue
            self._hang_up()
            if isinstance(effect, Connect):
                self.wire = Wire(self.world, self, effect.attempt)

    def _hang_up(self):
        if self.wire:
            self.wire.up.carry(self.wire.end_at_server)
        self.wire = None

    def do(self, action, *arguments, **options):
        """Call one of the session's methods, as a screen would."""
        if self.is_asleep:
            return None
        answer = getattr(self.session, action)(*arguments, self.world.now, **options)
        self.flush()
        return answer

    @property
    def is_connected(self):
        """Whether the server has this client logged in."""
        known = self.wire and self.world.server.clients.by_connection.get(self.wire.number)
        return bool(known and known.is_logged_in and self.world.is_up and self.session.state.online)

    def say_at_once(self, message):
        """Have a message reach the server with no delay, if this client is connected."""
        if self.is_connected:
            self.world.receive(self.wire.number, pack(message))

    def messages(self):
        """Give all that the server has sent to it."""
        self._messages += map(read_server_message, self.heard[len(self._messages) :])
        return self._messages

    def heard_of(self, kind):
        return [message for message in self.messages() if isinstance(message, kind)]

    def prediction(self):
        return self.session.state.match.prediction(self.world.now)

    def click(self, aim):
        return self.do("click", aim, self.prediction())

    def black_out(self, seconds):
        """Let the connection go silent, with neither end told."""
        self.conditions.out_until = max(self.conditions.out_until, self.world.now + seconds)

    def cut(self, seconds):
        """Break the connection, with both ends told at once, and let no new one through for a time."""
        self.black_out(seconds)
        if wire := self.wire:
            wire.end_at_server()
            wire.deliver(Closed, Problem("Reset."))

    def sleep(self, seconds=None, silently=False):
        """Stop as a phone does, until `wake`. Its socket is closed, or dies with the server not told."""
        if not self.is_connected:
            return
        self.is_asleep, self._lost_attempt = True, self.wire.attempt
        if not silently:
            self._hang_up()
        self.wire = None
        if seconds is not None:
            self.world.scheduler.at(self.world.now + seconds, self.wake)

    def wake(self):
        if self.is_asleep:
            self.is_asleep = False
            self.handle(Closed(self._lost_attempt, self.world.now, Problem("Reset.")))

    def crash(self):
        self.is_running = False
        self._hang_up()

    def quit(self):
        if self.is_running:
            self.do("leave")
            self.crash()


@dataclass
class Private:
    """What a storm has asked to be private. The server's own opinion of that is not used."""

    names: set = field(default_factory=set)
    codes: set = field(default_factory=set)
    has_only_private_rooms: bool = False


class World:
    """Everything in it follows from the seed."""

    def __init__(self, seed=0, database=None, node_url="", **limits):
        self.seed = seed
        self.random = Random(seed)
        self.scheduler = Scheduler()
        self._entropy, self._limits = Random(f"server {seed}").randbytes, Limits(**limits)
        self._make_node = partial(ClusterNode, node_url) if node_url else SingleNode
        self.store_type = ClusterStore if node_url else StoreWorker
        self.server = GameServer(self._entropy, self._limits, database is not None, self._make_node)
        self.is_up = True
        self.deck = NO_DECK
        self.store_fails_until = self.store_hangs_until = self.crashes = 0
        self._lost_runs = []
        self.database = database
        self.numbers = count()
        self.wires = {}
        self.clients = []
        self.private = Private()  # What an outsider must not learn.
        self.outsider = None  # A client that is not one of those.
        self.codes = set()  # Of every room that was opened.
        self.admin_replies = []
        self.library_calls = []  # What the core has passed on to the library. Nothing answers it.
        self.uploads = {}  # Each uploaded deck and its name, by its id.
        self.deck_owner = None  # The client who may change the deck of a storm's room or party.
        self.reports = {}  # What the store has taken of each party, by the report's id.
        self.runners = {}  # Every match that was started, by its id.
        self._ticks = 0

    @property
    def now(self):
        return self.scheduler.now

    @property
    def is_personal(self):
        return self._limits.is_personal

    def add(
        self,
        name,
        request,
        conditions=None,
        bots=None,
        secret=None,
        origin=HERE,
        password="",
        is_guest=False,
        says_ready=False,
    ):
        identity = (GuestIdentity if is_guest else Identity)(
            secret or self.random.randbytes(32), name, password=password
        )._replace(says_ready=says_ready)
        self.clients.append(Client(self, identity, request, conditions or Conditions(), bots, origin))
        return self.clients[-1]

    def receive(self, number, data):
        self.tell_server(self.server.received, number, data)

    def tell_server(self, method, *arguments):
        if not self.is_up:
            return
        method(*arguments)
        effects = self.server.take_effects()
        for effect in effects:
            if isinstance(effect, AdminReply):
                self.admin_replies.append(effect)
                continue
            if isinstance(effect, LibraryCall):
                self.library_calls.append(effect)
                continue
            if isinstance(effect, StoreJob):
                done_at = max(self.now + STORE_SECONDS, self.store_hangs_until)
                self.scheduler.at(done_at, self._store, self.server, effect)
                continue
            for number in effect.connections if isinstance(effect, Send) else [effect.connection]:
                if wire := self.wires.get(number):
                    self._carry_out(wire, effect)
        if effects:
            self._note_runners()

    def _note_runners(self):
        rooms = self.server.registry.rooms.values()
        played = (room.runner for room in rooms if room.runner and not self._is_outsiders(room.runner))
        self.runners.update((runner.match_id, runner) for runner in played)
        self.codes.update(self.server.registry.rooms)

    def _is_outsiders(self, runner):
        return self.outsider is not None and runner.players[0].name == self.outsider.client.identity.name

    def live_runners(self):
        live = (room.runner for room in self.server.registry.rooms.values() if room.is_live)
        return [runner for runner in live if not self._is_outsiders(runner)]

    def _store(self, server, job):
        """Do a job, unless its server has died. A failing store may even commit, and then not say so."""
        if server is self.server and self.is_up:
            fails = self.now < self.store_fails_until
            answer = (
                None
                if not self.database or (fails and self.random.random() < 0.8)
                else run_job(self.database, job, self.store_type.handlers)
            )
            if not self.database:
                answer = self._answer_from_memory(job)
            if isinstance(job, SaveReport) and not fails:
                self.reports[job.report_id] = job.report
            self.tell_server(server.answered, job, None if fails else answer)

    def _answer_from_memory(self, job):
        """Even a server with no database keeps decks and reports."""
        if isinstance(job, LoadDeck) and job.deck_id in self.uploads:
            deck, name = self.uploads[job.deck_id]
            return PlayableDeck(deck, job.deck_id, name)
        return {LoadDeck: problem(ErrorCode.NO_SUCH_ITEM), SaveReport: True}.get(type(job))

    def upload(self, deck, name="Deck", host=b"uploader"):
        """Store a deck as the library would, and give its id."""
        job = SaveDeck(Keeper(host, expires=True), name, deck, is_listed=False, replaces=None)
        deck_id = run_job(self.database, job, StoreWorker.handlers) if self.database else None
        deck_id = deck_id or f"{len(self.uploads):032x}"
        self.uploads[deck_id] = (deck, name)
        return deck_id

    def admin(self, verb, argument=""):
        """Run an admin command, and give its reply."""
        self.admin_replies.clear()
        self.tell_server(self.server.admin, 0, verb, argument)
        self.until(lambda: self.admin_replies)
        return self.admin_replies[0]

    def set_deck(self, deck):
        """Set the server's default deck, which a restarted server is given again."""
        self.deck = deck
        self.tell_server(self.server.set_deck, deck)

    def crash(self):
        """Kill the server, with no close frames and no last write."""
        self.is_up = False
        self.crashes += 1
        self._lost_runs += [(name, runner.catch_up()) for name, runner in self.runners.items()]
        for wire in self.wires.values():
            wire.down.carry(wire.deliver, Closed, Problem("Reset."))
        self.wires.clear()

    def matches_named(self, name):
        """Give a match as it is, and as it was before each crash."""
        return [
            self.runners[name].catch_up(),
            *(match for lost, match in self._lost_runs if lost == name),
        ]

    def restart(self, later_by_seconds=0):
        with self.database.transaction() as connection:
            recovered = [
                replace(stored, age_seconds=later_by_seconds) for stored in read_recovered(connection)
            ]
        kept = self.server.sharing.pictures_in_use()  # As `DeckFiles` keeps them.
        self.server, self.is_up = GameServer(self._entropy, self._limits, True, self._make_node), True
        self.server.set_deck(SharedDeck((), kept | self.deck.pictures))
        self.server.recover(recovered, {})
        self.server.set_deck(self.deck)
        self._note_runners()

    def _carry_out(self, wire, effect):
        if isinstance(effect, Send):
            wire.client.heard.append(effect.data)
            wire.down.carry(wire.deliver, Received, effect.data)
        else:
            del self.wires[wire.number]
            wire.down.carry(wire.deliver, Closed, Problem("Closed."), False, effect.code)

    def tick(self):
        self._ticks += 1
        self.scheduler.run_until(self._ticks * FRAME)
        self.tell_server(self.server.tick)

    def run(self, seconds):
        for _ in range(round(seconds * TICKS_PER_SECOND)):
            self.tick()

    def skip(self, seconds):
        """Let a long time pass while nobody plays, running only the matches' alarms and some housekeeping."""
        end = self._ticks + round(seconds * TICKS_PER_SECOND)
        while self._ticks < end:
            clock = self.server.clock
            next_alarm = min(clock._alarms, default=clock.now + SKIP_TICKS) - clock.now
            skipped = min(SKIP_TICKS - clock.now % SKIP_TICKS, next_alarm, end - self._ticks) - 1
            clock.now, self._ticks = clock.now + skipped, self._ticks + skipped
            self.tick()

    def until(self, condition, seconds=60):
        """Run until a condition holds, and give the seconds that it took."""
        start = self.now
        while not condition():
            assert self.now - start < seconds, f"still waiting after {seconds} s (seed {self.seed})"
            self.tick()
        return self.now - start

    @property
    def runner(self):
        """The newest match."""
        return list(self.runners.values())[-1]

    @property
    def match(self):
        return self.runner.catch_up()
