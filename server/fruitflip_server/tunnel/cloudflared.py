"""What cloudflared's log says about a quick tunnel. This follows its source; its service was not tried."""

import re

VISITOR_HEADER = "CF-Connecting-IP"  # Cloudflare's docs say to read the visitor's address here.
SETTINGS_PREFIX = "TUNNEL_"  # Variables with this prefix stand for its flags.
# Links to its terms and its docs come first, and an error may name the service's own api.trycloudflare.com.
ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com(?![\w.-])")
CONNECTED = "Registered tunnel connection"
DISCONNECTED = ("Retrying connection in", "Unregistered tunnel connection")


def address_in(line: str) -> str:
    """Give the tunnel's address if a line has it, or else a blank."""
    return found[0] if (found := ADDRESS.search(line)) else ""


def connection_in(line: str) -> bool | None:
    """Tell whether a line says that the connection to Cloudflare is up or down. Most lines say neither."""
    if any(words in line for words in DISCONNECTED):
        return False
    return True if CONNECTED in line else None
