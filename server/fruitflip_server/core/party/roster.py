"""A party's members: who they are, what they are called, and who is away."""

import re
from collections.abc import Callable

from fruitflip_server.core.clients.connections import Client
from fruitflip_server.core.errors import RefusalError
from fruitflip_server.core.party.nicknames import made_up_name
from fruitflip_server.core.party.standings import FORGOTTEN, Member
from fruitflip_server.core.room.absence import HOLD_TICKS
from fruitflip_shared.errors import ErrorCode
from fruitflip_shared.look_alikes import is_blank
from fruitflip_shared.names import Player, likeness, numbered, with_number
from fruitflip_shared.protocol.listings import MAX_PARTY

MAX_REMEMBERED = 2 * MAX_PARTY  # The most members, present or gone, and the most names of removed members.
NAME_NUMBER = re.compile(r" \((\d+)\)\Z")  # As in "Sam (2)".


class Roster:
    """Everyone who is, or was, at one party. Only `RoomRegistry` adds and removes members."""

    def __init__(
        self, owner: bytes, on_change: Callable[[], None], on_forget: Callable[[bytes], None]
    ) -> None:
        """Create a roster with no members."""
        self.members: dict[bytes, Member] = {}  # By key, in order of arrival.
        # Who may not come back: each removed member's key, with the likeness of each name that they had.
        self.removed: list[tuple[bytes, str]] = []
        self.has_nicknames = False  # Whether everyone but the owner is shown under a made-up name.
        self.host_language = ""  # The language of a made-up name, for a member whose own is not known.
        self._owner = owner  # The key of the party's host.
        self._on_change = on_change  # Called whenever the members need to be told of something.
        self._on_forget = on_forget  # Called for each key whose row has been deleted.

    def listed(self) -> dict[bytes, Member]:
        """Give the members who have not left, or have played."""
        return {
            key: member for key, member in self.members.items() if member.opponents or not member.has_left
        }

    def entrants(self) -> dict[bytes, Member]:
        """Give the members who want to play, even if they are away."""
        return {
            key: member for key, member in self.members.items() if not (member.has_left or member.watching)
        }

    def key_of(self, name: str) -> bytes | None:
        """Find a listed member by the name that is shown."""
        wanted = likeness(name)
        return next(
            (key for key, each in self.listed().items() if likeness(each.player.name) == wanted), None
        )

    def add(self, client: Client, first_round: int) -> None:
        """Let in a newcomer, or someone who is back. Until they have played, they may change their name."""
        member, name = self.members.get(client.key), client.player.name
        if member is None or member.has_left:  # They go to the end of the order.
            member = self.members.pop(client.key, None) or Member(
                client.player, name, name, first_round=first_round
            )
            member.client = client
            self._make_space()
            self.members[client.key] = member
            self._choose_name(client.key)
        is_fixed = member.opponents or member.own_name != member.typed_name
        if not (is_fixed or _is_form_of(member.typed_name, client.wanted_name)):
            member.typed_name = member.own_name = name
            member.client = client
            self._choose_name(client.key)
        if member.missed is not None:
            runner, seat = member.missed
            runner.audience.send_match(client, seat)
        member.client, member.has_left, member.missed, member.away_since = client, False, None, None
        self._on_change()

    def _make_space(self) -> None:
        """If there are too many members, forget the departed member who has played the fewest matches."""
        if len(self.members) >= MAX_REMEMBERED:
            gone = [key for key, member in self.members.items() if member.has_left and key != self._owner]
            self._forget(min(gone, key=lambda key: len(self.members[key].opponents)))

    def _choose_name(self, key: bytes) -> None:
        """Choose the name that is shown for a member: their own or a made-up name. No two are alike."""
        member = self.members[key]
        taken = {likeness(other.player.name) for other in self.listed().values() if other is not member}
        name = (
            made_up_name(
                key, taken.__contains__, (member.client and member.client.language) or self.host_language
            )
            if self.has_nicknames and key != self._owner
            else numbered(member.own_name, taken.__contains__)
        )
        member.player = Player(name, member.player.is_bot)

    def use_nicknames(self, has_nicknames: bool) -> None:
        """Show the members under made-up names, or under their own."""
        self.has_nicknames = has_nicknames
        for key in self.members:
            self._choose_name(key)

    def rename(self, key: bytes, name: str) -> None:
        """Give a member another name. It replaces their own name, and any made-up name."""
        if is_blank(name):
            raise RefusalError(ErrorCode.BLANK_NAME)
        if self.key_of(name) not in (None, key):
            raise RefusalError(ErrorCode.NAME_TAKEN)
        member = self.members[key]
        member.player = Player(name, member.player.is_bot)
        member.own_name = member.player.name
        self._on_change()

    def set_watching(self, key: bytes, watching: bool) -> None:
        """Note whether a member sits the rounds out."""
        if watching != self.members[key].watching:
            self.members[key].watching = watching
            self._on_change()

    def disconnect(self, key: bytes) -> None:
        """Keep the place and the row of a member whose connection is lost."""
        self.members[key].client = None
        self._on_change()

    def overdue(self, now: int) -> list[bytes]:
        """Time each absence, and list the members whose places have been kept for long enough."""
        overdue = []
        for key, member in self.members.items():
            if not (member.client or member.has_left):
                member.away_since = now if member.away_since is None else member.away_since
                overdue += [key] if now - member.away_since >= HOLD_TICKS else []
        return overdue

    def remove(self, key: bytes) -> None:
        """Let a member go. Their row stays if they have played, and a lock does not keep them out."""
        self.disconnect(key)
        self.members[key].has_left = True

    def expel(self, key: bytes) -> None:
        """Forget a member who has left, and do not let them in again under any name that they had."""
        names = sorted(set(map(likeness, self.members[key].names)))
        self.removed = [*self.removed, *((key, name) for name in names)][-MAX_REMEMBERED:]
        self._forget(key)

    def _forget(self, key: bytes) -> None:
        """Delete a member's row. Their opponents keep their own results."""
        del self.members[key]
        for member in self.members.values():
            member.opponents = [FORGOTTEN if other == key else other for other in member.opponents]
            if member.missed and any(seat.key == key for seat in member.missed[0].seats):
                member.missed = None
        self._on_forget(key)
        self._on_change()


def _is_form_of(name: str, wanted: str) -> bool:
    """Tell whether a name is a wanted name, perhaps with the number that the server has added to it."""
    number = NAME_NUMBER.search(name)
    return name == wanted or (number is not None and name == with_number(wanted, int(number[1])))
