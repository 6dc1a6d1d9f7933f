"""The text that a field wants, from the way that its value was said."""

import re
from datetime import date, time

from earskim.assistant.english import amounts, dates, details, spelling, times, values
from earskim.assistant.english.meanings import hint_words
from earskim.assistant.english.short_names import country_name, other_names
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import Part
from earskim.assistant.page.wording import label
from earskim.assistant.skills.roles import is_time
from earskim.assistant.skills.targets import ask_which
from earskim.assistant.trouble import Trouble
from earskim.assistant.turns import Flow

_NAMES = frozenset({"first name", "last name", "full name", "city"})


def _hints(field: Part) -> str:
    return f"{field.name} {field.placeholder} {field.description}"


def _start_date(page: Page, field: Part) -> date | None:
    earlier = [one for one in page.fields if one.is_date and one.value and one.place < field.place]
    is_end = earlier and ("end" in field.meanings or "arrival" in earlier[-1].meanings)
    return dates.parse_date(earlier[-1].value, day_first=_is_day_first(page, earlier[-1])) if is_end else None


def date_layout(field: Part) -> str | None:
    """What the page says of it, or shows by the date that is there."""
    return "%Y-%m-%d" if field.type == "date" else dates.date_format(_hints(field)) or dates.date_format(field.value)


def _is_day_first(page: Page, field: Part) -> bool:
    layout = date_layout(field)
    return layout.startswith("%d") if layout and not layout.startswith("%Y") else page.writes_day_first


def date_for(page: Page, field: Part, said: str) -> date | None:
    since = _start_date(page, field)
    day = dates.parse_date(said, day_first=_is_day_first(page, field), since=since)
    if day is None and since and (stay := dates.STAY.search(values.with_digits(said))):
        return since + dates.days_in(stay[1], stay[2])
    return day


def check_year(title: str, said: str) -> None:
    """A date with no year is taken for the next such day, which nobody was born on."""
    if details.is_birth(title) and (not dates.has_year(said) or (dates.parse_date(said) or date.min) > date.today()):
        raise Trouble("I need the year in full. Say it like July 23rd 1980.")


def clock_for(said: str) -> Flow[time]:
    if not (clocks := times.readings(said)):
        raise Trouble("I did not get that time. Say it like 4:30 pm.")
    return clocks[(yield from ask_which([*map(times.say_time, clocks)])) if len(clocks) > 1 else 0]


def _date_text(page: Page, field: Part, said: str, is_exact: bool) -> str | None:
    if not (day := date_for(page, field, said)):
        if field.type == "date" or (date_layout(field) and not is_exact and not said.isdecimal()):
            raise Trouble("I did not get that date. Say it like July 23rd 2027.")
        return None
    check_year(field.name, said)
    if layout := date_layout(field):
        return day.strftime(layout)
    is_written = is_exact or re.fullmatch(r"[\d/.-]+", said)
    return None if is_written else day.strftime("%d/%m/%Y" if page.writes_day_first else "%m/%d/%Y")


def _calendar_text(page: Page, field: Part, said: str, is_exact: bool) -> Flow[str | None]:
    """For a field that takes a date, a month or a time."""
    if layout := "%Y-%m" if field.type == "month" else dates.month_format(_hints(field)):
        if not (month := dates.month_and_year(said)):
            raise Trouble("I did not get that month and year. Say it like July 2029.")
        return month.strftime(layout)
    if field.type == "datetime-local":
        if not (day := date_for(page, field, said)):
            raise Trouble("Say a date and a time, like July 23rd at 4:30 pm.")
        return f"{day}T{(yield from clock_for(dates.without_dates(said))):%H:%M}"
    if field.is_date:
        return _date_text(page, field, said, is_exact)
    if field.type == "time" or (is_time(field) and not is_exact and times.is_only_time(said)):
        clock = yield from clock_for(said)
        has_halves = field.type != "time" and re.search(r"(?i)(?<![a-z])[ap]m\b", _hints(field))
        return times.say_time(clock) if has_halves else f"{clock:%H:%M}"
    return None


