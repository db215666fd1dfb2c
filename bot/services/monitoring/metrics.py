"""Prometheus metrics. No label or value names a person, a channel or a server."""

from contextlib import suppress
from http import HTTPStatus

import aiohttp
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, start_http_server

_REGISTRY = CollectorRegistry()
_SECONDS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3, 5, 10)
_ports: set[int] = set()

CLICK_SECONDS = Histogram(
    "turnkeeper_click_seconds",
    "From a click or command to its acknowledgement",
    buckets=_SECONDS,
    registry=_REGISTRY,
)
REDRAW_SECONDS = Histogram(
    "turnkeeper_redraw_seconds",
    "From a click or command to its answer",
    ["upload"],
    buckets=_SECONDS,
    registry=_REGISTRY,
)
DISCORD_ERRORS = Counter(
    "turnkeeper_discord_errors",
    "Requests that Discord refused, by status and by its own error code",
    ["status", "code"],
    registry=_REGISTRY,
)
CONNECTED = Gauge("turnkeeper_connected", "1 while every shard is connected", registry=_REGISTRY)
OUTBOX_POSTS = Gauge("turnkeeper_outbox_posts", "Posts that wait to be sent", registry=_REGISTRY)
OUTBOX_AGE = Gauge(
    "turnkeeper_outbox_age_seconds", "How long the oldest has waited", registry=_REGISTRY
)
TABLES_IN_PLAY = Gauge("turnkeeper_tables_in_play", "Games being played", registry=_REGISTRY)


def serve(port: int) -> aiohttp.TraceConfig:
    """Listen on loopback. Gives what counts Discord's errors, retried ones too."""
    start_http_server(port, "127.0.0.1", _REGISTRY)
    _ports.add(port)
    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(_count_error)
    return trace


def is_served() -> bool:
    return bool(_ports)


async def _count_error(
    _session: object, _context: object, end: aiohttp.TraceRequestEndParams
) -> None:
    if end.response.status >= HTTPStatus.BAD_REQUEST:
        code = 0
        with suppress(ValueError, TypeError, KeyError, aiohttp.ClientError):
            code = int((await end.response.json())["code"])
        DISCORD_ERRORS.labels(end.response.status, code).inc()
