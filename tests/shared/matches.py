"""Setting up matches for tests of the rules."""

from fruitflip_shared.draws import Draws
from fruitflip_shared.inputs import Act, Input
from fruitflip_shared.log import Log
from fruitflip_shared.match import Match
from fruitflip_shared.modes import settle
from fruitflip_shared.record import convert, unpack_array
from fruitflip_shared.settings import Wish
from fruitflip_shared.snapshot import Phase
from fruitflip_shared.toys.board import deal

SEED = bytes(range(32))
SEQUENCE = deal(20, Draws(SEED, "deal"))  # Cards that are first turned in order of place have these faces.


def playing(mode, players=2, seconds=None, seed=SEED):
    """Give a match whose count is over."""
    match = Match(settle(Wish(mode, players, seconds)), seed)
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


def standing(match, seat=0):
    return seen_by(match, seat).seats[seat].standing


def twin_of(card, sequence=SEQUENCE):
    return next(other for other, face in enumerate(sequence) if face == sequence[card] and other != card)


def clear(match, seat=0, sequence=SEQUENCE):
    """Turn every card in order, and then take each pair that is left."""
    flip(match, *range(20), seat=seat)
    for card in reversed(range(20)):
        flip(match, card, twin_of(card, sequence), seat=seat)


def read_log(data):
    return convert(unpack_array(data, len(data)), Log)
