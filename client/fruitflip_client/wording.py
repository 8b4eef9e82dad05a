"""Matches, players and times, put into words."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal

from babel.dates import format_skeleton, format_time
from babel.lists import format_list

from fruitflip_shared.conclusions import result as conclusions
from fruitflip_shared.conclusions.figures import handicap_sign
from fruitflip_shared.errors import Problem
from fruitflip_shared.game.settings import SOLO, Settings
from fruitflip_shared.game.unfinished_race import RaceCounts
from fruitflip_shared.names import Player
from fruitflip_shared.protocol.client_messages import SINGLE_MATCHES
from fruitflip_shared.ratings import Rating
from fruitflip_shared.replay import Replay
from fruitflip_shared.text.catalogue import tr, window_language
from fruitflip_shared.text.languages import PSEUDO, locale_of, own_name
from fruitflip_shared.text.pseudo import pseudo_translate
from fruitflip_shared.text.sentence import worded

SECONDS_PER_MINUTE = 60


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


def describe_series(settings: Settings, best_of: int) -> str:
    """Name a mode with its settings, and the length of any series."""
    series = [] if best_of == SINGLE_MATCHES else [tr("room.best-of", count=best_of)]
    return " · ".join([describe(settings), *series])


def headline(result: Replay, seat: int | None = None) -> str:
    """Say how a match ended, to one of its players or to anyone."""
    return worded(conclusions.headline(result, seat))


def compare(counts: RaceCounts, first_seat: int) -> str:
    """Give an unfinished race's counts, as in "8 pairs to 0"."""
    first, second = counts.figures[first_seat], counts.figures[1 - first_seat]
    return tr(f"compare.{counts.counted}", count=first, other=second)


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


def figure(number: float | str) -> str:
    """Write a number, or a figure as English writes it, in the window's language."""
    return window_language().figure(number)


def when(seconds_since_1970: float) -> str:
    """Write a moment's day, month and local time, in the window's language."""
    moment, code = datetime.fromtimestamp(seconds_since_1970), window_language().code
    time = format_time(moment, "short", locale=locale_of(code))
    return _accented_if_pseudo(f"{format_skeleton('MMMd', moment, locale=locale_of(code))} {time}")


def listed(parts: Sequence[str], style: Literal["standard", "or"] = "standard") -> str:
    """List things as the window's language does, as in "a, b, and c" or "a, b, or c"."""
    return _accented_if_pseudo(format_list(parts, style, locale_of(window_language().code)))


def language_names(codes: Sequence[str]) -> str:
    """List some languages, by their names in the window's language."""
    locale = locale_of(window_language().code)
    return listed([locale_of(code).get_language_name(locale) or code for code in codes])


def language_in_use() -> str:
    """Give the own name of the window's language."""
    return _accented_if_pseudo(own_name(window_language().code))


def _accented_if_pseudo(text: str) -> str:
    """Mark a text from Babel as translated, since Babel does not know the pseudo-language."""
    return pseudo_translate(text) if window_language().code == PSEUDO else text


def for_window(problem: Problem) -> str:
    """Word a failure in the window's language."""
    return problem.in_language(window_language())


def minutes_and_seconds(seconds: int) -> str:
    """Write a time as a clock does, as in "1:05"."""
    return "{}:{:02}".format(*divmod(seconds, SECONDS_PER_MINUTE))
