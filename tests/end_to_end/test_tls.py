"""TLS: the server's own, and that of a real nginx in front of it, set up as docs/networks.md says."""

import json
import os
import re
import shutil
import socket
import ssl
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import pytest

from tests.end_to_end.hosting import get, port_of, stop
from tests.end_to_end.processes import SERVER, fruitflip, running, serving, wait_for

MANUAL = Path(__file__).parents[2] / "docs" / "networks.md"
NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
NGINX_CONFIG = """
daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
http {{
    access_log off;
    client_body_temp_path spool; proxy_temp_path spool; fastcgi_temp_path spool;
    uwsgi_temp_path spool; scgi_temp_path spool;
    server {{
        listen 127.0.0.1:{port} ssl; ssl_certificate {certificate}; ssl_certificate_key {key};
        {location}
    }}
}}
"""


@pytest.fixture
def certify(needs, tmp_path):
    """Give a function that makes a self-signed certificate and its key."""
    needs(shutil.which("openssl"), "the system package openssl")
    config = tmp_path / "openssl.cnf"  # On Windows it may come without one.
    config.write_text("[req]\ndistinguished_name = subject\n[subject]\n")

    def make(stem="own", names="IP:127.0.0.1,DNS:localhost"):
        certificate, key = tmp_path / f"{stem}.crt", tmp_path / f"{stem}.key"
        command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2"
        subject = ["-subj", f"/CN={stem}", "-addext", f"subjectAltName={names}"]
        files = ["-config", config, "-out", certificate, "-keyout", key]
        subprocess.run([*command.split(), *subject, *files], check=True, capture_output=True)
        return certificate, key

    return make


def serving_tls(certificate, key):
    return serving("--database", "none", "--tls-cert", certificate, "--tls-key", key)


def bot(url, trusting):
    flags = ["--mode", "fruit", "--seconds", 5, "--solo", "--level", "perfect", "--json"]
    return fruitflip("bot", url, *flags, env=os.environ | {"SSL_CERT_FILE": str(trusting)})


def ending(done):
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["ended"]


def complaint(done):
    assert done.returncode == 1 and not done.stdout and len(done.stderr.splitlines()) == 1, done.stderr
    return done.stderr


@pytest.mark.long
def test_a_bot_plays_over_the_servers_own_tls(certify):
    certificate, key = certify()
    with serving_tls(certificate, key) as server:
        assert server.url.startswith("wss://")
        assert ending(bot(server.url, trusting=certificate)) == "time"


@pytest.mark.long
def test_an_untrusted_certificate_is_explained_to_the_player(certify):
    with serving_tls(*certify()) as server:
        said = complaint(bot(server.url, trusting=certify("other")[0]))
    assert re.search("cannot be trusted: self.signed certificate", said) and "tell the host" in said


def test_a_certificate_for_another_name_is_explained_to_the_player(certify):
    certificate, key = certify(names="DNS:game.example.org")
    with serving_tls(certificate, key) as server:
        said = complaint(bot(server.url, trusting=certificate))
    assert "cannot be trusted" in said and "not valid for '127.0.0.1'" in said


@pytest.mark.parametrize(
    ("key", "words"),
    [
        (None, "Give both --tls-cert and --tls-key"),
        ("absent.key", "absent.key cannot be used: No such file"),
        ("other.key", "not a PEM certificate and its unlocked key"),
    ],
)
@pytest.mark.long
def test_a_bad_or_missing_key_is_explained_to_the_host(certify, tmp_path, key, words):
    certify("other")
    flags = ["--tls-cert", certify()[0], *(["--tls-key", tmp_path / key] if key else [])]
    assert words in complaint(fruitflip("--host", "127.0.0.1", "--port", 0, *flags, command=SERVER))


def from_manual(language, containing):
    blocks = re.findall(rf"```{language}\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    (block,) = (one for one in blocks if containing in one)
    return block


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def proxying(folder, port, server, certificate, key):
    location = from_manual("nginx", "127.0.0.1:8765").replace(":8765", f":{port_of(server)}")
    config = folder / "nginx.conf"
    config.write_text(NGINX_CONFIG.format(port=port, certificate=certificate, key=key, location=location))
    with running(NGINX, "-p", folder, "-c", config) as nginx:
        # It writes this file once it is listening.
        wait_for(lambda: (folder / "nginx.pid").exists() or nginx.poll() is not None, "nginx")
        assert nginx.poll() is None, nginx.stderr.read()
        yield


@pytest.mark.long
def test_the_manuals_nginx_block_serves_the_game_and_its_page_but_not_its_metrics(needs, certify, tmp_path):
    needs(NGINX, "the system package nginx")
    (certificate, key), port, config = certify(), free_port(), tmp_path / "fruitflip.toml"
    public, tls = f"wss://127.0.0.1:{port}/fruitflip", ssl.create_default_context(cafile=certificate)
    config.write_text(from_manual("toml", "trusted_proxies"))
    with (
        serving("--config", config, "--public-url", public, "--database", "none") as server,
        proxying(tmp_path, port, server, certificate, key),
    ):
        assert ending(bot(public, trusting=certificate)) == "time"
        alias = public.replace("127.0.0.1", "localhost")
        assert "not known by that address" in complaint(bot(alias, trusting=certificate))
        for path in ("/fruitflip", "/fruitflip/"):
            status, page = get(port, path, tls=tls)
            assert (
                status == 200
                and f"https://127.0.0.1:{port}/fruitflip/" in page
                and '"/fruitflip/static/' in page
            )
        assert get(port, "/fruitflip/healthz", tls=tls) == (200, "ok\n")
        assert get(port, "/fruitflip/metrics", tls=tls)[0] == 403
        assert get(port_of(server), "/metrics")[0] == 200
        stop(server)


def test_sockets_that_never_start_tls_count_against_the_limit_until_they_close(certify, tmp_path):
    certificate, key = certify()
    (tmp_path / "server.toml").write_text("max_players = 1\nweb = false")
    flags = (
        "--config",
        tmp_path / "server.toml",
        "--database",
        "none",
        "--tls-cert",
        certificate,
        "--tls-key",
        key,
    )
    with serving(*flags) as server:
        with ExitStack() as stack:
            *_, extra = (
                stack.enter_context(socket.create_connection(("127.0.0.1", port_of(server)), 2))
                for _ in range(3)
            )
            assert extra.recv(1) == b""

        def is_healthy():
            with suppress(OSError):
                return (
                    get(port_of(server), "/healthz", tls=ssl.create_default_context(cafile=certificate))[0]
                    == 200
                )

        wait_for(is_healthy, "the closed sockets to be counted out")
        stop(server)
