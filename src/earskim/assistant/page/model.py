"""A page at one moment."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

from earskim.assistant.english.measures import MONEY
from earskim.assistant.english.risks import CONSENTS, LINK_COMMITS
from earskim.assistant.page.forms import Form, find_forms
from earskim.assistant.page.labels import mark_anchors, mend_names
from earskim.assistant.page.parts import MARGINS, Box, Part
from earskim.assistant.page.results import Result, find_results
from earskim.assistant.page.stand_ins import mend_stand_ins
from earskim.assistant.page.wording import Line, lines_of

_NAMES_PRODUCT = frozenset({"add to cart", "one more", "one fewer"})
"""The name of such a button may have a whole title in it."""


@dataclass(frozen=True, eq=False)
class Page:
    parts: list[Part] = field(default_factory=list)
    boxes: list[Box] = field(default_factory=list)
    """Each comes before those around it."""
    identity: int = 0
    """Differs for each document that is loaded."""
    revision: int = 0
    """Rises when any field changes, hidden ones and passwords too."""
    address: str = ""
    title: str = ""
    language: str = ""
    focus: int = 0
    is_modal: bool = False
    is_covered: bool = False
    """A menu or dialog hides the rest of it."""
    is_cut: bool = False
    is_busy: bool = False
    """It shows that something is on its way."""

    @classmethod
    def from_snapshot(cls, seen: Mapping[str, Any]) -> Self:
        parts = [Part(place=place, **facts) for place, facts in enumerate(seen["parts"])]
        boxes = [Box(*box) for box in seen["boxes"]]
        mend_names(parts, boxes)
        mend_stand_ins(parts)
        mark_anchors(parts, seen["address"])
        return cls(**{**seen, "parts": parts, "boxes": boxes})

    @cached_property
    def by_id(self) -> dict[int, Part]:
        return {part.id: part for part in self.parts}

    @cached_property
    def controls(self) -> list[Part]:
        return [part for part in self.parts if part.is_control]

    @cached_property
    def fields(self) -> list[Part]:
        return [part for part in self.parts if part.is_field and not part.is_disabled]

    @cached_property
    def lines(self) -> list[Line]:
        return lines_of(self.parts)

    @cached_property
    def main_lines(self) -> list[Line]:
        """Without menus, and from the main heading on."""
        has_main = any(part.region == "main" for part in self.parts)
        lines = [
            line
            for line in self.lines
            if line.parts[0].region not in MARGINS and (line.parts[0].region or not has_main)
        ]
        start = next((place for place, line in enumerate(lines) if line.parts[0].level == 1), 0)
        return lines[start:] or self.lines

    @cached_property
    def forms(self) -> list[Form]:
        return find_forms(self.parts, self.boxes)

    @cached_property
    def results(self) -> list[Result]:
        """Those in an open search panel come before the page's own."""
        panel = [box for box in self.boxes if self.parts[box.start].region == "dialog"]
        has_panel = panel and any(field.region == "dialog" and "keywords" in field.meanings for field in self.fields)
        return (has_panel and find_results(self.parts, panel)) or find_results(self.parts, self.boxes)

    @cached_property
    def cookie_choices(self) -> list[Part]:
        """The buttons of a notice about cookies."""

        def is_in_notice(button: Part) -> bool:
            notice = self.parts if self.is_modal else self.around(button, 1500)
            if any(one.kind == "text" and LINK_COMMITS.match(one.name) for one in notice):
                return False
            # The terms of anything may point to that policy.
            words = " ".join(one.name for one in notice).lower().replace("cookie policy", "")
            sends_typing = any(field.form == button.form != 0 and field.kind == "textbox" for field in self.fields)
            return "cookie" in words and not (sends_typing or MONEY.search(words))

        return [one for one in self.controls if one.kind == "button" and CONSENTS.match(one.name) and is_in_notice(one)]

    def replaces(self, before: Self) -> bool:
        """Whether it is another page. An application draws its pages in one document."""
        return self.identity != before.identity or (self.address != before.address and self.name != before.name)

    @cached_property
    def name(self) -> str:
        heading = next((line.text for line in self.main_lines if line.parts[0].level == 1), "")
        return heading or self.title or "A page with no title"

    @property
    def writes_day_first(self) -> bool:
        return self.language.lower() not in ("", "en", "en-us")

    def form_of(self, part: Part | None) -> Form | None:
        if part is None:
            return None
        own = (
            form
            for form in self.forms
            if part is form.button or part in form.fields or 0 != part.form == form.fields[0].form
        )
        return next(own, None)

    def result_of(self, part: Part | None) -> Result | None:
        return next((result for result in self.results if part and part in result), None)

    def product_of(self, button: Part) -> str:
        result = self.result_of(button)
        return result.head.name if result else self.name

    def around(self, part: Part, most_letters: int = 400) -> list[Part]:
        """The smallest box around a control that has words of its own, unless that is most of a page."""
        for box in self.boxes:
            if box.start <= part.place < box.end:
                inside = self.parts[box.start : box.end]
                if sum(len(one.name) for one in inside) > most_letters:
                    break
                if any(one.kind == "text" or (one.kind == "link" and one.level) for one in inside if one is not part):
                    return inside
        return [one for one in self.parts[max(0, part.place - 2) : part.place + 1] if len(one.name) <= most_letters]

    def with_meaning(self, *meanings: str, within: Result | None = None) -> list[Part]:
        """Buttons and links with a short name that has one of the meanings, those outside the menus first."""
        found = [
            part
            for part in (within.parts if within else self.controls)
            if part.kind in ("button", "link", "tab") and not part.is_disabled and not part.level
            if part.meanings & {*meanings} & (_NAMES_PRODUCT if part.name.count(" ") >= 6 else part.meanings)
        ]
        return sorted(found, key=lambda part: (part.region in MARGINS, part.kind != "button"))
