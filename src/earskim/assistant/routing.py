"""Gives each step of a request to its skill. Where the words have no known verb, the dialogue act decides."""

import re
from dataclasses import replace
from itertools import zip_longest

from earskim.assistant import hands
from earskim.assistant.english import answers, slots
from earskim.assistant.english.asking import asks_leave, is_about_page
from earskim.assistant.english.goals import goal_of, is_definite, is_shopping, is_travel
from earskim.assistant.english.meanings import meanings_of, words_of
from earskim.assistant.english.references import parse_reference, unit_of
from earskim.assistant.english.requests import Step, Verb, parse_step, without_closing
from earskim.assistant.english.values import with_digits
from earskim.assistant.matching import GOOD, SAME, leaders, ranked, share_found
from earskim.assistant.page.changes import has_listing
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import Part
from earskim.assistant.session import Session
from earskim.assistant.skills import (
    arranging,
    cart,
    choosing,
    commands,
    deeds,
    entering,
    errands,
    fields,
    forms,
    navigation,
    plans,
    questions,
    reading,
    refining,
    shelves,
    verbless,
    wishes,
)
from earskim.assistant.skills.assigning import named_values
from earskim.assistant.skills.helping import advice
from earskim.assistant.skills.targets import find, find_result, is_about_results, results_named, settle
from earskim.assistant.trouble import NotUnderstood, Trouble
from earskim.assistant.turns import Flow, Turn
from earskim.levels import FULL

_SETTING = frozenset({Verb.FILL, Verb.SELECT, Verb.UNDO})
_EDITS = _SETTING | {Verb.UNSELECT, Verb.CLEAR, Verb.DO, Verb.UNKNOWN}
_READS = (Verb.READ, Verb.SKIM, Verb.SUMMARIZE)
_MAY_BE_NAMES = _EDITS | {Verb.TOP, Verb.CLICK, Verb.GO_TO, Verb.SEARCH, Verb.SUBMIT}
_MAY_PICK = frozenset({Verb.UNKNOWN, Verb.WISH, Verb.SEARCH, Verb.SELECT, Verb.GO_TO, Verb.CLICK, Verb.ADD, Verb.BUY})
_OPENS = re.compile(r"^(?:take me|view|visit)|\blink\b", re.I)
"""These open a result, where "go to" only moves to it."""
_SEES_WHAT = re.compile(r"\b(?:see|find out) (?:what|which)\b", re.I)


def _go_on(session: Session, step: Step) -> Flow[None]:
    visit, page = session.visit, session.page
    buttons = [part for part in page.with_meaning("continue") if not has_listing(page)]
    direction = -1 if step.verb is Verb.PREVIOUS else 1
    if (
        visit.reading
        and unit_of(step.rest) in (None, "line")
        and not (step.rest and session.opened_from and not unit_of(step.rest))
    ):
        reading.read_on(session, visit.reading, direction)
    elif step.verb is Verb.CONTINUE and "read" in step.said.lower():
        reading.read(session, FULL)
    elif step.verb is Verb.CONTINUE and visit.unfinished:
        yield from visit.unfinished()
    elif step.verb is Verb.CONTINUE and buttons:
        yield from commands.activate(session, buttons[0])
    elif step.rest and not unit_of(step.rest) and (named := leaders(step.said, page.controls, SAME)):
        yield from commands.activate(session, (yield from settle(session, named)))
    else:
        yield from navigation.move(session, step.rest, direction)


def _is_about_list_behind(session: Session, step: Step) -> bool:
    """Such as "the other one", on a page that was opened from a list."""
    page, named = session.page, re.search(r"(?i)\bthe (.+?)(?: ones?)?$", step.rest)
    if not (named and session.opened_from) or has_listing(page) or step.verb not in _MAY_PICK:
        return False
    if ranked(name := named[1], page.controls) or share_found(name, page.name) > GOOD:
        return False
    is_option = any(share_found(name, option) > GOOD for field in page.fields for option in field.options)
    is_title = any(share_found(name, title) > GOOD for title in session.titles_behind)
    return not is_option and (name == "other" or is_title)


def _is_page_behind(session: Session, step: Step) -> bool:
    """Of "go back to the lighthouse"."""
    name = parse_reference(step.rest).name
    is_behind = share_found(name, session.page_behind.name) > GOOD >= share_found(name, session.page.name)
    return "back" in words_of(step.said) and is_behind and not ranked(name, session.page.controls, GOOD)


