"""Finds the stretch of a page that a name stands for, such as "the reviews", whether or not it has a heading."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from earskim.assistant.intents import nearness
from earskim.assistant.matching import GOOD, likeness
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import MARGINS, Part
from earskim.assistant.page.wording import Line

_LABEL_WORDS = 4
_LEAST_LETTERS = 30
_NEAR = 0.5
_MOST_COMPARED = 80


@dataclass(frozen=True)
class _Section:
    name: str
    lines: Sequence[Line]
    is_marked: bool


def _is_margin(line: Line) -> bool:
    return line.parts[0].region in MARGINS


def _under(lines: Sequence[Line], place: int) -> Sequence[Line]:
    """Up to the next heading that is no lower, or any heading after a mere label. A footer is no part of it."""
    level, is_margin = lines[place].parts[0].level, _is_margin(lines[place])
    for end in range(place + 1, len(lines)):
        if 0 < lines[end].parts[0].level <= (level or 6) or _is_margin(lines[end]) != is_margin:
            return lines[place:end]
    return lines[place:]


def _sections(page: Page) -> Iterator[_Section]:
    lines = page.lines
    for place, line in enumerate(lines):
        first, (label, _, value) = line.parts[0], line.text.partition(": ")
        if first.level and not first.leads_away:
            yield _Section(line.text, _under(lines, place), True)
        elif _is_margin(line) or label.count(" ") >= _LABEL_WORDS or first.leads_away or first.is_field:
            continue
        elif value:
            yield _Section(label, [line], False)
        # In a row of tabs, one name follows another.
        elif any(len(one.text) >= _LEAST_LETTERS or one.parts[0].kind == "text" for one in lines[place + 1 :][:1]):
            yield _Section(label, _under(lines, place), False)


def _has_body(section: _Section) -> bool:
    texts = [part.name for line in section.lines for part in line.parts if part.kind == "text" or len(part.name) > 20]
    return sum(map(len, texts)) - len(section.name) >= (
        _LEAST_LETTERS if len(section.lines) > 1 and not section.is_marked else 2
    )


def section_around(page: Page, part: Part | None) -> Sequence[Line]:
    above = [place for place, line in enumerate(page.lines) if part and line.parts[0].place <= part.place]
    return next((_under(page.lines, place) for place in reversed(above) if page.lines[place].parts[0].level), [])


def section_named(page: Page, name: str) -> Sequence[Line]:
    """By its words. A heading counts for more than a label, and the main text for more than a margin."""
    scored = [
        (score + 0.25 * section.is_marked - 0.3 * _is_margin(section.lines[0]), section)
        for section in _sections(page)
        if (score := likeness(name, section.name)) >= GOOD and _has_body(section)
    ]
    return max(scored, key=lambda pair: pair[0])[1].lines if scored else []


def section_like(page: Page, name: str) -> Sequence[Line]:
    """By its meaning: "Item details" for "the description"."""
    sections = [one for one in _sections(page) if one.is_marked and not _is_margin(one.lines[0]) and _has_body(one)]
    del sections[_MOST_COMPARED:]
    cosines = nearness(name, [section.name for section in sections])
    return sections[cosines.index(max(cosines))].lines if max(cosines, default=0) >= _NEAR else []
