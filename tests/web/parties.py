"""Parties of one round, led from a tab or from a session with no window."""

from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import Join, StartRound
from tests.web import hosts
from tests.web.browser import LAPTOP


def host_party(others, server):
    """Open the party CLASS, and give its host's session."""
    request = Join(MatchOptions("fruit"), "CLASS", rounds=1, sits_out=True)
    return others.arrive(server.url, "Teacher", request)


def start_party(new_tab, server, query="?mode=fruit&rounds=1"):
    """Open a party from the host's page, and give the host's tab and the party's link."""
    host = hosts.open_host_page(new_tab(LAPTOP), server, query)
    return host, hosts.create_party(host)


def code_in(link):
    return link.partition("#")[2]


def play_last_round(others, server, host, tab):
    """Have a tab win a party, against a rival who leaves."""
    tab.sees("Standings")
    rival = others.arrive(server.url, "Rival", Join(code=tab.code))
    host.say(StartRound(1), 0)
    others.until(lambda: rival.state.match, "the round")
    rival.leave(0)
    tab.press("Standings")
    tab.sees("wins the party!")


def points(host):
    """Give the points in the host's standings, by name."""
    return {row.player.name: row.points for row in host.state.party.rows}
