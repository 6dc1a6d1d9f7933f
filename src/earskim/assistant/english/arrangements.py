"""The words for an order of results, which a user and a site seldom share."""

import re

from earskim.assistant.english.meanings import GENERAL_NOUNS, LITTLE_WORDS, words_of

_KEYS = {
    "price": r"price[ds]?|cheap\w*|expensive|dear\w*|cost",
    "date": r"date|new\w*|latest|recent\w*|old\w*|earliest",
    "rating": r"rat(?:ing|ed)s?|reviews?|stars",
    "popularity": r"popular\w*|best ?sell\w*",
    "name": r"name|title|alphabetical\w*|a(?: to |-)z|z(?: to |-)a",
}
_RISING = r"low\w*|cheap\w*|least|asc(?:ending)?|increasing|old\w*|earliest|smallest|a(?: to |-)z"
_FALLING = (
    r"high\w*|expensive|dear\w*|most|desc(?:ending)?|decreasing|new\w*|latest|recent\w*|largest|biggest|best|top"
    r"|reverse\w*|z(?: to |-)a"
)
_DIRECTION = re.compile(rf"\b(?:(?P<rising>{_RISING})|{_FALLING})\b", re.I)
_LEAD_IN = re.compile(r"^(?:(?:them|it|these|this|the \w+) )?(?:only |by |for |to |on |with |in )+|^just | only$", re.I)
SORTING = re.compile(r"\b(?:sort\w*|order\w*|arrange)\b", re.I)


def condition_of(text: str) -> str:
    """Of "the results by price"."""
    return _LEAD_IN.sub("", text.strip())


def wordings_of(condition: str) -> list[str]:
    """A site's "Nonstop only" is a user's "direct flights"."""
    plain = " ".join(GENERAL_NOUNS.sub("", condition).split()) or condition
    return [condition, plain, *(["nonstop", "direct"] if re.fullmatch(r"(?i)direct|non.?stop", plain) else [])]


def direction_of(text: str) -> int:
    """1 for rising, -1 for falling, and 0 if it does not say. "Low to high" goes by its first word."""
    return 0 if not (match := _DIRECTION.search(text)) else 1 if match["rising"] else -1


def keys_of(text: str) -> set[str]:
    return {key for key, pattern in _KEYS.items() if re.search(rf"(?i)\b(?:{pattern})\b", text)}


def field_of(text: str) -> str:
    """What to sort by, without which way."""
    words = words_of(SORTING.sub("", _DIRECTION.sub("", text)))
    return " ".join(word for word in words if word not in LITTLE_WORDS).removesuffix("first").strip()
