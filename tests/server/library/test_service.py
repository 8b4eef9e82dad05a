"""Uploading, keeping, downloading and deleting, and every limit on them."""

import asyncio
import time
from contextlib import closing

import pytest

from fruitflip_server.core.library_jobs import Keeper, SaveReport
from fruitflip_server.core.limits import Owner, Rate
from fruitflip_server.library import limits, service
from fruitflip_server.store.database import Database
from fruitflip_server.store.memory import MemoryStore
from fruitflip_shared.protocol import library as wire
from fruitflip_shared.protocol.deck_files import DeckEdits, DeckSource, PairEdit, SourceFile
from fruitflip_shared.protocol.library import MAX_UPLOAD_BYTES, PIECE_BYTES, FileKind
from fruitflip_shared.record import pack
from fruitflip_shared.system.child_process import NO_DATABASE
from tests.server.library.desk import WORDS, Desk, sheets_in
from tests.server.library.reports import REPORT_ID, report

SCHOOL, HOME = "203.0.113.7", "203.0.113.8"
LARGEST = wire.StartUpload(MAX_UPLOAD_BYTES)


@pytest.fixture
def database():
    with closing(Database(NO_DATABASE)) as opened:
        yield opened


@pytest.fixture
def desk(database):
    return Desk(database)


@pytest.fixture
def teacher(desk):
    return desk.visit()


def texts(preview):
    return [(pair.front.text, pair.back.text) for pair in preview.pairs]


async def store_report(store, name="Ann"):
    assert await store.ask(SaveReport(Keeper(b"teacher", True), REPORT_ID, report(name)))


async def test_a_list_is_previewed_corrected_kept_and_opened_again_on_another_device(desk, teacher):
    await teacher.read()
    assert texts(await teacher.preview()) == [("un", "one"), ("deux", "two"), ("trois", "three")]
    await teacher.upload(
        DeckEdits((PairEdit(0, None), PairEdit(1, ("deux", " 2 ")), PairEdit(9, ("six", "6"))))
    )
    deck = (await teacher.ask(wire.KeepDeck(" French\n\t1 "))).deck
    phone = desk.visit()
    assert (await phone.ask(wire.ListLibrary())).decks == (wire.KeptDeck(deck, "French 1", 3),)
    await phone.ask(wire.OpenDeck(deck))
    assert texts(await phone.preview()) == [("deux", "2"), ("trois", "three"), ("six", "6")]
    assert (await phone.ask(wire.DeleteItem(deck))).decks == ()


async def test_a_long_list_goes_up_and_comes_down_in_pieces(teacher):
    pairs = [(f"question {number} " + "x" * 30, f"answer {number}") for number in range(2000)]
    await teacher.read(DeckSource((SourceFile("long.txt", "\n".join(map("\t".join, pairs)).encode()),)))
    assert texts(await teacher.preview()) == pairs
    assert await teacher.refusal(wire.AskPiece()) == "no-draft"


async def test_every_example_that_is_offered_can_be_read(teacher):
    examples = (await teacher.ask(wire.ListLibrary())).examples
    assert {await teacher.read(DeckSource((), name)) for name in examples} == {wire.Drafted()}
    assert (await teacher.read(DeckSource((), "../../README"))).code == "bad-deck"


@pytest.mark.parametrize(
    "edits",
    [
        b"junk",
        DeckEdits((PairEdit(0, ("", "one")),)),
        DeckEdits(tuple(PairEdit(at, None) for at in range(3))),
    ],
)
async def test_bad_edits_store_nothing_and_leave_the_draft_to_try_again(teacher, edits):
    await teacher.read()
    await teacher.upload(edits)
    assert await teacher.refusal(wire.KeepDeck("Words")) == "bad-deck" and not await teacher.deck_names()
    assert await teacher.refusal(wire.KeepDeck("Words")) is None


async def test_a_request_that_is_out_of_turn_is_refused_and_so_is_a_piece_of_the_wrong_length(teacher):
    early = (wire.UploadPiece(b"x"), wire.ReadDeck(), wire.KeepDeck(""), wire.AskFile(FileKind.PREVIEW))
    assert {await teacher.refusal(request) for request in early} == {"no-draft"}
    await teacher.ask(wire.StartUpload(2 * PIECE_BYTES))
    assert (
        await teacher.refusal(wire.ReadDeck()) == await teacher.refusal(wire.UploadPiece(b"x")) == "no-draft"
    )
    assert not teacher.may_send_pieces and not teacher.desk.service.transfers[teacher.number].held_bytes


