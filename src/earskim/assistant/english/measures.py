"""Prices, durations and other quantities in a page's words. Each measure gives a number, or None."""

import re
from collections.abc import Callable, Mapping
from datetime import date

from earskim.assistant.english.dates import parse_date, parse_time

Measure = Callable[[str], float | None]

_SIGN = r"[$£€¥₹₩₪₺₽₱฿]"
_CODE = r"USD|GBP|EUR|CAD|AUD|NZD|CHF|JPY|CNY|INR|SEK|NOK|DKK|PLN|CZK|ZAR|AED|MXN|BRL|SGD|HKD|kr"
_DIGITS = r"\d(?:[\d,.'’]*\d)?"
MONEY = re.compile(
    rf"(?:{_SIGN}|\b(?:{_CODE}|Rs)\.?) ?(?P<after>{_DIGITS})(?P<size>k\b| (?:m|b)illion)?"
    rf"|(?<![\w.,])(?P<before>\d{{1,3}}(?: \d{{3}})+(?:,\d\d)?|{_DIGITS}) ?"
    rf"(?:{_SIGN}(?! ?\d[\d.]*+(?![\d, ]*{_SIGN}))|円|(?:{_CODE}|zł|Kč|dollars|pounds|euros|yen|rupees)\b(?! ?\d+\.\d))"
)
_SIZES = {"k": 1e3, " million": 1e6, " billion": 1e9}
_AMOUNT = re.sub(r"\?P<\w+>", "?:", MONEY.pattern)
_NOT_A_PRICE = re.compile(
    r"\(struck out: [^)]*\)|(?:\b(?:save|savings?|orders? (?:of|over)|spend|earn|win|receive|plus):? (?:up to |a )?"
    r"|(?<!\S)[-−+]|\(\+)"
    rf"(?:{_AMOUNT})|(?:{_AMOUNT}) (?:off|(?:for )?(?:shipping|delivery|postage)(?!:)|in (?:\w+ )?(?:value|rewards"
    r"|credit|savings)|gift card|coupon|back)\b"
    rf"|\b(?:shipping|delivery|postage)(?: fee)?:? (?:{_AMOUNT})|\((?:{_AMOUNT}) ?(?:/|per )[^)]*\)",
    re.I,
)
_OLD_PRICE = re.compile(
    rf"\b(?:was|rrp|msrp|compared? (?:at|to)|(?:list|regular|original|old|previous) price|normally):? (?:{_AMOUNT})",
    re.I,
)
_PRICE_WORDS = re.compile(r"\b(?:was|now|sale|price|regular|original|current|list|from|rrp|is)\b", re.I)
_FREE = re.compile(r"(?:^|[.:] )free(?:[.,]|$)|\b(?:is|are) free\b(?! (?:of|from|to))", re.I)
_PERIODS = {"h": 2000, "d": 250, "w": 52, "m": 12}
_SPANS = {
    r"y(?:ea)?rs?": 525_600,
    r"months?": 43_800,
    r"w(?:ee)?ks?": 10_080,
    r"(?-i:d)|days?|nights?": 1440,
    r"h(?:ours?|rs?)?": 60,
    r"(?-i:m)|min(?:ute)?s?": 1,
}
_SPAN = rf"(?<!\d)(\d+(?:\.\d+(?!m\b))?)[ -]?({'|'.join(_SPANS)})(?![a-z])"
_DURATION = re.compile(rf"(?<![a-z\d.$£€])(?:{_SPAN}(?:,? (?:and )?)?)+", re.I)
_CLOCK_DURATION = re.compile(r"\b(?:duration|length|(?:travel|journey|flight|running) time):? (\d+):(\d\d)\b", re.I)
_NOT_A_DURATION = re.compile(rf"\b(?:layover|stopover)\b[^.,]*|(?:{_SPAN} ?){{1,3}} (?:ago|layover|stopover)", re.I)
_AGO = re.compile(rf"{_SPAN} ago", re.I)
_NUMBER = r"(?<![\w.,])(\d[\d,]*(?:\.\d+)?)"


def _amount(match: re.Match[str]) -> float:
    """A last mark with three digits after it parts thousands, whether it is a point or a comma."""
    whole, cents = re.findall(r"^(.*?)(?:[.,](\d\d?))?$", match["after"] or match["before"])[0]
    if re.fullmatch(r"0\.\d+", whole):
        return float(whole)
    return float(f"{re.sub(r'[^0-9]', '', whole) or 0}.{cents}") * _SIZES.get(match["size"], 1)


def price(text: str) -> float | None:
    """What is paid today: not a saving, a delivery charge or an old price. Of a range, the lower end."""
    text = _NOT_A_PRICE.sub("", text)
    if MONEY.search(current := _OLD_PRICE.sub("", text)):
        text = current
    if not (first := MONEY.search(text)):
        return 0 if _FREE.search(text) else None
    # An old and a new price often stand side by side with nothing to tell them apart.
    second = MONEY.match(text[first.end() :].lstrip(" ."))
    return min(_amount(first), _amount(second or first))


