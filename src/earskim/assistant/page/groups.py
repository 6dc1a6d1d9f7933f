"""Fields that a listener takes for one question: radio buttons, a set of tick boxes, a date or a number in pieces."""

import re
from collections.abc import Callable
from dataclasses import replace

from earskim.assistant.english.dates import MONTHS
from earskim.assistant.english.details import asks_for_consent
from earskim.assistant.english.meanings import hint_words
from earskim.assistant.page.date_parts import date_parts
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import TOGGLES, Part
from earskim.assistant.page.wording import entry, in_a_row, label

_LONGEST_PIECE = 5
_SHORTEST_CARD = 13
_PARTS = {"mm": "month", "yy": "year", "yyyy": "year", "hh": "hour", "hours": "hour", "minutes": "minute"}
_PARTS |= {word: word for word in _PARTS.values()}
_NEIGHBOURS = {"day month", "month day", "day year", "month year", "hour minute", "minute half"}


def _run(page: Page, field: Part, belongs: Callable[[Part, Part], bool]) -> list[Part]:
    """The neighbours of which each belongs with the next."""
    if field not in page.fields:
        return [field]
    start = end = page.fields.index(field)
    while start and belongs(page.fields[start - 1], page.fields[start]):
        start -= 1
    while end + 1 < len(page.fields) and belongs(page.fields[end], page.fields[end + 1]):
        end += 1
    return page.fields[start : end + 1]


def _role_by_options(options: list[str]) -> str:
    """A first option may only say what the list is for."""
    if [option[:3].title() for option in options[-12:]] == [month[:3] for month in MONTHS]:
        return "month"
    if [option.lstrip("0") for option in options[-31:]] == [str(day) for day in range(1, 32)]:
        return "day"
    return "year" if options[2:] and all(re.fullmatch(r"(?:19|20)\d\d", option) for option in options[1:]) else ""


def _role(field: Part) -> str:
    if field.kind not in ("textbox", "select"):
        return ""
    if {option.lower() for option in field.options if option} == {"am", "pm"}:
        return "half"
    if role := _role_by_options([option for option in field.options if option]):
        return role
    for text in (field.name, f"{field.placeholder} {field.hint}"):
        if roles := {_PARTS[word] for word in hint_words(text).split() if word in _PARTS}:
            return roles.pop() if len(roles) == 1 and field.name.count(" ") < 3 else ""
    return "month" * (field.options[-12:] == [f"{month:02}" for month in range(1, 13)])


def named_parts(page: Page, field: Part) -> dict[str, Part]:
    """The parts of a date, of a month and year, or of a time, by their roles. Empty for a field that stands alone."""
    if parts := date_parts(page.fields, field):
        return parts
    run = _run(page, field, lambda one, other: f"{_role(one)} {_role(other)}" in _NEIGHBOURS)
    parts = {_role(one): one for one in run}
    return (
        parts
        if len(parts) == len(run) > 1 and parts.keys() & {"year", "hour"} and parts.keys() & {"month", "minute"}
        else {}
    )


def pieces(page: Page, field: Part) -> list[Part]:
    """The short boxes that share one number, such as a sort code or a one-time code. Empty if it is not one."""

    def belongs(one: Part, other: Part) -> bool:
        if not all(box.kind == "textbox" and 0 < box.most_letters <= _LONGEST_PIECE for box in (one, other)):
            return False
        words, other_words = ({*hint_words(box.name).split()} for box in (one, other))
        is_alike = not other_words or words & other_words or (one.group and one.line == other.line)
        return one.group == other.group and other.place - one.place <= 2 and bool(is_alike)

    run = _run(page, field, belongs)
    return run if len(run) > 1 and not any(named_parts(page, one) for one in run) else []


def _are_one_set(one: Part, other: Part) -> bool:
    """Each promise is asked for by itself."""
    are_choices = all(box.kind == "checkbox" and not asks_for_consent(box.name) for box in (one, other))
    return are_choices and "" != one.group == other.group and one.is_required == other.is_required


def members(page: Page, field: Part) -> list[Part]:
    """All the fields of its question, itself among them."""
    if field.kind == "radio":
        return [
            one for one in page.fields if one.kind == "radio" and (one.family, one.form) == (field.family, field.form)
        ]
    if field.kind == "checkbox":
        return _run(page, field, _are_one_set)
    return [*named_parts(page, field).values()] or pieces(page, field) or [field]


