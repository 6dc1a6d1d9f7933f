"""Works out which field each value in a sentence is for."""

import re
from collections.abc import Sequence

from earskim.assistant.english import dates, slots
from earskim.assistant.english.credentials import credentials
from earskim.assistant.english.details import first_and_last
from earskim.assistant.english.meanings import meanings_of
from earskim.assistant.english.references import parse_reference
from earskim.assistant.english.values import with_digits
from earskim.assistant.matching import ENOUGH, GOOD, SAME, leaders, likeness, ranked, score
from earskim.assistant.page.date_parts import date_parts
from earskim.assistant.page.parts import TOGGLES, Part
from earskim.assistant.skills.roles import ROLES, fields_for
from earskim.assistant.skills.sentences import sentence_values as sentence_values
from earskim.assistant.skills.spreading import Values as Values
from earskim.assistant.skills.targets import of_unit

_BY_ROLE = 0.94
"""Just short of a field's own name."""


def _firsts(fields: Sequence[Part]) -> list[Part]:
    """One radio button stands for its choice."""
    return [
        *{(field.family, field.form) if field.kind == "radio" else field.id: field for field in fields[::-1]}.values()
    ][::-1]


def _by_group(name: str, fields: Sequence[Part]) -> tuple[float, list[Part]]:
    """Radio buttons, a set of tick boxes and a number or a date in pieces are named by their legend."""
    grouped = [
        field
        for field in fields
        if field.group and (field.kind in TOGGLES or 0 < field.most_letters < 6 or date_parts(fields, field))
    ]
    best = max(grouped, key=lambda field: likeness(name, field.group), default=None)
    return (likeness(name, best.group), [best]) if best else (0, [])


def _named(text: str, fields: Sequence[Part]) -> tuple[float, list[Part]]:
    """How surely the words name a field, and the fields that they fit."""
    reference = parse_reference(text)
    if '"' in reference.name or reference.name.count(" ") > 6:
        return 0, []
    kind = of_unit(fields, reference.unit)
    kind = (
        [field for field in kind if field.kind == "textbox"] or kind
        if reference.unit == "field" and not reference.name
        else kind
    )
    role = reference.whole.lower()
    # The "first" of "first name" counts nothing.
    readings = [reference.whole] if role in ROLES else [reference.whole, reference.name]
    name = max(readings, key=lambda one: max((score(one, field) for field in fields), default=0))
    found, (sureness, group) = ranked(name, fields), _by_group(name, fields)
    best_score = found[0][0] if found else 0
    if role in ROLES and max(best_score, sureness) < SAME and (holders := _firsts(fields_for(role, fields))):
        return _BY_ROLE, holders
    if sureness >= max(best_score, GOOD):
        return sureness, group
    if found:
        best = leaders(name, fields)
        # Radio buttons are named by their group, and so are the parts of a date.
        is_one = all(field.kind == "radio" for field in best) or {*best} <= {*date_parts(fields, best[0]).values()}
        return found[0][0], best[:1] if is_one else best
    if reference.unit and not reference.name and kind:
        order = reference.order
        return ENOUGH, kind if order is None else kind[order - 1 : order] if order > 0 else kind[-1:]
    return 0, []


def _takes_bare(field: Part, text: str, value: str) -> bool:
    """Whether "genre drama" gives a value, with no word between the two to say so."""
    is_own_name = text.istitle() and (text.count(" ") > 1 or field.meanings & {"city", "state", "street"})
    is_fit = dates.parse_date(value) if field.is_date else field.kind in ("textbox", "select")
    return bool(is_fit and slots.can_stand_bare(value) and not is_own_name and "keywords" not in field.meanings)


def sign_in_values(fields: Sequence[Part], text: str) -> Values:
    """From "I am ada and my password is tulip"."""
    secret = next((field for field in fields if field.is_secret), None)
    before = [one for one in fields if secret and one.place < secret.place and one.form == secret.form]
    user = next((field for field in reversed(before) if field.kind == "textbox"), None)
    return [(field, value) for field, value in zip((user, secret), credentials(text), strict=True) if field and value]


