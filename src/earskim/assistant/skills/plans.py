"""Buying and checking out: short plans of basic commands, each found by what it means."""

from dataclasses import replace

from earskim.assistant import hands, safety
from earskim.assistant.english import goals, orders
from earskim.assistant.english.meanings import EMPTY_CART, meanings_of
from earskim.assistant.english.orders import Wanted
from earskim.assistant.english.references import Reference, parse_reference
from earskim.assistant.english.requests import Step, Verb
from earskim.assistant.english.risks import STAYS_IN_SHOP
from earskim.assistant.matching import ENOUGH, GOOD, likeness, share_found
from earskim.assistant.page.changes import found_nothing, has_listing
from earskim.assistant.page.forms import Form
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import MARGINS, Part
from earskim.assistant.page.results import Result
from earskim.assistant.page.wording import shortened
from earskim.assistant.session import Session
from earskim.assistant.skills import adding, cart, fields, forms, seeking, shelves, variants, wishes
from earskim.assistant.skills.targets import ask_which, find_result, is_about_results, results_named, settle
from earskim.assistant.trouble import Trouble
from earskim.assistant.turns import Flow

_MOST_STEPS = 12
_FINAL = frozenset({"place order", "buy"})


def _meant_result(session: Session, reference: Reference) -> Flow[Result | None]:
    """None when the page itself is meant, as a product's is."""
    page = session.page
    is_this = reference.is_bare or (reference.is_pointing and not reference.order)
    if not page.results or (is_this and not session.result and not has_listing(page)):
        return None
    if not has_listing(page) and reference.name and share_found(reference.name, page.name) > GOOD:
        return None
    return (yield from find_result(session, reference))


def _control_for(session: Session, result: Result | None, *meanings: str) -> Flow[Part | None]:
    """In the result if it has one, and otherwise on the result's own page."""

    def first(within: Result | None) -> list[Part]:
        page = session.page
        for meaning in meanings:
            found = [
                part for part in page.with_meaning(meaning, within=within) if part.region not in MARGINS or not result
            ]
            if found := found if within else [part for part in found if not page.result_of(part)] or found:
                return found
        return []

    if result:
        session.move_to(result.head, "result")
        if found := first(result):
            return found[0]
        if not result.opener:
            return None
        yield from hands.click(session, result.opener)
    found = first(None)
    # A result may lead straight to the form that books it.
    if not found and result and "buy" in meanings and (form := _step_form(session.page)):
        return form.button
    return (yield from settle(session, [part for part in found if part.kind == found[0].kind])) if found else None


def is_for_sale(page: Page, text: str) -> bool:
    """Whether "I'll take the red one" means a product, and not one of its options."""
    name = parse_reference(text).name
    is_option = any(likeness(name, one) >= GOOD for field in page.fields for one in (field.name, *field.options))
    return shelves.sells(page) and not is_option


def add_to_cart(session: Session, text: str) -> Flow[None]:
    wanted = orders.wanted_of(text)
    # A remark that was taken for a search must not cost the shopper their product.
    for _ in range(_MOST_STEPS):
        if not (found_nothing(session.page) and parse_reference(wanted.thing).is_bare) or shelves.sells(session.page):
            break
        yield from hands.travel(session, lambda: session.tab.travel(-1))
    page = session.page
    is_same = parse_reference(wanted.thing).is_bare and not wanted.count
    is_lost = is_same and not shelves.sells(page) and not (session.result and has_listing(page))
    if is_lost and (at := session.cursor) and at.leads_away and at.region not in MARGINS and not at.meanings:
        text = at.name
    elif is_lost and session.in_cart:
        return session.say(f"{session.in_cart[-1]} is in the cart already", "Say check out when you are ready")
    yield from adding.add(session, text)
    return session.say("Say check out when you are ready")


def _step_form(page: Page, *, may_log_in: bool = False) -> Form | None:
    candidates = [
        form
        for form in page.forms
        if not form.is_marginal and not form.is_search and form.button and not page.result_of(form.button)
    ]
    return next(
        (
            form
            for form in candidates
            if form.button
            and (
                form.button.meanings & {"continue", *_FINAL}
                or (form.is_personal and "checkout" in meanings_of(page.name) and "log in" not in form.button.meanings)
                or (
                    form.is_personal and form.button.meanings & {"submit", "save", "checkout", *["log in"] * may_log_in}
                )
            )
        ),
        None,
    )


