"""An intention starts the site's search, or the right form."""

import re

from earskim.assistant import hands
from earskim.assistant.english import goals
from earskim.assistant.english.answers import SECRET
from earskim.assistant.english.meanings import PLACES, meanings_of, other_terms, words_of
from earskim.assistant.english.slots import without_whereabouts
from earskim.assistant.english.superlatives import take_budget, take_superlative
from earskim.assistant.english.values import unquoted
from earskim.assistant.matching import ENOUGH, GOOD, SAME, leaders
from earskim.assistant.page.changes import (
    has_listing,
    next_page,
    what_changed,
)
from earskim.assistant.page.forms import Form
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import Part
from earskim.assistant.page.wording import label
from earskim.assistant.session import Session
from earskim.assistant.skills import forms
from earskim.assistant.skills.assigning import named_values, sentence_values, sign_in_values
from earskim.assistant.skills.commands import activate
from earskim.assistant.skills.comparing import say_fitting
from earskim.assistant.skills.navigation import back, go_to_result, land
from earskim.assistant.skills.paging import turn_page
from earskim.assistant.skills.searching import detailed_form, search_box, search_more_widely, search_with
from earskim.assistant.skills.targets import best_of, settle
from earskim.assistant.skills.uncovering import uncover
from earskim.assistant.trouble import Trouble
from earskim.assistant.turns import Flow

_MAY_BE_SECRET = "I will not search for words that may be a password. Say go to the password, and then say it."
_NO_SEARCH = "I can find no search or form for that on this page. Say list the links, or go back."
_MOST_PAGES = 12
_ALSO_BEHIND = {"apply": ["begin"], "register": ["begin"], "log in": ["account"]}


def can_search(page: Page) -> bool:
    return bool(detailed_form(page) or search_box(page))


def details_in(page: Page, text: str) -> int:
    """How many fields of the page's search form the words fill."""
    form = detailed_form(page)
    return len(sentence_values(page, form.fields, text, with_rest=False)) if form else 0


def gives_details(page: Page, text: str) -> bool:
    return details_in(page, text) > 0


def _leaf_to(session: Session, name: str) -> Flow[bool]:
    """With no search to use, looks on this page and then on the next ones."""
    for _ in range(_MOST_PAGES):
        if found := leaders(name, session.page.parts, SAME):
            yield from land(session, found[0], "line")
            return True
        if not next_page(session.page) or not what_changed((yield from turn_page(session, 1)), session.page):
            break
    return False


def _way_in(page: Page, topic: str, least: float) -> list[Part]:
    links = [
        part
        for part in page.controls
        if part.kind in ("link", "tab", "button") and not page.result_of(part) and not page.form_of(part)
    ]
    return next(filter(None, (leaders(words, links, least) for words in goals.section_names(topic))), [])


def _place_named(page: Page, topic: str) -> list[Part]:
    """Such as the link to "my basket", whatever the site calls it."""
    places = meanings_of(topic) & PLACES if not other_terms(topic) else ()
    return sorted(page.with_meaning(*places), key=lambda part: not part.leads_away)


def _opener_for(page: Page, wish: str) -> tuple[Part, str] | None:
    """The button whose name begins the wish, as in "reserve a table for four", and the rest."""
    for part in page.controls:
        if part.kind in ("button", "link") and " " in part.name and wish.lower().startswith(part.name.lower()):
            return None if part.form or page.result_of(part) else (part, wish[len(part.name) :].strip())
    return None


def _form_sent_by(page: Page, wish: str) -> Form | None:
    """The form whose button has the wish's verb, as "Book" has for "book a lane"."""
    if goals.is_shopping(wish) or goals.is_travel(wish):
        return None
    for form in page.forms:
        is_for_filling = form.typed and not form.is_search and not page.result_of(form.fields[0])
        if is_for_filling and form.button and words_of(form.button.name)[:1] == words_of(wish)[:1]:
            return form
    return None


def by_opener(session: Session, wish: str) -> Flow[bool]:
    """Starts the form that a button opens or sends, if the wish begins as that button's name does."""
    page = session.page
    if detailed_form(page):
        return False
    if found := _opener_for(page, wish):
        yield from start_form(session, "", found[1], found[0])
    elif form := _form_sent_by(page, wish):
        yield from forms.fill_in(session, sentence_values(page, form.fields, wish, with_rest=False), form)
    else:
        return False
    return True


def _ways_to_search(page: Page) -> list[Part]:
    """A button such as "Find booking" sends a form, and leads to no search."""
    return [part for part in page.with_meaning("search") if not part.submits] or page.with_meaning("home")


