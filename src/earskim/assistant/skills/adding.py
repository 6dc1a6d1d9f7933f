"""Finds a product wherever it is in the shop, and puts it in the cart."""

from dataclasses import dataclass, replace

from earskim.assistant import hands
from earskim.assistant.english import orders
from earskim.assistant.english.meanings import SOLD_OUT
from earskim.assistant.english.orders import Wanted
from earskim.assistant.english.references import parse_reference
from earskim.assistant.page.changes import has_listing, live_messages, what_changed
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import Part
from earskim.assistant.page.wording import in_a_row, shortened
from earskim.assistant.session import Session
from earskim.assistant.skills import cart, fields, forms, navigation, shelves, variants, wishes
from earskim.assistant.skills.rows import missing_words, words_in
from earskim.assistant.skills.shelves import Item
from earskim.assistant.skills.targets import ask_which, find_result, page_turner, turn_page
from earskim.assistant.trouble import Trouble
from earskim.assistant.turns import Flow

_MOST_PAGES = 8
_MOST_AT_ONCE = 10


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
    is_whole = " " in title and not missing_words(title, name)
    return is_whole or not missing_words(orders.without_sizes(name), f"{title} {text}")


def _here(page: Page, name: str) -> list[Found]:
    """What surely has that name on this page."""
    is_this = bool(name) and _accounts_for(name, shelves.heading_of(page), "")
    if is_this and shelves.own_button(page):
        return [Found(None)]
    items = shelves.named(name, shelves.on_sale(page))
    listed = [Found(item) for item in items if _accounts_for(name, item.title, words_in(item.row))]
    return listed or [Found(None)] * (is_this and variants.are_offered(page))


def is_here(page: Page, thing: str) -> bool:
    return bool(_here(page, parse_reference(orders.split_options(thing)[0]).name))


def _close_panel(session: Session) -> Flow[None]:
    if session.page.is_modal and (closers := session.page.with_meaning("close")):
        yield from hands.click(session, closers[0])


def _look_for(session: Session, name: str) -> Flow[list[Found]]:
    """By the site's search, or else page by page from the list that the user was on."""
    said = session.take_said()
    yield from _close_panel(session)
    if not _here(session.page, name) and not wishes.can_search(session.page) and not shelves.on_sale(session.page):
        yield from navigation.back(session, is_quiet=True)
    if not _here(session.page, name) and wishes.can_search(session.page):
        yield from wishes.search(session, name)
    for step in () if wishes.can_search(session.page) else (1, -1):
        for _ in range(_MOST_PAGES):
            page = session.page
            if _here(page, name) or not page_turner(page, step):
                break
            yield from turn_page(session, step)
    session.take_said()
    session.say(said)
    return _here(session.page, name) or [*map(Found, shelves.named(name, shelves.on_sale(session.page)))]


def _pointed_at(session: Session, text: str) -> Flow[Found]:
    page, reference = session.page, parse_reference(text)
    is_this = reference.is_bare or (reference.is_pointing and not reference.order)
    if is_this and not session.result and _is_product_page(page) and not shelves.shows_cart(page):
        return Found(None)
    if not is_this and session.opened_from and not has_listing(page):
        yield from navigation.back(session, is_quiet=True)
    result = yield from find_result(session, reference)
    return Found(next((item for item in shelves.on_sale(session.page) if item.row.head in result), Item(result)))


def locate(session: Session, thing: str) -> Flow[Found | None]:
    text = thing if _is_whole_name(session.page, thing) else orders.split_options(thing)[0]
    reference = parse_reference(text)
    is_pointed = reference.is_bare or reference.is_pointing or reference.order or reference.superlative
    if (is_pointed or reference.name == "other") and not _is_whole_name(session.page, text):
        if reference.superlative and reference.name and not _here(session.page, reference.name):
            yield from _look_for(session, reference.name)
        return (yield from _pointed_at(session, text))
    name = reference.whole if _is_whole_name(session.page, text) else reference.name
    found = _here(session.page, name) or (yield from _look_for(session, name))
    if len(found) > 1:
        return found[(yield from ask_which([shortened(one.item.row.text, 80) for one in found if one.item]))]
    return next(iter(found), None)


