"""Who sees what: nothing of a party or a private room reaches someone who lacks its code."""

import pytest
from msgspec.structs import replace

from fruitflip_server.core.persistence.jobs import Circumstances
from fruitflip_server.store.worker import run_job
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import (
    AskRanking,
    AskReplay,
    Browse,
    Join,
    Resume,
    Visibility,
    Watch,
)
from fruitflip_shared.protocol.deck_messages import AskPicture, Picture
from fruitflip_shared.protocol.listings import ReplayFile
from fruitflip_shared.protocol.party_commands import PartySwitch, RemoveMember, SetPartySwitch
from fruitflip_shared.protocol.server_messages import Saved
from tests.server.core.test_party import party_of, play_round, start_round
from tests.server.duels import arrive, until_results
from tests.server.results import key_of, result
from tests.server.store.test_store import ask, board
from tests.simulator.decks import photos
from tests.simulator.world import World, bots_of

TABLE = MatchOptions("table", 2, 5)
RATED = MatchOptions("memory")  # Only a mode's usual settings are ever rated.
LIST, LOCK = SetPartySwitch(PartySwitch.LISTED, True), SetPartySwitch(PartySwitch.LOCKED, True)


@pytest.fixture
def database_url(tmp_path):
    return f"sqlite:///{tmp_path / 'store.db'}"


def lobby_of(world):
    [stranger] = arrive(world, Browse(), name="Stranger")
    return stranger.session.state.lobby


def window_that_shares_photos(request, database=None):
    world = World(database=database, is_personal=True)
    [owner] = arrive(
        world, replace(request, deck=world.upload(photos(18))), name="Owner", bots=bots_of("hard")
    )
    return world, owner


def test_the_lobby_shows_nothing_of_a_party_until_its_host_lists_it_and_then_only_the_host():
    world, host = party_of(3)
    start_round(world, host)
    lobby = lobby_of(world)
    assert ([player.name for player in lobby.people], lobby.rooms, lobby.live) == (["Stranger"], (), ())
    host.do("say", LIST)
    world.run(1)
    lobby = lobby_of(world)
    assert [(room.code, room.player.name) for room in lobby.rooms] == [("PARTY", "Host")]
    assert "Guest" not in repr(lobby)


def test_a_pupil_who_is_removed_is_not_then_named_in_the_lobby():
    world, host = party_of(2)
    host.do("say", RemoveMember("Guest 1"))
    world.run(1)
    assert world.clients[1].session.state.lobby and "Guest" not in repr(lobby_of(world))


@pytest.mark.parametrize("how", ["locked out", "party lost", "left"])
def test_a_pupil_who_lands_in_the_lobby_is_not_named_there_until_they_play_outside_a_party(how):
    world, host = party_of(1)
    if how == "locked out":
        host.do("say", LOCK)
        world.run(0.1)
    [pupil] = arrive(world, Resume() if how == "party lost" else Join(code="PARTY"), name="Pupil")
    pupil.do("ask", Browse())
    world.run(1)
    pupil.cut(0.1)
    world.run(3)
    assert pupil.session.state.lobby and pupil.is_connected and "Pupil" not in repr(lobby_of(world))
    pupil.do("ask", Join(TABLE))
    world.run(1)
    pupil.do("ask", Browse())
    world.run(1)
    assert "Pupil" in repr(lobby_of(world).people)


def test_a_restart_does_not_name_a_pupil_who_was_in_the_lobby_unnamed(database):
    world = World(database=database)
    [pupil] = arrive(world, Join(TABLE, "PARTY", rounds=1), name="Pupil")
    pupil.do("ask", Browse())
    [regular] = arrive(world, Browse(), name="Regular")
    world.run(3)
    world.crash()
    world.restart()
    world.until(lambda: pupil.is_connected and regular.is_connected)
    world.run(1)
    assert sorted(player.name for player in lobby_of(world).people) == ["Regular", "Stranger"]


