"""Let players come, go and misbehave on a real server. Is it as it was once they have gone? Linux only."""

import argparse
import socket
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from random import Random
from time import perf_counter, sleep

from tqdm import tqdm

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))  # The server's harness lives with the tests.

from crowd import HANG_SECONDS, NAP_SECONDS, Guest, Surroundings, step_all

from fruitflip_client.session.events import Disconnect, Write
from fruitflip_shared.bots.skill import Level
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.settings import DUEL, MatchOptions
from fruitflip_shared.protocol import client_messages as requests
from fruitflip_shared.protocol import party_commands as commands
from fruitflip_shared.protocol.address import read_address
from fruitflip_shared.protocol.constants import LONG_ABSENCE_SECONDS, STALE_SECONDS
from fruitflip_shared.protocol.listings import PartyState
from fruitflip_shared.record import Record, pack
from tests.end_to_end.hosting import metrics
from tests.end_to_end.processes import Process, serving

CROWD = 40
WARM_UP_SECONDS = 60
HOLD_SECONDS = LONG_ABSENCE_SECONDS + STALE_SECONDS  # For an absence and then a held seat to run out.
DRAIN_SECONDS = 40
CALM_SECONDS = 25  # Between two hangs of the store. The deck changes as often.
CODES = ("ALPHA", "BRAVO", "PARTY", "FEAST")
MATCH_SECONDS = (5, 8)
FLOOD = 300
IDLE_SOCKETS = 20
JUNK_BYTES = 2000
SECONDS_PER_MINUTE = 60
MEASURES = {
    "memory, MB": ("process_resident_memory_bytes", 1e6),
    "open files": ("process_open_fds", 1),
    "tasks": ("fruitflip_tasks", 1),
    "rooms": ("fruitflip_rooms", 1),
    "connections": ("fruitflip_connections", 1),
}
MUST_NOT_GROW = ("process_open_fds", "fruitflip_tasks")
MUST_BE_AS_NEW = ("fruitflip_rooms", "fruitflip_connections", "fruitflip_results_unsaved", "fruitflip_ready")
EXPECTED_ERROR = "the store failed: database is locked"


