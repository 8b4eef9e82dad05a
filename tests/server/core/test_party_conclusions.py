"""What the server works out for each member of a party."""

import pytest
from msgspec.structs import replace

from fruitflip_shared.conclusions.party import headline
from fruitflip_shared.names import Player
from fruitflip_shared.protocol.listings import PartyRow
from fruitflip_shared.protocol.party_commands import PartySwitch, SetPartySwitch
from fruitflip_shared.text.sentence import worded
from tests.scenarios import messages
from tests.server.core.test_party import finish_round, party_of, start_round

BEFORE = {"practise", "sit-out", "invite"}


def told(client):
    state = client.session.state.party
    return worded(state.headline), worded(state.next_step), set(state.actions)


def test_each_member_is_told_how_far_the_party_has_got_and_what_they_can_do():
    world, host = party_of(2, rounds=1)
    guest = world.clients[1]
    assert told(host) == ("Next: round 1 of 1", "", {"start-round", "end-party", *BEFORE})
    assert told(guest) == ("Next: round 1 of 1", "Get ready: your host will start round 1.", BEFORE)
    assert worded(guest.session.state.party.own_status) == "You are Guest 1."

    start_round(world, host)
    world.run(0.1)
    live = ("Round 1 of 1 is being played", "The podium comes when this round has ended.")
    assert told(host) == (*live, {"end-round", "replay-round", "end-party", "practise", "invite"})
    assert told(guest) == (*live, {"practise", "invite"})

    finish_round(world, host)
    party = guest.session.state.party
    [rank] = (row.rank for row in party.rows if row.player == party.me)
    assert party.is_over
    assert told(host) == (worded(headline(party)), "", {"start-again", "replay-round", "practise"})
    assert told(guest) == (worded(headline(party)), "", {"practise"})
    assert worded(party.own_status) == f"You are Guest 1, number {rank} of 2."
    assert [row.rating for row in party.rows] == [None, None]


def test_nobody_can_practise_while_the_party_is_paused():
    world, host = party_of(2)
    host.do("say", SetPartySwitch(PartySwitch.PAUSED, True))
    world.run(0.2)
    assert told(host) == (
        "The host has paused the party",
        "",
        {"start-round", "end-party", "sit-out", "invite"},
    )


def test_a_guest_is_warned_about_leaving_only_from_the_first_round_to_the_last():
    world, host = party_of(2, rounds=1)
    state = world.clients[1].session.state
    assert "its host again" in worded(host.session.state.party.leave_warning)
    assert state.party.leave_warning is None
    start_round(world, host)
    world.run(0.1)
    assert worded(state.party.leave_warning) == "Your points are kept, if you come back."
    finish_round(world, host)
    assert state.party.leave_warning is None


@pytest.mark.parametrize(
    ("names", "words"),
    [
        ([], "The party is over"),
        (["Ann"], "Ann wins the party!"),
        (["Ann", "Bo"], "Ann and Bo share the win"),
        (["Ann", "Bo", "Cy"], "3 players share the win"),
    ],
)
def test_the_winners_are_named_unless_there_are_more_than_two(names, words):
    first = [PartyRow(Player(name, False), 1, 2, 1, 0, 0, True) for name in names]
    last = PartyRow(Player("Di", False), len(names) + 2, 0, 0, 0, 1, True)
    assert worded(headline(replace(messages.party("ROOM"), rows=(*first, last), is_over=True))) == words
