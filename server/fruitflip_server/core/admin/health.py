"""What is wrong with the server, for its log, its metrics, /healthz and /readyz."""

import logging
from enum import StrEnum

from fruitflip_server.core.parts import CoreParts

LATE_LOAD = 0.95  # Above this load the ticks have no time to spare, however few rooms there are.

logger = logging.getLogger(__name__)


class Trouble(StrEnum):
    """A reason to send newcomers to another server. Monitoring tools may depend on these exact words."""

    STORE_FAILING = "the store is failing"
    OVERLOADED = "the server is overloaded"
    FULL = "the server is full"


class Health:
    """Finds the server's troubles, and logs when they change."""

    def __init__(self, parts: CoreParts) -> None:
        """Create a health check that has logged no troubles yet."""
        self._parts = parts  # The rest of the core.
        self._logged: list[Trouble] = []  # The troubles that were last logged.

    def troubles(self) -> list[Trouble]:
        """List what is wrong now."""
        registry, persistence = self._parts.registry, self._parts.persistence
        is_late = self._parts.context.clock.load > LATE_LOAD
        found = {
            Trouble.STORE_FAILING: persistence.is_behind or self._parts.context.store.has_failed_lately,
            Trouble.OVERLOADED: is_late or registry.capacity.spare(len(registry.rooms)) <= 0,
            Trouble.FULL: self._parts.clients.is_full or registry.unused_rooms <= 0,
        }
        return [trouble for trouble, is_so in found.items() if is_so]

    def log_changes(self) -> None:
        """Log the troubles, if they have changed since they were last logged."""
        before, self._logged = self._logged, self.troubles()
        if self._logged and self._logged != before:
            logger.warning("not ready: %s", " and ".join(self._logged))
        elif before and not self._logged:
            logger.info("ready again")
