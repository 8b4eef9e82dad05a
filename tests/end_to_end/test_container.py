"""The Dockerfile, compose.yaml and the Caddyfile agree with the server, and serve a match over TLS."""

import json
import os
import re
import shutil
import sys
import tomllib
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from fruitflip_server.app import SAVE_SECONDS
from fruitflip_server.cli import build_parser
from fruitflip_shared.protocol.address import read_address
from fruitflip_shared.protocol.constants import DEFAULT_PORT
from fruitflip_shared.qr import qr_svg
from fruitflip_shared.system.child_process import PASSWORD_VARIABLE
from fruitflip_shared.system.paths import HOME_VARIABLE
from tests.end_to_end.container import (
    CABLES,
    CADDYFILE,
    COMPOSE,
    DOCKERFILE,
    DOMAIN,
    ENTRYPOINT,
    FLAGS,
    GAME_SERVICE,
    GRACE_SECONDS,
    HEALTH_CHECK,
    ROOT,
    Stack,
)
from tests.end_to_end.processes import CLIENT, PATIENCE_SECONDS, fruitflip, running, wait_for
from tests.web.browser import CHROMIUM, PHONE, Tab

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
SITE = f"https://{DOMAIN}"
WORDS = {"dog": "Hund", "cat": "Katze", "horse": "Pferd", "bird": "Vogel"}


def test_the_server_takes_the_flags_in_the_compose_file():
    options = build_parser().parse_args(FLAGS)
    assert read_address(options.public_url).link == f"{SITE}/"
    assert options.trusted_proxies == ["10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16"]
    assert options.port is None and options.host is None


def test_a_trusted_proxy_that_is_no_address_is_explained(capsys):
    with pytest.raises(SystemExit):
        build_parser().parse_args(["--trusted-proxy", "caddy"])
    assert "Give an IP address or a network" in capsys.readouterr().err


def test_the_files_agree_on_the_port_the_command_and_the_data_folder():
    assert f"reverse_proxy game:{DEFAULT_PORT}\n" in CADDYFILE and f"EXPOSE {DEFAULT_PORT}\n" in DOCKERFILE
    assert f"'127.0.0.1', {DEFAULT_PORT}," in HEALTH_CHECK[-1]
    assert ENTRYPOINT[0] in PROJECT["project"]["scripts"]
    folder = re.search(rf"{HOME_VARIABLE}=(\S+)", DOCKERFILE)[1]
    assert f"VOLUME {folder}\n" in DOCKERFILE and f"[data:{folder}]" in GAME_SERVICE


def test_the_host_need_set_only_the_domain():
    assert (
        set(re.findall(r"\$\{(\w+)(?!\w|:-)", COMPOSE))
        == set(re.findall(r"\{\$(\w+)", CADDYFILE))
        == {"DOMAIN"}
    )
    assert f"{PASSWORD_VARIABLE}: ${{{PASSWORD_VARIABLE}:-}}" in GAME_SERVICE


def test_only_caddy_reaches_the_game_which_is_not_root_and_has_time_to_save():
    assert "ports:" not in GAME_SERVICE and "networks: [inside]" in GAME_SERVICE
    assert "inside: { internal: true }" in COMPOSE
    assert re.search(r"^USER [1-9]", DOCKERFILE, re.MULTILINE)
    assert GRACE_SECONDS > 4 * SAVE_SECONDS


def test_the_build_is_given_the_packages_and_nothing_else():
    first, *rest = re.findall(r"^[^#\n].*", (ROOT / ".dockerignore").read_text(), re.MULTILINE)
    packages = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    needed = {*packages, "pyproject.toml", PROJECT["project"]["readme"], "requirements-dev.txt"}
    assert first == "*" and {line[1:] for line in rest if line.startswith("!")} == needed


def test_the_server_imports_no_library_that_the_image_leaves_out():
    left_out = re.search(r"uninstall --yes ([^&]+)", DOCKERFILE)[1].split()
    modules = "|".join(name.removeprefix("python-").replace("-", "_") for name in left_out)
    imports = re.compile(rf"^ *(import|from) ({modules}|fruitflip_client)\b", re.MULTILINE)
    sources = [path for folder in ("server", "shared", "assets") for path in ROOT.glob(f"{folder}/*/**/*.py")]
    assert sources and [path for path in sources if imports.search(path.read_text(encoding="utf-8"))] == []


