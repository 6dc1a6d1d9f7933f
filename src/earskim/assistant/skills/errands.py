"""A wish that is no search, such as "renew my books": finds the row, form or link that is for it."""

from contextlib import suppress

from earskim.assistant.english import goals
from earskim.assistant.english.credentials import credentials
from earskim.assistant.english.meanings import meanings_of, words_of
from earskim.assistant.english.references import Reference
from earskim.assistant.english.requests import Step, Verb
from earskim.assistant.intents import nearness
from earskim.assistant.matching import GOOD, leaders
from earskim.assistant.page.forms import Form
from earskim.assistant.page.model import Page
from earskim.assistant.session import Session
from earskim.assistant.skills import commands, deeds, forms, guessing, wishes
from earskim.assistant.skills.assigning import sentence_values
from earskim.assistant.skills.targets import settle
from earskim.assistant.trouble import Trouble
from earskim.assistant.turns import Flow

_ABOUT_THE_SAME = 0.5


def _own_form(session: Session, wish: str) -> Form | None:
    """This page's form, if the wish has values for it, or the page's name or the button says what the wish does."""
    form = forms.main_form(session)
    if not form or not form.button or form.is_search or form.is_marginal:
        return None
    if sentence_values(session.page, form.fields, wish, with_rest=False):
        return form
    return form if max(nearness(wish, [session.page.name, form.button.name])) >= _ABOUT_THE_SAME else None


def _is_for_a_row(page: Page, wish: str) -> bool:
    return deeds.names_row(page, wish) and bool(leaders(wish.partition(" ")[0], page.controls, GOOD))


def run(session: Session, wish: str) -> Flow[None]:
    page = session.page
    if goals.goal_of(wish) or goals.is_travel(wish):
        return (yield from wishes.pursue(session, wish))
    if _is_for_a_row(page, wish):
        verb, _, thing = wish.partition(" ")
        return (yield from deeds.do(session, Step(Verb.DO, wish, thing, verb)))
    if (yield from wishes.by_opener(session, wish)):
        return None
    if buttons := [
        part
        for part in page.controls
        if part.submits and f"{wish.lower()} ".startswith(f"{part.name.lower()} ") and " " in part.name
    ]:
        return (yield from commands.activate(session, buttons[0]))
    if form := _own_form(session, wish):
        return (yield from forms.fill_in(session, sentence_values(page, form.fields, wish, with_rest=False), form))
    ways = [part for part in page.controls if not part.is_field and not page.form_of(part)]
    way = (yield from settle(session, named)) if (named := leaders(wish, ways, GOOD)) else None
    if (
        not way
        and "my" in words_of(wish)
        and (accounts := page.with_meaning("account"))
        and "account" not in meanings_of(page.name)
    ):
        way = guessing.link_about(page, wish, is_clear=True) or accounts[0]
    if not way and not credentials(wish)[1]:
        with suppress(Trouble):
            way = yield from guessing.guess(session, Reference(wish, wish), ways, None)
    return (yield from wishes.start_form(session, "", wish, way) if way else wishes.pursue(session, wish))
