"""Does an automatic handicap give a child an even chance? Bots play gentle rematches to find out."""

import argparse
import json
import sys
from collections.abc import Iterator
from math import sqrt
from pathlib import Path
from random import Random
from statistics import mean, median
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))  # Blind clicking lives with the tests.

from fruitflip_shared.bots.bot import Bot
from fruitflip_shared.bots.skill import SKILLS, Level
from fruitflip_shared.game.fruit import fruit_at
from fruitflip_shared.game.handicap import REMEMBERED_MATCHES, Performance, performance_in, with_handicaps
from fruitflip_shared.game.inputs import Act, Input
from fruitflip_shared.game.match import Match
from fruitflip_shared.game.modes import MODES, settings_for
from fruitflip_shared.game.modes.base import News
from fruitflip_shared.game.outcome import Outcome
from fruitflip_shared.game.prediction import CardAim, Prediction
from fruitflip_shared.game.rng import SEED_BYTES
from fruitflip_shared.game.settings import (
    AUTO_HANDICAP,
    DUEL,
    MAX_HANDICAP,
    NO_HANDICAP,
    SOLO,
    MatchOptions,
    Settings,
)
from fruitflip_shared.game.snapshot import Phase
from fruitflip_shared.game.ticks import NEVER
from tests.simulator.trials import Blind

CHILD = 0  # The seat of the player who is helped.
ADULTS = (Level.MEDIUM, Level.HARD)
MODES_WITH_TARGETS = ("memory", "fruit", "table", "medley")
MODES_WITH_FRUIT = ("fruit", "medley")
WIN_BAND = (0.35, 0.65)
LEAST_FRUIT_SHARE = 0.5
COUNTED_PER_SERIES = 10  # After the first three, which only set the factor.
SIDE_ROW_SHARE = 4  # Solo, idle and blind play get one in so many matches.
Z_95 = 1.96

Player = tuple[type[Bot], Level]
Row = dict[str, Any]
EASY: Player = (Bot, Level.EASY)


class Idle(Bot):
    """A player who does nothing."""

    def act(self, prediction: Prediction) -> None:
        """Sleep through the match."""
        self.wake_tick = NEVER


def gentle(mode: str, players: int = DUEL) -> Settings:
    """Give a mode's gentle settings, with its usual length and board."""
    return settings_for(MatchOptions(mode, players, gentle=True))


def play(settings: Settings, players: list[Player], random: Random) -> Outcome:
    """Play one match by the real rules, with no network between the bots and them."""
    match, links = Match(settings, random.randbytes(SEED_BYTES)), [(0, 0)] * len(players)
    bots = [kind(SKILLS[level], seat, settings, random) for seat, (kind, level) in enumerate(players)]
    inputs: list[Input] = []
    while match.outcome is None:
        if match.phase is Phase.CLOSING:
            inputs = [Input(Act.WHISTLE)]
        if not inputs:
            match.skip(max(0, min(match.quiet_ticks(), *(bot.wake_tick - match.tick - 1 for bot in bots))))
        has_changed, inputs = match.advance(inputs) is News.CHANGE, []
        for seat, bot in enumerate(bots):
            if has_changed:
                bot.notice(match.snapshot(seat, links))
            if match.tick >= bot.wake_tick:
                inputs += clicks_of(bot, seat, Prediction(match.snapshot(seat, links), match.tick, settings))
        random.shuffle(inputs)
    return match.outcome


def clicks_of(bot: Bot, seat: int, screen: Prediction) -> Iterator[Input]:
    """Let a bot act, and name the card or the fruit that it clicked, if any."""
    aim = bot.act(screen)
    if isinstance(aim, CardAim):
        yield Input(Act.FLIP, seat, aim.card, aim.deal)
    elif aim is not None and (fruit := fruit_at(screen.fruits(), *aim, screen.settings.reach)):
        yield Input(Act.HIT, seat, fruit.kind, fruit.appearance)


