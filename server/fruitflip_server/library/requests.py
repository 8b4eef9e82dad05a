"""Carrying out each request to a host's library. A request that cannot be carried out raises CodedError."""

import asyncio
import secrets
import time
from collections.abc import Callable, Sequence
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from fruitflip_assets import example_lists
from fruitflip_decks.boards import PairChooser
from fruitflip_decks.choices import shortened
from fruitflip_decks.coverage import plan_lessons
from fruitflip_decks.deck import DeckError
from fruitflip_decks.editing import edited
from fruitflip_decks.shared_deck import SharedDeck
from fruitflip_server.core import library_jobs as jobs
from fruitflip_server.core.effects import LibraryCall, StoreJob
from fruitflip_server.core.errors import RefusalError
from fruitflip_server.core.lesson.word_report import party_words
from fruitflip_server.core.limits import Limits, Rate
from fruitflip_server.core.practice_jobs import PRACTICE_CODE_LENGTH, AddPractice, EndPractice
from fruitflip_server.core.registry import code_from
from fruitflip_server.library import limits as allowed
from fruitflip_server.library.tasks import (
    Download,
    Draft,
    ReadUpload,
    Task,
    Unreadable,
    WriteDeck,
    WritePractice,
    WriteQrCode,
    WriteReport,
)
from fruitflip_server.library.transfers import Transfers, Upload
from fruitflip_server.library.workers import Workers
from fruitflip_server.store.interface import Store
from fruitflip_shared.errors import CodedError, ErrorCode, Problem
from fruitflip_shared.protocol import library as wire
from fruitflip_shared.protocol.deck_files import DeckEdits, DeckPreview, PreviewPicture, Reading
from fruitflip_shared.protocol.library import MAX_FAILURE_LETTERS, MAX_UPLOAD_BYTES, MEGABYTE, FileKind
from fruitflip_shared.record import pack
from fruitflip_shared.text.catalogue import answer_in, language, tr
from fruitflip_shared.text.languages import ENGLISH
from fruitflip_shared.text.printable import printable

STORE_SECONDS = 15

Kind = TypeVar("Kind")


