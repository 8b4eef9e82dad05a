"""Let players come, go and misbehave on a real server. Is it as it was once they have gone? Linux only."""

import argparse
import os
import socket
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from random import Random
from time import perf_counter, sleep
from urllib.request import ProxyHandler, build_opener

from tqdm import tqdm

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))  # The server's harness lives with the tests.

from crowd import Guest, step_all

from fruitflip_client.session.events import Disconnect, Write
from fruitflip_shared.bots.skill import Level
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.settings import DUEL, MatchOptions
from fruitflip_shared.protocol import client_messages as requests
from fruitflip_shared.protocol.address import read_address
from fruitflip_shared.record import pack
from tests.end_to_end.processes import serving

CROWD = 40
WARM_UP_SECONDS = 60
DRAIN_SECONDS = 130  # For a silent connection, an absence and a held seat, one after another.
CODES = ("ALPHA", "BRAVO", "PARTY", "FEAST")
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


class Soak:
    """A crowd that does something at random, about eight times a second."""

    def __init__(self, url: str) -> None:
        """Start with nobody."""
        self.arrivals = 0  # So far.
        self._url = url  # Of the server.
        self._random = Random(0)  # For every choice.
        self._guests: list[Guest] = []  # Who are here.
        self._idle: list[socket.socket] = []  # Opened, and never closed properly.

    def metrics(self) -> dict[str, float]:
        """Read the server's own figures."""
        with build_opener(ProxyHandler({})).open(f"{self._url.replace('ws', 'http')}/metrics") as page:
            lines = [
                line.rsplit(" ", 1) for line in page.read().decode().splitlines() if not line.startswith("#")
            ]
        return {name: float(value) for name, value in lines}

    def _request(self) -> requests.Request:
        """Make up something to ask for."""
        random = self._random
        options, code = (
            MatchOptions(random.choice(list(MODES)), DUEL, random.choice((5, 8))),
            random.choice(CODES),
        )
        joins = [
            requests.Join(options),
            requests.Join(options),
            requests.Join(options, bot=Level.HARD),
            requests.Join(options, code, rounds=CODES.index(code)),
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
        party, shown = guest.session.state.party, guest.session.state.match
        match = shown.started.match if shown else 0
        messages = [
            requests.RequestRematch(match),
            requests.RequestRematch(match),
            requests.HoldPause(match, self._random.random() < 1 / 4),
            self._request(),
        ]
        messages += [requests.StandIn(Level.EASY), requests.AskHistory(), requests.AskRanking("fruit")]
        if party is not None:
            messages += [requests.StartRound(min(party.round + 1, party.rounds))] * 2  # Twice as likely.
        guest.session.say(self._random.choice(messages), perf_counter())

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
        """Keep the crowd busy, let it all go, and wait for the server to notice."""
        end, random = perf_counter() + seconds, self._random
        with tqdm(total=round(seconds), unit="s") as bar:
            while (left := end - perf_counter()) > 0:
                step_all(self._guests)
                self._stir(random)
                bar.update(round(seconds - left) - bar.n)
        for guest in self._guests.copy():
            self._leave(guest)
        deadline = perf_counter() + DRAIN_SECONDS
        while (
            any(self.metrics()[name] for name in ("fruitflip_rooms", "fruitflip_connections"))
            and perf_counter() < deadline
        ):
            sleep(1)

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


def main() -> None:
    """Compare the server when it is new, after a warm-up, halfway, and at the end."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--minutes", type=float, default=20, metavar="N", help="after the warm-up (%(default)s)"
    )
    half = parser.parse_args().minutes * SECONDS_PER_MINUTE / 2
    with tempfile.TemporaryDirectory() as folder, Path(folder, "log").open("w+") as log:
        os.environ |= {"FRUITFLIP_HOME": folder, "FRUITFLIP_DISCOVERY": "off"}
        with serving(stderr=log) as server:
            soak = Soak(server.url)
            readings = [soak.metrics()]
            for seconds in (WARM_UP_SECONDS, half, half):
                soak.run(seconds)
                readings.append(soak.metrics())
        lines = Path(folder, "log").read_text().splitlines()
    print("| measure | new | after a warm-up | halfway | at the end |\n|---|---|---|---|---|")
    for label, (name, unit) in MEASURES.items():
        print(f"| {label} | {' | '.join(f'{reading[name] / unit:.0f}' for reading in readings)} |")
    errors = [line for line in lines if " ERROR " in line]
    print(
        f"\n{soak.arrivals} visits, {sum(' ended: ' in line for line in lines)} matches, {len(errors)} errors"
    )
    print(*errors[:1], sep="\n")


if __name__ == "__main__":
    main()
