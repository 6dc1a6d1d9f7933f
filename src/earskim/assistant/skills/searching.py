"""Finds the site's search, and works its box."""

from earskim.assistant import hands
from earskim.assistant.english.keywords import search_attempts
from earskim.assistant.english.meanings import words_of
from earskim.assistant.english.values import unquoted
from earskim.assistant.matching import GOOD, leaders
from earskim.assistant.page.changes import (
    found_nothing,
    has_listing,
    results_news,
)
from earskim.assistant.page.forms import SENDING, Form
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import MARGINS, Part
from earskim.assistant.page.wording import label
from earskim.assistant.session import Session
from earskim.assistant.skills import arranging, forms
from earskim.assistant.skills.guessing import link_about
from earskim.assistant.turns import Flow

_LIVE_SEARCH_SECONDS = 0.4


def search_box(page: Page) -> Form | None:
    boxes = [form for form in page.forms if form.is_search and len(form.typed) == 1 and not form.typed[0].is_date]
    return min(boxes, key=lambda form: form.is_marginal, default=None)


def detailed_form(page: Page) -> Form | None:
    """A search with a field for each thing, as for flights or jobs."""
    found = [
        form
        for form in page.forms
        if not form.is_personal and len([field for field in form.fields if field.kind in ("textbox", "select")]) > 1
        if not page.result_of(form.fields[0])
        and not (form.is_marginal and len(form.typed) < 2)
        and (form.is_search or len(form.typed) > 1)
    ]
    return max(found, key=lambda form: len(form.fields), default=None)


def _same_results(before: Page, after: Page) -> bool:
    return [result.text for result in before.results] == [result.text for result in after.results]


def _attempts(page: Page, topic: str) -> list[str]:
    exact = unquoted(topic)
    return [exact] if exact else search_attempts(topic, {word for part in page.parts for word in words_of(part.name)})


def _links_named(page: Page, words: str) -> list[Part]:
    links = [part for part in page.controls if part.leads_away and part.region not in MARGINS]
    return [] if page.with_meaning("add to cart") else leaders(words, links, GOOD)


def search_with(session: Session, form: Form, topic: str) -> Flow[None]:
    """A site that finds nothing is tried again with fewer words."""
    attempts = _attempts(session.page, topic)
    for words in attempts:
        before = yield from hands.fill(session, form.typed[0], words)
        has_button = bool(form.button and (form.button.submits or form.button.meanings & SENDING))
        if not has_button and _same_results(before, session.page):
            yield from hands.wait(session, form.typed[0], _LIVE_SEARCH_SECONDS)
        # Where typing has brought results already, Enter would open the first.
        if has_button or _same_results(before, session.page):
            yield from forms.submit(session, forms.same_form(session, form) or form)
        is_found = has_listing(session.page) or not found_nothing(session.page)
        if words == attempts[-1] or is_found or not (again := search_box(session.page)):
            break
        form = again
    session.say(f"Nothing for {attempts[0]}" * (words != attempts[0]), f"Searched for {words}")
    if not is_found and (link := link_about(session.page, topic)):
        return session.say(f"I found nothing, but the site has a link that may help. Say open {label(link)}")
    # One result alone does not look like a list.
    if is_found and not has_listing(session.page) and len(links := _links_named(session.page, words)) == 1:
        session.move_to(links[0], "link")
        session.say(f"Found {links[0].name}")
    if session.page.replaces(before) or not has_listing(session.page) or _same_results(before, session.page):
        return hands.report(session, before)
    session.move_to(session.page.results[0].head, "result")
    return session.say(*results_news(session.page))


def search_more_widely(session: Session, sent: Form) -> Flow[None]:
    """After a form with several fields has found nothing, tries fewer of its keywords."""
    form = forms.same_form(session, sent)
    field = next((one for one in form.typed if "keywords" in one.meanings and one.value), None) if form else None
    if field and found_nothing(session.page) and arranging.can_narrow(session.page, field.value):
        # "Part time" is no keyword to a site that has a filter for it.
        yield from hands.fill(session, field, "")
        session.take_said()
        return (yield from arranging.narrow(session, field.value))
    for words in _attempts(session.page, field.value)[1:] if field and " " in field.value else ():
        form = forms.same_form(session, sent)
        if not (field and form and found_nothing(session.page)) or has_listing(session.page):
            break
        yield from hands.fill(session, next(one for one in form.typed if one.name == field.name), words)
        before = yield from forms.submit(session, forms.same_form(session, sent) or form)
        if has_listing(session.page):
            session.take_said()
            session.say(f"Nothing for {field.value}", f"Searched for {words}")
            hands.report(session, before)
    return None
