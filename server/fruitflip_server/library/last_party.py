"""Reading `last-party.json`, in which the window of version 0.2.0 saved its last party's messages as arrays.

The layout of those messages is fixed here, by position, since today's messages may differ.
"""

import asyncio
import logging
from hashlib import blake2b
from pathlib import Path
from typing import Any, Literal

import msgspec

from fruitflip_server.core.library_jobs import FoundReport, Keeper, SaveReport
from fruitflip_server.core.report_records import StoredReport
from fruitflip_server.store.interface import Store
from fruitflip_shared.protocol.library import ITEM_ID_BYTES, Time

VERDICTS = {0: "lost", 1: "drew", 2: "won", 3: "none"}

logger = logging.getLogger(__name__)


class Played(msgspec.Struct):
    """The file's party."""

    state: list[Any]
    """The party's last state."""
    report: list[Any] | None
    """The party's report, if the window was its host."""
    ended_at: float
    """When the last round ended, in seconds since 1970."""


class LastParty(msgspec.Struct):
    """The file's outermost object."""

    version: Literal[1]
    """The version of the file's format."""
    played: Played | None = None
    """The party, once it has had a round."""


def read_last_party(data: bytes) -> FoundReport | None:
    """Give the file's party, if it has one. Raises ValueError if the file is damaged."""
    played = msgspec.json.decode(data, type=LastParty).played
    if played is None:
        return None
    try:
        return FoundReport(_report(played), msgspec.convert(int(played.ended_at), Time))
    except (LookupError, TypeError):
        raise ValueError("a part of the file is missing or misshapen") from None


def _report(played: Played) -> StoredReport:
    """Join the standings and any report."""
    _, code, settings, rounds, round_number, _, rows, *_ = played.state
    _, reported, pages = played.report or (None, [], [])
    details = {player[0]: (own_name, matches) for player, own_name, matches in reported}
    members = []
    for player, rank, points, wins, draws, losses, *_ in rows:
        own_name, matches = details.get(player[0], (player[0], []))
        worded = [[*match[:3], VERDICTS[match[3]], *match[4:]] for match in matches]
        members.append([player, own_name, rank, points, (wins, draws, losses), worded])
    pairs = [pair for page in pages for pair in page]
    tag = StoredReport.__struct_config__.tag
    return msgspec.convert([tag, code, settings, rounds, round_number, "", members, pairs], StoredReport)


async def import_last_party(path: Path, owner: bytes, store: Store, moves: bool) -> None:
    """Add the file's party to its owner's reports. With `moves`, delete the file once the party is stored."""
    try:
        found = read_last_party(await asyncio.to_thread(path.read_bytes))
        if found is not None:
            name = blake2b(f"{found.report.code} {found.ended_at}".encode(), digest_size=ITEM_ID_BYTES)
            if await store.ask(SaveReport(Keeper(owner, expires=False), name.hexdigest(), *found)) and moves:
                path.unlink()
    except FileNotFoundError:
        return
    except (OSError, ValueError) as error:
        logger.warning(
            "%s is left as it is, since it cannot be read or deleted: %s", path, type(error).__name__
        )
