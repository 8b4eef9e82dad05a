"""Which of a host's servers a client dials next."""

import pytest

from fruitflip_client.session.server_list import ServerList
from fruitflip_shared.record import MalformedError


def route_from(url, *others):
    route = ServerList()
    route.reached(url)
    route.set_others(others)
    return route


def next_hosts(route, count):
    return [route.try_another() or route.address.host for _ in range(count)]


def test_a_client_of_a_lone_server_keeps_to_the_one_that_its_player_chose():
    route = route_from("ws://a:1")
    route.try_another()
    assert route.address is None


def test_every_node_is_tried_in_turn_and_so_is_one_that_has_left_the_list():
    route = route_from("ws://a:1", "ws://b:1", "ws://c:1")
    assert next_hosts(route, 4) == ["b", "c", "a", "b"]
    route.set_others(())
    assert sorted(next_hosts(route, 3)) == ["a", "b", "c"]


def test_a_server_cannot_lead_a_client_out_of_tls_or_to_what_is_no_address():
    route = route_from("wss://a:1")
    route.go_to("ws://b:1")
    assert route.address.url == "wss://b:1"
    with pytest.raises(MalformedError):
        route.go_to("file:///etc/passwd")