def _is_whole_name(page: Page, text: str) -> bool:
    """A title may have a number, an "and" or an "in" of its own."""
    titles = [page.name, *(item.title for item in shelves.on_sale(page))]
    said = parse_reference(text).whole.lower()
    return " " in said and any(said in title.lower() for title in titles)


def unavailable(name: str, text: str) -> Trouble:
    return Trouble(
        f"{name} is not available. Say next result for another."
        if SOLD_OUT.search(text)
        else "I can find no way to buy that here. Say list the buttons, or go back."
    )


def _check_words(session: Session, thing: str, name: str, text: str, options: list[str]) -> Flow[None]:
    """Asking for green socks must not bring just any socks."""
    product, asked = orders.split_options(thing)
    reference = parse_reference(product)
    said = f"{reference.name * (reference.name != 'other' and not reference.is_pointing)} {asked}"
    if (unmet := variants.unmet(said, f"{name} {text}", options)) and not (
        yield from hands.agrees(
            f"I found {', '.join([name, *options])}, but it does not say {in_a_row(unmet)}. Add it?"
        )
    ):
        raise Trouble("All right, I have not added it.")


def _press(session: Session, button: Part, name: str) -> Flow[bool]:
    """Says what came of it, unless it only opened a dialog of options. Gives whether it did."""
    known, origin = [*session.in_cart], (session.opened_from, session.titles_behind)
    before = yield from hands.click(session, button)
    page = session.page
    if page.address == before.address:
        session.opened_from, session.titles_behind = origin
    if page.is_modal and not before.is_modal and shelves.own_button(page) and not shelves.shows_cart(page):
        session.in_cart[:] = known
        return True
    message, change = live_messages(page), what_changed(before, page)
    if orders.REFUSED.search(message):
        session.in_cart[:] = known
        raise Trouble(f"{name} was not added. {message}")
    title = name.partition(", ")[0]
    session.in_cart[:] = [*known, title]
    is_told = message and not missing_words(name, message)
    session.say(
        message if is_told else f"Added {name}", "But nothing changed that I can see" * (not change and not message)
    )
    # A cart that slides over the page would hide the shop from the next request.
    if not before.is_modal and before.with_meaning("cart", "checkout"):
        yield from _close_panel(session)
    return False


def _set_count(session: Session, item: Item, count: int) -> Flow[bool]:
    """Beside the button that adds it, if it can be set there."""
    counter, plus = item.control("quantity"), item.control("one more")
    if counter and not counter.is_read_only:
        if counter.value != str(count):
            yield from fields.set_value(session, counter, str(count))
        return True
    if not plus or not item.count:
        return False
    for _ in range(count - item.count):
        yield from hands.click(session, session.fresh(plus))
    return True


def _from_row(session: Session, item: Item, button: Part, wanted: Wanted) -> Flow[None]:
    count = wanted.count or 1
    if button.is_disabled:
        raise unavailable(item.title, item.row.text)
    yield from _check_words(session, wanted.thing, item.title, words_in(item.row), [])
    if shelves.role_of(button) == "add to cart" and (yield from _set_count(session, item, count)):
        count = 1
    if (yield from _press(session, session.fresh(button), item.title)):
        yield from _from_page(session, wanted, item.title, True)
    elif count > 1:
        yield from cart.add_more(session, count - 1, item.title)


