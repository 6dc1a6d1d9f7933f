"""Which actions need a yes, what is read back, and when a yes has expired. `hands` applies it to every action."""

import json
import re
from collections.abc import Callable, Collection
from itertools import takewhile
from urllib.parse import unquote_plus, urlsplit

from earskim.assistant.browser.messages import is_heartbeat, purpose_of
from earskim.assistant.browser.traffic import SOCKET, Request
from earskim.assistant.english import risks
from earskim.assistant.english.meanings import PERSONAL, TOTAL, hint_words
from earskim.assistant.english.measures import MONEY
from earskim.assistant.page.changes import has_listing, without_clocks
from earskim.assistant.page.forms import SENDING, Form
from earskim.assistant.page.groups import entries
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import Part
from earskim.assistant.page.wording import Line, label, lines_of, sentences, shortened

_LONGEST_NAME = 8
"""In words. Anything longer is a title or a row, in which "order" or "book" means nothing."""
_ONLY_SHOWS = frozenset({"search", "previous page", "play", "close"})


def _personal_fields(page: Page) -> list[Part]:
    return [field for field in page.fields if field.value and Form([field], None).is_personal]


def _is_search(page: Page, part: Part) -> bool:
    form = page.form_of(part)
    return bool(form and form.is_search and (part is form.button or part.is_field))


def _updates_cart(page: Page, part: Part) -> bool:
    if part.meanings & {"one more", "one fewer"} and page.with_meaning("one more") and page.with_meaning("one fewer"):
        return True
    form = page.form_of(part)
    filled = [field for field in form.fields if field.is_filled] if form else []
    is_count = bool(filled) and all("quantity" in field.meanings for field in filled)
    return is_count and bool(risks.UPDATES_CART.match(part.name))


def _strikes_row(page: Page, part: Part) -> bool:
    """A cross closes a panel, but in a row of a list it deletes the row."""
    rows = (box for box in page.boxes if box.tag in ("li", "tr") and box.end - box.start > 1)
    return part.name.lower() in ("×", "x") and any(box.start <= part.place < box.end for box in rows)


def _is_routine(page: Page, part: Part) -> bool:
    """Signing out, or answering a notice about cookies."""
    return part in page.cookie_choices or (part.meanings == {"log out"} and not _may_cost(part))


def _is_asked_to_commit(page: Page, part: Part) -> bool:
    asked = page.parts if page.is_modal else page.around(part)
    return any(one.kind == "text" and risks.COMMITS.search(one.name) for one in asked)


def click_needs_yes(page: Page, part: Part) -> bool:
    name = "" if risks.NOT_A_COMMITMENT.search(part.name) else f"{part.name} {part.caption}".strip()
    is_short = name.count(" ") < _LONGEST_NAME
    if part.is_field or part.kind in ("tab", "media", "frame") or _is_search(page, part):
        return False
    if part.kind != "button" and risks.ADDRESS_COMMITS.search(urlsplit(part.address)._replace(netloc="").geturl()):
        return True
    if _strikes_row(page, part):
        return True
    if _is_routine(page, part) or (part.is_header and not (part.submits or risks.DELETES.search(part.name))):
        return False
    is_way_to_checkout = part.kind == "link" and part.leads_away and part.meanings & {"checkout"}
    if _updates_cart(page, part) or (is_way_to_checkout and not risks.COMMITS.search(name)):
        return False
    is_title = bool(part.level) and part.kind != "button"
    if not is_title and (
        risks.COMMITS.search(name) if part.kind == "button" and is_short else risks.LINK_COMMITS.match(name)
    ):
        return True
    if (
        part.kind == "button"
        and not part.is_mended
        and risks.DELETES.search(hint_words(part.hint))
        and not risks.HARMLESS.match(name)
    ):
        return True
    form = page.form_of(part)
    is_likely_sender = bool(form and part is form.button and (part.form or form.is_personal or part.meanings & SENDING))
    sends_form = part.submits or is_likely_sender
    if "add to cart" in part.meanings and not (form and form.is_personal):
        return False
    if (part.submits and part.posts) or (form and sends_form and any(field.is_filled for field in form.fields)):
        return True
    if part.meanings & (SENDING - {"search"}) and part.kind == "button" and _personal_fields(page):
        return True
    return bool(risks.AGREES.match(name)) and _is_asked_to_commit(page, part)


