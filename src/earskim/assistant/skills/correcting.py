"""Finds the field that a correction is for."""

import re
from difflib import SequenceMatcher

from earskim.assistant.english.meanings import PERSONAL
from earskim.assistant.english.spelling import plain_value
from earskim.assistant.matching import share_found
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import Part
from earskim.assistant.session import Session

_MISHEARD = 0.7


def misheard_field(session: Session, value: str) -> Part | None:
    """The one that holds nearly this, as "Tomas" is nearly "Thomas"."""
    meant = plain_value(value).lower()

    def likeness(field: Part) -> float:
        return SequenceMatcher(None, meant, field.value.lower()).ratio()

    filled = [field for field in session.page.fields if field.kind == "textbox" and field.value and not field.is_secret]
    best = max(filled, key=lambda field: (likeness(field), field.id == session.visit.last_field), default=None)
    return best if best and meant.isalpha() and _MISHEARD <= likeness(best) < 1 else None


def corrected_field(session: Session, value: str) -> Part | None:
    """The last that was filled in, unless the value is plainly for another."""
    page, last = session.page, session.page.by_id.get(session.visit.last_field)
    form = page.form_of(last) if last and last.kind == "textbox" and not last.meanings & PERSONAL else None
    lists = [
        field
        for field in (form.fields if form else ())
        if field.value and not value[:1].isdigit() and any(share_found(value, one) == 1 for one in field.options)
    ]
    return misheard_field(session, value) or (lists[0] if len(lists) == 1 else last)


def as_words(words: str) -> re.Pattern[str]:
    """Not within a longer word or an address, unless they start with its dot."""
    start = "" if words.startswith(".") else r"(?<![\w@.])"
    return re.compile(rf"(?i){start}{re.escape(words)}(?![\w@])")


def holders_of(page: Page, words: str) -> list[Part]:
    typed = (field for field in page.fields if field.type in ("text", "search", "email", "multiline"))
    return [field for field in typed if not field.is_secret and as_words(words).search(field.value)]
