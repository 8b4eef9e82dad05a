"""How good each level of bot is."""

from enum import StrEnum
from math import inf
from typing import NamedTuple


class Level(StrEnum):
    """The levels of bot, from weakest to strongest, as commands spell them."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    PERFECT = "perfect"

    @property
    def bot_name(self) -> str:
        """What a bot of this level is called."""
        return f"{self.capitalize()} bot"


class Skill(NamedTuple):
    """How quickly a bot reacts, how well it aims, and how long it remembers."""

    fruit_seconds: float
    """The usual time from choosing a fruit to clicking."""
    card_seconds: float
    """The usual time from seeing a face to the next click on a card."""
    aim_px: float
    """The standard deviation of a click from a fruit's centre, on each axis."""
    memory_seconds: float
    """The mean time for which a face is remembered."""


SKILLS = {
    Level.EASY: Skill(fruit_seconds=2.0, card_seconds=2.3, aim_px=20, memory_seconds=6),
    Level.MEDIUM: Skill(fruit_seconds=1.0, card_seconds=1.2, aim_px=13, memory_seconds=20),
    Level.HARD: Skill(fruit_seconds=0.65, card_seconds=0.8, aim_px=10, memory_seconds=35),
    Level.PERFECT: Skill(fruit_seconds=0.25, card_seconds=0.25, aim_px=0, memory_seconds=inf),
}
