"""Ctrl-C at a terminal, while the store is failing."""

import asyncio
import signal
import sys

import pytest

from fruitflip_server import signals


@pytest.mark.parametrize(("gap", "stops", "warnings"), [(1, True, 1), (3600, False, 2)])
async def test_a_second_ctrl_c_stops_the_server_only_soon_after_the_warning(
    gap, stops, warnings, monkeypatch, caplog
):
    handlers = {}
    with monkeypatch.context() as patch:
        patch.setattr(signal, "signal", handlers.__setitem__)
        patch.setattr(sys.stderr, "isatty", lambda: True)
        stop = signals.StopSignal(is_child=False, has_unsaved=lambda: True)
        for time in (1, 1 + gap):
            patch.setattr(signals, "monotonic", lambda time=time: time)
            handlers[signal.SIGINT]()
    await asyncio.sleep(0)
    assert (stop.event.is_set(), caplog.messages.count(signals.STOP_ANYWAY)) == (stops, warnings)
