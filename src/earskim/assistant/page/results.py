"""Finds a page's list of results: the series of like boxes that holds the most."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from earskim.assistant.english.meanings import ANNOUNCES_RESULTS, CHANGES_ROW, LEADS_TO_MORE, TOTAL
from earskim.assistant.english.measures import MONEY, price, rating
from earskim.assistant.page.parts import MARGINS, PRESSABLE, Box, Part
from earskim.assistant.page.wording import lines_of, sentences

_LONGEST_PROSE = 400
_TITLE_WORDS = 10
_MENU_LINKS = 4
_SENTENCE_LETTERS = 60


def _is_count(part: Part) -> bool:
    return bool(part.column) and part.is_field and "quantity" in part.meanings and part.value.isdecimal()


@dataclass(frozen=True)
class Result:
    parts: Sequence[Part]

    @cached_property
    def text(self) -> str:
        """The title and the price first, without an old price that is struck out or a picture of the same thing."""
        head = self.head
        is_titled = bool(head.level or head.kind == "link")

        def is_noise(part: Part) -> bool:
            is_twin = part.name == head.name or (
                part.address == head.address and "#" not in part.address and part.kind == "link"
            )
            is_fact = any(map(str.isdigit, part.name[:3])) or rating(part.name) is not None
            is_picture = (part.kind == "image" or part.is_picture) and is_titled and not is_fact
            is_icon = part.is_icon or part.shows_sign
            return part is not head and (part.is_field or part.is_struck or is_icon or is_twin or is_picture)

        # A cart's row has its quantity in a box.
        shown = [replace(part, kind="text", name=part.value) if _is_count(part) else part for part in self.parts]
        lines = lines_of(part for part in shown if not is_noise(part))
        priced = next((line for line in lines if price(line.text) is not None), None)
        if is_titled:
            lines.sort(key=lambda line: (head not in line.parts, line is not priced))
        return sentences(line.text for line in lines)

    @cached_property
    def head(self) -> Part:
        """Its title."""
        named = [
            part for part in self.parts if part.name and not (part.is_field or part.is_icon or part.is_label)
        ] or self.parts
        named = [part for part in named if not LEADS_TO_MORE.fullmatch(part.name)] or named
        return min(named, key=lambda part: (not part.level, part.kind != "link", part.is_picture, part.kind != "text"))

    @cached_property
    def title(self) -> str:
        """Short enough to say before an answer. A row goes by its first cell."""
        is_row = any(part.column for part in self.parts) and self.parts[0].name and not self.parts[0].is_field
        name = (self.parts[0] if is_row else self.head).name
        words = (re.split(rf"(?i)(?: price:?)? (?:{MONEY.pattern})", name)[0]).split()
        return " ".join(words[:_TITLE_WORDS]).rstrip(".,:")

    @property
    def opener(self) -> Part | None:
        """What to click for more about it. A button that archives or saves it will not do."""
        pressable = [part for part in self.parts if part.kind in PRESSABLE and not part.is_disabled]
        if self.head in pressable:
            return self.head
        openers = (part for part in pressable if not CHANGES_ROW.match(part.name))
        return min(openers, key=lambda part: part.kind != "link", default=None)

    @property
    def is_offer(self) -> bool:
        """It has a price, or a title that opens it. A row of figures or a section with a button has neither."""
        head = self.head
        is_title = bool(head.level) or (
            head.kind in PRESSABLE and not LEADS_TO_MORE.fullmatch(head.name) and _is_early(head, self.parts)
        )
        is_linked = any(part.kind == "link" and (part.level or part.is_picture) for part in self.parts)
        opens = is_title and not head.is_anchor and (head.kind in PRESSABLE or is_linked or self.is_card)
        return opens or any(
            MONEY.search(part.name) for part in self.parts if part.is_control or len(part.name) < _SENTENCE_LETTERS
        )

    @property
    def is_card(self) -> bool:
        return sum(len(part.name) for part in self.parts) < _LONGEST_PROSE and any(
            part.leads_away for part in self.parts
        )

    def __contains__(self, part: Part) -> bool:
        return self.parts[0].place <= part.place <= self.parts[-1].place


def _is_early(head: Part, parts: Sequence[Part]) -> bool:
    """A date or a label may come before a title, but a paragraph does not."""
    return all(len(part.name) < _SENTENCE_LETTERS or part.kind != "text" for part in parts if part.place < head.place)


def _openers(parts: Sequence[Part]) -> list[Part]:
    """Not a link in the middle of a sentence, nor one to a place on the page."""
    prose: Counter[int] = Counter()
    starts: dict[int, Part] = {}
    for part in parts:
        prose[part.line] += len(part.name) * (part.kind == "text" and not part.column)
        starts.setdefault(part.line, part)
    return [
        part
        for part in parts
        if part.kind in PRESSABLE and not part.is_anchor
        if part.kind != "link" or part.level or prose[part.line] < _SENTENCE_LETTERS or starts[part.line] is part
    ]


def _is_fold(parts: Sequence[Part]) -> bool:
    """A section of an accordion, or a question with its answer."""
    first = next((part for part in parts if part.name and not part.is_icon), parts[0])
    is_question = (
        first.name.endswith("?") and (first.is_anchor or not first.leads_away) and bool(first.level or first.is_control)
    )
    return not MONEY.search(first.name) and (first.is_open is not None or (is_question and not first.is_mended))


def _is_submenu(parts: Sequence[Part]) -> bool:
    links = [part for part in parts if part.kind == "link"]
    is_mostly_links = sum(len(part.name) for part in links) * 4 > sum(len(part.name) for part in parts) * 3
    has_title = any(part.level or part.name.count(" ") > 4 for part in links[:2])
    return is_mostly_links and not has_title and len({part.address for part in links}) >= _MENU_LINKS


def _is_entry(parts: Sequence[Part], tag: str, columns: set[str], has_one_title: bool) -> bool:
    if tag == "p" or any(part.region in MARGINS or (part.level == 1 and has_one_title) for part in parts):
        return False
    is_notice = all(part.is_live for part in parts) and any("close" in part.meanings for part in parts)
    is_header = tag == "tr" and all(part.name in columns and not part.column for part in parts if not part.is_field)
    if is_notice or is_header:
        return False
    words = [part for part in parts if not part.is_field and not part.is_label and any(map(str.isalpha, part.name))]
    has_price = any(MONEY.search(part.name) for part in parts)
    is_row = tag == "tr" and any(part.column for part in parts)
    openers = _openers(parts)
    is_titled = any(part.level for part in parts)
    has_title_link = any(part.level and part.kind == "link" for part in openers)
    has_actions = all(CHANGES_ROW.match(part.name) or "delete" in part.meanings for part in parts[1:])
    is_headline = tag == "li" and parts[0].name.count(" ") > 1 and (has_actions if parts[1:] else parts[0].leads_away)
    is_menu = (all(part.kind in PRESSABLE for part in parts) and not (has_price or is_titled or is_headline)) or (
        not has_price and _is_submenu(parts)
    )
    is_prose = tag != "tr" and parts[0].kind == "text" and parts[0].line == parts[-1].line and not has_price
    is_form = sum(part.kind == "textbox" for part in parts) > has_price or (
        sum(part.kind == "radio" for part in parts) > 1 and not (has_price or openers)
    )
    is_panel = any(part.kind == "button" and part.name.lower().startswith("close") for part in parts) and tag not in (
        "li",
        "tr",
    )
    most = 10 if has_price or has_title_link else 2 if parts[0].level and tag != "li" else 4
    is_section = sum(len(part.name) for part in parts) > most * _LONGEST_PROSE
    is_tile = parts[0].line != parts[-1].line and len(parts) < 6 and not any(TOTAL.search(part.name) for part in parts)
    is_whole = is_row or bool(openers) or (has_price and (is_titled or tag == "li" or is_tile))
    return (
        bool(words) and is_whole and not (is_menu or is_prose or is_form or is_panel or is_section or _is_fold(parts))
    )


def _is_announced(first: Part, parts: Sequence[Part]) -> bool:
    """Such as by "1 job found", which is all that shows one result to be a list."""
    above = next((part for part in reversed(parts[: first.place]) if part.kind == "text"), None)
    return bool(above and above.line != first.line and ANNOUNCES_RESULTS.match(above.name))


def _worth(entries: Sequence[Sequence[Part]], tag: str, page: Sequence[Part]) -> float:
    priced = sum(any(MONEY.search(part.name) for part in parts) for parts in entries) / len(entries)
    titled = sum(sum(bool(part.level) for part in parts) == 1 for parts in entries) / len(entries)
    if len(entries) == 1:
        has_title_link = any(part.level and part.kind == "link" for part in entries[0])
        is_lone_result = has_title_link or (
            (priced or tag == "tr") and any(part.kind in PRESSABLE for part in entries[0])
        )
        is_found = Result(entries[0]).is_offer and _is_announced(entries[0][0], page)
        if not is_found and (tag not in ("li", "article", "tr") or not is_lone_result):
            return 0
    alike = Counter(frozenset(part.kind for part in parts) for parts in entries).most_common(1)[0][1] / len(entries)
    if alike <= 0.5 and len(entries) > 1 and not (priced == 1 or titled == 1):
        return 0
    letters = sum(min(sum(len(part.name) for part in parts), _LONGEST_PROSE) for parts in entries)
    # A list of bare links is more often a menu.
    weight = 1 + 2 * priced + titled if priced or titled or len(entries[0]) > 1 else 0.2
    return letters * math.sqrt(len(entries)) * weight


def find_results(parts: Sequence[Part], boxes: Sequence[Box]) -> list[Result]:
    series: dict[tuple[int, str], list[Sequence[Part]]] = {}
    columns = {part.column for part in parts}
    has_one_title = len({part.line for part in parts if part.level == 1}) < 4
    for box in boxes:
        if _is_entry(inside := parts[box.start : box.end], box.tag, columns, has_one_title):
            series.setdefault((box.series, box.tag), []).append(inside)
    worth, best = max(
        ((_worth(entries, tag, parts), entries) for (_, tag), entries in series.items()),
        key=lambda pair: pair[0],
        default=(0, []),
    )
    return [Result(inside) for inside in best] if worth else []