def _from_page(session: Session, wanted: Wanted, name: str, is_unseen: bool) -> Flow[None]:
    """Or from a dialog of the product's options."""
    options = yield from variants.choose(session, _beyond(wanted.thing, name), is_unseen)
    page, count = session.page, wanted.count or 1
    own, button = shelves.own_item(page), shelves.own_button(page)
    text = " ".join(part.name for part in own.row.parts if part.kind == "text")
    if not button or (button.is_disabled and SOLD_OUT.search(words_in(own.row))):
        raise unavailable(name, words_in(own.row))
    yield from _check_words(session, wanted.thing, name, text, options)
    if wanted.count and (yield from _set_count(session, own, count)):
        count = 1
    if (form := session.page.form_of(button)) and not form.is_personal and any(one.is_required for one in form.fields):
        yield from forms.ask_for_missing(session, form)
    full_name = options[0] if options and name in options[0] else ", ".join([name, *options])
    if (yield from _press(session, session.fresh(button), full_name)):
        hands.report(session, page)
    elif count > 1:
        yield from cart.add_more(session, count - 1, name)


def put_in(session: Session, found: Found, wanted: Wanted) -> Flow[None]:
    if not (item := found.item):
        return (yield from _from_page(session, wanted, shelves.heading_of(session.page), found.is_unseen))
    session.move_to(item.row.head, "result")
    if button := item.control("add to cart", "one more"):
        yield from _from_row(session, item, button, wanted)
    elif item.opener:
        yield from hands.click(session, item.opener)
        heading = shelves.heading_of(session.page)
        yield from _from_page(session, wanted, item.title if missing_words(heading, item.row.text) else heading, True)
    else:
        raise unavailable(item.title, item.row.text)
    if again := [one for one in shelves.on_sale(session.page) if one.title == item.title]:
        session.move_to(again[0].row.head, "result")
    return None


def _beyond(thing: str, title: str) -> str:
    """The words that are not the product's name."""
    return " ".join(word for word in thing.split() if word.lower() not in title.lower().split())


def _add_all(session: Session, name: str, is_both: bool) -> Flow[None]:
    if session.opened_from and not has_listing(session.page):
        yield from navigation.back(session, is_quiet=True)
    items = [one.item for one in _here(session.page, name) if one.item] if name else shelves.on_sale(session.page)
    titles = [item.title for item in items]
    if not titles or len(titles) > (2 if is_both else _MOST_AT_ONCE):
        raise Trouble("I cannot tell which ones you mean. Say their names or their numbers.")
    for title in titles:
        yield from _add_one(session, Wanted(title))


def _add_one(session: Session, wanted: Wanted) -> Flow[None]:
    is_in_cart = session.in_cart or shelves.in_cart(session.page)
    if wanted.is_more and is_in_cart and (not wanted.thing or not is_here(session.page, wanted.thing)):
        return (yield from cart.add_more(session, wanted.count or 1, "" if wanted.thing == "one" else wanted.thing))
    first, _, second = wanted.thing.rpartition(" and ")
    are_two = first and is_here(session.page, first) and is_here(session.page, second)
    found = (
        None
        if are_two and not _is_whole_name(session.page, wanted.thing)
        else (yield from locate(session, wanted.thing))
    )
    text = words_in(found.item.row) if found and found.item else shelves.heading_of(session.page)
    if first and (not found or missing_words(orders.split_options(wanted.thing)[0], text)):
        yield from _add_one(session, replace(wanted, thing=first))
        return (yield from _add_one(session, orders.wanted_of(second)))
    if not found:
        raise Trouble(f"I cannot find {parse_reference(wanted.thing).whole} in this shop, so I have not added it.")
    return (yield from put_in(session, found, wanted))


def add(session: Session, text: str) -> Flow[None]:
    """Each of the things that the words ask for."""
    text = orders.without_cart(text)
    if text and (every := orders.ALL.fullmatch(text)) and not _is_whole_name(session.page, text):
        if " and " not in text:
            return (yield from _add_all(session, every["name"] or "", "both" in text.lower()))
        text = every["name"] or text
    for member in orders.members(text, lambda whole: _is_whole_name(session.page, whole)):
        is_title = _is_whole_name(session.page, member)
        yield from _add_one(session, Wanted(member) if is_title else orders.wanted_of(member))
    return None
