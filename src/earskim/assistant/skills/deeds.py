"""Does to a result or a page what a verb says: play it, delete it, reply to it."""

import re
from dataclasses import replace

from earskim.assistant import hands
from earskim.assistant.english import goals
from earskim.assistant.english.kindred import says_in_other_words
from earskim.assistant.english.meanings import meanings_of
from earskim.assistant.english.references import Reference, parse_reference
from earskim.assistant.english.requests import Step
from earskim.assistant.english.risks import DELETES
from earskim.assistant.english.slots import DICTATION, from_cart, split_recipient
from earskim.assistant.matching import GOOD, SAME, leaders, ranked, share_found
from earskim.assistant.page.changes import found_nothing, has_listing
from earskim.assistant.page.forms import Form
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import MARGINS, Part
from earskim.assistant.page.results import Result
from earskim.assistant.page.wording import shortened
from earskim.assistant.session import Session
from earskim.assistant.skills import (
    appending,
    arranging,
    cart,
    choosing,
    chores,
    commands,
    creating,
    fields,
    forms,
    leaving,
    navigation,
    plans,
    seeking,
    shelves,
    wishes,
)
from earskim.assistant.skills.assigning import sentence_values
from earskim.assistant.skills.paging import page_turner, turn_page
from earskim.assistant.skills.rows import (
    cards_named,
    each_row,
    missing_words,
    rows_named,
    without_kind,
)
from earskim.assistant.skills.targets import (
    find_result,
    is_about_results,
    of_unit,
    pick_row,
    results_named,
    settle,
)
from earskim.assistant.skills.uncovering import uncover
from earskim.assistant.trouble import Trouble
from earskim.assistant.turns import Flow

_TICKS = re.compile(r"accept|agree|mark|add|subscribe|sign (?:me )?up", re.I)
"""These may be done by ticking a box."""
_MOST_PAGES = 8
_WRITING = frozenset({"reply", "forward", "apply"})
_DONE = re.compile(r"(?: as)? (?P<not>not |un|in)?(?P<state>done|completed?|finished)$", re.I)
_FINISHING = ("complete", "completed", "done", "finish", "finished", "resolve")
_STATE = re.compile(r"(?: as (?=\w)| (?=(?:un)?read$|done$|complete$))(.+)$", re.I)
_TICKED = re.compile(r"(?:the |all )*(?:selected|ticked|checked)(?: \w+)?", re.I)
_OWN = re.compile(r"(?:manage|view|my|your) (?:my |your )?(.+)", re.I)
_NOT_GOODS = re.compile(
    r"\b(?:wish ?list|favou?rites|review|address|coupon|voucher|(?<!\w )note|gift (?:wrap|message))\b", re.I
)


def play(session: Session, text: str) -> Flow[None]:
    reference = parse_reference(text)
    if not of_unit(session.page.parts, "media") and has_listing(session.page):
        is_named = reference.unit != "media" and (
            is_about_results(session.page, reference) or results_named(session.page, reference.name)
        )
        result = yield from find_result(session, reference if is_named else Reference(""))
        if result.opener and not session.page.with_meaning("play", within=result):
            yield from hands.click(session, result.opener)
            session.say(session.page.name)
            reference = Reference("")
    page = session.page
    if recordings := of_unit(page.parts, "media"):
        named = [one for one in recordings if share_found(reference.name, navigation.media_name(page, one)) > GOOD]
        counted = recordings[reference.order - (reference.order > 0) :] if reference.order else []
        at = [one for one in recordings if one is session.cursor or (session.result and one in session.result)]
        yield from navigation.land(session, (named or counted or at or recordings)[0], "media")
    elif buttons := page.with_meaning("play", within=session.result):
        yield from commands.activate(session, buttons[0])
    else:
        raise Trouble("There is nothing to play on this page. Say read the page, or go back.")


def _in_shop(session: Session, step: Step) -> Flow[bool]:
    """There, "add" and "remove" are about the cart."""
    page, verb = session.page, meanings_of(step.word)
    if step.rest and leaders(step.said, page.controls, SAME):
        return False
    is_shop = (
        shelves.sells(page)
        or session.in_cart
        or (page.with_meaning("cart") and (has_listing(page) or found_nothing(page)))
    )
    if "add to cart" in verb and (is_shop or seeking.has_goods(page, step.rest)) and not _NOT_GOODS.search(step.rest):
        yield from plans.add_to_cart(session, step.rest)
    elif "delete" in verb and (from_cart(step.rest) or cart.may_hold(session, step.rest)):
        yield from cart.remove(session, step.rest or "it")
    else:
        return False
    return True


