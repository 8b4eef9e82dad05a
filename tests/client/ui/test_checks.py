"""A lesson in the window: the study before a round, the check after it, and a practice link."""

from itertools import combinations
from random import Random

import pytest
from msgspec.structs import replace

from fruitflip_assets import faces
from fruitflip_client.files.best import BestScores
from fruitflip_client.session.autopilot import Autopilot
from fruitflip_client.session.rejoining import rejoin_request
from fruitflip_client.session.validation import validated
from fruitflip_client.ui.match.screen import MatchScreen
from fruitflip_client.ui.menu.connecting import ErrorScreen
from fruitflip_client.ui.party.check import CheckScreen
from fruitflip_client.ui.party.layout import SHEET
from fruitflip_client.ui.party.screen import PartyScreen
from fruitflip_client.ui.party.study import lay_out_pairs
from fruitflip_client.ui.party.visit_end import VisitEndScreen
from fruitflip_client.ui.views.effects import Burst
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import WordCard
from fruitflip_client.ui.widgets.devices import Sound
from fruitflip_decks.deck import Deck, Pair, Side
from fruitflip_decks.sharing import checked_picture, to_share
from fruitflip_server.core.library_jobs import Keeper
from fruitflip_server.core.practice_jobs import AddPractice
from fruitflip_server.store.worker import run_job
from fruitflip_shared.errors import ErrorCode, problem
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.auth import Identity
from fruitflip_shared.protocol.client_messages import Host, Join, StartRound
from fruitflip_shared.protocol.lessons import RIGHT_ANSWER_SECONDS, WRONG_ANSWER_SECONDS, MarkedAnswer
from fruitflip_shared.protocol.party_commands import EndCheck, EndRound, StudyRound
from fruitflip_shared.record import MalformedError
from tests.simulator.decks import words
from tests.simulator.network import Conditions
from tests.simulator.world import HERE, Client, World, bots_of

SMALL_BOARD = MatchOptions("memory", 2, 20, 8)
LINK = "K7XQ2MAB"
NUMBERS = ("ONE", "TWO", "THREE", "FOUR")


def state(ui):
    return ui.app.connection.session.state


def word_cards(ui):
    return [art for art in ui.canvas.pictures if isinstance(art, WordCard)]


def member(start, deck=None):
    """Give the window of the only member of a party with a deck, and the party's host."""
    world = World()
    host = world.add("Teacher", Host(None, SMALL_BOARD, 2, world.upload(deck or words(4))))
    world.until(lambda: host.session.state.party)
    ui = start(world, command="join", code=host.session.state.party.code)
    ui.until(lambda: state(ui).party)
    return ui, host


def end_a_match(ui, host):
    host.do("say", StartRound(1))
    ui.until(lambda: ui.match)
    ui.frame(4)
    host.do("say", EndRound(1))


def at_check(start, deck=None):
    """Give a member's window on the first frame of its check, and the party's host."""
    ui, host = member(start, deck)
    end_a_match(ui, host)
    ui.press("Questions")
    ui.until(lambda: isinstance(ui.screen, CheckScreen))
    return ui, host


def right_choice(ui):
    """Wait until the question can be answered, and give the position of the card with the same number."""
    ui.until(lambda: ui.button("1"))
    question = state(ui).check.question
    return [card.text.split()[1] for card in question.choices].index(question.card.text.split()[1])


def seconds_shown(ui, comment):
    ui.sees(comment)
    began = ui.world.now
    ui.until(lambda: comment not in ui.text)
    return ui.world.now - began


def answer_the_rest(ui):
    while state(ui).check.question:
        ui.keys(NUMBERS[right_choice(ui)])
        assert seconds_shown(ui, "Yes, that is a pair!") == pytest.approx(RIGHT_ANSWER_SECONDS, abs=0.1)


def visitor(start, database):
    """Give the window of a pupil who has cleared a practice link's board, and has its first question."""
    world = World(database=database)
    run_job(database, AddPractice(Keeper(b"uploader", expires=True), world.upload(words(6)), LINK))
    ui = start(world)
    ui.app.connection.join_invite(f"http://192.168.1.20:8000/#{LINK}")
    ui.until(lambda: ui.match)
    pilot = Autopilot(ui.app.connection.session, lambda started: bots_of("perfect")(started, Random(0)))
    while ui.match.is_live:
        pilot.drive(world.now)
        world.clients[-1].flush()
        world.run(0.1)
    ui.sees("Some quick questions are next")
    ui.until(lambda: isinstance(ui.screen, CheckScreen))
    return ui


def finished_visit(start, database):
    ui = visitor(start, database)
    answer_the_rest(ui)
    return ui


def test_the_study_shows_each_pair_face_up_and_then_is_still(start):
    ui, host = member(start)
    host.do("say", StudyRound(1))
    ui.sees("Look at these pairs. They are in round 1.")
    ui.until(lambda: not ui.screen.is_animated)
    assert word_cards(ui) == [
        WordCard(card.text, colour)
        for pair in state(ui).party.lesson.study
        for card, colour in zip((pair.front, pair.back), theme.SIDE_COLOURS, strict=True)
    ]


@pytest.mark.parametrize("are_wide", [(False, False), (False, True), (True, True)])
def test_any_number_of_pairs_to_study_fits_with_no_overlap(are_wide):
    for count in range(1, 19):
        places = [card for pair in lay_out_pairs(count, SHEET, are_wide) for card in pair]
        assert len(places) == 2 * count and min(place.height for place in places) >= 80
        assert all(
            SHEET.grown(1).holds(at) for place in places for at in (place[:2], (place.right, place.bottom))
        )
        assert all(a.right < b.x or a.bottom < b.y for a, b in combinations(places, 2))


