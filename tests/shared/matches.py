"""Setting up matches for tests of the rules."""

from msgspec.structs import replace

from fruitflip_shared.game.board import deal
from fruitflip_shared.game.handicap import with_handicaps
from fruitflip_shared.game.inputs import Act, Input
from fruitflip_shared.game.log import Log
from fruitflip_shared.game.match import Match
from fruitflip_shared.game.modes import played_together, settings_for
from fruitflip_shared.game.rng import RandomStream
from fruitflip_shared.game.settings import NO_HANDICAPS, MatchOptions, Venue
from fruitflip_shared.game.snapshot import Phase
from fruitflip_shared.record import convert, unpack_array

SEED = bytes(range(32))
SEQUENCE = deal(20, RandomStream(SEED, "deal"))  # The faces, in the order in which they are found.


def playing(
    mode, players=2, seconds=None, seed=SEED, gentle=False, handicaps=NO_HANDICAPS, venue=Venue.NETWORK
):
    """Give a match whose countdown is over."""
    settings = with_handicaps(settings_for(MatchOptions(mode, players, seconds, gentle=gentle)), handicaps)
    match = Match(
        played_together(settings) if venue is Venue.TOGETHER else replace(settings, venue=venue), seed
    )
    while match.phase is not Phase.PLAYING:
        match.advance()
    return match


def wait(match, ticks):
    for _ in range(ticks):
        match.advance()


def do(match, act, seat=0):
    match.advance([Input(act, seat)])


def flip(match, *cards, seat=0, deal=0):
    for card in cards:
        match.advance([Input(Act.FLIP, seat, card, deal)])


def seen_by(match, viewer):
    return match.snapshot(viewer, [(0, 0)] * match.settings.players)


def scorecard(match, seat=0):
    return seen_by(match, seat).seats[seat].scorecard


def twin_of(card, sequence=SEQUENCE):
    return next(other for other, face in enumerate(sequence) if face == sequence[card] and other != card)


def clear(match, seat=0, sequence=SEQUENCE):
    """Turn every card in order, and then take each pair that is left."""
    flip(match, *range(20), seat=seat)
    for card in reversed(range(20)):
        flip(match, card, twin_of(card, sequence), seat=seat)


def read_log(data):
    return convert(unpack_array(data, len(data)), Log)
