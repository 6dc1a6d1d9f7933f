"""Gives each step of a request to its skill. Where the words have no known verb, the dialogue act decides."""

from contextlib import suppress

from earskim.assistant import hands
from earskim.assistant.english import answers
from earskim.assistant.english.goals import goal_of, is_definite, is_shopping, is_travel
from earskim.assistant.english.meanings import meanings_of
from earskim.assistant.english.references import parse_reference, unit_of
from earskim.assistant.english.requests import Step, Verb
from earskim.assistant.english.values import without_lead_in
from earskim.assistant.matching import GOOD, SAME, leaders, likeness, share_found
from earskim.assistant.page.changes import has_listing
from earskim.assistant.page.wording import lines_of
from earskim.assistant.session import Session
from earskim.assistant.skills import commands, fields, forms, navigation, plans, questions, reading, wishes
from earskim.assistant.skills.assigning import named_values, sentence_values
from earskim.assistant.skills.helping import advice
from earskim.assistant.skills.targets import find_result, is_about_results, results_named, settle, turn_page
from earskim.assistant.trouble import Trouble
from earskim.assistant.turns import Flow, Turn
from earskim.levels import FULL

_EDITS = frozenset({Verb.FILL, Verb.SELECT, Verb.UNSELECT, Verb.CLEAR, Verb.UNKNOWN})
_NOT_UNDERSTOOD = "I did not understand that. Say help to hear what you can do here."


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
    elif step.verb is Verb.CONTINUE and visit.unfinished:
        yield from visit.unfinished()
    elif step.verb is Verb.CONTINUE and buttons:
        yield from commands.activate(session, buttons[0])
    elif step.rest and not unit_of(step.rest) and (named := leaders(step.said, page.controls, SAME)):
        yield from commands.activate(session, (yield from settle(session, named)))
    else:
        yield from navigation.move(session, step.rest, direction)


def _read(session: Session, step: Step) -> Flow[None]:
    page, reference = session.page, parse_reference(step.rest)
    is_page = "page" in step.said.lower()
    is_result = (
        session.result
        if reference.is_bare or reference.is_pointing
        else is_about_results(page, reference) or 0 < len(results_named(page, reference.name)) < len(page.results)
    )
    if is_result and not is_page and has_listing(page):
        result = yield from find_result(session, reference)
        if not result.opener or result.opener.kind != "link":
            session.move_to(result.head, "result")
            return session.say(result.text)
        yield from hands.click(session, result.opener)
    elif step.rest and not reference.is_pointing:
        if heading := next(
            iter(leaders(reference.name, [part for part in page.parts if part.level and part.kind == "text"], GOOD)),
            None,
        ):
            end = next(
                (part.place for part in page.parts[heading.place + 1 :] if 0 < part.level <= heading.level),
                len(page.parts),
            )
            session.move_to(heading, "heading")
            return session.say(*(line.text for line in lines_of(page.parts[heading.place : end])[:12]))
        if not (
            links := leaders(reference.name, [part for part in page.controls if part.kind in ("link", "tab")], GOOD)
        ):
            return (yield from questions.answer(session, step.rest))
        yield from hands.click(session, (yield from settle(session, links)))
    return reading.read(session, FULL, from_start=is_page)


def is_meant_for_us(session: Session, turn: Turn) -> bool:
    """What looks like self-talk is not, if it names something on this page or corrects what was just entered."""
    page, step = session.page, turn.steps[0]
    reference = parse_reference(step.said)
    return bool(
        answers.SECRET.search(turn.text)
        or (
            answers.correction(turn.text)
            and session.visit.last_field
            and not turn.text.lower().startswith(("wait", "oops"))
        )
        or (step.verb is Verb.UNKNOWN and named_values(step.said, page.fields, only_statements=True))
        or leaders(step.said, page.controls, SAME)
        or (reference.order and not reference.name)
        or (step.verb is Verb.WISH and (goal_of(step.rest) or is_shopping(step.rest) or is_travel(step.rest)))
    )


