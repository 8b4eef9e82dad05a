"""A short cut past the WebSocket library, for the one kind of frame that nearly all messages travel in.

That is a whole binary message of under 126 bytes, alone in one read. Anything else goes to the library.
"""

WHOLE_BINARY = 0x82  # A frame's first byte.
MASKED = 0x80  # A bit in a frame's second byte. A client masks what it sends.
HEAD_BYTES = 2
MASK_BYTES = 4
MAX_SHORT_BYTES = 125
MAX_MEDIUM_BYTES = 0xFFFF
MEDIUM_LENGTH_BYTES = 2
LONG_LENGTH_BYTES = 8


def short_frame(message: bytes, mask: bytes = b"") -> bytes:
    """Frame a message of at most MAX_SHORT_BYTES."""
    if mask:
        return bytes((WHOLE_BINARY, MASKED | len(message))) + mask + _masked(message, mask)
    return bytes((WHOLE_BINARY, len(message))) + message


def _masked(data: bytes, mask: bytes) -> bytes:
    """Mask or unmask a frame's data."""
    size = len(data)
    return (int.from_bytes(data) ^ int.from_bytes((mask * size)[:size])).to_bytes(size)


class Shortcut:
    """Reads short frames, but only while the library does not hold the start of another frame."""

    __slots__ = ("_head_bytes", "_mask_bit", "_unparsed")

    def __init__(self, is_masked: bool) -> None:
        """Create a reader for a connection that is between two frames."""
        self._head_bytes = HEAD_BYTES + MASK_BYTES * is_masked  # The length of a short frame's header.
        self._mask_bit = MASKED * is_masked  # The mask bit that every frame must have.
        self._unparsed = 0  # How many bytes the library holds that are not yet a whole frame.

    def read(self, data: bytes) -> bytes | None:
        """Give the message if the data is exactly one short frame. After None, the library must read it."""
        head = self._head_bytes
        size = len(data) - head
        if (
            self._unparsed
            or not 0 <= size <= MAX_SHORT_BYTES
            or data[0] != WHOLE_BINARY
            or data[1] != self._mask_bit | size
        ):
            self._unparsed += len(data)
            return None
        return _masked(data[head:], data[HEAD_BYTES:head]) if self._mask_bit else data[head:]

    def note_frame(self, size: int) -> None:
        """Note that the library has parsed a frame with this many bytes of data."""
        length_bytes = MEDIUM_LENGTH_BYTES if size <= MAX_MEDIUM_BYTES else LONG_LENGTH_BYTES
        self._unparsed -= self._head_bytes + size + length_bytes * (size > MAX_SHORT_BYTES)
