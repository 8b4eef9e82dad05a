"""Practice links: the real core, library and store, with no sockets."""

import asyncio

import msgspec
import pytest
from sqlalchemy import select

from fruitflip_server.core.library_jobs import DestroyDeck
from fruitflip_server.store import practices as stored_practices
from fruitflip_server.store.expiry import KEPT_DAYS
from fruitflip_server.store.live import read_recovered
from fruitflip_server.store.schema import decks, practice_pupils, practices
from fruitflip_server.store.worker import run_job
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol import library as wire
from fruitflip_shared.protocol.client_messages import Join, Watch
from fruitflip_shared.protocol.lesson_files import DeckPart, LessonPlan, WordReport
from tests.server.duels import arrive
from tests.server.lessons import answer, check_of, number_on
from tests.server.library.desk import Desk, sheets_in
from tests.server.library.test_store import days_pass, ids_in, library, save
from tests.server.parties import restart
from tests.server.test_forgetting import NAME, everything_in, forget, sqlite_only
from tests.simulator.decks import photos, words
from tests.simulator.world import World, bots_of

DUEL = MatchOptions("fruit")


def ask(database, request, host=b"teacher", **limits):
    async def converse():
        return await Desk(database, **limits).visit(host).ask(request)

    return asyncio.run(converse())


def open_link(database, pairs=10):
    [link] = ask(database, wire.OpenPractice(save(database, words(pairs)))).practices
    return link


def visit(world, link, name=NAME):
    [pupil] = arrive(world, Join(code=link.code), name=name, bots=bots_of("perfect"))
    return pupil


def board_of(pupil):
    return [number_on(pair.front) for pair in pupil.session.state.match.started.pairs]


def grid(database, link):
    data = ask(database, wire.AskFile(wire.FileKind.WORDS, link.practice)).data
    return [(row.name, row.known, row.asked) for row in msgspec.msgpack.decode(data, type=WordReport).pupils]


def has_answers(database):
    with database.transaction() as connection:
        visits = [stored.record.visit for stored in read_recovered(connection)]
        rows = connection.execute(select(practice_pupils)).all()
    return bool(rows) or any(each.pupil.marks or each.pupil.answers for each in visits)


def test_a_visit_survives_a_restart_and_the_next_has_the_wrong_words_and_then_the_new(database):
    world, link = World(database=database), open_link(database)
    pupil = visit(world, link)
    assert board_of(pupil) == list(range(6)) and pupil.session.state.room.practice_link == link.code
    answer(pupil, {1, 4}, most=2)
    question = check_of(pupil).question
    restart(world)
    pupil.do("ask", Join(code=link.code.lower()))
    world.run(0.2)
    assert check_of(pupil).question == question
    answer(pupil, {1, 4})
    world.run(0.1)
    assert grid(database, link) == [(NAME, 4, 6)] and library(database).practices[0].pupils == 1
    pupil.quit()
    [again] = arrive(world, Join(code=link.code), name=NAME, secret=pupil.identity.secret)
    assert board_of(again) == [1, 4, 6, 7, 8, 9] and board_of(visit(world, link, "Bo")) == list(range(6))
    sheets = sheets_in(ask(database, wire.AskFile(wire.FileKind.REPORT, link.practice)).data)
    assert [row[0] for row in sheets["Teach again"][1:]] == ["un 1", "un 4"]


@sqlite_only
@pytest.mark.parametrize(("pairs", "dealt"), [(4, 4), (5, 4), (6, 6)])
def test_a_link_with_few_pairs_has_a_board_that_they_fill(database, pairs, dealt):
    world, link = World(database=database), open_link(database, pairs)
    pupil = visit(world, link)
    assert board_of(pupil) == list(range(dealt)) and world.runner.match.settings.cards == 2 * dealt
    answer(pupil)
    pupil.do("ask", Join(code=link.code))
    world.until(lambda: not check_of(pupil))
    world.run(0.2)
    assert len(board_of(pupil)) == dealt and pairs - 1 in board_of(pupil)


