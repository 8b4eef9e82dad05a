"""Challenges: one player asks another player for a match. A player who keeps asking must wait."""

from typing import NamedTuple

from fruitflip_server.core.clients.connections import Client, Clients
from fruitflip_server.core.clients.login import Authenticator
from fruitflip_server.core.context import Context
from fruitflip_server.core.errors import RefusalError
from fruitflip_server.core.lobby.matchmaker import Matchmaker
from fruitflip_server.core.registry import RoomRegistry
from fruitflip_shared.errors import ErrorCode, problem
from fruitflip_shared.game.modes import settings_for
from fruitflip_shared.game.settings import DUEL, Settings
from fruitflip_shared.game.ticks import ticks_in, whole_seconds
from fruitflip_shared.names import clean_name
from fruitflip_shared.protocol.client_messages import AnswerChallenge, ChallengeMessage, ChallengePlayer
from fruitflip_shared.protocol.constants import CHALLENGE_OPEN_SECONDS
from fruitflip_shared.protocol.features import CHALLENGES, as_known_to
from fruitflip_shared.protocol.server_messages import MatchOffer, MatchOffers
from fruitflip_shared.ratings import has_rated_settings, rating_in

OPEN_TICKS = ticks_in(CHALLENGE_OPEN_SECONDS)
FIRST_WAIT_TICKS = ticks_in(20)
MAX_WAIT_TICKS = ticks_in(3600)
FREE_FOR_ADDRESS = 2  # A class shares one address, so this many unwanted challenges cost an address no wait.
MAX_BACKOFFS = 20_000


class OpenChallenge(NamedTuple):
    """A challenge that waits for its answer."""

    number: int
    """The challenge's number, which an answer quotes."""
    sender: Client
    """The player who made the challenge."""
    receiver: Client
    """The player who is asked."""
    settings: Settings
    """The settings of the match."""
    expires_at: int
    """The tick at which the challenge counts as unanswered."""


class Backoff(NamedTuple):
    """How long a key or an address must wait before it challenges one player again."""

    unwanted: int = 0
    """How many of its challenges to that player were declined, unanswered or cancelled."""
    until: int = 0
    """The tick at which the wait is over."""


class Backoffs:
    """The waits before challenging again. Each doubles the last, and a new key does not reset an address."""

    def __init__(self) -> None:
        """Create a table with no waits."""
        # By the receiver's key, and the sender's key or address. The oldest entry is first.
        self._backoffs: dict[tuple[bytes, bytes | str], Backoff] = {}

    def ticks_left(self, sender: Client, receiver: Client, now: int) -> int:
        """Say how long one player has yet to wait before challenging another."""
        sources = (sender.key, sender.origin.address)
        return max(0, *(self._backoffs.get((receiver.key, each), Backoff()).until - now for each in sources))

    def add(self, sender: Client, receiver: Client, now: int) -> None:
        """Count an unwanted challenge. The count starts again an hour after a wait has ended."""
        for source, free in ((sender.key, 0), (sender.origin.address, FREE_FOR_ADDRESS)):
            last = self._backoffs.pop((receiver.key, source), Backoff())
            before = last.unwanted if now - last.until < MAX_WAIT_TICKS else 0
            wait = min(FIRST_WAIT_TICKS << (before - free), MAX_WAIT_TICKS) if before >= free else 0
            self._backoffs[receiver.key, source] = Backoff(before + 1, now + wait)
        while len(self._backoffs) > MAX_BACKOFFS:
            del self._backoffs[next(iter(self._backoffs))]

    def clear(self, sender: Client, receiver: Client) -> None:
        """Forget a player's unwanted challenges to someone who has now accepted a challenge."""
        self._backoffs.pop((receiver.key, sender.key), None)


