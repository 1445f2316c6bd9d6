"""Serves the page, and a WebSocket between each of its windows and the engine. It refuses other sites.

It always listens on loopback. To share the game, it also listens at one address on the local network, where
every path starts with a secret. A cookie would not do, because a browser sends it to every port of a host.
"""

import asyncio
import errno
import json
import logging
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from http import HTTPStatus
from typing import Any

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from tatons_host import words
from tatons_host.errors import UserError
from tatons_host.simulator.document import document
from tatons_host.simulator.engine import requests
from tatons_host.simulator.engine.engine import Engine, Refused
from tatons_host.simulator.site import downloads
from tatons_host.typed.text import MAX_BYTES

LOOPBACK = "127.0.0.1"
MAX_REQUEST_BYTES = 7 * MAX_BYTES  # A backup file at its limit fits, however JSON escapes it.
MAX_WINDOWS = 16
MAX_UNREAD_BYTES = 1_000_000  # A window that is this far behind is dropped. Its page then connects again.
HIDDEN, SHOWN = "hidden", "shown"  # A window sends these when its visibility changes, and gets no answer.
_SECRET_BYTES = 10  # That is beyond guessing, and the QR code still fits a small terminal.
_CLOSE_TIMEOUT_SECONDS = 1
_OPEN_TIMEOUT_SECONDS = 180  # An HTTP request must be answered in this time, and a PDF can be slow to make.
_OWN_PAGE_ONLY = "The simulator answers only its own page.\n"
_CONTENT_TYPES = {"html": "text/html; charset=utf-8", "pdf": "application/pdf", "zip": "application/zip"}
_HEADERS = {
    "Cache-Control": "no-cache",
    "Connection": "close",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",  # A link to another site must not give it the secret.
    "X-Content-Type-Options": "nosniff",
}


_Router = Callable[[ServerConnection, Request], Awaitable[Response | None]]


