"""Turns the pages of a list, and counts its results across them."""

import re
from itertools import pairwise

from earskim.assistant import hands
from earskim.assistant.page.changes import has_new_results, next_page
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import Part
from earskim.assistant.page.results import Result
from earskim.assistant.session import Session
from earskim.assistant.trouble import Trouble
from earskim.assistant.turns import Flow
from earskim.plurals import counted

_MOST_PAGES = 20


def page_turner(page: Page, step: int) -> Part | None:
    """By its name, or else the number beside the one that is not a link."""
    if turner := next_page(page) if step > 0 else next(iter(page.with_meaning("previous page")), None):
        return turner
    numbers = [
        (int(match[1]), part)
        for part in page.parts
        if (match := re.fullmatch(r"(?i)(?:(?:go to )?page )?(\d{1,4})", part.name)) and not page.result_of(part)
    ]
    for (number, here), (other, way) in pairwise(numbers[::step]):
        is_here = here.kind == "text" or here.is_on or here.is_disabled or here.address == page.address
        if is_here and way.is_control and other - number == way.place - here.place == step:
            return way
    return None


def turn_page(session: Session, step: int) -> Flow[Page]:
    page, earlier = session.page, session.earlier_results
    if not (turner := page_turner(page, step)):
        raise Trouble(f"There is no {'next' if step > 0 else 'previous'} page.")
    before = yield from hands.click(session, turner)
    session.earlier_results = earlier
    if has_new_results(before, session.page):
        session.earlier_results = max(
            0, earlier + len(page.results) if step > 0 else earlier - len(session.page.results)
        )
    return before


def result_by_number(session: Session, number: int) -> Flow[Result]:
    """Counted across pages."""
    for _ in range(_MOST_PAGES):
        place, results = number - 1 - session.earlier_results, session.page.results
        if 0 <= place < len(results):
            return results[place]
        if place > 0 and not page_turner(session.page, 1):
            break
        yield from turn_page(session, 1 if place > 0 else -1)
        if [result.text for result in session.page.results] == [result.text for result in results]:
            break
    raise Trouble(f"I can find only {counted(session.earlier_results + len(session.page.results), 'result')}.")
