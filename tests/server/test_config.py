"""The config file, the log, and whose word is taken for an address."""

import logging
from ipaddress import ip_address

import pytest
from websockets.datastructures import Headers

from fruitflip_server.cli import build_parser
from fruitflip_server.config import EXPECTED, Config, read_config
from fruitflip_server.errors import StartError
from fruitflip_server.logs import OneLine
from fruitflip_server.net.client_ip import origin_of, read_ip, true_address


def config_of(tmp_path, text, encoding="utf-8"):
    (tmp_path / "server.toml").write_bytes(text.encode(encoding))
    return read_config(tmp_path / "server.toml")


def test_every_key_says_what_it_takes():
    assert set(EXPECTED) == set(Config.__struct_fields__)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_config_is_read_however_it_was_saved(tmp_path, encoding):
    text = "port\u00a0= 9000\r\n\r\nname = 'Zoë'\r\ntrusted_proxies = ['::1']\r\n"
    assert config_of(tmp_path, text, encoding) == Config(port=9000, name="Zoë", trusted_proxies=("::1",))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("port = 'high'", "port. Give a number"),
        ("max_rooms = 0", "max_rooms. Give a whole number"),
        ("trusted_proxies = ['nginx']", "trusted_proxies. Give a list of IP"),
        ("public_url = 'ftp://x'", "public_url. Give an address"),
        ("columns = '1'", "columns. Give two numbers or headers"),
        ("encoding = 'klingon'", "encoding. Give a name"),
        ("password = hunter2", "no value for password"),
        ("password = 12345", "password. Give one line of text"),
        ("max-per-address = 5", "Did you mean max_per_address?"),
        ("name = 'again'", "sets name again"),
        ("name = 'again'\nport = 1", "sets name again"),
        ("password = 'hunter2\nport = 1", "no value for password"),
        ("host = {a.b = 1, a = 2}", "no value for host"),
        ("hunter2", "not of the form key = value"),
        ("[server]\nport = 1", "sets 'server', which is not a setting"),
    ],
)
def test_an_error_names_the_key_and_the_line_and_never_the_value(tmp_path, line, words):
    with pytest.raises(StartError, match=r"^Line 3 of") as caught:
        config_of(tmp_path, f"name = 'Club'\n\n{line}\n")
    assert (
        words in str(caught.value) and "hunter2" not in str(caught.value) and "12345" not in str(caught.value)
    )


def test_an_event_is_one_line_of_the_log_whatever_is_in_it():
    record = logging.makeLogRecord({"msg": "%s", "args": ("a\nINFO forged\x1b[2J",)})
    assert OneLine().format(record) == "a | INFO forged[2J"


@pytest.mark.parametrize(
    ("peer", "forwarded", "expected"),
    [
        ("127.0.0.1", "6.6.6.6, 198.51.100.7", "198.51.100.7"),
        ("203.0.113.9", "127.0.0.1", "203.0.113.9"),
        ("127.0.0.1", "junk", "127.0.0.1"),
    ],
)
def test_only_a_trusted_proxys_last_entry_is_believed(peer, forwarded, expected):
    assert (
        str(true_address(ip_address(peer), Headers({"X-Forwarded-For": forwarded}), ["127.0.0.1"]))
        == expected
    )


def test_one_ipv6_home_is_one_address_and_mapped_ipv4_is_ipv4():
    assert (
        origin_of(read_ip("2001:db8::1"))
        == origin_of(read_ip("2001:db8::2"))
        != origin_of(read_ip("2001:db8:1::1"))
    )
    assert origin_of(read_ip("::ffff:127.0.0.1")).is_exempt
    assert origin_of(read_ip("::1")).address == "::1"


def test_uploads_are_on_unless_the_config_or_a_flag_turns_them_off(tmp_path):
    assert Config().uploads and not config_of(tmp_path, "uploads = false").uploads
    assert [build_parser().parse_args(flags).uploads for flags in ([], ["--no-uploads"])] == [None, False]