def _by_ticking(session: Session, step: Step, verb: str) -> Flow[bool]:
    page = session.page
    boxes = [field for field in page.fields if field.kind == "checkbox"]
    if not boxes or not _TICKS.match(verb) or leaders(step.said, page.controls, SAME):
        return False
    state = _DONE.search(step.rest) if verb.lower() == "mark" else None
    name = step.rest[: state.start()] if state else step.rest.removeprefix("for ")
    # "Add milk" does not tick off the milk that is on a list already.
    named = leaders(parse_reference(name).whole, boxes, GOOD)
    named = [box for box in named if verb.lower() != "add" or (box.form and not page.result_of(box))]
    if state and not named and (row := (yield from _row_for(session, name))):
        named = [box for box in boxes if box in row and not chores.in_row(state["state"], row)]
    if named:
        yield from fields.toggle(session, (yield from settle(session, named)), not (state and state["not"]))
    elif verb.lower() == "mark" and not has_listing(page) and not state:
        yield from choosing.select(session, step)
    else:
        return False
    return True


def _row_for(session: Session, whom: str, verb: str = "") -> Flow[Result | None]:
    page, reference = session.page, parse_reference(whom)
    if reference.is_bare or (reference.is_pointing and not reference.order):
        is_in_list = has_listing(page) and (whom or session.result)
        return (yield from find_result(session, reference)) if is_in_list else session.result

    def is_fit(row: Result) -> bool:
        return len(chores.in_row(verb, row)) in ((0, 1) if page.result_of(row.head) else (1,))

    for name in () if reference.superlative else (reference.whole, reference.name * (not reference.order)):
        rows = rows_named(page, name, is_fit) or cards_named(page, name, chores.for_verb(verb, page.controls))
        if rows := rows or rows_named(page, name):
            return (yield from pick_row(rows))
    links = [part for part in page.controls if part.leads_away and part.region == "main" and not page.result_of(part)]
    if verb and (titles := leaders(without_kind(page, reference.whole), links, SAME)):
        return (yield from pick_row([Result([title]) for title in titles]))
    is_result = is_about_results(page, reference) or results_named(page, reference.name)
    return (yield from find_result(session, reference)) if page.results and is_result else None


def _row_further_on(session: Session, name: str) -> Flow[Result | None]:
    """On a later page of the list, if this page does not have the words at all."""
    page, turned = session.page, 0
    if not has_listing(page) or not missing_words(name, " ".join(part.name for part in page.parts)):
        return None
    while turned < _MOST_PAGES and page_turner(session.page, 1):
        yield from turn_page(session, 1)
        turned += 1
        if rows := rows_named(session.page, name):
            return (yield from pick_row(rows))
    while turned and page_turner(session.page, -1):
        yield from turn_page(session, -1)
        turned -= 1
    if session.page is not page:
        raise Trouble(f"I cannot find {shortened(name, 60)} in this list. Say read the results, or search for it.")
    return None


def _write(session: Session, step: Step, verb: str) -> Flow[None]:
    """Replying, forwarding and applying each lead to a form."""
    goal = min(meanings_of(verb) & _WRITING)
    dictation = DICTATION.search(step.rest)
    whom, details = (step.rest[: dictation.start()], step.rest[dictation.start() :]) if dictation else (step.rest, "")
    if goal == "forward":
        whom, recipient = split_recipient(whom)
        details = f"{recipient} {details}"
    page = session.page
    buttons = chores.for_verb(verb, page.controls)
    is_listed = has_listing(page) or any(map(page.result_of, buttons))
    row = (yield from _row_for(session, whom.strip())) if is_listed else None
    if is_listed and whom.strip() and not row and goal != "apply":
        raise Trouble("None of the results has that name. Say read the results, or search for it.")
    if row:
        session.say(f"Forwarding {shortened(row.text, 100)}" * (goal == "forward"))
        buttons = yield from chores.buttons_for(session, verb, row)
    opener = None if wishes.form_for(session.page, goal) or not buttons else (yield from settle(session, buttons))
    yield from wishes.start_form(session, goal, details or whom * (not row and goal == "apply"), opener)


def _way_to_own(page: Page, thing: str) -> Part | None:
    """Such as "Manage booking", for "my reservation"."""
    named = parse_reference(thing).name
    links = ((part, _OWN.fullmatch(part.name)) for part in page.controls if part.leads_away)
    found = [part for part, own in links if own and named and says_in_other_words(own[1], named)]
    return min(found, key=lambda part: part.region in MARGINS, default=None)


def _on_own_page(session: Session, verb: str, way: Part) -> Flow[None]:
    """A form there may first ask which one is meant."""
    before = yield from hands.click(session, way)
    session.say(f"Opened {way.name}")
    form = forms.main_form(session)
    if form and not (form.is_marginal or chores.for_verb(verb, session.page.controls)):
        before = yield from forms.complete(session, form)
    if buttons := chores.for_verb(verb, session.page.controls):
        return (yield from chores.press(session, verb, buttons))
    return hands.report(session, before)


