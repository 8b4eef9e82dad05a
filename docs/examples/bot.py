"""A Fruitflip bot, written from docs/protocol.md alone. It plays one match of Medley, and prints the scores.

pip install websockets msgpack pynacl
python bot.py ws://127.0.0.1:8765 [ROOM]
"""

import asyncio
import sys
import time
from contextlib import suppress

import msgpack
from nacl.signing import SigningKey
from websockets.asyncio.client import connect

HELLO, JOIN, LEAVE, HEARTBEAT, CLICK_CARD, CLICK_FIELD = 0, 1, 4, 7, 8, 9  # Tags that a client sends.
SNAPSHOT, GREETING, REFUSED, STARTED, FINISHED, CLOSING = 0, 1, 2, 5, 7, 20  # Tags that it reads.
PLAYING = 1  # A phase.
TICKS_PER_SECOND = 60
THINK_SECONDS = 0.3  # Between clicks. It is short enough to serve for heartbeats too.
IDLE_HEARTBEAT_SECONDS = 10
MAX_COORDINATE = 128_000


class Match:
    """What the bot knows of its match."""

    def __init__(self, number, settings, seat):
        """Start from a Started message."""
        self.number, self.cards, self.seat = number, settings[3], seat
        self.snapshot, self.arrived_at = None, 0.0
        self.faces = {}  # By deal and card: every face that has been seen.
        self.serial = 0

    def notice(self, snapshot):
        """Keep a snapshot, and remember the faces in it."""
        self.snapshot, self.arrived_at = snapshot, time.monotonic()
        for deal, cards_up, *_ in snapshot[7]:
            self.faces |= {(deal, card): face for card, face, *_ in cards_up}

    def next_message(self):
        """Click a card and a fruit by turns; or, when play is stopped, send a heartbeat."""
        tick, _, phase, _, _, _, _, boards, fruits, *_ = self.snapshot
        seen = tick + int((time.monotonic() - self.arrived_at) * TICKS_PER_SECOND)
        if phase != PLAYING:
            return [HEARTBEAT, self.number, seen]
        self.serial += 1
        if self.serial % 2 and (card := self.choose_card(*boards[0][:3])) is not None:
            return [CLICK_CARD, self.number, self.serial, seen, boards[0][0], card]
        _, x, y, dx, dy, *_ = fruits[0]  # The orange. This ignores bounces, and so sometimes misses.
        x, y = (min(max(at + speed * (seen - tick), 0), MAX_COORDINATE) for at, speed in ((x, dx), (y, dy)))
        return [CLICK_FIELD, self.number, self.serial, seen, tick, x, y]

    def choose_card(self, deal, cards_up, open_cards):
        """Choose the twin of the open card if it is known, or else a card that has not been seen."""
        held, taken = open_cards[self.seat], {card for card, _, taker, *_ in cards_up if taker is not None}
        free = [card for card in range(self.cards) if card not in taken and card != held]
        unseen = [card for card in free if (deal, card) not in self.faces]
        twins = [card for card in free if self.faces.get((deal, card), -1) == self.faces.get((deal, held))]
        return next(iter(twins + unseen + free), None)


def hello(nonce, url):
    """Log in with a new key, by signing the random bytes of the server's greeting."""
    key = SigningKey.generate()
    signature = key.sign(b"fruitflip hello v1\0" + nonce + url.encode()).signature
    return [HELLO, bytes(key.verify_key), signature, url, "Example bot", True, b""]


async def play(url, room=None):
    """Join a room, or else a quick match, and play until there is a result."""
    match, due_at = None, time.monotonic() + IDLE_HEARTBEAT_SECONDS
    async with connect(url, subprotocols=["fruitflip.v1"], proxy=None) as socket:
        while True:
            tag = None
            with suppress(TimeoutError):
                data = await asyncio.wait_for(socket.recv(), max(0.001, due_at - time.monotonic()))
                tag, *fields = msgpack.unpackb(data)
            if tag == GREETING:
                await socket.send(msgpack.packb(hello(fields[0], url)))
                await socket.send(msgpack.packb([JOIN, ["medley"], room]))
            elif tag == STARTED:
                match, due_at = Match(fields[0], fields[2], fields[3]), time.monotonic() + THINK_SECONDS
            elif tag == SNAPSHOT:
                match.notice(fields)
            elif tag == FINISHED:
                await socket.send(msgpack.packb([LEAVE]))
                return [scorecard[0] for scorecard in fields[0][3]]
            elif tag in (REFUSED, CLOSING):
                sys.exit(fields[0])
            if time.monotonic() >= due_at:
                is_playing = match and match.snapshot
                await socket.send(msgpack.packb(match.next_message() if is_playing else [HEARTBEAT]))
                due_at = time.monotonic() + (THINK_SECONDS if match else IDLE_HEARTBEAT_SECONDS)


if __name__ == "__main__":
    print("scores:", *asyncio.run(play(*sys.argv[1:])))
