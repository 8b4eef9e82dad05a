"""Shorthands for the server's messages, which scenarios use beside the protocol's own classes."""

from msgspec.structs import replace

from fruitflip_shared.game.match import Match
from fruitflip_shared.game.modes import settings_for
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.game.snapshot import Phase
from fruitflip_shared.names import Player
from fruitflip_shared.protocol.features import offered
from fruitflip_shared.protocol.listings import LobbyState, PartyRow, PartyState
from fruitflip_shared.protocol.server_messages import Closing, Greeting, Occupant, Refused, RoomState, Started

NONCE = bytes(range(32))
SECRET = bytes(range(16))
FRUIT = MatchOptions("fruit")
SETTINGS = settings_for(FRUIT)
ANN, BO = Player("Ann", False), Player("Bo", False)


def greeting(features=None):
    return Greeting(NONCE, "Den", offered(allows_guests=True) if features is None else features)


def refused(code, *arguments):
    return Refused("Some English.", code, arguments)


def closing(code):
    return Closing("Some English.", code, ())


def lobby(named=("Ann2",)):
    people = tuple(Player(name, False) for name in named)
    return LobbyState(crowd=1, people=people, rooms=(), live=(), is_unlisted="Ann2" not in named)


def waiting_room(code, seat=0):
    return RoomState(code, SETTINGS, seat, (Occupant(ANN, True, False), None), waiting=True)


def full_room(code, seat=0, **fields):
    occupants = (Occupant(ANN, True, False), Occupant(BO, True, False))
    return RoomState(code, SETTINGS, seat, occupants, waiting=False, **fields)


def started(seat=0):
    return Started(1, "0123456789abcdef", SETTINGS, seat, (ANN, BO))


def snapshot(tick=0, phase=Phase.PLAYING):
    first = Match(SETTINGS, bytes(32)).snapshot(0, [(0, 0), (0, 0)])
    return replace(first, tick=tick, phase=phase)


def party(code, rounds=3, round=0, wins=0, watching=False, restarts=0, party_id="first"):
    rows = (PartyRow(ANN, rank=1, points=2 * wins, wins=wins, draws=0, losses=0, present=True),)
    return PartyState(
        code,
        SETTINGS,
        rounds,
        round,
        BO,
        rows,
        (),
        ANN,
        watching,
        False,
        restarts=restarts,
        party_id=party_id,
    )


def hosted_party(code, **fields):
    return replace(party(code, **fields), in_control=True)
