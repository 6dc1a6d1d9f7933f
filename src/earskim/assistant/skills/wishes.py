"""An intention starts the site's search, or the right form."""

from earskim.assistant import hands
from earskim.assistant.english import goals
from earskim.assistant.english.answers import SECRET
from earskim.assistant.english.meanings import meanings_of
from earskim.assistant.english.measures import take_superlative
from earskim.assistant.english.references import Reference
from earskim.assistant.english.values import unquoted
from earskim.assistant.matching import GOOD, SAME, leaders
from earskim.assistant.page.changes import found_nothing, has_listing
from earskim.assistant.page.forms import Form
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import Part
from earskim.assistant.page.wording import label
from earskim.assistant.session import Session
from earskim.assistant.skills import forms
from earskim.assistant.skills.assigning import sentence_values
from earskim.assistant.skills.commands import activate
from earskim.assistant.skills.navigation import go_to_result
from earskim.assistant.skills.targets import find_result, settle
from earskim.assistant.trouble import Trouble
from earskim.assistant.turns import Flow


def _search_box(page: Page) -> Form | None:
    boxes = [form for form in page.forms if form.is_search and len(form.typed) == 1 and not form.typed[0].is_date]
    return min(boxes, key=lambda form: form.is_marginal, default=None)


def _detailed_form(page: Page) -> Form | None:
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


def can_search(page: Page) -> bool:
    return bool(_detailed_form(page) or _search_box(page))


def gives_details(page: Page, text: str) -> bool:
    """Whether the words fill any field of the page's search form."""
    form = _detailed_form(page)
    return bool(form and sentence_values(page, form.fields, text, with_rest=False))


def _search_with(session: Session, form: Form, topic: str) -> Flow[None]:
    """A site that finds nothing is tried again with fewer words."""
    exact = unquoted(topic)
    attempts = [exact] if exact else goals.search_attempts(topic)
    for words in attempts:
        yield from hands.fill(session, form.typed[0], words)
        before = yield from forms.submit(session, forms.same_form(session, form) or form)
        if words == attempts[-1] or not found_nothing(session.page) or not (again := _search_box(session.page)):
            session.say(f"Searched for {words}")
            return hands.report(session, before)
        session.say(f"Nothing for {words}")
        form = again
    return None


def _way_in(page: Page, topic: str, least: float) -> list[Part]:
    links = [
        part
        for part in page.controls
        if part.kind in ("link", "tab", "button") and not page.result_of(part) and not page.form_of(part)
    ]
    return next(filter(None, (leaders(words, links, least) for words in goals.section_names(topic))), [])


def search(session: Session, wish: str, *, may_move: bool = True) -> Flow[None]:
    page = session.page
    superlative, rest = take_superlative(wish) if unquoted(wish) is None else (None, wish)
    topic = goals.topic_of(rest)
    form, box = _detailed_form(page), _search_box(page)
    values = sentence_values(page, form.fields, topic) if form else []
    if superlative and has_listing(page) and not values and goals.is_vague(topic):
        pass
    elif form:
        yield from forms.fill_in(session, values, form)
    elif may_move and (links := _way_in(page, goals.kind_of_thing(topic), GOOD)) and (not box or goals.is_travel(wish)):
        before = yield from hands.click(session, (yield from settle(session, links)))
        if not can_search(session.page):
            return hands.report(session, before)
        return (yield from search(session, wish, may_move=False))
    elif box and goals.is_vague(topic):
        yield from hands.fill(session, box.typed[0], "")
        yield from forms.fill_in(session, form=forms.same_form(session, box))
    elif box:
        yield from _search_with(session, box, topic)
    elif links := _way_in(page, topic, GOOD):
        yield from activate(session, (yield from settle(session, links)))
    elif may_move and (ways := page.with_meaning("search") or page.with_meaning("home")):
        yield from hands.click(session, ways[0])
        return (yield from search(session, wish, may_move=False))
    else:
        raise Trouble("I can find no search or form for that on this page. Say list the links, or go back.")
    if superlative and session.page.results:
        result = yield from find_result(session, Reference(wish, superlative=superlative))
        session.say(f"The {superlative.name} is:")
        go_to_result(session, result)
    return None


def form_for(page: Page, goal: str) -> Form | None:
    def fits(form: Form) -> bool:
        meanings = {meaning for field in form.fields for meaning in field.meanings}
        if goal in ("compose", "reply", "contact", "forward"):
            return "message" in meanings or (goal == "forward" and "recipient" in meanings)
        called = {*(form.button.meanings if form.button else ()), *meanings_of(page.name)}
        return goal in called and not form.is_search and (goal != "log in" or "password" in meanings)

    found = [form for form in page.forms if fits(form)]
    return max(found, key=lambda form: bool(form.button and goal in form.button.meanings), default=None)


def start_form(session: Session, goal: str, details: str, opener: Part | None = None) -> Flow[None]:
    """Follows the links that mean the goal, such as "compose" or "apply", until there is a form for it."""
    before, followed = session.page, set[str]()
    while opener or not (form := form_for(session.page, goal)):
        ways = (
            [opener]
            if opener
            else [
                part
                for part in session.page.with_meaning(goal) or _way_in(session.page, details, GOOD)
                if part.name not in followed
            ]
        )
        if not ways or len(followed) > 2:
            form = forms.main_form(session) if followed else None
            if form and not form.is_search:
                break
            if not followed:
                raise Trouble("I can find no way to do that on this page. Say list the links, or go back.")
            return hands.report(session, before)
        way, opener = (yield from settle(session, ways)), None
        followed.add(way.name)
        yield from hands.click(session, way)
        session.say(f"Opened {label(way)}")
    return (
        yield from forms.fill_in(
            session, sentence_values(session.page, form.fields, details, with_rest=goal == "compose"), form
        )
    )


def pursue(session: Session, wish: str) -> Flow[None]:
    page = session.page
    if goal := goals.goal_of(wish):
        return (yield from start_form(session, *goal))
    if SECRET.search(wish) and not _way_in(page, wish, GOOD):
        raise Trouble("I will not search for words that may be a password. Say go to the password, and then say it.")
    if (
        not _detailed_form(page)
        and (links := _way_in(page, goals.topic_of(wish), SAME if can_search(page) else GOOD))
        and not goals.is_travel(wish)
        and not (can_search(page) and goals.is_shopping(wish))
    ):
        return (yield from activate(session, (yield from settle(session, links))))
    return (yield from search(session, wish))
