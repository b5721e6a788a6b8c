"""One HTTP exchange, and how to read JSON in which any field may be absent, null or of another type."""

import json
import math
from dataclasses import dataclass
from typing import Any

import httpx

from colony.llm.providers import Endpoint

_LARGEST_BODY = 16_000_000


@dataclass(frozen=True)
class Response:
    status: int
    headers: httpx.Headers
    text: str
    data: Any
    """None unless the body is JSON."""


def new_client() -> httpx.AsyncClient:
    """Callers keep their own deadlines and their own queue. A proxy from the environment cannot reach our loopback."""
    direct: dict[str, httpx.AsyncBaseTransport | None] = dict.fromkeys(
        f"all://{host}" for host in ("localhost", "127.0.0.1", "[::1]")
    )
    return httpx.AsyncClient(timeout=None, limits=httpx.Limits(max_connections=None), mounts=direct)


async def exchange(client: httpx.AsyncClient, endpoint: Endpoint, url: str, body: bytes | None = None) -> Response:
    async with client.stream("POST" if body else "GET", url, content=body, headers=endpoint.headers()) as response:
        raw = bytearray()
        async for chunk in response.aiter_bytes():
            raw += chunk
            if len(raw) > _LARGEST_BODY:
                raise httpx.ReadError("the reply does not end")
    text = raw.decode("utf-8-sig", "replace")
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        data = None
    return Response(response.status_code, response.headers, text, data)


def encode(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False).encode(errors="replace")


def found(data: Any, *path: str | int) -> Any:
    for step in path:
        if isinstance(step, str) and isinstance(data, dict):
            data = data.get(step)
        elif isinstance(step, int) and isinstance(data, list) and step < len(data):
            data = data[step]
        else:
            return None
    return data


def amount(value: Any) -> float | None:
    """A finite number that is not negative. Prices come as strings."""
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        return None
    return number if math.isfinite(number) and number >= 0 else None
