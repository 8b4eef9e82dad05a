"""The Prometheus metrics. They are read from the hub when asked for, so they cost nothing otherwise."""

import asyncio
from collections.abc import Iterator
from itertools import accumulate

from prometheus_client import PROCESS_COLLECTOR, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString

from fruitflip_server.core.server import GameServer
from fruitflip_server.ticker import LATENESS_BOUNDS, Ticker


class ServerCollector(Collector):
    """The server at one moment."""

    def __init__(self, hub: GameServer, ticker: Ticker) -> None:
        """Keep what is read."""
        self._hub = hub  # What is going on.
        self._ticker = ticker  # Knows the lateness and the load.

    def collect(self) -> Iterator[Metric]:
        """Give every metric, and those of the process where the system has them."""
        hub, directory = self._hub, self._hub.lobby.directory
        gauges = {
            "connections": ("Open WebSockets.", len(hub.peers)),
            "rooms": ("Open rooms and parties.", len(directory.rooms) + len(directory.parties)),
            "matches_live": ("Matches going on.", sum(room.is_live for room in directory.rooms.values())),
            "results_unsaved": ("Results that the store has yet to take.", len(hub.house.archive.unsaved)),
            "store_failing": ("1 while live matches cannot be stored.", int(hub.journal.is_failing)),
            "other_nodes": ("Nodes that share the database.", len(hub.house.cluster.neighbours)),
            "load": ("The share of the time that the tick's thread is busy.", self._ticker.load),
            "tasks": ("Tasks on the event loop.", len(asyncio.all_tasks())),
        }
        for name, (meaning, value) in gauges.items():
            yield GaugeMetricFamily(f"fruitflip_{name}", meaning, value)
        yield CounterMetricFamily("fruitflip_clicks", "Clicks received.", hub.clicks)
        buckets = list(
            zip(map(floatToGoString, LATENESS_BOUNDS), accumulate(self._ticker.late_counts), strict=True)
        )
        yield HistogramMetricFamily(
            "fruitflip_tick_lateness_seconds", "How late ticks began.", buckets, self._ticker.late_seconds
        )
        yield from PROCESS_COLLECTOR.collect()


def metrics_text(hub: GameServer, ticker: Ticker) -> str:
    """Give the page."""
    return generate_latest(ServerCollector(hub, ticker)).decode()
