"""English rules for dates, times of day and years."""

import re

from earskim.english.wording.numbers import END, START
from earskim.language.script import rule

_MONTHS = "January February March April May June July August September October November December".split()
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
_FULL_NAMES = {name[:3]: name for name in _MONTHS + _DAYS}
_MONTH = "|".join(_MONTHS)
_SHORT_MONTH = "Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec"
_SHORT_DAY = "Mon|Tues?|Wed|Thu(?:rs?)?|Fri|Sat|Sun"
_NAME = "|".join([*_MONTHS, *_DAYS, _SHORT_MONTH, _SHORT_DAY])
_BEFORE_A_YEAR = f"(?i:in|since|by|until|from|to|of|and|between|before|after|year|circa|early|late|mid)|{_MONTH}"
_YEAR = r"(?:1[0-9]|20)\d\d"
_COUNTED = re.compile(r" (?:people|men|women|children|feet|[a-z]{3,}s)\b")


def ordinal(number: int) -> str:
    return f"{number}{'th' if number % 100 // 10 == 1 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def _in_full(name: str) -> str:
    return _FULL_NAMES[name[:3]]


def _second_pair(digits: str) -> str:
    return f"oh {digits[1]}" if digits[0] == "0" else digits


def _time(match: re.Match[str]) -> str:
    hour, minutes = int(match["hour"]), match["minutes"]
    if minutes != "00":
        said = f"{hour} {_second_pair(minutes)}"
    elif match["half"]:
        said = str(hour)
    else:  # with no preposition it may be a length of time
        said = f"{hour} hundred" if hour > 12 else f"{hour} o'clock" if hour and match["lead"] else f"{hour} oh oh"
    return (match["lead"] or "") + said


def _year(match: re.Match[str]) -> str:
    year, plural = match["year"], match["plural"] and "s"
    if year[1:3] == "00" or (year < "1900" and _COUNTED.match(match.string, match.end())):
        return match[0]
    return f"{match['lead'] or ''}{year[:2]} {'hundred' if year[2:] == '00' else _second_pair(year[2:])}{plural or ''}"


DATES = [
    rule(
        rf"{START}({_YEAR})-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])(?:T(?=\d\d:)|{END})",
        lambda match: f"{_MONTHS[int(match[2]) - 1]} {ordinal(int(match[3]))}, {match[1]}{', ' * ('T' in match[0])}",
    ),
    rule(rf"\b({_NAME})\.?[-–]({_NAME})\b", lambda match: f"{_in_full(match[1])} to {_in_full(match[2])}"),
    rule(
        rf"\b(?:{_SHORT_MONTH})\b\.?(?= \d)|(?:(?<=\d )|(?<=\d(?:st|nd|rd|th) ))(?:{_SHORT_MONTH})\b",
        lambda match: _in_full(match[0]),
    ),
    rule(rf"\b(?:{_SHORT_DAY})\b\.?(?=,? (?:\d\d?\w{{0,2}} )?(?:{_MONTH})\b)", lambda match: _in_full(match[0])),
    # Not in "In March 5 people died".
    rule(
        rf"\b({_MONTH}) (0?[1-9]|[12]\d|3[01])(?=[,.;)](?!\d)| {_YEAR}\b| at\b|$)",
        lambda match: f"{match[1]} {ordinal(int(match[2]))}",
    ),
]
TIMES = [
    rule(rf"{START}(\d\d?):([0-5]\d):(?=[0-5]\d)", r"\1 colon \2 colon "),
    rule(
        rf"(?P<lead>\b(?i:at|from|until|to|by|before|after) )?{START}(?P<hour>[01]?\d|2[0-4]):(?P<minutes>[0-5]\d)"
        rf"(?:(?=(?P<half> ?(?i:[ap]\.?m\b)))|{END})",
        _time,
    ),
    rule(rf"{START}(\d\d?)\.([0-5]\d)(?= ?[ap]\.?m\b)", lambda m: m[1] + f" {_second_pair(m[2])}" * (m[2] != "00")),
    rule(r"(?<=\d) ?(?i:([ap])m)\b", r" \1.m"),
]
YEARS = [
    # "1250 students" is a count. Of the recent ones, a count sounds well enough as a year.
    rule(
        rf"(?P<lead>\b(?:{_BEFORE_A_YEAR})[ -]|(?<=\d(?:st|nd|rd|th)), |\(|{START}(?=19|20|\d{{3}}0s|\d{{4}} to ))"
        rf"(?P<year>{_YEAR})(?:(?P<plural>['’]?s\b)|{END}(?! ?[%°]))",
        _year,
    ),
]
