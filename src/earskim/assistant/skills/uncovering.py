"""Reaches what is in the page but not on show: behind a tab, in a closed section or down a menu."""

from itertools import pairwise

from earskim.assistant import hands, safety
from earskim.assistant.matching import CLOSE, GOOD, SAME, likeness, ranked
from earskim.assistant.page.changes import new_parts
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import Part
from earskim.assistant.page.results import Result
from earskim.assistant.session import Session
from earskim.assistant.skills.targets import find
from earskim.assistant.turns import Flow

_MOST_LIDS = 12
_DEEPEST_MENU = 3
_MENU_SECONDS = 0.6


def _is_lid(page: Page, part: Part) -> bool:
    is_closed = (
        (part.kind == "tab" and not part.is_on) or part.is_open is False or (part.is_icon and "expand" in part.hint)
    )
    # A link to another page opens its menu under the pointer, if at all.
    leaves = part.kind == "link" and part.leads_away and not part.is_anchor
    return is_closed and not (part.is_field or part.is_disabled or leaves or safety.click_needs_yes(page, part))


def closed_sections(page: Page) -> list[Part]:
    """Those of an accordion, and no menu."""
    closed = (part for part in page.controls if part.is_open is False and part.region in ("", "main"))
    return [
        part
        for part in closed
        if _is_lid(page, part) and "menu" not in part.meanings and (part.region or " " in part.name)
    ]


def uncover(session: Session, name: str) -> Flow[None]:
    """Tries the pointer, then opens them in turn, if hidden words fit the name better than any control on show."""
    page, tried = session.page, set[int]()

    def best_shown() -> float:
        return next((value for value, _ in ranked(name, session.page.controls)), 0)

    if not name or best_shown() >= SAME:
        return
    best, hidden = max(
        ((likeness(name, words), number) for words, number in session.tab.hidden_texts().items()), default=(0, 0)
    )

    def is_hidden() -> bool:
        return best >= GOOD and best_shown() < min(best, SAME) - CLOSE

    for _ in range(_DEEPEST_MENU):
        if is_hidden():
            before = yield from hands.reveal(session, hidden)
            if is_hidden() and not new_parts(before, session.page):
                break
    while is_hidden() and len(tried) < _MOST_LIDS:
        closed = [part for part in session.page.controls if _is_lid(session.page, part) and part.id not in tried]
        if not closed or session.page.identity != page.identity:
            return
        tried.add(closed[0].id)
        yield from hands.click(session, closed[0])


def scroll_for_more(session: Session) -> Flow[list[Result]]:
    """The results that a list adds when its end comes into view."""
    if not (old := session.page.results):
        return []
    known = {result.text for result in old}
    yield from hands.focus(session, old[-1].parts[-1], "raise")
    if all(result.text in known for result in session.page.results):
        yield from hands.wait(session, old[-1].head, _MENU_SECONDS)
    return [result for result in session.page.results if result.text not in known]


def follow_menus(session: Session, path: list[str]) -> Flow[Part]:
    """To the last item of "File, then Export"."""
    for name, inner in pairwise(path):
        menu = yield from find(session, name, session.page.controls)
        yield from hands.focus(session, menu, "hover")
        if not ranked(inner, session.page.controls, SAME):
            yield from hands.wait(session, menu, _MENU_SECONDS)
        if not ranked(inner, session.page.controls, SAME):
            yield from hands.click(session, session.fresh(menu))
    return (yield from find(session, path[-1], session.page.controls))
