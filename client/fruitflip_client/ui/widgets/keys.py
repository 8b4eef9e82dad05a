"""The keys that the game uses, named independently of any window library."""

from enum import Enum, Flag

Key = Enum("Key", "ESCAPE ENTER SPACE TAB LEFT RIGHT UP DOWN F11 A C M P Q R S V X ONE TWO THREE FOUR OTHER")
"""A key. OTHER is any that has no job of its own."""
Modifier = Flag("Modifier", "SHIFT SHORTCUT")
"""The modifier keys that are held. SHORTCUT is Ctrl or Cmd, without Alt."""
Motion = Enum("Motion", "LEFT RIGHT PREVIOUS_WORD NEXT_WORD BEGINNING_OF_LINE END_OF_LINE BACKSPACE DELETE")
"""A move of the caret in a text field. Each system has its own keys for these."""

ARROWS = {Key.LEFT: (-1, 0), Key.RIGHT: (1, 0), Key.UP: (0, -1), Key.DOWN: (0, 1)}
PRESS_KEYS = (Key.ENTER, Key.SPACE)
NUMBER_KEYS = (Key.ONE, Key.TWO, Key.THREE, Key.FOUR)
RESTART_KEYS = (Key.R, Key.S)