def _one_value(text: str, fields: Sequence[Part], only_statements: bool) -> tuple[float, list[tuple[list[Part], str]]]:
    best: tuple[float, list[tuple[list[Part], str]]] = (0, [])
    first = next((split.field.lower().removeprefix("the ") for split in slots.statements(text)), "")
    if " " in first and first in ROLES:
        # The return date must not replace the date, nor the last name the whole name.
        sureness, named = _named(first, fields)
        return (sureness, [(named, slots.statements(text)[0].value.strip())]) if sureness >= _BY_ROLE else best
    splits = slots.statements(text) if only_statements else slots.splits(text)
    for split in [*splits, *(slots.bare_pairs(text) if only_statements else ())]:
        sureness, named = _named(split.field, fields)
        value = split.value.strip()
        if sureness <= best[0] or not (named and value):
            continue
        if sureness != _BY_ROLE and not slots.is_on_or_off(value):
            # Only its legend can be given another value than on or off.
            named = [one for one in named if one.kind not in TOGGLES or likeness(split.field, one.group) >= ENOUGH]
        if not named:
            continue
        if split in splits or (sureness > GOOD and best[0] < _BY_ROLE and _takes_bare(named[0], text, value)):
            best = sureness, [(named, value)]
    if best[0] < 0.95 and (
        whole := next((split for split in slots.statements(text) if "full name" in meanings_of(split.field)), None)
    ):
        halves = [fields_for(half, fields)[:1] for half in ("first name", "last name")]
        if all(halves) and " " in whole.value:
            return 1, list(zip(halves, first_and_last(whole.value), strict=True))
    return best


def _kinds_named(text: str, fields: Sequence[Part]) -> set[str]:
    return {field.type for named, _ in _one_value(text, fields, True)[1] for field in named}


def stated_values(text: str, fields: Sequence[Part]) -> tuple[list[tuple[list[Part], str]], list[str]]:
    """From "city is Leeds, postcode is LS1 4AB": the values with their fields, and the words that have no field."""
    stated = slots.plain_statements(text, ROLES)
    said = {split.field: split.value for split in stated}
    if {"first name", "last name"} <= said.keys() and not fields_for("last name", fields):
        said = {"name": f"{said.pop('first name')} {said.pop('last name')}", **said}
    found: list[tuple[list[Part], str]] = []
    homeless: list[str] = []
    for word, value in said.items() if len(stated) > 1 else ():
        free = [field for field in fields if all([field] != taken for taken, _ in found)]
        boxes = [field for field in free if field.kind != "checkbox"]
        if (values := _one_value(f"{word} is {value}", boxes, True))[0] >= GOOD and values[1][-1][1] in value:
            found += values[1]
        elif found and found[-1][0][0].type == "multiline":
            # A message may say "the time is late", and one box may take a whole address.
            is_address = word in ("city", "postcode", "country") and "street" in found[-1][0][0].meanings
            found[-1] = found[-1][0], f"{found[-1][1]}, {value if is_address else f'{word} is {value}'}"
        elif lists := [field for field in free if any(likeness(value, one) >= SAME for one in field.options)]:
            found.append((lists, value))
        else:
            homeless.append(word)
    return found, homeless


def named_values(
    text: str, fields: Sequence[Part], *, only_statements: bool = False, depth: int = 6
) -> list[tuple[list[Part], str]]:
    """From "Ann in the name box and the city to Leeds": each value, with the fields that it could be for."""
    if stated := stated_values(text, fields)[0]:
        return stated
    text = slots.with_details_named(text) if only_statements and "multiline" not in _kinds_named(text, fields) else text
    for first, rest in slots.joints(text)[:depth]:
        _, found = _one_value(first, fields, only_statements)
        if found and "multiline" not in {field.type for field in found[0][0] if '"' not in first}:
            is_counted = re.search(r"\d(?:st|nd|rd|th)\b", with_digits(rest))
            others = [field for field in fields if is_counted or [field] != found[0][0]]
            if more := named_values(rest, others, only_statements=only_statements, depth=depth - 1):
                return found + more
    return _one_value(text, fields, only_statements)[1]
