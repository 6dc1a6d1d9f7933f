"""For Flask, Django and other WSGI applications."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from earskim.site.middleware.annotator import CACHE_BYTES, Annotator
from earskim.site.middleware.responses import Headers, Held, hold, is_page_path


class AnnotateWSGI:
    """Adds ranks and word levels to the HTML pages of `app`. Put it inside any middleware that compresses."""

    def __init__(self, app: WSGIApplication, *, cache_bytes: int = CACHE_BYTES) -> None:
        self._app, self._annotator = app, Annotator(cache_bytes)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if is_page_path(environ.get("PATH_INFO") or "/"):
            environ.pop("HTTP_RANGE", None)
        exchange = _Exchange(self._annotator, environ, start_response)
        exchange.body = self._app(environ, exchange.start_response)
        # The server gets the application's own object where it can, since it may have a fast way to send a file.
        return exchange.body if exchange.is_passing else exchange


class _Exchange:
    def __init__(self, annotator: Annotator, environ: WSGIEnvironment, start_response: StartResponse) -> None:
        self.body: Iterable[bytes] = ()
        self._annotator, self._environ, self._start_response = annotator, environ, start_response
        self._status = ""
        self._held: Held | None = None
        self._server_write: Callable[[bytes], object] | None = None

    @property
    def is_passing(self) -> bool:
        return self._server_write is not None

    def start_response(self, status: str, headers: Headers, exc_info: Any = None) -> Callable[[bytes], object]:  # noqa: ANN401
        self._status = status
        self._held = None if exc_info or not status.startswith("200") else hold(200, headers)
        if not self._held:
            self._server_write = self._start_response(status, headers, exc_info)
        elif self._environ.get("REQUEST_METHOD") == "HEAD":
            self._release(self._held, None)
        return self._write

    def _write(self, piece: bytes) -> None:
        """An application that writes wants it sent at once."""
        if held := self._held:
            piece = held.body + piece
            self._release(held, held.body)
        assert self._server_write
        self._server_write(piece)

    def _release(self, held: Held, page: bytes | None) -> None:
        self._held, self._server_write = None, self._start_response(self._status, held.headers_for(page))

    def _finish(self, held: Held, *, has_ended: bool) -> bytes:
        page = held.body
        if held.is_whole(has_ended=has_ended):
            page = self._annotator.annotated(page, held.content_type, self._environ.get("PATH_INFO", ""))
        self._release(held, page)
        return page

    def __iter__(self) -> Iterator[bytes]:
        is_ready = isinstance(self.body, list | tuple)
        for piece in self.body:
            if not (held := self._held):
                yield piece
                continue
            held.add(piece)
            if not (is_ready or held.needs_more):
                yield self._finish(held, has_ended=False)
        if self._held:
            yield self._finish(self._held, has_ended=True)

    def close(self) -> None:
        if close := getattr(self.body, "close", None):
            close()
