"""Messages as bytes."""

import msgpack
import pytest
from msgspec.structs import replace

from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.names import Player, check_name
from fruitflip_shared.protocol.auth import Identity, is_genuine
from fruitflip_shared.protocol.client_messages import ClickCard, ClickField, Heartbeat, Join
from fruitflip_shared.protocol.codec import (
    read_client_message,
    read_server_message,
)
from fruitflip_shared.protocol.listings import Ranking, RankingRow
from fruitflip_shared.record import MalformedError, pack

MALFORMED = {
    "nothing": b"",
    "text": "hello",
    "cut off": pack(Join(MatchOptions("fruit")))[:-2],
    "not an array": msgpack.packb(7),
    "a map": msgpack.packb({"tag": 1}),
    "unknown kind": msgpack.packb([99]),
    "a flag for a kind": msgpack.packb([True]),
    "a flag for a card": msgpack.packb([8, 1, 1, 1, 0, True]),
    "NaN": msgpack.packb([8, 1, 1, float("nan"), 0, 0]),
    "a card past the board": msgpack.packb([8, 1, 1, 1, 0, 36]),
    "a negative card": msgpack.packb([8, 1, 1, 1, 0, -1]),
    "a code with a line break": msgpack.packb([1, None, "ABCD\n"]),
    "a huge array": b"\xdd\xff\xff\xff\xff",
    "deep nesting": b"\x91" * 1023 + b"\x00",
}


@pytest.mark.parametrize("data", MALFORMED.values(), ids=MALFORMED)
def test_malformed_bytes_raise_one_kind_of_error(data):
    with pytest.raises(MalformedError):
        read_client_message(data)


def test_readers_ignore_trailing_fields_and_a_client_ignores_unknown_kinds():
    assert read_client_message(msgpack.packb([8, 1, 2, 3, 4, 5, "new"])) == ClickCard(1, 2, 3, 4, 5)
    assert read_server_message(msgpack.packb([99, "new"])) is None


def test_a_hello_is_good_only_for_its_own_challenge_address_and_key():
    hello = Identity(b"a" * 32, "Ann").hello(b"1" * 32, "ws://here:1")
    other_key = Identity(b"b" * 32, "Bo").hello(b"1" * 32, "ws://here:1").key
    assert is_genuine(hello, b"1" * 32)
    assert not is_genuine(hello, b"2" * 32)
    assert not is_genuine(replace(hello, address="ws://there:1"), b"1" * 32)
    assert not is_genuine(replace(hello, key=other_key), b"1" * 32)


@pytest.mark.parametrize("name", ["Ann", "Ζωή", "Даша", "美咲", "علی\u200cرضا", "=1+1", "<b>"])
def test_names_in_any_script_are_accepted(name):
    assert check_name(name) == name


@pytest.mark.parametrize("name", ["", "  ", "\u200d", "a\nb", "\x1b[2J", "a\u202eb", "a\u2066b", "x" * 21])
def test_blank_long_control_and_direction_names_are_not(name):
    with pytest.raises(ValueError, match="A name has"):
        check_name(name)


def lobby_with(*rooms, people=()):
    return read_server_message(msgpack.packb([10, 3, people, rooms, []]))


@pytest.mark.parametrize(
    "unreadable",
    [
        ["BIG1", ["memory", 2, 60, 48], ["Al", False]],
        ["LONG", ["fruit", 2, 900, 0], ["Al", False]],
        "junk",
        [],
    ],
)
def test_a_row_that_cannot_be_read_is_skipped(unreadable):
    readable = ["GOOD", ["fruit", 2, 60, 0], ["Bo", False]]
    assert [room.code for room in lobby_with(unreadable, readable).rooms] == ["GOOD"]


def test_a_list_that_is_too_long_is_cut():
    assert len(lobby_with(people=[["Sam", False]] * 100).people) == 48


@pytest.mark.parametrize(
    ("sent", "shown"), [("Eve\U00013439", "Eve"), ("a\u202eb\n", "ab"), ("x" * 30, "x" * 20), ("\u200d", "?")]
)
def test_a_name_that_is_not_allowed_is_cleaned(sent, shown):
    assert [player.name for player in lobby_with(people=[[sent, False]]).people] == [shown]


def test_messages_are_packed_as_the_msgpack_library_would():
    message = ClickCard(1, 300, 70_000, 0, 5)
    assert pack(message) == msgpack.packb([8, 1, 300, 70_000, 0, 5])


def test_only_namesakes_on_a_leaderboard_are_shown_with_their_key():
    rows = tuple(
        RankingRow(Player(name, False), tag, 0, False)
        for name, tag in (("Sam", "aa"), ("Bo", "bb"), ("sam", "cc"))
    )
    assert Ranking("fruit", rows, None).names() == ["Sam #aa", "Bo", "sam #cc"]


@pytest.mark.parametrize("message", [ClickField(1, 2, 3, 4, 5, 6), ClickCard(1, 2, 3, 4, 5), Heartbeat(1, 2)])
def test_the_commonest_messages_are_checked_and_may_grow_like_any_other(message):
    fields = msgpack.unpackb(pack(message))
    assert read_client_message(pack(message)) == read_client_message(msgpack.packb([*fields, 7])) == message
    bad = [msgpack.packb([*fields[:-1], last]) for last in (-1, 2**31, True, 1.0, "1", [], {}, None)]
    for data in (*bad, pack(message)[:-1], pack(message) + b"\0"):
        with pytest.raises(MalformedError):
            read_client_message(data)
