"""Ticks boxes and picks from lists."""

import re

from earskim.assistant.english import answers, slots
from earskim.assistant.english.meanings import is_filler
from earskim.assistant.english.references import listed, menu_path, parse_reference, partial_name
from earskim.assistant.english.requests import Step
from earskim.assistant.matching import GOOD, SAME, leaders, likeness, mentioned, ranked
from earskim.assistant.page import groups
from earskim.assistant.page.parts import TOGGLES
from earskim.assistant.session import Session
from earskim.assistant.skills import fields
from earskim.assistant.skills.assigning import named_values
from earskim.assistant.skills.commands import activate, click, clickable, lists_with
from earskim.assistant.skills.entering import fill
from earskim.assistant.skills.targets import find, settle
from earskim.assistant.skills.uncovering import uncover
from earskim.assistant.turns import Flow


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
                and (holders := lists_with(page, name, least))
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
                if named[0].kind != "radio" or fields.matching_choices(value, groups.choices_of(page, named[0])):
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
    yield from uncover(session, reference.name)
    part = yield from find(session, text, toggles if is_counted or not is_on else clickable(session.page, text))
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
    boxes = [field for field in page.fields if field.kind == "checkbox"]
    if not is_name(whole) and (exceptions := answers.all_but(text)):
        left = []
        for name in listed(exceptions):
            left.append((yield from find(session, name, boxes)))
        for box in boxes:
            yield from fields.toggle(session, session.fresh(box), is_on != (box in left))
        return None
    # Speech has no commas between the names.
    named = [boxes[place] for place in mentioned(text, [box.name for box in boxes])]
    names_said = " ".join(box.name for box in named)
    is_plain_list = is_filler(text, but_for=names_said) and not re.search(r"(?i)\b(?:not|no|but|or|nor)\b|n't", text)
    if len({box.name for box in named}) == len(named) > 1 and is_plain_list and not is_name(whole):
        for box in named:
            yield from fields.toggle(session, session.fresh(box), is_on)
        return None
    is_day = any(field.is_date and fields.date_for(page, field, text) for field in page.fields)
    members = [text] if is_name(whole) or is_day else listed(whole if len(listed(whole)) > 1 else text)
    # A name may have a comma or an "and" of its own.
    while members:
        size = next((size for size in (3, 2) if size <= len(members) and is_name(" ".join(members[:size]))), 1)
        yield from _select_one(session, " ".join(members[:size]), is_on)
        del members[:size]
    return None
