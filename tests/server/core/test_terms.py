"""A room is a place to stay: its players say Ready, and agree on any change."""

import pytest

from fruitflip_server.core.limits import PROPOSALS, Limits
from fruitflip_shared.game.inputs import Act
from fruitflip_shared.game.settings import MatchOptions, Venue
from fruitflip_shared.protocol import auth
from fruitflip_shared.protocol.client_messages import (
    Browse,
    Join,
    Phrase,
    SayPhrase,
    StandIn,
    TakeAction,
    UseDeck,
    Visibility,
    Watch,
)
from fruitflip_shared.protocol.features import GENTLE, UNTIMED_TURNS, supported
from fruitflip_shared.text.sentence import worded
from tests.server.duels import arrive
from tests.server.rooms import FRUIT, TABLE, act, friends, notice, play, propose, restart, room, standing
from tests.simulator.decks import words
from tests.simulator.network import Conditions
from tests.simulator.world import HERE, Client, World

sqlite_only = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
GENTLE_TURNS = MatchOptions("turns", gentle=True)


def without(feature, monkeypatch):
    monkeypatch.setattr(auth, "supported", lambda: tuple(set(supported()) - {feature}))


@pytest.mark.parametrize("visibility", [Visibility.PRIVATE, Visibility.PUBLIC])
def test_play_starts_only_when_both_are_ready(visibility):
    world, ann, bo = friends(visibility=visibility)
    assert notice(ann) == "The match starts when you are both ready." and room(ann).main_action == "ready"
    act(ann)
    assert (room(ann).main_action, notice(ann), notice(bo)) == (None, "Waiting for Bo", "Ann is ready.")
    act(ann, "not-ready")
    act(bo)
    assert not world.runners
    act(ann)
    assert world.runner.is_live


@pytest.mark.parametrize(
    "requests",
    [
        [Join(FRUIT), Join(FRUIT)],
        [Join(FRUIT, bot="easy")],
        [Join(MatchOptions("fruit", 1))],
        [Join(MatchOptions("turns"), partner="Cy")],
    ],
)
def test_a_quick_match_and_play_at_one_screen_start_at_once(requests):
    world = World()
    arrive(world, *requests, says_ready=True)
    assert world.runner.is_live


def test_a_client_that_cannot_say_ready_is_ready_and_is_never_sent_a_proposal():
    world = World()
    [ann] = arrive(world, Join(FRUIT, "ROOM"), says_ready=True)
    arrive(world, Join(code="ROOM"))
    assert "propose" not in room(ann).actions and propose(ann, TABLE) == "cannot-propose"
    act(ann)
    assert world.runner.is_live


def test_ready_is_withdrawn_by_going_away_and_does_not_hold_for_a_newcomer():
    world, ann, bo = friends()
    act(ann)
    ann.cut(0.5)
    world.until(lambda: ann.is_connected)
    world.run(0.1)
    assert room(ann).main_action == "ready"
    act(ann)
    bo.quit()
    world.run(0.2)
    arrive(world, Join(code="ROOM"))
    assert room(ann).main_action == "ready" and not world.runners


def test_a_friend_who_ends_a_warm_up_is_asked_and_so_is_the_host():
    world = World()
    [ann] = arrive(world, Join(FRUIT, "ROOM"), says_ready=True)
    assert room(ann).main_action is None
    ann.do("say", StandIn("easy"))
    world.until(lambda: ann.session.state.match)
    arrive(world, Join(code="ROOM"))
    assert room(ann).waiting and room(ann).main_action == "ready"


def test_a_phrase_is_kept_in_the_room_before_a_match():
    _, ann, bo = friends()
    ann.do("say", SayPhrase(Phrase.GOOD_LUCK))
    act(bo)
    assert "say" in room(ann).actions and bo.session.state.phrases[0].phrase is Phrase.GOOD_LUCK


def test_an_accepted_proposal_changes_the_game_and_keeps_the_room_and_the_tally():
    world, ann, bo = friends()
    play(world, ann)
    assert not propose(bo, MatchOptions("table", 2, 30, 12), handicaps=(2, 4))
    assert notice(ann) == (
        "Bo proposes a change. The game would be Table. The board would have 12 cards. "
        "A match would last 30 seconds. The handicap would change."
    )
    assert worded(*room(ann).terms) == "Bo gets help (\N{MULTIPLICATION SIGN}2)."
    assert (room(ann).main_action, room(bo).main_action, room(ann).settings.mode) == ("accept", None, "fruit")
    ann.do("request_rematch")
    world.run(0.1)
    act(ann)
    assert (world.match.settings.mode, world.match.settings.handicaps) == ("table", (2, 4))
    assert (room(ann).code, standing(ann)) == ("ROOM", "You lead 1 to 0.")


