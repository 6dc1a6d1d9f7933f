"""Puts products in the cart, with their options and in their numbers."""

from earskim.assistant import hands
from earskim.assistant.english import orders
from earskim.assistant.english.meanings import SOLD_OUT, words_of
from earskim.assistant.english.orders import Wanted
from earskim.assistant.english.references import parse_reference
from earskim.assistant.page.changes import has_listing, live_messages, what_changed
from earskim.assistant.page.parts import Part
from earskim.assistant.page.wording import in_a_row, shortened
from earskim.assistant.session import Session
from earskim.assistant.skills import cart, fields, forms, navigation, shelves, variants
from earskim.assistant.skills.rows import missing_words, words_in
from earskim.assistant.skills.seeking import Found, bring_near, close_panel, is_here, joined, locate
from earskim.assistant.skills.shelves import Item
from earskim.assistant.trouble import Trouble
from earskim.assistant.turns import Flow

_MOST_AT_ONCE = 10


def unavailable(name: str, text: str) -> Trouble:
    return Trouble(
        f"{name} is not available. Say next result for another."
        if SOLD_OUT.search(text)
        else "I can find no way to buy that here. Say list the buttons, or go back."
    )


def _unmet(thing: str, text: str, options: list[str]) -> list[str]:
    product, asked = orders.split_options(thing)
    reference = parse_reference(product)
    return variants.unmet(
        f"{reference.name * (reference.name != 'other' and not reference.is_pointing)} {asked}", text, options
    )


def _check_words(session: Session, thing: str, name: str, text: str, options: list[str]) -> Flow[None]:
    """Asking for green socks must not bring just any socks."""
    if (unmet := _unmet(thing, f"{name} {text}", options)) and not (
        yield from hands.agrees(
            f"I found {', '.join([name, *options])}, but it does not say {in_a_row(unmet)}. Add it?"
        )
    ):
        raise Trouble("All right, I have not added it.")


def _press(session: Session, button: Part, title: str, name: str) -> Flow[bool]:
    """Says what came of it, unless it only led to the product's options. Gives whether it did."""
    known, origin = [*session.in_cart], (session.opened_from, session.titles_behind)
    before = yield from hands.click(session, button)
    page = session.page
    if page.address == before.address:
        session.opened_from, session.titles_behind = origin
    is_led_on = page.replaces(before) and before.result_of(button) and variants.are_offered(page)
    if (
        (is_led_on or (page.is_modal and not before.is_modal))
        and shelves.own_button(page)
        and not shelves.shows_cart(page)
    ):
        session.in_cart[:] = known
        return True
    message, change = live_messages(page), what_changed(before, page)
    if orders.REFUSED.search(message):
        session.in_cart[:] = known
        raise Trouble(f"{name} was not added. {message}")
    session.in_cart[:] = [*known, *dict.fromkeys([name, title])]
    is_told = message and not missing_words(name, message)
    session.say(
        message if is_told else f"Added {name}", "But nothing changed that I can see" * (not change and not message)
    )
    # A cart that slides over the page would hide the shop from the next request.
    if not before.is_modal and before.with_meaning("cart", "checkout"):
        yield from close_panel(session)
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


def _is_repeat(session: Session, wanted: Wanted, title: str, name: str) -> Flow[bool]:
    """People say one wish twice. Only "another" or "more" adds to what is there, and a number is the number in all."""
    # A title that came with options is there only to name the last thing added.
    is_added = name in session.in_cart and not any(one.startswith(f"{name}, ") for one in session.in_cart)
    if wanted.is_more or not is_added:
        return False
    yield from close_panel(session)
    if wanted.count:
        yield from cart.set_quantity(session, str(wanted.count), title)
    else:
        session.say(f"{name} is in the cart already", "Say add another for one more")
    return True


