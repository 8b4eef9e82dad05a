"""Which address a page shares with a friend."""

import asyncio

import pytest
from websockets.datastructures import Headers

from fruitflip_server.config import Config
from fruitflip_server.web.guests import GuestPages, Invites
from fruitflip_server.web.own_names import OwnNames
from fruitflip_shared.protocol.address import read_address
from fruitflip_shared.qr import qr_svg


@pytest.mark.parametrize(
    ("host", "shared"),
    [
        ("localhost", "192.0.2.1"),
        ("[::1]", "192.0.2.1"),
        ("0.0.0.0", "192.0.2.1"),
        ("[::]", "192.0.2.1"),
        ("192.0.2.2", "192.0.2.2"),
    ],
)
def test_a_page_shares_its_own_address_unless_that_works_only_on_this_computer(host, shared):
    pages = GuestPages(Invites(lambda: read_address("192.0.2.1"), lambda: None), Config(), OwnNames([], list))
    reply = asyncio.run(pages.answer("/qr/ROOM.svg", "", Headers(Host=f"{host}:8765"), "en"))
    assert reply.body.plain == qr_svg(f"http://{shared}:8765/#ROOM")
