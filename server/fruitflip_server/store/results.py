"""Storing a result, with all that follows from it, in the caller's one transaction."""

from msgspec.structs import replace
from sqlalchemy import Connection, bindparam, func, insert, select

from fruitflip_server.core.persistence.jobs import SaveResult
from fruitflip_server.store.people import listed_among, note_people
from fruitflip_server.store.ratings import rate
from fruitflip_server.store.schema import appearances, matches, rivalries, standings
from fruitflip_server.store.statements import insert_for, read_clock, upsert
from fruitflip_shared.game.inputs import Act
from fruitflip_shared.game.outcome import Ended, Outcome
from fruitflip_shared.leaderboards import best_name, counts_as_best, lowest_wins
from fruitflip_shared.protocol.server_messages import Rated, Saved, SaveStatus
from fruitflip_shared.ratings import has_rated_settings, was_played
from fruitflip_shared.replay import Replay, write_replay

STOPS = (Act.PAUSE, Act.DROP)  # A pause or a lost connection gives a solo player time to think.
PRUNED = b""  # In place of a replay.
ANYONE = b""  # In place of a replay's readers.
SUMMARY = func.coalesce(matches.c.summary, matches.c.replay).label("summary")
# Every result runs these statements, and building a statement costs more than running it.
READ_REPLAY = select(matches.c.replay).where(matches.c.id == bindparam("id"))
ADD_MATCH = insert(matches).returning(matches.c.serial)
ADD_APPEARANCE = insert(appearances)


def write_summary(replay: Replay) -> bytes:
    """Give a replay's file without its inputs: the result, which is small however long the match was."""
    return write_replay(replace(replay, log=replace(replay.log, inputs=()), close_losses=None))


def save_result(connection: Connection, job: SaveResult) -> Saved:
    """Store a match. It may be stored already, if the answer to an earlier attempt was lost."""
    replay, people = job.replay, [key for key in job.keys if key is not None]
    if connection.scalar(READ_REPLAY, {"id": replay.match_id}) is not None:
        return Saved(replay.match_id, SaveStatus.SAVED)
    files = {"replay": job.file, "summary": write_summary(replay)}
    readers = b"".join(job.circumstances.readers or ())
    row = {"id": replay.match_id, "ended_at": int(read_clock(connection)), "readers": readers, **files}
    serial = connection.execute(ADD_MATCH, row).scalar_one()
    note_people(connection, job)
    _note_appearances(connection, job, serial)
    ratings: tuple[Rated, ...] = ()
    if len(people) > 1 and replay.outcome.ended is not Ended.VOID:
        _note_rivalry(connection, people, replay.outcome)
        if job.circumstances.is_ranked and has_rated_settings(replay.log.settings) and was_played(replay.log):
            listed = set(people) if job.circumstances.is_public else listed_among(connection, people)
            ratings = rate(connection, people, listed, replay, serial)
    elif people and job.circumstances.is_ranked:
        _note_best(connection, people[0], replay, serial)
    return Saved(replay.match_id, SaveStatus.SAVED, ratings)


def _note_appearances(connection: Connection, job: SaveResult, serial: int) -> None:
    """Put a match in each person's history."""
    people = sorted((key, seat) for seat, key in enumerate(job.keys) if key is not None)
    opponents = job.keys[::-1] if len(job.keys) > 1 else (None,)
    rows = [{"key": key, "serial": serial, "seat": seat, "opponent": opponents[seat]} for key, seat in people]
    if rows:
        connection.execute(ADD_APPEARANCE, rows)


def _note_rivalry(connection: Connection, keys: list[bytes], outcome: Outcome) -> None:
    """Add a match to two people's record against each other."""
    rows = []
    for seat, key in enumerate(keys):
        column = "draws" if outcome.winner is None else "wins" if outcome.winner == seat else "losses"
        rows.append({"key": key, "opponent": keys[1 - seat], "wins": 0, "draws": 0, "losses": 0, column: 1})
    upsert(connection, rivalries, rows, adds=True)


def _note_best(connection: Connection, key: bytes, replay: Replay, serial: int) -> None:
    """Keep a solo score that was played without a stop, if it is that person's best."""
    board, score = best_name(replay.log.settings), replay.outcome.scorecards[0].score
    if (
        board is None
        or replay.log.settings.gentle
        or not counts_as_best(board, replay.outcome)
        or any(logged.act in STOPS for _, logged in replay.log.inputs)
    ):
        return
    changes = {
        "value": score,
        "demerit": score if lowest_wins(board) else -score,
        "serial": serial,
        "is_listed": True,
    }
    is_better = standings.c.demerit > changes["demerit"]
    statement = insert_for(connection, standings).values(board=board, key=key, **changes)
    connection.execute(
        statement.on_conflict_do_update(index_elements=standings.primary_key, set_=changes, where=is_better)
    )