def test_the_pictures_of_a_study_are_fetched_before_any_match(start):
    named = Deck("Named", [Pair(Side("", face), Side(f"thing {n}")) for n, face in enumerate(faces()[:4])])
    ui, host = member(start, to_share(named))
    host.do("say", StudyRound(1))
    ui.until(lambda: len(word_cards(ui)) == 4)
    received = ui.app.connection.session.pictures.received.values()
    assert len(received) == 4 and set(map(checked_picture, received)) <= set(ui.canvas.pictures)


def test_a_check_takes_no_stray_input_marks_each_answer_and_ends_in_a_summary(start):
    ui, _ = at_check(start)
    first = state(ui).check
    ui.keys("ONE", "DOWN", "ENTER")
    right = right_choice(ui)
    assert state(ui).check == first and "0 of 4 pairs done" in ui.text
    side, wrong = first.question.side, (right + 1) % 4
    assert [card.paper for card in word_cards(ui)] == [
        theme.SIDE_COLOURS[side],
        *[theme.SIDE_COLOURS[1 - side]] * 4,
    ]
    ui.press(str(wrong + 1))
    assert seconds_shown(ui, "This is the pair.") == pytest.approx(WRONG_ANSWER_SECONDS, abs=0.1)
    assert state(ui).check.number == first.number + 1 and Sound.MISMATCH in ui.sounds
    answer_the_rest(ui)
    assert isinstance(ui.screen, PartyScreen) and "You knew 3 of 4 pairs at the first try." in ui.text


def test_a_wrong_answer_leaves_the_pair_and_the_choice_up_with_marks_and_takes_no_input(start):
    ui, host = at_check(start)
    right, first = right_choice(ui), state(ui).check
    wrong, question = (right + 1) % 4, first.question
    ui.keys("TAB", *["RIGHT"] * wrong, "ENTER", NUMBERS[right])
    ui.sees("This is the pair.")
    ui.keys("ONE", "ENTER")
    ui.frame(1)
    shown = (question.card, question.choices[right], question.choices[wrong])
    assert {card.text for card in word_cards(ui)} == {card.text for card in shown} and ui.canvas.lines
    assert (state(ui).check.number, state(ui).check.last.chosen) == (first.number + 1, wrong)
    host.do("say", EndCheck(1))
    ui.frame(0.5)
    assert isinstance(ui.screen, PartyScreen)


def test_an_answer_that_was_lost_with_the_connection_can_be_given_again(start):
    ui, _ = at_check(start)
    right, number, client = right_choice(ui), state(ui).check.number, ui.world.clients[-1]
    client.black_out(1)
    ui.keys(NUMBERS[right])
    assert not ui.button("1")
    client.cut(1)
    ui.sees("Reconnecting")
    assert right_choice(ui) == right and state(ui).check.number == number
    ui.keys(NUMBERS[right])
    ui.sees("Yes, that is a pair!")


def test_an_answer_that_names_a_missing_choice_is_refused(start):
    ui, _ = at_check(start)
    party, check = state(ui).party, state(ui).check
    question = replace(check.question, choices=check.question.choices[:2])
    with pytest.raises(MalformedError):
        validated(
            replace(party, check=replace(check, last=MarkedAnswer(question, 0, 2, check.heading))), None
        )


def test_a_bot_does_not_offer_lessons_and_is_not_waited_for(start):
    ui, host = member(start)
    world, join = ui.world, Join(code=state(ui).party.code)
    bot = Client(world, Identity(bytes(32), "Bo", is_bot=True), join, Conditions(), bots_of("hard"), HERE)
    world.clients.append(bot)
    ui.until(lambda: len(state(ui).party.rows) == 2)
    end_a_match(ui, host)
    ui.press("Questions")
    assert not world.server.clients.by_connection[bot.wire.number].takes_checks
    assert host.session.state.party.lesson.checked == 1


def test_with_reduced_motion_no_card_moves_and_nothing_bursts(start, monkeypatch):
    ui, _ = at_check(start)
    ui.app.preferences.toggle("reduced_motion")
    monkeypatch.setattr(Burst, "draw", None)
    stretches = set()
    ui.canvas.picture = lambda art, rect, stretch=(1, 1), *pose, **options: stretches.add(stretch)
    answer_the_rest(ui)
    assert stretches == {(1, 1)}


def test_a_visit_sets_no_record_and_leads_to_another_by_the_links_code(start, store):
    ui = finished_visit(start, store)
    first = state(ui).room
    assert isinstance(ui.screen, VisitEndScreen)
    assert "You knew every pair at the first try! Each visit to this link starts with" in ui.text
    assert BestScores(ui.app.profiles.best_folder).read("memory-12") == 9999
    assert ui.app.training.progress.find_best_run(first.settings) is None
    assert rejoin_request(state(ui), Join(SMALL_BOARD, LINK)) == Join(code=LINK)
    ui.keys("ENTER")
    ui.until(lambda: isinstance(ui.screen, MatchScreen) and ui.match.is_live)
    assert state(ui).practice_link == LINK and state(ui).check is None
    assert not any(first.code in text for texts in ui.shown.values() for text in texts)


def test_a_visit_whose_session_ends_during_the_check_says_why(start, store):
    ui = visitor(start, store)
    ui.app.connection.session.fail(problem(ErrorCode.PRACTICE_CLOSED), ui.world.now)
    ui.frame()
    assert isinstance(ui.screen, ErrorScreen)
