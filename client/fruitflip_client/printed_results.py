"""A result as it is printed to the terminal: in words, or in JSON."""

import json
from functools import partial
from typing import Any

from fruitflip_client.languages.english import worded_in_english
from fruitflip_client.wording import describe, headline
from fruitflip_shared.conclusions.figures import factor_of, own_seconds, score_of, seconds_of
from fruitflip_shared.game.fruit import SPECIES
from fruitflip_shared.game.settings import NO_HANDICAP, Settings
from fruitflip_shared.names import Player
from fruitflip_shared.protocol.server_messages import Series
from fruitflip_shared.replay import Replay


def as_json(result: Replay, series: Series | None = None) -> str:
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
            **({"series": _series(result, series)} if series else {}),
        }
    )


def _series(result: Replay, series: Series) -> dict[str, Any]:
    """Give how a series stands after a result."""
    winner = None if series.winner is None else result.players[series.winner].name
    return {"best_of": series.best_of, "wins": list(series.wins), "winner": winner}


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


def as_text(result: Replay, series: Series | None = None) -> str:
    """Give a result as a few lines for a person."""
    settings = result.log.settings
    players = [_player(result, seat) for seat in range(settings.players)]
    return "\n".join(
        [
            f"{describe(settings, ', ')}: {headline(result)}",
            *(_line(player, settings) for player in players),
            *([_series_line(result, series)] if series else []),
        ]
    )


def _series_line(result: Replay, series: Series) -> str:
    """Give each player's wins in a series, and its winner once it is decided."""
    wins = ", ".join(f"{player.label} {won}" for player, won in zip(result.players, series.wins, strict=True))
    winner = "" if series.winner is None else f". {result.players[series.winner].label} wins the series."
    return f"  Best of {series.best_of}: {wins}{winner}"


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


def print_result(result: Replay, in_json: bool, series: Series | None = None) -> None:
    """Write a result to standard output in English, with how its series stands if it is part of one."""
    print(worded_in_english(partial(as_json if in_json else as_text, result, series)), flush=True)
