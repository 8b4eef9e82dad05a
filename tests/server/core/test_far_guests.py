"""Guests who come through a tunnel: what an invite allows, and what a failure of the tunnel costs."""

import pytest

from fruitflip_server.core.clients.connections import Origin
from fruitflip_server.core.limits import GUESSES
from fruitflip_server.core.match.holds import LONG_ABSENCE_TICKS
from fruitflip_shared.errors import ErrorCode
from fruitflip_shared.game.outcome import Ended
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol import client_messages as messages
from fruitflip_shared.protocol.client_messages import Browse, Host, Join, Visibility, Watch
from fruitflip_shared.protocol.server_messages import Welcome
from tests.server.duels import arrive, until_playing
from tests.simulator.world import World

FAR = Origin("203.0.113.9", is_far=True, needs_invite=True)
FRUIT = MatchOptions("fruit", 2, 60)
OLD, NEW = "https://old.example/", "https://new.example/"


def hosted(database=None, **asked):
    world = World(title="Ann's game", database=database)
    world.tell_server(world.server.set_tunnel, OLD, False)
    [ann] = arrive(world, Join(FRUIT, "ROOM", visibility=Visibility.PUBLIC, **asked), name="Ann")
    return world, ann


def playing():
    world, ann = hosted()
    [bo] = arrive(world, Join(code="ROOM"), name="Bo", origin=FAR)
    until_playing(world)
    world.run(0.5)
    return world, ann, bo


def outcome(client):
    return (finished := client.session.state.match.finished) and finished.outcome


@pytest.mark.parametrize("asked", [Browse(), Join(FRUIT), Watch(None), Host(), Join(FRUIT, rounds=2)])
def test_nothing_but_a_code_gets_in(asked):
    world, ann = hosted()
    [stranger] = arrive(world, asked, origin=FAR)
    assert stranger.session.error.code == ErrorCode.INVITE_NEEDED
    assert "Ann" not in repr(stranger.messages) + stranger.session.title
    assert ann.session.state.match is None and list(world.server.registry.rooms) == ["ROOM"]


def test_a_name_is_numbered_only_for_someone_with_an_invite():
    world, _ = hosted()
    guests = arrive(world, Join(code="WRONG"), Join(code="ROOM"), name="Ann", origin=FAR)
    assert [guest.heard_of(Welcome)[-1].player.name for guest in guests] == ["Ann", "Ann (2)"]


def test_a_code_opens_no_room():
    world, _ = hosted()
    [stranger] = arrive(world, Join(FRUIT, "MINE"), origin=FAR)
    assert stranger.session.refusal.code == ErrorCode.NO_SUCH_ROOM


def test_guessing_is_limited_for_a_public_room_too():
    world, _ = hosted()
    arrive(world, Join(code="WRONG"), origin=FAR)
    world.server.auth.addresses[FAR].guesses.spend(world.server.clock.now, GUESSES.burst)
    [guesser] = arrive(world, Join(code="ROOM"), origin=FAR)
    assert guesser.session.refusal.code == ErrorCode.TOO_MANY_WRONG_CODES


def test_a_guest_who_is_left_alone_learns_of_nobody_else():
    world, ann, bo = playing()
    ann.quit()
    arrive(world, Join(MatchOptions("table", 2)), name="Secret")
    bo.do("say", messages.AskHistory())
    world.run(3)
    assert bo.session.refusal.code == ErrorCode.NO_RECORDS and "Secret" not in repr(bo.messages)
    bo.do("say", messages.FindPeople("S"))
    world.run(0.3)
    assert bo.session.error.code == ErrorCode.INVITE_NEEDED


def test_an_outage_at_a_fixed_address_costs_no_forfeit():
    world, ann, bo = playing()
    bo.cut(80)
    world.run(12)  # The manual's ssh takes this long to notice a silent failure.
    world.tell_server(world.server.set_tunnel, OLD, True)
    world.run(68)
    world.tell_server(world.server.set_tunnel, OLD, False)
    until_playing(world)
    assert not outcome(ann) and world.match.absence_allowed(1) > world.match.absence_allowed(0) * 0.9


def test_a_guest_who_goes_while_the_tunnel_works_still_forfeits():
    world, ann, bo = playing()
    bo.crash()
    world.until(lambda: outcome(ann))
    assert (outcome(ann).ended, outcome(ann).winner) == (Ended.FORFEIT, 0)


def test_a_very_long_outage_ends_the_match_with_no_loser(monkeypatch):
    monkeypatch.setattr("fruitflip_server.core.far_guests.LONG_ABSENCE_TICKS", LONG_ABSENCE_TICKS // 60)
    world, ann, bo = playing()
    bo.crash()
    world.tell_server(world.server.set_tunnel, OLD, True)
    world.until(lambda: outcome(ann))
    assert outcome(ann).ended is Ended.VOID


def test_a_new_address_ends_the_match_with_no_loser_and_frees_the_seat():
    world, ann, bo = playing()
    bo.crash()
    world.run(0.3)
    world.tell_server(world.server.set_tunnel, "", True)
    world.until(lambda: outcome(ann))
    assert (outcome(ann).ended, outcome(ann).winner) == (Ended.VOID, None)
    world.tell_server(world.server.set_tunnel, NEW, False)
    [back] = arrive(world, Join(code="ROOM"), name="Bo", origin=FAR)
    assert [one.player.name for one in back.session.state.room.occupants] == ["Ann", "Bo"]


@pytest.mark.parametrize(("is_quick", "ended"), [(True, Ended.VOID), (False, Ended.FORFEIT)])
def test_a_crash_costs_no_forfeit_if_the_guests_link_has_died_with_the_server(database, is_quick, ended):
    world, ann = hosted(database)
    [bo] = arrive(world, Join(code="ROOM"), name="Bo", origin=FAR._replace(is_by_quick_tunnel=is_quick))
    until_playing(world)
    world.run(1)
    world.crash()
    bo.crash()
    world.restart()
    world.until(lambda: outcome(ann), seconds=60)
    assert outcome(ann).ended is ended


def test_a_party_goes_on_after_a_new_address_and_its_host_is_told_the_link():
    world = World()
    world.tell_server(world.server.set_tunnel, OLD, False)
    [host] = arrive(world, Host(None, FRUIT, 2), name="Host")
    join = Join(code=host.session.state.hosting.party)
    [ann], [bo] = arrive(world, join, name="Ann"), arrive(world, join, name="Bo", origin=FAR)
    host.do("say", messages.StartRound(1))
    world.until(lambda: world.live_runners() and world.live_runners()[0].catch_up().played)
    bo.crash()
    world.tell_server(world.server.set_tunnel, "", True)
    world.until(lambda: outcome(ann))
    assert outcome(ann).winner is None
    world.tell_server(world.server.set_tunnel, NEW, False)
    [back] = arrive(world, join, name="Bo", origin=FAR)
    assert back.session.state.party and host.session.state.party
    assert host.session.state.hosting.far_link == NEW
