"""Numbers and sums of money as people say them: "two point five", "twelve pounds fifty", "fifty five k"."""

import re
from decimal import Decimal

from earskim.assistant.english.values import spelled_out, with_digits

_SCALES = {"k": 1000, "grand": 1000, "million": 10**6, "dozen": 12, "thousand": 1000}
_AMOUNT = re.compile(
    r"(?P<whole>-?\d*\.?\d+)(?P<half> and a half)? ?(?P<scale>(?:k|grand|million|dozen|thousand)\b)?"
    r"(?: ?(?:pounds?|quid|dollars?|bucks?|euros?)(?: and)? (?P<cents>\d\d?)\b|(?P<small> ?(?:p|pence|cents?)\b))?"
)
_IN_OTHER_WORDS = {
    "0": r"none|nil|nought|nobody|no \w+",
    "0.5": r"half",
    "1": r"just me|only me|myself|single",
    "2": r"a couple|a pair|both",
}
_RANGE = re.compile(r"(\d+)\D{0,3}?(?:-|–|to|and) ?\D?(\d+)")
_AT_MOST = re.compile(r"(?:(under|less than|fewer than|below)|up to) \D?(\d+)|(\d+)\D* (?:or|and) (?:less|under|fewer)")
_AT_LEAST = re.compile(r"(?:over|more than|above) \D?(\d+)|(\d+)(?:\+|\D* (?:or|and) (?:more|over|older|above))")


def _in_digits(said: str) -> str:
    text = re.sub(r"\b(?:minus|negative) ", "-", with_digits(re.sub(r"(?<=\d),(?=\d{3})", "", said.lower())))
    text = re.sub(r"(and a half|point \d) 1000\b", r"\1 thousand", text)
    text = re.sub(r"\ba (?=\d)", "", text)
    text = re.sub(r"\bhalf an? ", "0.5 ", text)
    text = re.sub(r"\ba (?=grand|million|dozen|pound|dollar|euro)", "1 ", text)
    return re.sub(r" ?\bpoint((?: (?:\d+|oh))+)", lambda m: f".{m[1].replace('oh', '0').replace(' ', '')}", text)


def number_value(said: str) -> str | None:
    """The first number in it."""
    if not (match := _AMOUNT.search(_in_digits(said))):
        return next(
            (number for number, words in _IN_OTHER_WORDS.items() if re.search(rf"(?i)\b(?:{words})\b", said)), None
        )
    if match.lastgroup == "whole":
        return re.sub(r"^\.", "0.", match["whole"])
    amount = (Decimal(match["whole"]) + Decimal("0.5") * bool(match["half"])) * _SCALES.get(match["scale"], 1)
    if match["cents"] or match["small"]:
        return f"{amount / 100 if match['small'] else amount + Decimal(match['cents']) / 100:.2f}"
    return f"{amount.normalize():f}"


def only_number(said: str) -> str | None:
    """Nothing for "twelve fifty" or "three or four", of which the first number would be a wrong value."""
    text = re.sub(r" out of \d+", "", _in_digits(said))
    if (
        (digits := spelled_out(said))
        and digits.isdecimal()
        and not re.search(r"(?i)\d\d|ty\b|teen|hundred|thousand", said)
    ):
        return digits
    is_fraction = re.search(r"\b(?:quarters?|thirds|fifths)\b", text)
    return number_value(text) if len(_AMOUNT.findall(text)) < 2 and not is_fraction else None


def is_in_range(number: float, name: str) -> bool:
    """Of a choice such as "25 to 34", "Under 18" or "65+"."""
    text = name.lower().replace(",", "")
    if match := _RANGE.search(text):
        return int(match[1]) <= number <= int(match[2])
    if match := _AT_MOST.search(text):
        return number < int(match[2]) if match[1] else number <= int(match[2] or match[3])
    match = _AT_LEAST.search(text)
    return bool(match and (number > int(match[1]) if match[1] else number >= int(match[2])))


def is_only_amount(said: str) -> bool:
    """Not "two adults and a child" or "forty thousand or more"."""
    rest = re.sub(r"(?:pound|dollar|euro|buck)s?|quid|people|years(?: old)?", "", _AMOUNT.sub("", _in_digits(said)))
    return bool(_AMOUNT.search(_in_digits(said))) and not re.search(r"[a-z-]", rest)


def is_surely_amount(said: str) -> bool:
    """Whatever the field, if there is nothing else to it."""
    return bool(re.search(r"(?i)\b(?:pounds?|quid|dollars?|bucks|euros?|point|hundred|thousand)\b", said))
