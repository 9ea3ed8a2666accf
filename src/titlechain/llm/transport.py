"""One HTTP exchange, bounded in time and size, and whether it is worth repeating."""

import math
import time
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import NamedTuple

import httpx

from titlechain.llm import wire
from titlechain.llm.settings import Settings

MAX_REPLY_BYTES = 8 * 2**20
_CONNECT_SECONDS = 10
_PASSING = (408, 409, 429)
_WRONG_FOR_EVERY_CALL = (401, 402, 403, 404)


class Exchange(NamedTuple):
    """`ends_the_run` is for a fault that any other call would meet too."""

    body: bytes = b""
    fault: str | None = None
    worth_retrying: bool = False
    wait: float | None = None
    ends_the_run: bool = False


def exchange(settings: Settings, request: bytes) -> Exchange:
    deadline, body = time.monotonic() + settings.timeout, b""
    limits = httpx.Timeout(settings.timeout, connect=min(settings.timeout, _CONNECT_SECONDS))
    try:
        # No proxy for a local server and no redirects: the text goes only where the user was told.
        with (
            httpx.Client(timeout=limits, trust_env=not settings.is_local) as client,
            client.stream(
                "POST", wire.address(settings), content=request, headers=wire.headers(settings)
            ) as response,
        ):
            for piece in response.iter_bytes():
                body += piece
                if len(body) > MAX_REPLY_BYTES:
                    return Exchange(fault=f"the reply is over {MAX_REPLY_BYTES >> 20} MB")
                if time.monotonic() > deadline:
                    raise httpx.ReadTimeout("")
    except (httpx.ReadTimeout, httpx.WriteTimeout):
        # Not repeated, since the provider may be working on it and will charge for it.
        fault = f"no reply came in {settings.timeout:g} seconds (TITLECHAIN_TIMEOUT)"
        return Exchange(fault=fault, ends_the_run=True)
    except (httpx.HTTPError, httpx.InvalidURL, OSError, ImportError, ValueError) as error:
        fault = f"the server could not be reached ({settings.redacted(str(error)) or 'no reason'})"
        unreachable = isinstance(error, httpx.ConnectError | httpx.ConnectTimeout)
        return Exchange(b"", fault, isinstance(error, httpx.TransportError), None, unreachable)
    status = response.status_code
    if status == httpx.codes.OK:
        return Exchange(body)
    fault = f"the server answered {status} ({wire.error_message(settings, body) or 'no reason'})"
    spent = b"insufficient_quota" in body  # a 429 that no wait will cure
    passing = (status in _PASSING or status >= httpx.codes.INTERNAL_SERVER_ERROR) and not spent
    wait = _seconds(response.headers.get("retry-after", ""))
    return Exchange(b"", fault, passing, wait, spent or status in _WRONG_FOR_EVERY_CALL)


def _seconds(retry_after: str) -> float | None:
    try:
        seconds = float(retry_after)
    except ValueError:
        try:
            seconds = (parsedate_to_datetime(retry_after) - datetime.now(UTC)).total_seconds()
        except (TypeError, ValueError):
            return None
    return None if math.isnan(seconds) else max(seconds, 0.0)
