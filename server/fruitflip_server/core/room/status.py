"""The kinds of room, and the states that a room can be in."""

from enum import Enum, auto


class RoomKind(Enum):
    """Who decides who plays in a room."""

    ORDINARY = auto()  # Anyone with its code takes a free seat, and the players may play again.
    PARTY_MATCH = auto()  # A party seats two of its members, for one match.
    PRACTICE = auto()  # A party's member plays a stand-in until the next round.
    VISIT = auto()  # A pupil who has come by a practice link plays one board alone.

    @property
    def is_in_party(self) -> bool:
        """Whether a room of this kind belongs to a party."""
        return self in (RoomKind.PARTY_MATCH, RoomKind.PRACTICE)


class RoomStatus(Enum):
    """What a room is doing."""

    EMPTY = auto()  # No player is seated.
    WAITING = auto()  # A seat is free.
    WARMING_UP = auto()  # A stand-in bot holds the free seat until someone comes.
    PLAYING = auto()  # A real match is live.
    ON_HOLD = auto()  # A live match waits for its only player, who is free to go elsewhere.
    BETWEEN_MATCHES = auto()  # Every seat is taken, and not all are ready.
