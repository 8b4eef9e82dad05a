"""Where a request comes from."""

import pytest
from websockets.datastructures import Headers

from fruitflip_server.net.client_ip import read_ip, true_address

PROXY = "10.0.0.1"


@pytest.mark.parametrize(
    ("entry", "address"),
    [
        ("203.0.113.5", "203.0.113.5"),
        ("203.0.113.5:4711", "203.0.113.5"),
        ("2001:db8::5", "2001:db8::5"),
        ("[2001:db8::5]", "2001:db8::5"),
        ("[2001:db8::5]:4711", "2001:db8::5"),
        *((rubbish, PROXY) for rubbish in ("", "unknown", "[", ":1", "name:1")),
    ],
)
def test_a_trusted_proxy_may_name_an_address_with_or_without_its_port(entry, address):
    headers = Headers({"X-Forwarded-For": f"198.51.100.1, {entry}"})
    assert str(true_address(read_ip(PROXY), headers, [PROXY])) == address
