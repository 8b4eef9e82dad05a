"""A made-up report, for the tests of storing and downloading one."""

from fruitflip_server.core.report_records import StoredMatch, StoredMember, StoredPair, StoredReport
from fruitflip_shared.game.modes import settings_for
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.names import Player

REPORT_ID = "a" * 32


def report(name="Ann", rounds_played=1):
    otter, heron = Player("Brave Otter", False), Player("Calm Heron", False)
    won = StoredMatch(1, "ab", heron, "won", "time", (400, 200), 2, 0, 0)
    lost = StoredMatch(1, "ab", otter, "lost", "time", (200, 400), 1, 3, 1)
    members = (
        StoredMember(otter, name, 1, 2, (1, 0, 0), (won,), b"first"),
        StoredMember(heron, "Bo", 2, 0, (0, 0, 1), (lost,), b"second"),
    )
    settings, pairs = settings_for(MatchOptions("table")), (StoredPair("=1+1", "2", 2, 1),)
    return StoredReport("CLASS", settings, 3, rounds_played, "Sums", members, pairs)
