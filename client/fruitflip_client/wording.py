"""Results in words and in JSON, for the window and the terminal alike."""

import json
import time
from typing import Any

from fruitflip_shared.errors import Problem
from fruitflip_shared.game.fruit import SPECIES
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.outcome import Ended
from fruitflip_shared.game.settings import NO_HANDICAP, SOLO, Settings, Venue
from fruitflip_shared.game.snapshot import Scorecard
from fruitflip_shared.game.ticks import TENTHS_PER_SECOND, tenths_in
from fruitflip_shared.game.unfinished_race import Counted, RaceCounts, race_counts
from fruitflip_shared.names import Player
from fruitflip_shared.protocol.client_messages import Phrase
from fruitflip_shared.protocol.server_messages import Series
from fruitflip_shared.ratings import MAX_RATED_PING_MS, Rating
from fruitflip_shared.replay import Replay
from fruitflip_shared.text.catalogue import window_language

SECONDS_PER_MINUTE = 60
COUNT_WORDS = {
    Counted.PAIRS: ("1 pair", "{count} pairs"),
    Counted.MISMATCHES: ("1 mismatch", "{count} mismatches"),
}
HIGH_PING = f"This match is not rated, because a ping is over {MAX_RATED_PING_MS} ms."
ENDED_BY_HOST = "The host ended the round."
STORE_IS_FAILING = "Results are not being saved. The server's disk may be full. Do not stop the server."
PHRASE_WORDS = {
    Phrase.GOOD_LUCK: "Good luck!",
    Phrase.GOOD_GAME: "Good game",
    Phrase.WELL_PLAYED: "Well played",
    Phrase.THANKS: "Thanks!",
    Phrase.GOODBYE: "I have to go",
}


def seconds_of(ticks: int) -> float:
    """Give a play time to a tenth."""
    return tenths_in(ticks) / TENTHS_PER_SECOND


def score_of(score: int, settings: Settings) -> float:
    """Give a score as people read it: a race's to a tenth, and points whole."""
    return score / TENTHS_PER_SECOND if MODES[settings.mode].scores_time else score


def own_seconds(scorecard: Scorecard, played: int) -> float:
    """Give how long one seat played: until its board was cleared, or the match ended."""
    return seconds_of(played if scorecard.cleared_at is None else scorecard.cleared_at)


def factor_of(handicap: int) -> float:
    """Give a handicap as people read it: 1 for none, 2.5, or 3."""
    return handicap / NO_HANDICAP if handicap % NO_HANDICAP else handicap // NO_HANDICAP


def handicap_sign(handicap: int, settings: Settings) -> str:
    """Write what a handicap does to a score: it divides a race's, and multiplies any other. None is blank."""
    sign = "\N{DIVISION SIGN}" if MODES[settings.mode].scores_time else "\N{MULTIPLICATION SIGN}"
    return "" if handicap == NO_HANDICAP else f"{sign}{factor_of(handicap)}"


def describe_options(settings: Settings) -> list[str]:
    """Name gentle play and the handicaps, if a match has them."""
    signs = " and ".join(filter(None, (handicap_sign(handicap, settings) for handicap in settings.handicaps)))
    handicap = f"handicap {signs or 'auto'}" if settings.has_handicap else ""
    return list(filter(None, ["gentle" if settings.gentle else "", handicap]))


def addressed_seat(settings: Settings, seat: int | None) -> int | None:
    """Give the seat that a screen calls "you". Two people who share one are both called by name."""
    return None if settings.venue is Venue.TOGETHER else seat


def describe(settings: Settings) -> str:
    """Name a mode with its settings."""
    parts = [settings.mode.capitalize(), f"{settings.cards} cards" if settings.cards else ""]
    return ", ".join(
        filter(
            None, [*parts, f"{settings.seconds} s" if settings.seconds else "", *describe_options(settings)]
        )
    )


def with_rating(player: Player, rating: Rating | None) -> str:
    """Name a player, with their rating if it is known."""
    return player.label if rating is None else f"{player.label} ({rating})"


def member_label(player: Player | None) -> str:
    """Name a party's member, or stand in for one who has been removed."""
    return "(removed)" if player is None else player.label


def rated_or_not(is_rated: bool) -> str:
    """Say whether a match is rated."""
    return "Rated" if is_rated else "Not rated"


def tally_of(series: Series, seat: int | None) -> str:
    """Give the tally of rematches, with a player's own wins first."""
    own, other = series.wins[::-1] if seat else series.wins
    return f"{own} to {other}" + (f", {series.draws} drawn" if series.draws else "")


def headline(result: Replay, viewer: int | None = None) -> str:
    """Say how a match ended, to one of its players or to anyone."""
    outcome = result.outcome
    if outcome.ended is Ended.VOID:
        return "No result"
    if result.log.settings.players == SOLO:
        return "Board cleared!" if outcome.ended is Ended.CLEARED else "Time is up"
    counts = race_counts(result.log.settings, outcome)
    reason = f", with {compare(counts, outcome.winner or 0)}." if counts else ""
    if outcome.winner is None:
        return f"A draw{reason}"
    is_viewer = outcome.winner == addressed_seat(result.log.settings, viewer)
    who = "You win" if is_viewer else f"{result.players[outcome.winner].label} wins"
    return f"{who} by forfeit" if outcome.ended is Ended.FORFEIT else who + (reason or "!")


def compare(counts: RaceCounts, first_seat: int) -> str:
    """Give an unfinished race's counts, as in "8 pairs to 0"."""
    first, second = counts.figures[first_seat], counts.figures[1 - first_seat]
    return f"{COUNT_WORDS[counts.counted][first != 1].format(count=first)} to {second}"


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
        [f"{describe(settings)}: {headline(result)}", *(_line(player, settings) for player in players)]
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


def versus(players: tuple[Player, ...]) -> str:
    """Name a match by who is in it."""
    return (
        " v ".join(player.label for player in players) if len(players) > SOLO else f"{players[0].label}, solo"
    )


def when(seconds_since_1970: float) -> str:
    """Give a moment in local time."""
    return time.strftime("%d %b %H:%M", time.localtime(seconds_since_1970))


def for_window(problem: Problem) -> str:
    """Word a failure in the window's language."""
    return problem.in_language(window_language())


def signed(points: int) -> str:
    """Write points with their sign."""
    return f"{points:+}".replace("-", "\N{MINUS SIGN}") if points else "0"


def counted(count: int, noun: str) -> str:
    """Write a count with its noun, as in "1 pair" or "2 pairs"."""
    return f"{count} {noun}{'' if count == 1 else 's'}"


def minutes_and_seconds(seconds: int) -> str:
    """Write a time as a clock does, as in "1:05"."""
    return "{}:{:02}".format(*divmod(seconds, SECONDS_PER_MINUTE))
