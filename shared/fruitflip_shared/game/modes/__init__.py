"""The registry of modes, and the one place where a player's options become settings."""

from functools import lru_cache

from msgspec.structs import replace

from fruitflip_shared.errors import CodedError, ErrorCode, problem
from fruitflip_shared.game.modes.base import Mode
from fruitflip_shared.game.modes.fruit import FruitMode
from fruitflip_shared.game.modes.medley import Medley
from fruitflip_shared.game.modes.memory import Memory
from fruitflip_shared.game.modes.table import Table
from fruitflip_shared.game.modes.turns import Turns
from fruitflip_shared.game.settings import (
    BOARD_SIZES,
    DEFAULT_CARDS,
    DUEL,
    ENDLESS,
    MAX_SECONDS,
    MIN_SECONDS,
    NO_HANDICAPS,
    SOLO,
    MatchOptions,
    Prices,
    Settings,
    Venue,
    options_for,
)
from fruitflip_shared.text.printable import one_of

REMEMBERED_SETTINGS = 64
# Every mode, in the order of the menus.
MODE_CLASSES: tuple[type[Mode], ...] = (
    Memory,
    FruitMode,
    Table,
    Medley,
    Turns,
)
MODES = {mode.name: mode for mode in MODE_CLASSES}
FIRST_MODES = ("memory", "fruit", "table", "medley")  # Those of the first release, which every client knows.


class OptionsError(CodedError, ValueError):
    """Options that cannot be played."""


def settings_for(options: MatchOptions) -> Settings:
    """Check a player's options, and fill in the mode's defaults."""
    mode = MODES.get(options.mode)
    if mode is None:
        raise OptionsError(problem(ErrorCode.UNKNOWN_MODE, options.mode, one_of(MODES)))
    if options.players not in mode.players:
        raise OptionsError(problem(ErrorCode.NEEDS_OPPONENT, mode.name))
    cards = _board_size(options) if mode.has_board else 0
    seconds = _default_seconds(mode, options, cards) if options.seconds is None else options.seconds
    untimed_turns = options.gentle and mode.has_turns
    may_be_endless = options.players == SOLO or untimed_turns
    if not MIN_SECONDS <= seconds <= MAX_SECONDS and not (seconds == ENDLESS and may_be_endless):
        raise OptionsError(problem(ErrorCode.BAD_LENGTH, seconds, MIN_SECONDS, MAX_SECONDS))
    prices = prices_of(mode, options.gentle)
    return Settings(
        mode.name, options.players, seconds, cards, prices, options.gentle, untimed_turns=untimed_turns
    )


def prices_of(mode: type[Mode], gentle: bool) -> Prices:
    """Give what each event is worth in a mode. In gentle play, bounces and collisions cost nothing."""
    return replace(mode.prices, bounce=0, collision=0) if gentle else mode.prices


def with_time_limit(settings: Settings) -> Settings:
    """Give the longest limit to a match for two that has none, as a party's round must end."""
    return replace(settings, seconds=settings.seconds or MAX_SECONDS) if settings.untimed_turns else settings


def played_together(settings: Settings) -> Settings:
    """Give the settings for two people in one window, who have no clock under any version of the rules."""
    if not MODES[settings.mode].has_turns:
        raise OptionsError(problem(ErrorCode.NEEDS_TURNS, settings.mode))
    return replace(settings, seconds=ENDLESS, venue=Venue.TOGETHER, untimed_turns=False)


def _default_seconds(mode: type[Mode], options: MatchOptions, cards: int) -> int:
    """Give the mode's own length. A gentle race is long, and gentle Turns has no limit."""
    if options.gentle and mode.has_turns:
        return ENDLESS
    is_gentle_race = options.gentle and mode.scores_time and options.players == DUEL
    return MAX_SECONDS if is_gentle_race else mode.default_seconds(options.players, cards)


def _board_size(options: MatchOptions) -> int:
    """Give the size of the board."""
    cards = DEFAULT_CARDS if options.cards is None else options.cards
    if cards not in BOARD_SIZES:
        raise OptionsError(problem(ErrorCode.BAD_BOARD_SIZE, cards, one_of(BOARD_SIZES)))
    return cards


@lru_cache(REMEMBERED_SETTINGS)
def is_playable(settings: Settings) -> bool:
    """Tell whether this version could play settings that were read from a file or a message."""
    if settings.players == SOLO and (
        settings.handicaps != NO_HANDICAPS or settings.venue is not Venue.NETWORK
    ):
        return False
    options = options_for(settings)
    try:
        if settings.venue is Venue.TOGETHER:
            return played_together(settings_for(replace(options, seconds=None))).cards == settings.cards
        return settings_for(options).cards == settings.cards
    except OptionsError:
        return False
