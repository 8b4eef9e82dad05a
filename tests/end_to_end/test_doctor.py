"""`fruitflip doctor`, against real servers on loopback."""

import json
import socket
import urllib.request

import pytest

from fruitflip_client.doctor import computer
from fruitflip_client.doctor.server import check_server
from fruitflip_shared.protocol.address import read_address
from tests.end_to_end.processes import fruitflip, serving
from tests.end_to_end.test_tls import certify  # noqa: F401


def steps(address, password=""):
    """Give each step with its status, and the last one's words."""
    findings = list(check_server(read_address(address), password))
    return " ".join(f"{one.check}:{one.status}" for one in findings), findings[-1].detail


@pytest.fixture
def silent_port():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield reserved.getsockname()[1]


@pytest.mark.long
def test_the_report_goes_from_the_name_to_the_hello_and_holds_no_secret(desktop, home):
    with serving("--password", "quince", "--name", "Den", "--database", "none") as server:
        port, person = (
            read_address(server.url).port,
            {"HOME": str(home.parent), "USERPROFILE": str(home.parent)},
        )
        flags = (f"{server.url}#K7XQ2M", "--password", "quince", "--port", port, "--json")
        done = fruitflip("doctor", *flags, env=desktop.environment | person)
        assert steps(server.url) == (
            "address:ok name:ok connect:ok websocket:ok hello:note",
            "The server asks for a password. Give it with --password, to try this step.",
        )
        assert steps(server.url, "pear")[0].endswith("websocket:ok hello:failed")
    found = {line["check"]: line for line in map(json.loads, done.stdout.splitlines())}
    assert done.returncode == 0 and "Traceback" not in done.stderr
    for check in ("name", "connect", "websocket", "hello", "data", "settings", "logs", "solo", "graphics"):
        assert found[check]["status"] == "ok"
    assert "Den" in found["hello"]["detail"] and "OpenGL" in found["graphics"]["detail"]
    assert found["port"]["detail"] == f"A Fruitflip server is listening on port {port}."
    assert found["data"]["detail"] == "~/home" and "sound" in found
    for secret in ("quince", "K7XQ2M", str(home.parent)):
        assert secret not in done.stdout + done.stderr


def test_a_failed_check_fails_the_command_and_the_others_still_run(home, silent_port, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    home.mkdir()
    (home / "settings.toml").write_text("volume = loud")
    done = fruitflip("doctor", "--port", silent_port)
    assert done.returncode == 1 and "FAILED  settings   Line 1 of" in done.stdout
    assert "ok      solo" in done.stdout and " graphics " in done.stdout


def test_the_steps_stop_at_a_name_that_is_unknown(monkeypatch):
    def resolve(*arguments):
        raise socket.gaierror

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    statuses, words = steps("nowhere")
    assert statuses == "address:ok name:failed" and words.startswith("No computer is called nowhere")


def test_the_steps_stop_at_a_port_with_no_server(silent_port):
    statuses, words = steps(f"127.0.0.1:{silent_port}")
    assert statuses == "address:ok name:ok connect:note connect:failed" and "No server is running" in words


def test_with_a_proxy_the_direct_way_may_fail_and_its_password_is_not_told(silent_port, monkeypatch):
    def resolve(host, port, *rest):
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", ("127.0.0.1", silent_port))]

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    monkeypatch.setattr(urllib.request, "getproxies", lambda: {"https": "http://ann:quince@proxy.example:1"})
    monkeypatch.setattr(urllib.request, "proxy_bypass", lambda host: False)
    findings = list(check_server(read_address(f"game.example:{silent_port}"), ""))
    assert [one.check for one in findings if one.status == "failed"] == ["websocket"]
    assert "proxy did not answer" in findings[-1].detail and "quince" not in str(findings)


def test_a_certificate_is_a_step_of_its_own(certify, monkeypatch):  # noqa: F811
    certificate, key = certify()
    with serving("--tls-cert", certificate, "--tls-key", key, "--database", "none") as server:
        statuses, words = steps(server.url)
        assert statuses.endswith("connect:ok tls:failed") and "cannot be trusted" in words
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert steps(server.url)[0].endswith("tls:ok websocket:ok hello:ok")


def test_a_folder_is_tried_and_left_as_it_was(tmp_path):
    assert computer.check_folder("data", tmp_path / "not" / "yet").status == "ok"
    assert not list(tmp_path.iterdir())
    (tmp_path / "file").touch()
    assert computer.check_folder("data", tmp_path / "file" / "inside").status == "failed"


def test_another_program_on_the_port_is_told_from_a_free_one(silent_port):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        free = probe.getsockname()[1]
    assert "is free" in computer.check_port(free).detail
    assert "cannot be used" in computer.check_port(silent_port).detail
