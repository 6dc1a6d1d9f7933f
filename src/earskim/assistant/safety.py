"""Which actions need a yes, and when a yes has expired. `hands` applies it to every action."""

from urllib.parse import urlsplit

from earskim.assistant.english import risks
from earskim.assistant.english.meanings import TOTAL, hint_words
from earskim.assistant.english.measures import MONEY
from earskim.assistant.page.changes import has_listing, without_clocks
from earskim.assistant.page.forms import SENDING, Form
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import Part
from earskim.assistant.page.wording import Line

_LONGEST_NAME = 8
"""In words. Anything longer is a title or a row, in which "order" or "book" means nothing."""


def personal_fields(page: Page) -> list[Part]:
    return [field for field in page.fields if field.value and Form([field], None).is_personal]


def _is_search(page: Page, part: Part) -> bool:
    form = page.form_of(part)
    return bool(form and form.is_search and (part is form.button or part.is_field))


def _updates_cart(page: Page, part: Part) -> bool:
    if part.meanings & {"one more", "one fewer"} and page.with_meaning("one more") and page.with_meaning("one fewer"):
        return True
    form = page.form_of(part)
    filled = [field for field in form.fields if field.is_filled] if form else []
    is_count = bool(filled) and all("quantity" in field.meanings for field in filled)
    return is_count and bool(risks.UPDATES_CART.match(part.name))


def _adds_to_cart(page: Page, part: Part) -> bool:
    """Away from a shop, a bare "Add" adds a friend or a payee."""
    if "add to cart" not in part.meanings:
        return False
    return " " in part.name or bool(page.with_meaning("cart")) or any(MONEY.search(one.name) for one in page.parts)


def _sorts(part: Part) -> bool:
    commits = risks.DELETES.search(part.name) or (risks.COMMITS.search(part.name) and risks.ON_MANY.search(part.name))
    return part.is_header and not (part.submits or commits)


def strikes_row(page: Page, part: Part) -> bool:
    """A cross or "Cancel" closes a panel, but in a row of a list it deletes the row."""
    if (name := part.name.lower()) not in ("×", "x", "cancel"):
        return False
    boxes = (box for box in page.boxes if box.tag in ("li", "tr") and box.start <= part.place < box.end)
    rows = [page.parts[box.start : box.end] for box in boxes if box.end - box.start > 1]
    is_form = any(one.kind == "textbox" or one.meanings & SENDING for row in rows for one in row)
    return bool(rows) and (name != "cancel" or not is_form)


def _is_routine(page: Page, part: Part) -> bool:
    """Signing out, or answering a notice about cookies."""
    return part in page.cookie_choices or (part.meanings == {"log out"} and not may_cost(part))


def _is_asked_to_commit(page: Page, part: Part) -> bool:
    asked = page.parts if page.is_modal else page.around(part)
    return any(one.kind == "text" and risks.COMMITS.search(one.name) for one in asked)


def click_needs_yes(page: Page, part: Part) -> bool:
    name = "" if risks.NOT_A_COMMITMENT.search(part.name) else f"{part.name} {part.caption}".strip()
    is_short = name.count(" ") < _LONGEST_NAME
    if part.is_field or part.kind in ("tab", "media", "frame") or _is_search(page, part):
        return False
    if part.kind != "button" and risks.ADDRESS_COMMITS.search(urlsplit(part.address)._replace(netloc="").geturl()):
        return True
    if strikes_row(page, part):
        return True
    if _is_routine(page, part) or _sorts(part):
        return False
    is_way_to_checkout = part.kind == "link" and part.leads_away and part.meanings & {"checkout"}
    if _updates_cart(page, part) or (is_way_to_checkout and not risks.COMMITS.search(name)):
        return False
    is_title = bool(part.level) and part.kind != "button"
    if not is_title and (
        risks.COMMITS.search(name) if part.kind == "button" and is_short else risks.LINK_COMMITS.match(name)
    ):
        return True
    if (
        part.kind == "button"
        and not part.is_mended
        and risks.DELETES.search(hint_words(part.hint))
        and not risks.HARMLESS.match(name)
    ):
        return True
    form = page.form_of(part)
    is_likely_sender = bool(form and part is form.button and (part.form or form.is_personal or part.meanings & SENDING))
    sends_form = part.submits or is_likely_sender
    # A dish has a box for notes, which is mostly left empty.
    if _adds_to_cart(page, part) and not (form and {*form.fields} & {*personal_fields(page)}):
        return False
    if (part.submits and part.posts) or (form and sends_form and any(field.is_filled for field in form.fields)):
        return True
    if part.meanings & (SENDING - {"search"}) and part.kind == "button" and personal_fields(page):
        return True
    return bool(risks.AGREES.match(name)) and _is_asked_to_commit(page, part)


def default_button(page: Page, field: Part) -> Part | None:
    """Enter presses the form's first submit button, whichever that is."""
    return next((part for part in page.controls if part.submits and part.form == field.form), None)


def enter_needs_yes(page: Page, field: Part) -> bool:
    """Enter in a field sends its form, or in a chat the message."""
    button = default_button(page, field)
    return not _is_search(page, field) or bool(button and click_needs_yes(page, button))


def may_cost(part: Part) -> bool:
    """Such as "Play for $3.99", or a tab called "Delete everything"."""
    is_short = part.name.count(" ") < _LONGEST_NAME and not part.level
    return is_short and bool(MONEY.search(part.name) or risks.COMMITS.search(part.name))


def may_post(page: Page, part: Part) -> bool:
    """Whether it may post without a yes, as a search, a cart or a list of results does."""
    if _is_search(page, part) or _updates_cart(page, part) or _adds_to_cart(page, part) or _is_routine(page, part):
        return True
    if may_cost(part) or part.is_field:
        return False
    if "next page" in part.meanings:
        # "Next" is also the last step of many an order.
        return has_listing(page) and not personal_fields(page) and not any(map(is_total, page.lines))
    return part.kind == "tab" or (bool(risks.ONLY_SHOWS.match(part.name)) and not _is_asked_to_commit(page, part))


def is_total(line: Line) -> bool:
    return bool(TOTAL.search(line.text) and MONEY.search(line.text))


def state_of(page: Page, control: Part | None, *, is_restless: bool) -> object:
    """A yes holds while this stays the same.

    A page that keeps changing by itself could never be agreed to. There, the fields, the prices and the words around
    the control count.
    """
    part = page.by_id.get(control.id) if control else None
    near = {one.id for one in page.around(part)} if part else set()
    parts = [one for one in page.parts if not is_restless or one.is_field or one.id in near or MONEY.search(one.name)]
    parts = [one for one in parts if not one.is_tip]
    facts = [(one.kind, without_clocks(one.name), one.value, one.is_on, one.address, one.is_disabled) for one in parts]
    return page.identity, page.address, page.revision, part is None, facts
