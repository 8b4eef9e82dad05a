"""Addresses as people type them."""

import pytest

from fruitflip_shared.protocol.address import read_address, read_invite


@pytest.mark.parametrize(
    ("text", "url", "code"),
    [
        ("host", "ws://host:8765", None),
        ("  Host.Example:9000 \n", "ws://host.example:9000", None),
        ("[::1]:9000", "ws://[::1]:9000", None),
        ("::1", "ws://[::1]:8765", None),
        ("WS://192.168.1.5/", "ws://192.168.1.5:8765", None),
        ("http://host:80/Game", "ws://host:80/Game", None),
        ("HTTPS://host/fruit/#k7xq2", "wss://host:443/fruit/", "K7XQ2"),
        ("wss://host", "wss://host:443", None),
        ("192.168.1.5 : 9000 # ab12", "ws://192.168.1.5:9000", "AB12"),
        ("<host#ABCD>", "ws://host:8765", "ABCD"),
        ("http://host:9000/#ABCD.", "ws://host:9000", "ABCD"),
        ("(http://host:9000/#ABCD)!", "ws://host:9000", "ABCD"),
        ("[::1]:9000#ABCD],", "ws://[::1]:9000", "ABCD"),
        ("«host#ABCD»…", "ws://host:8765", "ABCD"),
        ("http://host:9000/.", "ws://host:9000", None),
        ("host:9000).", "ws://host:9000", None),
        ("bücher.example", "ws://xn--bcher-kva.example:8765", None),
    ],
)
def test_every_form_is_read_and_its_invite_reads_back_the_same(text, url, code):
    address = read_address(text)
    assert (address.url, address.code) == (url, code)
    assert read_address(address.invite) == address
    assert read_address(address.link).link == address.link and address.link.startswith("http")


@pytest.mark.parametrize(
    "text", ["", "#ABCD", "host:port", "host:0", "host:99999", "ftp://host", "a@b", "[::1", "a..b"]
)
def test_anything_else_is_explained(text):
    with pytest.raises(ValueError, match="not an address"):
        read_address(text)


def test_a_bad_code_is_explained_as_one():
    with pytest.raises(ValueError, match="room code is 4 to 12"):
        read_address("host#AB")


def test_only_far_addresses_may_go_through_a_proxy():
    texts = ["127.0.0.1", "localhost", "192.168.0.2", "100.100.1.1", "pc.local", "game.example"]
    assert [read_address(text).is_nearby for text in texts] == [True] * 5 + [False]


@pytest.mark.parametrize(
    ("text", "path", "code"),
    [
        ("http://192.168.1.20:8765/K7XQ2M", "", "K7XQ2M"),
        ("192.168.1.20/k7xq2m.", "", "K7XQ2M"),
        ("<http://school:8000/CLASS>", "", "CLASS"),
        ("https://example.org/game/K7XQ2MAB", "/game", "K7XQ2MAB"),
        ("https://example.org/fruitflip", "/fruitflip", None),
        ("https://example.org/GAME", "/GAME", None),
        ("https://example.org/games2", "/games2", None),
        ("http://school/arcade", "/arcade", None),
        ("http://school/GAME/", "/GAME/", None),
        ("http://school/GAME#room", "/GAME", "ROOM"),
        ("ws://school/K7XQ2M", "/K7XQ2M", None),
        ("school", "", None),
    ],
)
def test_a_guest_may_put_the_code_after_a_slash_and_a_proxys_path_is_still_a_path(text, path, code):
    assert read_invite(text)[3:] == (path, code) and read_invite(text).ports == read_address(text).ports
