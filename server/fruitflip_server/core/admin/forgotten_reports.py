"""Taking a player out of a party's report. Every match's result stays."""

from collections.abc import Set
from pathlib import PurePath

from msgspec.structs import replace

from fruitflip_server.core.party.standings import REMOVED_PLAYER
from fruitflip_server.core.report_records import StoredMember, StoredPair, StoredReport
from fruitflip_shared.names import Player, likeness


class ForgottenPlayer:
    """Someone who is to be forgotten, known by a name and by any keys that they have had."""

    def __init__(self, name: str, keys: Set[bytes]) -> None:
        """Note the name and the keys."""
        self._unwanted = likeness(name)  # The form in which names are compared.
        self._keys = keys  # The player's keys.

    def has_name(self, name: str) -> bool:
        """Tell whether a name looks like the name to remove."""
        return likeness(name) == self._unwanted

    def members_in(self, report: StoredReport) -> list[StoredMember]:
        """Find the player among a report's members: by a key, by their own name or by their nickname."""
        return [
            member
            for member in report.members
            if member.key in self._keys or self.has_name(member.own_name) or self.has_name(member.player.name)
        ]

    def names_by_match(self, report: StoredReport) -> dict[str, set[str]]:
        """Give the names that the player may have had in each of a party's matches."""
        found: dict[str, set[str]] = {}
        for member in self.members_in(report):
            for match in member.matches:
                found.setdefault(match.match_id, set()).update((member.own_name, member.player.name))
        return found

    def removed_from(self, report: StoredReport) -> StoredReport:
        """Give a report without the player's names, key and answers."""
        shown_as = {member.player for member in self.members_in(report)}
        members = tuple(_renamed(member, shown_as) for member in report.members)
        words = tuple((self.unnamed_card(front), self.unnamed_card(back)) for front, back in report.words)
        return replace(
            report, members=members, pairs=tuple(map(self._unnamed_pair, report.pairs)), words=words
        )

    def _unnamed_pair(self, pair: StoredPair) -> StoredPair:
        """Take the name off a pair of cards."""
        return replace(pair, front=self.unnamed_card(pair.front), back=self.unnamed_card(pair.back))

    def unnamed_card(self, card: str) -> str:
        """Take the name off a card, since a class's photographs may be named after its pupils."""
        return REMOVED_PLAYER.name if self.has_name(card) or self.has_name(PurePath(card).stem) else card


def _renamed(member: StoredMember, shown_as: set[Player]) -> StoredMember:
    """Take some players out of one member's row and matches."""
    matches = tuple(
        replace(match, opponent=None) if match.opponent in shown_as else match for match in member.matches
    )
    if member.player in shown_as:
        member = replace(member, player=REMOVED_PLAYER, own_name=REMOVED_PLAYER.name, key=None, marks=())
    return replace(member, matches=matches)