def _line_to_recount(session: Session, step: Step) -> slots.Split | None:
    """Of "change the eggs to three"."""
    names = [*session.in_cart, *(item.title for item in shelves.in_cart(session.page))]
    for split in slots.statements(step.rest):
        if with_digits(split.value).isdecimal() and any(share_found(split.field, name) > GOOD for name in names):
            return split
    return None


def is_meant_for_us(session: Session, turn: Turn) -> bool:
    """What looks like self-talk is not, if it names something on this page or corrects what was just entered."""
    page, step = session.page, turn.steps[0]
    reference = parse_reference(step.said)
    return bool(
        answers.SECRET.search(turn.text)
        or is_about_page(turn.text)
        or _is_about_list_behind(session, step)
        or (
            answers.correction(turn.text)
            and session.visit.last_field
            and (answers.is_plain_correction(turn.text) or not turn.text.lower().startswith(("wait", "oops")))
        )
        or (step.verb is Verb.UNKNOWN and named_values(step.said, page.fields, only_statements=True))
        or leaders(step.said, page.controls, SAME)
        or (step.verb is Verb.UNKNOWN and verbless.names_something(session, step.said))
        or (reference.order and not reference.name)
        or (step.verb is Verb.WISH and (goal_of(step.rest) or is_shopping(step.rest) or is_travel(step.rest)))
    )


def _named_outright(page: Page, turn: Turn) -> list[Part]:
    """A name can sound like a command, or like two: "Start now", "Accept and send", "the Okay button"."""
    text = without_closing(turn.text)
    whole, reference = parse_step(text), parse_reference(text)
    has_own_plan = whole.verb not in _MAY_BE_NAMES or (whole.verb is Verb.DO and text.count(" ") < 2)
    if len(turn.steps) == 1 and (has_own_plan or whole.verb is Verb.CLICK):
        return []
    names = [turn.text, text, whole.rest * (whole.verb is Verb.CLICK), reference.name * (reference.unit == "button")]
    spellings = [words_of(name) for name in names if name and " " in turn.text.strip()]
    named = [part for part in page.controls if part.name and not part.is_field and words_of(part.name) in spellings]
    return [part for part in named if any(spellings) and not page.result_of(part)]


def _picks_result(session: Session, text: str) -> bool:
    """Such as "find the mail from Ann" or "show me the cheapest", when the list is here already."""
    page, reference = session.page, parse_reference(text)
    if not has_listing(page) or wishes.gives_details(page, text):
        return False
    named = results_named(page, reference.name)
    if is_about_results(page, reference):
        return bool(named) and (len(named) == len(page.results) or not wishes.can_search(page))
    return is_definite(text) and len(named) == 1