def test_a_proposer_is_told_of_a_refusal_and_nobody_is_left_ready():
    world, ann, bo = friends()
    propose(ann, TABLE)
    act(bo, "decline")
    assert notice(ann).startswith("Bo would rather keep") and room(ann).main_action == "ready"
    propose(ann, TABLE)
    act(ann, "withdraw")
    act(bo)
    assert notice(ann) == "Bo is ready." and not world.runners


def test_an_answer_to_an_earlier_proposal_or_an_action_that_is_not_listed_does_nothing():
    world, ann, bo = friends()
    propose(ann, TABLE)
    earlier = room(bo).stage
    propose(ann, TABLE, handicaps=(40, 2))
    stage = room(bo).stage
    bo.say_at_once(TakeAction("accept", earlier))
    for action in ("ready", "propose", "withdraw", "nonsense"):
        bo.say_at_once(TakeAction(action, stage))
    ann.say_at_once(TakeAction("accept", stage))
    world.run(0.1)
    assert room(bo).proposal and not world.runners


def test_proposals_to_a_person_are_limited():
    _, ann, _ = friends()
    refusals = [propose(ann, TABLE) for _ in range(PROPOSALS.burst + 1)]
    assert refusals == [None] * PROPOSALS.burst + ["too-many-proposals"]


def test_a_player_who_is_alone_sets_the_terms_for_both_seats():
    world = World()
    [ann] = arrive(world, Join(FRUIT, "ROOM"), says_ready=True)
    assert not propose(ann, TABLE, best_of=5, handicaps=(2, 6))
    assert worded(*room(ann).terms).startswith("The other player gets help")
    [bo] = arrive(world, Join(code="ROOM"), says_ready=True)
    assert (room(bo).settings.handicaps, room(bo).best_of, room(ann).main_action) == ((2, 6), 5, "ready")


@pytest.mark.parametrize("request_", [Join(FRUIT, bot="easy"), Join(MatchOptions("fruit", 1, 5))])
def test_with_nobody_to_ask_a_proposal_starts_its_match(request_):
    world = World()
    [ann] = arrive(world, request_, says_ready=True)
    assert propose(ann, TABLE) == "cannot-propose"
    world.until(lambda: room(ann).main_action)
    assert not propose(ann, MatchOptions("memory"))
    assert (world.match.settings.mode, world.match.settings.players) == ("memory", request_.options.players)


def test_a_program_agrees_only_to_what_it_can_play(monkeypatch):
    world = World()
    [ann] = arrive(world, Join(FRUIT, "ROOM"), says_ready=True)
    without(GENTLE, monkeypatch)
    Client(world, auth.Identity(bytes(32), "Bot", is_bot=True), Join(code="ROOM"), Conditions(), None, HERE)
    world.run(0.3)
    assert propose(ann, MatchOptions("table", gentle=True)) == "opponent-cannot-play"
    assert not propose(ann, TABLE) and world.match.settings.mode == "table"


def test_a_spectator_sees_no_proposal_and_is_sent_away_from_a_game_that_they_cannot_show(monkeypatch):
    world, ann, bo = friends()
    without(GENTLE, monkeypatch)
    [fan] = arrive(world, Watch("ROOM"))
    propose(ann, MatchOptions("table", gentle=True))
    assert room(fan).proposal is None
    act(bo)
    assert fan.session.state.lobby and world.match.settings.gentle


def test_a_guest_proposes_a_deck_which_stays_hidden_until_accepted_and_leaves_with_them():
    world, ann, bo = friends(TABLE)
    deck = world.upload(words(), "Our\x1b words")
    assert room(bo).may_use_deck and not room(bo).may_replace_deck
    bo.do("say", UseDeck(deck))
    world.until(lambda: bo.session.take_refusal())
    assert not propose(bo, TABLE, changes_deck=True, deck=deck)
    assert room(ann).proposal.deck_name == "Our words" and not room(ann).sample
    act(ann)
    assert room(ann).deck_name == "Our words" and ann.session.state.match.started.pairs
    bo.quit()
    world.run(0.3)
    assert not (room(ann).deck_name or room(ann).sample)


