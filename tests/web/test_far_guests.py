"""The page behind a tunnel or a proxy: a guest who has no lobby, the host's link, and a dropped Upgrade."""

import os
import shutil
import socket

import pytest

from fruitflip_client.hosting.child_server import ChildServer
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import Join
from fruitflip_shared.system.tunnels import TunnelPlan, TunnelState
from tests.end_to_end.conftest import cloudflared  # noqa: F401
from tests.end_to_end.hosting import get, port_of
from tests.end_to_end.processes import running, serving, wait_for
from tests.web.browser import LAPTOP, OWN_NAME, Tab, link_to

pytestmark = pytest.mark.long


@pytest.mark.own_text("NOPE")
def test_a_far_guest_is_given_a_sentence_in_place_of_the_lobby(cloudflared, new_tab, others):  # noqa: F811
    child = ChildServer(host="127.0.0.1", port=0, database="none")
    try:
        others.arrive(child.locate().url, "Ann", Join(MatchOptions("fruit", 2), "ROOM"))
        child.set_tunnel(TunnelPlan())
        wait_for(lambda: child.tunnel.state is TunnelState.OPEN, "the tunnel")
        page = f"http://{OWN_NAME}:{cloudflared.port}/"
        new_tab().open(f"{page}#NOPE").enter("Cy").sees("no room NOPE")
        tab = new_tab().open(f"{page}#ROOM").enter("Bo")
        tab.press("Leave")
        tab.sees("only for people with an invite")
        tab.enter("Bo").sees("Ann")
        child.set_tunnel(None)
        tab.sees("The host has closed this link")
    finally:
        child.stop()


def test_a_guest_whose_link_has_died_is_told_to_ask_for_a_new_one(new_tab, others):
    with serving("--database", "none") as server:
        others.arrive(server.url, "Ann", Join(MatchOptions("fruit", 2), "ROOM"))
        tab = new_tab()
        tab.page.clock.install()
        tab.open(link_to(server, "ROOM")).enter("Bo").sees("Ann")
        server.kill()
        tab.sees("Connecting…")
        assert "new link" not in tab.text
        tab.page.clock.fast_forward(15000)
        tab.sees("ask your host for a new link")
        tab.passes_axe()


@pytest.mark.own_text("oklahoma-solo-younger-run", "trycloudflare.com")
def test_the_hosts_page_follows_the_tunnels_link(cloudflared, new_tab):  # noqa: F811
    with serving("--database", "none", "--internet") as server:
        server.stdout.readline()
        tab = new_tab(LAPTOP).open(f"{link_to(server)}host")
        tab.press("Create party")
        tab.sees(f"https://{cloudflared.host}/")
        first = tab.page.locator("img.qr").first.get_attribute("src")
        assert get(port_of(server), f"/{first}") != get(port_of(server), f"/{first.partition('?')[0]}")
        cloudflared.kill()
        server.stdout.readline()
        tab.sees(f"https://{cloudflared.host}/")
        assert tab.page.locator("img.qr").first.get_attribute("src") != first


def test_the_page_names_a_proxy_that_drops_the_upgrade_header(browser, needs, tmp_path):
    needs(shutil.which("caddy"), "the system package caddy")
    with serving("--database", "none") as server, socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
        free.close()
        proxy = f"bind 127.0.0.1\nreverse_proxy 127.0.0.1:{port_of(server)} {{\nheader_up -Upgrade\n}}"
        (tmp_path / "Caddyfile").write_text(f"{{\nadmin off\n}}\nhttp://:{port} {{\n{proxy}\n}}\n")
        own_files = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path))
        with running("caddy", "run", cwd=tmp_path, env=os.environ | own_files) as caddy:
            assert any("serving initial configuration" in line for line in caddy.stderr)
            with browser().new_context() as context:
                tab = Tab(context).open(f"http://{OWN_NAME}:{port}/").enter("Bo")
                tab.sees("A proxy in front of this server drops the Upgrade header")
        assert "the proxy at 127.0.0.1 drops the Upgrade header" in server.log.read_text()
