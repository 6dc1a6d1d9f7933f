"""The gateway as an ASGI application. Everything is at "/", and the query says which page, and how."""

from http import HTTPStatus
from urllib.parse import quote, quote_plus

from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import Receive, Scope, Send

from earskim.server.faults import report_fault
from earskim.site.addresses import Address
from earskim.site.gateway import problems
from earskim.site.gateway.answers import page_answer, track_answer
from earskim.site.gateway.choices import Choices
from earskim.site.gateway.content import Moved
from earskim.site.gateway.frame import POLICY, problem_page
from earskim.site.gateway.origins import Links, Origins
from earskim.site.gateway.problems import Problem, ProblemError
from earskim.site.gateway.queues import AbandonedError
from earskim.site.gateway.store import TRACK_SECONDS, Store

_HEADERS = {
    "content-security-policy": POLICY,
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
    "x-robots-tag": "noindex, nofollow",
}
_NO_ROBOTS = "User-agent: *\nDisallow: /\n"
"""A search engine would have every page made at every rate, and spoken."""
_EXTRA_HEADERS: dict[int, dict[str, str]] = {
    HTTPStatus.METHOD_NOT_ALLOWED: {"allow": "GET, HEAD"},
    HTTPStatus.SERVICE_UNAVAILABLE: {"retry-after": "5"},
}


def _problem_answer(problem: Problem, links: Links, address: Address | None) -> Response:
    return HTMLResponse(problem_page(problem, links, address), problem.status, _EXTRA_HEADERS.get(problem.status))


class Gateway:
    def __init__(self, origins: Origins, usual: Choices, store: Store) -> None:
        self._origins, self._usual, self._store = origins, usual, store

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        links = Links(self._origins, self._usual, self._usual.changed_by(request.query_params))
        address = self._origins.named(request.query_params.get("page", ""))
        try:
            answer = await self._answer(request, links, address)
        except AbandonedError:
            return
        except ProblemError as error:
            answer = _problem_answer(error.problem, links, address)
        except Exception as error:
            report_fault(error)
            answer = _problem_answer(problems.FAULT, links, address)
        answer.headers.update(_HEADERS)
        answer.headers.setdefault("cache-control", "no-store")
        await answer(scope, receive, send)

    async def _answer(self, request: Request, links: Links, address: Address | None) -> Response:
        if request.method not in ("GET", "HEAD"):
            raise ProblemError(problems.ONLY_READING)
        if request.scope["path"] != "/":
            return self._by_path(request.scope)
        if address is None:
            raise ProblemError(problems.OTHER_SITE)
        if (words := request.query_params.get("words")) is not None:
            return RedirectResponse(links.to(address._replace(path=address.path + quote_plus(words))), HTTPStatus.FOUND)
        has_left = request.is_disconnected
        if name := request.query_params.get("hear"):
            track = await self._store.track(address, name, links, has_left)
            return track_answer(track, f"private, max-age={TRACK_SECONDS}", request.headers)
        if isinstance(original := await self._store.original(address, has_left), Moved):
            return RedirectResponse(links.in_place_of(original.target), HTTPStatus.FOUND)
        if isinstance(page := await self._store.page(address, original, links, has_left), Moved):
            return RedirectResponse(links.in_place_of(page.target), HTTPStatus.FOUND)
        return page_answer(page, original.freshness.cache_control, request.headers)

    def _by_path(self, scope: Scope) -> Response:
        """A visitor can type a page's own path after the gateway's name."""
        path, query = (scope[part].decode("latin-1") for part in ("raw_path", "query_string"))
        if path == "/robots.txt":
            return PlainTextResponse(_NO_ROBOTS)
        if not path.startswith("/"):
            raise ProblemError(problems.OTHER_SITE)
        name = quote(path + f"?{query}" * bool(query))
        return RedirectResponse(f"./{'../' * (path.count('/') - 1)}?page={name}", HTTPStatus.FOUND)
