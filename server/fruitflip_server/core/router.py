"""Deciding on which node a request is met. A server that is alone meets them all itself."""

from collections.abc import Callable

from fruitflip_server.core.auth import FULL, Authenticator, BarredError
from fruitflip_server.core.clients import Client
from fruitflip_server.core.house import House, RefusalError
from fruitflip_server.core.jobs import Locate
from fruitflip_server.core.matchmaker import Matchmaker
from fruitflip_server.core.registry import NO_SPACE, NoSpaceError
from fruitflip_shared.game.settings import options_for
from fruitflip_shared.protocol.client_messages import Destination, Join, Resume, Visibility, Watch, code_of
from fruitflip_shared.protocol.constants import CloseCode
from fruitflip_shared.protocol.server_messages import Redirect

CANNOT_LOCATE = "The server cannot look that room up just now. Try again in a moment."
SENT_ON = "That is on another of this host's servers. Join again."

Dismiss = Callable[[Client, CloseCode, str], None]


class ClusterRouter:
    """A room lives on one node, and a key has one place among them all. The store knows where."""

    def __init__(self, house: House, lobby: Matchmaker, auth: Authenticator, dismiss: Dismiss) -> None:
        """Start with nobody waiting."""
        self.waiting: dict[Client, Destination | None] = {}  # Who has a question at the store.
        self._house = house  # Who has a place here.
        self._cluster = house.cluster  # The other nodes.
        self._lobby = lobby  # Meets requests here.
        self._auth = auth  # Knows whether there is space for a newcomer.
        self._dismiss = dismiss  # Ends a connection.

    def request(self, peer: Client, errand: Destination) -> None:
        """Meet a request, or first ask the store where it belongs: one question at a time for each."""
        job = self._question(peer, errand)
        if peer in self.waiting:
            self.waiting[peer] = errand
        elif job is None:
            self._meet(peer, errand)
        else:
            self.waiting[peer] = errand
            if self._cluster.is_cut_off:  # A database that hangs would keep them waiting.
                self.located(peer, (job, None))
            else:
                peer.orders.append(job)

    def cancel(self, peer: Client) -> None:
        """Forget a request that has not been met yet."""
        if peer in self.waiting:
            self.waiting[peer] = None

    def _question(self, peer: Client, errand: Destination) -> Locate | None:
        """Give what must be known of the other nodes, if anything must."""
        room, directory = self._house.seating.get(peer.key), self._lobby.directory
        if not self._cluster.is_on or (room is not None and room.is_contested):
            return None
        key, code = None if self._house.has_place(peer.key) else peer.key, code_of(errand)
        code = None if code is None or directory.get(code) else code
        claims = bool(
            code and isinstance(errand, Join) and errand.wish and directory.space() and self._auth.has_space
        )
        job = Locate(peer.connection, self._cluster.lease, key, code, claims, isinstance(errand, Resume))
        return job if key or code else None

    def located(self, peer: Client, answered: tuple[Locate, str | None]) -> None:
        """Act on the store's answer, unless it is no longer the answer to what must be known."""
        (job, url), errand = answered, self.waiting.pop(peer, None)
        if errand is None:
            return
        if self._question(peer, errand) != job:
            self.request(peer, errand)
        elif url or (url is None and not self._cluster.is_cut_off):  # The store was only busy: ask again.
            self._send_on(peer, url or job.lease.url, errand)
        elif url is None and isinstance(errand, Resume):
            raise BarredError(CloseCode.RESTARTING, CANNOT_LOCATE)  # Its client will try each node in turn.
        elif url is None and self._cluster.neighbours and job.code:
            raise RefusalError(CANNOT_LOCATE)
        else:
            self._meet(peer, errand)

    def _meet(self, peer: Client, errand: Destination) -> None:
        """Meet a request here, unless this node is full, or only another has a match to watch."""
        if isinstance(errand, Resume):
            self._lobby.resume(peer)
        elif (
            errand == Watch()
            and self._lobby.directory.first_live() is None
            and (show := self._show_elsewhere())
        ):
            self._send_on(peer, *show)
        else:
            try:
                if self._cluster.is_on and not self._lobby.has_somewhere(peer):
                    self._auth.check_space(peer)
                self._lobby.request(peer, errand)
            except (NoSpaceError, BarredError) as refusal:
                self._divert(peer, errand, refusal)

    def _divert(self, peer: Client, errand: Destination, refusal: Exception) -> None:
        """Send a newcomer to the emptiest node, or refuse them if none would do."""
        neighbour = self._cluster.emptiest(needs_space=isinstance(errand, Join))
        if (
            neighbour is None
            or str(refusal) not in (FULL, NO_SPACE)
            or self._lobby.directory.get(code_of(errand) or "")
        ):
            raise refusal
        self._send_on(peer, neighbour.lease.url, errand)

    def _show_elsewhere(self) -> tuple[str, Watch] | None:
        """Give the way to a public match on another node."""
        shows = (
            (one.lease.url, Watch(live.code)) for one in self._cluster.reachable for live in one.bulletin.live
        )
        return next(shows, None)

    def pair_waiting(self) -> None:
        """Send a quick match's player to a room that fits on another node, if they are the one to move."""
        stays_put = self._auth.has_space
        targets = {
            vacancy.settings: one.lease.url
            for one in self._cluster.reachable
            for vacancy, is_quick in one.bulletin.vacancies
            # Of two who would both move, the one on the node with the later name does.
            if one.bulletin.takes_players
            and not vacancy.rounds
            and not (is_quick and stays_put and one.lease.node > self._cluster.lease.node)
        }
        for room in (
            [room for room in self._house.vacant.values() if room.door is Visibility.QUICK] if targets else ()
        ):
            if (peer := room.waiter()) and (url := targets.pop(room.settings, None)):
                self._send_on(peer, url, Join(options_for(room.settings)))

    def _send_on(self, peer: Client, url: str, errand: Destination) -> None:
        """Tell a player where to ask, and let go of them."""
        self._lobby.leave(peer)
        peer.send(Redirect(url, errand))
        self._dismiss(peer, CloseCode.MOVED, SENT_ON)
