"""Reading leaderboards, history and replays."""

from typing import Any

from sqlalchemy import Connection, select, true

from fruitflip_server.core.persistence.jobs import LookUp
from fruitflip_server.store.ratings import is_provisional, read_trends
from fruitflip_server.store.results import ANYONE, PRUNED, SUMMARY
from fruitflip_server.store.schema import appearances, matches, players, rivalries, standings
from fruitflip_shared.errors import ErrorCode, Problem, problem
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.outcome import Ended
from fruitflip_shared.game.settings import DUEL
from fruitflip_shared.game.unfinished_race import RaceCounts, race_counts
from fruitflip_shared.names import Player
from fruitflip_shared.protocol.client_messages import AskHistory, AskRanking
from fruitflip_shared.protocol.features import needed_for
from fruitflip_shared.protocol.listings import (
    HISTORY_ROWS,
    RANKING_ROWS,
    History,
    HistoryRow,
    Page,
    Ranking,
    RankingRow,
    ReplayFile,
    Verdict,
)
from fruitflip_shared.replay import read_replay

TAG_BYTES = 2  # This much of a key is shown, to tell apart players with the same name.


def read_page(connection: Connection, job: LookUp) -> Page | Problem:
    """Answer a player's query, with no match that their client's version could not show."""
    if isinstance(job.query, AskRanking):
        return read_ranking(connection, job.key, job.query.board)
    if isinstance(job.query, AskHistory):
        rows, more = _read_history(connection, job.key, job.query.before)
        trends = read_trends(connection, job.key) if job.query.before is None else ()
        return History(tuple(row for row in rows if needed_for(row.settings) <= job.features), more, trends)
    return _read_replay_file(connection, job.key, job.query.match_id, job.features)


def _read_replay_file(
    connection: Connection, key: bytes, match_id: str, features: frozenset[str]
) -> ReplayFile | Problem:
    """Give a stored replay, or say why not."""
    columns = (matches.c.serial, matches.c.readers, matches.c.replay, SUMMARY)
    row = connection.execute(select(*columns).where(matches.c.id == match_id)).first()
    if row is None or not _may_read(connection, key, row):
        return problem(ErrorCode.RECORD_NOT_READ)
    if row.replay == PRUNED:
        return problem(ErrorCode.REPLAY_PRUNED)
    is_known = needed_for(read_replay(row.summary).log.settings) <= features
    return ReplayFile(row.replay) if is_known else problem(ErrorCode.UPDATE_NEEDED)


def _may_read(connection: Connection, key: bytes, match: Any) -> bool:
    """Tell whether a player may have a replay. An older server did not store which matches were public."""
    if match.readers is not None:
        return match.readers == ANYONE or key in match.readers
    own = select(appearances.c.seat).where(appearances.c.key == key, appearances.c.serial == match.serial)
    is_only_bots = all(player.is_bot for player in read_replay(match.summary).players)
    return is_only_bots or connection.scalar(own) is not None


def read_ranking(connection: Connection, key: bytes | None, board: str) -> Ranking:
    """Give the top of a leaderboard, and the asker's own value even if that is not listed."""
    on_board = standings.c.board == board
    name = select(players.c.name).where(players.c.key == standings.c.key).scalar_subquery()
    top = select(standings.c.key, name, standings.c.value, standings.c.rated_matches)
    top = top.where(on_board, standings.c.is_listed == true())
    top = top.order_by(standings.c.demerit, standings.c.serial).limit(RANKING_ROWS)
    rows = tuple(
        RankingRow(
            Player(name, is_bot=False),
            owner[:TAG_BYTES].hex(),
            value,
            owner == key,
            board in MODES and is_provisional(count),
        )
        for owner, name, value, count in connection.execute(top)
    )
    return Ranking(
        board, rows, connection.scalar(select(standings.c.value).where(on_board, standings.c.key == key))
    )


def _read_history(
    connection: Connection, key: bytes, before: int | None
) -> tuple[list[HistoryRow], int | None]:
    """Give a page of someone's matches. It starts from a serial, so that old pages are cheap too."""
    own = select(appearances).where(appearances.c.key == key)
    if before is not None:
        own = own.where(appearances.c.serial < before)
    page = own.order_by(appearances.c.serial.desc()).limit(HISTORY_ROWS + 1).subquery()
    against = (rivalries.c.key == key) & (rivalries.c.opponent == page.c.opponent)
    record = (rivalries.c.wins, rivalries.c.draws, rivalries.c.losses)
    query = (
        select(page.c.seat, matches.c.serial, matches.c.ended_at, SUMMARY, *record)
        .select_from(page.join(matches, matches.c.serial == page.c.serial).outerjoin(rivalries, against))
        .order_by(page.c.serial.desc())
    )
    rows = connection.execute(query).all()
    more = rows[HISTORY_ROWS - 1].serial if len(rows) > HISTORY_ROWS else None
    return list(map(_history_row, rows[:HISTORY_ROWS])), more


def _history_row(row: Any) -> HistoryRow:
    """Describe a match from one seat."""
    replay, seat = read_replay(row.summary), row.seat
    outcome, is_duel = replay.outcome, len(replay.players) == DUEL
    verdict = {None: Verdict.DREW, seat: Verdict.WON}.get(outcome.winner, Verdict.LOST)
    scores = [scorecard.score for scorecard in outcome.scorecards]
    counts = race_counts(replay.log.settings, outcome)
    return HistoryRow(
        replay.match_id,
        row.ended_at,
        replay.log.settings,
        verdict if is_duel and outcome.ended is not Ended.VOID else Verdict.NONE,
        (scores.pop(seat), *scores),
        replay.players[1 - seat] if is_duel else None,
        None if row.wins is None else (row.wins, row.draws, row.losses),
        outcome.ended,
        counts and RaceCounts(counts.counted, (counts.figures[seat], counts.figures[1 - seat])),
    )
