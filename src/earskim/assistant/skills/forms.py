"""Works through a form: what to ask for, sending it, and what the page refuses."""

from collections.abc import Callable
from functools import partial

from earskim.assistant import hands
from earskim.assistant.english.details import asks_for_consent, is_complaint, is_trap
from earskim.assistant.english.meanings import PERSONAL, REPEATED_FIELD, meanings_of
from earskim.assistant.matching import share_found
from earskim.assistant.page import groups
from earskim.assistant.page.changes import live_messages
from earskim.assistant.page.forms import Form
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import TOGGLES, Part
from earskim.assistant.page.wording import entry, in_a_row, shortened
from earskim.assistant.read_back import summary_above
from earskim.assistant.session import Session
from earskim.assistant.skills.assigning import Values
from earskim.assistant.skills.fields import set_value
from earskim.assistant.skills.prompts import is_switch, prompt
from earskim.assistant.trouble import Trouble
from earskim.assistant.turns import Flow

_FEW_OPTIONAL = 3
"""With more optional fields than this, they are named at the end and not asked for."""


def _belongs_to_results(page: Page, form: Form) -> bool:
    """The rows of a survey, or one set of fields for each passenger, only look like results."""
    first = page.result_of(form.fields[0])
    others = [field for field in form.fields if first and field not in first]
    return bool(first) and not any(field.kind == "radio" or Form([field], None).is_personal for field in others)


def main_form(session: Session) -> Form | None:
    """The one that the cursor is in, or else the largest."""
    page = session.page
    forms = [form for form in page.forms if not _belongs_to_results(page, form)]
    own = page.form_of(session.cursor)
    return own if own in forms else max(forms, key=lambda form: (not form.is_marginal, len(form.fields)), default=None)


def _empty(page: Page, form: Form) -> list[Part]:
    """One field for each question that has no answer."""
    empty = [
        field
        for field in form.fields
        if not groups.is_answered(page, field)
        and field.type != "file"
        and (field.kind != "checkbox" or field.is_required or _is_a_question(page, form, field))
        and (not field.is_read_only or field.is_required or field.is_date or field.suggests)
        and not is_trap(field.name)
    ]
    return groups.questions(page, empty)


def _is_a_question(page: Page, form: Form, box: Part) -> bool:
    """Unlike "remember me" or a filter. A script often requires the terms though the markup does not."""
    return not form.is_search and (groups.is_set_of_boxes(page, box) or asks_for_consent(box.name))


def wanted(session: Session, form: Form) -> list[Part]:
    """The fields still to ask for."""
    empty = _empty(session.page, form)
    is_marked = any(field.is_required for field in form.fields)
    # Such as "go on as a guest", which needs no password.
    has_way_round = next((field.is_on for field in form.fields if field.kind == "radio"), False)
    optional = [field for field in form.fields if not field.is_required and field.kind in ("textbox", "select")]

    def is_wanted(field: Part) -> bool:
        if (
            field.is_required
            or field.kind == "checkbox"
            or field.type == "slot"
            or (not form.is_search and field.meanings & {"postcode", "subject"} and field.kind == "textbox")
        ):
            return True
        if form.is_search:
            is_essential = "end" not in field.meanings and (field.is_date or field.meanings & {"origin", "destination"})
            return not is_marked and bool(is_essential or not any(one.value for one in form.typed))
        return not is_marked or (len(optional) <= _FEW_OPTIONAL and not (field.is_secret and has_way_round))

    presets = (
        []
        if form.is_search
        else groups.questions(session.page, [field for field in form.fields if groups.is_preset(session.page, field)])
    )
    fields = [
        field for field in form.fields if field.problem or field in presets or (field in empty and is_wanted(field))
    ]
    return [field for field in fields if field.id not in session.visit.passed_fields]


def same_form(session: Session, form: Form) -> Form | None:
    """As it is now, also when the page has been drawn again."""
    names = [(field.name, field.kind, field.group) for field in form.fields]
    # A name may change with what is chosen.
    numbers = [(field.id, field.hint) for field in form.fields if field.hint]
    alike = [
        now
        for now in session.page.forms
        if sum(
            (field.name, field.kind, field.group) in names or (field.id, field.hint) in numbers for field in now.fields
        )
        * 2
        > len(names)
    ]
    return min(alike, key=lambda now: now.fields[0].id != form.fields[0].id, default=None)


def submit(session: Session, form: Form) -> Flow[Page]:
    if form.is_search:
        session.earlier_results = 0
        if len(form.fields) > 1:
            session.last_search = session.page.address, form
    if form.button:
        return (yield from hands.click(session, form.button))
    return (yield from hands.press(session, (form.typed or form.fields)[0], "Enter"))


def ask_for_missing(session: Session, form: Form) -> Flow[Form]:
    while (now := same_form(session, form)) and (fields := wanted(session, now)):
        yield from prompt(session, now, fields[0])
    if not now:
        raise Trouble("The form is no longer on the page. Say where am I, or go back.")
    return now


def _assumed_party(session: Session, form: Form) -> list[str]:
    """A hotel's search is for two unless it is told otherwise."""
    counts = [
        field for field in form.fields if "people" in field.meanings and field.id not in session.visit.passed_fields
    ]
    return [
        entry(field) for field in counts if field.kind == "select" and field.value[:1] in "23456789" and field.value
    ]