class Server:
    """Connects the browser's windows to one engine. `on_news` is called after each update for the page.

    With `shared_ip`, other devices can open the page at that address too.
    """

    def __init__(
        self, engine: Engine, on_news: Callable[[], None] = lambda: None, shared_ip: str | None = None
    ) -> None:
        self.engine = engine
        self.windows: set[ServerConnection] = set()
        self.opened = False  # This becomes true when the first window connects.
        # Once a shared game is listening, this opens it from the network.
        self.shared_link: str | None = None
        self._visible_windows: set[ServerConnection] = set()
        self._on_news = on_news
        self._page = document()
        self._local_hosts: set[str] = set()
        self._shared_ip = shared_ip
        self._secret = secrets.token_hex(_SECRET_BYTES)
        self._no_secret_text = "".join(
            words.typeset(words.load(language)["page"]["sharing"]["no_secret"]) + "\n\n"
            for language in words.LANGUAGES
        )

    @asynccontextmanager
    async def listening(self, port: int) -> AsyncIterator[str]:
        """Listen on the port while the context lasts, and yield the page's address on this computer."""
        async with AsyncExitStack() as stack:
            local_port = await stack.enter_async_context(self._listen(LOOPBACK, port, self._route_local))
            self._local_hosts = {
                name if local_port == 80 else f"{name}:{local_port}" for name in (LOOPBACK, "localhost")
            }
            if self._shared_ip:
                port = await stack.enter_async_context(
                    self._listen(self._shared_ip, port, self._route_shared)
                )
                self.shared_link = f"http://{self._shared_ip}:{port}/{self._secret}/"
            yield f"http://{LOOPBACK}:{local_port}/"

    @asynccontextmanager
    async def _listen(self, ip: str, port: int, route: _Router) -> AsyncIterator[int]:
        """Listen at one address while the context lasts, and yield the port that was taken."""
        logger = logging.getLogger(__name__)
        logger.setLevel(logging.WARNING)  # At lower levels the library logs each path, and so the secret.
        logger.addFilter(_is_worth_logging)
        try:
            server = await serve(
                self._handle_window,
                ip,
                port,
                process_request=route,
                max_size=MAX_REQUEST_BYTES,
                compression=None,
                server_header=None,
                open_timeout=_OPEN_TIMEOUT_SECONDS,
                close_timeout=_CLOSE_TIMEOUT_SECONDS,
                logger=logger,
            )
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                cause = "is taken, perhaps by another tatons play"
            elif ip == LOOPBACK:
                cause = f"cannot be used ({error.strerror})"
            else:
                raise UserError(f"Cannot share the game at {ip}. Is that network still connected?") from None
            raise UserError(f"Port {port} {cause}. Add --port 0 to take any free port.") from None
        try:
            yield next(iter(server.sockets)).getsockname()[1]
        finally:
            server.close()
            with suppress(TimeoutError):  # A browser keeps idle connections open.
                await asyncio.wait_for(server.wait_closed(), _CLOSE_TIMEOUT_SECONDS)

    def let_pass(self, seconds: float) -> None:
        if news := self.engine.let_pass(seconds):
            broadcast(self.windows, _json(news))
            for window in self.windows:
                if window.transport.get_write_buffer_size() > MAX_UNREAD_BYTES:
                    window.transport.abort()
            self._on_news()

    async def _route_local(self, connection: ServerConnection, request: Request) -> Response | None:
        """Answer this computer. Any website can point its own name at loopback, so the Host must be ours."""
        if _host(request) not in self._local_hosts:
            return connection.respond(HTTPStatus.FORBIDDEN, _OWN_PAGE_ONLY)
        return await self._route(connection, request, request.path.partition("?")[0])

    async def _route_shared(self, connection: ServerConnection, request: Request) -> Response | None:
        """Answer the network. The secret keeps other sites out too, so any name for this computer will do."""
        secret, slash, rest = request.path.partition("?")[0].removeprefix("/").partition("/")
        if not (secret.isascii() and secrets.compare_digest(secret.lower(), self._secret)):
            return connection.respond(HTTPStatus.FORBIDDEN, self._no_secret_text)
        if not slash:  # Someone has typed the address without its last slash, which the page's links need.
            redirection = connection.respond(HTTPStatus.FOUND, "")
            redirection.headers["Location"] = f"/{self._secret}/"
            return redirection
        return await self._route(connection, request, f"/{rest}")

    async def _route(self, connection: ServerConnection, request: Request, path: str) -> Response | None:
        """Answer an HTTP request, or return None to let it become a WebSocket.

        Any website can make a browser call this port, so the Origin must be the page's own.
        """
        if any(origin != f"http://{_host(request)}" for origin in request.headers.get_all("Origin")):
            return connection.respond(HTTPStatus.FORBIDDEN, _OWN_PAGE_ONLY)
        if path == "/":
            return _response(self._page, _CONTENT_TYPES["html"])
        if file := downloads.FILES.get(path.removeprefix("/")):
            content = await asyncio.to_thread(file.make)  # The game goes on meanwhile.
            return _response(content, _CONTENT_TYPES[path.rpartition(".")[2]])
        if path == "/engine":
            return None
        return connection.respond(HTTPStatus.NOT_FOUND, "There is no such page.\n")

    async def _handle_window(self, window: ServerConnection) -> None:
        if len(self.windows) >= MAX_WINDOWS:
            await window.close(CloseCode.TRY_AGAIN_LATER, f"at most {MAX_WINDOWS} windows")
            return
        self.let_pass(0)
        self.opened = True
        self.windows.add(window)
        self._visible_windows.add(window)
        broadcast([window], _json(self.engine.news.so_far()))
        try:
            with suppress(ConnectionClosed):
                async for request in window:
                    if request in (HIDDEN, SHOWN):
                        self._set_visible(window, request == SHOWN)
                        continue
                    answer = requests.answer(self.engine, request)
                    self.let_pass(0)  # The page learns what a request changed before it learns the answer.
                    await window.send(_json({"answer": answer}))
        finally:
            self.windows.remove(window)
            self._set_visible(window, False)

    def _set_visible(self, window: ServerConnection, shown: bool) -> None:
        """Note whether a window is visible, and pause a timed search once none is."""
        if shown:
            self._visible_windows.add(window)
            return
        self._visible_windows.discard(window)
        bag = self.engine.session.board.state()
        if not self._visible_windows and bag and bag["phase"] == "search" and bag["left_ms"] is not None:
            with suppress(Refused):  # The engine refuses during a scenario, which then plays on.
                self.engine.command("pause")
            self.let_pass(0)


def _host(request: Request) -> str:
    hosts = request.headers.get_all("Host")
    return hosts[0].lower() if len(hosts) == 1 else ""


def _response(body: bytes, content_type: str) -> Response:
    headers = Headers({**_HEADERS, "Content-Type": content_type, "Content-Length": str(len(body))})
    return Response(HTTPStatus.OK, "OK", headers, body)


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """Filter out failed handshakes, which only mean that a browser dropped a spare connection."""
    return "handshake" not in record.getMessage()


def _json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))
