"""Gets a site's pages, our pages and their sound, each from its own bounded cache or its own queue."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from http import HTTPStatus
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from cachetools import Cache, LRUCache, TTLCache

from earskim.errors import SourceError
from earskim.readers.download import RedirectError, StatusError, Terms, fetch
from earskim.readers.source import Source
from earskim.site.addresses import HTML_TYPES, MOST_PAGE_BYTES, Address, web_address
from earskim.site.gateway.content import MadePage, Moved, PageJob, Track, fingerprint
from earskim.site.gateway.freshness import Freshness
from earskim.site.gateway.origins import Links, Origins
from earskim.site.gateway.problems import CHANGED, ProblemError, problem_of
from earskim.site.gateway.queues import HasLeft, Queue
from earskim.site.gateway.workers import Workers

if TYPE_CHECKING:
    from earskim.sentences.xsmobile.idf import IdfTable

_T = TypeVar("_T")
FETCHERS, PAGE_WORKERS, SPEECH_WORKERS = 16, 2, 1
FETCH_PLACES, PAGE_PLACES, SPEECH_PLACES = 200, 100, 200
PAGE_SECONDS, SPEECH_SECONDS = 30, 120
TRACK_SECONDS = 600
"""A player asks for a track in several pieces, which must all come from one recording."""
_ENTRY_BYTES = 10_000
"""More than any key and its headers take, so that many small entries cannot outgrow the bound."""


class Original(NamedTuple):
    source: Source
    edition: str
    freshness: Freshness


def _page_maker(idf: "IdfTable | None") -> Callable[[PageJob], MadePage | Moved]:
    from earskim.site.gateway.making import page_maker

    return page_maker(idf)


def _speaker(voice: str) -> Callable[[tuple[bytes, int]], bytes]:
    from earskim.site.gateway.sound import speaker

    return speaker(voice)


def _size(kept: Original | MadePage | Moved | Track) -> int:
    match kept:
        case Original():
            return _ENTRY_BYTES + len(kept.source.data)
        case MadePage():
            return _ENTRY_BYTES + len(kept.gzipped) + sum(200 + len(script) for script in kept.scripts.values())
        case Track():
            return _ENTRY_BYTES + len(kept.mp3)
    return _ENTRY_BYTES


def _keep(cache: "Cache[Hashable, _T]", key: Hashable, value: _T) -> None:
    with suppress(ValueError):  # It is larger than the whole cache.
        cache[key] = value


class Store:
    """Its caches are touched only on the event loop."""

    def __init__(self, origins: Origins, idf: "IdfTable | None", voice: str, seconds: float, megabytes: float) -> None:
        self._origins, self._seconds = origins, seconds
        share = megabytes * 1e6 / 3
        self._originals = LRUCache[Hashable, Original](share, _size)
        self._pages = LRUCache[Hashable, MadePage | Moved](share, _size)
        self._tracks: Cache[Hashable, Track] = TTLCache(share, TRACK_SECONDS, getsizeof=_size)
        self._fetching = Queue[Original | Moved](FETCHERS, FETCH_PLACES, seconds)
        self._summarizing = Queue[MadePage | Moved](PAGE_WORKERS, PAGE_PLACES, PAGE_SECONDS)
        # A track's page may have to be made again. That takes one worker at most, and leaves the other to readers.
        self._summarizing_for_speech = Queue[MadePage | Moved](1, SPEECH_PLACES, SPEECH_SECONDS)
        self._speaking = Queue[Track](SPEECH_WORKERS, SPEECH_PLACES, SPEECH_SECONDS)
        self._makers = Workers(partial(_page_maker, idf), PAGE_WORKERS, seconds=PAGE_SECONDS, niceness=0)
        self._speakers = Workers(partial(_speaker, voice), SPEECH_WORKERS, seconds=SPEECH_SECONDS, niceness=5)

    def close(self) -> None:
        self._makers.close()
        self._speakers.close()

    def download(self, address: Address, stale: Original | None = None) -> Original | Moved:
        """Nothing of a visitor's request goes with it. It blocks."""
        conditions = stale.freshness.conditions if stale else {}

        def may_follow(target: str) -> bool:
            conditions.clear()  # They are about the first address alone.
            return self._origins.may_fetch(target)

        try:
            terms = Terms(may_follow, self._seconds, MOST_PAGE_BYTES, HTML_TYPES, conditions)
            source, _, headers = fetch(str(address), terms=terms)
        except StatusError as error:
            if stale and conditions and error.status == HTTPStatus.NOT_MODIFIED:
                return stale._replace(freshness=Freshness(error.headers, stale.freshness))
            raise
        except RedirectError as error:
            # Behind its own proxy, a site often redirects to its http address.
            if self._origins.served(error.target) not in (None, address):
                return Moved(error.target)
            raise
        if source.address and web_address(source.address) != address:
            return Moved(source.address)
        edition = fingerprint(f"{source.content_type}\n".encode() + source.data)
        return Original(replace(source, address=str(address)), edition, Freshness(headers))

    async def original(self, address: Address, has_left: HasLeft) -> Original | Moved:
        if (known := self._originals.get(address)) and known.freshness.seconds_left:
            return known

        def keep(found: Original | Moved) -> None:
            self._originals.pop(address, None)
            if isinstance(found, Original) and found.freshness.may_store:
                _keep(self._originals, address, found)

        try:
            return await self._fetching.run(address, partial(self.download, address, known), keep, has_left)
        except SourceError as error:
            raise ProblemError(problem_of(error)) from error

    async def page(
        self, address: Address, original: Original, links: Links, has_left: HasLeft, *, for_speech: bool = False
    ) -> MadePage | Moved:
        """Kept by the site's bytes, so a page that is fetched again unchanged is not summarized again."""
        if known := self._pages.get(key := (address, original.edition, links.choices)):
            return known

        def keep(made: MadePage | Moved) -> None:
            if original.freshness.may_store:
                _keep(self._pages, key, made)

        work = partial(self._makers.do, PageJob(original.source, address, links))
        queue = self._summarizing_for_speech if for_speech else self._summarizing
        return await queue.run(key, work, keep, has_left)

    async def track(self, address: Address, name: str, links: Links, has_left: HasLeft) -> Track:
        """Only what a page offers is spoken. A track is named after its text, so it never says something newer."""
        if known := self._tracks.get(key := (name, links.choices.wpm)):
            return known
        if isinstance(original := await self.original(address, has_left), Moved):
            raise ProblemError(CHANGED)
        page = await self.page(address, original, links, has_left, for_speech=True)
        if isinstance(page, Moved) or name not in page.scripts:
            raise ProblemError(CHANGED)
        job = page.scripts[name], links.choices.wpm

        def record() -> Track:
            return Track(mp3 := self._speakers.do(job), fingerprint(mp3))

        return self._tracks.get(key) or await self._speaking.run(
            key, record, partial(_keep, self._tracks, key), has_left
        )