class Requests:
    """The library's actions. Each takes a call and its connection's transfers, and gives the answer."""

    def __init__(self, store: Store, limits: Limits, is_open_report: Callable[[str], bool]) -> None:
        """Create the actions, with no worker process yet."""
        self.workers = Workers()  # Read and write files.
        self.allowances = allowed.Allowances()  # What each address has used.
        self._store = store  # Keeps the decks and the reports.
        self._limits = limits  # Says who may upload, and whose things never expire.
        self._is_open_report = is_open_report  # Tells whether a report's party is still open.

    async def answer(self, call: LibraryCall, own: Transfers) -> wire.LibraryAnswer:
        """Carry out a request that takes time."""
        self._charge(call, allowed.REQUESTS, 1)
        match call.request:
            case wire.StartUpload(size):
                return self._start_upload(call, own, size)
            case wire.ReadDeck():
                own.draft = await self._read(call, own)
            case wire.OpenDeck(deck):
                found = await self._read_item(call, deck, jobs.FoundDeck)
                own.draft = Draft(found.deck, Reading())
            case wire.KeepDeck() as request:
                return wire.DeckKept(await self._keep(call, own, request))
            case wire.AskFile() as request:
                own.download, own.downloaded = await self._file(call, own, request), 0
                self.allowances.spend(call.address, allowed.TRANSFERRED_BYTES, len(own.download.data))
                return own.next_piece()
            case _:
                return await self._list(call)
        self.allowances.spend(call.address, allowed.TRANSFERRED_BYTES, own.draft.deck.size)
        return wire.Drafted()

    def _charge(self, call: LibraryCall, rate: Rate, amount: float) -> None:
        """Charge the caller's address, or refuse if too little of its allowance is left."""
        if not self.allowances.take(call.address, rate, amount):
            raise RefusalError(ErrorCode.TOO_MANY_UPLOADS)

    def _check_may_upload(self, call: LibraryCall) -> None:
        """Refuse a host who may not bring decks here."""
        if not self._limits.may_upload(call.host):
            raise RefusalError(ErrorCode.NO_UPLOADS)

    def _keeper(self, call: LibraryCall) -> jobs.Keeper:
        """Describe the caller for the store."""
        return jobs.Keeper(call.host, expires=not self._limits.is_owner(call.host))

    async def _ask(self, job: StoreJob, kind: type[Kind]) -> Kind:
        """Have the store do a job, and give its answer if that is of the wanted kind."""
        try:
            answer = await asyncio.wait_for(self._store.ask(job), STORE_SECONDS)
        except TimeoutError:
            answer = None
        if isinstance(answer, Problem):
            raise CodedError(answer)
        if answer is None or not isinstance(answer, kind):
            raise RefusalError(ErrorCode.LIBRARY_FAILED if answer is None else ErrorCode.NO_SUCH_ITEM)
        return answer

    async def _read_item(self, call: LibraryCall, item: str | None, kind: type[Kind]) -> Kind:
        """Read one of the caller's own decks, reports or practice links."""
        self._charge(call, allowed.TRANSFERRED_BYTES, 1)
        return await self._ask(jobs.ReadItem(call.host, item or ""), kind)

    async def _work(
        self, call: LibraryCall, task: Task, kind: type[Kind], upload: Sequence[bytes] = ()
    ) -> Kind:
        """Have a worker do a task, and charge its time to the caller's address."""
        self._charge(call, allowed.READING_SECONDS, 1)
        started_at = time.monotonic()
        try:
            outcome = await self.workers.run(task, upload)
        finally:
            self.allowances.spend(call.address, allowed.READING_SECONDS, time.monotonic() - started_at)
        if isinstance(outcome, Unreadable):
            raise _bad_deck(outcome.reason)
        assert isinstance(outcome, kind)
        return outcome

    async def _list(self, call: LibraryCall) -> wire.Library:
        """List the caller's things, after any change that the request asks for."""
        if (change := self._change_for(call)) is not None:
            await self._ask(change, bool)
        may_upload = self._limits.may_upload(call.host)
        if may_upload:
            self.workers.prepare()
        library = await self._ask(jobs.ReadLibrary(self._keeper(call)), wire.Library)
        examples = tuple(path.stem for path in example_lists()) if may_upload else ()
        offers_practice = may_upload and self._offers_practice
        return replace(
            library, examples=examples, is_durable=self._store.is_durable, offers_practice=offers_practice
        )

    @property
    def _offers_practice(self) -> bool:
        """Whether a practice link would last. On a window's server it would end when the lid is closed."""
        return self._store.is_durable and not self._limits.is_personal

    def _change_for(self, call: LibraryCall) -> StoreJob | None:
        """Give the job that deletes an item, or opens or closes a practice link."""
        match call.request:
            case wire.DeleteItem(item) if self._is_open_report(item):
                raise RefusalError(ErrorCode.REPORT_IN_USE)
            case wire.DeleteItem(item):
                return jobs.RemoveItem(call.host, item)
            case wire.OpenPractice() | wire.ClosePractice() if not self._offers_practice:
                raise RefusalError(ErrorCode.NO_PRACTICE)
            case wire.OpenPractice(deck):
                self._check_may_upload(call)
                self._charge(call, allowed.STORED_BYTES, allowed.LEAST_STORED_BYTES)
                return AddPractice(
                    self._keeper(call), deck, code_from(secrets.token_bytes(PRACTICE_CODE_LENGTH))
                )
            case wire.ClosePractice(practice):
                return EndPractice(call.host, practice)
        return None

    def _start_upload(self, call: LibraryCall, own: Transfers, size: int) -> wire.UploadProgress:
        """Accept an upload, or refuse it before any of it has been sent."""
        own.upload = None
        self._check_may_upload(call)
        if size > MAX_UPLOAD_BYTES:
            raise RefusalError(ErrorCode.UPLOAD_TOO_LARGE, MAX_UPLOAD_BYTES // MEGABYTE)
        self._charge(call, allowed.TRANSFERRED_BYTES, size)
        own.upload = Upload(size)
        self.workers.prepare()
        return wire.UploadProgress(0)

    async def _read(self, call: LibraryCall, own: Transfers) -> Draft:
        """Read the upload into a deck."""
        pieces, own.upload, own.draft = own.whole_upload().pieces, None, None
        draft = await self._work(call, ReadUpload(), Draft, pieces)
        if draft.deck.size > allowed.MAX_DECK_MEGABYTES * MEGABYTE:
            raise RefusalError(ErrorCode.DECK_TOO_LARGE, allowed.MAX_DECK_MEGABYTES)
        return draft

    async def _keep(self, call: LibraryCall, own: Transfers, request: wire.KeepDeck) -> str:
        """Store the draft, with any edits that have been uploaded, and give the deck's id."""
        self._check_may_upload(call)
        deck = await _edited_draft(own, call.language)
        self._charge(call, allowed.STORED_BYTES, max(deck.size, allowed.LEAST_STORED_BYTES))
        name = printable(" ".join(request.name.split())).strip()
        return await self._ask(
            jobs.SaveDeck(self._keeper(call), name, deck, request.is_listed, request.replaces), str
        )

    async def _file(self, call: LibraryCall, own: Transfers, request: wire.AskFile) -> Download:
        """Make a file to download."""
        if request.kind is FileKind.PREVIEW:
            self._charge(call, allowed.TRANSFERRED_BYTES, 1)
            return Download("", _preview_of(own.present_draft()))
        if request.kind is FileKind.QR_CODE:
            return await self._work(call, WriteQrCode(request.link), Download)
        if request.kind is FileKind.DECK:
            deck = await self._read_item(call, request.item, jobs.FoundDeck)
            return await self._work(call, WriteDeck(*deck), Download)
        if request.kind is FileKind.PLAN:
            return Download(
                "", await asyncio.to_thread(_plan_of, await _edited_draft(own, call.language), request.cards)
            )
        return await self._report(call, request)

    async def _report(self, call: LibraryCall, request: wire.AskFile) -> Download:
        """Make a file of the report of a party, or of a practice link."""
        found = await self._read_item(call, request.item, object)
        match found, request.kind:
            case jobs.FoundReport(report), FileKind.WORDS:
                return Download("", pack(party_words(report)))
            case jobs.FoundReport(report, ended_at), _:
                task: Task = WriteReport(report, ended_at, request.kind is FileKind.STANDINGS, call.language)
            case jobs.FoundPractice(_, words), FileKind.WORDS:
                return Download("", pack(words))
            case jobs.FoundPractice(code, words), FileKind.REPORT:
                task = WritePractice(code, words, call.language)
            case _:
                raise RefusalError(ErrorCode.NO_SUCH_ITEM)
        return await self._work(call, task, Download)


async def _edited_draft(own: Transfers, language_code: str) -> SharedDeck:
    """Give a connection's draft, with any edits that have been uploaded. That uses the upload up."""
    upload, own.upload = own.upload and own.whole_upload(), None
    deck = own.present_draft().deck
    return deck if upload is None else await asyncio.to_thread(_with_edits, deck, upload, language_code)


def _plan_of(deck: SharedDeck, cards: int) -> bytes:
    """Pack the ways to play every pair of a deck."""
    return pack(
        plan_lessons(PairChooser((pair.front, pair.back) for pair in deck.pairs), len(deck.pairs), cards)
    )


def _bad_deck(reason: str) -> RefusalError:
    """Make the refusal of a deck, from the reader's own sentences."""
    return RefusalError(ErrorCode.BAD_DECK, shortened(reason, MAX_FAILURE_LETTERS))


def _with_edits(deck: SharedDeck, upload: Upload, language_code: str) -> SharedDeck:
    """Correct a deck by an upload that should hold DeckEdits. A refusal is worded in a language."""
    answer_in(language(language_code or ENGLISH))
    if upload.size > allowed.MAX_EDITS_BYTES:
        raise RefusalError(ErrorCode.UPLOAD_TOO_LARGE, allowed.MAX_EDITS_BYTES // MEGABYTE)
    try:
        return edited(deck, msgspec.msgpack.decode(b"".join(upload.pieces), type=DeckEdits))
    except DeckError as error:
        raise _bad_deck(str(error)) from None
    except (ValueError, RecursionError):
        raise _bad_deck(tr("list.not-an-upload")) from None


def _preview_of(draft: Draft) -> bytes:
    """Pack a draft as its host is to see it."""
    pictures = tuple(PreviewPicture(*picture) for picture in draft.deck.pictures.items())
    return pack(DeckPreview(draft.deck.pairs, pictures, draft.reading))
