"""The allowances for uploads and downloads, which are apart from the limits on play."""

from fruitflip_server.core.limits import Rate, TokenBucket
from fruitflip_server.ticker import wall_ticks
from fruitflip_shared.protocol.library import MEGABYTE

MAX_DECK_MEGABYTES = 15  # For a deck's finished cards. A photograph's card takes about 15 kB.
MAX_EDITS_BYTES = 2 * MEGABYTE
MAX_HELD_BYTES = 600 * MEGABYTE  # In memory, for all connections: uploads, drafts and downloads.
MAX_HELD_BY_ADDRESS = 200 * MEGABYTE
MAX_BUSY_CONNECTIONS = 64  # How many requests may be under way, or waiting for the reader.
IDLE_SECONDS = 600  # A draft or a download that has not been used for this long is dropped.
UPLOAD_SECONDS = 60  # An upload is dropped when it is this far behind the slowest speed.
SLOWEST_BYTES_PER_SECOND = 100_000
LEAST_STORED_BYTES = 20_000  # Storing even a tiny deck is charged as this much.

UPLOADED_BYTES = Rate(8 * MEGABYTE, 300_000)  # For the whole server. Faster uploads are read more slowly.
REQUESTS = Rate(2, 600)  # For an address.
READING_SECONDS = Rate(0.25, 300)  # For an address: the time of the reader's processes.
TRANSFERRED_BYTES = Rate(200_000, 500 * MEGABYTE)  # For an address: uploads, drafts and downloads.
STORED_BYTES = Rate(1200, 100 * MEGABYTE)  # For an address: about 100 MB a day.


class Allowances:
    """What each address has used of each of its allowances."""

    def __init__(self) -> None:
        """Start with nothing used."""
        self._buckets: dict[tuple[str, Rate], TokenBucket] = {}  # By address and allowance.

    def _bucket(self, address: str | None, rate: Rate) -> TokenBucket:
        """Give one of an address's buckets. An address that is exempt, None, always gets a full bucket."""
        full = TokenBucket(rate, wall_ticks())
        return full if address is None else self._buckets.setdefault((address, rate), full)

    def take(self, address: str | None, rate: Rate, amount: float = 1) -> bool:
        """Charge an address if it has enough left, and tell whether it had."""
        return self._bucket(address, rate).take(wall_ticks(), amount)

    def spend(self, address: str | None, rate: Rate, amount: float) -> None:
        """Charge an address for something that has been done already."""
        self._bucket(address, rate).spend(wall_ticks(), amount)

    def forget_unused(self) -> None:
        """Forget the buckets that are full."""
        now = wall_ticks()
        self._buckets = {name: bucket for name, bucket in self._buckets.items() if not bucket.is_full(now)}