def _from_row(session: Session, item: Item, button: Part, wanted: Wanted) -> Flow[None]:
    count = wanted.count or 1
    if button.is_disabled:
        raise unavailable(item.title, item.row.text)
    yield from _check_words(session, wanted.thing, item.title, words_in(item.row), [])
    if (yield from _is_repeat(session, wanted, item.title, item.title)):
        return
    if shelves.role_of(button) == "add to cart" and (yield from _set_count(session, item, count)):
        count = 1
    if (yield from _press(session, session.fresh(button), item.title, item.title)):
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
    full_name = options[0] if options and name in options[0] else ", ".join([name, *options])
    if (yield from _is_repeat(session, wanted, name, full_name)):
        return
    if wanted.count and (yield from _set_count(session, own, count)):
        count = 1
    if (form := session.page.form_of(button)) and not form.is_personal and any(one.is_required for one in form.fields):
        yield from forms.ask_for_missing(session, form)
    if (yield from _press(session, session.fresh(button), name, full_name)):
        hands.report(session, page)
    elif count > 1:
        yield from cart.add_more(session, count - 1, name)


def put_in(session: Session, found: Found, wanted: Wanted) -> Flow[None]:
    if not (item := found.item):
        return (yield from _from_page(session, wanted, shelves.heading_of(session.page), found.is_unseen))
    session.move_to(item.row.head, "result")
    has_options = item.opener and item.opener.leads_away and _unmet(wanted.thing, words_in(item.row), [])
    if (button := item.control("add to cart", "one more")) and not has_options:
        yield from _from_row(session, item, button, wanted)
    elif item.opener:
        yield from hands.click(session, item.opener)
        heading = shelves.heading_of(session.page)
        is_title = missing_words(heading, "") and not missing_words(heading, item.row.text)
        yield from _from_page(session, wanted, heading if is_title else item.title, True)
    else:
        raise unavailable(item.title, item.row.text)
    if again := [one for one in shelves.on_sale(session.page) if one.title == item.title]:
        session.move_to(again[0].row.head, "result")
    return None


def _beyond(thing: str, title: str) -> str:
    """The words that are not the product's name."""
    return " ".join(word for word in words_of(thing) if word not in words_of(title))


def _add_all(session: Session, name: str, is_both: bool) -> Flow[None]:
    if session.opened_from and not has_listing(session.page):
        yield from navigation.back(session, is_quiet=True)
    items = shelves.on_sale(session.page)
    titles = [item.title for item in items if not missing_words(name, words_in(item.row))]
    if not titles or len(titles) > (2 if is_both else _MOST_AT_ONCE):
        raise Trouble("I cannot tell which ones you mean. Say their names or their numbers.")
    for title in titles:
        yield from _add_one(session, title)


def _add_one(session: Session, text: str) -> Flow[None]:
    wanted = orders.wanted_of(joined(session.page, text))
    if wanted.is_more and session.in_cart and (not wanted.thing or not is_here(session.page, wanted.thing)):
        return (yield from cart.add_more(session, wanted.count or 1, wanted.thing))
    start = session.page.address
    if not all(is_here(session.page, orders.wanted_of(one).thing) for one in wanted.thing.split(" and ")):
        every = orders.ALL.fullmatch(wanted.thing)
        yield from bring_near(session, (every["name"] or "") if every else wanted.thing)
    # Only the page that lists a title shows which words are its own.
    text = joined(session.page, text)
    wanted = orders.wanted_of(text)
    if wanted.thing and not wanted.count and (every := orders.ALL.fullmatch(text)) and " and " not in text:
        return (yield from _add_all(session, every["name"] or "", "both" in text.lower()))
    first, _, second = text.removeprefix("both ").rpartition(" and ")
    is_one = " and " not in orders.split_options(text)[0] or is_here(session.page, wanted.thing)
    if first and not is_one:
        yield from _add_one(session, first)
        return (yield from _add_one(session, second))
    if not (found := (yield from locate(session, wanted.thing))):
        if session.page.address != start:
            yield from hands.travel(session, lambda: session.tab.open(start))
        name = parse_reference(wanted.thing).whole.replace("_", " ")
        raise Trouble(f"I cannot find {shortened(name, 60)} in this shop, so I have not added it.")
    return (yield from put_in(session, found, wanted))


def add(session: Session, text: str) -> Flow[None]:
    """Each of the things that the words ask for."""
    for member in orders.members(joined(session.page, orders.without_cart(text))):
        yield from _add_one(session, member.replace("_", " "))
