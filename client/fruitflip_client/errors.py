"""The failures that the client finds for itself, and shows to the player."""

from enum import StrEnum

from fruitflip_shared.errors import Problem
from fruitflip_shared.text.catalogue import language
from fruitflip_shared.text.languages import ENGLISH


class UserError(Exception):
    """A failure whose text is one or two plain sentences: the cause, and the next step."""

    exit_status = 1
    """The program's exit status, if this error ends the program."""


class SessionFailure(StrEnum):
    """Why a session has ended, when no server said why. The catalogue has each under `error.CODE`."""

    UNREACHABLE = "unreachable"
    LOST = "lost"
    UNREADABLE = "unreadable"
    PARTY_REPLACED = "party-replaced"

    @property
    def problem(self) -> Problem:
        """The failure, with its sentence."""
        return Problem(language(ENGLISH).tr(f"error.{self}"), self)
