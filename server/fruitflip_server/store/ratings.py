"""Ratings in the store: moving them after a match, and reading them."""

from typing import NamedTuple

from openskill.models import PlackettLuce
from sqlalchemy import Connection, bindparam, insert, select

from fruitflip_server.core.persistence.jobs import LoadRatings
from fruitflip_server.store.schema import past_ratings, standings
from fruitflip_server.store.statements import upsert
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.protocol.listings import MAX_TREND_VALUES, RatingTrend
from fruitflip_shared.protocol.server_messages import Rated
from fruitflip_shared.ratings import FIRST_RATING, PROVISIONAL_MATCHES, Rating
from fruitflip_shared.replay import Replay

POINTS_PER_ORDINAL = 40
LEAST_WEIGHT = 0.2  # The weight of a match against someone who has had no rated match.
MAX_LEAD = 100  # A provisional opponent lifts nobody further than this above their own rating.
MODEL = PlackettLuce()
READ_STANDING = select(standings).where(
    standings.c.board == bindparam("board"), standings.c.key == bindparam("key")
)
ADD_PAST_RATING = insert(past_ratings)


class Skill(NamedTuple):
    """What is known of one person in one mode."""

    mu: float = MODEL.mu
    """The estimate of their skill."""
    sigma: float = MODEL.sigma
    """The uncertainty of that estimate."""
    matches: int = 0
    """How many rated matches they have had."""

    @property
    def points(self) -> float:
        """The rating as it is shown. It is cautious, so one lucky win does not reach the top."""
        return FIRST_RATING + POINTS_PER_ORDINAL * MODEL.rating(self.mu, self.sigma).ordinal()


def is_provisional(matches: int | None) -> bool:
    """Tell whether a rating has had too few matches. A server of 0.1.0 stores one with no count."""
    return (matches or 0) < PROVISIONAL_MATCHES


def rate(
    connection: Connection, keys: list[bytes], listed: set[bytes], replay: Replay, serial: int
) -> tuple[Rated, ...]:
    """Update two people's ratings in a match's mode. Leaderboards show only the people in `listed`."""
    mode, rated, past, present = replay.log.settings.mode, [], [], []
    before = [_read_skill(connection, mode, key) for key in keys]
    for key, old, new in zip(keys, before, skills_after(before, replay.outcome.winner), strict=True):
        value = round(new.points)
        past.append(row := {"board": mode, "key": key, "serial": serial, "value": value})
        skill = {"mu": new.mu, "sigma": new.sigma, "rated_matches": new.matches}
        present.append(row | skill | {"demerit": -value, "is_listed": key in listed})
        rated.append(Rated(value, value - round(old.points), is_provisional(new.matches)))
    upsert(connection, standings, present)
    connection.execute(ADD_PAST_RATING, past)
    return tuple(rated)


def skills_after(before: list[Skill], winner: int | None) -> list[Skill]:
    """Give two players' skills after a match between them."""
    ranks = [float(winner not in (None, seat)) for seat in range(len(before))]
    teams = MODEL.rate([[MODEL.rating(skill.mu, skill.sigma)] for skill in before], ranks=ranks)
    return [
        _moved(old, Skill(new.mu, new.sigma), opponent)
        for old, (new,), opponent in zip(before, teams, reversed(before), strict=True)
    ]


def _moved(old: Skill, target: Skill, opponent: Skill) -> Skill:
    """Move a skill towards the model's value. A new key costs nothing, so a newcomer moves it less."""
    weight, gain = 1.0, target.points - old.points
    if is_provisional(opponent.matches):
        weight = max(LEAST_WEIGHT, opponent.matches / PROVISIONAL_MATCHES)
        if gain > 0:
            weight = min(weight, max(0, opponent.points + MAX_LEAD - old.points) / gain)
    mu, sigma = old.mu + weight * (target.mu - old.mu), old.sigma + weight * (target.sigma - old.sigma)
    return Skill(mu, sigma, old.matches + 1)


def _read_skill(connection: Connection, mode: str, key: bytes) -> Skill:
    """Read a person's skill, or give a newcomer's."""
    row = connection.execute(READ_STANDING, {"board": mode, "key": key}).first()
    return Skill() if row is None else Skill(row.mu, row.sigma, row.rated_matches or 0)


def read_ratings(connection: Connection, job: LoadRatings) -> dict[bytes, tuple[Rating, ...]]:
    """Read all the ratings of some people."""
    found: dict[bytes, tuple[Rating, ...]] = dict.fromkeys(job.keys, ())
    query = select(standings).where(standings.c.board.in_(MODES), standings.c.key.in_(job.keys))
    for row in connection.execute(query.order_by(standings.c.board)):
        found[row.key] += (Rating(row.board, row.value, is_provisional(row.rated_matches)),)
    return found


def read_trends(connection: Connection, key: bytes) -> tuple[RatingTrend, ...]:
    """Read the latest values of each of a person's ratings. A new rating starts from FIRST_RATING."""
    trends = []
    own = select(standings).where(standings.c.board.in_(MODES), standings.c.key == key)
    for row in connection.execute(own.order_by(standings.c.serial.desc())).all():
        past = select(past_ratings.c.value).where(
            past_ratings.c.key == key, past_ratings.c.board == row.board
        )
        values = list(connection.scalars(past.order_by(past_ratings.c.serial.desc()).limit(MAX_TREND_VALUES)))
        if len(values) == row.rated_matches < MAX_TREND_VALUES:
            values.append(FIRST_RATING)
        rating = Rating(row.board, row.value, is_provisional(row.rated_matches))
        trends.append(RatingTrend(rating, tuple(reversed(values)) or (row.value,)))
    return tuple(trends)
