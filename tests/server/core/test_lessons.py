"""A party with a deck: its coverage, its study, its checks, its recap and its report."""

import asyncio

import msgspec
import pytest
from sqlalchemy import select

from fruitflip_decks.shared_deck import SharedDeck
from fruitflip_server.core.lesson.word_report import party_words
from fruitflip_server.core.library_jobs import RemoveItem
from fruitflip_server.core.limits import PARTY_UPDATES
from fruitflip_server.core.report_records import StoredReport
from fruitflip_server.store.live import read_recovered
from fruitflip_server.store.schema import reports
from fruitflip_server.store.worker import run_job
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol import auth
from fruitflip_shared.protocol import party_commands as commands
from fruitflip_shared.protocol.client_messages import Join, StandIn, StartRound
from fruitflip_shared.protocol.deck_messages import AskPicture, CardPair, CardSide, Picture, pictures_in
from fruitflip_shared.protocol.features import LESSONS, supported
from fruitflip_shared.protocol.lesson_files import Mark, WordReport
from fruitflip_shared.protocol.lessons import AnswerQuestion, cards_in
from fruitflip_shared.protocol.library import FileKind
from fruitflip_shared.protocol.listings import PartyAction, PartyState
from tests.server.duels import arrive
from tests.server.lessons import answer, check_of, number_on
from tests.server.library.desk import Desk, sheets_in
from tests.server.parties import command, enter, hosted, party_of, restart
from tests.server.test_forgetting import forget, sqlite_only
from tests.simulator import world as simulator
from tests.simulator.decks import photos, words
from tests.simulator.world import World, bots_of

TABLE, RACE = MatchOptions("table", 2, 60, 20), MatchOptions("memory", 2, cards=12)


def lesson(pupils=2, options=TABLE, database=None, deck=None):
    world = World(database=database)
    return hosted(pupils, 3, options, world, deck=world.upload(deck or words(25)))


def play_round(host):
    """Start a round, end it early, and give the numbers of its words. Every table must have the same."""
    world, number = host.world, party_of(host).round + 1
    command(host, StartRound(number))
    [pairs] = {runner.deck.pairs for runner in world.live_runners()}
    world.until(lambda: world.match.played)
    command(host, commands.EndRound(number))
    world.until(lambda: not party_of(host).match_rooms)
    return [number_on(pair.back) for pair in pairs]


def studied(client):
    return [number_on(pair.back) for pair in party_of(client).lesson.study]


def the_party(world):
    [party] = world.server.registry.parties.values()
    return party


def test_a_whole_lesson_asks_everyone_every_word_and_repeats_the_least_known():
    world, host, ann, bo, cy = lesson(3)
    assert (party_of(host).lesson.pairs, party_of(host).lesson.rounds_needed) == (25, 3)
    unknown, boards = {ann: {3, 14}, bo: {14}, cy: range(5, 25)}, []
    for number in (1, 2, 3):
        command(host, commands.StudyRound(number))
        shown = studied(host)
        assert studied(ann) == shown and not check_of(ann)
        boards.append(play_round(host))
        rows = party_of(host).rows
        for done, pupil in enumerate(unknown):
            state = party_of(host).lesson
            assert (state.checked, state.done, state.recap) == (3, done, ())
            assert set(answer(pupil, unknown[pupil])) == set(shown) == set(boards[-1])
            world.run(0.1)
        assert party_of(host).rows == rows and party_of(host).lesson.rounds_needed == 3
        recap = [number_on(pair.front) for pair in party_of(host).lesson.recap]
        assert len(recap) == 4 and (number == 1 or recap[0] == 14)
    assert boards[:2] == [list(range(10)), list(range(10, 20))] and {14, *range(20, 25)} < set(boards[2])
    assert not set(boards[2]) & {0, 1, 2, 4}
    report = party_words(world.reports[party_of(host).report])
    assert [(row.known, row.asked) for row in report.pupils] == [(23, 25), (24, 25), (5, 25)]
    assert report.teach_again[0].front == "un 14" and report.need_help == report.pupils[2:]
    assert not any(state.check for state in host.heard_of(PartyState))
    assert not any(state.lesson.recap for state in ann.heard_of(PartyState))