def test_the_host_sees_every_watcher_and_can_remove_one_and_a_locked_party_takes_no_more():
    world, host = party_of(2)
    [watcher] = arrive(world, Watch("PARTY"), name="Watcher")
    assert [player.name for player in host.session.state.party.watchers] == ["Watcher"]
    assert not world.clients[1].session.state.party.watchers
    host.do("say", RemoveMember("Watcher"))
    host.do("say", LOCK)
    start_round(world, host)
    assert not host.session.state.party.watchers and watcher.session.refusal.code == "removed"
    refused = arrive(world, Watch("PARTY"), Watch(host.session.state.party.match_rooms[0].code))
    assert [client.session.refusal.code for client in refused] == ["party-locked", "no-such-room"]


def test_a_partys_matches_are_not_rated_and_their_replays_are_only_for_their_players_and_the_host(database):
    world, host = party_of(3, 1, RATED, World(database=database), sits_out=True)
    play_round(world, host)
    [stranger] = arrive(world, Browse(), name="Stranger")
    for client in world.clients:
        client.do("say", AskReplay(world.runner.match_id))
    world.run(0.5)
    assert [bool(client.heard_of(ReplayFile)) for client in world.clients] == [True, True, True, False]
    assert stranger.session.refusal.code == "record-not-read"
    assert [saved.ratings for saved in world.clients[1].heard_of(Saved)] == [()]
    assert not board(database, "fruit")


def test_two_friends_in_a_private_room_are_rated_and_each_is_listed_after_a_public_match(database):
    private = Circumstances(readers=(key_of("Ann"), key_of("Bo")), is_ranked=True)
    assert run_job(database, result(1, ("Ann", "Bo"), circumstances=private)).ratings
    assert not board(database, "fruit") and ask(database, AskRanking("fruit")).own is not None
    run_job(database, result(2, ("Bo",)))
    assert [name for name, _ in board(database, "fruit")] == ["Bo"]


def test_a_stranger_on_a_windows_server_plays_with_the_usual_faces_and_gets_no_photograph():
    world, _ = window_that_shares_photos(Join(TABLE, "PARTY", rounds=2))
    [stranger] = arrive(world, Join(MatchOptions("memory", 1, cards=36)))
    for picture in photos(18).pictures:
        stranger.do("say", AskPicture(picture))
    world.run(0.5)
    assert stranger.session.state.match.started.pairs == ()
    assert [picture.data for picture in stranger.heard_of(Picture)] == [b""] * 18


def test_a_room_with_a_windows_deck_needs_its_code_and_is_not_rated(database):
    world, owner = window_that_shares_photos(Join(RATED, visibility=Visibility.PUBLIC), database)
    assert not lobby_of(world).rooms
    [friend] = arrive(world, Join(code=owner.session.state.room.code), bots=bots_of("hard"))
    until_results(world, owner, friend)
    world.run(0.1)
    assert friend.session.state.match.started.pairs and not friend.session.state.match.saved.ratings


def test_a_public_room_becomes_private_when_the_player_who_waits_in_it_shares_a_deck():
    world = World(is_personal=True)
    [owner] = arrive(world, Join(TABLE, visibility=Visibility.PUBLIC), name="Owner")
    owner.do("use_deck", world.upload(photos(18)))
    world.run(0.5)
    assert "Owner" not in repr(lobby_of(world))
    [friend] = arrive(world, Join(code=owner.session.state.room.code))
    assert friend.session.state.match.started.pairs


def test_a_party_with_a_windows_deck_cannot_be_listed():
    world, owner = window_that_shares_photos(Join(TABLE, visibility=Visibility.PUBLIC, rounds=2))
    owner.do("say", LIST)
    world.run(0.3)
    assert owner.session.refusal.code == "party-has-deck" and not lobby_of(world).rooms


def test_the_deck_of_a_whole_server_is_for_its_public_rooms_too():
    world = World()
    world.set_deck(photos(18))
    ann, _ = arrive(world, Join(TABLE), Join(TABLE))
    assert ann.session.state.match.started.pairs and lobby_of(world).live