def test_no_deck_is_proposed_where_a_stranger_can_have_come():
    world, ann, bo = friends(TABLE, visibility=Visibility.PUBLIC)
    for client in (ann, bo):
        assert not room(client).may_use_deck
        assert propose(client, TABLE, changes_deck=True, deck=world.upload(words())) == "not-your-room"


def test_a_deck_that_is_deleted_takes_its_proposal_with_it():
    world, ann, bo = friends(TABLE)
    propose(bo, TABLE, changes_deck=True, deck=(deck := world.upload(words())))
    world.tell_server(world.server.drop_deck, deck)
    world.run(0.1)
    assert room(ann).proposal is None


def test_two_at_one_screen_play_with_a_deck_and_change_it():
    world, turns = World(), MatchOptions("turns", cards=8)
    first, second = world.upload(words(), "First"), world.upload(words(6), "Second")
    [ann] = arrive(world, Join(turns, partner="Cy", deck=first, best_of=3), says_ready=True)
    assert room(ann).deck_name == "First" and ann.session.state.match.started.pairs
    world.runner.report(Act.ABANDON, world.runner.seats[0])
    world.until(lambda: room(ann).main_action)
    assert propose(ann, FRUIT) == "needs-turns"
    assert not propose(ann, turns, handicaps=(2, 4), changes_deck=True, deck=second)
    assert world.runner.is_live and world.match.settings.venue is Venue.TOGETHER
    assert (room(ann).deck_name, world.match.settings.handicaps) == ("Second", (2, 4))


@sqlite_only
def test_an_open_proposal_and_its_deck_survive_a_restart(database):
    world, ann, bo = friends(database=database)
    propose(bo, TABLE, best_of=3, changes_deck=True, deck=world.upload(words(), "Words"))
    before = room(ann)
    restart(world)
    assert (room(ann).proposal, room(ann).stage) == (before.proposal, before.stage)
    act(ann)
    assert not world.runners, "the proposer has been away since they were ready"
    restart(world)
    assert (room(bo).settings.mode, room(bo).best_of, room(bo).deck_name) == ("table", 3, "Words")


def test_gentle_turns_has_no_time_limit_outside_a_party():
    world = World()
    alone, host = arrive(world, Join(GENTLE_TURNS), Join(GENTLE_TURNS, rounds=1))
    settings = (room(alone).settings, host.session.state.party.settings)
    assert [(each.seconds, each.untimed_turns) for each in settings] == [(0, True), (600, True)]


def test_an_older_client_still_plays_gentle_turns_with_its_clocks(monkeypatch):
    without(UNTIMED_TURNS, monkeypatch)
    world = World()
    arrive(world, Join(GENTLE_TURNS), Join(GENTLE_TURNS))
    assert (world.match.settings.seconds, world.match.settings.untimed_turns) == (600, False)


def test_a_partner_can_have_the_handicap_from_the_first_match():
    world = World()
    arrive(world, Join(MatchOptions("turns"), partner="Cy", partner_handicap=4), says_ready=True)
    assert world.match.settings.handicaps == (2, 4)


@pytest.mark.parametrize(
    ("asked", "seconds"), [(MatchOptions("memory"), None), (MatchOptions("fruit", 2, 120), 120)]
)
def test_a_rooms_options_leave_out_a_modes_own_length(asked, seconds):
    _, ann, _ = friends(asked)
    assert room(ann).options.seconds == seconds


def test_a_windows_player_can_propose_a_deck_in_their_public_room_which_then_is_private(monkeypatch):
    world, ann, bo = friends(TABLE, visibility=Visibility.PUBLIC)
    monkeypatch.setattr(Limits, "is_owner", lambda _, key: key == ann.identity.key)
    assert propose(bo, TABLE, changes_deck=True, deck=world.upload(words())) == "not-your-room"
    assert not propose(ann, TABLE, changes_deck=True, deck=world.upload(words()))
    act(bo)
    assert ann.session.state.match.started.pairs and not world.server.registry.live


def test_a_player_who_stayed_on_a_result_is_taken_to_the_room_when_someone_comes():
    world, ann, bo = friends(MatchOptions("fruit", seconds=5))
    act(ann)
    act(bo)
    world.until(lambda: bo.results)
    bo.do("say", Browse())
    world.run(1)
    assert not room(ann).waiting
    bo.do("say", Join(code="ROOM"))
    world.run(1)
    assert all(room(each).waiting and room(each).main_action == "ready" for each in (ann, bo))
