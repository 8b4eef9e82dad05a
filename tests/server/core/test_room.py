"""Finding a seat, keeping secrets, and keeping one match's trouble from the others."""

from itertools import pairwise

import pytest

from fruitflip_shared.game.field import Field
from fruitflip_shared.game.prediction import CardAim
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.game.snapshot import Snapshot
from fruitflip_shared.protocol.client_messages import Browse, Join
from fruitflip_shared.record import pack
from tests.server.duels import arrive, duel, heard, until_playing, until_results
from tests.simulator.checks import check_no_secret_was_sent
from tests.simulator.world import World, bots_of

FRUIT = MatchOptions("fruit")


def test_a_quick_match_pairs_only_those_who_asked_for_the_same():
    options = [FRUIT, MatchOptions("fruit", 2, 30), MatchOptions("memory"), MatchOptions("fruit", 2, 60)]
    codes = [client.session.state.room.code for client in arrive(World(), *map(Join, options))]
    assert codes[0] == codes[3] and len(set(codes)) == 3


def test_a_free_code_with_a_mode_opens_a_room_that_only_its_code_finds():
    world = World()
    opener, stranger, browser = arrive(world, Join(FRUIT, "party7"), Join(FRUIT), Browse())
    assert [room.code for room in browser.session.state.lobby.rooms] == [stranger.session.state.room.code]
    [friend] = arrive(world, Join(code="PARTY7"))
    assert friend.session.state.match.started.match_id == opener.session.state.match.started.match_id


def test_a_full_room_a_wrong_code_and_an_unknown_mode_each_have_their_own_refusal():
    requests = [Join(FRUIT, "FULL")] * 3 + [Join(code="NOPE"), Join(MatchOptions("chess"))]
    *_, third, lost, odd = arrive(World(), *requests)
    assert "is full" in third.session.refusal.sentence
    assert "no room NOPE" in lost.session.refusal.sentence
    assert "no game called 'chess'" in odd.session.refusal.sentence


def test_two_players_with_one_name_can_be_told_apart():
    first, _ = arrive(World(), Join(FRUIT), Join(FRUIT), name="Sam")
    assert [player.name for player in first.session.state.match.started.players] == ["Sam", "Sam (2)"]


def test_a_rematch_happens_only_when_both_have_offered():
    world, ann, bo = duel(seconds=5)
    until_results(world)
    ann.do("request_rematch")
    world.run(2)
    assert len(world.runners) == 1 and bo.session.state.room.occupants[0].ready
    bo.do("request_rematch")
    until_playing(world)
    assert len(world.runners) == 2


def test_a_solo_restart_is_at_once_and_gives_no_result():
    world = World()
    [ann] = arrive(world, Join(MatchOptions("memory", 1)))
    ann.click(CardAim(0, 0))
    world.run(1)
    ann.do("request_rematch")
    world.run(0.05)
    assert (
        ann.session.state.match.latest.boards[0].up == () and ann.prediction().played < 4 and not ann.results
    )


def test_the_loser_of_a_decided_race_ends_it_by_pressing_r():
    world = World()
    ann = world.add("Ann", Join(MatchOptions("memory"), bot="perfect"))
    world.until(lambda: ann.session.state.match and ann.session.state.match.latest.decided == 1)
    ann.do("request_rematch")
    assert [(outcome.ended, outcome.winner) for outcome in until_results(world)] == [("cleared", 1)]


def test_someone_whose_opponent_has_left_can_wait_for_another():
    world, ann, bo = duel("fruit")
    bo.quit()
    until_results(world, ann)
    [newcomer] = arrive(world, Join(FRUIT))
    assert newcomer.session.state.match is None
    ann.do("request_rematch")
    until_playing(world)
    assert newcomer.session.state.room.code == ann.session.state.room.code


def test_snapshots_come_on_each_change_and_at_least_twice_a_second():
    world, ann, _ = duel("memory")
    world.run(5)
    assert {later.tick - earlier.tick for earlier, later in pairwise(heard(ann, Snapshot))} == {30}


@pytest.mark.parametrize("mode", ["memory", "table"])
def test_until_a_card_is_turned_the_bytes_sent_do_not_depend_on_the_deal(mode):
    sent = []
    for seed in (1, 2):
        world, ann, _ = duel(mode, pings=(0, 0), seed=seed)
        world.run(2)
        sent.append([pack(snapshot) for snapshot in heard(ann, Snapshot)])
    assert sent[0] == sent[1]


@pytest.mark.parametrize("mode", ["memory", "table", "medley"])
def test_no_unseen_face_and_no_seed_is_in_the_bytes_of_a_whole_match(mode):
    world = World()
    for name in ("Ann", "Bo"):
        world.add(name, Join(MatchOptions(mode, 2, 30)), bots=bots_of("hard"))
    until_results(world)
    for client in world.clients:
        check_no_secret_was_sent(world, client)
        assert any(snapshot.boards[0].up for snapshot in heard(client, Snapshot))


def test_a_malformed_message_closes_that_connection_with_a_reason_and_no_other():
    world, ann, bo = duel()
    [vandal] = arrive(world, Browse())
    vandal.wire.write(b"\xc1")
    world.run(1)
    assert vandal.session.error.code == "malformed"
    assert ann.prediction().playing and bo.prediction().playing


def test_a_hello_signed_for_another_challenge_is_refused():
    world = World()
    client = world.add("Ann", Browse())
    client.wire.write(pack(client.identity.hello(bytes(32), "ws://simulated:8765")))
    world.run(0.1)
    assert "signed for this challenge" in client.session.error.sentence and not world.server.clients.by_key


@pytest.mark.logs_error("ZeroDivisionError")
def test_an_exception_in_one_match_ends_that_match_only(caplog):
    world, ann, _ = duel()
    world.match.advance = lambda inputs: 1 / 0
    [other] = arrive(world, Join(MatchOptions("fruit", 1)))
    world.run(1)
    assert "made a mistake" in ann.session.error.sentence and "ZeroDivisionError" in caplog.text
    assert other.prediction().playing and len(world.server.registry.rooms) == 1


@pytest.mark.logs_error("ZeroDivisionError")
def test_a_match_that_fails_to_start_ends_only_its_room(monkeypatch):
    world, ann, _ = duel("memory")
    monkeypatch.setattr(Field, "__init__", lambda *arguments: 1 / 0)
    _, second = arrive(world, Join(FRUIT), Join(FRUIT))
    assert "made a mistake" in second.session.error.sentence and ann.prediction().playing


def test_an_old_offer_to_restart_does_not_take_the_winner_off_the_result():
    world, ann, bo = duel("fruit")
    ann.do("request_rematch")
    arrive(world, Join(FRUIT))
    bo.quit()
    world.run(3)
    assert ann.session.state.match.finished and len(world.runners) == 1