def search(session: Session, wish: str, *, may_move: bool = True) -> Flow[None]:
    if re.search(rf"(?i)\b(?:my|with|using) (?:the )?{SECRET.pattern} \S|{SECRET.pattern} is ", wish):
        raise Trouble(_MAY_BE_SECRET)
    page = session.page
    superlative, rest = take_superlative(wish) if unquoted(wish) is None else (None, wish)
    topic = goals.topic_of(rest)
    form, box = detailed_form(page), search_box(page)
    values = sentence_values(page, form.fields, topic) if form else []
    # A site's search box knows nothing of prices, so they are compared here.
    is_within, topic = take_budget(topic) if not form and unquoted(wish) is None else (None, topic)
    if (superlative or is_within) and has_listing(page) and not values and goals.is_vague(topic):
        pass
    elif form and not values and not goals.is_travel(wish) and (links := _way_in(page, topic, ENOUGH)):
        yield from activate(session, (yield from settle(session, links)))
    elif form:
        yield from forms.fill_in(session, values, form)
        yield from search_more_widely(session, form)
    elif may_move and (links := _way_in(page, goals.kind_of_thing(topic), GOOD)) and (not box or goals.is_travel(wish)):
        before = yield from hands.click(session, (yield from settle(session, links)))
        if not can_search(session.page):
            return hands.report(session, before)
        return (yield from search(session, wish, may_move=False))
    elif box and goals.is_vague(topic):
        yield from hands.fill(session, box.typed[0], "")
        yield from forms.fill_in(session, form=forms.same_form(session, box))
    elif box:
        yield from search_with(session, box, topic)
    elif links := _way_in(page, topic, GOOD):
        yield from activate(session, (yield from settle(session, links)))
    elif not page.with_meaning("search", "home") and (yield from _leaf_to(session, without_whereabouts(topic))):
        return None
    elif may_move and (ways := _ways_to_search(page)):
        yield from hands.click(session, ways[0])
        if session.page.replaces(page) and not can_search(session.page) and not _way_in(session.page, topic, GOOD):
            yield from back(session, is_quiet=True)
            session.take_said()
            raise Trouble(_NO_SEARCH)
        return (yield from search(session, wish, may_move=False))
    else:
        raise Trouble(_NO_SEARCH)
    fitting = [result for result in session.page.results if not is_within or is_within(result.text)]
    if superlative and fitting:
        best = best_of(fitting, superlative)
        session.say(f"The {superlative.name}{' at that price' * bool(is_within)} is:")
        go_to_result(session, best)
    elif is_within and has_listing(session.page):
        if not fitting:
            raise Trouble("None of the results here has that price.")
        session.say("At that price:")
        say_fitting(session, fitting)
    return None


def form_for(page: Page, goal: str) -> Form | None:
    def fits(form: Form) -> bool:
        meanings = {meaning for field in form.fields for meaning in field.meanings}
        if goal in ("compose", "reply", "contact", "forward"):
            return "message" in meanings or (goal == "forward" and "recipient" in meanings)
        called = {*(form.button.meanings if form.button else ()), *meanings_of(page.name)}
        # Some sites ask for the name first, and for the password on the next page.
        signs_in = "password" in meanings or (not form.is_marginal and meanings & {"email", "username"})
        return goal in called and not form.is_search and (goal != "log in" or bool(signs_in))

    found = [form for form in page.forms if fits(form)]
    return max(found, key=lambda form: bool(form.button and goal in form.button.meanings), default=None)


def _sign_in_for(session: Session, goal: str) -> Flow[None]:
    page = session.page
    is_barred = goal not in ("", "log in", "register") and "log in" in meanings_of(page.name)
    if is_barred and not form_for(page, goal) and (form := form_for(page, "log in")):
        session.say("The site asks you to sign in first")
        before = yield from forms.complete(session, form)
        if form_for(session.page, "log in"):
            hands.report(session, before)
            raise Trouble("You are not signed in. Say log me in to try again.")
        session.say(session.page.name)


def start_form(session: Session, goal: str, details: str, opener: Part | None = None) -> Flow[None]:
    """Follows the links that mean the goal, such as "compose" or "apply", until there is a form for it."""
    before, followed = session.page, set[str]()
    if goal and not opener and not form_for(before, goal):
        yield from uncover(session, goal)
    while opener or not (form := form_for(session.page, goal)):
        ways = (
            [opener]
            if opener
            else [
                part
                for part in session.page.with_meaning(goal)
                or _way_in(session.page, details, GOOD)
                or session.page.with_meaning(*_ALSO_BEHIND.get(goal, ()))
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
        yield from _sign_in_for(session, goal)
    values = sign_in_values(form.fields, details) if goal == "log in" else []
    if values and len(named := named_values(details.removeprefix("with "), form.fields)) > 1:
        # In "with card number 123", the page's own name for the field shows where the value starts.
        own = [(found[0], value) for found, value in named]
        values = own if values[0][1].lower() in words_of(values[0][0].name) else values
    values = values or sentence_values(session.page, form.fields, details, with_rest=goal == "compose")
    return (yield from forms.fill_in(session, values, form))


def pursue(session: Session, wish: str) -> Flow[None]:
    page = session.page
    if goal := goals.goal_of(wish):
        return (yield from start_form(session, *goal))
    if SECRET.search(wish) and not _way_in(page, wish, GOOD):
        raise Trouble(_MAY_BE_SECRET)
    if places := _place_named(page, goals.topic_of(wish)):
        return (yield from activate(session, places[0]))
    if (yield from by_opener(session, wish)):
        return None
    if (
        not detailed_form(page)
        and (links := _way_in(page, goals.topic_of(wish), SAME if can_search(page) else GOOD))
        and not goals.is_travel(wish)
        and not (can_search(page) and goals.is_shopping(wish))
    ):
        return (yield from activate(session, (yield from settle(session, links))))
    return (yield from search(session, wish))