def currency(text: str) -> str | None:
    match = MONEY.search(_NOT_A_PRICE.sub("", text))
    return re.sub(r"[\d\s.,'’]", "", match[0].removesuffix(match["size"] or "")) if match else None


def is_bare_price(text: str) -> bool:
    return bool(MONEY.search(text)) and not any(map(str.isalpha, _PRICE_WORDS.sub("", MONEY.sub("", text))))


def yearly_pay(text: str) -> float | None:
    period = re.search(r"\d\S* ?(?:/ ?|per |an? )(hour|hr|day|week|month|mo)\b", text, re.I)
    amount = price(text)
    return amount and amount * (_PERIODS[period[1][0].lower()] if period else 1)


def _in_units(count: str, unit: str, units: Mapping[str, float]) -> float:
    return float(count.replace(",", "")) * next(size for name, size in units.items() if re.fullmatch(name, unit, re.I))


def minutes(text: str) -> float | None:
    if clock := _CLOCK_DURATION.search(text):
        return int(clock[1]) * 60 + int(clock[2])
    match = _DURATION.search(_NOT_A_DURATION.sub("", text))
    return sum(_in_units(count, unit, _SPANS) for count, unit in re.findall(_SPAN, match[0], re.I)) if match else None


def moment(text: str) -> float | None:
    """In minutes from the year 1, or from midnight if there is no day."""
    if ago := _AGO.search(text):
        return (date.today().toordinal() + 0.5) * 1440 - _in_units(ago[1], ago[2], _SPANS)
    day, clock = parse_date(text), time_of_day(text)
    return (day.toordinal() * 1440 if day else 0) + (clock or 0) if day or clock is not None else None


def time_of_day(text: str) -> float | None:
    clock = parse_time(text)
    return clock.hour * 60 + clock.minute if clock else None


def times_of_day(text: str) -> list[float]:
    """Both ends of "7:05 PM – 11:45 PM"."""
    return [clock for part in re.split(r"[–—→]| - | to |[,.] ", text) if (clock := time_of_day(part)) is not None]


def number(pattern: str) -> Measure:
    """The pattern's first group that matched, or 0 if none did."""

    def measure(text: str) -> float | None:
        match = re.search(pattern, text, re.I)
        return float(next(filter(None, match.groups()), "0").replace(",", "")) if match else None

    return measure


def _with_units(units: Mapping[str, float]) -> Measure:
    pattern = re.compile(rf"{_NUMBER}(?:(?: to | ?[-–] ?)[\d.]+)?[ -]?({'|'.join(units)})(?![a-z])", re.I)
    return lambda text: _in_units(match[1], match[2], units) if (match := pattern.search(text)) else None


grams = _with_units({r"kg|kilo(?:gram)?s?": 1000, r"(?-i:g)|grams?": 1, r"lbs?|pounds?": 453.6, r"oz|ounces?": 28.35})
metres = _with_units(
    {r"km|kilomet(?:re|er)s?": 1000, r"mi|miles?": 1609, r"m|met(?:re|er)s?": 1, r"cm": 0.01, r"mm": 0.001}
    | {r"ft|feet|foot": 0.3048, r"inch(?:es)?|in\.|[\"”]": 0.0254}
)
gigabytes = _with_units({"TB": 1000, "GB": 1, "MB": 0.001})
litres = _with_units({r"l|lit(?:re|er)s?": 1, "ml": 0.001, r"gal(?:lons?)?": 3.785})
square_metres = _with_units(
    {r"m²|m2|sqm|sq(?:uare|\.)? ?m(?:et(?:re|er)s?)?": 1, r"sq(?:uare|\.)? ?f(?:ee|oo)?t": 0.093}
)
_score = number(r"(?<!\d)(\d+(?:\.\d+)?)(?: out of \d|/5\b|/10\b| rating)|\b(?:rated|rating|score):? (\d+(?:\.\d+)?)")
_stars = number(r"(?<!\d)(\d+(?:\.\d+)?)(?:[ -]stars?| ?★)")
stops = number(r"(\d) (?:stop|change)s?|(?:stops|changes): (\d)|non-?stop|direct")


def rating(text: str) -> float | None:
    """A hotel's stars are its class, if its guests have scored it too."""
    return _score(text) or _stars(text)


def count_of(noun: str) -> Measure:
    """For "pages", the number in "320 pages" or in "Pages: 320"."""
    word = rf"{re.escape(noun.removesuffix('s'))}s?\b"
    beside = number(rf"{word}(?:(?<=s)|:) \(?{_NUMBER}(?![\d.]* ?[a-z])|{_NUMBER}\+?[ -](?:[a-z]+ ){{0,2}}?{word}")
    in_field = re.compile(rf"\b{word}: ([^,]+)", re.I)

    def measure(text: str) -> float | None:
        value = field[1] if (field := in_field.search(text)) else ""
        found = (one(value) for one in (gigabytes, grams, litres, metres, minutes, number(f"^{_NUMBER}")))
        return next((amount for amount in found if amount is not None), beside(text))

    return measure
