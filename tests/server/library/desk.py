"""The library's real service and store, with no sockets, and with its workers' tasks done in this process."""

import asyncio
from contextlib import ExitStack
from io import BytesIO
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from openpyxl import load_workbook

from fruitflip_server.core.effects import LibraryCall
from fruitflip_server.core.limits import Limits
from fruitflip_server.library.requests import Requests
from fruitflip_server.library.service import LibraryService
from fruitflip_server.library.tasks import TASK_FILE, UPLOAD_FILE, Outcome
from fruitflip_server.library.worker import carry_out
from fruitflip_server.store.interface import Store
from fruitflip_server.store.worker import run_job
from fruitflip_shared.protocol import library as wire
from fruitflip_shared.protocol.codec import read_server_message
from fruitflip_shared.protocol.deck_files import DeckPreview, DeckSource, SourceFile
from fruitflip_shared.record import pack
from fruitflip_shared.text.catalogue import use_language, window_language

WORDS = DeckSource((SourceFile("words.txt", b"un\tone\ndeux\ttwo\ntrois\tthree\n"),))


def carry_out_here(task, upload=b""):
    """Do a worker's task. Its outcome is packed and read again, as between processes."""
    with TemporaryDirectory() as scratch, ExitStack() as afterwards:
        afterwards.callback(use_language, window_language())  # A task chooses the language of its process.
        Path(scratch, TASK_FILE).write_bytes(pack(task))
        Path(scratch, UPLOAD_FILE).write_bytes(upload)
        return msgspec.msgpack.decode(pack(carry_out(Path(scratch))), type=Outcome)


def sheets_in(data):
    """Give a workbook's rows, by sheet. No cell may be a formula."""
    workbook = load_workbook(BytesIO(data))
    assert not [cell for sheet in workbook for row in sheet for cell in row if cell.data_type == "f"]
    return {sheet.title: list(sheet.values) for sheet in workbook}


class WorkersHere:
    """Stands in for the processes."""

    def prepare(self):
        pass

    async def run(self, task, upload=()):
        return carry_out_here(task, b"".join(upload))


class StoreHere(Store):
    """Does each job at once, on this thread."""

    is_durable = True

    def __init__(self, database):
        self.database = database

    def submit(self, job, answered):
        answered(job, self.database and run_job(self.database, job))


class Desk:
    """One server's library."""

    def __init__(self, database, **limits):
        self.store, self.open_reports, self.answers, self.numbers = StoreHere(database), set(), {}, count()
        self.requests = Requests(self.store, Limits(**limits), self.open_reports.__contains__)
        self.requests.workers = WorkersHere()
        self.service = LibraryService(self.requests, self.store, self._reply)

    def _reply(self, number, answer, expects_pieces):
        self.answers[number].put_nowait((read_server_message(pack(answer)), expects_pieces))

    def visit(self, host=b"teacher", address=None):
        return Visitor(self, host, address)


class Visitor:
    """One connection."""

    def __init__(self, desk, host, address):
        self.desk, self.host, self.address, self.number = desk, host, address, next(desk.numbers)
        self.may_send_pieces = False
        desk.answers[self.number] = asyncio.Queue()

    def send(self, request):
        self.desk.service.call(LibraryCall(self.number, self.address, self.host, request))

    async def answer(self):
        answer, self.may_send_pieces = await self.desk.answers[self.number].get()
        return answer

    async def ask(self, request):
        self.send(request)
        return await self.answer()

    async def refusal(self, request):
        """Give the code of a request's failure, or None if it worked."""
        return getattr(await self.ask(request), "code", None)

    async def upload(self, data):
        data = data if isinstance(data, bytes) else pack(data)
        assert await self.ask(wire.StartUpload(len(data))) == wire.UploadProgress(0)
        for at in range(0, len(data), wire.PIECE_BYTES):
            assert self.may_send_pieces
            progress = await self.ask(wire.UploadPiece(data[at : at + wire.PIECE_BYTES]))
        assert progress.received == len(data) and not self.may_send_pieces

    async def read(self, source=WORDS):
        await self.upload(source)
        return await self.ask(wire.ReadDeck())

    async def keep(self, source=WORDS, name="Words", **options):
        assert await self.read(source) == wire.Drafted()
        return (await self.ask(wire.KeepDeck(name, **options))).deck

    async def download(self, kind, item=None, link=""):
        pieces = [await self.ask(wire.AskFile(kind, item, link))]
        while pieces[-1].left:
            pieces.append(await self.ask(wire.AskPiece()))
        return SourceFile(pieces[0].name, b"".join(piece.data for piece in pieces))

    async def preview(self):
        return msgspec.msgpack.decode((await self.download(wire.FileKind.PREVIEW)).data, type=DeckPreview)

    async def deck_names(self):
        return [deck.name for deck in (await self.ask(wire.ListLibrary())).decks]
