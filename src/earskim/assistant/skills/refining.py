"""Changes a search from its results, when its form was left behind: "make it for two people"."""

from earskim.assistant import hands
from earskim.assistant.page.changes import has_listing
from earskim.assistant.session import Session
from earskim.assistant.skills import forms
from earskim.assistant.skills.assigning import named_values
from earskim.assistant.trouble import Trouble
from earskim.assistant.turns import Flow


def is_for_form_behind(session: Session, text: str) -> bool:
    page, behind = session.page, session.page_behind
    fields = [field for form in behind.forms if form.is_search for field in form.fields]
    is_there = has_listing(page) and len(fields) > 1 and named_values(text, fields, only_statements=True)
    return bool(is_there) and not named_values(text, page.fields, only_statements=True)


def search_again(session: Session, text: str) -> Flow[None]:
    """The browser puts back what the form held, except in boxes with suggestions of their own."""
    held = {field.name: field.value for field in session.page_behind.fields if field.kind == "textbox"}
    yield from hands.travel(session, lambda: session.tab.travel(-1))
    values = [(found[0], value) for found, value in named_values(text, session.page.fields, only_statements=True)]
    if not (values and (form := session.page.form_of(values[0][0])) and form.is_search):
        yield from hands.travel(session, lambda: session.tab.travel(1))
        raise Trouble("The search form is not on the page before this one. Say the whole search again.")
    lost = [(field, held[field.name]) for field in form.typed if not field.value and held.get(field.name)]
    yield from forms.fill_in(session, [*{**dict(lost), **dict(values)}.items()], form)
