"""Moves the cursor over results, headings, links, fields and lines, and moves between pages."""

import re
from urllib.parse import urlsplit

from earskim.assistant import hands
from earskim.assistant.english.meanings import TALLY, meanings_of, other_terms
from earskim.assistant.english.orders import OWN_ORDER
from earskim.assistant.english.references import end_of, parse_reference, unit_of
from earskim.assistant.matching import GOOD, SAME, leaders, likeness, ranked
from earskim.assistant.page.changes import has_listing, overview, say_result
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import MARGINS, Part
from earskim.assistant.page.results import Result
from earskim.assistant.page.wording import described, label, shortened
from earskim.assistant.session import Session
from earskim.assistant.skills import cart, shelves
from earskim.assistant.skills.commands import activate
from earskim.assistant.skills.paging import page_turner, turn_page
from earskim.assistant.skills.rows import opener_of
from earskim.assistant.skills.targets import find, find_result, is_about_results, of_unit, settle
from earskim.assistant.skills.uncovering import scroll_for_more, uncover
from earskim.assistant.trouble import Trouble
from earskim.assistant.turns import Flow
from earskim.plurals import counted

_MOST_LISTED = 10
_NOUNS = {"media": "recording", "select": "list", "radio": "radio button", "control": "control"}


def _stops(page: Page, unit: str) -> list[Part]:
    if unit == "result":
        return [result.head for result in page.results]
    if unit == "line":
        return [line.parts[0] for line in page.lines]
    return page.controls if unit == "control" else of_unit(page.parts, unit)


def _whole_name(page: Page, part: Part) -> str:
    """A heading may be in several parts."""
    lines = (line.text for line in page.lines if part.level and part.kind == "text" and line.parts[0] is part)
    return next(lines, label(part))


def go_to_result(session: Session, result: Result) -> None:
    session.move_to(result.head, "result")
    session.visit.listed, session.visit.reading = [], None
    session.say(say_result(session.page, session.page.results.index(result), session.earlier_results))


def land(session: Session, part: Part, unit: str) -> Flow[None]:
    page = session.page
    session.move_to(part, unit)
    session.visit.reading = None
    if unit == "result" and (result := page.result_of(part)):
        go_to_result(session, result)
    elif unit == "line":
        line = next((line for line in page.lines if part in line.parts), None)
        session.say(line.text if line and len(line.parts) > 1 else described(part))
    elif unit == "media":
        yield from hands.play(session, part, True)
        session.say(f"{'Playing' if session.fresh(part).is_on else 'I cannot play'} {media_name(page, part)}")
    else:
        session.say(f"{_whole_name(page, part)}, heading" if unit == "heading" else described(part))
        if part.is_field:
            yield from hands.focus(session, part)


def media_name(page: Page, media: Part) -> str:
    return media.name or next((part.name for part in page.around(media) if part.name), "the recording")


def move(session: Session, noun: str, step: int) -> Flow[None]:
    """`noun` may be a unit, or what the results are: "next CD"."""
    if not (page := session.page).parts:
        raise Trouble("The page is empty. Say reload, or go back.")
    unit = unit_of(noun) or (None if noun.lower() in ("", "one") else "result") or session.visit.unit
    if noun == "control":
        unit = noun
    if unit in (None, "result") and session.opened_from and not has_listing(page) and noun:
        yield from back(session, is_quiet=True)
        page, unit = session.page, "result"
    unit = unit or ("result" if has_listing(page) else "line")
    stops = _stops(page, unit)
    at = session.result.head if unit == "result" and session.result else session.cursor
    if at:
        ahead = [
            part for part in stops if (part.place - at.place) * step > 0 and (unit != "line" or part.line != at.line)
        ]
    else:
        first = page.main_lines[0].parts[0].place if unit == "line" and page.main_lines else 0
        ahead = [part for part in stops if part.place >= first] if step > 0 else []
    if not ahead and unit == "result" and stops and (page_turner(page, 1) if step > 0 else session.earlier_results):
        old = {result.text for result in page.results}
        yield from turn_page(session, step)
        ahead = [result.head for result in session.page.results if result.text not in old]
    elif not ahead and unit == "result" and stops and step > 0:
        ahead = [result.head for result in (yield from scroll_for_more(session))]
    if not ahead:
        name = _NOUNS.get(unit, unit)
        raise Trouble(
            f"There is no {'next' if step > 0 else 'previous'} {name}."
            if stops
            else f"This page has no {name}s. Say next to go by lines."
        )
    yield from land(session, ahead[0 if step > 0 else -1], unit)


def turn(session: Session, step: int) -> Flow[None]:
    """To the next or previous page. An endless list has none, but grows when it is scrolled."""
    if step > 0 and not page_turner(session.page, 1) and (added := (yield from scroll_for_more(session))):
        return go_to_result(session, added[0])
    return hands.report(session, (yield from turn_page(session, step)))


def jump(session: Session, to_top: bool) -> Flow[None]:
    if not (lines := session.page.main_lines):
        raise Trouble("The page is empty. Say reload, or go back.")
    yield from land(session, lines[0 if to_top else -1].parts[0], "line")


def is_control_here(page: Page, text: str) -> bool:
    """Such as "the pay button", which is to be found on this page and not by the site's search."""
    reference = parse_reference(text)
    is_control = reference.unit in ("button", "link", "field", "heading", "checkbox") and not reference.order
    return is_control and bool(ranked(reference.name, of_unit(page.parts, reference.unit), GOOD))


