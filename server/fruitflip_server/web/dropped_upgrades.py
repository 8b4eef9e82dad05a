"""Noticing a proxy that turns the game's WebSocket into an ordinary request."""

import logging
import time
from http import HTTPStatus

from fruitflip_server.net.client_ip import Ip
from fruitflip_server.web.reply import Reply, text_reply
from fruitflip_shared.text.catalogue import language

HANDSHAKE_HEADER = "Sec-WebSocket-Key"  # Every handshake has it, and such a proxy passes it on.
REMEMBERED_SECONDS = 30
LOG_LINE = (
    "the proxy at %s drops the Upgrade header, so nobody can play through it: "
    "make it pass on Upgrade and Connection, over HTTP/1.1"
)

logger = logging.getLogger(__name__)


class DroppedUpgrades:
    """The proxy that last spoiled a handshake. A page cannot read the refusal, so it asks afterwards."""

    def __init__(self) -> None:
        """Create a record of no proxy."""
        self._proxy: Ip | None = None  # Where the last spoiled handshake came from.
        self._seen_at = 0.0  # When it came.

    def note(self, proxy: Ip) -> None:
        """Remember and log that a handshake has come without its Upgrade header."""
        self._proxy, self._seen_at = proxy, time.monotonic()
        logger.warning(LOG_LINE, proxy)

    def is_recent(self, proxy: Ip) -> bool:
        """Tell whether a proxy has just spoiled a handshake."""
        return proxy == self._proxy and time.monotonic() - self._seen_at < REMEMBERED_SECONDS


def dropped_upgrade(language_code: str) -> Reply:
    """Give the reply that names the proxy and the header."""
    return text_reply(
        language(language_code).tr("site.upgrade-dropped"), HTTPStatus.BAD_REQUEST, language_code
    )
