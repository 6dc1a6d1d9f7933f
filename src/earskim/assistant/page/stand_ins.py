"""Buttons that do a field's work: a number between a minus and a plus, a row of times, stars and grids."""

import re
from collections.abc import Sequence
from itertools import groupby

from earskim.assistant.english.meanings import hint_words
from earskim.assistant.english.risks import COMMITS
from earskim.assistant.page.parts import MARGINS, Part

_LESS = re.compile(r"^[-−–]$|\b(?:decrease|decrement|minus|fewer|less|subtract|remove (?:an?|one))\b", re.I)
_MORE = re.compile(r"^\+$|\b(?:increase|increment|plus|more|add)\b", re.I)
_SLOT = re.compile(r"(?:[a-z]+,? (?:\d\d? )?){0,2}\d\d?(?:[:.]\d\d(?: ?[ap]m)?| ?[ap]m)(?: ?[-–] ?[\d:.apm ]+)?", re.I)
_DAY = re.compile(
    r"(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? (?:[a-z]{3,9} \d\d?|\d\d?(?:st|nd|rd|th)?(?: [a-z]{3,9})?)", re.I
)
"""With no year, unlike the days of a calendar."""
_STYLE = re.compile(r"bold|italic|underline|strike|[bius]$", re.I)
_ROW = re.compile(r"^(?:row|column|response for) ")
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


def _mend_stars(parts: Sequence[Part], stars: list[Part]) -> None:
    """They have their question above them, and may end with a hidden button that stands for no rating."""
    heading = _heading(parts, stars[0])
    for star in stars:
        star.group = star.group or (heading.name if heading else "Rating")
        star.is_disabled |= star.type == "radio" and not star.value


def _mend_row(radios: list[Part]) -> None:
    """In a grid, each button's name may repeat the question: "row Comfort, column Good"."""
    if all(radio.group and radio.name.startswith(f"{radio.group} ") for radio in radios):
        for radio in radios:
            radio.name = radio.name.removeprefix(radio.group).strip()
    halves = [re.split(r", | [-–] |: ", radio.name, maxsplit=1) for radio in radios]
    if all(len(pair) == 2 for pair in halves):
        for side in (0, 1):
            if len({pair[side] for pair in halves}) == 1 and (side == 0 or _ROW.match(halves[0][1])):
                for radio, pair in zip(radios, halves, strict=True):
                    radio.group, radio.name = _ROW.sub("", pair[side]), _ROW.sub("", pair[1 - side])


def _mend_line(line: list[Part]) -> None:
    """In an old table, one cell of words names a row of radio buttons, lists or short boxes."""
    fields = [part for part in line if part.is_field]
    is_whole = all(part.kind == "radio" for part in fields) or all(
        part.kind == "select" or 0 < part.most_letters < 6 for part in fields
    )
    is_unnamed = any(part.kind == "radio" or not re.search(r"\w", part.name) for part in fields)
    if len(fields) > 1 and is_whole and is_unnamed and line[0].kind == "text" and not fields[0].group:
        name = line[0].name.strip(" :")
        if fields[0].kind != "radio" or name != fields[0].name:
            for field in fields:
                field.group = name.strip(" *:(")
                field.is_required |= "*" in name
                field.name = field.name if re.search(r"\w", field.name) else ""


def _slot_kind(part: Part) -> str:
    if part.kind != "button" or part.submits:
        return ""
    # An editor's bold and italic are toggles too, and a risky button must stay one to be asked about.
    is_choice = part.is_toggle and not (
        part.is_icon or part.caption or COMMITS.search(part.name) or _STYLE.match(part.name)
    )
    return "Time" if _SLOT.fullmatch(part.name) else "Day" if _DAY.fullmatch(part.name) else "Which" * is_choice


def mend_stand_ins(parts: Sequence[Part]) -> None:
    for _, line in groupby(parts, lambda part: part.line):
        _mend_line(list(line))
    for family, run in groupby(parts, lambda part: part.family):
        if family and len(radios := list(run)) > 2:
            if sum("star" in radio.name.lower() for radio in radios) > 2:
                _mend_stars(parts, radios)
            _mend_row(radios)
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
    for is_box, run in groupby(
        (part for part in parts if not part.is_label), lambda part: part.kind == "checkbox" and not part.group
    ):
        if is_box and len(boxes := list(run)) > 1 and (heading := _heading(parts, boxes[0])) and heading.level != 1:
            for box in boxes:
                box.group = heading.name.strip(" *:") * (not heading.is_label and not heading.name.endswith("."))
    for kind, run in groupby(parts, _slot_kind):
        if kind and len(slots := list(run)) > 1:
            heading = _heading(parts, slots[0])
            if kind == "Which" and (not heading or heading.level == 1 or sum(slot.is_on for slot in slots) > 1):
                continue
            for slot in slots:
                slot.kind, slot.type, slot.family = (
                    "radio",
                    "slot",
                    f"{kind} {slots[0].id if kind == 'Which' else slots[0].form}",
                )
                slot.group = heading.name.strip(" *:") if heading else kind
                slot.is_on |= bool(_CHOSEN & {*hint_words(slot.hint).split()})
