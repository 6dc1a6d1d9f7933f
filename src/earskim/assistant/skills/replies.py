"""Tells the answer to a field's question from a command or a correction, and finds the values in it."""

import re

from earskim.assistant.english import answers, slots
from earskim.assistant.english.details import copied_from, detail_in
from earskim.assistant.english.meanings import PERSONAL
from earskim.assistant.english.references import parse_reference
from earskim.assistant.english.requests import LOOSE, Step, Verb, polite_core
from earskim.assistant.english.spelling import spelling_in
from earskim.assistant.english.values import email_value, without_lead_in
from earskim.assistant.matching import GOOD, SAME, leaders, likeness, mentioned
from earskim.assistant.page import groups
from earskim.assistant.page.forms import Form
from earskim.assistant.page.groups import choices_of
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import TOGGLES, Part
from earskim.assistant.page.wording import in_a_row
from earskim.assistant.session import Session
from earskim.assistant.skills.assigning import Values, named_values, sentence_values, sign_in_values, stated_values
from earskim.assistant.skills.correcting import corrected_field
from earskim.assistant.skills.fields import date_for, matching_choices
from earskim.assistant.skills.roles import ROLES
from earskim.assistant.trouble import Trouble
from earskim.assistant.turns import Turn

_ALWAYS_COMMANDS = frozenset({Verb.STOP, Verb.CANCEL, Verb.HELP, Verb.REPEAT, Verb.QUIT})
_SHORT_COMMANDS = _ALWAYS_COMMANDS | {
    *(Verb.WHERE, Verb.BACK, Verb.RELOAD, Verb.REVIEW, Verb.SPELL, Verb.SUBMIT, Verb.KEY, Verb.FORM, Verb.CONTINUE),
    *(Verb.LIST, Verb.CHECK_OUT, Verb.TOP, Verb.NEXT_PAGE, Verb.SKIM),
}


_NAMES = frozenset({"first name", "last name", "full name"})
_MOST_NAME_WORDS = 6


def _is_prose(field: Part) -> bool:
    return field.type == "multiline" or "subject" in field.meanings


def _step_at(field: Part, turn: Turn) -> Step:
    """What only a rewording makes a command is taken as it was said, wherever that could be the answer."""
    step = turn.steps[0]
    is_free = (field.is_secret or _is_prose(field)) and step.verb not in (Verb.STOP, Verb.CANCEL)
    is_phrase = field.is_secret and step.verb is Verb.STOP and step.said.count(" ") > 1
    if is_phrase or (step.is_reworded and (is_free or step.verb in (Verb.FILL, Verb.WISH))):
        return Step(Verb.UNKNOWN, turn.text, turn.text)
    return step


def is_answer(page: Page, form: Form, field: Part, turn: Turn) -> bool:
    """Dictation can sound like any command, so the field, the page and the act decide together."""
    step, text = _step_at(field, turn), turn.text
    if answers.is_skip(text) or (step.verb is Verb.PREVIOUS):
        return True
    if field.kind in TOGGLES and answers.as_yes_or_no(text) != text:
        return True
    if answers.is_musing(text) or step.verb in _ALWAYS_COMMANDS:
        return False
    if field.kind == "checkbox" and not choices_of(page, field) and not answers.is_plain_correction(text):
        # Any other words, an objection too, would agree to what the box says.
        return answers.is_yes(text) or answers.is_no(text) or slots.is_on_or_off(text) or answers.is_agreement(text)
    if len(slots.plain_statements(text, ROLES)) > 1 or copied_from(text) is not None:
        return True
    if any(likeness(text, name) >= SAME for name in choices_of(page, field)):
        return True
    if (
        choices_of(page, field)
        and step.verb in LOOSE | {Verb.SELECT, Verb.DO}
        and "?" not in text
        and matching_choices(step.rest or text, choices_of(page, field))
    ):
        return True
    if step.verb in _SHORT_COMMANDS and not (len(turn.steps) > 1 and field.type == "multiline"):
        return False
    if step.verb is Verb.FILL and (named := named_values(step.rest, form.fields)):
        return named[0][0] == [field] and len(named) == 1 and len(turn.steps) == 1
    if step.verb is Verb.FILL and re.match(r"(?i)(?:set|change) (?:the|my) .+ to ", step.said) and not _is_prose(field):
        return False
    if step.verb in (Verb.CLICK, Verb.GO_TO, Verb.CLEAR, Verb.SELECT, Verb.UNSELECT) and leaders(
        step.rest, page.controls, GOOD
    ):
        return False
    if answers.is_plain_correction(text) and answers.correction(text) is not None:
        return True
    if field.is_secret or _is_prose(field):
        return field.is_secret or turn.act != "Self-Talk" or step.verb is not Verb.ASK or "?" not in text
    if step.verb is Verb.ASK or text.endswith("?"):
        return False
    if field.is_date and date_for(page, field, text):
        return True
    if detail_in(text, field.meanings) or named_values(polite_core(text), form.fields, only_statements=True):
        return True
    if field.meanings & _NAMES and len(without_lead_in(text).split()) > _MOST_NAME_WORDS and not spelling_in(text):
        return False
    others = [name for one in form.fields for name in ([one.name] if one.kind in TOGGLES else one.options)]
    is_no_address = field.type == "email" and "@" not in email_value(text)
    if parse_reference(step.rest).superlative or (is_no_address and (step.verb is Verb.DO or mentioned(text, others))):
        return False
    is_short = without_lead_in(text).count(" ") < 3 and not answers.is_musing(without_lead_in(text))
    if step.verb in LOOSE:
        return turn.act not in ("Self-Talk", "Help-Task", "Question-Task") or is_short
    if step.verb in (Verb.PLAY, Verb.DO) and field.kind == "textbox" and not field.meanings and step.rest:
        # An open question may be answered with a title, which orders nothing that the page offers.
        return not any(part.kind == "media" for part in page.controls) and not leaders(text.split()[0], page.controls)
    return step.verb is Verb.FILL or turn.act == "Information-Task" or (step.verb is Verb.DO and text.istitle())


