"""Results in words and in JSON, for the window and the terminal alike."""

import json
import time
from typing import Any

from fruitflip_shared.conclusions import result as conclusions
from fruitflip_shared.conclusions.figures import factor_of as factor_of
from fruitflip_shared.conclusions.figures import handicap_sign as handicap_sign
from fruitflip_shared.conclusions.figures import own_seconds as own_seconds
from fruitflip_shared.conclusions.figures import score_of as score_of
from fruitflip_shared.conclusions.figures import seconds_of as seconds_of
from fruitflip_shared.conclusions.figures import signed as signed
from fruitflip_shared.conclusions.viewer import addressed_seat as addressed_seat
from fruitflip_shared.errors import Problem
from fruitflip_shared.game.fruit import SPECIES
from fruitflip_shared.game.settings import NO_HANDICAP, SOLO, Settings
from fruitflip_shared.game.unfinished_race import RaceCounts
from fruitflip_shared.names import Player
from fruitflip_shared.protocol.server_messages import Series
from fruitflip_shared.ratings import Rating
from fruitflip_shared.replay import Replay
from fruitflip_shared.text.catalogue import tr, window_language
from fruitflip_shared.text.sentence import worded

SECONDS_PER_MINUTE = 60
STORE_IS_FAILING = "Results are not being saved. The server's disk may be full. Do not stop the server."


def describe_options(settings: Settings) -> list[str]:
    """Name gentle play and the handicaps, if a match has them."""
    signs = filter(None, (handicap_sign(handicap, settings) for handicap in settings.handicaps))
    handicaps = [tr("settings.handicap", sign=sign) for sign in signs]
    if settings.auto_handicap and not handicaps:
        handicaps = [tr("settings.auto-handicap")]
    return [tr("settings.gentle"), *handicaps] if settings.gentle else handicaps


def describe(settings: Settings, separator: str = " · ") -> str:
    """Name a mode with its settings."""
    cards = [tr("settings.cards", count=settings.cards)] if settings.cards else []
    length = [tr("settings.seconds", seconds=settings.seconds)] if settings.seconds else []
    return separator.join([tr(f"mode.{settings.mode}"), *cards, *length, *describe_options(settings)])


def headline(result: Replay, seat: int | None = None) -> str:
    """Say how a match ended, to one of its players or to anyone."""
    return worded(conclusions.headline(result, seat))


def compare(counts: RaceCounts, first_seat: int) -> str:
    """Give an unfinished race's counts, as in "8 pairs to 0"."""
    first, second = counts.figures[first_seat], counts.figures[1 - first_seat]
    return tr(f"compare.{counts.counted}", count=first, other=second)


def member_label(player: Player | None) -> str:
    """Name a party's member, or say that they have been removed."""
    return tr("players.removed") if player is None else player.label


def rated_or_not(is_rated: bool) -> str:
    """Say whether a match is rated."""
    return tr("rating.rated" if is_rated else "rating.not-rated")


def versus(players: tuple[Player, ...]) -> str:
    """Name a match by who is in it."""
    if len(players) == SOLO:
        return tr("players.solo", name=players[0].label)
    return tr("players.versus", first=players[0].label, second=players[1].label)


def with_rating(player: Player, rating: Rating | None) -> str:
    """Name a player, with their rating if it is known."""
    return player.label if rating is None else f"{player.label} ({rating})"


def tally_of(series: Series, seat: int | None) -> str:
    """Give the tally of rematches, with a player's own wins first."""
    own, other = series.wins[::-1] if seat else series.wins
    return f"{own} to {other}" + (f", {series.draws} drawn" if series.draws else "")


def as_json(result: Replay) -> str:
    """Give a result as the one line that scripts read."""
    settings, outcome = result.log.settings, result.outcome
    return json.dumps(
        {
            "match": result.match_id,
            "mode": settings.mode,
            "seconds": seconds_of(outcome.played),
            "winner": None if outcome.winner is None else result.players[outcome.winner].name,
            "ended": outcome.ended.value,
            "players": [_player(result, seat) for seat in range(settings.players)],
            "gentle": settings.gentle,
            **({"by_host": True} if outcome.by_host else {}),
        }
    )


def _player(result: Replay, seat: int) -> dict[str, Any]:
    """Give one seat's part of a result."""
    outcome = result.outcome
    scorecard = outcome.scorecards[seat]
    return {
        "name": result.players[seat].name,
        "is_bot": result.players[seat].is_bot,
        "score": score_of(scorecard.score, result.log.settings),
        "seconds": own_seconds(scorecard, outcome.played),
        "pairs": scorecard.pairs,
        "mismatches": scorecard.mismatches,
        "hits": {species.name: hits for species, hits in zip(SPECIES, scorecard.hits, strict=True)},
        "bounces": scorecard.bounces,
        "collisions": scorecard.collisions,
        "ping_ms": result.pings_ms[seat],
        "handicap": factor_of(result.log.settings.handicaps[seat]),
    }


def as_text(result: Replay) -> str:
    """Give a result as a few lines for a person."""
    settings = result.log.settings
    players = [_player(result, seat) for seat in range(settings.players)]
    return "\n".join(
        [
            f"{describe(settings, ', ')}: {headline(result)}",
            *(_line(player, settings) for player in players),
        ]
    )


def _line(player: dict[str, Any], settings: Settings) -> str:
    """Give one player's counts and score."""
    counts = {"pairs": player["pairs"], "mismatches": player["mismatches"]} if settings.cards else {}
    if player["bounces"] or any(player["hits"].values()):
        counts |= {f"{name}s": hits for name, hits in player["hits"].items()}
        counts |= {"bounces": player["bounces"], "collisions": player["collisions"]}
    if player["handicap"] > factor_of(NO_HANDICAP):
        counts["handicap"] = player["handicap"]
    details = ", ".join(
        f"{label} {count}" for label, count in {"seconds": player["seconds"], **counts}.items()
    )
    return f"  {Player(player['name'], player['is_bot']).label}: score {player['score']} ({details})"


def print_result(result: Replay, in_json: bool) -> None:
    """Write a result to standard output."""
    print(as_json(result) if in_json else as_text(result), flush=True)


def when(seconds_since_1970: float) -> str:
    """Give a moment in local time."""
    return time.strftime("%d %b %H:%M", time.localtime(seconds_since_1970))


def for_window(problem: Problem) -> str:
    """Word a failure in the window's language."""
    return problem.in_language(window_language())


def counted(count: int, noun: str) -> str:
    """Write a count with its noun, as in "1 pair" or "2 pairs"."""
    return f"{count} {noun}{'' if count == 1 else 's'}"


def minutes_and_seconds(seconds: int) -> str:
    """Write a time as a clock does, as in "1:05"."""
    return "{}:{:02}".format(*divmod(seconds, SECONDS_PER_MINUTE))
