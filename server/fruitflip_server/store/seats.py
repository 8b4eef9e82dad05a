"""Who sat where in the stored matches. It links a person's key to the files that a window has stored."""

from collections.abc import Mapping, Set
from contextlib import suppress

from sqlalchemy import Connection, select

from fruitflip_server.store.results import SUMMARY
from fruitflip_server.store.schema import appearances, matches
from fruitflip_shared.replay import ReplayError, read_replay

SEATS = appearances.join(matches, appearances.c.serial == matches.c.serial)


def find_seats(connection: Connection, keys: Set[bytes]) -> set[tuple[str, int]]:
    """Give each seat that some people have had, as its match's id and its number."""
    query = select(matches.c.id, appearances.c.seat).select_from(SEATS).where(appearances.c.key.in_(keys))
    return {(row.id, row.seat) for row in connection.execute(query)}


def find_seated(connection: Connection, names_by_match: Mapping[str, Set[str]]) -> set[bytes]:
    """Find the people who played some matches, each under one of the names that are given for it."""
    query = select(matches.c.id, SUMMARY, appearances.c.seat, appearances.c.key).select_from(SEATS)
    keys = set()
    for row in connection.execute(query.where(matches.c.id.in_(list(names_by_match)))):
        with suppress(ReplayError):
            if read_replay(row.summary).players[row.seat].name in names_by_match[row.id]:
                keys.add(row.key)
    return keys
