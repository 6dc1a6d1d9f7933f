"""Compound commands: a short plan of basic ones, each found by what it means."""

from earskim.assistant import hands
from earskim.assistant.english import goals
from earskim.assistant.english.meanings import SOLD_OUT, meanings_of
from earskim.assistant.english.references import Reference, parse_reference
from earskim.assistant.english.requests import Step
from earskim.assistant.english.risks import STAYS_IN_SHOP
from earskim.assistant.english.slots import DICTATION, split_quantity, split_recipient
from earskim.assistant.matching import GOOD, SAME, leaders, ranked, share_found
from earskim.assistant.page.changes import has_listing, live_messages
from earskim.assistant.page.forms import Form
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import MARGINS, Part
from earskim.assistant.page.results import Result
from earskim.assistant.page.wording import shortened
from earskim.assistant.session import Session
from earskim.assistant.skills import commands, fields, forms, navigation, wishes
from earskim.assistant.skills.targets import find_result, is_about_results, of_unit, results_named, settle
from earskim.assistant.trouble import Trouble
from earskim.assistant.turns import Flow

_MOST_STEPS = 12
_FINAL = frozenset({"place order", "buy"})


def _meant_result(session: Session, reference: Reference) -> Flow[Result | None]:
    """None when the page itself is meant, as a product's is."""
    page = session.page
    is_this = reference.is_bare or (reference.is_pointing and not reference.order)
    if not page.results or (is_this and not session.result and not has_listing(page)):
        return None
    if not has_listing(page) and reference.name and share_found(reference.name, page.name) > GOOD:
        return None
    return (yield from find_result(session, reference))


def _control_for(session: Session, result: Result | None, *meanings: str) -> Flow[Part | None]:
    """In the result if it has one, and otherwise on the result's own page."""

    def first(within: Result | None) -> list[Part]:
        page = session.page
        for meaning in meanings:
            found = [
                part for part in page.with_meaning(meaning, within=within) if part.region not in MARGINS or not result
            ]
            if found := found if within else [part for part in found if not page.result_of(part)] or found:
                return found
        return []

    if result:
        session.move_to(result.head, "result")
        if found := first(result):
            return found[0]
        if not result.opener:
            return None
        yield from hands.click(session, result.opener)
    found = first(None)
    return (yield from settle(session, [part for part in found if part.kind == found[0].kind])) if found else None


def _choose_product(session: Session, text: str, *meanings: str) -> Flow[Part]:
    """The button that adds or buys it, once its quantity and options are set."""
    count, text = split_quantity(text)
    result = yield from _meant_result(session, parse_reference(text))
    name = (
        shortened(result.head.name if result.head.level or result.head.kind == "link" else result.text, 120)
        if result
        else session.page.name
    )
    if not (button := (yield from _control_for(session, result, *meanings))):
        is_out = any(SOLD_OUT.search(line.text) for line in session.page.main_lines)
        raise Trouble(
            f"{name} is not available. Say next result for another."
            if is_out
            else "I can find no way to buy that here. Say list the buttons, or go back."
        )
    form = session.page.form_of(button)
    if count:
        if not (
            counter := next((field for field in (form.fields if form else ()) if "quantity" in field.meanings), None)
        ):
            raise Trouble("There is no quantity to set here. Add one to the basket, and change the number there.")
        yield from fields.set_value(session, counter, count)
    if form and not form.is_personal:
        yield from forms.ask_for_missing(session, form)
    return session.fresh(button)


def add_to_cart(session: Session, text: str) -> Flow[None]:
    button = yield from _choose_product(session, text, "add to cart")
    result = session.page.result_of(button)
    before = yield from hands.click(session, button)
    if messages := live_messages(session.page):
        session.say(messages)
    else:
        session.say(f"Added {before.product_of(button)}")
        hands.report(session, before)
    if again := [one for one in session.page.results if result and one.head.name == result.head.name]:
        session.move_to(again[0].head, "result")
    session.say("Say check out when you are ready")


def _step_form(page: Page, *, may_log_in: bool = False) -> Form | None:
    candidates = [
        form
        for form in page.forms
        if not form.is_marginal and not form.is_search and form.button and not page.result_of(form.button)
    ]
    return next(
        (
            form
            for form in candidates
            if form.button
            and (
                form.button.meanings & {"continue", *_FINAL}
                or (
                    form.is_personal and form.button.meanings & {"submit", "save", "checkout", *["log in"] * may_log_in}
                )
            )
        ),
        None,
    )


def _way_on(page: Page, pressed: set[tuple[str, str]], may_enter: bool) -> Part | None:
    for meaning in ("place order", *["checkout"] * may_enter, "continue", *["cart"] * may_enter):
        for part in page.with_meaning(meaning):
            is_step = not STAYS_IN_SHOP.search(part.name) if meaning == "continue" else True
            is_paging = meaning == "continue" and "next page" in part.meanings and has_listing(page)
            if (
                is_step
                and not is_paging
                and (page.address, part.name) not in pressed
                and (meaning != "place order" or part.kind == "button")
            ):
                return part
    return None


def check_out(session: Session, *, may_enter: bool = True, before: Page | None = None) -> Flow[None]:
    """Page by page to the button that places the order. `may_enter` lets it go to the basket or the checkout first."""
    pressed: set[tuple[str, str]] = set()

    def resume() -> Flow[None]:
        return check_out(session, may_enter=False)

    for _ in range(_MOST_STEPS):
        page = session.page
        form = _step_form(page, may_log_in=not may_enter)
        if (
            not (control := form.button if form else _way_on(page, pressed, may_enter))
            or (page.address, control.name) in pressed
        ):
            break
        pressed.add((page.address, control.name))
        if form or control.meanings & _FINAL:
            session.say(page.name if before else "")
        session.visit.unfinished = resume
        before = yield from forms.complete(session, form, resume) if form else hands.click(session, control)
        session.visit.unfinished = None
        may_enter = may_enter and "cart" in control.meanings
        if control.meanings & _FINAL and not (
            form and _way_on(session.page, pressed, False) and "buy" in control.meanings
        ):
            break
    if before is None:
        raise Trouble("I can find no checkout on this page. Say go to the basket, or list the links.")
    hands.report(session, before)


