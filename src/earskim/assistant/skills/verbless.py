"""Words with no known verb. What they name on the page decides, and after that the dialogue act."""

import re
from contextlib import suppress

from earskim.assistant.english import answers, slots
from earskim.assistant.english.details import is_personal_detail
from earskim.assistant.english.meanings import is_filler, meanings_of
from earskim.assistant.english.references import parse_reference
from earskim.assistant.english.requests import Step, Verb
from earskim.assistant.english.values import with_digits, without_lead_in
from earskim.assistant.matching import GOOD, SAME, leaders, likeness, mentioned, share_found
from earskim.assistant.page.changes import has_listing
from earskim.assistant.page.groups import named_choices
from earskim.assistant.page.parts import TOGGLES, Part
from earskim.assistant.page.wording import in_a_row
from earskim.assistant.session import Session
from earskim.assistant.skills import (
    cart,
    choosing,
    commands,
    deeds,
    entering,
    fields,
    forms,
    navigation,
    questions,
    wishes,
)
from earskim.assistant.skills.assigning import Values, named_values, sentence_values, sign_in_values, stated_values
from earskim.assistant.skills.correcting import corrected_field
from earskim.assistant.skills.targets import find_result, is_about_results, results_named, settle
from earskim.assistant.trouble import NotUnderstood, Trouble
from earskim.assistant.turns import Flow, Turn

_LONGEST_SEARCH = 6
_SPEAKER = re.compile(r"(?i)\b(?:i|we|you|it|that)\b")
_DOUBT = re.compile(r"(?i)(?:\b(?:not|never|maybe|perhaps|might|if|whether|unless|should|how|why|dont|cannot)|n't)\b")


def _mentions(session: Session, text: str) -> Values:
    """The boxes and choices that the words name, or else the one button, if they say nothing besides."""
    page = session.page
    buttons: Values = [(part, part.name) for part in page.controls if not part.is_field]
    for among in (named_choices(page.fields), buttons):
        found = [among[place] for place in mentioned(text, [name for _, name in among])]
        said = " ".join(f"{name} {part.name} {part.group}" for part, name in found)
        if found and is_filler(text, but_for=said) and not _DOUBT.search(text):
            return found
    return []


def _choices_in(session: Session, text: str) -> Values:
    return [(part, name) for part, name in _mentions(session, text) if part.is_field]


def by_mention(session: Session, text: str, only_choices: bool = False) -> Flow[bool]:
    """Such as "I will have a large" or "the one that says continue"."""
    found = (_choices_in if only_choices else _mentions)(session, text)
    if found and not found[0][0].is_field:
        yield from commands.activate(session, (yield from settle(session, [part for part, _ in found])))
        return True
    for name in dict.fromkeys(name for _, name in found):
        field: Part = yield from settle(session, [part for part, other in found if other == name])
        if field.kind in TOGGLES:
            yield from fields.toggle(session, session.fresh(field), True)
        else:
            yield from fields.set_value(session, field, name)
    return bool(found)


def names_something(session: Session, text: str) -> bool:
    return bool(_mentions(session, text))


def _button_at_end(session: Session, text: str, values: list[str]) -> Part | None:
    """Speech has no comma in "genre western year 2016 search"."""
    form, word = session.page.form_of(session.cursor), " ".join(text.split()[-1 - text.endswith(" in") :])
    is_sender = meanings_of(word) & {"search", "submit", "log in"} and not any(word in value for value in values)
    return form.button if form and is_sender else None


def as_values(session: Session, step: Step, turn: Turn) -> Flow[bool]:
    """Whether the words gave fields their values."""
    page, text, at = session.page, step.said, session.cursor
    corrected = answers.correction(turn.text)
    is_word = answers.is_yes(turn.text) or answers.is_no(turn.text)
    if at and at.is_secret and not at.value and not answers.SECRET.search(text) and not is_word:
        yield from fields.set_value(session, at, turn.text.strip())
        return True
    if turn.text.rstrip().endswith("?") or leaders(text, page.controls, SAME):
        return False
    if (count := with_digits(slots.replacement(text) or "")).isdecimal() and (cart.counters(page) or session.in_cart):
        yield from cart.set_quantity(session, count)
        return True
    pair = sign_in_values(page.fields, text)
    named = named_values(corrected or text, page.fields, only_statements=True)
    if len(pair) > len(named):
        named = [([field], value) for field, value in pair]
    is_bare_pair = len(named) == 1 and not slots.statements(text)
    if turn.act != "Question-Task" and (is_bare_pair or not (named or wishes.gives_details(page, text))):
        several = sentence_values(page, page.fields, text, with_rest=False)
        if len(several) > 1:
            named = [([field], value) for field, value in max(several, _choices_in(session, text), key=len)]
    for candidates, value in named:
        yield from fields.set_value(session, (yield from settle(session, candidates)), value)
    if named:
        if homeless := stated_values(text, page.fields)[1]:
            session.say(f"This page has no field for the {in_a_row(homeless, 'or')}")
        forms.take_up(session)
        if len(named) > 1 and (button := _button_at_end(session, text, [value for _, value in named])):
            yield from commands.activate(session, button)
    return bool(named)


