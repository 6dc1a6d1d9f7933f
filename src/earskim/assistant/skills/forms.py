"""Fills a form by prompts, takes corrections, and sends it."""

from collections.abc import Callable
from functools import partial

from earskim.assistant import hands
from earskim.assistant.english import answers
from earskim.assistant.english.meanings import REPEATED_FIELD
from earskim.assistant.english.requests import Verb, polite_core
from earskim.assistant.english.values import without_lead_in
from earskim.assistant.matching import GOOD, leaders
from earskim.assistant.page.changes import problems
from earskim.assistant.page.forms import Form
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import Part
from earskim.assistant.page.wording import entry, in_a_row, label, sentences
from earskim.assistant.session import Session
from earskim.assistant.skills.assigning import Values, named_values, sentence_values
from earskim.assistant.skills.fields import choices_of, date_for, family_of, matching_choices, set_value
from earskim.assistant.trouble import Trouble
from earskim.assistant.turns import Ask, Flow, Turn

_FEW_OPTIONAL = 3
"""With more optional fields than this, they are named at the end and not asked for."""
_ALWAYS_COMMANDS = frozenset({Verb.STOP, Verb.CANCEL, Verb.HELP, Verb.REPEAT, Verb.QUIT})
_SHORT_COMMANDS = _ALWAYS_COMMANDS | {
    *(Verb.WHERE, Verb.BACK, Verb.RELOAD, Verb.REVIEW, Verb.SPELL, Verb.SUBMIT, Verb.KEY, Verb.FORM, Verb.CONTINUE),
    *(Verb.LIST, Verb.CHECK_OUT, Verb.TOP, Verb.NEXT_PAGE, Verb.SKIM),
}
_LOOSE = frozenset({Verb.UNKNOWN, Verb.WISH, Verb.ASK})


def main_form(session: Session) -> Form | None:
    """The one that the cursor is in, or else the largest."""
    page = session.page
    forms = [form for form in page.forms if not page.result_of(form.fields[0])]
    own = page.form_of(session.cursor)
    return own if own in forms else max(forms, key=lambda form: (not form.is_marginal, len(form.fields)), default=None)


def _empty(page: Page, form: Form) -> list[Part]:
    firsts = [field for field in form.fields if field.kind != "radio" or field is family_of(page, field)[0]]
    return [
        field
        for field in firsts
        if not any(one.is_filled for one in (family_of(page, field) if field.kind == "radio" else [field]))
        and field.type != "file"
        and (field.kind != "checkbox" or field.is_required)
        and (not field.is_read_only or field.is_date or field.suggests)
    ]


def wanted(session: Session, form: Form) -> list[Part]:
    """The fields still to ask for."""
    empty = _empty(session.page, form)
    is_marked = any(field.is_required for field in form.fields)
    # Such as "go on as a guest", which needs no password.
    has_way_round = next((field.is_on for field in form.fields if field.kind == "radio"), False)
    optional = [field for field in form.fields if not field.is_required and field.kind in ("textbox", "select")]

    def is_wanted(field: Part) -> bool:
        if field.is_required or (
            not form.is_search and field.meanings & {"postcode", "subject"} and field.kind == "textbox"
        ):
            return True
        if form.is_search:
            is_essential = "end" not in field.meanings and (field.is_date or field.meanings & {"origin", "destination"})
            return not is_marked and bool(is_essential or not any(one.value for one in form.typed))
        return not is_marked or (len(optional) <= _FEW_OPTIONAL and not (field.is_secret and has_way_round))

    fields = [field for field in form.fields if field.problem or (field in empty and is_wanted(field))]
    return [field for field in fields if field.id not in session.visit.passed_fields]


def _question(page: Page, field: Part) -> str:
    name = (field.group or "Which") if field.kind == "radio" else label(field)
    choices = [*filter(None, choices_of(page, field))]
    is_optional = not field.is_required and any(one.is_required for one in page.fields) and not field.problem
    asked = name if name.endswith("?") else f"{name.rstrip('.')}?"
    if field.kind == "checkbox":
        return f"{asked} Yes or no."
    return sentences([asked, in_a_row(choices, "or") if len(choices) <= 6 else "", "You can say skip" * is_optional])


