"""Everything that a server refuses a request or closes a connection for: a code, and its English sentence.

Programs branch on the code. Each sentence is written whole, so that it can be translated.
"""

from enum import StrEnum
from typing import NamedTuple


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


SENTENCES = {
    ErrorCode.UNKNOWN_MODE: "There is no mode called '{0}'. Choose {1}.",
    ErrorCode.NEEDS_OPPONENT: "The {0} mode needs an opponent. Play it against a friend, or add --bot easy.",
    ErrorCode.BAD_LENGTH: "A match cannot last {0} seconds. Choose {1} to {2}, or 0 for endless solo play.",
    ErrorCode.BAD_BOARD_SIZE: "A board cannot have {0} cards. Choose {1}.",
    ErrorCode.NEEDS_TURNS: "Two people cannot share one mouse in the {0} mode. Choose turns.",
    ErrorCode.NEEDS_OWN_ROOM: "Two people in one window play each other. Ask for no bot, code or party.",
    ErrorCode.HANDICAP_NEEDS_TWO: "A handicap is for two players, outside a party. Play without one.",
    ErrorCode.OPPONENT_LACKS_HANDICAP: (
        "The other player is away, or their game has no handicaps. Play without one, or ask them to update."
    ),
    ErrorCode.SERVER_UPDATE_NEEDED: (
        "This server must be updated before it can play that. Ask its host, or choose a usual match."
    ),
    ErrorCode.NOTHING_TO_JOIN: "Name a mode to play, or the code of a room.",
    ErrorCode.NO_SUCH_ROOM: "There is no room {0} here. Check the code with your host.",
    ErrorCode.HOST_LEFT: "The host of room {0} has left. Ask them for a new invite.",
    ErrorCode.ROOM_FULL: "Room {0} is full. You can watch its match, or open a room of your own.",
    ErrorCode.TOO_MANY_SPECTATORS: "Room {0} has all the spectators that it can take. Try again later.",
    ErrorCode.PLAYERS_LEFT: "The players have left that room. Choose another match to watch.",
    ErrorCode.SEAT_EXPIRED: "You were away for too long, and your place was given up. Join again.",
    ErrorCode.PARTY_NEEDS_TWO_SEATS: "A party's matches are for two players.",
    ErrorCode.PARTY_FULL: "The party {0} is full, at {1}. Open another.",
    ErrorCode.PARTY_HAS_NO_PLAYERS: "Everyone here is only watching. Wait for a player, or play yourself.",
    ErrorCode.PARTY_LOCKED: "The host has locked the party {0}. Ask them to let you in.",
    ErrorCode.PARTY_PAUSED: "The host has paused the party. Try again when it goes on.",
    ErrorCode.PARTY_HAS_DECK: "A party with your own deck cannot be listed. Give your players its link.",
    ErrorCode.NOT_THE_HOST: "Only the party's host can do that.",
    ErrorCode.NO_SUCH_MEMBER: "No other player here has that name. Choose one from the standings.",
    ErrorCode.NAME_TAKEN: "Someone here has that name already. Choose another.",
    ErrorCode.REMOVED: "The host has removed you from the party. Ask them if you may use another name.",
    ErrorCode.TOO_MANY_ROOMS: "This server has no room for another match. Try again in a few minutes.",
    ErrorCode.TOO_MANY_REQUESTS: "Your network is asking for too many rooms. Try again in a moment.",
    ErrorCode.TOO_MANY_WRONG_CODES: (
        "Too many wrong codes have come from your network. Try again in a moment."
    ),
    ErrorCode.UPDATE_NEEDED: "That needs a newer version of Fruitflip. Update the game, and try again.",
    ErrorCode.PLAYER_NOT_HERE: "{0} has left, or is on another of this host's servers. Try a room's code.",
    ErrorCode.PLAYER_BUSY: "{0} is busy. Try again when they are free.",
    ErrorCode.PLAYER_NEEDS_UPDATE: "{0} has an older Fruitflip, and cannot be challenged. Open a room.",
    ErrorCode.NO_CHALLENGES: "{0} is not taking challenges.",
    ErrorCode.BAD_CHALLENGE: "A challenge is sent from the lobby, to someone else, for a match of two.",
    ErrorCode.CHALLENGE_PENDING: "You have challenged {0} already. Wait for their answer, or cancel it.",
    ErrorCode.CHALLENGE_TOO_SOON: "You can challenge {0} again in {1} seconds.",
    ErrorCode.CHALLENGE_DECLINED: "{0} declined your challenge.",
    ErrorCode.CHALLENGE_EXPIRED: "{0} did not answer your challenge.",
    ErrorCode.CHALLENGE_GONE: "That challenge is no longer open.",
    ErrorCode.NO_RECORDS: "This server keeps no records. Your own replays are in the menu.",
    ErrorCode.RECORD_NOT_READ: "The server could not find or read that record. Try again in a moment.",
    ErrorCode.REPLAY_PRUNED: "The server keeps only the result of that match now, and not its replay.",
    ErrorCode.LOOKUP_FAILED: "The server cannot look that room up just now. Try again in a moment.",
    ErrorCode.STOPPED: "The host has left, and the server was stopped. Ask them to start it again.",
    ErrorCode.RESTARTING: "The server is restarting, and has saved your match.",
    ErrorCode.ROOM_MOVED: "Another of this host's servers has your room now.",
    ErrorCode.REDIRECTED: "That is on another of this host's servers. Join again.",
    ErrorCode.MALFORMED: "Malformed message: {0}.",
    ErrorCode.TOO_MANY_MESSAGES: "Too many messages: the limit is {0} a second.",
    ErrorCode.SERVER_FAULT: "The server made a mistake, and had to end this match. Join again.",
    ErrorCode.SERVER_FULL: "This server is full. Try again in a few minutes.",
    ErrorCode.ADDRESS_FULL: "Too many players are here from your network. Ask the host to allow more.",
    ErrorCode.REPLACED: "This profile has connected from another window. Play on there.",
    ErrorCode.SILENT: "Nothing was heard from you for too long.",
    # Clients of 0.1.0 compare this sentence, so it must not change.
    ErrorCode.WRONG_PASSWORD: (
        "This server needs a password, and was not given the right one. Ask its host, and use --password."
    ),
    ErrorCode.WRONG_ADDRESS: "This server is not known by that address. Use the one in its invite.",
    ErrorCode.BLANK_NAME: "Your name looks blank. Choose one that can be seen.",
    ErrorCode.KICKED: "The host has removed you from this server.",
    ErrorCode.BANNED: "You are banned from this server. Ask its host.",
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


def problem(code: ErrorCode, *arguments: object) -> Problem:
    """Describe a failure by its code."""
    return Problem(SENTENCES[code].format(*arguments), code, tuple(map(str, arguments)))


class CodedError(Exception):
    """An expected failure. Raise it with a Problem."""

    @property
    def problem(self) -> Problem:
        """What it was raised with."""
        given: Problem = self.args[0]
        return given
