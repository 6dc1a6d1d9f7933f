"""What a wish is for."""

import re

from earskim.assistant.english.meanings import GENERAL_NOUNS
from earskim.assistant.english.slots import trimmed

_MAIL = r"(?:an? |a new |new )?(?:e-?mail|mail|message|note|letter)"
_GOALS = [
    (goal, re.compile(rf"(?:{pattern})\b(?P<details>.*)", re.I | re.S))
    for goal, pattern in (
        ("compose", rf"(?:(?:send|write|compose|draft|start) )?{_MAIL}|compose|write(?= to)"),
        ("apply", r"apply(?: for| to)?|enrol+(?: in)?|(?:start|submit|make|fill (?:in|out)) (?:an|my|the) application"),
        ("log in", r"log ?(?:me )?(?:in|on)|sign ?(?:me )?in"),
        ("register", r"register|sign (?:me )?up|(?:create|make|open) (?:an|a new) account"),
        ("contact", r"contact(?: them| you)?|get in touch|complain"),
    )
]
_NAMED_FIRST = re.compile(rf"(?:send|write) (?P<who>\S+(?: \S+)?) {_MAIL}(?P<details>.*)", re.I | re.S)
_VERBS = re.compile(
    r"^(?:(?:to|for|buy|purchase|order|get|find|book|reserve|rent|see|have|shop|search|look|looking|browse|check|read"
    r"|track down|locate|(?:(?:my|our) \w+|him|her|them|us)(?= an? | some )"
    r"|pick up|(?:the|this) (?:web|site|shop|store|catalog(?:ue)?) for|at|me|myself|some|any|an?|the|my)\s+)+",
    re.I,
)
_PURPOSE = re.compile(r",? (?:for (?:my|me|a friend)\b|because\b|if you have\b|or something\b).*", re.I)
_TRAVEL = {
    "flights": r"fly|flights?|plane|airfare",
    "hotels": r"hotels?|rooms?|stay|accommodation",
    "jobs": r"jobs?|work|positions?|careers?",
}


def goal_of(wish: str) -> tuple[str, str] | None:
    """The meaning of the control that starts it, and the rest of the wish."""
    if (match := _NAMED_FIRST.fullmatch(wish)) and not re.fullmatch(r"(?i)an?|a new|new", match["who"]):
        return "compose", f"to {match['who']}{match['details']}"
    return next(
        ((goal, match["details"].strip()) for goal, pattern in _GOALS if (match := pattern.fullmatch(wish))), None
    )


def topic_of(wish: str) -> str:
    """A "to" that is left is a destination."""
    topic = _VERBS.sub("", wish)
    return _PURPOSE.sub("", topic).strip(" .,?!")


def is_vague(topic: str) -> bool:
    return not trimmed(re.sub(r"(?i)\b(?:that|which)(?:'s| is| costs)?\b", "", GENERAL_NOUNS.sub("", topic)))


def kind_of_thing(topic: str) -> str:
    return next((kind for kind, pattern in _TRAVEL.items() if re.search(rf"(?i)\b(?:{pattern})\b", topic)), topic)


def is_travel(wish: str) -> bool:
    """Whether it wants a form of its own, and not the site's search box."""
    return kind_of_thing(wish) != wish


def is_shopping(wish: str) -> bool:
    return bool(re.match(r"(?i)(?:buy|purchase|order|get|shop|find|an?|some)\b", wish))


def section_names(topic: str) -> list[str]:
    return [*filter(None, dict.fromkeys([topic, trimmed(topic_of(topic))]))]


def is_indefinite(thing: str) -> bool:
    return bool(re.match(r"(?i)(?:an?|some|any)\b", thing))


def is_definite(thing: str) -> bool:
    return bool(re.match(r"(?i)(?:the|this|that)\b", thing))
