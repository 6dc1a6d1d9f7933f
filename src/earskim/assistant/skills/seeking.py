"""Finds a product: on this page, by the shop's search, or on its other tabs and pages."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from earskim.assistant import hands, safety
from earskim.assistant.english import orders
from earskim.assistant.english.references import Reference, parse_reference
from earskim.assistant.page.changes import has_listing
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import Part
from earskim.assistant.page.wording import shortened
from earskim.assistant.session import Session
from earskim.assistant.skills import navigation, shelves, variants, wishes
from earskim.assistant.skills.paging import page_turner, turn_page
from earskim.assistant.skills.rows import missing_words, row_of, words_in
from earskim.assistant.skills.shelves import Item
from earskim.assistant.skills.targets import ask_which, find_result
from earskim.assistant.turns import Flow

_MOST_PAGES = 8


@dataclass(frozen=True)
class Found:
    item: Item | None
    """None when the page itself is the product's."""
    is_unseen: bool = False
    """The user has not been told of that page."""


def _is_product_page(page: Page) -> bool:
    return bool(shelves.own_button(page)) or not (
        has_listing(page) or shelves.is_menu(page) or shelves.shows_cart(page)
    )


def _accounts_for(name: str, title: str, text: str) -> bool:
    """Words beyond a whole title may be options, as in "a large fleece hoodie"."""
    is_whole = " " in title and not missing_words(title, name) and " and " not in name
    return is_whole or not missing_words(orders.without_sizes(name), f"{title} {text}")


def _here(page: Page, name: str) -> list[Found]:
    """What surely has that name on this page."""
    is_this = bool(name) and _accounts_for(name, shelves.heading_of(page), "")
    if shelves.own_button(page) and (is_this or variants.are_named(page, name)):
        return [Found(None)]
    items = shelves.named(name, shelves.on_sale(page))
    listed = [Found(item) for item in items if _accounts_for(name, item.title, words_in(item.row))]
    # The only result of a search has the only button.
    if not listed and (button := shelves.own_button(page)):
        item = Item(row_of(page, button, bool))
        listed = [Found(item)] * (item.row.head.leads_away and not missing_words(name, item.title))
    return listed or [Found(None)] * (is_this and variants.are_offered(page))


def is_here(page: Page, thing: str) -> bool:
    return bool(_here(page, parse_reference(orders.split_options(thing)[0]).name))


def has_goods(page: Page, text: str) -> bool:
    """Whether it starts with something that is here and has a price, on a page that may show no cart yet."""
    thing = orders.wanted_of(orders.members(joined(page, text))[0]).thing
    name = parse_reference(orders.split_options(thing)[0]).name
    return any(shelves.is_priced(item.row) for item in shelves.named(name, shelves.on_sale(page)))


def close_panel(session: Session) -> Flow[None]:
    page = session.page
    closers = page.with_meaning("close") or [one for one in page.controls if orders.BACK_TO_SHOP.fullmatch(one.name)]
    if page.is_modal and closers:
        yield from hands.click(session, closers[0])


def _departments(page: Page) -> list[Part]:
    """Links with a meaning that every site has, such as "Account" or "Log out", are none."""
    site = urlsplit(page.address).netloc
    links = [
        part
        for part in page.controls
        if part.region == "navigation" and part.leads_away and urlsplit(part.address).netloc == site
        if not (part.meanings or part.name.isdecimal() or safety.click_needs_yes(page, part))
    ]
    return [part for part in page.controls if part.kind == "tab" and not part.is_on] + links


def _leaf_through(session: Session, name: str) -> Flow[None]:
    """A shop's pages, and then its tabs and departments."""
    for step in (1, -1):
        for _ in range(_MOST_PAGES):
            if _here(session.page, name) or not page_turner(session.page, step):
                break
            yield from turn_page(session, step)
    start = session.page
    for department in [part.name for part in _departments(start)][:_MOST_PAGES]:
        ways = [part for part in _departments(session.page) if part.name == department]
        if ways and not _here(session.page, name):
            yield from hands.click(session, ways[0])
    if not shelves.named(name, shelves.on_sale(session.page)) and session.page.address != start.address:
        yield from hands.travel(session, lambda: session.tab.open(start.address))


def _look_for(session: Session, name: str) -> Flow[None]:
    """By the site's search, or else from the list that the user was on. The way there is not told."""
    with session.quietly():
        yield from close_panel(session)
        is_aside = shelves.own_button(session.page) or not shelves.on_sale(session.page)
        if not _here(session.page, name) and not wishes.can_search(session.page) and is_aside:
            ways = [part for part in session.page.controls if orders.BACK_TO_SHOP.fullmatch(part.name)]
            yield from hands.click(session, ways[0]) if ways else navigation.back(session, is_quiet=True)
        if not _here(session.page, name):
            can_search = wishes.can_search(session.page)
            yield from wishes.search(session, name.replace("_", " ")) if can_search else _leaf_through(session, name)


def _pointed_at(session: Session, text: str) -> Flow[Found]:
    page, reference = session.page, parse_reference(text)
    is_this = reference.is_bare or (reference.is_pointing and not reference.order)
    is_on_goods = session.result and (shelves.is_priced(session.result) or not shelves.own_button(page))
    if is_this and not is_on_goods and _is_product_page(page) and not shelves.shows_cart(page):
        return Found(None)
    if not is_this and session.opened_from and not has_listing(page):
        yield from navigation.back(session, is_quiet=True)
    result = yield from find_result(session, reference)
    return Found(next((item for item in shelves.on_sale(session.page) if item.row.head in result), Item(result)))


def _is_pointed(reference: Reference) -> bool:
    return bool(reference.is_pointing or reference.order or reference.name in ("", "other"))


def bring_near(session: Session, thing: str) -> Flow[None]:
    """To the page that lists it, unless it is here."""
    reference = parse_reference(orders.split_options(thing)[0])
    if not _is_pointed(reference) and not _here(session.page, reference.name):
        yield from _look_for(session, reference.name)


def locate(session: Session, thing: str) -> Flow[Found | None]:
    """On this page."""
    page, text = session.page, orders.split_options(thing)[0]
    reference = parse_reference(text)
    if _is_pointed(reference) or reference.superlative:
        return (yield from _pointed_at(session, text))
    found = _here(page, reference.name) or [*map(Found, shelves.named(reference.name, shelves.on_sale(page)))]
    if len(found) > 1:
        return found[(yield from ask_which([shortened(one.item.row.text, 80) for one in found if one.item]))]
    return next(iter(found), None)


def joined(page: Page, text: str) -> str:
    return orders.with_titles_joined(text, [shelves.heading_of(page), *(item.title for item in shelves.on_sale(page))])
