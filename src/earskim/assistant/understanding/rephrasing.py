"""Requests that only the page, or what was just done on it, can make plain."""

import re

from earskim.assistant.english.meanings import meanings_of
from earskim.assistant.english.orders import SIZE
from earskim.assistant.english.requests import Step, Verb, parse_step, polite_core, without_closing
from earskim.assistant.english.values import EMAIL, with_digits
from earskim.assistant.matching import leaders
from earskim.assistant.page.changes import has_listing
from earskim.assistant.session import Session
from earskim.assistant.skills import shelves
from earskim.assistant.skills.arranging import can_narrow
from earskim.assistant.skills.correcting import holders_of

_OBJECTION = r"(?:(?:oh|no|wait|sorry|oops|actually|hold on|hang on)[,.!]? )*"
_WRONG = re.compile(
    rf"{_OBJECTION}(?:the|my) (?P<field>\w+(?: \w+){{0,2}}?)(?:'s| is| are) (?:wrong|incorrect|not right)"
    r"(?:[,.;]? (?:(?:it|that)(?:'s| is| should be) )(?P<value>.+))?",
    re.I,
)
_SWAP = re.compile(
    rf"{_OBJECTION}(?:(?:it|that)(?:'s| is| should be)|make (?:it|that)|i (?:said|meant)) "
    r"(?P<new>.+?),? (?:(?:and )?not|instead of|rather than) (?P<old>.+)",
    re.I,
)
_UNDO = re.compile(rf"{_OBJECTION}(?:undo(?: that| it)?|(?:put|change) (?:it|that) back(?: as it was)?)", re.I)
_COUNT = r"(?:two|three|four|five|six|[2-9])"
_THESE = re.compile(
    rf"(?:(?:i'll (?:have|take|get)|i want|i need|i'd like|(?:can|could|may) i (?:get|have)) |(?={_COUNT} of ))"
    rf"(?:(?P<count>{_COUNT})(?: copies| packs| pairs| of (?:these|those|them))?|these|those|them|it(?= in ))"
    r"(?P<options>,? (?:in|size) .+)?(?: for (?:my|our|the) \w+)?",
    re.I,
)
_OTHER_SIZE = re.compile(
    rf"{_OBJECTION}(?:(?:change|swap|exchange) (?:it|them|those|the (?P<thing>.+?)) (?:to|for)|i meant) "
    r"(?=an? |size )(?:an? )?(?:size )?(?P<size>.+)",
    re.I,
)


def _with_dots(text: str) -> str:
    return re.sub(r"(?i) ?\bdot ", ".", text)


def _swap(session: Session, text: str) -> str | None:
    """Of "it's forty, not fourteen", when a field has the fourteen among other words."""
    if not (match := _SWAP.fullmatch(text)) or '"' in text:
        return None
    for written in (str, with_digits, _with_dots):
        new, old = written(match["new"]), written(match["old"])
        if any(field.value.lower() != old.lower() for field in holders_of(session.page, old)):
            return f'replace "{old}" with "{new}"'
    return None


def _correction(session: Session, text: str) -> str | None:
    """Of "the email's wrong", which may go on with what is right."""
    if not (match := _WRONG.fullmatch(text)):
        return None
    name, value = match["field"], match["value"]
    if value and _SWAP.fullmatch(f"it's {value}"):
        return _swap(session, f"it's {value}") or f"change the {name}"
    return f"change the {name} to {value}" if value else f"change the {name}"


def _filter(session: Session, text: str) -> str | None:
    """Of "just part time", which must also be applied."""
    page, condition = session.page, re.fullmatch(r"(?i)(?:just|only) (.+)", text)
    return f"filter {condition[1]}" if condition and has_listing(page) and can_narrow(page, condition[1]) else None


def _purchase(session: Session, text: str) -> str | None:
    """Of "two of these in grey", on a product's page."""
    match = _THESE.fullmatch(text)
    if not (match and (match["count"] or match["options"]) and shelves.own_button(session.page)):
        return None
    count = f"{match['count']} of " if match["count"] else ""
    return f"add {count}it{match['options'] or ''} to the cart"


def _exchange(session: Session, text: str) -> list[str]:
    """Of "swap them for a ten", when the last thing added had a size."""
    match = _OTHER_SIZE.fullmatch(text)
    added = next((name for name in reversed(session.in_cart) if ", " in name), None)
    if not (match and added and SIZE.fullmatch(size := with_digits(match["size"]))):
        return []
    title, *options = added.split(", ")
    kept = [option for option in options if not SIZE.fullmatch(option)]
    if len(kept) == len(options) or (match["thing"] and match["thing"].lower() not in title.lower()):
        return []
    return [f"remove the {title} from the cart", f"add the {title} in size {' '.join([size, *kept])} to the cart"]


def _subscription(session: Session, text: str) -> str | None:
    """Of "sign me up for the newsletter", which is no account and no application."""
    if not (re.match(r"(?i)sign (?:me )?up", text) and "subscribe" in meanings_of(text)):
        return None
    has_box = any(field.kind == "checkbox" and "subscribe" in field.meanings for field in session.page.fields)
    address = EMAIL.search(text)
    return None if has_box else f"subscribe with {address[0]}" if address else "subscribe to the newsletter"


def plain_steps(session: Session, said: str) -> list[Step]:
    text = polite_core(said.replace("’", "'"))
    if _UNDO.fullmatch(text) and session.visit.replaced and not leaders("undo", session.page.controls):
        return [Step(Verb.UNDO, "undo")]
    found = (rephrase(session, text) for rephrase in (_swap, _correction, _purchase, _subscription))
    plain = next(filter(None, found), None) or _filter(session, without_closing(said))
    return [*map(parse_step, [plain] if plain else _exchange(session, text))]
