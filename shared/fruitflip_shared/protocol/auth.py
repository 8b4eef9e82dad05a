"""Authentication by a signed Hello. There are no accounts: a player is their public key."""

import hmac
import unicodedata
from typing import NamedTuple

from nacl.exceptions import BadSignatureError
from nacl.signing import SigningKey, VerifyKey

from fruitflip_shared.protocol.client_messages import GuestHello, Hello
from fruitflip_shared.protocol.features import READY, supported

LABEL = b"fruitflip hello v1\x00"  # Keeps these signatures from meaning anything elsewhere.


class Identity(NamedTuple):
    """Who a client plays as."""

    secret: bytes
    """The 32 bytes that the Ed25519 key is made from."""
    name: str
    """The name that other players see."""
    is_bot: bool = False
    """Whether a program is playing."""
    password: str = ""
    """The server's password, if the server needs a password."""
    says_ready: bool = True
    """Whether a screen lets the player say Ready and answer proposals. A bot is always ready."""

    @property
    def features(self) -> tuple[str, ...]:
        """What this client declares that it can do."""
        has_ready = self.says_ready and not self.is_bot
        return tuple(feature for feature in supported() if feature != READY or has_ready)

    @property
    def key(self) -> bytes:
        """The public key, by which servers know this player."""
        return bytes(SigningKey(self.secret).verify_key)

    def hello(self, nonce: bytes, address: str) -> Hello:
        """Answer the greeting of the server at this address."""
        key = SigningKey(self.secret)
        signature = key.sign(_statement(nonce, address)).signature
        proof = _prove(self.password, bytes(key.verify_key), nonce, address) if self.password else b""
        return Hello(bytes(key.verify_key), signature, address, self.name, self.is_bot, proof, self.features)


def is_genuine(hello: Hello, nonce: bytes) -> bool:
    """Tell whether a hello was signed by its key, for this greeting's nonce."""
    try:
        VerifyKey(hello.key).verify(_statement(nonce, hello.address), hello.signature)
    except BadSignatureError:
        return False
    return True


def knows_password(hello: Hello | GuestHello, nonce: bytes, password: str) -> bool:
    """Tell whether a hello proves knowledge of a password."""
    if isinstance(hello, GuestHello):
        return hmac.compare_digest(_normalised(hello.password), _normalised(password))
    return hmac.compare_digest(hello.proof, _prove(password, hello.key, nonce, hello.address))


def _prove(password: str, key: bytes, nonce: bytes, address: str) -> bytes:
    """Give a proof that is good for one key, one nonce and one address."""
    return hmac.digest(_normalised(password), key + _statement(nonce, address), "sha256")


def _normalised(password: str) -> bytes:
    """Give a password's bytes, however its accents were typed."""
    return unicodedata.normalize("NFC", password).encode(errors="replace")


def _statement(nonce: bytes, address: str) -> bytes:
    """Give the bytes that are signed."""
    return LABEL + nonce + address.encode()
