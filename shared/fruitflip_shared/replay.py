"""A replay's file: a signature, a format version, and a compressed log with its names and its result."""

import zlib
from typing import Annotated

from msgspec import Meta

from fruitflip_shared.game.fruit import Kind
from fruitflip_shared.game.inputs import Act
from fruitflip_shared.game.log import FIRST_RULES, RULES_VERSION, Log
from fruitflip_shared.game.log import replay as play_log
from fruitflip_shared.game.outcome import Outcome
from fruitflip_shared.game.settings import MAX_SEATS, MatchId, SeatNumber
from fruitflip_shared.names import Player
from fruitflip_shared.record import Count, MalformedError, Record, convert, pack, unpack_array
from fruitflip_shared.text.catalogue import language, tr
from fruitflip_shared.text.languages import ENGLISH

SIGNATURE = b"FRUITFLIP-REPLAY"
FIRST_FORMAT = 1
FORMAT_VERSION = 2  # Format 2 has the layout of format 1. It makes 0.1.0 ask for an update.
SUFFIX = ".fruitflip"
MAX_UNPACKED_BYTES = 2 * 1024 * 1024
MAX_INPUTS = 200_000
MAX_CLOSE_LOSSES = 1000


class CloseLoss(Record, frozen=True):
    """A click on a fruit that the other player had just taken. It had no effect, so the log lacks it."""

    tick: Count
    """When the click would have taken effect."""
    seat: SeatNumber
    """The seat that lost the fruit."""
    kind: Kind
    """The kind of fruit."""
    by_ms: Count
    """How much too late the click was. It is 0 for a tie that was decided by chance."""


class Replay(Record, frozen=True):
    """A finished match."""

    match_id: MatchId
    """The match's id, which results show."""
    players: Annotated[tuple[Player, ...], Meta(max_length=MAX_SEATS)]
    """The players, in seat order."""
    pings_ms: Annotated[tuple[Count, ...], Meta(max_length=MAX_SEATS)]
    """Each seat's highest round trip during play."""
    outcome: Outcome
    """The outcome, as it was announced."""
    log: Log
    """The log, from which the outcome can be worked out again."""
    close_losses: Annotated[tuple[CloseLoss, ...], Meta(max_length=MAX_CLOSE_LOSSES)] | None = None
    """The first thousand close losses, in order. None in a replay from before they were recorded."""

    def __post_init__(self) -> None:
        """Refuse parts that disagree on the number of seats."""
        seats = self.log.settings.players
        if {len(self.players), len(self.pings_ms), len(self.outcome.scorecards)} != {seats}:
            raise ValueError("the number of seats varies")
        if (self.outcome.winner or 0) >= seats:
            raise ValueError("the winner has no seat")
        if any(loss.seat >= seats for loss in self.close_losses or ()):
            raise ValueError("a close loss has no seat")


def recompute_outcome(recorded: Replay) -> Outcome | None:
    """Work a replay's outcome out again from its log. It is None if the log stops before the match ends."""
    match = play_log(recorded.log)
    if recorded.outcome.by_host and match.inputs and match.inputs[-1][1].act is Act.ABANDON:
        match.award_to_leader()
    return match.outcome


class ReplayError(ValueError):
    """A file that cannot be played as a replay. Its own text, for a log, does not name the file."""

    def __init__(self, key: str) -> None:
        """Create the error from the key of the sentence that explains it."""
        super().__init__(language(ENGLISH).tr(key, file="The file", suffix=SUFFIX))
        self._key = key  # The sentence's key in the catalogue.

    def about(self, file: object) -> str:
        """Tell a player what is wrong, naming the file."""
        return tr(self._key, file=file, suffix=SUFFIX)


def write_replay(replay: Replay) -> bytes:
    """Give the bytes of a replay's file, in the lowest format that fits its match."""
    version = FIRST_FORMAT if replay.log.rules_version == FIRST_RULES else FORMAT_VERSION
    return SIGNATURE + bytes([version]) + zlib.compress(pack(replay))


def read_replay(data: bytes) -> Replay:
    """Read a replay's file, or say what is wrong with it."""
    if not data:
        raise ReplayError("bad-replay.empty")
    if not SIGNATURE.startswith(data[: len(SIGNATURE)]):
        raise ReplayError("bad-replay.foreign")
    version, body = data[len(SIGNATURE) : len(SIGNATURE) + 1], data[len(SIGNATURE) + 1 :]
    if version and version[0] > FORMAT_VERSION:
        raise ReplayError("bad-replay.too-new")
    try:
        replay = convert(unpack_array(_inflate(body), MAX_INPUTS), Replay)
    except (zlib.error, MalformedError):
        raise ReplayError("bad-replay.damaged") from None
    if replay.log.rules_version > RULES_VERSION:
        raise ReplayError("bad-replay.too-new")
    return replay


def _inflate(body: bytes) -> bytes:
    """Decompress a file's body, and refuse one that is too large or cut off."""
    inflater = zlib.decompressobj()
    packed = inflater.decompress(body, MAX_UNPACKED_BYTES)
    if inflater.unconsumed_tail:
        raise MalformedError("too large")
    if not inflater.eof:
        raise ReplayError("bad-replay.cut-off")
    return packed
