"""The things that a shop's page has for sale or in its cart, each with its own controls."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from earskim.assistant.english.meanings import hint_words, meanings_of
from earskim.assistant.english.measures import MONEY
from earskim.assistant.english.orders import OWN_ORDER, without_sizes
from earskim.assistant.page.changes import has_listing
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import MARGINS, Part
from earskim.assistant.page.results import Result
from earskim.assistant.skills.rows import best_named, opener_of, row_of, words_in

_ROLES = ("add to cart", "one more", "one fewer", "quantity", "delete")
_NUMBER = re.compile(r"(?:qty:? ?|[x×] ?)?(\d{1,3})(?: in \w+| ?[x×])?", re.I)
_TIMES = re.compile(r"(\d{1,2}) ?[x×](?: |$)")


def role_of(part: Part) -> str | None:
    if part.is_field:
        told = part.meanings | meanings_of(part.column) | meanings_of(hint_words(part.hint))
        return "quantity" if "quantity" in told and part.kind in ("textbox", "select") else None
    if not part.is_control or part.level:
        return None
    # A plus sign may be named "Add latte" or "More".
    told = part.meanings | (meanings_of(part.caption) & {"one more", "one fewer"})
    return next((role for role in _ROLES if role in told and role != "quantity"), None)


@dataclass(frozen=True)
class Item:
    row: Result

    def control(self, *roles: str) -> Part | None:
        return next((part for role in roles for part in self.row.parts if role_of(part) == role), None)

    @cached_property
    def title(self) -> str:
        words = [
            part
            for part in self.row.parts
            if not role_of(part) and not part.is_field and re.search(r"[^\W\d]{3}", part.name)
        ]
        return _TIMES.sub("", Result(words).title if words else self.row.title)

    @property
    def count(self) -> int | None:
        """As its field has it, or the number that stands by its plus sign."""
        if (counter := self.control("quantity")) and counter.value.isdecimal():
            return int(counter.value)
        if not (plus := self.control("one more")):
            return next((int(match[1]) for part in self.row.parts if (match := _TIMES.match(part.name))), None)
        near = (part.value or part.name for part in self.row.parts if abs(part.place - plus.place) < 3)
        return next((int(match[1]) for words in near if (match := _NUMBER.fullmatch(words))), 0)

    @property
    def opener(self) -> Part | None:
        return None if (opener := opener_of(self.row)) and role_of(opener) else opener


def is_priced(row: Result) -> bool:
    return bool(MONEY.search(words_in(row)))


def _is_single(parts: Sequence[Part]) -> bool:
    return max(Counter(filter(None, map(role_of, parts))).values(), default=0) < 2


def _items(page: Page, *roles: str) -> list[Item]:
    items: list[Item] = []
    for part in page.controls:
        if role_of(part) in roles and not any(part in item.row for item in items[-1:]):
            items.append(Item(row_of(page, part, _is_single)))
    return items


def own_button(page: Page) -> Part | None:
    """The button that adds the product which the whole page, or the dialog, is about."""
    buttons = [
        part
        for part in page.controls
        if role_of(part) == "add to cart" and part.region not in MARGINS and not page.result_of(part)
    ]
    # A second one often follows the reader down the page.
    is_own = 0 < len(buttons) < 3 and (page.is_modal or not (has_listing(page) and any(map(is_priced, page.results))))
    return buttons[0] if is_own else None


def heading_of(page: Page) -> str:
    """A dialog goes by its own heading, and so does a page that has no main one."""
    heads = [part for part in page.parts if part.level and part.region not in MARGINS]
    return page.name if not heads or any(part.level == 1 for part in heads) else heads[0].name


def own_item(page: Page) -> Item:
    """The controls of the product that the whole page is about."""
    return Item(Result([part for part in page.parts if not page.result_of(part) and part.region not in MARGINS]))


def shows_cart(page: Page) -> bool:
    heading = heading_of(page)
    is_named_so = "cart" in meanings_of(heading) or bool(
        OWN_ORDER.fullmatch(heading) and page.with_meaning("checkout", "continue")
    )
    return is_named_so or bool(page.is_modal and page.with_meaning("checkout") and not own_button(page))


def on_sale(page: Page) -> list[Item]:
    """The rows that can be added from here, and the results that lead to a page of their own."""
    if shows_cart(page):
        return []
    own = own_button(page)
    rows = [
        item
        for item in _items(page, "add to cart", "one more")
        if item.row.head.region not in MARGINS and not (own and not page.result_of(item.row.head))
    ]
    # A search that finds one thing has no series to tell a result by.
    links = [part for part in page.controls if part.leads_away and part.region not in MARGINS and not role_of(part)]
    titles = [part for part in links if part.level > 1 or any(MONEY.search(one.name) for one in page.around(part, 200))]
    listed = page.results or [
        row_of(page, title, lambda parts: sum(one in titles for one in parts) < 2) for title in titles
    ]
    others = [Item(one) for one in listed if not any(item.row.head in one for item in rows)]
    # The order that stands beside a menu has the same dishes again.
    rows = [
        item for item in rows if not item.count or not any(one.title == item.title and not one.count for one in rows)
    ]
    others = [item for item in others if not own or is_priced(item.row)]
    return sorted(rows + others, key=lambda item: item.row.head.place)


def is_menu(page: Page) -> bool:
    """As a takeaway has: the plus signs are all the adding that there is."""
    return not shows_cart(page) and sum(item.count == 0 for item in _items(page, "one more")) > 1


def sells(page: Page) -> bool:
    return any(role_of(part) == "add to cart" for part in page.controls) or is_menu(page)


def in_cart(page: Page) -> list[Item]:
    """What this page shows of the cart."""
    is_cart, own = shows_cart(page), own_button(page)
    found = [
        item
        for item in _items(page, "one more", "quantity", "delete")
        if item.count != 0 and not item.control("add to cart") and meanings_of(item.title) != {"quantity"}
        if is_cart
        or (item.row.head.region in MARGINS and is_priced(item.row))
        or (item.control("one more") and not own)
    ]
    # A menu and the order beside it both have the dish.
    return [*{item.title: item for item in found}.values()] if not is_cart else found


def named(said: str, items: Sequence[Item]) -> list[Item]:
    """A size that the row does not give may be one of its options."""
    attempts = (
        best_named(name, items, lambda item: item.title, lambda item: words_in(item.row))
        for name in (said, without_sizes(said))
    )
    return next(filter(None, attempts), [])