class Challenges:
    """The open challenges. A player can send one and receive one at a time, and only while free."""

    def __init__(
        self,
        context: Context,
        clients: Clients,
        registry: RoomRegistry,
        auth: Authenticator,
        matchmaker: Matchmaker,
    ) -> None:
        """Create a list with no open challenges."""
        self.sent: dict[Client, OpenChallenge] = {}  # The open challenges, by sender.
        self.received: dict[Client, OpenChallenge] = {}  # The same challenges, by receiver.
        self._context = context  # The core's services.
        self._clients = clients  # The connected players.
        self._registry = registry  # Knows which players are free.
        self._auth = auth  # Finds a player by name.
        self._matchmaker = matchmaker  # Seats two players who have agreed.
        self._backoffs = Backoffs()  # Knows who must wait before challenging again.
        self._made = 0  # How many challenges have been made.

    def receive(self, client: Client, message: ChallengeMessage) -> None:
        """Act on a player's message."""
        if isinstance(message, ChallengePlayer):
            receiver = self._find(message.name)
            self._open(
                client,
                receiver,
                as_known_to(client.features & receiver.features, settings_for(message.options)),
            )
        elif isinstance(message, AnswerChallenge):
            self._answer(client, message)
        else:
            client.allows_challenges = message.allowed

    def _find(self, name: str) -> Client:
        """Find the player whom the lobby lists under a name. Nobody learns who is in a private place."""
        client = self._auth.connected_as(name)
        if client is None or client.player.name != name or not self._registry.locations.is_listed(client.key):
            raise RefusalError(ErrorCode.PLAYER_NOT_HERE, clean_name(name))
        return client

    def _open(self, sender: Client, receiver: Client, settings: Settings) -> None:
        """Make a challenge, and tell both players."""
        self._check_sender(sender, receiver, settings)
        self._check_receiver(receiver, settings)
        self._made += 1
        challenge = OpenChallenge(
            self._made, sender, receiver, settings, self._context.clock.now + OPEN_TICKS
        )
        self.sent[sender] = self.received[receiver] = challenge
        self._send_offers(challenge)

    def _check_sender(self, sender: Client, receiver: Client, settings: Settings) -> None:
        """Refuse a challenge that its sender may not make."""
        if CHALLENGES not in sender.features or not sender.can_play(settings):
            raise RefusalError(ErrorCode.UPDATE_NEEDED)
        if sender is receiver or settings.players != DUEL or not self._registry.location(sender.key).in_lobby:
            raise RefusalError(ErrorCode.BAD_CHALLENGE)
        if sender in self.sent:
            raise RefusalError(ErrorCode.CHALLENGE_PENDING, self.sent[sender].receiver.player.label)
        if ticks := self._backoffs.ticks_left(sender, receiver, self._context.clock.now):
            raise RefusalError(ErrorCode.CHALLENGE_TOO_SOON, receiver.player.label, whole_seconds(ticks))

    def _check_receiver(self, receiver: Client, settings: Settings) -> None:
        """Refuse a challenge that its receiver cannot take."""
        if CHALLENGES not in receiver.features or not receiver.can_play(settings):
            raise RefusalError(ErrorCode.PLAYER_NEEDS_UPDATE, receiver.player.label)
        if not receiver.takes_challenges:
            raise RefusalError(ErrorCode.NO_CHALLENGES, receiver.player.label)
        if receiver in self.received or not self._registry.is_free(receiver):
            raise RefusalError(ErrorCode.PLAYER_BUSY, receiver.player.label)

    def _answer(self, client: Client, answer: AnswerChallenge) -> None:
        """Accept or decline the challenge that a player has received, or cancel the challenge they sent."""
        received, sent = self.received.get(client), self.sent.get(client)
        if received is not None and received.number == answer.number:
            if answer.accepts:
                self._accept(received)
            else:
                self._reject(received, ErrorCode.CHALLENGE_DECLINED)
        elif answer.accepts:
            raise RefusalError(ErrorCode.CHALLENGE_GONE)
        elif sent is not None and sent.number == answer.number:
            self._reject(sent, None)

    def _accept(self, challenge: OpenChallenge) -> None:
        """Start the match, if both players are still free. That ends their other challenges."""
        if not (self._is_free(challenge.sender) and self._is_free(challenge.receiver)):
            raise RefusalError(ErrorCode.CHALLENGE_GONE)
        self._matchmaker.pair((challenge.sender, challenge.receiver), challenge.settings)
        self._backoffs.clear(challenge.sender, challenge.receiver)
        self._close(challenge, None)
        if (mutual := self.sent.get(challenge.receiver)) and mutual.receiver is challenge.sender:
            self._close(mutual, None)

    def update(self) -> None:
        """End each challenge that is too old, or that has a player who is no longer free."""
        for challenge in list(self.sent.values()):
            if not self._is_free(challenge.sender):
                self._reject(challenge, None)
            elif not challenge.receiver.takes_challenges:
                self._reject(challenge, ErrorCode.NO_CHALLENGES)
            elif not self._is_free(challenge.receiver):
                self._close(challenge, ErrorCode.PLAYER_BUSY)
            elif self._context.clock.now >= challenge.expires_at:
                self._reject(challenge, ErrorCode.CHALLENGE_EXPIRED)

    def _is_free(self, client: Client) -> bool:
        """Tell whether a player is still on this connection, and free."""
        return self._clients.by_key.get(client.key) is client and self._registry.is_free(client)

    def _reject(self, challenge: OpenChallenge, why: ErrorCode | None) -> None:
        """End a challenge that bothered its receiver for nothing, and make its sender wait."""
        self._backoffs.add(challenge.sender, challenge.receiver, self._context.clock.now)
        self._close(challenge, why)

    def _close(self, challenge: OpenChallenge, why: ErrorCode | None) -> None:
        """End a challenge. If a reason is given, tell the sender."""
        del self.sent[challenge.sender], self.received[challenge.receiver]
        self._send_offers(challenge)
        if why is not None:
            challenge.sender.refuse(problem(why, challenge.receiver.player.label))

    def _send_offers(self, changed: OpenChallenge) -> None:
        """Send both players of a challenge their open challenges, if they are still connected."""
        for client in (changed.sender, changed.receiver):
            if client.connection in self._clients.by_connection:
                received, sent = self.received.get(client), self.sent.get(client)
                client.send(MatchOffers(self._offer(received, client), self._offer(sent, client)))

    def _offer(self, challenge: OpenChallenge | None, viewer: Client) -> MatchOffer | None:
        """Describe a challenge to one of its players."""
        if challenge is None:
            return None
        other = challenge.sender if viewer is challenge.receiver else challenge.receiver
        settings = challenge.settings
        is_rated = (
            self._context.has_store and has_rated_settings(settings) and not challenge.sender.player.is_bot
        )
        rating = rating_in(settings.mode, other.ratings)
        return MatchOffer(challenge.number, other.player, rating, settings, is_rated)