def _way_on(page: Page, pressed: set[tuple[str, str]], may_enter: bool) -> Part | None:
    for meaning in ("place order", *["checkout"] * may_enter, "continue", *["cart"] * may_enter):
        for part in sorted(page.with_meaning(meaning), key=lambda part: "guest" not in part.name.lower()):
            is_step = not STAYS_IN_SHOP.search(part.name) if meaning == "continue" else True
            is_paging = meaning == "continue" and "next page" in part.meanings and has_listing(page)
            if (
                is_step
                and not is_paging
                and (page.address, part.name) not in pressed
                and (meaning != "place order" or part.kind == "button")
            ):
                return part
    # A menu may be sent as it stands.
    senders = [part for part in page.with_meaning("buy") if part.kind == "button" and not page.result_of(part)]
    return next(iter(senders), None) if shelves.is_menu(page) and not pressed else None


def _offers(page: Page) -> list[Part]:
    """On a step that is a choice, as of delivery, the button of each."""
    buttons = [page.with_meaning("choose", within=row) for row in page.results]
    return [own[0] for own in buttons] if all(buttons) else []


def check_out(session: Session, *, may_enter: bool = True, before: Page | None = None) -> Flow[None]:
    """Page by page to the button that places the order. `may_enter` lets it go to the basket or the checkout first."""
    pressed: set[tuple[str, str]] = set()

    def resume() -> Flow[None]:
        return check_out(session, may_enter=False)

    for _ in range(_MOST_STEPS):
        page = session.page
        form = _step_form(page, may_log_in=not may_enter)
        control = form.button if form else _way_on(page, pressed, may_enter)
        if not control and not may_enter and len(offers := _offers(page)) > 1:
            session.say(page.name)
            session.visit.unfinished = resume
            control = offers[(yield from ask_which([row.text for row in page.results]))]
        if not control or (page.address, control.name) in pressed:
            break
        pressed.add((page.address, control.name))
        if form or control.meanings & _FINAL:
            session.say(page.name if before else "")
        session.visit.unfinished = resume
        before = yield from forms.complete(session, form, resume) if form else hands.click(session, control)
        session.visit.unfinished = None
        may_enter = may_enter and "cart" in control.meanings
        if control.meanings & _FINAL and not (
            form and _way_on(session.page, pressed, False) and "buy" in control.meanings
        ):
            break
    if before is None:
        raise Trouble("I can find no checkout on this page. Say go to the basket, or list the links.")
    hands.report(session, before)


def check_out_or_offer(session: Session) -> Flow[None]:
    """Someone who has picked a product and asks to pay has often left out adding it."""
    page, at = session.page, session.result
    name = (at.head.name if at else "") if has_listing(page) else page.name
    is_picked = name and not session.in_cart and page.with_meaning("add to cart")
    yield from check_out(session)
    is_empty = any(EMPTY_CART.search(line.text) for line in session.page.main_lines)
    if is_picked and is_empty and (yield from hands.agrees(f"Shall I add {shortened(name, 120)} and check out?")):
        yield from hands.travel(session, lambda: session.tab.open(page.address))
        yield from buy(session, Step(Verb.BUY, "", f'the "{name}"' if has_listing(page) else "it"), False)


def go_on_checking_out(session: Session) -> Flow[None]:
    """Someone who has clicked through to the checkout is asked for its fields all the same."""
    if (form := _step_form(session.page)) and forms.wanted(session, form):
        yield from check_out(session, may_enter=False)


def _is_listed(page: Page, reference: Reference, is_wish: bool) -> bool:
    """Whether it picks one of the results. "I want to buy a CD" is a search, even if the page lists one."""
    if not has_listing(page) or wishes.gives_details(page, reference.name):
        return False
    named = results_named(page, reference.name)
    if reference.superlative and not goals.is_vague(reference.name) and wishes.can_search(page) and is_wish:
        return len(named) == len(page.results)
    is_numbered = any(map(str.isdigit, reference.name)) and all(
        share_found(reference.name, one.text) > ENOUGH for one in named
    )
    is_some = 0 < len(named) < len(page.results) and not is_wish
    return is_about_results(page, reference) or is_some or (len(named) == 1 and (is_numbered or not is_wish))


def _without_options(page: Page, text: str) -> str:
    """In "the hotel with a pool" the last words tell which one, and are no option."""
    name = orders.split_options(text)[0]
    is_goods = shelves.own_button(page) or len(results_named(page, parse_reference(name).name)) == 1
    return name if is_goods else text


