"""Everything that a server refuses a request or closes a connection for.

Programs branch on the code. Its sentence is in the catalogue, text/messages.pot, under the key `error.CODE`.
"""

from enum import StrEnum
from typing import NamedTuple

from fruitflip_shared.text.catalogue import Language, language
from fruitflip_shared.text.languages import ENGLISH


class ErrorCode(StrEnum):
    """Why a request failed or a connection was closed, as the protocol spells it."""

    UNKNOWN_MODE = "unknown-mode"
    NEEDS_OPPONENT = "needs-opponent"
    BAD_LENGTH = "bad-length"
    BAD_BOARD_SIZE = "bad-board-size"
    NEEDS_TURNS = "needs-turns"
    NEEDS_OWN_ROOM = "needs-own-room"
    HANDICAP_NEEDS_TWO = "handicap-needs-two"
    OPPONENT_LACKS_HANDICAP = "opponent-lacks-handicap"
    SERIES_NEEDS_TWO = "series-needs-two"
    OTHER_SERIES = "other-series"
    CANNOT_PROPOSE = "cannot-propose"
    OPPONENT_CANNOT_PLAY = "opponent-cannot-play"
    TOO_MANY_PROPOSALS = "too-many-proposals"
    SERVER_UPDATE_NEEDED = "server-update-needed"
    NOTHING_TO_JOIN = "nothing-to-join"
    NO_SUCH_ROOM = "no-such-room"
    HOST_LEFT = "host-left"
    ROOM_FULL = "room-full"
    TOO_MANY_SPECTATORS = "too-many-spectators"
    PLAYERS_LEFT = "players-left"
    SEAT_EXPIRED = "seat-expired"
    PARTY_NEEDS_TWO_SEATS = "party-needs-two-seats"
    PARTY_FULL = "party-full"
    PARTY_HAS_NO_PLAYERS = "party-has-no-players"
    PARTY_LOCKED = "party-locked"
    PARTY_PAUSED = "party-paused"
    PARTY_HAS_DECK = "party-has-deck"
    PARTY_ENDED = "party-ended"
    NOT_THE_HOST = "not-the-host"
    NO_SUCH_MEMBER = "no-such-member"
    NAME_TAKEN = "name-taken"
    REMOVED = "removed"
    TOO_MANY_ROOMS = "too-many-rooms"
    TOO_MANY_REQUESTS = "too-many-requests"
    TOO_MANY_WRONG_CODES = "too-many-wrong-codes"
    UPDATE_NEEDED = "update-needed"
    PLAYER_NOT_HERE = "player-not-here"
    PLAYER_BUSY = "player-busy"
    PLAYER_NEEDS_UPDATE = "player-needs-update"
    NO_CHALLENGES = "no-challenges"
    BAD_CHALLENGE = "bad-challenge"
    CHALLENGE_PENDING = "challenge-pending"
    CHALLENGE_TOO_SOON = "challenge-too-soon"
    CHALLENGE_DECLINED = "challenge-declined"
    CHALLENGE_EXPIRED = "challenge-expired"
    CHALLENGE_GONE = "challenge-gone"
    NO_RECORDS = "no-records"
    RECORD_NOT_READ = "record-not-read"
    REPLAY_PRUNED = "replay-pruned"
    LOOKUP_FAILED = "lookup-failed"
    NO_UPLOADS = "no-uploads"
    UPLOAD_TOO_LARGE = "upload-too-large"
    TOO_MANY_UPLOADS = "too-many-uploads"
    NO_DRAFT = "no-draft"
    BAD_DECK = "bad-deck"
    READING_TOO_HARD = "reading-too-hard"
    DECK_TOO_LARGE = "deck-too-large"
    LIBRARY_FULL = "library-full"
    NO_SPACE_FOR_DECKS = "no-space-for-decks"
    NO_SUCH_ITEM = "no-such-item"
    REPORT_IN_USE = "report-in-use"
    LIBRARY_FAILED = "library-failed"
    NO_PRACTICE = "no-practice"
    NOTHING_TO_ASK = "nothing-to-ask"
    TOO_MANY_PRACTICES = "too-many-practices"
    PRACTICE_CLOSED = "practice-closed"
    PRACTICE_FULL = "practice-full"
    NOT_YOUR_ROOM = "not-your-room"
    DECK_DELETED = "deck-deleted"
    STOPPED = "stopped"
    RESTARTING = "restarting"
    ROOM_MOVED = "room-moved"
    REDIRECTED = "redirected"
    MALFORMED = "malformed"
    TOO_MANY_MESSAGES = "too-many-messages"
    SERVER_FAULT = "server-fault"
    SERVER_FULL = "server-full"
    ADDRESS_FULL = "address-full"
    REPLACED = "replaced"
    SILENT = "silent"
    WRONG_PASSWORD = "wrong-password"
    WRONG_ADDRESS = "wrong-address"
    BLANK_NAME = "blank-name"
    KICKED = "kicked"
    BANNED = "banned"
    INVITE_NEEDED = "invite-needed"
    TUNNEL_CLOSED = "tunnel-closed"


