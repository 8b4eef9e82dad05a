"""The simulator's own runs, and proof that its checks can fail."""

import pytest
from msgspec.structs import replace

from fruitflip_server.core.deck import MatchDeck
from fruitflip_server.core.lesson.lesson import Lesson
from fruitflip_server.core.lobby.challenges import Backoffs, Challenges
from fruitflip_server.core.lobby.matchmaker import Matchmaker
from fruitflip_server.core.locations import Location
from fruitflip_server.core.match.holds import HostPause
from fruitflip_server.core.match.lag_compensation import LagCompensator
from fruitflip_server.core.match.seat import Seat
from fruitflip_server.core.party.party import Party
from fruitflip_server.core.party.round import Round
from fruitflip_server.core.party.standings import Member
from fruitflip_server.core.persistence.reports import ReportWriter
from fruitflip_server.core.registry import RoomRegistry
from fruitflip_server.core.room.room import Room
from fruitflip_server.core.room.series import MatchSeries
from fruitflip_server.core.room.terms import RoomTerms
from fruitflip_server.core.store_jobs import StoreJobs
from fruitflip_server.store import pages
from fruitflip_shared.game.board import Board
from fruitflip_shared.game.modes.fruit import FruitMode
from fruitflip_shared.game.modes.turns import Turns
from fruitflip_shared.protocol.client_messages import Visibility
from tests.simulator.evening_storm import play_evening
from tests.simulator.lobby_storm import play_lobby
from tests.simulator.party_storm import play_lesson, play_party
from tests.simulator.storm import play_duel, run_storm
from tests.simulator.trials import Entrant, run_trial

KINDS = (play_duel, play_party, play_lobby)


@pytest.fixture
def database_url(tmp_path):
    return f"sqlite:///{tmp_path / 'store.db'}"


@pytest.fixture
def seeds(request):
    first = request.config.getoption("--first-seed")
    return range(first, first + request.config.getoption("--storms"))


@pytest.mark.parametrize("play", KINDS)
def test_every_promise_holds_through_storms(seeds, play):
    for seed in seeds:
        run_storm(seed, None, play)


@pytest.mark.parametrize("play", KINDS)
def test_every_promise_holds_through_storms_with_crashes_and_a_failing_store(seeds, database, play):
    for seed in seeds:
        run_storm(seed, database, play)