def _default_button(page: Page, field: Part) -> Part | None:
    """Enter presses the form's first submit button, whichever that is."""
    return next((part for part in page.controls if part.submits and part.form == field.form), None)


def enter_needs_yes(page: Page, field: Part) -> bool:
    """Enter in a field sends its form, or in a chat the message."""
    button = _default_button(page, field)
    return not _is_search(page, field) or bool(button and click_needs_yes(page, button))


def _ticked_rows(page: Page) -> list[str]:
    return [row.text for row in page.results if any(one.kind == "checkbox" and one.is_on for one in row.parts)]


def read_back(page: Page, part: Part) -> str:
    """What the user would be agreeing to."""
    form = page.form_of(part)
    button = _default_button(page, part) if part.is_field else part
    said = [
        f"Please confirm: I will press {label(button) if button else 'Enter'}",
        button.caption if button and button.caption not in button.name else "",
    ]
    result = page.result_of(part)
    entered = [field for field in (form.fields if form else _personal_fields(page)) if field.is_filled]
    deletes = bool(risks.DELETES.search(part.name)) or _strikes_row(page, part)
    if result:
        said.append(f"It is for: {shortened(result.text, 400)}")
    elif deletes and "selected" in part.name.lower() and (ticked := _ticked_rows(page)):
        said += [f"It is for: {shortened(text, 120)}" for text in ticked]
    elif not entered or deletes:
        near = page.around(part) if deletes else [one for line in page.main_lines for one in line.parts]
        words = [line.text for line in lines_of(near) if any(one.kind == "text" or one.level for one in line.parts)]
        said.append(f"The page says: {shortened(sentences(words), 600)}" if words else f"The page is {page.name}")
    if not deletes:
        said += entries(
            page, [field for field in entered if not result or field in result or not page.result_of(field)]
        )
        totals = [line.text for line in page.lines if _is_total(line)]
        if totals and entered and not result:
            said += _goods(page)
        said += [total for total in totals[-1:] if total not in sentences(said)]
        said += _other_sites(entered)
    return sentences(said)


def _goods(page: Page) -> list[str]:
    """What stands between the heading of an order's summary and its first total."""
    start = next((place for place, line in enumerate(page.lines) if risks.ORDER_SUMMARY.fullmatch(line.text)), None)
    after = page.lines[start + 1 :] if start is not None else []
    goods = takewhile(lambda line: not risks.SUMS.match(line.text), after)
    words = sentences(
        line.text for line in goods if not all(part.is_field or part.kind == "button" for part in line.parts)
    )
    return [f"It is for: {shortened(words, 300)}"] if words else []


def _other_sites(fields: Collection[Part]) -> list[str]:
    return [f"The form is run by {site}" for site in sorted({field.site for field in fields} - {""})]


def state_of(page: Page, control: Part | None, *, is_restless: bool) -> object:
    """A yes holds while this stays the same.

    A page that keeps changing by itself could never be agreed to. There, the fields, the prices and the words around
    the control count.
    """
    part = page.by_id.get(control.id) if control else None
    near = {one.id for one in page.around(part)} if part else set()
    parts = [one for one in page.parts if not is_restless or one.is_field or one.id in near or MONEY.search(one.name)]
    parts = [one for one in parts if not one.is_tip]
    facts = [(one.kind, without_clocks(one.name), one.value, one.is_on, one.address, one.is_disabled) for one in parts]
    return page.identity, page.address, page.revision, part is None, facts


def _may_cost(part: Part) -> bool:
    """Such as "Play for $3.99", or a tab called "Delete everything"."""
    is_short = part.name.count(" ") < _LONGEST_NAME and not part.level
    return is_short and bool(MONEY.search(part.name) or risks.COMMITS.search(part.name))


def _only_shows(page: Page, part: Part) -> bool:
    """Whether it may post without a yes, as a search, a cart or a list of results does."""
    if _is_search(page, part) or _updates_cart(page, part) or "add to cart" in part.meanings or _is_routine(page, part):
        return True
    if _may_cost(part) or part.is_field:
        return False
    if "next page" in part.meanings:
        # "Next" is also the last step of many an order.
        return has_listing(page) and not _personal_fields(page) and not any(map(_is_total, page.lines))
    return part.kind == "tab" or (bool(part.meanings & _ONLY_SHOWS) and not _is_asked_to_commit(page, part))


