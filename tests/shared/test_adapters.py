"""Which of a computer's addresses are offered to friends, and in what order."""

from ipaddress import IPv4Address

import ifaddr
import pytest

from fruitflip_shared.system import _adapters

COMPUTERS = {
    "a VM's bridge": (
        {"bridge100": "192.168.64.1", "en0": "10.0.0.7", "lo0": "127.0.0.1"},
        "10.0.0.7",
        "home 10.0.0.7, home 192.168.64.1",
    ),
    "Hyper-V's external switch, and its own": (
        {"Hyper-V Virtual Ethernet Adapter": "172.27.0.1", "Hyper-V Virtual Ethernet Adapter #2": "10.1.1.5"},
        "10.1.1.5",
        "home 10.1.1.5",
    ),
    "sharing its own hotspot": (
        {"Wi-Fi Direct Virtual Adapter": "192.168.137.1", "Intel Wi-Fi": "172.20.10.2"},
        "172.20.10.2",
        "home 172.20.10.2, home 192.168.137.1",
    ),
    "a Wi-Fi in the carriers' range": ({"wlan0": "100.70.1.2"}, "100.70.1.2", "home 100.70.1.2"),
    "a VPN that has the route": (
        {"wg0": "10.8.0.2", "wlan0": "172.16.0.5"},
        "10.8.0.2",
        "home 172.16.0.5, vpn 10.8.0.2",
    ),
    "a VPN by its range, and Docker": (
        {"eth9": "100.101.1.2", "docker0": "172.17.0.1", "wlan0": "192.168.1.5"},
        "192.168.1.5",
        "home 192.168.1.5, vpn 100.101.1.2",
    ),
    "a public address": (
        {"eth0": "198.51.100.7", "eth1": "10.0.0.2"},
        "198.51.100.7",
        "other 198.51.100.7, home 10.0.0.2",
    ),
    "no route": ({"eth0": "10.0.0.2", "eth1": "192.168.0.2"}, None, "home 192.168.0.2, home 10.0.0.2"),
}


@pytest.mark.parametrize(("addresses", "routed", "offered"), COMPUTERS.values(), ids=COMPUTERS)
def test_the_default_routes_address_comes_first_unless_it_is_a_vpns(monkeypatch, addresses, routed, offered):
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(_adapters, "_routed_address", lambda: routed and IPv4Address(routed))
    assert ", ".join(map(" ".join, _adapters.own_addresses())) == offered
