"""Keeps other sites and accounts out. Any page in a browser, and any user of the machine, can reach loopback."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from colony.dashboard.peer import is_another_account

POLICY = "default-src 'none'; img-src data:; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
"""What the served page and a report have in common."""
_HEADERS = {
    "content-security-policy": f"{POLICY}; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "x-frame-options": "DENY",
    "cross-origin-resource-policy": "same-origin",
    "cross-origin-opener-policy": "same-origin",
    "referrer-policy": "no-referrer",
    "cache-control": "no-store",
}
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?", re.IGNORECASE)
"""Any port will do, since a tunnel may change it. No other site can make one of these names its own."""


def refusal(status: int, message: str) -> JSONResponse:
    return JSONResponse({"error": message}, status, headers={"allow": "GET, HEAD"} if status == 405 else None)


def guarded(app: ASGIApp) -> ASGIApp:
    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        await (_objection(scope) or app)(scope, receive, send_with_headers)

    return guard


def _objection(scope: Scope) -> JSONResponse | None:
    headers = Headers(scope=scope)
    host = headers.get("host", "")
    if not _LOOPBACK.fullmatch(host):
        return refusal(403, "The dashboard answers only to 127.0.0.1 and localhost.")
    # A link from elsewhere may open the page itself, which the site that links cannot read.
    linked = scope["path"] == "/" and headers.get("sec-fetch-dest") == "document"
    foreign = headers.get("sec-fetch-site", "none") not in ("none", "same-origin") and not linked
    if foreign or headers.get("origin", f"http://{host}").lower() != f"http://{host}".lower():
        return refusal(403, "The dashboard does not answer other sites.")
    if (
        scope["path"].startswith("/api/")
        and scope.get("client")
        and is_another_account(scope["client"][1], scope["server"][1])
    ):
        return refusal(403, "The dashboard answers only the account that started it. `colony report` makes a copy.")
    if scope["method"] not in ("GET", "HEAD"):
        return refusal(405, "The dashboard can only be read.")
    return None
