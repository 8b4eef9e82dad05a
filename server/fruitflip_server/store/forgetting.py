"""Deleting from the store: a player's name and records, and old replays.

Matches are changed a batch at a time, so that live matches can be stored in between.
"""

import logging
import secrets
from collections.abc import Iterator, Set
from typing import NamedTuple

from msgspec.structs import replace
from sqlalchemy import ColumnElement, Connection, delete, select, true, update

from fruitflip_server.core.party.standings import REMOVED_PLAYER
from fruitflip_server.store import schema
from fruitflip_server.store.expiry import SECONDS_PER_DAY
from fruitflip_server.store.live import read_records
from fruitflip_server.store.people import read_names
from fruitflip_server.store.results import PRUNED, SUMMARY, write_summary
from fruitflip_server.store.schema import appearances, matches, places, players, rivalries
from fruitflip_server.store.statements import read_clock
from fruitflip_shared.names import Player, likeness
from fruitflip_shared.protocol.client_messages import KEY_BYTES
from fruitflip_shared.replay import Replay, ReplayError, read_replay, write_replay

BATCH_MATCHES = 200

logger = logging.getLogger(__name__)


class Progress(NamedTuple):
    """What one batch did."""

    last: int | None
    """The serial of the batch's last match; None if no match was left."""
    changed: int
    """How many of the batch's matches were changed."""


def find_keys(connection: Connection, name: str) -> set[bytes]:
    """Find the people who have a name, or had it at a party. A name that looks the same counts too."""
    wanted = likeness(name)
    return {key for key, known in read_names(connection) if likeness(known) == wanted}


def _next_batch(connection: Connection, after: int, chosen: ColumnElement[bool]) -> dict[int, bytes]:
    """Give the summaries of the next matches, by serial."""
    query = select(matches.c.serial, SUMMARY).where(matches.c.serial > after, chosen)
    rows = connection.execute(query.order_by(matches.c.serial).limit(BATCH_MATCHES))
    return {row.serial: row.summary for row in rows}


def _readable(batch: dict[int, bytes]) -> Iterator[tuple[int, Replay]]:
    """Read some summaries. A summary that is damaged is skipped."""
    for serial, file in batch.items():
        try:
            yield serial, read_replay(file)
        except ReplayError as error:
            logger.warning("stored match %d is passed over: %s", serial, error)


def prune_batch(connection: Connection, after: int, days: int) -> Progress:
    """Delete the inputs of the next batch of matches that are older than a number of days."""
    is_old = matches.c.ended_at <= read_clock(connection) - days * SECONDS_PER_DAY
    batch = _next_batch(connection, after, is_old & (matches.c.replay != PRUNED))
    summaries = {serial: write_summary(replay) for serial, replay in _readable(batch)}
    for serial, summary in summaries.items():
        connection.execute(
            update(matches).where(matches.c.serial == serial).values(summary=summary, replay=PRUNED)
        )
    return Progress(max(batch, default=None), len(summaries))


def rename_batch(connection: Connection, after: int, name: str, keys: Set[bytes]) -> Progress:
    """In the next batch of matches, rename each seat that has a name, or belonged to one of some keys."""
    batch, unwanted, changed = _next_batch(connection, after, true()), likeness(name), 0
    theirs = select(appearances.c.serial, appearances.c.seat).where(appearances.c.key.in_(keys))
    their_seats = set(map(tuple, connection.execute(theirs.where(appearances.c.serial.in_(batch)))))
    for serial, summary in _readable(batch):
        renamed = tuple(
            Player(REMOVED_PLAYER.name, player.is_bot)
            if (serial, seat) in their_seats or likeness(player.name) == unwanted
            else player
            for seat, player in enumerate(summary.players)
        )
        if renamed != summary.players:
            _rewrite(connection, serial, replace(summary, players=renamed))
            changed += 1
    return Progress(max(batch, default=None), changed)


def _rewrite(connection: Connection, serial: int, summary: Replay) -> None:
    """Store a match's summary, and give its replay the same players, unless the replay was pruned."""
    is_it = matches.c.serial == serial
    file = connection.execute(select(matches.c.replay).where(is_it).with_for_update()).scalar_one()
    if file != PRUNED:
        file = write_replay(replace(read_replay(file), players=summary.players))
    connection.execute(update(matches).where(is_it).values(summary=write_summary(summary), replay=file))


def delete_people(connection: Connection, name: str, keys: Set[bytes]) -> list[str]:
    """Delete all that is stored under some keys. Give the nodes whose open rooms still have the name."""
    for key in keys:
        _delete_person(connection, key)
    holders, unwanted = [], likeness(name)
    for node in connection.scalars(select(places.c.node).distinct()).all():
        names = (known for record, _ in read_records(connection, node).values() for known in record.names())
        if unwanted in map(likeness, names):
            holders.append(node)
    return holders


def _delete_person(connection: Connection, key: bytes) -> None:
    """Delete one person. Their opponents keep their records, against a random key. A ban is kept too."""
    own, nobody = appearances.alias("own"), secrets.token_bytes(KEY_BYTES)
    alone = select(own.c.serial).where(own.c.key == key, own.c.opponent.is_(None))
    connection.execute(delete(matches).where(matches.c.serial.in_(alone)))
    opponents = select(own.c.opponent).where(own.c.key == key)
    for table in (rivalries, appearances):
        against = update(table).where(table.c.key.in_(opponents), table.c.opponent == key)
        connection.execute(against.values(opponent=nobody))
    for table in (appearances, rivalries, schema.standings, schema.past_ratings, schema.party_names, players):
        connection.execute(delete(table).where(table.c.key == key))
    connection.execute(update(schema.bans).where(schema.bans.c.key == key).values(name=REMOVED_PLAYER.name))
