"""The basic commands: click, select, fill, clear, and keys."""

from itertools import pairwise

from earskim.assistant import hands
from earskim.assistant.english import answers, slots
from earskim.assistant.english.meanings import meanings_of
from earskim.assistant.english.references import listed, menu_path, parse_reference, partial_name
from earskim.assistant.english.requests import Step, masked
from earskim.assistant.english.values import spell, unquoted
from earskim.assistant.matching import GOOD, SAME, closest, leaders, likeness, ranked
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import TOGGLES, Part
from earskim.assistant.page.wording import described, in_a_row, label
from earskim.assistant.session import Session
from earskim.assistant.skills import fields, forms
from earskim.assistant.skills.assigning import named_values, sentence_values
from earskim.assistant.skills.targets import find, settle
from earskim.assistant.trouble import Trouble
from earskim.assistant.turns import Flow

_LONGEST_PLAIN_TARGET = 6
_MOST_LIDS = 12
_MENU_SECONDS = 0.6


def activate(session: Session, part: Part) -> Flow[None]:
    """What a click on it means, and then what changed."""
    page = session.page
    if part.kind in TOGGLES:
        return (yield from fields.toggle(session, part, part.kind == "radio" or not part.is_on))
    session.move_to(part, "field" if part.is_field else session.visit.unit)
    form = page.form_of(part)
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


def _clickable(page: Page, text: str) -> list[Part]:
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
    return plain or (pressable if not reference.unit and ranked(name, pressable, GOOD) else page.controls)


def _uncover(session: Session, name: str) -> Flow[None]:
    """Opens tabs and closed sections in turn, if the words are in the page but not on show."""
    page, tried = session.page, set[int]()

    def lids() -> list[Part]:
        closed = [
            part
            for part in session.page.controls
            if not part.is_field and not part.is_disabled and part.id not in tried
        ]
        return [
            part
            for part in closed
            if (part.kind == "tab" and not part.is_on)
            or part.is_open is False
            or (part.is_icon and "expand" in part.hint)
        ]

    if not name or ranked(name, page.controls, SAME) or not lids() or not session.tab.hides(name):
        return
    while not ranked(name, session.page.controls, SAME) and (closed := lids()) and len(tried) < _MOST_LIDS:
        tried.add(closed[0].id)
        yield from hands.click(session, closed[0])
        if session.page.identity != page.identity:
            return


def _follow_menus(session: Session, path: list[str]) -> Flow[None]:
    for name, inner in pairwise(path):
        menu = yield from find(session, name, session.page.controls)
        yield from hands.focus(session, menu, "hover")
        if not ranked(inner, session.page.controls, SAME):
            yield from hands.wait(session, menu, _MENU_SECONDS)
        if not ranked(inner, session.page.controls, SAME):
            yield from hands.click(session, session.fresh(menu))
    yield from activate(session, (yield from find(session, path[-1], session.page.controls)))


def _lists_with(page: Page, name: str, least: float) -> list[Part]:
    return [
        field
        for field in page.fields
        if any(likeness(name, field.options[place]) >= least for place in closest(name, field.options))
    ]


def click(session: Session, step: Step) -> Flow[None]:
    page, text = session.page, step.rest or "that"
    name = parse_reference(text).name
    if (
        len(path := menu_path(text)) > 1
        and ranked(path[0], page.controls, SAME)
        and not ranked(text, page.controls, SAME)
    ):
        return (yield from _follow_menus(session, path))
    if not ranked(name, page.parts, GOOD) and _lists_with(page, name, SAME):
        return (yield from select(session, step))
    members = listed(masked(text))
    if (
        len(members) > 1
        and not ranked(text, page.parts, GOOD)
        and all(ranked(parse_reference(one).name, page.controls, SAME) for one in listed(text))
    ):
        for one in listed(text):
            yield from activate(session, (yield from find(session, one, session.page.controls)))
        return None
    form = forms.main_form(session)
    # "Submit" is whichever button sends the form.
    if (
        form
        and form.button
        and meanings_of(name) & {"submit", "search"}
        and len(name.split()) == 1
        and not ranked(name, page.controls, GOOD)
    ):
        return (yield from activate(session, form.button))
    yield from _uncover(session, name)
    return (yield from activate(session, (yield from find(session, text, _clickable(session.page, text)))))


