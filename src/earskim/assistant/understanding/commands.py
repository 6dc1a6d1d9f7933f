"""The plain commands that a request comes to on this page. All their values are the user's own words."""

import re
from itertools import pairwise

from earskim.assistant.english import orders
from earskim.assistant.english.meanings import meanings_of, words_of
from earskim.assistant.english.references import parse_reference, unit_of
from earskim.assistant.english.values import with_digits
from earskim.assistant.intents import Mark, Request
from earskim.assistant.matching import GOOD, leaders, share_found
from earskim.assistant.page.changes import has_listing
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import Part
from earskim.assistant.session import Session
from earskim.assistant.skills import arranging, plans, roles, shelves
from earskim.assistant.skills.wishes import can_search, details_in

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
_DETAILS = {
    "from": "from {}",
    "to": "to {}",
    "city": "in {}",
    "country": "in {}",
    "postcode": "near {}",
    "date": "on {}",
    "end": "until {}",
    "time": "at {}",
    "people": "for {}",
    "who": "to {}",
    "subject": "about {}",
    "message": "saying {}",
}
"""How a value joins a wish, in this order."""
_FIELD_NAMES = {
    "first": "first name",
    "last": "last name",
    "end": "return date",
    "user": "username",
    "who": "recipient",
}
_COUNTS = {"couple": "2", "pair": "2", "dozen": "12", "single": "1", "another": "1", "twice": "2", "both": "2"}
_COUNTS |= {"won": "1", "to": "2", "too": "2", "tree": "3", "for": "4"}
_PARTIES = {
    "1": r"(?:just |only |by |on )?(?:me|myself|my own|alone|one person)",
    "2": r"(?:my )?\w+ and (?:I|me|myself)|(?:me|myself) and (?:my |a |the )?\w*[^s]|both of us|a couple",
}
_SHOPPING = frozenset("add remove quantity cart check_out".split())
_MORE = re.compile(r"(?i)\b(?:more|another|extra)\b")
_EXCLUDING = re.compile(r"(?i)\b(?:not|no|without|exclud\w+|except|hide|rid|drop|remove|leave out)\b|n't")


def field_name(role: str) -> str:
    return _FIELD_NAMES.get(role, role)


def fields_for(page: Page, role: str) -> list[Part]:
    words = [field_name(role), *["first name"] * (role == "name")] if field_name(role) in roles.ROLES else []
    return next(filter(None, (roles.fields_for(word, page.fields) for word in words)), [])


def values_of(request: Request) -> list[Mark]:
    return [mark for mark in request.marks if mark.role != "thing"]


def _thing(request: Request) -> str:
    """In "reply on the mail from Ann", the words between two marks join them."""
    marks = [mark for mark in request.marks if mark.role == "thing"]
    is_joined = len(marks) > 1 and all(len(words_of(gap)) < 3 for gap in request.gaps(marks))
    return request.stretch(marks) if is_joined else request.of("thing")


def _value(mark: Mark) -> str:
    party = next((count for count, who in _PARTIES.items() if re.fullmatch(who, mark.text, re.I)), None)
    return party if party and mark.role == "people" else mark.text


def statements(marks: list[Mark]) -> str:
    return ", ".join(f"{field_name(mark.role)} is {_value(mark)}" for mark in marks)


def are_for_several_fields(page: Page, marks: list[Mark]) -> bool:
    return len({mark.role for mark in marks}) == len(marks) > 1 and all(fields_for(page, mark.role) for mark in marks)


def _details(request: Request) -> str:
    wordings = _DETAILS | ({"end": "for {}"} if re.search(r"(?i)\b(?:night|day|week)s?$", request.of("end")) else {})
    said = {role: " ".join(_value(mark) for mark in request.marks if mark.role == role) for role in wordings}
    for role in ("subject", "message", "date", "end"):
        if marks := [mark for mark in request.marks if mark.role == role]:
            said[role] = request.stretch(marks)
    joined = [wording.format(said[role]) for role, wording in wordings.items() if said[role]]
    stated = [mark for mark in values_of(request) if mark.role not in ("value", "count", *_DETAILS)]
    return " ".join([*["with"] * bool(stated), statements(stated), *joined]).strip()


def _number(said: str) -> str | None:
    words = [_COUNTS.get(word, word) for word in words_of(with_digits(said).lower().replace("half a dozen", "6"))]
    return next((word for word in reversed(words) if word.isdecimal()), None)


