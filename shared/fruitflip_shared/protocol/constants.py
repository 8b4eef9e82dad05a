"""The numbers that both ends of a connection rely on."""

from enum import IntEnum

from fruitflip_shared.errors import ErrorCode
from fruitflip_shared.game.snapshot import Phase

SUBPROTOCOL = "fruitflip.v1"
PROTOCOL_HEADER = "Fruitflip-Protocol"  # Names the server's protocol when it refuses a handshake.
DEFAULT_PORT = 8765
SERVICE_TYPE = "_fruitflip._tcp.local."  # What a server announces on the local network.

MAX_CLIENT_MESSAGE_BYTES = 1024
MAX_SERVER_MESSAGE_BYTES = 1024 * 1024  # The replay of an hour of fast clicking fits.
MAX_TITLE_LETTERS = 40  # In a server's name.
MAX_ITEMS = 128  # In any one array.

MAX_DELAY_MS = 250  # The longest round trip that can be evened out.
CHALLENGE_OPEN_SECONDS = 30  # How long a player has to answer another's challenge.
RESTART_OFFER_SECONDS = 10  # How long an offer to restart a live match stands.

# Heartbeats. In a live match each end sends its own. Elsewhere the client sends, and the server echoes.

MATCH_HEARTBEAT_SECONDS = 0.5
PLAY_HEARTBEAT_SECONDS = 1.0  # From a client during play, when its clicks measure the round trip too.
MATCH_SILENCE_SECONDS = 2.5
IDLE_HEARTBEAT_SECONDS = 10.0
IDLE_SILENCE_SECONDS = 30.0

# Absence. Between two people in a live match, the rules have a much shorter limit.

LONG_ABSENCE_SECONDS = 600  # How long a match waits for its only player, or for a server that is down.
STALE_SECONDS = 1800  # How long a place or a result is kept for a player, and a client goes on reconnecting.


class CloseCode(IntEnum):
    """Why the server closes a connection, as WebSocket close codes."""

    STOPPED = 1001  # The server is shutting down.
    MALFORMED = 1008  # The client broke the protocol.
    TOO_LONG = 1009  # The client sent too long a message. This close has no Closing before it.
    FAULT = 1011  # The server has made a mistake.
    RESTARTING = 1012  # The server is going down, and has saved every match.
    FULL = 1013  # The server has no space for a newcomer.
    REPLACED = 4000  # The same key has connected again.
    SILENT = 4001  # Nothing was heard for too long.
    PASSWORD = 4002  # The password is missing or wrong.
    BARRED = 4003  # Kicked, banned, not invited, or connected under a name that is not the server's.
    MOVED = 4004  # The client has just been sent to another node.


# After these closes a client does not reconnect.
FINAL_CLOSES = sorted(set(CloseCode) - {CloseCode.SILENT, CloseCode.RESTARTING, CloseCode.MOVED})
# The close code that follows each reason in a Closing.
CLOSE_CODES: dict[str, CloseCode] = {
    ErrorCode.STOPPED: CloseCode.STOPPED,
    ErrorCode.MALFORMED: CloseCode.MALFORMED,
    ErrorCode.TOO_MANY_MESSAGES: CloseCode.MALFORMED,
    ErrorCode.SERVER_FAULT: CloseCode.FAULT,
    ErrorCode.RESTARTING: CloseCode.RESTARTING,
    ErrorCode.ROOM_MOVED: CloseCode.RESTARTING,
    ErrorCode.LOOKUP_FAILED: CloseCode.RESTARTING,
    ErrorCode.SERVER_FULL: CloseCode.FULL,
    ErrorCode.ADDRESS_FULL: CloseCode.FULL,
    ErrorCode.REPLACED: CloseCode.REPLACED,
    ErrorCode.SILENT: CloseCode.SILENT,
    ErrorCode.WRONG_PASSWORD: CloseCode.PASSWORD,
    ErrorCode.WRONG_ADDRESS: CloseCode.BARRED,
    ErrorCode.BLANK_NAME: CloseCode.BARRED,
    ErrorCode.KICKED: CloseCode.BARRED,
    ErrorCode.BANNED: CloseCode.BARRED,
    ErrorCode.INVITE_NEEDED: CloseCode.BARRED,
    ErrorCode.TUNNEL_CLOSED: CloseCode.STOPPED,
    ErrorCode.REDIRECTED: CloseCode.MOVED,
}


def heartbeat_seconds(phase: Phase) -> float:
    """Give the longest gap between a player's messages in their own live match."""
    return PLAY_HEARTBEAT_SECONDS if phase is Phase.PLAYING else MATCH_HEARTBEAT_SECONDS