def _on_thing(session: Session, step: Step, verb: str) -> Flow[None]:
    page, whom = session.page, step.rest
    pressable = [part for part in page.controls if not part.is_field]
    # "Save this job" is not the link "Saved jobs".
    deeds = [part for part in pressable if not chores.is_place(verb, part)]
    if same := leaders(step.said, deeds, SAME):
        return (yield from chores.press(session, verb, same))
    if rows := each_row(session, whom):
        for one in rows:
            yield from chores.on_row(session, verb, one)
        return None
    if _TICKED.fullmatch(whom):
        return (yield from chores.on_ticked(session, verb))
    if (state := _STATE.search(whom)) and verb.lower() == "mark":
        verb, whom = state[1], whom[: state.start()]
        verb = next((word for word in _FINISHING if verb in _FINISHING and chores.for_verb(word, pressable)), verb)
    reference, buttons = parse_reference(whom), chores.for_verb(verb, pressable)
    shared = [part for part in buttons if not page.result_of(part)]
    # "Delete this group" on the group's own page is not about a row there.
    is_page = reference.is_pointing or not missing_words(without_kind(page, reference.name), page.name)
    if is_page and shared and not (session.result and has_listing(page)):
        return (yield from chores.press(session, verb, leaders(step.said, shared, GOOD) or shared))
    if row := (yield from _row_for(session, whom, verb)) or (yield from _row_further_on(session, reference.whole)):
        return (yield from chores.on_row(session, verb, row))
    if lists := [field for field in page.fields if field.options and ranked(verb, [field], GOOD)]:
        return (yield from fields.set_value(session, lists[0], whom.removeprefix("by ")))
    if named := leaders(step.said, [part for part in deeds if ranked(verb, [part])], GOOD):
        return (yield from chores.press(session, verb, named))
    # The only such button will do, unless the words name something that the page does not.
    is_about_it = not missing_words(without_kind(page, reference.name), " ".join(part.name for part in page.parts))
    is_safe = not DELETES.search(verb) or (
        is_about_it and all(chores.says_no_more(part, step.said) for part in buttons)
    )
    if (len(buttons) == 1 and is_safe) or (buttons and reference.is_bare):
        return (yield from chores.press(session, verb, buttons))
    if not buttons and (way := _way_to_own(page, whom)):
        return (yield from _on_own_page(session, verb, way))
    if not buttons and not page.with_meaning("menu") and not page.results:
        raise chores.no_way(verb)
    if whom:
        raise Trouble(
            f"I cannot find {shortened(reference.whole, 60)} on this page. Say read the page, or search for it."
        )
    return (yield from commands.press_named(session, verb))


def _mailing_list(page: Page) -> Form | None:
    lone = (form for form in page.forms if len(form.typed) == 1 and "email" in form.typed[0].meanings)
    return next((form for form in lone if form.button and form.button.meanings & {"subscribe", "register"}), None)


def do(session: Session, step: Step) -> Flow[None]:
    """A verb that a control is named by: "delete the second one", "reply to Ann saying yes"."""
    verb, page = step.word.split(" to")[0].split(" for")[0], session.page
    goal, is_named = goals.goal_of(step.said), leaders(step.said, page.controls, SAME)
    if added := appending.addition(page, step.said):
        return (yield from appending.append(session, *added))
    if (yield from _in_shop(session, step)) or (yield from _by_ticking(session, step, verb)):
        return None
    if "subscribe" in meanings_of(step.said) and verb.lower() != "unsubscribe" and (form := _mailing_list(page)):
        return (yield from forms.fill_in(session, sentence_values(page, form.fields, step.rest, with_rest=False), form))
    if verb.lower() in ("sort", "filter") and step.rest:
        return (yield from (arranging.sort if verb.lower() == "sort" else arranging.narrow)(session, step.rest))
    if "log out" in meanings_of(verb.replace(" me ", " ")):
        return (yield from leaving.log_out(session))
    if not goal and not rows_named(page, parse_reference(step.rest).whole):
        yield from uncover(session, step.said)
    if verb.lower() in ("add", "create") and not goal:
        return (yield from creating.create(session, step.said, step.rest))
    can_forward = has_listing(page) or page.with_meaning("forward")
    verb = "forward" if verb.lower() == "send" and can_forward and split_recipient(step.rest)[1] else verb
    if goal and goal[0] == "register" and page.with_meaning("apply") and not page.with_meaning("register"):
        return (yield from do(session, replace(step, said=f"apply {step.rest}", word="apply")))
    if goal and not (goal[0] == "apply" and (has_listing(page) or page.with_meaning("apply"))):
        return (yield from wishes.start_form(session, *goal))
    is_writing = meanings_of(verb) & _WRITING and not (
        is_named and step.rest and verb.lower() == "apply" and is_named[0].submits
    )
    return (yield from (_write if is_writing else _on_thing)(session, step, verb))


def names_row(page: Page, said: str) -> bool:
    """Whether the words are some verb and then a row of this page, as "unpublish winter fair" is."""
    verb, _, thing = said.partition(" ")
    return not rows_named(page, said) and bool(rows_named(page, parse_reference(thing).whole) and verb.isalpha())
