"""The store jobs for practice links. A job that fails is answered with None, and a refusal with a Problem."""

from typing import NamedTuple

from fruitflip_server.core.deck import PlayableDeck
from fruitflip_server.core.effects import StoreJob
from fruitflip_server.core.library_jobs import Keeper
from fruitflip_server.core.report_records import StoredMarks
from fruitflip_shared.protocol.client_messages import Join

PRACTICE_CODE_LENGTH = 8  # Longer than a room's code, since a link stays open for months.


class AddPractice(StoreJob, frozen=True):
    """Make a practice link, unless the deck has an open one. It is answered with True."""

    host: Keeper
    """The host, to whom the deck must belong."""
    deck_id: str
    """The deck's id."""
    code: str
    """A random code for the link."""


class EndPractice(StoreJob, frozen=True):
    """Close one of a host's practice links. It is answered with True."""

    host: bytes
    """The host's key."""
    practice_id: str
    """The link's id."""


class FindPractice(StoreJob, frozen=True):
    """Look a code up for a pupil. It is answered with a FoundVisit, or with False if no link has the code."""

    code: str
    """The code, in capitals."""
    key: bytes
    """The pupil's key."""
    deck: PlayableDeck | None
    """The link's deck, if it is in memory already and so need not be read."""
    connection: int
    """The connection that asked."""
    request: Join
    """The request that waits for the answer."""

    is_interactive = True


class FoundVisit(NamedTuple):
    """What a pupil's visit starts from."""

    deck: PlayableDeck
    """The link's deck."""
    marks: dict[int, bool]
    """The pupil's marks so far."""


class FindEnded(StoreJob, frozen=True):
    """Ask which of some links have been closed or deleted. It is answered with a set of their codes."""

    codes: frozenset[str]
    """The codes of the links that have visitors."""


class SaveMarks(StoreJob, frozen=True):
    """Store a pupil's marks, if the link is still open. It is answered with True."""

    code: str
    """The link's code."""
    key: bytes
    """The pupil's key."""
    name: str
    """The pupil's name."""
    marks: StoredMarks
    """All the pupil's marks on that link."""