def _is_total(line: Line) -> bool:
    return bool(TOTAL.search(line.text) and MONEY.search(line.text))


def gate_for(
    page: Page, part: Part | None, secrets: Collection[str], *, is_typing: bool, typed: str = ""
) -> Callable[[Request], bool]:
    """For an action that had no yes: which of the requests that it sets off must wait for one.

    This catches what no name gives away: a button in another language, an icon, a list that sends when it changes.
    """
    form = page.form_of(part)
    sought = {typed, *(field.value for field in form.typed)} if form and form.is_search else set()
    entered = [field.value for field in _personal_fields(page) if not field.is_secret]
    entered += [typed] if part and part.is_field and Form([part], None).is_personal else []
    private = [*secrets, *(value for value in entered if value not in sought)]
    pattern = "|".join(re.escape(value) for value in private if len(value) > 2)
    only_shows = part is not None and _only_shows(page, part)
    is_plain_link = bool(
        part and part.kind == "link" and not part.is_mended and part.leads_away and not _may_cost(part)
    )

    is_harmless = bool(part and not part.is_field and not _may_cost(part)) and bool(
        part and (part.is_open is not None or risks.HARMLESS.match(part.name))
    )
    written = [field.value for field in page.fields if field.kind == "textbox" and field.value not in sought]

    def holds_message(request: Request, leaks: bool) -> bool:
        """Some sites run everything over a socket, so a message is judged by what it calls itself."""
        if is_heartbeat(request.body) or (request.is_habit and not leaks):
            return False
        if leaks and any(secret in request.body for secret in secrets):
            return True
        purpose = purpose_of(request.body, [typed, *sought, *written])
        if risks.SOCKET_COMMITS.search(purpose) and not (only_shows and "search" in purpose):
            return not risks.SOCKET_UPKEEP.match(purpose) or "mutation" in purpose
        is_upkeep = bool(risks.SOCKET_UPKEEP.search(purpose))
        if is_typing:
            return leaks and not (is_upkeep or risks.SOCKET_DRAFTS.search(purpose))
        has_words = not only_shows and any(len(value) > 2 and value in request.body for value in written)
        return leaks or has_words or not (is_upkeep or only_shows or is_plain_link or is_harmless)

    def holds(request: Request) -> bool:
        address = urlsplit(request.address)
        path = hint_words(address.path)
        leaks = bool(
            pattern and re.search(rf"(?<!\w)(?:{pattern})(?!\w)", unquote_plus(f"{address.query} {request.body}"))
        )
        if request.method == SOCKET:
            return holds_message(request, leaks)
        if request.method in ("GET", "HEAD", "OPTIONS"):
            is_lookup = is_typing and not request.is_page and not (leaks and part and part.is_secret)
            return not is_lookup and (
                leaks or (not only_shows and bool(risks.ADDRESS_COMMITS.search(address.path)) and not request.is_page)
            )
        if leaks or request.method == "DELETE" or (risks.REQUEST_COMMITS.search(path) and "search" not in path):
            return True
        if only_shows or request.is_page:
            return not only_shows
        return not (is_typing or is_plain_link or risks.TRACKING.search(path))

    return holds


def read_back_request(before: Page, page: Page, part: Part | None, request: Request) -> str:
    verb = "delete something at" if request.method == "DELETE" else "send something to"
    said = [f"Please confirm: the page wants to {verb} {urlsplit(request.address).hostname}"]
    if part and not part.is_field:
        around = (before if part in before.parts else page).around(part)
        near = sentences(line.text for line in lines_of(one for one in around if not one.is_field))
        said += [f"It is for: {shortened(near, 300)}"] * bool(near)
    form = page.form_of(part and page.by_id.get(part.id))
    fields = [
        field
        for field in page.fields
        if field.is_filled
        and ((form and field in form.fields) or field.meanings & PERSONAL or (part and field.id == part.id))
    ]
    # A chat empties its box as it sends.
    sent, named = f"{request.body} {unquote_plus(request.body)}", {field.id for field in fields}
    emptied = [
        field
        for field in before.fields
        if field.kind == "textbox" and field.value and field.id not in named
        if field.value in sent or json.dumps(field.value, ensure_ascii=False) in sent
    ]
    return sentences([*said, *entries(page, fields), *entries(before, emptied)])
