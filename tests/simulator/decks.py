"""Decks for a simulated host to share. The core never looks inside a picture."""

from fruitflip_decks.shared_deck import SharedDeck
from fruitflip_shared.protocol.deck_messages import CardPair, CardSide


def words(count=12):
    return SharedDeck(tuple(CardPair(CardSide(f"un {n}"), CardSide(f"one {n}")) for n in range(count)), {})


def pixels_of(picture):
    return f"pixels of {picture}".encode()


def photos(count=12):
    sides = [CardSide(f"photo{n}.jpg", f"photo{n}".ljust(16, "-")) for n in range(count)]
    pictures = {side.picture: pixels_of(side.picture) for side in sides}
    return SharedDeck(tuple(CardPair(side, side) for side in sides), pictures)
