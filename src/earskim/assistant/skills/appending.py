"""Adds words to the end of a message that is being written."""

import re

from earskim.assistant import hands
from earskim.assistant.english.values import unquoted
from earskim.assistant.matching import GOOD, leaders
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import Part
from earskim.assistant.page.wording import entry
from earskim.assistant.session import Session
from earskim.assistant.turns import Flow

_PLACE = r"(?:to|at|on) (?:the end(?: of)? ?)?(?:(?:the|my) (?P<field>[a-z]+(?: [a-z]+)??)|it)?"
_ADDITIONS = [
    re.compile(rf"add {pattern}", re.I | re.S)
    for pattern in (
        rf"{_PLACE}(?: ?[:,]| ?that| ?saying) (?P<words>.+)",
        rf"(?:that )?(?P<words>.+) {_PLACE}",
        r"that (?P<field>)(?P<words>(?:\S+ ){2,}\S+)",
    )
]


def addition(page: Page, said: str) -> tuple[Part, str] | None:
    """The field that holds a text already, and the words for it."""
    texts = [field for field in page.fields if field.type == "multiline" and field.value]
    if page.with_meaning("add to cart"):
        # There, "add that one too" is about the product, even if a gift note is filled in.
        return None
    for match in filter(None, (pattern.fullmatch(said) for pattern in _ADDITIONS)):
        if len(named := leaders(match["field"], texts, GOOD) if match["field"] else texts) == 1:
            return named[0], unquoted(match["words"]) or match["words"]
    return None


def append(session: Session, field: Part, words: str) -> Flow[None]:
    old = field.value.rstrip()
    yield from hands.fill(session, field, f"{old}{'.' * old[-1:].isalnum()} {words[0].upper()}{words[1:]}")
    session.say(entry(session.fresh(field)))
