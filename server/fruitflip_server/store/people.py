"""The people in the store: their names, their records, and whether leaderboards may list them."""

from sqlalchemy import BindParameter, Connection, bindparam, or_, select, true, union, update

from fruitflip_server.core.persistence.jobs import LoadRivalries, SaveResult
from fruitflip_server.store.schema import party_names, players, rivalries, standings
from fruitflip_server.store.statements import insert_new, upsert
from fruitflip_shared.conclusions.series import Rivalry
from fruitflip_shared.game.modes import MODES

KEYS: BindParameter[list[bytes]] = bindparam("keys", expanding=True)
READ_PUBLIC = select(players.c.key).where(players.c.key.in_(KEYS), players.c.is_public == true())
LIST_RATINGS = (
    update(standings)
    .where(or_(*(standings.c.board == mode for mode in MODES)), standings.c.key == bindparam("person"))
    .where(standings.c.is_listed.is_not(true()))
    .values(is_listed=True)
)
RENAME_UNLISTED = (
    update(players)
    .where(players.c.key == bindparam("person"), players.c.is_public.is_not(true()))
    .values(name=bindparam("new_name"))
)
READ_RIVALRY = select(rivalries.c.wins, rivalries.c.draws, rivalries.c.losses).where(
    rivalries.c.key == bindparam("person"), rivalries.c.opponent == bindparam("other")
)
READ_NAMES = union(select(players.c.key, players.c.name), select(party_names))


def note_people(connection: Connection, job: SaveResult) -> None:
    """Store the names of a match's people. Only a public match changes the name that leaderboards show.

    Their rows are written in order of key, and so stay locked until the result is stored.
    """
    seats = zip(job.keys, job.replay.players, strict=True)
    people = sorted((key, player.name) for key, player in seats if key is not None)
    if not people:
        return
    if job.circumstances.is_public:
        upsert(connection, players, [{"key": key, "name": name, "is_public": True} for key, name in people])
        connection.execute(LIST_RATINGS, [{"person": key} for key, _ in people])
    else:
        insert_new(connection, players, [{"key": key, "name": name} for key, name in people])
        connection.execute(RENAME_UNLISTED, [{"person": key, "new_name": name} for key, name in people])
    if at_party := sorted({each for each in job.circumstances.party_names if each[0] in job.keys}):
        insert_new(connection, party_names, [{"key": key, "name": name} for key, name in at_party])


def read_names(connection: Connection) -> list[tuple[bytes, str]]:
    """Give each person's present name, and every name that they had at a party, each with their key."""
    return [(row.key, row.name) for row in connection.execute(READ_NAMES)]


def listed_among(connection: Connection, keys: list[bytes]) -> set[bytes]:
    """Find which of some people have played a public match."""
    return set(connection.scalars(READ_PUBLIC, {"keys": keys}))


def read_rivalries(connection: Connection, job: LoadRivalries) -> dict[tuple[bytes, ...], Rivalry]:
    """Give, for each two people, the wins, draws and losses of the first against the second."""
    found = {}
    for keys in job.pairs:
        row = connection.execute(READ_RIVALRY, {"person": keys[0], "other": keys[1]}).first()
        found[keys] = (0, 0, 0) if row is None else (row.wins, row.draws, row.losses)
    return found