def _likeliest(asked: Part, fields: list[Part]) -> Part:
    return min(fields, key=lambda field: (field is not asked, field.group != asked.group, field.is_filled))


def values_in(session: Session, form: Form, field: Part, turn: Turn) -> Values:
    """An answer may correct the field before, or give several fields at once."""
    page, step, text, is_prose = session.page, _step_at(field, turn), turn.text.strip(), _is_prose(field)
    # A letter may well begin "My name is Ann, my phone is".
    is_letter = is_prose and text.lower().startswith(("my ", "the "))
    several_named, homeless = ([], []) if is_letter else stated_values(text, form.fields)
    if several_named or homeless:
        session.say(f"This page has no field for {in_a_row(homeless, 'or')}" * bool(homeless))
        return [(_likeliest(field, fields), value) for fields, value in several_named]
    is_plain = not is_letter and slots.plain_statements(text, ROLES)
    if is_plain and (named := named_values(text, form.fields, only_statements=True)):
        return [(_likeliest(field, fields), value) for fields, value in named]
    last = page.by_id.get(session.visit.last_field)
    if last and answers.is_plain_correction(text) and (corrected := answers.correction(text)):
        named = named_values(corrected, form.fields, only_statements=True)
        return [(fields[0], value) for fields, value in named] or [
            (corrected_field(session, corrected) or last, corrected)
        ]
    if not is_prose and not field.is_secret:
        if len(pair := sign_in_values(form.fields, text)) > 1:
            return pair
        # The form will be sent in any case.
        if len(turn.steps) == 2 and turn.steps[1].verb in (Verb.SUBMIT, Verb.KEY):
            text = step.said
    if any(likeness(text, name) >= SAME for name in choices_of(page, field)):
        return [(field, text)]
    if (plain := answers.as_yes_or_no(text)) != text and (
        matching_choices(plain, choices) if (choices := choices_of(page, field)) else field.kind == "checkbox"
    ):
        return [(field, plain)]
    if groups.is_set_of_boxes(page, field) and answers.is_no(text):
        return [(field, "none")]
    if groups.is_set_of_boxes(page, field) and answers.is_yes(text):
        raise Trouble("Say which ones.")
    if step.verb is Verb.FILL and (named := named_values(step.rest, [field])):
        return [(field, named[0][1])]
    if field.is_secret:
        stated = named_values(text.replace("’", "'").removesuffix("."), [field], only_statements=True)
        return [(field, stated[0][1] if stated and answers.SECRET.search(text) else text)]
    is_yes_or_no = not answers.is_plain_correction(text) and (
        field.kind == "checkbox" or (field.kind == "radio" and matching_choices(text, choices_of(page, field)))
    )
    corrected = None if is_yes_or_no else answers.correction(text)
    if corrected and (named := named_values(corrected, form.fields, only_statements=True)):
        return [(fields[0], value) for fields, value in named]
    # In "sorry, Leeds" after a name, the answer that was asked for is the likelier reading only if it has its shape.
    if corrected and not is_prose:
        last = corrected_field(session, corrected)
        return [(last if last and not detail_in(corrected, field.meanings) else field, corrected)]
    if corrected and answers.is_plain_correction(text):
        return [(field, corrected)]
    if is_prose:
        stated = named_values(text, [field], only_statements=True)
        return [
            (
                field,
                stated[0][1]
                if stated and is_letter
                else step.rest
                if step.verb is Verb.FILL
                and turn.act == "Command-Task"
                and step.said.lower().startswith(("type", "write", "dictate"))
                else text,
            )
        ]
    if step.verb in (Verb.FILL, Verb.SELECT) and not text.istitle():
        return [(field, step.rest)]
    if "street" in field.meanings and text.lower().startswith("number ") and text.count(" ") > 2:
        return [(field, text.partition(" ")[2])]
    if named := named_values(polite_core(text), form.fields, only_statements=True):
        return [(_likeliest(field, fields), without_lead_in(value)) for fields, value in named]
    if stated_plainly := slots.plain_statements(text, ROLES):
        if field.meanings or field.is_date:
            raise Trouble(f"This page has no field for {stated_plainly[0].field}.")
        return [(field, stated_plainly[0].value)]
    is_trip = form.is_search or field.is_date
    several = (
        sentence_values(page, [one for one in form.fields if one.place >= field.place], text, with_rest=False)
        if is_trip
        else []
    )
    if field in dict(several) and not (len(several) == 1 and field.is_date):
        return several
    if text.lower().strip(".") == "yes" and field.kind == "textbox" and field.meanings & PERSONAL:
        raise Trouble("That question is not one for a yes or a no.")
    if field.type == "email" and "@" not in email_value(text) and copied_from(text) is None:
        raise Trouble("That is not an email address. Say it like ada at example dot org.")
    return [(field, without_lead_in(text))]
