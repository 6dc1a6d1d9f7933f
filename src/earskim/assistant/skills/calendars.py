"""Picks a day in a pop-up calendar, where a date field takes no typing or does not say in what order."""

from datetime import date

from earskim.assistant import hands
from earskim.assistant.english.dates import MONTHS, parse_date, parse_month, say_date
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import Part
from earskim.assistant.session import Session
from earskim.assistant.trouble import Trouble
from earskim.assistant.turns import Flow

_MOST_MONTHS = 36
_SHORTEST_MONTH = 28
_CALENDAR_PARTS = 70


def _day_number(part: Part) -> int | None:
    if part.is_field or not any(map(str.isdigit, part.name)):
        return None
    return int(part.name) if part.name.isdecimal() else ((day := parse_date(part.name)) and day.day) or None


def _months(page: Page) -> list[tuple[date, list[Part]]]:
    """Each month on show, with the parts from its heading on. Month and year may be apart, and may be fields."""
    worded = [part for part in page.parts if part.value or part.name]
    found = []
    for place, part in enumerate(worded):
        words = [one.value or one.name for one in worded[place : place + 2]]
        if month := parse_month(words[0]) or parse_month(" ".join(words)):
            parts = page.parts[part.place : part.place + _CALENDAR_PARTS]
            if sum(_day_number(one) is not None for one in parts) >= _SHORTEST_MONTH:
                found.append((month, parts))
    return found


def _day_in(parts: list[Part], day: date) -> Part | None:
    # The last days of the month before may come first.
    start = next((place for place, part in enumerate(parts) if _day_number(part) == 1), 0)
    return next((part for part in parts[start:] if _day_number(part) == day.day), None)


def _turn(session: Session, shown: date, parts: list[Part], day: date) -> Flow[None]:
    """By the calendar's own fields if it has them, since a birthday is hundreds of months away."""
    for field in (part for part in parts[:4] if part.is_field):
        is_year = field.value.isdecimal()
        goal = str(day.year) if is_year else MONTHS[day.month - 1]
        if goal.startswith(field.value):
            continue
        if places := [place for place, name in enumerate(field.options) if name and goal.startswith(name)]:
            yield from hands.choose(session, field, places[:1])
            return
        if is_year and field.kind == "textbox":
            yield from hands.fill(session, field, goal)
            return
    arrows = session.page.with_meaning("next page" if day > shown else "previous page")
    if near := [
        arrow for arrow in arrows if not arrow.submits and abs(arrow.place - parts[0].place) < 2 * _CALENDAR_PARTS
    ]:
        yield from hands.click(session, min(near, key=lambda arrow: abs(arrow.place - parts[0].place)))


def is_showing(page: Page) -> bool:
    return bool(_months(page))


def put_away(session: Session, field: Part) -> Flow[None]:
    """Only if it hides the form, since Escape may close a dialog with all that was entered."""
    if field.id not in session.page.by_id and session.page.is_modal and is_showing(session.page):
        yield from hands.press(session, None, "Escape")


def _press(session: Session, field: Part, cell: Part) -> Flow[None]:
    yield from hands.click(session, cell)
    yield from put_away(session, field)


def pick_day(session: Session, field: Part, day: date, *, is_open: bool = False) -> Flow[bool]:
    """False if the date is to be typed after all."""
    if not is_open:
        yield from hands.click(session, field)
    for _ in range(_MOST_MONTHS):
        if not (months := _months(session.page)):
            break
        if parts := next((parts for month, parts in months if month == day.replace(day=1)), None):
            # A day that cannot be had is often plain text among links.
            if (cell := _day_in(parts, day)) and not cell.is_disabled:
                yield from _press(session, field, cell)
                now = session.fresh(field).value
                if now != field.value or day in (parse_date(now), parse_date(now, day_first=True)):
                    return True
            yield from put_away(session, field)
            raise Trouble(f"The page's calendar does not offer {say_date(day)}. Say another date.")
        is_far = abs(day.year - months[0][0].year) * 12 > _MOST_MONTHS
        if is_far and not any(part.is_field for part in months[0][1][:4]):
            # It is quicker to type, once a day that cannot be a month has shown the order.
            if not field.is_read_only and (cell := _day_in(months[0][1], day.replace(day=23))) and not cell.is_disabled:
                yield from _press(session, field, cell)
            break
        yield from _turn(session, *months[0], day)
        if [month for month, _ in _months(session.page)][:1] == [months[0][0]]:
            break
    yield from put_away(session, field)
    if field.is_read_only:
        raise Trouble(f"The page's calendar does not offer {say_date(day)}. Say another date.")
    return False
