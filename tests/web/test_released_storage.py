"""What the page of each release stored on a device still opens whole."""

import json

import pytest

from tests.releases import RELEASES
from tests.releases.page import PAGE
from tests.web import hosts
from tests.web.browser import link_to


@pytest.mark.parametrize("path", sorted(RELEASES.glob(f"*/{PAGE}")), ids=lambda path: path.parent.name)
def test_its_players_keep_their_secrets_scores_and_last_game_and_its_host_is_opened(server, new_tab, path):
    stored = json.loads(path.read_text())
    tab = new_tab().open(link_to(server))
    tab.page.evaluate("(stored) => { Object.assign(localStorage, stored) }", stored)
    tab.page.reload()
    tab.pick("Ann").press("Play again")
    tab.plays()
    assert len(tab.cards) == 8
    before = json.loads(stored["fruitflip"])["profiles"]
    now = tab.page.evaluate("JSON.parse(localStorage.fruitflip).profiles")
    assert [profile["name"] for profile in now] == ["Ann", "Bo"] and now[0]["bests"]
    for key in ("secret", "bests", "explained", "lastGame"):
        assert [profile[key] for profile in now] == [profile[key] for profile in before]
    host = hosts.open_host_page(new_tab(beside=tab), server)
    assert host.code == json.loads(stored["fruitflip-host"])["secret"]
