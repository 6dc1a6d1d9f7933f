"""The plain commands that a request comes to on this page. All their values are the user's own words."""

import re

from earskim.assistant.english.meanings import meanings_of, terms_of, words_of
from earskim.assistant.english.references import parse_reference, unit_of
from earskim.assistant.english.values import with_digits
from earskim.assistant.intents import Request
from earskim.assistant.matching import GOOD, leaders
from earskim.assistant.page.changes import has_listing
from earskim.assistant.page.model import Page
from earskim.assistant.session import Session
from earskim.assistant.skills import arranging, plans, refining, shelves
from earskim.assistant.skills.wishes import can_search, details_in
from earskim.assistant.understanding.marks import (
    DETAILS,
    are_for_several_fields,
    details_of,
    fields_for,
    statements,
    thing_of,
    values_of,
)
from earskim.assistant.understanding.shopping import as_purchase, for_goods, is_shop

_FIXED = {
    **{word: word for word in "stop cancel repeat help reload continue top bottom faster slower submit".split()},
    # The browser is never closed on a guess, since a form may be half filled.
    "quit": "how do I quit",
    "where": "where am I",
    "back": "go back",
    "forward": "go forward",
    "home": "go home",
    "next_page": "next page",
    "previous_page": "previous page",
    "in_full": "in full",
    "review": "read it back",
    "form": "fill in the form",
    "dismiss": "close it",
    "cart": "read my cart",
    "check_out": "check out",
    "log_out": "log out",
    "skip": "next",
}
_WITH_THING = {
    "go_to": ("go to {}", ""),
    "list": ("list the {}", "list the results"),
    "read": ("read {}", "read this"),
    "skim": ("skim {}", "skim this"),
    "summarize": ("summarize {}", "summarize"),
    "spell": ("spell the {}", "spell that"),
    "click": ("open the {}", "open it"),
    "key": ("press {}", ""),
    "clear": ("clear the {}", "clear it"),
    "play": ("play {}", "play"),
    "remove": ("remove the {} from the cart", "remove it from the cart"),
    "apply": ("apply for the {}", "apply"),
    "delete": ("delete the {}", "delete it"),
    "star": ("star the {}", "star it"),
    "reply": ("reply to the {}", "reply"),
    "pass_on": ("forward the {}", "forward it"),
    "task": ("I want to {}", ""),
    "compose": ("compose", "compose"),
    "register": ("register", "register"),
    "log_in": ("log in", "log in"),
}
_SHOPPING = frozenset("add remove quantity cart check_out".split())
_BOUND = re.compile(r"(?i)(?:under|over|below|above|(?:less|more|cheaper) than|up to) (?:\W?\d|\w+ty\b|ten|a hundred)")
_POINTING_ONE = re.compile(r"(?i)\b(?:this|that|last|other) one\b")
_EXCLUDING = re.compile(r"(?i)\b(?:not|no|without|exclud\w+|except|hide|rid|drop|remove|leave out)\b|n't")


def _filling(page: Page, request: Request) -> list[str]:
    thing, values = thing_of(request), values_of(request)
    if not values:
        return [f"change the {thing}"] if thing else []
    if len(request.all_of("thing")) > 1 or request.of("count"):
        return []
    if request.of("password"):
        return [statements(values)] if fields_for(page, "password") else []
    if are_for_several_fields(page, values):
        return [statements(values)]
    value = request.stretch(values)
    is_known = len(values) == 1 and fields_for(page, values[0].role) and not leaders(thing, page.fields, GOOD)
    is_known = is_known and not meanings_of(thing) - {meaning for field in page.fields for meaning in field.meanings}
    if thing and not is_known and (parse_reference(thing).name or len(page.fields) > 1):
        return [f"set the {thing} to {value}"]
    is_for_last = request.intent == "correct" and not has_listing(page)
    if (
        len(values) == 1
        and not is_for_last
        and (fields_for(page, values[0].role) or (has_listing(page) and values[0].role in DETAILS))
    ):
        return [statements(values)]
    return [f"no, I meant {value}" if request.intent == "correct" else f"type {value}"]


