"""Small matches, written by hand. Cards that are first turned in order of place have SEQUENCE's faces."""

from msgspec.structs import replace

from fruitflip_shared.game.handicap import with_handicaps
from fruitflip_shared.game.inputs import Act, Input
from fruitflip_shared.game.log import log_of
from fruitflip_shared.game.match import Match
from fruitflip_shared.game.modes import settings_for
from fruitflip_shared.game.settings import NO_HANDICAPS, MatchOptions
from fruitflip_shared.game.snapshot import Phase
from fruitflip_shared.names import Player
from fruitflip_shared.replay import Replay

ORANGE, APPLE, MELON = range(3)
PLAYERS = (Player("Ann", False), Player("Bo", False))
SEED = bytes([47]) * 32
SEQUENCE = [3, 9, 8, 3, 6, 7, 2, 1, 0, 0, 5, 5, 8, 4, 6, 9, 1, 7, 4, 2]
FIRST, SECOND = 0, 3  # The first twins.
PAIRS = [card for face in range(10) for card in range(20) if SEQUENCE[card] == face]


def card(seat, place):
    return Input(Act.FLIP, seat, place)


def fruit(seat, kind, appearance=0):
    return Input(Act.HIT, seat, kind, appearance)


def written(mode, inputs, players=2, seconds=10, handicaps=NO_HANDICAPS):
    """Give the replay of inputs by the second of play. Bounces are free, so that sums are easy."""
    settings = with_handicaps(settings_for(MatchOptions(mode, players, seconds)), handicaps)
    match = Match(replace(settings, prices=replace(settings.prices, bounce=0, collision=0)), SEED)
    due = {round(second * 60): one for second, one in inputs.items()}
    while match.outcome is None:
        if match.phase is Phase.CLOSING:
            match.advance([Input(Act.WHISTLE)])
        else:
            is_due = match.phase is Phase.PLAYING and match.played + 1 in due
            match.advance([due[match.played + 1]] if is_due else [])
    return Replay("ab", PLAYERS[:players], (0,) * players, match.outcome, log_of(match))


def clearing(seat, start, wasted=()):
    """Turn every card, then any wasted ones, then every pair: a click each tenth of a second."""
    places = [*range(20), *wasted, *PAIRS, *PAIRS]
    return {start + index / 10: card(seat, place) for index, place in enumerate(places)}