def _extras(session: Session, form: Form) -> list[str]:
    """Such as "Add breakfast", which a listener would never know was on offer. They are named once."""
    if not form.is_personal or form.is_search or any(field.is_secret for field in form.fields):
        return []
    boxes = [box for box in form.fields if box.kind == "checkbox" and not groups.is_answered(session.page, box)]
    boxes = [
        box
        for box in boxes
        if box.id not in session.visit.passed_fields and not _is_a_question(session.page, form, box)
    ]
    session.visit.passed_fields |= {box.id for box in boxes if not box.is_required}
    return [f"Not ticked: {in_a_row([shortened(box.name, 60) for box in boxes])}"] * bool(boxes)


def _is_needed_again(field: Part) -> bool:
    """A page that comes back with a complaint has often lost its password and its ticks."""
    is_needed = field.is_required or field.is_secret or asks_for_consent(field.name)
    return bool(field.problem) or (is_needed and not field.is_filled)


def _restore(session: Session, sent: Form, again: Form) -> Flow[None]:
    """Types again what a server forgot when it refused the form."""
    old = {(field.name, field.hint): field.value for field in sent.typed if not field.is_secret}
    for field in again.typed:
        if not (field.value or field.problem or field.is_read_only or field.suggests) and (
            value := old.get((field.name, field.hint))
        ):
            yield from hands.fill(session, session.fresh(field), value)


def _blamed(page: Page, form: Form) -> Part | None:
    """The one field that a message above the form complains of: "That username is taken"."""
    message = live_messages(page)
    fields = [
        field
        for field in form.fields
        if is_complaint(message) and field.kind not in TOGGLES and not REPEATED_FIELD.search(field.name)
        if share_found(field.name, message) == 1 or field.meanings & meanings_of(message) & PERSONAL
    ]
    return fields[0] if len(fields) == 1 else None


def complete(session: Session, form: Form, resume: Callable[[], Flow[None]] | None = None) -> Flow[Page]:
    """Asks for what is missing and sends the form, again if the page finds fault with it. Gives the page before."""
    while True:
        session.visit.unfinished = resume or partial(fill_in, session)
        now = yield from ask_for_missing(session, form)
        unasked = [field for field in _empty(session.page, now) if field.id not in session.visit.passed_fields]
        titles = [groups.title(session.page, field) for field in unasked if not REPEATED_FIELD.search(field.name)]
        if titles and not now.is_search:
            session.say(f"Left blank: {in_a_row(titles)}")
        session.say(*_extras(session, now))
        if now.is_search:
            session.say(*_assumed_party(session, now))
        before = yield from submit(session, now)
        session.visit.unfinished = None
        if not (again := same_form(session, form)):
            return before
        skipped = [field for field in _empty(session.page, again) if field.id in session.visit.passed_fields]
        needed = [
            groups.title(session.page, field)
            for field in skipped
            if field.is_required and not (field.problem or field.suggests or is_switch(field))
        ]
        marked = [field for field in again.fields if field.problem]
        blamed = None if marked else _blamed(session.page, again)
        # A form that empties itself has been taken, and must not be sent twice.
        is_emptied = any(field.value for field in now.typed) and not any(field.value for field in again.typed)
        if not marked and (is_emptied or not (needed or blamed)):
            return before
        told = [
            f"{groups.title(session.page, field).rstrip('?')}: {field.problem}"
            for field in groups.questions(session.page, marked)
        ]
        session.say("The page did not accept that", *told, f"It needs {in_a_row(needed)}" * bool(needed))
        session.visit.passed_fields = {field.id for field in again.fields if not _is_needed_again(field)}
        session.visit.unfinished = resume or partial(fill_in, session)
        yield from _restore(session, now, again)
        if blamed:
            session.say(live_messages(session.page))
            yield from prompt(session, again, session.fresh(blamed))


def _asks_for_code(page: Page, form: Form) -> bool:
    """As many a sign-in or payment does, after the button that seemed to be the last."""
    first, *others = groups.questions(page, form.fields)
    words = f"{page.name} {first.name} {first.group}".lower()
    return not others and (
        first.purpose == "one-time-code" or bool(groups.pieces(page, first)) or "verification code" in words
    )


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
    before = yield from complete(session, form)
    # A form may go on over several pages.
    while form.button and not same_form(session, form):
        following = main_form(session)
        if not following or following.is_marginal or following.is_search or not wanted(session, following):
            break
        if "continue" not in form.button.meanings and not _asks_for_code(session.page, following):
            break
        # A page with one question often has it for its heading, and the steps of a wizard share theirs.
        is_news = session.page.name not in (before.name, groups.title(session.page, following.fields[0]))
        session.say(session.page.name * is_news)
        before = yield from complete(session, form := following)
    hands.report(session, before)


def take_up(session: Session) -> None:
    """Someone who tells us their details is filling in the form, so the rest will be asked for."""
    form = main_form(session)
    if form and form.is_personal and wanted(session, form) and not session.visit.unfinished:
        session.visit.unfinished = partial(fill_in, session)


def take_up_voucher(session: Session) -> None:
    """A code that was only typed takes nothing off, so sending it is the next thing to offer."""
    form = session.page.form_of(session.cursor)
    if form and len(form.fields) == 1 and "voucher" in form.fields[0].meanings and form.fields[0].value:
        session.visit.unfinished = session.visit.unfinished or partial(fill_in, session)


def review(session: Session) -> None:
    if not (form := main_form(session)):
        raise Trouble("There is no form on this page.")
    session.say(*summary_above(session.page, form), *groups.entries(session.page, form.fields))
