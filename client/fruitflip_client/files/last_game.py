"""A game that can be started from the menu, and the file that keeps a profile's last game."""

from enum import StrEnum, auto
from pathlib import Path
from typing import Literal

import msgspec

from fruitflip_client.files.notes import read_note, write_note
from fruitflip_shared.bots.skill import Level
from fruitflip_shared.game.modes import settings_for
from fruitflip_shared.game.settings import NO_HANDICAP, MatchOptions
from fruitflip_shared.protocol.client_messages import SINGLE_MATCHES, Join

FILE_NAME = "last-game.json"


class Company(StrEnum):
    """The answers to "Who is playing?"."""

    ME = auto()
    TOGETHER = auto()
    FRIEND = auto()
    GROUP = auto()


class Game(msgspec.Struct, frozen=True):
    """Everything that the menu asks before it starts a match."""

    company: Company
    """Who is playing."""
    options: MatchOptions
    """What they play."""
    level: Level | None = None
    """The bot's level, if the opponent is a bot."""
    handicap: int = NO_HANDICAP
    """This player's handicap, as a factor in halves, or AUTO_HANDICAP."""
    partner: str | None = None
    """The name of the second person in this window."""
    rounds: int = 0
    """How many rounds a party has."""
    best_of: int = SINGLE_MATCHES
    """3, 5 or 7 for a series."""
    helps_partner: bool = False
    """Whether the handicap is for the second person in this window."""
    version: Literal[1] = 1
    """The version of the file's format."""


def read_last_game(folder: Path) -> Game | None:
    """Give the last game, or None if there is none or if a server would refuse it."""
    if (game := read_note(folder / FILE_NAME, Game)) is None:
        return None
    try:
        settings_for(game.options)
        request = Join(
            game.options,
            rounds=game.rounds,
            handicap=game.handicap,
            partner=game.partner,
            best_of=game.best_of,
        )
        msgspec.convert(msgspec.to_builtins(request), Join)
    except ValueError:
        return None
    return game


def write_last_game(folder: Path, game: Game) -> None:
    """Keep a game, for "Play again"."""
    write_note(folder / FILE_NAME, game)
