"""Gives one field its value, in the way that its kind needs."""

import re
from dataclasses import replace

from earskim.assistant import hands
from earskim.assistant.english import amounts, answers
from earskim.assistant.english.dates import has_month_name, last_date, say_date
from earskim.assistant.english.meanings import words_of
from earskim.assistant.english.slots import is_on_or_off, start_and_end
from earskim.assistant.english.times import say_time
from earskim.assistant.page import groups
from earskim.assistant.page.changes import new_parts, what_changed
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import Part
from earskim.assistant.page.wording import entry, in_a_row, label
from earskim.assistant.session import Session
from earskim.assistant.skills import calendars
from earskim.assistant.skills.copying import copied
from earskim.assistant.skills.options import matching_choices as matching_choices
from earskim.assistant.skills.options import pick, pick_several
from earskim.assistant.skills.roles import is_time
from earskim.assistant.skills.spreading import spread
from earskim.assistant.skills.suggesting import offers, pick_all_from_menu, take_suggestion
from earskim.assistant.skills.suggesting import pick_from_menu as pick_from_menu
from earskim.assistant.skills.typing_in import check_year, clock_for, date_layout, fitted, text_for
from earskim.assistant.skills.typing_in import date_for as date_for
from earskim.assistant.trouble import Trouble
from earskim.assistant.turns import Flow

_MOST_SLIDER_STEPS = 200
_MOST_PRESSES = 30


def toggle(session: Session, box: Part, is_on: bool) -> Flow[None]:
    if box.kind == "radio" and not is_on:
        raise Trouble("A radio button goes off when another is chosen. Say which one you want.")
    before = session.page
    if box.is_on != is_on:
        yield from hands.click(session, box)
    _tell(session, box, before)


def _tell(session: Session, field: Part, before: Page) -> None:
    now = session.page.by_id.get(field.id) if session.page.identity == before.identity else None
    # What a list of suggestions announced is old news once one is chosen.
    change = (
        ""
        if now and (now.suggests or (now.is_date and calendars.is_showing(session.page)))
        else what_changed(before, session.page)
    )
    if now:
        session.visit.last_field = field.id
        session.move_to(now, "field")
    session.say(entry(now) if now and entry(now) not in change else "", change)


def _slide(session: Session, slider: Part, goal: float) -> Flow[None]:
    """One press shows how far a press goes."""

    def position() -> float:
        return float(amounts.number_value(session.fresh(slider).value) or goal)

    if (start := position()) != goal:
        key = "ArrowRight" if goal > start else "ArrowLeft"
        yield from hands.press(session, slider, key)
        if stride := position() - start:
            yield from hands.press(session, slider, key, min(round((goal - position()) / stride), _MOST_SLIDER_STEPS))


def _step_to(session: Session, counter: Part, goal: float) -> Flow[None]:
    """A number between a minus and a plus. It is found by the plus, since a script may write it afresh."""
    plus = session.page.parts[counter.place + 1]
    for _ in range(_MOST_PRESSES):
        if (shown := float(counter.value)) == goal:
            break
        yield from hands.click(session, session.page.parts[counter.place + (1 if goal > shown else -1)])
        counter = session.page.parts[session.fresh(plus).place - 1]
        way_on = session.page.parts[counter.place + (1 if goal > shown else -1)]
        if float(counter.value) == shown or way_on.is_disabled:
            break
    session.visit.last_field = session.visit.cursor = counter.id
    session.visit.passed_fields.add(counter.id)
    if float(counter.value) != goal:
        raise Trouble(f"{entry(counter)}. The page goes no further.")
    session.say(entry(counter))


def set_value(session: Session, field: Part, said: str, *, insist: bool = False) -> Flow[None]:
    """With `insist`, the user must pick among the field's suggestions when it is not clear which is meant."""
    page, field = session.page, session.fresh(field)
    if not field.is_secret and answers.SECRET.search(said) and any(one.is_secret for one in page.fields):
        raise Trouble(
            "That sounds like a password, so I did not put it there. Say go to the password, and then say it."
        )
    is_undoable = field.kind in ("textbox", "select") and not (field.is_secret or field.is_multiple or field.suggests)
    session.visit.replaced = field if is_undoable else None
    values = copied(session, field, said) or (yield from spread(page, field, said))
    whole = groups.members(page, field)
    # A slider or a list that the user has set is no longer a preset, whatever it shows.
    presets = {one.id for one in whole if one.kind == "slider" or (one.options and one.options[0])}
    if len(values) > 1 and all(one in whole for one, _ in values):
        yield from _fill_parts(session, values)
    else:
        for one, value in values:
            yield from _set_one(session, one, value, insist)
    if not session.page.replaces(page):
        session.visit.passed_fields |= presets
    if len(values) > 1 and field.id in session.page.by_id:
        # A correction is of the whole, as it was said.
        session.visit.last_field = field.id