def rematches(mode: str, adult: Player, count: int, random: Random) -> Iterator[tuple[Settings, Outcome]]:
    """Play series with `auto`, and give so many matches, each the fourth of its series or later."""
    for start in range(0, count, COUNTED_PER_SERIES):
        recent: list[Performance] = []
        for number in range(REMEMBERED_MATCHES + min(COUNTED_PER_SERIES, count - start)):
            settings = with_handicaps(
                gentle(mode), (AUTO_HANDICAP, NO_HANDICAP), recent[-REMEMBERED_MATCHES:]
            )
            outcome = play(settings, [EASY, adult], random)
            recent.append(performance_in(settings, outcome))
            if number >= REMEMBERED_MATCHES:
                yield settings, outcome


def win_rate(outcomes: list[Outcome]) -> float:
    """Give the first seat's share of wins. A draw is half of one."""
    return mean(1 / DUEL if outcome.winner is None else outcome.winner == CHILD for outcome in outcomes)


def hits(outcomes: list[Outcome]) -> float:
    """Give the fruit that the first seat hits in a match."""
    return mean(sum(outcome.scorecards[CHILD].hits) for outcome in outcomes)


def measure(mode: str, level: Level, count: int) -> Row:
    """Give the row of one mode against one adult."""
    random, adult, few = Random(f"{mode} {level}"), (Bot, level), range(max(1, count // SIDE_ROW_SHARE))
    played = list(rematches(mode, adult, count, random))
    outcomes, fruit_share = [outcome for _, outcome in played], None
    if mode in MODES_WITH_FRUIT:
        fruit_share = round(hits(outcomes) / hits([play(gentle(mode, SOLO), [EASY], random) for _ in few]), 3)
    most_helped = with_handicaps(gentle(mode), (MAX_HANDICAP, NO_HANDICAP))
    rate = win_rate(outcomes)
    row = {
        "mode": mode,
        "adult": level.value,
        "matches": count,
        "child_win_rate": round(rate, 3),
        "margin_95": round(Z_95 * sqrt(rate * (1 - rate) / count), 3),
        "median_factor": median(settings.handicaps[CHILD] for settings, _ in played) / NO_HANDICAP,
        "fruit_share": fruit_share,
        "idle_wins": sum(play(most_helped, [(Idle, level), adult], random).winner == CHILD for _ in few),
    }
    return row | {"meets_targets": meets_targets(row) if mode in MODES_WITH_TARGETS else None}


def meets_targets(row: Row) -> bool:
    """Tell whether a row has even wins, enough fruit for the child, and no win for doing nothing."""
    has_fruit = row["fruit_share"] is None or row["fruit_share"] >= LEAST_FRUIT_SHARE
    return bool(WIN_BAND[0] <= row["child_win_rate"] <= WIN_BAND[1] and has_fruit and not row["idle_wins"])


def medium_against_blind(mode: str, count: int) -> float:
    """Give the share of level, gentle matches that `medium` wins against ten blind clicks a second."""
    random, players = Random(f"{mode} blind"), [(Bot, Level.MEDIUM), (Blind, Level.MEDIUM)]
    matches = range(max(1, count // SIDE_ROW_SHARE))
    return round(win_rate([play(gentle(mode), players, random) for _ in matches]), 3)


def print_rows(rows: list[Row]) -> None:
    """Print the rows as a table."""
    print("mode    adult   easy wins    factor  fruit v alone  idle wins  medium v blind  targets")
    for row in rows:
        fruit = "" if row["fruit_share"] is None else f"{row['fruit_share']:.0%}"
        verdict = {None: "none", True: "met", False: "MISSED"}[row["meets_targets"]]
        print(
            f"{row['mode']:8}{row['adult']:8}{row['child_win_rate']:4.0%} +-{row['margin_95']:<6.0%}"
            f"{row['median_factor']:<8}{fruit:15}{row['idle_wins']:<11}"
            f"{row['medium_against_blind']:<16.0%}{verdict}"
        )


def main() -> None:
    """Measure every mode against both adults."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help="print the rows as JSON")
    parser.add_argument("--matches", type=int, default=100, metavar="N", help="in each row (%(default)s)")
    flags = parser.parse_args()
    if flags.matches < 1:
        parser.error("--matches must be at least 1")
    rows = []
    for mode in MODES:
        blind = {"medium_against_blind": medium_against_blind(mode, flags.matches)}
        rows += [measure(mode, level, flags.matches) | blind for level in ADULTS]
    if flags.json:
        print(json.dumps(rows, indent=1))
    else:
        print_rows(rows)


if __name__ == "__main__":
    main()
