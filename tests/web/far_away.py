"""A browser plays a window in another home, over TLS through `ssh -R` and Caddy, as the manual sets them up.

This is not part of the usual run. It needs root, iptables, openssh-server and caddy:

    scripts/test tests/web/far_away.py

Each computer is a network namespace. Caddy uses its own authority, which nothing is told to trust.
"""

import os
import re
import shlex
import shutil
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from fruitflip_shared.game.pauses import ABSENCE_TICKS, HALT_GRACE_TICKS
from fruitflip_shared.game.ticks import TICKS_PER_SECOND
from tests.end_to_end.cloudflared import is_running
from tests.end_to_end.conftest import lan  # noqa: F401
from tests.end_to_end.processes import running, wait_for
from tests.web.browser import CHROMIUM, PHONE, Tab

MANUAL = (Path(__file__).parents[2] / "docs" / "far-away.md").read_text(encoding="utf-8")
NAME, RELAY, HOME, FRIEND = "game.example.org", "192.168.77.1", "192.168.77.2", "192.168.77.3"
CADDY_OPTIONS = "{\n\tadmin off\n\tlocal_certs\n\tskip_install_trust\n}\n"
LONGER_THAN_A_FORFEIT = (ABSENCE_TICKS + HALT_GRACE_TICKS) / TICKS_PER_SECOND + 10
TOOLS = {"sshd": "openssh-server", "ssh": "openssh-client", "caddy": "caddy", "iptables": "iptables"}


def from_manual(kind):
    return re.search(f"```{kind}\n(.*?)```", MANUAL, re.S)[1]


def run(*words):
    return subprocess.run(
        list(map(str, words)), capture_output=True, text=True, check=True, timeout=20
    ).stdout


def write_script(path, *words):
    path.write_text(f'#!/bin/sh\nexec {shlex.join(map(str, words))} "$@"\n')
    path.chmod(0o700)
    return path


def start_relay(stack, relay, folder):
    """Run sshd and Caddy, and write an `ssh` that knows the relay's address, its key and ours."""
    for key in ("host", "user"):
        run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / key)
    (folder / "sshd_config").write_text(
        f"HostKey {folder}/host\nAuthorizedKeysFile {folder}/user.pub\nStrictModes no\nPidFile none\n"
        f"PasswordAuthentication no\n{from_manual('sshd_config')}"
    )
    (folder / "known").write_text(f"{RELAY} {(folder / 'host.pub').read_text()}")
    (folder / "ssh_config").write_text(
        f"HostName {RELAY}\nIdentityFile {folder}/user\nUserKnownHostsFile {folder}/known\n"
    )
    write_script(folder / "ssh", shutil.which("ssh"), "-F", folder / "ssh_config")
    (folder / "Caddyfile").write_text(CADDY_OPTIONS + from_manual("caddyfile"))
    Path("/run/sshd").mkdir(exist_ok=True)
    log = stack.enter_context((folder / "relay.txt").open("w"))
    own_files = (f"{name}={folder}" for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"))
    for command in (
        (shutil.which("sshd"), "-D", "-e", "-f", folder / "sshd_config"),
        (*own_files, "caddy", "run", "--config", folder / "Caddyfile"),
    ):
        stack.enter_context(running(*relay, *command, stdout=log, stderr=log))
    wait_for(lambda: "certificate obtained" in (folder / "relay.txt").read_text(), "Caddy's certificate")


def ssh_processes(computer):
    """List the ssh clients in a computer's namespace."""
    pids = run("ip", "netns", "pids", computer[3]).split()
    names = (subprocess.run(["cat", f"/proc/{pid}/comm"], capture_output=True, check=False) for pid in pids)
    return [int(pid) for pid, name in zip(pids, names, strict=True) if name.stdout == b"ssh\n"]


def both_score(window, tab):
    window.reaches("PLAYING")
    tab.plays()
    before = tab.score
    tab.hit_fruit(until=lambda: tab.score > before)
    window.click_melon()


def test_a_match_through_ssh_outlasts_the_tunnel(lan, desktop, needs, tmp_path):  # noqa: F811
    for tool, package in TOOLS.items():
        needs(shutil.which(tool), f"the system package {package}")
    needs(CHROMIUM, "the system package chromium")
    relay, home, friend = ((*lan.computer(tmp_path), "FRUITFLIP_DISCOVERY=off") for _ in range(3))
    for rule in ("-i lo -j ACCEPT", "-p tcp --syn -j REJECT"):
        run(*home, "iptables", "-A", "INPUT", *rule.split())
    with ExitStack() as stack:
        start_relay(stack, relay, tmp_path)
        path = {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"}
        recipe = shlex.split(from_manual("sh"))[1:]
        window = desktop.open(*recipe, "--name", "Ann", "--seconds", 120, prefix=home, environment=path)
        link = window.process.stdout.readline().removeprefix("invite: ").strip()
        assert link.startswith(f"https://{NAME}/#")

        flags = (f"--host-resolver-rules=MAP {NAME} {RELAY}", "--no-proxy-server", "--disable-gpu")
        program = write_script(tmp_path / "chromium", *friend, CHROMIUM)
        browser = stack.enter_context(sync_playwright()).chromium.launch(executable_path=program, args=flags)
        context = browser.new_context(**PHONE, ignore_https_errors=True)
        with pytest.raises(Exception, match="ERR_CONNECTION_REFUSED"):
            context.new_page().goto(f"http://{HOME}:8765/")
        tab = Tab(context)
        assert [tab.page.goto(f"https://{NAME}/{page}").status for page in ("metrics", "host")] == [403, 404]
        tab.open(f"https://{NAME}/").enter("Bo").sees("only for people with an invite")
        context.set_extra_http_headers(dict.fromkeys(("X-Forwarded-For", "CF-Connecting-IP"), "127.0.0.1"))
        tab.open("about:blank").open(link).enter("Bo").ready()
        window.press("Ready")
        both_score(window, tab)
        assert f"came in from {FRIEND}" in next(tmp_path.rglob("server.log")).read_text()

        [first] = ssh_processes(home)
        os.kill(first, 9)
        window.sees("stopped working")
        window.sees("works again")
        both_score(window, tab)

        run(*home, "iptables", "-I", "OUTPUT", "-d", RELAY, "-j", "DROP")
        back_at = time.monotonic() + LONGER_THAN_A_FORFEIT
        window.sees("stopped working")
        window.wait(
            lambda: time.monotonic() > back_at, "the outage to end", seconds=2 * LONGER_THAN_A_FORFEIT
        )
        assert window.state["phase"] == "WAITING"
        run(*home, "iptables", "-D", "OUTPUT", "1")
        window.wait(lambda: window.state["phase"] == "PLAYING", "play to go on", seconds=60)
        both_score(window, tab)
        assert not tab.errors

        [last] = ssh_processes(home)
        window.process.kill()
        wait_for(lambda: not is_running(last), "the tunnel to end with the window")
        wait_for(lambda: not run("ip", "netns", "pids", home[3]), "every process at home to end")