def _fill_parts(session: Session, values: list[tuple[Part, str]]) -> Flow[None]:
    """They are told as one, and one digit of a code must not be taken for a password of its own."""
    before = session.page
    if any(part.is_secret for part, _ in values):
        session.secrets.add("".join(text for _, text in values))
    # A list of days may depend on the month and the year, so its turn comes again.
    for part, text in [*values, *(pair for pair in values[:1] if pair[0].kind == "select")]:
        part = session.fresh(part)
        if part.kind == "textbox":
            yield from hands.fill(session, replace(part, is_secret=False), text)
        elif part.kind == "combobox":
            yield from pick_from_menu(session, part, text)
        else:
            yield from _choose(session, part, text)
    _tell_whole(session, values[0][0], before)


def _tell_whole(session: Session, field: Part, before: Page) -> None:
    page = session.page
    if page.replaces(before) or field.id not in page.by_id:
        return session.say(what_changed(before, page))
    session.visit.last_field = session.visit.cursor = field.id
    shown = [part.name for part in new_parts(before, page) if part.kind == "text" and part.is_live]
    return session.say(groups.whole_entry(page, session.fresh(field)), *shown)


def _tick(session: Session, box: Part, said: str) -> Flow[None]:
    before, boxes = session.page, groups.members(session.page, box)
    is_none = answers.is_nothing(said)
    if len(boxes) == 1 or is_on_or_off(said) or answers.is_yes(said) or (answers.is_no(said) and not is_none):
        is_off = answers.is_no(said) or re.match(r"(?i)(?:off|false|un\w+ed)$|not? ", said)
        if not (is_off or is_on_or_off(said) or answers.is_yes(said) or answers.is_agreement(said)):
            raise Trouble(f"I left {label(box)} as it was. It takes a yes or a no.")
        if is_off and not box.is_on and box.is_required and box.name.endswith("?"):
            # A switch that must be answered starts as neither yes nor no.
            yield from hands.click(session, box)
        return (yield from toggle(session, session.fresh(box), not is_off))
    title, names = groups.title(session.page, box), [one.name for one in boxes]
    exceptions = answers.all_but(said)
    is_all = answers.is_everything(said) or said.lower() == "both"
    if is_all or is_none:
        places = matching_choices(said, names)[:is_none]
    else:
        places = yield from pick_several(title, exceptions or said, names)
    for place, one in enumerate(boxes):
        if session.fresh(one).is_on != ((place in places) != bool(is_all or exceptions)):
            yield from hands.click(session, session.fresh(one))
    return _tell_whole(session, box, before)


def _choose(session: Session, field: Part, said: str) -> Flow[None]:
    if not field.is_multiple:
        places = [(yield from pick(label(field), "yes" if answers.is_yes(said) else said, field.options))]
    else:
        places = [place for place, name in enumerate(field.options) if name and name in field.value.split(", ")]
        places += yield from pick_several(label(field), said, field.options)
    yield from hands.choose(session, field, places)


def _type(session: Session, field: Part, said: str, insist: bool) -> Flow[None]:
    before = session.page
    pattern = start_and_end(said) if field.suggests else None
    text = pattern[0] if pattern else fitted(field, (yield from text_for(before, field, said)))
    yield from hands.fill(session, field, text)
    yield from calendars.put_away(session, field)
    is_refused = (now := session.page.by_id.get(field.id)) and now.problem and not field.is_secret
    if (
        is_refused
        and re.fullmatch(r"[+(\d][\d ()-]+", text)
        and not field.is_date
        and text != (bare := re.sub(r"[ ()-]", "", text))
    ):
        # How a number was grouped is no reason to ask for it again.
        yield from hands.fill(session, session.fresh(field), bare)
    now = session.page.by_id.get(field.id)
    if text.strip() and now and not now.value and (not field.suggests or "keywords" in field.meanings):
        session.say(what_changed(before, session.page))
        # A box for tags or tasks empties itself once it has taken one.
        if any(text.lower() in part.name.lower() for part in new_parts(before, session.page) if not part.is_live):
            return
        raise Trouble(f"{label(field)} did not take that. The page may want something else first.")
    if (
        now
        and not field.suggests
        and not field.is_secret
        and "".join(words_of(text)) not in "".join(words_of(now.value))
    ):
        session.say("The page changed what I typed")
    wants_suggestion = (
        text and not field.is_secret and not field.is_date and ("keywords" not in field.meanings or pattern)
    )
    if wants_suggestion and (
        yield from take_suggestion(session, field, before, text, pattern[1] if pattern else None, insist)
    ):
        session.visit.last_field = session.visit.cursor = field.id
    else:
        _tell(session, field, before)


