"""Features: the names by which a client says what it can do, and a server says what it offers."""

from functools import lru_cache

from msgspec.structs import replace

from fruitflip_shared.game.modes import FIRST_MODES, MODES, REMEMBERED_SETTINGS, with_time_limit
from fruitflip_shared.game.settings import BOARD_SIZES, Settings, Venue

# What a client can do. A client that lacks a feature is refused whatever needs it.
DECK = "deck"  # It can show a host's cards, whose two sides may differ.
CHALLENGES = "challenges"  # It can answer another player's challenge.
GENTLE = "gentle"  # It can play gently.
HANDICAP = "handicap"  # It can play under a handicap.
READY = "ready"  # It can show a room before a match, where its player says Ready and answers proposals.
UNTIMED_TURNS = "untimed-turns"  # It can play gentle Turns with no clock.
LESSONS = "lessons"  # It can show the pairs to study, and the questions of a check.
LOCAL = "local"  # It can show a match with unlimited pauses: against a bot, or between two at one screen.

# Every client can play these, and the first modes. Any other board or mode is a feature, named after it.
FIRST_BOARD_SIZES = (0, 20, 24, 30, 36)

# What a server offers. Every client is sent the same messages, so a client need not declare these.
CONCLUSIONS = "conclusions"  # Our own clients need this, and tell the player if a server lacks it.
GUESTS = "guests"  # A browser may log in. A server with its page turned off leaves this out.


def mode_features(*modes: str) -> set[str]:
    """Name the features that some modes need."""
    return {f"mode-{mode}" for mode in modes if mode not in FIRST_MODES}


def _board_features(*sizes: int) -> set[str]:
    """Name the features that some sizes of board need."""
    return {f"cards-{cards}" for cards in sizes if cards not in FIRST_BOARD_SIZES}


@lru_cache(REMEMBERED_SETTINGS)
def needed_for(settings: Settings) -> frozenset[str]:
    """Give the features that a client must declare to play or watch a match with these settings."""
    options = {
        GENTLE: settings.gentle,
        HANDICAP: settings.has_handicap,
        UNTIMED_TURNS: settings.untimed_turns,
        LOCAL: settings.venue is not Venue.NETWORK,
    }
    used = {feature for feature, is_used in options.items() if is_used}
    return frozenset(mode_features(settings.mode) | _board_features(settings.cards) | used)


def as_known_to(features: frozenset[str], settings: Settings) -> Settings:
    """Give the settings that a client means. To an older client, gentle Turns has its clocks."""
    return settings if UNTIMED_TURNS in features else replace(with_time_limit(settings), untimed_turns=False)


def _playable() -> list[str]:
    """Name the features of every mode and board in this version."""
    return sorted(mode_features(*MODES) | _board_features(*BOARD_SIZES))


def supported() -> tuple[str, ...]:
    """List everything that a client of this version can do."""
    return (DECK, CHALLENGES, GENTLE, HANDICAP, LOCAL, LESSONS, READY, UNTIMED_TURNS, *_playable())


def offered(allows_guests: bool) -> tuple[str, ...]:
    """List what a server of this version offers, as the protocol's page documents it."""
    messages = ("welcome", "codes", "faces", DECK, CHALLENGES, "phrases", "ratings", "search")
    matches = (
        GENTLE,
        HANDICAP,
        LOCAL,
        "party-control",
        "hosting",
        LESSONS,
        READY,
        UNTIMED_TURNS,
        *_playable(),
    )
    return (*messages, *matches, *[GUESTS] * allows_guests, CONCLUSIONS)