def is_set_of_boxes(page: Page, field: Part) -> bool:
    return field.kind == "checkbox" and len(members(page, field)) > 1


def choices_of(page: Page, field: Part) -> list[str]:
    is_group = field.kind == "radio" or is_set_of_boxes(page, field)
    return [one.name for one in members(page, field)] if is_group else field.options


def named_choices(fields: list[Part]) -> list[tuple[Part, str]]:
    """Each box, radio button and option of a list, with its field."""
    return [
        (field, name) for field in fields for name in ([field.name] if field.kind in TOGGLES else field.options) if name
    ]


def _own_title(page: Page, field: Part) -> str:
    above = page.parts[field.place - 1] if field.place else field
    if not field.name and above.kind in TOGGLES and above.is_on:
        return f"Details for {label(above)}"
    if field.group and any(one.name == field.name and one.group != field.group for one in page.fields):
        return f"{field.group.strip(' *:')}, {label(field)}"
    return "Email" if "@" in field.name and field.name == field.placeholder else label(field)


def title(page: Page, field: Part) -> str:
    """What the whole question is called."""
    fields = members(page, field)
    if len(fields) == 1 and field.kind != "radio":
        return _own_title(page, field)
    if field.kind in TOGGLES:
        return field.group.strip(" *:") or "Which"
    shared = [word for word in fields[0].name.split() if all(word in one.name.split() for one in fields if one.name)]
    if shared and not (field.group and (len(shared) == 1 or field.group in fields[0].name)):
        return " ".join(shared)
    parts = named_parts(page, field)
    is_bare = parts and fields[0].name.lower() in (*_PARTS, "day", "dd", "")
    return field.group.strip(" *:") or (
        ("Time" if "hour" in parts else "Date") if is_bare else fields[0].name or "Code"
    )


def is_answered(page: Page, field: Part) -> bool:
    return any(one.is_filled for one in members(page, field)) if field.kind in TOGGLES else field.is_filled


def is_preset(page: Page, field: Part) -> bool:
    """A list with no blank shows its first choice, which nobody has made: Mr, Afghanistan, January 1st 1940.

    A slider, too, always stands somewhere.
    """
    if field.kind == "slider":
        return "quantity" not in field.meanings
    fields = members(page, field)
    is_personal = len(fields) > 1 or field.meanings & {"country", "state"} or field.name.lower() in ("title", "time")
    return bool(is_personal) and all(one.options[1:] and one.value == one.options[0] != "" for one in fields)


def questions(page: Page, fields: list[Part]) -> list[Part]:
    """The first of these fields in each question."""
    firsts: dict[int, Part] = {}
    for field in fields:
        firsts.setdefault((members(page, field) or [field])[0].id, field)
    return [*firsts.values()]


def whole_entry(page: Page, field: Part) -> str:
    """Its question with the whole answer: "Sort code: 20 45 06"."""
    fields, parts = members(page, field), named_parts(page, field)
    filled = [one for one in fields if one.is_filled]
    if field.kind == "radio" and filled:
        return entry(filled[0])
    if len(fields) == 1 and field.kind != "radio":
        return entry(
            replace(field, name=title(page, field))
            if field.kind != "checkbox" and "card" not in field.meanings
            else field
        )
    values = [one.name if one.kind in TOGGLES else one.value for one in filled]
    if field.kind in TOGGLES:
        said = in_a_row(values, most=20)
    elif any(one.is_secret for one in filled):
        said = "filled in"
    elif len("".join(values)) >= _SHORTEST_CARD and not parts:
        said = f"ending in {''.join(values)[-4:]}"
    else:
        said = " ".join(_month_name(one.value) if one is parts.get("month") else one.value for one in filled)
    name = title(page, field)
    return f"{name}{':' * (not name.endswith('?'))} {said or 'blank'}"


def _month_name(value: str) -> str:
    """So that a day and a month that changed places are heard."""
    return MONTHS[int(value) - 1] if value.isdecimal() and 0 < int(value) < 13 else value


def entries(page: Page, fields: list[Part]) -> list[str]:
    return [whole_entry(page, field) for field in questions(page, fields)]
