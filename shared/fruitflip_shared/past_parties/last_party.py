"""Reading `last-party.json`, in which version 0.2.0 saved its messages as arrays.

The layout of those messages is fixed here, by position, since today's messages may differ.
"""

from typing import Any, Literal

import msgspec

from fruitflip_shared.past_parties.records import StoredParty, WayBack

STATE_FIELDS = (
    *("tag", "code", "settings", "rounds", "round", "host", "rows", "tables", "me"),
    *("watching", "in_room", "in_control", "switches", "is_cut_short", "restarts"),
)
ROW_FIELDS = ("player", "rank", "points", "wins", "draws", "losses", "present", "rating", "last_rank")
MATCH_FIELDS = ("round", "match_id", "opponent", "verdict", "stop", "scores", "pairs", "mismatches", "missed")
PAIR_FIELDS = ("front", "back", "dealt", "missed")
VERDICTS = {0: "lost", 1: "drew", 2: "won", 3: "none"}
CODE_POSITION = 2  # In the request that led back to the party.

Fields = dict[str, Any]


class LastParty(msgspec.Struct):
    """The file's outermost object."""

    version: Literal[1]
    """The version of the file's format."""
    way_back: Fields | None = None
    """The server's URL, a request to join, and a time."""
    played: Fields | None = None
    """The party's state, its report, and a time."""


def read_last_party(data: bytes) -> tuple[WayBack | None, StoredParty | None]:
    """Give the file's way back and its party, in today's types. Raises ValueError if it is damaged."""
    last = msgspec.json.decode(data, type=LastParty)
    try:
        way_back = None if last.way_back is None else _way_back(last.way_back)
        return way_back, None if last.played is None else _party(last.played)
    except (LookupError, TypeError):
        raise ValueError("a part of the file is missing or misshapen") from None


def _way_back(old: Fields) -> WayBack:
    """Keep only the code of the request, whose other fields would open a new party."""
    return msgspec.convert(old | {"version": 1, "code": old["request"][CODE_POSITION]}, WayBack)


def _party(old: Fields) -> StoredParty:
    """Convert the standings and any report."""
    state = _named(STATE_FIELDS, old["state"])
    rows = [_named(ROW_FIELDS, row) for row in state["rows"]]
    report = None if old["report"] is None else _report(old["report"])
    changes = {"version": 1, "rows": rows, "report": report, "ended_at": old["ended_at"]}
    return msgspec.convert(state | changes, StoredParty)


def _report(old: list[Any]) -> Fields:
    """Name the fields of a report, and join its pages of pairs."""
    _, members, pages = old
    return {
        "members": [
            {"player": player, "own_name": own_name, "matches": list(map(_match, matches))}
            for player, own_name, matches in members
        ],
        "pairs": [_named(PAIR_FIELDS, pair) for page in pages for pair in page],
    }


def _match(old: list[Any]) -> Fields:
    """Name the fields of one side of a match, and its verdict."""
    match = _named(MATCH_FIELDS, old)
    return match | {"verdict": VERDICTS[match["verdict"]]}


def _named(names: tuple[str, ...], values: list[Any]) -> Fields:
    """Give each value of an array its field's name."""
    return dict(zip(names, values, strict=True))
