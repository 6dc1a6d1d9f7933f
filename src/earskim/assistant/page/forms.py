"""Fields that belong together, with or without a form element."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from earskim.assistant.english.meanings import PERSONAL, hint_words, meanings_of
from earskim.assistant.english.risks import COMMITS, FILTERS, HARMLESS, NOT_A_COMMITMENT
from earskim.assistant.page.parts import MARGINS, Box, Part

SENDING = frozenset({"submit", "send", "save", "continue", "search", "log in", "register", "apply", "place order"})
_CLEARS = re.compile(r"(?i)(?:clear|deselect)\b|remove (?!(?:my|the|this) )")
"""Takes a choice out of a field."""
_OPENS = re.compile(r"(?i)(?:select|choose|open|toggle|pick)\b")
_NOT_SOUGHT = re.compile(r"(?i)(?:your )?(?:chat|reply|amount)\W*")
"""Beside such a box, "Go" sends."""
_STEPS = frozenset({"one more", "one fewer"})
_NAMES = frozenset({"first name", "last name", "full name", "username"})


@dataclass(frozen=True)
class Form:
    fields: list[Part]
    button: Part | None
    """The one that sends it."""

    @property
    def is_personal(self) -> bool:
        return any(
            field.is_secret or (field.meanings & PERSONAL and "keywords" not in field.meanings) for field in self.fields
        )

    @property
    def is_search(self) -> bool:
        """What a form says of itself does not count when it asks for personal data or its button commits."""
        name = self.button.name if self.button else ""
        says_search = "search" in meanings_of(name) and "submit" not in meanings_of(name)
        has_search_box = any(
            field.region == "search" or "keywords" in field.meanings | meanings_of(hint_words(field.hint))
            for field in self.fields
        )
        commits = COMMITS.search(name) and not NOT_A_COMMITMENT.search(name)
        posts = self.fields[0].posts
        # A directory is searched by somebody's name.
        facts = {fact for field in self.fields for fact in field.meanings} & PERSONAL
        is_lookup = says_search and not posts and facts <= _NAMES and not any(one.is_secret for one in self.fields)
        if any(_NOT_SOUGHT.fullmatch(field.name) for field in self.fields) and "submit" in meanings_of(name):
            return False
        if (self.is_personal and not is_lookup) or (
            commits and not (has_search_box and meanings_of(name) == {"submit"})
        ):
            return False
        if self.fields[0].form and not posts and FILTERS.match(name) and not self.typed:
            return True
        is_plain_go = "search" in meanings_of(name) and not self.fields[0].posts
        return says_search or is_plain_go or (has_search_box and (len(self.typed) == 1 or not self.fields[0].posts))

    @property
    def typed(self) -> list[Part]:
        return [field for field in self.fields if field.kind == "textbox"]

    @property
    def is_marginal(self) -> bool:
        return self.fields[0].region in MARGINS


def _sender(buttons: Sequence[Part], fields: Sequence[Part]) -> Part | None:
    last_box = max((field.place for field in fields if field.kind == "textbox"), default=0)

    def rank(button: Part) -> tuple[bool, ...]:
        # "Find address" or a voucher's "Apply" serves one field, if more are to come.
        sends = button.meanings & (SENDING - {"search", "apply"} if button.place < last_box else SENDING)
        is_early = button.place < fields[-1].place
        deletes = "delete" in button.meanings
        return not button.submits, not sends - {"save"}, not sends, button.is_mended, deletes, is_early

    usable = [button for button in buttons if not HARMLESS.match(button.name) and not _CLEARS.match(button.name)]
    return min(usable, key=rank, default=None)


def _works_a_field(button: Part, parts: Sequence[Part]) -> bool:
    """The minus and plus of a number, or what opens a list or a calendar."""
    beside = parts[max(0, button.place - 1) : button.place + 2]
    if any(part.type == "stepper" or (part.is_field and button.meanings & _STEPS) for part in beside):
        return True
    has_list = beside[0].suggests or beside[0].kind == "combobox" or beside[0].is_date
    return has_list and not button.submits and not button.meanings & SENDING and bool(_OPENS.match(button.name))


def _may_send_search(box: Part, button: Part, parts: Sequence[Part]) -> bool:
    """Many a search box has no button, and the next one on the page is for something else."""
    if button.meanings & {"add to cart", "buy", "delete"}:
        return False
    between = parts[min(box.place, button.place) + 1 : max(box.place, button.place)]
    return "search" in button.meanings or not any(part.kind == "link" or part.level for part in between)


def find_forms(parts: Sequence[Part], boxes: Sequence[Box]) -> list[Form]:
    fields = [part for part in parts if part.is_field and not part.is_disabled]
    buttons = [part for part in parts if part.kind == "button" or (part.kind == "link" and not part.leads_away)]
    buttons = [button for button in buttons if not button.is_header and not _works_a_field(button, parts)]
    loose = [button for button in buttons if not button.form]
    senders = [button for button in loose if button.meanings & SENDING or COMMITS.search(button.name)]

    def loose_button(field: Part) -> Part | None:
        tiers = [senders, loose]
        if field.kind == "textbox" and (
            field.type == "search" or "search" in meanings_of(field.name or field.placeholder)
        ):
            tiers = [[button for button in tier if _may_send_search(field, button, parts)] for tier in tiers]
        return _next_button(field, tiers[0], boxes) or _next_button(field, tiers[1], boxes)

    groups: dict[tuple[int, Part | None], list[Part]] = {}
    for field in fields:
        groups.setdefault((field.form, None if field.form else loose_button(field)), []).append(field)
    return [
        Form(members, _sender([one for one in buttons if one.form == number], members) if number else button)
        for (number, button), members in groups.items()
    ]


def _next_button(field: Part, buttons: Sequence[Part], boxes: Sequence[Box]) -> Part | None:
    """The first after the field in the smallest box that has one. One that each row of a list has is the row's own."""
    for box in boxes if buttons else ():
        if box.start <= field.place < box.end:
            inside = [button for button in buttons if box.start <= button.place < box.end]
            counts = Counter(button.name for button in inside)
            inside = [one for one in inside if counts[one.name] == 1 or not one.name or one.meanings & SENDING]
            if found := _sender([button for button in inside if button.place > field.place] or inside, [field]):
                return found
    return None