def test_the_workflow_tests_the_oldest_python_and_the_one_in_the_image():
    workflow = (ROOT / ".github/workflows/systems.yml").read_text(encoding="utf-8")
    oldest = PROJECT["project"]["requires-python"].removeprefix(">=")
    newest = re.search(r"python:([\d.]+)-slim", DOCKERFILE)[1]
    assert set(re.findall(r"python: (\[.*\])", workflow)) == {json.dumps([oldest, newest])}


@pytest.fixture
def stack_of(needs, tmp_path):
    """Give a function that starts Caddy, for a game whose containers another function makes."""
    for program, package in (("caddy", "caddy"), ("curl", "curl"), ("ip", "iproute2")):
        needs(shutil.which(program), f"the system package {package}")
    needs(CHROMIUM, "the system package chromium")
    needs(os.geteuid() == 0, "root, to make network namespaces")
    with ExitStack() as started:

        def start(new_container):
            stack = started.enter_context(Stack(tmp_path, new_container))
            stack.start()
            return stack

        yield start


def check_the_site(stack):
    status, page = stack.fetch(SITE)
    assert status == 200 and f'"{SITE}/"' in page
    assert stack.fetch(f"{SITE}/qr/ROOM.svg") == (200, qr_svg(f"{SITE}/#ROOM").decode())
    assert stack.fetch(f"http://{DOMAIN}")[0] == 308
    assert stack.fetch(f"{SITE}/metrics") == stack.fetch(
        f"{SITE}/metrics", "-H", "X-Forwarded-For: 127.0.0.1"
    )
    assert stack.fetch(f"{SITE}/metrics")[0] == 403
    # The game would refuse it too, if Caddy passed it on.
    direct = fruitflip("-sS", f"http://game:{DEFAULT_PORT}/metrics", command=(*stack.on("caddy"), "curl"))
    assert direct.stdout.startswith("Metrics are only for")


def sees_a_word_of_the_deck(tab):
    tab.wait(lambda: re.search("|".join([*WORDS, *WORDS.values()]), " ".join(tab.cards)), "a word on a card")


def play_through_a_restart(stack):
    """Ann's bot uploads a deck, and plays Bo's browser. In mid-match the game's container is replaced."""
    (deck := stack.folder / "words.txt").write_text("".join(f"{a} = {b}\n" for a, b in WORDS.items()))
    bot = (*stack.on("ann"), *CLIENT, "bot", SITE, "--name", "Ann", "--level", "easy", "--json")
    room = (
        "--room",
        "ROOM",
        "--mode",
        "medley",
        "--cards",
        8,
        "--seconds",
        20,
        "--deck",
        deck,
        "--share-deck",
    )
    with sync_playwright() as playwright, ExitStack() as visitors:
        browser = playwright.chromium.launch(executable_path=stack.program_on("bo", CHROMIUM))
        # Chromium cannot be given a file of authorities. The bot and curl do check the certificate.
        bo = Tab(browser.new_context(**PHONE, ignore_https_errors=True))
        bo.page.set_extra_http_headers({"X-Forwarded-For": "127.0.0.1"})  # This must not be believed.
        with stack.game():
            check_the_site(stack)
            ann = visitors.enter_context(running(*bot, *room))
            assert "Waiting for an opponent in room ROOM.\n" in ann.stderr
            bo.open(f"{SITE}/#ROOM").enter("Bo")
            bo.sees("Ready")
            addresses = {name: address for name, address, _ in stack.admin("players")}
            assert addresses == {"Ann": CABLES["ann"][0], "Bo": CABLES["bo"][0]}
            bo.ready().plays()
            sees_a_word_of_the_deck(bo)
        assert not stack.is_healthy
        wait_for(lambda: "dial tcp" in (stack.folder / "caddy.txt").read_text(), "a player to try too early")
        with stack.game():
            bo.plays()
            bo.hit_fruit()
            sees_a_word_of_the_deck(bo)
            printed, errors = ann.communicate(timeout=PATIENCE_SECONDS)
            assert ann.returncode == 0 and json.loads(printed)["ended"] == "time", errors
            bo.sees("Ann has left")
    started, ended = re.findall(r"match (\w+) (?:started|ended)", (stack.folder / "game.log").read_text())
    assert started == ended
    assert not bo.errors


@pytest.mark.long
def test_a_match_behind_caddy_resumes_after_the_game_is_stopped(stack_of):
    path = f"PATH={Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    play_through_a_restart(stack_of(lambda: ("env", path)))