def _names_goods(page: Page, step: Step, is_intention: bool) -> bool:
    """Whether it asks a shop for several things, or for one by its number and name or with its size."""
    text = seeking.joined(page, step.rest)
    wanted = orders.wanted_of(text)
    name, options = orders.split_options(wanted.thing)
    reference = parse_reference(name)
    things = [orders.wanted_of(one).thing for one in orders.members(text)]
    is_several = len(things) > 1 or orders.ALL.fullmatch(text)
    is_here = reference.name and not reference.superlative and all(seeking.is_here(page, thing) for thing in things)
    is_counted = (
        wanted.count and reference.name and not (reference.is_pointing or reference.superlative or is_intention)
    )
    is_exact = is_counted or (is_here and (wanted.count or options or is_several or not wishes.can_search(page)))
    is_shop = (
        shelves.sells(page)
        or page.with_meaning("cart")
        or (step.word.lower() == "order" and seeking.has_goods(page, text))
    )
    return bool(text and is_shop and (is_exact or (is_several and not is_intention)) and not goals.is_travel(text))


def buy(session: Session, step: Step, is_intention: bool) -> Flow[None]:
    page, wanted = session.page, orders.wanted_of(seeking.joined(session.page, step.rest))
    text = wanted.thing.replace("_", " ") if wanted.count else step.rest
    reference = parse_reference(_without_options(page, text))
    if shelves.is_menu(page) and reference.name:
        # One dish is seldom the whole order.
        yield from add_to_cart(session, step.rest)
        return
    if _names_goods(page, step, is_intention):
        yield from adding.add(session, step.rest)
        yield from check_out(session, before=page)
        return
    is_this = reference.is_bare or reference.is_pointing
    is_wish = goals.is_indefinite(text) or (is_intention and bool(reference.superlative or not goals.is_definite(text)))
    is_listed, can_be_counted = _is_listed(page, reference, is_wish), not goals.is_travel(text)
    is_shown = (
        not has_listing(page)
        and bool(page.with_meaning("add to cart", "buy"))
        and share_found(reference.name, page.name) > GOOD
    )
    if not (is_this or is_listed or is_shown):
        if (yield from wishes.by_opener(session, step.said)):
            return
        yield from wishes.search(session, text if reference.name and can_be_counted else step.rest)
        is_the_one = goals.is_definite(text) and len(results_named(session.page, reference.name)) == 1
        if not session.result or not (reference.superlative or (is_the_one and len(session.page.results) == 1)):
            return
        text = "this"
    elif is_this and not session.result and session.in_cart and page.with_meaning("checkout") and has_listing(page):
        return (yield from check_out(session))
    elif (
        is_this
        and not has_listing(page)
        and not page.with_meaning("add to cart")
        and (_step_form(page) or page.with_meaning("place order", "checkout"))
    ):
        yield from check_out(session)
        return
    yield from _buy_chosen(session, replace(wanted, thing=text))


def _buy_chosen(session: Session, wanted: Wanted) -> Flow[None]:
    """Through the cart where there is one, and otherwise by the button that books it."""
    page, result = (
        session.page,
        (yield from _meant_result(session, parse_reference(_without_options(session.page, wanted.thing)))),
    )
    item = next((one for one in shelves.on_sale(page) if result and one.row.head in result), None)
    name = item.title if item else shelves.heading_of(page)
    if name in session.in_cart:
        if wanted.count:
            yield from (
                cart.add_more(session, wanted.count, name)
                if wanted.is_more
                else cart.set_quantity(session, str(wanted.count), name)
            )
        return (yield from check_out(session))
    if item and item.control("add to cart", "one more"):
        yield from adding.put_in(session, seeking.Found(item), wanted)
        return (yield from check_out(session, before=page))
    button = yield from _control_for(session, result, "add to cart", "buy", "choose")
    if shelves.own_button(session.page) or (not button and variants.are_offered(session.page)):
        yield from adding.put_in(session, seeking.Found(None, is_unseen=bool(result)), wanted)
        return (yield from check_out(session, before=page))
    if not button:
        raise adding.unavailable(name, " ".join(line.text for line in session.page.main_lines))
    form = session.page.form_of(button)
    counters = [field for field in cart.counters(session.page) if form and field in form.fields]
    if wanted.count not in (None, 1):
        if not counters:
            raise Trouble("There is no quantity to set here. Ask for one at a time.")
        yield from fields.set_value(session, counters[0], str(wanted.count))
    if "place order" in button.meanings:
        return (yield from check_out(session))
    if result and not safety.click_needs_yes(session.page, button):
        session.say(f"Chose {shortened(result.text.removesuffix(f'{button.name}.').strip(), 160)}")
    if form and not form.is_personal:
        yield from forms.ask_for_missing(session, form)
    before = yield from hands.click(session, session.fresh(button))
    if session.page.replaces(before) or _step_form(session.page):
        return (yield from check_out(session, may_enter=False, before=before))
    return hands.report(session, before)
