"""Letter keys on keyboards whose letters are not Latin."""

import sys

from pyglet.window import key

# X11 names such a key only by where it is. These are the places of the letters that the game uses.
X11_KEYCODES = {
    24: key.Q,
    27: key.R,
    33: key.P,
    38: key.A,
    39: key.S,
    53: key.X,
    54: key.C,
    55: key.V,
    58: key.M,
}
BY_PLACE = (
    {key.user_key(code): symbol for code, symbol in X11_KEYCODES.items()} if sys.platform == "linux" else {}
)
RESTART_KEYS = (key.R, key.S)


def as_latin(symbol: int) -> int:
    """Give the Latin key that stands in this place, if this one has a letter of another script."""
    return BY_PLACE.get(symbol, symbol)