def _is_answer(page: Page, form: Form, field: Part, turn: Turn) -> bool:
    """Dictation can sound like any command, so the field, the page and the act decide together."""
    step, text = turn.steps[0], turn.text
    if answers.is_skip(text) or (step.verb is Verb.PREVIOUS):
        return True
    if answers.is_musing(text) or step.verb in _ALWAYS_COMMANDS:
        return False
    if (
        choices_of(page, field)
        and step.verb in _LOOSE | {Verb.SELECT, Verb.DO}
        and "?" not in text
        and matching_choices(step.rest or text, choices_of(page, field))
    ):
        return True
    if step.verb in _SHORT_COMMANDS and not (len(turn.steps) > 1 and field.type == "multiline"):
        return False
    if step.verb is Verb.FILL and (named := named_values(step.rest, form.fields)):
        return named[0][0] == [field] and len(named) == 1 and len(turn.steps) == 1
    if step.verb in (Verb.CLICK, Verb.GO_TO, Verb.CLEAR, Verb.SELECT, Verb.UNSELECT) and leaders(
        step.rest, page.controls, GOOD
    ):
        return False
    if field.is_secret or field.type == "multiline" or "subject" in field.meanings:
        return field.is_secret or turn.act != "Self-Talk" or step.verb is not Verb.ASK or "?" not in text
    if step.verb is Verb.ASK or text.endswith("?"):
        return False
    if field.is_date and date_for(page, field, text):
        return True
    is_short = text.count(" ") < 3
    if step.verb in _LOOSE:
        return turn.act not in ("Self-Talk", "Help-Task", "Question-Task") or is_short
    return step.verb is Verb.FILL or turn.act == "Information-Task" or (step.verb is Verb.DO and text.istitle())


def _values_in(session: Session, form: Form, field: Part, turn: Turn) -> Values:
    """An answer may correct the field before, or give several fields at once."""
    page, step, text = session.page, turn.steps[0], turn.text.strip()
    is_prose = field.type == "multiline" or "subject" in field.meanings
    if step.verb is Verb.FILL and (named := named_values(step.rest, [field])):
        return [(field, named[0][1])]
    if field.is_secret:
        stated = named_values(text, [field], only_statements=True)
        return [(field, stated[0][1] if stated and answers.SECRET.search(text) else text)]
    is_yes_or_no = field.kind == "checkbox" or (
        field.kind == "radio" and matching_choices(text, choices_of(page, field))
    )
    corrected = None if is_yes_or_no else answers.correction(text)
    last = page.by_id.get(session.visit.last_field)
    if corrected and (named := named_values(corrected, form.fields, only_statements=True)):
        return [(fields[0], value) for fields, value in named]
    if corrected and last and (not is_prose or answers.is_plain_correction(text)):
        return [(last, corrected)]
    if is_prose:
        stated = named_values(text, [field], only_statements=True)
        return [
            (
                field,
                stated[0][1]
                if stated and text.lower().startswith(("the ", "my "))
                else step.rest
                if step.verb is Verb.FILL
                and turn.act == "Command-Task"
                and step.said.lower().startswith(("type", "write", "dictate"))
                else text,
            )
        ]
    if step.verb in (Verb.FILL, Verb.SELECT) and not text.istitle():
        return [(field, step.rest)]
    if named := named_values(polite_core(text), form.fields, only_statements=True):
        return [(field if field in fields else fields[0], value) for fields, value in named]
    is_trip = form.is_search or field.is_date
    several = (
        sentence_values(page, [one for one in form.fields if one.place >= field.place], text, with_rest=False)
        if is_trip
        else []
    )
    if field in dict(several) and not (len(several) == 1 and field.is_date):
        return several
    return [(field, without_lead_in(text))]