def as_name(session: Session, step: Step, turn: Turn) -> Flow[bool]:
    """Whether the words were just the name of a control, which was then pressed."""
    named = [] if turn.text.rstrip().endswith("?") else leaders(step.said, session.page.controls, SAME)
    if not named or (turn.act == "Question-Task" and named[0].is_field):
        return False
    yield from commands.activate(session, (yield from settle(session, named)))
    return True


def as_guess(session: Session, step: Step, turn: Turn) -> Flow[None]:
    page, text, act, at = session.page, step.said, turn.act, session.cursor
    reference = parse_reference(text)
    corrected = answers.correction(turn.text) or slots.replacement(text)
    is_question = turn.text.rstrip().endswith("?") or act == "Question-Task"
    if at and "keywords" in at.meanings and not at.value and not answers.SECRET.search(text) and "?" not in turn.text:
        return (yield from wishes.search(session, text))
    if corrected and (last := corrected_field(session, corrected)):
        return (yield from fields.set_value(session, last, corrected))
    if len(page.fields) == 1 and (only := page.fields[0]).kind != "checkbox" and not only.is_secret:
        is_day = only.is_date and not is_question and fields.date_for(page, only, text)
        if not wishes.can_search(page) and (value := text if is_day else slots.stated_value(text)):
            return (yield from fields.set_value(session, only, value))
    if answers.SECRET.search(text) and not is_question:
        is_named = named_values(text, page.fields)
        return (yield from entering.fill(session, step) if is_named else wishes.pursue(session, text))
    if "?" not in turn.text and not (is_question and meanings_of(text)) and (yield from by_mention(session, text)):
        return None
    is_picked = has_listing(page) and not reference.is_bare and len(results_named(page, reference.name)) == 1
    if is_picked and "?" not in turn.text and text.lower().startswith("the ") and not meanings_of(text):
        return navigation.go_to_result(session, (yield from find_result(session, reference)))
    if "?" not in turn.text and not has_listing(page) and wishes.gives_details(page, text):
        return (yield from wishes.pursue(session, text))
    if is_question and ("?" in turn.text or meanings_of(text)):
        return (yield from questions.answer(session, text))
    if is_question:
        # A bare noun that the page does not speak of is more likely something to look for.
        with suppress(Trouble):
            return (yield from questions.answer(session, text))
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
        return (yield from choosing.select(session, step))
    if act == "Information-Task" and at and at.kind == "textbox" and not at.value and "keywords" not in at.meanings:
        return (yield from fields.set_value(session, at, without_lead_in(turn.text)))
    if act == "Command-Navigation" and (reference.unit or leaders(text, page.parts, GOOD)):
        return (yield from navigation.go_to(session, text))
    if act in ("Command-Task", "Command-Multiple") and leaders(text, page.controls, GOOD):
        return (yield from commands.click(session, step))
    if not _SPEAKER.search(text) and deeds.names_row(page, text):
        verb, _, thing = text.partition(" ")
        return (yield from deeds.do(session, Step(Verb.DO, text, thing, verb)))
    if text.count(" ") < 4 and (yield from entering.into_lone_box(session, text)):
        return None
    if is_personal_detail(text):
        raise NotUnderstood("I can find no field for that here, so I have not entered it. Say list the fields.")
    # A guess must not lead away from a form that is half filled.
    is_half_filled = any(
        field.value for form in page.forms if not form.is_search for field in form.typed if field.type != "number"
    )
    refines = wishes.gives_details(page, text) or any(share_found(text, result.text) >= 0.5 for result in page.results)
    is_half_filled = is_half_filled or bool(session.visit.unfinished and not wishes.gives_details(page, text))
    # A long turn that the network could not read is more likely talk than something to look for.
    is_short = text.count(" ") < _LONGEST_SEARCH or wishes.gives_details(page, text)
    if (
        wishes.can_search(page)
        and is_short
        and not is_half_filled
        and (act in ("Command-Intention", "Information-Task") or refines)
    ):
        return (yield from wishes.pursue(session, text))
    raise NotUnderstood("I did not understand that. Say help to hear what you can do here.")