def _goods(request: Request) -> list[tuple[str | None, str]]:
    """Each thing with its number, which is empty if none was said, and None if what was said is no number."""
    counts, things = request.all_of("count"), [mark for mark in request.marks if mark.role == "thing"]
    if len(things) < 2 or not all(re.search(r"(?i)\b(?:and|plus)\b|,", gap) for gap in request.gaps(things)):
        return [(_number(counts[-1]) if counts else "", _thing(request))]
    before = dict(pairwise(reversed(request.marks)))
    return [
        (_number(count.text) if (count := before.get(thing)) and count.role == "count" else "", thing.text)
        for thing in things
    ]


def _for_goods(session: Session, request: Request) -> list[str]:
    page = session.page
    goods = [(number, "" if meanings_of(name) == {"cart"} else name) for number, name in _goods(request)]
    count, thing = goods[0]
    if any(number is None for number, _ in goods) or (request.intent == "quantity" and not count):
        return []
    here = session.result.head.name if session.result and has_listing(page) else page.name
    is_in_cart = any(share_found(thing, name) > GOOD if thing else name == here for name in session.in_cart)
    is_change = request.intent == "quantity" and (session.in_cart or shelves.in_cart(page))
    if request.intent == "quantity" and not is_change and not thing and has_listing(page) and len(page.results) > 1:
        return []
    is_more = bool(_MORE.search(request.text))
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
    return [f"buy {wanted} {_details(request)}" if request.intent == "buy" else f"add {wanted} to the cart"]


def _filling(page: Page, request: Request) -> list[str]:
    thing, values = _thing(request), values_of(request)
    if not values:
        return [f"change the {thing}"] if thing else []
    if len(request.all_of("thing")) > 1:
        return []
    if are_for_several_fields(page, values):
        return [statements(values)]
    value = request.stretch(values)
    if thing and (parse_reference(thing).name or len(page.fields) > 1):
        return [f"set the {thing} to {value}"]
    if len(values) == 1 and (fields_for(page, values[0].role) or (has_listing(page) and values[0].role in _DETAILS)):
        return [statements(values)]
    return [f"no, I meant {value}" if request.intent == "correct" else f"type {value}"]


def _choosing(page: Page, request: Request) -> list[str]:
    thing, marks = _thing(request), values_of(request)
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


def _is_shop(session: Session) -> bool:
    page = session.page
    return bool(session.in_cart or shelves.sells(page) or page.with_meaning("cart", "checkout"))


def unlikely_intents(session: Session) -> set[str]:
    """Those that this page has no use for."""
    page, is_shop = session.page, _is_shop(session)
    forms = [form for form in page.forms if not (form.is_marginal or page.result_of(form.fields[0]))]
    forms = [form for form in forms if not (form.button and "add to cart" in form.button.meanings)]
    offered = {
        "add remove quantity cart": is_shop,
        "check_out": is_shop or page.with_meaning("place order", "buy", "continue"),
        "buy": is_shop or has_listing(page) or page.with_meaning("place order", "buy"),
        "submit form review": forms or page.with_meaning("submit", "send", "save"),
        "find": can_search(page) or not page.fields,
        "compose reply pass_on star apply": not is_shop,
    }
    return {intent for intents, is_offered in offered.items() if not is_offered for intent in intents.split()}


def commands_for(session: Session, request: Request) -> list[str]:
    """None at all if a command would lack something."""
    page, intent, thing, value = session.page, request.intent, _thing(request), request.of("value")
    if intent in _SHOPPING and not _is_shop(session):
        return ["check out"] * (intent == "check_out")
    match intent:
        case "next" | "previous":
            return [f"{intent} {thing if ' ' not in thing or unit_of(thing) else ''}"]
        case "add" | "buy" | "quantity":
            return _for_goods(session, request)
        case "fill" | "correct" | "answer":
            return _filling(page, request)
        case "select" if value and has_listing(page) and (plans.is_for_sale(page, value) or shelves.is_menu(page)):
            return [f"add {value} to the cart" if shelves.is_menu(page) else f"open {value}"]
        case "select" | "unselect":
            return _choosing(page, request)
        case "sort" | "filter" if value:
            return [f"sort by {value}"] if intent == "sort" else _narrowing(page, request)
        case "find" if [mark.role for mark in request.marks] == ["count"] and shelves.sells(page):
            return _for_goods(session, request)
        case "find" if request.marks:
            sought = f"{thing} {value}".strip()
            kind = "flight" if request.of("from") and not details_in(page, _details(request)) else ""
            # The page's own words for its fields, such as "director", are in the stretch.
            wordings = f"{sought or kind} {_details(request)}", request.stretch(request.marks)
            return [f"find {max(wordings, key=lambda wording: details_in(page, wording))}"]
    if intent in _WITH_THING:
        command = _WITH_THING[intent][not thing].format(thing)
        return [f"{command} {_details(request)}"] if command else []
    return [_FIXED[intent]] if intent in _FIXED else []