class Soak:
    """A crowd that does something at random, about eight times a second."""

    def __init__(self, server: Process, around: Surroundings) -> None:
        """Start with nobody."""
        self.arrivals = 0  # So far.
        self._server, self._url = server, server.url  # Which it visits.
        self._around = around  # Its deck and its database.
        self._random = Random(0)  # For every choice.
        self._guests: list[Guest] = []  # Who are here.
        self._held: dict[bytes, float] = {}  # By secret, until when the server may keep a place for it.
        self._idle: list[socket.socket] = []  # Opened, and never closed properly.

    def _options(self) -> MatchOptions:
        """Make up a short match for two."""
        return MatchOptions(self._random.choice(list(MODES)), DUEL, self._random.choice(MATCH_SECONDS))

    def _request(self) -> requests.Request:
        """Make up something to ask for."""
        random = self._random
        options, code = self._options(), random.choice(CODES)
        deck = random.choice((None, self._around.deck))
        joins = [
            requests.Join(options),
            requests.Join(options),
            requests.Join(options, bot=Level.HARD, deck=deck),
            requests.Join(options, code, rounds=CODES.index(code), deck=deck),
        ]
        return random.choice(
            [
                *joins,
                requests.Join(MatchOptions("fruit", 1, 5)),
                requests.Watch(random.choice((None, code))),
                requests.Browse(),
            ]
        )

    def _behave(self, guest: Guest) -> None:
        """Do something that the game's own window does."""
        state, random = guest.session.state, self._random
        party, shown = state.party, state.match
        match = shown.started.match if shown else 0
        messages = [
            requests.RequestRematch(match),
            requests.RequestRematch(match),
            requests.HoldPause(match, self._random.random() < 1 / 4),
            self._request(),
        ]
        messages += [requests.StandIn(Level.EASY), requests.AskHistory(), requests.AskRanking("fruit")]
        messages += [requests.SayPhrase(requests.Phrase.GOOD_GAME), requests.EvenUp(match)]
        if party is not None and random.random() < 1 / 2:
            messages = self._commands(party)
        elif offer := state.offers.received:
            messages = [requests.AnswerChallenge(offer.number, random.random() < 3 / 4)]
        elif state.lobby is not None and random.random() < 1 / 2:
            free = [other.session.state.name for other in self._guests if other.session.state.lobby]
            messages = [requests.ChallengePlayer(random.choice(free), self._options())]
        guest.session.say(random.choice(messages), perf_counter())

    def _commands(self, party: PartyState) -> list[Record]:
        """List what a party's host might do. Any other member who tries is refused."""
        name = self._random.choice([party.me, *(row.player for row in party.rows)]).name
        switch = self._random.choice(list(commands.PartySwitch))
        return [
            *[requests.StartRound(min(party.round + 1, party.rounds))] * 4,  # The likeliest.
            commands.SetPartySwitch(switch, switch not in party.switches),
            commands.RenameMember(name, "Renamed"),
            commands.RemoveMember(name),
            commands.EndRound(party.round),
            commands.ReplayRound(party.round),
            commands.RestartParty(),
            requests.UseDeck(self._around.deck),
        ]

    def _misbehave(self, guest: Guest) -> None:
        """Vanish, go silent, send junk, flood, sign in twice, or open a socket and leave it."""
        thread, random = guest.client.thread, self._random
        random.choice(
            [
                lambda: thread.submit(Disconnect()),
                lambda: thread.submit(Write(random.randbytes(random.randrange(JUNK_BYTES)))),
                lambda: [thread.submit(Write(pack(requests.Heartbeat()))) for _ in range(FLOOD)],
                lambda: self._guests.append(Guest(self._url, self._request(), guest.identity.secret)),
                lambda: (self._guests.remove(guest), thread.submit(Disconnect()), thread.close()),
                self._loiter,
            ]
        )()

    def _loiter(self) -> None:
        """Open a socket, say half of something, and leave it open."""
        self._idle.append(socket.create_connection(read_address(self._url)[:2]))
        with suppress(OSError):
            self._idle[-1].send(
                self._random.choice((b"", b"GET / HT", b"GET / HTTP/1.1\r\n\r\n", b"\x16\x03\x01"))
            )
        if len(self._idle) > IDLE_SOCKETS:
            self._idle.pop(0).close()

    def _leave(self, guest: Guest) -> None:
        """Go politely."""
        self._guests.remove(guest)
        guest.client.end()

    def run(self, seconds: float) -> None:
        """Keep the crowd busy, with a new deck and a hang of the store now and then."""
        periods = max(1, round(seconds / (CALM_SECONDS + HANG_SECONDS)))
        for _ in tqdm(range(periods), unit="hang"):
            self._around.change_deck(self._url, self._random)
            self._keep_busy(CALM_SECONDS)
            with self._around.hung_store():
                self._keep_busy(HANG_SECONDS)
                self._around.check_hang_is_reported(self._url)

    def _keep_busy(self, seconds: float) -> None:
        """Let everyone play, and some do other things."""
        end = perf_counter() + seconds
        while (now := perf_counter()) < end:
            step_all(self._guests)
            for guest in self._guests:
                self._held[guest.identity.secret] = now + HOLD_SECONDS
            self._stir(self._random)

    def drain(self) -> dict[str, float]:
        """Let everyone go, and give the server's figures once it has noticed.

        Those whose places may still be kept for them come back to give them up, which saves waiting.
        """
        for guest in self._guests.copy():
            self._leave(guest)
        while self._idle:
            self._idle.pop().close()
        for secret in [secret for secret, until in self._held.items() if until > perf_counter()]:
            client, end = Guest(self._url, requests.Browse(), secret).client, perf_counter() + DRAIN_SECONDS
            while not (client.session.state.online or client.session.error) and perf_counter() < end:
                client.pump(NAP_SECONDS)
            client.end()
        self._held.clear()
        for _ in range(DRAIN_SECONDS):
            sleep(1)
            now = metrics(self._server)
            if now["fruitflip_ready"] and not (now["fruitflip_rooms"] or now["fruitflip_connections"]):
                break
        return now

    def _stir(self, random: Random) -> None:
        """Replace whoever is missing, and perhaps have one guest do something."""
        for guest in [guest for guest in self._guests if guest.session.error]:
            self._leave(guest)
        if len(self._guests) < CROWD:
            self._guests.append(Guest(self._url, self._request()))
            self.arrivals += 1
        act = random.choices(
            [self._behave, self._misbehave, self._leave, lambda guest: None], [20, 3, 2, 75]
        )[0]
        act(random.choice(self._guests))
        for guest in [guest for guest in self._guests if guest.session.state.offers.received]:
            self._behave(guest)


def report(readings: list[dict[str, float]], log: list[str], soak: Soak, around: Surroundings) -> bool:
    """Print the figures, and tell whether the server is as it was after the warm-up, with no fault."""
    print("| measure | new | after a warm-up | halfway | at the end |\n|---|---|---|---|---|")
    for label, (name, unit) in MEASURES.items():
        print(f"| {label} | {' | '.join(f'{reading[name] / unit:.0f}' for reading in readings)} |")
    errors = [line for line in log if " ERROR " in line and EXPECTED_ERROR not in line]
    new, warm, *_, last = readings
    grown = [name for name in MUST_NOT_GROW if last[name] > warm[name]]
    grown += [name for name in MUST_BE_AS_NEW if last[name] != new[name]]
    print(
        f"\n{soak.arrivals} visits, {sum(' ended: ' in line for line in log)} matches, {len(errors)} errors"
    )
    print(f"{around.hangs} hangs of the store, of which /readyz hid {around.unreported_hangs}")
    print(*errors[:1], *(f"{name} is not what it was" for name in grown), sep="\n")
    return not (errors or grown or around.unreported_hangs)


def main() -> None:
    """Compare the server when it is new, after a warm-up, halfway, and at the end. Fail if it differs."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--minutes", type=float, default=20, metavar="N", help="after the warm-up (%(default)s)"
    )
    half = parser.parse_args().minutes * SECONDS_PER_MINUTE / 2
    with tempfile.TemporaryDirectory() as folder:
        around = Surroundings(folder)
        with serving() as server:
            soak, readings = Soak(server, around), [metrics(server)]
            for seconds in (WARM_UP_SECONDS, half, half):
                soak.run(seconds)
                readings.append(soak.drain())
        sys.exit(not report(readings, server.log.read_text().splitlines(), soak, around))


if __name__ == "__main__":
    main()
