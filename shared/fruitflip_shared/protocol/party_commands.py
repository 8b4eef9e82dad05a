"""The commands of a party's host. The server refuses them from anyone else."""

from enum import IntEnum
from typing import Annotated

from msgspec import Meta

from fruitflip_shared.names import MAX_NAME_LETTERS, check_name
from fruitflip_shared.record import Count, Record

MAX_ROUNDS = 10

MemberName = Annotated[str, Meta(max_length=MAX_NAME_LETTERS)]


class PartySwitch(IntEnum):
    """A setting that a party's host turns on and off."""

    LOCKED = 0  # No new member can join.
    PAUSED = 1  # Every match, practice and check is paused.
    MADE_UP_NAMES = 2  # Everyone but the host is shown under a name that the server makes up.
    LISTED = 3  # The lobby shows the party's code and its host's name to everyone.


class RemoveMember(Record, frozen=True, tag=30):
    """From a party's host: remove a member and their standing. They cannot rejoin under that name."""

    name: MemberName
    """The member's name, as the standings show it."""


class RenameMember(Record, frozen=True, tag=31):
    """From a party's host: change a member's name, for this party."""

    name: MemberName
    """The member's name, as the standings show it."""
    new_name: str
    """The name to show from now on."""

    def __post_init__(self) -> None:
        """Refuse a name that is not safe to show."""
        check_name(self.new_name)


class SetPartySwitch(Record, frozen=True, tag=32):
    """From a party's host: turn one of the party's settings on or off, such as its lock."""

    switch: PartySwitch
    """The setting to turn on or off."""
    is_on: bool
    """True to turn the setting on, and False to turn it off."""


class EndRound(Record, frozen=True, tag=33):
    """From a party's host: stop the round's matches now. In each match, whoever is ahead wins."""

    round: Count
    """The round's number. It stops a late message from ending the next round."""


class RestartParty(Record, frozen=True, tag=34):
    """From a party's host, after the last round: clear the standings, and start the party again."""


class ReplayRound(Record, frozen=True, tag=35):
    """From a party's host: stop the latest round and drop its results, so that it can be started again."""

    round: Count
    """The round's number. It stops a double tap from dropping the previous round too."""


class EndParty(Record, frozen=True, tag=36):
    """From a party's host: end any round as `EndRound` does, and play no more rounds."""


class CloseParty(Record, frozen=True, tag=37):
    """From a party's host: end the party, and stop being its host. Its members can stay to see the podium."""


class StudyRound(Record, frozen=True, tag=38):
    """From the host of a party with a deck: end any check, and show everyone the next round's pairs."""

    round: Count
    """The number of the next round."""


class EndCheck(Record, frozen=True, tag=29):
    """From a party's host: stop the check after a round. Unanswered questions count as not asked."""

    round: Count
    """The round's number. It stops a late message from ending the next round's check."""


class SetRounds(Record, frozen=True, tag=39):
    """From a party's host: change the number of rounds. Rounds that have started cannot be removed."""

    rounds: Annotated[int, Meta(ge=1, le=MAX_ROUNDS)]
    """The new total number of rounds."""


PartyCommand = (
    RemoveMember
    | RenameMember
    | SetPartySwitch
    | EndRound
    | RestartParty
    | ReplayRound
    | EndParty
    | CloseParty
    | StudyRound
    | EndCheck
    | SetRounds
)