def go_to(session: Session, text: str, *, opens: bool = False) -> Flow[None]:
    """A field, heading or result gets the cursor. A link by name is followed."""
    page, reference = session.page, parse_reference(text)
    if is_about_results(page, reference) and not ranked(reference.whole, page.controls, 1):
        result = yield from find_result(session, reference)
        opener = opener_of(result)
        return (yield from activate(session, opener)) if opens and opener else go_to_result(session, result)
    is_cart = meanings_of(reference.whole) == {"cart"} and not other_terms(reference.whole)
    if (is_cart or (session.in_cart and OWN_ORDER.fullmatch(text))) and (
        page.with_meaning("cart") or shelves.shows_cart(page)
    ):
        return (yield from cart.show(session))
    if box := end_of(text):
        part = yield from find(session, box, page.parts)
        yield from hands.focus(session, part, "scroll")
        return session.say(f"At the end of {shortened(label(part), 60)}")
    if "home" in meanings_of(reference.whole) and not page.with_meaning("home"):
        return (
            yield from open_address(session, urlsplit(page.address)._replace(path="/", query="", fragment="").geturl())
        )
    if reference.name.lower() in ("form", "the form") and page.fields:
        return (yield from land(session, min(page.fields, key=lambda field: field.region in MARGINS), "field"))
    name = re.sub(r"(?i) page$|^page (?=\d)", "", text)
    if folders := [
        part for part in page.controls if likeness(name, TALLY.sub("", part.name)) >= SAME > likeness(name, part.name)
    ]:
        return (yield from activate(session, (yield from settle(session, folders))))
    if not ranked(reference.name, page.parts, SAME):
        yield from uncover(session, parse_reference(name).name)
    page = session.page
    among = [part for part in page.parts if part.is_control or part.level]
    if opens and ranked(reference.name, page.controls, GOOD):
        among = page.controls
    if reference.unit == "line" or (
        reference.name and not ranked(parse_reference(name).name, among) and ranked(reference.name, page.parts, GOOD)
    ):
        among = page.parts
    part = yield from find(
        session, name, _stops(page, "line") if reference.unit == "line" and not reference.name else among
    )
    if part.is_anchor and (targets := leaders(part.name, [one for one in page.parts if one.level], SAME)):
        return (yield from land(session, targets[0], "heading"))
    is_whole_name = likeness(reference.whole, part.name) >= SAME
    if (
        part.kind in ("link", "tab", "button")
        and (reference.unit in (None, "tab") or is_whole_name)
        and not reference.order
    ):
        return (yield from activate(session, part))
    unit = (
        "field"
        if part.is_field
        else reference.unit
        if reference.unit in ("link", "button")
        else "heading"
        if part.level
        else "line"
    )
    return (yield from land(session, part, unit))


def list_all(session: Session, noun: str) -> None:
    page, unit = session.page, unit_of(noun) or "link"
    if unit == "option" and session.cursor and session.cursor.options:
        return session.say(*filter(None, session.cursor.options))
    stops = _stops(page, unit)
    stops = [part for part in stops if part.region not in MARGINS] + [part for part in stops if part.region in MARGINS]
    session.say(counted(len(stops), _NOUNS.get(unit, unit)))
    for place, part in enumerate(stops[:_MOST_LISTED]):
        session.say(
            say_result(page, place, session.earlier_results)
            if unit == "result"
            else f"{place + 1}: {described(part) if part.is_field else shortened(_whole_name(page, part), 100)}"
        )
    session.visit.listed = [] if unit == "result" else [part.id for part in stops]
    if len(stops) > _MOST_LISTED:
        session.move_to(stops[_MOST_LISTED - 1], unit)
        session.say("Say next for the one after")
    return None


def back(session: Session, *, is_quiet: bool = False) -> Flow[None]:
    """To the result that led here, if one did."""
    origin, page = session.opened_from, session.page
    buttons = [part for part in page.controls if part.kind == "button" and not part.is_disabled]
    own = leaders("back", buttons, GOOD) or (
        leaders("close", buttons, GOOD) if page.is_modal or not has_listing(page) else []
    )
    if own and session.visit.has_changed_in_place:
        before = yield from hands.click(session, own[0])
    else:
        before = yield from hands.travel(session, lambda: session.tab.travel(-1))
        # A form that comes back to its own page, as adding to a cart does, leaves that page in the history twice.
        if origin and session.page.address == page.address != origin[0]:
            yield from hands.travel(session, lambda: session.tab.open(origin[0]))
    session.opened_from, session.earlier_results = None, 0
    if origin and origin[0] == session.page.address and origin[1] < len(session.page.results):
        result, session.earlier_results = session.page.results[origin[1]], origin[2]
        session.move_to(result.head, "result")
        if not is_quiet:
            session.say("Back at the results")
            go_to_result(session, result)
    else:
        hands.report(session, before)


def open_address(session: Session, address: str) -> Flow[None]:
    address = address.replace(" dot ", ".")
    session.failed_address = address = address if "://" in address else f"https://{address}"
    yield from hands.travel(session, lambda: session.tab.open(address))
    session.failed_address, session.opened_from, session.earlier_results = None, None, 0
    hands.report(session, Page())


def reload(session: Session) -> Flow[None]:
    if session.failed_address:
        return (yield from open_address(session, session.failed_address))
    is_filled = any(field.value for form in session.page.forms if not form.is_search for field in form.typed)
    if not is_filled or (yield from hands.agrees("Please confirm: reloading may lose what you entered")):
        return hands.report(session, (yield from hands.travel(session, session.tab.reload)))
    return session.say("All right, I left it")


def where(session: Session) -> None:
    session.say(
        overview(session.page, session.earlier_results),
        f"The site is {urlsplit(session.page.address).hostname or 'a file'}",
    )
    if session.cursor:
        session.say(f"The cursor is on {shortened(described(session.cursor), 100)}")
