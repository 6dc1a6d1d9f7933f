"""Help that fits the page."""

from earskim.assistant.page.changes import has_listing
from earskim.assistant.page.wording import in_a_row, label
from earskim.assistant.session import Session
from earskim.assistant.skills.forms import main_form
from earskim.assistant.skills.wishes import can_search

_ARTICLE_LETTERS = 600


def advice(session: Session) -> str:
    page, form = session.page, main_form(session)
    if not page.parts:
        return "No page is open. Say try again, or go to and an address, or quit."
    if session.visit.reading:
        return "While reading, say continue, previous, faster, slower, in full, or summarize."
    if page.is_modal:
        names = in_a_row([*map(label, page.controls)], "or")
        return f"A dialog is open. Say click and one of: {names}. Or say press escape."
    hints = []
    if has_listing(page):
        hints += ["next or previous to hear the results", "which is the cheapest", "open it"]
    if page.with_meaning("add to cart", "buy"):
        hints.append("buy this")
    if page.with_meaning("checkout"):
        hints.append("check out")
    if form and not form.is_marginal and not form.is_search:
        hints += ["fill in the form", "read it back", "submit"]
    if can_search(page):
        hints.append("what you are looking for")
    if not has_listing(page) and sum(len(line.text) for line in page.main_lines) > _ARTICLE_LETTERS:
        hints += ["skim this", "summarize"]
    hints += ["list the links", "click and a name", "go back", "quit"]
    return f"Here you can say: {'; '.join(hints[:-1])}; or {hints[-1]}. You can also ask about the page."
