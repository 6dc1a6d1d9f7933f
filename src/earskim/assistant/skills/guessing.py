"""The last resort when no control has the name that was said: the one nearest in meaning."""

from collections.abc import Sequence

from earskim.assistant import hands, safety
from earskim.assistant.english.meanings import meanings_of, terms_of
from earskim.assistant.english.references import Reference
from earskim.assistant.intents import nearness
from earskim.assistant.matching import leaders
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import MARGINS, Part
from earskim.assistant.page.wording import described, in_a_row, label, shortened
from earskim.assistant.session import Session
from earskim.assistant.skills.rows import missing_words
from earskim.assistant.trouble import Trouble
from earskim.assistant.turns import Flow

_MOST_NAMES, _MOST_ROWS = 200, 30
_RELATED = 0.38
_CLEAR, _CLEAR_LEAD = 0.48, 0.17


def lacks_words(page: Page, name: str, parts: Sequence[Part]) -> bool:
    """Whether the user named more than these controls and the words around them have: "Plan" is not "plan 3"."""
    return not parts[0].is_field and all(
        missing_words(name, " ".join([page.name, *(one.name for one in page.around(part)), part.name]))
        and not meanings_of(name) & part.meanings
        for part in parts
    )


def _nearest(page: Page, name: str, parts: Sequence[Part]) -> tuple[Part | None, bool]:
    """And whether it may be acted on without asking.

    Opposites are near too: "women" and "Men", "enable alerts" and "Disable alerts". So only a link is followed
    unasked, and only for a phrase that describes it in other words.
    """
    named = {part.name: part for part in parts[::-1] if part.is_control and 0 < len(terms_of(part.name)) < 8}
    names = [*named][::-1][:_MOST_NAMES]
    if not names or not terms_of(name):
        return None, False
    (best, nearest), (second, _), *_ = sorted([*zip(nearness(name, names), names, strict=True), (0, "")], reverse=True)
    if best < _RELATED:
        return None, False
    part, said = named[nearest], terms_of(name)
    is_described = len(said) > max(1, len(terms_of(nearest))) and not {*said} & {*terms_of(nearest)}
    is_harmless = part.leads_away and not safety.click_needs_yes(page, part) and "log out" not in part.meanings
    return part, is_described and is_harmless and best >= _CLEAR and best - second >= _CLEAR_LEAD


def _nearest_row(page: Page, name: str, parts: Sequence[Part]) -> Part | None:
    """Such as the mail from Maple Dental, for "the one from the dentist"."""
    rows = [row for row in page.results[:_MOST_ROWS] if row.opener and row.opener.leads_away and row.opener in parts]
    words = " ".join(missing_words(name, ""))
    cosines = nearness(words, [" ".join(part.name for part in row.parts[:4]) for row in rows]) if words else []
    return rows[cosines.index(max(cosines))].opener if max(cosines, default=0) >= _RELATED else None


def link_about(page: Page, words: str, *, is_clear: bool = False) -> Part | None:
    """The link to another page of the site that is likeliest to deal with them."""
    links = [part for part in page.controls if part.leads_away and not page.result_of(part)]
    links = [
        part
        for part in links
        if part.address != page.address and not part.is_anchor and not part.meanings & {"home", "log out"}
    ]
    wants_contact = meanings_of(words) & {"phone", "email", "contact"}
    if named := [part for part in links if wants_contact and "contact" in part.meanings] or leaders(words, links):
        return named[0]
    link, is_plain = _nearest(page, words, links)
    return link if is_plain or not is_clear else None


def guess(session: Session, reference: Reference, parts: Sequence[Part], likely: Part | None) -> Flow[Part]:
    part, is_clear = (likely, False) if likely else _nearest(session.page, reference.name, parts)
    part = part or _nearest_row(session.page, reference.name, parts)
    if part and (
        is_clear or (yield from hands.agrees(f"I cannot find {reference.name}. Do you mean {described(part)}?"))
    ):
        return session.fresh(part)
    near = in_a_row([label(one) for one in parts if one.region not in MARGINS and one.is_control], most=5)
    way_on = f"There is {near}." if near else "Say help for what you can do."
    raise Trouble(f"I cannot find {shortened(reference.whole, 60)} on this page. {way_on}")
