"""Judges an action by what it makes the page send, where `safety` judges it by its name."""

import json
import re
from collections.abc import Callable, Collection
from urllib.parse import parse_qsl, unquote_plus, urlencode, urlsplit

from earskim.assistant.browser.messages import is_heartbeat, purpose_of
from earskim.assistant.browser.traffic import SOCKET, Request
from earskim.assistant.english import risks
from earskim.assistant.english.meanings import hint_words
from earskim.assistant.page.forms import Form
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import Part
from earskim.assistant.safety import may_cost, may_post, personal_fields


def _carries(request: Request, values: Collection[str]) -> bool:
    """As they are, or as an address or JSON writes them."""
    sent = f"{urlsplit(request.address).query} {request.body}"
    # A field's value is known with its line breaks as spaces.
    sent = " ".join(" ".join([sent, unquote_plus(sent), sent.replace("\\n", " ")]).split())
    written = {
        " ".join(form.split())
        for value in values
        if len(value.strip()) > 2
        for form in (value, json.dumps(value, ensure_ascii=False)[1:-1])
    }
    return any(re.search(rf"(?<!\w){re.escape(form)}(?!\w)", sent) for form in written)


def _quotes(message: str, value: str) -> bool:
    """A letter or two could be in any message by chance."""
    return value in message if len(value) > 2 else value == message or f'"{value}"' in message


def _only_searches(words: str) -> bool:
    """As "orders/search" does, and "search/saved/delete" does not."""
    return "search" in words.split() and not risks.DELETES.search(words)


def _commits(request: Request, typed: Collection[str]) -> bool:
    """By its address alone. A page called "pay" or "send" is the way to a form, but one called "delete" may do it."""
    address = urlsplit(request.address)
    query = urlencode([pair for pair in parse_qsl(address.query) if pair[1] not in typed])
    verbs = risks.ADDRESS_COMMITS.findall(f"{address.path}?{query}")
    return any(not request.is_page or risks.DELETES.search(hint_words(verb)) for verb in verbs)


def gate_for(
    page: Page, part: Part | None, secrets: Collection[str], *, is_typing: bool, typed: str = ""
) -> Callable[[Request], bool]:
    """For an action that had no yes: which of the requests that it sets off must wait for one.

    This catches what no name gives away: a button in another language, an icon, a list that sends when it changes.
    """
    form = page.form_of(part)
    sought = {typed, *(field.value for field in form.typed)} if form and form.is_search else set()
    entered = [field.value for field in personal_fields(page) if not field.is_secret]
    entered += [typed] if part and part.is_field and Form([part], None).is_personal else []
    private = [*secrets, *(value for value in entered if value not in sought)]
    only_shows = part is not None and may_post(page, part)
    is_costly = part is not None and not only_shows and may_cost(part)
    mild = part if part and not part.is_field and not is_costly else None
    is_plain_link = bool(mild and mild.kind == "link" and not mild.is_mended and mild.leads_away)
    is_harmless = bool(mild and (mild.is_open is not None or risks.HARMLESS.match(mild.name)))
    written = [field.value for field in page.fields if field.kind == "textbox" and field.value not in sought]

    def holds_message(request: Request, leaks: bool) -> bool:
        """Some sites run everything over a socket, so a message is judged by what it calls itself."""
        has_words = not (only_shows or is_typing) and any(_quotes(request.body, value) for value in written if value)
        if (is_heartbeat(request.body) and not has_words) or (request.is_habit and not leaks):
            return False
        if leaks and _carries(request, secrets):
            return True
        purpose = purpose_of(request.body, [typed, *sought, *written])
        if risks.SOCKET_COMMITS.search(purpose) and not (only_shows and _only_searches(purpose)):
            return not risks.SOCKET_UPKEEP.match(purpose) or "mutation" in purpose or "delete" in purpose
        is_upkeep = bool(risks.SOCKET_UPKEEP.search(purpose))
        if is_typing:
            return leaks and not (is_upkeep or risks.SOCKET_DRAFTS.search(purpose))
        return leaks or has_words or is_costly or not (is_upkeep or only_shows or is_plain_link or is_harmless)

    def holds(request: Request) -> bool:
        path = hint_words(urlsplit(request.address).path)
        leaks = _carries(request, private)
        if request.method == SOCKET:
            return holds_message(request, leaks)
        if request.method in ("GET", "HEAD", "OPTIONS"):
            is_lookup = is_typing and not request.is_page and not (leaks and part and part.is_secret)
            commits = _commits(request, [*sought, *written]) and not (request.is_page and is_plain_link)
            return not is_lookup and (leaks or (commits and not only_shows))
        if leaks or request.method == "DELETE" or (risks.REQUEST_COMMITS.search(path) and not _only_searches(path)):
            return True
        if only_shows or request.is_page:
            return not only_shows
        return not (is_typing or is_plain_link or risks.TRACKING.search(path))

    return holds