async def test_a_stranger_who_knows_the_ids_can_list_open_download_replace_and_delete_nothing(desk, teacher):
    deck, stranger = await teacher.keep(), desk.visit(b"stranger")
    await store_report(desk.store)
    before, library = await teacher.ask(wire.ListLibrary()), await stranger.ask(wire.ListLibrary())
    assert library.decks == library.report_pages == ()
    for item in (deck, REPORT_ID):
        files = [wire.AskFile(kind, item) for kind in (FileKind.DECK, FileKind.REPORT, FileKind.STANDINGS)]
        for request in (wire.OpenDeck(item), wire.DeleteItem(item), *files):
            assert await stranger.refusal(request) == "no-such-item"
    assert await stranger.keep(replaces=deck) != deck
    after = await teacher.ask(wire.ListLibrary())
    assert (after.decks, after.report_pages) == (before.decks, before.report_pages) and len(after.decks) == 1


async def test_a_report_comes_with_both_names_and_no_formula_and_is_deleted_only_after_its_party(
    desk, teacher
):
    await store_report(desk.store, "=Ann()")
    sheets = sheets_in((await teacher.download(FileKind.REPORT, REPORT_ID)).data)
    assert sheets["Standings"][1] == (1, "=Ann()", 2, 1, 0, 0, "Brave Otter")
    assert sheets["Matches"][2][:6] == ("Bo", "Calm Heron", 1, "Brave Otter", "lost", "time up")
    assert sheets["Pairs"][1] == ("=1+1", "2", 1, 2)
    standings = await teacher.download(FileKind.STANDINGS, REPORT_ID)
    assert (
        standings.name.endswith("-CLASS.csv") and b"""1,"'=Ann()",2,1,0,0,"Brave Otter\"""" in standings.data
    )
    assert await teacher.refusal(wire.AskFile(FileKind.DECK, REPORT_ID)) == "no-such-item"
    desk.open_reports.add(REPORT_ID)
    assert await teacher.refusal(wire.DeleteItem(REPORT_ID)) == "report-in-use"
    desk.open_reports.clear()
    assert (await teacher.ask(wire.DeleteItem(REPORT_ID))).report_pages == ()


@pytest.mark.parametrize("link", ["", "http://school/host#secret", "😀" * wire.MAX_LINK_LETTERS], ids=len)
async def test_any_link_has_a_qr_code(teacher, link):
    assert (await teacher.download(FileKind.QR_CODE, link=link)).data.startswith(b"\x89PNG")


async def test_with_uploads_off_no_deck_is_taken_or_offered_but_reports_can_be_had(database):
    teacher = Desk(database, allows_uploads=False).visit()
    await store_report(teacher.desk.store)
    assert (
        await teacher.refusal(wire.StartUpload(10))
        == await teacher.refusal(wire.KeepDeck(""))
        == "no-uploads"
    )
    library = await teacher.ask(wire.ListLibrary())
    assert library.report_pages and not library.examples and not teacher.may_send_pieces


async def test_on_a_windows_server_only_its_owner_uploads_and_nothing_of_theirs_expires(database):
    desk = Desk(database, is_personal=True, owner=Owner(b"teacher", b"link"))
    owner, guest = desk.visit(), desk.visit(b"guest")
    assert await owner.keep() and await guest.refusal(wire.StartUpload(10)) == "no-uploads"
    assert (await owner.ask(wire.ListLibrary())).expires_at is None


async def test_too_large_an_upload_is_refused_before_any_of_it_is_sent(teacher):
    assert await teacher.refusal(wire.StartUpload(MAX_UPLOAD_BYTES + 1)) == "upload-too-large"
    assert not teacher.may_send_pieces and await teacher.refusal(LARGEST) is None


async def test_too_large_a_deck_or_too_many_edits_are_refused(teacher, monkeypatch):
    await teacher.read()
    await teacher.upload(bytes(limits.MAX_EDITS_BYTES + 1))
    assert await teacher.refusal(wire.KeepDeck("Words")) == "upload-too-large"
    monkeypatch.setattr(limits, "MAX_DECK_MEGABYTES", 0)
    assert (await teacher.read()).code == "deck-too-large"
    assert await teacher.refusal(wire.KeepDeck("Words")) == "no-draft"


