"""Counting sockets."""

from fruitflip_server.config import Config
from fruitflip_server.core.limits import SOCKETS
from fruitflip_server.net import limiter
from fruitflip_server.net.client_ip import read_ip
from fruitflip_shared.game.ticks import TICKS_PER_SECOND


def test_an_address_that_keeps_dialling_is_slowed_and_no_other(monkeypatch):
    now = 0
    monkeypatch.setattr(limiter, "wall_ticks", lambda: now)
    monkeypatch.setattr(limiter, "SOCKETS", SOCKETS._replace(burst=50))
    sockets = limiter.ConnectionLimiter(Config(), 1000)

    def dial(address):
        return sum(sockets.acquire(ip := read_ip(address)) and not sockets.release(ip) for _ in range(60))

    assert [dial("203.0.113.7"), dial("203.0.113.8"), dial("127.0.0.1")] == [50, 50, 60]
    now += TICKS_PER_SECOND
    assert dial("203.0.113.7") == SOCKETS.per_second