# The names of the arguments that come with a code, in the protocol's order. They are its sentence's gaps.
ARGUMENT_NAMES: dict[str, tuple[str, ...]] = {
    ErrorCode.UNKNOWN_MODE: ("mode", "choices"),
    ErrorCode.NEEDS_OPPONENT: ("mode",),
    ErrorCode.BAD_LENGTH: ("seconds", "least", "most"),
    ErrorCode.BAD_BOARD_SIZE: ("cards", "choices"),
    ErrorCode.NEEDS_TURNS: ("mode",),
    ErrorCode.OTHER_SERIES: ("code", "length"),
    ErrorCode.OPPONENT_CANNOT_PLAY: ("name",),
    ErrorCode.NO_SUCH_ROOM: ("code",),
    ErrorCode.HOST_LEFT: ("code",),
    ErrorCode.ROOM_FULL: ("code",),
    ErrorCode.TOO_MANY_SPECTATORS: ("code",),
    ErrorCode.PARTY_FULL: ("code", "members"),
    ErrorCode.PARTY_LOCKED: ("code",),
    ErrorCode.TOO_MANY_PRACTICES: ("most",),
    ErrorCode.PRACTICE_FULL: ("most",),
    ErrorCode.PLAYER_NOT_HERE: ("name",),
    ErrorCode.PLAYER_BUSY: ("name",),
    ErrorCode.PLAYER_NEEDS_UPDATE: ("name",),
    ErrorCode.NO_CHALLENGES: ("name",),
    ErrorCode.CHALLENGE_PENDING: ("name",),
    ErrorCode.CHALLENGE_TOO_SOON: ("name", "count"),
    ErrorCode.CHALLENGE_DECLINED: ("name",),
    ErrorCode.CHALLENGE_EXPIRED: ("name",),
    ErrorCode.UPLOAD_TOO_LARGE: ("megabytes",),
    ErrorCode.BAD_DECK: ("detail",),
    ErrorCode.READING_TOO_HARD: ("seconds", "megabytes"),
    ErrorCode.DECK_TOO_LARGE: ("megabytes",),
    ErrorCode.LIBRARY_FULL: ("decks", "megabytes"),
    ErrorCode.MALFORMED: ("detail",),
    ErrorCode.TOO_MANY_MESSAGES: ("limit",),
}


class Problem(NamedTuple):
    """One failure, for a person and for a program."""

    sentence: str
    """The cause and the next step, in English."""
    code: str = ""
    """An ErrorCode; or one from a newer server; or empty, if it came with none."""
    arguments: tuple[str, ...] = ()
    """What fills the gaps in that code's sentence."""

    def __str__(self) -> str:
        """Give the sentence."""
        return self.sentence

    def in_language(self, wanted: Language) -> str:
        """Word it from the catalogue. With a code or arguments that are not known, give its own sentence."""
        gaps = dict(zip(ARGUMENT_NAMES.get(self.code, ()), self.arguments, strict=False))
        try:
            return wanted.tr(f"error.{self.code}", **gaps)
        except (KeyError, ValueError):
            return self.sentence


def problem(code: ErrorCode, *arguments: object) -> Problem:
    """Describe a failure by its code."""
    unworded = Problem("", code, tuple(map(str, arguments)))
    return unworded._replace(sentence=unworded.in_language(language(ENGLISH)))


class CodedError(Exception):
    """An expected failure. Raise it with a Problem."""

    @property
    def problem(self) -> Problem:
        """What it was raised with."""
        given: Problem = self.args[0]
        return given
