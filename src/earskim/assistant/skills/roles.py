"""Finds the field for a plain word such as "last name" or "return date", whatever the site calls it."""

import re
from collections.abc import Sequence

from earskim.assistant.english import times
from earskim.assistant.english.meanings import PERSONAL, REPEATED_FIELD, hint_words, meanings_of, words_of
from earskim.assistant.page.date_parts import date_parts
from earskim.assistant.page.parts import TOGGLES, Part

ROLES = {
    "name": ("full name",),
    "first name": ("first name",),
    "last name": ("last name",),
    "email": ("email",),
    "phone": ("phone",),
    "street": ("street",),
    "city": ("city", "place", "destination"),
    "postcode": ("postcode",),
    "country": ("country",),
    "from": ("origin",),
    "to": ("destination", "recipient", "place"),
    "date": (),
    "return date": (),
    "time": (),
    "people": ("people", "quantity"),
    "username": ("username", "email"),
    "password": ("password",),
    "recipient": ("recipient",),
    "subject": ("subject",),
    "message": ("message",),
}
"""Each with the meanings that can hold it, likeliest first."""
_OTHER_NAMES = {
    "first name": "^(?:first|given)$",
    "last name": "^(?:last|family)$",
    "name": "call you|booking for",
    "email": "mail",
    "phone": "(?:contact|daytime|best) number",
    "username": "(?:screen|account|display) name|nickname|handle",
    "people": "party|diners|covers|attendees|seats|places|table for|visitors|participants|occupants|pax",
    "recipient": "payee|beneficiary",
    "from": "from|(?:depart|start|pick.?up|collect)\\w* (?:station|stop|port|point|location|address)",
    "to": "(?:arriv|end|drop.?off)\\w* (?:station|stop|port|point|location|address)",
    "subject": "about|regarding|reason|summary",
    "street": "address|line 1",
    "city": "suburb|locality|village|municipality",
    "postcode": "eircode|postal",
    "country": "nation",
}
_TAKEN = PERSONAL | {"city", "postcode", "country", "origin", "destination", "people", "price", "keywords"}


def is_time(field: Part) -> bool:
    if words_of(field.name)[-1:] == ["hour"] and "per" not in words_of(field.name):
        return True
    named = [name for name in (field.options or [field.name] * (field.kind == "radio")) if name]
    if named:
        return sum(bool(times.written_readings(name)) for name in named) * 2 > len(named)
    return field.type == "time" or (field.type == "text" and "time" in words_of(field.name))


def _is_whole_name(field: Part) -> bool:
    is_other = field.meanings - {"full name", "recipient", "card"} or re.search(r"(?i)\b(?:middle|nick)", field.name)
    return field.kind == "textbox" and "name" in words_of(field.name) and not is_other


def _holds(field: Part, meaning: str) -> bool:
    """What the author tells the browser's autofill is surest: a "lead guest" is a name and no count."""
    if field.kind in TOGGLES:
        return field.kind == "radio" and meaning in meanings_of(field.group)
    if field.is_date or (
        meaning in ("street", "recipient") and field.type == "email" and meaning not in field.meanings
    ):
        return False
    purpose = hint_words(field.purpose).replace("address level 2", "city")
    return meaning in (
        meanings_of(purpose) & PERSONAL or field.meanings or meanings_of(f"{purpose} {hint_words(field.hint)}")
    )


def fields_for(word: str, fields: Sequence[Part]) -> list[Part]:
    """For one of the `ROLES`. A field that only repeats another is left out."""
    fields = [field for field in fields if not REPEATED_FIELD.search(field.name)]
    if word in ("date", "return date"):
        days = [field for field in fields if field.is_date or field.type == "datetime-local"]
        days = days or [
            field
            for field in fields
            if field.type == "text" and "day" in words_of(field.name)[:2] and " " in field.name
        ]
        days = days or [field for field in fields if field is date_parts(fields, field).get("day")]
        days = [field for field in days if "birth" not in field.meanings] or days * (word == "date")
        ends = [field for field in days if "end" in field.meanings] or days[1:2] * (len(days) == 2)
        return ends if word == "return date" else [field for field in days if field not in ends] or days
    if word == "time":
        return [field for field in fields if is_time(field)]
    for meaning in ROLES[word]:
        if found := [field for field in fields if _holds(field, meaning)]:
            # The second line of an address is not the street.
            return found[:1] if word == "street" and len({field.group for field in found}) == 1 else found
    if word == "name" and (found := [field for field in fields if _is_whole_name(field)]):
        return found
    if word == "message":
        return [field for field in fields if field.type == "multiline" and not field.meanings & _TAKEN]
    names = _OTHER_NAMES.get(word)
    return [
        field
        for field in fields
        if names and not field.meanings & _TAKEN and not field.is_date and field.kind != "checkbox"
        if re.search(rf"(?i)\b(?:{names})\b", field.group if field.kind == "radio" else field.name)
    ]
