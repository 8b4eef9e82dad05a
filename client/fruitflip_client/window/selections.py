"""The small values that say where in the game the player is, and what they have picked."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from fruitflip_shared.bots.skill import Level
from fruitflip_shared.game.settings import DEFAULT_CARDS, MatchOptions

USUAL_ROUNDS = 3


class Page(Enum):
    """The screens that need no server."""

    MENU = auto()
    NAME = auto()
    JOIN = auto()
    REPLAYS = auto()
    SETTINGS = auto()


class Tab(Enum):
    """The screens of a server's lobby, with their labels."""

    PLAY = "Play"
    LEADERBOARDS = "Leaderboards"
    HISTORY = "History"
    INVITE = "Invite"


class Question(NamedTuple):
    """Something to ask before doing what cannot be undone."""

    title: str
    """The question."""
    detail: str
    """What would follow."""
    yes: str
    """The label of the button that does it."""
    action: Callable[[], object]
    """Doing it."""


class Lesson(NamedTuple):
    """A mode's explanation, on the way to something."""

    mode: str
    """Which."""
    then: Callable[[], object]
    """What was asked for."""


@dataclass
class Choice:
    """What is selected in the menu and the lobby."""

    mode: str = "memory"
    """A key of the registry."""
    cards: int = DEFAULT_CARDS
    """The size of the board."""
    seconds: int | None = None
    """The length; None is the mode's own."""
    level: Level = Level.EASY
    """Of the bot to play against."""
    rounds: int = USUAL_ROUNDS
    """Of a party."""

    def wish(self, players: int) -> MatchOptions:
        """Ask for this, for so many players."""
        return MatchOptions(self.mode, players, self.seconds, self.cards)