def _step(session: Session, step: Step, turn: Turn) -> Flow[None]:
    if _is_about_list_behind(session, step):
        yield from navigation.back(session, is_quiet=True)
    page = session.page
    match step.verb:
        case Verb.WISH | Verb.SEARCH | Verb.UNKNOWN if slots.start_and_end(step.rest) and any(
            field.suggests and "keywords" not in field.meanings for field in page.fields
        ):
            yield from entering.fill(session, step)
        case Verb.FILL | Verb.UNKNOWN if refining.is_for_form_behind(session, step.rest):
            yield from refining.search_again(session, step.rest)
        case Verb.STOP | Verb.CANCEL:
            if playing := [part for part in page.controls if part.kind == "media" and part.is_on]:
                yield from hands.play(session, playing[0], False)
            elif (
                step.verb is Verb.CANCEL
                and page.is_modal
                and (closers := leaders("cancel", page.controls) or page.with_meaning("close"))
            ):
                yield from commands.activate(session, closers[0])
            session.say("Stopped")
        case Verb.HELP | Verb.REPEAT | Verb.QUIT:
            session.say(advice(session))
        case Verb.WHERE:
            navigation.where(session)
        case Verb.BACK:
            yield from navigation.back(session)
        case Verb.FORWARD:
            hands.report(session, (yield from hands.travel(session, lambda: session.tab.travel(1))))
        case Verb.RELOAD:
            yield from navigation.reload(session)
        case Verb.ADDRESS if leaders(step.rest, page.controls, SAME):
            yield from commands.click(session, step)
        case Verb.ADDRESS:
            yield from navigation.open_address(session, step.rest)
        case Verb.NEXT | Verb.PREVIOUS | Verb.CONTINUE:
            yield from _go_on(session, step)
        case Verb.NEXT_PAGE | Verb.PREVIOUS_PAGE:
            yield from navigation.turn(session, 1 if step.verb is Verb.NEXT_PAGE else -1)
        case Verb.TOP | Verb.BOTTOM:
            yield from navigation.jump(session, step.verb is Verb.TOP)
        case Verb.GO_TO if _is_page_behind(session, step):
            yield from navigation.back(session)
        case Verb.GO_TO if turn.steps[0].verb is Verb.SEARCH and parse_reference(step.rest).order and has_listing(page):
            yield from commands.press_named(session, step.rest.replace(" link", " result"))
        case Verb.GO_TO:
            opens = bool(_OPENS.search(step.said)) or turn.steps[0].verb is Verb.SEARCH
            yield from navigation.go_to(session, step.rest or step.word, opens=opens)
        case Verb.LIST:
            navigation.list_all(session, step.rest)
        case Verb.READ | Verb.SKIM | Verb.SUMMARIZE:
            yield from reading.read_named(session, step)
        case Verb.FASTER | Verb.SLOWER:
            reading.change_speed(session, step)
        case Verb.IN_FULL:
            reading.read(session, FULL)
        case Verb.SPELL:
            yield from entering.spell_back(session, step)
        case Verb.KEY if step.rest.lower() == "tab":
            yield from navigation.move(session, "control", 1)
        case Verb.KEY:
            yield from commands.press_key(session, (step.rest or step.word).lower())
        case Verb.CLICK:
            yield from commands.click(session, step)
        case Verb.WISH if is_definite(step.rest) and parse_reference(step.rest).order and has_listing(page):
            yield from commands.click(session, step)
        case Verb.WISH if re.match(r"(?i)the one with ", step.rest) and _picks_result(session, step.rest):
            navigation.go_to_result(session, (yield from find_result(session, parse_reference(step.rest))))
        case Verb.SELECT if step.word.lower().endswith("take") and plans.is_for_sale(page, step.rest):
            yield from plans.buy(session, step, False)
        case Verb.SELECT | Verb.UNSELECT:
            yield from choosing.select(session, step, step.verb is Verb.SELECT)
        case Verb.FILL if (change := slots.quantity_change(step.rest)) and (cart.counters(page) or session.in_cart):
            yield from cart.set_quantity(session, *change)
        case Verb.FILL if line := _line_to_recount(session, step):
            yield from cart.set_quantity(session, with_digits(line.value), line.field)
        case Verb.FILL:
            yield from entering.fill(session, step)
            forms.take_up_voucher(session)
        case Verb.CLEAR if meanings_of(step.rest) == {"cart"} and not leaders(step.said, page.controls, GOOD):
            yield from cart.remove(session, "")
        case Verb.CLEAR:
            yield from entering.clear(session, step)
        case Verb.UNDO:
            yield from fields.undo(session)
        case Verb.SUBMIT:
            yield from commands.submit(session, step)
        case Verb.FORM:
            yield from forms.fill_in(session)
        case Verb.REVIEW:
            forms.review(session)
        case Verb.PLAY:
            yield from deeds.play(session, step.rest)
        case Verb.ADD:
            yield from plans.add_to_cart(session, step.rest)
        case Verb.BUY:
            yield from plans.buy(session, step, turn.act == "Command-Intention")
        case Verb.CART:
            yield from cart.show(session)
        case Verb.HOVER:
            part = yield from find(session, step.rest, commands.clickable(page, step.rest))
            hands.report(session, (yield from hands.focus(session, part, "hover")))
        case Verb.CHECK_OUT:
            yield from plans.check_out_or_offer(session)
        case Verb.DO:
            yield from deeds.do(session, step)
        case Verb.SEARCH if step.rest.lower() in ("it", "them") and forms.main_form(session):
            yield from commands.submit(session, Step(Verb.SUBMIT, "submit", word="submit"))
        case Verb.SEARCH if navigation.is_control_here(page, step.rest):
            yield from navigation.go_to(session, step.rest)
        case Verb.SEARCH if step.said.lower().startswith(("search", "look")):
            yield from wishes.search(session, step.rest)
        case Verb.SEARCH if _picks_result(session, step.rest):
            navigation.go_to_result(session, (yield from find_result(session, parse_reference(step.rest))))
        case Verb.SEARCH if step.said.lower().startswith(("what", "how")) and turn.act == "Question-Task":
            yield from questions.answer(session, step.rest)
        case Verb.SEARCH if step.said.lower().startswith("show") and arranging.can_narrow(page, step.rest):
            yield from arranging.narrow(session, step.rest)
        case Verb.WISH if turn.intent == "task":
            yield from errands.run(session, step.rest)
        case Verb.WISH if shelves.is_menu(page) and not goal_of(step.rest):
            yield from plans.add_to_cart(session, step.rest)
        case Verb.SEARCH | Verb.WISH:
            if wishes.gives_details(page, step.rest) or not (yield from verbless.by_mention(session, step.said, True)):
                yield from wishes.pursue(session, f"{step.word} {step.rest}".strip())
        case Verb.ASK if (
            slots.is_search_question(step.rest) and not has_listing(page) and wishes.gives_details(page, step.rest)
        ):
            yield from wishes.search(session, step.rest.partition("ny ")[2])
        case Verb.ASK if _SEES_WHAT.search(turn.text) and wishes.details_in(page, step.rest) > 1:
            yield from wishes.search(session, step.rest)
        case Verb.ASK:
            yield from questions.answer(session, step.rest)
        case Verb.UNKNOWN:
            if not (yield from verbless.as_values(session, step, turn)) and not (
                yield from verbless.as_name(session, step, turn)
            ):
                yield from verbless.as_guess(session, step, turn)


