"""Challenging a player by name, and not being pestered."""

import pytest

from fruitflip_server.core.clients.connections import Origin
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol import auth
from fruitflip_shared.protocol.client_messages import (
    AnswerChallenge,
    Browse,
    ChallengePlayer,
    Join,
    Visibility,
)
from fruitflip_shared.protocol.server_messages import MatchOffers
from tests.server.duels import arrive
from tests.simulator.world import World

FRUIT = MatchOptions("fruit", 2, 30)


def lobby_of(*names):
    world = World()
    return world, *(arrive(world, Browse(), name=name)[0] for name in names)


def refusal_of(client):
    client.world.run(0.4)
    refusal = client.session.take_refusal()
    return refusal and (refusal.code, *refusal.arguments[1:])


def challenge(client, name, options=FRUIT):
    client.do("say", ChallengePlayer(name, options))
    return refusal_of(client)


def answer(client, accepts):
    offers = client.session.state.offers
    client.do("say", AnswerChallenge((offers.received or offers.sent).number, accepts))
    return refusal_of(client)


def test_an_accepted_challenge_is_a_match_with_the_challengers_settings():
    _, ann, bo, cy = lobby_of("Ann", "Bo", "Cy")
    challenge(ann, "Bo")
    challenge(bo, "Ann")
    challenge(cy, "Ann")
    assert bo.session.state.offers.received.player.name == "Ann"
    answer(bo, True)
    started = ann.session.state.match.started
    assert [player.name for player in started.players] == ["Ann", "Bo"] and started.settings.seconds == 30
    assert ann.session.state.offers == bo.session.state.offers == MatchOffers()
    assert [person.is_free for person in cy.session.state.lobby.details] == [False, False, True]


def test_a_guest_can_be_challenged_to_gentle_turns_on_a_small_board():
    world, ann = lobby_of("Ann")
    [guest] = arrive(world, Browse(), name="Bo", is_guest=True)
    challenge(ann, "Bo", MatchOptions("turns", cards=8, gentle=True))
    answer(guest, True)
    settings = guest.session.state.match.started.settings
    assert (settings.mode, settings.cards, settings.gentle) == ("turns", 8, True)


def test_a_player_has_one_challenge_out_and_one_in():
    _, ann, _, cy = lobby_of("Ann", "Bo", "Cy")
    assert challenge(ann, "Bo") is None
    assert (challenge(ann, "Cy"), challenge(cy, "Bo")) == (("challenge-pending",), ("player-busy",))


@pytest.mark.parametrize(
    ("destination", "refusal"),
    [
        (Join(MatchOptions("memory")), None),
        (Join(FRUIT, visibility=Visibility.PRIVATE), ("player-not-here",)),
        (Join(FRUIT, bot="easy"), ("player-not-here",)),
        (Join(FRUIT, rounds=2), ("player-not-here",)),
    ],
)
def test_only_someone_in_the_lobby_or_waiting_in_public_is_free(destination, refusal):
    world, ann = lobby_of("Ann")
    arrive(world, destination, name="Bo")
    assert challenge(ann, "Bo") == refusal


def test_a_challenge_needs_someone_else_who_is_here_and_a_match_for_two():
    _, ann, _ = lobby_of("Ann", "Bo")
    assert challenge(ann, "Ann") == challenge(ann, "Bo", MatchOptions("fruit", 1)) == ("bad-challenge",)
    assert challenge(ann, "\x1b[2J") == ("player-not-here",)


def test_a_challenge_expires_and_cannot_then_be_accepted():
    world, ann, bo = lobby_of("Ann", "Bo")
    challenge(ann, "Bo")
    number = bo.session.state.offers.received.number
    assert 29 < world.until(lambda: not bo.session.state.offers.received) < 31
    bo.do("say", AnswerChallenge(number, True))
    assert (refusal_of(ann), refusal_of(bo)) == (("challenge-expired",), ("challenge-gone",))


def test_a_challenge_goes_with_its_sender():
    world, ann, bo = lobby_of("Ann", "Bo")
    challenge(ann, "Bo")
    ann.quit()
    world.run(0.5)
    assert bo.session.state.offers == MatchOffers() and not world.server.dispatcher.challenges.sent


def test_the_wait_doubles_after_each_challenge_that_is_declined_or_cancelled():
    world, ann, bo = lobby_of("Ann", "Bo")
    for wait, who in ((20, bo), (40, ann), (80, bo)):
        assert challenge(ann, "Bo") is None
        answer(who, False)
        assert challenge(ann, "Bo") == ("challenge-too-soon", str(wait))
        world.run(wait if wait < 80 else 0)


def test_new_keys_from_one_address_soon_wait_too_but_other_addresses_do_not():
    world, bo = lobby_of("Bo")
    for pest in arrive(world, *[Browse()] * 3):
        assert challenge(pest, "Bo") is None
        answer(bo, False)
    assert challenge(arrive(world, Browse())[0], "Bo")[0] == "challenge-too-soon"
    assert challenge(arrive(world, Browse(), origin=Origin("192.0.2.7"))[0], "Bo") is None


def test_challenges_stay_off_over_a_lost_connection():
    world, ann, bo = lobby_of("Ann", "Bo")
    bo.do("allow_challenges", False)
    bo.cut(0)
    world.run(2)
    assert challenge(ann, "Bo") == ("no-challenges",)


def test_an_older_client_cannot_be_challenged(monkeypatch):
    world, ann = lobby_of("Ann")
    monkeypatch.setattr(auth, "supported", tuple)
    arrive(world, Browse(), name="Old")
    assert challenge(ann, "Old") == ("player-needs-update",)
