"""A stand-in for the server's library, which reads each upload at once with the real reader."""

import tempfile
from pathlib import Path

import msgspec

from fruitflip_client.session.events import Received
from fruitflip_decks.uploads import read_upload
from fruitflip_shared.errors import problem
from fruitflip_shared.protocol import library as wire
from fruitflip_shared.protocol.deck_files import DeckSource
from fruitflip_shared.record import pack
from tests.pseudo_language import plain


class Library:
    """Answers the requests that a simulated server has passed on."""

    def __init__(self, world):
        self.refusal = None  # The error's code with which every upload is refused, if any.
        self.requests = []  # Every request that has arrived.
        self._world, self._received = world, {}

    @property
    def kept(self):
        """Give the name of each deck that was stored, and whether it is in its host's list."""
        return [
            (plain(each.name), each.is_listed) for each in self.requests if isinstance(each, wire.KeepDeck)
        ]

    def serve(self):
        while self._world.library_calls:
            call = self._world.library_calls.pop(0)
            self.requests.append(call.request)
            if connection := self._world.wires.get(call.connection):
                connection.down.carry(connection.deliver, Received, pack(self._answer(call)))

    def _answer(self, call):
        request, number = call.request, call.connection
        if self.refusal is not None:
            return wire.LibraryFailure(*problem(self.refusal))
        if isinstance(request, wire.ReadDeck):
            return wire.Drafted()
        if isinstance(request, wire.KeepDeck):
            return wire.DeckKept(self._world.upload(_read(self._received[number]), request.name, call.host))
        is_piece = isinstance(request, wire.UploadPiece)
        self._received[number] = self._received[number] + request.data if is_piece else b""
        return wire.UploadProgress(len(self._received[number]))


def _read(upload):
    with tempfile.TemporaryDirectory() as scratch:
        return read_upload(msgspec.msgpack.decode(upload, type=DeckSource), Path(scratch))[0]
