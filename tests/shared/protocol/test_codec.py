"""Messages as bytes."""

from pathlib import Path

import msgpack
import pytest
from msgspec.structs import replace

from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.names import Player, check_name
from fruitflip_shared.protocol.auth import Identity, is_genuine
from fruitflip_shared.protocol.client_messages import ClickCard, Join
from fruitflip_shared.protocol.codec import (
    CLIENT_MESSAGES,
    SERVER_MESSAGES,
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


def test_the_protocol_page_lists_every_message_with_its_fields_in_order():
    page = (Path(__file__).parents[3] / "docs" / "protocol.md").read_text(encoding="utf-8")
    for tag, kind in (*CLIENT_MESSAGES.items(), *SERVER_MESSAGES.items()):
        assert f"| {tag} | `{kind.__name__}` | {', '.join(kind.__struct_fields__)} |" in page


def test_only_namesakes_on_a_leaderboard_are_shown_with_their_key():
    rows = tuple(
        RankingRow(Player(name, False), tag, 0, False)
        for name, tag in (("Sam", "aa"), ("Bo", "bb"), ("sam", "cc"))
    )
    assert Ranking("fruit", rows, None).names() == ["Sam #aa", "Bo", "sam #cc"]
