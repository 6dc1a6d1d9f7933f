"""Asks for one field, and enters the answer."""

from dataclasses import replace
from functools import partial

from earskim.assistant.english import answers
from earskim.assistant.english.details import asks_for_amount
from earskim.assistant.english.requests import Verb
from earskim.assistant.page import groups
from earskim.assistant.page.forms import Form
from earskim.assistant.page.groups import choices_of
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import TOGGLES, Part
from earskim.assistant.page.wording import in_a_row, label, sentences
from earskim.assistant.session import Session
from earskim.assistant.skills.fields import matching_choices, set_value
from earskim.assistant.skills.replies import is_answer, values_in
from earskim.assistant.trouble import Trouble
from earskim.assistant.turns import Ask, Flow

_MOST_SAID = 6


def _question(page: Page, field: Part) -> str:
    name, choices = groups.title(page, field), [*filter(None, choices_of(page, field))]
    whole = groups.members(page, field)
    if field.kind not in TOGGLES and field is not whole[0]:
        name, whole = label(field), [field]
    asked = name if "?" in name else f"{name.rstrip('.')}?"
    if groups.is_preset(page, field) and len(whole) == 1:
        return sentences(
            [asked, in_a_row(choices, "or") * (len(choices) <= _MOST_SAID), f"Say skip to keep {field.value}"]
        )
    if "day" in groups.named_parts(page, field) and len(whole) > 1:
        return f"{asked} Say the whole date."
    if field.kind == "checkbox" and not choices:
        return f"{asked} Yes or no."
    is_optional = not field.is_required and any(one.is_required for one in page.fields) and not field.problem
    if field.kind not in TOGGLES and len(whole) > 1:
        choices = []
    offer = in_a_row(choices, "or") if len(choices) <= _MOST_SAID else ""
    if len(choices) > _MOST_SAID and field.kind in TOGGLES:
        offer = f"There are {len(choices)} choices, from {choices[0]} to {choices[-1]}. Say help to hear them"
    several = "You can say several" * (field.kind == "checkbox" or field.is_multiple)
    return sentences([asked, offer, several, "You can say skip" * (is_optional and field.type != "slot")])


def is_switch(field: Part) -> bool:
    """A box whose name is a question, so that no is an answer to it."""
    return field.kind == "checkbox" and field.name.endswith("?")


def prompt(session: Session, form: Form, field: Part) -> Flow[None]:
    page, visit = session.page, session.visit
    session.move_to(field, "field")
    choices = [*filter(None, choices_of(page, field))]
    turn = yield Ask(
        _question(page, field),
        partial(is_answer, page, form, field),
        f"The page asks for {groups.title(page, field)}."
        + (f" The choices are {in_a_row(choices, most=20)}." if choices else " Say it, or spell it.")
        + " You can also say skip, previous field, no I meant and a correction, or cancel.",
        is_secret=field.is_secret,
        field=field,
    )
    if answers.is_no(turn.text) and matching_choices("no", choices) and not matching_choices(turn.text, choices):
        turn = replace(turn, text="no")
    if answers.is_nothing(turn.text) and field.is_required and (field.type == "number" or asks_for_amount(field.name)):
        turn = replace(turn, text="0")
    last = page.by_id.get(visit.last_field)
    is_choice = bool(choices and matching_choices(turn.text, choices))
    is_refusal = answers.is_no(turn.text) and not is_choice
    if (answers.is_skip(turn.text) and not is_choice) or (
        is_refusal and not is_switch(field) and (field.kind == "checkbox" or not field.is_required)
    ):
        visit.passed_fields |= {one.id for one in groups.members(page, field)}
        session.say("Skipped, though the page requires it" if field.is_required and not field.is_filled else "Skipped")
    elif turn.steps[0].verb is Verb.PREVIOUS or (
        not is_choice and not field.is_secret and field.kind != "checkbox" and answers.correction(turn.text) == ""
    ):
        first = groups.members(page, field)[0]
        earlier = groups.questions(page, [one for one in form.fields if one.place < first.place])
        if (
            back := last
            if last and last is not field and turn.steps[0].verb is not Verb.PREVIOUS
            else earlier[-1]
            if earlier
            else None
        ):
            session.say(groups.whole_entry(page, back))
            yield from prompt(session, form, back)
    else:
        try:
            values = values_in(session, form, field, turn)
        except Trouble as trouble:
            return session.say(str(trouble))
        for target, value in values:
            yield from _enter(session, target, value)
    return None


def _enter(session: Session, field: Part, value: str) -> Flow[None]:
    """A value that is refused does not cost the others that were said with it."""
    try:
        yield from set_value(session, field, value, insist=True)
    except Trouble as trouble:
        return session.say(str(trouble))
    # What the server marked stays marked until the form is sent again, and some widgets never show their value.
    if now := session.page.by_id.get(field.id):
        session.visit.last_field = field.id
        fields = groups.members(session.page, now)
        is_unseen = now.suggests or not any(one.is_filled for one in fields)
        if is_unseen or (field.problem and now.problem == field.problem):
            session.visit.passed_fields |= {
                one.id for one in fields if is_unseen or groups.is_answered(session.page, one)
            }
    return None