def _without_verb(session: Session, step: Step, turn: Turn) -> Flow[None]:
    page, text, act, at = session.page, step.said, turn.act, session.cursor
    reference = parse_reference(text)
    corrected = answers.correction(turn.text)
    last = page.by_id.get(session.visit.last_field)
    is_question = turn.text.rstrip().endswith("?") or act == "Question-Task"
    if at and at.is_secret and not at.value and not answers.SECRET.search(text):
        return (yield from fields.set_value(session, at, turn.text.strip()))
    if not turn.text.rstrip().endswith("?") and (
        named := named_values(corrected or text, page.fields, only_statements=True)
    ):
        for candidates, value in named:
            yield from fields.set_value(session, (yield from settle(session, candidates)), value)
        return forms.take_up(session)
    if (
        not is_question
        and len(several := sentence_values(page, page.fields, text, with_rest=False)) > 1
        and not wishes.gives_details(page, text)
    ):
        for field, value in several:
            yield from fields.set_value(session, field, value)
        return forms.take_up(session)
    if at and "keywords" in at.meanings and not at.value and not answers.SECRET.search(text) and "?" not in turn.text:
        return (yield from wishes.search(session, text))
    if corrected and last:
        return (yield from fields.set_value(session, last, corrected))
    if answers.SECRET.search(text) and not is_question:
        return (
            yield from commands.fill(session, step) if named_values(text, page.fields) else wishes.pursue(session, text)
        )
    if (
        not turn.text.rstrip().endswith("?")
        and (named_parts := leaders(text, page.controls, SAME))
        and not (is_question and named_parts[0].is_field)
    ):
        return (yield from commands.activate(session, (yield from settle(session, named_parts))))
    if is_question and ("?" in turn.text or meanings_of(text)):
        return (yield from questions.answer(session, text))
    if is_question:
        # A bare noun that the page does not speak of is more likely something to look for.
        with suppress(Trouble):
            return (yield from questions.answer(session, text, may_guess=False))
        act = "Information-Task"
    if answers.is_yes(turn.text) or answers.is_no(turn.text):
        raise Trouble("Nothing is waiting for a yes or a no. Say what you want to do.")
    if reference.is_pointing or (reference.order and session.visit.listed):
        return (yield from commands.click(session, step))
    if is_about_results(page, reference) and (reference.order or results_named(page, reference.name)):
        return navigation.go_to_result(session, (yield from find_result(session, reference)))
    # At a read-back, "express" changes the form's list that has it.
    is_choice = session.visit.unfinished and any(
        likeness(text, option) >= SAME for field in page.fields for option in field.options
    )
    if is_choice or any(fields.matching_choices(text, field.options) for field in page.fields if field is at):
        return (yield from commands.select(session, step))
    if act == "Information-Task" and at and at.kind == "textbox" and not at.value and "keywords" not in at.meanings:
        return (yield from fields.set_value(session, at, without_lead_in(turn.text)))
    if act == "Command-Navigation" and (reference.unit or leaders(text, page.parts, GOOD)):
        return (yield from navigation.go_to(session, text))
    if act in ("Command-Task", "Command-Multiple") and leaders(text, page.controls, GOOD):
        return (yield from commands.click(session, step))
    # A guess must not lead away from a form that is half filled.
    is_half_filled = any(
        field.value for form in page.forms if not form.is_search for field in form.typed if field.type != "number"
    )
    refines = wishes.gives_details(page, text) or any(share_found(text, result.text) >= 0.5 for result in page.results)
    if wishes.can_search(page) and not is_half_filled and (act in ("Command-Intention", "Information-Task") or refines):
        return (yield from wishes.pursue(session, text))
    raise Trouble(_NOT_UNDERSTOOD)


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
    page = session.page
    match step.verb:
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
            hands.report(session, (yield from turn_page(session, 1 if step.verb is Verb.NEXT_PAGE else -1)))
        case Verb.TOP | Verb.BOTTOM:
            yield from navigation.jump(session, step.verb is Verb.TOP)
        case Verb.GO_TO:
            yield from navigation.go_to(session, step.rest or step.word)
        case Verb.LIST:
            navigation.list_all(session, step.rest)
        case Verb.READ:
            yield from _read(session, step)
        case Verb.SKIM:
            reading.read(session, session.skim_level, focus=step.word or None)
        case Verb.FASTER | Verb.SLOWER:
            reading.change_speed(session, 1 if step.verb is Verb.FASTER else -1)
        case Verb.IN_FULL:
            reading.read(session, FULL)
        case Verb.SUMMARIZE:
            reading.summarize(session)
        case Verb.SPELL:
            yield from commands.spell_back(session, step)
        case Verb.KEY if step.rest.lower() == "tab":
            yield from navigation.move(session, "control", 1)
        case Verb.KEY:
            yield from commands.press_key(session, (step.rest or step.word).lower())
        case Verb.CLICK:
            yield from commands.click(session, step)
        case Verb.SELECT | Verb.UNSELECT:
            yield from commands.select(session, step, step.verb is Verb.SELECT)
        case Verb.FILL:
            yield from commands.fill(session, step)
        case Verb.CLEAR:
            yield from commands.clear(session, step)
        case Verb.SUBMIT:
            yield from commands.submit(session, step)
        case Verb.FORM:
            yield from forms.fill_in(session)
        case Verb.REVIEW:
            forms.review(session)
        case Verb.PLAY:
            yield from plans.play(session, step.rest)
        case Verb.ADD:
            yield from plans.add_to_cart(session, step.rest)
        case Verb.BUY:
            yield from plans.buy(session, step, turn.act == "Command-Intention")
        case Verb.CHECK_OUT:
            yield from plans.check_out(session)
        case Verb.DO:
            yield from plans.do(session, step)
        case Verb.SEARCH if step.said.lower().startswith(("search", "look")):
            yield from wishes.search(session, step.rest)
        case Verb.SEARCH if _picks_result(session, step.rest):
            navigation.go_to_result(session, (yield from find_result(session, parse_reference(step.rest))))
        case Verb.SEARCH if step.said.lower().startswith(("what", "how")) and turn.act == "Question-Task":
            yield from questions.answer(session, step.rest)
        case Verb.SEARCH | Verb.WISH:
            yield from wishes.pursue(session, f"{step.word} {step.rest}".strip())
        case Verb.ASK:
            yield from questions.answer(session, step.rest)
        case Verb.UNKNOWN:
            yield from _without_verb(session, step, turn)


def carry_out(session: Session, turn: Turn) -> Flow[None]:
    """A step that fails ends the request, so that a form is never sent with a value missing."""
    edited = session.page.revision, [(field.value, field.is_on) for field in session.page.fields]
    for step in turn.steps:
        yield from _step(session, step, turn)
    is_edit = edited != (session.page.revision, [(field.value, field.is_on) for field in session.page.fields])
    if session.visit.unfinished and turn.steps[-1].verb in _EDITS and is_edit:
        yield from session.visit.unfinished()
