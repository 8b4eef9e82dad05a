"""Stored rooms and parties have types of their own, which must keep up with the live ones."""

import msgpack
import pytest

from fruitflip_server.core.persistence.records import StoredStop, StoredSwitch, StoredVisibility
from fruitflip_server.store.live import KINDS
from fruitflip_shared.protocol.client_messages import Visibility
from fruitflip_shared.protocol.party_commands import PartySwitch
from fruitflip_shared.protocol.party_reports import StopReason
from fruitflip_shared.record import convert, pack
from tests.releases.test_releases import has_grown_from

SETTINGS = ["table", 2, 90, 20]


@pytest.mark.parametrize(
    ("live", "stored"),
    [(Visibility, StoredVisibility), (PartySwitch, StoredSwitch), (StopReason, StoredStop)],
)
def test_every_live_value_has_a_stored_value_of_the_same_name(live, stored):
    assert set(live.__members__) == set(stored.__members__)


def test_a_room_that_0_2_0_stored_with_cards_and_a_tally_loses_nothing():
    seat = [b"key", ["Ann", False], None, True, True, 4]
    match = ["ab", 2, bytes(32), [seat], SETTINGS, [[["cat", None], ["cat.jpg", "p" * 16]], None]]
    fields = [
        "room 1",
        "ROOM",
        SETTINGS,
        2,
        False,
        False,
        3,
        [seat, None],
        match,
        [[2, 0], 1],
        [],
        True,
        False,
    ]
    assert has_grown_from(read_and_write(fields), fields)


def test_a_party_that_0_2_0_stored_with_switches_results_and_pairs_loses_nothing():
    scorecard = [200, 1, 0, [0, 0, 0], 0, 0, None]
    result = [1, "ab", [b"key", None], "host", 0, [scorecard, scorecard], [0, 1]]
    fields = [
        "party 1",
        "PARTY",
        SETTINGS,
        2,
        3,
        1,
        [],
        [],
        b"key",
        [0, 2],
        True,
        1,
        [],
        [result],
        [["a", "b", 2, 1]],
    ]
    assert has_grown_from(read_and_write(fields), fields)


def read_and_write(fields):
    return msgpack.unpackb(pack(convert(fields, KINDS[fields[0]])))