def _plain_text(page: Page, field: Part, said: str) -> str:
    meanings = field.meanings
    if field.type == "multiline" or "subject" in meanings:
        return values.dictated(said)
    if "street" in meanings and "email" not in meanings:
        # With the number in a box of its own, "Seven Sisters Road" has none.
        is_apart = any(one is not field and re.search(r"(?i)\b(?:house|building)\b", one.name) for one in page.fields)
        return spelling.plain_value(said) if is_apart else details.with_house_number(spelling.plain_value(said))
    said = details.detail_in(said, meanings) or said
    is_address = values.EMAIL.fullmatch(said.rstrip("."))
    if field.type == "url":
        address = said.strip() if " " not in said.strip() else values.one_word(said).lower()
        return address if "://" in address else f"https://{address}"
    if "country" in meanings and field.suggests:
        return country_name(spelling.plain_value(said))
    if "email" in meanings or (meanings & {"recipient", "username"} and is_address):
        return values.email_value(said)
    if "username" in meanings:
        return values.spelled_out(said) or values.one_word(said)
    words = hint_words(f"{field.name} {field.purpose}")
    is_counted = meanings & {"people", "quantity", "price", "pay"} or details.asks_for_amount(field.name)
    is_counted = is_counted or ("keywords" not in meanings and amounts.is_surely_amount(said))
    if is_counted and amounts.is_only_amount(said) and not re.fullmatch(r"[\d.,]+", said):
        return _number(field, said)
    is_code = field.is_numeric or meanings & {"phone", "postcode", "card", "year"} or details.asks_for_code(words)
    code, least = values.code_value(said), 3 if meanings & {*_NAMES, "keywords"} else 1
    if code and (is_code or (re.search(r"\d", code) and values.spelled_out(said, least))):
        return details.tidy_postcode(code) if "postcode" in meanings else details.like_example(code, _hints(field))
    if field.type == "tel" and not re.search(r"\d", values.with_digits(said)):
        raise Trouble("That is not a telephone number. Say its digits.")
    text = values.with_digits(said).strip(" .") if meanings & {"phone", "year"} else spelling.plain_value(said)
    return text.title() if meanings & _NAMES and values.spelled_out(said) and "capital" not in said else text


def _number(field: Part, said: str) -> str:
    if (number := amounts.only_number(said)) is None:
        raise Trouble(f"{label(field).rstrip('?')} takes one number. Say it like twelve, or twelve point five.")
    return number


def text_for(page: Page, field: Part, said: str) -> Flow[str]:
    exact = values.unquoted(said)
    if field.is_secret:
        if exact is None and details.asks_for_digits(field.name) and (values.code_value(said) or "").isdecimal():
            exact = values.code_value(said)
        return exact if exact is not None else values.spelled_out(said, 3 if field.most_letters else 4) or said.strip()
    if (text := (yield from _calendar_text(page, field, said, exact is not None))) is not None:
        return text
    if field.type in ("number", "range") or field.kind == "slider":
        is_code = details.asks_for_code(field.name) or field.meanings & {"phone", "postcode", "card"}
        code = re.sub("[ -]", "", values.code_value(said) or "") if is_code else ""
        return code if code.isdecimal() else _number(field, said)
    return _plain_text(page, field, said) if exact is None else exact


def fitted(field: Part, text: str) -> str:
    """The browser would cut what is too long without a word. Spaces and dashes in a number can go."""
    if not field.most_letters or len(text) <= field.most_letters:
        return text
    if (
        len(bare := re.sub(r"[ ()-]", "", text)) <= field.most_letters
        and re.search(r"\d", text)
        and bare == bare.upper()
    ):
        return bare
    if short := [name for name in other_names(text) if len(name) <= field.most_letters]:
        return short[0]
    raise Trouble(f"That is too long for {label(field).rstrip('?')}, which takes {field.most_letters} characters.")
