"""Limits, passwords and names, in the core."""

import pytest

from fruitflip_server.core.clients.connections import Origin
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import AskHistory, Browse, Heartbeat, Join, Visibility, Watch
from fruitflip_shared.record import pack
from tests.server.bare import Bare
from tests.server.duels import arrive, duel, until_playing, until_results
from tests.simulator.world import World, bots_of

SCHOOL, ELSEWHERE = Origin("198.51.100.7"), Origin("203.0.113.9")
FRUIT = MatchOptions("fruit")


def crowd(world, count, request, **options):
    clients = [world.add(f"Pupil {number}", request, **options) for number in range(count)]
    world.run(0.5)
    return clients


def test_a_class_of_40_behind_one_address_fits_the_defaults_even_if_all_mistype_and_all_reconnect():
    world = World(password="apples")
    pupils = crowd(world, 40, Join(code="TYPO"), origin=SCHOOL, password="apples", bots=bots_of("perfect"))
    for number, pupil in enumerate(pupils):
        pupil.do("ask", Join(MatchOptions("medley", 2, 5), f"DESK{number // 2}"))
    until_playing(world)
    for pupil in pupils:
        pupil.cut(0)
    assert {outcome.ended for outcome in until_results(world)} == {"time"}


def test_too_many_messages_close_that_connection_only():
    world, ann, _ = duel()
    [flooder] = arrive(world, Browse())
    for _ in range(201):
        flooder.do("say", Heartbeat())
    world.run(0.1)
    assert flooder.session.error.code == "too-many-messages" and ann.prediction().playing


def test_a_connection_that_never_says_hello_is_closed_after_ten_seconds_despite_heartbeats():
    world = World()
    world.server.connected(99, SCHOOL)
    assert (
        10
        < world.until(
            lambda: (
                world.receive(99, pack(Heartbeat()))
                or world.run(0.1)
                or not world.server.clients.by_connection
            )
        )
        < 10.5
    )


def test_one_address_has_its_limit_and_this_computer_has_none():
    world = World(max_per_address=3)
    *_, fourth = crowd(world, 4, Browse(), origin=SCHOOL)
    others = crowd(world, 1, Browse(), origin=ELSEWHERE) + crowd(world, 5, Browse())
    assert "Too many players are here from your network" in fourth.session.error.sentence
    assert all(client.session.state.lobby for client in others)


def test_a_full_server_says_so_and_keeps_its_matches_even_through_a_drop():
    world = World(max_players=2)
    ann, _ = arrive(world, Join(FRUIT), Join(FRUIT))
    ann.cut(2)
    _, late = arrive(world, Browse(), Browse())
    assert "This server is full" in late.session.error.sentence
    world.until(lambda: ann.session.state.online and ann.prediction().playing)


def test_rooms_and_spectators_have_their_limits_and_a_waiting_seat_can_still_be_taken():
    world = World(max_rooms=1, max_spectators=1)
    _, second, third, fan, other_fan = arrive(
        world, Join(FRUIT), Join(MatchOptions("memory")), Join(FRUIT), Watch(), Watch()
    )
    assert second.session.refusal.code == "too-many-rooms" and third.session.state.match
    assert fan.session.state.match and other_fan.session.refusal.code == "too-many-spectators"


def test_very_many_namesakes_each_get_a_number_of_their_own():
    bare = Bare()
    for _ in range(50):
        bare.add(Browse(), "Sam")
    names = [client.player.name for client in bare.server.clients.by_key.values()]
    assert names == ["Sam", *(f"Sam ({number})" for number in range(2, 51))]


def test_one_address_cannot_ask_for_rooms_without_end():
    world = World()
    clients = crowd(world, 8, Browse(), origin=SCHOOL)
    for client in clients * 40:
        client.do("ask", Join(FRUIT, visibility=Visibility.PRIVATE))
    world.run(0.1)
    assert "too many rooms" in clients[-1].session.refusal.sentence


@pytest.mark.parametrize("password", ["", "pears"])
def test_a_missing_or_wrong_password_is_refused_and_the_right_one_is_never_sent(password):
    world = World(password="apples")
    [client] = arrive(world, Browse(), password=password)
    assert "needs a password" in client.session.error.sentence and not world.server.clients.by_key
    assert b"apples" not in pack(client.identity._replace(password="apples").hello(bytes(32), ""))


def test_guesses_are_slowed_and_shut_out_nobody_at_the_same_address_or_elsewhere():
    world = World(password="apples")
    guessers = crowd(world, 80, Browse(), origin=SCHOOL, password="pears")
    [pupil] = arrive(world, Join(FRUIT), origin=SCHOOL, password="apples")
    [other] = arrive(world, Browse(), origin=ELSEWHERE, password="apples")
    world.run(4)
    assert other.session.state.lobby and sum(bool(guesser.session.error) for guesser in guessers) <= 11
    world.until(lambda: pupil.session.state.room, seconds=45)


def test_private_codes_cannot_be_found_by_trying():
    world = World()
    [host] = arrive(world, Join(FRUIT, visibility=Visibility.PRIVATE))
    *helpers, guesser = crowd(world, 5, Browse(), origin=SCHOOL)
    for number, helper in enumerate(helpers * 19):
        helper.do("ask", Watch(f"WRONG{number}"))
        helper.do("ask", Join(FRUIT, f"OPEN{number}"))
    guesser.do("ask", Join(code=host.session.state.room.code))
    world.run(0.1)
    assert "Too many wrong codes" in guesser.session.refusal.sentence and host.session.state.match is None
    assert len(host.session.state.room.code) == 6


@pytest.mark.parametrize(
    ("names", "origin", "is_let_in"),
    [
        ({"public_names": {("simulated", 8765)}}, SCHOOL, True),
        ({"public_names": {("game.example", 443)}}, SCHOOL, False),
        ({"public_names": {("game.example", 443)}, "local_names": {("simulated", 8765)}}, SCHOOL, False),
        (
            {"public_names": {("game.example", 443)}, "local_names": {("simulated", 8765)}},
            Origin("10.0.0.2", False, True),
            True,
        ),
    ],
)
def test_a_server_that_knows_its_names_refuses_a_hello_made_for_another(names, origin, is_let_in):
    [client] = arrive(World(**names), Browse(), origin=origin)
    assert bool(client.session.state.lobby) == is_let_in
    assert is_let_in or "not known by that address" in client.session.error.sentence


def test_naming_anothers_key_or_replaying_their_hello_takes_nothing_from_them():
    world, ann, _ = duel()
    recorded = pack(
        ann.identity.hello(world.server.clients.by_connection[ann.wire.number].nonce, "ws://simulated:8765")
    )
    world.server.connected(99, SCHOOL)
    world.receive(99, recorded)
    world.run(1)
    assert (
        99 not in world.server.clients.by_connection and ann.session.state.online and ann.prediction().playing
    )


def test_guessers_at_the_same_address_cannot_keep_a_player_from_their_match():
    world = World(password="apples")
    ann, _ = arrive(world, Join(FRUIT), Join(FRUIT), origin=SCHOOL, password="apples")
    crowd(world, 80, Browse(), origin=SCHOOL, password="pears")
    ann.cut(0)
    assert world.until(lambda: ann.session.state.online) < 1


def test_questions_to_a_store_that_does_not_answer_have_a_bound():
    world = World(database=object())
    world._store = lambda server, job: None
    askers = crowd(world, 201, Browse())
    for asker in askers:
        asker.do("say", AskHistory())
    world.run(0.1)
    assert [bool(asker.session.refusal) for asker in askers] == [False] * 200 + [True]