def _choosing(page: Page, request: Request) -> list[str]:
    thing, marks = thing_of(request), values_of(request)
    # An odd name that the network missed in a list is still between the others.
    is_list_of_names = len(marks) > 1 and all(len(words_of(gap)) < 3 for gap in request.gaps(marks))
    options = [request.stretch(marks)] if is_list_of_names else [mark.text for mark in marks]
    is_list = thing and leaders(
        parse_reference(thing).name, [one for one in page.fields if one.kind != "checkbox"], GOOD
    )
    place = f" in {thing}" if is_list and options else ""
    return [f"{request.intent} {option}{place}" for option in options or [thing or "it"]]


def _narrowing(page: Page, request: Request) -> list[str]:
    condition = request.of("value")
    if _EXCLUDING.search(request.unmarked):
        return []
    if arranging.can_narrow(page, condition):
        return [f"filter {condition}"]
    if re.search(r"\d", with_digits(condition)):
        return [f"anything {condition}?"]
    asked = next((field.value for field in page.fields if "keywords" in field.meanings), "")
    return [f"find {asked} {condition}" if asked or can_search(page) else f"filter {condition}"]


def unlikely_intents(session: Session) -> set[str]:
    """Those that this page has no use for."""
    page, sells = session.page, is_shop(session)
    forms = [form for form in page.forms if not (form.is_marginal or page.result_of(form.fields[0]))]
    forms = [form for form in forms if not (form.button and "add to cart" in form.button.meanings)]
    offered = {
        "add remove quantity cart": sells,
        "check_out": sells or page.with_meaning("place order", "buy", "continue"),
        "buy": sells or has_listing(page) or page.with_meaning("place order", "buy"),
        "submit form review": forms or page.with_meaning("submit", "send", "save"),
        "find": can_search(page) or not page.fields,
        "compose reply pass_on star apply": not sells,
    }
    return {intent for intents, is_offered in offered.items() if not is_offered for intent in intents.split()}


def commands_for(session: Session, request: Request) -> list[str]:
    """None at all if a command would lack something."""
    page, intent, thing, value = session.page, request.intent, thing_of(request), request.of("value")
    if intent in _SHOPPING and not is_shop(session):
        return ["check out"] * (intent == "check_out")
    match intent:
        case "next" | "previous":
            return [f"{intent} {thing if ' ' not in thing or unit_of(thing) else ''}"]
        case "add" | "buy" | "quantity":
            return for_goods(session, request)
        case "remove" if re.search(
            r"(?i)\d|\b(?:fewer|less)\b", with_digits(_POINTING_ONE.sub("", request.unmarked + request.of("count")))
        ):
            return []
        case "list" if thing and not unit_of(thing) and not has_listing(page):
            return [f"what are the {thing}?"]
        case "fill" | "correct" if refining.is_for_form_behind(session, stated := statements(values_of(request))):
            return [stated]
        case "fill" | "correct" | "answer":
            return _filling(page, request)
        case "select" if value and has_listing(page) and (plans.is_for_sale(page, value) or shelves.is_menu(page)):
            return [f"add {value} to the cart" if shelves.is_menu(page) else f"open {value}"]
        case "select" | "unselect":
            return _choosing(page, request)
        case "sort" | "filter" if value:
            return [f"sort by {value}"] if intent == "sort" else _narrowing(page, request)
        case "find" if purchase := as_purchase(session, request):
            return for_goods(session, purchase)
        case "find" if has_listing(page) and request.marks and all(_BOUND.match(mark.text) for mark in request.marks):
            return _narrowing(page, request)
        case "find" if request.marks:
            sought = " ".join({terms_of(word): word for word in f"{thing} {value}".split()}.values())
            kind = "flight" if request.of("from") and not details_in(page, details_of(request)) else ""
            # The page's own words for its fields, such as "director", are in the stretch.
            wordings = f"{sought or kind} {details_of(request)}".strip(), request.stretch(request.marks)
            return [f"find {max(wordings, key=lambda wording: details_in(page, wording))}"]
    if intent in _WITH_THING:
        command = _WITH_THING[intent][not thing].format(thing)
        return [f"{command} {details_of(request)}"] if command else []
    return [_FIXED[intent]] if intent in _FIXED else []
