"""Admin commands, as events on the simulator."""

from fruitflip_server.store.worker import run_job
from fruitflip_shared.errors import ErrorCode
from fruitflip_shared.protocol.client_messages import Browse
from tests.server.duels import arrive, duel, until_results
from tests.server.results import key_of, result
from tests.simulator.world import World


def test_a_kick_forfeits_the_match_and_says_why():
    world, ann, bo = duel()
    assert world.admin("kick", "ANN").lines == ["Kicked Ann."]
    assert [(outcome.ended, outcome.winner) for outcome in until_results(world, bo)] == [("forfeit", 1)]
    assert ann.session.error.code == ErrorCode.KICKED


def test_someone_who_is_not_here_is_banned_by_their_stored_name(database):
    run_job(database, result(1, ("Ann", "Bo")))
    world = World(database=database)
    assert world.admin("ban", "Bo").lines == ["Banned Bo."] and world.server.auth.bans == {key_of("Bo"): "Bo"}
    assert not world.admin("ban", "Nobody").is_done
    assert world.admin("unban", "bo").is_done and not world.server.auth.bans


def test_a_ban_with_no_store_works_and_says_that_it_will_not_last():
    world = World()
    [pest] = arrive(world, Browse(), name="Pest")
    assert world.admin("ban", "Pest").lines == [
        "Banned Pest.",
        "That could not be stored, so it will not last.",
    ]
    [again] = arrive(world, Browse(), secret=pest.identity.secret)
    assert pest.session.error.code == again.session.error.code == ErrorCode.BANNED
