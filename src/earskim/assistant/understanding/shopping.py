"""The plain commands for adding, buying and changing a quantity."""

import re
from itertools import pairwise

from earskim.assistant.english import orders
from earskim.assistant.english.meanings import meanings_of, words_of
from earskim.assistant.english.values import with_digits
from earskim.assistant.intents import Mark, Request
from earskim.assistant.matching import GOOD, share_found
from earskim.assistant.page.changes import has_listing
from earskim.assistant.session import Session
from earskim.assistant.skills import shelves
from earskim.assistant.understanding.marks import (
    details_of,
    thing_of,
)

_COUNTS = {"couple": "2", "pair": "2", "single": "1", "another": "1", "twice": "2", "both": "2"}
_COUNTS |= {"won": "1", "to": "2", "too": "2", "tree": "3", "for": "4"}
_MORE = re.compile(r"(?i)\b(?:more|another|extra)\b")


def is_shop(session: Session) -> bool:
    page = session.page
    return bool(session.in_cart or shelves.sells(page) or page.with_meaning("cart", "checkout"))


def _number(said: str) -> str | None:
    numbers = [number for word in words_of(with_digits(said)) if (number := _COUNTS.get(word, word)).isdecimal()]
    return numbers[0] if len(numbers) == 1 else None


def _goods(request: Request) -> list[tuple[str | None, str]]:
    """Each thing with its number, which is empty if none was said, and None if what was said is no number."""
    request = request._replace(marks=tuple(mark for mark in request.marks if mark.text not in ("copies", "copy")))
    counts, things = request.all_of("count"), [mark for mark in request.marks if mark.role == "thing"]
    # A pair of socks is one thing to a shop.
    counts = [said for said in counts if not (said.endswith("pair") and re.search(r"pair of (?!th)", request.text))]
    if len(things) < 2 or not all(re.search(r"(?i)\b(?:and|plus)\b|,", gap) for gap in request.gaps(things)):
        return [(_number(counts[-1]) if counts else "", thing_of(request))]
    before = dict(pairwise(reversed(request.marks)))
    return [
        (_number(count.text) if (count := before.get(thing)) and count.role == "count" else "", thing.text)
        for thing in things
    ]


def as_purchase(session: Session, request: Request) -> Request | None:
    """A wish for some number of the one product that is here: "I want three packs"."""
    page = session.page
    wanted = orders.wanted_of(request.stretch(request.marks)) if request.marks else None
    names = [result.head.name for result in page.results] if has_listing(page) else [page.name]
    if not (wanted and wanted.count and len(names) == 1 and shelves.sells(page)):
        return None
    if wanted.thing and share_found(wanted.thing, names[0]) <= GOOD:
        return None
    intent = "buy" if {"buy", "order", "purchase"} & {*words_of(request.text)} else "add"
    return request._replace(intent=intent, marks=(Mark("count", str(wanted.count), 0),))


def for_goods(session: Session, request: Request) -> list[str]:
    page = session.page
    goods = [(number, "" if meanings_of(name) == {"cart"} else name) for number, name in _goods(request)]
    count, thing = goods[0]
    # Two dozen eggs may be 24 things to a shop, or 2.
    if (
        "dozen" in words_of(request.text)
        or any(number is None for number, _ in goods)
        or (request.intent == "quantity" and not count)
    ):
        return []
    here = session.result.head.name if session.result and has_listing(page) else page.name
    is_in_cart = any(share_found(thing, name) > GOOD if thing else name == here for name in session.in_cart)
    is_change = request.intent == "quantity" and (session.in_cart or shelves.in_cart(page))
    if request.intent == "quantity" and not is_change and not thing and has_listing(page) and len(page.results) > 1:
        return []
    is_more = bool(_MORE.search(f"{request.unmarked} {request.of('count')}"))
    if count and len(goods) == 1 and (is_change or is_in_cart) and not is_more and "add" not in words_of(request.text):
        return [
            f"set the quantity{f' of {thing}' * bool(thing)} to {count}",
            *["check out"] * (request.intent == "buy"),
        ]
    names = (
        (f"{number} {'more ' * is_more}of " if number and (is_more or number != "1") else "")
        + (name if orders.ALL.fullmatch(name or "it") else f"the {name}" if name else "it")
        for number, name in goods
    )
    wanted = " and ".join(names) + (f" in {options}" if (options := request.of("value")) else "")
    return [f"buy {wanted} {details_of(request)}" if request.intent == "buy" else f"add {wanted} to the cart"]
