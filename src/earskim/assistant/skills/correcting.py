"""Finds the field that a correction is for."""

from difflib import SequenceMatcher

from earskim.assistant.english.spelling import plain_value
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
    return misheard_field(session, value) or session.page.by_id.get(session.visit.last_field)