def _select_one(session: Session, text: str, is_on: bool) -> Flow[None]:
    page, reference = session.page, parse_reference(text)
    toggles = [field for field in page.fields if field.kind in TOGGLES]
    lists = [field for field in page.fields if field.kind in ("select", "combobox")]
    for least in (SAME, GOOD):
        for name in (reference.whole, reference.name):
            if boxes := leaders(name, toggles, least) if not reference.order or least == SAME else []:
                return (yield from fields.toggle(session, (yield from settle(session, boxes)), is_on))
            if (
                is_on
                and (holders := _lists_with(page, name, least))
                and not (least < SAME and leaders(name, page.controls, SAME))
            ):
                holders = (
                    [session.cursor]
                    if session.cursor in holders and session.cursor
                    else [one for one in holders if not one.value] or holders
                )
                return (yield from fields.set_value(session, (yield from settle(session, holders)), name))
        if least == SAME and is_on and not leaders(reference.whole, page.controls, SAME) and not partial_name(text):
            text_from = text.replace(" from ", " in ").replace(" with ", " on ")
            for named, value in named_values(text_from, [field for field in page.fields if field.kind != "checkbox"])[
                :1
            ]:
                if named[0].kind != "radio" or fields.matching_choices(value, fields.choices_of(page, named[0])):
                    return (yield from fields.set_value(session, (yield from settle(session, named)), value))
    if (
        is_on
        and reference.order
        and reference.unit in (None, "option")
        and not toggles
        and not session.visit.listed
        and (session.cursor in lists or (len(lists) == 1 and not page.results))
    ):
        return (
            yield from fields.set_value(
                session, session.cursor if session.cursor in lists and session.cursor else lists[0], text
            )
        )
    if is_on and (days := [field for field in page.fields if field.is_date and fields.date_for(page, field, text)]):
        return (yield from fields.set_value(session, (yield from settle(session, days)), text))
    if (
        is_on
        and not ranked(reference.name, page.controls)
        and (closed := [one for one in lists if one.kind == "combobox"])
    ):
        return (yield from fields.set_value(session, (yield from settle(session, closed)), reference.name))
    is_counted = reference.order and toggles and not reference.unit and not page.results and not session.visit.listed
    yield from _uncover(session, reference.name)
    part = yield from find(session, text, toggles if is_counted or not is_on else _clickable(session.page, text))
    return (yield from fields.toggle(session, part, is_on) if part.kind in TOGGLES else activate(session, part))


def select(session: Session, step: Step, is_on: bool = True) -> Flow[None]:
    page, text = session.page, step.rest or "that"
    if slots.start_and_end(text) and any(field.suggests for field in page.fields):
        return (yield from fill(session, Step(step.verb, step.said, text)))
    if len(path := menu_path(text)) > 1 and ranked(
        path[0], [part for part in page.controls if not part.is_field], SAME
    ):
        return (yield from click(session, step))
    names = [name for part in page.controls for name in (part.name, *part.options)]
    whole = parse_reference(text).whole

    def is_name(said: str) -> bool:
        return any(likeness(said, name) >= SAME for name in names)

    if not is_name(whole) and (answers.is_everything(text) or answers.is_nothing(text)):
        is_on = is_on and answers.is_everything(text)
        for box in page.fields:
            if box.kind == "checkbox" and box.is_on != is_on:
                yield from fields.toggle(session, session.fresh(box), is_on)
        return session.say("All are checked" if is_on else "Nothing is checked")
    members = [text] if is_name(whole) else listed(text)
    # A name may have a comma or an "and" of its own.
    while members:
        size = next((size for size in (3, 2) if size <= len(members) and is_name(" ".join(members[:size]))), 1)
        yield from _select_one(session, " ".join(members[:size]), is_on)
        del members[:size]
    return None


