"""How a server that is a child of the game reports to it: lines on standard output, and its exit status."""

from enum import StrEnum

LISTENING = "listening on "  # Then the URL. Every server's first line.
REACHABLE = "reachable "  # Then a Reach and a URL, for each of the computer's addresses.
PLAYERS = "players "  # Then how many are connected, whenever that changes.
DATABASE_IN_USE_EXIT = 4
NO_DATABASE = "none"


class Reach(StrEnum):
    """Who can dial an address, the likeliest to be a friend first."""

    HOME = "home"
    VPN = "vpn"
    OTHER = "other"
    LOOPBACK = "loopback"
