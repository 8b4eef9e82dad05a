"""Parties of one round, led from a tab or from a session with no window."""

from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import Join, StartRound


def host_party(others, server):
    """Open the party CLASS, and give its host's session."""
    request = Join(MatchOptions("fruit"), "CLASS", rounds=1, sits_out=True)
    return others.arrive(server.url, "Teacher", request)


def start_party(tab):
    """Open a party from a tab's lobby."""
    for label in ("Start a party", "1 round", "Got it"):
        tab.press(label)
    tab.sees("Standings")


def play_last_round(others, server, host, tab):
    """Have a tab win a party, against a rival who leaves. With no host, the tab starts the round itself."""
    tab.sees("Standings")
    rival = others.arrive(server.url, "Rival", Join(code=tab.code))
    if host:
        host.say(StartRound(1), 0)
    else:
        tab.press("Start round 1")
    others.until(lambda: rival.state.match, "the round")
    rival.leave(0)
    tab.press("Standings")
    tab.sees("wins the party!")


def points(host):
    """Give the points in the host's standings, by name."""
    return {row.player.name: row.points for row in host.state.party.rows}
