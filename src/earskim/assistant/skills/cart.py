"""Says and changes what is in a shop's cart."""

from earskim.assistant import hands
from earskim.assistant.english import orders
from earskim.assistant.english.meanings import EMPTY_CART, TOTAL
from earskim.assistant.english.measures import MONEY
from earskim.assistant.english.references import parse_reference
from earskim.assistant.matching import GOOD
from earskim.assistant.page.changes import live_messages
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import Part
from earskim.assistant.page.wording import in_a_row
from earskim.assistant.session import Session
from earskim.assistant.skills import fields, shelves
from earskim.assistant.skills.rows import missing_words, words_in
from earskim.assistant.skills.shelves import Item
from earskim.assistant.skills.targets import ask_which
from earskim.assistant.trouble import Trouble
from earskim.assistant.turns import Flow

_MOST_PRESSES = 30


def counters(page: Page) -> list[Part]:
    return [field for field in page.fields if shelves.role_of(field)]


def _open(session: Session) -> Flow[None]:
    page = session.page
    if not shelves.shows_cart(page) and (ways := page.with_meaning("cart")):
        yield from hands.click(session, min(ways, key=lambda way: not way.leads_away))


def _total(page: Page) -> str:
    return next((line.text for line in page.lines[::-1] if _is_total(page, line.parts[0], line.text)), "")


def _is_total(page: Page, part: Part, text: str) -> bool:
    return bool(TOTAL.search(text) and MONEY.search(text)) and not part.column and not part.is_live


def show(session: Session) -> Flow[None]:
    before = session.page
    yield from _open(session)
    page = session.page
    if items := shelves.in_cart(page):
        names = [f"{item.count} of {item.title}" if (item.count or 1) > 1 else item.title for item in items]
        return session.say(f"The cart has {in_a_row(names, most=20)}", _total(page))
    if empty := next((line.text for line in page.lines if EMPTY_CART.search(line.text)), None):
        return session.say(empty)
    if shelves.is_menu(page):
        return session.say("The cart is empty")
    if page is before and not shelves.shows_cart(page):
        raise Trouble("I can find no cart on this page. Say list the links.")
    return hands.report(session, before)


def _fitting(items: list[Item], name: str) -> list[Item]:
    return [item for item in shelves.named(name, items) if not missing_words(name, words_in(item.row), GOOD)]


def may_hold(session: Session, text: str) -> bool:
    """Whether the words may be for something in the cart, and not for an address or a review."""
    page, name = session.page, parse_reference(orders.wanted_of(orders.members(text)[0]).thing).name
    titles = [*session.in_cart, *(item.title for item in shelves.in_cart(page) if shelves.is_priced(item.row))]
    is_named = len(missing_words(name, " ".join(titles), GOOD)) < len(missing_words(name, ""))
    return shelves.shows_cart(page) or bool(titles and (is_named or not name or orders.ALL.fullmatch(name)))


def _line_for(session: Session, text: str) -> Flow[Item]:
    """That of the product named, or else of the one that was added last."""
    reference = parse_reference(text)
    name = reference.name or next(reversed(session.in_cart), "")
    if reference.order or not _fitting(shelves.in_cart(session.page), name):
        yield from _open(session)
    items = shelves.in_cart(session.page)
    if not items:
        raise Trouble("I can find nothing in the cart to change. Say read the page.")
    if reference.order and reference.order <= len(items):
        return items[reference.order - (reference.order > 0)]
    named = _fitting(items, name)
    if reference.name and not named:
        raise Trouble(f"I cannot find that in the cart. It has {in_a_row([item.title for item in items])}.")
    named = named or items
    return named[0 if len(named) == 1 else (yield from ask_which([item.row.text for item in named]))]


def _now(page: Page, item: Item) -> Item | None:
    """A cart is often drawn afresh, and may have the same title twice."""
    same = [one for one in shelves.in_cart(page) if one.title == item.title]
    return min(same, key=lambda one: abs(one.row.head.place - item.row.head.place), default=None)


def _count_to(session: Session, item: Item, goal: int) -> Flow[None]:
    counter = item.control("quantity")
    if counter and not counter.is_read_only:
        with session.quietly():
            yield from fields.set_value(session, counter, str(goal))
        updates = [
            part for part in session.page.controls if orders.UPDATES.fullmatch(part.name) and not part.is_disabled
        ]
        if counter.id in session.page.by_id and (after := [part for part in updates if part.place > counter.place]):
            yield from hands.click(session, after[0])
    else:
        for _ in range(_MOST_PRESSES):
            now = _now(session.page, item)
            if not now or now.count in (goal, None):
                break
            if not (button := now.control("one more" if (now.count or 0) < goal else "one fewer")):
                break
            yield from hands.click(session, button)
            if (after_press := _now(session.page, item)) and after_press.count == now.count:
                break
    now = _now(session.page, item)
    if (count := now.count if now else 0) != goal:
        session.say(live_messages(session.page))
        raise Trouble(f"I could not make it {goal}. The cart has {count or 'none'} of {item.title}.")
    session.say(f"The cart has {goal} of {item.title}" if goal else f"Removed {item.title}", _total(session.page))


def set_quantity(session: Session, count: str, product: str = "") -> Flow[None]:
    page = session.page
    if shelves.own_button(page) and counters(page) and not product and shelves.heading_of(page) not in session.in_cart:
        return (yield from fields.set_value(session, counters(page)[0], count))
    item = yield from _line_for(session, product)
    if not item.control("quantity", "one more"):
        raise Trouble("I can find no quantity to change. Say list the fields.")
    return (yield from _count_to(session, item, int(count)) if int(count) else _take_out(session, item))


def add_more(session: Session, count: int, product: str) -> Flow[None]:
    item = yield from _line_for(session, product)
    if item.count is None:
        raise Trouble(f"{item.title} is in the cart, but I can find no quantity to change.")
    yield from _count_to(session, item, item.count + count)


def _take_out(session: Session, item: Item) -> Flow[None]:
    others = [name for name in session.in_cart if missing_words(name.partition(", ")[0], words_in(item.row))]
    if button := item.control("delete"):
        count = len(shelves.in_cart(session.page))
        before = yield from hands.click(session, button)
        if len(shelves.in_cart(session.page)) < count:
            session.say(f"Removed {item.title}", _total(session.page))
        else:
            hands.report(session, before)
    elif (yield from hands.agrees(f"Please confirm: I will take {item.title} out of the cart")):
        yield from _count_to(session, item, 0)
    else:
        raise Trouble("All right, I left it.")
    session.in_cart[:] = others


def _empty(session: Session) -> Flow[None]:
    yield from _open(session)
    if clearers := [part for part in session.page.controls if orders.EMPTIES.fullmatch(part.name)]:
        return hands.report(session, (yield from hands.click(session, clearers[0])))
    for _ in shelves.in_cart(session.page):
        if items := shelves.in_cart(session.page):
            yield from _take_out(session, items[0])
    return (yield from show(session))


def remove(session: Session, product: str) -> Flow[None]:
    """With no product, everything."""
    if (every := orders.ALL.fullmatch(orders.without_cart(product))) and not every["name"]:
        return (yield from _empty(session))
    lines = shelves.in_cart(session.page)
    for member in orders.members(orders.with_titles_joined(product, [*session.in_cart, *(one.title for one in lines)])):
        wanted = orders.wanted_of(member)
        item = yield from _line_for(session, wanted.thing)
        if wanted.count and item.count and item.count > wanted.count:
            yield from _count_to(session, item, item.count - wanted.count)
        else:
            yield from _take_out(session, item)
    return None
