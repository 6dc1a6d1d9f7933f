"""Requests that only the page, or what was just done on it, can make plain."""

import re

from earskim.assistant.english.meanings import meanings_of
from earskim.assistant.english.orders import SIZE
from earskim.assistant.english.requests import polite_core
from earskim.assistant.english.values import EMAIL, with_digits
from earskim.assistant.matching import GOOD, leaders
from earskim.assistant.session import Session
from earskim.assistant.skills import shelves
from earskim.assistant.skills.roles import ROLES, fields_for

_OBJECTION = r"(?:(?:oh|no|wait|sorry|oops|actually|hold on|hang on)[,.!]? )*"
_WRONG = re.compile(
    rf"{_OBJECTION}(?:the|my) (?P<field>\w+(?: \w+){{0,2}}?)(?:'s| is| are) (?:wrong|incorrect|not right)"
    r"(?:[,.;]? (?:(?:it|that)(?:'s| is| should be) )(?P<value>.+))?",
    re.I,
)
_SWAP = re.compile(r"(?P<new>.+?),? (?:and )?not (?P<old>.+)", re.I)
_COUNT = r"(?:two|three|four|five|six|[2-9])"
_THESE = re.compile(
    rf"(?:(?:i'll (?:have|take|get)|i want|i need|i'd like|(?:can|could|may) i (?:get|have)) |(?={_COUNT} of ))"
    rf"(?:(?P<count>{_COUNT})(?: copies| packs| pairs| of (?:these|those|them))?|these|those|them)"
    r"(?P<options>,? (?:in|size) .+)?(?: for (?:my|our|the) \w+)?",
    re.I,
)
_OTHER_SIZE = re.compile(
    rf"{_OBJECTION}(?:(?:change|swap|exchange) (?:it|them|those|the (?P<thing>.+?)) (?:to|for)|i meant) "
    r"(?=an? |size )(?:an? )?(?:size )?(?P<size>.+)",
    re.I,
)


def _correction(session: Session, text: str) -> str | None:
    """Of "the email's wrong", which may go on "it's dot org, not dot com"."""
    if not (match := _WRONG.fullmatch(text)):
        return None
    name, value = match["field"], match["value"]
    if value and (swap := _SWAP.fullmatch(value)):
        new, old = (re.sub(r"(?i) ?\bdot ", ".", swap[side]) for side in ("new", "old"))
        fields = session.page.fields
        named = leaders(name, fields, GOOD) or (fields_for(name, fields) if name in ROLES else [])
        held = "".join(field.value for field in named[:1] if not field.is_secret)
        value = f'"{held.replace(old, new)}"' if held.count(old) == 1 else None
    return f"change the {name} to {value}" if value else f"change the {name}"


def _purchase(session: Session, text: str) -> str | None:
    """Of "two of these in grey", on a product's page."""
    match = _THESE.fullmatch(text)
    if not (match and (match["count"] or match["options"]) and shelves.own_button(session.page)):
        return None
    count = f"{match['count']} of " if match["count"] else ""
    return f"add {count}it{match['options'] or ''} to the cart"


def _exchange(session: Session, text: str) -> str | None:
    """Of "swap them for a ten", when the last thing added had a size."""
    match = _OTHER_SIZE.fullmatch(text)
    added = next((name for name in reversed(session.in_cart) if ", " in name), None)
    if not (match and added and SIZE.fullmatch(size := with_digits(match["size"]))):
        return None
    title, *options = added.split(", ")
    kept = [option for option in options if not SIZE.fullmatch(option)]
    if len(kept) == len(options) or (match["thing"] and match["thing"].lower() not in title.lower()):
        return None
    return f"remove the {title} from the cart|add the {title} in size {' '.join([size, *kept])} to the cart"


def _subscription(session: Session, text: str) -> str | None:
    """Of "sign me up for the newsletter", which is no account and no application."""
    if not (re.match(r"(?i)sign (?:me )?up", text) and "subscribe" in meanings_of(text)):
        return None
    has_box = any(field.kind == "checkbox" and "subscribe" in field.meanings for field in session.page.fields)
    address = EMAIL.search(text)
    return None if has_box else f"subscribe with {address[0]}" if address else "subscribe to the newsletter"


def plain_commands(session: Session, said: str) -> list[str]:
    text = polite_core(said.replace("’", "'"))
    found = (rephrase(session, text) for rephrase in (_correction, _purchase, _exchange, _subscription))
    return plain.split("|") if "|" not in text and (plain := next(filter(None, found), None)) else []