def _prompt(session: Session, form: Form, field: Part) -> Flow[None]:
    page, visit = session.page, session.visit
    session.move_to(field, "field")
    choices = [*filter(None, choices_of(page, field))]
    turn = yield Ask(
        _question(page, field),
        partial(_is_answer, page, form, field),
        f"The page asks for {field.group if field.kind == 'radio' else label(field)}."
        + (f" The choices are {in_a_row(choices, most=20)}." if choices else " Say it, or spell it.")
        + " You can also say skip, previous field, no I meant and a correction, or cancel.",
        is_secret=field.is_secret,
    )
    last = page.by_id.get(visit.last_field)
    is_choice = bool(choices and matching_choices(turn.text, choices))
    is_refusal = answers.is_no(turn.text) and not is_choice
    if (answers.is_skip(turn.text) and not is_choice) or (
        is_refusal and (field.kind == "checkbox" or not field.is_required)
    ):
        visit.passed_fields.add(field.id)
        session.say("Skipped, though the page requires it" if field.is_required else "Skipped")
    elif turn.steps[0].verb is Verb.PREVIOUS or (
        not is_choice and not field.is_secret and field.kind != "checkbox" and answers.correction(turn.text) == ""
    ):
        earlier = [one for one in form.fields if one.place < field.place]
        if (
            back := last
            if last and last is not field and turn.steps[0].verb is not Verb.PREVIOUS
            else earlier[-1]
            if earlier
            else None
        ):
            session.say(entry(back))
            yield from _prompt(session, form, back)
    else:
        try:
            for target, value in _values_in(session, form, field, turn):
                yield from set_value(session, target, value, insist=True)
                # What the server marked stays marked until the form is sent again.
                if target.problem and session.fresh(target).problem == target.problem:
                    visit.passed_fields.add(target.id)
        except Trouble as trouble:
            session.say(str(trouble))


def same_form(session: Session, form: Form) -> Form | None:
    """As it is now, also when the page has been drawn again."""
    names = [(field.name, field.kind) for field in form.fields]
    alike = [
        now
        for now in session.page.forms
        if sum((field.name, field.kind) in names for field in now.fields) * 2 > len(names)
    ]
    return min(alike, key=lambda now: now.fields[0].id != form.fields[0].id, default=None)


def submit(session: Session, form: Form) -> Flow[Page]:
    if form.is_search:
        session.earlier_results = 0
    if form.button:
        return (yield from hands.click(session, form.button))
    return (yield from hands.press(session, (form.typed or form.fields)[0], "Enter"))


def ask_for_missing(session: Session, form: Form) -> Flow[Form]:
    while (now := same_form(session, form)) and (fields := wanted(session, now)):
        yield from _prompt(session, now, fields[0])
    if not now:
        raise Trouble("The form is no longer on the page. Say where am I, or go back.")
    return now


def complete(session: Session, form: Form, resume: Callable[[], Flow[None]] | None = None) -> Flow[Page]:
    """Asks for what is missing and sends the form, again if the page finds fault with it. Gives the page before."""
    while True:
        session.visit.unfinished = resume or partial(fill_in, session)
        now = yield from ask_for_missing(session, form)
        unasked = [field for field in _empty(session.page, now) if field.id not in session.visit.passed_fields]
        if unasked and not now.is_search:
            session.say(
                f"Left blank: {in_a_row([label(field) for field in unasked if not REPEATED_FIELD.search(field.name)])}"
            )
        before = yield from submit(session, now)
        session.visit.unfinished = None
        if not (again := same_form(session, form)):
            return before
        skipped = [field for field in _empty(session.page, again) if field.id in session.visit.passed_fields]
        if not any(field.problem for field in again.fields) and not any(field.is_required for field in skipped):
            return before
        session.say("The page did not accept that", *problems(session.page))
        session.visit.passed_fields = {
            field.id for field in again.fields if not field.problem and not field.is_required
        }


def fill_in(session: Session, values: Values | None = None, form: Form | None = None) -> Flow[None]:
    if not (form := form or main_form(session)):
        raise Trouble("There is no form on this page. Say list the links, or tell me what you want to do.")
    session.visit.unfinished = partial(fill_in, session)
    for field, value in values or ():
        try:
            yield from set_value(session, field, value, insist=True)
        except Trouble as trouble:
            if not field.is_required and not field.is_date:
                raise
            session.say(str(trouble))
    hands.report(session, (yield from complete(session, form)))


def take_up(session: Session) -> None:
    """Someone who tells us their details is filling in the form, so the rest will be asked for."""
    form = main_form(session)
    if form and form.is_personal and wanted(session, form) and not session.visit.unfinished:
        session.visit.unfinished = partial(fill_in, session)


def review(session: Session) -> None:
    if not (form := main_form(session)):
        raise Trouble("There is no form on this page.")
    session.say(*(entry(field) for field in form.fields if field.kind != "radio" or field.is_on))