@pytest.mark.parametrize(
    ("allowance", "burst"),
    [("REQUESTS", 3), ("TRANSFERRED_BYTES", 100), ("READING_SECONDS", 1), ("STORED_BYTES", 30_000)],
)
async def test_an_address_that_has_used_an_allowance_is_refused_and_no_other_is(
    desk, monkeypatch, allowance, burst
):
    monkeypatch.setattr(limits, allowance, Rate(1e-6, burst))

    async def failures(visitor):
        size = len(data := pack(WORDS))
        steps = (wire.StartUpload(size), wire.UploadPiece(data), wire.ReadDeck(), wire.KeepDeck("Words"))
        return [code for step in steps if (code := await visitor.refusal(step))]

    assert not await failures(desk.visit(b"one", SCHOOL))
    assert (await failures(desk.visit(b"two", SCHOOL)))[0] == "too-many-uploads"
    for address in (HOME, None, None):
        assert not await failures(desk.visit(b"three", address))


async def test_the_memory_for_an_address_and_for_everyone_is_limited_and_freed_on_closing(desk):
    first = desk.visit(address=SCHOOL)
    assert await first.refusal(LARGEST) is None and await first.refusal(LARGEST) is None
    assert await desk.visit(address=SCHOOL).refusal(LARGEST) == "too-many-uploads"
    others = [await desk.visit(address=f"203.0.113.{last}").refusal(LARGEST) for last in range(10, 14)]
    assert others == [None, None, None, "too-many-uploads"]
    desk.service.forget(first.number)
    assert await desk.visit(address=SCHOOL).refusal(LARGEST) is None


async def test_an_upload_that_is_announced_and_not_sent_holds_its_memory_for_only_a_minute(desk):
    idle, steady, thinking = desk.visit(), desk.visit(), desk.visit()
    await thinking.read()
    for visitor in (idle, steady):
        await visitor.ask(LARGEST)
    for _ in range(100):
        await steady.ask(wire.UploadPiece(bytes(PIECE_BYTES)))
    desk.service.free_unused(time.monotonic() + limits.UPLOAD_SECONDS + 1)
    assert desk.service.transfers.keys() == {steady.number, thinking.number}
    desk.service.free_unused(time.monotonic() + limits.IDLE_SECONDS + 1)
    assert not desk.service.transfers


async def test_a_connection_has_one_request_at_a_time_and_the_server_only_so_many(desk, monkeypatch):
    monkeypatch.setattr(service, "MAX_BUSY_CONNECTIONS", 2)
    first, second, third = desk.visit(), desk.visit(), desk.visit()
    for visitor in (first, first, second, third):
        visitor.send(wire.ListLibrary())
    assert (await first.answer()).code == (await third.answer()).code == "too-many-uploads"
    assert (await first.answer()).is_durable and (await second.answer()).is_durable


async def test_a_request_whose_connection_closes_is_finished_and_leaves_nothing_behind(desk, teacher):
    await teacher.read()
    teacher.send(wire.KeepDeck("Words"))
    desk.service.forget(teacher.number)
    await desk.service.transfers[teacher.number].task
    assert not desk.service.transfers and await desk.visit().deck_names() == ["Words"]


async def test_a_store_that_fails_is_named_and_the_draft_is_kept(desk, teacher, database):
    await teacher.read()
    desk.store.database = None
    assert await teacher.refusal(wire.KeepDeck("Words")) == "library-failed"
    desk.store.database = database
    assert await teacher.refusal(wire.KeepDeck("Words")) is None


async def test_a_server_with_no_database_keeps_reports_in_memory_and_can_forget_a_name_in_them():
    store = MemoryStore()
    assert await store.forget_in_reports("Ann", set()) == 0
    await asyncio.gather(store_report(store), store_report(store))
    assert await store.names_by_match("Ann") == {"ab": {"Ann", "Brave Otter"}}
    assert await store.forget_in_reports("Ann", set()) == 1
    assert (await store.delete_libraries({b"teacher"})).reports == 1
