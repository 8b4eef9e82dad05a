"""How the scores of a finished match add up, row by row."""

from collections.abc import Iterable, Iterator

from fruitflip_shared.conclusions.figures import handicap_points, handicap_sign, own_seconds, score_of, signed
from fruitflip_shared.game.fruit import SPECIES
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.modes.base import earnings
from fruitflip_shared.game.outcome import Outcome
from fruitflip_shared.game.settings import NO_HANDICAP, NO_HANDICAPS, Settings
from fruitflip_shared.game.snapshot import Scorecard
from fruitflip_shared.protocol.conclusions import BreakdownRow
from fruitflip_shared.text.sentence import sentence


def breakdown_of(settings: Settings, outcome: Outcome) -> tuple[BreakdownRow, ...]:
    """List what was counted, then any handicap, and then any points that gentle play did not take."""
    is_race, seats = MODES[settings.mode].scores_time, outcome.scorecards
    rows = list(_race_rows(outcome) if is_race else _priced_rows(settings, seats))
    handicaps = settings.handicaps[: len(seats)]
    if settings.handicaps != NO_HANDICAPS:
        rows.append(_handicap_row(settings, outcome))
    if settings.gentle and settings.cards and settings.prices.mismatch and not is_race:
        waived = (_waived(settings, *seat) for seat in zip(seats, handicaps, strict=True))
        rows.append(_plain_row("never-below-zero", map(signed, waived)))
    return tuple(rows)


def _race_rows(outcome: Outcome) -> Iterator[BreakdownRow]:
    """Give the rows of Memory, whose score is its seconds and its mismatches."""
    seats = outcome.scorecards
    yield _row("pairs", (seat.pairs for seat in seats), ("",) * len(seats))
    yield _plain_row("seconds", (own_seconds(seat, outcome.played) for seat in seats))
    yield _plain_row("mismatches", (signed(seat.mismatches) for seat in seats))


def _handicap_row(settings: Settings, outcome: Outcome) -> BreakdownRow:
    """Give each seat's factor, and what it did to the score."""
    signs = tuple(handicap_sign(handicap, settings) for handicap in settings.handicaps)
    points = (score_of(handicap_points(settings, outcome, seat), settings) for seat in range(len(signs)))
    return _row("handicap", signs, map(signed, points))


def _priced_rows(settings: Settings, seats: tuple[Scorecard, ...]) -> Iterator[BreakdownRow]:
    """Give the rows of a mode in which each event has a price."""
    prices = settings.prices
    if settings.cards:
        yield _priced_row("pairs", prices.pair, [seat.pairs for seat in seats])
        yield _priced_row("mismatches", prices.mismatch, [seat.mismatches for seat in seats])
    if MODES[settings.mode].has_field:
        for kind, species in enumerate(SPECIES):
            yield _priced_row(species.name, prices.fruits[kind], [seat.hits[kind] for seat in seats])
        yield _priced_row("bounces", prices.bounce, [seat.bounces for seat in seats])
        yield _priced_row("collisions", prices.collision, [seat.collisions for seat in seats])


def _priced_row(name: str, price: int, counts: list[int]) -> BreakdownRow:
    """Make the row of an event that each seat was paid or charged for."""
    return _row(name, counts, (signed(count * price) for count in counts))


def _plain_row(name: str, figures: Iterable[object]) -> BreakdownRow:
    """Make a row with one figure for each seat."""
    points = tuple(figures)
    return _row(name, ("",) * len(points), points)


def _row(name: str, times: Iterable[object], points: Iterable[object]) -> BreakdownRow:
    """Make a row from its figures."""
    return BreakdownRow(sentence(f"breakdown.{name}"), tuple(map(str, times)), tuple(map(str, points)))


def _waived(settings: Settings, scorecard: Scorecard, handicap: int) -> int:
    """Give the points that mismatches would have taken, if a gentle score could fall below zero."""
    earned = earnings(scorecard, settings.prices) * handicap // NO_HANDICAP
    return scorecard.score - earned - scorecard.mismatches * settings.prices.mismatch
