"""Loading the certificate for TLS."""

import ssl

from fruitflip_server.config import Config
from fruitflip_server.errors import StartError


def tls_context(config: Config) -> ssl.SSLContext | None:
    """Load the certificate, if the config names a certificate."""
    if config.tls_cert is None and config.tls_key is None:
        return None
    if config.tls_cert is None or config.tls_key is None:
        raise StartError("TLS needs a certificate and its key. Give both --tls-cert and --tls-key.")
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(config.tls_cert, config.tls_key, password="")
    except OSError as error:
        why = (
            "they are not a PEM certificate and its unlocked key"
            if isinstance(error, ssl.SSLError)
            else error.strerror
        )
        raise StartError(
            f"{config.tls_cert} and {config.tls_key} cannot be used: {why}. Check both files."
        ) from None
    return context