@sqlite_only
def test_marks_that_the_store_has_missed_are_kept_for_the_next_visit_and_stored_later(database):
    world, link = World(database=database), open_link(database)
    pupil = visit(world, link)
    world.until(lambda: check_of(pupil))
    world.store_fails_until = float("inf")
    answer(pupil, {5})
    world.store_fails_until = 0
    pupil.do("ask", Join(code=link.code))
    world.until(lambda: not check_of(pupil))
    world.run(0.2)
    assert board_of(pupil)[:5] == [5, 6, 7, 8, 9]
    world.until(lambda: check_of(pupil))
    assert grid(database, link) == [(NAME, 5, 6)]


@sqlite_only
@pytest.mark.parametrize("how", ["closed", "deleted", "deck destroyed", "forgotten"])
def test_a_visit_ends_with_its_link_and_only_closing_keeps_the_answers(database, how):
    world, link = World(database=database), open_link(database)
    pupil = visit(world, link)
    answer(pupil, most=2)
    world.run(0.3)
    assert has_answers(database)
    if how == "forgotten":
        assert forget(world).is_done and NAME.lower() not in everything_in(database)
    else:
        request = (wire.ClosePractice if how == "closed" else wire.DeleteItem)(link.practice)
        run_job(database, DestroyDeck(link.deck)) if how == "deck destroyed" else ask(database, request)
        world.until(lambda: not pupil.session.state.room, seconds=6)
        refusal = visit(world, link, "Bo").session.refusal
        assert refusal.code == ("practice-closed" if how == "closed" else "no-such-room")
    assert has_answers(database) == (how == "closed")


def test_a_full_link_lets_in_only_its_own_pupils_and_an_unused_link_expires(database, monkeypatch):
    monkeypatch.setattr(stored_practices, "MAX_PUPILS", 1)
    world, link = World(database=database), open_link(database)
    [known] = answer(pupil := visit(world, link), most=1)
    assert ask(database, wire.DeleteItem(link.deck)).practices[0].is_open
    days_pass(database, 2)
    assert visit(world, link, "Bo").session.refusal.code == "practice-full"
    pupil.quit()
    [again] = arrive(world, Join(code=link.code), secret=pupil.identity.secret)
    assert board_of(again) == [word for word in range(7) if word != known]
    again.quit()
    world.run(1)
    days_pass(database, KEPT_DAYS)
    assert not (ids_in(database, practices) or ids_in(database, decks) or has_answers(database))


@sqlite_only
def test_nobody_can_take_a_links_code_or_watch_a_visit(database):
    world, link = World(database=database), open_link(database)
    [first] = arrive(world, Join(DUEL, link.code))
    assert first.session.state.room.practice_link == link.code
    [fan] = arrive(world, Watch(first.session.state.room.code))
    assert fan.session.refusal.code == "no-such-room"
    world.store_fails_until = world.now + 0.2
    arrive(world, Join(DUEL, link.code))
    assert visit(world, link).session.state.room.practice_link == link.code
    ann, bo = arrive(world, Join(DUEL, "BIRTHDAY"), Join(code="BIRTHDAY"))
    assert ann.session.state.room.code == bo.session.state.room.code == "BIRTHDAY"


@sqlite_only
def test_a_link_is_only_for_its_host_for_a_deck_with_questions_and_on_a_lasting_server(database, monkeypatch):
    link = open_link(database)
    assert ask(database, wire.OpenPractice(link.deck)).practices == (link,)
    requests = [
        wire.OpenPractice(link.deck),
        wire.ClosePractice(link.practice),
        wire.DeleteItem(link.practice),
    ]
    for request in (*requests, wire.AskFile(wire.FileKind.WORDS, link.practice)):
        assert ask(database, request, b"stranger").code == "no-such-item"
    assert ask(database, wire.OpenPractice(save(database, photos()))).code == "nothing-to-ask"
    assert ask(database, wire.OpenPractice(link.deck), is_personal=True).code == "no-practice"
    for world in (World(), World(database=database, is_personal=True)):
        assert visit(world, link).session.refusal.code == "no-such-room"
    monkeypatch.setattr("tests.server.library.desk.StoreHere.is_durable", False)
    assert ask(database, wire.OpenPractice(link.deck)).code == "no-practice"
    assert not ask(database, wire.ListLibrary()).offers_practice


@sqlite_only
async def test_a_draft_has_a_plan(database):
    visitor = Desk(database).visit()
    await visitor.read()
    data = (await visitor.download(wire.FileKind.PLAN)).data
    assert msgspec.msgpack.decode(data, type=LessonPlan) == LessonPlan((DeckPart(0, 3, 1),), None)
