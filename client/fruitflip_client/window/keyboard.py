"""Translating pyglet's keys into the interface's keys. It also works on keyboards that are not Latin."""

import sys

from pyglet.window import key

from fruitflip_client.ui.widgets.keys import NUMBER_KEYS, Key, Modifier, Motion

# X11 names a key with a letter of another script only by its position. These are the game's letters.
X11_KEYCODES = {
    24: Key.Q,
    27: Key.R,
    33: Key.P,
    38: Key.A,
    39: Key.S,
    53: Key.X,
    54: Key.C,
    55: Key.V,
    58: Key.M,
}
KEYS: dict[int, Key] = {
    getattr(key, known.name): known for known in Key if known not in (Key.OTHER, *NUMBER_KEYS)
}
KEYS |= {key.NUM_ENTER: Key.ENTER}
KEYS |= {  # A number is on the top row, and on the keypad.
    getattr(key, f"{row}_{number}"): known
    for number, known in enumerate(NUMBER_KEYS, 1)
    for row in ("", "NUM")
}
if sys.platform == "linux":
    KEYS |= {key.user_key(code): letter for code, letter in X11_KEYCODES.items()}
MOTIONS = {getattr(key, f"MOTION_{motion.name}"): motion for motion in Motion}


def read_key(symbol: int) -> Key:
    """Translate a key's symbol."""
    return KEYS.get(symbol, Key.OTHER)


def read_press(symbol: int, bits: int) -> tuple[Key, Modifier]:
    """Translate a key and its modifiers. Shift-Insert is a way to paste, and Ctrl-Insert to copy."""
    modifiers = _read_modifiers(bits)
    if symbol == key.INSERT and modifiers:
        return Key.C if Modifier.SHORTCUT in modifiers else Key.V, Modifier.SHORTCUT
    return read_key(symbol), modifiers


def _read_modifiers(bits: int) -> Modifier:
    """Translate the modifiers. Ctrl with Alt is AltGr on Windows, which types a letter."""
    modifiers = Modifier.SHIFT if bits & key.MOD_SHIFT else Modifier(0)
    is_shortcut = bits & (key.MOD_CTRL | key.MOD_COMMAND) and not bits & key.MOD_ALT
    return modifiers | Modifier.SHORTCUT if is_shortcut else modifiers
