"""Features: the additions to the first protocol. Nobody is sent one that they have not declared."""

from functools import lru_cache

from fruitflip_shared.game.modes import MODES, REMEMBERED_SETTINGS
from fruitflip_shared.game.settings import BOARD_SIZES, NO_HANDICAP, Settings, Venue
from fruitflip_shared.protocol.client_messages import ChallengeMessage, ClientMessage, EvenUp, Join, SayPhrase
from fruitflip_shared.protocol.deck_messages import DeckMessage
from fruitflip_shared.protocol.party_commands import PartyCommand, PartySwitch, SetPartySwitch

WELCOME = "welcome"  # A good Hello is answered with Welcome.
CODES = "codes"  # Refused has a code, and Closing comes before a close.
FACES = "faces"  # Started says which pictures the match uses.
DECK = "deck"  # Started has the host's cards, and AskPicture fetches their pictures.
CHALLENGES = "challenges"  # Players challenge each other by name.
PHRASES = "phrases"  # Players in a room send each other preset phrases.
RATINGS = "ratings"  # The lobby lists ratings, and History their past values.
GENTLE = "gentle"  # Gentle play.
HANDICAP = "handicap"  # Handicaps, the rest after a fruit, and EvenUp.
LOCAL = "local"  # Matches on one computer: against its bot, or together.
PARTY_CONTROL = "party-control"  # A host's commands and report, live scores, and practice at a party.
PARTY_PRIVACY = "party-privacy"  # Of a server only: a host can list a party, and is told of its watchers.
GUESTS = "guests"  # Of a server only: it takes GuestHello.

# What every client can play. Any other mode or board is a feature, named after itself.
FIRST_MODES = ("memory", "fruit", "table", "medley")
FIRST_BOARD_SIZES = (0, 20, 24, 30, 36)


def _mode_features(*modes: str) -> set[str]:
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
        LOCAL: settings.venue is not Venue.NETWORK,
    }
    used = {feature for feature, is_used in options.items() if is_used}
    return frozenset(_mode_features(settings.mode) | _board_features(settings.cards) | used)


def needed_to_serve(request: Join) -> set[str]:
    """Give the features that a server must declare, lest it ignore a part of a request."""
    wish, is_local = request.options, request.is_local or request.partner is not None
    options = {
        GENTLE: wish and wish.gentle,
        HANDICAP: request.handicap != NO_HANDICAP,
        LOCAL: is_local,
        PARTY_CONTROL: request.sits_out,
    }
    named = _mode_features(wish.mode) | _board_features(wish.cards or 0) if wish else set()
    return {feature for feature, is_used in options.items() if is_used} | named.intersection(supported())


def needed_to_send(message: ClientMessage) -> str | None:
    """Name the feature without which a server would close the connection on a message, if there is one."""
    if isinstance(message, ChallengeMessage):
        return CHALLENGES
    if isinstance(message, SetPartySwitch) and message.switch is PartySwitch.LISTED:
        return PARTY_PRIVACY
    if isinstance(message, PartyCommand):
        return PARTY_CONTROL
    if isinstance(message, DeckMessage):
        return DECK
    if isinstance(message, EvenUp):
        return HANDICAP
    return PHRASES if isinstance(message, SayPhrase) else None


def supported() -> tuple[str, ...]:
    """List the features of this version, for its Greeting and its Hello."""
    playable = sorted(_mode_features(*MODES) | _board_features(*BOARD_SIZES))
    return (
        WELCOME,
        CODES,
        FACES,
        DECK,
        CHALLENGES,
        PHRASES,
        RATINGS,
        GENTLE,
        HANDICAP,
        LOCAL,
        PARTY_CONTROL,
        *playable,
    )