@pytest.mark.parametrize("has_opponent", [True, False])
def test_the_winner_of_a_race_is_asked_early_and_keeps_the_win_and_the_slowest_is_asked_too(has_opponent):
    world, host = lesson(0, RACE)
    fast = world.add("Fast", enter(host), bots=bots_of("perfect"))
    slow = world.add("Slow", enter(host)) if has_opponent else None
    world.run(0.2)
    command(host, StartRound(1))
    world.until(lambda: world.match.decided is not None)
    least, most = (3.5, 5) if slow else (5.5, 7)  # A beaten bot stops, and a result is shown for 6 s.
    assert least < world.until(lambda: check_of(fast)) < most and len(answer(fast)) == 6
    if slow:
        command(slow, AnswerQuestion(100, 0))
        assert world.runner.is_live and not check_of(slow)
        command(host, commands.EndRound(1))
        assert len(answer(slow)) == 6
    world.until(lambda: not party_of(host).match_rooms and party_of(host).lesson.has_answers)
    assert [row.player.name for row in party_of(host).rows if row.wins] == ["Fast"]
    assert not party_of(host).lesson.recap


def test_older_clients_and_bots_are_not_waited_for(monkeypatch):
    world, host, ann = lesson(1)
    with monkeypatch.context() as patch:
        patch.setattr(auth, "supported", lambda: tuple(set(supported()) - {LESSONS}))
        old = world.add("Old", enter(host))
        world.until(lambda: party_of(old))
    monkeypatch.setattr(simulator, "Identity", lambda *given, password: auth.Identity(*given, is_bot=True))
    bot = world.add("Bot", enter(host))
    world.until(lambda: party_of(bot))
    play_round(host)
    answer(ann, {1})
    world.until(lambda: party_of(host).lesson.recap)
    assert party_of(host).lesson.checked == 1 and not check_of(old) and not check_of(bot)
    world.until(lambda: not world.server.persistence.reports.unanswered)
    report = party_words(world.reports[party_of(host).report])
    assert [(row.name, row.asked) for row in report.pupils] == [("Old", 0), ("Pupil 1", 10)]


def test_a_replayed_round_has_the_same_pairs_and_the_host_can_add_rounds():
    _, host, ann, _ = lesson()
    first = play_round(host)
    command(host, commands.StudyRound(2), commands.ReplayRound(1))
    assert not studied(ann) and not check_of(ann) and party_of(host).lesson.rounds_needed == 3
    assert play_round(host) == first and check_of(ann).done == 0
    command(host, commands.StudyRound(2), commands.SetRounds(1))
    assert party_of(ann).is_over and not studied(ann)
    command(host, commands.SetRounds(4))
    assert party_of(ann).rounds == 4 and PartyAction.START_ROUND in party_of(host).actions


@pytest.mark.parametrize("is_own", [True, False])
def test_a_changed_deck_ends_the_study_and_the_check_of_pairs_that_it_lacks(is_own):
    world, host, ann, _ = hosted(2, 3, TABLE)

    def use(first):
        deck = SharedDeck(words(first + 25).pairs[first:], {})
        host.do("use_deck", world.upload(deck)) if is_own else world.set_deck(deck)
        world.run(0.6)

    use(0)
    command(host, commands.StudyRound(1))
    use(30)
    assert not studied(ann) and play_round(host) == list(range(30, 40))
    answer(ann, range(99), most=2)
    use(29)
    assert check_of(ann).question and party_of(host).lesson.rounds_needed == 3
    use(60)
    assert not check_of(ann) and not party_of(host).lesson.recap
    command(host, commands.ReplayRound(1), commands.StudyRound(1))
    assert studied(ann) == list(range(60, 70)) == play_round(host)


def test_a_study_ends_a_warm_up_and_only_the_lessons_pictures_are_given():
    shared = photos(25)
    pairs = tuple(CardPair(pair.front, CardSide(f"one {n}")) for n, pair in enumerate(shared.pairs))
    _, host, ann, _ = lesson(deck=SharedDeck(pairs, shared.pictures))

    def given(client):
        command(client, *map(AskPicture, shared.pictures))
        return {sent.picture for sent in client.heard_of(Picture)[-25:] if sent.data}

    command(ann, StandIn("easy"))
    command(host, commands.StudyRound(1))
    allowed = set(pictures_in((*pairs[:10], *party_of(ann).sample)))
    assert not party_of(ann).in_room and given(ann) == given(host) == allowed
    play_round(host)
    assert {card.picture for card in cards_in(None, check_of(ann))} - {None} < given(ann) == allowed
    assert b".jpg" not in b"".join(ann.heard)


