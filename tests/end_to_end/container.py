"""What compose.yaml sets up, made with no Docker: the game, Caddy and two visitors, in network namespaces.

None of them has a route to anywhere else, and Caddy signs its own certificate.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil

from tests.end_to_end.lan import ip
from tests.end_to_end.processes import fruitflip, running, wait_for

ROOT = Path(__file__).parents[2]
DOCKERFILE = (ROOT / "Dockerfile").read_text(encoding="utf-8").replace("\\\n", "")
COMPOSE = (ROOT / "compose.yaml").read_text(encoding="utf-8")
CADDYFILE = (ROOT / "Caddyfile").read_text(encoding="utf-8")
GAME_SERVICE = re.search(r"^  game:\n(.*?)^  caddy:", COMPOSE, re.DOTALL | re.MULTILINE)[1]

DOMAIN = "game.example.org"
FLAGS = [re.sub(r"\$\{DOMAIN.*\}", DOMAIN, flag) for flag in re.findall(r"- (--.*)", GAME_SERVICE)]
ENTRYPOINT = json.loads(re.search(r"^ENTRYPOINT (.*)", DOCKERFILE, re.MULTILINE)[1])
HEALTH_CHECK = json.loads(re.search(r"^HEALTHCHECK .* CMD (.*)", DOCKERFILE, re.MULTILINE)[1])
GRACE_SECONDS = int(re.search(r"stop_grace_period: (\d+)s", GAME_SERVICE)[1])

# Each computer has a cable to Caddy: its own address, and Caddy's.
CABLES = {
    "game": ("172.18.0.3", "172.18.0.2"),
    "ann": ("203.0.113.7", "203.0.113.1"),
    "bo": ("198.51.100.9", "198.51.100.1"),
}
NO_PUBLIC_CERTIFICATE = "{\n\tlocal_certs\n\tskip_install_trust\n"
WITH_HOSTS = ("sh", "-c", 'mount --bind "$0" /etc/hosts && exec "$@"')
AS_PROCESS_1 = ("unshare", "--pid", "--fork", "--kill-child", "--mount-proc")


class Stack(ExitStack):
    """The computers, with Caddy running. `new_container` gives the words that run a command of the game's."""

    def __init__(self, folder, new_container):
        super().__init__()
        self.folder = folder
        self._new_container = new_container
        self._container = ()
        self._authority = folder / "caddy/pki/authorities/local/root.crt"

    def start(self):
        for computer in ("caddy", *CABLES):
            ip("netns", "add", self._namespace(computer))
            self.callback(ip, "netns", "delete", self._namespace(computer))
            ip("-n", self._namespace(computer), "link", "set", "lo", "up")
        for computer, addresses in CABLES.items():
            self._plug_in(computer, *addresses)
        self._start_caddy()

    @staticmethod
    def _namespace(computer):
        return f"fruitflip-{os.getpid()}-compose-{computer}"

    def _plug_in(self, computer, own_address, caddys_address):
        own, caddy = self._namespace(computer), self._namespace("caddy")
        ip("-n", caddy, "link", "add", f"to-{computer}", "type", "veth", "peer", "name", "eth0", "netns", own)
        for namespace, device, address in (
            (own, "eth0", own_address),
            (caddy, f"to-{computer}", caddys_address),
        ):
            ip("-n", namespace, "address", "add", f"{address}/24", "dev", device)
            ip("-n", namespace, "link", "set", device, "up")
        (self.folder / f"{computer}.hosts").write_text(f"127.0.0.1 localhost\n{caddys_address} {DOMAIN}\n")

    def _start_caddy(self):
        (self.folder / "caddy.hosts").write_text(f"127.0.0.1 localhost\n{CABLES['game'][0]} game\n")
        config, output = self.folder / "Caddyfile", self.folder / "caddy.txt"
        config.write_text(CADDYFILE.replace("{\n", NO_PUBLIC_CERTIFICATE, 1))
        folders = (f"{name}={self.folder}" for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"))
        command = (*folders, f"DOMAIN={DOMAIN}", shutil.which("caddy"), "run", "--config", config)
        self.enter_context(running(*self.on("caddy"), *command, stderr=self.enter_context(output.open("w"))))
        wait_for(lambda: "certificate obtained" in output.read_text(), output.read_text)

    def on(self, computer):
        """Give the words that run a command on a computer, which trusts Caddy's certificate."""
        enter = ("ip", "netns", "exec", self._namespace(computer))
        settings = (f"SSL_CERT_FILE={self._authority}", f"CURL_CA_BUNDLE={self._authority}", "no_proxy=*")
        return *enter, *WITH_HOSTS, str(self.folder / f"{computer}.hosts"), "env", *settings

    def program_on(self, computer, program):
        """Give a file that runs a program on a computer."""
        script = self.folder / f"{computer}.sh"
        script.write_text(f'#!/bin/sh\nexec {shlex.join([*self.on(computer), program])} "$@"\n')
        script.chmod(0o700)
        return script

    def fetch(self, url, *flags):
        """Give the status and the text that Ann gets."""
        done = fruitflip("-sS", "-w", "\n%{http_code}", *flags, url, command=(*self.on("ann"), "curl"))
        assert done.returncode == 0, done.stderr
        text, _, status = done.stdout.rpartition("\n")
        return int(status), text

    def execute(self, *command, **options):
        """Run a command in the game's newest container."""
        return fruitflip(*command, command=self._container, **options)

    def admin(self, *words):
        done = self.execute(*ENTRYPOINT, "admin", *words)
        assert done.returncode == 0, done.stderr
        return [line.split("\t") for line in done.stdout.splitlines()]

    @property
    def is_healthy(self):
        return self.execute(*HEALTH_CHECK).returncode == 0

    @contextmanager
    def game(self):
        """Run the game in a new container, and then stop it as Compose does."""
        self._container = (*self.on("game"), *AS_PROCESS_1, *self._new_container())
        log = self.folder / "game.log"
        command = (*self._container, *ENTRYPOINT, *FLAGS)
        with log.open("a") as file, subprocess.Popen(command, stdout=file, stderr=file) as outer:
            try:
                wait_for(lambda: self.is_healthy, log.read_text)
                (server,) = psutil.Process(outer.pid).children()
                yield server
                server.terminate()
                assert outer.wait(GRACE_SECONDS) == 0, log.read_text()
            finally:
                outer.kill()