def _unnamed_field(session: Session, value: str) -> Flow[Part]:
    """The field for "type hello": the one at the cursor, or the only one that fits."""
    page = session.page
    typed = [field for field in page.fields if field.kind in ("textbox", "slider")]
    at = session.cursor or page.by_id.get(page.focus)
    if at and at in page.fields and at.kind not in TOGGLES:
        return at
    if not typed:
        raise Trouble("There is nowhere to type on this page.")
    typed = [field for field in typed if field.is_date and fields.date_for(page, field, value)] or typed
    return (yield from settle(session, [field for field in typed if not field.value] or typed))


def fill(session: Session, step: Step) -> Flow[None]:
    page = session.page
    text, is_for_all = slots.without_place(step.rest)
    text = f"{text} in {step.word}" if step.word else text
    named = [] if unquoted(text) is not None else named_values(text, page.fields)
    if slots.start_and_end(text) and (suggesting := [field for field in page.fields if field.suggests]):
        field = yield from settle(session, [one for one in suggesting if named and one in named[0][0]] or suggesting)
        yield from fields.set_value(session, field, text)
        form = session.page.form_of(session.cursor)
        # Choosing for a form's only field finishes the form, so sending it is the next thing to offer.
        if form and len(form.fields) == 1 and not session.visit.listed:
            session.visit.unfinished = lambda: forms.fill_in(session)
        return
    if is_for_all:
        value = named[0][1] if named else text
        alike = [
            field
            for field in page.fields
            if field.kind == "textbox" and (not named or field.is_secret == named[0][0][0].is_secret)
        ]
        named = [([field], value) for field in alike]
    elif len(named) == 1 and unquoted(named[0][1]) is None and named[0][0][0].type != "multiline":
        several = sentence_values(page, page.fields, text, with_rest=False)
        named = [([field], value) for field, value in several] if len(several) > 1 else named
    if not named:
        if slots.NAMED_PLACE.search(masked(text)) or step.said.lower().startswith(("set ", "change ")):
            if len(page.fields) != 1 or page.fields[0].name or answers.SECRET.search(text):
                raise Trouble(
                    f"I cannot tell which field you mean. There is {in_a_row([*map(label, page.fields)]) or 'none'}."
                )
            text = slots.NAMED_PLACE.sub("", text)
        named = [([(yield from _unnamed_field(session, text))], text)]
    for candidates, value in named:
        at = [field for field in candidates if field.id == session.visit.cursor and not field.value]
        yield from fields.set_value(session, (yield from settle(session, at or candidates)), value)


def clear(session: Session, step: Step) -> Flow[None]:
    page, text = session.page, step.rest or step.word
    if answers.is_everything(text) and (form := forms.main_form(session)):
        for field in form.fields:
            if field.is_filled and field.kind in ("textbox", "checkbox") and not field.is_read_only:
                yield from fields.clear(session, session.fresh(field))
        return session.say("The form is clear")
    if named := leaders(step.said, [part for part in page.controls if not part.is_field], GOOD) if text else []:
        return (yield from activate(session, (yield from settle(session, named))))
    last = page.by_id.get(session.visit.last_field)
    is_vague = not ranked(text, page.fields) and (
        not text or parse_reference(text).is_bare or step.word.lower().startswith(("what", "the text"))
    )
    at = session.cursor if session.cursor and session.cursor.is_field and session.cursor.is_filled else last
    return (
        yield from fields.clear(
            session, at if is_vague and at else (yield from find(session, text or "the field", page.fields))
        )
    )


def submit(session: Session, step: Step) -> Flow[None]:
    page, form = session.page, forms.main_form(session)
    buttons = leaders(step.word, [part for part in page.controls if part.kind == "button"], GOOD) if step.word else []
    if buttons and not (form and form.button in buttons):
        return (yield from activate(session, (yield from settle(session, buttons))))
    if not form:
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


def spell_back(session: Session, step: Step) -> Flow[None]:
    page = session.page
    part = (
        (yield from find(session, step.rest, page.fields))
        if step.rest
        else page.by_id.get(session.visit.last_field) or session.cursor
    )
    if part is None:
        raise Trouble("There is nothing here to spell. Move to something first.")
    if part.is_secret:
        raise Trouble("I never say a password.")
    session.say(spell((part.value if part.is_field else part.name)[:100]) or "It is blank")
