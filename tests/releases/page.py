"""Record what the browser page stores, after two players and a host have used one device."""

import json

from tests.end_to_end.processes import serving
from tests.web import hosts
from tests.web.browser import PHONE, Tab, chromium, link_to

PAGE = "page.json"


def play_alone(tab):
    """Clear a small board of Memory, which sets a best score and the last game."""
    tab.choose("Memory")
    tab.choose_options("8")
    for label in ("Just me", "Got it"):
        tab.press(label)
    tab.plays()
    tab.clear_board()
    tab.sees("More")


def record_page(folder):
    """Write the page's local storage, by key."""
    with serving("--database", "none") as server, chromium() as browser:
        context = browser.new_context(**PHONE)
        Tab(context).open(link_to(server)).enter("Bo").sees("Pick a game")
        play_alone(Tab(context).open(link_to(server)).enter("Ann"))
        host = hosts.open_host_page(Tab(context), server)
        hosts.type_list(host, hosts.ANIMALS)
        hosts.create_party(host)
        (folder / PAGE).write_text(json.dumps(host.page.evaluate("({ ...localStorage })"), indent=1))
