"""Pressing things: clicks, keys and a form's button."""

from collections.abc import Iterator

from earskim.assistant import hands
from earskim.assistant.english.meanings import LEADS_TO_MORE, meanings_of
from earskim.assistant.english.references import listed, menu_path, owner_splits, parse_reference
from earskim.assistant.english.requests import Step, masked
from earskim.assistant.matching import GOOD, SAME, closest, leaders, likeness, ranked
from earskim.assistant.page.forms import Form
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import TOGGLES, Part
from earskim.assistant.page.results import Result
from earskim.assistant.page.wording import described, in_a_row, label
from earskim.assistant.session import Session
from earskim.assistant.skills import fields, forms
from earskim.assistant.skills.rows import each_row, open_menu, opener_of
from earskim.assistant.skills.targets import find, settle
from earskim.assistant.skills.uncovering import follow_menus, uncover
from earskim.assistant.trouble import Trouble
from earskim.assistant.turns import Flow

_LONGEST_PLAIN_TARGET = 6


def _lacks_value(session: Session, form: Form) -> bool:
    """The browser would refuse such a form with a bubble that is never heard, or send nothing at all."""
    is_sent = form.button and form.button.submits and not form.is_search
    is_lone_address = len(form.fields) == 1 and "email" in form.fields[0].meanings
    return bool(is_sent) and any(
        (one.is_required or is_lone_address) and one in form.typed and not one.value
        for one in forms.wanted(session, form)
    )


def activate(session: Session, part: Part) -> Flow[None]:
    """What a click on it means, and then what changed."""
    page = session.page
    if part.kind in TOGGLES:
        return (yield from fields.toggle(session, part, part.kind == "radio" or not part.is_on))
    session.move_to(part, "field" if part.is_field else session.visit.unit)
    form = page.form_of(part)
    if form and part is form.button and _lacks_value(session, form):
        return (yield from forms.fill_in(session, form=form))
    if form and part is form.button and form.is_search:
        session.earlier_results = 0
    before = yield from hands.click(session, part)
    if part.is_field:
        choices = [*filter(None, part.options)]
        session.say(described(part), f"The choices are {in_a_row(choices)}" if choices else "")
    elif part.kind == "media":
        session.say(f"{'Playing' if session.fresh(part).is_on else 'Not playing'} {label(part)}")
    else:
        session.say(
            f"{'Opened' if part.kind == 'link' else 'Pressed'} {label(part)}"
            if part.name.count(" ") < 8 and part.name != session.page.name
            else ""
        )
        if form and part is form.button:
            session.visit.unfinished = None
        hands.report(session, before)
    return None


def clickable(page: Page, text: str) -> list[Part]:
    """Plain text too, if nothing else has its name: a script higher up may be listening."""
    reference = parse_reference(text)
    name = reference.name or reference.whole
    if (
        reference.is_pointing
        or reference.superlative
        or leaders(name, page.controls, SAME)
        or leaders(reference.whole, page.controls, SAME)
    ):
        return page.controls
    pressable = [part for part in page.controls if not part.is_field]
    plain = leaders(name, page.parts, SAME) if name.count(" ") < _LONGEST_PLAIN_TARGET else []
    # In "Phone: 555 0100" the link is the number.
    if labels := [part for part in plain if part.name.endswith(":")]:
        return [part for part in pressable if any(part.place == one.place + 1 for one in labels)] or plain
    # A row's title may be plain words, with a link called "View" beside it.
    openers = [opener_of(row) for row in page.results if row.head in plain]
    if any(opener and opener.kind == "link" and LEADS_TO_MORE.fullmatch(opener.name) for opener in openers):
        return page.controls
    return plain or (pressable if not reference.unit and ranked(name, pressable, GOOD) else page.controls)


def lists_with(page: Page, name: str, least: float) -> list[Part]:
    return [
        field
        for field in page.fields
        if any(likeness(name, field.options[place]) >= least for place in closest(name, field.options))
    ]


def _press_in_each(session: Session, name: str, rows: Iterator[Result]) -> Flow[None]:
    for row in rows:
        buttons = leaders(name, [part for part in row.parts if part.is_control], GOOD)
        if not (buttons := buttons or leaders(name, (yield from open_menu(session, row)), GOOD)):
            raise Trouble(f"I can find no {name} for {row.title}. Say list the buttons.")
        yield from activate(session, buttons[0])


def click(session: Session, step: Step) -> Flow[None]:
    opens = step.word.lower() in ("open", "expand")
    lids = leaders(parse_reference(step.rest).name, session.page.controls, SAME) if opens else []
    if len(lids) == 1 and lids[0].is_open and not lids[0].is_field:
        # A click would close it.
        session.move_to(lids[0], "line")
        return session.say(f"{label(lids[0])} is open already. Say next to hear it")
    return (yield from press_named(session, step.rest or "that"))


def press_named(session: Session, text: str) -> Flow[None]:
    page = session.page
    name = parse_reference(text).name
    if (
        len(path := menu_path(text)) > 1
        and ranked(path[0], page.controls, SAME)
        and not ranked(text, page.controls, SAME)
    ):
        return (yield from activate(session, (yield from follow_menus(session, path))))
    if not ranked(name, page.parts, GOOD) and (lists := lists_with(page, name, SAME)):
        return (yield from fields.set_value(session, (yield from settle(session, lists)), name))
    members = listed(masked(text))
    if (
        len(members) > 1
        and not ranked(text, page.parts, GOOD)
        and all(ranked(parse_reference(one).name, page.controls, SAME) for one in listed(text))
    ):
        for one in listed(text):
            yield from activate(session, (yield from find(session, one, session.page.controls)))
        return None
    for own, owner in owner_splits(text):
        if rows := each_row(session, owner):
            return (yield from _press_in_each(session, parse_reference(own).name, rows))
    form = forms.main_form(session)
    # "Submit" is whichever button sends the form.
    if (
        form
        and form.button
        and meanings_of(name) & {"submit", "search", *["log in"] * any(field.is_secret for field in form.fields)}
        and len(name.split()) == 1
        and not ranked(name, page.controls, SAME)
        and not ranked(name, [part for part in page.controls if "username" not in part.meanings], GOOD)
    ):
        return (yield from activate(session, form.button))
    yield from uncover(session, name)
    return (yield from activate(session, (yield from find(session, text, clickable(session.page, text)))))


def submit(session: Session, step: Step) -> Flow[None]:
    page, form = session.page, forms.main_form(session)
    buttons = leaders(step.word, [part for part in page.controls if part.kind == "button"], GOOD) if step.word else []
    if buttons and not (form and form.button in buttons):
        return (yield from activate(session, (yield from settle(session, buttons))))
    if not form or (form.is_search and step.word.lower() in ("save", "post")):
        raise Trouble("There is nothing to send on this page. Say list the buttons.")
    hands.report(session, (yield from forms.submit(session, form)))
    session.visit.unfinished = None
    return None


def press_key(session: Session, key: str) -> Flow[None]:
    at = session.cursor or session.page.by_id.get(session.page.focus)
    if key.startswith("space") and at:
        return (yield from activate(session, at))
    if key != "escape":
        session.earlier_results = 0
    hands.report(session, (yield from hands.press(session, at, "Escape" if key == "escape" else "Enter")))
    return None
