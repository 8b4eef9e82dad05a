"""How a server that is a child of the game reports to it: lines on standard output, and its exit status."""

from enum import StrEnum

LISTENING = "listening on "  # The URL follows. This is every server's first line.
REACHABLE = "reachable "  # A Reach and a URL for each of the computer's addresses, whenever they change.
REACHED = "reached"  # Once, when another computer first connects.
PLAYERS = "players "  # Then how many are connected, whenever that changes.
SAVING = "saving "  # Then True or False: whether its store is taking results, whenever that changes.
FAILED = "failed "  # Then the sentence that says why it could not start.
TUNNEL = "tunnel "  # Then JSON: from the server a TunnelStatus, and to it a TunnelPlan, or null to close.
FAREWELL = "farewell\n"  # Sent to the server before it is stopped for good, so that players do not wait.
PASSWORD_VARIABLE = "FRUITFLIP_PASSWORD"  # Unlike a flag, it is not shown to the computer's other users.
DATABASE_IN_USE_EXIT = 4
NO_DATABASE = "none"
UNNAMED_TITLE = "Fruitflip"  # A server's title wherever its host must not be named.


class Reach(StrEnum):
    """Who can reach an address. The kinds that friends are most likely to use come first."""

    HOME = "home"  # Computers on the same network.
    VPN = "vpn"  # Computers on the same VPN.
    OTHER = "other"  # Perhaps anyone.
    LOOPBACK = "loopback"  # Only this computer.