def test_the_last_answers_reach_the_report_when_a_deserted_party_closes():
    world = World()
    world.set_deck(words(25))
    [host] = arrive(world, Join(TABLE, "PARTY", rounds=2))
    play_round(host)
    answer(host, most=2)
    for _ in range(2 * PARTY_UPDATES.burst):  # So that the party's next change has to wait.
        the_party(world).resend()
        world.tick()
    answer(host, most=1)
    host.quit()
    world.run(0.2)
    [report] = world.reports.values()
    assert party_words(report).pupils[0].asked == 3


@sqlite_only
def test_a_study_and_a_check_survive_restarts_and_the_report_has_only_what_was_asked(database):
    world, host, ann, bo = lesson(database=database)
    command(host, commands.StudyRound(1))
    restart(world)
    assert studied(ann) == list(range(10)) == play_round(host)
    asked = answer(ann, range(10), most=3)
    question = check_of(ann).question
    restart(world)
    assert check_of(ann).question == question
    asked += answer(ann, most=1)
    command(host, commands.EndCheck(1))
    assert not check_of(bo) and {number_on(pair.front) for pair in party_of(host).lesson.recap} == {
        *asked[:3]
    }

    async def download(kind):
        visitor = Desk(database).visit(the_party(world).owner)
        return (await visitor.download(kind, party_of(host).report)).data

    report = msgspec.msgpack.decode(asyncio.run(download(FileKind.WORDS)), type=WordReport)
    sheets = sheets_in(asyncio.run(download(FileKind.REPORT)))
    assert set(report.pupils[1].marks) == {Mark.NOT_ASKED} and len(report.words) == 25
    header, first, second = sheets["Who knows what"]
    marks = dict.fromkeys(asked[:3], "not known") | {asked[3]: "known"}
    assert header[3] == "un 0 = one 0" and second == ("Pupil 2", 0, 0, *["not asked"] * 25)
    assert first == ("Pupil 1", 1, 4, *(marks.get(word, "not asked") for word in range(25)))
    assert sheets["Teach again"][1:] == [(f"un {n}", f"one {n}", 0, 1) for n in sorted(asked[:3])]
    assert sheets["Need help"][1:] == [
        ("Pupil 1", 1, 4, "; ".join(f"un {n} = one {n}" for n in sorted(asked[:3])))
    ]


def test_a_report_cannot_be_deleted_while_a_closed_partys_last_matches_would_bring_it_back():
    world, host, *_ = lesson()
    play_round(host)
    report, registry = party_of(host).report, world.server.registry
    command(host, StartRound(2))
    command(host, commands.CloseParty())
    assert the_party(world).match_rooms and registry.has_open_report(report)
    world.until(lambda: not registry.has_open_report(report), seconds=10)


def stored_answers(database):
    """Count the members who have marks in the record of a party, and in its report."""
    with database.transaction() as connection:
        records = [stored.record for stored in read_recovered(connection)]
        packed = connection.scalars(select(reports.c.record)).all()
    pupils = [pupil for record in records if hasattr(record, "lesson") for _, pupil in record.lesson.pupils]
    members = [
        member for data in packed for member in msgspec.msgpack.decode(data, type=StoredReport).members
    ]
    return sum(bool(pupil.marks or pupil.answers) for pupil in pupils), sum(
        bool(each.marks) for each in members
    )


@sqlite_only
def test_forgetting_a_pupil_and_deleting_the_report_each_remove_the_answers(database):
    world, host, ann, bo = lesson(database=database)
    play_round(host)
    answer(ann)
    answer(bo, most=2)
    command(host, commands.EndCheck(1))
    world.run(0.3)
    assert stored_answers(database) == (2, 2)
    assert forget(world, ann.identity.name).is_done and stored_answers(database) == (1, 1)
    ann.crash()
    party = the_party(world)
    command(host, commands.CloseParty())
    world.run(0.3)
    assert stored_answers(database) == (0, 1)
    assert run_job(database, RemoveItem(party.owner, party.report_id)) is True
    restart(world)
    bo.quit()
    world.until(lambda: not world.server.registry.parties)
    world.run(0.3)
    assert stored_answers(database) == (0, 0)


def test_a_pause_hides_the_check_and_takes_no_answer_until_it_ends():
    world, host, ann, _ = lesson()
    play_round(host)
    before = check_of(ann)
    command(host, commands.SetPartySwitch(commands.PartySwitch.PAUSED, True))
    command(ann, AnswerQuestion(before.number, 0))
    assert not check_of(ann)
    command(host, commands.SetPartySwitch(commands.PartySwitch.PAUSED, False))
    world.until(lambda: check_of(ann))
    assert check_of(ann) == before