def _only_opens_list(page: Page, step: Step, following: Step) -> bool:
    """The start of "open the menu and pick Peru", where a list has that choice already."""
    is_list = step.verb is Verb.CLICK and parse_reference(step.rest).whole.lower() == "menu"
    return is_list and not page.with_meaning("menu") and bool(commands.lists_with(page, following.rest, SAME))


def _without_repeats(steps: list[Step]) -> list[Step]:
    """To buy is to add and check out, so "I'll have it, put it in the basket" and "buy it and pay" are one step."""
    kept = steps[:1]
    for step in steps[1:]:
        if kept[-1].verb is Verb.BUY and step.verb is Verb.ADD and parse_reference(step.rest).is_bare:
            kept[-1] = replace(step, rest=kept[-1].rest)
        elif kept[-1].verb is not Verb.BUY or step.verb is not Verb.CHECK_OUT:
            kept.append(step)
    return kept


def _carry_out_steps(session: Session, turn: Turn) -> Flow[None]:
    """A step that fails ends the request, so that a form is never sent with a value missing."""
    start, steps = session.page, _without_repeats(turn.steps)
    entered = start.revision, [(field.value, field.is_on) for field in start.fields]
    actions = session.actions
    if questions.answers_leave(session, turn):
        return
    if named := _named_outright(start, turn):
        yield from commands.activate(session, (yield from settle(session, named)))
    else:
        for step, following in zip_longest(steps, steps[1:]):
            if not (following and _only_opens_list(session.page, step, following)):
                yield from _step(session, step, turn)
            if step is steps[0] and step.verb is Verb.CLICK and following and following.verb in _READS:
                session.take_said()
    page, last = session.page, steps[-1]
    is_edit = entered != (page.revision, [(field.value, field.is_on) for field in page.fields])
    # A value that is said again changes nothing, and must not end the form.
    is_edit |= (
        last.verb is Verb.UNKNOWN
        and session.actions > actions
        and session.visit.cursor == session.visit.last_field != 0
    )
    is_pressed = named or last.verb in (Verb.CLICK, Verb.UNKNOWN)
    if is_pressed and "checkout" in meanings_of(last.said) and page.replaces(start):
        yield from plans.go_on_checking_out(session)
    elif (
        session.visit.unfinished
        and not named
        and (last.verb in _SETTING or (last.verb in _EDITS | {Verb.WISH, Verb.SEARCH} and is_edit))
    ):
        yield from session.visit.unfinished()


def carry_out(session: Session, turn: Turn) -> Flow[None]:
    """The second reading is tried only if the first has done, asked and said nothing."""
    if turn.intent == "hold":
        return session.say("All right, I have done nothing")
    if turn.intent == "other" and turn.steps[0].verb is not Verb.ASK:
        raise NotUnderstood("I cannot do that on a website. Say help to hear what you can do here.")
    progress = session.progress
    try:
        return (yield from _carry_out_steps(session, turn))
    except Trouble as trouble:
        if progress == session.progress and turn.act == "Question-Task" and asks_leave(turn.text):
            return (yield from questions.answer(session, turn.text))
        if not turn.second or progress != session.progress:
            raise
        first = trouble
    try:
        return (yield from _carry_out_steps(session, turn.second))
    except Trouble as trouble:
        is_clearer = isinstance(first, NotUnderstood) or progress != session.progress
        raise (trouble if is_clearer else first) from None