@pytest.mark.parametrize("play", [play_lesson])
def test_answers_stay_private_through_storms_with_crashes(seeds, database, play):
    for seed in seeds[: len(seeds) // 4 + 1]:
        run_storm(seed, database, play)


@pytest.mark.parametrize("play", [play_evening])
def test_an_evening_keeps_its_terms_and_its_series_through_storms_with_crashes(seeds, database, play):
    for seed in seeds[: len(seeds) // 4 + 1]:
        run_storm(seed, database, play)


def test_a_seed_gives_the_same_run_twice():
    first, second = run_storm(3), run_storm(3)
    assert [client.heard for client in first.clients] == [client.heard for client in second.clients]


def show_every_card_ever_turned(patch):
    patch.setattr(Board, "faces_up", lambda board: dict(board.turned))


def leave_hits_out_of_the_log(patch):
    click = FruitMode.click
    patch.setattr(FruitMode, "click", lambda *arguments: click(*arguments) and False)


def never_close_a_room(patch):
    patch.setattr(Matchmaker, "_close", lambda matchmaker, room: None)


def keep_the_turn_after_a_mismatch(patch):
    patch.setattr(Turns, "_pass_turn", lambda mode, now: mode._board.release(mode._seat))


def send_the_names_of_files(patch):
    patch.setattr(MatchDeck, "for_players", lambda deck: deck.pairs)


def never_notice_a_hung_store(patch):
    patch.setattr(StoreJobs, "is_hung", False)


def lose_the_cards_in_a_crash(patch):
    run = Room.run
    lost = MatchDeck((), {})
    patch.setattr(
        Room, "run", lambda room, *given: run(room, *given[:3], lost if given[1].tick else given[3])
    )


def obey_any_member(patch):
    def party_of(registry, client):
        return registry.party_of(client) or registry.hosts.party_of(client.host_key)

    patch.setattr(RoomRegistry, "controlled_by", party_of)


def let_everyone_into_a_party(patch):
    patch.setattr("fruitflip_server.core.lobby.matchmaker.check_entry", lambda party, client: None)


def play_through_a_pause(patch):
    patch.setattr(HostPause, "switch", lambda pause, is_on: None)


def count_no_table(patch):
    patch.setattr("fruitflip_server.core.party.counting._count_match", lambda *given: None)
    patch.setattr(Party, "has_counted_match", lambda party: True)


def let_a_dead_socket_forfeit(patch):
    patch.setattr(Room, "_call_off", lambda room: False)


def seat_no_latecomer(patch):
    patch.setattr(Round, "due", lambda *given: [])


def give_a_round_no_deadline(patch):
    patch.setattr(Round, "tick", lambda live: None)


def start_a_declined_match(patch):
    answer = Challenges._answer
    patch.setattr(Challenges, "_answer", lambda *given: answer(*given[:2], replace(given[2], accepts=True)))


def never_make_a_challenger_wait(patch):
    patch.setattr(Backoffs, "ticks_left", lambda *given: 0)


def list_every_party(patch):
    patch.setattr(Party, "visibility", Visibility.PUBLIC)


def name_everyone_in_the_lobby(patch):
    patch.setattr(Location, "is_public", property(lambda location: location != Location()))


def let_anyone_watch_a_table(patch):
    patch.setattr(
        RoomRegistry,
        "find",
        lambda registry, code, client, find=RoomRegistry.find: (
            registry.get(code) or find(registry, code, client)
        ),
    )


def use_an_uploaded_deck_everywhere(patch):
    def deck_of(room):
        room._context.deck.leaked = room.own_deck or getattr(room._context.deck, "leaked", room._context.deck)
        return room._context.deck.leaked

    patch.setattr(Room, "deck", property(deck_of))


def keep_a_replayed_rounds_points(patch):
    patch.setattr(Member, "take_back", lambda *given: None)


def store_no_report(patch):
    patch.setattr(ReportWriter, "save", lambda *given: None)


def show_everyone_one_members_check(patch):
    check_of = Lesson.check_of
    patch.setattr(Lesson, "check_of", lambda lesson, key: check_of(lesson, min(lesson.pupils, default=key)))


def ask_nobody_about_a_proposal(patch):
    patch.setattr(RoomTerms, "must_ask", lambda *given: False)


def keep_an_absent_player_ready(patch):
    patch.setattr(Seat, "withdraw", lambda seat: None)


def lose_the_tally_with_any_change(patch):
    change = MatchSeries.change

    def change_and_forget(series, *given):
        change(series, *given)
        series.forget()

    patch.setattr(MatchSeries, "change", change_and_forget)


def give_any_replay_to_anyone(patch):
    patch.setattr(pages, "_may_read", lambda *given: True)


@pytest.mark.parametrize(
    ("plant", "play", "first_seed", "complaint"),
    [
        (show_every_card_ever_turned, play_duel, 0, "a hidden face was sent"),
        (leave_hits_out_of_the_log, play_duel, 3, "the log replays to another result"),
        (never_close_a_room, play_duel, 0, "something is left in the server"),
        (keep_the_turn_after_a_mismatch, play_duel, 5, "a card was turned out of turn"),
        (send_the_names_of_files, play_duel, 5, "the name of a host's file was sent"),
        (never_notice_a_hung_store, play_duel, 0, "a hung store counts as well"),
        (lose_the_cards_in_a_crash, play_duel, 10, "the cards changed"),
        (obey_any_member, play_party, 9, "the party changed without its host"),
        (let_everyone_into_a_party, play_party, 0, "came back|got through the lock"),
        (play_through_a_pause, play_party, 0, "a paused match went on"),
        (count_no_table, play_party, 0, "a row does not follow from its matches"),
        (let_a_dead_socket_forfeit, play_duel, 0, "a match that never began was won"),
        (seat_no_latecomer, play_party, 0, "a member who came in time had no match"),
        (give_a_round_no_deadline, play_party, 0, "a round outlasted its deadline"),
        (keep_a_replayed_rounds_points, play_party, 0, "a row does not follow from its matches"),
        (store_no_report, play_party, 0, "the report is wrong"),
        (show_everyone_one_members_check, play_lesson, 0, "another member's answer"),
        (list_every_party, play_party, 0, "an outsider learned a private"),
        (name_everyone_in_the_lobby, play_duel, 0, "an outsider learned a private name"),
        (let_anyone_watch_a_table, play_party, 0, "an outsider learned a private name"),
        (use_an_uploaded_deck_everywhere, play_duel, 1, "an outsider saw a card"),
        (give_any_replay_to_anyone, play_party, 0, "an outsider learned a private name"),
        (ask_nobody_about_a_proposal, play_evening, 0, "a match was not agreed to"),
        (keep_an_absent_player_ready, play_evening, 0, "a player who is away was ready"),
        (lose_the_tally_with_any_change, play_evening, 0, "a series was miscounted"),
        (start_a_declined_match, play_lobby, 2, "a match began that was not agreed to"),
        (never_make_a_challenger_wait, play_lobby, 2, "a player was pestered"),
    ],
)
@pytest.mark.long
def test_a_planted_bug_is_caught_and_its_seed_named(request, monkeypatch, plant, play, first_seed, complaint):
    """The first seed only saves time: it is one at which the bug has shown."""
    needs_store = plant in (never_notice_a_hung_store, lose_the_cards_in_a_crash, give_any_replay_to_anyone)
    database = request.getfixturevalue("database") if needs_store else None
    plant(monkeypatch)
    with pytest.raises(AssertionError, match=complaint) as caught:
        for seed in range(first_seed, first_seed + 50):
            run_storm(seed, database, play)
    assert f"--first-seed {seed} " in caught.value.__notes__[0]


def test_a_trial_counts_a_click_that_was_judged_to_hit_another_appearance(monkeypatch):
    def trial():
        return run_trial("fruit", [Entrant(), Entrant(conditions=(150,))], seed=0, seconds=10)

    fair, judge = trial(), LagCompensator._judge
    monkeypatch.setattr(
        LagCompensator, "_judge", lambda *given: (hit := judge(*given)) and replace(hit, generation=99)
    )
    unfair = trial()
    assert fair.lost_hits == 0 < fair.true_hits and unfair.lost_hits == unfair.true_hits > 0
