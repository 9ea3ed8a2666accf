"""Who may talk to the board, and how much they may send."""

import hashlib
import hmac
import ipaddress
import socket
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from titlechain.intake.limits import MAX_FILE_BYTES

MAX_UPLOAD_BYTES = MAX_FILE_BYTES
MAX_REQUEST_BYTES = 4 * 2**20
UPLOADS = "/api/uploads"
_COOKIE = "titlechain-board"
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else host.lower() == "localhost"


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def refusal(status: int, message: str, **details: object) -> JSONResponse:
    return JSONResponse({"error": {"message": message, **details}}, status)


class Guard:
    """Any page in the user's browser can send requests here, so each must show where it is from."""

    def __init__(self, app: ASGIApp, host: str, token: str | None) -> None:
        self._app, self._host = app, host.lower()
        self._secret = _digest(token) if token else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return
        request = Request(scope)
        limit = MAX_UPLOAD_BYTES if scope["path"] == UPLOADS else MAX_REQUEST_BYTES
        too_large = f"The request is over the limit of {limit >> 20} MB. Send fewer files at once."
        received = 0

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise HTTPException(413, too_large)
            return message

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        length = request.headers.get("content-length", "0")
        answer = self._foreign(request) or self._without_token(request)
        if not answer and length.isdecimal() and int(length[:20]) > limit:
            answer = refusal(413, too_large)
        await (answer or self._app)(scope, counted, with_headers)

    def _foreign(self, request: Request) -> Response | None:
        host = request.headers.get("host", "").lower()
        if not self._is_ours(host):
            return refusal(403, "This board does not answer to that host name.")
        origin = request.headers.get("origin", f"http://{host}").lower()
        # Following a link to the page is harmless, and the only thing another site may do.
        elsewhere = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if origin not in (f"http://{host}", f"https://{host}") or (
            elsewhere and request.scope["path"] != "/"
        ):
            return refusal(403, "This board does not take requests from other sites.")
        return None

    def _is_ours(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        if set(host) & set("@/?#\\"):
            return False
        if is_loopback(name) or is_loopback(self._host):
            return is_loopback(name)
        # Only a name can be pointed at this machine by someone else.
        machine = socket.gethostname().lower()
        return bool(_address(name)) or name in (self._host, machine, f"{machine}.local")

    def _without_token(self, request: Request) -> Response | None:
        if self._secret is None:
            return None
        if self._matches(_digest(request.query_params.get("token", ""))):
            signed_in = RedirectResponse("/", 303)
            signed_in.set_cookie(_COOKIE, self._secret, httponly=True, samesite="lax")
            return signed_in
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        if self._matches(_digest(bearer)) or self._matches(request.cookies.get(_COOKIE, "")):
            return None
        return refusal(401, "This board needs its token. Add ?token=YOUR-TOKEN to the address.")

    def _matches(self, digest: str) -> bool:
        return hmac.compare_digest(digest.encode(), (self._secret or "").encode())


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
