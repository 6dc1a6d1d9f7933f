"""In a worker: a site's page becomes the gateway's."""

import gzip
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import islice

from earskim.document import Document
from earskim.errors import NoTextError, SourceError
from earskim.readers.download import RedirectError
from earskim.readers.formats import read_source
from earskim.readers.recognition import Format, recognise
from earskim.readers.source import Source
from earskim.readers.text import read_text
from earskim.sentences.xsmobile.idf import IdfTable
from earskim.site.addresses import web_address
from earskim.site.gateway.choices import Choices
from earskim.site.gateway.content import MadePage, Moved, PageJob, fingerprint
from earskim.site.gateway.digest import Digest
from earskim.site.gateway.origins import Links
from earskim.site.gateway.page import Page
from earskim.site.gateway.problems import NOT_HTML, TOO_LARGE, ProblemError, problem_of
from earskim.site.page_links import PageLinks

MOST_CHARACTERS = 300_000
MOST_TAGS = 30_000
"""Time and memory go by elements as much as by text, and menus hold no main text."""
_START_TAG = re.compile("<[A-Za-z]")
_WARM_UP = "The gateway is ready for its first visitor. It has loaded the word model, which takes a moment."


def _relinked(document: Document, links: Links) -> Document:
    inlines = (
        replace(each, target=links.in_place_of(each.target)) if each.target else each for each in document.inlines
    )
    groups = (replace(group, content=_relinked(group.content, links)) for group in document.groups)
    return replace(document, inlines=tuple(inlines), groups=tuple(groups))


def _is_html(source: Source) -> bool:
    try:
        return recognise(source) is Format.HTML
    except NoTextError:
        raise
    except SourceError:
        return False


def _made(job: PageJob, idf: IdfTable | None) -> MadePage | Moved:
    source, address, links = job
    if not _is_html(source):
        raise ProblemError(NOT_HTML)
    if next(islice(_START_TAG.finditer(source.text), MOST_TAGS, None), None):
        raise ProblemError(TOO_LARGE)
    ways = PageLinks(source)
    target = ways.forwards_to()
    if target and web_address(target) and (own := links.origins.served(target)) != address:
        if not own:
            raise RedirectError("The page forwards to another site.", target)
        return Moved(target)
    document = read_source(source)
    if len(document.text) > MOST_CHARACTERS:
        raise ProblemError(TOO_LARGE)
    search = links.origins.served(ways.search_address() or "")
    page = Page(Digest(_relinked(document, links), links.choices, idf), links, address, search)
    markup = page.markup.encode()
    return MadePage(gzip.compress(markup, 6, mtime=0), fingerprint(markup), page.scripts)


def _make(idf: IdfTable | None, job: PageJob) -> MadePage | Moved:
    try:
        return _made(job, idf)
    except SourceError as error:
        raise ProblemError(problem_of(error)) from error


def page_maker(idf: IdfTable | None) -> Callable[[PageJob], MadePage | Moved]:
    """Loads the models that the first visitor would wait for."""
    Digest(read_text(_WARM_UP), Choices(), idf)
    return partial(_make, idf)
