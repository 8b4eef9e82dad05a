"""The fixed tick, on a fake clock."""

import asyncio
from unittest.mock import Mock

import pytest

from fruitflip_server import ticker, tuning


async def test_the_ticker_sleeps_through_several_ticks_only_while_nothing_is_due(monkeypatch):
    now, naps, ticks = [0.0], [], []
    clock = Mock(
        perf_counter=lambda: now[0],
        sleep=lambda seconds: (naps.append(seconds), now.__setitem__(0, now[0] + seconds)),
    )
    monkeypatch.setattr(ticker, "time", clock)
    monkeypatch.setattr(tuning, "time", clock)
    task = asyncio.create_task(ticker.Ticker().run(lambda _: ticks.append(now[0]), lambda: now[0] < 4.99))
    while now[0] < 10:
        await asyncio.sleep(0)
    task.cancel()
    assert len(ticks) == pytest.approx(600, abs=1) and len(naps) == pytest.approx(
        300 / ticker.IDLE_BATCH_TICKS + 300, abs=3
    )
