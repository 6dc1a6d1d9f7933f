"""Parts of a page in words."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby

from earskim.assistant.english.dates import say_date
from earskim.assistant.english.meanings import hint_words
from earskim.assistant.english.references import unit_of
from earskim.assistant.page.parts import TOGGLES, Part

_KINDS = {
    "textbox": "text box",
    "select": "list",
    "combobox": "list",
    "checkbox": "check box",
    "radio": "radio button",
    "media": "recording",
    "frame": "part from another site",
}


@dataclass(frozen=True)
class Line:
    """A paragraph, heading, list item or table row."""

    parts: list[Part]
    text: str


def sentences(pieces: Iterable[str]) -> str:
    """Each with a stop, so that a voice pauses between them."""
    return " ".join(piece if re.search(r"[.!?:][\"”)]?$", piece) else f"{piece}." for piece in pieces if piece)


def shortened(text: str, most: int) -> str:
    """Cut between sentences where that leaves enough, since half a sentence may say something else."""
    if len(text) <= most:
        return text
    if whole := re.match(rf".{{{most // 3},{most}}}[a-z]{{3}}[.!?](?= [A-Z])", text, re.S):
        return f"{whole[0]} There is more"
    return f"{text[:most].rsplit(' ', 1)[0].rstrip('.,;:')}, and more"


def in_a_row(names: Sequence[str], joint: str = "and", most: int = 8) -> str:
    shown = [*names[:most], *([f"{len(names) - most} more"] if len(names) > most else [])]
    return f"{', '.join(shown[:-1])} {joint} {shown[-1]}" if len(shown) > 1 else "".join(shown)


def label(part: Part) -> str:
    if part.name or not part.is_field:
        return part.name or f"Unnamed {_KINDS.get(part.kind, part.kind)}"
    guess = [word for word in hint_words(part.hint).split()[:1] if len(word) > 3 and not unit_of(word)]
    return "Date" if part.is_date else f"{' '.join([*guess, _KINDS.get(part.kind, part.kind)])}".capitalize()


def value_of(part: Part) -> str:
    if part.kind in TOGGLES:
        return "checked" if part.is_on else "not checked"
    if not part.value:
        return "blank"
    if part.is_secret:
        return "filled in"
    if part.type == "date":
        return say_date(date.fromisoformat(part.value)) if len(part.value) == 10 else part.value
    digits = re.sub(r"[ -]", "", part.value)
    return f"ending in {digits[-4:]}" if "card" in part.meanings and digits.isdigit() else part.value


def entry(part: Part) -> str:
    """A field with what it holds."""
    if part.kind == "radio" and part.is_on:
        return f"{part.group or 'Chosen'}{':' * (not part.group.endswith(('?', ':')))} {label(part)}"
    return f"{label(part)}{':' * (not label(part).endswith('?'))} {value_of(part)}"


def described(part: Part) -> str:
    """As a screen reader would."""
    if part.kind == "text":
        return f"{part.name}, heading" if part.level else part.name
    facts = [label(part)]
    if part.name:
        facts.append("password box" if part.is_secret else _KINDS.get(part.kind, part.kind))
    if part.is_field:
        facts.append(value_of(part))
    if part.is_open is not None:
        facts.append("expanded" if part.is_open else "collapsed")
    if part.kind == "tab" and part.is_on:
        facts.append("selected")
    return ", ".join([*facts, *["unavailable"] * part.is_disabled])


def _words(part: Part) -> str:
    words = described(part) if part.is_field else part.name
    return f"(struck out: {words})" if part.is_struck else words


def lines_of(parts: Iterable[Part]) -> list[Line]:
    lines: list[Line] = []
    for _, group in groupby(
        (part for part in parts if not part.is_label and (part.name or part.is_field)), lambda part: part.line
    ):
        members = list(group)
        cells = [(column, " ".join(map(_words, cell))) for column, cell in groupby(members, lambda part: part.column)]
        text = ", ".join(
            words if not column or words.startswith(f"{column}, ") else f"{column}: {words}" for column, words in cells
        )
        text = re.sub(r" (?=[,.;:!?)](?: |$))|(?<=\() | \[ ?(?:edit|\d+) ?\]", "", text)
        # A label on a line of its own belongs with what follows.
        if lines and lines[-1].text.endswith(":") and len(lines[-1].text) < 30 and not members[0].level:
            before = lines.pop()
            members, text = before.parts + members, f"{before.text} {text}"
        lines.append(Line(members, text))
    return lines
