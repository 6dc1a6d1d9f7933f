"""What "cheapest", "cheaper" and "under fifty dollars" ask to be measured."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from earskim.assistant.english import measures
from earskim.assistant.english.measures import Measure
from earskim.assistant.english.values import with_digits


@dataclass(frozen=True)
class Superlative:
    name: str
    pattern: str
    measures: tuple[Measure, ...]
    """The first that fits any result is used for all."""
    quantity: str
    wants_most: bool = False
    comparative: str = "(?!)"

    def measure_for(self, texts: list[str]) -> Measure:
        fitting = (one for one in self.measures if any(one(text) is not None for text in texts))
        return next(fitting, self.measures[0])


_PRICE, _RATING, _TIME = (measures.price,), (measures.rating,), (measures.moment,)
_LENGTH = (measures.minutes, measures.count_of("pages"), measures.metres)
_SIZE = (measures.square_metres, measures.gigabytes, measures.litres, measures.metres)
_SUPERLATIVES = (
    Superlative(
        "best paid",
        r"(?:best|highest|top)[ -]pa(?:id|ying)|(?:best|highest) (?:salary|pay|wage)|pays (?:the )?(?:most|best)",
        (measures.yearly_pay,),
        "pay",
        True,
        r"pays? (?:more|better)|better paid",
    ),
    Superlative(
        "worst paid",
        r"(?:worst|lowest)[ -](?:paid|paying|salary|pay)|pays (?:the )?least",
        (measures.yearly_pay,),
        "pay",
    ),
    Superlative(
        "cheapest",
        r"cheapest|least expensive|(?:lowest|best)(?: available)?[ -](?:price|fare|cost|rate\b|rent)d?|best deal"
        r"|most affordable|costs? (?:the )?least|cheaper",
        _PRICE,
        "price",
        comparative=r"cheaper|less expensive|costs? less|more affordable",
    ),
    Superlative(
        "most expensive",
        r"mo(?:st|re) expensive|dearest|priciest|costliest|highest[ -](?:price|fare)d?|costs? (?:the )?most",
        _PRICE,
        "price",
        True,
        r"more expensive|dearer|pricier|costs? more",
    ),
    Superlative(
        "shortest", r"shortest|quickest|fastest|least time", _LENGTH, "length", False, r"shorter|quicker|faster"
    ),
    Superlative("longest", r"longest|slowest", _LENGTH, "length", True, r"longer|slower"),
    Superlative(
        "earliest",
        r"earliest|soonest|oldest|(?<=ves |rts |nds |due |ack )first",
        _TIME,
        "time",
        False,
        r"earlier|sooner|older",
    ),
    Superlative(
        "latest", r"latest|newest|most recent|(?<=ves |rts |nds |due |ack )last", _TIME, "time", True, r"later|newer"
    ),
    Superlative(
        "best rated",
        r"(?:best|highest|top)[ -](?:\w+ (?=rating|score))?(?:rated|ratings?|reviewed|reviews|score)|most stars"
        r"|rated (?:the )?(?:best|highest)",
        _RATING,
        "rating",
        True,
        r"(?:better|higher)[ -](?:rated|ratings?|reviews)|rated (?:better|higher)",
    ),
    Superlative("worst rated", r"(?:worst|lowest)[ -](?:rated|ratings?|reviews)", _RATING, "rating"),
    Superlative(
        "most direct", r"(?:fewest|least) (?:stops|layovers|changes)|most direct", (measures.stops,), "number of stops"
    ),
    Superlative("nearest", r"nearest|closest", (measures.metres,), "distance", False, r"nearer|closer"),
    Superlative("farthest", r"f[au]rthest", (measures.metres,), "distance", True, r"f[au]rther"),
    Superlative(
        "lightest", r"lightest|weighs (?:the )?least", (measures.grams,), "weight", False, r"lighter|weighs? less"
    ),
    Superlative(
        "heaviest", r"heaviest|weighs (?:the )?most", (measures.grams,), "weight", True, r"heavier|weighs? more"
    ),
    Superlative("biggest", r"biggest|largest", _SIZE, "size", True, r"bigger|larger"),
    Superlative("smallest", r"smallest", _SIZE, "size", False, r"smaller"),
)
_COUNTING = re.compile(
    r"\b(?:has |have |with )?(?:the )?(?:(most|highest|greatest|more)|fewest|least|lowest|fewer|less) (?:number of )?"
    r"(?!than\b)(\w+)",
    re.I,
)
_VALUE = r"[$£€]?(\d[\d,.:]*)(k\b)?(?: ?(?!and\b|or\b)((?:an?|per) (?:night|day|week|month|year|hour|person)|[a-z]+))?"
_LESS = r"under|below|(?:less|cheaper|fewer|shorter|lower|earlier) than|before"
_MORE = r"over|above|(?:more|longer|higher|later) than|after"
_NEVER = r"(?:no|not|nothing|without|(?:do|does|ca|wo)n['’]t)(?: (?:want to )?(?:go|pay|spend|cost)\w*)?"
_BELOW = rf"{_LESS}|(?P<most>up to|at most|within|{_NEVER} (?:{_MORE}))"
_ABOVE = rf"{_MORE}|(?P<least>at least|{_NEVER} (?:{_LESS}))"
_LIMIT = re.compile(
    rf"\b(?:(?:costs?|priced|takes?|(?P<rated>rated|rating)) )?(?:(?P<below>{_BELOW})|(?P<above>{_ABOVE})|between) "
    rf"(?P<value>{_VALUE})(?: and (?P<other>{_VALUE}))?",
    re.I,
)
_DAY_PART = re.compile(r"\b(?:in the |this )?(morning|afternoon|evening)s?\b", re.I)
_HOURS = {"morning": range(12), "afternoon": range(12, 17), "evening": range(17, 24)}


def _take(pattern: Callable[[Superlative], str], text: str) -> tuple[Superlative | None, str]:
    for superlative in _SUPERLATIVES:
        rest, count = re.subn(rf"(?i)\b(?:{pattern(superlative)})\b ?", "", text)
        if count:
            return superlative, rest.strip()
    return None, text


def take_superlative(text: str) -> tuple[Superlative | None, str]:
    """The one that is asked for, and the text without it."""
    return _take(lambda superlative: superlative.pattern, text)


def take_comparative(text: str) -> tuple[Superlative | None, str]:
    return _take(lambda superlative: superlative.comparative, text)


def take_counting(text: str) -> tuple[Superlative | None, str]:
    """A superlative made for the occasion, as from "has the most pages"."""
    if not (match := _COUNTING.search(text)):
        return None, text
    name = f"one with the {'most' if match[1] else 'least'} {match[2]}"
    found = Superlative(name, "", (measures.count_of(match[2]),), f"figure for {match[2]}", bool(match[1]))
    return found, text.replace(match[0], "")


def _measured(value: str, unit: str, is_rating: bool) -> tuple[Measure, float]:
    """What "5" and "hours" are a quantity of, and how much of it."""
    if is_rating or unit.startswith("star"):
        return measures.rating, measures.number(r"(\d+(?:\.\d+)?)")(value) or 0
    amount = re.sub(r"[^\d,.:k]", "", value.split(" ")[0] if value.endswith(f" {unit}") else value.removesuffix(unit))
    kinds = (
        measures.price,
        measures.time_of_day,
        measures.minutes,
        measures.grams,
        measures.metres,
        measures.gigabytes,
    )
    for measure in kinds:
        if (found := measure(f"{amount} {unit}")) is not None:
            return measure, found
    is_count = unit.endswith("s") and unit != "bucks" and value[0].isdigit()
    return measures.count_of(unit) if is_count else measures.price, measures.price(f"${amount}") or 0


def take_limit(text: str) -> tuple[Callable[[str], bool] | None, str]:
    """The test in "under $50" or "between 2 and 3 hours", and the text without it."""
    digits = re.sub(r"\ba (?=100)", "", with_digits(text.replace("noon", "12 pm")))
    digits = re.sub(r"(?<=\d) (?:1000|grand)\b", "k", digits)
    if not (match := _LIMIT.search(digits)):
        return None, text
    values = [re.sub(r"[.,]+$| (?:an?|per) \w+$", "", value) for value in (match["value"], match["other"]) if value]
    unit = re.findall(r"(?:(?<=[\d ])(?!k$)[a-z]+)?$", values[-1].lower())[0]
    measure, last = _measured(values[-1], unit, bool(match["rated"]))
    first = _measured(re.sub(r" ?[a-z]{2,}$", "", values[0]), unit, bool(match["rated"]))[1]

    def is_within(said: str) -> bool:
        if (found := measure(said)) is None:
            return False
        if found == first:
            return not (match["below"] or match["above"]) or bool(match["most"] or match["least"])
        return found < first if match["below"] else found > first if match["above"] else first < found <= last

    return is_within, digits.replace(match[0], "")


def take_day_part(text: str, among: list[str]) -> tuple[Callable[[str], bool] | None, str]:
    """The test in "leaving in the evening", if most of the texts give a time, and the text without it."""
    if not (match := _DAY_PART.search(text)) or 2 * sum(bool(measures.times_of_day(one)) for one in among) <= len(
        among
    ):
        return None, text
    which = -1 if re.search(r"(?i)\b(?:arriv|land|gets? in|end|finish)", text) else 0

    def is_within(said: str) -> bool:
        clocks = measures.times_of_day(said)
        return bool(clocks) and clocks[which] // 60 in _HOURS[match[1].lower()]

    return is_within, text.replace(match[0], "").strip()


def take_budget(wish: str) -> tuple[Callable[[str], bool] | None, str]:
    """Of "a kettle for under forty dollars". A sum of money must be named, since a title may be "Under Two Flags"."""
    match = re.search(rf"(?i),? ?\b(?:for |costing |that costs )?(?:{_BELOW}|between) .+", wish)
    is_money = match and re.search(r"(?i)[$£€]|\b(?:dollars|pounds|euros|bucks|quid)\b", match[0])
    is_within = take_limit(match[0].replace("pounds", "dollars"))[0] if match and is_money else None
    return (is_within, wish[: match.start()]) if match and is_within else (None, wish)
