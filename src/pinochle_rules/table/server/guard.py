"""Keeps other sites' pages out, and gives each reply its policy."""

import socket
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

import idna
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cache-Control": "no-cache",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def as_sent(name: str) -> str:
    """A host's name as a browser sends it, which for other letters than A to Z is in Punycode."""
    return name if name.isascii() else idna.encode(name, uts46=True).decode()


class Guard:
    def __init__(self, app: ASGIApp, host: str, url: str | None) -> None:
        self._app, self._url = app, url
        machine = socket.gethostname().lower()
        self._names = {"localhost", urlsplit(url or "").hostname or "localhost"}
        short = machine.partition(".")[0]
        for name in (machine, short, f"{short}.local", host.lower()):
            with suppress(ValueError):
                self._names.add(as_sent(name))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self._app
        if scope["type"] != "lifespan" and (words := self._objection(scope)):
            app = JSONResponse({"error": {"code": "wrong_origin", "message": words}}, 403)
        await app(scope, receive, send_with_policy)

    def _objection(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if not self._is_ours(host):
            return "This server does not go by that name. If it should, start it with --url."
        # Only browsers send an origin, and only they can be made to act for another site.
        ours = (None, f"http://{host}", f"https://{host}", self._url or None)
        if scope.get("method") not in ("GET", "HEAD") and origin not in ours:
            return "Only this server's own pages may do that. Behind a proxy, start it with --url."
        return None

    def _is_ours(self, host: str) -> bool:
        """Another site could point a name of its own at this server, but not an address."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._names or bool(ip_address(name))
        except ValueError:
            return False
