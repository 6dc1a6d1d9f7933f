"""Dates and times of day, as people say them and as fields want them."""

import re
from calendar import monthrange
from dataclasses import dataclass
from datetime import date, time, timedelta

from earskim.assistant.english.values import spelled_out, with_digits

MONTHS = "January February March April May June July August September October November December".split()
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()
_MONTH = "(?P<month>" + "|".join([*MONTHS, "Sept", *(month[:3] for month in MONTHS)]) + r")\.?"
_DAY = r"(?:the )?(?P<day>\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"(?:,? (?:of |in )?(?P<year>\d{4}|'\d\d|\d\d(?=\.?$)|(?:next|this|last) year))?"
_WEEKDAY = "(?:" + "|".join(_WEEKDAYS) + ")"
_UNTIL = r"(?: (?:to|until|till|through|and) (?:the )?| ?[-–] ?)"
_SPAN = r"(?P<count>\d+|a) (?P<unit>day|week|fortnight|month|year)s?"
_NEAR = {"day before": -2, "yesterday": -1, "day after": 2, "tomorrow": 1}
_YEARS = {"last year": -1, "this year": 0, "next year": 1}
_DATES = [
    re.compile(rf"\b(?:{pattern})(?!\w)", re.I)
    for pattern in (
        r"(?P<year>\d{4})[-/](?P<month>\d\d?)[-/](?P<day>\d\d?)",
        r"(?P<one>\d\d?)[-/.](?P<other>\d\d?)[-/.](?P<year>\d{4}|\d\d)",
        r"(?P<one>\d\d?),? (?P<other>\d\d?),? (?P<year>(?:19|20)\d\d)",
        r"(?P<day>\d\d?)(?:st|nd|rd|th) of the (?P<month>\d\d?)(?:st|nd|rd|th),? (?P<year>\d{4}|\d\d)",
        rf"(?:{_WEEKDAY},? )?{_DAY}(?={_UNTIL}(?P<last>\d\d?)(?:st|nd|rd|th)? (?:of )?{_MONTH}{_YEAR})",
        rf"(?:{_WEEKDAY},? )?{_DAY} (?:of )?{_MONTH}{_YEAR}",
        rf"(?:{_WEEKDAY},? )?{_MONTH} ?{_DAY}{_YEAR}",
        r"(?P<one>\d\d?)/(?P<other>\d\d?)",
        rf"(?:{'|'.join(month[:3] for month in MONTHS)})[a-z]* \d\d?(?:st|nd|rd|th)?{_UNTIL}"
        r"(?P<own>(?P<day>\d\d?)(?:st|nd|rd|th|(?=$|[,.;] | for | in )))",
        rf"{_SPAN} (?:on|from|after) (?:next |this )?(?:(?P<weekday>{_WEEKDAY})|(?P<near>today|tomorrow|now))",
        r"(?P<near>(?:the )?day (?:after tomorrow|before yesterday)|tomorrow|today|tonight|yesterday)",
        rf"in {_SPAN}",
        rf"{_SPAN} (?P<past>ago)",
        rf"(?:{_WEEKDAY},? (?:the )?|the )(?P<day>\d\d?)(?:st|nd|rd|th)(?! (?:one|result|class|floor))"
        r"(?: of (?:this|(?P<later>next)) month)?",
        rf"(?P<weekday>{_WEEKDAY}) (?:(?P<later>next) week|(?P<unit>week)|(?P<again>after next))",
        rf"(?:(?:next|this|coming|(?P<past>last)) )?(?P<weekday>{_WEEKDAY})|(?:next|this|the) (?P<weekend>weekend)",
        r"(?P<end>end) of (?:the|this|(?P<later>next)) month",
    )
]
_MONTH_AND_YEAR = re.compile(rf"^{_MONTH},? (?P<year>\d{{4}})$", re.I)
_TIME = re.compile(
    r"\b(\d\d?)(?:[: ](\d\d))?(?::\d\d)? ?(?:([ap])\.?m\b\.?|o'?clock)|\b(\d\d?):(\d\d)\b|\b(noon|midnight)\b", re.I
)
_FORMAT = re.compile(r"(?:yyyy|mm|dd)( ?[-/. ] ?)(?:mm|dd)\1(?:yyyy|yy|dd)", re.I)
_MONTH_FORMAT = re.compile(r"\b(?:mm ?[-/.]? ?(?:yyyy|yy)|yyyy-mm)\b", re.I)
STAY = re.compile(r"\b(?:for )?(\d+|a) (night|day|week)s?(?: later)?\b", re.I)


@dataclass(frozen=True)
class FoundDate:
    day: date
    start: int
    end: int


def _month_number(name: str) -> int:
    return int(name) if name.isdigit() else [month[:3] for month in MONTHS].index(name[:3].title()) + 1


def days_in(count: str, unit: str) -> timedelta:
    return timedelta((int(count) if count.isdigit() else 1) * {"week": 7, "fortnight": 14}.get(unit.lower(), 1))


def _months_on(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


def _relative(parts: dict[str, str], today: date, since: date) -> date:
    sign = -1 if "past" in parts else 1
    if "end" in parts:
        return _months_on(today.replace(day=1), 1 + ("later" in parts)) - timedelta(1)
    day = today + timedelta(next((days for word, days in _NEAR.items() if word in parts.get("near", "")), 0))
    if weekday := "saturday" if "weekend" in parts else parts.get("weekday"):
        number = _WEEKDAYS.index(weekday)
        day = since + sign * timedelta((sign * (number - since.weekday()) - 1) % 7 + 1)
        day = today + timedelta(7 + number - today.weekday()) if "later" in parts else day
    count, unit = parts.get("count", "a"), "week" if "again" in parts else parts.get("unit")
    if unit in ("month", "year"):
        return _months_on(day, sign * days_in(count, "day").days * (12 if unit == "year" else 1))
    return day + sign * days_in(count, unit) if unit else day


def _date_of(parts: dict[str, str], today: date, since: date, day_first: bool) -> date:
    if not parts.keys() & {"one", "day"}:
        return _relative(parts, today, since)
    if "later" in parts:
        return _months_on(today, 1).replace(day=int(parts["day"]))
    if "one" in parts:
        month, day = int(parts["one"]), int(parts["other"])
        if month > 12 or (day_first and day <= 12):
            month, day = day, month
    elif "month" in parts:
        month, day = _month_number(parts["month"]), int(parts["day"])
        # "The 30th to the 2nd of May" starts in April.
        month = (month - 1 or 12) if day > int(parts.get("last", day)) else month
    else:
        day = int(parts["day"])
        month = since.month if day >= since.day else since.month % 12 + 1
    if "year" not in parts:
        return date(since.year + ((month, day) < (since.month, since.day)), month, day)
    year = today.year + _YEARS[parts["year"]] if parts["year"] in _YEARS else int(parts["year"].lstrip("'"))
    return date(year if year > 99 else year + (2000 if year <= today.year % 100 + 10 else 1900), month, day)


def _span(match: re.Match[str]) -> tuple[int, int]:
    """The end of "April 10th to 12th" is known by its start, which is a date of its own."""
    return match.span("own" if "own" in match.groupdict() else 0)


def find_dates(text: str, *, day_first: bool = False, since: date | None = None) -> list[FoundDate]:
    """In order, in text whose numbers are digits. A date with no year is the next such day from `since` or today."""
    matches: list[re.Match[str]] = []
    for pattern in _DATES:
        for match in pattern.finditer(text):
            start, end = _span(match)
            if all(end <= _span(other)[0] or _span(other)[1] <= start for other in matches):
                matches.append(match)
    found: list[FoundDate] = []
    for match in sorted(matches, key=_span):
        parts = {name: value.lower() for name, value in match.groupdict().items() if value}
        try:
            day = _date_of(parts, date.today(), found[-1].day if found else since or date.today(), day_first)
        except (ValueError, OverflowError):
            continue
        found.append(FoundDate(day, *_span(match)))
    return found


def parse_date(text: str, *, day_first: bool = False, since: date | None = None) -> date | None:
    return next((found.day for found in find_dates(_in_digits(text), day_first=day_first, since=since)), None)


def _in_digits(text: str) -> str:
    """The "twenty" of "March twenty, nineteen ninety" or "May twenty twenty thirty" is a day, and starts no year."""
    text = re.sub(
        rf"(?i)\b({_MONTH}) (nineteen|twenty) (?=(?:nineteen|twenty) (?:\w+ty|\w+teen|oh)\b)", r"\1 \3, ", text
    )
    if eight := re.fullmatch(r"(\d\d)(\d\d)((?:19|20)\d\d)", spelled_out(text) or text):
        return "/".join(eight.groups())
    return re.sub(r"(?i)\boh (?=\d\b)", "0", with_digits(text))


def without_dates(text: str) -> str:
    """So that the day of a month is not taken for an hour."""
    digits = _in_digits(text)
    found = find_dates(digits)
    return f"{digits[: found[0].start]} {digits[found[-1].end :]}" if found else text


def has_year(text: str) -> bool:
    text = _in_digits(text)
    found = (match.groupdict() for pattern in _DATES if (match := pattern.search(text)))
    return any(parts.get("year") or parts.get("near") or parts.get("count") for parts in found)


def month_and_year(said: str) -> date | None:
    """Of a card's "March 2029", "03/29" or "oh three twenty nine"."""
    text = re.sub(r"(?i)\b(?:oh|zero|slash|of) ", "", said)
    match = re.search(rf"(?i)\b(?:{_MONTH}|(?P<number>\d\d?))[ ,/.-]*(?P<year>\d{{4}}|\d\d)\.?$", with_digits(text))
    if not match or not 0 < (month := _month_number(match["month"] or match["number"])) < 13:
        return None
    return date(year if (year := int(match["year"])) > 99 else 2000 + year, month, 1)


def last_date(text: str, *, day_first: bool) -> date | None:
    """The end of "March 3rd to March 6th"."""
    found = find_dates(_in_digits(text), day_first=day_first)
    return found[-1].day if len(found) > 1 else None


def has_month_name(text: str) -> bool:
    return bool(re.search(rf"(?i)\b{_MONTH}(?![a-z])", text))


def has_month(text: str) -> bool:
    """Whether it is more than a day of the month."""
    return bool(re.search(rf"(?i)\b{_MONTH}|\d[-/.]\d|day\b|tomorrow", text) or (parse_date(text) and has_year(text)))


def parse_month(text: str) -> date | None:
    """The first day of a calendar's "March 2027"."""
    match = _MONTH_AND_YEAR.match(text)
    return date(int(match["year"]), _month_number(match["month"]), 1) if match else None


def parse_time(text: str) -> time | None:
    if not (match := _TIME.search(text)):
        return None
    if match[6]:
        return time(12 if match[6].lower() == "noon" else 0)
    hour, minute = int(match[1] or match[4]), int(match[2] or match[5] or 0)
    if match[3]:
        hour = hour % 12 + 12 * (match[3].lower() == "p")
    return time(hour, minute) if hour < 24 and minute < 60 else None


def say_date(day: date) -> str:
    return f"{MONTHS[day.month - 1]} {day.day}, {day.year}"


def _layout(match: re.Match[str] | None) -> str | None:
    return match and match[0].lower().replace("yyyy", "%Y").replace("yy", "%y").replace("mm", "%m").replace("dd", "%d")


def date_format(hint: str) -> str | None:
    """The `strftime` form of a "dd/mm/yyyy" in a field's label or placeholder, or of an example that shows it."""
    if re.search(r"\b\d{4}-\d\d-\d\d\b", hint):
        return "%Y-%m-%d"
    example = re.search(r"\b(\d\d?)([-/. ])(\d\d?)\2\d{4}\b", hint)
    if example and max(int(example[1]), int(example[3])) > 12:
        return example[2].join(["%d", "%m", "%Y"] if int(example[1]) > 12 else ["%m", "%d", "%Y"])
    return _layout(_FORMAT.search(hint))


def month_format(hint: str) -> str | None:
    """The same for a "mm/yy"."""
    return None if _FORMAT.search(hint) else _layout(_MONTH_FORMAT.search(hint))
