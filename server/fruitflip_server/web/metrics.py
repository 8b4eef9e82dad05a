"""The Prometheus metrics. They are read from the core when asked for, so they cost nothing otherwise."""

import asyncio
from collections.abc import Iterator
from itertools import accumulate

from prometheus_client import PROCESS_COLLECTOR, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString

from fruitflip_server.core.admin.health import Trouble
from fruitflip_server.core.admin.summary import Summary
from fruitflip_server.ticker import LATENESS_BOUNDS, TICK_SECONDS, Ticker


class ServerCollector(Collector):
    """Gives a summary of the core, and the ticker's figures, as metrics."""

    def __init__(self, summary: Summary, ticker: Ticker) -> None:
        """Make a collector for one reading of the metrics."""
        self._summary = summary  # The core's counts.
        self._ticker = ticker  # Knows the lateness and the load.

    def collect(self) -> Iterator[Metric]:
        """Give every metric, and those of the process where the system has them."""
        summary, troubles = self._summary, self._summary.troubles
        gauges = {
            "connections": ("Open WebSockets.", summary.connections),
            "rooms": ("Open rooms and parties.", summary.rooms),
            "matches_live": ("Matches going on.", summary.live_matches),
            "results_unsaved": ("Results that the store has yet to take.", summary.unsaved_results),
            "store_failing": ("1 while the store fails or is late.", Trouble.STORE_FAILING in troubles),
            "store_wait_seconds": ("The age of its oldest job.", summary.store_wait_ticks * TICK_SECONDS),
            "overloaded": (
                "1 while it is late, or too busy for a room.",
                Trouble.OVERLOADED in troubles,
            ),
            "ready": ("1 while /readyz answers 200.", not troubles),
            "other_nodes": ("Nodes that share the database.", summary.other_nodes),
            "load": ("The share of the time that the tick's thread is busy.", self._ticker.load),
            "tasks": ("Tasks on the event loop.", len(asyncio.all_tasks())),
        }
        for name, (meaning, value) in gauges.items():
            yield GaugeMetricFamily(f"fruitflip_{name}", meaning, value)
        yield CounterMetricFamily("fruitflip_clicks", "Clicks received.", summary.clicks)
        yield CounterMetricFamily("fruitflip_store_failures", "Jobs that failed.", summary.store_failures)
        buckets = list(
            zip(map(floatToGoString, LATENESS_BOUNDS), accumulate(self._ticker.late_counts), strict=True)
        )
        yield HistogramMetricFamily(
            "fruitflip_tick_lateness_seconds", "How late ticks began.", buckets, self._ticker.late_seconds
        )
        yield from PROCESS_COLLECTOR.collect()


def metrics_text(summary: Summary, ticker: Ticker) -> str:
    """Give the text of /metrics."""
    return generate_latest(ServerCollector(summary, ticker)).decode()
