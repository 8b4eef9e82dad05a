"""How a server that is a child of the game reports to it: lines on standard output, and its exit status."""

from enum import StrEnum

LISTENING = "listening on "  # Then the URL. Every server's first line.
REACHABLE = "reachable "  # A Reach and a URL for each of the computer's addresses, whenever they change.
REACHED = "reached"  # Once, when another computer first connects.
PLAYERS = "players "  # Then how many are connected, whenever that changes.
DECK = "deck "  # Then the stamp of the followed deck's file, whenever new matches begin to use it.
SAVING = "saving "  # Then True or False: whether its store is taking results, whenever that changes.
FAILED = "failed "  # Then the sentence that says why it could not start.
FAREWELL = "farewell\n"  # Written to it before a stop that is meant, so that its players do not wait for it.
PASSWORD_VARIABLE = "FRUITFLIP_PASSWORD"  # Unlike a flag, it is not shown to the computer's other users.
DATABASE_IN_USE_EXIT = 4
NO_DATABASE = "none"
UNNAMED_TITLE = "Fruitflip"  # What it is called wherever its host is not to be named.


class Reach(StrEnum):
    """Who can reach an address, the likeliest to be a friend first."""

    HOME = "home"  # Computers on the same network.
    VPN = "vpn"  # Those on the same VPN.
    OTHER = "other"  # Perhaps anyone.
    LOOPBACK = "loopback"  # Only this computer.