def _is_listed(page: Page, reference: Reference, is_wish: bool) -> bool:
    """Whether it picks one of the results. "I want to buy a CD" is a search, even if the page lists one."""
    if not has_listing(page) or wishes.gives_details(page, reference.name):
        return False
    named = results_named(page, reference.name)
    if reference.superlative and not goals.is_vague(reference.name) and wishes.can_search(page) and is_wish:
        return len(named) == len(page.results)
    return is_about_results(page, reference) or (len(named) == 1 and not is_wish)


def buy(session: Session, step: Step, is_intention: bool) -> Flow[None]:
    page, text = session.page, step.rest
    reference = parse_reference(split_quantity(text)[1])
    is_this = reference.is_bare or reference.is_pointing
    is_wish = goals.is_indefinite(text) or (is_intention and bool(reference.superlative or not goals.is_definite(text)))
    is_listed = _is_listed(page, reference, is_wish)
    is_shown = (
        not has_listing(page)
        and bool(page.with_meaning("add to cart", "buy"))
        and share_found(reference.name, page.name) > GOOD
    )
    if not (is_this or is_listed or is_shown):
        yield from wishes.search(session, text)
        if not (reference.superlative and session.result):
            return
        text = "this"
    elif is_this and not session.result and session.in_cart and page.with_meaning("checkout") and has_listing(page):
        return (yield from check_out(session))
    elif (
        is_this
        and not has_listing(page)
        and not page.with_meaning("add to cart")
        and (_step_form(page) or page.with_meaning("place order", "checkout"))
    ):
        yield from check_out(session)
        return
    button = yield from _choose_product(session, text, "add to cart", "buy", "choose")
    if session.page.product_of(button) in session.in_cart:
        return (yield from check_out(session))
    before = yield from hands.click(session, button)
    if "add to cart" in button.meanings:
        session.say(live_messages(session.page) or f"Added {before.product_of(button)}")
    if session.page.identity != before.identity or "add to cart" in button.meanings or _step_form(session.page):
        yield from check_out(session, may_enter="add to cart" in button.meanings, before=before)
    else:
        hands.report(session, before)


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


def do(session: Session, step: Step) -> Flow[None]:
    """A verb that a control is named by: "delete the second one", "reply to Ann saying yes"."""
    page = session.page
    pressable = [part for part in page.controls if not part.is_field]
    verb = step.word.split(" to")[0].split(" for")[0]
    is_passed_on = (
        verb.lower() == "send" and (has_listing(page) or page.with_meaning("forward")) and split_recipient(step.rest)[1]
    )
    verb = "forward" if is_passed_on else verb
    meanings = meanings_of(verb) & {"reply", "forward", "apply"}
    goal = goals.goal_of(step.said)
    if goal and not (goal[0] == "apply" and (has_listing(page) or page.with_meaning("apply"))):
        return (yield from wishes.start_form(session, *goal))
    if not meanings and (same := leaders(step.said, pressable, SAME)):
        return (yield from commands.activate(session, (yield from settle(session, same))))
    dictation = DICTATION.search(step.rest)
    whom, details = (step.rest[: dictation.start()], step.rest[dictation.start() :]) if dictation else (step.rest, "")
    if "forward" in meanings:
        whom, recipient = split_recipient(whom)
        details = f"{recipient} {details}"
    reference = parse_reference(whom)
    if (
        not meanings
        and not reference.is_bare
        and not results_named(page, reference.name)
        and not is_about_results(page, reference)
    ):
        if lists := [field for field in page.fields if field.options and ranked(verb, [field], GOOD)]:
            return (yield from fields.set_value(session, lists[0], whom.removeprefix("by ")))
        if ranked(step.said, pressable, GOOD) or len(leaders(verb, pressable, GOOD)) != 1:
            return (
                yield from commands.click(
                    session,
                    Step(
                        step.verb, step.said, step.said if ranked(step.said, pressable, GOOD) else f"{verb} for {whom}"
                    ),
                )
            )
    is_listed = has_listing(page) or any(page.result_of(part) for part in leaders(verb, pressable, GOOD))
    is_unlisted_goal = (
        "apply" in meanings
        and not reference.is_pointing
        and not is_about_results(page, reference)
        and not results_named(page, reference.name)
    )
    result = (
        (yield from find_result(session, reference))
        if is_listed
        and not is_unlisted_goal
        and (
            whom or session.result or not leaders(verb, [part for part in pressable if not page.result_of(part)], GOOD)
        )
        else None
    )
    buttons = leaders(verb, [part for part in pressable if not result or part in result], GOOD)
    if result and not buttons and result.opener:
        yield from hands.click(session, result.opener)
        buttons = leaders(verb, [part for part in session.page.controls if not part.is_field], GOOD)
    if meanings:
        goal_name = min(meanings)
        is_open = wishes.form_for(session.page, goal_name) is not None
        opener = None if is_open or not buttons else (yield from settle(session, buttons))
        return (
            yield from wishes.start_form(
                session, goal_name, details or whom * (not result and goal_name == "apply"), opener
            )
        )
    if not buttons:
        raise Trouble(f"I can find no way to {verb.lower()} here. Say list the buttons.")
    return (yield from commands.activate(session, (yield from settle(session, buttons))))