def _pick_time(session: Session, field: Part, said: str) -> Flow[None]:
    """A box that takes no typing opens a list of times, or fields for the hour and the minute."""
    before, clock = session.page, (yield from clock_for(said))
    yield from hands.click(session, field)
    page = session.page
    hours = [part for part in new_parts(before, page) if part is groups.named_parts(page, part).get("hour")]
    if hours:
        for part, text in (yield from spread(page, hours[0], say_time(clock))):
            yield from hands.fill(session, session.fresh(part), text)
        yield from hands.press(session, None, "Tab")
    else:
        offered = offers(before, page)
        yield from hands.click(
            session, offered[(yield from pick(label(field), say_time(clock), [one.name for one in offered]))]
        )
    _tell(session, field, session.page)


def _set_one(session: Session, field: Part, said: str, insist: bool) -> Flow[None]:
    before, field = session.page, session.fresh(field)
    day = date_for(before, field, said) if field.is_date or (field.is_read_only and not field.suggests) else None
    if day:
        check_year(field.name, said)
        # What "next Friday" came to is hard to tell from digits.
        session.say(f"That is {day:%A}, {say_date(day)}" * (field.type != "date" and not has_month_name(said)))
    if field.kind == "checkbox":
        return (yield from _tick(session, field, said))
    if field.kind == "radio":
        names = groups.choices_of(before, field)
        place = yield from pick(groups.title(before, field), "yes" if answers.is_yes(said) else said, names)
        return (yield from toggle(session, groups.members(before, field)[place], True))
    if field.type == "stepper":
        return (yield from _step_to(session, field, float((yield from text_for(before, field, said)))))
    if field.kind == "select":
        yield from _choose(session, field, said)
    elif (
        day and (field.is_read_only or not date_layout(field)) and (yield from calendars.pick_day(session, field, day))
    ):
        if (end := last_date(said, day_first=before.writes_day_first)) and calendars.is_showing(session.page):
            # A calendar that stays open takes a range.
            yield from calendars.pick_day(session, session.fresh(field), end, is_open=True)
        return _tell(session, field, session.page)
    elif field.is_read_only and not field.suggests and is_time(field):
        return (yield from _pick_time(session, field, said))
    elif field.kind == "combobox" or (field.is_read_only and field.suggests):
        chosen = yield from pick_all_from_menu(session, field, said)
        if len(chosen) > 1:
            return session.say(f"{label(field)}: {in_a_row(chosen)}")
    elif field.is_read_only:
        raise Trouble(
            "I did not get that date. Say it like July 23rd." if field.is_date else f"{label(field)} cannot be changed."
        )
    elif field.kind == "slider" and field.type != "range":
        yield from _slide(session, field, float((yield from text_for(before, field, said))))
    else:
        return (yield from _type(session, session.fresh(field), said, insist))
    return _tell(session, field, before)


def undo(session: Session) -> Flow[None]:
    if not (old := session.visit.replaced):
        raise Trouble("There is nothing to undo.")
    yield from overwrite(session, session.fresh(old), old.value)


def overwrite(session: Session, field: Part, value: str) -> Flow[None]:
    """Letter for letter."""
    before, session.visit.replaced = session.page, field
    if field.kind == "select":
        yield from hands.choose(session, field, [place for place, name in enumerate(field.options) if name == value])
    else:
        yield from hands.fill(session, field, value)
    _tell(session, field, before)


def clear(session: Session, field: Part) -> Flow[None]:
    before = session.page
    if field.kind == "checkbox":
        return (yield from toggle(session, field, False))
    session.visit.replaced = None if field.is_secret else field
    if field.kind == "select":
        yield from hands.choose(session, field, [] if field.is_multiple else [0])
    elif field.kind == "textbox" and not field.is_read_only:
        yield from hands.fill(session, field, "")
    else:
        raise Trouble(f"{label(field)} cannot be cleared. Say what it should be.")
    return _tell(session, field, before)
