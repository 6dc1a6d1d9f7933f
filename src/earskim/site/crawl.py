"""A bounded crawl of a site's own pages: one request at a time, nearest pages first."""

import heapq
import mimetypes
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from http import HTTPStatus
from urllib.parse import unquote

from urllib3 import Retry, exceptions, make_headers
from urllib3.util import parse_url

from earskim.document import Document
from earskim.errors import SourceError
from earskim.plurals import counted
from earskim.readers.download import Fetched, MediaTypeError, RedirectError, StatusError, Terms, TooLargeError, fetch
from earskim.readers.formats import read_source
from earskim.readers.recognition import Format, recognise
from earskim.readers.source import Source
from earskim.site.addresses import HTML_TYPES, MOST_PAGE_BYTES, Address, typed_address, web_address
from earskim.site.crawl_robots import ROBOT, Robots, page_bans
from earskim.site.page_links import PageLinks

PAGE_SECONDS = 15
MOST_FAILURES_IN_A_ROW = 5
_REQUESTS_A_PAGE = 4
"""Redirects, dead links and copies use up requests but give no page."""
_QUEUED_A_PAGE = 100
_TEXT_TYPES = (*HTML_TYPES, "text/markdown", "text/plain")
_FILE_TYPES = ("image/", "audio/", "video/", "font/", "text/css", "application/pdf", "application/zip")
_AGENT = {"user-agent": f"{ROBOT} (counts the words of a site for its owner)"}


def _site(address: Address) -> str:
    """A site is the same over http and https, and with or without "www"."""
    return address.host.removeprefix("www.")


def _is_file(address: Address) -> bool:
    return (mimetypes.guess_type(address.path.partition("?")[0])[0] or "").startswith(_FILE_TYPES)


class Crawl:
    """`tell` gets a sentence for each page that fails, and for a limit that is reached."""

    def __init__(self, starts: Sequence[str], most_pages: int, minutes: float, tell: Callable[[str], None]) -> None:
        self._most_pages, self._minutes, self._tell = most_pages, minutes, tell
        self._starts = [*map(typed_address, starts)]
        self._sites = {*map(_site, self._starts)}
        self._sign_ins = {
            address.origin: make_headers(basic_auth=unquote(auth))
            for address, typed in zip(self._starts, starts, strict=True)
            if (auth := parse_url(typed.strip()).auth)
        }
        self._robots = Robots(self._robots_file)
        self._queue: list[tuple[bool, int, int, Address]] = []
        self._queued: set[Address] = set()
        self._texts: set[int] = set()
        self._next_turn = 0.0
        self._requests = self._failures = self._barred = 0
        self.skipped = 0
        for start in self._starts:
            self._add(start, 0)

    @property
    def pages(self) -> int:
        return len(self._texts)

    def documents(self) -> Iterator[Document]:
        deadline = time.monotonic() + 60 * self._minutes
        while self._queue and not (limit := self._limit_reached(deadline)):
            _, depth, _, address = heapq.heappop(self._queue)
            try:
                document = self._visit(address, depth)
            except SourceError as error:
                self.skipped += 1
                self._tell(f"Skipped {address}: {error}")
            else:
                # One page often has several addresses, and would count as several.
                if document and hash(document.text) not in self._texts:
                    self._texts.add(hash(document.text))
                    yield document
        if self._queue:
            self._tell(f"The crawl stopped {limit}.")
        if self._barred:
            self._tell(f"The site's rules for robots kept the crawl from {counted(self._barred, 'page')}.")

    def _limit_reached(self, deadline: float) -> str | None:
        if self.pages >= self._most_pages:
            return f"at {counted(self._most_pages, 'page')}; for more, raise --max-pages"
        if self._requests >= _REQUESTS_A_PAGE * self._most_pages:
            return f"after {self._requests:,} requests, of which few gave a new page; for more, raise --max-pages"
        if self._failures >= MOST_FAILURES_IN_A_ROW:
            return f"because the site failed {self._failures} times in a row"
        if max(self._next_turn, time.monotonic()) > deadline:
            return "because its time was up; for more, raise --max-minutes"
        return None

    def _own(self, target: str) -> Address | None:
        address = web_address(target)
        return address if address and _site(address) in self._sites else None

    def _add(self, address: Address, depth: int) -> None:
        """Addresses with a query go last, since calendars and filters make them without end."""
        if address not in self._queued and len(self._queued) < len(self._starts) + _QUEUED_A_PAGE * self._most_pages:
            self._queued.add(address)
            heapq.heappush(self._queue, (depth > 0 and "?" in address.path, depth, len(self._queued), address))

    def _terms(self, address: Address, media_types: Collection[str] | None, may_follow: Callable[[str], bool]) -> Terms:
        headers = _AGENT | self._sign_ins.get(address.origin, {})
        return Terms(may_follow, PAGE_SECONDS, MOST_PAGE_BYTES, media_types, headers)

    def _robots_file(self, address: Address) -> Source:
        def may_follow(target: str) -> bool:
            own = self._own(target)
            return own is not None and (own.origin == address.origin or address.origin not in self._sign_ins)

        return fetch(str(address), terms=self._terms(address, None, may_follow)).source

    def _fetch(self, address: Address) -> Fetched:
        """After each request the site gets a rest as long as the request took, or longer if it asks."""
        time.sleep(max(0, self._next_turn - time.monotonic()))
        started, rest = time.monotonic(), self._robots.delay_seconds(address)
        failures, self._failures = self._failures, 0
        self._requests += 1
        try:
            # A redirect's target waits its turn like a link, so that robots.txt is asked about it too.
            return fetch(str(address), terms=self._terms(address, _TEXT_TYPES, lambda _: False))
        except (RedirectError, MediaTypeError, TooLargeError):
            raise
        except StatusError as error:
            if error.status == HTTPStatus.TOO_MANY_REQUESTS or error.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
                self._failures = failures + 1
                with suppress(exceptions.InvalidHeader):
                    rest = max(rest, Retry().parse_retry_after(error.headers.get("retry-after", "")))
            raise
        except SourceError:
            self._failures = failures + 1
            raise
        finally:
            now = time.monotonic()
            self._next_turn = now + max(rest, now - started)

    def _move_on(self, target: str, depth: int) -> None:
        if own := self._own(target):
            self._add(own, depth)
        elif not depth:
            raise SourceError(f"It redirects to another site, so to count that one, name {target}")

    def _visit(self, address: Address, depth: int) -> Document | None:
        if not self._robots.allows(address):
            self._barred += 1
            return None
        try:
            source, _, headers = self._fetch(address)
        except RedirectError as error:
            self._move_on(error.target, depth)
            return None
        except MediaTypeError:
            if depth:
                return None
            raise
        page = PageLinks(source) if recognise(source) is Format.HTML else None
        if page and (target := page.forwards_to()) and web_address(target) != address:
            self._move_on(target, depth)
            return None
        bans = page_bans([headers.get("x-robots-tag", ""), *(page.robot_rules(ROBOT) if page else ())])
        for link in map(self._own, page.followable() if page and "nofollow" not in bans else ()):
            if link and not _is_file(link):
                self._add(link, depth + 1)
        self._barred += "noindex" in bans
        return None if "noindex" in bans else read_source(source)
