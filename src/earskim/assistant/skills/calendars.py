"""Picks a day in a pop-up calendar, for a date field that takes no typing."""

from datetime import date

from earskim.assistant import hands
from earskim.assistant.english.dates import parse_date, parse_month, say_date
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import Part
from earskim.assistant.session import Session
from earskim.assistant.trouble import Trouble
from earskim.assistant.turns import Flow

_MOST_MONTHS = 36


def _months(page: Page) -> list[tuple[date, Part]]:
    texts = [
        (line, " ".join(part.value or part.name for part in line.parts if part.kind in ("text", "select")))
        for line in page.lines
    ]
    return [(month, line.parts[0]) for line, text in texts if (month := parse_month(text) or parse_month(line.text))]


def _day_in(page: Page, day: date, heading: Part) -> Part | None:
    after = [part for part in page.parts[heading.place :] if not part.is_field][:60]
    if named := [part for part in after if str(day.year) in part.name and parse_date(part.name) == day]:
        return named[0]
    # The last days of the month before may come first.
    start = next((place for place, part in enumerate(after) if part.name == "1"), 0)
    return next((part for part in after[start:] if part.name == str(day.day)), None)


def pick_day(session: Session, field: Part, day: date) -> Flow[None]:
    yield from hands.click(session, field)
    for _ in range(_MOST_MONTHS):
        page = session.page
        if not (months := _months(page)):
            break
        if heading := next((part for month, part in months if month == day.replace(day=1)), None):
            if not (cell := _day_in(page, day, heading)) or cell.is_disabled:
                break
            yield from hands.click(session, cell)
            if session.fresh(field).value:
                return
            break
        shown, heading = months[0]
        arrows = page.with_meaning("next page" if day > shown else "previous page")
        if not arrows:
            break
        yield from hands.click(session, min(arrows, key=lambda arrow: abs(arrow.place - months[0][1].place)))
        if [month for month, _ in _months(session.page)][:1] == [shown]:
            break
    raise Trouble(f"The page's calendar does not offer {say_date(day)}. Say another date.")
