"""Buttons that do a field's work: a number between a minus and a plus, and a row of times to pick from."""

import re
from collections.abc import Sequence
from itertools import groupby

from earskim.assistant.english.meanings import hint_words
from earskim.assistant.page.parts import MARGINS, Part

_LESS = re.compile(r"^[-−–]$|\b(?:decrease|decrement|minus|fewer|less|subtract|remove (?:an?|one))\b", re.I)
_MORE = re.compile(r"^\+$|\b(?:increase|increment|plus|more|add)\b", re.I)
_SLOT = re.compile(r"(?:[a-z]+,? (?:\d\d? )?){0,2}\d\d?(?:[:.]\d\d(?: ?[ap]m)?| ?[ap]m)(?: ?[-–] ?[\d:.apm ]+)?", re.I)
_CHOSEN = {"selected", "active", "chosen", "picked"}


def _is_button(part: Part, words: re.Pattern[str]) -> bool:
    return part.kind == "button" and bool(words.search(part.name or hint_words(part.hint)))


def _heading(parts: Sequence[Part], first: Part) -> Part | None:
    """The first line of the few words above, since "Adults" may have "Ages 13 or above" under it."""
    above = [*reversed(parts[max(0, first.place - 2) : first.place])]
    if not above or above[0].kind != "text":
        return None
    is_note = above[1:] and above[1].kind == "text" and not above[1].level and re.search(r"\d", above[0].name)
    return above[1] if is_note else above[0]


def mend_stand_ins(parts: Sequence[Part]) -> None:
    if not any(part.kind == "textbox" and part.region not in MARGINS and part.type != "search" for part in parts):
        return
    for less, number, more in zip(parts, parts[1:], parts[2:], strict=False):
        shown = number.name if number.kind == "text" else number.value if number.is_read_only else ""
        if shown.isdecimal() and _is_button(less, _LESS) and _is_button(more, _MORE):
            heading = _heading(parts, less)
            own = number.name if number.is_field else ""
            number.name = (
                own or _MORE.sub("", more.name).strip().capitalize() or (heading.name if heading else "Quantity")
            )
            number.kind, number.type, number.value, number.is_read_only = "slider", "stepper", shown, False
            number.form, number.posts = more.form, more.posts
    for is_slot, run in groupby(
        parts, lambda part: part.kind == "button" and not part.submits and bool(_SLOT.fullmatch(part.name))
    ):
        if is_slot and len(slots := list(run)) > 1:
            heading = _heading(parts, slots[0])
            for slot in slots:
                slot.kind, slot.type, slot.family = "radio", "slot", f"slots {slots[0].form}"
                slot.group = heading.name.strip(" *:") if heading else "Time"
                slot.is_on |= bool(_CHOSEN & {*hint_words(slot.hint).split()})
