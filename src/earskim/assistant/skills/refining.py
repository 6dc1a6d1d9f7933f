"""Changes a search whose form was left behind: "make it for two people"."""

import re

from earskim.assistant import hands
from earskim.assistant.english.meanings import words_of
from earskim.assistant.page.changes import has_listing
from earskim.assistant.page.forms import Form
from earskim.assistant.page.parts import TOGGLES, Part
from earskim.assistant.session import Session
from earskim.assistant.skills import forms
from earskim.assistant.skills.assigning import Values, named_values, sentence_values
from earskim.assistant.skills.fields import set_value, toggle
from earskim.assistant.skills.prompts import prompt
from earskim.assistant.trouble import Trouble
from earskim.assistant.turns import Flow

_OF_SEARCH = re.compile(r"(?i)^(?:the |my |our )?(?:search|trip|stay)(?: to (?=\w+ \w+s\b))?")


def _values(session: Session, form: Form, text: str) -> Values:
    if _OF_SEARCH.match(text):
        return sentence_values(session.page, form.fields, _OF_SEARCH.sub("", text), with_rest=False)
    return [(found[0], value) for found, value in named_values(text, form.fields, only_statements=True)]


def _dates_named(form: Form, text: str) -> list[Part]:
    """Of "change my dates"."""
    return [field for field in form.fields if field.is_date and words_of(text)[-1:] == ["dates"]]


def is_for_form_behind(session: Session, text: str) -> bool:
    page = session.page
    if not session.last_search or forms.same_form(session, form := session.last_search[1]):
        return False
    values = _values(session, form, text)
    # Further on, a city or a number may be for the address or the cart.
    is_sure = has_listing(page) or _OF_SEARCH.match(text) or all(field.is_date for field, _ in values)
    is_there = (values and is_sure) or _dates_named(form, text)
    return bool(is_there) and not named_values(text, page.fields, only_statements=True)


def search_again(session: Session, text: str) -> Flow[None]:
    assert session.last_search
    address, sent = session.last_search
    is_filled = any(field.value for form in session.page.forms if form.is_personal for field in form.typed)
    if is_filled and not (yield from hands.agrees("Please confirm: a new search will lose what you entered here")):
        raise Trouble("All right, I left it.")
    yield from hands.travel(session, lambda: session.tab.open(address))
    if not (form := forms.same_form(session, sent)):
        raise Trouble("The search form is no longer on its page. Say the whole search again.")
    held = {(field.name, field.kind): field for field in sent.fields if field not in _dates_named(sent, text)}
    with session.quietly():
        for field in form.fields:
            if old := held.get((field.name, field.kind)):
                yield from _put_back(session, field, old)
    form = forms.same_form(session, sent) or form
    for field in _dates_named(form, text)[:2]:
        yield from prompt(session, form, session.fresh(field))
    yield from forms.fill_in(session, _values(session, form, text), form)


def _put_back(session: Session, field: Part, old: Part) -> Flow[None]:
    if field.id not in session.page.by_id:
        return
    if field.kind in TOGGLES:
        if old.is_on != session.fresh(field).is_on and (old.is_on or field.kind == "checkbox"):
            yield from toggle(session, session.fresh(field), old.is_on)
    elif old.value and old.value != session.fresh(field).value:
        yield from set_value(session, field, old.value)
