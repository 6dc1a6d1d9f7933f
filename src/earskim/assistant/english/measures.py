"""What "cheapest", "shortest" and the like measure in a result's words."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from earskim.assistant.english.dates import parse_date, parse_time
from earskim.assistant.english.values import MONEY, amounts_in

_DURATION = re.compile(
    r"\b(?=\d)(?:(\d+) ?d(?:ays?)?\b,? ?)?(?:(\d+(?:\.\d+)?) ?h(?:ours?"
    r"|rs?)?(?![a-z]),? ?)?(?:(\d+) ?m(?:in(?:ute)?s?)?\b)?",
    re.I,
)
_NOT_THE_PRICE = re.compile(
    r"\b(?:was|save|rrp|list price:?) \S+|\S+ (?:off|shipping|delivery|postage)\b|\borders? (?:of|over) \S+"
    r"|\(\+\S+\)",
    re.I,
)
_LAYOVER = re.compile(r"\b(?:layover|stopover)\b[^.]*", re.I)


def price(text: str) -> float | None:
    """The first, or the lower of an old and a new one side by side."""
    text = _NOT_THE_PRICE.sub("", text)
    first = MONEY.search(text)
    is_pair = bool(first and MONEY.match(text[first.end() :].lstrip(" .")))
    return min(amounts_in(text)[: 1 + is_pair], default=None)


def minutes(text: str) -> float | None:
    for match in _DURATION.finditer(_LAYOVER.sub("", text)):
        if any(match.groups()):
            return sum(float(count or 0) * unit for count, unit in zip(match.groups(), (1440, 60, 1), strict=True))
    return None


def moment(text: str) -> float | None:
    day, clock = parse_date(text), parse_time(text)
    if not (day or clock):
        return None
    return (day.toordinal() * 1440 if day else 0) + (clock.hour * 60 + clock.minute if clock else 0)


def _number(pattern: str) -> Callable[[str], float | None]:
    def measure(text: str) -> float | None:
        match = re.search(pattern, text, re.I)
        return float(next(filter(None, match.groups()), 0)) if match else None

    return measure


@dataclass(frozen=True)
class Superlative:
    name: str
    pattern: str
    measure: Callable[[str], float | None]
    quantity: str
    wants_most: bool = False


_RATING = _number(r"(\d+(?:\.\d)?)(?:[ -]stars?| out of \d|/5|/10)|\b(?:rated|rating|score):? (\d+(?:\.\d)?)")
_STOPS = _number(r"(\d) stops?|non-?stop|direct")
_DISTANCE = _number(r"(\d+(?:\.\d+)?) ?(?:km|mi|miles?|kilomet\w+)\b")
_SUPERLATIVES = (
    Superlative(
        "best paid",
        r"(?:best|highest|top)[ -]pa(?:id|ying)|(?:best|highest) (?:salary|pay)|pays (?:the )?(?:most|best)",
        price,
        "pay",
        True,
    ),
    Superlative(
        "cheapest",
        r"cheapest|least expensive|(?:lowest|best)(?: available)?[ -](?:price|fare|cost|rate\b)d?|best deal"
        r"|most affordable|costs? (?:the )?least|cheaper",
        price,
        "price",
    ),
    Superlative(
        "most expensive",
        r"most expensive|dearest|priciest|highest[ -](?:price|fare)d?|costs? (?:the )?most",
        price,
        "price",
        True,
    ),
    Superlative("shortest", r"shortest|quickest|fastest|least time", minutes, "duration"),
    Superlative("longest", r"longest|slowest", minutes, "duration", True),
    Superlative("earliest", r"earliest|soonest|oldest", moment, "time"),
    Superlative("latest", r"latest|newest|most recent", moment, "time", True),
    Superlative(
        "best rated", r"(?:best|highest|top)[ -](?:rated|ratings?|reviewed|reviews)|most stars", _RATING, "rating", True
    ),
    Superlative("worst rated", r"(?:worst|lowest)[ -](?:rated|ratings?)", _RATING, "rating"),
    Superlative("most direct", r"(?:fewest|least) (?:stops|layovers)|most direct", _STOPS, "number of stops"),
    Superlative("nearest", r"nearest|closest", _DISTANCE, "distance"),
)
_EXPECTED = (
    (re.compile(r"\b(?:wrote|author|writer)\b", re.I), _number(r"(?:^|written |posted )by (?-i:[A-Z])")),
    (re.compile(r"\b(?:how much|price|cost|fare|fee|salary|pay|total|tuition)", re.I), price),
    (re.compile(r"\b(?:how long|duration)\b", re.I), minutes),
    (re.compile(r"\b(?:when|what time|time|date|deadline)\b", re.I), moment),
    (re.compile(r"\bhow far\b", re.I), _DISTANCE),
    (re.compile(r"\bhow many\b", re.I), _number(r"(\d+)")),
)
_LIMIT = re.compile(r"\b(under|below|less than|cheaper than|over|above|more than) [$£€]?(\d[\d,.]*)", re.I)


def take_superlative(text: str) -> tuple[Superlative | None, str]:
    """The one that is asked for, and the text without it."""
    for superlative in _SUPERLATIVES:
        rest, count = re.subn(rf"(?i)\b(?:{superlative.pattern})\b ?", "", text)
        if count:
            return superlative, rest.strip()
    return None, text


def price_limit(text: str) -> Callable[[float], bool] | None:
    """The test in "under $50"."""
    if not (match := _LIMIT.search(text)) or not (amounts := amounts_in(f"${match[2]}")):
        return None
    return amounts[0].__lt__ if match[1].lower() in ("over", "above", "more than") else amounts[0].__gt__


def expected_answer(question: str) -> Callable[[str], float | None] | None:
    """Finds the kind of thing that would answer: an amount for "how much", a time for "when"."""
    return next((measure for pattern, measure in _EXPECTED if pattern.search(question)), None)
