"""A fault in one room or party ends only that one."""

from contextlib import closing

import pytest

from fruitflip_server.core.lobby import lists, matchmaker
from fruitflip_server.core.party.party import Party
from fruitflip_server.core.party.roster import Roster
from fruitflip_server.core.persistence.jobs import LookUp
from fruitflip_server.core.room import listing
from fruitflip_server.core.room.room import Room
from fruitflip_server.store.database import Database
from fruitflip_server.store.worker import run_job
from fruitflip_shared.errors import ErrorCode
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import (
    AskHistory,
    Browse,
    Join,
    SitOut,
    StartRound,
    Visibility,
    Watch,
)
from tests.server.duels import arrive, duel

FRUIT = MatchOptions("fruit")

pytestmark = pytest.mark.logs_error("ZeroDivisionError")


@pytest.fixture
def world(tmp_path):
    """Give a world with a store, a live match, and someone in the lobby."""
    with closing(Database(str(tmp_path / "store.db"))) as database:
        world, _, _ = duel(database=database)
        arrive(world, Browse())
        yield world


def break_in(monkeypatch, kind, name, code):
    """Make a method fail, but only in the room or party with this code."""
    method = getattr(kind, name)
    monkeypatch.setattr(
        kind,
        name,
        lambda self, *given, **named: 1 / 0 if self.code == code else method(self, *given, **named),
    )


def check_only_these_were_ended(world, *unlucky):
    """The first match goes on and is still being stored, and nothing is left of the rest."""
    world.run(3)
    assert [client for client in world.clients if client.session.error] == list(unlucky)
    assert {client.session.error.code for client in unlucky} == {ErrorCode.SERVER_FAULT}
    assert world.server.summary().rooms == 1 and world.clients[0].prediction().playing
    match_id, played = (
        world.clients[0].session.state.match.started.match_id,
        world.clients[0].prediction().played,
    )
    world.crash()
    world.restart()
    assert world.server.summary().rooms == 1 and played - world.runners[match_id].catch_up().played < 60


@pytest.mark.parametrize(
    "name", ["note_host", "take_change", "vacancy", "set_watching", "start_round", "disconnect"]
)
def test_a_fault_in_a_party_ends_that_party(world, monkeypatch, name):
    host, guest, leaver = arrive(world, *[Join(FRUIT, "PARTY", rounds=2)] * 3)
    monkeypatch.setattr(Roster, "code", "PARTY", raising=False)
    break_in(monkeypatch, Party if hasattr(Party, name) else Roster, name, "PARTY")
    world.run(0.3)
    host.do("say", SitOut(False))
    host.do("say", StartRound(1))
    world.run(0.1)
    unlucky = [client for client in (host, guest, leaver) if client is not leaver or name != "disconnect"]
    if name == "disconnect":
        leaver.crash()
    check_only_these_were_ended(world, *unlucky)


@pytest.mark.parametrize("name", ["add_player", "add_bot", "_start"])
def test_a_fault_while_a_round_is_seated_ends_that_party(world, monkeypatch, name):
    members = arrive(world, *[Join(FRUIT, "PARTY", rounds=2)] * 5)
    method, party = getattr(Room, name), world.server.registry.parties["PARTY"]
    monkeypatch.setattr(Room, name, lambda *given: 1 / 0 if len(party.match_rooms) == 3 else method(*given))
    members[0].do("say", StartRound(1))
    check_only_these_were_ended(world, *members)


@pytest.mark.parametrize(
    ("owner", "name"), [(lists, "vacancy_in"), (matchmaker, "overdue_seats"), (listing, "waiting_client")]
)
def test_a_fault_in_a_waiting_room_ends_that_room(world, monkeypatch, owner, name):
    [host] = arrive(world, Join(FRUIT, "ROOM", visibility=Visibility.PUBLIC))
    break_in(monkeypatch, owner, name, "ROOM")
    check_only_these_were_ended(world, host)


def test_a_fault_in_a_live_room_takes_its_spectator_to_the_lobby(world, monkeypatch):
    *players, fan = arrive(world, Join(FRUIT, "ROOM"), Join(FRUIT, "ROOM"), Watch("ROOM"))
    break_in(monkeypatch, Room, "wake", "ROOM")
    world.run(1)
    assert fan.session.state.lobby
    check_only_these_were_ended(world, *players)


def test_a_fault_at_one_table_leaves_the_party_and_its_other_table(world, monkeypatch):
    members = arrive(world, *[Join(MatchOptions("fruit", 2, 5), "PARTY", rounds=2)] * 4)
    members[0].do("say", StartRound(1))
    world.run(1)
    break_in(monkeypatch, Room, "wake", members[0].session.state.room.code)
    world.until(lambda: members[3].results and not members[3].session.state.party.match_rooms)
    assert [bool(member.session.error) for member in members] == [True, True, False, False]
    assert sum(row.wins + row.draws + row.losses for row in members[3].session.state.party.rows) == 2


def test_a_fault_while_a_player_is_moved_out_of_a_room_does_not_leave_them_waiting(world, monkeypatch):
    [mover] = arrive(world, Join(FRUIT))
    break_in(monkeypatch, Room, "remove_player", mover.session.state.room.code)
    [host] = arrive(world, Join(FRUIT, "ROOM", visibility=Visibility.PUBLIC))
    host.quit()
    check_only_these_were_ended(world, mover)


def test_a_fault_just_after_a_match_has_ended_does_not_lose_its_result(world, monkeypatch):
    [solo] = arrive(world, Join(MatchOptions("fruit", 1, 5), "SOLO"))
    break_in(monkeypatch, Room, "_update", "SOLO")
    world.until(lambda: solo.session.error)
    world.run(1)
    key = solo.identity.hello(b"", "").key
    assert len(run_job(world.database, LookUp(0, key, AskHistory())).rows) == 1
